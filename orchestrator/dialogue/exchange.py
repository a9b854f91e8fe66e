"""One turn while it is being worked out: its state, the reply that it builds up, and what it will store."""

import asyncio
import time
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager
from datetime import timedelta
from typing import Any
from uuid import uuid4

from core.bank_api import Feature
from core.database import Connection
from core.events import HandOff, ServerEvent
from core.redaction import redact
from core.replies import Reply
from core.sessions import Session
from core.telemetry import stage
from core.tickets import Assurance, Desk
from orchestrator.bank import CustomerBank
from orchestrator.dialogue import machine
from orchestrator.dialogue.commands import Command
from orchestrator.dialogue.context import TurnContext
from orchestrator.dialogue.effects import Audit, Effect
from orchestrator.dialogue.events import Event, Replied
from orchestrator.dialogue.state import Customer, DialogueState, LastReply
from orchestrator.dialogue.waiting import Request
from orchestrator.errors import NotSignedIn
from orchestrator.llm.completions import WaitingCustomer
from orchestrator.records import audit
from orchestrator.records.actions import Action, ActionRecords
from orchestrator.records.conversations import Conversation, Trace
from orchestrator.records.turns import Write
from orchestrator.services import Services
from orchestrator.staff.tickets import TicketDesk
from orchestrator.tasks.human import already_queued
from orchestrator.tasks.kit.answer import Answer, Bearing
from orchestrator.tasks.kit.errand import Errand, Placed
from orchestrator.tasks.kit.holdings import Holdings, Vocabulary
from orchestrator.tasks.kit.task import Order, Task
from orchestrator.tasks.kit.wording import Wording
from orchestrator.turn import OnSentence
from orchestrator.understanding.labels import Asked
from orchestrator.understanding.meaning import Meaning
from rag import results


