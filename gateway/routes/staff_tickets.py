"""The service requests that customers have made."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StringConstraints

from core.replies import Wire
from gateway.dependencies import ServicesDep
from gateway.routes.staff import PREFIX, MemberDep, record, record_reading
from orchestrator.staff.tickets import TicketQueue
from orchestrator.staff.views import TicketDetail, TicketPage

router = APIRouter(prefix=PREFIX, tags=["staff"])

Reference = Annotated[str, StringConstraints(pattern=r"^R-[0-9]{7}$")]


class Closing(Wire):
    note: str = Field("", max_length=500)
    """The customer is told it when they ask about the request. Secrets in it are masked."""


class RequestSearch(Wire):
    text: str = Field("", max_length=200)
    """Words in any order: of its title, details or note, such as a name or a number."""
    ended: bool = False
    """Only those that were closed or withdrawn."""
    after: Reference | None = None
    """The last of the page before."""


@router.get("/requests")
async def open_requests(
    member: MemberDep, services: ServicesDep, after: Reference | None = None
) -> TicketPage:
    """The open service requests, oldest first, 25 at a time. `after` is the last of the page before."""
    page = await TicketQueue(services.stores, member).page(after)
    if page.tickets:
        await record_reading(services, member, "staff_read_requests")
    return page


@router.post("/requests/search")
async def search_requests(search: RequestSearch, member: MemberDep, services: ServicesDep) -> TicketPage:
    """Service requests that fit, open or not, newest first, 25 at a time."""
    page = await TicketQueue(services.stores, member).search(
        search.text, search.after, only_ended=search.ended
    )
    await record(services, member, "staff_searched", what="requests", found=str(len(page.tickets)))
    return page


@router.get("/requests/{reference}")
async def find_request(reference: Reference, member: MemberDep, services: ServicesDep) -> TicketDetail:
    """One service request, open or not."""
    ticket = await TicketQueue(services.stores, member).find(reference)
    await record_reading(services, member, "staff_read_request", reference=reference)
    return ticket


@router.post("/requests/{reference}/close")
async def close_request(
    reference: Reference, member: MemberDep, services: ServicesDep, body: Closing | None = None
) -> TicketDetail:
    """Closes it, with any note for the customer; 409 if a colleague or the customer was first."""
    return await TicketQueue(services.stores, member).close(reference, body.note if body else "")
