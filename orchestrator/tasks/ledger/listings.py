"""Answers that are entries: a list, how many, whether there is any, the largest, the first, the latest."""

from collections.abc import Sequence
from dataclasses import replace

from core.bank_api import Transaction
from orchestrator.tasks.kit.answer import Answer, Focus
from orchestrator.tasks.kit.charges import to_dispute
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.filters import Selection, transactions_card
from orchestrator.tasks.kit.subject_names import CASH, PAY
from orchestrator.tasks.kit.transaction_kinds import category_name, is_spending, kind_of
from orchestrator.tasks.kit.wording import account_name, currency_name, listed
from orchestrator.tasks.ledger import phrases
from orchestrator.tasks.ledger.evaluator import Sum
from orchestrator.tasks.ledger.one_entry import focus_on
from orchestrator.tasks.ledger.phrases import MOST_SPOKEN, things, told
from orchestrator.tasks.ledger.query import MOST_ROWS, RANKINGS, Query, When
from orchestrator.tasks.ledger.reading import MoneyQuestion
from orchestrator.tasks.ledger.search import Scan, latest_of, search, spending_first
from orchestrator.tasks.ledger.times import on_the_day

_MOST_RANKED = 5


async def listing(errand: Errand, question: MoneyQuestion) -> tuple[Answer, Scan]:
    query = await spending_first(errand, question.query)
    is_about_one = query.measure == "whether" or (
        query.measure == "list" and query.topic == "explain" and query.size
    )
    if is_about_one and not question.is_dated:
        query = replace(query, measure="latest")  # "did my pay come?" is no question about last year's
    is_open_ended = query.measure == "latest" or (
        query.measure == "list" and bool(query.limit or not query.is_a_search)
    )
    found = await search(errand, query, enough=query.rows if is_open_ended else None)
    if query.flow == "purchases" and not found.result.count and found.is_whole():
        # The bank may file what was bought as a payment.
        query = replace(query, flow="spending")
        found = await search(errand, query, enough=query.rows if is_open_ended else None)
    if query.is_of_one_sum and query.topic == "explain" and not found.result.count and query.flow != "both":
        query = replace(query, flow="both")  # to the customer, whatever is unexplained is a charge
        found = await search(errand, query, enough=query.rows if is_open_ended else None)
    if not found.result.count:
        return await _none(errand, found), found
    if query.measure in ("largest", "smallest"):
        text, rows, named = _by_size(found, question.seen)
        is_of_any = any("transaction" in each.text.lower() for each in errand.words)
        if is_of_any and question.query.flow == "both" != query.flow and not (question.seen or query.rank):
            text += _either_way(await search(errand, question.query), rows)
    elif query.measure in ("first", "latest") or question.seen or not _counts(found):
        rows = found.result.earliest if query.measure == "first" else found.result.latest
        text, rows, named = _ranked(found, rows, "", question.seen)
    else:
        text, rows, named = _counted(found)
    if named and query.topic == "explain":
        text += _explained(named, found)
    elif query.measure == "latest" and query == Query("in", measure="latest") and kind_of(rows[0]) != "pay":
        # "When was I last paid?" names no kind of deposit.
        pay = await latest_of(errand, Selection((PAY,)), "in")
        text += f" Your latest pay was {told(pay, errand.say)}." if pay and pay != rows[0] else ""
    text += await cash_beside(errand, named) if named else ""
    if (query.limit or 0) > MOST_ROWS and not question.seen:
        text = f"I can show at most {MOST_ROWS} at a time. {text}"
    is_one = found.result.count == 1 or query.measure in RANKINGS
    answer = Answer(
        phrases.hedged(text, found),
        it=to_dispute(named) if named and is_spending(named) else None,
        focus=focus_on(named) if named and is_one else _in_common(rows),
        cards=[transactions_card("Transactions", rows, found.accounts, found.say)] if rows else [],
        suggestions=["What about last month?" if query.when.periods else "Show more", "Dispute a charge"],
    )
    return answer, found


def _in_common(rows: Sequence[Transaction]) -> Focus:
    [first, *others] = {replace(focus_on(each), check="", is_an_entry=False) for each in rows} or [Focus()]
    return Focus() if others else first


Told = tuple[str, Sequence[Transaction], Transaction | None]
"""The text, the rows behind it, and the entry that "it" may now stand for."""


def _counts(found: Scan) -> bool:
    query = found.query
    is_a_search = replace(query, own_money=False) != Query()
    return query.measure != "list" or (found.finished and is_a_search and not query.limit)


def _counted(found: Scan) -> Told:
    query, result, say = found.query, found.result, found.say
    rows, period = result.latest[:MOST_ROWS], query.when.only
    text = f"{'Yes, ' * (query.measure == 'whether')}I found {result.count:,} {things(query, result.count)}"
    text += phrases.narrowed(query, found)
    text += _in_all(found) if result.count > 1 else ""
    entries = [told(entry, say, of=query, dated=not period or period.start < period.end) for entry in rows]
    if result.count <= MOST_SPOKEN and len(rows) == result.count:
        fees = [each for each in rows if kind_of(each) == "fee" and query.topic == "explain"]
        return f"{text}: {listed(entries)}.", rows, rows[0] if result.count == 1 else next(iter(fees), None)
    text += f". The latest was {entries[0]}."
    return text + f" The latest {len(rows)} are on screen." * (result.count > len(rows)), rows, rows[0]


