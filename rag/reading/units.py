"""The row that some tables have under their header, which gives each column's unit or type."""

import re

from rag.content import is_figure

_SIGNS = {
    "usd": "$",
    "us$": "$",
    "dollars": "$",
    "us dollars": "$",
    "gbp": "£",
    "eur": "€",
    "inr": "₹",
    "percent": "%",
    "pct": "%",
}
_NO_UNIT = r"[-–—]*|units?|(?:(?:free|plain|long|short) )?text|string|str|int(?:eger)?|number|date|id"
_NO_UNIT += r"|(?:per|each) [a-z]+|annual(?:ly)?|(?:dai|week|month|year)ly"
_UNIT = re.compile(
    rf"(?P<none>{_NO_UNIT})|(?:in )?(?P<unit>{'|'.join(map(re.escape, _SIGNS))}|[$£€₹%]|bps|cad|aud"
    r"|(?:business )?(?:minute|hour|day|week|month|year)s)"
    r"(?P<per> ?(?:/|per ) ?[a-z]+| ap[ry]| p\.a\.| of [a-z]+)?"
)


def is_units_row(row: list[str]) -> bool:
    return any(map(str.strip, row)) and all(map(_parsed, row))


def describes_figures(row: list[str], below: list[list[str]]) -> bool:
    """Units in any wording: words without a figure, and only over columns of figures or tiers."""
    used = [place for place, cell in enumerate(row) if cell]
    columns = ([line[place] for line in below if line[place]] for place in used)
    has_figures = any(is_figure(cell) or re.search(r"\d", cell) for cell in row)
    return (
        len(used) > 1
        and not has_figures
        and all(
            2 * sum(bool(re.search(r"\d", cell)) for cell in column) >= len(column) > 0 for column in columns
        )
    )


def with_unit(value: str, unit: str) -> str:
    """ "25" under "USD" is "$25"."""
    found = _parsed(unit)
    if not (found and found["unit"] and re.fullmatch(r"[\d.,]*\d", value)):
        return value
    sign = _SIGNS.get(found["unit"], found["unit"])
    figure = sign + value if sign in "$£€₹" else value + sign if sign == "%" else f"{value} {sign}"
    return figure + re.sub(" ?/ ?", " per ", found["per"] or "")


def _parsed(cell: str) -> re.Match[str] | None:
    return _UNIT.fullmatch(cell.strip().strip("()[]").lower())
