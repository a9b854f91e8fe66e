"""Model files, from a folder or the Hugging Face hub, and what is derived from them."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from huggingface_hub import hf_hub_download, try_to_load_from_cache

from core.errors import BankerError


class ModelUnavailable(BankerError):
    pass


def model_file(model: str, filename: str) -> Path:
    """One file of `model`, a folder or a hub name. The hub is asked only for what isn't cached."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        if not (folder / filename).is_file():
            raise ModelUnavailable(f"The model folder {folder} has no {filename}.")
        return folder / filename
    if folder.is_absolute() or model.startswith("."):
        raise ModelUnavailable(f"The model folder {folder} doesn't exist.")
    try:
        cached = try_to_load_from_cache(model, filename)
        return Path(cached if isinstance(cached, str) else hf_hub_download(model, filename))
    except Exception as error:  # the hub's client lets its HTTP library's errors through
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ModelUnavailable(
            f"Can't get {filename} of the model {model} ({cause}). Check the name and the network, "
            "or set a folder that holds the model."
        ) from error


def build_once(folder: Path, build: Callable[[Path], object]) -> Path:
    """Has `build` fill `folder` unless it exists. An interrupted build leaves no folder."""
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            draft = Path(f"{folder}.partial")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            build(draft)
            draft.rename(folder)
    return folder
