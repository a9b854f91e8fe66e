"""The queue, live chat, and requests for a call back or a written reply."""

from uuid import UUID

from fastapi import APIRouter
from pydantic import Field, StrictBool

from core.database import storable
from core.events import ClientId, Text
from core.redaction import redact_secrets
from core.replies import Wire
from gateway.dependencies import ServicesDep
from gateway.problems import Problem
from gateway.routes.staff import PREFIX, MemberDep, record_reading
from orchestrator.records import audit
from orchestrator.staff.contact_requests import ContactRecords, Step
from orchestrator.staff.hand_offs import HandOffRecords
from orchestrator.staff.members import Members
from orchestrator.staff.ticket_records import TicketRecords
from orchestrator.staff.views import ContactRequest, Queue, QueueEntry
from orchestrator.understanding.contacts import read_phone

router = APIRouter(prefix=PREFIX, tags=["staff"])


class Duty(Wire):
    on_duty: StrictBool


class StaffMessage(Wire):
    text: Text
    client_id: ClientId | None = None


class HandBack(Wire):
    seen: int | None = Field(None, ge=0, lt=2**63)
    """The `id` of the last message that the member has been shown."""


class CallBack(Wire):
    phone: str = Field(max_length=60)
    note: str = Field("", max_length=500)


@router.get("/queue")
async def queue(member: MemberDep, services: ServicesDep) -> Queue:
    """Who waits, who is with a person, and who asked to be contacted. Asking keeps the caller present."""
    stores = services.stores
    on_duty, colleagues = await Members(stores).check_in(member)
    async with stores.database.tenant(member.tenant.id) as connection:
        entries = await HandOffRecords(connection).queue_of(member, stores)
        contacts = ContactRecords(connection, stores.vault)
        requests, due = await contacts.open_ones(member), await contacts.count_open()
        tickets_due = await TicketRecords(connection, stores.vault).count_open()
    if entries or requests:
        await record_reading(services, member, "staff_read_queue")
    cards: list[QueueEntry | ContactRequest] = [*entries, *requests]
    for served in {card.conversation_id for card in cards if card.identity}:
        await record_reading(services, member, "staff_read_identity", conversation=str(served))
    return Queue(
        on_duty=on_duty,
        colleagues=colleagues,
        hand_offs=[entry for entry in entries if entry.customer != "left"],
        left=[entry for entry in entries if entry.customer == "left"],
        contact_requests=requests,
        contact_requests_due=due,
        service_requests_due=tickets_due,
    )


@router.post("/duty", status_code=204)
async def set_duty(body: Duty, member: MemberDep, services: ServicesDep) -> None:
    """Goes on or off duty. Customers join the queue only while someone is on duty."""
    await Members(services.stores).set_duty(member, body.on_duty)


@router.post("/hand-offs/{hand_off_id}/claim", status_code=204)
async def claim(hand_off_id: UUID, member: MemberDep, services: ServicesDep) -> None:
    """Takes a waiting conversation; 409 if someone else was first."""
    await services.banker.live_chat.claim(member, hand_off_id)


@router.post("/hand-offs/{hand_off_id}/messages", status_code=204)
async def write(hand_off_id: UUID, body: StaffMessage, member: MemberDep, services: ServicesDep) -> None:
    """Writes to the customer of a conversation that the caller has claimed, once for each `client_id`."""
    await services.banker.live_chat.say(member, hand_off_id, body.text, body.client_id)


@router.post("/hand-offs/{hand_off_id}/hand-back", status_code=204)
async def hand_back(
    hand_off_id: UUID, member: MemberDep, services: ServicesDep, body: HandBack | None = None
) -> None:
    """Gives the conversation back to the banker; 409 if the customer has written since `seen`."""
    await services.banker.live_chat.hand_back(member, hand_off_id, body.seen if body else None)


@router.post("/hand-offs/{hand_off_id}/call-back", status_code=204)
async def add_call_back(hand_off_id: UUID, body: CallBack, member: MemberDep, services: ServicesDep) -> None:
    """Files a call back for the customer of a conversation that the caller has, or had until it ended."""
    if not (phone := read_phone(storable(body.phone), member.tenant.locale)):
        raise Problem(422, "invalid_request", "That number can't be dialled. Give it with its area code.")
    note = redact_secrets(storable(body.note).strip()) or None
    async with services.stores.database.tenant(member.tenant.id) as connection:
        conversation = await HandOffRecords(connection).conversation_held(hand_off_id, member)
        records = ContactRecords(connection, services.stores.vault)
        await records.add(member.tenant, conversation, "call_back", phone.value, False, note)
        entry = member.did("contact_requested", conversation.session_id, kind="call_back")
        await audit.append(connection, [entry])


@router.get("/contact-requests/done")
async def done_contact_requests(member: MemberDep, services: ServicesDep) -> list[ContactRequest]:
    """The latest 200 that were marked done in the last day, which can be reopened."""
    async with services.stores.database.tenant(member.tenant.id) as connection:
        done = await ContactRecords(connection, services.stores.vault).lately_done()
    if done:
        await record_reading(services, member, "staff_read_queue")
    return done


@router.post("/contact-requests/{request_id}/{step}", status_code=204)
async def advance_contact_request(
    request_id: UUID, step: Step, member: MemberDep, services: ServicesDep
) -> None:
    """`take`, `put-back`, `no-answer`, `done` or `reopen`; 409 if a colleague or the customer was first."""
    async with services.stores.database.tenant(member.tenant.id) as connection:
        if not await ContactRecords(connection, services.stores.vault).advance(request_id, step, member):
            detail = "A colleague has that request or has done it, or the customer has changed it."
            raise Problem(409, "contact_request_changed", detail)
        entry = member.did(f"contact_request_{step.replace('-', '_')}", request=str(request_id))
        await audit.append(connection, [entry])


@router.delete("/contact-requests/{request_id}", status_code=204)
async def close_contact_request(request_id: UUID, member: MemberDep, services: ServicesDep) -> None:
    """Marks a call back or a written reply as done, and forgets the number or address at once."""
    async with services.stores.database.tenant(member.tenant.id) as connection:
        if not await ContactRecords(connection, services.stores.vault).close(request_id, "done"):
            detail = "That request is done already, or the customer has changed or cancelled it."
            raise Problem(404, "unknown_contact_request", detail)
        await audit.append(connection, [member.did("contact_request_done", request=str(request_id))])
