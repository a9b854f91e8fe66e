"""The banker: what the gateway and a call may ask of a conversation."""

import asyncio
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

from core.database import storable
from core.redaction import redact
from core.replies import Reply
from core.sessions import EarlierConversations, Messages, Overview, Session, SessionStatus, Snapshot
from orchestrator.bank import BankError
from orchestrator.delivery import deliver_as_asked
from orchestrator.dialogue import events as e
from orchestrator.dialogue import pipeline
from orchestrator.dialogue.commands import SignOut
from orchestrator.dialogue.engine import dispatch, handle
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.handlers import agenda, hand_off, orders, sign_in
from orchestrator.dialogue.secrets import masking, stray_codes
from orchestrator.dialogue.state import DialogueState
from orchestrator.errors import ConfirmationVoid, NotSignedIn, SessionClosed, UnknownConversation
from orchestrator.heads_up import look_over, offer_a_heads_up
from orchestrator.interpreters import INTERPRETERS
from orchestrator.live_chat import LiveChat
from orchestrator.mood import in_the_mood
from orchestrator.overview import overview_of
from orchestrator.records.conversations import ConversationRecords
from orchestrator.repetition import own_up_to_a_repeat
from orchestrator.services import Services
from orchestrator.sessions.store import SessionStore
from orchestrator.staff.unanswered import Unanswered
from orchestrator.statements import statement_file_of
from orchestrator.turn import Expectation, OnSentence, Turn
from orchestrator.understanding.scoring import public_intent

T = TypeVar("T")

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
                await handle(held.exchange, await sign_in.by_assertion(held.exchange, assertion))
                await held.save()

    async def is_open(self, session: Session) -> bool:
        return await self._sessions.lasting_copy(session) is not None

    async def close_session(self, session: Session) -> None:
        with suppress(SessionClosed):
            async with self._sessions.hold(session) as held:
                await dispatch(held.exchange, e.SignedOut("left"))
                await held.save(end_session=True)

    async def greet(self, session: Session) -> Reply:
        """Says that the banker is an AI and what is stored, and then whatever it was waiting for."""
        async with self._sessions.hold(session) as held:
            await handle(await _settled(held.exchange), e.Greeted())
            return await held.reply()

    async def introduce(self, session: Session) -> Reply | None:
        """Greets once in a conversation, however many tabs and retries ask for it."""
        async with self._sessions.hold(session) as held:
            if held.exchange.state.introduced:
                return None
            await handle(await _settled(held.exchange), e.Greeted())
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
            await handle(await _settled(exchange), e.Silent())
            return await held.reply()

    async def sign_in(self, session: Session, account_number: str, online_code: str) -> Reply:
        """Raises SignInRefused or SignInLocked. Goes on to answer what was first asked."""
        number, code = (
            "".join(storable(text).replace("-", "").split()) for text in (account_number, online_code)
        )
        async with self._sessions.hold(session) as held:
            exchange = await _settled(held.exchange)
            await dispatch(exchange, await sign_in.by_code(exchange, number, code), e.Active())
            await stray_codes.remember(exchange, code)
            await handle(exchange, e.Welcomed())
            await look_over(exchange)
            return await held.reply()

    async def sign_in_with_assertion(
        self, session: Session, assertion: str, unprompted: bool = False
    ) -> Reply:
        """The gateway has checked the assertion. This exchanges it at the bank."""
        async with self._sessions.hold(session) as held:
            exchange = await _settled(held.exchange)
            may_be_anothers = unprompted and not exchange.state.customer
            await dispatch(exchange, await sign_in.by_assertion(exchange, assertion), e.Active())
            if exchange.state.introduced or exchange.state.last_reply:
                await handle(
                    exchange, e.Welcomed(may_be_anothers and await agenda.tells_of_its_asker(exchange))
                )
            else:  # one greeting does for both
                exchange.about("sign_in")
                await handle(exchange, e.Greeted())
            await look_over(exchange)
            return await held.reply()

    async def sign_out(self, session: Session) -> Reply:
        async with self._sessions.hold(session) as held:
            await handle(await _settled(held.exchange), e.Active(), SignOut())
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
        elif challenge := state.awaited_challenge:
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
        asked = (await self._sessions.peek(session)).asked
        said, *_ = await self._services.router.understand(storable(text).strip(), asked, session.tenant)
        if public_intent(said) == "question":
            await self._services.library.look_ahead(session.tenant.id, redact(said.gist))

    async def mask(self, session: Session, text: str) -> str:
        """The customer's words as they may be shown."""
        return masking.mask(storable(text), await self._sessions.peek(session), session.tenant)

    async def record_heard(self, session: Session, reply_id: str, heard_text: str) -> None:
        """A reply was cut off. What was heard is noted, and an unheard read-back takes no spoken yes."""
        async with self._sessions.hold(session) as held:
            state = held.exchange.state
            latest = state.last_reply if state.last_reply and state.last_reply.id == reply_id else None
            if latest and state.read_back:
                heard_it_all = _letters(state.read_back.confirmation.summary) in _letters(heard_text)
                await dispatch(held.exchange, e.CutOff(heard_it_all))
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
        return await overview_of(await self._signed_in(session))

    async def statement_file(self, session: Session, statement_id: str) -> bytes:
        return await statement_file_of(await self._signed_in(session), statement_id)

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
            rewinds = turn.continues and exchange.state.before is not None
            await dispatch(exchange, e.Active(rewinds))
            before = exchange.state if turn.spoken else None
            exchange.on_sentence = on_sentence and in_the_mood(exchange, on_sentence)
            exchange.caller_left = caller_left
            exchange.trace.spoken = turn.spoken
            with exchange.timed("dialogue"):
                await pipeline.take_turn(exchange, turn, arrived_at, INTERPRETERS)
                deliver_as_asked(exchange, turn.voice)
                own_up_to_a_repeat(exchange)
                await offer_a_heads_up(exchange)
            reply = await held.reply(key, before=before, replaces_last_turn=rewinds)
            return reply.model_copy(update={"commands": exchange.trace.commands}) if turn.explain else reply

    async def _confirm(self, session: Session, key: UUID, approve: bool) -> Reply:
        async with self._sessions.hold(session) as held:
            await dispatch(held.exchange, e.Active())
            return await pipeline.press(held.exchange, key, approve) or await held.reply()

    async def _extend(self, session: Session) -> DialogueState:
        async with self._sessions.hold(session) as held:
            await dispatch(held.exchange, e.Active(), e.Extended())
            if held.exchange.state.customer:
                # The bank's token has an idle clock of its own.
                with suppress(BankError):
                    await held.exchange.bank.accounts()
            await held.save()
            return held.exchange.state

    async def _status(self, session: Session, state: DialogueState) -> SessionStatus:
        exchange = Exchange(self._services, session, state)
        await hand_off.catch_up(exchange)
        return SessionStatus(
            signed_in=state.customer is not None,
            customer_name=state.customer and state.customer.first_name,
            sign_in_lapses_at=state.customer and state.lapses_at(session.tenant),
            expects=state.expects(self._services.clock()),
            confirmation=state.open_confirmation(exchange.now),
            hand_off=exchange.hand_off,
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


async def _settled(exchange: Exchange) -> Exchange:
    await dispatch(exchange, *await orders.catch_up(exchange))
    return exchange


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
