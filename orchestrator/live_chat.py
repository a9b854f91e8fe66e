"""The staff's side of a hand-off. Each step takes the session's turn, so it works through any gateway."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from uuid import UUID

from core.bus import SessionBus
from core.database import storable
from core.events import HandOff, ReplyEvent
from core.replies import Reply
from core.sessions import Session
from core.tenants import Tenant
from orchestrator.dialogue.engine import dispatch, handle
from orchestrator.dialogue.events import HandOffEnded, PersonJoined, PersonWrote
from orchestrator.dialogue.handlers import orders
from orchestrator.dialogue.handlers.hand_off import offer_a_callback
from orchestrator.dialogue.secrets import showing
from orchestrator.errors import SessionBusy, SessionClosed
from orchestrator.records import audit
from orchestrator.records.conversations import ConversationRecords, StoredMessage
from orchestrator.services import Services
from orchestrator.sessions.store import LockedSession, SessionStore
from orchestrator.staff.errors import HandOffOver, HandOffTaken, UnseenMessage
from orchestrator.staff.hand_offs import HandOffRecords
from orchestrator.staff.members import Member
from orchestrator.tasks.human import contact_details
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.staff_news import CALLBACK_NAMES

_NOBODY_CAME = "I'm sorry, nobody is free to chat here after all."
_PERSON_LEFT = "I'm sorry, the person who was with you has had to leave, and nobody else is free to chat."
_NOT_ANSWERED = "Your last message hasn't been answered, so please send it again if I can help with it."


class LiveChat:
    def __init__(self, services: Services, sessions: SessionStore) -> None:
        self._database = services.stores.database
        self._bus = SessionBus(services.stores.redis)
        self._sessions = sessions

    async def claim(self, member: Member, hand_off: UUID) -> None:
        """Of several who try at once, one gets it and the others get HandOffTaken."""
        async with self._holding(member.tenant, hand_off) as held:
            exchange = held.exchange
            exchange.writes.append(lambda connection: HandOffRecords(connection).claim(hand_off, member))
            exchange.entries.append(member.did("hand_off_claimed", exchange.session.id))
            exchange.events.append(HandOff(status="with_staff", staff_name=member.name))
            await handle(exchange, *await orders.catch_up(exchange), PersonJoined(member.name))
            await self._tell(held, await held.reply())

    async def say(self, member: Member, hand_off: UUID, text: str, client_id: str | None = None) -> None:
        """Secrets are masked for both sides, so the customer reads the same after a reload."""
        async with self._holding(member.tenant, hand_off) as held:
            exchange = held.exchange
            _insist_on_holder(held, hand_off, member)
            key = client_id and f"staff:{storable(client_id)}"
            if key and await self._has_arrived(exchange.session, key):
                return
            await dispatch(exchange, PersonWrote())
            exchange.entries.append(member.did("staff_replied", exchange.session.id))
            reply = Reply(
                text=await showing.staffs_words(exchange, storable(text).strip()),
                intent="human",
                signed_in=exchange.state.customer is not None,
                staff_name=member.name,
            )
            await held.save(
                StoredMessage(
                    role="staff", text=reply.text, timestamp=exchange.now, reply=reply, request_key=key
                )
            )
            await self._tell(held, reply)

    async def _has_arrived(self, session: Session, request_key: str) -> bool:
        async with self._database.tenant(session.tenant.id) as connection:
            return await ConversationRecords(connection).first_reply(session.id, request_key) is not None

    async def hand_back(self, member: Member, hand_off: UUID, seen: int | None = None) -> None:
        """Raises UnseenMessage if the customer has written since the message `seen`."""
        async with self._holding(member.tenant, hand_off) as held:
            exchange = held.exchange
            async with exchange.transaction() as connection:
                records = HandOffRecords(connection)
                await records.check_holder(hand_off, member)
                if seen is not None and await records.wrote_after(hand_off, seen):
                    raise UnseenMessage
                may_be_unread = seen is None and (await records.progress(hand_off)).unanswered
            _insist_on_holder(held, hand_off, member)
            exchange.entries.append(member.did("hand_off_handed_back", exchange.session.id))
            await handle(exchange, HandOffEnded("handed_back"))
            if may_be_unread:
                exchange.say(Answer(_NOT_ANSWERED, "apologetic", public=True))
            await self._tell(held, await held.reply())

    async def let_go(self, member: Member) -> None:
        """Requeues their customers at once: a console of theirs that has closed still counts for a while."""
        async with self._database.tenant(member.tenant.id) as connection:
            requeued = await HandOffRecords(connection).requeue_orphans(leaving=member.id)
            await audit.append(
                connection, [audit.Entry(event="hand_off_requeued", session_id=each) for each in requeued]
            )

    async def tidy(self, tenant: Tenant) -> None:
        """Leaves nobody waiting for someone who has gone, and tells those who wait their new places."""
        async with self._database.tenant(tenant.id) as connection:
            if not await connection.fetchval("SELECT pg_try_advisory_xact_lock(6, hashtext($1))", tenant.id):
                return  # another gateway is at it
            records = HandOffRecords(connection)
            deserted = await records.end_deserted(tenant.sign_in.idle_minutes)
            requeued = await records.requeue_orphans()
            in_vain, places = await records.waiting_in_vain(), await records.new_places()
            await audit.append(
                connection,
                [
                    audit.Entry(event=event, session_id=session_id)
                    for event, sessions in (("hand_off_deserted", deserted), ("hand_off_requeued", requeued))
                    for session_id in sessions
                ],
            )
        for session_id in deserted:
            await self._bus.publish(session_id, HandOff(status="ended"))
        for session_id, place in places:
            await self._bus.publish(session_id, HandOff(status="waiting", place=place))
        for hand_off in in_vain:
            with suppress(HandOffOver, HandOffTaken, SessionBusy):
                async with self._holding(tenant, hand_off) as held:
                    await self._give_up(held, hand_off)

    async def _give_up(self, held: LockedSession, hand_off: UUID) -> None:
        exchange = held.exchange
        async with exchange.transaction() as connection:
            progress = await HandOffRecords(connection).progress(hand_off)
        due = [each.kind for each in await exchange.desk().contact_requests() if each.status == "open"]
        _insist_on_holder(held, hand_off, None)
        await handle(exchange, *await orders.catch_up(exchange), HandOffEnded("unanswered"))
        told = [
            _PERSON_LEFT if progress.was_requeued else _NOBODY_CAME,
            *([_NOT_ANSWERED] if progress.unanswered else []),
            *(f"Your {CALLBACK_NAMES[kind]} still stands." for kind in dict.fromkeys(due)),
        ]
        answer = contact_details(exchange.tenant, " ".join(told))
        exchange.say(answer if due else offer_a_callback(answer))
        await self._tell(held, await held.reply())

    @asynccontextmanager
    async def _holding(self, tenant: Tenant, hand_off: UUID) -> AsyncIterator[LockedSession]:
        async with self._database.tenant(tenant.id) as connection:
            session_id = await HandOffRecords(connection).session_of(hand_off)
        if not session_id:
            raise HandOffOver
        try:
            async with self._sessions.hold(Session(session_id, tenant)) as held:
                if held.exchange.state.hand_off != hand_off:
                    raise HandOffOver
                yield held
        except SessionClosed:
            raise HandOffOver from None

    async def _tell(self, held: LockedSession, reply: Reply) -> None:
        await self._bus.publish(held.exchange.session.id, ReplyEvent(**dict(reply)))


def _insist_on_holder(held: LockedSession, hand_off: UUID, member: Member | None) -> None:
    held.exchange.writes.append(lambda connection: HandOffRecords(connection).check_holder(hand_off, member))
