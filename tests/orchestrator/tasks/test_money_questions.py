"""From a meaning to the figure in the answer's text. The encoder has no part in these."""

from datetime import date, timedelta
from itertools import islice

import pytest

from orchestrator.tasks.ledger.series import Recurring
from tests.orchestrator.tasks.ledgers import ask, fourteen_months, row

HISTORY = fourteen_months()
DINING = "<spending> [dining](subject) [last month](date)"


def bought(*names, months=None):
    """Plainly, by category or merchant."""
    return [
        -each.amount
        for each in HISTORY
        if each.amount < 0
        and {each.category, each.description} & {*names}
        and (not months or f"{each.transaction_date:%Y-%m}" in months)
    ]


def spent(*names, months=("2026-05",)):
    return f"${sum(bought(*names, months=months)):,.2f}"


GAP = sum(bought("groceries", months=["2026-05"])) - sum(bought("dining", months=["2026-05"]))
A_YEAR = [f"{year}-{month:02}" for year in (2025, 2026) for month in range(1, 13)][5:17]
CASES = [
    (
        ["<spending +compare> [dining](subject) or [groceries](subject), which was more [last month](date)"],
        [spent("dining"), spent("groceries"), f"${GAP} more on groceries"],
    ),
    (
        ["<transactions +count +purchases> how many purchases at [Fuel Stop](subject) [last month](date)"],
        [f"{len(bought('Fuel Stop', months=['2026-05']))} purchases at Fuel Stop last month"],
    ),
    (
        [DINING, "without [Noodle House](excluded)"],
        [f"{spent('Corner Cafe')} on dining apart from Noodle House"],
    ),
    ([DINING, "and in [October](date)?"], [spent("dining", months=["2025-10"])]),
    ([DINING, "<+count> how many?"], [f"{len(bought('dining', months=['2026-05']))} charges for dining"]),
    ([DINING, "<+largest> which was the biggest?"], [f"${max(bought('dining', months=['2026-05']))} at"]),
    ([DINING, "<+adds> plus [gas](subject)"], [spent("dining", "fuel"), spent("fuel")]),
    ([DINING, "<+compare> versus [March](date)"], [spent("dining"), spent("dining", months=["2026-03"])]),
    ([DINING, "<+total> and in total?"], [spent("dining"), spent("dining", months=None)]),
    ([DINING, "<transactions +follows> list those"], ["charges for dining last month"]),
    ([DINING, "<+average> on average?"], [f"${sum(bought('dining', months=A_YEAR)) / 12:.2f} a month"]),
    (["<spending> [fuel](subject) in [March and May](date)"], [spent("fuel", months=["2026-03", "2026-05"])]),
    (
        ["<spending> [fuel](subject) from [March](date) to [May](date)"],
        [spent("fuel", months=["2026-03", "2026-04", "2026-05"])],
    ),
    (
        ["<spending> [fuel](subject) [last quarter](date) except [February](excluded)"],
        [spent("fuel", months=["2026-01", "2026-03"]), "but not in February"],
    ),
    (
        ["<spending> what have I [ever](date) spent at [fule stop](subject)"],
        [spent("Fuel Stop", months=None)],
    ),
    (["<spending +total> [Coastal Air](subject) in total"], ["$386.20 at Coastal Air since April 1, 2025"]),
    (["<spending> spent at [Food Lion](subject)"], ["nothing at Food Lion", "no such merchant"]),
    (
        ["<spending> [Fuel Stop](subject) and [Fuel Barn](subject) [last month](date)"],
        ["can't find “Fuel Barn”", spent("Fuel Stop")],
    ),
    (["<spending> [Book Nook](subject) [last month](date)"], ["before $21.40 in refunds"]),
    (["<spending> spent in [2024](date)"], ["doesn't go back that far"]),
    (["<spending> spent by [Zelle](method)"], ["can't tell which transactions were by “Zelle”"]),
    (
        ["<transactions +total> in and out [last month](date)"],
        ["$4,232.60 in", "$2,644.80 out", "$1,587.80 more"],
    ),
    (
        ["<transactions +money_out +total> what did I move to [savings](account) [this year](date)"],
        ["$1,800.00"],
    ),
    (
        ["<transactions +money_out +total> what did I pay toward my [Visa](account) in [May](date)"],
        ["$250.00"],
    ),
    (["<transactions +largest +purchases> my second biggest purchase"], ["second largest", "$386.20"]),
    (["<transactions +whether> did [check 1042](subject) clear"], ["$180.00", "February 3"]),
    (["<transactions +latest> [refund](subject) from [Book Nook](subject)"], ["$21.40", "May 12"]),
    (["<transfer outcome> [Sam](from) sent me [60](amount), did it come"], ["$60.00", "June 10"]),
    (["<spending +by_month +largest> which month was [shopping](subject) highest"], ["$649.00 in May"]),
    (
        ["<spending +recurring> [subscriptions](subject) in [January](date)"],
        ["$47.99 on your 2 subscriptions"],
    ),
    (["<transactions +largest +purchases> top 2 purchases", "<+total> in all?"], ["$1,035.20"]),
    (["<spending +share> what percent was [rent](subject) in [May](date)"], ["45.4%"]),
    (
        ["<spending +explain +compare> why is [May](date) above [April](date)"],
        ["more on shopping", "Gadget Barn"],
    ),
    (["<insights +price_rise> did my [subscriptions](subject) go up"], ["$12.99 to $15.99", "March 6"]),
    (["<transactions +recurring> my [subscriptions](subject)"], ["2 subscriptions", "Summit Gym", "$50.99"]),
    (
        [
            "<transactions +whether +money_in> my [direct deposit](subject) isnt there",
            "<+latest> the last one?",
        ],
        ["$2,100.00", "June 15"],
    ),
    (["<transactions +money_in +payday> when do I get paid"], ["twice a month", "estimate", "July 1"]),
    (["<insights +cover> what's due before [payday](date)"], ["$335.00", "estimate $1,665.00 left"]),
    (
        ["<transactions +explain +money_out> why was I charged [2.50](amount) in [november](date)"],
        ["Out-of-network ATM fee", "$100.00 in cash"],
    ),
]


