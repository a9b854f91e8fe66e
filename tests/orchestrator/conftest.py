import pytest

from cli.eval_scenarios import open_stage
from tests.bank_sim.running import empty_database
from tests.orchestrator.visits import Visit, open_line


@pytest.fixture(scope="session")
async def stage(settings, servers, stores):
    """Its bank lives on another day than the other tests' banks, so it shares no tables with them."""
    apart = settings.model_copy(update={"bank_database_url": await empty_database(servers)})
    async with open_stage(apart, stores) as stage:
        yield stage


@pytest.fixture
async def bank_line(stage):
    async with open_line(stage.tenant.bank.url) as line:
        yield line


@pytest.fixture
async def visit(stage, bank_line):
    return await Visit.begin(stage, bank_line.url)


@pytest.fixture
async def stranger(stage, bank_line):
    return await Visit.begin(stage, bank_line.url, signed_in=False)
