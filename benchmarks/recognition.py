"""Recognition's accuracy on recorded people, by the worker's own voice activity and recogniser.

python -m benchmarks.recognition SPEECH_FOLDER [--only words|digits|commands|noise] [--verbose]
"""

import argparse
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.word_errors import Clip, normalise, read_clips, read_pcm, word_error_rate
from core.embedder import Embedder
from core.events import MICROPHONE_RATE
from core.settings import Settings
from media.cuda import uses_cuda
from media.models import voice_folder, whisper_folder
from media.protocol import FRAME_SAMPLES, Hints
from media.recognition.digits import read_digits
from media.recognition.microphone import MicrophoneBuffer
from media.recognition.recogniser import Recogniser
from media.recognition.whisper import FULL_WINDOW_SECONDS, Whisper
from media.settings import MediaSettings
from media.sound import Samples
from media.speech.voice import Voice
from orchestrator.understanding.consent import is_consent
from orchestrator.understanding.encoder import Encoder
from orchestrator.understanding.parser import parse
from orchestrator.voice.endpointing import CONSENT_CONFIDENCE

_ROOM = bytes(MICROPHONE_RATE)  # half a second of silence
_LEAD_IN_SAMPLES = 4_800
_PAYEES = Hints(names=["Yes Bank", "Priya Raman", "City Water", "Okafor Plumbing"])
_LENGTHS_DUE = {"zip": [5], "phone": [7, 10]}


class Figure(NamedTuple):
    name: str
    value: str
    met: bool = True


class Bench:
    def __init__(self, folder: Path, verbose: bool) -> None:
        media, cache_dir = MediaSettings(), Settings().cache_dir
        voice = Voice(voice_folder(media.voice, media.voice_repository, cache_dir), media.media_threads)
        cuda = uses_cuda(media)
        model = whisper_folder(media.whisper_model, cache_dir, ctranslate2=cuda)
        self._whisper = Whisper(model, media.media_threads, cuda)
        self._recogniser = Recogniser(self._whisper, voice.sample, voice.sample_rate)
        self._encoder = Encoder(Embedder(Settings().embedding_model), cache_dir)
        self._folder = folder
        self._verbose = verbose

    def words(self) -> Iterator[Figure]:
        clips = read_clips(self._folder / "harper_valley") + read_clips(self._folder / "minds14")
        said = [clip.transcript for clip in clips]
        heard, seconds = zip(*(self._hear(clip, Hints()) for clip in clips), strict=True)
        tuned = word_error_rate(said, heard)
        full = word_error_rate(said, [self._hear_in_full_window(clip) for clip in clips])
        yield Figure("word errors (at most 13%)", f"{tuned:.1%} over {len(clips)} clips", tuned <= 0.13)
        yield Figure("in the full 30 s window (at most 3 points fewer)", f"{full:.1%}", tuned - full <= 0.03)
        yield Figure("median time to recognise", f"{statistics.median(seconds) * 1000:.0f} ms")

    def digits(self) -> Iterator[Figure]:
        clips = read_clips(self._folder / "an4")
        for case, lengths in (("with the lengths due", _LENGTHS_DUE), ("with no hint", {})):
            heard = [self._hear(clip, Hints(digit_lengths=lengths.get(clip.kind, [])))[0] for clip in clips]
            exact = sum(
                read_digits(text)[0] == read_digits(clip.transcript)[0]
                for clip, text in zip(clips, heard, strict=True)
            )
            share = exact / len(clips)
            value = f"{share:.1%} ({exact} of {len(clips)})"
            yield Figure(f"digit strings exact, {case} (at least 96%)", value, share >= 0.96)

    def commands(self) -> Iterator[Figure]:
        clips = read_clips(self._folder / "commands")
        consents = list(filter(self._consents, clips))
        for name, kinds in (("yes", ["yes"]), ("no or stop", ["no", "stop"]), ("a digit", ["digit"])):
            taken, total = (sum(clip.kind in kinds for clip in group) for group in (consents, clips))
            yield Figure(f"{name} taken for consent", f"{taken} of {total}", name == "yes" or not taken)

    def noise(self) -> Iterator[Figure]:
        for path in sorted((self._folder / "noise").glob("*.flac")):
            heard = [
                self._recogniser.recognise(sound, _PAYEES).text for sound in _utterances(read_pcm(path), 0.5)
            ]
            if self._verbose:
                print(f"  {path.name}: {heard}")
            count, has_voices = sum(map(bool, heard)), "talking" in path.name
            yield Figure(f"utterances found in {path.stem}", str(count), has_voices or not count)

    def _consents(self, clip: Clip) -> bool:
        heard = (self._recogniser.recognise(sound, _PAYEES) for sound in _utterances(clip.pcm))
        return any(
            words.confidence >= CONSENT_CONFIDENCE
            and is_consent(words.text, parse(self._encoder, words.text, "consent"), spoken=True)
            for words in heard
        )

    def _hear(self, clip: Clip, hints: Hints) -> tuple[str, float]:
        """The text, and the seconds that it took."""
        sounds = list(_utterances(clip.pcm))
        started = time.perf_counter()
        text = " ".join(self._recogniser.recognise(sound, hints).text for sound in sounds)
        if self._verbose and normalise(text) != normalise(clip.transcript).replace("oh", "zero"):
            print(f"  {clip.name}: {clip.transcript!r} was heard as {text!r}", flush=True)
        return text, time.perf_counter() - started

    def _hear_in_full_window(self, clip: Clip) -> str:
        return " ".join(
            self._whisper.decode(self._whisper.encode(sound, FULL_WINDOW_SECONDS), FULL_WINDOW_SECONDS).text
            for sound in _utterances(clip.pcm)
        )


def _utterances(pcm: bytes, pause_seconds: float = 5) -> Iterator[Samples]:
    """Cut as in a call: from a little before the first voiced frame to the second silent one."""
    microphone = MicrophoneBuffer()
    start = end = None
    for frame in microphone.feed(_ROOM + pcm + bytes(round(2 * MICROPHONE_RATE * (pause_seconds + 0.5)))):
        if frame.probability >= (0.5 if start is None else 0.35):
            start, end = frame.end_sample - FRAME_SAMPLES if start is None else start, frame.end_sample
        elif (
            start is not None and end is not None and frame.end_sample - end > pause_seconds * MICROPHONE_RATE
        ):
            if (sound := microphone.speech(start - _LEAD_IN_SAMPLES, end + 2 * FRAME_SAMPLES)) is not None:
                yield sound
            start = None


def main() -> None:
    parts = {"words": Bench.words, "digits": Bench.digits, "commands": Bench.commands, "noise": Bench.noise}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds harper_valley, minds14, an4, commands and noise")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--verbose", action="store_true", help="show what was misheard")
    arguments = parser.parse_args()
    if not arguments.folder.is_dir():
        parser.error(f"{arguments.folder} is not a folder")
    bench = Bench(arguments.folder, arguments.verbose)
    all_met = True
    for part in arguments.only or parts:
        for figure in parts[part](bench):
            print(f"{figure.name}: {figure.value}{'' if figure.met else '  MISSED'}", flush=True)
            all_met &= figure.met
    raise SystemExit(0 if all_met else 1)


if __name__ == "__main__":
    main()
