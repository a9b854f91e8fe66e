"""The tasks and the scenario in the docs, as a bank would use them."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from orchestrator.scenarios.player import play
from orchestrator.scenarios.script import Scenario, read_scenarios
from orchestrator.tasks.registry import find_tasks
from orchestrator.understanding.router import Router
from tests.orchestrator.visits import Visit

PAGE = (Path(__file__).parents[3] / "docs" / "writing-tasks.md").read_text()
TRAVEL = """
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.fields import free_text, future_day, whole_number
from orchestrator.tasks.kit.task import task

WHERE = free_text("where", "Where to?")
PEOPLE = whole_number("people", "How many of you?", 1, 9, unit="people")
OUT, BACK = future_day("out", "When?"), future_day("back", "Until when?", is_end=True)


@task("plan a trip", [WHERE, OUT, BACK, PEOPLE], examples=["I am going abroad"], tenant="acme")
async def trip(errand):
    return Answer(" | ".join([str(await errand.need(each)) for each in (WHERE, OUT, BACK, PEOPLE)]))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tasks")
    for number, source in enumerate([*re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL), TRAVEL]):
        (folder / f"task{number}.py").write_text(source)
    (folder / "box.yaml").write_text(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1])
    return folder


@pytest.fixture(scope="module")
def own_stage(stage, settings, folder):
    registry = find_tasks(folder)
    router = Router(
        stage.services.embedder, settings.cache_dir, registry.examples(), registry.tenants_examples()
    )
    return replace(stage, services=replace(stage.services, registry=registry, router=router))


async def passes(stage, *steps, **scenario):
    outcome = await play(stage, Scenario(name="own", steps=steps, **scenario))
    assert not outcome.faults, "\n".join(outcome.lines)


async def test_the_scenario_in_the_docs_passes_and_its_calls_are_checked(own_stage, folder):
    await own_stage.services.router.tenants.prepare("acme", {})
    [scenario] = read_scenarios(folder / "box.yaml")
    outcome = await play(own_stage, scenario)
    assert not outcome.faults, "\n".join(outcome.lines)
    for calls in (None, [{"POST box-rentals": {"size": "medium"}}]):
        wrong = scenario.model_copy(update={"bank": scenario.bank.model_copy(update={"calls": calls})})
        [fault] = (await play(own_stage, wrong)).faults
        assert fault.startswith("at the bank, calls")


async def test_its_noun_calls_it_off_and_never_orders_it_again(own_stage):
    await own_stage.services.router.tenants.prepare("acme", {})
    ask = {"type": "reserve a small safe deposit box from tomorrow", "expects": "confirmation"}
    await passes(
        own_stage,
        *(ask, {"type": "cancel the box", "expects": None}),
        *(ask, {"type": "Friday instead of tomorrow", "has": ["June 19"]}),
        {"type": "yes, set it up", "has": ["B-1"]},
        {"type": "cancel that box", "expects": None, "has": ["can't take it back"]},
        tenant={"id": "acme"},
        routes={"GET vault": {"free_sizes": ["small"]}, "POST box-rentals": {"reference": "B-1"}},
        bank={"calls": [{"POST box-rentals": {"start": "2026-06-19"}}]},
    )


async def test_a_question_about_it_starts_nothing_and_a_refusal_changes_nothing(own_stage):
    await own_stage.services.router.tenants.prepare("acme", {})
    await passes(
        own_stage,
        {"type": "how much is a safe deposit box", "lacks": ["Small, medium or large?"]},
        {"type": "reserve a small safe deposit box from tomorrow", "expects": "confirmation"},
        {"type": "yes", "has": ["The vault is closed."]},
        tenant={"id": "acme"},
        routes={
            "GET vault": {"free_sizes": ["small"]},
            "POST box-rentals": {"error": "The vault is closed.", "code": "closed"},
        },
    )


async def test_another_tenant_has_no_trace_of_it(own_stage):
    await passes(
        own_stage,
        {"type": "I'd like to rent a safe deposit box", "intent": "question"},
        {"type": "what can you do?", "lacks": ["deposit box"], "card": ["interest"]},
        {"type": "what interest did I get last month", "has": ["$11.20"]},
    )


async def test_ready_made_details_keep_to_their_own_answers(own_stage):
    await own_stage.services.router.tenants.prepare("acme", {})
    await passes(
        own_stage,
        {"type": "I am going abroad on July 3", "expects": "where"},
        {"type": "what's my balance?", "expects": "where", "has": ["$2,000.00"]},
        {
            "type": "first Lisbon and then a week of hiking in the north of Spain with my sister",
            "expects": "back",
        },
        {"type": "July 20", "expects": "people"},
        {"type": "twelve", "expects": "people", "has": ["from 1 to 9"]},
        {"type": "2 of us", "has": ["first Lisbon and then", "my sister | 2026-07-03 | 2026-07-20 | 2"]},
        tenant={"id": "acme"},
    )


async def test_its_change_is_sent_again_with_the_same_key_when_the_call_is_lost(own_stage, bank_line):
    await own_stage.services.router.tenants.prepare("acme", {})
    visit, keys = await Visit.begin(own_stage, bank_line.url, id="acme"), []

    async def note(key):
        keys.append(key)

    bank_line.answers = {"/api/vault": (200, {"free_sizes": ["small"]})}
    bank_line.faults, bank_line.on_change = ["lose_request", (201, {"reference": "B-4"})], note
    assert (await visit.say("reserve a small safe deposit box from Monday")).expects == "one_time_code"
    asked = await visit.say(await visit.one_time_code())
    assert "B-4" in (await visit.say("yes, book it")).text
    assert keys == [asked.confirmation.id] * 2 and bank_line.calls.count("POST /api/box-rentals") == 2
    assert "went through. Your box is reserved" in (await visit.say("did that go through?")).text
