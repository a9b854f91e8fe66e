"""The queue, live chat, and requests for a call back or a written reply."""

from uuid import UUID

from fastapi import APIRouter
from pydantic import StrictBool

from core.events import ClientId, Text
from core.replies import Wire
from gateway.dependencies import ServicesDep
from gateway.problems import Problem
from gateway.routes.staff import PREFIX, MemberDep, record_reading
from orchestrator.records import audit
from orchestrator.staff.contact_requests import ContactRecords
from orchestrator.staff.hand_offs import HandOffRecords
from orchestrator.staff.members import Members
from orchestrator.staff.ticket_records import TicketRecords
from orchestrator.staff.views import Queue

router = APIRouter(prefix=PREFIX, tags=["staff"])


class Duty(Wire):
    on_duty: StrictBool


class StaffMessage(Wire):
    text: Text
    client_id: ClientId | None = None


@router.get("/queue")
async def queue(member: MemberDep, services: ServicesDep) -> Queue:
    """Who waits, who is with a person, and who asked to be contacted. Asking keeps the caller present."""
    stores = services.stores
    on_duty, colleagues = await Members(stores).check_in(member)
    async with stores.database.tenant(member.tenant.id) as connection:
        entries = await HandOffRecords(connection).queue_of(member, stores.redis)
        contacts = ContactRecords(connection, stores.vault)
        requests, due = await contacts.open_ones(), await contacts.count_open()
        tickets_due = await TicketRecords(connection, stores.vault).count_open()
    if entries or requests:
        await record_reading(services, member, "staff_read_queue")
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
async def hand_back(hand_off_id: UUID, member: MemberDep, services: ServicesDep) -> None:
    """Gives the conversation back to the banker."""
    await services.banker.live_chat.hand_back(member, hand_off_id)


@router.delete("/contact-requests/{request_id}", status_code=204)
async def close_contact_request(request_id: UUID, member: MemberDep, services: ServicesDep) -> None:
    """Marks a call back or a written reply as done, and forgets the number or address."""
    async with services.stores.database.tenant(member.tenant.id) as connection:
        if not await ContactRecords(connection, services.stores.vault).close(request_id):
            detail = "That request is done already, or the customer has changed or cancelled it."
            raise Problem(404, "unknown_contact_request", detail)
        await audit.append(connection, [member.did("contact_request_done", request=str(request_id))])
