"""Writes docs/reference/ from the code's own models and routes: `make reference`."""

import importlib
import inspect
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeGuard, get_args, get_origin

from fastapi import FastAPI
from pydantic import AliasChoices, BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from core.events import ClientEvent, ServerEvent
from core.replies import Reply
from core.settings import EnvSettings
from core.tenants import Tenant
from gateway.app import ROUTERS

FOLDER = Path(__file__).with_name("reference")
_ROOT = FOLDER.parents[1]
_EACH: dict[object, str] = {dict: ".NAME", list: "[]"}
_NOTICE = "<!-- Written by `make reference`. Change the code, not this page. -->"


def pages() -> dict[str, str]:
    parts = {
        "settings.md": _settings(),
        "tenant-file.md": _tenant(),
        "routes.md": _routes(),
        "events.md": _events(),
    }
    return {name: "\n\n".join([_NOTICE, *paragraphs]) + "\n" for name, paragraphs in parts.items()}


def _settings() -> Iterator[str]:
    yield "# Settings"
    yield "Each is an environment variable, or a line of `.env` in the working folder. Lists take commas."
    for package in ("core", "gateway", "media", "rag", "orchestrator", "unreal_bridge", "bank_sim"):
        for path in sorted((_ROOT / package).rglob("settings.py")):
            module = importlib.import_module(".".join(path.relative_to(_ROOT).with_suffix("").parts))
            for model in vars(module).values():
                if _is_model(model) and model is not EnvSettings and model.__module__ == module.__name__:
                    yield f"## {_summary(model).rstrip('.')}"
                    yield _fields(
                        (_variable(name, field), field) for name, field in model.model_fields.items()
                    )


def _tenant() -> Iterator[str]:
    yield "# The tenant file"
    yield "The keys of the YAML file that [`banker tenant`](../tenants.md) reads. A dot means nesting."
    yield _fields(_nested_fields(Tenant))


def _routes() -> Iterator[str]:
    app = FastAPI()
    for router in ROUTERS:
        app.include_router(router)
    yield "# Routes"
    yield (
        "A running gateway shows every body and answer at `/docs`. Routes under a session take "
        "`Authorization: Bearer <token>`. Errors are RFC 9457 problem documents with a stable `code`. "
        "`WS /v1/sessions/{session_id}/stream` carries the [events](events.md)."
    )
    yield _table(
        ("Route", "Does"),
        (
            (f"`{method.upper()} {path}`", operation.get("description", operation["summary"]))
            for path, operations in app.openapi()["paths"].items()
            for method, operation in operations.items()
        ),
    )
    yield "## Reply"
    yield _fields(Reply.model_fields.items())


def _events() -> Iterator[str]:
    yield "# Stream events"
    yield (
        "Text frames are JSON with a `type`, the same on the WebSocket and on WebRTC's data channel. On the "
        "WebSocket, binary frames are mono 16-bit little-endian PCM: up at 16 kHz, down at "
        "`ready.sample_rate`. A client should ignore types and fields that it doesn't know. "
        "`reply` has the fields of a [Reply](routes.md#reply)."
    )
    for title, union in (("Up", ClientEvent), ("Down", ServerEvent)):
        yield f"## {title}"
        yield _table(("Type", "Fields", "Meaning"), map(_event_row, get_args(get_args(union)[0])))


def _event_row(event: type[BaseModel]) -> tuple[str, str, str]:
    fields = {} if issubclass(event, Reply) else event.model_fields
    names = ", ".join(f"`{name}`" for name in fields if name != "type")
    notes = [f"`{name}`: {field.description}" for name, field in fields.items() if field.description]
    return f"`{event.model_fields['type'].default}`", names, " ".join([_summary(event), *notes])


def _nested_fields(model: type[BaseModel], prefix: str = "") -> Iterator[tuple[str, FieldInfo]]:
    for name, field in model.model_fields.items():
        if section := next(filter(_is_model, (field.annotation, *get_args(field.annotation))), None):
            each = _EACH.get(get_origin(field.annotation), "")
            yield from _nested_fields(section, f"{prefix}{name}{each}.")
        else:
            yield prefix + name, field


def _fields(fields: Iterable[tuple[str, FieldInfo]]) -> str:
    rows = ((f"`{name}`", _default(field), field.description or "") for name, field in fields)
    return _table(("Name", "Default", "Meaning"), rows)


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    value = None if field.default_factory else to_jsonable_python(field.default, fallback=str)
    return "" if value in (None, [], {}) else f"`{value if isinstance(value, str) else json.dumps(value)}`"


def _variable(name: str, field: FieldInfo) -> str:
    alias = field.validation_alias
    return str(alias.choices[0] if isinstance(alias, AliasChoices) else alias or f"BANKER_{name}").upper()


def _table(headers: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [headers, ("---",) * len(headers), *rows]
    cells = [[" ".join(cell.replace("|", r"\|").split()) for cell in line] for line in lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def _summary(model: type) -> str:
    return inspect.cleandoc(model.__doc__ or "").partition("\n")[0]


def _is_model(candidate: object) -> TypeGuard[type[BaseModel]]:
    return inspect.isclass(candidate) and issubclass(candidate, BaseModel)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for filename, text in pages().items():
        (FOLDER / filename).write_text(text, encoding="utf-8")
