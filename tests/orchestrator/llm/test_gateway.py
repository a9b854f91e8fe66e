"""Deadlines, thinking, schemas, refusals and cost, through the gateway and the real client."""

from contextlib import AsyncExitStack
from decimal import Decimal

import pytest

from orchestrator.llm.completions import ModelFailure, Prompt
from orchestrator.llm.gateway import open_model_gateway
from orchestrator.llm.settings import ModelSettings
from orchestrator.llm.usage import UsageLedger
from tests.orchestrator.llm.conftest import PATIENT
from tests.orchestrator.llm.model_server import HANG, chunk, pieces, refuses, says

MESSAGES = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hello"}]
SCHEMA = {"type": "object", "properties": {"task": {"type": "string"}}}
JSON = '{"task": "balance"}'
OPENROUTER = {"openrouter_api_key": "key"}
NO_PROVIDER = "No endpoints found that can handle the requested parameters."
SLOW_FOR_VOICE = {"llm_first_token_seconds": 0.3, "llm_typed_first_token_seconds": 60}


@pytest.fixture
async def connect(stores, tenant, model):
    """Gives a function that asks, and returns the text or the failure's reason."""

    async def connect(**overrides):
        settings = ModelSettings(**{"llm_base_url": model.url} | PATIENT | overrides)
        gateway = await stack.enter_async_context(open_model_gateway(stores.database, settings))

        async def ask(job="answer", **fields):
            try:
                *texts, whole = [
                    each async for each in gateway.stream(tenant, Prompt(job, MESSAGES, **fields))
                ]
            except ModelFailure as failure:
                return failure.reason
            assert "".join(texts) == whole.text
            return whole.text

        return ask

    async with AsyncExitStack() as stack:
        yield connect


async def test_a_model_that_is_too_slow_for_voice_is_spared_callers_and_kept_for_text(connect, model):
    ask = await connect(**SLOW_FOR_VOICE)
    model.will(*[[HANG]] * 3)
    assert [await ask() for _ in range(4)] == ["no_first_token"] * 3 + ["breaker_open"]
    model.script.clear()
    model.will(says("Hi."))
    assert (await ask(spoken=False), await ask()) == ("Hi.", "breaker_open")


async def test_a_job_that_the_model_cannot_do_does_not_shut_out_the_others(connect, model):
    ask = await connect()
    model.will(refuses(400), says("Hi."), refuses(400), refuses(400), says("Hi."))
    outcomes = [await ask(job) for job in ("route", "answer", "route", "route", "route", "answer")]
    assert outcomes == ["status_400", "Hi.", "status_400", "status_400", "breaker_open", "Hi."]


async def test_a_typed_turns_second_call_gets_what_is_left_and_is_not_blamed(connect, model):
    ask = await connect()
    assert (await ask(spoken=False, waited=60), model.requests) == ("too_little_time", [])
    model.will(*[[HANG]] * 4)
    assert [await ask(spoken=False, waited=59.7) for _ in range(4)] == ["too_little_time"] * 4


async def test_a_fallback_is_not_blamed_for_the_time_that_the_model_before_it_took(connect, model):
    ask = await connect(llm_model="first,second", llm_first_token_seconds=2)
    model.will(*[step for _ in range(3) for step in (refuses(502), [HANG])], says("Hi."))
    assert [await ask() for _ in range(4)] == ["too_little_time"] * 3 + ["Hi."]


THOUGHTS = {
    "tags": pieces('<think>Is it {"task": "transfer"}?</think>\n\n'),
    "reasoning": [chunk(reasoning="A transfer?", content="")],
    "reasoning_content": [chunk(reasoning_content="A transfer?")],
    "hidden": [{"choices": [], "usage": {"completion_tokens_details": {"reasoning_tokens": 9}}}],
}


@pytest.mark.parametrize("kind", THOUGHTS)
async def test_thinking_is_no_answer_and_gets_tokens_of_its_own(connect, model, kind):
    ask = await connect()
    model.will([*THOUGHTS[kind], chunk("length")], [*THOUGHTS[kind], *says(JSON)])
    assert [await ask(schema=SCHEMA) for _ in range(2)] == ["thinking", JSON]
    asked = [(request["reasoning_effort"], request["max_tokens"]) for request in model.requests]
    assert asked == [("none", 250), ("none", 2_250)]


@pytest.mark.parametrize("thought", [chunk(reasoning="Hm."), chunk(content="<think>Let me see about that")])
async def test_thinking_is_not_the_first_token(connect, model, thought):
    model.will([thought, HANG])
    assert await (await connect(llm_first_token_seconds=0.5))() == "no_first_token"


async def test_thinking_that_the_template_began_is_refused(connect, model):
    model.will(says("The customer wants a balance </think> Hello."))
    assert await (await connect())() == "thinking"


