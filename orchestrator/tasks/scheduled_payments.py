from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from core import bank_api
from core.bank_api import Payment
from core.replies import TableCard
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer, Offer, Referent, table
from orchestrator.tasks.kit.caveats import quoted
from orchestrator.tasks.kit.errand import Ask, Choice, Detail, Doubt, Errand, Hearing, marked
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, capitalized, counted, in_words, listed
from orchestrator.understanding.amounts import read_amount
from orchestrator.understanding.counts import read_position
from orchestrator.understanding.dates import read_date
from orchestrator.understanding.labels import Mark
from orchestrator.understanding.names import may_hold_a_name, read_name
from orchestrator.understanding.problem import Unresolved
from orchestrator.understanding.words import bare

_MOST_SPOKEN = 2


async def _read_payments(heard: Hearing[list[Payment]]) -> list[Payment] | Doubt | None:
    """Each thing said narrows the ones meant before, or else starts again from all."""
    payments, say, said = await heard.errand.bank.scheduled_payments(), heard.errand.say, heard.meaning
    if heard.words.picked:
        return [payment for payment in payments if payment.id == heard.text] or None
    whom = " and ".join(said.named("subject", "to", "account"))
    text = said.keeping("subject", "to", "account")
    name = read_name(text, sorted({payment.recipient for payment in payments}))
    names = name.choices if isinstance(name, Unresolved) else [name]
    own = next((word for word in bare(whom).split() if word in ("savings", "card")), None)
    if own and not name:
        names = [payment.recipient for payment in payments if own in payment.recipient.lower()]
    amount = read_amount(said.keeping("amount"))
    day = read_date(said.keeping("date"), say.today, say.tenant.locale, future=True)
    signs = [
        [payment for payment in payments if payment.recipient in names],
        [payment for payment in payments if payment.amount == amount],
        [payment for payment in payments if payment.due_date == day],
    ]
    if may_hold_a_name(whom) and not signs[0]:
        signs = []
    elif not said.has("edit", "skip") and read_position(heard.text, len(payments)) is None:
        # An edit's sum and day are the new ones.
        for value, fitting, role in ((amount, signs[1], "amount"), (day, signs[2], "date")):
            if (
                isinstance(value, Decimal | date)
                and not fitting
                and any(each.role == role for each in said.spans)
            ):
                return Doubt(f"I see no scheduled payment with that {role}.")
    meant = None
    for fitting in filter(None, signs):
        meant = [payment for payment in meant or heard.known or () if payment in fitting] or meant or fitting
    if not meant and (position := read_position(heard.text, len(payments))) is not None:
        return [payments[position]]
    if meant:
        return meant
    payee = read_name(text, await heard.errand.bank.payee_names())
    if not payee and may_hold_a_name(text):
        merchant = read_name(text, (await heard.errand.bank.vocabulary()).merchants)
        if isinstance(merchant, str):
            return Doubt(f"No payment to {merchant} is scheduled here. To stop their charges, contact them.")
    if other := payee if isinstance(payee, str) else f"your {own}" if own else "":
        return Doubt(f"No payment to {other} is scheduled.")
    # "The rent" may be one of them, under the landlord's name.
    return Doubt(f"I can't tell which of them, if any, is {quoted(whom)}.") if may_hold_a_name(whom) else None


PAYMENTS = Detail(
    "payment", "Which payment: its payee, amount or date", "Which one do you mean?", _read_payments
)
_ACTIONS: dict[Mark, str] = {"skip": "skip", "edit": "edit", "cancel": "cancel"}
ACTION = marked("action", "'cancel' to cancel one", "Shall I cancel it?", _ACTIONS)
_IN_ITS_PLACE = {
    "edit": "I can't edit a payment, but I can cancel it and set up a new one.",
    "skip": "I can't skip just one payment, but I can cancel the whole series and set up a new one.",
}


