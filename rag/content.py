"""What every reader makes of a file: articles of headings, paragraphs and tables."""

import re
import unicodedata
from dataclasses import dataclass, field

from core.errors import BankerError

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_FIGURE = re.compile(
    r"(?:up to |from )?(?:(?:[$£€₹]|(?:US\$|USD|EUR|GBP|INR|Rs\.?) ?) ?[\d.]|[\d.,]++ ?(?:[%¢€]|\W*+$))"
    r"|(?:n/a|free|none|no (?:fee|charge)|waived)\W*$",
    re.IGNORECASE,
)
SECTION_JOINT = " › "
_FIRST_MARK = 0xF0000
NOTE_MARK = re.compile("[\U000f0000-\U000ffffd]")
"""Stands for a footnote's number, at the reference and at the start of the note. Unlike a digit, it can't
join the fee or the word before it."""


class Unreadable(BankerError):
    """A file that can't be loaded."""


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    """Empty, it only ends the sections of its level and below."""


@dataclass(frozen=True)
class Table:
    rows: list[list[str]]
    has_header: bool | None = None
    """None where the format doesn't say."""


Block = Heading | Table | str
"""A string is a paragraph or a list's item."""


@dataclass(frozen=True)
class Article:
    """A whole file, or one record of a sheet."""

    title: str
    blocks: list[Block]
    properties: dict[str, str] = field(default_factory=dict)
    """Front matter, metadata, page margins or a record's other columns: where a staff-only mark may be."""
    unread: list[str] = field(default_factory=list)
    """What a person would see in the file, and the reader couldn't: "page 3 is scanned"."""


def clean(text: str) -> str:
    """One line, without what can't be shown or stored."""
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def is_figure(cell: str) -> bool:
    """Whether a cell starts with an amount or a rate, or stands for one."""
    return _FIGURE.match(cell) is not None


def note_mark(number: int) -> str:
    return chr(_FIRST_MARK + number % 0xFFFE)


def note_marks(raised: str) -> str | None:
    """For raised text such as "2", "1,3" or "(a)". None for other text, such as the "th" of a date."""
    if not re.fullmatch(r"[(\[]?(?:\d{1,3}|[a-z])(?:, ?(?:\d{1,3}|[a-z]))*[,)\]]?", raised.strip()):
        return None
    labels = re.findall(r"\d+|[a-z]", raised)
    return "".join(note_mark(int(label) if label.isdigit() else 1000 + ord(label)) for label in labels)


def field_name(label: str) -> str:
    """A column's or property's name, however it is spelled: "StaffOnly?" is "staff only"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label)
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def titled(blocks: list[Block], fallback: str, properties: dict[str, str]) -> Article:
    """An opening heading that outranks all the others is the title."""
    blocks = _with_stray_notes_as_text(blocks)
    headings = [block for block in blocks if isinstance(block, Heading) and block.text]
    if headings and headings[0] in blocks[:3] and all(h.level > headings[0].level for h in headings[1:]):
        rest = [block for block in blocks if block is not headings[0]]
        if NOTE_MARK.search(title := headings[0].text):  # its footnotes open the text
            rest.insert(0, "".join(NOTE_MARK.findall(title)))
        return Article(clean(NOTE_MARK.sub("", title)), rest, properties | {"title": fallback})
    return Article(clean(fallback), blocks, properties)


def _with_stray_notes_as_text(blocks: list[Block]) -> list[Block]:
    """A numbered note is reached only from what refers to it. If nothing does, it would be lost."""
    referred: set[str] = set()
    for block in blocks:
        if isinstance(block, Table):
            texts = [cell for row in block.rows for cell in row]
        else:
            texts = [block if isinstance(block, str) else block.text]
        referred.update(mark for text in texts for mark in NOTE_MARK.findall(text, 1))
    return [
        block[1:].strip()
        if isinstance(block, str) and NOTE_MARK.match(block) and block[0] not in referred
        else block
        for block in blocks
    ]
