"""The customer's side of turn-taking: finds utterances in the microphone's frames. No I/O and no clock."""

from dataclasses import dataclass

from orchestrator.voice.signals import Frame, Transcribe, Transcribed
from orchestrator.voice.states import CUSTOMER_MOVES, Caller, Trigger

FRAME_SECONDS = 0.032
LONGEST_TURN_SECONDS = 25

_VOICE_STARTS = 0.5
_VOICE_GOES_ON = 0.35
# Voice activity lingers for about 70 ms after the sound has gone, and the level tells sooner.
_FADED_DB = 30
_LINGERING_FRAMES = 6
_SUDDEN_DB = 6
_FAINTEST_DB = -60
_LEAD_IN_SECONDS = 0.3  # voice activity misses a soft first consonant
_PAUSE_SECONDS = 1.5 * FRAME_SECONDS  # reached at the second silent frame
_SHORTEST_WORD_SECONDS = 2.5 * FRAME_SECONDS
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
    voiced_seconds: float = 0
    text: str = ""
    confidence: float = 0
    other_endings: tuple[str, ...] = ()
    finished: float = 1


class Listener:
    def __init__(self) -> None:
        self.state = Caller.QUIET
        self.utterance: Utterance | None = None
        self.received = 0.0
        self.last_sound = float("-inf")
        self.microphone_open = True
        self.stirred = False
        """Whether the last frame was suddenly loud, which tells of a voice before voice activity does."""
        self._level_db = 0.0
        self._judged = 0.0
        self._consumed = 0.0
        self._voiced = False
        self._faded_frames = 0
        self._stalls_at = 0.0
        self._request: Transcribe | None = None

    def sound(self, position: float, now: float) -> None:
        # A client that sends long pieces leaves long gaps between them.
        self._stalls_at = now + min(position - self.received, 1) + _STALL_SECONDS
        self.received, self.last_sound = position, now

    def frame(self, frame: Frame, now: float) -> None:
        self._judged = frame.position
        self.stirred = frame.level_db > max(self._level_db + _SUDDEN_DB, _FAINTEST_DB)
        self._level_db = frame.level_db
        threshold = _VOICE_GOES_ON if self._voiced else _VOICE_STARTS
        self._voiced = frame.probability >= threshold and not frame.echo
        if not self._voiced:
            return
        if self.utterance is None:
            start = max(frame.position - FRAME_SECONDS - _LEAD_IN_SECONDS, self._consumed)
            first_partial = frame.position + _FIRST_PARTIAL_SECONDS
            self.utterance = Utterance(
                start, frame.position, frame.position, now, first_partial, frame.level_db
            )
        utterance = self.utterance
        utterance.last_heard = now
        faded = frame.level_db < utterance.peak_db - _FADED_DB
        self._faded_frames = self._faded_frames + 1 if faded else 0
        if faded and self._faded_frames < _LINGERING_FRAMES:
            return
        # A voice that stays this faint is someone going on more softly.
        utterance.peak_db = frame.level_db if faded else max(utterance.peak_db, frame.level_db)
        utterance.end = frame.position
        utterance.voiced_seconds += FRAME_SECONDS
        if self.state is Caller.RECOGNISING:
            utterance.next_partial = frame.position  # it replaces a final that would keep others waiting
        if Trigger.VOICE in CUSTOMER_MOVES[self.state]:
            self._move(Trigger.VOICE)

    def recognised(self, result: Transcribed) -> bool:
        """Takes in the words. False when they are out of date."""
        if self.utterance is None or result.request is not self._request:
            return False
        self.utterance.text, self.utterance.confidence = result.text, result.confidence
        self.utterance.other_endings, self.utterance.finished = result.other_endings, result.finished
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
            if utterance.voiced_seconds < _SHORTEST_WORD_SECONDS:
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

    def finish(self, move: Trigger) -> None:
        """Lets go of the utterance. Its audio is never recognised again."""
        if self.utterance is not None:
            self._move(move)
            self._consumed = min(self.utterance.end + _LEAD_IN_SECONDS, self._judged)
        self.utterance, self._request, self._voiced = None, None, False

    @property
    def _caught_up(self) -> bool:
        """Frames that a busy worker still owes are not silence."""
        return self.received - self._judged < FRAME_SECONDS

    def _move(self, move: Trigger) -> None:
        self.state = CUSTOMER_MOVES[self.state][move]
