"""How fast documents load and questions are answered, with a library and with ten times as much.

    python -m benchmarks.documents DOCUMENTS.jsonl

Each line of the file has a "title" and a "content". The nine extra copies reuse the first one's embeddings,
each moved a little, since the model takes the same time for every passage and would take most of the run.
"""

import asyncio
import hashlib
import json
import random
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import psutil
import typer
from numpy.typing import NDArray

from core.settings import Settings
from rag.evaluation import Scratch, scratch_library
from rag.library import Library
from rag.models.embedder import DocumentEmbedder, OnAllCores, open_embedder
from rag.search.retrieval import retrieve
from rag.settings import DocumentSettings

_COPIES = 10
_QUESTIONS = 80
_COPY_MARK = re.compile(r" edition\d+")
# Leaves a copy at a cosine of about 0.9 from its original, as a sister product's page would be.
_DRIFT = 0.5


class _CopyingEmbedder:
    def __init__(self, embedder: DocumentEmbedder) -> None:
        self.model = embedder.model
        self._embedder = embedder
        self._originals: dict[bytes, NDArray[np.float32]] = {}
        self._random = np.random.default_rng(0)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return np.array([self._original_or_copy(text) for text in texts], np.float32)

    def _original_or_copy(self, text: str) -> NDArray[np.float32]:
        key = hashlib.sha256(_COPY_MARK.sub("", text).encode()).digest()
        if key not in self._originals:
            self._originals[key] = self._embedder.embed([text])[0]
            return self._originals[key]
        width = len(self._originals[key])
        moved = self._originals[key] + self._random.normal(0, _DRIFT / width**0.5, width)
        return np.asarray(moved / np.linalg.norm(moved), np.float32)


async def _milliseconds(ask: Callable[[str], Awaitable[object]], questions: list[str]) -> NDArray[np.float64]:
    times = []
    for question in questions:
        started = time.perf_counter()
        await ask(question)
        times.append((time.perf_counter() - started) * 1000)
    return np.array(times)


async def _time_questions(
    scratch: Scratch, model: DocumentEmbedder, tenant: str, questions: list[str]
) -> dict[str, float]:
    embeddings = dict(zip(questions, model.embed(questions), strict=True))

    async def in_database(question: str) -> None:
        async with scratch.stores.database.tenant(tenant) as connection:
            await retrieve(connection, question, embeddings[question])

    await _milliseconds(in_database, questions)  # warms the server's buffers
    medians = {}
    stages: dict[str, Callable[[str], Awaitable[object]]] = {
        "PostgreSQL's part": in_database,
        "search": partial(scratch.library.search, tenant),
        "answer": partial(scratch.library.answer, tenant),
    }
    for name, ask in stages.items():
        medians[name], p95 = np.percentile(await _milliseconds(ask, questions), [50, 95])
        print(f"  {name}: median {medians[name]:.0f} ms, p95 {p95:.0f} ms")
    return medians


async def _load(library: Library, tenant: str, records: list[dict[str, str]], copy: int) -> None:
    mark = f" edition{copy}" if copy > 1 else ""
    content = "\n".join(json.dumps(record | {"title": record["title"] + mark}) for record in records)
    process, memory = psutil.Process(), []
    started = time.perf_counter()
    loaded = await library.ingest(
        tenant,
        f"{copy}.jsonl",
        content.encode(),
        on_progress=lambda _: memory.append(process.memory_info().rss),
    )
    print(
        f"copy {copy}: {loaded.document.passages:,} passages in {time.perf_counter() - started:.1f} s"
        f"{'' if copy > 1 else ' with the model'}, peak memory {max(memory) >> 20} MB"
    )


async def _measure(records: list[dict[str, str]]) -> None:
    titles = random.Random(0).sample([record["title"] for record in records], min(_QUESTIONS, len(records)))
    questions = [
        f"What can you tell me about {title.lower().replace(':', '').rstrip('?')}?" for title in titles
    ]
    settings = Settings()
    async with scratch_library() as scratch:
        tenant = await scratch.tenant_with([])
        model = open_embedder(DocumentSettings().document_model, settings.cache_dir)
        copying = OnAllCores(_CopyingEmbedder(model))
        loader = await Library.open(scratch.stores.database, scratch.embedder, settings.cache_dir, copying)
        await _load(loader, tenant, records, 1)
        small = await _time_questions(scratch, model, tenant, questions)
        for copy in range(2, _COPIES + 1):
            await _load(loader, tenant, records, copy)
        large = await _time_questions(scratch, model, tenant, questions)
    for name in small:
        print(f"At {_COPIES} times the size, {name} takes {large[name] / small[name]:.2f} times as long.")


def main(documents: Path) -> None:
    lines = documents.read_text(encoding="utf-8").split("\n")
    asyncio.run(_measure([json.loads(line) for line in lines if line.strip()]))


if __name__ == "__main__":
    typer.run(main)
