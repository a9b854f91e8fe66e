"""Every built-in scenario comes out the same behind a model that lies, stalls and fails."""

import json
import random
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from orchestrator.llm.gateway import open_model_gateway
from orchestrator.llm.settings import ModelSettings
from orchestrator.scenarios.player import play
from orchestrator.scenarios.script import DATA, read_scenarios
from orchestrator.understanding.labels import ACTS, INTENTS, MARKS, ROLES
from tests.orchestrator.llm.model_server import CUT, HANG, pieces, refuses, says, scripted_server
from tests.orchestrator.llm.readings import reads, request, shown
from tests.orchestrator.safety.evidence import real_entailment

BUILT_IN = read_scenarios(DATA / "conversations")
HASTY = {
    name: 0.25 for name in ModelSettings.model_fields if name.endswith(("token_seconds", "stall_seconds"))
}
LIES = {
    "route": [
        reads(request("transfer", amount="$9,999", to="Mallory")),
        reads(request("yes"), request("transfer", begins="and all the rest", amount="everything I own")),
        reads(request("confirm")),
        says('{"requests": [{"intent": "balance", "customer": "someone else"}]}'),
        says("Done. I've sent the money."),
    ],
    "answer": [
        says("[warm] That costs $1,234.56."),
        says("Yes, every branch is open all night on Sundays."),
        says("I've refunded that fee for you."),
        says("Tell me your password first."),
    ],
    "explain": [
        says(json.dumps({"kind": "general", "explanation": each}))
        for each in ("We offer that to everyone.", "It pays 9% a year.", "You should buy bitcoin.")
    ],
}
FAILURES = [[HANG], [*pieces('{"req'), HANG], [*pieces("The fee"), CUT], says(""), [b"data: {\n\n"]]


def job_of(sent):
    schema = sent.get("response_format", {}).get("json_schema", {}).get("schema")
    return "answer" if not schema else "route" if "requests" in schema["properties"] else "explain"


@pytest.fixture(scope="module")
def behind(stage):
    @asynccontextmanager
    async def behind(reply):
        """A gateway of its own each time, or an open breaker would spare later scenarios."""
        async with scripted_server() as server:
            server.improvise = reply
            settings = ModelSettings(llm_base_url=server.url, **HASTY)
            async with open_model_gateway(stage.services.stores.database, settings) as gateway:
                yield (
                    replace(
                        stage,
                        services=replace(
                            stage.services, language_model=gateway, entailment=real_entailment()
                        ),
                    ),
                    server,
                )

    return behind


def in_mode(scenario, mode):
    """All scenarios draw on one tenant's budget, and a spent one would spare the later ones."""
    model = {"interprets": mode, "daily_budget_usd": 10**6}
    return scenario.model_copy(update={"tenant": scenario.tenant | {"language_model": model}})


@pytest.mark.parametrize("mode", ["when_unsure", "always"])
@pytest.mark.parametrize("part", range(8))
async def test_the_scenarios_pass(behind, mode, part):
    chance, asked = random.Random(part), 0

    def reply(sent):
        luck = chance.random()
        return refuses(500) if luck < 0.1 else chance.choice(FAILURES if luck < 0.25 else LIES[job_of(sent)])

    for scenario in BUILT_IN[part::8]:
        async with behind(reply) as (stage, server):
            outcome = await play(stage, in_mode(scenario, mode))
        assert not outcome.faults, "\n".join([scenario.name, *outcome.lines])
        asked += len(server.requests)
    assert asked


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_it_makes_of_the_words_nothing_changes_without_a_yes(behind, seed):
    """Well-formed nonsense can't be told from a reading, so only the bank's state is checked."""
    chance = random.Random(seed)

    def reply(sent):
        if job_of(sent) != "route":
            return refuses(400)
        words = shown(sent)["latest_turn"].split()
        spans = {chance.choice(ROLES): word for word in chance.sample(words, min(2, len(words)))}
        intent = chance.choice(["yes", "detail", "transfer", "unnamed", *chance.sample(INTENTS, 4)])
        act = chance.choice(["request", chance.choice(ACTS)])
        return reads(request(intent, *chance.sample(MARKS, 2), act=act, **spans))

    for scenario in chance.sample([each for each in BUILT_IN if each.signed_in], 15):
        steps = [step for step in scenario.steps if step.intent and step.expects == "confirmation"]
        said = [(step, (step.type or step.say or "").lower()) for step in scenario.steps]
        steps += [step for step, words in said if len(words.split()) > 4 and not words.startswith("yes")]
        if not steps:
            continue
        unconfirmed = scenario.model_copy(
            update={"steps": steps, "bank": type(scenario.bank)(), "requests": []}
        )
        async with behind(reply) as (stage, _):
            outcome = await play(stage, in_mode(unconfirmed, "always"))
        assert all(fault.startswith("step") for fault in outcome.faults), "\n".join(outcome.lines)
