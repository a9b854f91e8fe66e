import asyncio

import pytest

from core.errors import BankerError
from core.migrate import migrate
from core.stores import open_stores


async def test_parallel_runs_apply_each_file_once(empty_database, tmp_path):
    (tmp_path / "0002_fill.sql").write_text("INSERT INTO numbers VALUES (1)")
    (tmp_path / "0001_create.sql").write_text("CREATE TABLE numbers (n int PRIMARY KEY)")
    runs = await asyncio.gather(migrate(empty_database, tmp_path), migrate(empty_database, tmp_path))
    assert sorted(runs) == [[], ["0001_create", "0002_fill"]]


async def test_a_failure_changes_nothing(empty_database, tmp_path):
    (tmp_path / "0001_create.sql").write_text("CREATE TABLE numbers (n int)")
    (tmp_path / "0002_broken.sql").write_text("NOT SQL")
    with pytest.raises(BankerError, match="0002_broken"):
        await migrate(empty_database, tmp_path)
    (tmp_path / "0002_broken.sql").unlink()
    assert await migrate(empty_database, tmp_path) == ["0001_create"]


async def test_a_newer_releases_database_is_left_alone(empty_database, tmp_path):
    (tmp_path / "0001_future.sql").write_text("SELECT")
    await migrate(empty_database, tmp_path)
    with pytest.raises(BankerError, match="newer release"):
        await migrate(empty_database)


async def test_a_service_starts_only_on_a_migrated_database(settings, empty_database):
    hosted = settings.model_copy(update={"database_url": empty_database})
    with pytest.raises(BankerError, match="banker migrate"):
        async with open_stores(hosted):
            pass
    await migrate(empty_database)
    async with open_stores(hosted) as stores:
        assert await stores.tenants.all() == []


async def test_nothing_starts_without_a_secret_key(settings):
    with pytest.raises(BankerError, match="BANKER_SECRET_KEY"):
        async with open_stores(settings.model_copy(update={"secret_key": None})):
            pass
