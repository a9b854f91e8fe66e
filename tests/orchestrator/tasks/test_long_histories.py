""" "None", "the largest" and "in all" need the whole record. Otherwise the banker says how far it looked."""

import itertools
from datetime import date
from uuid import uuid4

import pytest

from orchestrator.bank import BankRefused
from tests.orchestrator.tasks.adapters import account, entry, overview_of, told, visit_of

HOW_FAR = "I could look back only as far as"


@pytest.fixture(scope="module")
async def busy(stage):
    """20,000 purchases of $2 in May and June, and a few things before them."""
    daily = [entry(at * 46 / 20_000, f"Kiosk {at % 7}", -2, "dining") for at in range(20_000)]
    older = [
        entry(49, "Quarry Lane Books", "-73.15"),
        entry(60, "Maria Lopez", "-45.00", "transfer", transaction_type="transfer"),
        entry(70, "Harbor Mutual", "-130.00", "insurance"),
        entry(80, "Summit Fuel", "-33.00", "car"),
        *(entry(90 + at, "Glacier Gear", f"-2{at}.00") for at in range(4)),
        entry(400, "Piano Loft", "-777.77"),
    ]
    return await stage.new_customer(accounts=[account("checking", 5000, *daily, *older)])


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("What's my largest purchase ever?", "$777.77 at Piano Loft"),
        ("Show my last 3 transactions at Glacier Gear", "$22.00 on March 17"),
        ("Show my Glacier Gear transactions", "4 transactions with Glacier Gear"),
        ("Show my transactions at Summit Fuel", "$33.00 on March 29"),
        ("How much did I spend on insurance this year?", "$130.00"),
        ("Dispute the charge on April 29", "$73.15 at Quarry Lane Books"),
        ("Dispute the Quarry Lane Books charge", "$73.15 at Quarry Lane Books"),
        ("Send Maria the usual", "$45.00"),
        ("How much did I spend since May 1?", "$40,000.00"),
        ("What was my balance on April 30?", "$45,000.00"),
    ],
)
async def test_the_answer_is_found_however_far_back_it_is(stage, adapter, busy, words, answer):
    text = await told(await visit_of(stage, adapter, busy), words)
    assert answer in text and HOW_FAR not in text


async def test_the_overview_of_a_busy_customer(stage, adapter, busy):
    assert "Spending" in await overview_of(await visit_of(stage, adapter, busy))


async def test_paging_stops_once_the_answer_is_known(stage, adapter, busy):
    visit = await visit_of(stage, adapter, busy)
    for words in ("Show my recent transactions", "My last 3 purchases at Kiosk 4", "Dispute my last charge"):
        await visit.say(words)
        assert adapter.pages_read() <= 2, words


async def test_past_the_limit_the_banker_says_how_far_it_looked(stage, adapter, busy, monkeypatch):
    monkeypatch.setattr("orchestrator.bank.history.MOST_TRANSACTIONS", 1000)
    visit = await visit_of(stage, adapter, busy)
    for words, claim in [
        ("What's my largest purchase ever?", "that I could see"),
        ("Show my last 3 transactions at Glacier Gear", "that I could see"),
        ("How much did I spend this month?", "at least $2,000.00"),
        ("Is there anything unusual on my account?", "In what I could see"),
        ("Dispute the charge at Piano Loft", "can't find"),
    ]:
        text = await told(visit, words)
        assert claim in text and f"{HOW_FAR} June 15" in text, words
    assert HOW_FAR in await overview_of(visit)


async def test_an_empty_page_is_not_the_end(stage, adapter):
    def first_is_empty(body, query):
        if "cursor" not in query:
            body.update(transactions=[], next_cursor=str(uuid4()))
        elif not body["transactions"]:
            body.update(transactions=everything)

    visit = await visit_of(stage, adapter)
    everything = [each.model_dump(mode="json") for each in await (await visit.bank()).transactions()]
    adapter.edits["/api/transactions"] = first_is_empty
    assert "$1,813.69 this month" in await told(visit, "How much did I spend this month?")
    assert "$63.40" in await told(visit, "What was my last transaction?")


@pytest.mark.parametrize("repeats", [True, False])
async def test_a_cursor_without_end_is_never_taken_for_the_whole_record(stage, adapter, repeats):
    cursors, first = itertools.repeat(uuid4()) if repeats else iter(uuid4, None), []

    def goes_round(body, _):
        first[:] = first or body["transactions"][:2]
        body.update(transactions=first, next_cursor=str(next(cursors)))

    visit = await visit_of(stage, adapter)
    adapter.edits["/api/transactions"] = goes_round
    text = await told(visit, "How much did I spend this month?")
    assert "at least $70.15" in text and f"{HOW_FAR} June 15" in text
    assert adapter.pages_read() < 60

    banks = stage.services.banks
    bank = banks.customer(visit.tenant, (await banks.login(visit.tenant, visit.account, visit.code)).token)
    assert len(await bank.transactions(limit=2)) == 2
    with pytest.raises(BankRefused):
        await bank.transactions(start=date(2026, 6, 1))


async def test_nothing_but_empty_pages_is_not_nothing_spent(stage, adapter):
    visit = await visit_of(stage, adapter)
    adapter.edits["/api/transactions"] = lambda body, _: body.update(transactions=[], next_cursor=uuid4().hex)
    assert "I can't see your transactions" in await told(visit, "How much did I spend this month?")


async def test_a_balance_from_before_the_history_is_not_made_up(stage, adapter):
    def no_opening(body, _):
        body["transactions"] = [row for row in body["transactions"] if row["category"] != "opening_balance"]

    adapter.edits["/api/transactions"] = no_opening
    visit = await visit_of(stage, adapter)
    assert "can't see that far back" in await told(visit, "What was my balance on January 5?")
    assert "balance was $2,070.15" in await told(visit, "What was my balance on June 12?")
    adapter.change("transactions", balance_after=None)
    assert "balance was $2,070.15" in await told(visit, "What was my balance on June 12?")
    assert "$8,988.80" in await told(visit, "What were all my balances on May 30?")


async def test_the_bars_of_a_chart_add_up_to_the_totals(stage, adapter):
    spent = [entry(days, "Shop", -at, f"kind_{at}") for at in range(1, 13) for days in (1, 30)]
    customer = await stage.new_customer(
        accounts=[account("checking", 9, *spent, entry(1, "Shop", -99, "other"))]
    )
    [chart] = (await (await visit_of(stage, adapter, customer)).say("How much did I spend this month?")).cards
    assert len({bar.label for bar in chart.bars}) == len(chart.bars) <= 8
    assert (sum(bar.value for bar in chart.bars), sum(bar.previous_value for bar in chart.bars)) == (177, 78)
