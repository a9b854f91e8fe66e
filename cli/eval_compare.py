"""`banker eval compare`: the same conversations without a language model and with one."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from cli.common import console, run
from cli.eval_scenarios import Paths, read_all, throw_away_stage
from core.errors import BankerError

if TYPE_CHECKING:
    from orchestrator.scenarios.player import Playthrough
    from orchestrator.scenarios.script import Scenario

_WAYS: dict[str, dict[str, object]] = {
    "no model": {"enabled": False},
    "when_unsure": {"enabled": True, "interprets": "when_unsure"},
    "always": {"enabled": True, "interprets": "always"},
}
_ROWS = (
    "Right", "Not understood", "Wrong", "A turn, median ms", "A turn, p95 ms", "Asked the model",
    "Fell back", "Tokens", "Cost, USD",
)  # fmt: skip


def compare(
    paths: Paths = None,
    show: Annotated[bool, typer.Option(help="Print the conversations that don't come out right.")] = False,
) -> None:
    """Play conversations without the configured language model and with it: right, wrong, time and cost."""
    from orchestrator.llm.settings import ModelSettings

    if not ModelSettings().url:
        raise BankerError(
            "There is no language model to compare. Set OPENROUTER_API_KEY or BANKER_LLM_BASE_URL."
        )
    run(_compare(read_all(paths), show))


async def _compare(scripts: Sequence["Scenario"], show: bool) -> None:
    from orchestrator.scenarios.player import play

    columns, verdicts = [], []
    async with throw_away_stage() as stage:
        for script in scripts:  # or the first way would pay for filling the caches
            await play(stage, _with_model(script, _WAYS["no model"]))
        for way, settings in _WAYS.items():
            before = _counted()
            played = [await play(stage, _with_model(script, settings)) for script in scripts]
            columns.append(_figures(played, before))
            verdicts.append([each.verdict for each in played])
            for each in played if show else ():
                if each.faults:
                    console.print("\n     ".join([f"{way}: {each.name}", *each.lines, *each.faults]))
    table = Table("", *_WAYS, box=None)
    for row in zip(_ROWS, *columns, strict=True):
        table.add_row(*row)
    console.print(table)
    for script, *own in zip(scripts, *verdicts, strict=True):
        if len(set(own)) > 1:
            console.print(f"{script.name}: {' / '.join(own)}")


def _with_model(script: "Scenario", settings: dict[str, object]) -> "Scenario":
    section = script.tenant.get("language_model", {}) | settings
    return script.model_copy(update={"tenant": script.tenant | {"language_model": section}})


def _figures(played: Sequence["Playthrough"], before: dict[str, float]) -> list[str]:
    verdicts = Counter(each.verdict for each in played)
    times = sorted(seconds * 1000 for each in played for seconds in each.seconds) or [0]
    used = {name: count - before[name] for name, count in _counted().items()}
    return [
        *(str(verdicts[each]) for each in ("right", "not understood", "wrong")),
        *(f"{each:,.0f}" for each in (median(times), times[int(len(times) * 0.95)])),
        *(f"{used[each]:,.0f}" for each in ("jobs", "fallbacks", "tokens")),
        f"{used['cost_usd']:.4f}",
    ]


def _counted() -> dict[str, float]:
    from prometheus_client import REGISTRY

    samples = [sample for metric in REGISTRY.collect() for sample in metric.samples]
    return {
        name: sum(sample.value for sample in samples if sample.name == f"banker_llm_{name}_total")
        for name in ("jobs", "fallbacks", "tokens", "cost_usd")
    }
