"""How long a dense PDF takes to load, and how much memory.

    python -m benchmarks.loading

The agreement is made up here: two columns of small print with lists, and a ruled table on every other page.
No two passages are the same, so each one is embedded.
"""

import asyncio
import random
import resource
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

import psutil
import typer
from fpdf import FPDF

from core.settings import Settings
from rag.evaluation import scratch_library
from rag.library import Library
from rag.models.embedder import OnAllCores, open_embedder
from rag.reading.files import read_articles
from rag.settings import DocumentSettings

_THINGS = ["check", "wire transfer", "card payment", "cash deposit", "money order", "withdrawal"]
_ACCOUNTS = ["checking", "savings", "money market", "student", "business", "retirement", "joint", "trust"]
_CLAUSES = (
    "We may refuse a {thing} that would take your {account} account below ${amount}, without notice.",
    "If you ask for a {thing} after {days} business days, we charge ${amount} to your {account} account.",
    "You must tell us within {days} days of any {thing} that you did not make or allow.",
    "Each owner of a {account} account is liable for a {thing} that another owner makes, up to ${amount}.",
    "Money from a {thing} is available within {days} days, unless the law lets us hold it for longer.",
)
_MARGIN, _COLUMN, _GUTTER = 54, 243, 18


def agreement(pages: int, points: float) -> tuple[bytes, int]:
    """The file, and how many words it has."""
    chance = random.Random(pages)
    pdf = FPDF(unit="pt", format="letter")
    pdf.set_auto_page_break(False)
    words = 0

    def write(left: float, text: str, style: str = "") -> None:
        nonlocal words
        words += len(text.split())
        pdf.set_font("Times", style, points)
        pdf.set_x(left)
        pdf.multi_cell(_COLUMN, 1.2 * points, text, new_y="NEXT")
        pdf.ln(2)

    def clause() -> str:
        return chance.choice(_CLAUSES).format(
            thing=chance.choice(_THINGS),
            account=chance.choice(_ACCOUNTS),
            amount=chance.randrange(5, 900),
            days=chance.randrange(2, 90),
        )

    for page in range(1, pages + 1):
        pdf.add_page()
        pdf.set_font("Times", "", 8)
        pdf.text(_MARGIN, 36, "Deposit Account Agreement")
        pdf.text(290, 765, f"Page {page} of {pages}")
        for left in (_MARGIN, _MARGIN + _COLUMN + _GUTTER):
            pdf.set_y(_MARGIN)
            if left == _MARGIN and page % 2:
                fees = [
                    (thing.capitalize(), f"${chance.randrange(5, 900)}")
                    for thing in chance.sample(_THINGS, 5)
                ]
                for row in [("Service", "Fee"), *fees]:
                    pdf.set_x(left)
                    for text in row:
                        pdf.cell(_COLUMN / 2, 13, text, border=1)
                    pdf.ln()
                pdf.ln(6)
            while pdf.y < 730 - 15 * points:
                write(
                    left,
                    f"{chance.choice(_THINGS).capitalize()}s in {chance.choice(_ACCOUNTS)} accounts",
                    "B",
                )
                write(left, " ".join(clause() for _ in range(4)))
                for _ in range(chance.choice((0, 0, 2))):
                    write(left, f"- {clause()}")
    return bytes(pdf.output()), words


@contextmanager
def _peak_memory() -> Iterator[list[int]]:
    """Of this process and the reader's together, without the database."""
    process, peak, done = psutil.Process(), [0], threading.Event()
    servers = set(process.children())

    def watch() -> None:
        while not done.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                family = {process, *process.children()} - servers
                peak[0] = max(peak[0], sum(member.memory_info().rss for member in family))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()


def _cpu_seconds() -> float:
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


async def _measure(sizes: list[int], points: float) -> None:
    cache = Settings().cache_dir
    async with scratch_library() as scratch:
        model = OnAllCores(
            open_embedder(DocumentSettings().document_model, cache)
        )  # as `banker ingest` has it
        library = await Library.open(scratch.stores.database, scratch.embedder, cache, model)
        for pages in sizes:
            content, words = agreement(pages, points)
            started = time.perf_counter()
            list(read_articles("agreement.pdf", content))
            reading = time.perf_counter() - started
            tenant = await scratch.tenant_with([])
            started, cpu = time.perf_counter(), _cpu_seconds()
            with _peak_memory() as peak:
                loaded = await library.ingest(tenant, "agreement.pdf", content)
            seconds = time.perf_counter() - started
            print(
                f"{pages} pages, {words:,} words, {loaded.document.passages:,} passages: {seconds:.1f} s"
                f" ({seconds / pages:.2f} a page; {reading:.1f} to read; {_cpu_seconds() - cpu:.1f} of CPU),"
                f" peak memory {peak[0] >> 20} MB",
                flush=True,
            )


def main(
    pages: Annotated[list[int] | None, typer.Argument(help="By default 25, 50 and 100.")] = None,
    points: Annotated[float, typer.Option(min=6, max=11, help="The size of the type.")] = 8.5,
) -> None:
    asyncio.run(_measure(pages or [25, 50, 100], points))


if __name__ == "__main__":
    typer.run(main)
