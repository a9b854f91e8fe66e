"""The shape of an utterance: several requests, a follow-up, or the undoing of a payment."""

import re

from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.words import bare, tidy, words

_JOINT = re.compile(
    r"[,;.?!]? (?:and (?:then|also|after that)|and|then|also|plus|after that"
    r"|as well as)\b,? (?:also )?|[;?] |, (?=(?:show|send|transfer|pay|freeze|check|what)\b)"
    r"|(?<=[a-z\d]{3})\. ",
    re.I,
)
_INSIDE_ONE_REQUEST = re.compile(r"\b(?:between(?: \S+){1,4}|hundred|thousand|lakh|go ahead|try)$", re.I)
_SUM_TO_SOMEONE = re.compile(r"(?:another )?[$€£₹]?\d[\d.,]* (?:\w+ )?(?:to|into) [a-z]")
_LEANS = re.compile(
    r"\b(?:(?:what|how) about|(?:make|change|send|pay|move|do) (?:it|that)|can you|could you)\b"
)
_ASKS = re.compile(
    r"\b(?:whats?|hows?|when|wheres?|why|who|which|(?:is|are) (?:there|my|you)"
    r"|(?:do|did|can|am|have) (?:i|you)|show|tell|list"
    r"|check|send|transfer|move|pay|(?:un)?(?:freeze|lock|block)|replace|dispute|report|cancel"
    r"|change|update|sign|log|help|repeat"
    r"|balances?|transactions?|spen[dt]|spending|profile|insights|person|human|agent|thanks?|hello"
    r"|hi|bye|goodbye)\b"
)
_SUM = r"(?:[$€£₹]|rs\.? ?)?\d[\d.,]*(?: \d\d)?(?: (?:dollars?|bucks|rupees?|euros?|pounds?|quid))?"
_NAME = r"(?!(?:the|an?|my|me|for|off|at|in|on|to) )[a-z]"
_PAYS_A_NAME = re.compile(
    r"(?:(?:ok|okay|hi|now|please|just|(?:can|could|would) you|i(?: want| need|'?d like| would like) to),? )*"
    rf"(?P<verb>send|transfer|move|wire|pay) (?:{_SUM} (?:over )?to {_NAME}"
    rf"|(?<!move ){_NAME}\S*(?: (?!at\b|to\b)[a-z&]\S*){{0,3}} {_SUM}"
    r"(?:\W*$|,? (?:on|from|every|monthly|today|tomorrow|next|now|please)\b))"
)
_PAID_A_NAME = re.compile(rf"(?:how much|what|when) (?:did|have) i (?:last )?(?:pay|paid)(?: to)? {_NAME}")
_LONGEST_FRAGMENT = 12


def split_requests(text: str) -> list[str]:
    """The text cut wherever a new request might begin. The router judges whether one does."""
    text = tidy(text)
    parts, start = [], 0
    for joint in _JOINT.finditer(text):
        before = text[start : joint.start()]
        goes_on = re.match(r"\S+ cents\b|a half\b", text[joint.end() :], re.I)
        if before and not goes_on and not _INSIDE_ONE_REQUEST.search(before):
            parts.append(before)
            start = joint.end()
    parts.append(text[start:])
    # "Send 50 to Sam and 20 to Alex" says its verb once.
    if verb := re.search(r"\b(?:send|transfer|move|pay)\b", parts[0], re.I):
        parts[1:] = [
            f"{verb[0]} {part}" if _SUM_TO_SOMEONE.match(with_figures(part)) else part for part in parts[1:]
        ]
    return parts


def intent_by_shape(text: str) -> str | None:
    """For "send 40 to Green Thumb Landscaping", where the name outweighs the rest in an embedding."""
    said = with_figures(text)
    if order := _PAYS_A_NAME.match(said):
        return "pay_bill" if order["verb"] == "pay" else "transfer"
    return "transactions" if _PAID_A_NAME.match(said) else None


def is_follow_up(text: str) -> bool:
    """Whether it leans on the request before: "and savings?", "what about last month?"."""
    return bool(
        re.search(
            r"^(?:(?:ok|okay|thanks|great|so|now|um|uh) )*"
            r"(?:(?:and )?(?:what|how) about\b|(?:and|same|only|just|now for)\b(?: \S+){1,6}$"
            r"|(?:do )?the same\b)",
            bare(text),
        )
    )


def is_fragment(text: str) -> bool:
    """Whether it holds only details, such as "no, fifteen" or "City Power", and no request of its own."""
    return len(words(text)) <= _LONGEST_FRAGMENT and not _ASKS.search(_LEANS.sub("", bare(text)))


def wants_to_cancel(text: str) -> bool:
    """Of scheduled payments: whether one is to be cancelled, rather than listed."""
    said = bare(text)
    if re.search(r"\b(?:dont|do not|did i|did you) (?:want to )?(?:cancel|stop)\b", said):
        return False
    return bool(
        re.search(
            r"\b(?:cancel|cancell?ing|cancle|cansel|stop|delete|remove|end(?! of)|call off"
            r"|(?:turn|switch) off|get rid of"
            r"|scrap|drop|unschedule|discontinue|(?:dont|do not|no longer) (?:want|need|pay|send))\b",
            said,
        )
    )
