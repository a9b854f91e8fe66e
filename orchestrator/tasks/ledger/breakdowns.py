"""A figure by month, week, day, merchant or category."""

from dataclasses import replace
from datetime import date, timedelta

from core.replies import Card
from orchestrator.tasks.kit.answer import Answer, table
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.wording import capitalized, counted, currency_name, listed
from orchestrator.tasks.ledger import charts, phrases
from orchestrator.tasks.ledger.evaluator import Key, Sum, first_day
from orchestrator.tasks.ledger.phrases import MOST_SPOKEN, figure, group_name
from orchestrator.tasks.ledger.query import CALENDAR, Calendar
from orchestrator.tasks.ledger.reading import Question
from orchestrator.tasks.ledger.search import Search, search
from orchestrator.tasks.ledger.totals import percent
from orchestrator.understanding.calendar_meanings import STEPS

_MOST_IN_A_ROW, _MOST_NAMED, _MOST_BARS = 7, 10, 31
_A_LATE_START = timedelta(7)


async def breakdown(errand: Errand, question: Question) -> tuple[Answer, Search]:
    found = await search(errand, replace(question.query, grouping=question.query.grouping or "category"))
    query = found.query
    if not found.result.count:
        text = f"I found no {phrases.things(query)}{phrases.narrowed(query, found)}."
        return Answer(phrases.hedged(text, found)), found
    sentences: list[str] = []
    cards: list[Card] = []
    for currency in found.currencies():
        is_calendar = query.grouping in CALENDAR
        groups = _calendar(found, currency) if is_calendar else dict(found.result.tally(currency).groups)
        of = found.result.tally(currency).sum
        whole = capitalized(phrases.stated(query, of, currency, found)) + "."
        if query.flow == "both" and query.measure == "total":
            whole = capitalized(f"{_in_and_out(of, currency, found)}{phrases.narrowed(query, found)}.")
        if query.measure == "count" and query.grouping == "merchant":
            whole = f"{whole[:-1]}, at {counted(len(groups), 'place')}."
        if query.order:
            sentences += [_ranked(found, groups, currency), whole]
        else:
            sentences += [whole, (_in_a_row if is_calendar else _the_largest)(found, groups, currency)]
        cards += calendar_cards(found, currency) if is_calendar else _cards_of_parts(found, currency)
    text = " ".join(sentences)
    return Answer(phrases.hedged(text, found), cards=cards, suggestions=["List those transactions"]), found


def _calendar(found: Search, currency: str) -> dict[Key, Sum]:
    """Oldest first, with those in which there was nothing."""
    query, groups = found.query, found.result.tally(currency).groups
    unit, days = _unit(found), [key for key in groups if isinstance(key, date)]
    start = max(query.when.start or date.min, found.begins or found.cut_at or date.min)
    day = first_day(unit, start if start.year > 1970 else min(days, default=found.say.today))
    calendar: dict[Key, Sum] = {}
    while day <= (query.when.end or found.say.today):
        following = day + STEPS[unit]
        if day in groups or any(day + timedelta(at) in query.when for at in range((following - day).days)):
            calendar[day] = groups.get(day) or Sum()
        day = following
    return calendar | {day: groups[day] for day in sorted(days)}


def _unit(found: Search) -> Calendar:
    return found.query.grouping if found.query.grouping in CALENDAR else "month"


def _is_partial(key: Key, found: Search) -> bool:
    if not isinstance(key, date):
        return False
    when, last = found.query.when, key + STEPS[_unit(found)] - timedelta(1)
    begins = found.begins - _A_LATE_START * (_unit(found) == "month") if found.begins else date.min
    return key < max(when.start or date.min, begins) or last > min(when.end or date.max, found.say.today)


