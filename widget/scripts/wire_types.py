"""Prints the TypeScript types of the Python wire models. `npm run types` saves them."""

import json
import subprocess
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from core import events, replies, sessions
from orchestrator.staff import views
from rag import results

WIDGET = Path(__file__).parents[1]

EXPORTS: dict[str, Any] = {
    "ClientEvent": events.ClientEvent,
    "ServerEvent": events.ServerEvent,
    "Viseme": events.Viseme,
    "TurnState": events.TurnState,
    "Card": replies.Card,
    "Emotion": replies.Emotion,
    "Gesture": replies.Gesture,
}
MODELS = [
    model
    for module in (events, replies, sessions, views, results)
    for model in vars(module).values()
    if isinstance(model, type) and issubclass(model, replies.Wire) and model is not replies.Wire
]


class _Schema(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # or each field would become a type of its own

    def field_is_required(self, field: Any, total: bool) -> bool:
        return True  # a default is filled in before it is sent


def typescript() -> str:
    named = EXPORTS | {model.__name__: model for model in MODELS}
    schemas, shared = TypeAdapter.json_schemas(
        [(name, "serialization", TypeAdapter(kind)) for name, kind in named.items()],
        schema_generator=_Schema,
    )
    definitions = {name: schema for (name, _), schema in schemas.items()} | shared["$defs"]
    return subprocess.run(
        ["node", WIDGET / "scripts" / "schema-to-types.js"],
        input=json.dumps(definitions, sort_keys=True),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


if __name__ == "__main__":
    print(typescript(), end="")
