"""Third-party servers for the deployment tests: those that `make test` unpacks, or else those on PATH."""

import asyncio
import os
import shutil
from pathlib import Path

import pytest

from core.processes import Child

_UNPACKED = Path(__file__).parents[2] / ".tools/servers"


def start_program(name, *arguments, log, env=None):
    path = os.pathsep.join([f"{_UNPACKED}/usr/sbin", f"{_UNPACKED}/usr/bin", os.environ["PATH"], "/usr/sbin"])
    program = shutil.which(name, path=path)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} isn't installed: run make test-tools")
    libraries = os.pathsep.join(map(str, _UNPACKED.glob("**/*-linux-gnu")))
    return Child(name, [program, *arguments], log=log, env={"LD_LIBRARY_PATH": libraries} | (env or {}))


def accepts(port):
    async def check():
        try:
            _, writer = await asyncio.open_connection("127.0.0.1", port)
        except OSError:
            return False
        writer.close()
        return True

    return check
