from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal

from core.bank_api import Account
from core.redaction import redact
from orchestrator.bank import MissingRoute
from orchestrator.tasks.kit.answer import Answer, table
from orchestrator.tasks.kit.caveats import loosely_named, quoted
from orchestrator.tasks.kit.details import ACCOUNTS, PERIOD, is_a_particular_time
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.kit.wording import Wording, account_label, account_name, listed
from orchestrator.understanding.amounts import read_amount
from orchestrator.understanding.periods import Period

_MOST_SPOKEN = 4


@task("check your balance", [ACCOUNTS])
async def balance(errand: Errand) -> Answer:
    """Tells the balance of one of the customer's accounts, or of all."""
    accounts, say = await errand.bank.accounts(), errand.say
    chosen = await errand.get(ACCOUNTS) or accounts[:1]

    if len(chosen) == 1:
        text = _balance_of(chosen[0], accounts, say) + await _against_a_price(errand, chosen[0])
    else:
        held = [account for account in chosen if _is_to_spend(account)]
        amounts = [
            f"{say.money(each.balance, each.currency)} in {account_name(each, accounts)}" for each in held
        ]
        sentences = [f"Right now you have {listed(amounts[:_MOST_SPOKEN])}."] if held else []
        totals: dict[str, Decimal] = defaultdict(Decimal)
        for account in held:
            totals[account.currency] += account.balance
        rest = [account for account in chosen if account not in held]
        if len(held) > len(totals) or len(held) > _MOST_SPOKEN:
            if errand.bank.gaps or any(
                each.balance > 0 and each.account_type != "credit_card" for each in rest
            ):
                sentences.append(f"Together, {len(held)} accounts hold {say.sums(totals)}.")
            else:
                everywhere = " your accounts" if len(held) > _MOST_SPOKEN else ""
                sentences.append(f"That's {say.sums(totals)} in all{everywhere}.")
        text = " ".join([*sentences, *(_balance_of(account, accounts, say) for account in rest)])
    text = (
        f"{await loosely_named(errand, 'account')} {text}{await _earlier(errand, chosen, accounts)}".strip()
    )

    rows = [[account_label(account), say.money(account.balance, account.currency)] for account in chosen]
    others = [f"And {account_name(account, accounts)}?" for account in accounts if account not in chosen]
    overdrawn = any(account.balance < 0 and account.is_everyday for account in chosen)
    return Answer(
        text,
        "concerned" if overdrawn else "warm",
        cards=[table("Balances", ["Account", "Balance"], rows, figures=1)],
        suggestions=[*others[:2], "Show my recent transactions"],
    )


async def _earlier(errand: Errand, chosen: Sequence[Account], accounts: Sequence[Account]) -> str:
    said, say = await errand.meaning(), errand.say
    if said.has("afford") or not (dates := [*filter(is_a_particular_time, said.named("date"))]):
        return ""
    period = await errand.read(PERIOD, errand.words[-1])
    if not isinstance(period, Period) or period.start > say.today:
        return f" That's today's: I can't tell it for {quoted(dates[0])}."
    if period.end >= say.today:
        return ""
    text = ""
    for account in chosen:
        name = f"your {account_name(account, accounts)}"
        try:
            then = await _at_the_end_of(period.end, account, errand)
        except MissingRoute:
            then = None
        if then is None:
            text += f" I can't see that far back{f' for {name}' if len(chosen) > 1 else ''}."
        else:
            which = f"{name} balance" if len(chosen) > 1 else "the balance"
            text += f" At the end of {say.day(period.end)} {which} was {say.money(then, account.currency)}."
    return text


async def _at_the_end_of(day: date, account: Account, errand: Errand) -> Decimal | None:
    """Only an entry of that day or before shows that the bank's history reaches back to it."""
    before = errand.bank.history(account, end=day)
    before.page_size = 1
    last = await before.find(bool, 1)
    if not last or before.has_gaps:
        return None
    if last[0].balance_after is not None:
        return last[0].balance_after
    since, balance = errand.bank.history(account, day + timedelta(1)), account.balance
    async for page in since:
        if any(entry.currency != account.currency for entry in page):
            return None
        balance -= sum(entry.amount for entry in page)
    return None if since.has_gaps else balance


async def _against_a_price(errand: Errand, account: Account) -> str:
    """For "can I afford a $900 couch?"."""
    said = await errand.meaning()
    if not (said.has("afford") and _is_to_spend(account)):
        return ""
    price = read_amount(redact(said.keeping("amount")), currency=account.currency)
    if not isinstance(price, Decimal):
        return " Tell me the price, and I'll say what that would leave."
    cost, gap = (errand.say.money(each, account.currency) for each in (price, abs(account.balance - price)))
    if price > account.balance:
        return f" That's {gap} short of {cost}."
    return f" Spending {cost} would leave {gap}, before any bills that are due."


def _is_to_spend(account: Account) -> bool:
    return account.is_everyday and account.balance >= 0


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
    if account.balance < 0 and account.is_everyday:
        return f"Your {name} is overdrawn by {size}."
    return f"Your {name} balance is {say.money(account.balance, account.currency)}."
