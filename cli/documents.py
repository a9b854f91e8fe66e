"""`banker ingest`, `banker search` and `banker documents`."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table

from cli.common import DataDir, TenantId, blocking, console, open_workspace
from core.errors import BankerError

if TYPE_CHECKING:
    from core.database import Database
    from rag.library import Library
    from rag.results import Document

documents = typer.Typer(help="List, remove and re-embed a tenant's documents.", no_args_is_help=True)
_errors = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


@blocking
async def ingest(
    paths: Annotated[
        list[Path], typer.Argument(help="Files and folders.", readable=False, show_default=False)
    ],
    tenant: TenantId = "demo",
    data_dir: DataDir = None,
) -> None:
    """Load documents: PDF, HTML, DOCX, Markdown, text, CSV, XLSX or JSON Lines."""
    outcomes = await _ingest(paths, tenant, data_dir)
    console.print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.items()) + ".")
    if outcomes["failed"]:
        raise typer.Exit(1)


@blocking
async def search(
    question: str,
    tenant: TenantId = "demo",
    limit: Annotated[int, typer.Option(min=1, help="The most passages to show.")] = 5,
    data_dir: DataDir = None,
) -> None:
    """Show the answer to a question, and the best passages with their scores."""
    async with _open_library(tenant, data_dir) as (_, library):
        answer = await library.answer(tenant, question)
        passages = await library.search(tenant, question)
    console.print(answer.text if answer else "The documents don't cover this.", style="bold")
    for passage in passages[:limit]:
        place = " › ".join(dict.fromkeys(filter(None, (passage.source, passage.title, passage.section))))
        console.print(f"\n{passage.score:.2f}  {place}", style="cyan")
        console.print(
            f"meaning {passage.similarity:.2f}, words {passage.word_match:.2f}, "
            f"reranker {passage.relevance:.1f}, confidence {passage.confidence:.0%}",
            style="dim",
        )
        console.print(passage.text)


@documents.command("list")
@blocking
async def list_documents(tenant: TenantId = "demo", data_dir: DataDir = None) -> None:
    """List the loaded documents."""
    async with _open_library(tenant, data_dir) as (_, library):
        loaded = await library.documents(tenant)
    table = Table(box=None, pad_edge=False)
    for label in ("Name", "Title", "Holds", "Loaded (UTC)"):
        table.add_column(label, overflow="fold", no_wrap=label == "Name")
    for document in loaded:
        table.add_row(document.name, document.title, _holds(document), f"{document.loaded_at:%Y-%m-%d %H:%M}")
    console.print(table if table.rows else "No documents yet. Load some with: banker ingest PATH")
    if outdated := [document.name for document in loaded if document.is_outdated]:
        console.print(
            "An earlier release may have misread these, or missed a staff-only marking. "
            f"Load again: {', '.join(outdated)}"
        )


@documents.command()
@blocking
async def remove(
    names: Annotated[list[str], typer.Argument(help="As `banker documents list` shows them.")],
    tenant: TenantId = "demo",
    data_dir: DataDir = None,
) -> None:
    """Remove documents."""
    missing = []
    async with _open_library(tenant, data_dir) as (_, library):
        for name in names:
            if await library.remove(tenant, name):
                console.print(f"Removed {name}.")
            else:
                missing.append(name)
    if missing:
        raise BankerError(f"There is no document {', '.join(missing)}. See: banker documents list")


@documents.command()
@blocking
async def reindex(tenant: TenantId = "demo", data_dir: DataDir = None) -> None:
    """Embed the stored passages again, after BANKER_DOCUMENT_MODEL has changed."""
    async with _open_library(tenant, data_dir) as (_, library):
        total = sum(document.passages for document in await library.documents(tenant))
        with _progress() as progress:
            bar = progress.add_task("passages", total=total)
            await library.reindex(tenant, lambda done: progress.advance(bar, done))
    console.print(f"Embedded {total:,} passages.")


async def _ingest(paths: list[Path], tenant: str, data_dir: Path | None) -> Counter[str]:
    from rag.content import Unreadable
    from rag.folders import SourceFile, find_files, load_file
    from rag.reading.files import SUFFIXES

    found = find_files(paths)
    files = [file for file in found if not file.is_passed_over]
    for file in found:
        if file.is_passed_over:
            console.print(f"Passed over {file.name}: this kind of file isn't read.", style="dim")
    if not files:
        raise BankerError(
            f"Found no documents in {', '.join(map(str, paths))}. Looked for {', '.join(SUFFIXES)}."
        )
    outcomes: Counter[str] = Counter()

    async def load(file: SourceFile) -> str:
        passages = 0

        def show(done: int) -> None:
            nonlocal passages
            passages += done
            progress.update(bar, description=f"{file.name}: {passages:,} passages")

        show(0)
        try:
            loaded = await load_file(database, library, tenant, file, show)
        except Unreadable as error:
            (console if console.is_terminal else _errors).print(str(error), style="red")
            return "failed"
        if loaded.outcome != "unchanged":
            console.print(f"{loaded.outcome.capitalize()} {loaded.document.name}: {_holds(loaded.document)}.")
        return loaded.outcome

    async with _open_library(tenant, data_dir) as (database, library):
        with _progress() as progress:
            bar = progress.add_task("", total=len(files))
            for file in files:
                outcomes[await load(file)] += 1
                progress.advance(bar)
    return outcomes


@asynccontextmanager
async def _open_library(tenant: str, data_dir: Path | None) -> AsyncIterator[tuple["Database", "Library"]]:
    from core.embedder import Embedder
    from rag.library import Library
    from rag.models.embedder import OnAllCores, open_embedder
    from rag.settings import DocumentSettings

    async with open_workspace(data_dir) as (settings, stores):
        if tenant not in await stores.database.tenant_ids():
            raise BankerError(f"There is no tenant {tenant}. See: banker tenant list")
        words = await asyncio.to_thread(Embedder, settings.embedding_model)
        model = await asyncio.to_thread(open_embedder, DocumentSettings().document_model, settings.cache_dir)
        library = await Library.open(stores.database, words, settings.cache_dir, OnAllCores(model))
        yield stores.database, library


def _progress() -> Progress:
    columns = (BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    label = TextColumn("{task.description}", markup=False)
    return Progress(*columns, label, console=console, transient=True, disable=not console.is_terminal)


def _holds(document: "Document") -> str:
    passages = f"{document.passages:,} passage{'s' * (document.passages != 1)}"
    if document.staff_only:
        passages = (
            f"{passages}, {document.staff_only:,} staff-only held back" if document.passages else "staff-only"
        )
    holds = f"{passages} ({'; '.join(document.held_back)})" if document.held_back else passages
    return f"{holds}. Not read: {'; '.join(document.unread)}" if document.unread else holds
