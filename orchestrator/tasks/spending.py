import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from heapq import nlargest

from dateutil.relativedelta import relativedelta

from core.bank_api import Account
from core.replies import Bar, ChartCard
from orchestrator.bank.history import History
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.details import ACCOUNTS, PERIOD, scope
from orchestrator.tasks.kit.errand import Detail, Errand, Hearing
from orchestrator.tasks.kit.filters import (
    DIRECTION,
    SUBJECT,
    Subject,
    can_be_judged,
    category_name,
    counterparty,
    is_spending,
)
from orchestrator.tasks.kit.task import Task, task
from orchestrator.tasks.kit.wording import Wording, capitalized, currency_name, listed
from orchestrator.tasks.transactions import transactions
from orchestrator.understanding.periods import Period

_MOST_BARS, _MOST_SPOKEN, _MONTHS_AVERAGED = 8, 3, 3
_NOTHING = Decimal(0)
_THE_REST = "other"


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


DIFFERENCE = Detail(
    "difference", "'the difference' from the period before", "Compared?", _read_difference, follows_up=True
)
AVERAGE = Detail("average", "'average', for a usual month", "On average?", _read_averaging)
BY_MERCHANT = Detail("grouping", "'by merchant' or 'by category'", "By merchant or category?", _read_grouping)


@dataclass
class _Spent:
    """In one currency, by category or by merchant."""

    now: dict[str, Decimal] = field(default_factory=lambda: defaultdict(Decimal))
    earlier: dict[str, Decimal] = field(default_factory=lambda: defaultdict(Decimal))


@dataclass(frozen=True)
class _Question:
    subject: Subject
    period: Period
    before: Period | None
    grouping: bool | None
    averaging: bool
    wants_difference: bool

    @property
    def by_merchant(self) -> bool:
        return (self.subject != Subject() and not self.subject.left_out) or bool(self.grouping)


@task("see what you've spent", [SUBJECT, PERIOD, ACCOUNTS, BY_MERCHANT, AVERAGE, DIFFERENCE])
async def spending(errand: Errand) -> Answer | Task:
    """Sums up spending in a period, in all or for a category or merchant, beside the period before."""
    if await errand.get(DIRECTION) == "in":
        return transactions
    accounts, say = await errand.bank.accounts(), errand.say
    asked, chosen = await _question(errand), await errand.get(ACCOUNTS)
    subject, period = asked.subject, asked.period
    legible = partial(can_be_judged, subject, "out")
    history = errand.bank.history(None, (asked.before or period).start, period.end, legible)
    by_currency = await _add_up(history, asked, chosen, say)
    # A walk that was cut short in the period before still has all of this one.
    whole = not (history.unreadable or (history.cut_short and (history.reached or date.max) >= period.start))
    asked = replace(asked, before=None) if history.has_gaps else asked

    what = f"{subject.phrase()}{scope(chosen, accounts)} {period.label}"
    main = (chosen or accounts)[0].currency
    currencies = sorted(by_currency or [main], key=lambda each: (not by_currency[each].now, each != main))
    sentences: list[str] = []
    charts = []
    for currency in currencies:
        spent = by_currency[currency]
        if spent.now:
            total = f"{'' if whole else 'at least '}{say.money(sum(spent.now.values(), _NOTHING), currency)}"
            lead = f"You also spent {total}" if sentences else f"You spent {total}{what}"
            sentences.append(lead + _beside(spent, asked, currency, say))
            sentences += _shares(spent, asked, currency, say, with_the_most=whole and len(currencies) == 1)
        elif not sentences:
            lead = "You spent nothing" if whole else "I could see no spending"
            sentences.append(lead + what + _beside(spent, asked, currency, say))
        if bars := _bars(spent.now, spent.earlier if asked.before else None, currency, say):
            in_which = f" in {currency_name(currency)}" if len(currencies) > 1 else ""
            chart = ChartCard(
                title=f"Spending{subject.phrase()}{in_which}",
                period=capitalized(period.label) + ("" if whole else ", in part"),
                previous_period=asked.before and capitalized(asked.before.label),
                bars=bars,
            )
            charts.append(chart)

    follow_up = "What about this month?" if period.label == "last month" else "What about last month?"
    in_detail = f"Show my transactions{subject.phrase('for')} {period.label}"
    return Answer(" ".join(sentences), cards=charts, suggestions=[follow_up, in_detail])


