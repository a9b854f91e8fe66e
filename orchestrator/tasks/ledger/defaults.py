"""What a query is taken to mean where the customer said nothing."""

from dataclasses import replace
from datetime import timedelta

from core.bank_api import Account
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.subjects import is_own_money
from orchestrator.tasks.ledger.query import CALENDAR, Flow, Query
from orchestrator.tasks.ledger.times import this
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.periods import Period

_DAYS_IN = {"month": 31, "week": 7, "day": 1}
_WEEKS_SHOWN = 8


def asks_for_all(query: Query, old: Query, said: Meaning) -> bool:
    """ "And in total?", of what was a total already."""
    is_again = query == old and query.measure == "total" and not (query.grouping or query.compared)
    return said.has("total") and is_again and len(query.selection.wanted) == 1


def outgrows(query: Query, old: Query, said: Meaning, is_dated: bool) -> bool:
    """Whether the period in hand makes no sense for what is now asked: last month, month by month."""
    period = old.when.only
    days = (period.end - period.start).days + 1 if period else None
    if asks_for_all(query, old, said):
        return not is_dated
    if query.topic in ("recurring", "price_rise", "payday"):
        return True
    if query.compared:
        return not (is_dated or period)
    if query.measure == "average" and not query.per_entry:
        return (
            days is not None and days <= _DAYS_IN[query.grouping if query.grouping in CALENDAR else "month"]
        )
    if query.grouping in CALENDAR:
        return days is not None and days <= _DAYS_IN[str(query.grouping)]
    return not is_dated and query.measure in ("first", "latest")


def usual_periods(query: Query, said: Meaning, errand: Errand) -> tuple[Period, ...]:
    """Sums are of this month, unless they are asked for in all. A search is of the whole history."""
    today = errand.say.today
    if query.measure == "average" and not query.compared:
        return ()
    if query.grouping == "week":
        start = this("week", today).start - timedelta(weeks=_WEEKS_SHOWN - 1)
        return (Period(start, today, f"since {errand.say.day(start)}"),)
    if query.grouping in ("month", "merchant") and not query.compared:
        return ()
    is_a_sum = query.measure in ("total", "net", "share") and not (query.topic and not query.compared)
    is_in_all = (said.has("total") and (query.selection.wanted or query.flow == "spending")) or query.limit
    is_monthly = query.compared or query.grouping or (is_a_sum and not is_in_all)
    return (this("month", today),) if is_monthly else ()


def settled(query: Query, accounts: list[Account]) -> Query:
    if len(query.accounts) == len(accounts) and not query.compared:
        # "Transfers between my accounts" are only those.
        own = [
            replace(each, kinds=("own_transfer",), label="transfers between your accounts")
            if "own_transfer" in each.kinds
            else each
            for each in query.selection.wanted
        ]
        query = replace(query, accounts=(), selection=replace(query.selection, wanted=tuple(own)))
    if query.flow == "both" and query.compared and query.measure == "total":
        has_sides = query.selection.wanted or query.when.periods[1:] or query.accounts[1:]
        query = replace(query, flow="spending") if has_sides else replace(query, measure="net")
    if query.flow == "purchases" and query.selection.kinds:
        query = replace(query, flow="out")
    if query.measure == "net":
        query = replace(query, flow="both")
    elif query.flow == "both" and query.measure == "average":
        query = replace(query, flow="out") if query.selection.wanted or query.per_entry else query
    elif query.flow == "both" and query.measure != "count" and query.grouping:
        query = replace(
            query, flow="both" if query.grouping in CALENDAR and query.measure == "total" else "out"
        )
    if is_own_money(query.selection):
        # "Transfers to savings" come into it, and "from savings" leave it. Both are told.
        is_two_way = (
            query.accounts and query.flow != "in" and not (query.grouping or query.measure == "average")
        )
        flow: Flow = "both" if is_two_way else "in" if query.flow == "in" else "out"
        return replace(query, own_money=True, flow=flow)
    # One account's own money does come and go. Across all of them it would be counted twice.
    is_a_listing = query.flow == "both" and query.measure in ("list", "count", "first", "latest", "whether")
    return replace(query, own_money=is_a_listing or bool(query.accounts))
