"""Finds the tasks, and says which of them a tenant offers."""

import importlib
import pkgutil
from collections.abc import Iterable, Sequence
from typing import Any

import orchestrator.tasks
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


def find_tasks() -> Registry:
    """Every task that a module of this package defines."""
    names = [module.name for module in pkgutil.iter_modules(orchestrator.tasks.__path__)]
    modules = [importlib.import_module(f"orchestrator.tasks.{name}") for name in names]
    return Registry(found for module in modules for found in vars(module).values() if isinstance(found, Task))
