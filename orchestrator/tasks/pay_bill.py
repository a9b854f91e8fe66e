from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from core import bank_api
from core.replies import NoticeCard
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.caveats import quoted
from orchestrator.tasks.kit.details import doubt, is_a_particular_time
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
from orchestrator.tasks.kit.payment_details import AMOUNT, RECIPIENT, SOURCE, AllBut, objection
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, capitalized, in_words
from orchestrator.tasks.scheduled_payments import to_cancel
from orchestrator.understanding.dates import read_date, read_recurrence, without_dates
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.problem import Unresolved
from orchestrator.understanding.words import bare

_FURTHEST_DAYS = 366
_SAME_BILL_DAYS = 14


def _with_days_found(heard: Hearing[Any]) -> Meaning:
    """A day that the model has mislabelled must not let a payment go out today."""
    said, say, spans = heard.meaning, heard.errand.say, list[Span]()
    for span in said.spans:
        lead = bare(said.text[: span.start]).split()[-2:]
        days = {
            read_date(said.words_of(span), say.today, say.tenant.locale, future=way) for way in (True, False)
        }
        is_ahead = len(days) == 1 and isinstance(day := days.pop(), date) and day > say.today
        may_be = span.role in ("from", "amount", "method", "purpose", "account") and "for" not in lead
        is_a_start = span.role == "until" and {"starting", "beginning"} & {
            *lead,
            *bare(said.words_of(span)).split(),
        }
        # "For Monday" says when, and "for Monday's lunch" says why.
        is_for_a_day = span.role == "purpose" and "for" in lead and _is_only_a_day(said.words_of(span))
        is_usual = span.role == "date" and said.has("usual") and "last" in bare(said.words_of(span)).split()
        role = (
            "date"
            if (is_ahead and may_be) or is_a_start or is_for_a_day
            else "purpose"
            if is_usual
            else span.role
        )
        spans.append(span._replace(role=role))
    return replace(said, spans=tuple(spans))


def _is_only_a_day(words: str) -> bool:
    return "last" not in words.lower() and bare(without_dates(with_figures(words))) in ("", "the")


async def _read_day(heard: Hearing[date]) -> date | Doubt | None:
    say, said = heard.errand.say, _with_days_found(heard)
    spans = said.named("date")
    for text in (said.keeping("date", "repeat"), *spans[-1:], *[heard.text] * heard.asked):
        if day := read_date(text, say.today, say.tenant.locale, future=True, expected=heard.asked):
            if isinstance(day, Unresolved) and said.has("usual") and not spans:
                continue  # "the same as last month" doesn't say when
            return doubt(day, say.full_day) if isinstance(day, Unresolved) else day
    if unknown := next(filter(is_a_particular_time, spans), None):
        return Doubt(f"I can't tell which day you mean by {quoted(unknown)}.")
    return objection(heard, "wrong_date")


async def _read_frequency(heard: Hearing[bank_api.Frequency]) -> bank_api.Frequency | Doubt | None:
    spans = heard.meaning.named("repeat")
    frequency = read_recurrence(heard.meaning.keeping("repeat", "date", "amount"))
    if isinstance(frequency, Unresolved):
        return Doubt(frequency.reason, ["once", "monthly"])
    return frequency or (
        Doubt("I can make a payment once or monthly.", ["once", "monthly"]) if spans else None
    )


async def _read_end(heard: Hearing[str]) -> str | None:
    return next(iter(_with_days_found(heard).named("until")), None)


END = Detail("end", "When monthly payments are to stop", "When should they stop?", _read_end)
DAY = Detail("date", "The day on which to pay, if not now", "When should it be paid?", _read_day)
FREQUENCY = Detail[bank_api.Frequency](
    "frequency", "'once' or 'monthly'", "Once or monthly?", _read_frequency
)


@task(
    "pay a bill",
    [RECIPIENT, AMOUNT, SOURCE, DAY, FREQUENCY, END],
    changes=True,
    step_up="over_allowance",
    moves_money=True,
    nouns=NOUNS,
    looked_up_by="transactions",
)
async def pay_bill(errand: Errand) -> Answer | Proposal:
    """Pays a saved payee or the customer's credit card, now or on a date, once or monthly."""
    if (await errand.meaning()).has("collect"):
        return CANNOT_COLLECT
    say = errand.say
    end = await errand.get(END)
    amount = await errand.known(AMOUNT)
    if await errand.known(FREQUENCY) == "monthly" and (
        amount in ("everything", "most") or isinstance(amount, AllBut)
    ):
        reason = "A monthly payment is always the same sum, so I can't make it follow the balance."
        raise refuse(AMOUNT, reason, "How much should it be each month?")
    movement = await collect_movement(errand, "pay", "Who would you like to pay?")
    frequency = await (errand.need(FREQUENCY, suggest=["Once", "Monthly"]) if end else errand.get(FREQUENCY))
    frequency = frequency or "once"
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
    notes = [movement.note, await _already_scheduled(errand, movement, day)]
    if end and frequency == "monthly":
        notes.append(f"I can't set an end such as {quoted(end)}, so it goes on until you cancel it.")
    return replace(
        movement.proposal(f"Pay {movement} {timing}", order, timing),
        details=details,
        preface=" ".join(filter(None, notes)),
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
