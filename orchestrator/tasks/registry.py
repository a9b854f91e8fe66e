"""Finds the tasks, and says which of them a tenant offers."""

import importlib
import pkgutil
import runpy
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

import orchestrator.tasks
from core.bank_api import Feature
from core.errors import BankerError
from core.tenants import Tenant
from orchestrator.tasks.kit.task import Task
from orchestrator.tasks.service_requests import task_of


class Registry:
    """Of two tasks with one name the later counts, and a tenant's own before one that all have."""

    def __init__(self, tasks: Iterable[Task]) -> None:
        self._by_tenant: dict[str | None, dict[str, Task]] = {None: {}}
        for task in tasks:
            self._by_tenant.setdefault(task.tenant, {})[task.name] = task
        self._offered: dict[tuple[str, frozenset[Feature]], tuple[Tenant, dict[str, Task]]] = {}

    def available(self, tenant_id: str | None = None) -> dict[str, Task]:
        return self._by_tenant[None] | self._by_tenant.get(tenant_id, {})

    def offered(self, tenant: Tenant, features: frozenset[Feature]) -> Mapping[str, Task]:
        kept = self._offered.get((tenant.id, features))
        if not kept or kept[0] is not tenant:
            kept = self._offered[tenant.id, features] = tenant, self._choose(tenant, features)
        return kept[1]

    def _choose(self, tenant: Tenant, features: frozenset[Feature]) -> dict[str, Task]:
        """No tenant can switch off the way to a person, or to a service request that it has declared."""
        available = self.available(tenant.id)
        requests = {
            name: task_of(name, each, tenant, available.get(name))
            for name, each in tenant.service_requests.items()
        }
        listed = [
            *(tenant.tasks or ()),
            "human",
            *filter(None, (each.looked_up_by for each in requests.values())),
        ]
        tasks = {
            name: task
            for name, task in available.items()
            if task.feature in (None, *features)
            and (tenant.tasks is None or name in listed or (task.is_among(listed) and not task.changes))
        }
        return tasks | requests

    def examples(self, tenant_id: str | None = None) -> dict[str, Sequence[str]]:
        """Of that tenant's own tasks, or of those that all have."""
        return {
            name: task.examples for name, task in self._by_tenant.get(tenant_id, {}).items() if task.examples
        }

    def tenants_examples(self) -> dict[str, dict[str, Sequence[str]]]:
        return {tenant_id: self.examples(tenant_id) for tenant_id in self._by_tenant if tenant_id}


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
