"""The one writer of dialogue state: `apply` is a pure function from a state and a message to the next.

A command mostly leaves the banker `Working`. The agenda then runs, until it asks or is `Idle`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import singledispatch
from typing import Any, cast
from uuid import uuid5

from core.sessions import ContactKind
from orchestrator.dialogue import commands as c
from orchestrator.dialogue import effects as fx
from orchestrator.dialogue import events as e
from orchestrator.dialogue import phrases
from orchestrator.dialogue import waiting as w
from orchestrator.dialogue.context import CALLBACK_OFFERS, HUMAN, QUESTION, SIGN_OUT, TurnContext
from orchestrator.dialogue.state import Change, DialogueState
from orchestrator.dialogue.transitions import admits
from orchestrator.dialogue.waiting import Request
from orchestrator.records.actions import Status
from orchestrator.records.conversations import Ending, TaskEnd
from orchestrator.staff.views import HandOffEnd
from orchestrator.tasks import referrals
from orchestrator.tasks.kit.answer import Answer, Offer, offer_a_person
from orchestrator.tasks.kit.errand import Words, words_of

MOST_REQUESTS = 8
CONSENT_LASTS = timedelta(minutes=2)
_MOST_WORDS = 16
_MOST_DIGRESSIONS = 3
_MISSES_BEFORE_THE_QUEUE = 3
_CHANGES_KEPT = 8
_REQUEST_KEYS_KEPT = 200
_ENDINGS: dict[Status, Ending] = {"done": "completed", "declined": "abandoned"}


def apply(
    state: DialogueState, message: c.Command | e.Event, context: TurnContext
) -> tuple[DialogueState, list[fx.Effect]]:
    step = _Step(state, context)
    if isinstance(message, c.Command):
        if not admits(state, message):
            return state, []
        if state.lapsed:
            step.emit(phrases.LAPSED[state.lapsed])
        # A hand-off records the misses that led to it.
        keeps_misses = isinstance(message, c.RequestHuman | c.AcceptOffer | c.SuspectScam)
        step.set(lapsed=None, misses=state.misses if keeps_misses else 0)
    _on(message, step)
    return step.state, step.effects


class _Step:
    """The state as a message changes it, and the moves that several messages share."""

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
        if len(self.state.agenda) > MOST_REQUESTS:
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
        self.note(replace(change, made_in=self.state.agenda[0].made_in, timing=read_back.timing))
        self.set_in_hand(asked=None, digressions=0)
        if read_back.step:
            self.set_in_hand(steps=(*self.state.agenda[0].steps, read_back.step))
        else:
            self.finish(
                _ENDINGS.get(change.status, "failed"), revivable=change.status in ("declined", "refused")
            )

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


def _renewed(read_back: w.ForConsent, context: TurnContext, **fields: str) -> w.ForConsent:
    update = {"expires_at": context.now + CONSENT_LASTS, **fields}
    return replace(read_back, confirmation=read_back.confirmation.model_copy(update=update))


@singledispatch
def _on(message: object, step: _Step) -> None:
    raise TypeError(f"The dialogue has no rule for {type(message).__name__}.")


# Requests


@_on.register
def _start_task(command: c.StartTask, step: _Step) -> None:
    state, words = step.state, command.words
    in_one_breath = any(not step.is_earlier(each) for each in state.agenda)
    earlier = state.agenda[0] if state.agenda else state.finished
    if command.refers_back and earlier and not in_one_breath:
        words = (*step.shared(earlier, command.intent), *words)
    refers_back = command.refers_back and in_one_breath and state.agenda[0].intent != command.intent
    step.start(
        Request(command.intent, _bounded(words), command.steps, refers_back=refers_back), command.place
    )


@_on.register
def _fill_slot(command: c.FillSlot, step: _Step) -> None:
    step.set_in_hand(words=_bounded((*step.state.agenda[0].words, *command.words)), digressions=0)
    step.interrupt()


def _bounded(words: tuple[Words, ...]) -> tuple[Words, ...]:
    """The first words say most, so when there are too many it is those after them that go."""
    return words if len(words) <= _MOST_WORDS else (words[0], *words[1 - _MOST_WORDS :])


@_on.register
def _accept_offer(command: c.AcceptOffer, step: _Step) -> None:
    if command.position < len(step.state.offers):
        step.accept(step.state.offers[command.position], command.words)
    else:
        _clarify(c.Clarify(), step)


@_on.register
def _ask_documents(command: c.AskDocuments, step: _Step) -> None:
    step.start(Request(QUESTION, (Words(text=command.question, meaning=command.meaning),)))


@_on.register
def _cancel(_: c.CancelTask, step: _Step) -> None:
    state = step.state
    if state.read_back:
        step.decline(replace(state.read_back, step=None))
        step.set(finished=step.state.finished and replace(step.state.finished, declined_in=None))
        step.drop_all(phrases.THE_REST_TOO)
    elif state.is_busy:
        step.about("sign_in")
        word = phrases.cancelled(state, step.context)
        step.emit(*([] if state.agenda else [word]))
        step.drop_all(word)
    else:
        step.emit(*phrases.nothing_to_cancel(state, step.context))
        step.wait(w.Working())
        return
    step.emit(phrases.what_else(step.context))


@_on.register
def _delegated(event: e.Delegated, step: _Step) -> None:
    step.set_in_hand(intent=event.intent)


@_on.register
def _asked(event: e.Asked, step: _Step) -> None:
    if isinstance(event.awaited, w.ForSlot):
        step.set_in_hand(asked=(event.awaited.slot, event.problem))
    step.wait(event.awaited)
    step.emit(event.question)


@_on.register
def _finished(event: e.Finished, step: _Step) -> None:
    request = step.state.agenda[0]
    if event.outcome == "failed":
        step.fail(event.answer)
        return
    step.finish(event.outcome)
    step.set(topic=event.topic or step.state.topic, misses=0)
    if request.callback:
        step.set(callback_filed_in=step.turn)
    elif request.intent == HUMAN:
        step.drop(lambda each: each.made_in != request.made_in)
        step.wait(w.Working())
    step.emit(event.answer)


@_on.register
def _bank_down(_: e.BankDown, step: _Step) -> None:
    """Whatever else waits needs the bank too."""
    request = step.state.agenda[0]
    word = phrases.bank_down(request, step.state, step.context)
    step.fail(replace(word, question="", offers=()))
    step.drop(lambda each: each.intent != HUMAN and each.intent in step.context.tasks)
    step.emit(replace(word, text=""))


@_on.register
def _drained(_: e.Drained, step: _Step) -> None:
    awaited = step.state.awaited
    if isinstance(awaited, w.ForCredentials):
        step.ask_to_sign_in()
    else:
        step.wait(awaited if isinstance(awaited, w.Paused) else w.Idle())


# Consent, and what became of a change


@_on.register
def _proposed(event: e.Proposed, step: _Step) -> None:
    """The same order keeps its confirmation while that is open. Any other voids it."""
    old, new = step.state.awaited, _renewed(event.read_back, step.context)
    if isinstance(old, w.ForConsent) and old.order == new.order and old.is_open(step.context.now):
        step.wait(_renewed(new, step.context, id=old.confirmation.id))
    else:
        step.wait(new)
        details = {"again": str(event.again)} if event.again else {"task": new.task, "digest": event.digest}
        amount = {} if event.again or new.amount is None else {"amount": f"{new.amount:.2f}"}
        step.audit("confirmation_asked", confirmation=new.confirmation.id, **details, **amount)
    step.emit(Answer(event.preface, "concerned" if new.step else "neutral"), phrases.read_back(new))


@_on.register
def _confirm(command: c.Confirm, step: _Step) -> None:
    read_back = step.state.read_back
    if not read_back or read_back.confirmation.id != command.confirmation_id:
        step.emit(phrases.EARLY_YES)
        step.ask_again()
    elif read_back.is_open(step.context.now):
        step.set(waiting=w.Working())
        step.emit(fx.About(read_back.task), fx.PlaceOrder(read_back))
    else:
        step.wait(w.Working())
        step.emit(phrases.LATE_YES)


@_on.register
def _deny(command: c.Deny, step: _Step) -> None:
    if step.state.read_back:
        step.decline(step.state.read_back)
    if command.more and not step.state.agenda:
        step.emit(phrases.DIFFERENTLY)


@_on.register
def _order_ended(event: e.OrderEnded, step: _Step) -> None:
    change = event.change
    known = next((each for each in step.state.changes if each.action_id == change.action_id), None)
    if not (change.is_open and known):
        step.audit("action_outcome", key=str(change.action_id), status=change.status)
    if event.read_back:
        step.settle(event.read_back, change)
    else:
        step.note(replace(change, made_in=known.made_in if known else ""))


@_on.register
def _ask_outcome(command: c.AskOutcome, step: _Step) -> None:
    step.emit(*phrases.outcome(command, step.state, step.context))
    step.ask_again()


@_on.register
def _ask_detail(command: c.AskDetail, step: _Step) -> None:
    step.about("unclear")
    step.emit(phrases.detail(command.label, step.state))
    step.ask_again(brief=True)


@_on.register
def _withdraw(command: c.Withdraw, step: _Step) -> None:
    state, change = step.state, step.state.latest_change
    is_in_hand = state.agenda and (not command.tasks or state.agenda[0].intent in command.tasks)
    if is_in_hand and not command.elsewhere:
        _cancel(c.CancelTask(), step)
    elif command.elsewhere or not change or (command.tasks and change.task not in command.tasks):
        step.emit(fx.About("unclear"), phrases.nothing_to_withdraw(command, step.context))
        step.ask_again()
    elif change.status != "done":
        _ask_outcome(c.AskOutcome(), step)
    elif change.undo:
        step.accept(change.undo)
    else:
        step.emit(fx.About(change.task), phrases.TOO_LATE)
        step.ask_again()


@_on.register
def _redo(command: c.Redo, step: _Step) -> None:
    change, finished = step.state.latest_change, step.state.finished
    if not (change and finished):
        _clarify(c.Clarify(), step)
        return
    step.emit(*([phrases.A_SECOND] if change.status == "done" else []))
    step.accept(Offer(finished.intent, again=True), command.words)


# Talk


@_on.register
def _clarify(command: c.Clarify, step: _Step) -> None:
    step.about("sign_in" if step.state.signing_in else "unclear", weak=True)
    step.emit(command.question or phrases.not_understood(step.found, step.context, command.guesses))
    step.miss()
    if progress := step.state.signing_in:
        step.wait(w.Working(replace(progress, misses=progress.misses + 1)))
    step.ask_again()


@_on.register
def _repeat(command: c.Repeat, step: _Step) -> None:
    last, is_asked_for = step.state.last_reply, command.topic or not command.only_the_question
    intent = "repeat" if is_asked_for or not last else last.intent
    about = fx.About(intent, weak=bool(command.topic) and command.only_the_question)
    step.emit(about, *phrases.repeated(command, step.state, step.context))
    step.ask_again()


@_on.register
def _small_talk(command: c.SmallTalk, step: _Step) -> None:
    step.emit(fx.About({"all_done": "thanks", "how_are_you": "greeting"}.get(command.topic, command.topic)))
    if command.topic == "goodbye":
        step.drop_all()
    step.digress()
    chat, state = phrases.chat(step.found, step.context), step.state
    if command.topic == "greeting" and not (state.introduced or state.agenda):
        step.set(introduced=True)
        step.emit(chat.introduction())
    elif command.topic == "off_topic":
        step.emit(chat.off_topic(command.confidence or 1, command.guesses))
        step.miss()
    else:
        step.emit(chat.answer("thanks" if command.topic == "all_done" and state.agenda else command.topic))


@_on.register
def _remark(command: c.Remark, step: _Step) -> None:
    intent, answer = phrases.remark(command, step.state, step.context)
    step.about(intent, weak=True)
    step.emit(answer)
    if command.topic == "fed_up":
        step.miss()
    step.ask_again()


@_on.register
def _preface(command: c.Preface, step: _Step) -> None:
    step.emit(referrals.PREFACES[command.topic])


@_on.register
def _refer(command: c.Refer, step: _Step) -> None:
    answer = referrals.referral(command.topic, is_warned=step.state.scam == "warned")
    step.emit(fx.About(command.intent), answer)
    step.drop(lambda each: step.is_earlier(each) and each.intent not in step.context.protective)
    step.wait(w.Working(step.state.awaited) if step.state.agenda else w.Working())
    step.emit(replace(answer, text=""))


@_on.register
def _suspect_scam(command: c.SuspectScam, step: _Step) -> None:
    if not command.likely:
        step.set(scam=step.state.scam or "possible")
        return
    step.about("refused")
    step.emit(referrals.SCAM_WARNING)
    step.drop(lambda each: each.intent not in step.context.protective)
    step.wait(w.Working())
    step.emit(offer_a_person(""), *([] if step.state.scam == "warned" else [fx.Escalate("scam")]))
    step.set(scam="warned")


# Who the customer is


@_on.register
def _sign_in(_: c.StartSignIn, step: _Step) -> None:
    step.resume_sign_in()
    step.emit(fx.About("sign_in", weak=True), phrases.about_signing_in(step.state, step.context))
    if step.state.customer:
        step.ask_again()
    else:
        step.wait(w.Working(step.state.signing_in or w.ForCredentials()))


@_on.register
def _needs_sign_in(event: e.NeedsSignIn, step: _Step) -> None:
    step.ask_to_sign_in(event.reason)


@_on.register
def _give_credentials(command: c.GiveCredentials, step: _Step) -> None:
    """A number of the wrong length costs no attempt."""
    step.resume_sign_in()
    progress = step.state.signing_in or w.ForCredentials()
    if command.account_number:
        progress = replace(progress, account_number=command.account_number, refused=False)
    if progress.account_number and command.online_code:
        step.emit(fx.CheckCredentials(progress.account_number, command.online_code))
    elif command.account_number:
        progress = replace(progress, misses=0)
        step.emit(Answer("Thanks."))
    else:
        progress = replace(progress, misses=progress.misses + 1)
        step.emit(phrases.wrong_length(command.digits, progress, step.context))
    step.wait(w.Working(progress))


@_on.register
def _sign_in_failed(event: e.SignInFailed, step: _Step) -> None:
    progress = step.state.signing_in or w.ForCredentials()
    if event.locked:
        step.pause_sign_in(w.ForCredentials(), event.answer)
    else:
        step.wait(w.Working(replace(progress, misses=progress.misses + 1, refused=True)))
        step.emit(event.answer)


@_on.register
def _pause_sign_in(_: c.PauseSignIn, step: _Step) -> None:
    step.pause_sign_in(step.state.signing_in or w.ForCredentials(), phrases.FORGOTTEN)


@_on.register
def _resume_sign_in(_: c.ResumeSignIn, step: _Step) -> None:
    step.resume_sign_in()
    step.emit(Answer("Good.", "happy", "nod"))


@_on.register
def _signed_in(event: e.SignedIn, step: _Step) -> None:
    if step.state.customer and step.state.customer.pseudonym != event.customer.pseudonym:
        step.close("signed_out", with_this_turn=False)
    step.resume_sign_in()
    step.wait(w.Working())
    step.set(customer=event.customer, lapsed=None)
    step.audit("signed_in", method=event.method, accounts=event.accounts)


@_on.register
def _welcomed(event: e.Welcomed, step: _Step) -> None:
    agenda = step.state.agenda
    asks_first = event.asks_first and agenda
    question = phrases.carry_on(agenda) if asks_first else phrases.how_can_i_help(step.state, step.context)
    if asks_first:
        step.drop_all(Answer(""))
    step.emit(fx.About("sign_in", weak=True), phrases.welcome(step.state), fx.TellWhatIsOwed(), question)


@_on.register
def _looked_over(_: e.LookedOver, step: _Step) -> None:
    step.set_customer(looked_over=True)


@_on.register
def _sign_out(_: c.SignOut, step: _Step) -> None:
    step.start(Request(SIGN_OUT))


@_on.register
def _signed_out(event: e.SignedOut, step: _Step) -> None:
    state = step.state
    step.set(agenda=tuple(each for each in state.agenda if each.intent != SIGN_OUT))
    # Only a request that was made just now outlives a lapse.
    kept = [each for each in step.state.agenda if event.cause == "token_lapsed" and not step.is_earlier(each)]
    step.set(agenda=tuple(each for each in step.state.agenda if each not in kept))
    if state.customer:
        step.close(
            "signed_out" if event.cause in ("asked", "left") else "sign_in_lapsed", with_this_turn=True
        )
    elif event.cause == "left":
        step.end_hand_off("customer_left")
    step.drop_all()
    step.set(agenda=tuple(Request(each.intent, each.words[-1:], made_in=step.turn) for each in kept))
    step.emit(phrases.signed_out(event.cause, state))


@_on.register
def _pass_on_code(command: c.GiveCode | c.ResendCode, step: _Step) -> None:
    step.about("sign_in")
    step.interrupt()
    step.emit(command)


@_on.register
def _give_up_code(_: c.GiveUpCode, step: _Step) -> None:
    step.about("sign_in")
    step.fail(phrases.CODE_OUT_OF_REACH)


@_on.register
def _code_changed(event: e.CodeChanged, step: _Step) -> None:
    step.set_customer(challenge=event.challenge)
    if event.challenge.spent_code:
        step.set_customer(passed_code_at=step.context.now)
        step.wait(w.Working())


# People


@_on.register
def _request_human(_: c.RequestHuman, step: _Step) -> None:
    step.drop(step.is_earlier)
    step.start(Request(HUMAN))


@_on.register
def _queued(event: e.Queued, step: _Step) -> None:
    step.set(hand_off=event.hand_off)


@_on.register
def _tell_staff(_: c.TellStaff, step: _Step) -> None:
    step.emit(fx.About(HUMAN), Answer(""))


@_on.register
def _leave_hand_off(_: c.LeaveHandOff, step: _Step) -> None:
    step.audit("hand_off_left")
    step.end_hand_off("customer_left")
    step.emit(fx.About(HUMAN), phrases.anything_else("Okay, you're back with me.", step.context))
    step.ask_again()


@_on.register
def _person_joined(event: e.PersonJoined, step: _Step) -> None:
    step.drop_all(phrases.OVERTAKEN if step.state.read_back else None)
    step.emit(fx.About(HUMAN), phrases.person_joined(event.name, step.context))


@_on.register
def _person_wrote(_: e.PersonWrote, step: _Step) -> None:
    step.set(before=None)


@_on.register
def _hand_off_ended(event: e.HandOffEnded, step: _Step) -> None:
    step.end_hand_off(event.outcome)
    if event.outcome == "handed_back":
        step.set(misses=0)
        step.emit(fx.About(HUMAN), phrases.handed_back(step.context))
    elif event.outcome == "unanswered":
        step.audit("hand_off_unanswered")
        step.emit(fx.About(HUMAN))
        step.drop_all()


@_on.register
def _request_callback(command: c.RequestCallback, step: _Step) -> None:
    step.emit(*([fx.Masked(command.shown)] if command.shown else []))
    if step.state.agenda and step.state.agenda[0].callback:
        step.set_in_hand(callback=command.callback, digressions=0)
        step.interrupt()
    else:
        step.drop(lambda each: command.place == "instead" and step.is_earlier(each))
        step.start(Request(HUMAN, callback=command.callback))


@_on.register
def _cancel_callback(command: c.CancelCallback, step: _Step) -> None:
    step.emit(fx.About(HUMAN), command)
    step.drop(lambda each: each.callback is not None and each.callback.kind == command.kind, Answer(""))


# The session


@_on.register
def _active(event: e.Active, step: _Step) -> None:
    step.state = step.state.before if event.rewinds and step.state.before else step.state
    step.set(active_at=step.context.now, before=None)


@_on.register
def _extended(_: e.Extended, step: _Step) -> None:
    if step.state.read_back and step.state.read_back.is_open(step.context.now):
        step.wait(_renewed(step.state.read_back, step.context))


@_on.register
def _silent(event: e.Silent, step: _Step) -> None:
    """The prompt never asks what a yes could answer by mistake."""
    state = step.state
    if event.lapsed and state.customer:
        step.close("sign_in_lapsed", with_this_turn=False)
        step.set(lapsed="sign_in")
    elif event.lapsed:
        had_requests = state.agenda or isinstance(state.waiting, w.Paused)
        step.drop_all()
        step.set(waiting=w.Idle(), before=None, lapsed="request" if had_requests else state.lapsed)
    elif state.expects(step.context.now):
        step.ask_again()
    elif not (state.agenda and isinstance(state.waiting, w.Working)):
        step.drop_all()
        step.emit(replace(phrases.anything_else("", step.context), suggestions=()))


@_on.register
def _greeted(_: e.Greeted, step: _Step) -> None:
    introduction = phrases.chat(step.state, step.context).introduction()
    step.set(introduced=True)
    step.emit(fx.About("greeting"), introduction)
    if step.state.customer and not step.state.last_reply:
        step.emit(fx.TellWhatIsOwed(), replace(introduction, text=""))
    step.ask_again()


@_on.register
def _cut_off(event: e.CutOff, step: _Step) -> None:
    if step.state.read_back:
        step.wait(replace(step.state.read_back, heard=event.heard_the_read_back))


@_on.register
def _replied(event: e.Replied, step: _Step) -> None:
    state, reply, last = step.state, event.reply, step.state.last_reply
    if reply and last and reply.intent == "repeat":
        reply = replace(reply, text=last.text, public=last.public, tells_of_a_change=last.tells_of_a_change)
    keys = (*state.request_keys, event.request_key) if event.request_key else state.request_keys
    step.set(last_reply=reply, it=event.it, request_keys=keys[-_REQUEST_KEYS_KEPT:], before=event.before)
    if isinstance(state.waiting, w.Idle | w.Paused):
        step.wait(replace(state.waiting, offers=event.offers))
    if event.vocabulary:
        step.set_customer(vocabulary=event.vocabulary)
