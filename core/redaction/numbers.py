"""Finds numbers, typed or read out, that aren't plainly money, a date or a time."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

CODE, NUMBER = "[code]", "[number]"

_UNITS = "zero|oh|o|nought|one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_SCALES = "hundred|thousand|lakhs|lakh|million|crores|crore"
NUMBER_WORD = f"(?:double|triple|{_TEENS}|{_TENS}|{_SCALES}|{_UNITS})"
MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b"
)
CURRENCY = r"(?:dollars?|bucks|rupees?|euros?|pounds?|quid|cents|usd|inr|eur|gbp|rs)\b"
YEAR = r"(?:19|20)\d\d"
_DAY = r"(?:[0-2]?\d|3[01])"
_FIGURE = r"(?:\d{1,3}(?:[,.]\d{2,3}){1,4}|\d{1,9})(?:[.,]\d{1,2})?"
_SHAPES = {
    word: shape
    for words, shape in ((_TENS, "t"), (_TEENS, "dd"), (_SCALES, "s"), ("triple", "uu"))
    for word in words.split("|")
}

# No neighbouring word makes these a secret.
_KEPT = (
    rf"(?:[$€£₹]|\b(?:rs\.?|usd|inr|eur|gbp)) ?{_FIGURE}(?!\d|-\d)"
    rf"|(?<![\d.,-]){_FIGURE} ?(?:[$€£₹%](?!\d)|k\b|{CURRENCY})"
    rf"|(?<![\d.])\d{{1,3}}(?:,\d{{2,3}}){{0,3}}\d{{0,4}}\.\d\d(?![.-]?\d)"
    rf"|(?<!\d[./-])(?<!\d)(?:{YEAR}[./-]{_DAY}[./-]{_DAY}|{_DAY}[./-]{_DAY}[./-](?:19|20)?\d\d)(?![./-]?\d)"
    rf"|(?<!\d )(?<!\d){_DAY} {_DAY} {YEAR}(?! ?\d)"
    rf"|(?<!\d){YEAR} ?[-–] ?{YEAR}(?![ -]?\d)|(?<!\d)\d\d?:\d\d(?::\d\d)?(?!\d)"
    rf"|\b{MONTH}\.? (?:{_DAY}(?:st|nd|rd|th)?,? )?{YEAR}(?!\d)"
)
# The look-ahead only saves trying every alternative in the middle of a word.
_PIECES = re.compile(rf"(?=[\d$€£₹]|\b[a-z])(?:(?P<kept>{_KEPT})|\d+|\b{NUMBER_WORD}\b(?!'))")
_PLAIN_FIGURE = re.compile(rf"(?=[\d$€£₹]|\b[a-z])(?:{_KEPT})", re.IGNORECASE)
_GAP = re.compile(
    r"(?:[\s.,/_()*\u00ad\u200b-\u200d\u2010-\u2015\u2060-]|dash|hyphen|space|then|u[hm]|erm?){0,12}"
)
_IBAN = re.compile(
    r"\b[a-z]{2}\d\d(?:[a-z\d]{11,30}|[ -][a-z\d]{4}(?:[ -](?=[a-z]{0,3}\d)[a-z\d]{1,4}){2,7})\b",
    re.IGNORECASE,
)
_GROUPED_AMOUNT = re.compile(r"\d{1,3}(?:[,.]\d{2,3})?[,.]\d{3}(?:,\d\d)?")
_HEARD_FOR_A_DIGIT = (" to ", " too ", " for ", " won ", " ate ")
"""Between number words: "four eight to one"."""
_LONG_DIGITS = 8
_CONTEXT_CHARACTERS = 70


class Number(NamedTuple):
    """Three or more digits that follow one another, with the words around them. All is in lower case."""

    written: str
    digits: int
    is_spelled_out: bool
    is_counted: bool
    """Whether it is put as a quantity: "1,500", "two thousand"."""
    before: str
    """Back to the number before it, at most."""
    after: str
    last_was_masked: bool | None
    """None unless `before` reaches back to another number."""

    @property
    def is_long(self) -> bool:
        return self.digits >= _LONG_DIGITS and not self.is_counted


def folded(text: str) -> str:
    """In lower case, with each character where it was."""
    return text.replace("İ", "I").lower()


def around_plain_figures(text: str) -> tuple[list[str], list[str]]:
    """The words around what is plainly money, a date or a time, and those figures."""
    return _PLAIN_FIGURE.split(text), _PLAIN_FIGURE.findall(text)


def mask_numbers(text: str, mask_for: Callable[[Number], str | None]) -> str:
    text = _IBAN.sub(lambda iban: NUMBER if sum(map(str.isdigit, iban[0])) >= 10 else iban[0], text)
    lower = folded(text)
    shown, position, last_end = [], 0, 0
    for start, end, shape in _runs(lower):
        digits = len(shape.replace("tu", "t").replace("t", "dd").replace("s", "dd"))
        if digits < 3:
            continue
        written, since = lower[start:end], max(last_end, start - _CONTEXT_CHARACTERS)
        in_words = "s" in shape and "uuu" not in shape and "ddd" not in shape
        number = Number(
            *(written, digits, "uuuu" in shape, in_words or bool(_GROUPED_AMOUNT.fullmatch(written))),
            *(lower[since:start], lower[end : end + _CONTEXT_CHARACTERS]),
            last_was_masked=position == last_end if 0 < last_end == since else None,
        )
        if mask := mask_for(number):
            shown += [text[position:start].rstrip("+("), mask]
            position = end
        last_end = end
    return "".join(shown) + text[position:]


def _runs(text: str) -> Iterator[tuple[int, int, str]]:
    """Where digits and number words follow one another, as in a number that is read out, and their shape.

    That has a letter for each digit: u when it is alone, d in a group. t is a word for tens, s for a scale.
    """
    start, end, shape = 0, 0, ""
    for piece in _PIECES.finditer(text):
        if piece.lastgroup:
            continue
        gap, written = text[end : piece.start()], piece[0]
        if gap in _HEARD_FOR_A_DIGIT and shape[-1:] == "u" and text[end - 1].isalpha() and written.isalpha():
            shape += "u"
        elif not (shape and (_GAP.fullmatch(gap) or (gap == " and " and shape[-1] == "s"))):
            yield start, end, shape
            start, shape = piece.start(), ""
        shape += "d" * len(written) if len(written) > 1 and written.isdecimal() else _SHAPES.get(written, "u")
        end = piece.end()
    yield start, end, shape
