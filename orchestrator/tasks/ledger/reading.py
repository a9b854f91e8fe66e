"""From the customer's words to a query. Each later sentence changes only the parts that it speaks of."""

from dataclasses import dataclass, replace
from typing import Any

from core.bank_api import Transaction
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.details import ACCOUNTS
from orchestrator.tasks.kit.errand import Ask, Doubt, Errand, Words, choices
from orchestrator.tasks.kit.filters import DIRECTION, SIZE, Selection
from orchestrator.tasks.kit.subject_names import PAY
from orchestrator.tasks.kit.subjects import SUBJECT
from orchestrator.tasks.kit.transaction_kinds import kind_of
from orchestrator.tasks.kit.wording import account_label
from orchestrator.tasks.ledger import clarification, ellipsis
from orchestrator.tasks.ledger.defaults import asks_for_all, outgrows, settled, usual_periods
from orchestrator.tasks.ledger.direction import directed, through_accounts
from orchestrator.tasks.ledger.groups import period_named
from orchestrator.tasks.ledger.label_repair import in_view_of, mended
from orchestrator.tasks.ledger.measures import is_of_one_entry, measured, other_end, with_more
from orchestrator.tasks.ledger.query import Query, When
from orchestrator.tasks.ledger.search import entry_named, latest_of
from orchestrator.tasks.ledger.slots import COUNT, DETAILS, MEASURE, MORE, OPENINGS
from orchestrator.tasks.ledger.times import WHEN, is_to_date, on_the_day, points_to_a_day
from orchestrator.understanding.counts import read_rank
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.periods import is_a_step_back
from orchestrator.understanding.usage import usage

Slots = dict[str, Any]
"""Readings, by their details' names."""


@dataclass(frozen=True)
class MoneyQuestion:
    query: Query
    is_dated: bool = False
    """Whether the customer named the period, be it "ever"."""
    seen: int = 0
    """How many rows they had been shown before asking for more."""
    size_may_be_a_budget: bool = False
    """ "Did I spend over 200?" is marked like "what did I spend on things over 200?"."""
    caveats: tuple[str, ...] = ()
    beside: Query | None = None
    """A second question of the same sentence."""
    entry: Transaction | None = None
    """Set for a further question about the one that the query singles out."""
    rival: When | None = None
    """Set if that is to be compared: with those of this time, or with no period, those before it."""


