"""Loads one file, or embeds a library again, in one transaction and a batch at a time."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from rag.chunking.splitting import Piece, split
from rag.content import Unreadable
from rag.indexing.storage import READING_VERSION, Writer, piece_fingerprint, unchanged_document
from rag.models.embedder import DocumentEmbedder
from rag.reading.files import read_articles
from rag.results import Ingested
from rag.screening.banners import Banners
from rag.screening.staff_only import MARKED_PATH, Screened, is_staff_only_path, screen

_BATCH = 32
_MAX_PASSAGES = 50_000

OnProgress = Callable[[int], object]
"""Told how many more passages are done."""


def file_fingerprint(content: bytes) -> str:
    return f"{READING_VERSION}:{hashlib.sha256(content).hexdigest()}"


class _Contents:
    """A file's pieces for customers, read as they are asked for."""

    def __init__(self, name: str, content: bytes, banners: Banners) -> None:
        self._banners = banners
        self.title = ""
        self.staff_only = 0
        self.reasons: list[str] = []
        self.unread: dict[str, None] = {}
        self.fingerprints: set[str] = set()
        self._pieces = self._read(name, content)

    def next_batch(self) -> list[Piece]:
        return list(islice(self._pieces, _BATCH))

    def _read(self, name: str, content: bytes) -> Iterator[Piece]:
        is_held_back = is_staff_only_path(name)
        for number, article in enumerate(read_articles(name, content)):
            screened = Screened(None, [MARKED_PATH]) if is_held_back else screen(article, self._banners)
            public = screened.public
            self.reasons += screened.reasons
            self.unread |= dict.fromkeys(article.unread)
            self.staff_only += public is None
            self.title = public.title[:300] if public and number == 0 else ""
            for piece in split(public) if public else ():
                if (fingerprint := piece_fingerprint(piece)) not in self.fingerprints:
                    self.fingerprints.add(fingerprint)
                    yield piece
                if len(self.fingerprints) > _MAX_PASSAGES:
                    raise Unreadable(f"it has more than {_MAX_PASSAGES:,} passages; split it up")
        if not self.fingerprints and not self.reasons:
            raise Unreadable(", and ".join(["it holds no text", *self.unread]))


async def ingest_file(
    writer: Writer,
    embedder: DocumentEmbedder,
    banners: Banners,
    name: str,
    content: bytes,
    origin: str | None,
    on_progress: OnProgress,
) -> Ingested:
    """Passages that the file had before are kept as they are."""
    fingerprint = await asyncio.to_thread(file_fingerprint, content)
    if document := await unchanged_document(writer.connection, name, fingerprint):
        return Ingested("unchanged", document)
    existing = await writer.document_id(name)
    document_id = existing or await writer.add_document(name, embedder.model)
    await writer.remove_withheld(document_id)
    stored = await writer.passage_ids(document_id)
    contents = _Contents(name, content, banners)
    term_counts: Counter[str] = Counter()
    while batch := await asyncio.to_thread(contents.next_batch):
        if new := [piece for piece in batch if piece_fingerprint(piece) not in stored]:
            term_counts.update(await writer.add_passages(document_id, new, await _embed(embedder, new)))
        on_progress(len(batch))
    await writer.count_terms(term_counts)
    await writer.remove_passages(stored[gone] for gone in stored.keys() - contents.fingerprints)
    await writer.explain(document_id, contents.reasons)
    await writer.note_unread(document_id, list(contents.unread))
    document = await writer.describe_document(
        document_id, fingerprint, origin, contents.title, len(contents.fingerprints), contents.staff_only
    )
    return Ingested("replaced" if existing else "added", document)


async def embed_again(writer: Writer, embedder: DocumentEmbedder, on_progress: OnProgress) -> None:
    last = 0
    while pieces := await writer.pieces_after(last, _BATCH):
        await writer.replace_embeddings(list(pieces), await _embed(embedder, list(pieces.values())))
        on_progress(len(pieces))
        last = max(pieces)
    await writer.set_model(embedder.model)


async def _embed(embedder: DocumentEmbedder, pieces: list[Piece]) -> NDArray[np.float32]:
    return await asyncio.to_thread(embedder.embed, [piece.in_context for piece in pieces])
