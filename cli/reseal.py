"""`banker reseal`."""

from pathlib import Path

from cli.common import DataDir, console, open_workspace, run


def reseal(data_dir: DataDir = None) -> None:
    """After a change of the secret key, seal everything that is stored with the new one."""
    run(_reseal(data_dir))


async def _reseal(data_dir: Path | None) -> None:
    from core import resealing

    async with open_workspace(data_dir) as (_, stores):
        for tenant_id in await stores.database.tenant_ids():
            console.print(f"{tenant_id}: {await resealing.reseal(stores, tenant_id):,} sealed again")
    console.print("Everything is sealed with BANKER_SECRET_KEY.")
