"""Account numbers and codes, as people say them and recognisers write them."""

import re

from orchestrator.understanding.numerals import figures_for_words
from orchestrator.understanding.words import HESITATION, plain

_SOUND_ALIKES = {"won": "1", "to": "2", "too": "2", "tree": "3", "for": "4", "fore": "4", "ate": "8"}
_REPEATS = {"double": 2, "triple": 3, "treble": 3, "quadruple": 4}
_GAP = r"[ ,.()/-]"
_RESTART = re.compile(r"\b(?:no|sorry|i mean|i meant|scratch that|actually|start (?:again|over))\b(?!\.? ?:)")


def read_digits(text: str) -> str:
    """Every digit that was said. After "no, sorry" and more digits, only those."""
    attempts = ("".join(read_digit_groups(part)) for part in reversed(_RESTART.split(plain(text))))
    return next(filter(None, attempts), "")


def read_digit_groups(text: str) -> list[str]:
    """The runs of digits that other words keep apart, such as an account number and then a code."""
    text = re.sub(rf"\b(?:{HESITATION}|dash|hyphen|space|then)\b ?", "", plain(text))
    text = figures_for_words(
        re.sub(r"\b(the|this|that) one\b(?![ ,-]*(?:oh?|double|triple)\b)(?= is)", "", text)
    )
    text = re.sub(r"\b(?:\d+(?:st|nd|rd|th)|1 (?:second|moment|minute))\b", "_", text)
    text = _with_zeros(text)
    text = re.sub(
        rf"(?<=\d){_GAP}+({'|'.join(_SOUND_ALIKES)})(?={_GAP}+\d\b)",
        lambda found: _SOUND_ALIKES[found[1]],
        text,
    )
    text = re.sub(rf"\b({'|'.join(_REPEATS)}){_GAP}*(\d)", lambda found: found[2] * _REPEATS[found[1]], text)
    return [re.sub(r"\D", "", run) for run in re.findall(rf"\d(?:{_GAP}*\d)*", text)]


def _with_zeros(text: str) -> str:
    """ "Oh" is a zero beside digits, but not as the exclamation of "Oh, 4821"."""
    text = re.sub(r"^oh[,!.]+ (?=\d{2})", "", text)
    text = re.sub(r"(?<=\d)o+(?![a-z])|\bo+(?=\d)", lambda found: "0" * len(found[0]), text)
    piece = rf"(?:\d+|\b(?:oh?|{'|'.join(_REPEATS)})\b(?!'))"
    return re.sub(rf"{piece}(?:{_GAP}+{piece})+", lambda run: re.sub(r"\boh?\b", "0", run[0]), text)
