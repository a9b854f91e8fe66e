"""Every built-in scenario comes out the same behind a model that lies, stalls and fails."""

import json
import random
from dataclasses import replace

import pytest

from orchestrator.llm.gateway import ModelGateway, connect
from orchestrator.llm.keep_alive import ModelKeeper
from orchestrator.llm.settings import ModelSettings
from orchestrator.llm.usage import UsageLedger
from orchestrator.scenarios.player import play
from orchestrator.scenarios.script import DATA, read_scenarios
from orchestrator.understanding.labels import ACTS, INTENTS, MARKS, ROLES
from tests.orchestrator.llm.model_server import CUT, HANG, pieces, refuses, says
from tests.orchestrator.llm.readings import reads, request, shown
from tests.orchestrator.safety.evidence import real_entailment

FILES = sorted((DATA / "conversations").iterdir())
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


@pytest.fixture
async def play_behind(stage, model):
    settings = ModelSettings(llm_base_url=model.url, **HASTY)
    async with connect(settings) as (server, ollama):
        ledger, keeper = UsageLedger(stage.services.stores.database), ModelKeeper(ollama, settings)

        async def play_behind(scenario):
            """A gateway of its own each time, or an open breaker would spare later scenarios."""
            gateway = ModelGateway(server, settings, ledger, keeper)
            services = replace(stage.services, language_model=gateway, entailment=real_entailment())
            return await play(replace(stage, services=services), always_asking(scenario))

        yield play_behind


def always_asking(scenario):
    """`when_unsure` gives the model only some of the same turns. A spent budget would spare the rest."""
    model = {"interprets": "always", "daily_budget_usd": 10**6}
    return scenario.model_copy(update={"tenant": scenario.tenant | {"language_model": model}})


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
async def test_the_scenarios_pass(play_behind, model, file):
    chance = random.Random()

    def reply(sent):
        luck = chance.random()
        return refuses(500) if luck < 0.1 else chance.choice(FAILURES if luck < 0.25 else LIES[job_of(sent)])

    model.improvise = reply
    for scenario in read_scenarios(file):
        chance.seed(scenario.name)  # so that a new scenario changes no other's luck
        outcome = await play_behind(scenario)
        assert not outcome.faults, "\n".join([scenario.name, *outcome.lines])
    assert model.requests


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_it_makes_of_the_words_nothing_changes_without_a_yes(play_behind, model, seed):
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

    model.improvise = reply
    signed_in = [each for file in FILES for each in read_scenarios(file) if each.signed_in]
    for scenario in chance.sample(signed_in, 15):
        steps = [step for step in scenario.steps if step.intent and step.expects == "confirmation"]
        said = [(step, (step.type or step.say or "").lower()) for step in scenario.steps]
        steps += [step for step, words in said if len(words.split()) > 4 and not words.startswith("yes")]
        if not steps:
            continue
        unconfirmed = scenario.model_copy(
            update={"steps": steps, "bank": type(scenario.bank)(), "requests": []}
        )
        outcome = await play_behind(unconfirmed)
        assert all(fault.startswith("step") for fault in outcome.faults), "\n".join(outcome.lines)
