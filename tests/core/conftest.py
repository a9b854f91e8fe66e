from uuid import uuid4

import asyncpg
import pytest


@pytest.fixture
async def empty_database(settings):
    name = f"empty_{uuid4().hex}"
    superuser = await asyncpg.connect(settings.database_url.replace("banker@", "postgres@"))
    await superuser.execute(f"CREATE DATABASE {name}")
    await superuser.close()
    return settings.database_url.replace("banker@/banker", f"postgres@/{name}")
