"""Text as it is shown, to words as a person would say them: one spoken form for each shown word."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from media.speech.lexicon import MONTHS, SHORT_FORMS
from media.speech.readers import Context, read_word

_MAX_WORD_CHARS = 80


class SpokenWord(NamedTuple):
    shown: str
    spoken: str
    """Letters, spaces and a closing pause mark. Empty where a neighbour says it: the "Rs." of "Rs. 500"."""


def verbalise(text: str, locale: str = "en-US") -> Iterator[SpokenWord]:
    """One `Word` for each of `text.split()`, worked out as it is asked for: a long reply holds nobody up."""
    shown = text.split()
    parts = [_strip_punctuation(word) for word in shown]
    padded = [""] * 3 + [bare for bare, _ in parts] + [""] * 3
    last: SpokenWord | None = None
    for index, (bare, mark) in enumerate(parts):
        before, after = padded[index : index + 3][::-1], padded[index + 4 : index + 7]
        if mark == "." and after[0] and _is_abbreviation(bare, Context(before, after, mark, locale)):
            mark = ""
        spoken = " ".join(read_word(bare, Context(before, after, mark, locale)).split())
        if not mark and re.match(r"[(\[]|[-–—]+$", shown[index + 1] if index + 1 < len(shown) else ""):
            mark = ","
        if last:
            takes_the_mark = not spoken and last.spoken[-1:].isalpha()
            yield last._replace(spoken=last.spoken + mark) if takes_the_mark else last
        last = SpokenWord(shown[index], spoken + mark if spoken else "")
    if last:
        yield last


def _strip_punctuation(word: str) -> tuple[str, str]:
    """The word without quotes and brackets, and the pause that it ends with."""
    word = unicodedata.normalize("NFKC", word[:_MAX_WORD_CHARS]).replace("−", "-").replace("’", "'")
    word = word.lstrip("\"'“‘([{_`")
    bare = word.rstrip("\"'”)]}_`*.,;:!?")
    tail = word[len(bare) :]
    return bare, next((mark for mark in "?!.;:," if mark in tail), "," if ")" in tail else "")


def _is_abbreviation(word: str, context: Context) -> bool:
    """Whether the full stop after `word` leaves the sentence open."""
    following = context.after[0]
    if word in ("Mr", "Mrs", "Ms", "Rs", "vs", "e.g", "i.e"):
        return True
    if word in ("St", "Dr") and not context.follows_name:
        return True
    if following[0].islower():
        return not word[-1:].isdigit()
    short = word in SHORT_FORMS or word == "No" or MONTHS.get(word, word) != word
    return short and following[0].isdigit()
