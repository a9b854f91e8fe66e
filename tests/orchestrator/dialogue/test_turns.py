import asyncio

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from orchestrator.errors import NotSignedIn, SessionBusy
from orchestrator.turn import Turn


async def test_turns_on_two_gateways_run_one_at_a_time(visit):
    gateways = [visit.banker, visit.another_gateway()] * 4
    await asyncio.gather(*(each.answer(visit.session, Turn("What's my balance?")) for each in gateways))
    messages = (await visit.banker.transcript(visit.session)).messages[1:]
    assert [message.role for message in messages] == ["user", "assistant"] * 8
    assert [message.timestamp for message in messages] == sorted(message.timestamp for message in messages)


async def test_a_flood_of_turns_is_refused(stranger):
    results = await asyncio.gather(*(stranger.say("hello") for _ in range(40)), return_exceptions=True)
    assert sum(isinstance(result, SessionBusy) for result in results) == 8


async def test_a_plain_question_takes_one_call_to_the_bank(visit, bank_line):
    await visit.say("What's my balance?")  # the first also looks for what needs attention
    bank_line.calls.clear()
    await visit.say("What's my balance?")
    assert bank_line.calls == ["GET /api/accounts"]


async def test_the_conversation_goes_on_while_the_bank_is_down(visit, bank_line):
    bank_line.down = True
    for request in ("Send 5 to Maria", "What's my balance?", "And savings?", "How much is in savings?"):
        assert "can't reach the bank" in (await visit.say(request)).text
    bank_line.down = False
    assert "$9,000.00" in (await visit.say("yes")).text


async def test_an_errand_survives_an_emptied_redis(visit):
    await visit.say("Send money to Maria")
    await visit.empty_redis()
    assert "$5.00" in (await visit.say("five dollars")).confirmation.summary


async def test_speech_that_resumes_replaces_the_turn_before(visit):
    await visit.say("Send fifty", spoken=True)
    reply = await visit.say("Send fifty five dollars to Maria", spoken=True, continues=True)
    assert (await visit.transcript())[1:] == ["Send fifty five dollars to Maria", reply.text]


async def test_a_turn_with_effects_is_never_taken_back(visit):
    await visit.say("Send 50 to Maria", spoken=True)
    done = await visit.say("yes", spoken=True)
    await visit.say("yes please", spoken=True, continues=True)
    assert done.text in await visit.transcript()
    assert await visit.sent() == [50]


async def test_a_nudge_reads_back_and_buys_no_time(visit):
    asked = await visit.say("Send 50 to Maria")
    before = await visit.banker.status(visit.session)
    visit.clock.advance(20)
    assert (await visit.banker.nudge(visit.session)).text == asked.text
    assert await visit.banker.status(visit.session) == before
    await visit.say("Goodbye")
    assert await visit.banker.nudge(visit.session) is None


async def test_the_greeting_ends_with_what_is_due(stranger):
    await stranger.say("What's my balance?")
    greeting = await stranger.banker.greet(stranger.session)
    assert ("an AI" in greeting.text, greeting.expects) == (True, "sign_in")
    assert greeting.text.endswith("What's your account number?")


async def test_preparing_has_no_effects(visit, bank_line):
    before = (len(bank_line.calls), await visit.transcript(), await visit.rows("SELECT * FROM audit_heads"))
    await visit.banker.prepare(visit.session, "Send 50 to Maria")
    assert before == (
        len(bank_line.calls),
        await visit.transcript(),
        await visit.rows("SELECT * FROM audit_heads"),
    )


@pytest.mark.parametrize(
    "text", ["a\0b", "half \ud83d", "'; DROP TABLE messages; --", "🙂", "9" * 2000, "a " * 1000]
)
async def test_any_text_gets_a_reply_and_is_stored(visit, text):
    await visit.say("Make a transfer")
    reply = await visit.say(text, client_id=text[:100])
    assert reply.text
    assert len(await visit.transcript()) == 5


async def test_the_overview(visit):
    cards = (await visit.banker.overview(visit.session)).cards
    assert [card.type for card in cards] == ["table", "chart", "notice", "notice"]
    assert len(cards[0].rows) == 3
    await visit.banker.sign_out(visit.session)
    with pytest.raises(NotSignedIn):
        await visit.banker.overview(visit.session)


async def test_each_reply_keeps_how_it_came_about(visit):
    for text in (
        "What's my balance?",
        "Send 5 to Maria",
        "never mind",
        "What is your mortgage interest rate?",
    ):
        await visit.say(text)
    traces = [
        row[0] for row in await visit.rows("SELECT trace FROM messages WHERE role <> 'user' ORDER BY id")
    ]
    assert [trace["ended"] for trace in traces[1:4]] == [
        [["balance", "completed"]],
        [],
        [["transfer", "abandoned"]],
    ]
    assert (traces[1]["tool_calls"], "route" in traces[1]["timings_ms"]) == (["balance", "insights"], True)
    assert traces[4]["unanswered"] == "What is your mortgage interest rate?"


async def test_a_turn_is_one_trace_that_holds_no_words(stranger, monkeypatch):
    exporter, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr("core.telemetry._tracer", provider.get_tracer("test"))
    turns = ["Send 50 to Maria", stranger.account, stranger.code, "yes"]
    for text in turns:
        await stranger.say(text)
    spans = exporter.get_finished_spans()
    assert [span.name for span in spans if not span.parent] == ["turn"] * len(turns)
    assert {"route", "audit", "task", "bank_change", "store"} <= {span.name for span in spans}
    assert not any(span.events for span in spans)
    assert {value for span in spans for value in span.attributes.values()} == {stranger.tenant.id}


async def test_a_turn_is_explained_without_its_words(stranger):
    turns = ["Send 50 to Maria", f"{stranger.account} {stranger.code}", "no, fifteen", "yes you idiot", "yes"]
    explained = [[str(each) for each in (await stranger.say(text, explain=True)).commands] for text in turns]
    assert explained[0][0].startswith("StartTask(transfer) from local, ") and explained[0][0].endswith(
        "% sure"
    )
    assert [
        [line.split(", ")[0] + ", dropped" * ("dropped" in line) for line in each] for each in explained[1:]
    ] == [
        ["GiveCredentials() from secrets"],
        ["FillSlot(amount) from local"],
        ["Remark(abuse) from guardrails", "Confirm() from consent, dropped"],
        ["Confirm() from consent"],
    ]
    traces = await stranger.rows("SELECT trace FROM messages WHERE role <> 'user' ORDER BY id")
    assert [len(row[0]["commands"]) for row in traces] == [len(each) for each in explained]
    assert (await stranger.say("thanks")).commands is None
