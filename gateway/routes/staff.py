"""Staff's sign-in, and what every one of their routes asks for."""

from typing import Annotated, Self

from fastapi import APIRouter, Depends, Request
from pydantic import Field, model_validator

from core.replies import Wire
from gateway.dependencies import ServicesDep, TokenDep
from gateway.problems import Problem
from gateway.rate_limits import address_of
from gateway.routes.sessions import Assertion
from gateway.services import GatewayServices
from orchestrator.records.audit import AuditLog
from orchestrator.staff.errors import StaffRefused
from orchestrator.staff.members import Member, Members
from orchestrator.staff.views import StaffProfile, StaffSignIn

PREFIX = "/v1/staff"

router = APIRouter(prefix=PREFIX, tags=["staff"])

_REQUESTS_PER_MINUTE = 600
_SIGN_INS_PER_MINUTE = 60
_SAME_READING_SECONDS = 300


class StaffCredentials(Wire):
    key: str | None = Field(None, max_length=200)
    """From `banker tenant key add`."""
    tenant: str | None = Field(None, max_length=64)
    assertion: Assertion | None = None
    """The bank's single sign-on JWT, for its staff audience."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if not bool(self.tenant) == bool(self.assertion) != bool(self.key):
            raise ValueError("send either key, or tenant and assertion")
        return self


async def _member(request: Request, token: TokenDep, services: ServicesDep) -> Member:
    try:
        member = await Members(services.stores).identify(token)
    except StaffRefused:
        await services.guard.count_address(request)
        raise
    # Not by address, since a whole contact centre may share one.
    holder = f"{member.tenant.id}:{member.id}"
    await services.limits.spend("requests by this member of staff", holder, _REQUESTS_PER_MINUTE)
    return member


MemberDep = Annotated[Member, Depends(_member)]


async def _admin(member: MemberDep) -> Member:
    if member.role != "admin":
        raise Problem(403, "admins_only", "Only an admin may do this.")
    return member


AdminDep = Annotated[Member, Depends(_admin)]


async def record(services: GatewayServices, member: Member, event: str, **details: str) -> None:
    await AuditLog(services.stores.database, member.tenant.id).write(member.did(event, None, **details))


async def record_reading(services: GatewayServices, member: Member, event: str, **details: str) -> None:
    """The console asks again every second or two, so the same reading is recorded every few minutes."""
    redis = services.stores.redis
    key = ":".join(["staff-read", member.token_digest, event, *details.values()])
    if not await redis.exists(key):
        await record(services, member, event, **details)
        await redis.set(key, 1, ex=_SAME_READING_SECONDS)


@router.post("/sign-in")
async def staff_sign_in(body: StaffCredentials, request: Request, services: ServicesDep) -> StaffSignIn:
    """Exchanges a staff key or a single sign-on assertion for a token that lasts 12 hours."""
    await services.limits.spend("staff sign-ins from this address", address_of(request), _SIGN_INS_PER_MINUTE)
    members = Members(services.stores)
    if body.tenant and body.assertion:
        tenant = await services.stores.tenants.get(body.tenant)
        verified = await services.assertions.accept(tenant, body.assertion, staff=True)
        shift = await members.sign_in_with_assertion(tenant, verified)
    else:
        shift = await members.sign_in_with_key(body.key or "")
    member, tenant = shift.member, shift.member.tenant
    profile = StaffProfile(
        name=member.name,
        role=member.role,
        bank_name=tenant.name,
        banker_name=tenant.persona.name,
        color=tenant.branding.color,
        time_zone=tenant.time_zone.key,
    )
    return StaffSignIn(token=shift.token, expires_at=shift.expires_at, profile=profile)


@router.post("/sign-out", status_code=204)
async def staff_sign_out(member: MemberDep, services: ServicesDep) -> None:
    """Revokes the token. Their conversations go back to the queue."""
    await Members(services.stores).sign_out(member)
    await services.banker.live_chat.let_go(member)
