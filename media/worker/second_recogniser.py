"""Gives a worker Parakeet, for noisy rooms. Until then, or if that fails, Whisper hears everything."""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import structlog

from core.events import MICROPHONE_RATE
from core.priority import give_way
from core.processes import Child
from media.parakeet_model import parakeet_folder
from media.recognition.parakeet import Parakeet
from media.recognition.recogniser import Recogniser
from media.settings import MediaSettings
from media.worker.memory import release_free_memory

_POLL_SECONDS = 0.5

_log = structlog.get_logger()


async def add_parakeet(recogniser: Recogniser, settings: MediaSettings, cache_dir: Path) -> None:
    """Takes a second or two once the model is prepared, and minutes before."""
    folder = parakeet_folder(settings.parakeet_model, cache_dir)
    try:
        if not folder.is_dir():
            _log.info(
                "preparing Parakeet; until then Whisper also hears noisy calls", model=settings.parakeet_model
            )
            await _prepare(settings.parakeet_model, cache_dir, folder)
        # Its own threads take this one's priority, and no final waits behind the loading.
        loader = ThreadPoolExecutor(1, initializer=give_way)
        loading = asyncio.wrap_future(loader.submit(_load, folder, settings.media_threads))
        loader.shutdown(wait=False)
        recogniser.parakeet = await loading
    except Exception as error:  # onnxruntime's errors have no common base
        _log.warning("Parakeet can't be had, so Whisper also hears noisy calls", cause=str(error))
    else:
        _log.info("Parakeet hears noisy calls")


async def _prepare(model: str, cache_dir: Path, folder: Path) -> None:
    command = [sys.executable, "-P", "-m", "media.parakeet_model", model, str(cache_dir)]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    child = Child("Its preparation", command, log=Path(f"{folder}.log"), env=one_thread)
    try:
        while child.running:  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
        if not await asyncio.to_thread(folder.is_dir):
            raise child.failure()
    finally:
        await child.stop()


def _load(folder: Path, threads: int) -> Parakeet:
    parakeet = Parakeet(folder, threads)
    parakeet.recognise(np.zeros(MICROPHONE_RATE, np.float32))
    release_free_memory()
    return parakeet
