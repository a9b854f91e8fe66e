"""What a query is taken to mean where the customer said nothing."""

from dataclasses import replace
from datetime import timedelta

from core.bank_api import Account
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.subject_names import PAY
from orchestrator.tasks.kit.subjects import is_own_money
from orchestrator.tasks.ledger.query import CALENDAR, Query
from orchestrator.tasks.ledger.times import is_to_date, month_in_hand
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.periods import Period, this
from orchestrator.understanding.words import bare, word_set

_DAYS_IN = {"year": 366, "month": 31, "week": 7, "day": 1}
_WEEKS_SHOWN = 8
_IN_ALL = word_set("total altogether")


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
    if query.measure == "average" and query.per != "entry":
        return days is not None and days <= _DAYS_IN[query.per or "month"]
    if query.grouping in CALENDAR:
        return days is not None and days <= _DAYS_IN[str(query.grouping)]
    return not is_dated and query.measure in ("first", "latest")


def usual_periods(query: Query, said: Meaning, errand: Errand) -> tuple[Period, ...]:
    """Sums are of this month, unless they are asked for in all. A search is of the whole history."""
    today = errand.say.today
    is_narrowed = query.selection.wanted or query.accounts
    if query.topic == "pending" or (is_narrowed and is_to_date(said) and not query.compared):
        return ()
    if query.measure == "average" and not query.compared:
        return ()
    if query.grouping == "week" and not query.order:
        start = this("week", today).start - timedelta(weeks=_WEEKS_SHOWN - 1)
        return (Period(start, today, f"since {errand.say.day(start)}"),)
    if query.grouping in ("month", "week", "weekday", "merchant") and not query.compared:
        return ()
    if (
        query.compared
        and query.selection.wanted[1:]
        and all(each.merchants for each in query.selection.wanted)
    ):
        return ()  # a part of a month says little about which shop gets more
    is_a_sum = query.measure in ("total", "net", "share") and not (query.topic and not query.compared)
    is_in_all = (said.has("total") and (query.selection.wanted or query.flow == "spending")) or query.limit
    is_in_all = is_in_all or (query.selection.wanted and not _IN_ALL.isdisjoint(bare(said.keeping()).split()))
    is_monthly = query.compared or query.grouping or (is_a_sum and not is_in_all)
    if is_monthly and is_to_date(said):
        return (this("month", today),)
    return (month_in_hand(today),) if is_monthly else ()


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
    query = _as_the_accounts_have_it(query)
    parts = tuple(each for each in query.selection.wanted if "pay" not in each.kinds)
    if (
        query.measure == "share" and parts and parts != query.selection.wanted
    ):  # "how much of my pay is rent?"
        query = replace(
            query, selection=replace(query.selection, wanted=parts), flow="spending", of_income=True
        )
    if query.order and query.when.only and query.when.only.unit == query.grouping and query.grouping != "day":
        query = replace(query, when=replace(query.when, periods=()))  # "my dearest month so far"
    if query.flow == "in" and [each.label for each in query.selection.wanted] == ["checks"]:
        either = replace(
            PAY, kinds=("check", "pay"), label="check deposits or paychecks"
        )  # "did my check come?"
        query = replace(query, selection=replace(query.selection, wanted=(either,)))
    if query.flow == "both" and query.compared and query.measure == "total":
        has_sides = query.selection.wanted or query.when.periods[1:] or query.accounts[1:]
        query = replace(query, flow="spending") if has_sides else replace(query, measure="net")
    if query.flow == "purchases" and query.selection.kinds:
        query = replace(query, flow="out")
    if query.measure == "net":
        query = replace(query, flow="both")
    elif query.flow == "both" and query.measure == "average":
        query = (
            replace(query, flow="out")
            if query.selection.wanted or query.per == "entry" or query.compared
            else query
        )
    elif query.flow == "both" and query.measure != "count" and query.grouping:
        query = replace(
            query, flow="both" if query.grouping in CALENDAR and query.measure == "total" else "out"
        )
    if is_own_money(query.selection):
        # Without an account, each would be counted where it leaves and again where it arrives.
        is_two_way = (
            query.flow == "both" and query.accounts and not (query.grouping or query.measure == "average")
        )
        return replace(query, own_money=True, flow=query.flow if is_two_way or query.flow == "in" else "out")
    # One account's own money does come and go. Across all of them it would be counted twice.
    is_a_listing = query.flow == "both" and query.measure in ("list", "count", "first", "latest", "whether")
    is_of_any = is_a_listing or query.topic == "pending" or query.is_of_one_sum
    return replace(query, own_money=is_of_any or bool(query.accounts))


def _as_the_accounts_have_it(query: Query) -> Query:
    """Interest is charged on a debt and earned elsewhere. What is paid on a loan comes in there."""
    kinds, wanted = {each.account_type for each in query.accounts}, query.selection.wanted
    if kinds and wanted and all(each.kinds == ("interest",) for each in wanted):
        if kinds <= {"loan", "credit_card"}:
            return replace(query, flow="out")
        if kinds <= {"savings", "certificate"}:
            return replace(query, flow="in")
    is_paid = is_own_money(query.selection) or (
        not wanted and (query.flow != "both" or query.measure == "total")
    )
    if kinds == {"loan"} and is_paid:
        return replace(query, flow="in", selection=replace(query.selection, wanted=()))
    if kinds == {"credit_card"} and not wanted and (query.flow, query.measure) == ("out", "total"):
        return replace(query, flow="spending")  # whose answer also has what was paid toward the card
    return query
