"""Decides whose turn it is. Events and the time go in, commands come out; there is no I/O and no clock."""

import math
from collections import deque
from dataclasses import dataclass

from core.events import (
    MAX_TEXT_CHARS,
    Interrupt,
    Microphone,
    Preferences,
    ReplyDelta,
    State,
    Transcript,
    TurnState,
    TypedTurn,
)
from core.replies import Reply
from orchestrator.turn import Expectation, Turn
from orchestrator.understanding.consent import has_only_assent
from orchestrator.understanding.digits import read_digits
from orchestrator.voice import endpointing, signals
from orchestrator.voice.listener import Listener, Utterance
from orchestrator.voice.patience import Patience
from orchestrator.voice.signals import Command, Event
from orchestrator.voice.states import FLOOR_MOVES, Caller, Floor, Trigger

NUDGE_SECONDS = 20
JOIN_SECONDS = 0.65
"""Speech that starts this soon into a reply belongs to the turn that was being answered."""

_ECHO_TAIL_SECONDS = 0.5
_ECHO_REMEMBERED_SECONDS = 10
_AFTER_CARD_SECONDS = 1.5
_BACKCHANNEL_SECONDS = 0.35
_UNHEARD_SECONDS = 2
_SHOWN: dict[Floor, TurnState] = {
    Floor.LISTENING: "listening",
    Floor.THINKING: "thinking",
    Floor.SPEAKING: "speaking",
    Floor.HOLDING: "speaking",
}


@dataclass
class _Setting:
    """How things stood when an utterance began, and what has been made of it since."""

    overlaps: bool = False
    continues: str = ""
    """The turn that it would join."""
    meant: bool = True
    """False for noise, hesitation, backchannels, echo and a screen reader."""
    silence_needed: float = 0
    shown: str = ""
    """Its last partial transcript."""


