import re
from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal

from core.bank_api import Account
from core.redaction import redact
from orchestrator.tasks.kit.answer import Answer, table
from orchestrator.tasks.kit.details import ACCOUNTS, PERIOD
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.kit.wording import Wording, account_label, account_name, listed
from orchestrator.understanding.amounts import read_amount

_MOST_SPOKEN = 4
_AFFORDING = re.compile(r"\b(afford|enough|cover)\b", re.IGNORECASE)
_OF_THE_PAST = re.compile(r"\b(was|were|did i have|balance (on|at|as of))\b", re.IGNORECASE)


@task("check your balance", [ACCOUNTS])
async def balance(errand: Errand) -> Answer:
    """Tells the balance of one of the customer's accounts, or of all."""
    accounts, say = await errand.bank.accounts(), errand.say
    chosen = await errand.get(ACCOUNTS) or accounts[:1]

    if len(chosen) == 1:
        text = _balance_of(chosen[0], accounts, say) + await _earlier(errand, chosen[0])
        text += _against_a_price(errand, chosen[0])
    else:
        held = [account for account in chosen if not _is_a_debt(account)]
        amounts = [
            f"{say.money(each.balance, each.currency)} in {account_name(each, accounts)}" for each in held
        ]
        sentences = [f"Right now you have {listed(amounts[:_MOST_SPOKEN])}."] if held else []
        if len(held) > 1 and len({account.currency for account in held}) == 1:
            total = say.money(sum((each.balance for each in held[1:]), held[0].balance), held[0].currency)
            sentences.append(f"That's {total} in all{' your accounts' if len(held) > _MOST_SPOKEN else ''}.")
        sentences += [_balance_of(account, accounts, say) for account in chosen if _is_a_debt(account)]
        text = " ".join(sentences)

    rows = [[account_label(account), say.money(account.balance, account.currency)] for account in chosen]
    others = [f"And {account_name(account, accounts)}?" for account in accounts if account not in chosen]
    overdrawn = any(account.balance < 0 and account.account_type != "credit_card" for account in chosen)
    return Answer(
        text,
        "concerned" if overdrawn else "warm",
        cards=[table("Balances", ["Account", "Balance"], rows, figures=1)],
        suggestions=[*others[:2], "Show my recent transactions"],
    )


async def _earlier(errand: Errand, account: Account) -> str:
    """The balance on a past day is today's, less all that has happened since."""
    period, say = await errand.known(PERIOD), errand.say
    if not (period and period.end < say.today and _OF_THE_PAST.search(errand.words[-1].text)):
        return ""
    since = await errand.bank.transactions(account, period.end + timedelta(1))
    if any(entry.category == "opening_balance" for entry in since):
        return " I can't see as far back as you asked."
    then = say.money(account.balance - sum(entry.amount for entry in since), account.currency)
    return f" At the end of {say.day(period.end)} the balance was {then}."


def _against_a_price(errand: Errand, account: Account) -> str:
    """For "can I afford a $900 couch?"."""
    said = errand.words[-1].text
    price = read_amount(redact(said), currency=account.currency) if _AFFORDING.search(said) else None
    if not isinstance(price, Decimal) or _is_a_debt(account):
        return ""
    cost, gap = (errand.say.money(each, account.currency) for each in (price, abs(account.balance - price)))
    if price > account.balance:
        return f" That's {gap} short of {cost}."
    return f" Spending {cost} would leave {gap}, before any bills that are due."


def _is_a_debt(account: Account) -> bool:
    return account.balance < 0 or account.account_type == "credit_card"


def _balance_of(account: Account, accounts: Sequence[Account], say: Wording) -> str:
    name, size = account_name(account, accounts), say.money(abs(account.balance), account.currency)
    if account.account_type == "credit_card":
        owed = f"You currently owe {size} on your {name}"
        if account.balance == 0:
            owed = f"You owe nothing on your {name}"
        elif account.balance > 0:
            owed = f"Your {name} is {size} in credit"
        if not (limit := account.credit_limit):
            return f"{owed}."
        left = say.money(max(limit + min(account.balance, Decimal(0)), Decimal(0)), account.currency)
        return f"{owed}, with {left} of your {say.money(limit, account.currency)} limit left."
    if account.balance < 0:
        return f"Your {name} is overdrawn by {size}."
    return f"Your {name} balance is {size}."
