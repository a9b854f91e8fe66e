"""A time of day, as it was said: "10:30 am", "at 11", "in the afternoon"."""

import re

from orchestrator.understanding.numerals import with_figures

_CLOCK = r"(?:2[0-3]|[01]?\d)(?:[:.][0-5]\d)?"
_TIME = re.compile(
    rf"\b{_CLOCK} ?(?:[ap]\.?m\b|o'?clock)|\b\d\d?:[0-5]\d\b"
    rf"|\b(?:at|around|about|after|before) {_CLOCK}(?: ?[ap]\.?m)?\b(?![/,-]?\d| [a-z]+ (?:street|road))"
    r"|\b(?<!good )(?:(?:early|late|mid)[ -])?(?:morning|afternoon|evening)s?\b"
    r"|\b(?:noon|midday|lunch ?time|any ?time)\b"
)


def read_time_of_day(text: str, *, expected: bool = False) -> str | None:
    """When one is `expected`, a bare number is an hour."""
    text = with_figures(text).strip(" .!")
    found = [each[0].removeprefix("at ") for each in _TIME.finditer(f"at {text}" if expected else text)]
    return ", ".join(found) or None
