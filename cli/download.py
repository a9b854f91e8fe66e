"""`banker download`."""

from cli.common import read_settings


def download() -> None:
    """Fetch and prepare the models ahead of the first start."""
    from media.models import fetch_models as fetch_speech_models
    from rag.library import fetch_models as fetch_text_models

    settings = read_settings()
    fetch_speech_models(settings)
    fetch_text_models(settings)
