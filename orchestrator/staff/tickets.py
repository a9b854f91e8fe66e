"""Who may see and change a ticket. A change is stored together with its audit entry and its webhook."""

from uuid import UUID

from pydantic import JsonValue

from core.database import Connection, storable
from core.redaction import redact_secrets
from core.replies import Message
from core.stores import Stores
from core.tenants import Tenant
from core.tickets import MOST_OPEN, Assurance, ContactStanding, NewTicket, Ticket, TooManyTickets
from core.vault import Vault
from orchestrator.records import audit
from orchestrator.records.conversations import Conversation, ConversationRecords
from orchestrator.staff import webhook
from orchestrator.staff.contact_requests import ContactRecords
from orchestrator.staff.errors import TicketNotOpen, UnknownTicket
from orchestrator.staff.identities import folded
from orchestrator.staff.members import Member
from orchestrator.staff.search import Term, terms_of
from orchestrator.staff.ticket_records import TicketRecords
from orchestrator.staff.views import TicketDetail, TicketPage

MOST_OPEN_OF_VISITORS = 500
"""For a tenant. Anyone can be a visitor, over and over."""

_PAGE = 25
_UNSEALED_AT_ONCE = 100


class TicketDesk:
    """The `Desk` of whoever is in this conversation."""

    def __init__(
        self, stores: Stores, tenant: Tenant, conversation: Conversation, assurance: Assurance
    ) -> None:
        self._stores = stores
        self._tenant = tenant
        # In the turn that signs a customer out, the conversation still has their name.
        self._asker = conversation._replace(customer=None) if assurance == "visitor" else conversation
        self._assurance: Assurance = assurance if self._asker.customer else "visitor"

    async def own(self) -> list[Ticket]:
        async with self._stores.database.tenant(self._tenant.id) as connection:
            found = await TicketRecords(connection, self._stores.vault).own(self._asker)
        return [self._shown(ticket) for ticket in reversed(found)]

    async def find(self, reference: str) -> Ticket | None:
        async with self._stores.database.tenant(self._tenant.id) as connection:
            found = await TicketRecords(connection, self._stores.vault).with_reference(reference)
        return self._shown(found) if found and found.customer in (None, self._asker.customer) else None

    async def file(self, key: UUID, ticket: NewTicket) -> Ticket:
        async with self._stores.database.tenant(self._tenant.id) as connection:
            records = TicketRecords(connection, self._stores.vault)
            await records.lock()
            if earlier := await records.with_key(key):
                return self._shown(earlier)
            await self._check_room(records)
            filed = await records.add(key, self._asker, self._assurance, ticket)
            await _announce(connection, self._stores.vault, self._tenant, filed, "request.created")
            entry = self._entry("request_created", filed, request=filed.name, assurance=filed.assurance)
            await audit.append(connection, [entry])
        return self._shown(filed)

    async def withdraw(self, reference: str) -> Ticket:
        """Raises UnknownTicket unless it is one of `own`."""
        async with self._stores.database.tenant(self._tenant.id) as connection:
            records = TicketRecords(connection, self._stores.vault)
            found = await records.with_reference(reference)
            if not found or not self._is_own(found):
                raise UnknownTicket
            if withdrawn := await records.end(reference, "withdrawn"):
                await _announce(connection, self._stores.vault, self._tenant, withdrawn, "request.withdrawn")
                await audit.append(connection, [self._entry("request_withdrawn", withdrawn)])
            # Staff may have closed it since it was found.
            return self._shown(withdrawn or await records.with_reference(reference) or found)

    async def contact_requests(self) -> list[ContactStanding]:
        async with self._stores.database.tenant(self._tenant.id) as connection:
            return await ContactRecords(connection, self._stores.vault).standings(self._asker)

    async def staff_messages(self) -> list[Message]:
        async with self._stores.database.tenant(self._tenant.id) as connection:
            page = await ConversationRecords(connection).page(self._asker.id, last=100, since_sign_in=True)
        return [message for message in page.messages if message.role == "staff"]

    async def _check_room(self, records: TicketRecords) -> None:
        if await records.count_open_of(self._asker) >= MOST_OPEN:
            raise TooManyTickets(
                f"You have {MOST_OPEN} requests open, which is the most that I can pass on at a time."
            )
        if not self._asker.customer and await records.count_open_of_visitors() >= MOST_OPEN_OF_VISITORS:
            raise TooManyTickets("Right now I can pass on requests only for customers who have signed in.")

    def _is_own(self, ticket: TicketDetail) -> bool:
        if ticket.customer:
            return ticket.customer == self._asker.customer
        return ticket.conversation_id == self._asker.id

    def _shown(self, ticket: TicketDetail) -> Ticket:
        """Whoever signs in may not be the visitor, and what they are told becomes part of their history."""
        is_asker = self._is_own(ticket) and ticket.customer == self._asker.customer
        hidden = set() if is_asker else {"details", "note"}
        return Ticket(**ticket.model_dump(include=Ticket.model_fields.keys() - hidden))

    def _entry(self, event: str, ticket: TicketDetail, **details: str) -> audit.Entry:
        details = {"reference": ticket.reference, **details}
        return audit.Entry(
            event=event, actor=self._asker.customer, session_id=self._asker.session_id, details=details
        )


