"""Takes out of an article what is marked as not for customers. In doubt it holds the text back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PurePath

from rag.content import Article, Block, Heading, Table, field_name, is_figure
from rag.screening.audiences import (
    excludes_customers,
    is_audience_label,
    is_staff_flag,
    labelled_audience,
    names_rows,
    names_staff,
)
from rag.screening.banners import Banners
from rag.screening.markings import IsThing, find_marking, reserves_a_thing
from rag.screening.reasons import Reason, places
from rag.words import sentences

MARKED_PATH = "its name or its folder's marks it as staff-only"

# A name may start or end with the bare word, but an internal transfer is a customer's business.
_MARKED_NAME = re.compile(
    r"^(?:\d+ )?(?:internal|staff|confidential)\b(?! (?:\w+ ){0,2}(?:transfer|payment|revenue|wire)s?\b)"
    r"|\b(?:internal|staff|confidential|intranet)$"
)
_SPEAKS_TO_CUSTOMERS = re.compile(r"\b(?:our|your?|meet|contact\w*|(?:to|with) (?:\w+ )?staff)\b")
_BESIDE_THE_TEXT = re.compile(r"(?:line|margin|comment|cover)[ \d]+|note|notice|warning|banner")
_OPENING_LINES = 3
_MOST_LINES_BESIDE = 20
_LONGEST_BANNER_WORDS = 25
_MARKED = "it is marked {}"


@dataclass(frozen=True)
class Screened:
    public: Article | None
    """Without its staff-only sections, notes, rows and columns. None if all of it is staff-only."""
    reasons: list[str]
    """For whoever loads it: what was held back, and for which words."""


def is_staff_only_path(name: str) -> bool:
    path = PurePath(name)
    return any(_is_marked_name(part) for part in (*path.parent.parts, path.stem))


def screen(article: Article, banners: Banners) -> Screened:
    """The grammar knows what a marking holds back. What it leaves is then judged by likeness, as a whole."""
    screened = screen_by_grammar(article, banners.is_thing)
    public = screened.public
    if not public or _states_audience(public):
        return screened
    if line := banners.first_among(_edges(public, banners.is_thing)):
        way_out = "if it is for customers, add the line “Audience: customers”"
        wording = f"{{}} reads like a staff-only marking ({way_out})"
        return Screened(None, [Reason.found_in(article, wording, line)])
    return screened


def screen_by_grammar(article: Article, is_thing: IsThing | None = None) -> Screened:
    if marking := next(_markings_of_the_whole(article, is_thing), None):
        return Screened(None, [Reason.found_in(article, _MARKED, marking)])
    kept: list[Block] = []
    reasons: list[str] = []
    level, hidden_level = 0, None
    for block, place in zip(article.blocks, places(article), strict=True):
        if isinstance(block, Heading):
            level = block.level
            hidden_level = None if hidden_level is None or level <= hidden_level else hidden_level
        if hidden_level is not None:
            continue
        if isinstance(block, Table):
            kept.append(_public_part(block, place, reasons, is_thing))
        elif found := find_marking(line := block if isinstance(block, str) else block.text, is_thing):
            if isinstance(block, str) and not found.is_local and _speaks_of_the_whole(block, found.words):
                return Screened(None, [Reason.at(_MARKED, found.words, line, place)])
            hidden_level = level or 10**6
            reasons.append(Reason.at("a section is marked {}", found.words, line, place))
        else:
            kept.append(block)
    return Screened(replace(article, blocks=kept), reasons)


def _edges(article: Article, is_thing: IsThing) -> list[str]:
    """Where a banner stands: in the title, the first lines, the last, a margin or a comment."""
    lines = _lines(article)
    beside = [value for name, value in article.properties.items() if _BESIDE_THE_TEXT.fullmatch(name)]
    edges = [article.title, *lines[:_OPENING_LINES], *lines[-1:], *beside[:_MOST_LINES_BESIDE]]
    kept = (
        " ".join(each for each in sentences(edge) if not reserves_a_thing(each, is_thing)) for edge in edges
    )
    return list(dict.fromkeys(kept))


def _states_audience(public: Article) -> bool:
    """One that the grammar has let pass is the public."""
    labels = [
        line.partition(":")[0] for line in [*_lines(public), *public.properties.values()] if ":" in line
    ]
    return any(
        map(is_audience_label, [*labels, *(name for name, value in public.properties.items() if value)])
    )


def _lines(article: Article) -> list[str]:
    texts = (block.text if isinstance(block, Heading) else block for block in article.blocks)
    return [text for text in texts if isinstance(text, str) and text]


def _markings_of_the_whole(article: Article, is_thing: IsThing | None) -> Iterator[str]:
    if _is_marked_name(article.title):
        yield article.title
    for name, value in article.properties.items():
        if marking := _marked_field(name, value, is_thing, of_the_file=True):
            yield marking
    has_begun = False
    for block, following in pairwise([*article.blocks, Heading(-1, "")]):
        if isinstance(block, Table):
            yield from _markings_in(block, is_thing)
        elif audience := labelled_audience(block if isinstance(block, str) else block.text):
            yield audience
        elif isinstance(block, str):
            if block is article.blocks[0] and (found := find_marking(block, is_thing)):
                yield found.words
        elif marking := _marked_heading(block, following, has_begun):
            yield marking
        has_begun = has_begun or not isinstance(block, Heading)


def _marked_heading(heading: Heading, following: Block, has_begun: bool) -> str | None:
    """A label whose value is the next paragraph, or a banner in bold, which has no section of its own."""
    if isinstance(following, str) and is_audience_label(heading.text):
        value = following.partition(". ")[0]
        return f"{heading.text}: {value}" if excludes_customers(heading.text, value) else None
    is_banner = not has_begun or (isinstance(following, Heading) and following.level <= heading.level)
    found = find_marking(heading.text) if is_banner else None
    return found.words if found else None


def _markings_in(table: Table, is_thing: IsThing | None) -> Iterator[str]:
    """Banners, and the rows of a table that describes the document: its owner, version and audience."""
    header = _header(table)
    has_figures = any(is_figure(cell) and not cell[0].isdigit() for row in table.rows for cell in row)
    for row in table.rows:
        cells = [cell for cell in row if cell]
        if len(cells) == 1 and (marking := _marked_field("", cells[0], is_thing)):
            yield marking
        lists_columns = row is header and (has_figures or table.has_header or len(cells) > 2)
        for name, value in zip(cells[::2], cells[1::2], strict=False) if len(cells) in (2, 4) else ():
            is_stated = is_audience_label(name) and not lists_columns
            if (is_stated or (names_staff(value) and not has_figures)) and excludes_customers(name, value):
                yield f"{name}: {value}"
    body = [row for row in table.rows if row is not header]
    if len(body) == 1 and not has_figures and (marking := _marked_row(header, body[0], is_thing)):
        yield marking


def _speaks_of_the_whole(paragraph: str, marking: str) -> bool:
    is_banner = len(paragraph.split()) <= _LONGEST_BANNER_WORDS
    return is_banner or paragraph.startswith(marking) or bool(re.search(r"\bthis\b", marking, re.IGNORECASE))


def _is_marked_name(name: str) -> bool:
    words = field_name(name)
    is_bare = _MARKED_NAME.search(words) and not (name.endswith("?") or _SPEAKS_TO_CUSTOMERS.search(words))
    return bool(is_bare or find_marking(name) or labelled_audience(name))


def _marked_field(
    name: str, value: str, is_thing: IsThing | None, *, of_the_file: bool = False
) -> str | None:
    if excludes_customers(name, value, of_the_file=of_the_file):
        return f"{name}: {value}"
    if field_name(name) == "title":
        return value if _is_marked_name(value) else None
    if is_audience_label(name) or re.search("transfer|payment", name, re.IGNORECASE):
        return None  # "Transfer type: Internal"
    found = find_marking(value, is_thing)
    return found.words if found else labelled_audience(value)


def _marked_row(header: list[str], row: list[str], is_thing: IsThing | None) -> str | None:
    labels = dict(enumerate(header))
    for number, cell in enumerate(row):
        label = labels.get(number, "")
        if field_name(label) in ("access", "distribution") and not names_staff(cell):
            continue  # a column that compares products
        if not _holds_notes(label) and (marking := _marked_field(label, cell, is_thing)):
            return marking
    return None


def _holds_notes(label: str) -> bool:
    return find_marking(label) is not None and not is_staff_flag(label)


def _public_part(table: Table, place: str, reasons: list[str], is_thing: IsThing | None) -> Table:
    """Without the rows that are marked, and the columns that hold marks or staff's notes."""
    header = _header(table)
    notes = {number for number, label in enumerate(header) if find_marking(label) or is_staff_flag(label)}
    if header and names_rows(header[0], [row[0] for row in table.rows if row and row is not header]):
        notes.discard(0)
    reasons += [Reason.at("a column is headed {}", header[number], "", place) for number in sorted(notes)]
    private = notes | {number for number, label in enumerate(header) if field_name(label) == "audience"}
    rows = []
    for position, row in enumerate(table.rows, 1):
        if row is not header and (marking := _marked_row(header, row, is_thing)):
            reasons.append(Reason.at("a row is marked {}", marking, "", f"{place}, row {position}"))
        else:
            rows.append([cell for number, cell in enumerate(row) if number not in private])
    return replace(table, rows=rows)


def _header(table: Table) -> list[str]:
    return next((row for row in table.rows if sum(map(bool, row)) > 1), [])
