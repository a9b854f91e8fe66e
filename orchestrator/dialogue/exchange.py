"""One turn while it is being worked out: the state that it changes, and the reply that it builds up."""

import asyncio
import time
from collections.abc import Hashable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from datetime import timedelta
from typing import Any
from uuid import uuid4

from core.database import Connection
from core.events import HandOff, ServerEvent
from core.replies import Reply
from core.sessions import Session
from core.telemetry import stage
from orchestrator.bank import BankError, CustomerBank
from orchestrator.dialogue.state import Customer, LastReply, Request, State
from orchestrator.errors import NotSignedIn
from orchestrator.records import audit
from orchestrator.records.actions import Action, ActionRecords
from orchestrator.records.conversations import Conversation, TaskEnd, Trace
from orchestrator.records.turns import Write
from orchestrator.services import Services
from orchestrator.staff.hand_offs import HandOffRecords
from orchestrator.staff.views import Outcome
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Errand, Placed
from orchestrator.tasks.kit.holdings import Holdings, Vocabulary
from orchestrator.tasks.kit.task import Order
from orchestrator.tasks.kit.wording import Wording
from orchestrator.turn import OnSentence

_LOGOUT_SECONDS = 1


class Exchange:
    def __init__(self, services: Services, session: Session, state: State) -> None:
        self.services = services
        self.session = session
        self.tenant = session.tenant
        self.state = state
        self.now = services.clock()
        self.wording = Wording(self.tenant, self.now)
        self.reply_id = str(uuid4())
        self.intent: str | None = None
        """Whatever is dealt with first names the turn."""
        self.said: str | None = None
        """The customer's words as they may be stored or shown."""
        self.on_sentence: OnSentence | None = None
        self.caller_left = asyncio.Event()
        self.answers: list[Answer] = []
        self.expects: str | None = None
        self.trace = Trace()
        self.entries: list[audit.Entry] = []
        """For the audit log, when the turn is stored."""
        self.writes: list[Write] = []
        """Made in the transaction that stores the turn."""
        self.events: list[ServerEvent] = []
        """For the session's stream, once the turn is stored."""
        self.actions: list[Action] = []
        """Those that the reply tells of."""
        self.fetched: dict[Hashable, Any] = {}
        self.missed = False
        self.reversible = True
        """Whether the turn has changed nothing outside the session."""
        self._ended: Conversation | None = None

    @property
    def customer(self) -> Customer:
        if not self.state.customer:
            raise NotSignedIn
        return self.state.customer

    @property
    def bank(self) -> CustomerBank:
        return self.services.banks.customer(self.tenant, self.customer.bank_token)

    @property
    def conversation(self) -> Conversation:
        """The one that this turn's messages belong to."""
        customer = self.state.customer.pseudonym if self.state.customer else None
        return self._ended or Conversation(self.state.conversation_id, self.session.id, customer)

    @property
    def stays_in_conversation(self) -> bool:
        return self._ended is None

    def transaction(self) -> AbstractAsyncContextManager[Connection]:
        return self.services.stores.database.tenant(self.tenant.id)

    def errand(self, request: Request) -> Errand:
        async def audited_bank() -> CustomerBank:
            bank = self.bank
            if request.intent not in self.trace.tool_calls:
                self.trace.tool_calls.append(request.intent)
                await self.audit_now("tool_call", task=request.intent)
            return bank

        async def placed(past: timedelta) -> list[Placed]:
            async with self.transaction() as connection:
                records = ActionRecords(connection, self.services.stores.vault)
                actions = await records.effective_since(self.customer.pseudonym, self.now - past)
            return [
                Placed(
                    Order.restored(each.order.kind, each.order.fields),
                    each.created_at,
                    each.conversation_id == self.state.conversation_id,
                )
                for each in actions
                if each.order.kind in Order.kinds  # a bank may have removed a task of its own
            ]

        customer = self.state.customer
        currency, vocabulary = (customer.currency, customer.vocabulary) if customer else ("", Vocabulary())
        holdings = Holdings(currency, self.tenant.time_zone, audited_bank, self.fetched, vocabulary)
        return Errand(request.words, request.steps, holdings, self.wording, placed)

    def about(self, intent: str) -> None:
        self.intent = self.intent or intent

    def say(self, answer: Answer) -> None:
        self.answers.append(answer)

    def ask(self, question: str, expects: str, suggestions: Sequence[str] = ()) -> None:
        """Ends the reply with a question that the next turn should answer."""
        self.say(Answer("", question=question, suggestions=suggestions))
        self.expects = expects

    def audit(self, event: str, **details: str) -> None:
        actor = self.state.customer.pseudonym if self.state.customer else None
        self.entries.append(
            audit.Entry(at=self.now, event=event, actor=actor, session_id=self.session.id, details=details)
        )

    async def audit_now(self, event: str, **details: str) -> None:
        """For what must be on record before it happens."""
        self.audit(event, **details)
        with self.timed("audit"):
            await audit.AuditLog(self.services.stores.database, self.tenant.id).write(*self.entries)
        self.entries = []

    @contextmanager
    def timed(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        with stage(name):
            yield
        spent = self.trace.timings_ms.get(name, 0) + (time.perf_counter() - started) * 1000
        self.trace.timings_ms[name] = round(spent, 1)

    def void_confirmation(self) -> None:
        if self.state.pending:
            self.audit("confirmation_voided", confirmation=self.state.pending.confirmation.id)
            self.state.pending = None

    def drop_requests(self, keep_from: int | None = None) -> None:
        """Abandons the agenda's first `keep_from` requests, or all, and whatever was being asked."""
        self.void_confirmation()
        self.state.signing_in = self.state.paused_sign_in = None
        tasks = self.services.registry.tasks
        dropped = [request.intent for request in self.state.agenda[:keep_from]]
        self.trace.ended += [TaskEnd(intent, "abandoned") for intent in dropped if intent in tasks]
        del self.state.agenda[:keep_from]

    def turn_down(self, answer: Answer) -> None:
        """Ends the request in hand undone. A correction in the next turn, such as less money, revives it."""
        self.void_confirmation()
        request = self.state.finished = self.state.agenda.pop(0)
        request.declined_in, self.state.last_outcome = self.reply_id, None
        self.trace.ended.append(TaskEnd(request.intent, "failed"))
        self.say(answer)

    def end_hand_off(self, outcome: Outcome) -> None:
        if hand_off := self.state.hand_off:
            self.writes.append(lambda connection: HandOffRecords(connection).end(hand_off, outcome))
            self.events.append(HandOff(status="ended"))
            self.state.hand_off, self.reversible = None, False

    async def end_conversation(self, event: str, *, with_this_turn: bool) -> None:
        """Signs the customer out. Whoever comes next finds no transcript, errand or confirmation."""
        self.drop_requests()
        self.end_hand_off("customer_left")
        self.audit(event)
        await self.log_out_of_bank()
        if with_this_turn:
            self._ended = self.conversation
        else:
            self.answers, self.actions = [], []
        self.state = self.state.successor(self.now)
        self.fetched = {}
        self.reversible = False

    async def log_out_of_bank(self) -> None:
        # A token that the bank can't be told about is forgotten here all the same, and lapses there.
        with suppress(BankError, TimeoutError):
            async with asyncio.timeout(_LOGOUT_SECONDS):
                await self.bank.logout()

    def finish(self) -> Reply:
        """Joins the answers. Only the last one's question is asked, so a yes has one meaning."""
        last = self.answers[-1]
        feeling = next((answer for answer in self.answers if answer.emotion != "neutral"), last)
        confirmation = self.state.open_confirmation(self.now)
        reply = Reply(
            id=self.reply_id,
            text=" ".join(filter(None, [*(answer.text for answer in self.answers), last.question])),
            intent=self.intent or "unclear",
            emotion=feeling.emotion,
            gesture=feeling.gesture,
            expects="confirmation" if confirmation else self.expects,
            confirmation=confirmation,
            citations=[citation for answer in self.answers for citation in answer.citations],
            cards=[card for answer in self.answers for card in answer.cards],
            suggestions=list(last.suggestions),
            signed_in=self.state.customer is not None,
        )
        if not self._ended or self.state.agenda:
            self.state.offers = list(last.offers)
            if self.intent != "repeat":
                self.state.it = None if self._ended else last.it
            self.state.last_reply = LastReply(
                **reply.model_dump(include={"id", "intent", "emotion", "expects", "suggestions"}),
                text=last.question if self._ended else reply.text,
                question=last.question,
                public=self.public,
            )
        return reply

    @property
    def public(self) -> bool:
        """Whether the reply states only the bank's own words."""
        return all(answer.public for answer in self.answers if answer.text or answer.cards)
