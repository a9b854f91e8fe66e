"""The audit log: append-only, and chained so that a changed or missing entry shows.

An entry's hash is the SHA-256 of the hash before it followed by the entry's JSON. Entries hold pseudonyms and
never a customer's words or details, so erasing a customer leaves the chain as it is.
"""

import hashlib
from collections.abc import AsyncIterable, AsyncIterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID

from pydantic import BaseModel, Field

from core.database import Connection, Database
from core.errors import BankerError

_PAGE = 1_000


class Entry(BaseModel, frozen=True):
    at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    event: str
    actor: str | None = None
    """A customer's pseudonym, or whoever else acted."""
    session_id: UUID | None = None
    details: dict[str, str] = {}

    @property
    def text(self) -> str:
        """What is stored and hashed."""
        return self.model_dump_json(exclude_defaults=True)


class Link(NamedTuple):
    position: int
    entry: str
    hash: str


class ChainHead(NamedTuple):
    """Where a chain ends."""

    position: int = 0
    hash: str = ""


class BrokenChain(BankerError):
    pass


async def append(connection: Connection, entries: Sequence[Entry]) -> None:
    """The tenant's other writers wait from here until the commit, so make it a transaction's last step."""
    if entries:
        await connection.execute("SELECT append_audit($1)", texts(entries))


def texts(entries: Sequence[Entry]) -> list[str]:
    return [entry.text for entry in entries]


class AuditLog:
    """One tenant's chain."""

    def __init__(self, database: Database, tenant_id: str) -> None:
        self._database = database
        self._tenant_id = tenant_id

    async def write(self, *entries: Entry) -> None:
        await self._database.call(self._tenant_id, "append_audit", texts(entries))

    async def head(self) -> ChainHead:
        async with self._database.tenant(self._tenant_id) as connection:
            return ChainHead(*await connection.fetchrow("SELECT position, hash FROM audit_heads") or ())

    async def read(
        self,
        *,
        after: int = 0,
        before: int | None = None,
        event: str | None = None,
        actor: str | None = None,
        session_id: UUID | None = None,
        newest_first: bool = False,
    ) -> AsyncIterator[Link]:
        """The entries that fit, a page at a time, up to the one that was last when the reading began."""
        low, high = after, before or (await self.head()).position + 1
        while True:
            async with self._database.tenant(self._tenant_id) as connection:
                rows = await connection.fetch(
                    f"""SELECT position, entry, hash FROM audit_log
                        WHERE position > $1 AND position < $2 AND ($3::text IS NULL OR event = $3)
                          AND ($4::text IS NULL OR actor = $4) AND ($5::text IS NULL OR session_id = $5)
                        ORDER BY position {"DESC" if newest_first else "ASC"} LIMIT {_PAGE}""",
                    *(low, high, event, actor, session_id and str(session_id)),
                )
            for row in rows:
                yield Link(*row)
            if len(rows) < _PAGE:
                return
            low, high = (low, rows[-1][0]) if newest_first else (rows[-1][0], high)

    async def verify(self, anchor: str | None = None) -> ChainHead:
        """Raises BrokenChain unless the whole chain holds."""
        recorded = await self.head()
        found = await verify_chain(self.read(), anchor)
        if found.position < recorded.position:
            raise BrokenChain(f"The audit log ends at entry {found.position}, but had {recorded.position}.")
        if found.position == recorded.position and found != recorded:
            raise BrokenChain(f"The audit log was rewritten: entry {found.position} has another hash.")
        return found


async def verify_chain(links: AsyncIterable[Link], anchor: str | None = None) -> ChainHead:
    """`anchor` is a hash noted earlier and kept elsewhere. It exposes a chain that was rewritten whole."""
    head = ChainHead()
    anchored = anchor is None
    async for link in links:
        if link.position != head.position + 1:
            raise BrokenChain(f"Entry {head.position + 1} of the audit log is missing.")
        if link.hash != hashlib.sha256((head.hash + link.entry).encode(errors="replace")).hexdigest():
            raise BrokenChain(f"Entry {link.position} of the audit log was changed.")
        head = ChainHead(link.position, link.hash)
        anchored = anchored or link.hash == anchor
    if not anchored:
        raise BrokenChain(f"No entry of the audit log has the hash {anchor}.")
    return head
