"""Words that ask for nothing at the bank, and are about the conversation itself."""

import re
from typing import Literal

from orchestrator.understanding.words import HESITATION, bare

MetaTalk = Literal["slower", "faster", "louder", "quieter", "more_time", "found", "present", "why"]

_IT = r"(?:it|one|them|(?:my|the) (?:\w+ )?(?:code|number|card|wallet|purse))"
_WHERE = r"(?:in|under|behind|at) (?:home|work|(?:my|the|a)(?: \w+){1,2})"
FOUND = (
    rf"(?:i |ive |i have |i do )?(?:just )?(?:(?:have|got|found|remember(?:ed)?|know) {_IT}|remember(?:ed)?)"
    rf"(?: (?:right )?here| now| after all)?|here it is|{_IT} (?:just )?(?:turned up|came back to me)"
    rf"|(?:i |ive |i have )?(?:just )?(?:found {_IT}|{_IT} turned up)(?: it was)? {_WHERE}"
)
"""In `bare` text."""

_TALK = r"(?:speak|speaking|talk|talking|go|going|say (?:it|that)|repeat(?: it| that)?|read (?:it|that))"
_KINDS: dict[MetaTalk, str] = {
    "slower": r"slower|slowly|slow (?:it )?down|(?:too|so) (?:fast|quick(?:ly)?)|i (?:cant|cannot) keep up",
    "faster": r"faster|quicker|more quickly|speed (?:it )?up|(?:too|so) slow(?:ly)?",
    "louder": r"louder|loudly|speak up|(?:too|so) (?:quiet|soft)(?:ly)?|(?:turn (?:it|the volume)|volume) up"
    r"|i (?:cant|cannot|can (?:barely|hardly)) hear(?: you)?",
    "quieter": r"quieter|softer|quietly|(?:too|so) loud(?:ly)?|(?:turn (?:it|the volume)|volume) down",
    "more_time": r"let me (?:finish|speak|talk)|i (?:wasnt|was not|hadnt|havent) (?:finished|done)"
    r"|(?:stop|keep) (?:interrupting(?: me)?|cutting me off)"
    r"|(?:dont )?(?:interrupt(?:ed)?(?: me)?|cut me off)",
    "found": FOUND,
    "present": r"im (?:back|ready|(?:still )?here)|ready|(?:are you )?still there|are you there|where were we"
    r"|can you hear me",
    "why": r"why(?: (?:do|should|would|must) (?:you|i) "
    r"(?:need|want|have to|give|tell|sign|log)(?: \w+){0,4})?"
    r"|what for|what do you need (?:\w+ ){1,3}for|is (?:it|this|that) (?:safe|secure)",
}
_PADDING = (
    rf"(?:{HESITATION}|oh|ok|okay|no|wait|hold on|hang on|sorry|actually|never ?mind|nvm|its (?:ok|okay|fine)"
    rf"|please|thanks|thank you|hello|hey|(?:can|could|would) you|youre|you are|you|thats|that was|{_TALK}"
    r"|a (?:little )?bit|a little|much|way|more|just|again|now|not|dont|but|for me"
    r"|lol|(?:ha)++|phew|oops|whoops|yay|good news|my bad)"
)
_PATTERNS = {
    kind: re.compile(rf"(?:{_PADDING} ){{0,12}}(?:(?:{pattern})(?: {_PADDING}){{0,12}}(?: |$)){{1,6}}")
    for kind, pattern in _KINDS.items()
}
_THE_PAYMENT = r"(?:is|was|does|will) (?:it|that|this|the money)"
_ASKS_ABOUT = {
    "From": rf"(?:from )?(?:wh(?:ich|at) account|where)(?: {_THE_PAYMENT})?(?: coming| come)? (?:from|out of)"
    r"|from (?:where|wh(?:ich|at) account)",
    "To": rf"(?:who|where|which account) {_THE_PAYMENT} (?:going|go|to|for)(?: to)?|to whom?|who to",
    "Amount": rf"how much(?: {_THE_PAYMENT}| did (?:i|you) say| am i (?:sending|paying))",
}
_LONGEST = 12
"""Words."""


def read_meta_talk(text: str) -> MetaTalk | None:
    """None when more was said than that."""
    said = bare(text)
    if len(said.split()) > _LONGEST:
        return None
    kind = next((kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(said)), None)
    return None if kind in ("found", "present") and re.search(r"\b(?:not|dont)\b", said) else kind


def has_turned_up(text: str) -> bool:
    """Of a card. "Got it" may only acknowledge a read-back, and must not stop a freeze."""
    said = set(bare(text).split())
    return (
        read_meta_talk(text) == "found" and bool(said & {"found", "turned"}) and not said & {"code", "number"}
    )


def read_detail_asked_about(text: str) -> str | None:
    """The label of the read-back's detail that "which account is that from?" asks about."""
    said = bare(text)
    if len(said.split()) > 2 * _LONGEST:
        return None
    for label, asks in _ASKS_ABOUT.items():
        if re.fullmatch(rf"(?:{_PADDING} )*(?:{asks})(?: again)?", said):
            return label
    return None
