"""The backup and restore commands of docs/operations.md."""

import asyncio
from datetime import UTC, datetime

import asyncpg

from core.programs import install_programs
from core.stores import open_stores
from orchestrator.records.audit import AuditLog, Entry
from rag.library import Library


async def test_a_restored_database_is_whole(settings, stores, make_tenant, embedder, tmp_path):
    tenant = await make_tenant(bank={"url": "https://bank.example", "client_secret": "sealed"})
    log = AuditLog(stores.database, tenant.id)
    await log.write(*(Entry(at=datetime.now(UTC), event=event) for event in ("signed_in", "signed_out")))
    library = await Library.open(stores.database, embedder, settings.cache_dir)
    await library.ingest(tenant.id, "fees.md", b"# Fees\n\nA cashier's check costs $8.")

    administrator = settings.database_url.replace("banker@", "postgres@")
    connection = await asyncpg.connect(administrator)
    await connection.execute("CREATE DATABASE restored")
    await connection.close()
    programs, dump = install_programs(settings.cache_dir), tmp_path / "banker.dump"
    for command in (
        (programs / "pg_dump", "--format=custom", f"--file={dump}", administrator),
        (
            programs / "pg_restore",
            "--exit-on-error",
            "-d",
            administrator.replace("/banker?", "/restored?"),
            dump,
        ),
    ):
        assert await (await asyncio.create_subprocess_exec(*command)).wait() == 0

    url = settings.database_url.replace("/banker?", "/restored?")
    async with open_stores(settings.model_copy(update={"database_url": url})) as restored:
        assert await restored.tenants.get(tenant.id) == tenant
        assert await AuditLog(restored.database, tenant.id).verify() == await log.head()
        library = await Library.open(restored.database, embedder, settings.cache_dir)
        assert "$8" in (await library.answer(tenant.id, "How much is a cashier's check?")).text
