"""Turns numbers in words into figures, so that every reader has one form to look for."""

import re
from decimal import Decimal
from functools import lru_cache
from itertools import chain

from orchestrator.understanding.words import HESITATION, lead_up, plain


def _numbered(names: str, first: int, step: int = 1) -> dict[str, int]:
    return {name: first + step * index for index, name in enumerate(names.split())}


_UNITS = _numbered("one two three four five six seven eight nine", 1)
_TEENS = _numbered("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
_TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10) | {"fourty": 40}
_UNIT_ORDINALS = _numbered("first second third fourth fifth sixth seventh eighth ninth", 1)
_ORDINALS = (
    _UNIT_ORDINALS
    | _numbered("tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth", 10)
    | _numbered("seventeenth eighteenth nineteenth twentieth", 17)
    | {"thirtieth": 30}
)
_VALUES = {"zero": 0, "nought": 0} | _UNITS | _TEENS | _TENS | _ORDINALS
_BELOW_HUNDRED = re.compile(
    rf"\b(?=[efnostz])(?:({'|'.join(_TENS)})[ -]?({'|'.join(_UNITS | _UNIT_ORDINALS)})"
    rf"|({'|'.join(_VALUES)}))\b(?!')",
    re.I,
)
_ONE_AS_PRONOUN = re.compile(
    r"\b(?:the|that|this|which|other|another|new|old|last|first|second|third|same|each|every|no"
    r"|any|wrong|right"
    r"|latest|recent|checking|savings|debit|credit|\d+(?:st|nd|rd|th)|have|open|get"
    r"|(?:an?|the|my) (?!hundred|thousand|million|double|triple|number|code|pin)[a-z]+) $",
    re.I,
)
_DESCRIBED = re.compile(
    rf"\bthe (?:(?!(?:{'|'.join(_VALUES)}|oh|is|of|to|hundred|thousand|double|triple) )[a-z]++ ){{1,12}}+$",
    re.I,
)
# Smallest first: in "two lakh fifty thousand", the thousands must be a figure before the lakhs take them in.
_SCALES = {
    ("hundred",): 100,
    ("thousand", "grand"): 1_000,
    ("lakh", "lakhs", "lac", "lacs"): 100_000,
    ("million",): 1_000_000,
    ("crore", "crores"): 10_000_000,
    ("billion",): 1_000_000_000,
}
ANY_SCALE = "|".join(chain.from_iterable(_SCALES))
NUMBER_WORDS = (*_UNITS, *_TEENS, *_TENS, "hundred", "thousand", "million")
_ABBREVIATIONS = {"k": 1_000, "m": 1_000_000, "mil": 1_000_000, "mn": 1_000_000, "cr": 10_000_000}
_FIGURE = r"(?<![\d,])(?<!\d\.)\d{1,12}(?:\.\d{1,6})?"
_MORE_THAN_SMALL_FIGURES = re.compile(
    rf"{ANY_SCALE}|point|half|\d o|\d ?(?:{'|'.join(_ABBREVIATIONS)})\b", re.I
)
_ANY_NUMBER = re.compile(rf"\d|\b(?=[a-z])(?:{'|'.join(_VALUES)}|{ANY_SCALE})")
_AFTER_ONE = re.compile(
    rf" (?P<number>{ANY_SCALE}|{'|'.join(_UNITS | _TEENS | _TENS)}|zero|oh|dollar|day|week|month|year)\b"
    r"|(?P<pronoun> (?:of|more|moment|minute|sec|second)|[ -](?:time|off))\b",
    re.I,
)
_FRACTION = re.compile(
    rf"\b(?:(?P<whole>\d+) and a half(?= (?:{ANY_SCALE}|k|dollars|bucks)\b)"
    rf"|(?:half an?|(?P<quarter>(?:a )?quarter (?:of )?a))(?= (?:{ANY_SCALE})\b))",
    re.I,
)


def may_hold_a_number(text: str) -> bool:
    """A quick look at plain text."""
    return _ANY_NUMBER.search(text) is not None


