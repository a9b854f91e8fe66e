"""What hasn't posted yet, and what that leaves available."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from core.bank_api import Account, Transaction
from orchestrator.bank import MissingRoute
from orchestrator.tasks.kit.answer import Answer, Focus
from orchestrator.tasks.kit.charges import to_dispute
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.filters import transactions_card
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.transaction_kinds import is_spending
from orchestrator.tasks.kit.wording import Wording, account_name, capitalized, listed
from orchestrator.tasks.ledger import phrases
from orchestrator.tasks.ledger.evaluator import Result, Sum
from orchestrator.tasks.ledger.one_entry import UNTIL_WHEN, focus_on
from orchestrator.tasks.ledger.query import MOST_ROWS, Query
from orchestrator.tasks.ledger.search import Scan, search
from orchestrator.understanding.words import bare

UNSEEN = "I can't see pending transactions, only those that have posted."
_MOST_NAMED = 5


async def pending(errand: Errand, query: Query) -> Answer:
    say, accounts = errand.say, await errand.bank.accounts()
    is_narrowed = bool(query.selection.wanted or query.size or query.when.periods or query.flow == "in")
    if "pending" not in errand.bank.features:
        held = [each for each in query.accounts or accounts if each.available != each.balance]
        sentences = [UNSEEN, *(_available(each, accounts, say) for each in held)]
        sentences += await _posted(errand, query) if is_narrowed else []
        return Answer(" ".join(sentences), "apologetic", suggestions=["Show my recent transactions"])
    debits = [Query("out", accounts=(each,), own_money=True) for each in query.accounts or accounts]
    found = await search(errand, query, *debits)
    sentences, rows = [phrases.hedged(_told(found), found)], found.result.pending
    if is_narrowed and (query.measure == "total" or not rows):
        sentences += await _posted(errand, query, found.result)
    for account, its in zip(query.accounts or accounts, found.results[1:], strict=True):
        rest = account.balance - its.pending_sums[account.currency].money_out - account.available
        is_unexplained = rest > 0 and found.is_whole() and not is_narrowed
        if is_unexplained or any(each.account_id == account.id and each.amount < 0 for each in rows):
            sentences.append(_available(account, accounts, say))
        if is_unexplained:
            sentences.append(f"I can't see why the bank holds {say.money(rest, account.currency)} of it.")
    if len(rows) == 1 and "when" in bare(errand.words[-1].text).split():
        sentences.insert(1, UNTIL_WHEN)
    return Answer(
        " ".join(sentences),
        focus=focus_on(rows[0]) if len(rows) == 1 else Focus(),
        cards=[transactions_card("Pending", rows, accounts, say)] if rows else [],
        it=to_dispute(rows[0]) if len(rows) == 1 and is_spending(rows[0]) else None,
        suggestions=["Show my recent transactions"],
    )


def _told(found: Scan) -> str:
    query, result, say = found.query, found.result, found.say
    what = replace(query, flow="spending") if query.flow == "out" else query
    rest = phrases.narrowed(query, found, with_time=bool(query.when.periods))
    if not (count := _count(result.pending_sums)):
        return f"You have no pending {phrases.things(what)}{rest}."
    ways = [[each for each in result.pending if (each.amount < 0) == way] for way in (True, False)]
    if all(ways):
        total = f", with {phrases.in_and_out(result.pending_sums, say)}"
    else:
        total = f", {_totals(result.pending_sums, say)} in all" if count > 1 else ""
    rows = [*ways[0], *ways[1]]
    if query.measure in ("largest", "smallest"):
        rows.sort(key=lambda each: abs(each.amount), reverse=query.measure == "largest")
    return f"You have {count} pending {phrases.things(what, count)}{rest}{total}: {_named(rows, count, say)}."


async def _posted(errand: Errand, query: Query, waiting: Result | None = None) -> list[str]:
    """For "has it posted?", and "what is it with the pending ones?"."""
    is_a_sum = query.measure == "total" and query.when.periods and query.flow != "both"
    query = replace(query, topic=None, measure="total", own_money=bool(query.accounts))
    found = await search(errand, query, enough=None if is_a_sum else 1)
    if not is_a_sum:
        latest = found.result.latest[: not (waiting and waiting.pending)]
        return [f"The latest that has posted was {phrases.told(each, errand.say)}." for each in latest]
    posted = {currency: found.result.tally(currency).sum for currency in found.currencies()}
    text = f"What has posted comes to {'' if found.is_whole() else 'at least '}{_totals(posted, errand.say)}"
    if waiting and waiting.pending:
        both = {
            each: posted.get(each, Sum()).total + waiting.pending_sums[each].total
            for each in posted | waiting.pending_sums
        }
        text += f", which makes {errand.say.sums(both)} together"
    return [f"{text}."]


def _available(account: Account, among: Sequence[Account], say: Wording) -> str:
    name = account_name(account, among)
    available, balance = (say.money(each, account.currency) for each in (account.available, account.balance))
    if not account.is_a_debt:
        return f"With what is held, your {name} has {available} available, of a balance of {balance}."
    if account.credit_limit is None:
        return (
            f"With what is held, you'll owe {say.money(-account.available, account.currency)} on your {name}."
        )
    left = say.money(account.credit_limit + account.available, account.currency)
    return f"With what is held, your {name} has {left} of its limit available."


def left_out(found: Scan) -> list[str]:
    """The pending entries that a figure would have had."""
    results = [each for each in found.results if each is found.result or each.query.compared]
    if found.query.is_of_entries or not (waiting := [each for each in results if each.pending]):
        return []
    rows = list({row.id: row for each in waiting for row in each.pending}.values())
    count = max(len(rows), *(_count(each.pending_sums) for each in waiting))
    if count == 1 or waiting[1:] or (found.query.selection.wanted and count <= phrases.MOST_SPOKEN):
        return [f"Still pending, and not counted: {_named(rows, count, found.say)}."]
    sums = waiting[0].pending_sums
    total = phrases.in_and_out(sums, found.say) if found.query.flow == "both" else _totals(sums, found.say)
    return [f"Still pending, and not counted: {total} in {count} transactions."]


async def declined(errand: Errand, query: Query) -> list[str]:
    """For someone who looks for a charge that isn't there."""
    if "pending" not in errand.bank.features or not (query.selection.wanted or query.size):
        return []
    with suppress(MissingRoute):
        for entry in await _declined(errand.bank.aside(), query, errand.say, 1):
            return [f"{capitalized(phrases.told(entry, errand.say))} was declined, and took no money."]
    return []


