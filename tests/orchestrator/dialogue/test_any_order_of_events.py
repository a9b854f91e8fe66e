"""Whatever happens in whatever order, money moves only with consent, and only once."""

import asyncio
import random
from contextlib import suppress
from decimal import Decimal
from itertools import count

import pytest

from orchestrator.bank import BankUnavailable
from orchestrator.errors import ConfirmationVoid

NOT_CONSENT = [
    "no",
    "don't",
    "I'm not sure",
    "yes wait no",
    "never mind",
    "what's my balance?",
    "say that again",
    "blorp",
    "thanks",
    "I want a person",
    "sign me out",
    "actually to Chris Taylor",
]


class Customer:
    """Judges consent only by what the banker has shown. No two requests have the same amount."""

    def __init__(self, visit, line, seed):
        self.visit, self.line, self.random = visit, line, random.Random(seed)
        self.amounts = count(11)
        self.replies, self.consented, self.told_done = [], set(), set()
        self.showing = None

    def see(self, reply):
        self.showing = reply.confirmation
        self.replies += [reply] if reply.confirmation else []
        if "I sent $" in reply.text:
            self.told_done.add(Decimal(reply.text.split("I sent $")[1].split()[0]))

    def consent(self):
        """The bank is at its worst just when it matters."""
        self.line.faults = self.random.choices(
            [None, "lose_request", "lose_answer", "turn_away"], [2, 1, 3, 1], k=2
        )
        if self.showing and self.visit.clock() < self.showing.expires_at:
            self.consented.add(Decimal(self.showing.details["Amount"].lstrip("$")))

    async def ask(self):
        self.see(await self.visit.say(f"send {next(self.amounts)} dollars to Maria"))

    async def correct(self):
        self.see(await self.visit.say(f"yes but make it {next(self.amounts)}"))

    async def say_something_else(self):
        self.see(await self.visit.say(self.random.choice(NOT_CONSENT), spoken=self.random.random() < 0.5))

    async def say_yes(self):
        self.consent()
        self.see(await self.visit.say("yes"))

    async def say_yes_too_early(self):
        self.see(await self.visit.say("yes", spoken=True, may_confirm=False))

    async def say_yes_twice_at_once(self):
        self.consent()
        for reply in await asyncio.gather(self.visit.say("yes"), self.visit.say("yes")):
            self.see(reply)

    async def press_any_button(self):
        if not self.replies:
            return
        reply, approve = self.random.choice(self.replies[-2:]), self.random.random() < 0.8
        current = self.showing and self.showing.id == reply.confirmation.id
        if current and approve:
            self.consent()
        with suppress(ConfirmationVoid):
            self.see(await self.visit.press(reply, approve))
        self.showing = (await self.visit.banker.status(self.visit.session)).confirmation

    async def sign_in(self):
        with suppress(BankUnavailable):
            self.see(await self.visit.sign_in())

    async def wait(self):
        self.visit.clock.advance(self.random.choice([30, 130, 130, 1000]))

    async def lose_redis(self):
        await self.visit.empty_redis()

    async def change_gateway(self):
        self.visit.banker = self.visit.another_gateway()

    async def upset_operations(self):
        self.line.operations_down = self.random.random() < 0.4


EVENTS = {
    Customer.ask: 7,
    Customer.correct: 2,
    Customer.say_something_else: 4,
    Customer.say_yes: 3,
    Customer.say_yes_too_early: 2,
    Customer.say_yes_twice_at_once: 1,
    Customer.press_any_button: 3,
    Customer.sign_in: 2,
    Customer.wait: 1,
    Customer.lose_redis: 1,
    Customer.change_gateway: 1,
    Customer.upset_operations: 2,
}


@pytest.mark.parametrize("seed", range(8))
async def test_money_moves_only_with_consent_and_once(visit, bank_line, seed):
    customer = Customer(visit, bank_line, seed)
    sent = []
    for number, event in enumerate(customer.random.choices(list(EVENTS), list(EVENTS.values()), k=500)):
        if number >= 40 and len(sent) >= 2:
            break
        changes = bank_line.calls.count("POST /api/transfers")
        await event(customer)
        if bank_line.calls.count("POST /api/transfers") != changes:
            sent = await visit.sent()
            assert set(sent) <= customer.consented, event.__name__

    assert len(sent) == len(set(sent)) >= 2
    assert customer.told_done <= set(sent)