class TurnTaking:
    def __init__(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.expectation = Expectation()
        self.floor = Floor.LISTENING
        self.voice_ended_at = 0.0
        """When the last spoken turn's voice was last heard."""
        self._listener = Listener()
        self._listener.microphone_open = preferences.listening == "hands_free"
        self._setting = _Setting()
        self._patience = Patience()
        self._commands: list[Command] = []
        self._now = 0.0
        self._shown: TurnState | None = None
        self._unanswered = 0
        self._reply_id: str | None = None
        self._known_replies: deque[str] = deque(maxlen=64)
        self._staff_replies: deque[Reply] = deque(maxlen=8)
        self._said = ""
        self._card = ""
        self._joinable = ""
        self._joins_until = math.inf
        self._may_nudge = False
        self._active_at = 0.0
        # In microphone time:
        self._floor_given_at = 0.0
        self._card_read_at = self._echo_heard_at = -math.inf

    @property
    def customer(self) -> Caller:
        return self._listener.state

    @property
    def microphone_open(self) -> bool:
        return self._listener.microphone_open

    @property
    def wants_ticks(self) -> bool:
        """Only an utterance can end by the clock alone. A nudge needs audio, which brings its own events."""
        return self.customer is not Caller.QUIET

    def handle(self, event: Event, now: float) -> list[Command]:
        self._now = now
        self._take(event)
        self._follow_customer()
        self._settle_floor()
        commands, self._commands = self._commands, []
        return commands

    def _take(self, event: Event) -> None:
        match event:
            case signals.AudioArrived():
                if self._now - self._listener.last_sound >= _UNHEARD_SECONDS:
                    self._active_at = self._now
                self._listener.sound(event.position, self._now)
            case signals.Frame():
                self._hear(event)
            case signals.Transcribed():
                if self._listener.recognised(event):
                    self._weigh_words()
            case signals.HearingLost():
                if event.released and self.customer is Caller.WAITING:
                    self._end_utterance()  # the talk button was never let go
                self._listener.finish(Trigger.DROPPED)
                self._may_nudge &= event.released
            case Expectation():
                self.expectation = event
                if self.customer is Caller.WAITING:
                    self._weigh_words()
            case Reply() | ReplyDelta():
                self._take_reply(event)
            case signals.Answered():
                self._unanswered -= 1
            case signals.Synthesised() if event.reply_id == self._reply_id:
                self._move(Trigger.DONE)
            case TypedTurn():
                self._stop(forget_unheard=False)
                self._joinable = self._setting.continues = ""
                self._listener.voice.forget_doubt()
                self._submit(Turn(event.text, client_id=event.client_id))
            case Interrupt():
                self._stop(forget_unheard=True)
            case Microphone():
                self._listener.microphone_open = event.open
                if event.open and self.preferences.listening == "push_to_talk":
                    self._stop(forget_unheard=True)
            case Preferences():
                if event.listening != self.preferences.listening:
                    self._listener.microphone_open = event.listening == "hands_free"
                self.preferences = event
                if not event.audio:
                    self._stop(forget_unheard=False)

    # The customer's side

    def _hear(self, frame: signals.Frame) -> None:
        was_quiet = self.customer is Caller.QUIET
        # Where the loudspeaker leaks, a loud sound is more likely that than the customer.
        leaks = frame.position - self._echo_heard_at < _ECHO_REMEMBERED_SECONDS
        self._listener.hands_free = self.preferences.listening == "hands_free"
        self._listener.frame(frame, self._now, alert=self._reply_id is not None and not leaks)
        if frame.echo:
            self._echo_heard_at = frame.position
        elif self.floor is Floor.SPEAKING and self.customer is Caller.QUIET and self._listener.stirred:
            self._commands.append(signals.Brace())
        if was_quiet and self.customer is Caller.TALKING:
            continues = self._joinable if self._now <= self._joins_until else ""
            self._setting = _Setting(overlaps=self.floor is not Floor.LISTENING, continues=continues)

    def _weigh_words(self) -> None:
        utterance, setting = self._listener.utterance, self._setting
        assert utterance is not None
        partial = self.customer is Caller.TALKING
        setting.meant = self._is_meant(utterance, partial)
        if self.expectation.digit_lengths and read_digits(utterance.text):
            setting.continues = ""  # an eager answer to the question, not the rest of the request
        text = endpointing.join(setting.continues, utterance.text)
        if setting.meant or not setting.overlaps:
            setting.silence_needed = endpointing.silence_needed(
                text, self.expectation, utterance.confidence, utterance.other_endings, utterance.frames
            )
        else:
            setting.silence_needed = _BACKCHANNEL_SECONDS
        if not setting.meant:
            return
        self._stop(forget_unheard=True)
        if not partial and self._has_waited():
            return
        if text != setting.shown:
            setting.shown = text
            self._commands.append(Transcript(text=text, final=False, continues=bool(setting.continues)))
        if not partial and setting.silence_needed < endpointing.UNFINISHED_SECONDS:
            self._commands.append(signals.Prepare(text))

    def _is_meant(self, utterance: Utterance, partial: bool) -> bool:
        text = utterance.text
        if endpointing.is_hesitation(text) or self._is_background(text):
            return False
        if self.expectation.confirming and endpointing.reads_card(text, self._card):
            self._card_read_at = utterance.end
            return False
        if self._setting.shown:
            return True
        if self._setting.overlaps:
            # One word of a partial may be half of "mm-hm".
            too_little = partial and endpointing.word_count(text) < 2
            # A word or two that follow closely on a turn are its end, however doubtful they sound alone.
            confidence = 1 if self._setting.continues else utterance.confidence
            if too_little or endpointing.is_backchannel(text, confidence):
                return False
            echoing = utterance.onset - self._echo_heard_at < _ECHO_REMEMBERED_SECONDS
            return not endpointing.quotes(text, self._said, at_least=1 if partial or echoing else 3)
        in_tail = utterance.onset - self._floor_given_at < _ECHO_TAIL_SECONDS
        may_be_echo = in_tail and self.preferences.audio and not self.expectation.confirming
        return not (may_be_echo and endpointing.quotes(text, self._said, at_least=5))

    def _is_background(self, text: str) -> bool:
        setting = self._setting
        # A sentence ends low and soft, and what has stopped a reply must be answered.
        if setting.continues or (setting.overlaps and setting.shown):
            return False
        # A yes that may be someone else's is asked for again, which tells a customer more than silence.
        is_yes = self.expectation.confirming and not setting.overlaps and has_only_assent(text)
        is_objection = self.expectation.confirming and endpointing.objects(text)
        return self._listener.is_background and not (is_yes or is_objection)

    def _follow_customer(self) -> None:
        listener = self._listener
        if request := listener.advance(self._now):
            self._commands.append(request)
        if self.customer is Caller.WAITING and self._has_waited():
            self._end_utterance()
            listener.finish(Trigger.WAITED)
        elif self.customer is Caller.IGNORED and self._setting.meant:
            self._end_utterance()
            self._setting, self._joinable = _Setting(meant=False), ""
        elif self.customer is Caller.IGNORED and self.floor is Floor.LISTENING:
            listener.finish(Trigger.DROPPED)

    def _has_waited(self) -> bool:
        if self.customer is not Caller.WAITING or self._listener.is_too_long:
            return True
        needed = self._setting.silence_needed
        if self.microphone_open and self.preferences.listening == "push_to_talk":
            return False
        may_be_consent = self.expectation.confirming and needed >= endpointing.CONSENT_SECONDS
        if may_be_consent and self._sure_silence() < endpointing.CONSENT_SECONDS:
            return False
        if not self.microphone_open:
            return True
        if self.preferences.more_time and (self._setting.meant or not self._setting.overlaps):
            needed = 1 + 1.5 * needed
        elif self._setting.meant and not self.expectation.digit_lengths:
            needed = max(needed, self._patience.seconds)
        return self._listener.silence(self._now) >= needed

    def _sure_silence(self) -> float:
        """Silence by the microphone and by the clock, so that audio sent early hurries no consent."""
        assert self._listener.utterance is not None
        return min(self._listener.silence(self._now), self._now - self._listener.utterance.last_heard)

    def _end_utterance(self) -> None:
        utterance, setting = self._listener.utterance, self._setting
        assert utterance is not None
        if not setting.meant:
            self._commands += [Transcript(text="", final=True)] if setting.shown else []
            return
        text = endpointing.join(setting.continues, utterance.text)[-MAX_TEXT_CHARS:]
        may_confirm = (
            not self.preferences.confirm_by_button
            and self.floor is Floor.LISTENING
            and not setting.overlaps
            and utterance.onset > max(self._floor_given_at, self._card_read_at + _AFTER_CARD_SECONDS)
            and self._sure_silence() >= endpointing.CONSENT_SECONDS
            and utterance.confidence >= endpointing.CONSENT_CONFIDENCE
            and not endpointing.names_button(text)
            and not utterance.talk_follows  # it may have been a soft "wait, no"
            and self._listener.voice.accept_yes(utterance.frames)
        )
        if not has_only_assent(text):
            self._listener.voice.forget_doubt()
        self._stop(forget_unheard=True)
        due = self.expectation
        self._listener.take_as_turn(learn=not (due.confirming or setting.continues))
        self._patience.note_turn(utterance.onset, utterance.end, continues=bool(setting.continues))
        # A number or a yes has had its effect, so later words can't be added to it.
        self._joinable = "" if due.secret or due.digit_lengths or due.confirming else text
        self._joins_until, self.voice_ended_at = math.inf, utterance.last_heard
        self._submit(Turn(text, spoken=True, may_confirm=may_confirm, continues=bool(setting.continues)))

    def _submit(self, turn: Turn) -> None:
        self._unanswered += 1
        self._may_nudge = True
        self._commands.append(turn)

    # The banker's side

    def _take_reply(self, piece: Reply | ReplyDelta) -> None:
        reply_id = piece.id if isinstance(piece, Reply) else piece.reply_id
        if isinstance(piece, Reply):
            self._note_card(piece)
        if reply_id == self._reply_id:
            self._said = piece.text if isinstance(piece, Reply) else f"{self._said} {piece.text}"
            self._commands.append(signals.Synthesise(piece))
        elif self._reply_id and isinstance(piece, Reply) and piece.staff_name:
            self._staff_replies.append(piece)
        elif reply_id not in self._known_replies:
            self._may_nudge |= not self._known_replies  # after a greeting
            self._known_replies.append(reply_id)
            self._floor_given_at, self._active_at = self._listener.received, self._now
            # With a later turn waiting, this reply is already out of date.
            if self.preferences.audio and self._unanswered <= 1:
                self._stop(forget_unheard=False)
                self._reply_id, self._said = reply_id, piece.text
                self._joins_until = min(self._joins_until, self._now + JOIN_SECONDS)
                self._move(Trigger.REPLY)
                self._commands.append(signals.Synthesise(piece))

    def _note_card(self, reply: Reply) -> None:
        card = reply.confirmation
        if not card or card.summary not in self._card:
            self._listener.voice.forget_doubt()  # only the same read-back is a second ask
        if card:
            details = " ".join(f"{label} {value}" for label, value in card.details.items())
            self._card = f"{reply.text} {card.summary} {details} Confirm Cancel"

    def _stop(self, *, forget_unheard: bool) -> None:
        if self._reply_id:
            self._staff_replies.clear()
            self._commands.append(signals.Stop(forget_unheard))
            self._move(Trigger.INTERRUPTION)

    def _settle_floor(self) -> None:
        if self._staff_replies and not self._reply_id:
            self._take_reply(self._staff_replies.popleft())
        customer_has_floor = self.customer not in (Caller.QUIET, Caller.IGNORED)
        if self.floor is Floor.LISTENING and self._unanswered:
            self._move(Trigger.TURN)
        elif self.floor is Floor.THINKING and not self._unanswered:
            self._move(Trigger.DONE)
        elif self.floor is Floor.SPEAKING and customer_has_floor:
            self._move(Trigger.VOICE)
            self._commands.append(signals.Hold(held=True))
        elif self.floor is Floor.HOLDING and not customer_has_floor:
            self._move(Trigger.NO_INTERRUPTION)
            self._commands.append(signals.Hold(held=False))
        if _SHOWN[self.floor] != self._shown:
            self._shown = _SHOWN[self.floor]
            self._commands.append(State(state=self._shown))
        self._nudge_if_due()

    def _nudge_if_due(self) -> None:
        hands_free = self.microphone_open and self.preferences.listening == "hands_free"
        is_heard = hands_free and self._now - self._listener.last_sound < _UNHEARD_SECONDS
        patience = NUDGE_SECONDS * (2 if self.preferences.more_time else 1)
        if not is_heard or self.floor is not Floor.LISTENING or self.customer is not Caller.QUIET:
            self._active_at = self._now
        elif self._may_nudge and self._now - self._active_at >= patience:
            self._may_nudge = False
            self._listener.listen_to_anyone()
            self._commands.append(signals.Nudge())

    def _move(self, move: Trigger) -> None:
        self.floor = FLOOR_MOVES[self.floor][move]
        if self.floor is Floor.LISTENING:
            self._reply_id, self._joinable = None, ""
            self._floor_given_at = self._listener.received
