"""The audit log as a file, a line at a time."""

import csv
import io
import json
from collections.abc import AsyncIterable, AsyncIterator, Iterable

from orchestrator.records.audit import Entry, Link

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "\n")


async def as_json_lines(links: AsyncIterable[Link]) -> AsyncIterator[str]:
    """Each entry stays the very text that was hashed, so that the file can be verified by itself."""
    async for link in links:
        yield json.dumps(link._asdict()) + "\n"


async def as_csv(links: AsyncIterable[Link]) -> AsyncIterator[str]:
    yield csv_line(["position", "at", "event", "actor", "session_id", "details", "hash"])
    async for link in links:
        entry = Entry.model_validate_json(link.entry)
        who = (entry.actor or "", entry.session_id or "")
        yield csv_line(
            [link.position, entry.at.isoformat(), entry.event, *who, json.dumps(entry.details), link.hash]
        )


def csv_line(cells: Iterable[object]) -> str:
    """Safe to open in a spreadsheet: no cell is taken for a formula."""
    line = io.StringIO()
    texts = map(str, cells)
    csv.writer(line).writerow(
        f"'{text}" if text.lstrip(" ").startswith(_FORMULA_SIGNS) else text for text in texts
    )
    return line.getvalue()