class TicketQueue:
    """All of a tenant's tickets, for a member of its staff."""

    def __init__(self, stores: Stores, member: Member) -> None:
        self._stores = stores
        self._member = member

    async def page(self, after: str | None) -> TicketPage:
        async with self._stores.database.tenant(self._member.tenant.id) as connection:
            records = TicketRecords(connection, self._stores.vault)
            found, due = await records.open_ones(after, _PAGE + 1), await records.count_open()
        return TicketPage(tickets=found[:_PAGE], more=len(found) > _PAGE, due=due)

    async def search(self, text: str, after: str | None, *, only_ended: bool) -> TicketPage:
        """Newest first. What they say is sealed, so they are opened in turn until a page is full."""
        terms, found = terms_of(text), list[TicketDetail]()
        async with self._stores.database.tenant(self._member.tenant.id) as connection:
            records = TicketRecords(connection, self._stores.vault)
            while len(found) <= _PAGE and (batch := await records.latest(after, _UNSEALED_AT_ONCE)):
                found += [
                    ticket
                    for ticket in batch
                    if (ticket.closed_at or not only_ended) and _holds(ticket, terms)
                ]
                after = batch[-1].reference
            return TicketPage(tickets=found[:_PAGE], more=len(found) > _PAGE, due=await records.count_open())

    async def find(self, reference: str) -> TicketDetail:
        async with self._stores.database.tenant(self._member.tenant.id) as connection:
            found = await TicketRecords(connection, self._stores.vault).with_reference(reference)
        if not found:
            raise UnknownTicket
        return found

    async def close(self, reference: str, note: str) -> TicketDetail:
        """Raises TicketNotOpen if a colleague or the customer was first."""
        member, vault = self._member, self._stores.vault
        note = redact_secrets(storable(note).strip())
        async with self._stores.database.tenant(member.tenant.id) as connection:
            if closed := await TicketRecords(connection, vault).end(reference, "closed", member.name, note):
                await _announce(
                    *(connection, vault, member.tenant, closed, "request.closed"),
                    note=closed.note,
                    staff_name=member.name,
                )
                entry = member.did("request_closed", closed.session_id, reference=reference)
                await audit.append(connection, [entry])
                return closed
        raise TicketNotOpen((await self.find(reference)).closed_by)


def _holds(ticket: TicketDetail, terms: list[Term]) -> bool:
    about = (ticket.reference, ticket.name, ticket.title, ticket.customer, ticket.closed_by)
    told = (*ticket.details.values(), ticket.said, ticket.note)
    text = " ".join(folded(part) for part in (*about, *told) if part)
    return all(folded(term.text) in text or (term.digits and term.digits in text) for term in terms)


async def _announce(
    connection: Connection, vault: Vault, tenant: Tenant, ticket: TicketDetail, event: str, **more: JsonValue
) -> None:
    """Each event tells the whole ticket, since they may arrive in any order."""
    asker = Conversation(ticket.conversation_id, ticket.session_id, ticket.customer)
    told = ticket.model_dump(include={"reference", "name", "title", "details", "said", "assurance"})
    await webhook.announce(connection, vault, tenant, asker, event, ticket_id=ticket.id, **told, **more)