async def read_question(errand: Errand, task: str) -> MoneyQuestion | Answer:
    """Or a question back, if the words can't be relied on."""
    accounts, learned = await errand.bank.accounts(), usage()
    question, known, doubted = MoneyQuestion(OPENINGS[task]), Slots(), set[str]()
    is_open, was_asked, needs_an_account, misgiving = False, False, False, None
    as_read: list[Words] = []
    for words in (each for each in errand.words if each.text):
        said = await mended(errand, await errand.meaning(words), learned)
        if is_open and not words.asked and (further := await _of_its_entry(errand, question, words, said)):
            if words is errand.words[-1]:
                return further
            continue
        if is_open and not words.asked and ellipsis.asks_again(question.query, said):
            continue
        said = in_view_of(question.query, ellipsis.as_a_sum(question.query, said)) if is_open else said
        is_a_sentence, is_the_latest = words.only != (words.asked,), words is errand.words[-1]
        base, had = await _starting_point(errand, question, known, said) if is_open else (question, known)
        if is_a_sentence and not (is_open or is_the_latest) and said.intent in OPENINGS:
            base = replace(question, query=OPENINGS[said.intent])
        as_read.append(words.model_copy(update={"meaning": said}))
        readings = await _readings(errand, as_read[-1], had, base.query)
        heard = {name: each for name, each in readings.items() if not isinstance(each, Doubt)}
        changed = _changed(errand, base, said, heard, goes_on=is_open)
        if words.only is None and not words.asked:
            before, after = (settled(each.query, accounts) for each in (question, changed))
            is_lost = (
                clarification.is_idle(said, before, after)
                if was_asked and (before.topic not in ("attention", "cover") or after.topic)
                else clarification.is_dangling(said, after)
            )
            doubt = clarification.misgiving(said, heard.get(SUBJECT.name), learned, goes_on=was_asked)
            if is_lost and heard == readings:
                doubt = clarification.NOT_SURE if was_asked and not before.topic else clarification.DANGLING
            doubt = doubt or clarification.unplaced(said, changed.query, learned)
            if doubt and is_the_latest:
                return doubt
            if doubt and was_asked:
                continue  # the question in hand stays as it was
            needs_an_account = not was_asked and clarification.points_to_an_account(said)
            is_cleared = misgiving is clarification.DANGLING and (after.selection.wanted or after.accounts)
            misgiving, was_asked = None if is_cleared else misgiving or doubt, True
            changed = replace(changed, caveats=clarification.caveats(said, changed.query, learned))
        question, known = replace(changed, beside=other_end(changed.query, said)), had | heard
        doubted = {*doubted, *readings} - {*heard}
        if is_open := is_open or is_a_sentence:
            known |= {WHEN.name: question.query.when, SUBJECT.name: question.query.selection}
    for detail in DETAILS:
        if detail.name in doubted and not (detail is WHEN and question.query.topic in ("cover", "payday")):
            await replace(errand, words=as_read).get(detail)  # a doubt may show only in the mended words
    if needs_an_account and not (misgiving or question.query.accounts):
        raise Ask(ACCOUNTS, "Which account do you mean?", choices([*map(account_label, accounts)]))
    beside = question.beside and settled(question.beside, accounts)
    return misgiving or replace(question, query=settled(question.query, accounts), beside=beside)


async def _of_its_entry(
    errand: Errand, question: MoneyQuestion, words: Words, said: Meaning
) -> MoneyQuestion | None:
    compares = ellipsis.asks_if_it_is_usual(said)
    if not (compares or ellipsis.asks_what_it_was(said)):
        return None
    query = settled(question.query, await errand.bank.accounts())
    if query.measure == "whether" and question.is_dated:
        query = replace(query, measure="list")  # of several in a period, none is singled out
    elif query.topic == "payday" or (query.topic == "explain" and query.size):
        selection = Selection((PAY,)) if query.topic == "payday" else query.selection
        query = replace(query, selection=selection, measure="latest", topic=None)
    elif (
        compares
        and query.topic in ("recurring", "price_rise")
        and query.selection.wanted[:1]
        and query.selection.wanted[0].merchants
    ):
        query = replace(query, measure="latest", topic=None)
    rival = await errand.read(WHEN, words.model_copy(update={"meaning": replace(said, marks=())}))
    if isinstance(rival, Doubt) or not (entry := await entry_named(errand, query)):
        return None
    if (
        query.flow == "in"
        and not (query.selection.wanted or query.accounts or query.size or question.is_dated)
        and query.measure in ("latest", "whether")
        and not query.rank
        and kind_of(entry) == "interest"
    ):
        entry = await latest_of(errand, Selection((PAY,)), "in", query.when) or entry  # it was told last
    return MoneyQuestion(query, entry=entry, rival=(rival or When()) if compares else None)


async def _starting_point(
    errand: Errand, question: MoneyQuestion, known: Slots, said: Meaning
) -> tuple[MoneyQuestion, Slots]:
    """Some follow-ups are new questions, which take only one thing from the last."""
    if said.intent == "insights" and not said.has("points_back", "compare"):
        selection = question.query.selection if said.has("price_rise") else Selection()
        return MoneyQuestion(Query(selection=selection, topic="attention")), {SUBJECT.name: selection}
    if points_to_a_day(said, question.query.grouping or "day"):
        query = settled(question.query, await errand.bank.accounts())
        if entry := await entry_named(errand, query):
            day = on_the_day(errand.say.day_of(entry.transaction_date), errand.say)
            return MoneyQuestion(OPENINGS.get(said.intent, Query())), {WHEN.name: When((day,))}
        if period := await period_named(errand, query):
            ungrouped = replace(question.query, grouping=None, order=None, limit=None, rank=None)
            return MoneyQuestion(ungrouped), known | {WHEN.name: When((period,))}
    return question, known


