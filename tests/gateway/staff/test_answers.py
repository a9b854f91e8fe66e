"""Answers that admins write, and documents as the banker read them."""

import pytest

from rag.library import Library, LibraryUnavailable
from tests.gateway.running import Visitor, problem
from tests.gateway.staff.colleague import Colleague

FEES = (
    "# Fees\n\n| Service | Fee |\n|-|-|\n| Outgoing domestic wire | $25 |\n| Incoming domestic wire | $10 |"
)
WIRE = "How much is an outgoing domestic wire?"
BOXES = ["How much is a safe deposit box?", "What does it cost to rent a safe deposit box?"]
BOX_ANSWER = {"questions": BOXES[:1], "text": "A box costs $47 a year."}


@pytest.fixture
def ask(http, tenant):
    async def ask(question):
        return await (await Visitor.arrive(http, tenant.id)).say(question)

    return ask


async def unanswered(staff):
    return [group["questions"] for group in (await staff.do("GET", "/unanswered"))["groups"]]


async def test_an_answer_is_given_cited_and_clears_the_list_until_it_is_removed(admin, ask):
    other = "What is the fee for a lost safe deposit key?"
    for question in (BOXES[0], *BOXES, other):
        assert "don't know" in (await ask(question))["text"]
    assert await unanswered(admin) == [BOXES, [other]]

    saved = await admin.do("POST", "/answers", json=BOX_ANSWER)
    for question in BOXES:
        reply = await ask(question)
        assert reply["text"] == BOX_ANSWER["text"]
        assert [(each["source"], each["title"]) for each in reply["citations"]] == [
            ("Written by the bank", BOXES[0])
        ]
    assert await unanswered(admin) == [[other]]
    assert (await admin.do("POST", "/questions", json={"text": other}))["answer"] is None

    await admin.do("DELETE", f"/answers/{saved['id']}")
    assert await unanswered(admin) == [BOXES, [other]]
    assert "don't know" in (await ask(BOXES[0]))["text"]


async def test_a_document_that_answers_a_question_clears_it_too(admin, ask):
    await ask(WIRE)
    assert await unanswered(admin) == [[WIRE]]
    await admin.do("POST", "/documents", params={"name": "fees.md"}, content=FEES)
    assert await unanswered(admin) == []


async def test_a_correction_wins_for_its_own_question_and_can_be_edited(admin, ask):
    await admin.do("POST", "/documents", params={"name": "fees.md"}, content=FEES)
    saved = await admin.do("POST", "/answers", json={"questions": [WIRE], "text": "It is $30 from today."})
    await admin.do("POST", "/documents", params={"name": "fees.md"}, content=FEES.replace("25", "26"))
    for question in (WIRE, "What's the fee for outgoing domestic wires?"):
        assert (await ask(question))["text"] == "It is $30 from today."
    assert "$10" in (await ask("How much is an incoming domestic wire?"))["text"]
    assert (await admin.do("POST", "/questions", json={"text": WIRE}))["curated"] == saved

    await admin.do("POST", f"/answers/{saved['id']}", json={"questions": [WIRE], "text": "It is $31."})
    assert (await ask(WIRE))["text"] == "It is $31."
    [listed] = (await admin.do("GET", "/answers"))["answers"]
    assert (listed["id"], listed["author"], listed["text"]) == (saved["id"], "Ada", "It is $31.")


async def test_a_wording_belongs_to_the_latest_answer(admin):
    await admin.do("POST", "/answers", json=BOX_ANSWER)
    await admin.do("POST", "/answers", json={"questions": ["how much is a SAFE deposit box"], "text": "$52."})
    assert [answer["text"] for answer in (await admin.do("GET", "/answers"))["answers"]] == ["$52."]