def _in_all(found: Scan) -> str:
    """Whoever asks for a list may well want its sum."""
    result, say = found.result, found.say
    sums = {currency: result.tally(currency).sum for currency in found.currencies()}
    pending = result.pending_sums if found.query.is_of_entries else {}
    sums = {currency: each + pending.get(currency, Sum()) for currency, each in sums.items()}
    waiting = {currency: each.total for currency, each in pending.items()}
    held = f" ({say.sums(waiting)} of it pending)" if waiting else ""
    if any(each.money_in for each in sums.values()) and any(each.money_out for each in sums.values()):
        # Across accounts, the customer's own money would be in both.
        return f", with {phrases.in_and_out(sums, say)}{held}" if len(found.query.accounts) == 1 else ""
    text = f", {say.sums({currency: each.total for currency, each in sums.items()})} in all{held}"
    [tally, *others] = result.tallies.values()
    is_steady = (
        not others and result.count > MOST_SPOKEN and tally.largest[0].amount == tally.smallest[0].amount
    )
    return text + f" at {say.money(abs(tally.largest[0].amount), tally.largest[0].currency)} each" * is_steady


def _by_size(found: Scan, seen: int) -> Told:
    currencies, parts = found.currencies(), []
    for currency in currencies:
        tally = found.result.tally(currency)
        rows = tally.largest if found.query.measure == "largest" else tally.smallest
        parts.append(_ranked(found, rows, f" in {currency_name(currency)}" if currencies[1:] else "", seen))
    named = parts[0][2] if len(parts) == 1 else None
    return " ".join(part[0] for part in parts), [row for part in parts for row in part[1]], named


def _either_way(found: Scan, spent: Sequence[Transaction]) -> str:
    """The largest "transaction", unlike the largest "expense", may be meant of both directions."""
    tally, end = found.result.tally(spent[0].currency), found.query.measure
    [entry, *_] = tally.largest if end == "largest" else tally.smallest
    what = "money in" if entry.amount > 0 else "your own transfers"
    return "" if entry in spent else f" Counting {what} too, the {end} was {told(entry, found.say)}."


def _ranked(found: Scan, rows: Sequence[Transaction], currency: str, seen: int) -> Told:
    query, say = found.query, found.say
    rank = query.measure if query.measure in ("largest", "smallest", "first") else "latest"
    rest = currency + phrases.narrowed(query, found, with_time=rank != "latest" or query.when != When())
    if rank == "first" and not query.when.periods:
        rest = f"{currency}{phrases.narrowed(query, found, with_time=False)} that I can see"
    if seen:
        if not (new := rows[seen:][:MOST_ROWS]):
            return f"That's all of your {things(query)}{rest}.", rows[-MOST_ROWS:], None
        rows = rows if len(rows) <= MOST_ROWS else new
        text = f"The next of your {things(query)}{rest} was {told(new[0], say, of=query)}."
        return f"{text} There are now {len(rows)} on screen.", rows, new[0]
    rows = rows[:MOST_ROWS]
    if query.rank and query.rank > len(rows):
        return f"I found only {len(rows)} {things(query, len(rows))}{rest}.", rows, None
    if query.rank:
        place = phrases.place(query.rank)
        entry = rows[query.rank - 1]
        text = f"Your {place}{rank} {things(query, 1)}{rest} was {told(entry, say, of=query)}."
        return f"{text} The {rank} {len(rows)} are on screen.", rows, entry
    is_spelled_out = len(rows) <= (MOST_SPOKEN if rank == "latest" else _MOST_RANKED)
    if len(rows) > 1 and is_spelled_out and (query.limit or query.measure == "list"):
        entries = listed(told(entry, say, of=query) for entry in rows)
        return f"Your {rank} {len(rows)} {things(query)}{rest} were {entries}.", rows, None
    text = f"Your {rank} {things(query, 1)}{rest} was {told(rows[0], say, of=query)}."
    return text + f" The {rank} {len(rows)} are on screen." * (len(rows) > 1), rows, rows[0]


async def _none(errand: Errand, found: Scan) -> Answer:
    query = found.query
    text = phrases.none_found(found)
    if query.when.periods and (query.selection.wanted or query.size) and found.is_whole():
        ever = await search(
            errand, replace(query, when=When(), measure="latest", limit=None, rank=None), enough=1
        )
        if ever.result.count:
            text += f" The latest was {told(ever.result.latest[0], errand.say, of=query)}."
        elif ever.is_whole():  # the day that was named may be that of the return, and not of the refund
            text = f"{text[:-1]}, or at any other time{phrases.during(When(), ever)}."
    return Answer(text, suggestions=["Show my recent transactions"])


def _explained(entry: Transaction, found: Scan) -> str:
    """The bank gives no reasons, only what it filed the entry under."""
    names = [account_name(each, found.accounts) for each in found.accounts if each.id == entry.account_id]
    where = "".join(f" on your {name}" for name in names)
    if kind_of(entry) != "fee":
        is_filed = "category" in entry.model_fields_set and entry.category != "other"
        return f" It's{where}, filed under {category_name(entry.category)}." if is_filed else ""
    return f" That's a fee{where}."


async def cash_beside(errand: Errand, entry: Transaction) -> str:
    """An ATM's fee and its withdrawal are one visit to the customer."""
    say, text = errand.say, ""
    if kind_of(entry) == "fee" and "atm" in entry.description.lower().split():
        day = When((on_the_day(say.day_of(entry.transaction_date), say),))
        that_day = await search(errand, Query("out", Selection((CASH,)), when=day, measure="total"))
        if cash := that_day.result.tally(entry.currency).sum.total:
            text = f" You took out {say.money(cash, entry.currency)} in cash that day."
    return text
