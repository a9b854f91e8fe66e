"""Runs `banker` as its users do."""

import asyncio
import os
from dataclasses import dataclass

from tests.demo import BANKER


@dataclass
class Finished:
    status: int
    output: str
    errors: str


async def banker(*arguments, typed="", env=None):
    process = await asyncio.create_subprocess_exec(
        *BANKER,
        *map(str, arguments),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        env=os.environ | {"COLUMNS": "200"} | (env or {}),
    )
    output, errors = await process.communicate(typed.encode())
    return Finished(process.returncode, output.decode(), errors.decode())
