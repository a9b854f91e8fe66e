"""`banker download`."""

from cli.common import console, read_settings


def download() -> None:
    """Fetch and prepare the models ahead of the first start."""
    from media.models import prepare_models
    from media.settings import MediaSettings
    from rag.library import fetch_models

    settings = read_settings()
    prepare_models(MediaSettings(), settings.cache_dir, console.print)
    fetch_models(settings)
