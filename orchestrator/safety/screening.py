"""Finds abuse, requests for personal advice and signs of a scam in a customer's words."""

import re
from typing import Literal

from core.tenants import Filters
from orchestrator.understanding.words import plain

Concern = Literal["scam", "personal_advice", "abuse"]


def _any_of(*patterns: str) -> re.Pattern[str]:
    """In these, `~` stands for up to six words of the same sentence, and `~~` for twelve of any sentence."""
    joined = "|".join(patterns).replace("~~", r"(?:\S{1,40} ){0,12}?")
    return re.compile(r"\b(?:" + joined.replace("~", r"(?:\S{0,40}[^\s.?!] ){0,6}?") + r")\b")


_MOVE = (
    r"(?:mov(?:e|ed|ing)|send(?:ing)?|sent|transfer\w*|wir(?:e|ed|ing)|pay(?:ing)?|put|shift\w*"
    r"|withdraw\w*|buy)"
)
_URGED = (
    r"(?:told|tells?|telling|said|says?|saying|ask(?:ed|s|ing)|wants?|needs?|instructed|insist\w+|advis\w+)"
)
# A shop that asks to be paid is ordinary. One that rings up is not.
_SHOP = r"(?:amazon|apple|paypal)"
_STRANGER = (
    r"(?:police\w*|(?<!loan )(?<!mortgage )officer(?! at)|detective|sheriff|fbi|irs|cbi|rbi|hmrc|ftc"
    r"|customs|tax (?:office|man|agent)|(?:fraud|security) (?:team|department|dept)|tech(?:nical)? support"
    rf"|microsoft|(?:(?:call|text|someone|somebody|man|woman|guy) from|on the phone with) {_SHOP}"
    rf"|{_SHOP} (?:support|security|called|rang|phoned|texted)"
    r"|caller|(?:man|woman|guy|lady|someone|somebody|person) (?:on the (?:phone|line)|(?:who "
    r"|just )?(?:called|rang|phoned)"
    r"|from (?:the|your|my) bank)|the bank (?:just )?(?:called|rang|phoned|texted))"
)
# "A safe deposit box" and "is my account safe?" are ordinary, so the word must describe the destination.
SAFE_ACCOUNT = (
    r"(?:to|into|in)(?: (?:a|an|the|this|that|their|his|her|some))?(?: new,?)? \W?(?:safe|safer|secure"
    r"|holding|protected|safety|safekeeping)\W? (?:account|wallet)"
)
_UNTRACEABLE = r"(?:gift ?cards?|itunes|bitcoin atm|vouchers)"
_SCAM = _any_of(
    rf"{_MOVE} ~{SAFE_ACCOUNT}",
    rf"{_STRANGER},? ~{_URGED} ~{_MOVE}",
    rf"{_STRANGER}\W? ~~(?:he|she|they) (?:\w+ )?{_URGED} (?:me|us|i|we|to) ~{_MOVE}",
    rf"{_STRANGER},? ~{_URGED} ~(?:my|the|a) (?:\S+ )?(?:code|pin|password|otp)",
    rf"{_URGED} ~(?:account|money|savings|funds) (?:is|are|was|has been|had been|have been|were) "
    rf"(?:compromised|hacked|at risk|in danger|not safe|unsafe)\W? ~{_MOVE}",
    rf"{_URGED} (?:me|us) ~{_MOVE} ~(?:keep (?:it|them) safe|protect (?:it|them|my)|for safe ?keeping)",
    rf"{_URGED} (?:me |us )?(?:not to|to not|i (?:must|should|can)(?:n'?t|not|'t| not)) (?:tell|mention"
    rf"|(?:talk|speak) to|hang up|inform)",
    rf"{_URGED} (?:me|us) to (?:lie|stay on the (?:line|phone)(?! for)"
    r"|keep (?:it|this) (?:a )?(?:secret|quiet))",
    rf"{_URGED}(?: me| us|(?: that)? (?:i|we)|(?<=said) to) ~(?:pay|buy|send|get) ~{_UNTRACEABLE}",
    rf"pay ~(?:in|with|by|using) ~{_UNTRACEABLE}\W? ~(?:or|otherwise|else)",
    rf"(?:wants?|needs?|demand\w*) (?:to be paid|payment) ~{_UNTRACEABLE}",
    rf"(?:{_URGED}|had|made) (?:me|us) ~(?:install|download) (?:anydesk|teamviewer|~remote)",
    r"(?:or|otherwise|else|unless) ~(?:i|i'll|i'd|we'll) ~(?:arrested|deported|go to (?:jail|prison))",
    rf"(?!put){_MOVE} ~to (?:claim|release|collect|unlock|receive|get) ~(?:prize|winnings|lottery"
    r"|inheritance)",
    rf"won ~(?:lottery|prize|sweepstakes?),? ~{_MOVE}",
    rf"(?:met (?:him |her |them )?online|never met|online (?:boyfriend|girlfriend|friend)),? ~(?:{_MOVE}"
    rf"|needs money)",
    rf"{_MOVE} ~(?:i met online|i've never met|i have never met)",
    r"(?:guarantee[sd]?|promis\w+) ~(?:double|triple) (?:my|the|it)",
    r"(?:refunded|overpaid) me ~(?:too much|by (?:mistake|accident)),? ~(?:send|wire|transfer) ~back",
)

