"""The row that some tables have under their header, which gives each column's unit or type."""

import re

_SIGNS = {
    "usd": "$",
    "us$": "$",
    "dollars": "$",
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
    r"|(?:business )?(?:minute|hour|day|week|month|year)s)(?P<per> ?(?:/|per ) ?[a-z]+| ap[ry]| p\.a\.)?"
)


def is_units_row(row: list[str]) -> bool:
    return any(map(str.strip, row)) and all(map(_parsed, row))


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
