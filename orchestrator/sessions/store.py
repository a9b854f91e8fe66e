"""Loads a session's state for a turn, and stores what came of it before the customer is answered."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import uuid4

from core.bus import SessionBus
from core.replies import Reply
from core.sessions import Session
from core.telemetry import stage
from orchestrator.dialogue.engine import dispatch
from orchestrator.dialogue.events import Silent
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.secrets.masking import redact_reply
from orchestrator.dialogue.state import DialogueState
from orchestrator.errors import SessionClosed
from orchestrator.mood import bearing_of
from orchestrator.records.conversations import ConversationRecords, StoredMessage
from orchestrator.records.turns import TurnRecord
from orchestrator.services import Services
from orchestrator.sessions.live_states import LiveStates
from orchestrator.sessions.stored_state import dump_state, load_state


class LockedSession:
    """A session whose lock is held. Nothing that the exchange changed lasts unless it is saved."""

    def __init__(self, exchange: Exchange, sealed_state: str | None) -> None:
        self.exchange = exchange
        self.sealed_state = sealed_state
        self._found = exchange.state

    async def first_reply(self, request_key: str) -> Reply | None:
        """What a turn that is sent again was answered with, unless that conversation has been closed."""
        exchange = self.exchange
        async with exchange.transaction() as connection:
            found = await ConversationRecords(connection).first_reply(exchange.session.id, request_key)
        if not found:
            return None
        conversation_id, sealed = found
        reply = Reply.model_validate_json(exchange.services.stores.vault.unseal(sealed))
        if conversation_id == exchange.state.conversation_id or reply.intent == "sign_out":
            return reply
        text = "That belongs to a conversation that has been closed."
        return Reply(text=text, intent="refused", signed_in=exchange.state.customer is not None)

    async def reply(
        self,
        request_key: str | None = None,
        *,
        before: DialogueState | None = None,
        replaces_last_turn: bool = False,
    ) -> Reply:
        """Finishes the exchange, and saves it with its messages and the outcomes that it tells of."""
        exchange, vault = self.exchange, self.exchange.services.stores.vault
        bearing = bearing_of(exchange, self._found if exchange.closed else exchange.state)
        reply = exchange.finish(bearing, request_key, before)
        stored = reply if exchange.public else redact_reply(reply)
        reply = reply.model_copy(update={"said": exchange.said})
        messages = [
            StoredMessage(
                role="assistant",
                text=stored.text,
                timestamp=exchange.services.clock(),
                reply=stored,
                trace=exchange.trace,
                request_key=request_key,
                sealed_reply=request_key and vault.seal(reply.model_dump_json()),
            )
        ]
        if exchange.said is not None:
            messages.insert(0, StoredMessage(role="user", text=exchange.said, timestamp=exchange.now))
        await self.save(*messages, told=reply, replaces_last_turn=replaces_last_turn)
        return reply

    async def save(
        self,
        *messages: StoredMessage,
        told: Reply | None = None,
        replaces_last_turn: bool = False,
        end_session: bool = False,
    ) -> None:
        exchange, vault = self.exchange, self.exchange.services.stores.vault
        sealed = None if end_session else vault.seal(dump_state(exchange.state))
        record = TurnRecord(
            conversation=exchange.conversation,
            sealed_state=sealed,
            messages=messages,
            outcomes=[action.outcome(vault, told) for action in exchange.actions] if told else [],
            entries=exchange.entries,
            other_writes=exchange.writes,
            replaces_last_turn=replaces_last_turn,
        )
        with exchange.timed("store"):
            if not await record.save(exchange.services.stores.database, exchange.tenant.id):
                self.sealed_state = None
                raise SessionClosed
        self.sealed_state = sealed
        for event in exchange.events:
            await SessionBus(exchange.services.stores.redis).publish(exchange.session.id, event)
        exchange.entries, exchange.writes, exchange.events = [], [], []


class SessionStore:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._vault = services.stores.vault
        self._live = LiveStates(services.stores.redis)

    async def open(self, session: Session) -> None:
        sealed = self._vault.seal(dump_state(DialogueState(uuid4(), self._services.clock())))
        async with self._services.stores.database.tenant(session.tenant.id) as connection:
            await ConversationRecords(connection).open_session(session.id, sealed)

    async def peek(self, session: Session) -> DialogueState:
        """The state as the next turn will find it, without waiting for one that is under way."""
        sealed = await self._live.peek(session.id) or await self.lasting_copy(session)
        state = self._unsealed(sealed)
        if self._services.clock() < state.lapses_at(session.tenant):
            return state
        ahead = Exchange(self._services, session, state)
        ahead.apply(Silent(lapsed=True))
        return ahead.state

    @asynccontextmanager
    async def hold(self, session: Session) -> AsyncIterator[LockedSession]:
        with stage("turn", tenant=session.tenant.id):
            await self._services.banks.features.refresh(session.tenant)
            async with self._live.hold(session.id) as lease:
                sealed = lease.sealed_state or await self.lasting_copy(session)
                held = LockedSession(Exchange(self._services, session, self._unsealed(sealed)), sealed)
                # A save that fails may have been committed all the same, so then PostgreSQL's copy decides.
                lease.sealed_state = None
                await _lapse_if_idle(held)
                yield held
                lease.sealed_state = held.sealed_state

    async def lasting_copy(self, session: Session) -> str | None:
        async with self._services.stores.database.tenant(session.tenant.id) as connection:
            return await ConversationRecords(connection).session_state(session.id)

    def _unsealed(self, sealed: str | None) -> DialogueState:
        if not sealed:
            raise SessionClosed
        return load_state(self._vault.unseal(sealed))


async def _lapse_if_idle(held: LockedSession) -> None:
    exchange = held.exchange
    if exchange.now < exchange.state.lapses_at(exchange.tenant):
        return
    was_signed_in = exchange.state.customer is not None
    await dispatch(exchange, Silent(lapsed=True))
    exchange.answers.clear()
    if was_signed_in:
        await held.save()
