import pytest

from gateway.services import open_services
from gateway.settings import GatewaySettings
from tests.bank_sim.running import running_bank
from tests.gateway.running import Visitor, gateway_client

ORIGIN = "https://www.bank.example"


@pytest.fixture(scope="session")
async def services(settings):
    async with open_services(
        settings.model_copy(update={"rate_limits": False}), GatewaySettings()
    ) as services:
        yield services


@pytest.fixture(scope="session")
async def bank(servers):
    async with running_bank(servers.bank_database_url) as bank:
        yield bank


@pytest.fixture(scope="session")
async def http(services):
    async with gateway_client(services) as http:
        yield http


@pytest.fixture
async def tenant(make_tenant, bank):
    return await make_tenant(bank={"url": bank.url}, allowed_origins=[ORIGIN])


@pytest.fixture
async def visitor(http, tenant):
    return await Visitor.arrive(http, tenant.id)


@pytest.fixture
async def customer(bank):
    return await bank.add_customer()


@pytest.fixture
async def signed_in(visitor, customer):
    response = await visitor.sign_in(customer.accounts[0].account_number, customer.online_code)
    assert response.status_code == 200, response.text
    return visitor
