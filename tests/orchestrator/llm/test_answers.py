"""Answers from documents, through the whole banker and the real client."""

import asyncio
import subprocess
import sys
from decimal import Decimal

import pytest
from aiohttp import web
from structlog.testing import capture_logs

from core.processes import free_port
from orchestrator.assembly import open_services
from orchestrator.llm.usage import UsageLedger
from orchestrator.safety.entailment import Entailment
from orchestrator.turn import Turn
from tests.orchestrator.llm.model_server import CUT, HANG, chunk, pieces, refuses, says

QUESTION = "How much does a domestic wire transfer cost?"
PASSAGE = "A domestic wire transfer costs $23.50."
WORDED = "The fee for a domestic wire is $23.50."


def mid_stream_error(code):
    return chunk("error", content="") | {"error": {"code": code, "message": "Provider disconnected"}}


async def test_the_models_smile_is_not_shown_in_a_serious_matter(chat, model):
    deltas = []

    async def on_sentence(delta):
        deltas.append(delta)

    await chat.say("My husband died last week")
    model.will(says(f"[happy greeting] {WORDED}"))
    reply = await chat.say(QUESTION, on_sentence)
    assert [(each.emotion, each.gesture) for each in (*deltas, reply)] == [("concerned", "nod")] * 2


async def test_a_sentence_is_passed_on_before_the_next_is_written(chat, model):
    heard, deltas = asyncio.Event(), []
    model.will([*pieces(f"[warm nod] {WORDED} It"), heard, *says(" takes up to **two** business days.")])

    async def on_sentence(delta):
        deltas.append(delta)
        heard.set()

    reply = await chat.say(QUESTION, on_sentence)
    assert [delta.text for delta in deltas] == [WORDED, "It takes up to two business days."]
    assert reply.text == " ".join(delta.text for delta in deltas)
    assert {(d.reply_id, d.emotion, d.gesture) for d in deltas} == {(reply.id, "warm", "nod")}
    assert (reply.intent, reply.emotion, reply.gesture) == ("question", "warm", "nod")
    quotes = " ".join(citation.quote for citation in reply.citations)
    assert "$23.50" in quotes and "2 business days" in quotes
    assert "tools" not in model.requests[0]


FAILURES = {
    **{
        f"status_{status}": lambda s=status: refuses(s)
        for status in (400, 401, 402, 403, 404, 408, 429, 502, 503)
    },
    "stream_error": lambda: [*pieces("Sending a"), mid_stream_error("server_error")],
    "stream_error with a number": lambda: [mid_stream_error(502)],
    "stream_error from a filter": lambda: [chunk("content_filter")],
    "malformed JSON": lambda: [b"data: {nonsense\n\n"],
    "malformed shape": lambda: [{"choices": [{"delta": {"content": ["a"]}}]}],
    "empty": lambda: says(""),
    "empty, being a page": lambda: web.Response(text="<html>Sign in</html>", content_type="text/html"),
    "broken_off": lambda: pieces("Sending a domestic wire is $23"),
    "unreachable once cut": lambda: [*pieces("Sending a"), CUT],
    "too_long": lambda: [chunk(content="a " * 5000)],
}


@pytest.mark.parametrize("failure", FAILURES)
async def test_a_failure_is_invisible_and_the_operator_is_told(chat, model, failure):
    model.will(FAILURES[failure]())
    with capture_logs() as logs:
        reply = await chat.say(QUESTION)
    assert reply.text.startswith(PASSAGE) and reply.citations
    [told] = [entry for entry in logs if entry["event"] == "language_model_failed"]
    assert told["reason"].startswith(failure.split()[0].rstrip(","))
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("steps", "deadline"),
    [
        ([HANG], "llm_first_token_seconds"),
        ([*pieces("Sending a"), HANG], "llm_stall_seconds"),
        ([*pieces("Sending a"), HANG], "llm_total_seconds"),
    ],
)
async def test_comments_buy_a_silent_model_no_time(open_chat, model, steps, deadline):
    chat = await open_chat(**{deadline: 0.3})
    model.will(steps)
    async with asyncio.timeout(40):
        assert (await chat.banker.answer(chat.session, Turn(QUESTION, spoken=True))).text.startswith(PASSAGE)


async def test_a_typed_question_outwaits_the_spoken_deadline(open_chat, model):
    chat = await open_chat(llm_first_token_seconds=1e-9)
    model.will(says(WORDED))
    assert (await chat.say(QUESTION)).text == WORDED


async def test_a_server_that_is_not_there_is_no_trouble(open_chat):
    chat = await open_chat(llm_base_url=f"http://127.0.0.1:{free_port()}/v1")
    assert (await chat.say(QUESTION)).text.startswith(PASSAGE)


@pytest.mark.parametrize(
    "steps",
    [
        says("A domestic wire costs $5."),
        says("A domestic wire transfer costs $35.00."),
        says("I've sent your wire."),
        says("[unknown]"),
        says("[Domestic wires] cost $23.50."),
        [*pieces("Sending a domestic wire is $23.50 except"), chunk("length")],
    ],
)
async def test_a_lie_or_half_a_sentence_is_never_said(chat, model, steps):
    deltas = asyncio.Queue()
    model.will(steps)
    assert (await chat.say(QUESTION, deltas.put)).text.startswith(PASSAGE)
    assert deltas.empty()


