"""Questions about money, where not every entry has posted and not every account is an everyday one."""

from datetime import date
from decimal import Decimal

import pytest

from orchestrator.bank.features import ALL_FEATURES
from tests.orchestrator.tasks.adapters import account, entry, told, visit_of
from tests.orchestrator.tasks.ledgers import ACCOUNTS, RENT, ask, row

CHECKING = ACCOUNTS[0].model_copy(update={"available_balance": Decimal(1660)})
LOAN = ACCOUNTS[0].model_copy(
    update={"id": "loan", "account_number": "3409", "account_type": "loan", "nickname": "Car loan"}
)
HELD = [CHECKING, *ACCOUNTS[1:], LOAN]
MONTHS = (3, 4, 5, 6)


def june(day):
    return date(2026, 6, day)


ROWS = [
    row(june(3), "Fuel Stop", -30, "fuel"),
    row(june(16), "Fuel Stop", -40, "fuel", status="pending"),
    row(june(15), "Fuel Stop", -500, "fuel", status="declined"),
    row(june(15), "Volt Shop", -900, "shopping", status="declined"),
    row(june(16), "Sam Lee", 25, "transfer", "deposit", status="pending"),
    row(june(8), "Oak Dental", -180, "health", "check", check_number="001042"),
    row(june(16), "Ivy Plumbing", -300, "home", "check", check_number="1043", status="pending"),
    row(june(9), "Elm Roofing", -7000, "home", "check", check_number="1044", status="declined"),
    *(
        row(date(2026, month, 5), *each)
        for month in MONTHS
        for each in [
            ("Payment to car loan", -200, "internal_transfer", "payment"),
            ("Payment received", 200, "other", "payment", "loan"),
            ("Interest charged", -12, "interest", "interest", "loan"),
        ]
    ),
]
CASES = [
    (["<transactions +pending> what's pending"], ["$25.00 in and $340.00 out", "$1,660.00 available"]),
    (["<transactions +pending +explain +money_out> why the hold"], ["$340.00 in all", "$1,660.00 available"]),
    (["<transactions +pending> on [savings](account)"], ["no pending transactions on your savings"]),
    (["<transactions +pending> [Oak Dental](subject)"], ["no pending", "posted was $180.00"]),
    (
        ["<transactions +whether> did [Fuel Stop](subject) charge me"],
        ["$40.00 yesterday (pending)"],
    ),
    (["<transactions> [Fuel Stop](subject)"], ["2 transactions", "$70.00 in all ($40.00 of it pending)"]),
    (["<spending> [fuel](subject)"], ["You spent $30.00", "Still pending, and not counted: $40.00"]),
    (["<spending> [fuel](subject)", "<+pending> with pending"], ["$70.00 together"]),
    (["<transactions +count> how many at [Fuel Stop](subject)"], ["1 transaction", "Still pending"]),
    (["<spending +average +per_entry> [fuel](subject)"], ["was $30.00"]),
    (["<transactions +whether> did [Volt Shop](subject) charge me"], ["found nothing", "was declined"]),
    (["<transactions +pending> pending", "in [May](date)"], ["3 transactions last month"]),
    (["<transactions +whether> [check 1042](subject)"], ["Yes,", "cleared on June 8, for $180.00"]),
    (["<transactions +whether> a [check](subject) for [180](amount)"], ["Yes,", "to Oak Dental"]),
    (["<transactions +whether> my [check](subject) to [Oak Dental](subject)"], ["Yes,", "June 8"]),
    (["<transactions +whether> [check 1043](subject)"], ["$300.00, is pending"]),
    (["<transactions +whether> [check 1044](subject)"], ["didn't clear"]),
    (["<transactions +whether> [check 104](subject)"], ["Not yet: I find no check 104"]),
    (["<spending> [this month](date)"], ["You spent $210.00", "apart from the $200.00", "$340.00 in 2"]),
    (["<transactions +total +money_in> [this month](date)"], ["I found no deposits"]),
    (["<spending> on my [loan](account) [this year](date)"], ["4 payments on your car loan", "$800.00"]),
    (["<transactions +total> my [car loan](subject) payments [this year](date)"], ["$800.00"]),
    (["<spending> on my [mortgage](account) [this year](date)"], ["I found nothing for “mortgage”"]),
    (["<transactions +total> [interest](subject) on the [loan](account)"], ["$48.00"]),
    (["<transactions +recurring> what repeats"], ["no recurring charges"]),
    (["<transactions +payday> when am I paid"], ["no regular pay"]),
    (["<transactions +count> how many [car payments](subject)"], ["4 payments on your", "$800.00"]),
    (["<transactions +latest> my [car note](subject)", "<+payday> and the next"], ["don't estimate"]),
    (["<transactions +pending> the [plumber](subject)"], ["1 pending transaction with Ivy Plumbing"]),
    (["<transactions +pending> the [garage](subject)"], ["can't find “garage”", "$40.00 at Fuel Stop"]),
    (["<transactions +whether> my [check](subject) to [the tiler](subject)"], ["by that name", "check 1043"]),
    (["<transactions +whether> a [check](subject) to [Bo](subject), [number 1042](subject)"], ["Yes,"]),
    (["<transactions +whether> the [900](amount) at the [PC place](subject)"], ["Volt Shop", "was declined"]),
    (["<transactions> my [declined](subject) charges"], ["3 declined transactions", "$900.00 at Volt"]),
    (["<transactions> what was declined", "<+count> how many"], ["3 declined transactions"]),
    (["<transactions> anything declined in [May](date)"], ["no declined transactions last month"]),
    (["<transactions +whether> was [Volt Shop](subject) declined"], ["1 declined transaction with Volt"]),
    (["<transactions +whether> did [Oak Dental](subject) post or was it declined"], ["$180.00"]),
]


