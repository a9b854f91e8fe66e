from collections.abc import Sequence
from dataclasses import replace

from core.bank_api import Payment
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer, Focus, Offer, offer_a_person
from orchestrator.tasks.kit.errand import Ask, Choice, Doubt, Errand
from orchestrator.tasks.kit.rescheduling import NEW_VALUES, SKIPPED_DAY, propose_change, propose_skip
from orchestrator.tasks.kit.scheduled import (
    ACTION,
    PAYMENTS,
    MerchantsOwn,
    described,
    details_of,
    payments_card,
    to_cancel,
)
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, counted, in_words, listed, payment_sum
from orchestrator.understanding.accounts import read_account
from orchestrator.understanding.meaning import Meaning

_MOST_SPOKEN = 2
_IN_ITS_PLACE = {
    "edit": "I can't edit a payment, but I can cancel it and set up a new one.",
    "skip": "I can't skip just one payment, but I can cancel the whole series and set up a new one.",
}


@task(
    "go over your scheduled payments",
    [PAYMENTS, ACTION, SKIPPED_DAY, *NEW_VALUES],
    step_up="over_allowance",
    nouns=("cancellation",),
    looked_up_by="scheduled_payments",
    feature="payments",
)
async def scheduled_payments(errand: Errand) -> Answer | Proposal:
    """Lists the payments that are scheduled, or changes, skips or cancels one."""
    payments, say = await errand.bank.scheduled_payments(), errand.say
    reading = await errand.reading(PAYMENTS)
    if isinstance(reading, MerchantsOwn):
        answer = offer_a_person(f"{reading.reason} Our staff can tell you what else can be done.")
        return replace(answer, focus=_named_in(await errand.meaning()))
    if not payments:
        return Answer("You have no scheduled payments.", suggestions=["Pay a bill"])
    meant = reading if isinstance(reading, list) else payments
    problem = reading.reason if isinstance(reading, Doubt) else ""
    said = await errand.meaning()
    # A look-up's account has no direction, so one to pay from is a change.
    implied = "edit" if said.named("from") else None
    action = (await errand.get(ACTION) or implied) if said.act == "request" else None
    if action == "skip" and all(payment.frequency == "once" for payment in meant):
        action = "cancel"
    if problem or not action:
        answer = _overview(problem, meant, len(meant) == len(payments), say)
        answer = replace(answer, focus=_named_in(said)) if problem else answer
        return replace(answer, question="Is it one of those?" if action else "", offers=_which(action))
    if action != "cancel" and "payment_schedules" not in errand.bank.features:
        return replace(
            _overview(_IN_ITS_PLACE[action], meant, len(meant) == len(payments), say),
            question=f"Would you like to cancel {'it' if len(meant) == 1 else 'one'}?",
            offers=[to_cancel(meant).offer],
            suggestions=["Yes", "No"],
        )

    payment = _one_of(meant, "change" if action == "edit" else action, say)
    if action == "edit":
        return await propose_change(errand, payment)
    if action == "skip" and payment.frequency != "once":
        return await propose_skip(errand, payment)
    how_often = "" if payment.frequency == "once" else f"{in_words(payment.frequency)} "
    summary = f"Cancel the {how_often}payment of {described(payment, say)}"
    order = Cancellation(payment_id=payment.id)
    return Proposal(summary, details_of(payment, say), order, ("cancel",), cancels=True)


def _which(action: str | None) -> list[Offer]:
    return [Offer(scheduled_payments.name, picks=((ACTION.name, action),))] if action else []


def _one_of(meant: Sequence[Payment], verb: str, say: Wording) -> Payment:
    if len(meant) == 1:
        return meant[0]
    options = [Choice(described(payment, say), payment.id) for payment in meant]
    spoken = f": {listed((option.label for option in options), 'or')}" if len(meant) <= _MOST_SPOKEN else ""
    question = f"I {verb} one at a time. Which should it be{spoken}?"
    raise Ask(PAYMENTS, question, options, [payments_card(meant, say)])


def _overview(lead: str, payments: Sequence[Payment], whole: bool, say: Wording) -> Answer:
    told = [described(payment, say) for payment in payments]
    count = f"You have {counted(len(payments), 'scheduled payment' if whole else 'such payment')}"
    text = f"{count}: {listed(told)}." if len(told) <= _MOST_SPOKEN else f"{count}. The next is {told[0]}."
    text += " It goes out by itself." * (len(told) == 1 and not lead and payments[0].status == "scheduled")
    return Answer(
        f"{lead} {text}".strip(),
        cards=[payments_card(payments, say)],
        it=to_cancel(payments),
        focus=_focus_on(payments[0], say) if len(payments) == 1 and not lead else Focus(),
        suggestions=["Cancel a payment", "Pay a bill"],
    )


def _named_in(said: Meaning) -> Focus:
    """What has no scheduled payment."""
    [name, *others] = said.named("subject", "to", "account") or [""]
    return (
        Focus()
        if others
        else Focus(account=name)
        if read_account(name)[0].is_known
        else Focus(party=name, recurs=bool(name))
    )


def _focus_on(payment: Payment, say: Wording) -> Focus:
    amount = "" if payment.amount_rule else payment_sum(payment, say)
    return Focus(party=payment.recipient, amount=amount, day=say.day(payment.due_date))


class Cancellation(Order, kind="Cancellation", frozen=True):
    receipt = Payment

    payment_id: str

    async def place(self, bank: CustomerBank, key: str) -> Payment:
        return await bank.cancel_payment(key, self.payment_id)

    def report(self, receipt: Payment, say: Wording) -> Answer:
        text = f"The payment of {payment_sum(receipt, say)} to {receipt.recipient} is cancelled."
        return Answer(text, "warm", "nod", opening="Done.")
