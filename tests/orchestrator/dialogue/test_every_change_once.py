"""Each kind of change survives what a transfer does: lost calls, a killed gateway and a race."""

import asyncio

import pytest

from core.bank_api import StopPayments
from orchestrator.staff.tickets import TicketDesk
from tests.orchestrator.visits import Visit

CHECKING = {
    "account_type": "checking",
    "balance": "2000.00",
    "scheduled_payments": [
        {"recipient": "Elm Rentals", "amount": "1200.00", "due_date": "2026-07-02", "frequency": "monthly"}
    ],
}
DUE = {"date": "2026-06-25", "minimum": "35.00", "statement_balance": "310.00"}
CUSTOMER = {
    "accounts": [
        CHECKING,
        {"account_type": "credit_card", "balance": "-400.00", "payment_due": DUE},
        {"account_type": "loan", "balance": "-900.00"},
    ]
}
TRIP = "I'm traveling to Peru from July 3 to July 17"
RENT = ["1200.00 07-02 monthly"]
# The words, what the bank holds otherwise afterwards, and the report.
CHANGES = {
    "loan": (["Pay 100 dollars on my loan"], {"checking": 1900}, "I paid $100.00"),
    "weekly": (
        ["Pay Maria 25 dollars every Friday"],
        {"payments": ["25.00 06-19 weekly", *RENT]},
        "every week after that",
    ),
    "autopay": (
        ["Set up autopay for the minimum on my credit card"],
        {"payments": ["35.00 06-25 monthly", *RENT]},
        "Autopay will pay",
    ),
    "edit": (
        ["Change my Elm Rentals payment to 1100 dollars"],
        {"payments": ["1100.00 07-02 monthly"]},
        "is now $1,100.00",
    ),
    "skip": (["Skip my next Elm Rentals payment"], {"payments": ["1200.00 08-02 monthly"]}, "is skipped"),
    "add a payee": (["Add Lakeside Plumbing as a payee", "88204417"], {"payees": 6}, "is now one of"),
    "remove a payee": (["Remove Maria Lopez from my payees"], {"payees": 4}, "is no longer"),
    "phone": (["Change my phone number to 937 555 0188"], {"phone": "+19375550188"}, "is now (937)"),
    "stop": (["Stop payment on check 1042"], {"stops": 1, "checking": 1975}, "is stopped"),
    "trip": ([TRIP], {"trips": ["07-17"]}, "Have a good trip"),
    "longer trip": ([TRIP, "yes", "Extend my travel notice until July 20"], {"trips": ["07-20"]}, "July 20"),
    "no trip": ([TRIP, "yes", "Remove my travel notice"], {}, "is removed"),
}
REQUESTS = {"complaint": {"goal": "make a complaint", "sign_in": False}}


async def held(visit):
    bank = await visit.bank()
    return {
        "checking": (await bank.accounts())[0].balance,
        "payments": [f"{p.amount} {p.due_date:%m-%d} {p.frequency}" for p in await bank.scheduled_payments()],
        "payees": len(await bank.payees()),
        "phone": (await bank.profile()).phone,
        "stops": len((await bank.read("stop-payments", StopPayments)).stop_payments),
        "trips": [f"{trip.end_date:%m-%d}" for trip in await bank.travel_notices()],
    }


@pytest.mark.parametrize("mishap", ["lose_answer", "lose_request", "kill", "race"])
@pytest.mark.parametrize("change", CHANGES)
async def test_a_change_is_made_once_and_told_truly(stage, bank_line, change, mishap):
    turns, difference, report = CHANGES[change]
    visit = await Visit.begin(stage, bank_line.url, customer=CUSTOMER, step_up={"enabled": False})
    before = await held(visit)
    for words in turns:
        asked = await visit.say(words)
    if mishap == "race":
        gateways = [visit.banker, visit.another_gateway()] * 2
        reply, *others = await asyncio.gather(
            *(each.confirm(visit.session, asked.confirmation.id, True) for each in gateways)
        )
        assert {each.id for each in others} == {reply.id}
    elif mishap == "kill":
        bank_line.faults = ["hold_answer"]
        turn = asyncio.create_task(visit.say("yes"))
        await bank_line.holding.wait()
        await visit.kill_gateway()
        await visit.empty_redis()
        reply = await visit.say("yes")
        assert turn.cancelled()
    else:
        bank_line.faults = [mishap]
        reply = await visit.say("yes")
    assert report in reply.text
    assert await held(visit) == before | difference


@pytest.mark.parametrize("signed_in", [True, False])
@pytest.mark.parametrize("dies", ["before filing", "after filing"])
@pytest.mark.parametrize("then", ["yes", "press"])
async def test_a_request_reaches_staff_once_though_the_gateway_dies(
    stage, bank_line, monkeypatch, signed_in, dies, then
):
    webhook = {"url": bank_line.url, "secret": "s" * 16}
    visit = await Visit.begin(
        stage, bank_line.url, signed_in, service_requests=REQUESTS, hand_off_webhook=webhook
    )
    for words in ["I want to file a complaint", *["Ada Quill", "ada@post.example.com"] * (not signed_in)]:
        asked = await visit.say(words)
    file, reached = TicketDesk.file, asyncio.Event()

    async def hang(desk, *arguments):
        if dies == "after filing":
            await file(desk, *arguments)
        reached.set()
        await asyncio.Event().wait()

    with monkeypatch.context() as patch:
        patch.setattr(TicketDesk, "file", hang)
        turn = asyncio.create_task(visit.say("yes"))
        await reached.wait()
        await visit.kill_gateway()
    await visit.empty_redis()
    reply = await (visit.press(asked) if then == "press" else visit.say(then))

    [(reference,)] = await visit.rows("SELECT reference FROM tickets")
    assert turn.cancelled() and f"Your reference is {reference}." in reply.text
    assert len(await visit.rows("SELECT FROM webhook_deliveries")) == 1
    assert len(await visit.rows("SELECT FROM audit_log WHERE event = 'request_created'")) == 1
