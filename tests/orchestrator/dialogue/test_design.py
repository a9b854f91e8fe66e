"""The engine's rules that an import contract can't state."""

import ast
from dataclasses import is_dataclass
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

import pytest

from orchestrator.dialogue import commands
from orchestrator.dialogue.authorise import may_give
from orchestrator.dialogue.context import HUMAN
from orchestrator.dialogue.state import DialogueState
from orchestrator.dialogue.transitions import diagram
from orchestrator.interpreters import INTERPRETERS
from orchestrator.tasks.registry import find_tasks

ROOT = Path(__file__).parents[3]


def nodes(folder):
    for path in sorted((ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            yield path.relative_to(ROOT).as_posix(), node


def test_no_part_of_the_state_can_be_assigned():
    seen, hints = set(), [DialogueState]
    while hints:
        hint = hints.pop()
        assert get_origin(hint) not in (list, dict, set)
        hints += get_args(hint) if get_origin(hint) else ()
        if isinstance(hint, type) and is_dataclass(hint) and hint not in seen:
            assert hint.__dataclass_params__.frozen, hint
            seen.add(hint)
            hints += get_type_hints(hint).values()
    assert len(seen) > 15


def test_an_exchanges_state_comes_only_from_the_store_and_the_machine():
    assignments = [
        (path, ast.unparse(node.value).split("(")[0])
        for path, node in nodes("orchestrator")
        if isinstance(node, ast.Assign) and not path.startswith("orchestrator/voice")
        for target in node.targets
        for each in ast.walk(target)
        if isinstance(each, ast.Attribute) and each.attr == "_state"
    ]
    assert assignments == [
        ("orchestrator/dialogue/exchange.py", value) for value in ("state", "machine.apply")
    ]


def test_the_engine_names_no_task():
    """A person is asked for by a command of its own, whose intent the tenant's contact details share."""
    names = find_tasks().available().keys() - {HUMAN}
    named = [
        (path, node.value)
        for path, node in nodes("orchestrator/dialogue")
        if isinstance(node, ast.Constant) and node.value in names
    ]
    assert named == []


@pytest.mark.parametrize("source", [*INTERPRETERS, "secrets", "guardrails"])
def test_only_the_consent_check_confirms(source):
    assert may_give(source, commands.Confirm("any")) == (source == "consent")
    assert may_give(source, commands.GiveCredentials("1", "2")) == (source == "secrets")


def test_the_diagram_in_the_docs_is_the_one_that_the_tables_draw():
    assert diagram() in (ROOT / "docs" / "dialogue.md").read_text()
