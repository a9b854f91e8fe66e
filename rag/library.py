"""Each tenant's documents: load them, search them and answer from them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path, PurePath
from typing import Self

from core.database import Database
from core.embedder import Embedder, embedding_graph
from core.model_files import model_file
from core.settings import Settings
from core.telemetry import stage
from rag.answering.answers import compose, versions
from rag.answering.disagreements import stated_date
from rag.answering.nearest import PLAUSIBLE, as_nearest, to_offer
from rag.content import Unreadable, clean
from rag.indexing.ingestion import OnProgress, embed_again, ingest_file
from rag.indexing.inspection import document_text
from rag.indexing.rescreening import screen_stored
from rag.indexing.storage import Writer, check_model, library_revision, list_documents
from rag.models.embedder import DocumentEmbedder, fetch_embedder, open_embedder
from rag.models.reranker import Reranker, fetch_reranker
from rag.models.verifier import Verifier, fetch_verifier
from rag.query.courtesies import without_courtesies
from rag.query.expansion import in_banks_words
from rag.query.follow_ups import Rewrite, is_follow_up, rewrites_of
from rag.query.spelling import without_shorthand, without_typos
from rag.reading.files import check_file
from rag.results import (
    Document,
    DocumentAnswer,
    DocumentText,
    Ingested,
    LibraryUnavailable,
    Nearest,
    Passage,
    Revision,
)
from rag.screening.banners import Banners
from rag.search.curated import CuratedStore, embed_curated_again, nearest_curated
from rag.search.families import embed_families
from rag.search.finding import Finder, Found
from rag.search.retrieval import Candidate, Retrieved, retrieve
from rag.settings import DocumentSettings

__all__ = ["Library", "LibraryUnavailable", "fetch_models"]

_LONGEST_QUESTION = 500
_LONGEST_NAME = 400
_WAITING_QUESTIONS = 32
_WAITING_CHANGES = 8
_AHEAD_SECONDS = 2


def fetch_models(settings: Settings) -> None:
    """Downloads and converts the models that aren't cached. Blocks."""
    model_file(settings.embedding_model, "tokenizer.json")
    embedding_graph(settings.embedding_model)
    documents = DocumentSettings()
    fetch_embedder(documents.document_model, settings.cache_dir)
    fetch_reranker(documents.reranker_model, settings.cache_dir)
    fetch_verifier(documents.reranker_model, settings.cache_dir)


class _Gate:
    """Lets some work at once and some wait, and refuses the rest."""

    def __init__(self, working: int, waiting: int) -> None:
        self._turns = asyncio.Semaphore(working)
        self._places = working + waiting

    @asynccontextmanager
    async def enter(self) -> AsyncIterator[None]:
        if not self._places:
            raise LibraryUnavailable("The documents are busy. Try again in a moment.")
        self._places -= 1
        try:
            async with self._turns:
                yield
        finally:
            self._places += 1


