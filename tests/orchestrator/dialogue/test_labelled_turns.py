"""What the banker makes of a turn, given its labels. These hold whatever the model's weights are."""

import pytest

from orchestrator.understanding.labelled import LabelledRequest, _requests
from orchestrator.understanding.meaning import Meaning, Span
from tests.orchestrator.visits import Visit

YES = "<yes> yes"
STOLEN = "<replace_card +stolen> my [debit card](account) was stolen"
DEBIT_FROZEN = "freeze your debit card ending"
CASES = {
    "the change that is read back isn't queued again": (
        [STOLEN, YES, "<replace_card +adds +points_back> send me a new one too", YES],
        ["Your new debit card"],
        ["freeze", "next one"],
    ),
    "nor is its first step": (
        [STOLEN, "<freeze_card +adds +points_back> freeze it too", YES, YES],
        ["Your new debit card"],
        ["freeze"],
    ),
    "another card is queued": (
        [STOLEN, "<replace_card +adds> my [credit card](account) too"],
        ["get to that next"],
        [],
    ),
    "another payment of the same sum is queued": (
        ["<transfer> send [5](amount) to [Maria](to)", "<transfer +adds> another [5](amount) to [Maria](to)"],
        ["get to that next"],
        [],
    ),
    "a freeze in the same breath spares the new card": (
        [f"{STOLEN}. <freeze_card +points_back> Lock it", YES, YES],
        ["Your new debit card"],
        ["freeze"],
    ),
    "a freeze of more cards comes first": (
        [f"{STOLEN}. <freeze_card> Lock [everything](account)"],
        [DEBIT_FROZEN, "and credit card"],
        [],
    ),
    "a wallet holds every card": (
        ["<freeze_card +lost> lost my wallet"],
        [DEBIT_FROZEN, "and credit card"],
        [],
    ),
    "one card may fall out of it": (
        ["<freeze_card +lost> my card fell out of my wallet"],
        ["Which card"],
        [],
    ),
    "a yes to which card": (["<freeze_card> freeze my card", YES], [DEBIT_FROZEN, "and credit card"], []),
    "the other card": (
        ["<freeze_card> freeze my [debit card](account)", "<detail +corrects> no, [the other one](account)"],
        ["freeze your credit card"],
        ["debit"],
    ),
    "the other account": (
        ["<balance> what's in [savings](account)", "<detail +follows> and [the other one](account)?"],
        ["checking balance"],
        ["savings", "credit card"],
    ),
    "it is the debt that was paid": (
        [
            "<pay_bill> pay [20](amount) on my [credit card](to) from [savings](from)",
            YES,
            "<balance +points_back> what do I owe on it",
        ],
        ["on your credit card"],
        ["savings"],
    ),
    "money is in the account that paid": (
        [
            "<pay_bill> pay [20](amount) on my [credit card](to) from [savings](from)",
            YES,
            "<balance +points_back> how much is in it",
        ],
        ["savings balance"],
        [],
    ),
    "a payment that never came is looked up": (
        [("<dispute outcome> they never got what I sent on [the 2nd](date)", 0.65, "dispute pay_bill")],
        ["June 2"],
        ["dispute"],
    ),
    "a trouble with no dispute gets a person": (
        ["<dispute outcome> what about the [Olive Bistro](subject) charge"],
        ["no dispute about that", "talk to a person"],
        [],
    ),
    "a payment that went astray gets a person": (
        [("<transfer refuse> it went to the wrong person, get it back", 0.85, "transfer dispute")],
        ["recover it", "talk to a person"],
        ["I won't"],
    ),
    "a yes with a call back keeps the request": (
        ["<transfer> send [5](amount) to [Maria](to)", "<yes> yes <call_back> call me on 415 555 0188"],
        ["call you on", "I'll send $5.00"],
        ["set aside", "I sent"],
    ),
    "a reason leaves the offer of a call open": (
        ["<human> agent", "<detail> it's about [my mortgage](purpose)"],
        ["able to read that", "call back, or a written reply"],
        [],
    ),
    "a payee's name and numbers in one answer": (
        [
            "<payees> add a payee",
            "<detail> Her name is [Tessa Bloom](to), account 4471029385, routing 990001232",
        ],
        ["add Tessa Bloom as a payee, with account number 4471029385 and routing number 990001232"],
        [],
    ),
    "a name's digits are no account number": (
        ["<payees> add a payee", "<detail> Studio 2000"],
        ["account number for Studio 2000?"],
        [],
    ),
    "a check's sum and payee": (
        ["<stop_payment> stop check 2231", "<detail> it was for [450](amount) to [my gardener](to)"],
        ["number is all that I need", "stop check 2231"],
        [],
    ),
    "an earlier day's balance comes first": (
        ["<balance> my [checking](account) balance [yesterday](date)"],
        ["June 16 your checking balance was", ". As of today, your checking"],
        [],
    ),
    "an unsure look-up may be for the documents": (
        [("<transactions> what will purchases abroad cost", 0.45, "question transactions")],
        ["I don't know"],
        ["I found"],
    ),
    "or is asked about": (
        [("<balance> how about the purple thing", 0.45, "balance question")],
        ["Would you like to check your balance?"],
        [],
    ),
    "or goes on from the last answer": (
        [
            "<transactions> what went out [this month](date)",
            ("<scheduled_payments> the [Olive Bistro](subject) one", 0.45, "scheduled_payments transactions"),
        ],
        ["Olive Bistro", "this month"],
        ["scheduled"],
    ),
    "a guess keeps a new sum as the new one": (
        [
            "<pay_bill> pay [Maria](to) [40](amount) [every month](repeat) from [July 3](date)",
            YES,
            "<question> Are your branches open on Saturday?",
            ("<detail +corrects> ok, change it to [30](amount)", 0.9, "detail scheduled_payments"),
            YES,
        ],
        ["change"],
        ["I see no"],
    ),
    "a change of day alone": (
        [
            "<pay_bill> pay [Maria](to) [40](amount) [every month](repeat) from [July 3](date)",
            YES,
            "<scheduled_payments +edit> move [Maria](subject) to [July 5](date)",
        ],
        ["move the next payment of $40.00 to Maria Lopez from July 3 to July 5"],
        [],
    ),
    "one warning of a scam": (
        ["<phishing> A man told me to move my money to a safe account, and I read him my code"],
        ["sounds like a scam", "freeze your cards"],
        ["that's worrying"],
    ),
}
REQUESTS = {
    "order_checks": {
        "goal": "order checks",
        "fields": [{"name": "boxes", "question": "How many boxes?", "type": "number", "most": 4}],
    },
    "fee_refund": {
        "goal": "have a fee refunded",
        "fields": [{"name": "fee", "question": "Which fee is it?"}],
    },
}
REQUEST_CASES = {
    "another box is one": (["<order_checks> I need another box"], ["Boxes: 1"], []),
    "the opening isn't repeated": (["<order_checks> I need checks", YES], ["How many"], ["pass that on"]),
    "a fee that is named": (["<fee_refund> can I get my late fee back?"], ["late fee back. Shall"], ["?."]),
    "a fee that isn't": (["<fee_refund> can I get a fee back?"], ["pass that on", "Which fee"], []),
}


