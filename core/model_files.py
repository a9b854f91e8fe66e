"""Model files, from a folder or the Hugging Face hub, and what is derived from them."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.utils.tqdm import tqdm

from core.errors import BankerError


class ModelUnavailable(BankerError):
    pass


class _ProgressLines(tqdm):
    """A bar redraws itself, which only a terminal shows. A log gets a line every five seconds instead."""

    def __init__(self, **options: Any) -> None:
        options |= {"disable": False, "position": 0, "leave": False, "mininterval": 5}
        super().__init__(**options)  # type: ignore[no-untyped-call]

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        if self.n and self.total and msg is None:
            print(f"  {self.desc}: {self.n / 1e6:.0f} of {self.total / 1e6:.0f} MB", file=sys.stderr)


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
        return Path(cached if isinstance(cached, str) else _download(model, filename))
    except Exception as error:  # the hub's client lets its HTTP library's errors through
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ModelUnavailable(
            f"Can't get {filename} of the model {model} ({cause}). Check the name and the network, "
            "or set a folder that holds the model."
        ) from error


def _download(model: str, filename: str) -> str:
    print(f"Downloading {filename} of {model}", file=sys.stderr)
    return hf_hub_download(model, filename, tqdm_class=None if sys.stderr.isatty() else _ProgressLines)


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
