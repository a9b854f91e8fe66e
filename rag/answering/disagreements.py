"""Two documents that answer one question differently, and which of them is the later."""

import re
from datetime import date, datetime

from dateutil import parser

from core.database import Connection
from rag.quantities import Quantity, quantities, without_quantities
from rag.words import are_opposed, terms

_SAME_SUBJECT = 0.6
_SAME_CLAIM = 0.75
_COSTS_NOTHING = re.compile(r"\b(?:free|no (?:\w+ )?(?:fee|charge)|is none)\b", re.IGNORECASE)
_DENIES = re.compile(r"\b(?:not|no|never|cannot)\b|n['’]t\b", re.IGNORECASE)
_DATE = r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}|(?:\d\d? )?[a-z]{3,9}\.? (?:\d\d?(?:st|nd|rd|th)?,? )?\d{4}"
_IN_EFFECT = re.compile(
    rf"\b(?:effective|in effect|as of|valid|revised|updated|issued|dated)"
    rf"(?: (?:date|from|on|as of))?\W{{1,3}}({_DATE})",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?<!\d)(20\d\d)(?:[-_.](0[1-9]|1[0-2]))?(?!\d)")
_OPENING = """
    SELECT concat_ws(' ', title, section, text) FROM passages WHERE document_id = $1 AND NOT withheld
    ORDER BY passage_id LIMIT 200"""


def disagree(one: str, other: str) -> bool:
    """Whether two answers say much the same but for their figures, or but for a "not"."""
    first, second = (set(terms(without_quantities(text))) for text in (one, other))
    overlap = len(first & second) / (min(len(first), len(second)) or 1)
    if overlap < _SAME_SUBJECT or are_opposed(first, second):
        return False
    ours, theirs = _figures(one), _figures(other)
    if units := {each.unit for each in ours} & {each.unit for each in theirs}:
        ours, theirs = ({each for each in figures if each.unit in units} for figures in (ours, theirs))
        return not (ours <= theirs or theirs <= ours)
    return overlap >= _SAME_CLAIM and bool(_DENIES.search(one)) != bool(_DENIES.search(other))


async def stated_date(connection: Connection, document_id: int) -> date | None:
    """When a document says that it takes effect, or the year in its title or name.

    When it was loaded says little, since a folder's files are loaded in the order of their names.
    """
    found = (_IN_EFFECT.search(row[0]) for row in await connection.fetch(_OPENING, document_id))
    for stated in filter(None, found):
        try:
            return parser.parse(stated[1], default=datetime(2000, 1, 1)).date()  # noqa: DTZ001
        except (ValueError, OverflowError):
            continue
    names = await connection.fetchval(
        "SELECT title || ' ' || name FROM documents WHERE document_id = $1", document_id
    )
    year = _YEAR.search(names or "")
    return date(int(year[1]), int(year[2] or 1), 1) if year else None


def _figures(text: str) -> set[Quantity]:
    return set(quantities(text)) | ({Quantity("money", 0, 0)} if _COSTS_NOTHING.search(text) else set())
