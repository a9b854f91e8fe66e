"""Changes a scheduled payment, or leaves one out of its series."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import Any, TypeVar

from dateutil.relativedelta import relativedelta

from core.bank_api import Frequency, Payment, PaymentChange, Skip
from core.schedules import days_due
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.tasks.kit.caveats import last_named, quoted
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing, refuse
from orchestrator.tasks.kit.paying import check_limits
from orchestrator.tasks.kit.payment_details import AMOUNT
from orchestrator.tasks.kit.schedule_details import (
    DAY,
    END,
    FREQUENCY,
    FURTHEST,
    RHYTHMS,
    last_payment,
    timing_of,
)
from orchestrator.tasks.kit.scheduled import ACTION, PAYMENTS, described, details_of, to_cancel, todays
from orchestrator.tasks.kit.task import Order, Proposal
from orchestrator.tasks.kit.wording import Wording, capitalized, payment_sum
from orchestrator.understanding.calendar_meanings import DateRange
from orchestrator.understanding.date_ranges import read_stretch
from orchestrator.understanding.dates import read_recurrence

T = TypeVar("T")

_MOST_CHOICES = 4


def _only_to(action: str, detail: Detail[T]) -> Detail[T]:
    """Otherwise a sum or a day tells which payment is meant."""

    async def read(heard: Hearing[T]) -> T | Doubt | None:
        meant = await heard.errand.read(ACTION, heard.words) or await heard.errand.known(ACTION)
        return await detail.read(heard) if meant == action and heard.words.asked != PAYMENTS.name else None

    return replace(detail, read=read)


async def _read_skipped(heard: Hearing[str]) -> str | None:
    spans = heard.meaning.named("date", "until")
    return spans[-1] if spans else heard.text if heard.asked else None


async def _read_rhythm(heard: Hearing[Frequency]) -> Frequency | Doubt | None:
    """In "change my recurring payment" no rhythm is named."""
    text = heard.meaning.keeping("repeat", "date", "amount")
    is_named = read_recurrence(text, "weekly") == read_recurrence(text, "monthly")
    return await FREQUENCY.read(heard) if is_named else None


NEW_AMOUNT, NEW_DAY, NEW_END = _only_to("edit", AMOUNT), _only_to("edit", DAY), _only_to("edit", END)
NEW_FREQUENCY = _only_to("edit", replace(FREQUENCY, read=_read_rhythm))
NEW_VALUES: tuple[Detail[Any], ...] = (NEW_AMOUNT, NEW_DAY, NEW_FREQUENCY, NEW_END)
SKIPPED_DAY = _only_to("skip", Detail("skipped_date", "Which one to leave out", "Which one?", _read_skipped))


async def propose_change(errand: Errand, old: Payment) -> Answer | Proposal:
    say = errand.say
    if old.amount_rule:
        return _in_its_place(old, "An autopay follows the bill, so I can't edit it.", "cancel")
    if old.frequency != "once" and await errand.get(NEW_FREQUENCY) == "once":
        return _in_its_place(old, "I can't change just one payment of a series.", "skip")
    new = await _changed(errand, old)
    change = {
        name: value
        for name in PaymentChange.model_fields
        if (value := getattr(new, name)) != getattr(old, name)
    }
    source = "I can't change the account that it comes from." * bool(await last_named(errand, "from"))
    if not change and (source or await errand.get(NEW_END)):
        return _in_its_place(old, source or "I can move its end, but not take it away.", "cancel")
    if not change:
        raise refuse(NEW_AMOUNT, "", f"It's {described(old, say)}. What's the new amount, or the new day?")
    if "amount" in change:
        check_limits(errand, new.amount, old.currency)
    # Money that leaves sooner, more often, for longer or in a larger sum is checked like a new payment.
    is_more = new.amount > old.amount or new.due_date < old.due_date or "frequency" in change
    is_more = is_more or (new.end_date or date.max) > (old.end_date or date.max)
    moves_all = "due_date" in change and new.frequency != "once"
    fields = PaymentChange.model_validate(change).model_dump(mode="json", exclude_unset=True)
    summary = (
        f"Change the payment to {old.recipient} from {_terms(old, say, brief=True)} to {_terms(new, say)}"
    )
    if change.keys() == {"due_date"}:
        what = f"{'next ' * moves_all}payment of {payment_sum(old, say)} to {old.recipient}"
        summary = f"Move the {what} from {say.day(old.due_date)} to {say.day(new.due_date)}"
    return Proposal(
        summary,
        details_of(new, say),
        Rescheduling(payment_id=old.id, change=fields),
        ("change", "move", "update"),
        f"{source} {'The later ones move with it.' * moves_all}".strip(),
        new.amount if is_more else None,
        currency=old.currency,
        between_own_accounts=bool(old.to_account_id),
        repeats=new.frequency != "once",
        counts_as="pay_bill" if is_more else None,
    )


async def _changed(errand: Errand, old: Payment) -> Payment:
    amount, day = await errand.get(NEW_AMOUNT) or old.amount, await _new_day(errand, old)
    frequency, say = await errand.get(NEW_FREQUENCY) or old.frequency, errand.say
    amount = old.amount if amount == "usual" else amount
    if not isinstance(amount, Decimal):
        raise refuse(NEW_AMOUNT, "I need the new amount as a figure.")
    if day - say.today > FURTHEST:
        raise refuse(NEW_DAY, "I can schedule a payment up to a year ahead.")
    end = await last_payment(errand, day, frequency, NEW_END, old.end_date) if frequency != "once" else None
    if old.end_date and not end and day > old.end_date:
        raise refuse(NEW_DAY, f"That's after the last payment, which is on {say.day(old.end_date)}.")
    values = {"amount": amount, "due_date": day, "frequency": frequency, "end_date": end or old.end_date}
    return old.model_copy(update=values)


def _terms(payment: Payment, say: Wording, *, brief: bool = False) -> str:
    timing = timing_of(payment.due_date, payment.frequency, payment.end_date, say)
    if brief and payment.frequency in RHYTHMS:
        timing = RHYTHMS[payment.frequency] + (
            f" until {say.day(payment.end_date)}" if payment.end_date else ""
        )
    return f"{payment_sum(payment, say)} {timing}"


def _in_its_place(payment: Payment, why: str, action: str) -> Answer:
    offer = Offer("scheduled_payments", picks=((ACTION.name, action), (PAYMENTS.name, payment.id)))
    what = "the next one" if action == "skip" else "it"
    question = f"Shall I {action} {what}, so that you can set up another in its place?"
    return Answer(why, "apologetic", question=question, offers=[offer], suggestions=["Yes", "No"])


async def _new_day(errand: Errand, old: Payment) -> date:
    """ "The 20th" is that of the payment's own month."""
    say, reading = errand.say, await errand.reading(NEW_DAY)
    for words in (await last_named(errand, "date"))[-1:] if reading else ():
        stretch = read_stretch(words, say.today, say.tenant.locale)
        if not isinstance(stretch, DateRange):
            break
        if stretch.recurs == "month" and isinstance(reading, date):
            return max(old.due_date + relativedelta(day=stretch.start.day), stretch.start)
        if (
            stretch.unit == "month"
            and stretch.start <= old.due_date <= stretch.end
            and isinstance(reading, Doubt)
        ):
            return old.due_date  # "from July on", which is when the next one is
    return await errand.get(NEW_DAY) or old.due_date


