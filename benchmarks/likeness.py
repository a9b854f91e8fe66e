"""How often a caller's own word is doubted, and how often someone else's passes for theirs.

    python -m benchmarks.likeness DATA

Nothing here is timed, and no server runs: recorded frames go through the product's own listener.
"""

import argparse
import copy
import itertools
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from benchmarks.word_errors import read_clips
from media.recognition.microphone import MicrophoneBuffer
from orchestrator.voice.likeness import CallersVoice
from orchestrator.voice.listener import FRAME_SECONDS, Listener
from orchestrator.voice.signals import Frame

_SPEAKER_OF: dict[str, Callable[[str], str]] = {
    "an4": lambda name: name.split("-")[1],
    "commands": lambda name: name.split("_")[1],
    "harper_valley": lambda name: name.split("_")[0],
}
_WORD_FRAMES = 12
_REQUEST_FRAMES = 40
_FURTHER_DB = 10


class Trial(NamedTuple):
    speaker: str
    voice: CallersVoice
    """Learned from a request's worth of the speaker's other clips."""
    clip: list[Frame]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.likeness", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with an4, commands and harper_valley")
    parser.add_argument("--tuning", action="store_true", help="use the speakers that set the thresholds")
    options = parser.parse_args()
    print(
        "| Speakers | Who says the word | Passes at once | Passes when asked again | Taken for background |"
    )
    print("|---|---|---|---|---|")
    for corpus in _SPEAKER_OF:
        report(corpus, list(trials(options.data / corpus, options.tuning)))


def trials(folder: Path, tuning: bool) -> Iterator[Trial]:
    """Each clip's first 0.4 s stands for a yes. Harper Valley's three callers are too few to halve."""
    said = defaultdict(list)
    for clip in read_clips(folder):
        speaker = _SPEAKER_OF[folder.name](clip.name)
        is_wanted = folder.name == "harper_valley" or tuning == (zlib.crc32(speaker.encode()) % 2 == 0)
        if is_wanted and (frames := _voiced(clip.pcm)):
            said[speaker].append(frames)
    for speaker, clips in said.items():
        for index, frames in enumerate(clips):
            request: list[Frame] = []
            for other in clips[index + 1 :] + clips[:index]:
                request += other if len(request) < _REQUEST_FRAMES else []
            if len(request) >= _REQUEST_FRAMES:
                voice = CallersVoice()
                voice.learn(request)
                yield Trial(speaker, voice, frames)


def report(corpus: str, all_trials: list[Trial]) -> None:
    same = [(trial, trial) for trial in all_trials]
    others = [(one, other) for one in all_trials for other in all_trials if one.speaker != other.speaker]
    label = f"{corpus}: {len({trial.speaker for trial in all_trials})}, with {len(all_trials)} words"
    pairings = {"the caller": same, "another": others}
    for (who, pairs), under_db in itertools.product(pairings.items(), [0, _FURTHER_DB]):
        outcomes = [_judge(caller, sayer, under_db) for caller, sayer in pairs]
        shares = " | ".join(f"{sum(column) / len(column):.0%}" for column in zip(*outcomes, strict=True))
        print(f"| {label} | {who}, {under_db} dB under | {shares} |")


def _judge(caller: Trial, sayer: Trial, under_db: float) -> tuple[bool, bool, bool]:
    gain_db = caller.voice.level_db - sayer.voice.level_db - under_db
    clip = [replace(frame, level_db=frame.level_db + gain_db) for frame in sayer.clip]
    voice, word = copy.copy(caller.voice), clip[:_WORD_FRAMES]
    at_once = voice.accept_yes(word)
    return at_once, at_once or voice.accept_yes(word), voice.is_background(clip)


def _voiced(pcm: bytes) -> list[Frame]:
    listener = Listener()
    for count, heard in enumerate(MicrophoneBuffer().feed(pcm), 1):
        frame = Frame(count * FRAME_SECONDS, heard.probability, heard.level_db, pitch_hz=heard.pitch_hz)
        listener.sound(frame.position, frame.position)
        listener.frame(frame, frame.position, alert=False)
        listener.advance(frame.position)
    return listener.utterance.frames if listener.utterance else []


if __name__ == "__main__":
    main()
