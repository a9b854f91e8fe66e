"""Conversations, the audit log and the figures."""

from collections.abc import AsyncIterator
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from gateway.dependencies import ServicesDep
from gateway.problems import Problem
from gateway.routes.staff import PREFIX, AdminDep, MemberDep, record, record_reading
from orchestrator.records import audit_export
from orchestrator.records.audit import AuditLog, BrokenChain
from orchestrator.staff import audit_pages
from orchestrator.staff.figures import count_figures
from orchestrator.staff.search import Archive, Search
from orchestrator.staff.views import (
    AuditPage,
    ChainVerdict,
    ConversationDetail,
    ConversationPage,
    Figures,
)

router = APIRouter(prefix=PREFIX, tags=["staff"])

Days = Annotated[int, Query(ge=1, le=366)]
Name = Annotated[str | None, Query(max_length=300, pattern=r"^[^\x00]+$")]


# Searches are posted, so that a customer's words reach no proxy's log.
@router.post("/conversations/search")
async def search_conversations(search: Search, member: MemberDep, services: ServicesDep) -> ConversationPage:
    """Conversations that fit, newest first, 50 at a time."""
    page = await Archive(services.stores, member.tenant).find(search)
    await record(services, member, "staff_searched", found=str(len(page.conversations)))
    return page


@router.post("/conversations/export", response_class=StreamingResponse)
async def export_conversations(search: Search, member: AdminDep, services: ServicesDep) -> StreamingResponse:
    """Their messages as CSV. For admins."""
    await record(services, member, "staff_exported", what="conversations")
    return _csv("conversations", Archive(services.stores, member.tenant).as_csv(search))


@router.get("/conversations/{conversation_id}")
async def read_conversation(
    conversation_id: UUID,
    member: MemberDep,
    services: ServicesDep,
    before: Annotated[int | None, Query(ge=1, lt=2**63)] = None,
) -> ConversationDetail:
    """A redacted transcript, with its tool calls, citations and timings, 1,000 messages at a time."""
    conversation = await Archive(services.stores, member.tenant).read(conversation_id, before)
    await record_reading(services, member, "staff_read_conversation", conversation=str(conversation_id))
    return conversation


@router.get("/audit")
async def read_audit_log(
    member: AdminDep,
    services: ServicesDep,
    event: Name = None,
    actor: Name = None,
    session_id: str | None = None,
    before: Annotated[int | None, Query(ge=1, lt=2**63)] = None,
) -> AuditPage:
    """Entries of the audit log, newest first, 100 at a time. For admins."""
    await record_reading(services, member, "staff_read_audit")
    try:
        session = UUID(session_id) if session_id else None
    except ValueError:
        detail = "That isn't a session id. One has 36 characters, and a conversation's page links to its own."
        raise Problem(422, "invalid_request", detail) from None
    return await audit_pages.read_page(
        services.stores.database,
        member.tenant.id,
        before=before,
        event=event,
        actor=actor,
        session_id=session,
    )


@router.post("/audit/verify")
async def verify_audit_log(member: AdminDep, services: ServicesDep) -> ChainVerdict:
    """Checks that no entry was changed or removed. For admins."""
    try:
        head = await AuditLog(services.stores.database, member.tenant.id).verify()
        detail = f"The chain is valid: none of its {head.position:,} entries was changed or removed."
        verdict = ChainVerdict(valid=True, detail=detail, last_hash=head.hash)
    except BrokenChain as error:
        verdict = ChainVerdict(valid=False, detail=str(error))
    await record(services, member, "staff_verified_audit", valid="yes" if verdict.valid else "no")
    return verdict


@router.post("/audit/export", response_class=StreamingResponse)
async def export_audit_log(member: AdminDep, services: ServicesDep) -> StreamingResponse:
    """The whole audit log as CSV. For admins."""
    await record(services, member, "staff_exported", what="audit")
    return _csv("audit", audit_export.as_csv(AuditLog(services.stores.database, member.tenant.id).read()))


@router.get("/figures")
async def figures(member: AdminDep, services: ServicesDep, days: Days = 30) -> Figures:
    """Conversations, intents, tasks, answer gap and model cost. For admins."""
    await record_reading(services, member, "staff_read_figures")
    return await count_figures(services.stores.database, member.tenant, days)


def _csv(name: str, lines: AsyncIterator[str]) -> StreamingResponse:
    async def marked() -> AsyncIterator[str]:
        yield "\ufeff"  # or Excel would not take it for UTF-8
        async for line in lines:
            yield line

    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return StreamingResponse(marked(), media_type="text/csv", headers=headers)