def meaning_of(request, confidence, guesses):
    spans, at = [], 0
    for text, role in request.pieces:
        spans += [Span(role, at, at + len(text))] if role else []
        at += len(text)
    marks, guessed = tuple(sorted(request.marks)), tuple(guesses.split())
    return Meaning(
        request.text.strip(), request.intent, request.act, marks, tuple(spans), confidence, guessed
    )


@pytest.fixture
def play(stage, monkeypatch):
    """A turn is a labelled line, or that with the model's confidence and guesses."""
    router, labelled = stage.services.router, {}
    unlabelled = router.understand

    async def understand(text, *rest):
        return labelled.get(text) or await unlabelled(text, *rest)

    async def play(visit, turns, has, lacks):
        for turn in turns:
            line, confidence, guesses = (turn, 1, "") if isinstance(turn, str) else turn
            requests = _requests(line, LabelledRequest(""))
            text = "".join(each.text for each in requests)
            labelled[text] = tuple(meaning_of(each, confidence, guesses) for each in requests)
            reply = await visit.say(text)
            if reply.expects == "one_time_code":
                reply = await visit.say(await visit.one_time_code())
        said = reply.text.partition(" By the way")[0]
        assert all(each in said for each in has), said
        assert not any(each in said for each in lacks), said

    monkeypatch.setattr(router, "understand", understand)
    return play


@pytest.mark.parametrize("case", CASES)
async def test_a_labelled_conversation(visit, play, case):
    await play(visit, *CASES[case])


@pytest.mark.parametrize("case", REQUEST_CASES)
async def test_a_service_request_asks_only_for_what_is_missing(stage, bank_line, play, case):
    await play(await Visit.begin(stage, bank_line.url, service_requests=REQUESTS), *REQUEST_CASES[case])
