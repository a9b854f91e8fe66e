"""Numbers, money and times in words."""

import re

from num2words import num2words

_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_MAX_DIGITS = 15
_LAKH_GROUPING = re.compile(r"\d{1,2}(,\d\d)+,\d{3}")

_DOLLARS = ("dollar", "dollars", "cent", "cents")
_RUPEES = ("rupee", "rupees", "paisa", "paise")
_POUNDS = ("pound", "pounds", "penny", "pence")
_EUROS = ("euro", "euros", "cent", "cents")
CURRENCIES = {
    **dict.fromkeys(("$", "US$", "USD", "CA$", "CAD", "A$", "AUD", "NZ$", "NZD", "SGD", "HK$"), _DOLLARS),
    **dict.fromkeys(("₹", "Rs.", "Rs", "INR"), _RUPEES),
    **dict.fromkeys(("£", "GBP"), _POUNDS),
    **dict.fromkeys(("€", "EUR"), _EUROS),
    **dict.fromkeys(("¥", "JPY"), ("yen", "yen", "sen", "sen")),
}


def digit_by_digit(digits: str) -> str:
    """A long run is said in groups, as a person reads out a number to be written down."""
    groups = []
    while len(digits) > 5:
        size = 4 if len(digits) % 4 == 0 else 3
        groups.append(digits[:size])
        digits = digits[size:]
    return ", ".join(" ".join(_DIGITS[int(digit)] for digit in group) for group in [*groups, digits])


def number(written: str, lakhs: bool = False) -> str:
    """Of digits with optional grouping commas and decimals."""
    whole, _, decimals = written.partition(".")
    digits = whole.replace(",", "") or "0"
    lakhs = lakhs or bool(_LAKH_GROUPING.fullmatch(whole))
    if len(digits) > _MAX_DIGITS:
        words = digit_by_digit(digits)
    else:
        words = _plain(num2words(int(digits), lang="en_IN" if lakhs and len(digits) <= 10 else "en"))
    return " ".join([words, "point", *(_DIGITS[int(digit)] for digit in decimals)]) if decimals else words


def money(written: str, currency: str) -> str:
    unit, units, subunit, subunits = CURRENCIES[currency]
    lakhs = units == "rupees"
    whole, _, decimals = written.partition(".")
    if len(decimals) > 2:
        return f"{number(written, lakhs)} {units}"
    large, small = number(whole, lakhs), number(decimals.ljust(2, "0"))
    parts = []
    if large != "zero" or small == "zero":
        parts.append(f"{large} {unit if large == 'one' else units}")
    if small != "zero":
        parts.append(f"{small} {subunit if small == 'one' else subunits}")
    return " and ".join(parts)


def ordinal(value: int) -> str:
    return _plain(num2words(value, to="ordinal"))


def year(value: int) -> str:
    return _plain(num2words(value, to="year"))


def clock_time(hour: int, minute: int, has_half_of_day: bool) -> str:
    if minute:
        return f"{number(str(hour))} {'oh ' if minute < 10 else ''}{number(str(minute))}"
    if has_half_of_day:
        return number(str(hour))
    return "midnight" if hour == 0 else f"{number(str(hour))} {'hundred' if hour > 12 else 'o’clock'}"


def _plain(words: str) -> str:
    # "And" is kept for the cents, so that "one hundred and five" can't be heard as two figures.
    return words.replace(",", "").replace(" and ", " ").replace("-", " ")
