"""Seals what is stored with the current secret key, so that an earlier key opens none of it."""

from typing import Any

from core.stores import Stores

SEALED_COLUMNS = (
    ("sessions", "state"),
    ("messages", "sealed_reply"),
    ("actions", "sealed_order"),
    ("actions", "sealed_reply"),
    ("contact_requests", "sealed_contact"),
    ("contact_requests", "sealed_note"),
    ("contact_requests", "sealed_done_contact"),
    ("contact_requests", "sealed_done_note"),
    ("identities", "sealed_identity"),
    ("tickets", "sealed_details"),
    ("tickets", "sealed_said"),
    ("tickets", "sealed_note"),
    ("webhook_deliveries", "sealed_body"),
)
_ROWS_AT_ONCE = 500


async def reseal(stores: Stores, tenant_id: str) -> int:
    """How many values it changed. Gateways may run meanwhile, and a run that broke off can be repeated."""
    changed = await stores.tenants.reseal(tenant_id)
    for table, column in SEALED_COLUMNS:
        changed += await _reseal_column(stores, tenant_id, table, column)
    return changed


async def _reseal_column(stores: Stores, tenant_id: str, table: str, column: str) -> int:
    changed = 0
    last_id: list[Any] = []
    while True:
        async with stores.database.tenant(tenant_id) as connection:
            rows = await connection.fetch(
                f"""SELECT id, {column} FROM {table}
                    WHERE {column} IS NOT NULL {"AND id > $1" if last_id else ""}
                    ORDER BY id LIMIT {_ROWS_AT_ONCE}""",
                *last_id,
            )
            changes = [(key, old, new) for key, old in rows if (new := stores.vault.reseal(old)) != old]
            # What a turn has written since it was read must stay.
            await connection.executemany(
                f"UPDATE {table} SET {column} = $3 WHERE id = $1 AND {column} = $2", changes
            )
        if not rows:
            return changed
        changed += len(changes)
        last_id = [rows[-1]["id"]]
