"""What the demo is asked to run, and what it settles before it loads anything heavy."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import typer

from bank_sim.bank_data import read_bank_data
from core.errors import BankerError
from core.local_servers import refuse_if_in_use
from core.processes import listen
from core.settings import Settings
from gateway.static_files import STATIC

HOST = "127.0.0.1"
BANKER = (sys.executable, "-P", "-m", "cli")


@dataclass(frozen=True)
class DemoOptions:
    port: int
    bank_port: int
    bank_data: Path | None
    sample_docs: bool
    browser: bool
    stand_in: bool

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    @property
    def bank_url(self) -> str:
        return f"http://{HOST}:{self.bank_port}"


def refuse_early(settings: Settings, options: DemoOptions) -> None:
    refuse_if_in_use(settings.data_dir)
    with listen(HOST, options.port), listen(HOST, options.bank_port, "--bank-port"):
        pass
    if options.bank_data:
        read_bank_data(options.bank_data)
    if not (STATIC / "widget.js").exists():
        raise BankerError("The widget isn't built. Run: make setup")


@contextmanager
def downloading_models() -> Iterator[None]:
    """Beside the block, in a process that gives back the memory which converting them takes."""
    needed_now = os.environ | {"BANKER_PARAKEET": "off"}  # the worker fetches that while it answers calls
    with subprocess.Popen([*BANKER, "download"], env=needed_now) as download:
        yield
    if download.returncode:
        raise typer.Exit(1)  # it has said why
