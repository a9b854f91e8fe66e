"""Speaks some of the understanding model's examples, and keeps what recognition makes of them as more.

python -m benchmarks.recognised_examples [--count 1200]
"""

from collections import defaultdict
from difflib import SequenceMatcher
from itertools import groupby
from random import Random
from typing import TypeAlias

import numpy as np
import soxr
import typer

from core.events import MICROPHONE_RATE
from core.settings import Settings
from media.models import voice_folder, whisper_folder
from media.protocol import Hints
from media.recognition.recogniser import Recogniser
from media.recognition.whisper import Whisper
from media.settings import MediaSettings
from media.sound import Samples
from media.speech.phrasing import sentences
from media.speech.voice import PiperVoice
from orchestrator.understanding.labelled import ASIDE, FOLDER, Example, read_file
from orchestrator.understanding.labels import TASKS
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.words import bare

_FILE = FOLDER / "as_recognised.txt"
_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
_INTENTS = (*TASKS, "detail", "unnamed", "no", "never_mind", "call_back")
"""A misheard yes must never become one."""
_LONGEST = 16
_NEGATIONS = {"no", "not", "dont", "didnt", "never", "wasnt", "isnt", "cant"}
_LEAST_LIKENESS = 0.8
"""Below it the meaning is mostly gone, and the label would teach something false."""

_Label: TypeAlias = tuple[int, str | None]
"""A word's piece, and that piece's role."""


def main(count: int = 1200) -> None:
    media, cache_dir, chance = MediaSettings(), Settings().cache_dir, Random(0)
    voices = [PiperVoice(voice_folder(name, media.voice_repository, cache_dir), 1) for name in _VOICES]
    whisper = Whisper(whisper_folder(media.whisper_model, cache_dir), 1)
    recogniser = Recogniser(whisper, voices[0].sample, voices[0].sample_rate)
    examples = [
        example
        for path in sorted(set(FOLDER.glob("*.txt")) - {_FILE})
        for example in read_file(path)
        if len(example.requests) == 1
        and example.requests[0].intent in _INTENTS
        and len(example.text.split()) <= _LONGEST
    ]
    sections = defaultdict(list)
    for example in chance.sample(examples, count):
        heard = recogniser.recognise(_spoken(example.text, chance.choice(voices), chance), Hints()).text
        if bare(heard) != bare(example.text) and (line := relabelled(example, heard)):
            request = example.requests[0]
            labels = [
                request.intent,
                *[request.act] * (request.act != "request"),
                *(f"@{a}" for a in example.after),
            ]
            marks = " ".join(f"+{mark}" for mark in sorted(request.marks))
            sections[" ".join(labels)].append(f"<{marks}> {line}" if marks else line)
    lines = [line for heading in sorted(sections) for line in (f"## {heading}", *sections[heading])]
    _FILE.write_text(
        "\n".join(["# Written by python -m benchmarks.recognised_examples", *lines, ""]), "utf-8"
    )


def _spoken(text: str, voice: PiperVoice, chance: Random) -> Samples:
    """At some pace, and in some noise."""
    rate = chance.uniform(0.9, 1.4)
    plans = (voice.plan("".join(each.phonemes), rate) for each in sentences(text, "en-US", voice.accent))
    sound = soxr.resample(
        np.concatenate([voice.decode(plan.latent) for plan in plans]), voice.sample_rate, MICROPHONE_RATE
    )
    noise = np.random.default_rng(chance.getrandbits(32)).normal(
        0, sound.std() * chance.uniform(0, 0.25), len(sound)
    )
    return np.asarray(sound + noise, np.float32)


def relabelled(example: Example, heard: str) -> str | None:
    """The heard words with the example's spans. None if they can't be matched up, or the meaning is lost."""
    pieces = example.requests[0].pieces
    said = [(bare(word), (at, piece.role)) for at, piece in enumerate(pieces) for word in piece.text.split()]
    said, words = [each for each in said if each[0]], heard.split()
    matcher = SequenceMatcher(None, [word for word, _ in said], [*map(bare, words)], autojunk=False)
    labels: list[_Label] = []
    for _, start, end, first, last in matcher.get_opcodes():
        theirs = [label for _, label in said[start:end]]
        if len(theirs) != last - first and len({role for _, role in theirs}) > 1:
            return None
        labels += theirs if len(theirs) == last - first else (theirs[:1] or [(-1, None)]) * (last - first)
    keeps_spans = {label for _, label in said if label[1]} <= set(labels)
    keeps_negation = _NEGATIONS.isdisjoint(word for word, _ in said) == _NEGATIONS.isdisjoint(
        map(bare, words)
    )
    likeness = SequenceMatcher(None, bare(with_figures(example.text)), bare(with_figures(heard))).ratio()
    if not (keeps_spans and keeps_negation and likeness >= _LEAST_LIKENESS) or set(heard) & set("[]{}<>"):
        return None
    runs = groupby(zip(labels, words, strict=True), lambda pair: pair[0])
    return " ".join(_marked(" ".join(word for _, word in run), role) for (_, role), run in runs)


def _marked(text: str, role: str | None) -> str:
    if role in (None, ASIDE):
        return f"{{{text}}}" if role else text
    words = text.rstrip(",.?!")
    return f"[{words}]({role}){text[len(words) :]}"


if __name__ == "__main__":
    typer.run(main)
