"""The end-of-turn model alone: its waits after people's words, and how much their last syllables tell.

python -m benchmarks.end_of_turn DATA [--held-out]
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
import typer
from numpy.typing import NDArray

from benchmarks.sayings import sayings
from benchmarks.spoken import callers, clips
from benchmarks.word_errors import read_clips
from core.events import MICROPHONE_RATE
from media.recognition.microphone import MicrophoneBuffer
from orchestrator.turn import Expectation
from orchestrator.understanding.labelled import sample_sentences
from orchestrator.voice.end_of_turn import prosody
from orchestrator.voice.endpointing import silence_needed
from orchestrator.voice.listener import Listener
from orchestrator.voice.signals import Frame

_TURNS_A_SOURCE = 400
_MOST_WORDS = 25
_AT_ONCE_SECONDS, _LONG_SECONDS = 0.3, 1.3
_SPOKEN_EXAMPLES = 400
_BREAKS: dict[str, Callable[[str], bool]] = {
    "a word that needs another": lambda word: word in clips.OPEN_WORDS,
    "any word within a clause": lambda word: word[-1] not in ".?!,",
    "a sentence that another follows": lambda word: word[-1] in ".?!",
}


def main(data: Path, held_out: bool = False) -> None:
    print("| After | Turns | Median wait | At most 0.3 s | At least 1.3 s |\n|---|---|---|---|---|")
    for kind, texts in _texts(data, held_out).items():
        waits = np.array([silence_needed(text, Expectation()) for text in texts])
        shares = f"{np.mean(waits <= _AT_ONCE_SECONDS):.1%} | {np.mean(waits >= _LONG_SECONDS):.1%}"
        print(f"| {kind} | {len(texts)} | {np.median(waits):.2f} s | {shares} |")

    for folders in (("harper_valley", "minds14"), ("an4",)):
        sounds = [clip.pcm for folder in folders for clip in read_clips(data / "speech" / folder)]
        ends, others = (rows @ prosody.WEIGHTS for rows in _cadences(sounds))
        share = np.mean(ends[:, np.newaxis] > others)
        print(f"{', '.join(folders)}: an end sounds more finished than a pause in {share:.0%} of pairs")

    examples = [text for texts in sample_sentences(_SPOKEN_EXAMPLES).values() for text in texts]
    ends, others = _cadences([callers.spoken(text, hesitating=1) for text in examples if text.isascii()])
    # Linear discriminant analysis.
    weights = np.linalg.solve((np.cov(ends.T) + np.cov(others.T)) / 2, ends.mean(0) - others.mean(0))
    bias = -weights @ (ends.mean(0) + others.mean(0)) / 2
    print(f"Prosody fitted on synthetic speech: weights {weights.round(2)}, bias {bias:.2f}")


def _texts(data: Path, held_out: bool) -> dict[str, list[str]]:
    turns = [text for texts in sayings(data, held_out=held_out).values() for text in texts[:_TURNS_A_SOURCE]]
    said = [words for text in turns if len(words := text.split()) <= _MOST_WORDS]
    chance = Random(0)

    texts = {"a whole turn": [*map(" ".join, said)]}
    for kind, is_one in _BREAKS.items():
        places = ((words, [at for at, word in enumerate(words[:-1], 1) if is_one(word)]) for words in said)
        texts[kind] = [" ".join(words[: chance.choice(ends)]) for words, ends in places if ends]
    return texts


def _cadences(sounds: Sequence[bytes]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """At the sounds' ends, and at the pauses within them."""
    pauses = [list(_cadence_at_each_pause(pcm)) for pcm in sounds]
    ends = [each[-1] for each in pauses if each and each[-1]]
    return np.array(ends), np.array([cadence for each in pauses for cadence in each[:-1] if cadence])


def _cadence_at_each_pause(pcm: bytes) -> Iterator[prosody.Cadence | None]:
    listener = Listener()
    for heard in MicrophoneBuffer().feed(pcm + clips.silence(1)):
        now = heard.end_sample / MICROPHONE_RATE
        listener.sound(now, now)
        listener.frame(
            Frame(now, heard.probability, heard.level_db, pitch_hz=heard.pitch_hz), now, alert=False
        )
        if (request := listener.advance(now)) and request.final and listener.utterance:
            yield prosody.cadence(listener.utterance.frames)


if __name__ == "__main__":
    typer.run(main)
