"""One thing against another, and what made the difference."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from core.replies import Card
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.wording import capitalized, listed
from orchestrator.tasks.ledger import charts, phrases
from orchestrator.tasks.ledger.evaluator import Result
from orchestrator.tasks.ledger.phrases import MOST_SPOKEN, figure, shown
from orchestrator.tasks.ledger.query import Query
from orchestrator.tasks.ledger.reading import MoneyQuestion
from orchestrator.tasks.ledger.search import Scan, search
from orchestrator.tasks.ledger.times import before, month_in_hand
from orchestrator.tasks.ledger.totals import percent, side_name, sides

_NOTHING, _WEEKEND = Decimal(0), (5, 6)


async def comparison(errand: Errand, question: MoneyQuestion) -> tuple[Answer, Scan]:
    query, say = question.query, errand.say
    is_explained = query.topic == "explain" or query.grouping is not None
    query = replace(query, grouping=query.grouping or ("merchant" if query.selection.wanted else "category"))
    rivals = sides(query)
    if not rivals[1:] and query.accounts[1:]:
        rivals = [replace(query, accounts=(each,)) for each in query.accounts]
    if not rivals[1:] and query.when.weekdays:
        rivals = [replace(query, when=replace(query.when, weekdays=days)) for days in _rival_days(query)]
    if not rivals[1:]:
        period = query.when.only or month_in_hand(say.today)
        rivals = sides(replace(query, when=replace(query.when, periods=(period, before(period, say)))))
    is_over_time = len(rivals) == 2 and rivals[0].when.periods != rivals[1].when.periods
    found = await search(errand, *rivals, *(_as_far_in(rivals, errand) if is_over_time else ()))
    results = found.results[: len(rivals)]
    is_fair = all(found.is_whole(each) for each in rivals)
    sentences: list[str] = []
    cards: list[Card] = []
    for currency in found.currencies(*results):
        sentences.append(_side_by_side(found, results, currency))
        if is_fair and not (query.selection.wanted[1:] and query.when.periods[1:]):  # which two are meant?
            sentences.append(_difference(found, results, currency))
        if is_fair and is_over_time:
            sentences += _causes(found, results, currency) if is_explained else []
            sentences += _by_the_same_day(found, currency)
        if is_over_time and query.measure != "net":
            cards += charts.chart_of_parts(found, currency, results[1])
        elif query.measure != "net":
            bars = {
                _bar_name(each.query, rivals, found): figure(query, each.tally(currency).sum)
                for each in results
            }
            cards += charts.chart(found, currency, bars, title="Side by side")
    suggestions = ["What made the difference?"] if is_over_time and not is_explained else []
    return Answer(" ".join(sentences), cards=cards, suggestions=suggestions), found


def _rival_days(query: Query) -> list[tuple[int, ...]]:
    """Those that were named against each other, or else against the rest of the week."""
    days = query.when.weekdays
    if len(days) in (1, 5, 7) or days == _WEEKEND:
        days = _WEEKEND if len(days) == 7 else days
        return [days, tuple(day for day in range(7) if day not in days)]
    return [(day,) for day in days]


def _bar_name(side: Query, among: Sequence[Query], found: Scan) -> str:
    return side_name(side, among, found).strip().removeprefix("on ").removeprefix("at ").removeprefix("in ")


def _as_far_in(rivals: Sequence[Query], errand: Errand) -> list[Query]:
    """A month that isn't over is also set against as many days of the other."""
    running, other = sorted(
        (each.when.periods[0] for each in rivals), key=lambda each: each.end, reverse=True
    )
    end = other.start + (running.end - running.start)
    if running.end < errand.say.today or not running.unit or running.unit != other.unit or end >= other.end:
        return []
    return [replace(rivals[0], when=replace(rivals[0].when, periods=(replace(other, end=end),)))]


def _by_the_same_day(found: Scan, currency: str) -> list[str]:
    return [
        f"By the same point {each.query.when.periods[0].label} it was "
        f"{shown(each.query, figure(each.query, each.tally(currency).sum), currency, found.say)}."
        for each in found.results[2:]
    ]


def _side_by_side(found: Scan, results: Sequence[Result], currency: str) -> str:
    first, rivals = results[0], [each.query for each in results]
    others = [
        ("" if found.is_whole(each.query) else "at least ")
        + shown(each.query, figure(each.query, each.tally(currency).sum), currency, found.say)
        + _name(each.query, rivals, found)
        for each in results[1:]
    ]
    lead = capitalized(phrases.stated(first.query, first.tally(currency).sum, currency, found))
    return f"{lead}, against {listed(others)}."


def _name(side: Query, among: Sequence[Query], found: Scan) -> str:
    name = side_name(side, among, found)
    return (
        name.removeprefix(" in")
        if side.measure == "count"
        and side.selection.wanted
        and (any(each.selection != side.selection for each in among))
        else name
    )


def _difference(found: Scan, results: Sequence[Result], currency: str) -> str:
    query, rivals = found.query, [each.query for each in results]
    values = [figure(query, each.tally(currency).sum) for each in results]
    ranked = sorted(range(len(values)), key=values.__getitem__, reverse=True)
    gap = values[ranked[0]] - values[ranked[1]]
    amount = shown(query, gap, currency, found.say)
    if len(results) > 2:
        most = _name(rivals[ranked[0]], rivals, found)
        return f"The most was{most}, by {amount}." if gap else "No one of them is the highest."
    if not gap:
        return "That's the same."
    if rivals[0].when.periods == rivals[1].when.periods:
        return f"That's {amount} more{_name(rivals[ranked[0]], rivals, found)}."
    word = "more" if values[0] > values[1] else "fewer" if query.measure == "count" else "less"
    is_relative = values[1] > 0 and query.measure == "total"
    change = f", or {percent(gap, values[1])}" if is_relative else ""
    return f"That's {amount} {word}{_name(rivals[0], rivals, found)}{change}."


def _causes(found: Scan, results: Sequence[Result], currency: str) -> list[str]:
    query, say = found.query, found.say
    now, then = (charts.figures(each, currency, found) for each in results)
    changes = {name: now.get(name, _NOTHING) - then.get(name, _NOTHING) for name in {*now, *then}}
    names = sorted((name for name in changes if changes[name]), key=lambda name: (-abs(changes[name]), name))
    is_up = sum(changes.values()) > 0
    sentences: list[str] = []
    for rises, most in ((is_up, MOST_SPOKEN), (not is_up, 1)):
        parts = [
            f"{shown(query, abs(changes[name]), currency, say)} {'more' if rises else 'less'} "
            f"{phrases.group_link(query)} {name}"
            for name in names
            if (changes[name] > 0) == rises
        ][:most]
        lead = (
            "Against that, there was" if sentences else "The biggest changes were" if parts[1:] else "It was"
        )
        sentences += [f"{lead} {listed(parts)}."] if parts else []
    higher = results[0] if is_up else results[1]
    causes = [name for name in names if (changes[name] > 0) == is_up][:1]
    for entry in higher.tally(currency).largest:
        if causes and higher.key_of(say.day_of(entry.transaction_date), entry) == causes[0]:
            return [*sentences[:1], f"The largest there was {phrases.told(entry, say)}.", *sentences[1:]]
    return sentences