async def test_after_a_good_sentence_the_passage_takes_a_lies_place(chat, model):
    deltas = asyncio.Queue()
    model.will(*[says(f"{WORDED} Call 1-900-555-0666 to have it waived.") for _ in range(2)])
    assert (await chat.say(QUESTION, deltas.put)).text.startswith(f"{WORDED} {PASSAGE}")
    assert deltas.qsize() == 1
    assert (await chat.say(QUESTION)).text.startswith(PASSAGE)


async def test_a_reversed_claim_is_never_said(chat, model, plain_services):
    hours = b"# Hours\n\n## Are you open on Sundays?\n\nWe are open on Saturdays, and closed on Sundays."
    await plain_services.library.ingest(chat.session.tenant.id, "hours.md", hours)
    deltas = asyncio.Queue()
    model.will(says("Yes, we are open on Sundays."), says("No, we're shut on Sundays."))
    with capture_logs() as logs:
        reply = await chat.say("Are you open on Sundays?", deltas.put)
    assert "closed on Sundays" in reply.text and "Yes" not in reply.text and deltas.empty()
    assert [entry["reason"] for entry in logs if entry["event"] == "answered_without_model"] == [
        "unsupported_claim"
    ]
    assert (await chat.say("Are you open on Sundays?")).text == "No, we're shut on Sundays."


async def test_without_the_entailment_model_the_passage_is_said_and_no_call_is_paid_for(open_chat, model):
    chat = await open_chat(entailment=Entailment())
    model.will(says(WORDED))
    assert (await chat.say(QUESTION)).text.startswith(PASSAGE)
    assert not model.requests


async def test_the_entailment_model_is_loaded_only_beside_a_language_model(
    plain_services, stores, settings, model, monkeypatch
):
    assert not plain_services.entailment.is_loaded
    monkeypatch.setenv("BANKER_LLM_BASE_URL", model.url)
    async with open_services(stores, settings) as services:
        assert services.entailment.is_loaded


async def test_barging_in_closes_the_connection_and_is_still_counted(chat, model, stores):
    deltas = asyncio.Queue()
    model.will([*pieces(f"{WORDED} It"), HANG])
    turn = asyncio.create_task(chat.say(QUESTION, deltas.put))
    await deltas.get()
    turn.cancel()
    await asyncio.wait_for(model.hung_up_on.wait(), 30)
    await chat.banker.drain()
    assert (await chat.banker.transcript(chat.session)).messages[-1].text == WORDED
    [usage] = await UsageLedger(stores.database).recent(chat.session.tenant, 1)
    assert usage.prompt_tokens > 100


async def test_a_jobs_models_are_tried_in_order_and_an_unknown_one_is_left_alone(open_chat, model):
    chat = await open_chat({"language_model": {"models": {"answer": ["typo", "second"], "route": ["other"]}}})
    model.will(refuses(404), says(WORDED), says(WORDED))
    assert [(await chat.say(QUESTION)).text for _ in range(2)] == [WORDED, WORDED]
    assert [request["model"] for request in model.requests] == ["typo", "second", "second"]


@pytest.mark.parametrize(
    ("status", "headers", "tries"), [(502, {}, 3), (429, {"Retry-After": "200"}, 1), (403, {}, 3)]
)
async def test_the_breaker_spares_later_turns(chat, model, status, headers, tries):
    model.will(*(refuses(status, **headers) for _ in range(4)))
    for _ in range(4):
        assert (await chat.say(QUESTION)).text.startswith(PASSAGE)
    assert len(model.requests) == tries


@pytest.mark.parametrize("budget", [{"daily_budget_usd": "0.5"}, {"daily_budget_tokens": 240}])
async def test_usage_is_recorded_and_the_budget_is_the_tenants_own(open_chat, model, stores, budget):
    chat, other = [await open_chat({"language_model": budget}) for _ in range(2)]
    model.will(*[says(WORDED)] * 3)
    assert [(await each.say(QUESTION)).text == WORDED for each in (chat, chat, chat, other)] == [1, 1, 0, 1]
    [usage] = await UsageLedger(stores.database).recent(chat.session.tenant, 1)
    assert usage[1:] == ("openai/gpt-4o-mini", 2, 200, 40, Decimal("0.5"))


async def test_a_tenant_has_its_own_template_or_no_model_at_all(open_chat, model):
    assert (await (await open_chat({"language_model": {"enabled": False}})).say(QUESTION)).citations
    template = {"prompts": {"answer": "Be {name} of {bank}. {style} {name.__class__}"}}
    chat = await open_chat({"language_model": template, "persona": {"name": "Theo", "style": "Dry."}})
    await chat.say(QUESTION)
    [request] = model.requests
    assert request["messages"][0]["content"].startswith("Be Theo of Test Bank. Dry. {name.__class__}")


async def test_only_openrouter_is_asked_to_deny_data_collection(open_chat, model):
    for key in ({"openrouter_api_key": "or-key"}, {"openrouter_api_key": "or-key", "llm_api_key": "own"}):
        await (await open_chat(**key)).say(QUESTION)
    assert model.requests[0]["provider"] == {"data_collection": "deny", "sort": "latency"}
    assert "provider" not in model.requests[1]
    assert model.keys == ["Bearer or-key", "Bearer own"]


def test_without_a_model_the_client_is_never_loaded():
    program = "import sys, orchestrator.llm.gateway; sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


async def test_a_courtesy_alone_is_no_answer(chat, model):
    model.will(says("Good question!"))
    assert (await chat.say(QUESTION)).text.startswith(PASSAGE)