async def test_each_change_is_audited_with_its_text_and_without_the_customers_words(admin, sql):
    saved = await admin.do("POST", "/answers", json=BOX_ANSWER)
    await admin.do("POST", f"/answers/{saved['id']}", json=BOX_ANSWER | {"text": "It is $52."})
    await admin.do("DELETE", f"/answers/{saved['id']}")
    rows = await sql("SELECT event, actor, entry FROM audit_log WHERE event LIKE 'answer%' ORDER BY position")
    assert [row["event"] for row in rows] == ["answer_added", "answer_changed", "answer_removed"]
    assert all(row["actor"].startswith("staff:key:") and saved["id"] in row["entry"] for row in rows)
    assert "$47" in rows[0]["entry"] and "$52" in rows[1]["entry"]
    assert not any("How much" in row["entry"] for row in rows)


@pytest.mark.parametrize(
    "change",
    [
        {"questions": []},
        {"questions": ["???"]},
        {"questions": ["why"] * 21},
        {"questions": ["x" * 301]},
        {"text": " \0 "},
        {"text": "x" * 1501},
    ],
)
async def test_a_bad_answer_is_refused(admin, change):
    assert problem(await admin.call("POST", "/answers", json=BOX_ANSWER | change))[0] == 422
    assert await admin.do("GET", "/answers") == {"answers": []}


async def test_another_tenant_neither_sees_nor_changes_them(http, stores, make_tenant, admin):
    await admin.do("POST", "/documents", params={"name": "fees.md"}, content=FEES)
    saved = await admin.do("POST", "/answers", json=BOX_ANSWER)
    rival = await Colleague.arrive(http, stores, await make_tenant(), "Eve", "admin")
    for method in ("POST", "DELETE"):
        refused = await rival.call(method, f"/answers/{saved['id']}", json=BOX_ANSWER)
        assert problem(refused) == (404, "unknown_answer")
    assert problem(await rival.call("GET", "/documents/text?name=fees.md")) == (404, "unknown_document")
    assert await rival.do("GET", "/answers") == {"answers": []}
    assert (await rival.do("POST", "/questions", json={"text": BOXES[0]}))["answer"] is None
    await rival.do("POST", "/answers", json=BOX_ANSWER | {"text": "Ours is $9."})
    assert await admin.do("GET", "/answers") == {"answers": [saved]}


async def test_an_agent_who_tries_a_question_gets_the_answer_and_not_its_record(admin, agent):
    await admin.do("POST", "/answers", json=BOX_ANSWER)
    trial = await agent.do("POST", "/questions", json={"text": BOXES[0]})
    assert (trial["answer"], trial["curated"]) == (BOX_ANSWER["text"], None)


async def test_a_long_document_is_read_a_page_at_a_time(admin, sql):
    await admin.do("POST", "/documents", params={"name": "fees.md"}, content=FEES)
    await sql(
        """WITH added AS (
               INSERT INTO passages (document_id, fingerprint, title, section, lead, text, embedding)
               SELECT document_id, n, title, section, lead, 'Line ' || n, embedding
               FROM (SELECT * FROM passages LIMIT 1) first, generate_series(1, 200) n ORDER BY n)
           UPDATE documents SET passages = 202"""
    )
    first, second = [
        await admin.do("GET", f"/documents/text?name=fees.md&start={start}") for start in (0, 200)
    ]
    assert (len(first["passages"]), first["total"]) == (200, 202)
    assert first["passages"][0]["text"] == "Service: Outgoing domestic wire. Fee: $25."
    assert [passage["text"] for passage in second["passages"]] == ["Line 199", "Line 200"]


async def test_answers_are_embedded_again_with_a_new_model(admin, stores, embedder, settings, tenant):
    await admin.do("POST", "/answers", json=BOX_ANSWER)
    renewed = await Library.open(stores.database, embedder, settings.cache_dir, embedder)
    with pytest.raises(LibraryUnavailable, match="reindex"):
        await renewed.answer(tenant.id, BOXES[1])
    await renewed.reindex(tenant.id)
    answer = await renewed.answer(tenant.id, BOXES[1])
    assert (answer.text, answer.from_faq) == (BOX_ANSWER["text"], True)