def _part(found: Search, key: Key, of: Sum, currency: str) -> str:
    query = found.query
    if query.flow == "both" and query.measure == "total":
        amount = _in_and_out(of, currency, found)
    else:
        amount = phrases.shown(query, figure(query, of), currency, found.say)
    if query.measure == "share" and (whole := found.result.tally(currency).sum.total):
        amount += f" ({percent(of.total, whole)})"
    is_running = isinstance(key, date) and key + STEPS[_unit(found)] - timedelta(1) > found.say.today
    cut = " so far" if is_running else " (in part)" if _is_partial(key, found) else ""
    return f"{amount} {phrases.group_link(query)} {group_name(query, key, found.say)}{cut}"


def _in_and_out(of: Sum, currency: str, found: Search) -> str:
    came, went = (found.say.money(amount, currency) for amount in (of.money_in, of.money_out))
    return f"{came} came in and {went} went out"


def _sorted(found: Search, groups: dict[Key, Sum], *, largest_first: bool) -> list[Key]:
    # A month that is only partly there is no cheap one.
    keys = [key for key in groups if largest_first or not _is_partial(key, found)] or [*groups]
    return sorted(keys, key=lambda key: figure(found.query, groups[key]), reverse=largest_first)


def _ranked(found: Search, groups: dict[Key, Sum], currency: str) -> str:
    query = found.query
    keys = _sorted(found, groups, largest_first=query.order == "largest")
    word = "most" if query.order == "largest" else "fewest" if query.measure == "count" else "least"
    word += f" in a full {query.grouping}" * (len(keys) < len(groups))
    parts = [_part(found, key, groups[key], currency) for key in keys[:_MOST_NAMED]]
    count = query.limit or query.rank or MOST_SPOKEN
    return f"The {word} was {parts[0]}" + (f", then {listed(parts[1:count])}." if parts[1:count] else ".")


def _the_largest(found: Search, groups: dict[Key, Sum], currency: str) -> str:
    keys = _sorted(found, groups, largest_first=True)
    count = min(
        found.query.limit or (len(keys) if len(keys) <= MOST_SPOKEN + 1 else MOST_SPOKEN), _MOST_NAMED
    )
    parts = listed(_part(found, key, groups[key], currency) for key in keys[:count])
    return f"That's {parts}." if count >= len(keys) else f"That includes {parts}."


def _in_a_row(found: Search, groups: dict[Key, Sum], currency: str) -> str:
    if len(groups) <= _MOST_IN_A_ROW:
        return f"That's {listed(_part(found, key, of, currency) for key, of in groups.items())}."
    ends = (_sorted(found, groups, largest_first=way)[0] for way in (True, False))
    highest, lowest = (_part(found, key, groups[key], currency) for key in ends)
    return f"By {found.query.grouping}, the highest was {highest} and the lowest {lowest}."


def calendar_cards(found: Search, currency: str) -> list[Card]:
    query, say = found.query, found.say
    groups = {
        capitalized(group_name(query, key, say).removeprefix("the ")): of
        for key, of in [*_calendar(found, currency).items()][-_MOST_BARS:]
    }
    if query.flow != "both" or query.measure == "count":
        return [*charts.chart(found, currency, {name: figure(query, of) for name, of in groups.items()})]
    rows = [
        [name, *(say.money(amount, currency) for amount in (of.money_in, of.money_out, of.net))]
        for name, of in groups.items()
    ]
    title = "In and out" + f" in {currency_name(currency)}" * bool(found.currencies()[1:])
    return [table(title, [capitalized(_unit(found)), "In", "Out", "Net"], rows, figures=3)]


def _cards_of_parts(found: Search, currency: str) -> list[Card]:
    query = found.query
    if not (query.limit or query.order == "smallest" or query.measure == "net"):
        return [*charts.chart_of_parts(found, currency)]
    figures = charts.figures(found.result, currency, found)
    names = sorted(figures, key=figures.__getitem__, reverse=query.order != "smallest")
    rows = [
        [capitalized(name), phrases.shown(query, figures[name], currency, found.say)]
        for name in names[: min(query.limit or _MOST_NAMED, 50)]
    ]
    labels = [capitalized(str(query.grouping)), "Number" if query.measure == "count" else "Amount"]
    return [table(f"By {query.grouping}", labels, rows, figures=1)]