@lru_cache(maxsize=256)  # a turn's words go through many readers
def with_figures(text: str) -> str:
    """The text in lower case, with "200000" for "two lakh", "12 50" for "twelve fifty", "3rd" for "third"."""
    return _with_scales(with_small_figures(text))


def with_small_figures(text: str) -> str:
    """Half way to `with_figures`: "2 thousand 50"."""
    return _BELOW_HUNDRED.sub(_small_figure, re.sub(rf",? \b(?:{HESITATION})\b[,.]*", "", plain(text)))


def figures_for_words(text: str) -> str:
    """Changes the numbers in tidy text and nothing else."""
    return _with_scales(_BELOW_HUNDRED.sub(_small_figure, text))


def _with_scales(text: str) -> str:
    if not _MORE_THAN_SMALL_FIGURES.search(text):
        return text
    text = re.sub(r"(?<=\d )(?:oh?[ -])+(?=\d)|(?<=point )oh? ", _zeros, text, flags=re.I)
    text = re.sub(r"\b(?:(\d+) )?point (\d+(?: \d\b)*)", _decimal_figure, text, flags=re.I)
    text = _FRACTION.sub(lambda part: "0.25" if part["quarter"] else f"{part['whole'] or 0}.5", text)
    text = re.sub(rf"(?<=\w)-(?=(?:{ANY_SCALE})\b)", " ", text, flags=re.I)
    for names, scale in _SCALES.items():
        if any(name in text.lower() for name in names):
            text = _apply_scale(text, "|".join(names), scale)
    return re.sub(
        rf"({_FIGURE}) ?({'|'.join(_ABBREVIATIONS)})\b(?!')(?<!401k)",
        lambda found: _figure(Decimal(found[1]) * _ABBREVIATIONS[found[2]]),
        text,
    )


def ordinal(number: int) -> str:
    suffix = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def _small_figure(found: re.Match[str]) -> str:
    names = [name.lower() for name in found.groups() if name]
    if not all(name in _VALUES for name in names):  # a dotless i matches "i" when case is ignored
        return found[0]
    if names == ["one"] and _is_pronoun(found):
        return found[0]
    if names == ["second"] and _before(found).endswith((" a ", " one ", " 1 ")):
        return found[0]
    value = sum(_VALUES[name] for name in names)
    return ordinal(value) if names[-1] in _ORDINALS else str(value)


def _is_pronoun(one: re.Match[str]) -> bool:
    if after := _AFTER_ONE.match(one.string, one.end()):
        return after.lastgroup == "pronoun"
    before, is_last = _before(one), not one.string[one.end() :].strip(" .?!")
    return bool(_ONE_AS_PRONOUN.search(before[-20:]) or (is_last and _DESCRIBED.search(before)))


def _before(found: re.Match[str]) -> str:
    return f" {lead_up(found.string, found.start()).lower()}"


def _zeros(found: re.Match[str]) -> str:
    return "0 " * found[0].lower().count("o")


def _decimal_figure(found: re.Match[str]) -> str:
    return f"{found[1] or 0}.{found[2].replace(' ', '')}"


def _apply_scale(text: str, names: str, scale: int) -> str:
    # What follows belongs to the number unless it starts another: a range's other end, the cents, a count of
    # days, or digits said one by one ("eight hundred five five five").
    rest = (
        rf"(?:(?:,? and |, (?=\d{{3}})| )(?P<rest>\d{{1,{len(str(scale)) - 1}}}(?:\.\d+)?)"
        rf"(?![\w/:-]|[.,]\d| (?:{names}|cents?|paise|pence|days?|weeks?|months?)\b|(?<= \d) \d\b))?"
    )
    count = rf"(?:(?P<count>{_FIGURE}) ?|\b(?P<vague>few|couple(?: of)?|several) |\ba |\b)"

    def figure(found: re.Match[str]) -> str:
        alone = found[0].lower() in ("grand", "lac")  # as in Grand Rapids and Fond du Lac
        if found["vague"] or alone:
            return found[0]
        return _figure(Decimal(found["count"] or 1) * scale + Decimal(found["rest"] or 0))

    return re.sub(rf"{count}(?:{names})\b{rest}", figure, text, flags=re.I)


def _figure(value: Decimal) -> str:
    return f"{value.normalize():f}"
