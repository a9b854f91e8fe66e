"""Builds a banker from the stores and the settings."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from core.embedder import Embedder
from core.settings import Settings
from core.stores import Stores
from orchestrator.bank import open_bank_client
from orchestrator.banker import Banker
from orchestrator.glossary import Glossary
from orchestrator.llm.gateway import open_model_gateway
from orchestrator.safety.entailment import Entailment
from orchestrator.safety.scam_stories import ScamStories
from orchestrator.services import Services
from orchestrator.tasks.registry import find_tasks
from orchestrator.understanding.labelled import read_examples
from orchestrator.understanding.router import Router
from orchestrator.understanding.usage import usage
from rag.library import Library


@asynccontextmanager
async def open_services(stores: Stores, settings: Settings) -> AsyncIterator[Services]:
    registry = find_tasks(settings.task_folder)
    embedder = await asyncio.to_thread(Embedder, settings.embedding_model)
    router = await asyncio.to_thread(
        Router, embedder, settings.cache_dir, registry.examples(), registry.tenants_examples()
    )
    await asyncio.to_thread(usage)
    read_examples.cache_clear()  # tens of megabytes that no turn needs
    scam_stories = await asyncio.to_thread(ScamStories, embedder, settings.cache_dir)
    glossary = await asyncio.to_thread(Glossary, embedder, settings.cache_dir)
    library = await Library.open(stores.database, embedder, settings.cache_dir)
    async with (
        router.tenants.following(stores.database),
        open_bank_client() as banks,
        open_model_gateway(stores.database, tenants=stores.tenants.all) as model,
    ):
        yield Services(
            stores,
            banks,
            registry,
            router,
            scam_stories,
            library,
            glossary,
            embedder,
            model,
            await Entailment.load(settings.cache_dir) if model else Entailment(),
            limits_addresses=settings.rate_limits,
        )


@asynccontextmanager
async def open_banker(stores: Stores, settings: Settings) -> AsyncIterator[Banker]:
    async with open_services(stores, settings) as services:
        banker = Banker(services)
        try:
            yield banker
        finally:
            await banker.drain()
