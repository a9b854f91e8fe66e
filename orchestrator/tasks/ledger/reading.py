"""From the customer's words to a query. Each later sentence changes only the parts that it speaks of."""

from dataclasses import dataclass, replace
from typing import Any

from orchestrator.tasks.kit.caveats import quoted
from orchestrator.tasks.kit.details import ACCOUNTS
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Words
from orchestrator.tasks.kit.filters import DIRECTION, SIZE, Selection
from orchestrator.tasks.kit.subjects import CARD_PAYMENTS, SUBJECT, TRANSFERS, is_own_money
from orchestrator.tasks.kit.wording import listed
from orchestrator.tasks.ledger.defaults import asks_for_all, outgrows, settled, usual_periods
from orchestrator.tasks.ledger.query import MOST_ROWS, Flow, Measure, Query, Topic, When
from orchestrator.tasks.ledger.slots import (
    COUNT,
    DETAILS,
    GROUPINGS,
    MEASURE,
    MEASURES,
    MORE,
    OPENINGS,
    TOPICS,
)
from orchestrator.tasks.ledger.times import WHEN
from orchestrator.understanding.accounts import read_account
from orchestrator.understanding.counts import read_rank
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.words import bare

_LOOK_AHEAD: tuple[Topic, ...] = ("cover", "payday")
_MORE_ROWS, _MOST_KEPT = 10, 1_000


@dataclass(frozen=True)
class Question:
    query: Query
    is_dated: bool = False
    """Whether the customer named the period, be it "ever"."""
    seen: int = 0
    """How many rows they had been shown before asking for more."""
    size_may_be_a_budget: bool = False
    """ "Did I spend over 200?" is marked like "what did I spend on things over 200?"."""
    caveats: tuple[str, ...] = ()


async def read_question(errand: Errand, task: str) -> Question:
    question = Question(OPENINGS[task])
    known: dict[str, Any] = {}
    doubted: dict[str, Detail[Any]] = {}
    is_open = False
    for words in errand.words:
        if not words.text:
            continue
        said, heard = await errand.meaning(words), dict[str, Any]()
        is_a_sentence = words.only != (words.asked,)
        if is_a_sentence and not is_open and said.intent in OPENINGS and words is not errand.words[-1]:
            question = replace(question, query=OPENINGS[said.intent])
        if is_open and said.intent == "insights" and not said.has("points_back"):
            known = {name: known[name] for name in known if name == SUBJECT.name and said.has("price_rise")}
            question = Question(Query(selection=known.get(SUBJECT.name, Selection()), topic="attention"))
        for detail in DETAILS:
            reading = await errand.read(detail, words, known.get(detail.name))
            if isinstance(reading, Doubt):
                doubted[detail.name] = detail
            elif reading is not None:
                known[detail.name] = heard[detail.name] = reading
                doubted.pop(detail.name, None)
        question = _changed(errand, question, said, heard, goes_on=is_open)
        question = replace(question, caveats=_caveats(said, words))
        if is_open := is_open or is_a_sentence:
            known[WHEN.name] = question.query.when
    for detail in doubted.values():
        if not (detail is WHEN and question.query.topic in _LOOK_AHEAD):
            await errand.get(detail)
    return replace(question, query=settled(question.query, await errand.bank.accounts()))


def _changed(
    errand: Errand, question: Question, said: Meaning, heard: dict[str, Any], *, goes_on: bool
) -> Question:
    old = question.query
    query = replace(
        old,
        selection=heard.get(SUBJECT.name, old.selection),
        accounts=tuple(heard.get(ACCOUNTS.name, old.accounts)),
        size=heard.get(SIZE.name, None if said.has("overall") else old.size),
    )
    if SUBJECT.name not in heard and (said.has("net") or (said.has("payday") and old.flow != "in")):
        query = replace(query, selection=Selection())
    query = replace(query, flow=_flow(query, said, heard, goes_on))
    if ACCOUNTS.name in heard and query.flow != "in":
        query = _paid_into(query, said)
    if marks := heard.get(MEASURE.name):
        query = _measured(query, marks, goes_on)
    elif said.intent in ("transfer", "pay_bill"):
        query = replace(query, measure="whether")
    elif SUBJECT.name in heard and not query.selection.wanted[1:] and not old.when.periods[1:]:
        query = replace(query, compared=query.compared and not old.selection.wanted[1:])
    if rank := read_rank(said.keeping()):
        query = replace(query, rank=rank, limit=None)
    elif (count := heard.get(COUNT.name)) and not (count == 1 and query.measure in ("total", "count")):
        query = replace(query, limit=count)
    seen = 0
    if MORE.name in heard and goes_on:
        query, seen = _more(query, old, heard.get(COUNT.name))
    budget = question.size_may_be_a_budget
    if SIZE.name in heard:
        budget = said.intent == "spending" and not said.has("total", "purchases")

    when, is_dated = heard.get(WHEN.name), question.is_dated
    is_only_narrowed = when and not when.periods and (when.skipped or when.weekdays) and not is_dated
    if when and not is_only_narrowed:
        query, is_dated = replace(query, when=when), True
    elif when or (not (goes_on or is_dated)) or (marks and outgrows(query, old, marks, is_dated)):
        usual = usual_periods(query, said, errand)
        query, is_dated = replace(query, when=replace(when or When(), periods=usual)), False
    elif marks and asks_for_all(query, old, marks):
        is_dated = False  # so that the whole history's total is told beside the period's
    return Question(query, is_dated, seen, budget)


