"""Turn-taking in virtual time, with a scripted microphone and stand-ins for recognition and speech."""

from datetime import UTC, datetime

from core.events import Preferences, TypedTurn
from core.replies import Confirmation, Reply
from orchestrator.turn import Expectation, Turn
from orchestrator.voice import signals
from orchestrator.voice.listener import FRAME_SECONDS
from orchestrator.voice.turn_taking import TurnTaking

RECOGNITION_SECONDS = 0.16
READ_BACK = "Send $50.00 from checking to City Power. Shall I go ahead?"
CARD = Confirmation(
    id="1",
    summary="Send $50.00",
    details={"Amount": "$50.00", "From": "Checking", "To": "City Power"},
    expires_at=datetime.now(UTC),
)


class Rehearsal:
    def __init__(self, **preferences):
        self.machine = TurnTaking(Preferences(**preferences))
        self.now = self.position = 0.0
        self.log = []
        self.speaking = None
        self.voice_ended = 0.0
        self._said = []
        self._recognising = None

    def do(self, event):
        for command in self.machine.handle(event, self.now):
            self.log.append((self.now, command))
            if isinstance(command, signals.Transcribe):
                self._recognising = self.now + RECOGNITION_SECONDS, command
            elif isinstance(command, signals.Synthesise):
                self.speaking = getattr(command.piece, "reply_id", None) or command.piece.id
            elif isinstance(command, signals.Stop):
                self.speaking = None

    def say(self, text, seconds=0.5, confidence=0.9, other_endings=(), **frame):
        self._said.append((self.position + 0.01, text, confidence, other_endings))
        self.frames(seconds, **{"probability": 0.9, "level_db": -20} | frame)
        self.voice_ended = self.now

    def pause(self, seconds):
        self.frames(seconds, probability=0.0, level_db=-70)

    def frames(self, seconds, clock=1.0, **frame):
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.now += FRAME_SECONDS * clock
            self.position += FRAME_SECONDS
            if self.machine.microphone_open:
                self.do(signals.AudioArrived(self.position))
                self.do(signals.Frame(self.position, **frame))
            self._tick()

    def stall(self, seconds):
        """Time passes, and no audio comes."""
        for _ in range(round(seconds / 0.02)):
            self.now += 0.02
            self._tick()

    def reply(self, text="You have $2,450.75 in checking.", expectation=None, **fields):
        """Answers the turn that is waiting."""
        reply = Reply(text=text, intent="balance", **fields)
        self.do(reply)
        self.do(signals.Answered())
        self.do(expectation or Expectation())
        return reply

    def start_reply(self, *arguments, **fields):
        """Leaves the banker a second into a reply."""
        self.do(TypedTurn(text="hello"))
        reply = self.reply(*arguments, **fields)
        self.pause(1)
        self.log.clear()
        return reply

    def start_read_back(self):
        self.start_reply(READ_BACK, Expectation("confirmation", confirming=True), confirmation=CARD)

    def finish_reply(self):
        reply_id, self.speaking = self.speaking, None
        self.do(signals.Synthesised(reply_id or "none"))

    def commands(self, kind):
        return [command for _, command in self.log if isinstance(command, kind)]

    def delay(self, kind):
        """From the end of the last speech to the last command of this kind."""
        return [at for at, command in self.log if isinstance(command, kind)][-1] - self.voice_ended

    @property
    def turns(self):
        return [turn.text for turn in self.commands(Turn)]

    @property
    def consents(self):
        return [turn.text for turn in self.commands(Turn) if turn.spoken and turn.may_confirm]

    def _tick(self):
        if self._recognising and self.now >= self._recognising[0]:
            request, self._recognising = self._recognising[1], None
            heard = [said for said in self._said if request.start <= said[0] <= request.end]
            text = " ".join(said[1] for said in heard).strip()
            confidence = min((said[2] for said in heard), default=0)
            self.do(signals.Transcribed(request, text, confidence, heard[-1][3] if heard else ()))
        if self.machine.wants_ticks:
            self.do(signals.Tick())
