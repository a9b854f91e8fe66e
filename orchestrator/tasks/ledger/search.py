"""One walk through the history, for all the queries that an answer needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from core.bank_api import Account, Transaction
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.filters import Direction, Selection, Subject, can_be_judged
from orchestrator.tasks.kit.transaction_kinds import loans_among, statuses_seen
from orchestrator.tasks.kit.wording import Wording
from orchestrator.tasks.ledger.evaluator import Result
from orchestrator.tasks.ledger.query import Flow, Query, When

_DIRECTIONS: dict[Flow, Direction] = {"in": "in", "out": "out", "spending": "out", "purchases": "purchases"}
_A_QUIET_SPELL = timedelta(7)


@dataclass(frozen=True)
class Scan:
    """The results, and how much of the record stands behind them."""

    results: Sequence[Result]
    accounts: Sequence[Account]
    say: Wording
    finished: bool
    """Whether it went to the end, rather than stop once it had enough."""
    unreadable: bool
    cut_at: date | None
    """The day within which a limit ended it."""
    begins: date | None
    """The history's first day, if that was met."""
    predates: bool
    """Whether all that was asked about lies before the history."""

    @property
    def result(self) -> Result:
        return self.results[0]

    @property
    def query(self) -> Query:
        return self.result.query

    def is_whole(self, query: Query | None = None) -> bool:
        """A walk that was cut short before a period still has all of it."""
        start = (query or self.query).when.start or date.min
        return not (self.unreadable or (self.cut_at and self.cut_at >= start))

    def starts_late(self, query: Query | None = None) -> bool:
        """Whether the history lacks the beginning of the period."""
        start = (query or self.query).when.start
        return bool(start and (self.predates or (self.begins and self.begins > start + _A_QUIET_SPELL)))

    def currencies(self, *results: Result) -> list[str]:
        """Those that have entries, the customer's own first. With no entries, that one."""
        main = (self.query.accounts or self.accounts)[0].currency
        found = {currency for each in results or self.results[:1] for currency in each.tallies}
        own = dict.fromkeys([main, *(account.currency for account in self.accounts)])
        return [each for each in own if each in found] + sorted(found - {*own}) or [main]


async def search(errand: Errand, *queries: Query, enough: int | None = None) -> Scan:
    """With `enough`, it ends once the first query has that many entries."""
    bank, say, main = errand.bank, errand.say, queries[0]
    accounts = await bank.accounts()
    results = [Result(each, loans_among(accounts)) for each in queries]
    named = {account.id: account for each in queries for account in each.accounts or accounts}
    only = next(iter(named.values())) if len(named) == 1 < len(accounts) else None
    start = min(each.when.start or date.min for each in queries)
    end = max(each.when.end or date.max for each in queries)
    days = (start if start > date.min else None, end if end < date.max else None)
    statuses = ("pending",) if main.topic == "pending" else statuses_seen(bank)
    history = bank.history(only, *days, _legibility(main), statuses)
    if enough and replace(main, measure="list", limit=None) == Query(own_money=True):
        history.page_size = min(enough + len(accounts), history.page_size)  # each has an opening entry
    async for page in history:
        dated = [(say.day_of(entry.transaction_date), entry) for entry in page]
        for result in results:
            result.add(dated)
        if enough and results[0].count >= enough:
            break
    reached = history.reached
    is_at_the_beginning = history.exhausted and start == date.min
    if history.exhausted and start > date.min and (not reached or reached > start + _A_QUIET_SPELL):
        is_at_the_beginning = not await bank.has_history_before(start)
    return Scan(
        results,
        accounts,
        say,
        finished=history.exhausted or history.cut_short,
        unreadable=history.unreadable > 0,
        cut_at=reached if history.cut_short else None,
        begins=reached if is_at_the_beginning else None,
        predates=is_at_the_beginning and not reached and start > date.min and end < say.today,
    )


async def latest_of(
    errand: Errand, selection: Selection, flow: Flow, when: When | None = None
) -> Transaction | None:
    """That has posted."""
    found = await search(errand, Query(flow, selection, when=when or When(), measure="count"), enough=1)
    return next(iter(found.result.latest), None)


async def spending_first(errand: Errand, query: Query) -> Query:
    """ "My biggest" with no direction is no paycheck, unless nothing that fits was spent."""
    if query.flow != "both" or (query.order or query.measure) not in ("largest", "smallest"):
        return query
    spent = replace(query, flow="spending")
    return (
        spent
        if (await search(replace(errand, bank=errand.bank.aside()), spent, enough=1)).result.count
        else query
    )


async def entry_named(errand: Errand, query: Query) -> Transaction | None:
    """The one that the answer to the query has singled out, if any."""
    if not query.is_of_entries or query.topic not in (None, "explain", "pending"):
        return None
    query = await spending_first(errand, query)
    result = (await search(errand, query, enough=query.rows if query.measure == "latest" else None)).result
    if result.count == 1:
        return result.latest[0]
    if query.measure == "list" or (query.limit or 1) > 1 or len(result.tallies) != 1:
        return None
    [tally] = result.tallies.values()
    ranked = {"largest": tally.largest, "smallest": tally.smallest, "first": result.earliest}
    return next(iter(ranked.get(query.measure, result.latest)[(query.rank or 1) - 1 :]), None)


def _legibility(query: Query) -> Callable[[Transaction], bool]:
    direction = _DIRECTIONS.get(query.flow)
    subjects = [*query.selection.wanted, *query.selection.excluded] or [Subject()]
    fields = {"description", "category", "transaction_type"}
    return lambda entry: (
        fields <= entry.model_fields_set or all(can_be_judged(each, direction, entry) for each in subjects)
    )
