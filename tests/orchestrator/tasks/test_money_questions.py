"""From a meaning to the figure in the answer's text. The encoder has no part in these."""

from datetime import date, timedelta
from itertools import islice

import pytest

from orchestrator.tasks.kit.errand import Ask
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
    (["<spending> spent in [2024](date)"], ["can't tell", "begins on April 1, 2025"]),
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
    (["<transactions +money_in +total> what has the bank made off me in [fees](subject)"], ["$2.50"]),
    (["<insights +cover> what goes out [before the end of June](date)"], ["By June 30"]),
    (["<insights +cover> what's due before [payday](date)"], ["$335.00", "estimate $1,665.00 left"]),
    (
        ["<transactions +explain +money_out> why was I charged [2.50](amount) in [november](date)"],
        ["Out-of-network ATM fee", "$100.00 in cash"],
    ),
    (["<spending> [fuel](subject) in [the last 30 days](date)"], ["since May 19", "the 30 days before"]),
    (["<spending> in [the first week of May](date)"], ["from May 1 to May 7"]),
    (["<spending> in [late February](date)"], ["from February 21 to February 28"]),
    (["<transactions +net> cash flow year [to date](date)"], ["this year"]),
    (["<spending +by_month +smallest> my cheapest month so far"], ["since April 1, 2025"]),
    ([DINING, "in [March](date)", "[the month after](date)"], [spent("dining", months=["2026-04"])]),
    (["<transactions +money_in> [interest](subject) so far"], ["$156.80", "$11.20 each"]),
    (["<transactions +money_in +total> what interest has [savings](account) made so far"], ["$156.80"]),
    (["<transactions +whether> has any money left my [savings](account)"], ["no withdrawals"]),
    (
        ["<transactions +whether +money_out> any [transfers](subject) from [savings](account)"],
        ["no transfers out of your savings"],
    ),
    (
        ["<transactions +total> what went from [checking](from) to [savings](to) [this year](date)"],
        ["6 transfers into your savings this year come to $1,800.00"],
    ),
    (["<transactions +total> what did I transfer out of [checking](account) in [May](date)"], ["to $300.00"]),
    (["<transactions +money_out +total> my [credit card](account) payments in [May](date)"], ["to $250.00"]),
    (
        ["<spending +average> my average [Noodle House](subject) bill"],
        [f"was ${sum(bought('Noodle House')) / len(bought('Noodle House')):.2f}", "a month"],
    ),
    (["<spending> [rent](subject) in [March](date)", "and [since then](date)"], ["$3,600.00 on rent"]),
    (["<spending +average> [rent](subject) per year"], ["$14,400.00 a year"]),
    (["<spending +by_merchant +largest> which four places got most"], ["Fuel Stop and"]),
    (["<spending +by_day +largest> on which day of the week is [fuel](subject) highest"], ["days, then"]),
    (["<transactions +largest +smallest> biggest and smallest [rent](subject)"], ["largest", "smallest"]),
    (["<transactions +latest> my last [rent](subject)", *["and the one before"] * 2], ["April 2"]),
    (
        ["<transactions +latest> [Gadget Barn](subject)", "<spending +follows> spent [since then](date)?"],
        ["since May 19", "on rent"],
    ),
    (
        ["<transactions +total> my [pay](subject) in [May](date)", "<+money_out> and what went out"],
        ["$2,644.80"],
    ),
    (["<transactions +latest +money_out> when did I last pay my [Visa](account)"], ["$250.00", "May 20"]),
    (["<transactions +latest +money_out> when did I last pay off the [card](account)"], ["$250.00"]),
    (["<transactions +largest +money_out> the most I paid with my [Visa](account)"], ["$649.00"]),
    (["<spending +by_merchant +largest> who took most off my [Visa](account)"], ["to Noodle House"]),
    (["<transactions> what did I tuck into [savings](account) [this year](date)"], ["$1,800.00 in all"]),
    (["<transactions> what posted to [savings](account) [this year](date)"], ["11 transactions"]),
    (["<transactions +total +money_in> [income from work](subject) in [May](date)"], ["$4,200.00"]),
    (["<spending> [gas tank](subject) in [May](date)"], [spent("fuel")]),
    (["<spending> the [gadget store](subject) in [May](date)"], ["$649.00 at Gadget Barn", "on May 19"]),
    (["<spending> {March was hard.} What of [fuel](subject) [that month](date)"], ["on fuel in March"]),
    (
        ["<spending +compare> [debit](account) or [credit](account) for [dining](subject) in [May](date)"],
        [
            f"{spent('Corner Cafe')} on dining on your checking",
            f"{spent('Noodle House')} on your credit card",
        ],
    ),
    (["<transactions +total> my [ATM fee](subject)"], ["$2.50", "$100.00 in cash"]),
    (
        ["<transactions +recurring> [Summit Gym](subject)", "<spending +follows +total> and so far in all"],
        [spent("Summit Gym", months=None)],
    ),
    (
        ["<transactions +latest +money_out> [Metro Power](subject)", "<+payday> and the next?"],
        ["Metro Power", "around June 22"],
    ),
    (["<transactions +latest> my [pay](subject)", "<+payday> and the next?"], ["You're paid", "July 1"]),
    (["<transactions +latest> [Metro Power](subject)", "<+usual> like last time?"], ["$82.00", "April 22"]),
    ([DINING, "<+usual> same as before?"], [f"against {spent('dining', months=['2026-04'])}"]),
]


