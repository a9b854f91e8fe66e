"""Answers that are one figure: a total, what is left of what came in, or a share."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from core.replies import Card
from orchestrator.tasks.kit.answer import Answer, Focus
from orchestrator.tasks.kit.charges import to_dispute
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.filters import Selection, Subject, size_phrase, transactions_card
from orchestrator.tasks.kit.subject_names import CARD_PAYMENTS, LOAN_PAYMENTS
from orchestrator.tasks.kit.transaction_kinds import is_spending
from orchestrator.tasks.kit.wording import capitalized, listed
from orchestrator.tasks.ledger import charts, phrases
from orchestrator.tasks.ledger.evaluator import Result, Sum
from orchestrator.tasks.ledger.listings import cash_beside
from orchestrator.tasks.ledger.one_entry import focus_on
from orchestrator.tasks.ledger.phrases import MOST_SPOKEN, narrowed, spent_on, things
from orchestrator.tasks.ledger.query import MOST_ROWS, Query, When
from orchestrator.tasks.ledger.reading import MoneyQuestion
from orchestrator.tasks.ledger.search import Scan, search
from orchestrator.tasks.ledger.times import before

_INCOME = Subject(kinds=("pay", "income"), label="income")
_TO_OWN_LOAN = replace(LOAN_PAYMENTS, categories=("internal_transfer",))


def sides(query: Query) -> list[Query]:
    """One for each of the subjects and periods that were named together."""
    wanted, periods = query.selection.wanted, query.when.periods
    selections = [replace(query.selection, wanted=(each,)) for each in wanted] or [query.selection]
    whens = [replace(query.when, periods=(each,)) for each in periods] or [query.when]
    return [replace(query, selection=selection, when=when) for selection in selections for when in whens]


def side_name(side: Query, among: Sequence[Query], found: Scan) -> str:
    """Only what sets it apart from the others: " on dining" or " in May"."""
    name = ""
    if any(each.selection != side.selection for each in among):
        name += spent_on(side) if phrases.is_spent(side) else f" in {things(side)}"
    if any(each.accounts != side.accounts for each in among):
        name += narrowed(Query(accounts=side.accounts), found, with_time=False)
    return name + (phrases.during(side.when, found) if any(each.when != side.when for each in among) else "")


async def spent(errand: Errand, question: MoneyQuestion) -> tuple[Answer, Scan]:
    wanted, period = question.query.selection.wanted, question.query.when.only
    query = replace(question.query, grouping="merchant" if wanted else "category")
    plain = replace(query, grouping=None)
    beside: dict[str, Query] = {}
    if period and not period.label.startswith("up to"):  # nothing comes before the beginning of time
        beside["earlier"] = replace(query, when=replace(query.when, periods=(before(period, errand.say),)))
    if wanted and period and not question.is_dated:
        beside["ever"] = replace(plain, when=replace(query.when, periods=()))
    if wanted and not query.selection.kinds:
        refunds = tuple(replace(each, kinds=("refund",)) for each in wanted)
        beside["refunds"] = replace(plain, flow="in", selection=replace(query.selection, wanted=refunds))
    paid = Query("out", Selection((_TO_OWN_LOAN,)), query.accounts, None, True, query.when, "total")
    if not (wanted or query.size) and [each.account_type for each in query.accounts] == ["credit_card"]:
        beside["card"] = replace(paid, flow="in", selection=Selection((CARD_PAYMENTS,)))
    has_a_loan = any(each.account_type == "loan" for each in await errand.bank.accounts())
    if has_a_loan and not (wanted or query.size):
        beside["loan"] = paid
    if query.size and question.size_may_be_a_budget:
        beside["any size"] = replace(plain, size=None)
    parts = sides(plain) if sides(plain)[1:] else []
    found = await search(errand, query, *beside.values(), *parts)
    others = dict(zip(beside, found.results[1:], strict=False))
    # Nearly every charge is under a budget, and hardly one is over it.
    if "any size" in others and found.result.count in (0, others["any size"].count):
        return _against_a_budget(found, others["any size"]), found

    earlier = others.get("earlier")
    if earlier and not found.is_whole(earlier.query):
        earlier = None
    sentences: list[str] = []
    cards: list[Card] = []
    for currency in found.currencies():
        sentences.append(_spent_in(currency, found, earlier, is_first=not sentences))
        cards += charts.chart_of_parts(found, currency, earlier)
    sentences += _parts(found, found.results[len(beside) + 1 :]) if parts else _the_most(found)
    only = found.result.latest[0] if found.result.count == 1 else None
    if only and (not period or period.start < period.end):
        sentences.append(f"That was one charge, {errand.say.when(errand.say.day_of(only.transaction_date))}.")
    for name, lead in (("any size", "Of any size"), ("ever", "In all")):
        if (
            (result := others.get(name))
            and result.count > found.result.count
            and found.is_whole(result.query)
        ):
            since = phrases.during(When(), found) if name == "ever" else ""
            sentences.append(f"{lead}{since}, it's {_sums(result, found)}.")
    if (refunded := others.get("refunds")) and refunded.count:
        sentences.append(f"That's before {_sums(refunded, found)} in refunds.")
    for name, debt in (("card", "the card"), ("loan", "your loan")):
        if (toward := others.get(name)) and toward.count:
            sentences.append(f"That's apart from the {_sums(toward, found)} that you paid toward {debt}.")
    follow_up = (
        "What about this month?" if period and period.label == "last month" else "What about last month?"
    )
    answer = Answer(
        " ".join(sentences),
        cards=cards,
        it=to_dispute(only) if only else None,
        focus=replace(focus_on(only), is_an_entry=False) if only else Focus(),
        suggestions=[follow_up, *["List those transactions"] * bool(found.result.count)],
    )
    return answer, found


def _spent_in(currency: str, found: Scan, earlier: Result | None, *, is_first: bool) -> str:
    query, say, now = found.query, found.say, found.result.tally(currency).sum
    if not is_first:
        text = f"You also spent {'' if found.is_whole() else 'at least '}{say.money(now.total, currency)}"
    elif now.count or found.is_whole():
        text = capitalized(phrases.stated(query, now, currency, found))
    else:
        text = f"I could see no spending{spent_on(query)}{narrowed(query, found)}"
    if not (earlier and not found.starts_late(earlier.query) and (then := earlier.tally(currency).sum.total)):
        return f"{text}."
    link = "up from" if now.total > then else "level with" if now.total == then else "down from"
    if link == "down from" and (query.when.end or say.today) >= say.today:
        link = "compared with"  # spending isn't down just because the month isn't over
    return f"{text}, {link} {say.money(then, currency)} {earlier.query.when.periods[0].label}."


def _the_most(found: Scan) -> list[str]:
    [currency, *others], query = found.currencies(), found.query
    figures = charts.figures(found.result, currency, found)
    if others or len(figures) < 2 or not found.is_whole():
        return []
    name = max(figures, key=figures.__getitem__)
    return [f"The most, {found.say.money(figures[name], currency)}, went {phrases.group_link(query)} {name}."]


def _parts(found: Scan, parts: Sequence[Result]) -> list[str]:
    queries = [each.query for each in parts]
    told = [_sums(each, found) + side_name(each.query, queries, found) for each in parts]
    return [f"That's {listed(told)}."] if found.result.count else []


def _sums(result: Result, found: Scan) -> str:
    return found.say.sums({each: result.tally(each).sum.total for each in found.currencies(result)})


def _against_a_budget(found: Scan, whole: Result) -> Answer:
    size = found.query.size
    assert size
    of = whole.tally(size.currency).sum
    text = capitalized(phrases.stated(whole.query, of, size.currency, found))
    mark = (size.amounts.low or size.amounts.high or Decimal(0)).quantize(Decimal("0.1"))
    side = "over" if of.total > mark else "under" if of.total < mark else "exactly"
    if found.is_whole() or side == "over":
        text += f", which is {side} {found.say.money(mark, size.currency)}"
    text += (
        "."
        if side != "over" or found.result.count
        else f". No single charge was{size_phrase(size, found.say)}."
    )
    return Answer(text, cards=[transactions_card("Transactions", whole.latest, found.accounts, found.say)])


async def added_up(errand: Errand, question: MoneyQuestion) -> tuple[Answer, Scan]:
    """Money in, out or both. With a limit, of only the latest or largest few."""
    query, say = question.query, errand.say
    if query.flow == "in" and not (query.selection.wanted or any(each.is_a_debt for each in query.accounts)):
        query = replace(query, grouping="kind")
    parts = sides(query) if sides(query)[1:] and query.flow != "both" and not query.limit else []
    found = await search(errand, query, *parts, enough=None if query.order else query.limit)
    result, rows, which = found.result, found.result.latest, ""
    if query.limit:
        if query.order:
            tallies = result.tallies.values()
            rows = [
                row
                for each in tallies
                for row in (each.largest if query.order == "largest" else each.smallest)
            ]
        result, which = Result(query), f"{query.order or 'latest'} "
        result.add([(say.day_of(row.transaction_date), row) for row in rows])
    rest = narrowed(query, found, with_time=bool(query.when.periods or not query.limit))
    if not result.count:
        return Answer(phrases.hedged(f"I found no {things(query)}{rest}.", found)), found
    sums = {currency: result.tally(currency).sum for currency in found.currencies(result)}
    verb = "comes" if result.count == 1 else "come"
    lead = f"Your {which}{result.count:,} {things(query, result.count)}{rest} {verb} to"
    if query.flow != "both":
        sentences = [f"{lead} {_by_kind(found, result) or _sums(result, found)}."]
        sentences += _parts(found, found.results[1:]) if parts else []
    else:
        sentences = [f"{lead} {phrases.in_and_out(sums, say)}."]
        is_two_way = [currency for currency, each in sums.items() if each.money_in and each.money_out]
        sentences += [
            _net(sums[each], each, found) for each in (sums if query.measure == "net" else is_two_way)
        ]
    if query.measure == "average":
        each_one = {currency: each.total / each.count for currency, each in sums.items() if each.count}
        sentences.append(f"On average that's {say.sums(each_one)} each.")
    if (
        not (query.own_money or query.selection.wanted or query.flow in ("in", "purchases", "spending"))
        and found.accounts[1:]
    ):
        loan = ", such as loan payments" * any(each.account_type == "loan" for each in found.accounts)
        sentences.append(f"That leaves out money moved between your own accounts{loan}.")
    only = rows[0] if result.count == 1 and is_spending(rows[0]) else None
    answer = Answer(
        phrases.hedged(" ".join(sentences), found) + (await cash_beside(errand, only) if only else ""),
        cards=[transactions_card("Transactions", rows[:MOST_ROWS], found.accounts, say)],
        it=to_dispute(only) if only else None,
        suggestions=["What about last month?"],
    )
    return answer, found


def _net(of: Sum, currency: str, found: Scan) -> str:
    if not of.net:
        return "As much came in as went out."
    ways = "came in than went out" if of.net > 0 else "went out than came in"
    return f"So {found.say.money(abs(of.net), currency)} more {ways}."


def _by_kind(found: Scan, result: Result) -> str:
    """Not all that comes in is earned, and not all that reaches savings was put there."""
    [currency, *others] = found.currencies(result)
    figures = charts.figures(result, currency, found)
    if others or len(figures) < 2:
        return ""
    names = sorted(figures, key=figures.__getitem__, reverse=True)[: MOST_SPOKEN + 1]
    parts = listed(f"{found.say.money(figures[name], currency)} in {name}" for name in names)
    if found.query.accounts and len(names) == len(figures):
        return f"{parts}, or {_sums(result, found)} in all"
    return f"{_sums(result, found)}. That includes {parts}"


async def share(errand: Errand, question: MoneyQuestion) -> tuple[Answer, Scan]:
    query = replace(question.query, grouping="merchant")
    base = Query("in", Selection((_INCOME,)), when=query.when)
    if not query.of_income:
        base = replace(query, selection=Selection(), size=None, grouping=None)
    found = await search(errand, query, base)
    sentences: list[str] = []
    cards: list[Card] = []
    for currency in found.currencies():
        part, whole = (each.tally(currency).sum for each in found.results)
        text = capitalized(phrases.stated(query, part, currency, found))
        name = "income" if query.of_income else "money in" if query.flow == "in" else "spending"
        if whole.total and found.is_whole():
            text += f", which is {percent(part.total, whole.total)} of your"
            text += f" {errand.say.money(whole.total, currency)} in {name}"
        elif found.is_whole():
            text += f", and I found no {name} to set that against"
        sentences.append(f"{text}.")
        cards += charts.chart_of_parts(found, currency)
    return Answer(" ".join(sentences), cards=cards, suggestions=["Break that down by category"]), found


def percent(part: Decimal, whole: Decimal) -> str:
    return f"{round(part * 100 / whole, 1).normalize():f}%"
