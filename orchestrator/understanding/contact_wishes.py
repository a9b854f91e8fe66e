"""What a customer says about a call back or a written reply, apart from where it should go."""

import re

from core.sessions import ContactKind
from orchestrator.understanding.consent import is_cancel, read_consent
from orchestrator.understanding.words import HESITATION, bare, plain, word_set

_NAMES: dict[ContactKind, str] = {"call_back": r"call ?back", "written_reply": r"written (?:reply|answer)"}
_SHORT_NAMES: dict[ContactKind, str] = {"call_back": "call", "written_reply": "e ?mail(?: reply)?|reply"}
_ASKS: dict[ContactKind, str] = {
    "call_back": r"(?:call|ring|phone) me|give me a (?:call|ring)|^(?:a )?(?:phone )?call(?: please)?$",
    "written_reply": r"write (?:to me|back|me)|in writing|e ?mail me|by e ?mail"
    r"|^(?:an )?e ?mail(?: please)?$",
}
_NOT = r"(?:dont|do not|never|no need|no longer|neednt)"
_CALLS_OFF = (
    rf"(?<!dont )(?<!not )\b(?:cancel|withdraw|forget|scrap|never ?mind|{_NOT} (?:need|want|for))"
    r"(?: about| the| my| that| a| an| phone)*"
)
_NO_NEWS = word_set(
    "a an the i id im me my you your someone somebody they them it its is that thats this can could would"
    " will please thanks thank yes yeah ok okay no sorry oh actually instead just like want need to on at"
    " and use mean meant call ring phone back callback give write written writing reply email e mail by"
    " in number address get have request for be should not dont do never longer anymore any more after all"
)
_TIMES = re.compile(
    r"\d\d?(?:[ap]m|st|nd|rd|th)?|[ap]m|[ap]|m|oclock|noon|tonight|today|tomorrow|asap|anytime|lunch\w*|week\w*"
    r"|(?:morning|afternoon|evening|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s?"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirty"
)
_DETAILS = re.compile(
    rf" (?:on|at|after|before|between|this|my number|its|about|regarding|because|\d+|{_TIMES.pattern})\b"
)
_AROUND_TIMES = word_set(
    "before between around from until till or next early late only best better time make if possible"
    " preferably ideally free available home work works but"
)


def kind_named(text: str) -> ContactKind | None:
    said = bare(text)
    return next((kind for kind in _ASKS if re.search(rf"\b(?:{_ASKS[kind]}|{_NAMES[kind]})\b", said)), None)


def kind_asked_for(text: str) -> ContactKind | None:
    """ "Don't call me, write to me" asks for a written reply."""
    for clause in re.split(r"[,.;!?] | but ", plain(text)):
        kind = kind_named(clause)
        refused = kind and re.search(
            rf"\b{_NOT}(?: \w+){{0,3}} (?:{_ASKS[kind]}|{_NAMES[kind]})", bare(clause)
        )
        if kind and not refused and not kind_called_off(clause):
            return kind
    return None


def kind_called_off(text: str) -> ContactKind | None:
    """ "Don't call me" calls it off, and "don't call me before five" doesn't."""
    said = bare(text)
    for kind, noun in _SHORT_NAMES.items():
        if re.search(rf"{_CALLS_OFF} (?:{_NAMES[kind]}|(?:{noun})(?= request| please| anymore|$))", said):
            return None if _holds_a_time(said) and "cancel" not in said else kind
    return kind_named(text) if re.search(rf"\b{_NOT}\b", said) and not has_news(text) else None


def without_details(text: str) -> str:
    """The words up to where the request goes on to say where, when or why."""
    said = bare(text)
    ask = re.search("|".join([*_ASKS.values(), *_NAMES.values()]), said)
    details = ask and _DETAILS.search(said, ask.end())
    return said[: details.start()] if details else text


def only_asks(text: str) -> bool:
    """ "I'd like a call back" does. "They call me" tells of something, and "email" may be anything."""
    said = bare(text)
    return (
        " " in said and not has_news(said) and not re.match(r"(?:they|some\w+|you|will|i have|i get)\b", said)
    )


def takes_it_back(text: str) -> bool:
    """Of a request that has been made. "Stop" only asks for quiet, and "leave it" for no change."""
    return is_cancel(text) and not re.search(r"^stop$|\b(?:keep|leave|later|another)\b", bare(text))


def finds_it_wrong(text: str) -> bool:
    said = bare(text)
    wrong = r"\b(?:wrong|incorrect|not (?:right|correct|my))\b"
    other = r"\b(?:(?:change|correct|update) (?:the|that|my(?= call))|a different|another)(?: \w+){0,2}"
    return bool(
        (re.search(wrong, said) and not has_news(re.sub(wrong, "", said)))
        or re.search(rf"{other} (?:number|e ?mail|extension)\b", said)
        or (read_consent(text) == "no" and "thank" not in said and not is_cancel(text))
    )


def has_news(text: str) -> bool:
    """Whether it says more than that they want to be contacted."""
    return bool(_news(text))


def gives_time_or_reason(text: str) -> bool:
    """Whether that is all it does: "after five, please", "it's about my mortgage"."""
    said = bare(text)
    if re.match(r"(?:(?:oh|and|also) )*(?:(?:its|it is|this is) about|regarding|tell them)\b", said):
        return True
    return _holds_a_time(said) and all(
        _TIMES.fullmatch(word) or word in _AROUND_TIMES for word in _news(text)
    )


def _holds_a_time(said: str) -> bool:
    return any(_TIMES.fullmatch(word) for word in _news(said))


def _news(text: str) -> list[str]:
    return [
        word for word in bare(text).split() if word not in _NO_NEWS and not re.fullmatch(HESITATION, word)
    ]