@pytest.mark.parametrize(("lines", "parts"), CASES, ids=[" / ".join(lines) for lines, _ in CASES])
async def test_the_figure_is_in_the_text(lines, parts):
    text = (await ask(HISTORY, *lines)).text
    assert [part for part in parts if part not in text] == [], text


# The model's labels are wrong or incomplete in each. The figure is the right one, or there is none.
MISREAD = [
    (["<spending> what did I spend on vacation in [August](date)"], "$386.20 on travel"),
    (["<spending> what did I spend at zorblax in [May](date)"], "I found nothing for “zorblax”"),
    (["<spending> [rent](subject) in [March](date) and february"], "$2,400.00"),
    (["<spending +compare> [Fuel Stop](subject) or noodle house in [May](date)"], spent("Noodle House")),
    (["<spending +by_month> in which month was [shopping](subject) highest"], "The most was $"),
    (["<spending> median [rent](subject) in [May](date)"], "I couldn't use “median”"),
    (["<spending +by_month +by_category> by month and category"], "only one way at a time"),
    (["<spending> [May](date) without [rent](subject)"], "count only “rent” or to leave it out"),
    (["<spending> in [May](date)", "chop the rent off"], "count only “rent” or to leave it out"),
    (["<spending> in [May](date)", "chop the rent off", "without [rent](excluded)"], "$1,444.80"),
    ([DINING, "[both](account) together"], "not sure what"),
    (["<transactions +total +money_in> in [May](date)", "<transactions +follows> how much left"], "not sure"),
    (["<transactions +first +points_back> when did I start paying it"], "not sure what"),
    (["<transactions +whether> did [check 1042](account) clear"], "$180.00"),
    (["<spending> my [Noodle](account) [House](subject) bills in [May](date)"], spent("Noodle House")),
    (["<transactions +whether> my [card](to) [payment](subject) in [May](date)"], "1 card payment last"),
    (["<transactions +latest> when I last paid my [credit](account) [card](subject)"], "$250.00"),
    (["<transactions> all over [600](amount) on the [Visa](account), purchases only"], "1 purchase over"),
    (["<spending> I got plane tickets in the summer of [2025](date)"], "$386.20 at Coastal Air"),
    (["<spending> [rent](subject) over the winter"], "$3,600.00"),
    (["<transactions> [rent](subject) [a couple weeks](date) back"], "June 2"),
    (["<spending> {March was hard.} And [rent](subject) that [month](date)?"], "on rent in March"),
    (["<transactions +latest> my last [rent](subject)", "<+more> and the one before [that](date)"], "May 2"),
    (["<transactions> [rent](subject)", "<+latest> the first and the newest"], "April 2, 2025"),
    (["<transactions +latest> when did I last pay them"], "not sure what"),
    (["<transactions +latest +follows> which one came last"], "not sure what"),
    (["<spending +follows> what did I spend on it in [May](date)"], "not sure what"),
]


@pytest.mark.parametrize(("lines", "part"), MISREAD, ids=[" / ".join(lines) for lines, _ in MISREAD])
async def test_no_nearby_question_is_answered(lines, part):
    text = (await ask(HISTORY, *lines)).text
    assert part in text and ("$" in text) == ("not sure" not in text and "nothing for" not in text), text


async def test_ordinary_words_are_not_taken_for_a_merchant_that_sounds_like_them():
    rows = [*HISTORY, row(date(2026, 5, 4), "Taco Verde", -9, "dining")]
    text = (await ask(rows, "<spending> in [May](date)", "take out my [rent](excluded)")).text
    assert "$1,453.80 apart from rent" in text


async def test_an_unsure_reading_with_a_word_left_over_gives_no_figure():
    line = "<transactions +latest> the last time, with the trombone"
    assert "couldn't use “trombone”" in (await ask(HISTORY, line)).text
    text = (await ask(HISTORY, line, confidence=0.4)).text
    assert "“trombone”" in text and "$" not in text


async def test_it_is_the_account_that_was_named_before_or_is_asked_for():
    line = "<spending +follows +points_back> what went on [it](account) for [dining](subject) in [May](date)"
    text = (await ask(HISTORY, "<balance> my [Visa](account)", line, carried=1)).text
    assert f"{spent('Noodle House')} on dining on your credit card" in text
    with pytest.raises(Ask, match="Which account"):
        await ask(HISTORY, line)


async def test_a_fee_that_was_explained_is_what_it_stands_for():
    [fee] = [each for each in HISTORY if each.transaction_type == "fee"]
    gum = row(date(2025, 11, 9), "Kiosk", "-2.50", "shopping")
    line = "<transactions +explain +money_out> why was I charged [2.50](amount) in [november](date)"
    for rows in (HISTORY, [*HISTORY, gum]):
        assert dict((await ask(rows, line)).it.offer.picks) == {"charge": fee.id}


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
