"""The state as one message changes it, and the moves that the rules share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import singledispatch
from typing import Any, cast
from uuid import uuid5

from core.sessions import ContactKind
from orchestrator.dialogue import commands as c
from orchestrator.dialogue import effects as fx
from orchestrator.dialogue import phrases
from orchestrator.dialogue import waiting as w
from orchestrator.dialogue.context import CALLBACK_OFFERS, HUMAN, TurnContext
from orchestrator.dialogue.state import Change, DialogueState
from orchestrator.dialogue.waiting import Request
from orchestrator.records.actions import Status
from orchestrator.records.conversations import Ending, TaskEnd
from orchestrator.staff.views import HandOffEnd
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.tasks.kit.errand import Words, words_of

_MOST_REQUESTS = 8
_MOST_DIGRESSIONS = 3
_MISSES_BEFORE_THE_QUEUE = 3
_CHANGES_KEPT = 8
_ENDINGS: dict[Status, Ending] = {"done": "completed", "declined": "abandoned"}


class Step:
    def __init__(self, state: DialogueState, context: TurnContext) -> None:
        self.state = self.found = state
        self.context = context
        self.turn = context.turn_id
        self.effects: list[fx.Effect] = []

    def set(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def set_in_hand(self, **fields: Any) -> None:
        self.set(agenda=(replace(self.state.agenda[0], **fields), *self.state.agenda[1:]))

    def set_customer(self, **fields: Any) -> None:
        self.set(customer=self.state.customer and replace(self.state.customer, **fields))

    def emit(self, *effects: fx.Effect) -> None:
        self.effects += effects

    def audit(self, event: str, **details: str) -> None:
        self.emit(fx.Audit(event, self.state.pseudonym, details))

    def about(self, otherwise: str, *, weak: bool = False) -> None:
        self.emit(fx.About(self.state.agenda[0].intent if self.state.agenda else otherwise, weak))

    def wait(self, waiting: w.Waiting) -> None:
        """A read-back that this puts an end to is void, and a paused sign-in's requests are dropped."""
        old = self.state.awaited
        self.set(waiting=waiting)
        new = self.state.awaited
        is_kept = isinstance(new, w.ForConsent) and isinstance(old, w.ForConsent) and _is_same(old, new)
        if isinstance(old, w.ForConsent) and not is_kept:
            self.audit("confirmation_voided", confirmation=old.confirmation.id)
        if isinstance(old, w.Paused) and old.agenda and not isinstance(new, w.Paused):
            self.emit(phrases.set_aside(old.agenda, self.state, self.context))

    def interrupt(self) -> None:
        self.wait(w.Working(self.state.awaited))

    def ask_again(self, *, brief: bool = False) -> None:
        """Ends the reply with the question that is open, without running its task."""
        state, last = self.state, self.state.last_reply
        match state.waiting:
            case w.ForConsent() as read_back if read_back.is_open(self.context.now):
                self.wait(replace(read_back, heard=True, asked_at=self.context.now))
                self.emit(phrases.read_back(read_back, brief=brief and read_back.heard))
            case w.ForConsent() | w.ForCredentials():
                self.interrupt()
            case w.ForCode() if state.awaited_challenge:
                self.emit(phrases.ask_for_the_code(state.awaited_challenge))
            case w.ForSlot() | w.ForSignOn() | w.ForContact() if last:
                self.emit(Answer("", question=last.question, suggestions=last.suggestions))

    def ask_to_sign_in(self, reason: str = "") -> None:
        by_code = self.context.tenant.sign_in.by_code
        progress = (self.state.signing_in or w.ForCredentials()) if by_code else None
        self.wait(progress or w.ForSignOn(fresh=False))
        self.emit(fx.About("sign_in"), phrases.ask_to_sign_in(progress, reason))

    def miss(self) -> None:
        self.set(misses=self.found.misses + 1)
        if self.state.misses == _MISSES_BEFORE_THE_QUEUE:
            self.emit(fx.Escalate("misses"))

    def note(self, change: Change) -> None:
        others = [
            each for each in self.state.changes if not change.action_id or each.action_id != change.action_id
        ]
        changes = [*others, replace(change, told_in=self.turn)]
        still_open = [each for each in changes[:-_CHANGES_KEPT] if each.is_open]
        self.set(changes=(*still_open, *changes[-_CHANGES_KEPT:]))

    def finish(self, outcome: Ending, *, revivable: bool = False) -> None:
        """Takes the request in hand off the agenda."""
        request, *rest = self.state.agenda
        if rest and rest[0].refers_back and rest[0].made_in == request.made_in:
            rest[0] = replace(rest[0], words=(*self.shared(request, rest[0].intent), *rest[0].words))
        finished = replace(request, declined_in=self.turn if revivable else None)
        self.set(agenda=tuple(rest), finished=finished)
        if request.intent in self.context.tasks:
            self.emit(TaskEnd(request.intent, outcome))

    def fail(self, answer: Answer) -> None:
        self.note_undone(self.state.agenda[0], "failed")
        self.finish("failed", revivable=True)
        self.wait(w.Working())
        self.emit(answer)

    def note_undone(self, request: Request, status: Status) -> None:
        if (task := self.context.tasks.get(request.intent)) and (task.changes or task.nouns):
            self.note(Change(request.intent, status, request.made_in))

    def drop(self, which: Callable[[Request], bool] = bool, word: Answer | None = None) -> None:
        """The only other way off the agenda. The customer is told, in the given word or the usual one."""
        agenda, awaited = self.state.agenda, self.state.awaited
        dropped = [request for request in agenda if which(request)]
        if dropped:
            self.emit(word or phrases.set_aside(dropped, self.state, self.context))
        for request in dropped:
            self.note_undone(request, "declined")
            if request.intent in self.context.tasks:
                self.emit(TaskEnd(request.intent, "abandoned"))
        self.set(agenda=tuple(request for request in agenda if not which(request)))
        stays = isinstance(awaited, w.ForCredentials) or (agenda and not which(agenda[0]))
        self.wait(w.Working(awaited) if stays else w.Working())

    def drop_all(self, word: Answer | None = None) -> None:
        self.drop(word=word)
        self.wait(w.Working())

    def is_earlier(self, request: Request) -> bool:
        return request.made_in != self.turn

    def digress(self, *, to_sign_in: bool = False) -> None:
        """Something else has come up. What was in hand waits to be resumed, but not for ever."""
        state, awaited = self.state, self.state.awaited
        if not all(map(self.is_earlier, state.agenda)):
            return
        self.interrupt()
        if isinstance(awaited, w.Paused | w.ForSignOn) and not state.agenda:
            self.wait(w.Working())
        elif isinstance(awaited, w.ForCredentials) and not (state.agenda or to_sign_in):
            goes_on = awaited.account_number and awaited.misses < _MOST_DIGRESSIONS
            self.wait(w.Working(replace(awaited, misses=awaited.misses + 1)) if goes_on else w.Working())
        if state.agenda:
            self.set_in_hand(digressions=state.agenda[0].digressions + 1)
            lapsed = isinstance(awaited, w.ForConsent) and not awaited.is_open(self.context.now)
            if lapsed or state.agenda[0].digressions >= _MOST_DIGRESSIONS:
                self.drop_all()

    def start(self, request: Request, place: c.Place = "now") -> None:
        task = self.context.tasks.get(request.intent)
        to_sign_in = bool(task and task.needs_sign_in and not self.state.customer)
        in_hand = next(filter(self.is_earlier, self.state.agenda), None)
        if task and not task.protects:
            self.set(trouble=None)
        if place == "next" and in_hand:
            self.interrupt()
            self.emit(phrases.NEXT)
        elif to_sign_in or (place == "instead" and in_hand):
            # Until the sign-in, the earlier requests may be another person's.
            word = phrases.instead(in_hand, request, self.state, self.context) if in_hand else None
            self.drop(self.is_earlier if to_sign_in else lambda each: each is in_hand, word)
        if place != "next":
            self.digress(to_sign_in=to_sign_in)
        agenda = self.state.agenda
        at = len(agenda) if place == "next" else sum(not self.is_earlier(each) for each in agenda)
        self.set(agenda=(*agenda[:at], replace(request, made_in=self.turn), *agenda[at:]))
        self.interrupt()
        if len(self.state.agenda) > _MOST_REQUESTS:
            last = self.state.agenda[-1]
            self.drop(lambda each: each is last, phrases.too_many(last, self.context))

    def accept(self, offer: Offer, more: Sequence[Words] = ()) -> None:
        if offer in CALLBACK_OFFERS:
            self.start(Request(HUMAN, callback=w.Callback(cast(ContactKind, offer.words))))
            return
        words = self.state.finished.words if offer.again and self.state.finished else words_of(offer)
        self.start(Request(offer.intent, (*words, *more)))

    def shared(self, earlier: Request, intent: str) -> list[Words]:
        """What was said about an earlier request, for the slots that both tasks have."""
        tasks = [self.context.tasks.get(name) for name in (earlier.intent, intent)]
        before, now = ({detail.name for detail in task.details} if task else set() for task in tasks)
        return [each.restricted_to(before & now) for each in earlier.words if before & now]

    def settle(self, read_back: w.ForConsent, change: Change) -> None:
        """The read-back has had its answer, which ends its request or a step of it."""
        self.set(waiting=w.Working())
        change = replace(change, timing=read_back.timing, cancels=read_back.cancels)
        self.note(replace(change, made_in=self.state.agenda[0].made_in))
        self.set_in_hand(asked=None, digressions=0)
        if read_back.step:
            self.set_in_hand(steps=(*self.state.agenda[0].steps, read_back.step))
        else:
            revivable = change.status in ("declined", "refused")
            self.finish(_ENDINGS.get(change.status, "failed"), revivable=revivable)

    def decline(self, read_back: w.ForConsent) -> None:
        word = phrases.declined(read_back, self.state)
        self.emit(fx.About(read_back.task), fx.RecordRefusal(read_back), word)
        self.settle(read_back, Change(read_back.task, "declined"))

    def pause_sign_in(self, progress: w.ForCredentials, word: Answer) -> None:
        self.about("sign_in")
        paused = w.Paused(progress, self.state.agenda)
        self.set(agenda=(), waiting=w.Working(paused))
        self.emit(word)

    def resume_sign_in(self) -> None:
        if isinstance(paused := self.state.awaited, w.Paused):
            self.set(agenda=(*paused.agenda, *self.state.agenda), waiting=w.Working(paused.sign_in))

    def end_hand_off(self, outcome: HandOffEnd | None) -> None:
        if self.state.hand_off and outcome:
            self.emit(fx.EndHandOff(self.state.hand_off, outcome))
        self.set(hand_off=None)

    def close(self, event: str, *, with_this_turn: bool) -> None:
        """Whoever comes next finds no transcript, request or confirmation."""
        state = self.state
        self.drop_all()
        self.end_hand_off("customer_left")
        if state.customer:
            self.audit(event)
            self.emit(fx.CloseConversation(state.conversation_id, state.customer, with_this_turn))
        conversation_id = uuid5(state.conversation_id, self.turn)
        self.state = DialogueState(conversation_id, self.context.now, request_keys=state.request_keys)


def _is_same(one: w.ForConsent, other: w.ForConsent) -> bool:
    return one.confirmation.id == other.confirmation.id


@singledispatch
def rule(message: object, step: Step) -> None:
    """Each kind of command and event registers its own."""
    raise TypeError(f"The dialogue has no rule for {type(message).__name__}.")
