"""The banker: what the gateway and a call may ask of a conversation."""

import asyncio
import re
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

from core.database import storable
from core.redaction import redact
from core.replies import NoticeCard, Reply
from core.sessions import EarlierConversations, Messages, Overview, Session, SessionStatus, Snapshot
from orchestrator.bank import BankError, BankRefused, BankUnavailable, Unauthorized
from orchestrator.dialogue import (
    agenda,
    asides,
    confirmations,
    handing_off,
    masking,
    orders,
    responding,
    sign_in,
    small_talk,
    step_up,
)
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.session_store import SessionStore
from orchestrator.dialogue.state import Request, State
from orchestrator.errors import ConfirmationVoid, NotSignedIn, SessionClosed, UnknownConversation
from orchestrator.live_chat import LiveChat
from orchestrator.records.conversations import ConversationRecords
from orchestrator.services import Services
from orchestrator.staff.unanswered import Unanswered
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Ask, Words
from orchestrator.turn import Expectation, OnSentence, Turn
from orchestrator.understanding.unfinished import is_unfinished

T = TypeVar("T")

_OVERVIEW = {"balance": "all my accounts", "spending": "this month", "insights": ""}
_REQUEST_KEY_CHARS = 12


class Banker:
    """One for a process. It keeps no session in memory, so any gateway serves any session."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._sessions = SessionStore(services)
        self._under_way: set[asyncio.Task[Any]] = set()
        self.live_chat = LiveChat(services, self._sessions)
        self.library = services.library
        self.unanswered = Unanswered(services.stores.database, services.embedder)

    async def open_session(self, session: Session, assertion: str | None = None) -> None:
        """An assertion signs the customer in without a word, so that the greeting comes first."""
        await self._sessions.open(session)
        if assertion:
            async with self._sessions.hold(session) as held:
                await sign_in.by_assertion(held.exchange, assertion)
                await held.save()

    async def is_open(self, session: Session) -> bool:
        return await self._sessions.lasting_copy(session) is not None

    async def close_session(self, session: Session) -> None:
        with suppress(SessionClosed):
            async with self._sessions.hold(session) as held:
                if held.exchange.state.customer:
                    await held.exchange.end_conversation("signed_out", with_this_turn=True)
                held.exchange.end_hand_off("customer_left")
                await held.save(end_session=True)

    async def greet(self, session: Session) -> Reply:
        """Says that the banker is an AI and what is stored, and then whatever it was waiting for."""
        async with self._sessions.hold(session) as held:
            await _introduce(held.exchange)
            return await held.reply()

    async def introduce(self, session: Session) -> Reply | None:
        """Greets once in a conversation, however many tabs and retries ask for it."""
        async with self._sessions.hold(session) as held:
            if held.exchange.state.introduced:
                return None
            await _introduce(held.exchange)
            return await held.reply()

    async def answer(self, session: Session, turn: Turn, on_sentence: OnSentence | None = None) -> Reply:
        """The turn runs to its end even if the caller is cancelled, so nothing is left half done."""
        turn, caller_left = replace(turn, text=storable(turn.text).strip()), asyncio.Event()
        try:
            return await self._to_its_end(
                self._answer(session, turn, self._services.clock(), on_sentence, caller_left)
            )
        finally:
            caller_left.set()

    async def nudge(self, session: Session) -> Reply | None:
        """The one prompt after a long silence. It never asks what a yes could answer by mistake."""
        async with self._sessions.hold(session) as held:
            exchange = held.exchange
            last = exchange.state.last_reply
            if not last or last.intent in ("goodbye", "human") or exchange.state.hand_off:
                return None
            exchange.about(last.intent)
            exchange.state.before = None
            if last.expects:
                asides.repeat(exchange, only_the_question=True)
            if not exchange.answers:
                exchange.say(Answer("", "warm", question="Is there anything else I can help you with?"))
            return await held.reply()

    async def sign_in(self, session: Session, account_number: str, online_code: str) -> Reply:
        """Raises SignInRefused or SignInLocked. Goes on to answer what was first asked."""
        number, code = (re.sub(r"[\s-]", "", storable(text)) for text in (account_number, online_code))
        async with self._sessions.hold(session) as held:
            await confirmations.catch_up(held.exchange)
            await sign_in.by_code(held.exchange, number, code)
            await agenda.after_sign_in(_active(held.exchange))
            return await held.reply()

    async def sign_in_with_assertion(
        self, session: Session, assertion: str, unprompted: bool = False
    ) -> Reply:
        """The gateway has checked the assertion. This exchanges it at the bank."""
        async with self._sessions.hold(session) as held:
            await confirmations.catch_up(held.exchange)
            may_be_anothers = unprompted and not held.exchange.state.customer
            await sign_in.by_assertion(held.exchange, assertion)
            exchange = _active(held.exchange)
            if exchange.state.introduced or exchange.state.last_reply:
                await agenda.after_sign_in(exchange, ask_first=may_be_anothers)
            else:  # one greeting does for both
                exchange.about("sign_in")
                await _introduce(exchange)
            return await held.reply()

    async def sign_out(self, session: Session) -> Reply:
        async with self._sessions.hold(session) as held:
            await confirmations.catch_up(held.exchange)
            await sign_in.sign_out(_active(held.exchange))
            return await held.reply()

    async def confirm(self, session: Session, confirmation_id: str, approve: bool) -> Reply:
        """The button. A repeat gets the same outcome and does nothing. Raises ConfirmationVoid."""
        try:
            key = UUID(confirmation_id)
        except ValueError:
            raise ConfirmationVoid from None
        return await self._to_its_end(self._confirm(session, key, approve))

    async def status(self, session: Session, extend: bool = False) -> SessionStatus:
        """`extend` restarts the clocks of the sign-in and of an open confirmation."""
        state = await self._extend(session) if extend else await self._sessions.peek(session)
        return await self._status(session, state)

    async def snapshot(self, session: Session, client_ids: Sequence[str]) -> Snapshot:
        """Waits for a turn that is under way, so that its parts agree."""
        async with self._sessions.hold(session) as held:
            state = held.exchange.state
            async with held.exchange.transaction() as connection:
                messages = await ConversationRecords(connection).messages(state.conversation_id)
            return Snapshot(
                conversation_id=state.conversation_id,
                status=await self._status(session, state),
                messages=messages,
                introduced=state.introduced,
                received=[each for each in client_ids if self._request_key(each) in state.request_keys],
            )

    async def expectation(self, session: Session) -> Expectation:
        state, rules = await self._sessions.peek(session), session.tenant.sign_in
        lengths: list[int] = []
        if state.signing_in:
            lengths = rules.code_lengths if state.signing_in.account_number else rules.account_number_lengths
        elif challenge := state.awaited_challenge():
            lengths = [challenge.digits]
        return Expectation(
            expects=state.expects(self._services.clock()),
            digit_lengths=tuple(lengths),
            names=tuple(state.customer.payees if state.customer else ()),
            secret=bool(lengths),
            confirming=state.open_confirmation(self._services.clock()) is not None,
        )

    async def prepare(self, session: Session, text: str) -> None:
        """Routes and looks up words that may become a turn, so that the turn needn't. It has no effects."""
        words, route = (await self._services.router.route_all(storable(text).strip(), session.tenant))[0]
        if route.intent == "question" and not is_unfinished(words):
            await self._services.library.look_ahead(session.tenant.id, redact(words))

    async def mask(self, session: Session, text: str) -> str:
        """The customer's words as they may be shown."""
        return masking.mask(storable(text), await self._sessions.peek(session), session.tenant)

    async def record_heard(self, session: Session, reply_id: str, heard_text: str) -> None:
        """A reply was cut off. What was heard is noted, and an unheard read-back takes no spoken yes."""
        async with self._sessions.hold(session) as held:
            state = held.exchange.state
            latest = state.last_reply if state.last_reply and state.last_reply.id == reply_id else None
            if latest and state.pending:
                summary = _letters(state.pending.confirmation.summary)
                state.pending.heard = summary in _letters(heard_text)
                await held.save()
            heard = heard_text if latest and latest.public else redact(heard_text)
            async with held.exchange.transaction() as connection:
                await ConversationRecords(connection).note_heard(state.conversation_id, reply_id, heard)

    async def transcript(self, session: Session, before: int | None = None) -> Messages:
        """Since the last sign-out or lapse."""
        state = await self._sessions.peek(session)
        async with self._services.stores.database.tenant(session.tenant.id) as connection:
            return await ConversationRecords(connection).page(state.conversation_id, before)

    async def overview(self, session: Session) -> Overview:
        exchange = await self._signed_in(session)
        overview = Overview(cards=[])
        for name, words in _OVERVIEW.items():
            task = self._services.registry.offered(session.tenant).get(name)
            if not task or not step_up.may_run(exchange, task):
                continue
            errand = exchange.errand(Request(intent=name, words=[Words(text=words)]))
            try:
                answer = await task.work(errand)
                overview.cards.extend(answer.cards if isinstance(answer, Answer) else ())
                lack = errand.bank.gaps.told(errand.say)
            except Unauthorized:
                raise NotSignedIn from None
            except Ask:
                continue
            except BankRefused as refusal:
                lack = str(refusal)
            except BankUnavailable:
                if not overview.cards:
                    raise
                lack = f"The bank isn't answering, so I can't {task.goal} right now."
            notice = NoticeCard(title="Not everything is shown", text=lack)
            if lack and notice not in overview.cards:
                overview.cards.append(notice)
        return overview

    async def earlier_conversations(
        self, session: Session, before: UUID | None = None
    ) -> EarlierConversations:
        exchange = await self._signed_in(session)
        async with exchange.transaction() as connection:
            records = ConversationRecords(connection)
            return await records.earlier(exchange.customer.pseudonym, exchange.state.conversation_id, before)

    async def earlier_transcript(
        self, session: Session, conversation_id: UUID, before: int | None = None
    ) -> Messages:
        exchange = await self._signed_in(session)
        async with exchange.transaction() as connection:
            records = ConversationRecords(connection)
            if not await records.belongs_to(conversation_id, exchange.customer.pseudonym):
                raise UnknownConversation
            return await records.page(conversation_id, before, since_sign_in=True)

    async def drain(self) -> None:
        """Waits for the turns whose callers have left."""
        await asyncio.gather(*self._under_way, return_exceptions=True)

    async def _answer(
        self,
        session: Session,
        turn: Turn,
        arrived_at: datetime,
        on_sentence: OnSentence | None,
        caller_left: asyncio.Event,
    ) -> Reply:
        key = turn.client_id and self._request_key(turn.client_id)
        async with self._sessions.hold(session) as held:
            exchange = held.exchange
            if key and key in exchange.state.request_keys and (first := await held.first_reply(key)):
                return first
            rewound = turn.continues and exchange.state.before is not None
            if rewound and exchange.state.before:
                exchange.state = exchange.state.before
            _active(exchange)
            pending = exchange.state.pending
            if pending and turn.shown_confirmation not in (None, pending.confirmation.id):
                turn = replace(turn, may_confirm=False)
            before = exchange.state.model_copy(deep=True) if turn.spoken else None
            exchange.on_sentence, exchange.caller_left = on_sentence, caller_left
            exchange.trace.spoken = turn.spoken
            with exchange.timed("dialogue"):
                await responding.respond(exchange, turn, arrived_at)
            exchange.state.before = before if exchange.reversible else None
            return await held.reply(key, replaces_last_turn=rewound)

    async def _confirm(self, session: Session, key: UUID, approve: bool) -> Reply:
        async with self._sessions.hold(session) as held:
            exchange = _active(held.exchange)
            if repeated := await confirmations.press(exchange, key, approve):
                return repeated
            await agenda.work_through(exchange)
            return await held.reply()

    async def _extend(self, session: Session) -> State:
        async with self._sessions.hold(session) as held:
            exchange = _active(held.exchange)
            confirmations.extend(exchange)
            if exchange.state.customer:
                # The bank's token has an idle clock of its own.
                with suppress(BankError):
                    await exchange.bank.accounts()
            await held.save()
            return exchange.state

    async def _status(self, session: Session, state: State) -> SessionStatus:
        confirmation = state.open_confirmation(self._services.clock())
        return SessionStatus(
            signed_in=state.customer is not None,
            customer_name=state.customer and state.customer.first_name,
            sign_in_lapses_at=state.customer and state.lapses_at(session.tenant),
            expects=state.expects(self._services.clock()),
            confirmation=confirmation,
            hand_off=await handing_off.standing_of(Exchange(self._services, session, state)),
        )

    def _request_key(self, client_id: str) -> str:
        return self._services.stores.vault.digest("request", storable(client_id))[:_REQUEST_KEY_CHARS]

    async def _signed_in(self, session: Session) -> Exchange:
        state = await self._sessions.peek(session)
        if not state.customer:
            raise NotSignedIn
        return Exchange(self._services, session, state)

    async def _to_its_end(self, work: Coroutine[Any, Any, T]) -> T:
        task = asyncio.create_task(work)
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return await asyncio.shield(task)


async def _introduce(exchange: Exchange) -> None:
    state, introduction = exchange.state, small_talk.introduction(exchange)
    exchange.about("greeting")
    state.introduced, state.before = True, None
    exchange.say(introduction)
    if state.customer and not state.last_reply:
        await orders.tell_what_is_owed(exchange)
        exchange.say(Answer("", question=introduction.question, suggestions=introduction.suggestions))
    elif state.last_reply and state.last_reply.expects:
        asides.repeat(exchange, only_the_question=True)


def _active(exchange: Exchange) -> Exchange:
    """The customer has done something, so the idle clock restarts and the turn before is final."""
    exchange.state.active_at, exchange.state.before = exchange.now, None
    return exchange


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()
