from dataclasses import replace
from datetime import date
from decimal import Decimal

from core import bank_api
from core.replies import NoticeCard
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.autopay import propose_autopay
from orchestrator.tasks.kit.caveats import quoted
from orchestrator.tasks.kit.errand import Errand, refuse
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.paying import (
    CANNOT_COLLECT,
    NOUNS,
    Movement,
    check_funds,
    collect_movement,
    new_balances,
)
from orchestrator.tasks.kit.payment_details import AMOUNT, RECIPIENT, SOURCE
from orchestrator.tasks.kit.schedule_details import (
    DAY,
    END,
    FREQUENCY,
    FURTHEST,
    RHYTHMS,
    last_payment,
    timing_of,
)
from orchestrator.tasks.kit.scheduled import to_cancel
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, capitalized, in_words, payment_sum

_SAME_BILL_DAYS = 14


@task(
    "pay a bill",
    [RECIPIENT, AMOUNT, SOURCE, DAY, FREQUENCY, END],
    changes=True,
    step_up="over_allowance",
    moves_money=True,
    nouns=NOUNS,
    looked_up_by="transactions",
    feature="payments",
)
async def pay_bill(errand: Errand) -> Answer | Proposal:
    """Pays a saved payee, credit card or loan: now or on a date, once or again and again."""
    if (await errand.meaning()).has("collect"):
        return CANNOT_COLLECT
    say, end, repeats = errand.say, await errand.get(END), await errand.known(FREQUENCY) in RHYTHMS
    if repeats and (autopay := await propose_autopay(errand)):
        return autopay
    if repeats and not isinstance(amount := await errand.known(AMOUNT), Decimal | None) and amount != "usual":
        reason = "A repeating payment is always the same sum, so I can't make it follow the balance."
        raise refuse(AMOUNT, reason, "How much should it be each time?")
    movement = await collect_movement(errand, "pay", "Who would you like to pay?")
    usual = ["Weekly", "Monthly"] if "payment_schedules" in errand.bank.features else ["Once", "Monthly"]
    frequency = await (errand.need(FREQUENCY, suggest=usual) if end else errand.get(FREQUENCY)) or "once"
    if frequency == "once":
        day = await errand.get(DAY) or say.today
    else:
        day = await errand.need(DAY, "When should the first payment be?", ["Today", "On the 1st"])
    if day - say.today > FURTHEST:
        raise refuse(DAY, "I can schedule a payment up to a year ahead.")
    if day == say.today:
        check_funds(errand, movement)

    can_end = "payment_schedules" in errand.bank.features
    last = await last_payment(errand, day, frequency) if can_end and frequency != "once" else None
    timing = timing_of(day, frequency, last, say)
    order = PaymentOrder(
        source_id=movement.source.id,
        recipient_id=movement.recipient.id,
        amount=movement.amount,
        day=day,
        frequency=frequency,
        end=last,
        source=movement.source_name,
        recipient=movement.recipient_name,
    )
    details = movement.details | {"When": capitalized(timing)}
    notes = [movement.note, await _already_scheduled(errand, movement, day)]
    if end and frequency != "once" and not can_end:
        notes.append(f"I can't set an end such as {quoted(end)}, so it goes on until you cancel it.")
    notes.append(_past_its_due_date(errand, movement, day))
    return replace(
        movement.proposal(f"Pay {movement} {timing}", order, timing),
        details=details,
        preface=" ".join(filter(None, notes)),
        repeats=frequency != "once",
    )


def _past_its_due_date(errand: Errand, movement: Movement, day: date) -> str:
    due = movement.recipient.payment_due if isinstance(movement.recipient, bank_api.Account) else None
    is_late = due and due.minimum > 0 and errand.say.today <= due.date < day
    return f"That's after the due date, which is {errand.say.day(due.date)}." if due and is_late else ""


async def _already_scheduled(errand: Errand, movement: Movement, day: date) -> str:
    """So that the rent isn't paid twice."""
    say = errand.say
    others = await (errand.bank.or_none if day > say.today else errand.bank.if_any)(
        Holdings.scheduled_payments
    )
    for other in others or ():
        is_to_them = (
            other.recipient == movement.recipient_name or other.to_account_id == movement.recipient.id
        )
        if is_to_them and abs((other.due_date - day).days) <= _SAME_BILL_DAYS:
            amount = payment_sum(other, say)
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
    end: date | None = None
    source: str
    recipient: str

    async def place(self, bank: CustomerBank, key: str) -> bank_api.Payment:
        return await bank.pay(
            key, self.source_id, self.recipient_id, self.amount, self.day, self.frequency, self.end
        )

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
            title, text = (
                "Bill paid",
                f"I paid {what}, and the next {'monthly ' * (self.frequency == 'monthly')}payment is {when}.",
            )
        else:
            then = f", and {RHYTHMS[self.frequency]} after that" if self.frequency in RHYTHMS else ""
            then += f" until {say.day(self.end)}" if self.end else ""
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
