"""Text as it is shown, to words as a person would say them: one spoken form for each shown word."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from core.spelled import is_spelled, joined
from media.speech import numbers
from media.speech.readers import read_word
from media.speech.readers.context import Context
from media.speech.readers.identifiers import dictated
from media.speech.readers.words import is_abbreviation

_MAX_WORD_CHARS = 80
_NEIGHBOURS = 4
# Some locales group digits with no-break spaces, so one figure may be several shown words.
_WORD = re.compile(r"\S+(?:(?<=\d)[\u00a0\u202f]\d{3}(?!\d)\S*)*")
# Normalising would make "$25¹" into "$251", and "1½" into "11/2".
_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹†‡™℠®\U000f0000-\U000fffff]|\[\d\d?\]")
_MIXED_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_PLAIN_MARKS = str.maketrans("−–‐‒’⁄", "----'/")


class SpokenWord(NamedTuple):
    shown: str
    spoken: str
    """Letters, spaces and a closing pause mark. Empty where a neighbour says it: the "Rs." of "Rs. 500"."""


def verbalise(text: str, locale: str = "en-US") -> Iterator[SpokenWord]:
    """One for each of `text.split()`, worked out as it is asked for: a long reply holds nobody up."""
    held: list[SpokenWord] = []
    for shown, spoken, mark in _read(text, locale):
        if not spoken and held and held[-1].spoken[-1:].isalpha():
            held[-1] = held[-1]._replace(spoken=held[-1].spoken + mark)
        yield from held
        *groups, last = shown.split()
        held = [*(SpokenWord(group, "") for group in groups), SpokenWord(last, spoken and spoken + mark)]
    yield from held


def _read(text: str, locale: str) -> Iterator[tuple[str, str, str]]:
    """Each word as it is shown, as it is said, and the pause after it."""
    shown = _WORD.findall(text)
    parts: list[tuple[str, str]] = []
    before: list[str] = []
    for index, word in enumerate(shown):
        for at in range(len(parts), min(index + _NEIGHBOURS + 1, len(shown))):
            parts.append(_strip_punctuation(shown[at], locale, " ".join(shown[max(at - 1, 0) : at + 2])))
        bare, mark = parts[index]
        left = " ".join(before[-_NEIGHBOURS:])
        right = "".join(f" {each}{its_mark}" for each, its_mark in parts[index + 1 :])
        if mark == "." and is_abbreviation(bare, Context(left, right, locale)):
            mark = ""
        if not mark and right and shown[index + 1][0] in "([" and parts[index + 1][0]:
            mark = ","
        if is_spelled(word):
            said = dictated(bare) + "," * (not mark)
        else:
            said = " ".join(read_word(bare, Context(left, mark + right, locale)).split()).replace(" ,", ",")
        yield word, said.strip(", "), mark or "," * said.endswith(",")
        before = [] if mark in (".", "?", "!") else [*before[-_NEIGHBOURS:], bare + mark]


def _strip_punctuation(word: str, locale: str, around: str) -> tuple[str, str]:
    """The word in plain characters, without quotes and brackets, and the pause that it ends with."""
    word = _FOOTNOTE.sub("", (joined(word) if is_spelled(word) else word)[:_MAX_WORD_CHARS])
    word = unicodedata.normalize("NFKC", _MIXED_FRACTION.sub("-", word)).translate(_PLAIN_MARKS)
    is_emphasised = word.rstrip(".,;:!?").endswith("*")
    word = numbers.with_decimal_point(word.lstrip("\"'“‘([{_`" + "*" * is_emphasised), locale, around)
    bare = word.rstrip("\"'”)]}_`*.,;:!?")
    if "(" in bare[-2:] and word.startswith(")", len(bare)):
        bare += ")"  # as in "401(k)"
    tail = word[len(bare) :].replace(".,", ",")
    return bare, next((mark for mark in "?!.;:," if mark in tail), "," if ")" in tail else "")
