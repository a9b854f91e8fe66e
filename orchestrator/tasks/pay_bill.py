import re
from dataclasses import replace
from datetime import date
from decimal import Decimal

from core import bank_api
from core.replies import NoticeCard
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.details import doubt
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing, refuse
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.paying import (
    CANNOT_COLLECT,
    NOUNS,
    Movement,
    check_funds,
    collect_movement,
    new_balances,
)
from orchestrator.tasks.kit.payment_details import AMOUNT, RECIPIENT, SOURCE, objection
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, capitalized, in_words
from orchestrator.tasks.scheduled_payments import to_cancel
from orchestrator.understanding.dates import read_date, read_recurrence
from orchestrator.understanding.problem import Unresolved
from orchestrator.understanding.requests import wants_to_be_paid

_FURTHEST_DAYS = 366
_SAME_BILL_DAYS = 14
# "For dinner last night", "for June's rent" and "same as last month" don't say when to pay.
_PURPOSE = re.compile(
    r"\b(?:for|as|like|was|paid|sent|did) (?:\S+ ){0,4}?(?:last \w+|yesterday|\w+ ago)\b"
    r"|\bfor \S+ (?:rent|bill)\b",
    re.I,
)


async def _read_day(heard: Hearing[date]) -> date | Doubt | None:
    say = heard.errand.say
    text = heard.text if heard.asked else _PURPOSE.sub("", heard.text)
    day = read_date(text, say.today, say.tenant.locale, future=True, expected=heard.asked)
    return doubt(day, say.full_day) if isinstance(day, Unresolved) else day or objection(text, "date")


async def _read_frequency(heard: Hearing[bank_api.Frequency]) -> bank_api.Frequency | Doubt | None:
    frequency = read_recurrence(heard.text)
    return Doubt(frequency.reason, ["once", "monthly"]) if isinstance(frequency, Unresolved) else frequency


DAY = Detail("date", "The day on which to pay, if not now", "When should it be paid?", _read_day)
FREQUENCY = Detail[bank_api.Frequency](
    "frequency", "'once' or 'monthly'", "Once or monthly?", _read_frequency
)


@task(
    "pay a bill",
    [RECIPIENT, AMOUNT, SOURCE, DAY, FREQUENCY],
    changes=True,
    step_up="over_allowance",
    moves_money=True,
    nouns=NOUNS,
)
async def pay_bill(errand: Errand) -> Answer | Proposal:
    """Pays a saved payee or the customer's credit card, now or on a date, once or monthly."""
    if wants_to_be_paid(errand.words[-1].text):
        return CANNOT_COLLECT
    say = errand.say
    movement = await collect_movement(errand, "pay", "Who would you like to pay?")
    frequency = await errand.get(FREQUENCY) or "once"
    if frequency == "monthly":
        day = await errand.need(DAY, "When should the first payment be?", ["Today", "On the 1st"])
    else:
        day = await errand.get(DAY) or say.today

    if (day - say.today).days > _FURTHEST_DAYS:
        raise refuse(DAY, "I can schedule a payment up to a year ahead.")
    if day == say.today:
        check_funds(errand, movement)

    timing = say.when(day) if frequency == "once" else f"every month, starting {say.when(day)}"
    order = PaymentOrder(
        source_id=movement.source.id,
        recipient_id=movement.recipient.id,
        amount=movement.amount,
        day=day,
        frequency=frequency,
        source=movement.source_name,
        recipient=movement.recipient_name,
    )
    details = movement.details | {"When": capitalized(timing)}
    note = f"{movement.note} {await _already_scheduled(errand, movement, day)}".strip()
    return replace(
        movement.proposal(f"Pay {movement} {timing}", order),
        details=details,
        preface=note,
        repeats=frequency != "once",
    )


async def _already_scheduled(errand: Errand, movement: Movement, day: date) -> str:
    """So that the rent isn't paid twice. It is looked up only for a payment on a later day."""
    say = errand.say
    others = await errand.bank.or_none(Holdings.scheduled_payments) if day > say.today else None
    for other in others or ():
        if other.recipient == movement.recipient_name and abs((other.due_date - day).days) <= _SAME_BILL_DAYS:
            amount = say.money(other.amount, other.currency)
            return (
                f"You already have {amount} scheduled for them {say.when(other.due_date)}, so this is extra."
            )
    return ""


class PaymentOrder(Order, kind="Payment", frozen=True):
    receipt = bank_api.Payment

    source_id: str
    recipient_id: str
    amount: Decimal
    day: date
    frequency: bank_api.Frequency
    source: str
    recipient: str

    async def place(self, bank: CustomerBank, key: str) -> bank_api.Payment:
        return await bank.pay(key, self.source_id, self.recipient_id, self.amount, self.day, self.frequency)

    def shortfall(self, receipt: bank_api.Payment) -> str:
        return (
            f"It lists the payment as {receipt.status}." if receipt.status in ("failed", "cancelled") else ""
        )

    def report(self, receipt: bank_api.Payment, say: Wording) -> Answer:
        what = f"{say.money(receipt.amount, receipt.currency)} to {self.recipient}"
        when = say.when(receipt.due_date)
        if receipt.status not in ("paid", "scheduled"):
            listed_as = f"The bank lists your payment of {what} as {in_words(receipt.status)}"
            text = f"{listed_as}, with reference {receipt.reference}. A person can tell you what that means."
            return Answer(text, "concerned", suggestions=["Talk to a person"])
        if receipt.status == "paid":
            title, text = "Bill paid", f"I paid {what}."
        elif receipt.last_paid_on:
            title, text = "Bill paid", f"I paid {what}, and the next monthly payment is {when}."
        else:
            then = ", and every month after that" if receipt.frequency == "monthly" else ""
            title, text = "Payment scheduled", f"{what} is scheduled to be paid {when}{then}."
        card = NoticeCard(title=title, text=f"{what}. Reference {receipt.reference}.", tone="success")
        scheduled = to_cancel([receipt]) if receipt.status == "scheduled" else None
        return Answer(
            text,
            "happy",
            "nod",
            cards=[card],
            suggestions=["Show my scheduled payments"],
            it=scheduled or new_balances(self.source, self.recipient),
            opening="Done.",
            undo=scheduled.offer if scheduled else None,
        )