class Library:
    def __init__(
        self,
        database: Database,
        word_embedder: Embedder,
        embedder: DocumentEmbedder,
        finder: Finder,
        banners: Banners,
        settings: DocumentSettings,
    ) -> None:
        self._database = database
        self._word_embedder = word_embedder
        self._embedder = embedder
        self._finder = finder
        self._banners = banners
        self._questions = _Gate(settings.search_threads, _WAITING_QUESTIONS)
        self._changes = _Gate(1, _WAITING_CHANGES)
        self._found_ahead: dict[tuple[str, str], DocumentAnswer | Nearest | None] = {}
        self._screened_tenants: set[str] = set()
        self.curated = CuratedStore(database, embedder)
        self.rewordings = finder.rewordings

    @classmethod
    async def open(
        cls,
        database: Database,
        word_embedder: Embedder,
        cache_dir: Path,
        embedder: DocumentEmbedder | None = None,
    ) -> Self:
        """`word_embedder` is the router's, quick enough to compare a follow-up's words one by one."""
        settings = DocumentSettings()
        embedder = embedder or await asyncio.to_thread(open_embedder, settings.document_model, cache_dir)
        reranker = await asyncio.to_thread(Reranker, settings.reranker_model, cache_dir)
        families = await asyncio.to_thread(embed_families, embedder)
        verifier = await asyncio.to_thread(Verifier, settings.reranker_model, cache_dir)
        finder = Finder(reranker, verifier, word_embedder, families, settings.answer_threshold)
        return cls(database, word_embedder, embedder, finder, Banners(embedder, cache_dir), settings)

    async def answer(
        self, tenant_id: str, question: str, previous_question: str | None = None
    ) -> DocumentAnswer | None:
        """None when no passage is sure enough."""
        found = await self.look_up(tenant_id, question, previous_question)
        return found if isinstance(found, DocumentAnswer) else None

    async def look_up(
        self, tenant_id: str, question: str, previous_question: str | None = None
    ) -> DocumentAnswer | Nearest | None:
        """The answer, or else the passage that may be worth offering."""
        question = _bounded(question)
        plain = _plain(question)
        previous = _bounded(previous_question) if previous_question and is_follow_up(plain) else None
        if not previous and (tenant_id, question) in self._found_ahead:
            return self._found_ahead.pop((tenant_id, question))
        async with self._questions.enter():
            readings = [Rewrite(question)]
            if previous:
                readings = await asyncio.to_thread(rewrites_of, plain, previous, self._word_embedder)
            near = None
            for reading in readings:
                found = await self._search(tenant_id, reading.question)
                fitting = [
                    each for each in found.weighed if reading.fits(each.statement.in_context, each.confidence)
                ]
                if fitting and fitting[0].confidence >= self._finder.threshold:
                    from_faq = found.from_faq and fitting[0] is found.weighed[0]
                    found = replace(found, weighed=fitting, from_faq=from_faq)
                    return await self._compose(tenant_id, found, self._finder.threshold)
                if not near and fitting and fitting[0] is found.weighed[0]:
                    near = to_offer(found)
            return as_nearest(near, await self._compose(tenant_id, near, PLAUSIBLE)) if near else None

    async def look_ahead(self, tenant_id: str, question: str) -> None:
        """Finds the answer to what may be asked in a moment. `look_up` takes it, once, within two seconds."""
        key = tenant_id, _bounded(question)
        self._found_ahead.pop(key, None)
        with suppress(LibraryUnavailable):
            self._found_ahead[key] = await self.look_up(*key)
            asyncio.get_running_loop().call_later(_AHEAD_SECONDS, self._found_ahead.pop, key, None)

    async def search(self, tenant_id: str, question: str) -> list[Passage]:
        """The best passages, best first, however poor."""
        return (await self.find(tenant_id, question)).passages()

    async def find(self, tenant_id: str, question: str) -> Found:
        """Every statement that was weighed, with its signals."""
        async with self._questions.enter():
            return await self._search(tenant_id, _bounded(question))

    async def ingest(
        self,
        tenant_id: str,
        name: str,
        content: bytes,
        origin: str | None = None,
        on_progress: OnProgress = lambda _: None,
    ) -> Ingested:
        """Loads a file in place of the one of that name. `Unreadable` leaves the old one as it was."""
        name = clean(name)
        try:
            if len(name) > _LONGEST_NAME:
                raise Unreadable(f"its name is longer than {_LONGEST_NAME} characters")
            check_file(name, len(content))
            async with self._changing(tenant_id) as writer:
                await check_model(writer.connection, tenant_id, self._embedder.model)
                return await ingest_file(
                    writer, self._embedder, self._banners, name, content, origin, on_progress
                )
        except Unreadable as error:
            raise Unreadable(f"Can't load {PurePath(name[-_LONGEST_NAME:])}: {error}.") from None

    async def documents(self, tenant_id: str) -> list[Document]:
        await self._screen_stored(tenant_id)
        async with self._database.tenant(tenant_id) as connection:
            return await list_documents(connection)

    async def document_text(self, tenant_id: str, name: str, start: int = 0) -> DocumentText | None:
        """A page of a document's passages. None if there is no such document."""
        await self._screen_stored(tenant_id)
        async with self._database.tenant(tenant_id) as connection:
            return await document_text(connection, clean(name), start)

    async def revision(self, tenant_id: str) -> Revision:
        async with self._database.tenant(tenant_id) as connection:
            return await library_revision(connection)

    async def remove(self, tenant_id: str, name: str) -> bool:
        """False if there is no such document."""
        async with self._changing(tenant_id) as writer:
            if document_id := await writer.document_id(clean(name)):
                await writer.remove_document(document_id)
            return document_id is not None

    async def reindex(self, tenant_id: str, on_progress: OnProgress = lambda _: None) -> None:
        """Embeds the stored passages with this library's model. The old vectors serve until it is done."""
        async with self._changing(tenant_id) as writer:
            await embed_again(writer, self._embedder, on_progress)
            await embed_curated_again(writer.connection, self._embedder)

    async def _search(self, tenant_id: str, written: str) -> Found:
        if not written:
            return Found(written, [], [])
        await self._screen_stored(tenant_id)
        question = _plain(written)
        with stage("document_search"):
            retrieved, curated = await self._retrieve(tenant_id, question, written)
            passages = (each.piece.in_context for each in (*retrieved.candidates, *curated))
            mended = await asyncio.to_thread(without_typos, question, passages, self._finder.verifier.knows)
            if mended != question:
                retrieved, curated = await self._retrieve(tenant_id, mended, written)
        with stage("document_rerank"):
            return await asyncio.to_thread(self._finder.find, mended, written, retrieved, curated)

    async def _retrieve(
        self, tenant_id: str, question: str, written: str
    ) -> tuple[Retrieved, list[Candidate]]:
        """The passages and the curated answers."""
        searched = in_banks_words(question)
        (embedding,) = await asyncio.to_thread(self._embedder.embed, [searched])
        async with self._database.tenant(tenant_id) as connection:
            await check_model(connection, tenant_id, self._embedder.model)
            retrieved = await retrieve(connection, searched, embedding)
            return retrieved, await nearest_curated(connection, written, embedding, self._embedder.model)

    async def _compose(self, tenant_id: str, found: Found, threshold: float) -> DocumentAnswer:
        rivals = await asyncio.to_thread(versions, found, self._finder.verifier, threshold)
        dates = []
        if len(rivals) > 1:
            async with self._database.tenant(tenant_id) as connection:
                dates = [await stated_date(connection, each.document_id or 0) for each in rivals]
        return compose(found, rivals, dates, datetime.now(UTC).date())

    async def _screen_stored(self, tenant_id: str) -> None:
        if tenant_id not in self._screened_tenants:
            async with self._database.tenant(tenant_id) as connection:
                await screen_stored(connection, self._banners)
            self._screened_tenants.add(tenant_id)

    @asynccontextmanager
    async def _changing(self, tenant_id: str) -> AsyncIterator[Writer]:
        async with self._changes.enter(), self._database.tenant(tenant_id) as connection:
            yield await Writer.lock(connection)


def _plain(question: str) -> str:
    return without_courtesies(without_shorthand(question))


def _bounded(question: str) -> str:
    """A long message usually ends with what it asks."""
    return clean(question)[-_LONGEST_QUESTION:]
