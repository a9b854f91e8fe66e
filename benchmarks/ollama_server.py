"""A real Ollama from conda-forge, as it comes, with a model made from the hub's safetensors."""

import asyncio
import os
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from core.errors import BankerError
from core.model_files import model_file
from core.processes import Child, free_port
from core.programs import install_programs

_PACKAGES = ("ollama 0.24.* cpu*",)
_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


@asynccontextmanager
async def running_ollama(cache: Path, model: str, quantization: str) -> AsyncIterator[tuple[str, str]]:
    """Its address, and its name for the model. Nothing is loaded yet."""
    program, home = install_programs(cache, _PACKAGES) / "ollama", cache / "ollama"
    host, name = f"127.0.0.1:{free_port()}", f"{Path(model).name.lower()}:{quantization}"
    own = {"HOME": str(home), "OLLAMA_MODELS": str(home / "models"), "OLLAMA_HOST": host}
    env = os.environ | own | {"OLLAMA_NO_CLOUD": "1"}
    server = Child("Ollama", [program, "serve"], log=home / "server.log", env=env)
    try:
        await server.wait_until(lambda: _answers(f"http://{host}/api/version"))
        await asyncio.to_thread(_create_once, program, env, name, model, quantization)
        yield f"http://{host}/v1", name
    finally:
        await server.stop()


def _create_once(program: Path, env: dict[str, str], name: str, model: str, quantization: str) -> None:
    if not subprocess.run([program, "show", name], env=env, capture_output=True, check=False).returncode:
        return
    with TemporaryDirectory(dir=env["HOME"]) as folder:
        for file in _FILES:  # Ollama follows no link out of the folder
            shutil.copy(model_file(model, file), Path(folder, file))
        Path(folder, "Modelfile").write_text("FROM .\n")
        print(f"Creating {name}, which takes minutes", file=sys.stderr)
        command: list[str | Path] = [program, "create", name, "--quantize", quantization]
        done = subprocess.run(command, env=env, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise BankerError(f"Ollama can't create {name}: {done.stderr.strip().splitlines()[-1]}")


async def _answers(url: str) -> bool:
    try:
        async with aiohttp.request("GET", url) as response:
            return response.ok
    except aiohttp.ClientError:
        return False
