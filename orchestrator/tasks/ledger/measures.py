"""What is to be worked out, and in what shape."""

from dataclasses import replace
from typing import Any, cast

from orchestrator.tasks.ledger.query import CALENDAR, MOST_ROWS, RANKINGS, UNPOSTED, Measure, Per, Query
from orchestrator.tasks.ledger.slots import GROUPINGS, MEASURES, OPENINGS, TOPICS
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.periods import read_rate
from orchestrator.understanding.words import bare

_MORE_ROWS, _MOST_KEPT = 10, 1_000
_OPPOSITES: dict[Measure, Measure] = {"largest": "smallest", "first": "latest"}


def measured(query: Query, said: Meaning, goes_on: bool) -> Query:
    measure = next((each for each in MEASURES if each in said.marks), None)
    grouping = next((value for mark, value in GROUPINGS.items() if said.has(mark)), None)
    topic = next((each for each in TOPICS if each in said.marks), None)
    order: Any = next((each for each in ("largest", "smallest") if each in said.marks), None)
    compared, rate = said.has("compare"), "entry" if said.has("per_entry") else read_rate(said.keeping())
    if not (measure or grouping or topic or compared or rate == "entry"):
        return _as_usual(query, said)
    is_a_trend = (compared or topic == "price_rise") and not (measure or said.spans_of("date", "subject"))
    if is_a_trend and query.measure == "average" and not query.compared:  # "is that going up?"
        grouping, compared, topic = "month", False, None
    if rate == "weekday":
        grouping, rate = "weekday", None
    if rate == "entry":
        measure = "average"
    elif said.has("total") and (measure == "latest" or (order and not grouping)):
        measure = "total"
    elif order and measure == order and not grouping and query.measure != "average":
        grouping = query.grouping  # "which was the biggest?", of the groups just told
    if grouping or compared:
        kept: Measure = query.measure if query.measure in ("count", "net") and goes_on else "total"
        measure = measure if measure in ("count", "average", "net", "share") else kept
    is_of_the_same = measure in ("count", "total", "largest", "smallest") and not (grouping or compared)
    # "How much is that a month?" is of the prices just listed, and not of earlier ones.
    is_their_rate = (query.topic, measure) == ("recurring", "average") and rate in ("month", "year")
    if not topic and query.topic in ("recurring", *UNPOSTED) and (is_of_the_same or is_their_rate):
        topic = query.topic
    if not topic and query.topic == "cover" and is_of_the_same and said.intent == "detail" and not said.spans:
        topic = "cover"  # "which is the biggest?" isn't about the past
    if topic == "explain" and (compared or query.flow == "spending") and query.measure == "total":
        compared, measure = True, "total"
    elif topic in ("recurring", "pending") and not measure:
        is_a_sum = said.intent == "spending" or (goes_on and query.measure == "total")
        measure = "total" if is_a_sum else None
    elif topic == "explain" and not measure:
        measure = query.measure if query.measure in RANKINGS else "list"
    # "What do they come to?" is of the last five, or the largest three, that were just listed.
    is_of_those = measure == "total" or (measure == "average" and rate in (None, "entry"))
    sums_those = is_of_those and query.measure in ("list", *RANKINGS) and not (grouping or compared or order)
    sums_those = sums_those and query.measure != "first" and query.limit != 1
    if sums_those and query.limit and query.measure in ("largest", "smallest"):
        order = query.measure
    return replace(
        query,
        measure=measure or "list",
        per=cast(Per | None, grouping if grouping in CALENDAR and rate != "entry" else rate),
        of_income=said.has("share") and said.has("money_in"),
        grouping=grouping,
        order=order if grouping or measure == "total" or sums_those else None,
        limit=query.limit if sums_those else None,
        rank=None,
        compared=compared or (query.compared and measure == "count" and not grouping),
        topic=topic,
    )


def _as_usual(query: Query, said: Meaning) -> Query:
    """With no mark: "list those", and "what did that cost?"."""
    is_spending_already = query.measure == "average" or (query.measure == "total" and not query.topic)
    if said.intent not in OPENINGS or (said.intent == "spending" and is_spending_already):
        return query
    usual = OPENINGS[said.intent]
    is_of_those = said.has("points_back") or "one" in bare(said.keeping()).split()  # "the hotel one"
    topic = query.topic if query.topic in UNPOSTED and is_of_those else usual.topic
    return replace(
        query,
        measure=usual.measure,
        topic=topic,
        grouping=None,
        order=None,
        limit=None,
        rank=None,
        compared=False,
    )


def other_end(query: Query, said: Meaning) -> Query | None:
    """For "my largest and smallest", and "the first and the last"."""
    if query.order == "largest" and said.has("smallest"):
        return replace(query, order="smallest")
    opposite = _OPPOSITES.get(query.measure)
    return replace(query, measure=opposite) if opposite and opposite in said.marks else None


def is_of_one_entry(query: Query) -> bool:
    """Whether its answer is one place in the order of time, from which "the one before" steps on."""
    is_the_latest = query.measure == "whether" and not query.when.periods
    is_one = query.limit == 1 and query.measure == "list"
    return is_one or is_the_latest or (query.measure in ("latest", "first") and (query.limit or 1) == 1)


def with_more(query: Query, old: Query, count: int | None) -> tuple[Query, int]:
    """And how many rows have been shown."""
    if query.grouping or query.topic not in (None, "explain"):
        return replace(query, limit=MOST_ROWS), 0
    if is_of_one_entry(old) and (count or 1) == 1:
        end: Measure = "first" if old.measure == "first" else "latest"
        return replace(query, measure=end, limit=None, rank=(old.rank or 1) + 1), 0
    seen = (old.rank or old.rows) if old.measure in ("list", *RANKINGS) else 0
    limit = seen + (count if count and count > 1 else _MORE_ROWS)
    limit = limit if seen < MOST_ROWS and seen else seen + MOST_ROWS
    measure = query.measure if query.measure in ("largest", "smallest", "first") else "list"
    return replace(query, measure=measure, limit=min(limit, _MOST_KEPT), rank=None, compared=False), seen
