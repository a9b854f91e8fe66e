"""Recorded clips, and word errors that count what was misheard rather than how it was written."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import jiwer
import soundfile
import soxr

from core.events import MICROPHONE_RATE
from media.sound import to_pcm
from media.speech import numbers

_SPELLINGS = {"alright": "all right", "ok": "okay", "travelling": "traveling", "cheque": "check"}


class Clip(NamedTuple):
    name: str
    transcript: str
    kind: str
    pcm: bytes


def read_pcm(path: Path) -> bytes:
    """A sound file as the microphone would send it: mono, 16 kHz."""
    sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return to_pcm(soxr.resample(sound.mean(axis=1), rate, MICROPHONE_RATE))


def read_clips(folder: Path) -> list[Clip]:
    """The clips in a folder's manifest.csv, whose columns are file, transcript and kind."""
    with (folder / "manifest.csv").open(newline="", encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest))
    return [Clip(row["file"], row["transcript"], row["kind"], read_pcm(folder / row["file"])) for row in rows]


def normalise(text: str) -> str:
    """Lower case, with no punctuation. "$65" is "sixty five dollars"; other numbers go digit by digit."""
    text = re.sub(r"\$(\d+(?:,\d{3})*(?:\.\d\d)?)", lambda amount: numbers.money(amount[1], "$"), text)
    text = re.sub(r"\d+", lambda digits: f" {numbers.digit_by_digit(digits[0])} ", text)
    words = re.findall(r"[a-z]+(?:'[a-z]+)?", text.lower().replace("’", "'"))
    return " ".join(_SPELLINGS.get(word, word) for word in words)


def word_error_rate(said: Sequence[str], heard: Sequence[str]) -> float:
    """Substitutions, deletions and insertions over all the clips, as a share of the words said."""
    return float(jiwer.wer([normalise(text) for text in said], [normalise(text) for text in heard]))
