"""`banker download`."""

from typing import Annotated

import typer

from cli.common import read_settings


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
