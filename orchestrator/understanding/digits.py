"""Account numbers and codes, as people say them and recognisers write them."""

import re
from functools import lru_cache

from orchestrator.understanding.numerals import figures_for_words, may_hold_a_number
from orchestrator.understanding.words import HESITATION, plain, words

_SOUND_ALIKES = {"won": "1", "to": "2", "too": "2", "tree": "3", "for": "4", "fore": "4", "ate": "8"}
_ORDINALS = ("st", "nd", "rd", "th")
_REPEATS = {"double": 2, "triple": 3, "treble": 3, "quadruple": 4}
_GAP = r"[ ,.()/-]"
_NO_GAPS = str.maketrans("", "", " ,.()/-")
_OH = re.compile(r"\boh?\b")
_PIECE = rf"(?:(?<!\d)\d++|\b(?:oh?|{'|'.join(_REPEATS)})\b(?!'))"
_RUN = re.compile(rf"{_PIECE}(?:{_GAP}++{_PIECE})+")
_RESTART = re.compile(r"\b(?:no|sorry|i mean|i meant|scratch that|actually|start (?:again|over))\b(?!\.? ?:)")
_NO_DIGIT = re.compile(rf"\b(?:{HESITATION}|dash|hyphen|space|then)\b ?|\b(?:the|this|that) one(?= is)")
_FILLER = re.compile(
    rf"{HESITATION}|it'?s?|that'?s?|is|was|my|the|online|code|account|number|and|again|i|said|sorry|ok|okay"
    r"|yes|oh?|double|triple"
)


def is_only_digits(text: str) -> bool:
    """But for the small words that people put around a number."""
    return all(word.isdecimal() or _FILLER.fullmatch(word) or read_digits(word) for word in set(words(text)))


def read_digits(text: str) -> str:
    """Every digit that was said. After "no, sorry" and more digits, only those."""
    if not _may_hold_digits(text := plain(text)):
        return ""
    parts = dict.fromkeys(reversed(_RESTART.split(text)))
    attempts = ("".join(read_digit_groups(part)) for part in parts)
    return next(filter(None, attempts), "")


def read_identifier(text: str) -> str:
    """A biller's account number, which may have letters when it is typed."""
    pieces = [word.strip(".,;:!?#()").replace("-", "") for word in text.split()]
    coded = [each for each in pieces if each.isascii() and each.isalnum() and any(map(str.isdigit, each))]
    has_letters = any(not each.isdigit() and each.lstrip("0123456789") not in _ORDINALS for each in coded)
    return "".join(coded).upper() if has_letters else read_digits(text)


def read_digit_groups(text: str) -> list[str]:
    """The runs of digits that other words keep apart, such as an account number and then a code."""
    text = plain(text)
    return list(_groups(text)) if _may_hold_digits(text) else []


def _may_hold_digits(text: str) -> bool:
    return may_hold_a_number(text) or _OH.search(text) is not None


@lru_cache(maxsize=64)
def _groups(text: str) -> tuple[str, ...]:
    text = figures_for_words(_NO_DIGIT.sub("", text))
    # Ordinals, "one moment" and the exclamation of "Oh, 4821" are no part of a number.
    text = _with_zeros(
        re.sub(r"\b(?:\d+(?:st|nd|rd|th)|1 (?:second|moment|minute))\b|^oh[,!.]+ (?=\d{2})", "_", text)
    )
    text = re.sub(
        rf"(?<=\d){_GAP}+({'|'.join(_SOUND_ALIKES)})(?={_GAP}+\d\b)",
        lambda found: _SOUND_ALIKES[found[1]],
        text,
    )
    text = re.sub(rf"\b({'|'.join(_REPEATS)}){_GAP}*(\d)", lambda found: found[2] * _REPEATS[found[1]], text)
    return tuple(run.translate(_NO_GAPS) for run in re.findall(rf"\d(?:{_GAP}*+\d)*", text))


def _with_zeros(text: str) -> str:
    """ "Oh" is a zero beside digits."""
    text = re.sub(r"(?<=\d)o++(?![a-z])|\bo++(?=\d)", lambda found: "0" * len(found[0]), text)
    return _RUN.sub(lambda run: _OH.sub("0", run[0]), text) if _OH.search(text) else text
