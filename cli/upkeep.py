"""The commands that ready an installation for a new release or a new secret key."""

from typing import Annotated

import typer

from cli.common import DataDir, blocking, console, open_workspace, read_settings
from core.errors import BankerError


@blocking
async def migrate() -> None:
    """Bring the database up to date."""
    from core.migrate import migrate as apply_migrations

    settings = read_settings()
    url = settings.migration_database_url or settings.database_url
    if not url:
        raise BankerError("Set BANKER_DATABASE_URL. (The demo migrates its own database.)")
    applied = await apply_migrations(url)
    console.print(f"Applied {', '.join(applied)}." if applied else "The database is up to date.")


@blocking
async def reseal(data_dir: DataDir = None) -> None:
    """After a change of the secret key, seal everything that is stored with the new one."""
    from core import resealing

    async with open_workspace(data_dir) as (_, stores):
        for tenant_id in await stores.database.tenant_ids():
            console.print(f"{tenant_id}: {await resealing.reseal(stores, tenant_id):,} sealed again")
    console.print("Everything is sealed with BANKER_SECRET_KEY.")


def download(
    gpu: Annotated[bool, typer.Option("--gpu", help="For a GPU too, though this machine has none.")] = False,
) -> None:
    """Fetch and prepare the models ahead of the first start."""
    from media.models import fetch_models as fetch_speech_models
    from media.parakeet_model import fetch_parakeet_if_wanted
    from orchestrator.safety.entailment_model import fetch_entailment_model
    from orchestrator.understanding.encoder import fetch_encoder
    from rag.library import fetch_models as fetch_text_models

    settings = read_settings()
    fetch_speech_models(settings, for_gpu_too=gpu)
    fetch_text_models(settings)
    fetch_encoder(settings.embedding_model, settings.cache_dir)
    # Even with no language model set, since an image is built before its settings are known.
    fetch_entailment_model(settings.cache_dir)
    fetch_parakeet_if_wanted(settings.cache_dir)
