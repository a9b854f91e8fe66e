"""Numbers, money and times in words."""

import re

from babel.numbers import get_decimal_symbol, get_group_symbol
from num2words import num2words

from media.speech.currencies import Currency, currency, names_one_of_thousandths

_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_MAX_DIGITS = 15
_LAKH_GROUPING = re.compile(r"\d{1,2}(,\d\d)+,\d{3}")
_GROUP_MARK = re.compile(r"(?<=\d)[ '](?=\d{3}(?!\d))")
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(?:\d{1,3}(?:[. ]\d{3})+,\d+|\d+,\d\d(?![.,]?\d)|\d+,\d(?=%))")
_POINT_GROUPING = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?![.,]?[\d%])")
_THOUSANDTHS = re.compile(r"(?<![\d.,])(?<!\d )\d{1,3},\d{3}(?![.,]?\d)")
_SWAPPED = str.maketrans(",.", ".,")


def with_decimal_point(word: str, locale: str, around: str) -> str:
    """ "1.234,50", "1 234,50" and "1'234.50" as "1,234.50".

    "1.234" needs the locale to tell, and "1,234" also a currency of thousandths in the words `around` it.
    """
    if word.isalpha():
        return word
    has_decimal_comma = _THOUSANDTHS.search(word) and get_decimal_symbol(locale.replace("-", "_")) == ","
    if has_decimal_comma and names_one_of_thousandths(around, locale):
        return _THOUSANDTHS.sub(lambda match: match[0].translate(_SWAPPED), word)
    word, swaps = _DECIMAL_COMMA.subn(lambda match: match[0].translate(_SWAPPED), word)
    if not swaps and _POINT_GROUPING.search(word) and get_group_symbol(locale.replace("-", "_")) == ".":
        word = _POINT_GROUPING.sub(lambda match: match[0].translate(_SWAPPED), word)
    return _GROUP_MARK.sub(",", word)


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


def money(written: str, unit: Currency | str, adjective: bool = False) -> str:
    """An adjective is singular: "a five dollar fee"."""
    names = currency(unit) if isinstance(unit, str) else unit
    assert names, unit
    whole, _, decimals = written.partition(".")
    if decimals.strip("0") and (len(decimals) > 2 or not names.cent):
        return f"{number(written, names.in_lakhs)} {names.one if adjective else names.many}"
    large, small = number(whole, names.in_lakhs), number(decimals.ljust(2, "0"))
    parts = []
    if large != "zero" or small == "zero":
        parts.append(f"{large} {names.one if adjective or large == 'one' else names.many}")
    if small != "zero":
        parts.append(f"{small} {names.cent if adjective or small == 'one' else names.cents}")
    return " and ".join(parts)


def fraction(above: int, below: int) -> str:
    part = {2: "half", 4: "quarter"}.get(below) or ordinal(below).removeprefix("one ")
    return f"{number(str(above))} {part}{'s' * (above != 1)}"


def ordinal(value: int) -> str:
    return _plain(num2words(value, to="ordinal"))


def in_pairs(value: int) -> str:
    """As years, house numbers and tax forms are said: "ten ninety nine"."""
    return _plain(num2words(value, to="year"))


def clock_time(hour: int, minute: int, has_half_of_day: bool) -> str:
    if minute and not hour:
        return f"{clock_time(12, minute, True)} eigh M"
    if minute:
        return f"{number(str(hour))} {'oh ' if minute < 10 else ''}{number(str(minute))}"
    if has_half_of_day:
        return number(str(hour))
    return "midnight" if hour == 0 else f"{number(str(hour))} {'hundred' if hour > 12 else 'o’clock'}"


def _plain(words: str) -> str:
    # "And" is kept for the cents, so that "one hundred and five" can't be heard as two figures.
    return words.replace(",", "").replace(" and ", " ").replace("-", " ")
