"""The sound around the caller, which voice activity takes for speech when it is other people's talk."""

import math
from collections import deque
from collections.abc import Sequence
from statistics import median

from orchestrator.voice.likeness import BACKGROUND_DB, level_of
from orchestrator.voice.signals import Frame

_NO_VOICE = 0.35
_LULL_FRAMES = 7
_RECENT_FRAMES = 30
_USUAL_OVER_LOWEST_DB = 4
_QUIET_DB = -60
# How far a frame must stand out from the room's level. A crowd has no one pitch, so a vowel hardly need.
_VOWEL_DB = 2
_OTHER_SOUND_DB = 7
_MORE_TO_START_DB = 4
_MORE_TO_START_FAINTLY_DB = 7
_FAINT_DB = 5
_ONE_OF_THE_CROWD_DB = 14

_TALK_FRAMES = 60
_SPEAKING_UP_FRAMES = 18
_SUSTAINED_DB = 2
_TALK_MARGIN_DB = 3
TALK_OVER_SECONDS = 1.5


class Room:
    """Knows two kinds of background: a steady level, such as a crowd's, and one voice that keeps going."""

    def __init__(self) -> None:
        self.level_db = -100.0
        self.talk_stopped = False
        """It may have been the caller after all, who is now waiting for an answer."""
        self._lulls: deque[float] = deque(maxlen=_LULL_FRAMES)
        self._recent: deque[float] = deque(maxlen=_RECENT_FRAMES)
        self._voices: deque[Frame] = deque(maxlen=_TALK_FRAMES + _SPEAKING_UP_FRAMES)
        self._talk_db = self._voice_at = -math.inf

    @property
    def has_talk(self) -> bool:
        return self._talk_db > -math.inf

    def hear(self, frame: Frame) -> None:
        self._recent.append(frame.level_db)
        if frame.probability < _NO_VOICE:
            self._lulls.append(frame.level_db)
        elif not frame.echo:
            self._hear_voice(frame)
        if self._lulls:
            # The lowest level falls as soon as a ringing or a clatter stops, even while someone is speaking.
            self.level_db = min(median(self._lulls), min(self._recent) + _USUAL_OVER_LOWEST_DB)
        if frame.position - self._voice_at >= TALK_OVER_SECONDS:
            self.end_talk()

    def end_talk(self) -> None:
        self._voices.clear()
        self.talk_stopped |= self.has_talk
        self._talk_db = -math.inf

    def note_turn(self) -> None:
        """What has been answered is no sign of a second voice."""
        self._voices.clear()
        self.talk_stopped = False

    def note_talk(self, frames: Sequence[Frame], caller_db: float) -> None:
        """This was someone in the background. They are part of the room until they stop."""
        peak_db = max(frame.level_db for frame in frames)
        self._talk_db = min(max(self._talk_db, peak_db + _TALK_MARGIN_DB), caller_db - _TALK_MARGIN_DB)
        self.talk_stopped = False

    def explains(self, frame: Frame) -> bool:
        return frame.level_db < self._talk_db or self._is_near(frame, 0)

    def explains_start(self, frame: Frame, caller_db: float) -> bool:
        """It takes more to begin speaking than to go on, and more still if the caller is usually louder."""
        more_db = _MORE_TO_START_FAINTLY_DB if frame.level_db < caller_db - _FAINT_DB else _MORE_TO_START_DB
        return self.explains(frame) or self._is_near(frame, more_db)

    def explains_speech(self, frames: Sequence[Frame], caller_db: float) -> bool:
        """Speech that is well under the caller's and hardly out of a crowd is one of the crowd's voices."""
        ceiling_db = min(caller_db - BACKGROUND_DB, self.level_db + _ONE_OF_THE_CROWD_DB)
        return self.level_db > _QUIET_DB and level_of(frames) < ceiling_db

    def _is_near(self, frame: Frame, more_db: float) -> bool:
        reach_db = self.level_db + (_VOWEL_DB if frame.pitch_hz else _OTHER_SOUND_DB) + more_db
        return self.level_db > _QUIET_DB and frame.level_db < reach_db

    def _hear_voice(self, frame: Frame) -> None:
        """When a much louder voice cuts in, the one that was going on is in the background."""
        if not self._is_near(frame, _MORE_TO_START_DB):  # a crowd never stops, and the talk must be able to
            self._voice_at = frame.position
        self._voices.append(frame)
        if len(self._voices) != self._voices.maxlen or self.has_talk:
            return
        voices = list(self._voices)
        before, since = voices[:_TALK_FRAMES], voices[_TALK_FRAMES:]
        talk_db, louder_db = level_of(before), level_of(since)
        is_one_voice = talk_db > self.level_db + _OTHER_SOUND_DB
        is_more_than_a_stressed_word = median(frame.level_db for frame in since) > talk_db + _SUSTAINED_DB
        if is_one_voice and is_more_than_a_stressed_word and louder_db - talk_db >= BACKGROUND_DB:
            self.note_talk(before, louder_db)