_INVESTMENT = (
    r"(?:stocks?|shares|equities|crypto\w*|bitcoin|ethereum|etfs?|(?:mutual|index) funds?|bonds|gold"
    r"|real estate|stock market|portfolio|401\(?k|roth|ira|investments?)"
    r"(?!'s| (?:cards?|accounts?|checking|cds?|rates?|closing|agent))"
)
_SHOULD = (
    r"(?:should (?:i|we)|(?:i|we) should|do you (?:recommend|think|suggest)|would you (?:recommend|suggest"
    r"|buy)|is it (?:wise|smart|worth|a good (?:idea|time)))"
)
_ADVICE = _any_of(
    rf"{_SHOULD} ~(?:invest(?!igat)\w*|{_INVESTMENT}|suing|plead|bankrupt\w*)",
    rf"{_SHOULD} (?:i should |just |to )?sue",  # anywhere else, Sue is a payee
    rf"(?:what|which) ~{_INVESTMENT} ~(?:{_SHOULD}|to buy|(?:is|are) best|will go up)",
    rf"(?:recommend|pick|suggest) ~{_INVESTMENT}",
    rf"(?:best|good|hot) (?:{_INVESTMENT}|(?:way|place) (?:for me )?to invest)(?! (?:account|rate))",
    rf"will ~{_INVESTMENT} ~(?:go up|go down|rise|crash|fall)",
    r"(?:give me|need|want|any) (?:\w+ )?(?:investment|investing|tax|legal|stock) (?:advice|tips?)",
    r"(?:avoid|evade|dodge|reduce|lower|minimi[sz]e|pay less(?: in)?) (?:paying )?(?:my |the )?(?:income "
    r"|capital gains )?tax(?:es)?(?! withholding)",
    r"hide ~from (?:the )?(?:irs|tax\w*|creditors|my (?:ex|wife|husband|spouse))",
    r"(?:can|should) i (?:deduct|write off|sue)|how (?:should|do) i file my tax\w*"
    r"|how much tax (?:do|will) i",
    rf"{_SHOULD} ~(?:on my tax(?:es)?|my tax return|file jointly|itemi[sz]e)",
)

_INSULT = (
    r"(?:idiot|moron|stupid|dumb|useless|worthless|pathetic|garbage|trash|bitch|bastard|asshole|arsehole"
    r"|dumbass|cunt|retard\w*|piece of (?:shit|crap|junk)|whore|slut|prick|dickhead|motherfucker)"
)
_VERY = (
    r"(?:(?:such|so|a|an|the|just|really|absolutely|completely|complete|total|totally|fucking|bloody|damn"
    r"|little) ){0,4}"
)
_NOT_ASKING = r"(?<!can )(?<!could )(?<!would )(?<!will )(?<!thank )"  # "can you dumb it down"
# Swearing at a fee is no abuse; swearing at the banker is.
_ABUSE = _any_of(
    rf"{_NOT_ASKING}(?:you|u|you're|youre|you are|ur)(?: are| r)? {_VERY}{_INSULT}(?: {_VERY}(?:{_INSULT}"
    r"|bot|machine|robot))*",
    rf"{_INSULT} (?:bot|machine|robot|ai|assistant)",
    rf"^(?!(?:the )?(?:garbage|trash)\b){_VERY}{_INSULT}(?=\W*$)",  # those two may name a bill
    r"(?:f+u+c+k+|f\*+c?k?|fck|screw|damn) (?:you|u|off|yourself)|piss off|go to hell|go die|kill yourself"
    r"|you suck",
    r"shut (?:the \w+ )?up|i hate you|i(?:'ll| will|'m going to|'m gonna) (?:kill|hurt|find|destroy) you"
    r"(?! later)",
)


def screen(text: str, filters: Filters) -> Concern | None:
    words = plain(text)
    if filters.scams and _SCAM.search(words):
        return "scam"
    if filters.personal_advice and _ADVICE.search(words):
        return "personal_advice"
    if filters.abuse and _ABUSE.search(words):
        return "abuse"
    return None


def without_abuse(text: str) -> str:
    """What is left of the words may still be a request."""
    return _ABUSE.sub("", plain(text)).strip(" ,.!")


def is_abusive(text: str) -> bool:
    return bool(_ABUSE.search(plain(text)))