async def propose_skip(errand: Errand, payment: Payment) -> Proposal:
    say, words = errand.say, await errand.get(SKIPPED_DAY)
    days = [*days_due(payment, say.today + FURTHEST)] or [payment.due_date]
    stretch = read_stretch(words, say.today, say.tenant.locale) if words else None
    if isinstance(stretch, DateRange):
        fitting = [day for day in days if stretch.start <= day <= stretch.end]
    else:
        fitting = days[:1] if not words or "next" in words.lower().split() else []
    if len(fitting) != 1:
        problem = "I skip one at a time." if fitting else f"I see no payment for {quoted(words or '')}."
        raise refuse(
            SKIPPED_DAY, problem, suggest=[*islice(map(say.full_day, fitting or days), _MOST_CHOICES)]
        )
    [day] = fitting
    after = next((each for each in days if each > day), None)
    return Proposal(
        f"Skip the payment of {payment_sum(payment, say)} to {payment.recipient} {say.when(day)}",
        {"To": payment.recipient, "Skipped": say.day(day), "Amount": capitalized(payment_sum(payment, say))},
        Skipping(payment_id=payment.id, day=day),
        ("skip", "cancel"),
        f"The others stay, and the one after it is {say.when(after)}." if after else "",
        cancels=True,
    )


class Rescheduling(Order, kind="payment.change", frozen=True):
    receipt = Payment

    payment_id: str
    change: dict[str, str]

    async def place(self, bank: CustomerBank, key: str) -> Payment:
        return await bank.change(key, ("payments", self.payment_id, "change"), Payment, self.change)

    def report(self, receipt: Payment, say: Wording) -> Answer:
        text = f"The payment to {receipt.recipient} is now {_terms(receipt, say)}.{todays(receipt, say)}"
        return Answer(text, "happy", "nod", it=to_cancel([receipt]), opening="Done.")


class Skipping(Order, kind="payment.skip", frozen=True):
    receipt = Payment

    payment_id: str
    day: date

    async def place(self, bank: CustomerBank, key: str) -> Payment:
        return await bank.change(key, ("payments", self.payment_id, "skip"), Payment, Skip(due_date=self.day))

    def report(self, receipt: Payment, say: Wording) -> Answer:
        then = (
            f"The next is {say.when(receipt.due_date)}."
            if receipt.status == "scheduled"
            else "It was the last."
        )
        text = f"The payment to {receipt.recipient} {say.when(self.day)} is skipped. {then}"
        return Answer(text, "warm", "nod", opening="Done.")