@pytest.mark.parametrize(("lines", "parts"), CASES, ids=[" / ".join(lines) for lines, _ in CASES])
async def test_the_figure_is_in_the_text(lines, parts):
    text = (await ask(HISTORY, *lines)).text
    assert [part for part in parts if part not in text] == [], text


async def test_more_goes_on_past_the_first_screen():
    first, more = "<transactions> everything [this year](date)", "<+more> show more"
    pages = [(await ask(HISTORY, first, *[more] * times)).cards[0].rows for times in (0, 1)]
    assert len(pages[0]) == len(pages[1]) == 50 and not any(each in pages[0] for each in pages[1])


async def test_a_shorter_name_is_compared_without_the_longer():
    rides = [
        row(date(2026, 6, 3), "Uber", -10, "transport"),
        row(date(2026, 6, 4), "Uber Eats", -25, "dining"),
    ]
    text = (await ask(rides, "<spending +compare> [Uber](subject) or [Uber Eats](subject)")).text
    assert "$15.00 more at Uber Eats" in text


@pytest.mark.parametrize(
    ("days", "coming"),
    [
        ([date(2026, 6, 12) - timedelta(14 * at) for at in range(9)], [date(2026, 6, 26), date(2026, 7, 10)]),
        (
            [date(2026, month, day) for month in (5, 4, 3, 2) for day in (20, 5)],
            [date(2026, 6, 5), date(2026, 6, 20)],
        ),
        # The 1st of March was a Sunday, so it came on the Friday before.
        ([date(2026, 2, 27), date(2026, 2, 1), date(2026, 1, 1)], [date(2026, 4, 1), date(2026, 5, 1)]),
    ],
)
def test_the_next_paydays(days, coming):
    recurring = Recurring()
    recurring.add([(day, row(day, "Acme Payroll", 900, "income", "deposit")) for day in days])
    [series] = recurring.found()
    assert [*islice(series.coming(), 2)] == coming


def test_weekly_shopping_is_no_subscription():
    recurring, days = Recurring(), [date(2026, 6, 12) - timedelta(7 * at) for at in range(9)]
    recurring.add([(day, row(day, "Fresh Market", -40, "groceries")) for day in days])
    assert not recurring.found()
