"""Applies today's staff-only rules to what an earlier release stored.

Only the stored text can be judged, since front matter and margins weren't kept. Nothing is deleted: the bank
may no longer have the file.
"""

import asyncio
from itertools import groupby

import asyncpg

from core.database import Connection
from rag.content import SECTION_JOINT, Article, Block, Heading, Table
from rag.indexing.storage import Writer
from rag.screening.banners import Banners
from rag.screening.staff_only import MARKED_PATH, is_staff_only_path, screen, screen_by_grammar

_RULES_VERSION = 2
"""The first reading version that had today's rules."""
_SCREENED = f"screened by {_RULES_VERSION}"
_UNSCREENED = f"""
    SELECT document_id, name FROM documents
    WHERE fingerprint !~ '^[{_RULES_VERSION}-9]:' AND fingerprint <> '{_SCREENED}'"""


async def screen_stored(connection: Connection, banners: Banners) -> None:
    if not await connection.fetchval(_UNSCREENED):
        return
    writer = await Writer.lock(connection)
    for document_id, name in await connection.fetch(_UNSCREENED):
        passages = await connection.fetch(
            "SELECT passage_id, title, section, text, cells FROM passages WHERE document_id = $1 ORDER BY 1",
            document_id,
        )
        marked = await asyncio.to_thread(_marked, name, passages, banners)
        await connection.execute(
            "UPDATE passages SET withheld = true WHERE passage_id = ANY($1)", list(marked)
        )
        await writer.explain(document_id, marked.values())
        await connection.execute(
            """UPDATE documents SET fingerprint = $2, passages = $3, staff_only = greatest(staff_only, $4),
                   title = CASE WHEN $3 = 0 THEN '' ELSE title END
               WHERE document_id = $1""",
            *(document_id, _SCREENED, len(passages) - len(marked), int(bool(marked))),
        )


def _marked(name: str, passages: list[asyncpg.Record], banners: Banners) -> dict[int, str]:
    """The ids of those to withhold, each with its reason."""
    if is_staff_only_path(name):
        return {passage["passage_id"]: MARKED_PATH for passage in passages}
    marked: dict[int, str] = {}
    for title, group in groupby(sorted(passages, key=lambda row: row["title"]), lambda row: row["title"]):
        article = list(group)
        whole = screen(Article(title, _blocks(article)), banners)
        for _, rows in groupby(article, lambda row: row["passage_id"] if row["cells"] else row["section"]):
            part = list(rows)
            if (
                reasons := screen_by_grammar(Article("", _blocks(part)), banners.is_thing).reasons
                if whole.public
                else whole.reasons
            ):
                marked |= {passage["passage_id"]: reasons[0] for passage in part}
    return marked


def _blocks(passages: list[asyncpg.Record]) -> list[Block]:
    blocks: list[Block] = []
    for section, group in groupby(passages, lambda row: row["section"]):
        blocks += [Heading(level, text) for level, text in enumerate(section.split(SECTION_JOINT), 1)]
        for passage in group:
            if cells := passage["cells"]:
                blocks.append(Table([list(row) for row in zip(*cells, strict=True)], has_header=True))
            else:
                blocks += passage["text"].splitlines()
    return blocks
