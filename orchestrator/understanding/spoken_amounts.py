"""Turns the loose ways in which sums are said and mistyped into figures.

They are kept out of `with_figures`, since a code that is read out must keep every digit.
"""

import re
from decimal import Decimal
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from orchestrator.understanding.numerals import ANY_SCALE, NUMBER_WORDS, with_figures, with_small_figures
from orchestrator.understanding.words import plain

_WORD = re.compile(r"([a-z]+|\d+)")
# The shorter ones are a letter away from too many other words: "Steven", "there", "forth".
_MISSPELLABLE = [name for name in NUMBER_WORDS if len(name) > 5] + ["fifty", "sixty"]
_LONGEST_RUN = 60
_PARTS = {"a half": "0.5", "1/2": "0.5", "a quarter": "0.25", "3 quarters": "0.75"}
_PART = "|".join(_PARTS)
_WORDING = re.compile(
    # "A grand and a half", "two and a quarter", "1 1/2 thousand"
    rf"(?<![\w.,])(?P<whole>\d{{1,12}}|a(?= [a-z]))(?P<unit> ?(?:{ANY_SCALE}|k|dollars?|bucks?))?"
    rf" (?:and |(?=1/2))(?P<part>{_PART})\b(?! of| (?:day|week|month|year))"
    rf"|\b(?P<quarters>3 quarters of a)(?= (?:{ANY_SCALE}))"
    # "One thousand two forty-eight" leaves out the "hundred".
    r"|\b(?P<hundreds>(?:thousand|grand),? (?:and )?[1-9]) (?:(?:oh?|0) (?=\d\b)|(?=\d\d\b))"
    r"(?!\d+(?:[.,/:]\d| ?(?:cents?|pence|paise|days?|weeks?|months?)\b))"
    r"|\b(?P<one>a )(?=(?:dollar|buck|pound|euro|rupee|cent)\b)"
)


def with_sums_as_figures(text: str) -> str:
    text = with_small_figures(_respelled(plain(text)))
    return with_figures(_WORDING.sub(_spelled_out, text)).replace("a fiver", "5").replace("a tenner", "10")


def _spelled_out(found: re.Match[str]) -> str:
    if found["part"]:
        whole = Decimal(1 if found["whole"] == "a" else found["whole"])
        return f"{whole + Decimal(_PARTS[found['part']])}{found['unit'] or ''}"
    if found["hundreds"]:
        return f"{found['hundreds']} hundred "
    return "0.75" if found["quarters"] else "1 "


def _respelled(text: str) -> str:
    """Mends "twothousand", and beside another number "hundered", which would leave only part of the sum."""
    pieces = _WORD.split(text)
    places = [at for at in range(1, len(pieces), 2) if pieces[at] != "and"]
    words = [_taken_apart(pieces[at]) or pieces[at] for at in places]
    is_number = [False, *(word.isdigit() or bool(_taken_apart(word)) for word in words), False]
    for index, (at, word) in enumerate(zip(places, words, strict=True)):
        is_doubtful = not is_number[index + 1] and (is_number[index] or is_number[index + 2])
        pieces[at] = _nearest(word) if is_doubtful else word
    return "".join(pieces)


@lru_cache(maxsize=1024)
def _taken_apart(word: str) -> str | None:
    """With spaces, if it is made of number words alone."""
    if word in NUMBER_WORDS:
        return word
    for name in NUMBER_WORDS if len(word) <= _LONGEST_RUN else ():
        if word.startswith(name) and (rest := _taken_apart(word[len(name) :].lstrip().removeprefix("and"))):
            return f"{name} {rest}"
    return None


def _nearest(word: str) -> str:
    near = process.extractOne(word, _MISSPELLABLE, scorer=OSA.distance, score_cutoff=1)
    is_a_slip = near and near[0][0] == word[0] and not word.endswith(("th", "k"))  # "fifth", "fiftyk"
    return near[0] if near and is_a_slip else word
