import re
from decimal import Decimal
from typing import NoReturn

from core import bank_api
from core.bank_api import DisputeReason, Transaction
from core.replies import NoticeCard
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.tasks.kit.details import ACCOUNTS, PERIOD
from orchestrator.tasks.kit.errand import Ask, Choice, Detail, Errand, Hearing
from orchestrator.tasks.kit.filters import RECENT, SIZE, SUBJECT, Subject, is_spending, transactions_card
from orchestrator.tasks.kit.findings import duplicate_charges
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, capitalized
from orchestrator.understanding.accounts import read_dispute_reason
from orchestrator.understanding.amounts import AmountRange, read_amount
from orchestrator.understanding.counts import read_count

_MOST_CHOICES = 5
_NO_CHARGE = "None of these"
_NONE = re.compile(r"\b(none|neither|not sure|don'?t know|no (particular|specific))\b", re.IGNORECASE)
_REASONS: dict[DisputeReason, str] = {
    "fraud": "you didn't make it",
    "duplicate": "you were charged twice",
    "wrong_amount": "the amount is wrong",
    "not_received": "you didn't get what you paid for",
    "other": "something else is wrong with it",
}


async def _read_charge(heard: Hearing[str]) -> str | None:
    """A transaction's id, once one is picked from the list."""
    if heard.words.picked:
        return heard.text
    return _NO_CHARGE if heard.asked and _NONE.search(heard.text) else None


async def _read_reason(heard: Hearing[DisputeReason]) -> DisputeReason | None:
    reason = read_dispute_reason(heard.text)
    return "other" if reason == "cancelled" or (heard.asked and not reason) else reason


CHARGE = Detail("charge", "Leave out: the customer picks it", "Which charge is it?", _read_charge)
REASON = Detail[DisputeReason](
    "reason", "What is wrong with the charge", "What's wrong with it?", _read_reason
)


@task("dispute a charge", [SUBJECT, SIZE, PERIOD, ACCOUNTS, REASON, CHARGE], changes=True)
async def dispute(errand: Errand) -> Answer | Proposal:
    """Disputes a charge, or reports fraud, and gives a reference number."""
    say, verbs = errand.say, ("dispute", "report", "file", "open")
    charge = await _find_charge(errand)
    if not charge:
        if await errand.get(REASON) != "fraud":
            text = "I can dispute only a charge that has reached your account."
            return Answer(text, "apologetic", question="Would you like a person?", offers=[Offer("human")])
        order = Dispute(transaction_id=None, reason="fraud")
        return Proposal(
            "Report suspected fraud on your accounts", {"Reason": "Suspected fraud"}, order, verbs
        )
    for earlier in await errand.bank.disputes():
        if earlier.transaction_id == charge.id:
            return Answer(f"That charge is already disputed, with reference {earlier.reference}.")

    what = _described(charge, say)
    suggestions = ["I didn't make it", "I was charged twice", "The amount is wrong", "It never arrived"]
    reason = await errand.need(REASON, f"I found {what}. What's wrong with it?", suggestions)
    return Proposal(
        f"Dispute the charge of {what}, because {_REASONS[reason]}",
        {"Charge": what, "Reason": capitalized(_REASONS[reason])},
        Dispute(transaction_id=charge.id, reason=reason),
        verbs,
    )


async def _find_charge(errand: Errand) -> Transaction | None:
    """None when the customer can't point to one."""
    subject, period = await errand.get(SUBJECT) or Subject(), await errand.get(PERIOD)
    size, accounts = await errand.get(SIZE) or _plain_amount(errand), await errand.bank.accounts()
    chosen, picked = await errand.get(ACCOUNTS) or accounts, await errand.get(CHARGE)
    history = await errand.bank.transactions(limit=RECENT)
    charges = [
        entry for entry in history if is_spending(entry) and entry.account_id in [a.id for a in chosen]
    ]
    if charge := next((entry for entry in charges if entry.id == picked), None):
        if errand.words[-1].only or errand.words[-1].asked == REASON.name or subject.covers(charge):
            return charge
    fitting = [
        entry
        for entry in charges
        if subject.covers(entry)
        and (not size or -entry.amount in size)
        and (not period or period.start <= errand.say.day_of(entry.transaction_date) <= period.end)
    ]
    twice = [second for _, second in duplicate_charges(fitting)]
    if twice and await errand.get(REASON) == "duplicate":
        return twice[0] if len(twice) == 1 else _ask_which(errand, twice, accounts, "")
    if fitting and (len(fitting) == 1 < len(charges) or any(read_count(w.text) == 1 for w in errand.words)):
        return fitting[0]
    if picked == _NO_CHARGE or not charges:
        return None
    if len(fitting) == 1 and (subject != Subject() or size or period):
        return fitting[0]
    return _ask_which(errand, fitting or charges, accounts, "" if fitting else "I can't find that charge. ")


def _ask_which(
    errand: Errand, charges: list[Transaction], accounts: list[bank_api.Account], lead: str
) -> NoReturn:
    shown = charges[:_MOST_CHOICES]
    options = [Choice(_described(charge, errand.say), charge.id) for charge in shown]
    question = f"{lead}Which charge is it? Pick one of these, or tell me the merchant, amount or date."
    raise Ask(CHARGE, question, options, [transactions_card("Charges", shown, accounts, errand.say)])


def _plain_amount(errand: Errand) -> AmountRange | None:
    """ "42.10", in answer to "Which charge?"."""
    amounts = [
        read_amount(words.text) for words in errand.words if words.asked == CHARGE.name and not words.picked
    ]
    return next((AmountRange(each, each) for each in reversed(amounts) if isinstance(each, Decimal)), None)


def _described(charge: Transaction, say: Wording) -> str:
    when = say.when(say.day_of(charge.transaction_date))
    return f"{say.money(-charge.amount, charge.currency)} at {charge.description} {when}"


class Dispute(Order, frozen=True):
    receipt = bank_api.Dispute

    transaction_id: str | None
    reason: DisputeReason

    async def place(self, bank: CustomerBank, key: str) -> bank_api.Dispute:
        return await bank.dispute(key, self.transaction_id, self.reason)

    def report(self, receipt: bank_api.Dispute, say: Wording) -> Answer:
        text = f"Your reference is {receipt.reference}, and you'll hear back by {say.day(receipt.answer_by)}."
        card = NoticeCard(
            title="Dispute opened" if self.transaction_id else "Fraud reported", text=text, tone="success"
        )
        if self.reason != "fraud":
            return Answer(f"Done. {text}", "warm", "nod", cards=[card])
        return Answer(
            f"Done. {text}",
            "concerned",
            cards=[card],
            question="Would you like to freeze your card too?",
            offers=[Offer("freeze_card")],
            suggestions=["Freeze my card", "No, thanks"],
        )
