"""The customer's side of turn-taking: finds utterances in the microphone's frames. No I/O and no clock."""

from dataclasses import dataclass, field

from orchestrator.voice.likeness import CallersVoice, Sound
from orchestrator.voice.room import TALK_OVER_SECONDS, Room
from orchestrator.voice.signals import Frame, Transcribe, Transcribed
from orchestrator.voice.states import CUSTOMER_MOVES, Caller, Trigger

FRAME_SECONDS = 0.032
LONGEST_TURN_SECONDS = 25

MAY_BE_VOICE = 0.15
"""Enough to pause a reply, if the sound is loud. Voice activity takes a frame or two more to be sure."""

_LOUD_DB = -40
_OVER_ROOM_DB = 15
_UNSURE_FRAMES = 6
_VOICE_STARTS = 0.5
_VOICE_GOES_ON = 0.35
# Voice activity lingers for about 70 ms after the sound has gone, and the level tells sooner.
_FADED_DB = 30
_LINGERING_FRAMES = 6
# A word's soft end is lost in the room's sound, and under one person's talk so are whole syllables.
_COVERED_FRAMES = 4
_TALKED_OVER_FRAMES = 10
_STRETCH_FRAMES = 30
_SUDDEN_DB = 6
_FAINTEST_DB = -60
_LEAD_IN_SECONDS = 0.3  # voice activity misses a soft first consonant
_PAUSE_SECONDS = 1.5 * FRAME_SECONDS  # reached at the second silent frame
_SHORTEST_WORD_FRAMES = 3
_STALL_SECONDS = 0.12
_FIRST_PARTIAL_SECONDS = 0.6
_NEXT_PARTIAL_SECONDS = 1.2
_SOUND_OVER_SECONDS = 0.5


@dataclass
class Utterance:
    """Speech with the pauses inside it. Positions are in microphone time."""

    start: float
    """Where recognition starts."""
    onset: float
    end: float
    """Of the last voiced frame."""
    last_heard: float
    """When, by the clock, a frame last had any voice in it."""
    next_partial: float
    peak_db: float
    is_retry: bool
    """It follows a wait for an answer, so it is heard whoever it sounds like."""
    frames: list[Frame] = field(default_factory=list)
    """The voiced ones."""
    text: str = ""
    confidence: float = 0
    other_endings: tuple[str, ...] = ()
    talk_follows: bool = False
    """Since its end, a voice has been passed over as someone else's."""


