"""Whether a machine should have Parakeet, and how it gets it. A worker runs this as a program."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from core.model_files import PINS, ModelUnavailable, build_once, model_file
from media.cuda import uses_cuda
from media.settings import MediaSettings

_CONVERSION_VERSION = 1
_LEAST_MACHINE_BYTES = 3.5e9
"""What a machine of 4 GB has left after its kernel."""
_LEAST_CONTAINER_BYTES = 1.5e9
_CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def wants_parakeet(settings: MediaSettings, *, cuda: bool = False) -> bool:
    if settings.parakeet != "auto":
        return settings.parakeet == "on"
    # Another Whisper may be the better in noise, and a GPU takes more calls than Parakeet's cores could.
    is_plain = settings.whisper_model == MediaSettings.model_fields["whisper_model"].default and not cuda
    return is_plain and _has_memory()


def parakeet_folder(model: str, cache_dir: Path) -> Path:
    """Where its graphs are, or will be. A hub's model needn't be kept once they exist."""
    identity = f"{_CONVERSION_VERSION} {model} {PINS.get(model, {}).get('revision')}"
    if (weights := Path(model, "model.safetensors").expanduser()).is_file():
        identity += f" {weights.resolve()} {weights.stat().st_size} {int(weights.stat().st_mtime)}"
    return cache_dir / "models" / f"{Path(model).name}-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"


def fetch_parakeet(model: str, cache_dir: Path) -> Path:
    """Fills `parakeet_folder`, or raises `ModelUnavailable`. Blocks, also while another process fills it."""
    from media.recognition.parakeet_graphs import write_parakeet_graphs

    def build(draft: Path) -> None:
        *_, weights = (
            model_file(model, name) for name in ("config.json", "tokenizer.json", "model.safetensors")
        )
        print(f"Converting {model}, once", file=sys.stderr)
        try:
            write_parakeet_graphs(weights, draft)
        except Exception as error:  # safetensors' errors have no narrower base
            raise ModelUnavailable(f"Can't convert the model {model} ({error}).") from error

    return build_once(parakeet_folder(model, cache_dir), build)


def fetch_parakeet_if_wanted(cache_dir: Path) -> None:
    """Workers can do without it, so a failure is an error only where it was asked for."""
    settings = MediaSettings()
    try:
        if wants_parakeet(settings, cuda=uses_cuda(settings)):
            fetch_parakeet(settings.parakeet_model, cache_dir)
    except ModelUnavailable as error:
        if settings.parakeet == "on":
            raise
        print(f"{error} Whisper will also hear noisy calls.", file=sys.stderr)


def _has_memory() -> bool:
    for limit in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # no limit is written "max"
            if int(limit.read_text()) < _LEAST_CONTAINER_BYTES:
                return False
    return bool(psutil.virtual_memory().total >= _LEAST_MACHINE_BYTES)


if __name__ == "__main__":
    os.nice(19)  # calls are being answered meanwhile
    try:
        fetch_parakeet(sys.argv[1], Path(sys.argv[2]))
    except ModelUnavailable as error:
        sys.exit(str(error))
