"""Further questions about one entry, months that have barely begun, typos and stories."""

from datetime import UTC, date, datetime

import pytest

from core.bank_api import Account
from tests.orchestrator.tasks import ledgers
from tests.orchestrator.tasks.ledgers import ACCOUNTS, ask, fourteen_months, row

HISTORY = fourteen_months()
POWER = "<transactions +whether +money_out> has [Metro Power](subject) been paid"
PAY = "<transactions +whether +money_in> have I been paid"
CASES = [
    ([POWER, "<transactions +points_back> which account paid it"], "on May 22, on your checking", "latest"),
    ([POWER, "<transactions +points_back +pending> has it posted"], "It has posted", "no pending"),
    (
        [POWER, "<+compare> is that dearer than before"],
        "$3.00 more than the last one before it, $82.00",
        "spent",
    ),
    (
        [POWER, "<+compare> is that above [February](date)"],
        "$9.00 more than the last one in February",
        "spent",
    ),
    (
        [POWER, "<+compare +average> is that typical"],
        "from $73.00 to $106.00, and $86.50 on average",
        "usual",
    ),
    ([POWER, "<+compare> is that up", "and in [March](date)"], "$79.00", "$85.00"),
    ([POWER, "<+compare> is that above [May](date)"], "than the last one before it", "no other"),
    (
        [PAY, "<+average> is that my regular sum"],
        "$2,100.00 from Acme Payroll on June 15. That's the same",
        "month",
    ),
    (["<transactions +whether +money_out> is the [rent](subject) paid"], "Elm Rentals on July 2", None),
    (["<spending +average> [rent](subject) a month", "<+compare> is it climbing"], "By month", "against"),
    (["<spending +average +by_category> what goes on what a month"], "An average month", "usual"),
    (["<insights> how am I doing", "and [next month](date)"], "By July 31", "future"),
    (
        ["<insights> how am I doing", "<spending +average +points_back> what do I pay them"],
        "Which merch",
        "$",
    ),
    (["<spending +by_month> [fuel](subject) month by month"], "last full one was", "so far"),
    (["<insights +cover> what's to come", "<+largest> the dearest?"], "next 30 days", "largest"),
    (["<transactions> my latest", "the third one"], "Your third latest", None),
    (
        ["<spending> {the agent says Marchs} [rent](subject) {was late}. what did I pay"],
        "in March",
        "this month",
    ),
    (["<spending> [rent](subject) for [Febuary](date)"], "$1,200.00 on rent in February", "can't"),
    (["<spending> [rent](subject)", "and [April's](date)"], "in April", "can't"),
    (["<transactions +latest +money_in> my lst [salery](subject)"], "$2,100.00", "couldn't"),
    (["<transactions +latest> my last [fee](subject)? {my} plumber {was asking}"], "$2.50", "couldn't"),
    (["<transactions +money_out +explain> what's this [21.40](amount)"], "Book Nook refund", "found no"),
    (["<transactions +money_out +explain> why was [300](amount) taken"], "transfer to savings", "found no"),
    (["<transactions +whether +points_back> was it paid"], "Which merchant", "$"),
    (["<transactions +whether +points_back> was it paid", "[Metro Power](subject)"], "$85.00", "not sure"),
]


def told(answer):
    return f"{answer.text} {answer.question}"


@pytest.mark.parametrize(("lines", "part", "wrong"), CASES, ids=[" / ".join(each[0]) for each in CASES])
async def test_it_is_this_question_that_is_answered(lines, part, wrong):
    text = told(await ask(HISTORY, *lines))
    assert part in text and not (wrong and wrong in text), text


async def test_a_bare_amount_is_looked_for_on_a_loan_too():
    loan = Account(id="loan", account_number="3409", account_type="loan", balance=-900, currency="USD")
    rows = [*HISTORY, row(date(2026, 6, 5), "Interest charged", "-7.77", "interest", "interest", "loan")]
    answer = await ask(
        rows, "<transactions +money_out +explain> what's [7.77](amount)", accounts=[*ACCOUNTS, loan]
    )
    assert "on your loan" in answer.text


@pytest.mark.parametrize(
    ("today", "line", "parts"),
    [
        (
            date(2026, 1, 1),
            "<spending> on [rent](subject)",
            ["$1,200.00 on rent last month", "nothing so far"],
        ),
        (date(2026, 1, 3), "<spending> on [rent](subject)", ["on rent last month", "$1,200.00 so far"]),
        (date(2026, 1, 1), "<transactions +net> am I ahead", ["last month", "only just begun"]),
        (date(2026, 1, 1), "<spending +compare> is it more than [October](date)", ["last month, against"]),
        (
            date(2026, 1, 1),
            "<spending> on [rent](subject) [this month](date)",
            ["nothing on rent this month"],
        ),
        (date(2026, 1, 1), "<spending> on [rent](subject) [this year](date)", ["year has only just begun"]),
        (date(2026, 1, 7), "<spending> on [rent](subject)", ["$1,200.00 on rent this month"]),
        (date(2026, 1, 31), "<spending> on [rent](subject)", ["$1,200.00 on rent this month"]),
    ],
)
async def test_a_month_that_has_barely_begun_is_no_default(monkeypatch, today, line, parts):
    now = datetime(today.year, today.month, today.day, 20, tzinfo=UTC)
    monkeypatch.setattr(ledgers, "NOW", now)
    text = (await ask([each for each in HISTORY if each.transaction_date < now], line)).text
    assert all(each in text for each in parts), text
