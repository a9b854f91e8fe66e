"""Recognition's accuracy on recorded people, by the worker's own voice activity and recogniser.

python -m benchmarks.recognition SPEECH_FOLDER [--only words|noisy-words|digits|commands|noise] [--verbose]
"""

import argparse
import statistics
import time
from collections.abc import Iterator
from itertools import cycle, repeat
from pathlib import Path
from typing import NamedTuple

from benchmarks.mixing import NOISE_UNDER_DB, in_noise, read_noises
from benchmarks.word_errors import Clip, normalise, read_clips, word_error_rate
from core.embedder import Embedder
from core.events import MICROPHONE_RATE
from core.settings import Settings
from media.cuda import uses_cuda
from media.models import voice_folder, whisper_folder
from media.parakeet_model import fetch_parakeet, wants_parakeet
from media.protocol import FRAME_SAMPLES, Hints
from media.recognition.background import Background
from media.recognition.digits import read_digits
from media.recognition.microphone import MicrophoneBuffer
from media.recognition.parakeet import Parakeet
from media.recognition.recogniser import Heard, Recogniser
from media.recognition.whisper import FULL_WINDOW_SECONDS, Whisper
from media.settings import MediaSettings
from media.sound import Samples
from media.speech.voice import PiperVoice
from orchestrator.understanding.consent import is_consent
from orchestrator.understanding.encoder import Encoder
from orchestrator.understanding.parser import parse
from orchestrator.voice.endpointing import CONSENT_CONFIDENCE

_SILENCE = bytes(MICROPHONE_RATE)  # half a second
_NOISE_BEFORE_SECONDS = 2
_LEAD_IN_SAMPLES = 4_800
_PAYEES = Hints(names=["Yes Bank", "Priya Raman", "City Water", "Okafor Plumbing"])
_LENGTHS_DUE = {"zip": [5], "phone": [7, 10]}


class Figure(NamedTuple):
    name: str
    value: str
    met: bool = True


class Room(NamedTuple):
    noise: bytes
    seed: int


class Utterance(NamedTuple):
    sound: Samples
    noisy: bool


class Bench:
    def __init__(self, folder: Path, stretches: int, verbose: bool) -> None:
        media, cache_dir = MediaSettings(), Settings().cache_dir
        voice = PiperVoice(voice_folder(media.voice, media.voice_repository, cache_dir), media.media_threads)
        cuda = uses_cuda(media)
        model = whisper_folder(media.whisper_model, cache_dir, ctranslate2=cuda)
        self._whisper = Whisper(model, media.media_threads, cuda)
        self._recogniser = Recogniser(self._whisper, voice.sample, voice.sample_rate)
        if wants_parakeet(media, cuda=cuda):
            self._recogniser.parakeet = Parakeet(
                fetch_parakeet(media.parakeet_model, cache_dir), media.media_threads
            )
        self._encoder = Encoder(Embedder(Settings().embedding_model), cache_dir)
        self._folder = folder
        self._noises = read_noises(folder / "noise")
        self._stretches = stretches
        self._verbose = verbose

    def words(self) -> Iterator[Figure]:
        clips = self._requests()
        said = [clip.transcript for clip in clips]
        heard, seconds = zip(*(self._hear(clip, Hints()) for clip in clips), strict=True)
        tuned = word_error_rate(said, heard)
        full = word_error_rate(said, [self._hear_in_full_window(clip) for clip in clips])
        yield Figure("word errors (at most 13%)", f"{tuned:.1%} over {len(clips)} clips", tuned <= 0.13)
        yield Figure("in the full 30 s window (at most 3 points fewer)", f"{full:.1%}", tuned - full <= 0.03)
        yield Figure("median time to recognise", f"{statistics.median(seconds) * 1000:.0f} ms")

    def noisy_words(self) -> Iterator[Figure]:
        clips = self._requests() * self._stretches
        said = [clip.transcript for clip in clips]
        rates: list[float] = []
        times: list[float] = []
        for name, noise in self._noises.items():
            results = (self._hear(clip, Hints(), Room(noise, seed)) for seed, clip in enumerate(clips))
            heard, seconds = zip(*results, strict=True)
            rates.append(word_error_rate(said, heard))
            times.extend(seconds)
            yield Figure(f"word errors in {name}", f"{rates[-1]:.1%}")
        rate = statistics.mean(rates)
        yield Figure(f"word errors at {NOISE_UNDER_DB} dB (at most 17%)", f"{rate:.1%}", rate <= 0.17)
        yield Figure("median time to recognise in noise", f"{statistics.median(times) * 1000:.0f} ms")

    def digits(self) -> Iterator[Figure]:
        clips = read_clips(self._folder / "an4")
        for case, lengths, rooms in (
            ("with the lengths due (at least 97%)", _LENGTHS_DUE, repeat(None)),
            ("with no hint (at least 97%)", {}, repeat(None)),
            ("with the lengths due, in noise", _LENGTHS_DUE, self._rooms()),
        ):
            exact = 0
            for clip, room in zip(clips, rooms, strict=False):
                text, _ = self._hear(clip, Hints(digit_lengths=lengths.get(clip.kind, [])), room)
                exact += read_digits(text)[0] == read_digits(clip.transcript)[0]
            share = exact / len(clips)
            value = f"{share:.1%} ({exact} of {len(clips)})"
            yield Figure(f"digit strings exact, {case}", value, share >= 0.97 or room is not None)

    def commands(self) -> Iterator[Figure]:
        clips = read_clips(self._folder / "commands")
        answers = [clip for clip in clips if clip.kind != "digit"]
        in_every_noise = [clip for clip in answers for _ in self._noises]
        for where, tried, rooms in (
            ("", clips, repeat(None)),
            (" in noise", in_every_noise + [clip for clip in clips if clip not in answers], self._rooms()),
        ):
            consents = [clip for clip, room in zip(tried, rooms, strict=False) if self._consents(clip, room)]
            for name, kinds in (("yes", ["yes"]), ("no or stop", ["no", "stop"]), ("a digit", ["digit"])):
                taken, total = (sum(clip.kind in kinds for clip in group) for group in (consents, tried))
                yield Figure(
                    f"{name} taken for consent{where}", f"{taken} of {total}", name == "yes" or not taken
                )

    def noise(self) -> Iterator[Figure]:
        for name, noise in self._noises.items():
            heard = [
                self._recognise(utterance, _PAYEES) for utterance in _utterances(noise, pause_seconds=0.5)
            ]
            if self._verbose:
                print(f"  {name}: {[(words.text, round(words.confidence, 2)) for words in heard]}")
            count, has_voices = sum(bool(words.text) for words in heard), "talking" in name
            consents = sum(map(self._is_consent, heard))
            value = f"{count}, and {consents} taken for consent"
            yield Figure(f"utterances found in {name}", value, not consents and (has_voices or not count))

    def _requests(self) -> list[Clip]:
        return read_clips(self._folder / "harper_valley") + read_clips(self._folder / "minds14")

    def _rooms(self) -> Iterator[Room]:
        """Each noise in turn, and never the same stretch."""
        return (Room(noise, seed) for seed, noise in enumerate(cycle(self._noises.values())))

    def _recognise(self, utterance: Utterance, hints: Hints) -> Heard:
        return self._recogniser.recognise(utterance.sound, hints, noisy=utterance.noisy)

    def _consents(self, clip: Clip, room: Room | None) -> bool:
        return any(self._is_consent(self._recognise(each, _PAYEES)) for each in _utterances(clip.pcm, room))

    def _is_consent(self, words: Heard) -> bool:
        return words.confidence >= CONSENT_CONFIDENCE and is_consent(
            words.text, parse(self._encoder, words.text, "consent"), spoken=True
        )

    def _hear(self, clip: Clip, hints: Hints, room: Room | None = None) -> tuple[str, float]:
        """The text, and the seconds that it took."""
        utterances = list(_utterances(clip.pcm, room))
        started = time.perf_counter()
        text = " ".join(self._recognise(utterance, hints).text for utterance in utterances)
        if self._verbose and normalise(text) != normalise(clip.transcript).replace("oh", "zero"):
            print(f"  {clip.name}: {clip.transcript!r} was heard as {text!r}", flush=True)
        return text, time.perf_counter() - started

    def _hear_in_full_window(self, clip: Clip) -> str:
        return " ".join(
            self._whisper.decode(self._whisper.encode(sound, FULL_WINDOW_SECONDS), FULL_WINDOW_SECONDS).text
            for sound, _ in _utterances(clip.pcm)
        )


