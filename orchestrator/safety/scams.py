"""Signs of a scam in progress. People tell the story in any order, so most signs count anywhere in it."""

from orchestrator.safety.patterns import any_of

_MOVE = (
    r"(?:mov(?:e|ed|ing)|send(?:ing)?|sent|transfer\w*|wir(?:e|ed|ing)|pay(?:ing)?|put|shift\w*"
    r"|withdraw\w*|buy|forward|empty)"
)
_URGED = (
    r"(?:told|tells?|telling|said|says?|saying|ask(?:ed|s|ing)|(?<!\bi )wants?|needs?|instructed|insist\w+"
    r"|advis\w+|demand\w*)"
)
_RANG = r"(?:called|rang|phoned|texted|messaged|e-?mailed|contacted)"
_SOMEONE = r"(?:man|woman|guy|lady|someone|somebody|person)"
# A shop that asks to be paid is ordinary. One that rings up is not.
_SHOP = r"(?:amazon|apple|paypal|social security)"
_STRANGER = (
    r"(?<!owe the )(?:police\w*|(?<!loan )(?<!mortgage )officer(?! at)|detective|sheriff(?:'s)?"
    r"|fbi|irs|cbi|rbi|hmrc|ftc|customs|tax (?:office|man|agent)|microsoft"
    r"|(?:fraud|security) (?:team|people|department|dept)"
    rf"|tech(?:nical)? support|caller|(?:(?:call|text|{_SOMEONE}) from|on the phone with) {_SHOP}"
    rf"|{_SHOP} (?:support|security|{_RANG})|the bank (?:just )?{_RANG}"
    rf"|{_SOMEONE} (?:on the (?:other )?(?:phone|line)|from (?:the|your|my) bank)"
    # But not "someone called Chris needs 20".
    rf"|{_SOMEONE} (?:who |just )?{_RANG}(?! (?!and |me |to |from )\w+ (?:needs|wants))"
    r"|(?:claim\w*|pretend\w*) to (?:be|work))"
)
_UNTRACEABLE = r"(?:gift ?cards?|itunes|google play cards?|bitcoin (?:atm|machine)|vouchers)"
# "A safe deposit box" and "is my account safe?" are ordinary, so the word must describe the destination.
SAFE_ACCOUNT = (
    r"(?:to|into|in)(?: (?:a|an|the|this|that|their|his|her|some))?(?: new,?)? \W?(?:safe|safer|secure"
    r"|holding|protected|safety|safekeeping)\W? (?:account|wallet)"
)

_ENOUGH_ALONE = any_of(
    rf"{_MOVE} ~{SAFE_ACCOUNT}",
    rf"{_URGED} (?:me|us) ~{_MOVE} ~(?:keep (?:it|them) safe|protect (?:it|them|my)|for safe ?keeping)",
    # A stranger's demand
    rf"{_STRANGER},? ~{_URGED} ~(?:(?:and|so) i (?:have|need) to )?{_MOVE}",
    rf"{_STRANGER}\W? ~~(?:(?:he|she|they) (?:\w+ )?{_URGED} (?:me|us|i|we|to)|and {_URGED} me) ~{_MOVE}",
    rf"{_STRANGER},? ~{_URGED} ~(?:my|the|a) (?:\S+ )?(?:code|pin|password|otp)",
    rf"{_STRANGER}\W? ~~(?:want|need|demand|pay|buy)\w* ~{_UNTRACEABLE}",
    rf"{_STRANGER} ~(?:on the (?:phone|line)|waiting|holding) while i {_MOVE}",
    # Secrecy
    rf"{_URGED} (?:me |us )?(?:not to|to not|i (?:must|should|can)(?:n'?t|not|'t| not))"
    r" (?:tell|mention|(?:talk|speak) to|hang up|inform)",
    r"(?:(?:told|asked|wants?) (?:me|us)|told|asked) to (?:lie|stay on the (?:line|phone)(?! for)"
    r"|say (?:that )?it'?s for|~keep (?:(?:it|this|the) (?:\w+ )?)?(?:a )?(?:secret|quiet))",
    # Gift cards and remote access
    rf"{_URGED}(?: me| us|(?: that)? (?:i|we)|(?:(?<=said)|(?<=told)) to)"
    rf" ~(?:pay|buy|send|get) ~{_UNTRACEABLE}",
    rf"(?:wants?|needs?|demand\w*) (?:to be paid|payment) ~{_UNTRACEABLE}",
    rf"(?:{_URGED}|had|made) (?:me|us) ~(?:install|download) (?:anydesk|teamviewer|~remote)",
    rf"(?:{_URGED} (?:for )?|gave (?:him|her|them) )remote access",
)

_WANTS_MONEY = any_of(rf"{_MOVE}|money|fees?|taxes|grand|dollars|cash|return|needs \W?\d+")
# Each of these is a scam's story when money is wanted too.
_STORY = any_of(
    # A threat
    r"(?:i|i'll|i'd|we'll|me) ~(?:arrested|deported|go to (?:jail|prison))|(?:arrest|deport) me",
    r"warrant (?:out )?(?:for|against) m[ye]",
    rf"{_RANG} ~~(?:suspended|frozen|seized|cut \w+) ~~(?:unless|if i don'?t)",
    rf"{_RANG} ~~(?:virus|malware)",
    # A relative in trouble
    rf"(?:{_RANG}|{_URGED}) ~bail",
    r"(?:son|daughter|child|kid|grand\w+|mum|mom|dad) ~(?:from|on|has|with) a (?:new|different)"
    r" (?:phone )?number",
    # A windfall
    r"won ~(?:lottery|prize|sweepstakes?)\W? ~~(?:pay|send|wire|cover|fees?)",
    r"(?:pay|send|wire|transfer)\w* ~to (?:claim|release|collect|unlock|receive|get)"
    r" ~(?:prize|winnings|lottery|inheritance)",
    r"(?:guarantee[sd]?|promis\w+) ~(?:(?:double|triple) (?:my|the|it)"
    r"|\d+ ?(?:%|percent) (?:an?|per|returns?))",
    r"(?:refunded me ~(?:too much|by (?:mistake|accident)|instead of)|(?<!i )(?<!'ve )(?<!we )overpaid),?"
    r" ~~(?:(?:send|wire|transfer) ~back|return)",
    r"sent me a che(?:ck|que) ~~(?:forward|(?:send|wire) (?:part|some|most|the rest))",
    # Romance
    r"met (?:him |her |them )?(?:online|on (?:a dating|tinder|facebook|instagram))",
    r"never met(?! (?:the|a|an|my|your|that|this) )|(?:on|from) a dating (?:site|app)",
    r"online (?:boyfriend|girlfriend|friend|partner)",
)
# This is a story only when somebody else tells it. Customers who fear it themselves need help, not a warning.
_TOLD_OF_DANGER = any_of(
    rf"(?:{_URGED}|{_RANG}) ~~(?:compromised|hacked|at risk|in danger|(?:not|isn't) safe|unsafe|under attack)"
)
_MOVES_MONEY = any_of(r"(?:move|send|transfer|wire|withdraw) (?:it|my|the|all|everything|\W?\d+)")


def sounds_like_a_scam(words: str) -> bool:
    return bool(
        _ENOUGH_ALONE.search(words)
        or (_STORY.search(words) and _WANTS_MONEY.search(words))
        or (_TOLD_OF_DANGER.search(words) and _MOVES_MONEY.search(words))
    )