async def _readings(errand: Errand, words: Words, known: Slots, query: Query) -> Slots:
    readings = {each.name: await errand.read(each, words, known.get(each.name)) for each in DETAILS}
    if words.meaning and points_to_a_day(words.meaning):
        del readings[MORE.name]  # "what else did I buy that day?"
    elif readings[MORE.name] and is_a_step_back(words.text):
        is_a_period = isinstance(readings[WHEN.name], When) and not is_of_one_entry(query)
        is_a_period = is_a_period or query.measure not in ("list", "latest", "first", "whether")
        del readings[MORE.name if is_a_period else WHEN.name]
    return {name: each for name, each in readings.items() if each is not None}


def _changed(
    errand: Errand, question: MoneyQuestion, said: Meaning, heard: Slots, *, goes_on: bool
) -> MoneyQuestion:
    old = question.query
    query = replace(
        old,
        selection=heard.get(SUBJECT.name, old.selection),
        accounts=tuple(heard.get(ACCOUNTS.name, old.accounts)),
        size=heard.get(SIZE.name, None if said.has("overall") else old.size),
        topic=None if old.topic == "pending" and (WHEN.name in heard or said.has("overall")) else old.topic,
    )
    query = directed(
        query, said, heard.get(DIRECTION.name), has_subject=SUBJECT.name in heard, goes_on=goes_on
    )
    if ACCOUNTS.name in heard:
        query = through_accounts(query, said)
    if marks := heard.get(MEASURE.name):
        query = measured(query, marks, goes_on)
    elif said.intent in ("transfer", "pay_bill"):
        query = replace(query, measure="whether")
    elif SUBJECT.name in heard and not query.selection.wanted[1:] and not old.when.periods[1:]:
        query = replace(query, compared=query.compared and not old.selection.wanted[1:])
    if query.measure == "whether" and WHEN.name in heard and goes_on and ellipsis.is_open_ended(said):
        query = replace(query, measure="list")  # "how much was it in May?" takes no yes
    if rank := read_rank(said.keeping()):
        query = replace(query, rank=rank, limit=None)
    elif goes_on and (rank := ellipsis.place_in(old, said)):
        query = replace(
            old, measure="latest" if old.measure == "list" else old.measure, rank=rank, limit=None
        )
    elif (count := heard.get(COUNT.name)) and not (count == 1 and query.measure in ("total", "count")):
        query = replace(query, limit=count, rank=None)
    seen = 0
    if MORE.name in heard and goes_on:
        query, seen = with_more(query, old, heard.get(COUNT.name))
    elif SUBJECT.name in heard and not rank and query.measure in ("latest", "first"):
        query = replace(query, rank=None)
    budget = question.size_may_be_a_budget
    if SIZE.name in heard:
        budget = said.intent == "spending" and not said.has("total", "purchases")

    when, is_dated = heard.get(WHEN.name), question.is_dated
    is_only_narrowed = when and not when.periods and (when.skipped or when.weekdays) and not is_dated
    is_of_one = goes_on and len(query.selection.wanted) == 1 and bool(query.selection.wanted[0].merchants)
    if when and not is_only_narrowed:
        query, is_dated = replace(query, when=when), True
    elif (query.topic, query.measure) == ("recurring", "total") and (is_to_date(said) or is_of_one):
        query, is_dated = replace(query, when=When()), True
    elif when or (not (goes_on or is_dated)) or (marks and outgrows(query, old, marks, is_dated)):
        usual = usual_periods(query, said, errand)
        query, is_dated = replace(query, when=replace(when or When(), periods=usual)), False
    elif marks and asks_for_all(query, old, marks):
        is_dated = False  # so that the whole history's total is told beside the period's
    return MoneyQuestion(query, is_dated, seen, budget)
