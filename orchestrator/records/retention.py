"""Purges what is older than its tenant's retention period. The audit log holds no transcripts, and stays."""

import structlog

from core.stores import Stores

log = structlog.get_logger()

_BATCH = 2_000
# Each purges one batch, so that no transaction is long and several gateways can share the work.
_PURGES = [
    f"""DELETE FROM {table} WHERE id IN (
            SELECT id FROM {table} WHERE {since} < now() - make_interval(days => $1) {unless}
            LIMIT {_BATCH} FOR UPDATE SKIP LOCKED)"""
    for table, since, unless in [
        ("messages", "created_at", ""),
        ("actions", "created_at", ""),
        ("tickets", "closed_at", ""),  # an open one stays, however old
        (
            "conversations",
            "started_at",
            "AND NOT EXISTS (SELECT FROM messages WHERE conversation_id = conversations.id)",
        ),
        (
            "identities",
            "signed_in_at",
            "AND NOT EXISTS (SELECT FROM conversations WHERE customer = identities.id)",
        ),
        ("sessions", "active_at", ""),
    ]
]
# An abandoned session's state holds a bank token and the words of the errand that it was left in.
_END_ABANDONED = f"""UPDATE sessions SET state = NULL WHERE id IN (
    SELECT id FROM sessions
    WHERE state IS NOT NULL AND active_at < now() - make_interval(days => least($1, 1))
    LIMIT {_BATCH} FOR UPDATE SKIP LOCKED)"""
# For a day, staff can undo marking a call back as done.
_FORGET_CONTACTS = f"""UPDATE contact_requests
    SET sealed_done_contact = NULL, sealed_done_note = NULL, search_keys = NULL WHERE id IN (
    SELECT id FROM contact_requests
    WHERE sealed_done_contact IS NOT NULL AND closed_at < now() - make_interval(days => least($1, 1))
    LIMIT {_BATCH} FOR UPDATE SKIP LOCKED)"""


async def purge(stores: Stores) -> int:
    """For every tenant. Returns how many rows it deleted or emptied."""
    purged = 0
    for tenant in await stores.tenants.all():
        for statement in (*_PURGES, _END_ABANDONED, _FORGET_CONTACTS):
            rows = _BATCH
            while rows == _BATCH:
                async with stores.database.tenant(tenant.id) as connection:
                    rows = int((await connection.execute(statement, tenant.retention_days)).split()[-1])
                purged += rows
    if purged:
        log.info("purged", rows=purged)
    return purged
