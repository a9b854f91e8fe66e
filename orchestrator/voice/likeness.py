"""Whether speech sounds like the caller, by its level and pitch alone. It identifies nobody."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from orchestrator.voice.signals import Frame

BACKGROUND_DB = 7
"""How far under the caller a voice may be someone else's. Their own turns seldom differ by as much."""

_VOWELS_WITHIN_DB = 12
_FEWEST_PITCHES = 3
_USUAL_DROP_DB = 3
_DB_A_SEMITONE = 2
_UNLIKE_DB = 3.5
_FAR_OFF_DB = 15
_BACKGROUND_SEMITONES = 1
_REMEMBERED_FRAMES = 300
_FEWEST_FRAMES = 10


@dataclass(frozen=True)
class Sound:
    """What some speech sounded like."""

    level_db: float
    semitones: tuple[float, ...]
    """Its low, middle and high pitch. Empty for a whisper."""

    @classmethod
    def of(cls, frames: Sequence[Frame]) -> "Sound":
        level = level_of(frames)
        vowels = [frame for frame in frames if frame.pitch_hz and frame.level_db > level - _VOWELS_WITHIN_DB]
        pitches = [12 * math.log2(frame.pitch_hz) for frame in vowels]
        return cls(level, _quantiles(pitches, 0.15, 0.5, 0.85) if len(pitches) >= _FEWEST_PITCHES else ())

    def is_like(self, known: "Sound") -> bool:
        fainter = max(known.level_db - self.level_db - _USUAL_DROP_DB, 0)
        return fainter + _DB_A_SEMITONE * self._semitones_from(known) < _UNLIKE_DB

    def is_behind(self, known: "Sound") -> bool:
        """Both faint and at another pitch, since someone who leans back keeps theirs."""
        is_faint = known.level_db - self.level_db >= BACKGROUND_DB
        return is_faint and self._semitones_from(known) >= _BACKGROUND_SEMITONES

    def _semitones_from(self, known: "Sound") -> float:
        if not (self.semitones and known.semitones):
            return 0
        # Any voice may sink into a creak, so speech is too low only if its high pitch is.
        (known_low, _, known_high), (_, middle, high) = known.semitones, self.semitones
        return max(known_low - high, middle - known_high, 0)


class CallersVoice:
    """How the caller's last turns sounded. It lasts as long as the stream, and is never stored."""

    def __init__(self) -> None:
        self._sound: Sound | None = None
        self._frames: list[Frame] = []
        self._doubted = False

    @property
    def level_db(self) -> float:
        return self._sound.level_db if self._sound else -math.inf

    def learn(self, frames: Sequence[Frame]) -> None:
        """Takes a turn. One that sounds different starts afresh, as after a change of microphone."""
        self.forget_doubt()
        if len(frames) < _FEWEST_FRAMES:
            return
        heard = Sound.of(frames)
        if self._sound and (
            not heard.is_like(self._sound) or heard.level_db > self._sound.level_db + BACKGROUND_DB
        ):
            self._frames = []
        self._frames = [*self._frames, *frames][-_REMEMBERED_FRAMES:]
        self._sound = Sound.of(self._frames)

    def forget_doubt(self) -> None:
        self._doubted = False

    def is_background(self, frames: Sequence[Frame]) -> bool:
        if self._sound is None:
            return False
        heard = Sound.of(frames)
        return heard.is_behind(self._sound) or heard.level_db < self._sound.level_db - _FAR_OFF_DB

    def accept_yes(self, frames: Sequence[Frame]) -> bool:
        """The first yes must sound like the request. Once asked again, it need only not be background."""
        if self._sound is None:
            return True
        heard = Sound.of(frames)
        accepted = not heard.is_behind(self._sound) if self._doubted else heard.is_like(self._sound)
        self._doubted = not accepted
        return accepted


def level_of(frames: Sequence[Frame]) -> float:
    """Of the stressed vowels, in dB."""
    return _quantiles([frame.level_db for frame in frames], 0.9)[0]


def _quantiles(values: list[float], *shares: float) -> tuple[float, ...]:
    ranked = sorted(values)
    return tuple(ranked[round(share * (len(ranked) - 1))] for share in shares)