async def test_a_model_that_must_think_is_asked_to_think_little(connect, model):
    ask = await connect(**OPENROUTER)
    model.will(
        refuses(400, "Reasoning is mandatory for this endpoint and cannot be disabled."), *[says("Hi.")] * 2
    )
    assert [await ask() for _ in range(2)] == ["Hi."] * 2
    asked = [(request["reasoning"]["effort"], request["max_tokens"]) for request in model.requests]
    assert asked == [("none", 250), ("low", 2_250), ("low", 2_250)]


async def test_a_server_that_knows_no_thinking_is_not_told_of_it(connect, model):
    model.will(
        *[refuses(400, "Unrecognized request argument: reasoning_effort") for _ in range(2)], says("Hi.")
    )
    assert await (await connect())() == "Hi."
    assert [request.get("reasoning_effort") for request in model.requests] == ["none", "low", None]


async def test_a_refusal_that_only_quotes_such_words_changes_nothing(connect, model):
    ask = await connect(llm_model="big-thinker")
    model.will(*[refuses(400, "Bad input: 'I think so'") for _ in range(3)], says("Hi."))
    assert [await ask() for _ in range(2)] == ["status_400", "Hi."]
    assert model.requests[-1]["reasoning_effort"] == "none"
    model.will(refuses(404, "model 'big-thinker' not found"))
    assert await ask() == "status_404"


async def test_openrouter_must_choose_a_provider_that_honours_a_schema(connect, model):
    ask = await connect(**OPENROUTER)
    model.will(says(JSON), says("Hi."))
    assert (await ask("route", schema=SCHEMA), await ask()) == (JSON, "Hi.")
    routed, answered = model.requests
    assert routed["response_format"] == {
        "type": "json_schema",
        "json_schema": {"name": "route", "strict": True, "schema": SCHEMA},
    }
    assert routed["provider"]["require_parameters"] is True
    assert "response_format" not in answered and "require_parameters" not in answered["provider"]


@pytest.mark.parametrize(
    ("refusals", "kept"),
    [
        (1, {"temperature", "response_format"}),
        (2, {"reasoning", "response_format"}),
        (3, {"response_format"}),
        (4, {"reasoning", "temperature"}),
    ],
)
async def test_what_no_provider_takes_is_left_out_but_never_the_data_policy(connect, model, refusals, kept):
    ask = await connect(**OPENROUTER)
    model.will(*[refuses(404, NO_PROVIDER) for _ in range(refusals)], says(JSON), says(JSON))
    assert [await ask(schema=SCHEMA) for _ in range(2)] == [JSON, JSON]
    assert model.requests[-1].keys() & {"reasoning", "temperature", "response_format"} == kept
    assert {request["provider"]["data_collection"] for request in model.requests} == {"deny"}


async def test_a_schema_that_the_server_refuses_goes_into_the_prompt(connect, model):
    model.will(*[refuses(400, "response_format is not supported") for _ in range(2)], says(JSON))
    assert await (await connect())(schema=SCHEMA) == JSON
    _, loose, plain = model.requests
    assert loose["response_format"]["json_schema"]["strict"] is False
    assert "response_format" not in plain and '"task"' in plain["messages"][0]["content"]


@pytest.mark.parametrize(
    ("message", "metadata", "outcomes"),
    [
        ("Your input was flagged", {"reasons": ["violence"], "flagged_input": "x"}, ["moderated"] * 4),
        ("Request blocked: prompt injection patterns detected", None, ["moderated"] * 4),
        ("The model refused", {"error_type": "refusal"}, ["moderated"] * 4),
        ("Spent", {"limit_source": "openrouter_key_limit"}, ["status_403", *["breaker_open"] * 3]),
        ("Key limit exceeded", None, ["status_403", *["breaker_open"] * 3]),
        ("Forbidden", "odd", [*["status_403"] * 3, "breaker_open"]),
    ],
)
async def test_only_a_403_about_the_words_leaves_the_breaker_alone(
    connect, model, message, metadata, outcomes
):
    ask = await connect(**OPENROUTER)
    model.will(*[refuses(403, message, metadata) for _ in range(4)])
    assert [await ask() for _ in range(4)] == outcomes


@pytest.mark.parametrize(("is_byok", "spent", "then"), [(True, "21", "over_budget"), (False, "1", "Hi.")])
async def test_the_budget_counts_what_a_provider_bills_itself(
    connect, model, stores, tenant, is_byok, spent, then
):
    ask = await connect(**OPENROUTER)
    usage = {"cost": 1, "is_byok": is_byok, "cost_details": {"upstream_inference_cost": 20}}
    model.will([*pieces("Hi."), chunk("stop"), {"choices": [], "usage": usage}], says("Hi."))
    await ask()
    [today] = await UsageLedger(stores.database).recent(tenant, 1)
    assert (today.cost_usd, await ask()) == (Decimal(spent), then)
