"""Plays typed turns against a real Ollama at the default deadlines, and times the model as the doctor does.

python -m benchmarks.language_model [SCENARIO_FILE...] [--model NAME] [--quantization KIND] [--no-timing]
"""

import os
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from prometheus_client import REGISTRY

from benchmarks.ollama_server import running_ollama
from cli.common import run
from cli.eval_scenarios import throw_away_stage
from core.settings import Settings
from orchestrator.llm.settings import ModelSettings
from orchestrator.llm.speed_check import JobTimings, check_models
from orchestrator.scenarios.player import Stage, play
from orchestrator.scenarios.script import Scenario, read_scenarios

_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
_OWN_SCENARIOS = Path(__file__).with_name("language_model.yaml")


def main(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Unset, a few turns that reach the model.")
    ] = None,
    model: Annotated[str, typer.Option(help="A hub name or a folder, with one safetensors file.")] = _MODEL,
    quantization: str = "q8_0",
    timing: Annotated[bool, typer.Option(help="Also time each job, which takes minutes.")] = True,
) -> None:
    if changed := [name for name in ModelSettings().model_fields_set if name.endswith("_seconds")]:
        raise SystemExit(f"This tests the default deadlines. Unset BANKER_{changed[0].upper()}.")
    scripts = [script for path in paths or [_OWN_SCENARIOS] for script in read_scenarios(path)]
    if fault := run(_run(scripts, model, quantization, timing)):
        raise SystemExit(fault)


async def _run(scripts: list[Scenario], model: str, quantization: str, timing: bool) -> str | None:
    # A fresh server for each part, so that both start with nothing loaded or cached.
    if timing:
        async with _configured_ollama(model, quantization):
            await _print_timings()
    async with _configured_ollama(model, quantization), throw_away_stage() as stage:
        return await _play_all(stage, scripts)


@asynccontextmanager
async def _configured_ollama(model: str, quantization: str) -> AsyncIterator[None]:
    async with running_ollama(Settings().cache_dir, model, quantization) as (url, name):
        os.environ.update(BANKER_LLM_BASE_URL=url, BANKER_LLM_MODEL=name)
        yield


async def _print_timings() -> None:
    [report] = await check_models(ModelSettings(), [])
    print(f"The doctor on {report.model}: {report.summary}", *report.details(), sep="\n  ")
    # The first job follows another, so a server with one cache slot reads all of its prompt.
    if isinstance(job := next(iter(report.jobs.values()), None), JobTimings):
        cold = job.after_another
        print(f"  prompt tokens a second: {cold.usage.prompt_tokens / cold.first_token:.0f}")


async def _play_all(stage: Stage, scripts: list[Scenario]) -> str | None:
    assert stage.services.language_model
    started = time.monotonic()
    await stage.services.language_model.wait_until_loaded(stage.tenant)
    print(f"Loaded and warmed up after {time.monotonic() - started:.0f} s", flush=True)
    without = replace(stage, services=replace(stage.services, language_model=None))
    failed = spoilt = worded = 0
    for script in scripts:
        plain, before, started = await play(without, script), _fallbacks(), time.monotonic()
        outcome = await play(stage, script)
        seconds, fallbacks = time.monotonic() - started, _fallbacks() - before
        is_a_question = all(step.type and step.cites for step in script.steps)
        is_worded = is_a_question and outcome.lines != plain.lines and not (fallbacks or outcome.faults)
        failed, worded = failed + bool(outcome.faults), worded + is_worded
        spoilt += bool(outcome.faults and not plain.faults)
        how = "worded by the model" if is_worded else ", ".join(fallbacks) or "no fall-back"
        how += "; it fails without the model too" if plain.faults else ""
        print(f"{'FAIL' if outcome.faults else 'ok  '} {outcome.name} ({seconds:.1f} s; {how})")
        print(*(f"     {line}" for line in [*outcome.lines, *outcome.faults]), sep="\n", flush=True)
    print(
        f"{len(scripts) - failed} of {len(scripts)} passed. Checked answers in the model's words: {worded}."
    )
    if not worded:
        return "No typed question got an answer that the model worded and the checks passed."
    return "The model made scenarios fail." if spoilt else None


def _fallbacks() -> Counter[str]:
    return Counter(
        {
            f"{sample.labels['job']} fell back: {sample.labels['reason']}": int(sample.value)
            for metric in REGISTRY.collect()
            for sample in metric.samples
            if sample.name == "banker_llm_fallbacks_total"
        }
    )


if __name__ == "__main__":
    typer.run(main)
