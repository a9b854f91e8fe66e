from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal

from core.bank_api import Account
from core.redaction import redact
from orchestrator.bank import MissingRoute
from orchestrator.tasks.kit.answer import Answer, Focus, table
from orchestrator.tasks.kit.caveats import loosely_named, quoted
from orchestrator.tasks.kit.details import ACCOUNTS, PERIOD, is_a_particular_time
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.findings import shortfalls
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.kit.wording import Wording, account_label, account_name, listed, uncapitalized
from orchestrator.understanding.amounts import read_amount
from orchestrator.understanding.periods import Period
from orchestrator.understanding.words import bare

_MOST_SPOKEN = 4
_LOOK_AHEAD = timedelta(days=30)


@task("check your balance", [ACCOUNTS])
async def balance(errand: Errand) -> Answer:
    """Tells the balance of one of the customer's accounts, or of all."""
    accounts, say = await errand.bank.accounts(), errand.say
    said, named = await errand.meaning(), await errand.get(ACCOUNTS)
    owed = [each for each in accounts if each.is_a_debt and "owe" in bare(said.gist).split()]
    is_dangling = said.has("points_back") and not (errand.words[1:] or said.has("afford", "afterwards"))
    if is_dangling and accounts[1:] and not (named or owed):
        named = await errand.need(ACCOUNTS, suggest=[*map(account_label, accounts)])
    chosen = named or owed or accounts[:1]
    price = await _price(errand, chosen[0].currency)

    if len(chosen) == 1:
        text = _balance_of(chosen[0], accounts, say) + await _available(errand, chosen, accounts)
        text += await _against_a_price(errand, chosen[0], price)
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
        text += await _available(errand, chosen, accounts)
    if said.has("smallest", "largest", "average") and len(chosen) == 1:
        text = f"I can tell a balance only for one day at a time. {text}"
    text = f"{await loosely_named(errand, 'account')} {await _dated(text, errand, chosen, accounts)}".strip()

    rows = [[account_label(account), say.money(account.balance, account.currency)] for account in chosen]
    others = [f"And {account_name(account, accounts)}?" for account in accounts if account not in chosen]
    overdrawn = any(account.balance < 0 and account.is_everyday for account in chosen)
    return Answer(
        text,
        "concerned" if overdrawn else "warm",
        cards=[table("Balances", ["Account", "Balance"], rows, figures=1)],
        focus=Focus(
            account=account_name(chosen[0], accounts) if len(chosen) == 1 and (named or owed) else "",
            amount=say.money(price, chosen[0].currency) if price else "",
        ),
        suggestions=[*others[:2], "Show my recent transactions"],
    )


async def _available(errand: Errand, chosen: Sequence[Account], accounts: Sequence[Account]) -> str:
    """Said unasked wherever it is less, since the balance alone would mislead."""
    say, everyday = errand.say, [each for each in chosen if each.is_everyday]
    held = [
        say.money(each.available, each.currency) + f" in {account_name(each, accounts)}" * (len(chosen) > 1)
        for each in everyday
        if each.available != each.balance
    ]
    if held:
        return f" After pending charges and holds, you have {listed(held)} available."
    if not (everyday and any(each.has("available") for each in await errand.meanings())):
        return ""
    is_known = all(each.available_balance is not None for each in everyday)
    return " All of it is available." if is_known else " I can't see pending charges, which may lower that."


async def _dated(now: str, errand: Errand, chosen: Sequence[Account], accounts: Sequence[Account]) -> str:
    """The balance on a day that was asked for comes before today's."""
    said, say = await errand.meaning(), errand.say
    if said.has("afford") or not (dates := [*filter(is_a_particular_time, said.named("date"))]):
        return now
    period = await errand.read(PERIOD, errand.words[-1])
    if not isinstance(period, Period) or period.start > say.today:
        after = said.text[said.spans_of("date")[-1].end :].rstrip(".?! ")
        is_of_a_story = any(mark in after for mark in ".?!")  # the question is a later sentence
        return now if is_of_a_story else f"{now} That's today's: I can't tell it for {quoted(dates[0])}."
    if period.end >= say.today:
        return now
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
            was = f"{name} balance was {say.money(then, account.currency)}"
            if account.is_a_debt and then <= 0:
                was = f"you owed {say.money(abs(then), account.currency)} on {name}"
            text += f" At the end of {say.day(period.end)} {was}."
    says_when = len(chosen) > 1 or chosen[0].account_type == "credit_card"
    return f"{text} {now if says_when else f'As of today, {uncapitalized(now)}'}".strip()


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


async def _price(errand: Errand, currency: str) -> Decimal | None:
    """The latest that was named, since "and from savings?" has none."""
    said = await errand.meanings()
    sums = [
        read_amount(redact(each.keeping("amount")), currency=currency)
        for each in reversed(said)
        if each.has("afford") or each.spans_of("amount")
    ]
    is_asked = any(each.has("afford") for each in said)
    return next((each for each in sums if is_asked and isinstance(each, Decimal)), None)


async def _against_a_price(errand: Errand, account: Account, price: Decimal | None) -> str:
    """For "can I afford a $900 couch?"."""
    said = await errand.meaning()
    if not ((price or said.has("afford")) and _is_to_spend(account)):
        return ""
    if price is None:
        return " Tell me the price, and I'll say what that would leave."
    cost, gap = (errand.say.money(each, account.currency) for each in (price, abs(account.available - price)))
    if price > account.available:
        return f" That's {gap} short of {cost}."
    text = f" Spending {cost} would leave {gap}, before any bills that are due."
    payments = await errand.bank.if_any(Holdings.scheduled_payments)
    after = account.model_copy(update={"available_balance": account.available - price})
    for _, payment, day, short in shortfalls([after], payments, errand.say.today + _LOOK_AHEAD):
        missing, due = (errand.say.money(each, account.currency) for each in (short, payment.amount))
        text += f" Unless more comes in, you'd be {missing} short of the {due} scheduled for"
        text += f" {payment.recipient} {errand.say.when(day)}."
    return text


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
        left = say.money(account.credit_left or Decimal(0), account.currency)
        return f"{owed}, with {left} of your {say.money(limit, account.currency)} limit left."
    if account.account_type == "loan" and account.balance <= 0:
        return f"You owe {size if account.balance else 'nothing'} on your {name}."
    if account.balance < 0 and account.is_everyday:
        return f"Your {name} is overdrawn by {size}."
    return f"Your {name} balance is {say.money(account.balance, account.currency)}."
