"""Answers a question about money, and says which of its words couldn't be used."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date

from orchestrator.tasks.kit.answer import Answer, Focus
from orchestrator.tasks.kit.caveats import loosely_named, quoted
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.filters import Selection, Subject
from orchestrator.tasks.kit.wording import account_name, capitalized, currency_name, listed
from orchestrator.tasks.ledger import attention, checks, patterns, pending, phrases, totals
from orchestrator.tasks.ledger.averages import average
from orchestrator.tasks.ledger.breakdowns import breakdown
from orchestrator.tasks.ledger.comparisons import comparison
from orchestrator.tasks.ledger.forecast import forecast, next_scheduled
from orchestrator.tasks.ledger.listings import listing
from orchestrator.tasks.ledger.one_entry import against_its_like, in_full
from orchestrator.tasks.ledger.phrases import during
from orchestrator.tasks.ledger.query import CALENDAR, UNPOSTED, Query, Topic, When
from orchestrator.tasks.ledger.reading import MoneyQuestion, read_question
from orchestrator.tasks.ledger.search import Scan, search
from orchestrator.tasks.ledger.times import month_in_hand
from orchestrator.understanding.periods import this

_TOPICS: dict[Topic | None, Callable[[Errand, Query], Awaitable[Answer]]] = {
    "recurring": patterns.recurring,
    "price_rise": patterns.price_rises,
    "payday": patterns.payday,
    "cover": forecast,
    "duplicate": attention.duplicates,
    "attention": attention.attention,
    "pending": pending.pending,
    "declined": pending.declines,
}
_A_MONTH = 31
_TRY_INSTEAD = ("Show my recent transactions", "Break down my spending by category")


async def answer(errand: Errand, task: str) -> Answer:
    question = await read_question(errand, task)
    if isinstance(question, Answer):
        return question
    if not (entry := question.entry):
        told = await _answered(errand, question)
    elif question.rival is None:
        told = await in_full(errand, entry)
    else:
        told = await against_its_like(errand, entry, question.rival)
    told = replace(told, focus=await _focus(errand, question.query, told.focus))
    if question.beside:
        other = await _answered(errand, replace(question, query=question.beside))
        texts = dict.fromkeys([told.text, other.text])
        told = replace(told, text=" ".join(texts), cards=[*told.cards, *other.cards], it=None)
    caveats = [*question.caveats, await loosely_named(errand, "account") if question.query.accounts else ""]
    return replace(told, text=" ".join([*filter(None, caveats), told.text]))


async def _focus(errand: Errand, query: Query, told: Focus) -> Focus:
    """What the answer singled out, and what the question named."""
    if len(query.accounts) == 1:
        told = replace(told, account=account_name(query.accounts[0], await errand.bank.accounts()))
    [subject, *others] = query.selection.wanted or [Subject(found=False)]
    if others or subject.kinds or not (subject.found or subject.merchants):
        return told
    recurs = told.recurs or query.topic in ("recurring", "price_rise")
    if subject.merchants:
        return replace(told, party=told.party or subject.label, recurs=recurs)
    return replace(told, category=subject.label, recurs=recurs)


async def _answered(errand: Errand, question: MoneyQuestion) -> Answer:
    query, caveats, by_any_way = question.query, list[str](), ""
    if checks.is_about_a_check(query):
        return await checks.cleared(errand, query)
    wanted, method = query.selection.wanted, query.selection.method
    if len(wanted) == 1 and not wanted[0].found and patterns.is_for_subscriptions(wanted[0]):
        query = replace(query, topic=query.topic or "recurring")  # the bank has no such category
    if method and not method.found:
        by_any_way = f"I can't tell which transactions were by {quoted(method.label)}."
        if not (wanted or query.size):
            return Answer(by_any_way, "apologetic", suggestions=_TRY_INSTEAD)
        caveats.append(by_any_way := f"{by_any_way} This counts every way of paying.")
    caveats += [each.caveat for each in (*wanted, *query.selection.excluded) if each.caveat]
    if query.topic == "recurring" and question.is_dated and (query.when.periods or query.measure == "total"):
        query = await patterns.as_their_charges(errand, query)
    if query.size and query.topic in ("cover", "payday"):
        caveats.append("I go by your history here, and not by the amount that you named.")
    if query.topic in UNPOSTED and (unseen := await _not_among_them(errand, query)):
        # "None is pending there" would be false of one that goes by another name.
        caveats.append(f"I can't find {unseen} in your transactions, so I looked under every name.")
        query = replace(query, selection=replace(query.selection, wanted=()))
    if query.topic in _TOPICS:
        told = await _TOPICS[query.topic](errand, query)
        return replace(told, text=" ".join([*caveats, told.text]))

    wanted = query.selection.wanted
    unknown = await _not_there(errand, [*wanted, *query.selection.excluded])
    kept = tuple(each for each in wanted if each not in unknown)
    if unknown:
        names = listed((quoted(each.label) for each in unknown), "or")
        is_one_amount = query.size and query.size.amounts.low == query.size.amounts.high
        if wanted and not kept and not (is_one_amount and query.measure in ("whether", "list")):
            is_a_shop = all(each.label[:1].isupper() for each in wanted) and query.flow != "in"
            where = f"at {listed((each.label for each in wanted), 'or')}" if is_a_shop else f"for {names}"
            text = f"I found nothing {where}: there's no such merchant or category in your transactions."
            declined = await pending.declined(errand, query)
            text = f"I found nothing {where}." if declined else text
            return Answer(" ".join([*caveats, text, *declined]), suggestions=_TRY_INSTEAD)
        caveats.append(f"I can't find {names} in your transactions.")
        if wanted and not kept:
            caveats.append("So I went by the amount.")
        excluded = tuple(each for each in query.selection.excluded if each not in unknown)
        query = replace(query, selection=replace(query.selection, wanted=kept, excluded=excluded))
        query = replace(query, compared=query.compared and (len(kept) > 1 or len(kept) == len(wanted)))
        query = replace(query, measure="list") if wanted and not kept else query
    told, found = await _worker(query)(errand, replace(question, query=query))
    if question.is_dated and found.predates and not found.result.count:
        return await _before_the_history(errand, query, found)
    if by_any_way and not (found.result.count or found.result.pending):
        caveats.remove(by_any_way)  # with none at all, there is none by that way
    return replace(told, text=" ".join([*caveats, told.text, *await _afterwords(errand, question, found)]))


def _worker(query: Query) -> Callable[[Errand, MoneyQuestion], Awaitable[tuple[Answer, Scan]]]:
    if query.measure == "average":
        return totals.added_up if query.limit and not (query.grouping or query.per in CALENDAR) else average
    is_in_against_out = query.measure == "net" and not query.when.periods[1:]
    if query.compared and query.grouping not in CALENDAR and not is_in_against_out:
        return comparison
    if query.measure == "share" and not query.grouping and (query.selection.wanted or query.of_income):
        return totals.share
    if query.grouping or query.measure == "share":
        return breakdown
    if query.measure == "total" and query.flow == "spending" and not query.limit:
        return totals.spent
    return totals.added_up if query.measure in ("total", "net") else listing


async def _not_among_them(errand: Errand, query: Query) -> str:
    wanted = [*query.selection.wanted]
    is_unknown = wanted and wanted == await _not_there(errand, wanted)
    if not is_unknown or (query.topic == "declined" and await pending.declined(errand, query)):
        return ""
    return listed((quoted(each.label) for each in wanted), "or")


async def _not_there(errand: Errand, subjects: list[Subject]) -> list[Subject]:
    """Names that the whole record lacks. With gaps in it, they are searched for like any other."""
    doubtful = [each for each in subjects if not each.found]
    if not doubtful:
        return []
    aside = replace(errand, bank=errand.bank.aside())
    queries = [Query(selection=Selection((each,)), own_money=True) for each in doubtful]
    found = await search(aside, *queries)
    if not found.is_whole():
        return []
    return [each for each, result in zip(doubtful, found.results, strict=True) if not result.count]


async def _before_the_history(errand: Errand, query: Query, found: Scan) -> Answer:
    """ "You spent nothing" would be false of a time that has no record."""
    ever = await search(errand, replace(query, when=When(), measure="count", grouping=None))
    text = f"I can't tell what happened{during(query.when, found)}: {_too_late(ever)}"
    if query.size and query.is_of_entries and ever.result.count:  # they may have the month wrong
        text += f" Since then, the latest like it was {phrases.told(ever.result.latest[0], errand.say)}."
    return Answer(text, "apologetic", suggestions=_TRY_INSTEAD)


def _too_late(found: Scan) -> str:
    how_far = f"begins {found.say.when(found.begins)}" if found.begins else "doesn't go back that far"
    return f"the history that I can see {how_far}."


async def _afterwords(errand: Errand, question: MoneyQuestion, found: Scan) -> list[str]:
    sentences, query = pending.left_out(found), question.query
    if passed_over := sorted(found.result.passed_over):
        others = listed(map(currency_name, passed_over))
        sentences.append(f"That leaves out those in {others}: for them, give me an amount in that currency.")
    asked = found.results if query.compared else found.results[:1]
    if question.is_dated and any(found.starts_late(each.query) for each in asked):
        sentences.append(capitalized(_too_late(found)))
    is_awaited = query.measure == "whether" and (query.when.end or errand.say.today) >= errand.say.today
    is_recent = (errand.say.today - (query.when.start or date.min)).days <= _A_MONTH or not question.is_dated
    if query.measure in ("whether", "list") and not found.result.count:
        sentences += await pending.declined(errand, replace(query, selection=found.query.selection))
    if is_awaited and is_recent and not found.result.count and "pending" not in errand.bank.features:
        sentences.append(pending.UNSEEN)
    if is_awaited and not found.result.pending and "pay" in query.selection.kinds:
        sentences += filter(None, [await patterns.next_pay(errand, query.selection)])
    is_of_a_bill = query.selection.wanted and query.flow != "in" and not query.selection.kinds
    if is_awaited and is_of_a_bill:
        sentences += await next_scheduled(errand, query.selection)
    return sentences + await _barely_begun(errand, question)


async def _barely_begun(errand: Errand, question: MoneyQuestion) -> list[str]:
    query, say = question.query, errand.say
    usual, year = month_in_hand(say.today), this("year", say.today)
    if usual.end == say.today or query.is_of_entries:
        return []
    if query.when.only == year and usual.start < year.start:
        return ["This year has only just begun."]
    if question.is_dated or query.when.only != usual:
        return []
    if query.measure != "total" or query.flow == "both" or query.grouping or query.compared:
        return ["This month has only just begun."] * (len(errand.words) == 1)
    found = await search(
        errand, replace(query, when=replace(query.when, periods=(this("month", say.today),)))
    )
    sums = {currency: each.sum.total for currency, each in found.result.tallies.items()}
    return [f"This month has only just begun, with {say.sums(sums) if sums else 'nothing'} so far."]
