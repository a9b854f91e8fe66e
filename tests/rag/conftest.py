from pathlib import Path

import pytest

import cli
from rag.folders import load_folder
from rag.library import Library


@pytest.fixture(scope="session")
async def library(stores, embedder, settings):
    return await Library.open(stores.database, embedder, settings.cache_dir)


@pytest.fixture(scope="session")
def demo_documents():
    return Path(cli.__file__).with_name("demo_bank") / "documents"


@pytest.fixture(scope="session")
async def larkspur(stores, settings, make_tenant, demo_documents):
    """The id of a tenant with the demo bank's documents."""
    tenant = await make_tenant()
    await load_folder(stores.database, settings, tenant.id, demo_documents)
    return tenant.id