@task(
    "go over your scheduled payments",
    [PAYMENTS, ACTION],
    step_up="never",
    nouns=("cancellation",),
    looked_up_by="scheduled_payments",
)
async def scheduled_payments(errand: Errand) -> Answer | Proposal:
    """Lists the payments that are scheduled, or cancels one."""
    payments, say = await errand.bank.scheduled_payments(), errand.say
    if not payments:
        return Answer("You have no scheduled payments.", suggestions=["Pay a bill"])
    reading = await errand.reading(PAYMENTS)
    meant = reading if isinstance(reading, list) else payments
    problem = reading.reason if isinstance(reading, Doubt) else ""
    action = await errand.get(ACTION) if (await errand.meaning()).act == "request" else None
    if action == "skip" and all(payment.frequency == "once" for payment in meant):
        action = "cancel"
    if problem or action != "cancel":
        if not problem and (lead := _IN_ITS_PLACE.get(action or "")):
            return replace(
                _overview(lead, meant, len(meant) == len(payments), say),
                question=f"Would you like to cancel {'it' if len(meant) == 1 else 'one'}?",
                offers=[to_cancel(meant).offer],
                suggestions=["Yes", "No"],
            )
        return _overview(problem, meant, len(meant) == len(payments), say)

    if len(meant) > 1:
        options = [Choice(_described(payment, say), payment.id) for payment in meant]
        spoken = (
            f": {listed((option.label for option in options), 'or')}" if len(meant) <= _MOST_SPOKEN else ""
        )
        raise Ask(
            PAYMENTS, f"I cancel one at a time. Which should it be{spoken}?", options, [_card(meant, say)]
        )
    [payment] = meant
    how_often = "" if payment.frequency == "once" else f"{in_words(payment.frequency)} "
    what = f"the {how_often}payment of {_described(payment, say)}"
    details = dict(zip(("To", "Next", "How often", "Amount"), _row(payment, say), strict=True))
    return Proposal(f"Cancel {what}", details, Cancellation(payment_id=payment.id), ("cancel",), cancels=True)


class Cancellation(Order, kind="Cancellation", frozen=True):
    receipt = bank_api.Payment

    payment_id: str

    async def place(self, bank: CustomerBank, key: str) -> Payment:
        return await bank.cancel_payment(key, self.payment_id)

    def report(self, receipt: Payment, say: Wording) -> Answer:
        amount = say.money(receipt.amount, receipt.currency)
        return Answer(
            f"The payment of {amount} to {receipt.recipient} is cancelled.", "warm", "nod", opening="Done."
        )


def to_cancel(payments: Sequence[Payment]) -> Referent:
    """With several in view, the customer is asked which."""
    which = {PAYMENTS.name: payments[0].id} if len(payments) == 1 else {}
    picks = {ACTION.name: "cancel", **which}
    return Referent(("cancel", "stop", "delete"), Offer(scheduled_payments.name, picks=tuple(picks.items())))


def _overview(lead: str, payments: Sequence[Payment], whole: bool, say: Wording) -> Answer:
    told = [_described(payment, say) for payment in payments]
    count = f"You have {counted(len(payments), 'scheduled payment' if whole else 'such payment')}"
    text = f"{count}: {listed(told)}." if len(told) <= _MOST_SPOKEN else f"{count}. The next is {told[0]}."
    return Answer(
        f"{lead} {text}".strip(),
        cards=[_card(payments, say)],
        it=to_cancel(payments),
        suggestions=["Cancel a payment", "Pay a bill"],
    )


def _described(payment: Payment, say: Wording) -> str:
    amount = say.money(payment.amount, payment.currency)
    status = "" if payment.status == "scheduled" else f" (listed as {in_words(payment.status)})"
    return f"{amount} to {payment.recipient} {say.when(payment.due_date)}{status}"


def _row(payment: Payment, say: Wording) -> list[str]:
    amount = say.money(payment.amount, payment.currency)
    return [payment.recipient, say.day(payment.due_date), capitalized(in_words(payment.frequency)), amount]


def _card(payments: Sequence[Payment], say: Wording) -> TableCard:
    rows = [_row(payment, say) for payment in payments]
    return table("Scheduled payments", ["To", "Next", "How often", "Amount"], rows, figures=1)