@pytest.mark.parametrize(("lines", "parts"), CASES, ids=[" / ".join(lines) for lines, _ in CASES])
async def test_the_answer_has(lines, parts):
    text = (await ask(ROWS, *lines, accounts=HELD)).text
    assert [part for part in parts if part not in text] == [], text


async def test_a_hold_without_an_entry_is_told():
    text = (await ask([], "<transactions +pending> any holds", accounts=HELD)).text
    assert "$1,660.00 available" in text and "can't see why the bank holds $340.00" in text


@pytest.mark.parametrize("line", ["<transactions +pending> pending", "<transactions> [check 1043](subject)"])
async def test_a_bank_that_shows_none_pending_is_not_said_to_have_none(line):
    text = (await ask(ROWS, line, accounts=HELD, features=ALL_FEATURES - {"pending"})).text
    assert "I can't see pending transactions" in text and "$300.00" not in text


async def test_a_check_is_not_called_uncleared_where_the_bank_names_no_payees():
    rows = [row(june(8), "Check 1042", -180, "other", "check")]
    text = (await ask(rows, "<transactions +whether> my [check](subject) to [Oak Dental](subject)")).text
    assert "doesn't show whom" in text and "Not yet" not in text


WEEKLY = RENT.model_copy(update={"frequency": "weekly", "amount": Decimal(600), "due_date": june(19)})
TOP_UP = WEEKLY.model_copy(update={"from_account_id": "savings", "to_account_id": "checking", "id": "q"})


@pytest.mark.parametrize(
    ("payments", "short"),
    [
        ([WEEKLY], ("$140.00", "July 3")),
        ([WEEKLY.model_copy(update={"skipped_dates": [june(26)]})], ("$140.00", "July 10")),
        ([WEEKLY.model_copy(update={"frequency": "biweekly"})], ("$140.00", "July 17")),
        ([WEEKLY.model_copy(update={"end_date": june(30)})], None),
        ([WEEKLY, TOP_UP], None),
    ],
)
async def test_every_due_day_is_set_against_the_available_balance(payments, short):
    habit = [row(june(12 - 7 * at), "Elm Rentals", -600, "rent", "payment") for at in range(2)]
    for line in ("<insights +cover> am I covered on [checking](account)", "<insights> anything amiss"):
        text = (await ask(habit, line, accounts=HELD, payments=payments)).text
        assert all(part in text for part in (*short, "short")) if short else "covered" in text, text


async def test_a_bill_that_is_pending_or_on_autopay_is_foreseen_once():
    power = [row(date(2026, month, 16), "Metro Power", -90, "utilities", "payment") for month in MONTHS]
    power[-1] = power[-1].model_copy(update={"status": "pending"})
    changes = {"recipient": "loan ending 3409", "amount": Decimal(200), "amount_rule": "minimum"}
    autopay = RENT.model_copy(update=changes | {"due_date": date(2026, 7, 5)})
    line = "<insights +cover> by [July 10](date)"
    text = (await ask([*ROWS, *power], line, accounts=HELD, payments=[autopay])).text
    assert "I expect $200.00 to go out" in text and "$1,460.00 left" in text


async def test_a_pending_charge_is_found_and_cannot_be_disputed_yet(stage, adapter):
    charges = [entry(1, "Lake Hotel", "-250.00", status="pending"), entry(2, "Deli", "-9.00")]
    customer = await stage.new_customer(accounts=[account("checking", 900, *charges)])
    visit = await visit_of(stage, adapter, customer)
    assert "$650.00 available" in await told(visit, "What's pending?")
    for words in ("dispute that", "Dispute the Lake Hotel charge, it never arrived"):
        reply = await visit.say(words)
        assert "$250.00 at Lake Hotel yesterday is still pending" in reply.text and not reply.confirmation
    reply = await visit.say("I didn't make the Lake Hotel charge, it's fraud")
    assert "still pending" in reply.text and "Report suspected fraud" in reply.confirmation.summary


async def test_a_charge_is_offered_by_its_amount_where_the_name_is_unknown(stage, adapter):
    customer = await stage.new_customer(accounts=[account("checking", 900, entry(1, "Deli", "-19.40"))])
    visit = await visit_of(stage, adapter, customer)
    reply = await visit.say("I didn't make the $19.40 charge at Zorblax, it's fraud")
    assert "can't find “Zorblax”, only that amount" in reply.text and not reply.confirmation
    assert "$19.40 at Deli" in (await visit.say("the first one")).confirmation.summary
