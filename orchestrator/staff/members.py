"""Who the staff are: their keys, their sign-ins, and who is on duty.

Keys and tokens are long and random, so a plain hash is all that is stored. Each names its tenant.
"""

import hashlib
import re
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from core.assertions import Verified
from core.database import Database
from core.errors import BankerError
from core.stores import Stores
from core.tenant_store import UnknownTenant
from core.tenants import Tenant
from orchestrator.records import audit
from orchestrator.staff.errors import StaffRefused
from orchestrator.staff.views import Role

# A browser lets a tab in the background ask only once a minute.
PRESENT = "seen_at > now() - interval '90 seconds' AND expires_at > now()"

_SHIFT = timedelta(hours=12)
_LONGEST_NAME = 60
_SECRET = re.compile(r"vb[ks]_([a-z0-9-]{1,63})_[0-9a-f]{48}")


@dataclass(frozen=True)
class Member:
    """Someone who is signed in to the console."""

    tenant: Tenant
    id: str
    """Their name in the audit log."""
    name: str
    """What customers see."""
    role: Role
    token_digest: str

    def did(self, event: str, session_id: UUID | None = None, **details: str) -> audit.Entry:
        return audit.Entry(event=event, actor=self.id, session_id=session_id, details=details)


class Shift(NamedTuple):
    member: Member
    token: str
    expires_at: datetime


class Key(NamedTuple):
    id: str
    name: str
    role: Role
    created_at: datetime
    used_at: datetime | None


class StaffKeys:
    def __init__(self, database: Database, tenant_id: str) -> None:
        self._database = database
        self._tenant_id = tenant_id

    async def add(self, name: str, role: Role) -> str:
        """The key, which can't be shown again."""
        if not name or name != _shown(name):
            raise BankerError(f"A name must have 1 to {_LONGEST_NAME} printable characters.")
        key, key_id = f"vbk_{self._tenant_id}_{secrets.token_hex(24)}", secrets.token_hex(4)
        async with self._database.tenant(self._tenant_id) as connection:
            await connection.execute(
                "INSERT INTO staff_keys (id, digest, name, role) VALUES ($1, $2, $3, $4)",
                *(key_id, _digest(key), name, role),
            )
            await audit.append(connection, [_by_operator("staff_key_added", key=key_id, role=role)])
        return key

    async def all(self) -> list[Key]:
        async with self._database.tenant(self._tenant_id) as connection:
            query = "SELECT id, name, role, created_at, used_at FROM staff_keys ORDER BY created_at"
            return [Key(*row) for row in await connection.fetch(query)]

    async def revoke(self, key_id: str) -> None:
        """Also signs out whoever signed in with it."""
        async with self._database.tenant(self._tenant_id) as connection:
            query = "DELETE FROM staff_keys WHERE id = $1 RETURNING true"
            if not await connection.fetchval(query, _shown(key_id)):
                raise BankerError(f"The tenant {self._tenant_id} has no key with the id {key_id!r}.")
            await audit.append(connection, [_by_operator("staff_key_revoked", key=key_id)])


class Members:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores

    async def sign_in_with_key(self, key: str) -> Shift:
        refusal = StaffRefused("That key isn't valid. It may have been revoked.")
        tenant = await self._tenant_of(key, refusal)
        async with self._stores.database.tenant(tenant.id) as connection:
            row = await connection.fetchrow(
                "UPDATE staff_keys SET used_at = now() WHERE digest = $1 RETURNING id, name, role",
                _digest(key),
            )
        if not row:
            raise refusal
        return await self._begin(tenant, f"staff:key:{row['id']}", row["name"], row["role"], row["id"])

    async def sign_in_with_assertion(self, tenant: Tenant, verified: Verified) -> Shift:
        """The gateway has checked the assertion against the staff's audience."""
        role, name = verified.claims.get("role"), verified.claims.get("name")
        if role not in ("agent", "admin"):
            raise StaffRefused("The assertion needs a `role` claim of agent or admin.")
        if not verified.subject.isprintable():
            raise StaffRefused("The assertion's `sub` must be printable text.")
        shown = _shown(name) if isinstance(name, str) else ""
        return await self._begin(tenant, f"staff:sso:{verified.subject}", shown or "A colleague", role, None)

    async def identify(self, token: str) -> Member:
        refusal = StaffRefused("Please sign in to the console.")
        tenant, digest = await self._tenant_of(token, refusal), _digest(token)
        async with self._stores.database.tenant(tenant.id) as connection:
            row = await connection.fetchrow(
                "SELECT staff_id, name, role FROM staff_sessions WHERE digest = $1 AND expires_at > now()",
                digest,
            )
        if not row:
            raise refusal
        return Member(tenant, row["staff_id"], row["name"], row["role"], digest)

    async def sign_out(self, member: Member) -> None:
        async with self._stores.database.tenant(member.tenant.id) as connection:
            await connection.execute("DELETE FROM staff_sessions WHERE digest = $1", member.token_digest)
            await audit.append(connection, [member.did("staff_signed_out")])

    async def set_duty(self, member: Member, on_duty: bool) -> None:
        async with self._stores.database.tenant(member.tenant.id) as connection:
            await connection.execute(
                "UPDATE staff_sessions SET on_duty = $2, seen_at = now() WHERE digest = $1",
                *(member.token_digest, on_duty),
            )
            await audit.append(connection, [member.did("staff_on_duty" if on_duty else "staff_off_duty")])

    async def check_in(self, member: Member) -> tuple[bool, list[str]]:
        """Notes that their console is open. Returns whether they are on duty, and all who are."""
        async with self._stores.database.tenant(member.tenant.id) as connection:
            on_duty = await connection.fetchval(
                "UPDATE staff_sessions SET seen_at = now() WHERE digest = $1 RETURNING on_duty",
                member.token_digest,
            )
            present = await connection.fetch(
                f"SELECT DISTINCT name, staff_id FROM staff_sessions WHERE on_duty AND {PRESENT} ORDER BY 1"
            )
        return bool(on_duty), [row["name"] for row in present]

    async def _begin(self, tenant: Tenant, staff_id: str, name: str, role: Role, key_id: str | None) -> Shift:
        token, expires_at = f"vbs_{tenant.id}_{secrets.token_hex(24)}", datetime.now(UTC) + _SHIFT
        member = Member(tenant, staff_id, name, role, _digest(token))
        async with self._stores.database.tenant(tenant.id) as connection:
            await connection.execute("DELETE FROM staff_sessions WHERE expires_at <= now()")
            await connection.execute(
                """INSERT INTO staff_sessions (digest, key_id, staff_id, name, role, on_duty, expires_at)
                   VALUES ($1, $2, $3, $4, $5, $6, $7)""",
                *(member.token_digest, key_id, staff_id, name, role, role == "agent", expires_at),
            )
            await audit.append(connection, [member.did("staff_signed_in", name=name, role=role)])
        return Shift(member, token, expires_at)

    async def _tenant_of(self, secret: str, refusal: StaffRefused) -> Tenant:
        if not (parts := _SECRET.fullmatch(secret)):
            raise refusal
        try:
            return await self._stores.tenants.get(parts[1])
        except UnknownTenant:
            raise refusal from None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _shown(name: str) -> str:
    return "".join(filter(str.isprintable, name)).strip()[:_LONGEST_NAME]


def _by_operator(event: str, **details: str) -> audit.Entry:
    return audit.Entry(event=event, actor="operator", details=details)
