import pytest

from tests.gateway.staff.colleague import Colleague
from tests.gateway.staff.contact_centre import SECRET, contact_centre


@pytest.fixture
async def tenant(make_tenant, bank):
    return await make_tenant(bank={"url": bank.url}, contact={"phone": "800-555-0100"})


@pytest.fixture
async def centre():
    async with contact_centre(status=500) as centre:
        yield centre


@pytest.fixture
async def tenant_with_webhook(make_tenant, bank, centre, stores):
    tenant = await make_tenant(bank={"url": bank.url}, hand_off_webhook={"url": centre.url, "secret": SECRET})
    yield tenant
    async with stores.database.tenant(tenant.id) as connection:
        await connection.execute("DELETE FROM webhook_deliveries")  # its port may be another test's next


@pytest.fixture
async def agent(http, stores, tenant):
    """On duty, as an agent is from signing in."""
    return await Colleague.arrive(http, stores, tenant, "Sam")


@pytest.fixture
async def admin(http, stores, tenant):
    return await Colleague.arrive(http, stores, tenant, "Ada", "admin")


@pytest.fixture
def sql(stores, tenant):
    async def run(query):
        async with stores.database.tenant(tenant.id) as connection:
            return await connection.fetch(query)

    return run
