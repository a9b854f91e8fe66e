"""Finds the tasks, and says which of them a tenant offers."""

import importlib
import pkgutil
import runpy
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import orchestrator.tasks
from core.errors import BankerError
from core.tenants import Tenant
from orchestrator.tasks.kit.task import Task


class Registry:
    def __init__(self, tasks: Iterable[Task]) -> None:
        self.tasks = {task.name: task for task in tasks}

    def offered(self, tenant: Tenant) -> dict[str, Task]:
        """No tenant can switch off the way to a person."""
        if tenant.tasks is None:
            return self.tasks
        return {name: task for name, task in self.tasks.items() if name in (*tenant.tasks, "human")}

    def tool_schemas(self, tenant: Tenant) -> list[dict[str, Any]]:
        return [task.tool_schema for task in self.offered(tenant).values()]

    def examples(self) -> dict[str, Sequence[str]]:
        return {name: task.examples for name, task in self.tasks.items() if task.examples}


def find_tasks(folder: Path | None = None) -> Registry:
    """Every task that a module of this package defines, or a file in the bank's own folder."""
    names = [module.name for module in pkgutil.iter_modules(orchestrator.tasks.__path__)]
    modules = [vars(importlib.import_module(f"orchestrator.tasks.{name}")) for name in names]
    if folder:
        if not folder.is_dir():
            raise BankerError(f"BANKER_TASK_FOLDER: {folder} is not a folder.")
        modules += map(_load, sorted(folder.glob("*.py")))
    return Registry(found for module in modules for found in module.values() if isinstance(found, Task))


@cache
def _load(path: Path) -> dict[str, object]:
    """Once, since two orders can't share a name."""
    try:
        return runpy.run_path(str(path), run_name=f"bank_tasks.{path.stem}")
    except Exception as error:
        raise BankerError(f"The task {path} can't be loaded ({type(error).__name__}: {error}).") from error
