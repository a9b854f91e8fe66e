"""A question without its courtesies. The models take "I was hoping to find out" for part of the subject."""

import re

from rag.words import terms

_GREETING = r"(?:hi|hello|hey|good (?:morning|afternoon|evening))(?: there)?|excuse me|quick question|please"
# Only its capitals tell "I'm Dan Coleman" from "I'm moving abroad".
_NAME = (
    r"my name(?: is|'s) (?-i:[A-Z][\w'-]+)(?: [\w'-]+)?(?=[,.!]| and\b)"
    r"|(?:I'm|I am|this is) (?-i:[A-Z][a-z]+ [A-Z][a-z]+)(?=[,.!])"
)
_OPENING = re.compile(rf"(?:(?:{_GREETING}|{_NAME})(?:[,.!:]+ | )(?:and )?)+", re.I)
_CLOSING = re.compile(r"(?:,? please|(?<=[,.?!]) (?:thanks|thank you)(?: so much| in advance)?)[.!?]*$", re.I)
_TELL = (
    r"(?:tell me|let me know|remind me|explain(?: to me)?|describe|clarify|list|walk me through"
    r"|(?:give me|provide(?: me)?(?: with)?|share)(?= (?:the|your|some|more|further|details|info\w*)\b))"
)
_LEARN = r"(?:know|find out|ask|learn|understand|hear)"
_FRAME = re.compile(
    rf"(?:(?:(?:can|could|would|will) you|(?:are you|would you be) able to) (?:please |kindly |just )?"
    rf"{_TELL}(?: or {_TELL})?|tell me|do you (?:happen to )?know|(?:can|could|may) I ask"
    rf"|(?:I(?:'d| would) (?:like|love)|I (?:just )?(?:want|wanted|need)|I(?: was| am|'m) hoping) to {_LEARN}"
    r"|(?:I(?: was| am|'m) |was )?(?:just )?(?:wondering|curious)|I wonder)[,:]? ",
    re.I,
)
_DETAILS = re.compile(
    r"(?:(?:some|a (?:bit|little)|more|further|details|info\w*) )*(?:about|regarding) "
    r"|(?:(?:some|more|further) )*(?:details|info\w*) (?:on|of) ",
    re.I,
)
_ASKS = r"(?:what(?: time)?|how(?: (?:long|much|many|soon|often))?|when|where|why|which|who)"
_AUXILIARY = r"(?:am|is|are|was|were|do|does|did|can|could|will|would|should|must)"
_PERSON = r"(?:I|you|we|they)"
# From an indirect question's word order to a direct one's. The first that fits is taken.
_DIRECT = {
    re.compile(indirect, re.I): direct
    for indirect, direct in {
        rf"(?:if|whether) ({_PERSON}|it|there) ({_AUXILIARY}) (.+)": r"\2 \1 \3",
        rf"(?:if|whether) ({_PERSON}) (?!\w+ed\b)(\w+ .+)": r"do \1 \2",
        rf"({_ASKS}) ({_PERSON}|it|there) ({_AUXILIARY}) (.+)": r"\1 \3 \2 \4",
        rf"({_ASKS}) ({_PERSON}) (?!\w+ed\b)(.+)": r"\1 do \2 \3",
        rf"({_ASKS}) ((?:the|your|my|an?) .+?) (is|are)((?: (?:for|on|at|of) .+)?)": r"\1 \3 \2\4",
        rf"({_ASKS}) ((?:the|your|my|an?|it)\b.*?) (cost|take|work)s\b(.*)": r"\1 does \2 \3\4",
        rf"(?:{_ASKS}|{_AUXILIARY})\b.+": r"\g<0>",
    }.items()
}
_HEAD_NOUN = re.compile(r"(.+?)(?: (?:of|for|on|at|in|to|between|that|you)\b|$)", re.I)
_IS_NO_NOUN = re.compile(r"(?:if|whether|that|this|it|I|you|something|anything)\b|.*[,.?!] ", re.I)


def without_courtesies(question: str) -> str:
    """ "Hi, could you tell me what the fee is?" asks "What is the fee?"."""
    bare = _CLOSING.sub("", question.replace("’", "'")).rstrip(", ")
    if opening := _OPENING.match(bare):
        bare = bare[opening.end() :]
    if (frame := _FRAME.match(bare)) and (direct := _direct(bare[frame.end() :].rstrip(".?! "))):
        bare = f"{direct}?"
    if not terms(bare) or bare == question.replace("’", "'"):
        return question
    return bare[0].upper() + bare[1:]


def _direct(asked: str) -> str | None:
    if details := _DETAILS.match(asked):
        asked = asked[details.end() :]
    for indirect, direct in _DIRECT.items():
        if found := indirect.fullmatch(asked):
            return found.expand(direct)
    if _IS_NO_NOUN.match(asked) or not (noun := _HEAD_NOUN.match(asked)):
        return None
    return f"what {'are' if re.search('[^s]s$', noun[1]) else 'is'} {asked}"
