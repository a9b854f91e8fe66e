import asyncpg
import pytest

from core.database import Database
from core.tenant_store import TenantStore, UnknownTenant


async def test_a_query_without_a_filter_sees_only_its_tenant(stores, make_tenant):
    first, _second = await make_tenant(), await make_tenant()
    async with stores.database.tenant(first.id) as connection:
        assert [row["tenant_id"] for row in await connection.fetch("SELECT * FROM tenants")] == [first.id]


async def test_a_row_cannot_be_written_for_another_tenant(stores, tenant):
    with pytest.raises(asyncpg.InsufficientPrivilegeError):
        async with stores.database.tenant(tenant.id) as connection:
            await connection.execute("INSERT INTO tenants (tenant_id, settings) VALUES ('other', '{}')")


async def test_the_service_login_has_no_way_round_isolation(settings, tenant):
    connection = await asyncpg.connect(settings.database_url)
    try:
        assert await connection.fetchval("SELECT count(*) FROM tenants") == 0
        assert not await connection.fetchval(
            "SELECT rolsuper OR rolbypassrls FROM pg_roles WHERE rolname = current_user"
        )
        assert not await connection.fetch("SELECT FROM pg_tables WHERE tableowner = current_user")
    finally:
        await connection.close()


async def test_isolation_holds_for_a_superusers_url_too(settings, make_tenant):
    first, _second = await make_tenant(), await make_tenant()
    database = await Database.connect(settings.database_url.replace("banker@", "postgres@"))
    async with database.tenant(first.id) as connection:
        assert await connection.fetchval("SELECT count(*) FROM tenants") == 1
    await database.close()


async def test_secrets_are_sealed_and_come_back_whole(stores, make_tenant):
    tenant = await make_tenant(
        bank={"url": "https://bank.example", "client_secret": "open-sesame"}, time_zone="Asia/Kolkata"
    )
    async with stores.database.tenant(tenant.id) as connection:
        assert "open-sesame" not in await connection.fetchval("SELECT settings::text FROM tenants")
    assert await stores.tenants.get(tenant.id) == tenant


@pytest.mark.parametrize("tenant_id", ["nobody", "", "a\0b", "'; --"])
async def test_an_unknown_tenant_is_named(stores, tenant_id):
    with pytest.raises(UnknownTenant):
        await stores.tenants.get(tenant_id)


async def test_a_key_that_the_next_release_stored_is_passed_over(stores, tenant):
    async with stores.database.tenant(tenant.id) as connection:
        await connection.execute("UPDATE tenants SET settings = jsonb_set(settings, '{bank,future}', '1')")
    assert await stores.tenants.get(tenant.id) == tenant


async def test_a_tenant_is_made_anew_only_when_another_process_has_changed_it(stores, tenant, monkeypatch):
    monkeypatch.setattr("core.tenant_store._FRESH_SECONDS", 0)
    first = await stores.tenants.get(tenant.id)
    assert await stores.tenants.get(tenant.id) is first

    await TenantStore(stores.database, stores.vault).save(first.model_copy(update={"name": "Renamed"}))
    assert (await stores.tenants.get(tenant.id)).name == "Renamed"