class Listener:
    def __init__(self) -> None:
        self.state = Caller.QUIET
        self.utterance: Utterance | None = None
        self.received = 0.0
        self.last_sound = float("-inf")
        self.microphone_open = True
        self.voice = CallersVoice()
        self.hands_free = True
        """With the talk button, whatever is said is meant."""
        self.stirred = False
        """Whether the last frame was suddenly loud, which tells of a voice before voice activity does."""
        self._room = Room()
        self._level_db = 0.0
        self._judged = 0.0
        self._consumed = 0.0
        self._voiced = False
        self._faded_frames = self._covered_frames = 0
        self._stalls_at = 0.0
        self._request: Transcribe | None = None

    def sound(self, position: float, now: float) -> None:
        if now - self._stalls_at >= TALK_OVER_SECONDS:
            self._room.end_talk()  # some clients send no silence
        # A client that sends long pieces leaves long gaps between them.
        self._stalls_at = now + min(position - self.received, 1) + _STALL_SECONDS
        self.received, self.last_sound = position, now

    def frame(self, frame: Frame, now: float, *, alert: bool) -> None:
        """`alert` has a loud sound count sooner."""
        self._judged = frame.position
        self.stirred = frame.level_db > max(self._level_db + _SUDDEN_DB, _FAINTEST_DB)
        self._level_db = frame.level_db
        self._room.hear(frame)
        self._voiced = frame.probability >= self._threshold(frame, alert) and not frame.echo
        if not self._voiced:
            return
        if self._is_room(frame):
            if self.utterance and self._room.has_talk:
                self.utterance.talk_follows = True
            return
        if self.utterance is None:
            start = max(frame.position - FRAME_SECONDS - _LEAD_IN_SECONDS, self._consumed)
            first_partial = frame.position + _FIRST_PARTIAL_SECONDS
            self.utterance = Utterance(
                start,
                frame.position,
                frame.position,
                now,
                first_partial,
                frame.level_db,
                self._room.talk_stopped,
            )
        utterance = self.utterance
        utterance.last_heard = now
        faded = frame.level_db < utterance.peak_db - _FADED_DB
        self._faded_frames = self._faded_frames + 1 if faded else 0
        if faded and self._faded_frames < _LINGERING_FRAMES:
            return
        # A voice that stays this faint is someone going on more softly.
        utterance.peak_db = frame.level_db if faded else max(utterance.peak_db, frame.level_db)
        utterance.end, utterance.talk_follows = frame.position, False
        utterance.frames.append(frame)
        if len(utterance.frames) % _STRETCH_FRAMES == 0:
            self._look_for_talk(utterance)
        if self.state is Caller.RECOGNISING:
            utterance.next_partial = frame.position  # it replaces a final that would keep others waiting
        if Trigger.VOICE in CUSTOMER_MOVES[self.state]:
            self._move(Trigger.VOICE)

    def recognised(self, result: Transcribed) -> bool:
        """Takes in the words. False when they are out of date."""
        if self.utterance is None or result.request is not self._request:
            return False
        self.utterance.text, self.utterance.confidence = result.text, result.confidence
        self.utterance.other_endings = result.other_endings
        # If speech has resumed, what was meant as a final recognition serves as a partial one.
        if self.state in (Caller.RECOGNISING, Caller.CUT_SHORT):
            self._move(Trigger.WORDS)
        return True

    def advance(self, now: float) -> Transcribe | None:
        """Acts on the silence and the length so far. Returns the recognition that is due, if one is."""
        if (utterance := self.utterance) is None:
            return None
        if self.state is Caller.IGNORED and self.silence(now) >= _SOUND_OVER_SECONDS:
            self.finish(Trigger.SILENCE)
        if self.state is not Caller.TALKING:
            return None
        if self.silence(now) >= _PAUSE_SECONDS:
            if len(utterance.frames) < _SHORTEST_WORD_FRAMES:
                self._move(Trigger.DROPPED)
                self.utterance = None  # not consumed: it may be the first sound of a word
                return None
            self._move(Trigger.SILENCE)
        elif self.is_too_long:
            self._move(Trigger.TOO_LONG)
        elif self._judged < utterance.next_partial or utterance.end < self._judged:
            return None
        utterance.next_partial = self._judged + _NEXT_PARTIAL_SECONDS
        end = self.received if self._caught_up else self._judged
        self._request = Transcribe(utterance.start, end, final=self.state is not Caller.TALKING)
        return self._request

    def silence(self, now: float) -> float:
        """Since the last voiced frame. Once the stream stops or is muted, the clock takes over from it."""
        assert self.utterance is not None
        stopped = self._caught_up and (now >= self._stalls_at or not self.microphone_open)
        return self._judged - self.utterance.end + (now - self.last_sound if stopped else 0)

    @property
    def is_too_long(self) -> bool:
        return self.utterance is not None and self._judged - self.utterance.onset >= LONGEST_TURN_SECONDS

    @property
    def is_background(self) -> bool:
        """Whether the utterance so far is someone else's, further from the microphone."""
        utterance = self.utterance
        if utterance is None or utterance.is_retry or not self.hands_free:
            return False
        frames = utterance.frames
        return self.voice.is_background(frames) or self._room.explains_speech(frames, self.voice.level_db)

    def listen_to_anyone(self) -> None:
        """What has gone on as background talk may have been the customer all along."""
        self._room.end_talk()

    def take_as_turn(self, *, learn: bool) -> None:
        assert self.utterance is not None
        self._room.note_turn()
        if learn:
            self.voice.learn(self.utterance.frames)

    def finish(self, move: Trigger) -> None:
        """Lets go of the utterance. Its audio is never recognised again."""
        if self.utterance is not None:
            if self.is_background:
                self._room.note_talk(self.utterance.frames, self.voice.level_db)
            self._move(move)
            self._consumed = min(self.utterance.end + _LEAD_IN_SECONDS, self._judged)
        self.utterance, self._request, self._voiced = None, None, False

    def _threshold(self, frame: Frame, alert: bool) -> float:
        is_young = self.utterance is None or len(self.utterance.frames) < _UNSURE_FRAMES
        if alert and is_young and frame.level_db > max(self._room.level_db + _OVER_ROOM_DB, _LOUD_DB):
            return MAY_BE_VOICE
        return _VOICE_GOES_ON if self._voiced else _VOICE_STARTS

    def _is_room(self, frame: Frame) -> bool:
        if self.utterance is None:
            explained = self._room.explains_start(frame, self.voice.level_db)
        else:
            explained = self._room.explains(frame)
        if not (explained and self.hands_free):
            self._covered_frames = 0
            return False
        self._covered_frames += 1
        longest = _TALKED_OVER_FRAMES if self._room.has_talk else _COVERED_FRAMES
        return self.state is not Caller.TALKING or self._covered_frames > longest

    def _look_for_talk(self, utterance: Utterance) -> None:
        """Someone else may have begun this utterance, or gone on after the caller had stopped."""
        earlier, stretch = utterance.frames[:-_STRETCH_FRAMES], utterance.frames[-_STRETCH_FRAMES:]
        if self.is_background:
            self._room.note_talk(stretch, self.voice.level_db)
        elif earlier and Sound.of(stretch).is_behind(caller := Sound.of(earlier)):
            self._room.note_talk(stretch, caller.level_db)

    @property
    def _caught_up(self) -> bool:
        """Frames that a busy worker still owes are not silence."""
        return self.received - self._judged < FRAME_SECONDS

    def _move(self, move: Trigger) -> None:
        self.state = CUSTOMER_MOVES[self.state][move]
