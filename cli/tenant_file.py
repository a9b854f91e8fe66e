"""A tenant as a YAML file."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from cli.common import read_settings
from core.errors import BankerError
from core.tenant_store import SECRET_FIELDS
from core.tenants import Tenant
from core.validation import describe_faults
from core.yaml_files import read_yaml
from orchestrator.understanding.labels import ERRANDS, INTENTS

_MAX_BYTES = 1024 * 1024
_FEWEST_EXAMPLES = 3
_HIDDEN = "**********"


def read_tenant_file(path: Path) -> dict[str, Any]:
    if path.is_file() and path.stat().st_size > _MAX_BYTES:
        raise BankerError(f"{path} is larger than 1 MiB.")
    written = read_yaml(path, numbers=True)
    if not isinstance(written, dict):
        raise BankerError(f"{path} must hold one tenant's settings, such as `id: my-bank`.")
    return written


def validate_tenant(path: Path, written: dict[str, Any], stored: Tenant | None) -> Tenant:
    """A secret left as `show` printed it keeps its stored value."""
    for section, field in SECRET_FIELDS:
        if isinstance(written.get(section), dict) and written[section].get(field) == _HIDDEN:
            written[section][field] = getattr(getattr(stored, section, None), field, None)
            if written[section][field] is None:
                raise BankerError(f"{path}: {section}.{field} is hidden. Write the secret itself.")
    try:
        tenant = Tenant.model_validate(written)
    except ValidationError as error:
        raise BankerError(f"{path}: {describe_faults(error.errors())}") from None
    _check_request_names(path, tenant)
    _check_task_names(path, tenant)
    return tenant


def _check_request_names(path: Path, tenant: Tenant) -> None:
    for name, request in tenant.service_requests.items():
        if name in ("human", "request_status") or (name in INTENTS and name not in ERRANDS):
            raise BankerError(f"{path}: service_requests.{name}: the banker uses that name itself.")
        if name not in ERRANDS and len(request.examples) < _FEWEST_EXAMPLES:
            raise BankerError(
                f"{path}: service_requests.{name}.examples: give at least {_FEWEST_EXAMPLES} sentences that "
                "ask for it. Ten work better."
            )


def _check_task_names(path: Path, tenant: Tenant) -> None:
    from orchestrator.tasks.registry import find_tasks

    folder = read_settings().task_folder
    hint = "" if folder else " For a task of your own, set BANKER_TASK_FOLDER for this command too."
    tasks = [*find_tasks(folder).available(tenant.id), *tenant.service_requests]
    for field, names in (
        ("tasks", tenant.tasks),
        ("sign_in.fresh_sign_on_for", tenant.sign_in.fresh_sign_on_for),
        ("step_up.waived_for", tenant.step_up.waived_for),
        ("step_up.required_for", tenant.step_up.required_for),
    ):
        if unknown := sorted(set(names or ()) - set(tasks)):
            raise BankerError(
                f"{path}: {field}: no task is named {unknown[0]!r}.{hint} There are: {', '.join(tasks)}"
            )


def tenant_as_yaml(tenant: Tenant) -> str:
    return yaml.safe_dump(tenant.model_dump(mode="json"), sort_keys=False, allow_unicode=True)
