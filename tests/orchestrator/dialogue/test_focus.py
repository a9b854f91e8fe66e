"""What an answer was about carries into the next turn, whichever task takes that. The turns are labelled."""

import pytest

from tests.orchestrator.dialogue.test_labelled_turns import play  # noqa: F401

CARD = "<balance> what's on my [credit card](account)"
RENT = "<scheduled_payments> when is [Elm Rentals](subject) going out"
POWER = "<transactions +whether +money_out> have I paid [Metro Power](subject)"
STREAMBOX = "<insights +price_rise> has [Streambox](subject) got dearer"
SAVINGS = "<balance> what's in [savings](account)"
CASES = {
    "a card is paid, and not paid with": (
        [CARD, "<transactions +latest +money_out +points_back> when was the last time I paid it"],
        ["no card payments on your credit card"],
        ["Olive"],
    ),
    "its autopay": (
        [CARD, "<scheduled_payments> is [autopay](repeat) set up"],
        ["No payment to your card"],
        [],
    ),
    "its payment": (
        [
            CARD,
            "<scheduled_payments +points_back> is it [automatic](repeat)",
            "<pay_bill> put [40](amount) on it",
        ],
        ["$40.00 from your checking to your credit card"],
        ["automatic"],
    ),
    "what is owed is no checking balance": (["<balance> what do I owe"], ["$400.00"], ["checking"]),
    "an account's deposits": (
        [SAVINGS, "<transactions +money_in> what has gone in"],
        ["savings"],
        ["Payroll"],
    ),
    "spending isn't the account's": ([SAVINGS, "<spending> what have I spent"], ["You spent"], ["savings"]),
    "a possessive month": (
        [RENT, "<transactions +whether> was [May's](date) sent"],
        ["1 transaction with Elm Rentals last month"],
        [],
    ),
    "a payment's cover": ([RENT, "<balance +afford +points_back> can I manage it"], ["By July 2"], ["price"]),
    "a price": (
        [
            "<balance +afford> can I manage a [$2,500](amount) sofa",
            "<detail +follows> from [savings](account)?",
        ],
        ["would leave $6,500.00"],
        [],
    ),
    "what a price leaves for the bills": (
        ["<balance +afford> can I manage a [$900](amount) sofa"],
        ["$100.00 short of the $1,200.00 scheduled for Elm Rentals"],
        [],
    ),
    "an entry": ([POWER, "<transactions> what was the amount"], ["That was $88.00 to Metro Power"], []),
    "an entry's merchant": (
        [
            "<transactions +largest +purchases> my priciest buy",
            "<transactions +count +points_back> how often have I used [them](subject) or shopped there",
        ],
        ["Gadget Barn"],
        ["Fresh Fields"],
    ),
    "a payment that never arrived": (
        [POWER, ("<dispute outcome> they reckon it's missing", 0.5, "dispute unnamed")],
        ["$88.00 to Metro Power"],
        ["dispute"],
    ),
    "a subscription's end": ([STREAMBOX, "<never_mind> just cancel it"], ["Streambox", "contact them"], []),
    "a question that points back keeps the subject": (
        [RENT, "<question> is there a fee for it", "<transactions +latest +points_back> when did it last go"],
        ["Elm Rentals"],
        [],
    ),
    "another question drops it": (
        [RENT, "<question> when are you open", "<transactions +latest +points_back> when did it last go"],
        ["Which merchant"],
        ["$"],
    ),
    "a read-back's payee": (
        [
            "<pay_bill> pay [Metro Power](to) [88](amount)",
            "<transactions +whether +points_back> had I paid it",
        ],
        ["$88.00 on June 8", "Shall I go ahead"],
        [],
    ),
    "whether a bill was paid starts no payment": (
        ["<pay_bill +whether> did [Metro Power](subject) get paid"],
        ["$88.00 on June 8"],
        ["How much"],
    ),
    "a change is still what 'it' is": (
        [
            "<scheduled_payments +cancel> end [Metro Power](subject)",
            "<yes> yes",
            "<unnamed outcome> did it work",
        ],
        ["is cancelled"],
        ["$88.00"],
    ),
    "a payment that wasn't cancelled": (
        [
            "<scheduled_payments +cancel> end [Metro Power](subject)",
            "<no> no",
            "<unnamed outcome> is it still on",
        ],
        ["$90.00 to Metro Power on July 8"],
        [],
    ),
    "a measure alone": ([CARD, "<detail +follows +largest> the dearest one?"], ["$249.00"], ["Elm"]),
    "a bill's cover": (
        ["<transactions +whether> was [rent](subject) paid", "<insights +cover +follows> and have I enough"],
        ["By July 2"],
        [],
    ),
    "an entry's day": (
        [
            "<transactions +largest> my top spend",
            "<transactions +purchases +points_back> when did I get that",
        ],
        ["That was $1,200.00"],
        [],
    ),
    "the next check": (
        ["<transactions +whether> has [check 207](subject) cleared", "<detail +follows> and [208](account)"],
        ["no check 208"],
        ["account"],
    ),
    "that check": (
        ["<transactions +whether> has [check 207](subject) cleared", "<stop_payment> put a stop on it"],
        ["stop check 207"],
        [],
    ),
    "an account that nothing names": (["<balance +points_back> what's left on it"], ["Which account"], ["$"]),
    "an open question about money isn't resumed": (
        ["<spending> what did I spend [at Whitsun](date)", SAVINGS],
        ["$9,000.00"],
        ["Which dates"],
    ),
    "a yes with a question takes the heads-up": ([SAVINGS, "<question> yep, which charge"], ["twice"], []),
    "a yes with another request doesn't": (
        [SAVINGS, "<spending> yeah so what went on [fuel](subject)"],
        ["$51.25"],
        ["twice"],
    ),
    "the same answer isn't given to another question": (
        [RENT, ("<scheduled_payments +follows> is that by wire", 0.5, "scheduled_payments")],
        ["I can't tell that"],
        ["$"],
    ),
}


@pytest.mark.parametrize("case", CASES)
async def test_a_follow_up_keeps_its_subject(visit, play, case):  # noqa: F811
    await play(visit, *CASES[case])


@pytest.mark.parametrize("worry", [POWER, "<balance> {I can't sleep.} What's in [savings](account)"])
async def test_the_heads_up_waits_until_a_worry_is_over(visit, play, worry):  # noqa: F811
    await play(visit, [worry], [], [])
    assert "By the way" not in (await visit.transcript())[-1]
    assert "By the way" in (await visit.say("thank you")).text
