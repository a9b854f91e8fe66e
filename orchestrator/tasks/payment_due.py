from collections.abc import Sequence
from dataclasses import replace

from core.bank_api import Account, Payment
from orchestrator.tasks.kit.answer import Answer, Focus, Offer, offer_a_person, table
from orchestrator.tasks.kit.caveats import loosely_named
from orchestrator.tasks.kit.details import ACCOUNTS, accounts_meant, accounts_named
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing, marked
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.payment_details import AMOUNT, RECIPIENT, handle_of
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.kit.wording import Wording, account_label, account_name, payment_sum
from orchestrator.tasks.scheduled_payments import scheduled_payments
from orchestrator.understanding.labels import Mark
from orchestrator.understanding.names import may_hold_a_name

_FIGURES: dict[Mark, Mark] = {each: each for each in ("payoff", "statement_balance", "minimum")}
FIGURE = marked("figure", "'payoff', 'statement balance' or 'minimum'", "Which figure?", _FIGURES)


async def _read_debts(heard: Hearing[list[Account]]) -> list[Account] | Doubt | None:
    """None of them, where the words name a bill from someone else."""
    names = heard.meaning.named("subject", "to")
    for span in names:
        mention = (await accounts_named(heard.errand, span))[0]
        if mention.is_known:
            return await accounts_meant(heard.errand, mention)
    is_a_bill = any(may_hold_a_name(each) and "card" not in each.lower() for each in names)
    return [] if is_a_bill else await ACCOUNTS.read(heard)


DEBTS = Detail("account", "Which credit card or loan", "Which card or loan?", _read_debts)


@task("see what's due on a card or loan", [DEBTS, FIGURE], part_of="balance")
async def payment_due(errand: Errand) -> Answer:
    """Tells when a card's or loan's payment is due, the minimum, the statement balance, or a payoff."""
    accounts, say = await errand.bank.accounts(), errand.say
    named, figure = await errand.get(DEBTS), await errand.get(FIGURE)
    debts = [each for each in (accounts if named is None else named) if each.is_a_debt]
    if named is None and figure in ("payoff", "statement_balance"):
        kind = "loan" if figure == "payoff" else "credit_card"
        debts = [each for each in debts if each.account_type == kind] or debts
    if not debts:
        return await _of_other_bills(errand, "I see no credit card or loan. " * (named is None))

    scheduled = await errand.bank.if_any(Holdings.scheduled_payments)
    sentences = [await loosely_named(errand, "account")]
    for debt in debts:
        name = f"your {account_name(debt, accounts)}"
        sentences.append(_payoff(debt, name, say) if figure == "payoff" else _due(debt, name, figure, say))
        sentences += _arranged(debt, scheduled, say) if figure != "payoff" else []
    text = " ".join(filter(None, sentences))
    if not any(each.payment_due or each.balance >= 0 for each in debts) and figure != "payoff":
        return offer_a_person(text)
    labels = ["Account", "Due", "Minimum", "Statement balance", "Owed"]
    card = table("What's due", labels, [_row(each, say) for each in debts], figures=3)
    due = debts[0].payment_due
    least = say.money(due.minimum, debts[0].currency) if due and due.minimum > 0 else ""
    focus = Focus(account_name(debts[0], accounts), amount=least, day=say.day(due.date) if due else "")
    answer = Answer(text, cards=[card], focus=Focus() if debts[1:] else focus)
    if len(debts) > 1 or debts[0].balance >= 0 or "payments" not in errand.bank.features:
        return answer
    sums = [(AMOUNT.name, "everything" if figure == "payoff" else figure)] if figure else []
    pay = Offer("pay_bill", picks=((RECIPIENT.name, handle_of(debts[0])), *sums))
    return replace(answer, question="Would you like to pay it?", offers=[pay], suggestions=["Yes", "No"])


async def _of_other_bills(errand: Errand, lead: str) -> Answer:
    text = f"{lead}I can't see bills from others, only the payments that you've scheduled."
    found = await scheduled_payments.work(errand) if "payments" in errand.bank.features else None
    return replace(found, text=f"{text} {found.text}") if isinstance(found, Answer) else offer_a_person(text)


def _due(debt: Account, name: str, figure: Mark | None, say: Wording) -> str:
    owed = say.money(-debt.balance, debt.currency)
    if debt.balance >= 0:
        return f"You owe nothing on {name}."
    if not (due := debt.payment_due):
        return f"I can't see what is due on {name}, or when. You owe {owed} on it in all."
    when, least = say.when(due.date), say.money(due.minimum, debt.currency)
    verb = "was" if due.date < say.today else "is"
    if due.minimum <= 0:
        first = f"The payment that {verb} due on {name} {when} is covered."
    elif debt.account_type == "loan":
        first = f"A payment of {least} {verb} due on {name} {when}."
    else:
        first = f"A minimum payment of {least} {verb} due on {name} {when}."
    if due.statement_balance is None:
        return first + " I can't see a statement balance." * (figure == "statement_balance")
    billed = f"The statement balance still to pay is {say.money(due.statement_balance, debt.currency)}."
    return f"{billed} {first}" if figure == "statement_balance" else f"{first} {billed}"


def _payoff(debt: Account, name: str, say: Wording) -> str:
    if debt.payoff_amount is not None:
        payoff = f"The payoff amount for {name} is {say.money(debt.payoff_amount, debt.currency)} today."
        return f"{payoff} For a later day, a person can quote it."
    if debt.balance >= 0:
        return f"You owe nothing on {name}."
    owed = say.money(-debt.balance, debt.currency)
    return f"You owe {owed} on {name}. I can't see an exact payoff amount, which may add interest."


def _arranged(debt: Account, scheduled: Sequence[Payment], say: Wording) -> list[str]:
    return [
        f"You have {payment_sum(each, say)} scheduled for it {say.when(each.due_date)}."
        for each in scheduled
        if each.to_account_id == debt.id
    ][:1]


def _row(debt: Account, say: Wording) -> list[str]:
    due = debt.payment_due
    sums = (due.minimum if due else None, due.statement_balance if due else None, -debt.balance)
    shown = ["" if each is None else say.money(each, debt.currency) for each in sums]
    return [account_label(debt), say.day(due.date) if due else "", *shown]