async def declines(errand: Errand, query: Query) -> Answer:
    say, accounts = errand.say, await errand.bank.accounts()
    if "pending" not in errand.bank.features:
        return Answer("I can't see declined transactions, only those that have posted.", "apologetic")
    rows = await _declined(errand.bank, query, say, MOST_ROWS)
    found = await search(errand, query, enough=1)
    what = phrases.things(replace(query, flow="both"), len(rows))
    what += phrases.narrowed(query, found, with_time=bool(query.when.periods))
    if not rows:
        return Answer(f"I found no declined {what}.", suggestions=["Show my recent transactions"])
    count = f"{'at least ' * (len(rows) == MOST_ROWS)}{len(rows)}"
    text = f"I found {count} declined {what}, which took no money: {_named(rows, len(rows), say)}."
    return Answer(text, cards=[transactions_card("Declined", rows, accounts, say)])


async def _declined(bank: Holdings, query: Query, say: Wording, most: int) -> list[Transaction]:
    asked, history = Result(query), bank.history(start=query.when.start, statuses=("declined",))
    return await history.find(lambda each: asked.picks(say.day_of(each.transaction_date), each), most)


def _named(rows: Sequence[Transaction], count: int, say: Wording) -> str:
    named = [phrases.told(each, say, with_status=False) for each in rows[:_MOST_NAMED]]
    return listed([*named, *[f"{count - len(named)} more"] * (count > len(named))])


def _count(sums: Mapping[str, Sum]) -> int:
    return sum(each.count for each in sums.values())


def _totals(sums: Mapping[str, Sum], say: Wording) -> str:
    return say.sums({currency: each.total for currency, each in sums.items()})