class Exchange:
    def __init__(self, services: Services, session: Session, state: DialogueState) -> None:
        self._state = state
        self.services = services
        self.session = session
        self.tenant = session.tenant
        self.now = services.clock()
        self.reply_id = str(uuid4())
        self.wording = Wording(self.tenant, self.now)
        self.intent: str | None = None
        self.said: str | None = None
        """The customer's words as they may be stored or shown."""
        self.on_sentence: OnSentence | None = None
        self.caller_left = asyncio.Event()
        self.hand_off: HandOff | None = None
        """Where the customer stands in it, once that has been looked up."""
        self.answers: list[Answer] = []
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
        self.meanings: dict[tuple[str, Asked], Sequence[Meaning]] = {}
        self.reversible = True
        """Whether the turn has changed nothing outside the session."""
        self.closed: Conversation | None = None
        """The conversation that this turn has closed, and still belongs to."""
        self._weak_intent: str | None = None
        self._found: dict[str, results.DocumentAnswer | results.Nearest | None] = {}

    @property
    def state(self) -> DialogueState:
        return self._state

    def apply(self, message: Command | Event) -> list[Effect]:
        self._state, effects = machine.apply(self._state, message, self.context)
        return effects

    @property
    def context(self) -> TurnContext:
        """With the present time, since a read-back is asked later than its turn began."""
        return TurnContext(self.tenant, self.tasks, self.services.clock(), self.reply_id)

    @property
    def tasks(self) -> Mapping[str, Task]:
        return self.services.registry.offered(self.tenant, self.features)

    @property
    def features(self) -> frozenset[Feature]:
        customer = self.state.customer
        known = customer.features if customer else None
        return self.services.banks.features.for_visitors(self.tenant) if known is None else known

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
        return self.closed or Conversation(self.state.conversation_id, self.session.id, self.state.pseudonym)

    @property
    def caller(self) -> WaitingCustomer:
        waited = self.trace.timings_ms.get("language_model", 0) / 1000
        return WaitingCustomer(self.trace.spoken, waited, self.caller_left)

    @property
    def is_with_staff(self) -> bool:
        return self.hand_off is not None and self.hand_off.status == "with_staff"

    @property
    def text(self) -> str:
        """The reply so far."""
        return " ".join(filter(None, (part for each in self.answers for part in (each.opening, each.text))))

    @property
    def public(self) -> bool:
        """Whether the reply states only the bank's own words."""
        return all(answer.public for answer in self.answers if answer.text or answer.cards or answer.question)

    def transaction(self) -> AbstractAsyncContextManager[Connection]:
        return self.services.stores.database.tenant(self.tenant.id)

    def desk(self, *, verified: bool = False) -> Desk:
        assurance: Assurance = "verified" if verified else "signed_in" if self.state.customer else "visitor"
        return TicketDesk(self.services.stores, self.tenant, self.conversation, assurance)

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
        if customer and customer.vocabulary:
            self.fetched.setdefault(Vocabulary, customer.vocabulary)
        currency = customer.currency if customer else ""
        holdings = Holdings(currency, self.features, self.tenant.time_zone, audited_bank, self.fetched)
        return Errand(
            request.words, request.steps, holdings, self.wording, placed, self.understand, self.desk()
        )

    async def understand(self, text: str, asked: Asked | None = None) -> Sequence[Meaning]:
        """As an answer to what the banker last asked, unless something else is given."""
        key = (text, asked or self.state.asked)
        if key not in self.meanings:
            with self.timed("route"):
                self.meanings[key] = await self.services.router.understand(*key, self.tenant)
        return self.meanings[key]

    async def look_up(self, question: str) -> results.DocumentAnswer | None:
        """In the bank's documents, once in a turn. Raises LibraryUnavailable."""
        if question not in self._found:
            with self.timed("documents"):
                asked = (self.tenant.id, redact(question), self.state.subject)
                self._found[question] = await self.services.library.look_up(*asked)
        return found if isinstance(found := self._found[question], results.DocumentAnswer) else None

    def nearest(self, question: str) -> results.Nearest | None:
        """What `look_up` came upon instead of an answer."""
        return found if isinstance(found := self._found.get(question), results.Nearest) else None

    def about(self, intent: str, *, weak: bool = False) -> None:
        if weak:
            self._weak_intent = self._weak_intent or intent
        else:
            self.intent = self.intent or intent

    def say(self, answer: Answer) -> None:
        self.answers.append(already_queued(answer, self.hand_off))

    def audit(self, event: str, **details: str) -> None:
        self.note(Audit(event, self.state.pseudonym, details))

    def note(self, entry: Audit) -> None:
        self.entries.append(audit.Entry(at=self.now, session_id=self.session.id, **vars(entry)))

    async def audit_now(self, event: str, **details: str) -> None:
        """For what must be on record before it happens."""
        self.audit(event, **details)
        with self.timed("audit"):
            await audit.AuditLog(self.services.stores.database, self.tenant.id).write(*self.entries)
        self.entries = []

    @contextmanager
    def timed(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        try:
            with stage(name):
                yield
        finally:
            spent = self.trace.timings_ms.get(name, 0) + (time.perf_counter() - started) * 1000
            self.trace.timings_ms[name] = round(spent, 1)

    def finish(self, bearing: Bearing, request_key: str | None, before: DialogueState | None) -> Reply:
        """Joins the answers. Only the last one's question is asked, so a yes has one meaning."""
        last, feeling = self.answers[-1], bearing.leading(self.answers)
        reply = Reply(
            id=self.reply_id,
            text=f"{self.text} {last.question}".strip(),
            intent=self.intent or self._weak_intent or "unclear",
            emotion=feeling.emotion,
            gesture=feeling.gesture,
            expects=self.state.expects(self.now),
            confirmation=self.state.open_confirmation(self.now),
            citations=[citation for answer in self.answers for citation in answer.citations],
            cards=[card for answer in self.answers for card in answer.cards],
            suggestions=list(last.suggestions),
            pace=next((answer.pace for answer in self.answers if answer.pace), None),
            voice=next((answer.voice for answer in reversed(self.answers) if answer.voice), None),
            signed_in=self.state.customer is not None,
            conversation_id=self.state.conversation_id,
        )
        tells_of_a_change = any(action.status == "done" for action in self.actions)
        kept = LastReply(
            *(reply.id, reply.intent, "" if self.closed else self.text, last.question, reply.emotion),
            *(tuple(last.suggestions), self.public, tells_of_a_change, bearing),
        )
        self.apply(
            Replied(
                None if self.closed and not self.state.agenda else kept,
                offers=() if self.closed else tuple(last.offers),
                it=None if self.closed else last.it,
                vocabulary=self.fetched.get(Vocabulary),
                request_key=request_key,
                before=before if self.reversible else None,
            )
        )
        return reply
