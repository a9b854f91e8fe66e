"""Model files, from a folder or the Hugging Face hub, and what is derived from them."""

import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.utils.tqdm import tqdm

from core.errors import BankerError

PINS = json.loads(Path(__file__).with_name("model_pins.json").read_bytes())
"""For each default model, the revision that the project was tested with and its files' hashes."""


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
    pin = PINS.get(model)
    if not pin or filename not in pin["sha256"]:
        return _locate(model, filename, "main")
    try:
        path = _locate(model, filename, pin["revision"])
    except ModelUnavailable:
        path = _locate(model, filename, "main")  # all that some mirrors have
    if not _has_hash(path, pin["sha256"][filename]):
        with suppress(OSError):
            path.resolve().unlink()
            path.unlink()
        raise ModelUnavailable(
            f"{filename} of the model {model} doesn't have the SHA-256 that this release expects, so it "
            "isn't used. Try again, check HF_ENDPOINT, or set a folder that holds the model."
        )
    return path


def _locate(model: str, filename: str, revision: str) -> Path:
    try:
        cached = try_to_load_from_cache(model, filename, revision=revision)
        return Path(cached if isinstance(cached, str) else _download(model, filename, revision))
    except Exception as error:  # the hub's client lets its HTTP library's errors through
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ModelUnavailable(
            f"Can't get {filename} of the model {model} ({cause}). Check the name and the network, "
            "or set a folder that holds the model."
        ) from error


def _download(model: str, filename: str, revision: str) -> str:
    print(f"Downloading {filename} of {model}", file=sys.stderr)
    progress = None if sys.stderr.isatty() else _ProgressLines
    return hf_hub_download(model, filename, revision=revision, tqdm_class=progress)


def _has_hash(path: Path, sha256: str) -> bool:
    """A note beside a file that has passed spares later starts from reading it, until it changes."""
    facts, note = path.stat(), path.with_name(f".{path.name}.checked")
    passed = f"{sha256} {facts.st_size} {int(facts.st_mtime)}"  # an image keeps times only to the second
    with suppress(OSError):
        if note.read_text() == passed:
            return True
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
            return False
    with suppress(OSError):  # the cache may be read-only
        note.write_text(passed)
    return True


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


def convert_apart(model: str, module: str, *arguments: str | Path) -> None:
    """Runs `module` on the model's weights in a process of its own, since this one would keep the memory."""
    model_file(model, "model.safetensors")
    command = [sys.executable, "-P", "-m", module, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}"
        raise ModelUnavailable(f"Can't convert the model {model} ({cause}).")
