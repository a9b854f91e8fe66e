"""Random commands against the pure machine, with a stand-in for the handlers that answers at random."""

import random
from datetime import UTC, datetime, timedelta
from uuid import UUID

import pytest

from core.replies import Confirmation
from core.tenants import Tenant
from orchestrator.dialogue import commands as c
from orchestrator.dialogue import effects as fx
from orchestrator.dialogue import events as e
from orchestrator.dialogue import waiting as w
from orchestrator.dialogue.context import CALLBACK_OFFERS, HUMAN, QUESTION, SIGN_OUT, TurnContext
from orchestrator.dialogue.machine import apply
from orchestrator.dialogue.state import Challenge, Change, Customer, DialogueState, LastReply
from orchestrator.dialogue.transitions import QUESTIONS
from orchestrator.records.actions import StoredOrder
from orchestrator.sessions.stored_state import dump_state, load_state
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.tasks.kit.errand import Words
from orchestrator.tasks.kit.task import Task

START = datetime(2026, 6, 17, 15, tzinfo=UTC)
TENANT = Tenant(id="acme", name="Acme", bank={"url": "http://127.0.0.1:1"})
BY_SIGN_ON_ONLY = Tenant.model_validate(TENANT.model_dump() | {"sign_in": {"by_code": False}})
TASKS = {
    name: Task(name, name, f"do {name}", None, [], changes, name != HUMAN, [], **traits)
    for name, changes, traits in [
        ("look", False, {}),
        ("give", True, {"moves_money": True}),
        ("lend", True, {"moves_money": True}),
        ("guard", True, {"protects": True}),
        (HUMAN, False, {}),
    ]
}
SEEDS, TURNS = range(40), 120


def held(state):
    paused = state.awaited.agenda if isinstance(state.awaited, w.Paused) else ()
    return {(each.made_in, each.intent): each.intent for each in (*state.agenda, *paused)}