async def _question(errand: Errand) -> _Question:
    today, latest = errand.say.today, errand.words[-1]
    subject, named = await errand.get(SUBJECT) or Subject(), await errand.get(PERIOD)
    first = today.replace(day=1)
    period = named or Period(first, today, "this month", "month")
    asks_for_it_now = await errand.read(AVERAGE, latest) and not await errand.read(PERIOD, latest)
    if averaging := bool(asks_for_it_now or (not named and await errand.get(AVERAGE))):
        start = first - relativedelta(months=_MONTHS_AVERAGED)
        period = Period(start, first - timedelta(1), f"in the last {_MONTHS_AVERAGED} full months")
    # A period that runs from the beginning of time has none before it.
    before = period.previous() if not period.label.startswith("up to") else None
    grouping, difference = await errand.get(BY_MERCHANT), await errand.get(DIFFERENCE)
    return _Question(subject, period, before, grouping, averaging, bool(difference))


async def _add_up(
    history: History, asked: _Question, chosen: list[Account] | None, say: Wording
) -> dict[str, _Spent]:
    ids, by_merchant = {account.id for account in chosen or ()}, asked.by_merchant
    by_currency: dict[str, _Spent] = defaultdict(_Spent)
    async for page in history:
        for entry in page:
            if is_spending(entry) and asked.subject.covers(entry) and (not ids or entry.account_id in ids):
                spent = by_currency[entry.currency]
                is_earlier = say.day_of(entry.transaction_date) < asked.period.start
                name = counterparty(entry.description) if by_merchant else category_name(entry.category)
                (spent.earlier if is_earlier else spent.now)[name] -= entry.amount
    return by_currency


def _beside(spent: _Spent, asked: _Question, currency: str, say: Wording) -> str:
    """The rest of the sentence that gives the total."""
    total, earlier = sum(spent.now.values(), _NOTHING), sum(spent.earlier.values(), _NOTHING)
    text = "."
    if asked.averaging and total:
        text = f", or {say.money(total / _MONTHS_AVERAGED, currency)} a month."
    elif asked.before and earlier:
        compared = _compared(total, earlier, asked.period.end >= say.today)
        text = f", {compared} {say.money(earlier, currency)} {asked.before.label}."
    if asked.before and total != earlier and asked.wants_difference:
        text += (
            f" That's {say.money(abs(total - earlier), currency)} {'more' if total > earlier else 'less'}."
        )
    return text


def _shares(
    spent: _Spent, asked: _Question, currency: str, say: Wording, *, with_the_most: bool
) -> list[str]:
    link = "to" if asked.by_merchant else "on"
    top = [(say.money(spent.now[name], currency), name) for name in _largest(spent.now, _MOST_SPOKEN)]
    if asked.grouping is not None:
        return [f"That includes {listed(f'{part} {link} {name}' for part, name in top)}."]
    if with_the_most and len(top) > 1 and not asked.subject.merchants:
        return [f"The most, {top[0][0]}, went {link} {top[0][1]}."]
    return []


def _compared(total: Decimal, earlier: Decimal, still_running: bool) -> str:
    """Spending isn't down just because the month isn't over."""
    if total < earlier:
        return "compared with" if still_running else "down from"
    return "up from" if total > earlier else "level with"


def _largest(sums: dict[str, Decimal], count: int) -> list[str]:
    return nlargest(count, sums, key=sums.__getitem__)


def _bars(
    now: dict[str, Decimal], earlier: dict[str, Decimal] | None, currency: str, say: Wording
) -> list[Bar]:
    """They add up to the totals: the last one stands for all that don't fit."""
    periods = [now, earlier or {}]
    names = list(dict.fromkeys(name for sums in periods for name in _largest(sums, _MOST_BARS + 1)))
    if overflows := len(names) > _MOST_BARS:
        names = [name for name in names if name != _THE_REST][: _MOST_BARS - 1]
    values = {name: [sums.get(name, _NOTHING) for sums in periods] for name in names}
    if overflows:
        values[_THE_REST] = [
            sum(sums.values(), _NOTHING) - sum(sums.get(name, _NOTHING) for name in names) for sums in periods
        ]
    return [
        Bar(
            label=capitalized(name),
            value=value,
            text=say.money(value, currency),
            previous_value=None if earlier is None else previous,
            previous_text=None if earlier is None else say.money(previous, currency),
        )
        for name, (value, previous) in values.items()
    ]
