"""Tenants in PostgreSQL, with their secrets sealed."""

import re
import time
from copy import deepcopy
from typing import Any, NamedTuple

from pydantic import SecretStr

from core.database import Database
from core.errors import BankerError
from core.tenants import TENANT_ID, Tenant
from core.vault import Vault

# A change reaches every process within this time.
_FRESH_SECONDS = 2.0
SECRET_FIELDS = (("bank", "client_secret"), ("hand_off_webhook", "secret"))


class UnknownTenant(BankerError):
    def __init__(self, tenant_id: str) -> None:
        super().__init__(f"There is no tenant {tenant_id[:64]!r}.")


class _Reading(NamedTuple):
    at: float
    stored: dict[str, Any]
    tenant: Tenant


class TenantStore:
    def __init__(self, database: Database, vault: Vault) -> None:
        self._database = database
        self._vault = vault
        self._recent: dict[str, _Reading] = {}

    async def get(self, tenant_id: str) -> Tenant:
        """The same object for as long as the tenant is unchanged, so what is made from it can be kept."""
        recent = self._recent.get(tenant_id)
        if recent and time.monotonic() - recent.at < _FRESH_SECONDS:
            return recent.tenant
        if not re.fullmatch(TENANT_ID, tenant_id):
            raise UnknownTenant(tenant_id)
        async with self._database.tenant(tenant_id) as connection:
            stored = await connection.fetchval("SELECT settings FROM tenants")
        if stored is None:
            raise UnknownTenant(tenant_id)
        tenant = recent.tenant if recent and recent.stored == stored else self._from_stored(deepcopy(stored))
        self._recent[tenant_id] = _Reading(time.monotonic(), stored, tenant)
        return tenant

    async def all(self) -> list[Tenant]:
        return [await self.get(tenant_id) for tenant_id in await self._database.tenant_ids()]

    async def save(self, tenant: Tenant) -> None:
        async with self._database.tenant(tenant.id) as connection:
            await connection.execute(
                """INSERT INTO tenants (settings) VALUES ($1)
                   ON CONFLICT (tenant_id) DO UPDATE SET settings = $1, updated_at = now()""",
                self._to_stored(tenant),
            )
        self._recent.pop(tenant.id, None)

    async def remove(self, tenant_id: str) -> None:
        """Deletes the tenant and everything stored for it."""
        async with self._database.tenant(tenant_id) as connection:
            if not await connection.fetchval("DELETE FROM tenants RETURNING true", timeout=3600):
                raise UnknownTenant(tenant_id)
        self._recent.pop(tenant_id, None)

    async def reseal(self, tenant_id: str) -> int:
        """How many of its secrets an earlier key had sealed."""
        changed = 0
        async with self._database.tenant(tenant_id) as connection:
            stored = await connection.fetchval("SELECT settings FROM tenants FOR NO KEY UPDATE") or {}
            for section, field in SECRET_FIELDS:
                if sealed := (stored.get(section) or {}).get(field):
                    stored[section][field] = self._vault.reseal(sealed)
                    changed += stored[section][field] != sealed
            await connection.execute("UPDATE tenants SET settings = $1", stored)
        return changed

    def _to_stored(self, tenant: Tenant) -> dict[str, Any]:
        stored = tenant.model_dump(mode="json")
        for section, field in SECRET_FIELDS:
            secret: SecretStr | None = getattr(getattr(tenant, section), field, None)
            if secret:
                stored[section][field] = self._vault.seal(secret.get_secret_value())
        return stored

    def _from_stored(self, stored: dict[str, Any]) -> Tenant:
        for section, field in SECRET_FIELDS:
            if sealed := (stored[section] or {}).get(field):
                stored[section][field] = self._vault.unseal(sealed)
        # During an upgrade, the next release may have stored keys that this one doesn't know.
        return Tenant.model_validate(stored, extra="ignore")