def _flow(query: Query, said: Meaning, heard: dict[str, Any], goes_on: bool) -> Flow:
    direction: Flow | None = heard.get(DIRECTION.name)
    kinds = query.selection.kinds
    if SUBJECT.name in heard and kinds and all(each.kinds for each in query.selection.wanted):
        if kinds <= {"pay", "income", "refund"}:
            return "in"
        if goes_on and not direction and query.flow == "in" and "interest" not in kinds:
            return "out"
    if said.has("net"):
        return "both"
    if said.has("share"):
        return query.flow if goes_on else "spending"
    if direction and said.has("money_in") and said.has("money_out"):
        return "both"
    if said.intent in ("transfer", "pay_bill"):
        senders = [span for span in said.named("from") if not read_account(span)[0].is_known]
        return "in" if senders else direction or "out"
    if said.intent == "spending" and direction != "in":
        return "spending"
    if said.intent == "transactions" and said.has("overall") and not direction:
        return "both"
    return direction or query.flow


def _paid_into(query: Query, said: Meaning) -> Query:
    """What the customer moves to their savings or pays toward their card comes in there."""
    leads = {
        "toward"
        if span.role == "to"
        else "".join(bare(said.text[: span.start]).removesuffix(" my").removesuffix(" the").split()[-1:])
        for span in said.spans_of("account", "to", "subject")
        if read_account(said.words_of(span))[0].is_known
    }
    kinds = {each.account_type for each in query.accounts}
    if query.selection.wanted and not is_own_money(query.selection):
        return query
    if kinds == {"credit_card"} and (leads & {"toward", "towards", "off"} or is_own_money(query.selection)):
        return replace(query, flow="in", selection=replace(query.selection, wanted=(CARD_PAYMENTS,)))
    if (
        kinds.isdisjoint(["checking", "credit_card"])
        and leads & {"to", "into", "toward"}
        and query.flow != "both"
    ):
        return replace(query, flow="in", selection=replace(query.selection, wanted=(TRANSFERS,)))
    return query


def _measured(query: Query, said: Meaning, goes_on: bool) -> Query:
    measure = next((each for each in MEASURES if each in said.marks), None)
    grouping = next((value for mark, value in GROUPINGS.items() if said.has(mark)), None)
    topic = next((each for each in TOPICS if each in said.marks), None)
    order: Any = next((each for each in ("largest", "smallest") if each in said.marks), None)
    compared, per_entry = said.has("compare"), said.has("per_entry")
    if not (measure or grouping or topic or compared or per_entry):
        if said.intent not in OPENINGS or (said.intent == "spending" and query.measure == "average"):
            return query
        usual = OPENINGS[said.intent]
        if said.intent == "spending" and query.measure == "total" and not query.topic:
            return query
        return replace(
            query, measure=usual.measure, topic=usual.topic, grouping=None, order=None, limit=None, rank=None,
            compared=False,
        )  # fmt: skip
    if measure == "latest" and said.has("total"):
        measure = "total"
    if order and measure == order and not grouping and query.grouping and query.measure != "average":
        grouping = query.grouping  # "which was the biggest?", of the groups just told
    if order and said.has("total") and not grouping:
        measure = "total"
    if grouping or compared:
        kept: Measure = query.measure if query.measure in ("count", "net") and goes_on else "total"
        measure = measure if measure in ("count", "average", "net", "share") else kept
    if not topic and query.topic == "recurring" and measure in ("count", "total", "largest", "smallest"):
        topic = None if grouping or compared else "recurring"
    if topic == "explain" and (compared or query.flow == "spending") and query.measure == "total":
        compared, measure = True, "total"
    elif topic == "recurring" and said.intent == "spending":
        measure = measure or "total"
    elif topic == "explain" and not measure:
        measure = query.measure if query.measure in ("largest", "smallest", "first", "latest") else "list"
    # "What do they come to?" is of the last five, or the largest three, that were just listed.
    sums_those = (
        measure == "total"
        and query.measure in ("list", "largest", "smallest")
        and not (grouping or compared or order)
    )
    if sums_those and query.limit and query.measure != "list":
        order = query.measure
    return replace(
        query,
        measure="average" if per_entry else measure or "list",
        per_entry=per_entry,
        of_income=said.has("share") and said.has("money_in"),
        grouping=grouping,
        order=order if grouping or measure == "total" else None,
        limit=query.limit if sums_those and query.limit != 1 else None,
        rank=None,
        compared=compared or (query.compared and measure == "count" and not grouping),
        topic=topic,
    )


def _more(query: Query, old: Query, count: int | None) -> tuple[Query, int]:
    if query.grouping or query.topic:
        return replace(query, limit=MOST_ROWS), 0
    seen = old.rows if old.measure in ("list", "latest", "largest", "smallest", "first") else 0
    limit = seen + (count if count and count > 1 else _MORE_ROWS)
    limit = limit if seen < MOST_ROWS and seen else seen + MOST_ROWS
    measure = query.measure if query.measure in ("largest", "smallest", "first") else "list"
    return replace(query, measure=measure, limit=min(limit, _MOST_KEPT), rank=None, compared=False), seen


def _caveats(said: Meaning, words: Words) -> tuple[str, ...]:
    if words.only is not None:
        return ()
    unused = [*map(quoted, said.named("purpose", "condition", "repeat", "owner"))]
    return (
        *(["I can't see which are still pending."] if said.has("pending") else []),
        *([f"I can't search by {listed(unused[:3], 'or')}."] if unused else []),
    )
