"""`banker eval routing`: how often labelled sentences go to their intent."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from cli.common import DataDir, console, read_settings, read_tenant, run
from core.errors import BankerError


def eval_routing(
    path: Annotated[Path, typer.Argument(help="CSV or JSON Lines, with the columns text and intent.")],
    tenant_id: Annotated[
        str | None, typer.Option("--tenant", help="Route with this tenant's own examples and tasks too.")
    ] = None,
    at_least: Annotated[
        float, typer.Option("--at-least", min=0, max=100, help="Fail when a smaller percentage is right.")
    ] = 0,
    data_dir: DataDir = None,
) -> None:
    """Score the router on a file of labelled sentences."""
    from cli.labelled_sentences import read_labelled
    from core.embedder import Embedder
    from orchestrator.tasks.registry import find_tasks
    from orchestrator.understanding.router import Router
    from orchestrator.understanding.scoring import judge, score_line

    settings = read_settings(data_dir)
    tasks = find_tasks(settings.task_folder)
    router = Router(
        Embedder(settings.embedding_model), settings.cache_dir, tasks.examples(), tasks.tenants_examples()
    )
    rows = read_labelled(path, [*router.intents, *(tasks.examples(tenant_id) if tenant_id else ())])
    tenant = run(read_tenant(tenant_id, data_dir)) if tenant_id else None
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for verdict in run(judge(router, rows, tenant)):
        label = "|".join(verdict.labelled.intents)
        total[label] += 1
        right[label] += verdict.is_right
        if not verdict.is_right:
            console.print(
                f"{verdict.labelled.text!r}: {verdict.intent} ({verdict.confidence:.2f}), not {label}"
            )
    for label in sorted(total):
        console.print(score_line(label, right[label], total[label]))
    console.print(score_line("all", right.total(), total.total()))
    if 100 * right.total() < at_least * total.total():
        raise BankerError(f"Fewer than {at_least:g}% were routed right.")
