"""Questions that lie close to another, and the answer that each must not be given."""

from datetime import date

import pytest

from orchestrator.tasks.kit.errand import Ask
from tests.orchestrator.tasks.ledgers import ask, fourteen_months, row

HISTORY = [
    *fourteen_months(),
    row(date(2026, 6, 4), "Parcel & Post", -20, "shopping"),
    row(date(2025, 8, 10), "Seaview Inn", -200, "travel"),
    row(date(2025, 9, 10), "Lake Hotel", -90, "travel"),
]
BIGGEST = "<transactions +largest> the biggest on my [Visa](account)"
SUBSCRIPTIONS = "<transactions +recurring> my [subscriptions](subject)"
DEAREST_MONTH = "<spending +by_month +largest> which month was [shopping](subject) highest"
CASES = [
    (["<transactions +largest> my biggest expense in [May](date)"], "$1,200.00 to Elm Rentals", "Payroll"),
    (["<transactions +largest> my biggest transaction"], "money in too, the largest was $2,100.00", None),
    (["<transactions +largest> the biggest on [savings](account)"], "$300.00 transfer from", "charge"),
    (["<transactions +largest +money_in> my biggest [credit](subject)"], "$2,100.00", "card"),
    (["<spending +largest> the most on the [card](account)"], "$649.00", "Elm"),
    ([BIGGEST, "<transactions +follows +points_back> when was that"], "Gadget Barn on May 19", "found"),
    ([BIGGEST, "<+by_merchant> which store was that"], "$649.00 at Gadget Barn", "Noodle"),
    ([BIGGEST, "what day"], "on May 19", "not sure"),
    ([BIGGEST, "<transactions +follows +points_back> list them"], "Your latest", "largest"),
    (
        ["<transactions +count> [rent](subject) [this year](date)", "<+price_rise> how much did that cost"],
        "$7,200.00",
        "price",
    ),
    (["<transactions +whether +money_out> any [fees](subject)", "and [interest](subject)"], "$11.20", "no "),
    (["<transactions +whether +money_out> was I charged [interest](subject)"], "no interest charges", "$"),
    (["<transactions +net> what was left of my [May salary](date)"], "$2,644.80 out", "June"),
    (["<spending> [rent](subject) since my [April paycheck](date)"], "paid on April 15", "June 15"),
    ([SUBSCRIPTIONS, "<+average> how much is that per month"], "$50.99 a month", "average"),
    ([SUBSCRIPTIONS, "<+average> and per year"], "$611.88 a year", "average"),
    (["<spending +by_merchant +largest> where do I go the most"], "most often at Corner Cafe", None),
    (["<spending> [rent](subject) total"], "$18,000.00", "this month"),
    (["<spending +compare> [Coastal Air](subject) or [Gadget Barn](subject)"], "$262.80 more", "this month"),
    (
        ["<transactions> [Parcel](subject) and [post](subject)"],
        "1 transaction with Parcel & Post",
        "Post and",
    ),
    (["<spending> all but [bills](excluded) and [rent](excluded)"], "rent and utilities this", "and rent"),
    (["<spending> [hotel](subject) in [August](date)"], "$200.00 on hotels", "Lake"),
    (["<transactions> my [flight ticket](subject)"], "$386.20", "nothing"),
    (["<transactions +count> how many times did I eat out in [May](date)"], "for dining", "Elm"),
    (["<transactions +count> how many times did I go"], "not sure", "$"),
    (["<spending> whats it cost me so far"], "not sure", "$"),
    (["<spending +by_month> a breakup of [fuel](subject)"], "on fuel", "couldn't"),
    (["<spending> either [fuel](subject) or [rent](subject)"], "on fuel", "couldn't"),
    (["<spending> [the week of Christmas](date)"], "December 22, 2025 to December 28", "can't"),
    (["<spending> over [Memorial Day weekend](date)"], "May 23 to May 25", "can't"),
    (["<spending> over [Thanksgiving weekend](date)"], "November 27, 2025 to November 30", "can't"),
    (["<spending> [rent](subject) in [the first three months of the year](date)"], "$3,600.00", "this year"),
    (["<spending> in [the last 10 days of May](date)"], "May 22 to May 31", "June"),
    (
        ["<transactions> everything above [2000](date) in [May](date)"],
        "2 transactions over $2,000.00",
        "can't",
    ),
    (
        ["<transactions +whether +money_in +money_out> is my [check](subject) from the [Acme](subject) hit"],
        "$2,100.00 on June 15",
        "Not yet",
    ),
    (["<spending +average> roughly what was [rent](subject) in [May](date)"], "You spent $1,200.00", "Your"),
    (["<transactions +average +money_in> my usual [paycheck](subject)"], "was $2,100.00", None),
    (
        ["<transactions +largest +purchases> top 2 purchases", "<+average +per_entry> their average?"],
        "$517.60 each",
        None,
    ),
    (
        ["<transactions +whether> was [Metro Power](subject) paid", "how much was it in [April](date)"],
        "$82.00",
        "Yes",
    ),
    (["<transactions +latest +money_out> [Metro Power](subject)"], "was $85.00 on May 22", "00 to Metro"),
    (["<transactions +purchases> bought from [Metro Power](subject) in [May](date)"], "$85.00", "no purch"),
    (
        ["<transactions +whether +money_in> [refund](subject) from [Fuel Stop](subject) [last week](date)"],
        "or at any other time",
        "$",
    ),
    (["<transactions +explain> why [2.50](amount) in [2024](date)"], "ATM fee on November 5", "found no"),
    ([DEAREST_MONTH, "<spending +follows> and [rent](subject) [that](date) month"], "on rent in May", "June"),
    (
        ["<spending +share> how much of my [pay](subject) is [rent](subject) in [May](date)"],
        "28.6%",
        "pay and",
    ),
    (["<spending +compare> more on [weekends](date) or [weekdays](date)"], "more on weekdays", "last month"),
    (["<insights> what bills are ahead"], "$1,200.00 to Elm Rentals on July 2", None),
]


@pytest.mark.parametrize(("lines", "part", "wrong"), CASES, ids=[" / ".join(each[0]) for each in CASES])
async def test_it_is_this_question_that_is_answered(lines, part, wrong):
    text = (await ask(HISTORY, *lines)).text
    assert part in text and not (wrong and wrong in text), text


async def test_a_check_that_went_another_way_is_not_said_to_be_missing():
    rows = [each for each in HISTORY if each.transaction_type != "check"]
    text = (await ask(rows, "<transactions +whether> did my [check](subject) to [Elm](subject) clear")).text
    assert "$1,200.00 to Elm Rentals on June 2" in text and "Not yet" not in text


async def test_that_month_is_asked_about_where_none_was_named():
    with pytest.raises(Ask, match="Which dates"):
        await ask(HISTORY, "<spending> [rent](subject) [that](date) month")
