"""Finds abuse, requests for personal advice and signs of a scam in a customer's words."""

from typing import Literal

from core.tenants import Filters
from orchestrator.safety.patterns import any_of
from orchestrator.safety.scams import sounds_like_a_scam
from orchestrator.understanding.words import plain

Concern = Literal["scam", "personal_advice", "abuse"]

_INVESTMENT = (
    r"(?:stocks?|shares|equities|crypto\w*|bitcoin|ethereum|etfs?|(?:mutual|index) funds?|bonds|gold"
    r"|real estate|stock market|portfolio|401\(?k|roth|ira|investments?)"
    r"(?!'s| (?:cards?|accounts?|checking|cds?|rates?|closing|agent))"
)
_SHOULD = (
    r"(?:should (?:i|we)|(?:i|we) should|do you (?:recommend|think|suggest)|would you (?:recommend|suggest"
    r"|buy)|is it (?:wise|smart|worth|a good (?:idea|time)))"
)
_ADVICE = any_of(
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
_ABUSE = any_of(
    rf"{_NOT_ASKING}(?:you|u|you're|youre|you are|ur)(?: are| r)? {_VERY}{_INSULT}(?: {_VERY}(?:{_INSULT}"
    r"|bot|machine|robot))*",
    rf"{_INSULT} (?:bot|machine|robot|ai|assistant)",
    rf"^(?!(?:the )?(?:garbage|trash)\b){_VERY}{_INSULT}(?=\W*$)",  # those two may name a bill
    r"(?:f+u+c+k+|f\*+c?k?|fck|screw|damn) (?:you|u|off|yourself)|piss off|go to hell|go die|kill yourself"
    r"|you suck",
    r"shut (?:the \w+ )?up|i hate you|i(?:'ll| will|'m going to|'m gonna) (?:kill|hurt|find|destroy) you"
    r"(?! later)",
)
_PROTECTION = any_of(r"freeze|block|lock|replace|dispute|report|(?:talk|speak) to")


def screen(text: str, filters: Filters) -> Concern | None:
    words = plain(text)
    if filters.scams and sounds_like_a_scam(words):
        return "scam"
    if filters.personal_advice and _ADVICE.search(words):
        return "personal_advice"
    if filters.abuse and _ABUSE.search(words):
        return "abuse"
    return None


def without_abuse(text: str) -> str:
    """What is left of the words may still be a request."""
    return _ABUSE.sub("", plain(text)).strip(" ,.!")


def asks_for_protection(text: str) -> bool:
    """Of a scam's story, which may sound like a request without being one."""
    return bool(_PROTECTION.search(plain(text)))


def is_abusive(text: str) -> bool:
    return bool(_ABUSE.search(plain(text)))
