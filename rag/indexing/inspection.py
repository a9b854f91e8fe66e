"""A document as it was read, for an admin to check."""

from core.database import Connection
from rag.results import DocumentText, ReadPassage, WithheldLine

PAGE = 200

# A passage that changed is stored after those that didn't, so it is put back beside its section's.
_PASSAGES = f"""
    SELECT title, section, text, cells IS NOT NULL AS is_row FROM passages
    WHERE document_id = $1 AND NOT withheld
    ORDER BY min(passage_id) OVER (PARTITION BY title, section), passage_id OFFSET $2 LIMIT {PAGE}"""


async def document_text(connection: Connection, name: str, start: int) -> DocumentText | None:
    document = await connection.fetchrow(
        "SELECT document_id, passages, held_back, withheld_lines FROM documents WHERE name = $1", name
    )
    if not document:
        return None
    lines = document["withheld_lines"]
    # An earlier release stores only the reasons, and may have replaced the file during an upgrade.
    if not document["held_back"] or not set(document["held_back"]) <= {reason for reason, _, _ in lines}:
        lines = [(reason, "", "") for reason in document["held_back"]]
    rows = await connection.fetch(_PASSAGES, document["document_id"], start)
    return DocumentText(
        passages=[ReadPassage(**row) for row in rows],
        total=document["passages"],
        withheld=[WithheldLine(reason=reason, line=line, place=place) for reason, line, place in lines],
    )
