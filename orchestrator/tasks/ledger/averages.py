"""An average month, week, day or purchase."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from core.replies import Card
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.filters import transactions_card
from orchestrator.tasks.kit.subject_names import PAY
from orchestrator.tasks.kit.wording import Wording, capitalized, counted, listed
from orchestrator.tasks.ledger import breakdowns, charts, phrases
from orchestrator.tasks.ledger.phrases import MOST_SPOKEN, narrowed, things
from orchestrator.tasks.ledger.query import CALENDAR, Per, Query
from orchestrator.tasks.ledger.reading import MoneyQuestion
from orchestrator.tasks.ledger.search import Scan, search
from orchestrator.understanding.periods import Period, month_name

_MONTHS_AVERAGED = 12
_DAYS_IN: dict[Per, Decimal] = {
    "year": Decimal("365.25"),
    "month": Decimal("30.4375"),
    "week": Decimal(7),
    "day": Decimal(1),
}
_A_FULL_MONTH_FROM = 7
"""A history that begins by this day has the month."""


async def average(errand: Errand, question: MoneyQuestion) -> tuple[Answer, Scan]:
    query, wanted = question.query, question.query.selection.wanted
    if query.per == "entry":
        return await _per_entry(errand, query)
    is_of_one = wanted and all(each.merchants or each.label == PAY.label for each in wanted)
    if query.per or query.compared or query.grouping or not is_of_one or _is_one(query, "month"):
        return await _over_time(errand, query)
    # At one merchant or of pay, "my average" is more likely of an entry than of a month. Both are told.
    (bill, found), (month, _) = await _per_entry(errand, query), await _over_time(errand, query)
    monthly = month.text.partition(" That's ")[0] if month.text != bill.text and found.result.count else ""
    return replace(bill, text=f"{bill.text} {monthly}".strip()), found


async def _over_time(errand: Errand, query: Query) -> tuple[Answer, Scan]:
    say, named = errand.say, query.when.only
    unit: Per = named.unit if query.compared and named and named.unit in CALENDAR else query.per or "month"
    if _is_one(query, unit) and unit != "year" and query.grouping in (None, *CALENDAR):
        return await _per_entry(errand, query, sum_first=True)  # "roughly what did May cost?"
    if query.when.periods[1:] or query.when.skipped:
        return await _of_several(errand, query, unit)

    first = say.today.replace(day=1)
    start, end = first - relativedelta(months=_MONTHS_AVERAGED), first - timedelta(1)
    if named and not query.compared:
        start, end = named.start, named.end
    is_mixed = query.flow == "in" and not query.selection.wanted  # not all that comes in is earned
    grouped = replace(query, grouping=query.grouping or ("kind" if is_mixed else "month"), compared=False)
    found = await search(errand, *_over(grouped, _window(start, end, unit, say), query))
    if found.predates and not named:  # the history began this month
        return await _per_entry(errand, query)
    if found.begins and found.starts_late() and found.begins <= end:
        window = _window(found.begins, end, unit, say, is_the_beginning=start.day == 1)
        found = await search(errand, *_over(grouped, window, query))
    window = found.query.when.periods[0]
    return _told(found, unit, _units(window, unit)), found


def _is_one(query: Query, unit: Per) -> bool:
    named = query.when.only
    return bool(named and (named.end - named.start).days < _DAYS_IN[unit] and not query.compared)


def _over(query: Query, window: Period, asked: Query) -> list[Query]:
    beside = [replace(asked, measure="total", grouping=None)] if asked.compared else []
    return [replace(query, when=replace(query.when, periods=(window,))), *beside]


def _window(start: date, end: date, unit: Per, say: Wording, *, is_the_beginning: bool = False) -> Period:
    """Whole months where there are any, since a month that has only begun would pull the average down."""
    first, last = start.replace(day=1), (end + timedelta(1)).replace(day=1) - timedelta(1)
    if is_the_beginning and start.day > _A_FULL_MONTH_FROM:
        first += relativedelta(months=1)
    if unit in ("month", "year") and (start.day == 1 or is_the_beginning) and first < last:
        year = f" {last.year}" * (first.year < last.year == say.today.year)
        months = dict.fromkeys([month_name(first, say.today), month_name(last, say.today) + year])
        label = f"from {' to '.join(months)}" if len(months) > 1 else f"in {month_name(first, say.today)}"
        return Period(first, last, label)
    return Period(start, end, f"from {say.day(start)} to {say.day(end)}")


def _units(window: Period, unit: Per) -> Decimal:
    length = relativedelta(window.end + timedelta(1), window.start)
    if unit in ("month", "year") and not length.days:
        return Decimal(length.years * 12 + length.months) / (12 if unit == "year" else 1)
    return Decimal((window.end - window.start).days + 1) / _DAYS_IN[unit]


async def _of_several(errand: Errand, query: Query, unit: Per) -> tuple[Answer, Scan]:
    found = await search(errand, replace(query, grouping=query.grouping or "month", compared=False))
    say, when = errand.say, query.when
    start, end = max(when.start or date.min, found.begins or date.min), when.end or say.today
    if start == date.min:
        return await _per_entry(errand, query)
    days = [day for at in range((end - start).days + 1) if (day := start + timedelta(at)) in when]
    months = Decimal(len({day.replace(day=1) for day in days}))
    units = months if unit == "month" else len(days) / _DAYS_IN[unit]
    return _told(found, unit, units or Decimal(1)), found


def _told(found: Scan, unit: Per, units: Decimal) -> Answer:
    query, say = found.query, found.say
    sentences: list[str] = []
    cards: list[Card] = []
    for currency in found.currencies():
        of = found.result.tally(currency).sum
        usual = (of.net if query.flow == "both" else of.total) / units
        over = f"{round(units, 1).normalize():f} {unit}{'s' * (units != 1)}"
        estimated = "an estimated " * (units < 1)
        amount, rest = f"{estimated}{say.money(usual, currency)} a {unit}", narrowed(query, found)
        if query.flow == "both":
            text = f"On average, what came in less what went out{rest} was {amount}."
        elif phrases.is_spent(query):
            text = f"On average you spent {amount}{phrases.spent_on(query)}{rest}."
        else:
            text = f"On average your {things(query)}{rest} came to {amount}."
        if of.count and query.flow != "both":
            text += f" That's {say.money(of.total, currency)} over {over}"
            if query.selection.wanted:
                rate = f"{round(of.count / units, 1).normalize():f}"
                text += f", in {counted(of.count, 'transaction')}: {rate} a {unit}"
                text += f", at {say.money(of.total / of.count, currency)} each"
            text += "."
        sentences += [*_against(found, currency, usual, unit), text]
        if query.grouping in CALENDAR:
            cards += breakdowns.calendar_cards(found, currency)
        elif figures := {
            name: each / units for name, each in charts.figures(found.result, currency, found).items()
        }:
            top = sorted(figures, key=figures.__getitem__, reverse=True)[: 3 * MOST_SPOKEN]
            link = phrases.group_link(query)
            parts = (f"{say.money(figures[name], currency)} {link} {name}" for name in top[:MOST_SPOKEN])
            sentences.append(f"An average {unit} has {listed(parts)}.")
            bars = {name: round(figures[name], 2) for name in top}
            cards += charts.chart(found, currency, bars, title=f"An average {unit}")
    return Answer(phrases.hedged(" ".join(sentences), found), cards=cards)


def _against(found: Scan, currency: str, usual: Decimal, unit: Per) -> list[str]:
    """For "is that more than usual?"."""
    if not found.results[1:]:
        return []
    query, of = found.results[1].query, found.results[1].tally(currency).sum
    text, period = capitalized(phrases.stated(query, of, currency, found)), query.when.only
    if period and period.unit == unit and (gap := round(of.total - usual, 2)):
        so_far = " so far" if period.end >= found.say.today and gap < 0 else ""
        way = "more" if gap > 0 else "less"
        text += f", which is {found.say.money(abs(gap), currency)} {way} than average{so_far}"
    return [f"{text}."]


async def _per_entry(errand: Errand, query: Query, *, sum_first: bool = False) -> tuple[Answer, Scan]:
    query = replace(query, grouping=None, flow="out" if query.flow == "both" else query.flow)
    found, say = await search(errand, query), errand.say
    rest = narrowed(query, found)
    if not found.result.count:
        return Answer(phrases.none_found(found)), found
    sums = {currency: found.result.tally(currency).sum for currency in found.currencies()}
    usual = say.sums({currency: each.total / each.count for currency, each in sums.items()})
    text = (
        f"Your average {things(query, 1)}{rest} was {usual}. That's "
        f"{say.sums({currency: each.total for currency, each in sums.items()})} in "
        f"{counted(found.result.count, 'transaction')}."
    )
    if sum_first and len(sums) == 1:
        [(currency, of)] = sums.items()
        text = f"{capitalized(phrases.stated(query, of, currency, found))}."
        text += f" That's {counted(of.count, 'transaction')}, at {usual} on average."
    card = transactions_card("Transactions", found.result.latest, found.accounts, say)
    return Answer(phrases.hedged(text, found), cards=[card]), found
