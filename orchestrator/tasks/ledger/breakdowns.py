"""A figure by month, week, day, merchant or category."""

from dataclasses import replace
from datetime import date, timedelta

from core.replies import Card
from orchestrator.tasks.kit.answer import Answer, Focus, table
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.wording import capitalized, counted, currency_name, listed
from orchestrator.tasks.ledger import charts, phrases
from orchestrator.tasks.ledger.evaluator import Key, Sum
from orchestrator.tasks.ledger.groups import by_figure, in_calendar, is_partial, unit_of
from orchestrator.tasks.ledger.phrases import MOST_SPOKEN, figure, group_name
from orchestrator.tasks.ledger.query import CALENDAR, Query
from orchestrator.tasks.ledger.reading import MoneyQuestion
from orchestrator.tasks.ledger.search import Scan, search
from orchestrator.tasks.ledger.totals import percent
from orchestrator.understanding.calendar_meanings import STEPS

_MOST_IN_A_ROW, _MOST_NAMED, _MOST_BARS = 7, 10, 31


async def breakdown(errand: Errand, question: MoneyQuestion) -> tuple[Answer, Scan]:
    found = await search(errand, replace(question.query, grouping=question.query.grouping or "category"))
    query = found.query
    if not found.result.count:
        return Answer(phrases.none_found(found)), found
    sentences: list[str] = []
    cards: list[Card] = []
    for currency in found.currencies():
        is_calendar = query.grouping in CALENDAR
        groups = in_calendar(found, currency) if is_calendar else dict(found.result.tally(currency).groups)
        of = found.result.tally(currency).sum
        whole = capitalized(phrases.stated(query, of, currency, found)) + "."
        if query.flow == "both" and query.measure == "total":
            whole = capitalized(f"{_in_and_out(of, currency, found)}{phrases.narrowed(query, found)}.")
        if query.measure == "count" and query.grouping == "merchant":
            whole = f"{whole[:-1]}, at {counted(len(groups), 'place')}."
        if query.order:
            sentences += [_ranked(found, groups, currency), *_most_often(found, groups), whole]
        else:
            sentences += [whole, (_in_a_row if is_calendar else _the_largest)(found, groups, currency)]
        cards += calendar_cards(found, currency) if is_calendar else _cards_of_parts(found, currency)
    text = " ".join(sentences)
    answer = Answer(phrases.hedged(text, found), cards=cards, suggestions=["List those transactions"])
    if query.order and query.grouping == "merchant" and not (query.rank or query.limit):
        top = by_figure(found, groups, largest_first=query.order == "largest")[0]
        answer = replace(answer, focus=Focus(party=str(top)))
    return answer, found


def _part(found: Scan, key: Key, of: Sum, currency: str) -> str:
    query = found.query
    if query.flow == "both" and query.measure == "total":
        amount = _in_and_out(of, currency, found)
    else:
        amount = phrases.shown(query, figure(query, of), currency, found.say)
    if query.measure == "share" and (whole := found.result.tally(currency).sum.total):
        amount += f" ({percent(of.total, whole)})"
    is_running = isinstance(key, date) and key + STEPS[unit_of(found)] - timedelta(1) > found.say.today
    cut = " so far" if is_running else " (in part)" if is_partial(key, found) else ""
    return f"{amount} {phrases.group_link(query)} {group_name(query, key, found.say)}{cut}"


def _in_and_out(of: Sum, currency: str, found: Scan) -> str:
    came, went = (found.say.money(amount, currency) for amount in (of.money_in, of.money_out))
    return f"{came} came in and {went} went out"


def _ranked(found: Scan, groups: dict[Key, Sum], currency: str) -> str:
    query = found.query
    keys = by_figure(found, groups, largest_first=query.order == "largest")
    word = "most" if query.order == "largest" else "fewest" if query.measure == "count" else "least"
    word += f" in a full {query.grouping}" * (len(keys) < len(groups))
    parts = [_part(found, key, groups[key], currency) for key in keys[:_MOST_NAMED]]
    if query.rank and 1 < query.rank <= len(parts):
        *above, wanted = parts[: query.rank]
        return f"The {phrases.place(query.rank)}{word} was {wanted}, after {listed(above)}."
    count = query.limit or MOST_SPOKEN
    if query.measure == "count":
        parts[0] = parts[0].replace(" ", f" {phrases.things(Query(query.flow), groups[keys[0]].count)} ", 1)
    return f"The {word} was {parts[0]}" + (f", then {listed(parts[1:count])}." if parts[1:count] else ".")


def _most_often(found: Scan, groups: dict[Key, Sum]) -> list[str]:
    """ "Where do I go the most?" may be of visits as well as of money."""
    query = found.query
    if (query.grouping, query.order, query.measure) != ("merchant", "largest", "total"):
        return []
    keys = sorted(groups, key=lambda key: groups[key].count, reverse=True)[:2]
    is_the_same = keys[:1] == by_figure(found, groups, largest_first=True)[:1]
    if is_the_same or query.limit or query.rank or not phrases.is_spent(query):
        return []
    parts = [f"{key} ({counted(groups[key].count, 'time')})" for key in keys]
    return [f"You paid most often at {', then '.join(parts)}."]


def _the_largest(found: Scan, groups: dict[Key, Sum], currency: str) -> str:
    keys = by_figure(found, groups, largest_first=True)
    count = min(
        found.query.limit or (len(keys) if len(keys) <= MOST_SPOKEN + 1 else MOST_SPOKEN), _MOST_NAMED
    )
    parts = listed(_part(found, key, groups[key], currency) for key in keys[:count])
    return f"That's {parts}." if count >= len(keys) else f"That includes {parts}."


def _in_a_row(found: Scan, groups: dict[Key, Sum], currency: str) -> str:
    if len(groups) <= _MOST_IN_A_ROW:
        return f"That's {listed(_part(found, key, of, currency) for key, of in groups.items())}."
    whole = by_figure(found, groups, largest_first=False)
    ends = [by_figure(found, groups, largest_first=True)[0], whole[0], max(whole)]
    highest, lowest, latest = (_part(found, key, groups[key], currency) for key in ends)
    text = f"By {found.query.grouping}, the highest was {highest} and the lowest {lowest}."
    return text + f" The last full one was {latest}." * (ends[-1] not in ends[:2])


def calendar_cards(found: Scan, currency: str) -> list[Card]:
    query, say = found.query, found.say
    groups = {
        capitalized(group_name(query, key, say).removeprefix("the ")): of
        for key, of in [*in_calendar(found, currency).items()][-_MOST_BARS:]
    }
    if query.flow != "both" or query.measure == "count":
        return [*charts.chart(found, currency, {name: figure(query, of) for name, of in groups.items()})]
    rows = [
        [name, *(say.money(amount, currency) for amount in (of.money_in, of.money_out, of.net))]
        for name, of in groups.items()
    ]
    title = "In and out" + f" in {currency_name(currency)}" * bool(found.currencies()[1:])
    return [table(title, [capitalized(unit_of(found)), "In", "Out", "Net"], rows, figures=3)]


def _cards_of_parts(found: Scan, currency: str) -> list[Card]:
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
