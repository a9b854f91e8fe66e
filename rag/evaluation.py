"""Asks a library questions whose answers are known."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from pydantic import BaseModel, ValidationError

from core.embedder import Embedder
from core.errors import BankerError
from core.local_servers import local_servers
from core.settings import Settings
from core.stores import Stores, open_stores
from core.tenants import Tenant
from core.validation import describe_faults
from rag.content import Unreadable
from rag.folders import SourceFile, find_files, load_file
from rag.library import Library
from rag.reading.encoding import decode


class Case(BaseModel):
    question: str
    answer: str | None = None
    """Loaded as a document of its own, which the question should cite."""
    expect: str | None = None
    """What the spoken answer should contain. With neither, the documents don't cover the question."""
    topic: str | None = None
    files: str | None = None
    """A pattern. The question is asked of each file that matches, loaded alone."""


@dataclass
class Scores:
    label: str
    asked: int = 0
    misses: list[str] = field(default_factory=list)

    def count(self, is_right: bool, question: str, got: object) -> None:
        self.asked += 1
        if not is_right:
            self.misses.append(f"{question} -> {got}")


@dataclass(frozen=True)
class Scratch:
    stores: Stores
    embedder: Embedder
    library: Library

    async def tenant_with(self, files: list[SourceFile]) -> str:
        about = {"id": uuid4().hex, "name": "Scratch", "bank": {"url": "https://bank.invalid"}}
        tenant = Tenant.model_validate(about)
        await self.stores.tenants.save(tenant)
        for file in files:
            await load_file(self.stores.database, self.library, tenant.id, file)
        return tenant.id


@asynccontextmanager
async def scratch_library() -> AsyncIterator[Scratch]:
    """On local servers that are thrown away, whichever are configured."""
    with TemporaryDirectory() as folder:
        local = Settings(
            data_dir=Path(folder), database_url=None, migration_database_url=None, redis_url=None
        )
        async with local_servers(local) as settings, open_stores(settings) as stores:
            embedder = await asyncio.to_thread(Embedder, settings.embedding_model)
            yield Scratch(stores, embedder, await Library.open(stores.database, embedder, settings.cache_dir))


def read_cases(path: Path) -> list[Case]:
    try:
        lines = decode(path.read_bytes()).split("\n")
    except Unreadable as error:
        raise BankerError(f"Can't read {path}: {error}.") from None
    cases = []
    for number, line in enumerate(lines, 1):
        try:
            cases += [Case.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise BankerError(f"{path}, line {number}: {describe_faults(error.errors())}") from None
    if not cases:
        raise BankerError(f"{path} has no questions.")
    return cases


def leave_out(cases: list[Case], topics: list[str]) -> list[Case]:
    """The answers on these topics aren't loaded, so their questions aren't covered."""
    if unknown := set(topics) - {case.topic for case in cases}:
        raise BankerError(f"No question has the topic {min(unknown)!r}.")
    return [Case(question=case.question) if case.topic in topics else case for case in cases]


async def evaluate(
    scratch: Scratch, cases: list[Case], documents: Path, uncovered: list[Case]
) -> list[Scores]:
    """`uncovered` is asked of each library that `cases` has no such questions for."""
    own_uncovered = [case for case in cases if not case.answer and not case.expect]
    refusals = Scores('"I don\'t know" when not covered')
    tallies: list[Scores] = []
    tenants = []
    if with_answers := [case for case in cases if case.answer]:
        tenants.append(await scratch.tenant_with([]))
        tallies += await _find_answers(scratch.library, tenants[-1], with_answers)
    files = [file for file in find_files([documents]) if not file.is_passed_over]
    for pattern in dict.fromkeys(case.files for case in cases if case.expect):
        groups = [[file] for file in files if file.path.match(pattern)] if pattern else [files]
        if not any(groups):
            raise BankerError(f"{documents} has no file that matches {pattern or '*'}.")
        for group in groups:
            tenants.append(await scratch.tenant_with(group))
            tallies.append(tally := Scores(f"right from {group[0].name if pattern else documents.name}"))
            for case in (case for case in cases if case.files == pattern):
                if case.expect:
                    text = await _spoken(scratch.library, tenants[-1], case.question)
                    tally.count(contains(text or "", case.expect), case.question, text)
    for tenant in tenants or [await scratch.tenant_with(files)]:
        for case in own_uncovered or uncovered:
            text = await _spoken(scratch.library, tenant, case.question)
            refusals.count(text is None, case.question, text)
    return [*tallies, refusals]


def contains(text: str, expected: str) -> bool:
    """Whole figures only: "$0.50" doesn't contain "$0"."""
    return re.search(rf"(?<![\d.]){re.escape(expected)}(?![.,]?\d)", text, re.IGNORECASE) is not None


async def _spoken(library: Library, tenant: str, question: str) -> str | None:
    answer = await library.answer(tenant, question)
    return answer.text if answer else None


async def _find_answers(library: Library, tenant: str, cases: list[Case]) -> list[Scores]:
    names = {case.answer: f"{number}.md" for number, case in enumerate(cases)}
    for text, name in names.items():
        await library.ingest(tenant, name, str(text).encode())
    labels = ("ranked first", "ranked in the top three", "answered and cited first", "answered and cited")
    tallies = [Scores(label) for label in labels]
    for case in cases:
        ranked = list(
            dict.fromkeys(passage.source for passage in await library.search(tenant, case.question))
        )
        answer = await library.answer(tenant, case.question)
        cited = [citation.source for citation in answer.citations] if answer else []
        for tally, sources in zip(tallies, (ranked[:1], ranked[:3], cited[:1], cited), strict=True):
            tally.count(names[case.answer] in sources, case.question, ", ".join(sources) or None)
    return tallies
