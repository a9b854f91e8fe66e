"""The chart behind a figure."""

from collections.abc import Mapping
from decimal import Decimal
from heapq import nlargest

from core.replies import Bar, ChartCard
from orchestrator.tasks.kit.wording import capitalized, currency_name
from orchestrator.tasks.ledger import phrases
from orchestrator.tasks.ledger.evaluator import Result
from orchestrator.tasks.ledger.search import Scan

_MOST_BARS = 8
_THE_REST = "other"
_NOTHING = Decimal(0)

Figures = Mapping[str, Decimal]


def figures(result: Result, currency: str, found: Scan) -> dict[str, Decimal]:
    query, groups = result.query, result.tally(currency).groups
    return {
        phrases.group_name(query, key, found.say): phrases.figure(query, of) for key, of in groups.items()
    }


def chart_of_parts(found: Scan, currency: str, earlier: Result | None = None) -> list[ChartCard]:
    """The largest first. They add up to the totals: the last bar stands for all that don't fit."""
    periods = [figures(each, currency, found) for each in (found.result, earlier) if each]
    names = [name for sums in periods for name in nlargest(_MOST_BARS + 1, sums, key=sums.__getitem__)]
    names = list(dict.fromkeys(names))
    if len(names) > _MOST_BARS:
        names = [name for name in names if name != _THE_REST][: _MOST_BARS - 1]
        for sums in periods:
            sums[_THE_REST] = sum(sums.values(), _NOTHING) - sum(sums.get(name, _NOTHING) for name in names)
        names.append(_THE_REST)
    now, *before = ({name: sums.get(name, _NOTHING) for name in names} for sums in periods)
    if not (earlier and names):
        return chart(found, currency, now)
    [card] = chart(found, currency, now, before[0])
    label = capitalized(phrases.during(earlier.query.when, found).strip())
    return [card.model_copy(update={"previous_period": label})]


def chart(
    found: Scan, currency: str, now: Figures, before: Figures | None = None, title: str = ""
) -> list[ChartCard]:
    query, say = found.query, found.say
    bars = [
        Bar(
            label=capitalized(name),
            value=value,
            text=phrases.shown(query, value, currency, say),
            previous_value=before and before[name],
            previous_text=phrases.shown(query, before[name], currency, say) if before else None,
        )
        for name, value in now.items()
    ]
    what = f"Spending{phrases.spent_on(query)}" if phrases.is_spent(query) else phrases.things(query)
    in_which = f" in {currency_name(currency)}" if found.currencies(*found.results)[1:] else ""
    period = capitalized(phrases.during(query.when, found).strip() or "all time")
    period += "" if found.is_whole() else ", in part"
    return [ChartCard(title=capitalized(title or what) + in_which, period=period, bars=bars)] if bars else []