class Conversation:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.state, self.now, self.count = DialogueState(UUID(int=seed), START), START, 0
        self.tenant = BY_SIGN_ON_ONLY if seed % 10 == 9 else TENANT
        self.shown = None
        self.old_ids = ["none"]
        self.orders, self.edges = [], set()

    def fresh(self):
        self.count += 1
        return str(UUID(int=self.count))

    def command(self):
        pick = self.random.choice
        intent, words = pick(["look", "give", "lend", "guard", "gone"]), self.words()
        return pick(
            [
                *[c.StartTask(intent, words, pick(["now", "now", "next", "instead"]), pick([True, False]))]
                * 8,
                *[c.Confirm(self.shown.id if self.shown else "none")] * 8,
                *[c.FillSlot(words), c.GiveCredentials("1234567890", "1234"), c.GiveCode("123456")] * 3,
                *(c.Confirm(pick(self.old_ids)), c.Deny(pick([True, False])), c.CancelTask(), c.Clarify()),
                *(
                    c.AcceptOffer(pick([0, 0, 1])),
                    c.Withdraw(),
                    c.Withdraw(("give",), "give"),
                    c.Refer(pick(["phishing", "spanish"])),
                    c.Redo(),
                    c.AskOutcome(),
                    c.AskOutcome(("give",)),
                ),
                *(c.AskDetail("Amount"), c.AskDocuments(words[0].text), c.Repeat(), c.Repeat("slower", True)),
                c.SmallTalk(pick(c.Chatter.__args__)),
                c.Remark(pick(c.Topic.__args__)),
                *(c.StartSignIn(), c.GiveCredentials("1234567890", None), c.PauseSignIn(), c.ResumeSignIn()),
                *(c.SignOut(), c.ResendCode(), c.GiveUpCode(), c.RequestHuman(), c.LeaveHandOff()),
                *(
                    c.RequestCallback(w.Callback("call_back")),
                    c.CancelCallback("call_back"),
                    c.SuspectScam(pick([True, False])),
                ),
            ]
        )

    def words(self):
        """No two requests have the same."""
        return (Words(text=self.fresh()),)

    def turn(self, *commands):
        """Returns all effects. Each step is checked as it is taken."""
        self.context = TurnContext(self.tenant, TASKS, self.now, self.fresh())
        self.effects, self.touched = [], False
        for command in commands:
            self.dispatch(command)
        if not self.answers():
            self.dispatch(c.Clarify())
        for _ in range(100):
            if not isinstance(self.state.waiting, w.Working):
                break
            self.dispatch(*self.work())
        last = self.answers()[-1]
        self.dispatch(
            e.Replied(LastReply(self.context.turn_id, "any", last.text, last.question), tuple(last.offers))
        )
        earlier, self.shown = self.shown, self.state.open_confirmation(self.now)
        if self.shown:
            is_about_it = any(isinstance(each, c.AskDetail) for each in commands) and earlier == self.shown
            assert self.shown.summary[1:] in last.question or (
                is_about_it and last.question == "Shall I go ahead?"
            ), "A yes has one meaning: the read-back comes last."
            self.old_ids.append(self.shown.id)
        assert not isinstance(self.state.waiting, w.Working)
        assert not (self.state.agenda and isinstance(self.state.waiting, w.Idle | w.Paused))
        return self.effects

    def answers(self):
        return [each for each in self.effects if isinstance(each, Answer)]

    def dispatch(self, *messages):
        for message in messages:
            before = self.state
            self.state, effects = apply(before, message, self.context)
            assert apply(before, message, self.context) == (self.state, effects)
            self.check_the_agenda(before, message, effects)
            if isinstance(before.waiting, w.Working) and not isinstance(self.state.waiting, w.Working):
                self.edges.add((type(message), type(self.state.waiting)))
            self.touched |= before.agenda != self.state.agenda
            for effect in effects:
                self.effects.append(effect)
                self.dispatch(*self.perform(effect, before, message))

    def check_the_agenda(self, before, message, effects):
        """A request that has gone was answered, or put anew, or the customer is told."""
        was, still = (held(state) for state in (before, self.state))
        gone = [intent for key, intent in was.items() if key not in still]
        is_put_anew = set(gone) == {"look"} and "look" in still.values()
        is_answered = isinstance(message, e.OrderEnded | c.CancelCallback) and set(gone) <= {
            HUMAN,
            *list(was.values())[:1],
        }
        is_told = any(isinstance(each, Answer) and each.text for each in effects)
        assert not gone or is_put_anew or is_answered or is_told, (message, gone)

    def perform(self, effect, before, message):
        pick = self.random.choice
        match effect:
            case fx.PlaceOrder(read_back):
                assert message == c.Confirm(read_back.confirmation.id)
                assert read_back.confirmation.id == self.shown.id and self.now < self.shown.expires_at
                assert read_back.order.summary == self.shown.summary and not self.touched
                assert read_back.task == before.agenda[0].intent and before.customer
                assert read_back.confirmation.id not in self.orders
                self.orders.append(read_back.confirmation.id)
                self.effects.append(Answer("The outcome."))
                status, undo = pick(["done", "done", "unknown", "refused"]), pick([None, Offer("guard")])
                change = Change(read_back.task, status, action_id=UUID(read_back.confirmation.id), undo=undo)
                return [e.OrderEnded(change, read_back)]
            case fx.CheckCredentials() if not self.state.customer:
                signed_in = [e.SignedIn(Customer("p", "t", "Robin", "USD", ()), "code", ""), e.Welcomed()]
                return pick([signed_in] * 4 + [[e.SignInFailed(Answer("No."), pick([True, False]))]])
            case c.GiveCode():
                self.effects.append(Answer("Checked."))
                return pick([[], [e.CodeChanged(Challenge("c", "phone", "you", 6, START, False, "spent"))]])
            case c.CancelCallback() | c.ResendCode():
                self.effects.append(Answer("Done."))
        return []

    def work(self):
        if not self.state.agenda:
            return [e.Drained()]
        request, question = self.state.agenda[0], Answer("", question="Well?")
        if request.intent == SIGN_OUT:
            return [e.SignedOut("asked")]
        if request.callback:
            return [
                self.random.choice(
                    [e.Finished(Answer("Filed.")), e.Asked(w.ForContact("call_back"), question)]
                )
            ]
        if request.intent == HUMAN:
            self.effects.append("a person")
            return [e.Finished(Answer("Here is a person.", question="A call?", offers=CALLBACK_OFFERS))]
        if not (task := TASKS.get(request.intent)):
            return [e.Finished(Answer("So it is."), "completed" if request.intent == QUESTION else "failed")]
        if not self.state.customer:
            return [e.NeedsSignIn("")]
        summary = (
            f"Do {request.intent} {request.words[-1].text if request.words else ''} {len(request.steps)}"
        )
        confirmation = Confirmation(id=self.fresh(), summary=summary, details={}, expires_at=self.now)
        order, step = (
            StoredOrder(summary=summary, kind="any", fields={}),
            self.random.choice([None] * 5 + ["first"]),
        )
        answered = e.Finished(Answer("So it is.", question="More?", offers=[Offer("look", "more")]))
        proposed = e.Proposed(w.ForConsent(confirmation, task.name, order, self.now, step=step))
        return self.random.choice(
            [
                *[[proposed if task.changes else answered]] * 14,
                *[[e.Asked(w.ForSlot("amount"), question)]] * 4,
                [e.CodeChanged(Challenge("c", "phone", "you", 6, START)), e.Asked(w.ForCode(), question)],
                [e.Asked(w.ForSignOn(fresh=True), question)],
                [e.Finished(Answer("I can't."), "failed")],
                self.random.choice([[e.BankDown()], [e.SignedOut("token_lapsed")]]),
            ]
        )

    def play(self):
        for _ in range(TURNS):
            self.now += timedelta(seconds=self.random.choice([5] * 9 + [130]))
            self.turn(*(self.command() for _ in range(self.random.choice([1, 1, 1, 1, 2, 3, 12]))))
            yield

    def fork(self):
        other = Conversation(0)
        vars(other).update(
            vars(self), orders=[*self.orders], old_ids=[*self.old_ids], random=random.Random(self.count)
        )
        return other


def test_no_order_without_consent_and_no_request_dropped_without_a_word():
    orders, edges = 0, set()
    for seed in SEEDS:
        conversation = Conversation(seed)
        list(conversation.play())
        orders, edges = orders + len(conversation.orders), edges | conversation.edges
    drawn = {(event, awaited) for event, targets in QUESTIONS.items() for awaited in targets}
    assert orders > 100
    assert edges == drawn


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_never_mind_and_a_person_work_from_every_state(seed):
    conversation = Conversation(seed)
    for _ in conversation.play():
        gives_up, calls = conversation.fork(), conversation.fork()
        effects = gives_up.turn(c.CancelTask())
        assert not gives_up.state.is_busy and not any(isinstance(each, fx.PlaceOrder) for each in effects)
        assert "a person" in calls.turn(c.RequestHuman())
        assert not calls.state.agenda


def test_every_state_is_stored_whole():
    conversation = Conversation(1)
    for _ in conversation.play():
        assert load_state(dump_state(conversation.state)) == conversation.state


def test_a_request_beyond_the_limit_is_named():
    conversation = Conversation(0)
    conversation.turn(*[c.StartTask("look")] * 8, c.StartTask("guard"))
    assert any("ask me again later to do guard" in each.text for each in conversation.answers())
