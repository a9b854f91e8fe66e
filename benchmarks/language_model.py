"""Plays the scenarios with a real language model: llama.cpp from conda-forge, serving a small one.

python -m benchmarks.language_model [SCENARIO_FILE...] [--show] [--gguf FILE]
"""

import asyncio
import os
from pathlib import Path
from typing import Annotated

import aiohttp
import typer
from prometheus_client import REGISTRY

from benchmarks.gguf_export import export
from cli.eval_scenarios import scenarios
from core.model_files import build_once
from core.processes import Child, free_port
from core.programs import install_programs
from core.settings import Settings
from orchestrator.scenarios.script import DATA

# It invents figures and calls the wrong tools, which is what the guards are for.
_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
_OWN_SCENARIOS = Path(__file__).with_name("language_model.yaml")
_PATIENCE_SECONDS = "300"


def main(
    paths: Annotated[list[Path] | None, typer.Argument(help="Unset, all the built-in scenarios.")] = None,
    show: bool = False,
    gguf: Annotated[Path | None, typer.Option(help=f"A model in place of {_MODEL}.")] = None,
) -> None:
    cache, port = Settings().cache_dir, free_port()
    programs = install_programs(cache, ("llama.cpp * cpu*",))
    if not gguf:
        folder = build_once(cache / "gguf" / _MODEL, lambda draft: export(_MODEL, draft / "model.gguf"))
        gguf = folder / "model.gguf"
    options = ["--host", "127.0.0.1", "--port", str(port), "--jinja", "--ctx-size", "4096", "--parallel", "1"]
    server = Child("llama.cpp", [programs / "llama-server", "-m", gguf, *options], log=cache / "llama.log")
    os.environ |= {"BANKER_LLM_BASE_URL": f"http://127.0.0.1:{port}/v1", "BANKER_LLM_MODEL": "local"}
    # On a few cores the usual deadlines would pass, and the guards would never see the model's words.
    for deadline in ("FIRST_TOKEN", "STALL", "TOTAL"):
        os.environ[f"BANKER_LLM_{deadline}_SECONDS"] = _PATIENCE_SECONDS
    try:
        asyncio.run(server.wait_until(lambda: _is_ready(port)))
        scenarios(paths or [_OWN_SCENARIOS, DATA / "conversations"], show)
    finally:
        asyncio.run(server.stop())
        _print_counters()
    if not REGISTRY.get_sample_value("banker_stage_seconds_count", {"stage": "language_model"}):
        raise SystemExit("No scenario reached the model.")
    if any(name.startswith("banker_llm_failures") for name, _ in _counters()):
        raise SystemExit("Calls to the server failed.")


async def _is_ready(port: int) -> bool:
    try:
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as response:
            return response.ok
    except aiohttp.ClientError:
        return False


def _counters() -> list[tuple[str, float]]:
    return [
        (" ".join([sample.name, *(v for k, v in sample.labels.items() if k != "tenant")]), sample.value)
        for metric in REGISTRY.collect()
        for sample in metric.samples
        if (sample.name.startswith("banker_llm_") and sample.name.endswith("_total"))
        or (sample.name.endswith("_count") and sample.labels.get("stage") == "language_model")
    ]


def _print_counters() -> None:
    for name, value in _counters():
        print(f"{name}: {value:g}")


if __name__ == "__main__":
    typer.run(main)
