"""How many are wanted, and which one of a list."""

import re

from orchestrator.understanding.dates import without_dates
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.words import words

_ITEM = (
    r"(?:trans\w+|purchase|payment|charge|deposit|withdrawal|debit|credit|expense|item|thing|statement"
    r"|entr(?:y|ie))"
)
_GROUP = r"(?:place|merchant|store|shop|compan(?:y|ie)|categor(?:y|ie))"
_RANKED = r"(?:biggest|largest|highest|priciest|most expensive|smallest|lowest|cheapest)"
_NEWEST = rf"(?:last|latest|recent|newest|past|previous|top|first|oldest|earliest|{_RANKED})"
_VAGUE = {"couple": 2, "few": 3, "dozen": 12}
_COUNT = re.compile(
    rf"\b{_NEWEST} (\d{{1,9}}|couple|few|dozen)\b(?![.,]\d"
    rf"| ?(?:dollars|bucks|days?|weeks?|months?|years?|hours?))"
    rf"|(?<![$€£₹.,\d])\b(\d{{1,9}}|couple|dozen) (?:of )?(?:my |the )?(?:most )?"
    rf"(?:{_NEWEST}\b|(?:_ )?{_ITEM}s\b|{_GROUP}s\b)"
    rf"|\b(?:show(?: me)?|just|only|make it) (\d{{1,3}})\W*$"
)
_ONLY_ONE = re.compile(
    rf"\b(?:last|latest|most recent|newest|biggest|largest) (?!month|week|year)(?:\w+ )?(?:{_ITEM}"
    rf"|one)(?<!s)\b(?! hist)"
)
_RANK = re.compile(rf"\b(\d{{1,2}})(?:nd|rd|th)[ -](?:{_RANKED}|(?:to[ -])?last\b(?! (?:month|year))|most)")
_POSITION = re.compile(
    r"\b(\d{1,2})(?:st|nd|rd|th)\b(?! of (?!them|those|these))|(?:\bnumber |\boption |#)(\d{1,2})\b|^(\d)\W*$"
    r"|\b(?:(?P<first>former|top one)\b|latter|bottom one|last(?: one|\W*$))"
)


def read_count(text: str) -> int | None:
    """Five in "my last five transactions", and one in "my latest purchase"."""
    text = without_dates(with_figures(text))
    if found := _COUNT.search(text):
        count = found[1] or found[2] or found[3]
        return _VAGUE.get(count) or int(count)
    return 1 if _ONLY_ONE.search(text) else None


def read_rank(text: str) -> int | None:
    """Two in "my second biggest purchase"."""
    found = _RANK.search(with_figures(text))
    return int(found[1]) if found else None


def read_position(text: str, among: int) -> int | None:
    """The index that "the second one", "number 2" or "the last" picks in a list of `among` things."""
    text = with_figures(text)
    # A number says more than "former", and that more than "last".
    found = min(
        _POSITION.finditer(text), key=lambda each: (not each.lastindex, bool(each["first"])), default=None
    )
    if not found or not {"not", "neither", "none"}.isdisjoint(words(text)):
        return None
    position = 1 if found["first"] else int(found[1] or found[2] or found[3] or among)
    return position - 1 if 1 <= position <= among else None
