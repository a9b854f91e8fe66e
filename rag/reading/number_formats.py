"""A cell's value as Excel shows it: a rate is stored as 0.035, and a fee as a bare 25."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

_SECTION = re.compile(r'((?:"[^"]*"|\\.|[^;])*);')
_PART = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
    r"|(?P<digits>General|[#0?][#0?,]*(?:\.[#0?]*)?,*|\.[#0?]+)|(?P<plain>.)",
    re.IGNORECASE,
)
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def shown(value: object, number_format: str) -> str:
    sections = _SECTION.findall(f"{number_format or 'General'};")
    if value is None or not any(sections):  # ";;;" hides a cell
        return ""
    if isinstance(value, timedelta) and value < timedelta(days=1):
        value = (datetime.min + value).time()  # noqa: DTZ901
    if isinstance(value, datetime) and value.time() != time():
        return f"{shown(value.date(), '')}, {shown(value.time(), '')}"
    if isinstance(value, date):
        return f"{value:%B} {value.day}, {value.year}"
    if isinstance(value, time):
        return f"{value.hour % 12 or 12}:{value:%M} {'AM' if value.hour < 12 else 'PM'}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    # Nought may have a word of its own, such as "Free". The dash of accounts would say nothing aloud.
    if not value and len(sections) > 2 and re.search(r'"[^"]*[A-Za-z]', sections[2]):
        return _number(Decimal(0), sections[2])
    return "-" * (value < 0) + _number(abs(Decimal(f"{value:.15g}")), sections[0])


def _number(value: Decimal, section: str) -> str:
    parts = list(_PART.finditer(section))
    patterns = [part["digits"] for part in parts if part["digits"]]
    value *= 100 ** sum(part["plain"] == "%" for part in parts)
    if section == "@" or (len(patterns) > 1 and re.search(r"[?E/]", section)):  # text, fractions and powers
        return f"{value:f}"
    if len(patterns) > 1:  # a phone or routing number, whose digits fill the places from the right
        digits = f"{value:.0f}".zfill(sum(pattern.count("0") for pattern in patterns))
        numbers = []
        for pattern in reversed(patterns[1:]):
            numbers.append(digits[-len(pattern) :])
            digits = digits[: -len(pattern)]
        numbers.append(digits)
    else:
        numbers = [_digits(value, pattern) for pattern in patterns]
    texts = (
        numbers.pop()
        if part["digits"]
        else part["quoted"] or part["escaped"] or part["currency"] or part["plain"]
        for part in parts
    )
    return re.sub(r"^([$£€₹]) +", r"\1", "".join(filter(None, texts)).strip())


def _digits(value: Decimal, pattern: str) -> str:
    if pattern.lower() == "general":
        return f"{value.normalize():f}"
    places = pattern.rstrip(",")
    whole, _, fraction = places.partition(".")
    value = _ROUNDING.quantize(value / 1000 ** (len(pattern) - len(places)), Decimal(10) ** -len(fraction))
    integer, _, decimals = f"{value:{',' * (',' in whole)}f}".partition(".")
    decimals = decimals.rstrip("0").ljust(fraction.count("0"), "0")
    return integer.zfill(whole.count("0")) + (f".{decimals}" if decimals else "")
