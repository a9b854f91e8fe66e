"""Pays a card or loan on each due date, with a sum that follows the bill."""

from core.bank_api import Account, AmountRule, NewAutopay, Payment
from core.replies import NoticeCard
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.caveats import loosely_named, quoted
from orchestrator.tasks.kit.errand import Ask, Choice, Errand
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.paying import VERBS, recipient_of, source_for
from orchestrator.tasks.kit.payment_details import AMOUNT
from orchestrator.tasks.kit.schedule_details import DAY, END, FREQUENCY
from orchestrator.tasks.kit.scheduled import to_cancel, todays
from orchestrator.tasks.kit.task import Order, Proposal
from orchestrator.tasks.kit.wording import (
    Wording,
    account_label,
    account_name,
    capitalized,
    in_words,
    payment_sum,
)

_RULES: dict[str, dict[object, AmountRule]] = {
    "credit_card": {
        "minimum": "minimum",
        "statement_balance": "statement_balance",
        "everything": "statement_balance",
    },
    "loan": dict.fromkeys((None, "minimum", "usual", "statement_balance"), "minimum"),
}
"""For each kind of debt, by what was said in place of an amount."""


async def propose_autopay(errand: Errand) -> Proposal | None:
    """None where a fixed sum is wanted, or is all that can be had."""
    if "autopay" not in errand.bank.features or await errand.known(FREQUENCY) != "monthly":
        return None
    debt, say = await recipient_of(errand, "pay", "What would you like to pay automatically?"), errand.say
    if not (isinstance(debt, Account) and debt.is_a_debt and debt.payment_due):
        return None
    given = await errand.get(AMOUNT)
    if not (rule := _RULES[debt.account_type].get(given)):
        if given is not None:
            return None
        options = [Choice("The minimum", "minimum"), Choice("The statement balance", "statement_balance")]
        raise Ask(AMOUNT, "Should it pay the minimum, the statement balance, or a fixed amount?", options)

    accounts, source = await errand.bank.accounts(), await source_for(errand, debt)
    name, due = f"your {account_name(debt, accounts)}", debt.payment_due.date
    what = "the amount due" if debt.account_type == "loan" else f"the {in_words(rule)}"
    notes = [await loosely_named(errand, "from"), await loosely_named(errand, "to")]
    if (day := await errand.known(DAY)) and day != due:
        notes.append(f"An autopay goes out on the due date, so not {say.when(day)}.")
    if end := await errand.get(END):
        notes.append(f"It goes on until you cancel it, so {quoted(end)} won't apply.")
    for other in await errand.bank.or_none(Holdings.scheduled_payments) or ():
        if other.to_account_id == debt.id:
            fate = "This replaces that." if other.amount_rule else "That stays, so this is extra."
            notes.append(
                f"You have {payment_sum(other, say)} scheduled for it {say.when(other.due_date)}. {fate}"
            )
    autopay = NewAutopay(
        from_account_id=source.id, account_id=debt.id, amount_rule=rule, time_zone=say.tenant.time_zone
    )
    first = f", starting {say.when(due)}" if due >= say.today else ""
    return Proposal(
        f"Pay {what} on {name} from your {account_name(source, accounts)} on each due date{first}",
        {
            "Amount": capitalized(what),
            "From": account_label(source),
            "To": account_label(debt),
            "When": "Each due date",
        },
        Autopay(autopay=autopay, what=f"{what} on {name}"),
        (*VERBS, "set up", "turn on", "autopay"),
        " ".join(filter(None, notes)),
        between_own_accounts=True,
        repeats=True,
        timing="The money leaves on each due date.",
    )


class Autopay(Order, kind="payment.autopay", frozen=True):
    receipt = Payment

    autopay: NewAutopay
    what: str

    async def place(self, bank: CustomerBank, key: str) -> Payment:
        return await bank.change(key, "autopay", Payment, self.autopay)

    def report(self, receipt: Payment, say: Wording) -> Answer:
        text, it = (
            f"Autopay will pay {self.what}, next {say.when(receipt.due_date)}.{todays(receipt, say)}",
            to_cancel([receipt]),
        )
        card = NoticeCard(
            title="Autopay is on", text=f"{text} Reference {receipt.reference}.", tone="success"
        )
        return Answer(text, "happy", "nod", cards=[card], it=it, opening="Done.", undo=it.offer)