def _utterances(pcm: bytes, room: Room | None = None, pause_seconds: float = 5) -> Iterator[Utterance]:
    """Cut as in a call: from a little before the first voiced frame to the second silent one."""
    if room:
        pcm = in_noise(pcm, room.noise, room.seed, before_seconds=_NOISE_BEFORE_SECONDS, after_seconds=0.3)
    else:
        pcm = _SILENCE + pcm
    # Whether noise alone starts a turn is for turn-taking, so none is sought before the clip.
    earliest = _NOISE_BEFORE_SECONDS * MICROPHONE_RATE if room else 0
    microphone, background = MicrophoneBuffer(), Background()
    start = end = None
    for frame in microphone.feed(pcm + bytes(round(2 * MICROPHONE_RATE * (pause_seconds + 0.5)))):
        background.note(frame)
        if frame.end_sample > earliest and frame.probability >= (0.5 if start is None else 0.35):
            start, end = frame.end_sample - FRAME_SAMPLES if start is None else start, frame.end_sample
        elif (
            start is not None and end is not None and frame.end_sample - end > pause_seconds * MICROPHONE_RATE
        ):
            span = start - _LEAD_IN_SAMPLES, end + 2 * FRAME_SAMPLES
            if (sound := microphone.speech(*span)) is not None:
                yield Utterance(sound, background.is_loud(*span))
            start = None


def main() -> None:
    parts = {
        "words": Bench.words,
        "noisy-words": Bench.noisy_words,
        "digits": Bench.digits,
        "commands": Bench.commands,
        "noise": Bench.noise,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds harper_valley, minds14, an4, commands and noise")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--stretches", type=int, default=3, help="of each noise, for each clip")
    parser.add_argument("--verbose", action="store_true", help="show what was misheard")
    arguments = parser.parse_args()
    if not arguments.folder.is_dir():
        parser.error(f"{arguments.folder} is not a folder")
    bench = Bench(arguments.folder, arguments.stretches, arguments.verbose)
    all_met = True
    for part in arguments.only or parts:
        for figure in parts[part](bench):
            print(f"{figure.name}: {figure.value}{'' if figure.met else '  MISSED'}", flush=True)
            all_met &= figure.met
    raise SystemExit(0 if all_met else 1)


if __name__ == "__main__":
    main()
