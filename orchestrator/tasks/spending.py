import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from core.bank_api import Transaction
from core.replies import Bar, ChartCard
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.details import ACCOUNTS, PERIOD, scope
from orchestrator.tasks.kit.errand import Detail, Errand, Hearing
from orchestrator.tasks.kit.filters import (
    DIRECTION,
    SUBJECT,
    Subject,
    category_name,
    counterparty,
    is_spending,
)
from orchestrator.tasks.kit.task import Task, task
from orchestrator.tasks.kit.wording import capitalized, listed
from orchestrator.tasks.transactions import transactions
from orchestrator.understanding.periods import Period

_MOST_BARS, _MOST_SPOKEN, _MONTHS_AVERAGED = 8, 3, 3
_NOTHING = Decimal(0)


async def _read_grouping(heard: Hearing[bool]) -> bool | None:
    found = re.search(
        r"\b(?:(merchants?|stores?|shops|places|(?:which|what) (?:place|shop)|^where$)"
        r"|categor(?:y|ies)|on what|break.*down)\b",
        heard.text,
        re.IGNORECASE,
    )
    return bool(found[1]) if found else None


async def _read_averaging(heard: Hearing[bool]) -> bool | None:
    return (
        bool(
            re.search(
                r"\b(average|usually|than (usual|normal)|typical\w*|normally|(a|per|each) month\W*$)",
                heard.text,
                re.I,
            )
        )
        or None
    )


async def _read_difference(heard: Hearing[bool]) -> bool | None:
    return bool(re.search(r"\b(the difference|how much (more|less))\W*$", heard.text, re.IGNORECASE)) or None


DIFFERENCE = Detail("difference", "'the difference' from the period before", "Compared?", _read_difference)
AVERAGE = Detail("average", "'average', for a usual month", "On average?", _read_averaging)
BY_MERCHANT = Detail("grouping", "'by merchant' or 'by category'", "By merchant or category?", _read_grouping)


@task("see what you've spent", [SUBJECT, PERIOD, ACCOUNTS, BY_MERCHANT, AVERAGE, DIFFERENCE])
async def spending(errand: Errand) -> Answer | Task:
    """Sums up spending in a period, in all or for a category or merchant, beside the period before."""
    if await errand.get(DIRECTION) == "in":
        return transactions
    accounts, say = await errand.bank.accounts(), errand.say
    subject, chosen = await errand.get(SUBJECT) or Subject(), await errand.get(ACCOUNTS)
    first, named = say.today.replace(day=1), await errand.get(PERIOD)
    period = named or Period(first, say.today, "this month", "month")
    asks_for_it_now = await errand.read(AVERAGE, errand.words[-1]) and not await errand.read(
        PERIOD, errand.words[-1]
    )
    if averaging := asks_for_it_now or (not named and await errand.get(AVERAGE)):
        start = first - relativedelta(months=_MONTHS_AVERAGED)
        period = Period(start, first - timedelta(1), f"in the last {_MONTHS_AVERAGED} full months")
    # A period that runs from the beginning of time has none before it.
    before = period.previous() if not period.label.startswith("up to") else None

    currency = (chosen or accounts)[0].currency
    ids = {account.id for account in chosen or accounts if account.currency == currency}
    history = await errand.bank.transactions(None, (before or period).start, period.end)
    spent = [
        entry for entry in history if entry.account_id in ids and is_spending(entry) and subject.covers(entry)
    ]
    now = [entry for entry in spent if say.day_of(entry.transaction_date) >= period.start]
    earlier = [entry for entry in spent if say.day_of(entry.transaction_date) < period.start]
    by_merchant = (subject != Subject() and not subject.left_out) or bool(await errand.get(BY_MERCHANT))
    sums, earlier_sums = _sums(now, by_merchant), _sums(earlier, by_merchant)
    total, earlier_total = sum(sums.values(), _NOTHING), sum(earlier_sums.values(), _NOTHING)

    what = f"{subject.phrase()}{scope(chosen, accounts)} {period.label}"
    text = f"You spent {say.money(total, currency) if total else 'nothing'}{what}"
    if averaging and total:
        text += f", or {say.money(total / _MONTHS_AVERAGED, currency)} a month"
    elif before and earlier_total:
        text += f", {_compared(total, earlier_total, period.end >= say.today)} "
        text += f"{say.money(earlier_total, currency)} {before.label}"
    text += "."
    if before and total != earlier_total and await errand.get(DIFFERENCE):
        gap = say.money(abs(total - earlier_total), currency)
        text += f" That's {gap} {'more' if total > earlier_total else 'less'}."
    link = "to" if by_merchant else "on"
    if sums and await errand.get(BY_MERCHANT) is not None:
        shares = [f"{say.money(part, currency)} {link} {name}" for name, part in sums.items()]
        text += f" That includes {listed(shares[:_MOST_SPOKEN])}."
    elif len(sums) > 1 and not subject.merchants:
        top, most = next(iter(sums.items()))
        text += f" The most, {say.money(most, currency)}, went {link} {top}."

    bars = [
        Bar(
            label=capitalized(label),
            value=sums.get(label, _NOTHING),
            text=say.money(sums.get(label, _NOTHING), currency),
            previous_value=earlier_sums.get(label, _NOTHING) if before else None,
            previous_text=say.money(earlier_sums.get(label, _NOTHING), currency) if before else None,
        )
        for label in list(sums | earlier_sums)[:_MOST_BARS]
    ]
    chart = ChartCard(
        title=f"Spending{subject.phrase()}",
        period=capitalized(period.label),
        previous_period=before and capitalized(before.label),
        bars=bars,
    )
    follow_up = "What about this month?" if period.label == "last month" else "What about last month?"
    in_detail = f"Show my transactions{subject.phrase('for')} {period.label}"
    return Answer(text, cards=[chart] if bars else [], suggestions=[follow_up, in_detail])


def _compared(total: Decimal, earlier: Decimal, still_running: bool) -> str:
    """Spending isn't down just because the month isn't over."""
    if total < earlier:
        return "compared with" if still_running else "down from"
    return "up from" if total > earlier else "level with"


def _sums(entries: Sequence[Transaction], by_merchant: bool) -> dict[str, Decimal]:
    """Largest first."""
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for entry in entries:
        sums[counterparty(entry.description) if by_merchant else category_name(entry.category)] -= (
            entry.amount
        )
    return dict(sorted(sums.items(), key=lambda item: -item[1]))
