"""Finds the marks that keep a text from customers. In doubt it holds the text back."""

import re
from dataclasses import replace
from pathlib import PurePath

from rag.reading.content import Article, Block, Heading, Table, field_name

_STAFF = r"(?:internal|staff|employees?|(?:support )?agents?|colleagues?|back office)"
_MARK = re.compile(
    rf"""\b(?:for\ )?(?:bank\ )?{_STAFF.replace(" ", "[ -]")}[ _-]+(?:use[ _-]+)?only\b
    | \bfor\ (?:internal|staff)\ use\b
    | \b(?:not\ for|(?:do\ not|don['’]t|never)\ (?:share|quote)(?:\ this)?\ (?:with|to))
      \ (?:customers?|(?:the\ )?public|external)\b
    | \bnot\ customer[ -]facing\b
    | [(\[]\s*(?:internal|staff|confidential)(?:\ use)?\s*[)\]]
    | ^\W*(?:internal|confidential)(?:\ (?:use|notes?|memo|document|procedures?|guidance))?
      \s*(?:[:|–—]|-\ |\W*$)
    | ^\W*(?:staff|agent)\ notes?\s*(?::|$)
    | ^\W*for\ {_STAFF.replace(" ", "[ ]")}\s*(?::|$)
    | [:|–—-]\ (?:internal|confidential)\W*$
    | ^(?:audience|visibility|classification|access)\s*:\s*(?:internal|staff|confidential)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A name may start or end with the bare word, but an internal transfer is a customer's business.
_MARKED_NAME = re.compile(
    r"^(?:\d+ )?(?:internal|staff|confidential)\b(?! (?:\w+ )?(?:transfer|payment|revenue|wire)s?\b)"
    r"|\b(?:internal|staff|confidential)$"
)
_AUDIENCE_FIELDS = {"audience", "visibility", "access", "access level", "classification", "confidentiality"}
_LABEL_FIELDS = {"category", "tags", "type", "status", "scope", "label", "labels", "topic", "section"}
_STAFF_AUDIENCE = re.compile(rf"\b(?:{_STAFF}|private|restricted|confidential)\b")
_PUBLIC_AUDIENCE = re.compile(r"\b(?:customers?|public|external|all|everyone)\b")
_STAFF_FLAG = re.compile(rf"(?:is )?(?:{_STAFF}|private|confidential)(?: use)?(?: ?only)?")
_PUBLIC_FLAG = re.compile(r"(?:is )?(?:public|customer (?:facing|visible))")
_YES = {"true", "yes", "y", "x", "1", "1 0"}
_NO = {"false", "no", "n", "0", "0 0"}
_LONGEST_BANNER_WORDS = 25


def is_staff_only_path(name: str) -> bool:
    path = PurePath(name)
    return any(_is_marked_name(part) for part in (*path.parent.parts, path.stem))


def for_customers(article: Article) -> Article | None:
    """The article without its staff-only sections, notes and rows. None if all of it is staff-only."""
    fields = article.properties.items()
    if _is_marked_name(article.title) or any(_is_marked_field(name, value) for name, value in fields):
        return None
    kept: list[Block] = []
    level, hidden_level = 0, None
    for place, block in enumerate(article.blocks):
        if isinstance(block, Heading):
            level = block.level
            if hidden_level is None or level <= hidden_level:
                hidden_level = level if _MARK.search(block.text) else None
            if place == 0 and hidden_level is not None:
                return None
        elif isinstance(block, Table):
            if any(_is_banner(row[0]) for row in block.rows if sum(map(bool, row)) == 1):
                return None
            block = _public_part(block)
        elif hidden_level is None and (mark := _MARK.search(block)):
            is_note = ":" in block[mark.start() : mark.end() + 1] and mark.start() < 3 and place > 0
            if not is_note and (place == 0 or _is_banner(block)):
                return None
            hidden_level = level or 10**6
        if hidden_level is None:
            kept.append(block)
    return replace(article, blocks=kept)


def _is_banner(text: str) -> bool:
    return len(text.split()) <= _LONGEST_BANNER_WORDS and _MARK.search(text) is not None


def _is_marked_name(name: str) -> bool:
    is_question = name.endswith("?")
    return bool(_MARK.search(name) or (not is_question and _MARKED_NAME.search(field_name(name))))


def _is_marked_field(name: str, value: str) -> bool:
    name, words = field_name(name), field_name(value)
    if name in _AUDIENCE_FIELDS:
        return bool(_STAFF_AUDIENCE.search(words)) and not _PUBLIC_AUDIENCE.search(words)
    if _STAFF_FLAG.fullmatch(name):
        return words in _YES or value.strip() in ("✓", "✔") or bool(_STAFF_FLAG.fullmatch(words))
    if _PUBLIC_FLAG.fullmatch(name):
        return words in _NO
    if name == "title":
        return _is_marked_name(value)
    if name in _LABEL_FIELDS and any(
        _STAFF_FLAG.fullmatch(field_name(tag)) for tag in re.split("[,;\n]", value)
    ):
        return True
    return _is_banner(value)


def _public_part(table: Table) -> Table:
    """Without the rows that are marked, and the columns that hold marks or staff's notes."""
    header = next((row for row in table.rows if sum(map(bool, row)) > 1), [])
    private = {
        number
        for number, label in enumerate(header)
        if _MARK.search(label) or _STAFF_FLAG.fullmatch(field_name(label)) or field_name(label) == "audience"
    }
    labels = dict(enumerate(header))
    rows = [
        [cell for number, cell in enumerate(row) if number not in private]
        for row in table.rows
        if row is header or not any(_is_marked_field(labels.get(n, ""), cell) for n, cell in enumerate(row))
    ]
    return replace(table, rows=rows)
