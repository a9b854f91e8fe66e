"""What staff get of a service request, and who may ask about it. The scenarios have the conversations."""

import re
from pathlib import Path

import pytest
import yaml

from core.tickets import MOST_OPEN
from orchestrator.staff.ticket_records import TicketRecords
from tests.orchestrator.tasks.adapters import told
from tests.orchestrator.visits import Visit

REQUESTS = {
    "wire": {
        "goal": "send a wire",
        "fields": [
            {"name": "sum", "question": "How much?", "type": "amount"},
            {"name": "earliest", "question": "From which day?", "type": "date"},
            {"name": "latest", "question": "By which day?", "type": "date"},
            {"name": "recipients_email", "question": "What's their e-mail?", "type": "email"},
            {"name": "memo", "question": "Any memo?"},
        ],
    },
    "complaint": {"goal": "make a complaint", "sign_in": False},
}


async def complain(visit, *more):
    for words in ("I want to file a complaint", *more, "yes"):
        reply = await visit.say(words)
    return reply.text


async def filed(visit):
    stores = visit.stage.services.stores
    [(reference,)] = await visit.rows("SELECT reference FROM tickets")
    async with stores.database.tenant(visit.tenant.id) as connection:
        return await TicketRecords(connection, stores.vault).with_reference(reference)


async def test_staff_get_typed_values_the_customers_account_and_no_secret(stage, adapter):
    visit = await Visit.begin(stage, adapter.url, service_requests=REQUESTS)
    turns = ("I need to wire 2,500 dollars on Friday", "Friday", "June 30", "jo at post.example.com")
    assert [(await visit.say(words)).expects for words in turns] == [
        "earliest",
        "latest",
        "recipients_email",
        "memo",
    ]
    await visit.press(await visit.say("=1+1 <b>for the house</b>, and by the way my password is Inferno99"))
    ticket = await filed(visit)
    assert "Inferno99" not in ticket.model_dump_json() and ticket.details["Memo"].startswith(
        "=1+1 <b>for the"
    )
    assert {
        "Sum": "$2,500.00",
        "Earliest": "June 19, 2026",
        "Latest": "June 30, 2026",
        "Recipients email": "jo@post.example.com",
        "Signed in as": f"Robin Example, account {visit.account}",
    }.items() <= ticket.details.items()
    assert (ticket.assurance, ticket.said) == ("signed_in", " … ".join(turns))


async def test_a_customers_request_is_theirs_alone(stage, adapter):
    visit = await Visit.begin(stage, adapter.url, service_requests=REQUESTS)
    question = f"What's the status of request {re.search(r'R-[0-9]+', await complain(visit))[0]}?"
    await visit.come_back()
    assert "can't find that reference" in await told(visit, question)
    await visit.sign_in()
    assert "still waiting" in await told(visit, question)
    visit.account, visit.code = await stage.new_customer()
    await visit.sign_in()
    assert "I see no request" in await told(visit, question)


async def test_a_visitor_can_ask_later_by_the_reference_but_not_withdraw(stage, adapter):
    visit = await Visit.begin(stage, adapter.url, signed_in=False, service_requests=REQUESTS)
    reference = re.search(r"R-[0-9]+", await complain(visit, "Ada Quill", "937 555 0177"))[0]
    await visit.come_back()
    assert (await visit.say("Any news on my complaint?")).expects == "reference"
    assert "still waiting" in await told(visit, reference)
    assert (await visit.say(f"Withdraw my request {reference}")).confirmation is None


async def test_beyond_the_limit_a_request_is_not_called_passed_on(stage, adapter):
    visit = await Visit.begin(stage, adapter.url, service_requests=REQUESTS)
    replies = [await complain(visit) for _ in range(MOST_OPEN + 1)]
    assert ["I've passed on" in each for each in replies] == [True] * MOST_OPEN + [False]
    assert "couldn't pass that on" in replies[-1]


@pytest.mark.parametrize("words", ["yes", "Did it go through?", "Never mind"])
async def test_a_request_is_never_called_done(stage, adapter, words):
    visit = await Visit.begin(stage, adapter.url, service_requests=REQUESTS)
    text = f"{await complain(visit)} {await told(visit, words)}".lower()
    assert not any(claim in text for claim in ("done.", "already done", "went through", "gone through"))


async def test_the_example_in_the_docs_works_as_shown(stage, adapter):
    page = (Path(__file__).parents[3] / "docs/service-requests.md").read_text()
    declared, shown = (page.split("```")[at].removeprefix("yaml") for at in (1, 3))
    visit = await Visit.begin(stage, adapter.url, **yaml.safe_load(declared))
    await stage.services.router.tenants.prepare(visit.tenant.id, {}, visit.tenant.service_requests)
    lines = [line[2:] for line in shown.strip().splitlines()]
    for words, reply in zip(lines[:4:2], lines[1:4:2], strict=True):
        assert re.sub(r"R-\d+", "R-4820193", await told(visit, words)) == reply
    assert "still waiting for our staff" in await told(visit, lines[4])
