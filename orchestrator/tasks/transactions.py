import re

from core.bank_api import Transaction
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.details import ACCOUNTS, PERIOD, scope
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing
from orchestrator.tasks.kit.filters import (
    DIRECTION,
    RECENT,
    SIZE,
    SUBJECT,
    Subject,
    size_phrase,
    transactions_card,
)
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.kit.wording import Wording, counted, listed
from orchestrator.understanding.counts import read_count

_USUAL, _MOST, _MOST_SPOKEN = 5, 50, 3
_NOUNS = {None: "transaction", "in": "deposit", "out": "payment"}


async def _read_count(heard: Hearing[int]) -> int | Doubt | None:
    count = read_count(heard.text)
    if count is None and heard.asked and heard.text.strip(" .").isdecimal():
        count = int(heard.text.strip(" ."))
    if count is None and re.search(r"\bmore\W*$|\bolder\b", heard.text, re.IGNORECASE):
        return (heard.known or _USUAL) + 2 * _USUAL
    return Doubt(f"I can show from 1 to {_MOST} transactions.") if count == 0 else count


async def _read_ranking(heard: Hearing[bool]) -> bool | None:
    return bool(re.search(r"\b(biggest|largest|highest|most expensive)\b", heard.text, re.IGNORECASE)) or None


COUNT = Detail("count", "How many, such as 'last 5'", "How many would you like to see?", _read_count)
LARGEST_FIRST = Detail("order", "'largest', for the largest first", "In which order?", _read_ranking)


@task("see your transactions", [ACCOUNTS, PERIOD, COUNT, SUBJECT, SIZE, DIRECTION, LARGEST_FIRST])
async def transactions(errand: Errand) -> Answer:
    """Lists transactions, by account, count, date or range, merchant, category or amount."""
    accounts, say = await errand.bank.accounts(), errand.say
    chosen, period, count = await errand.get(ACCOUNTS), await errand.get(PERIOD), await errand.get(COUNT)
    subject, size = await errand.get(SUBJECT) or Subject(), await errand.get(SIZE)
    direction, largest_first = await errand.get(DIRECTION), await errand.get(LARGEST_FIRST)

    only = chosen[0] if chosen and len(chosen) == 1 else None
    searching = subject != Subject() or size or direction or largest_first or (chosen and not only)
    wanted = min(count or (_MOST if period and not largest_first else _USUAL), _MOST)
    if period:
        history = await errand.bank.transactions(only, period.start, period.end)
    else:  # each account has an opening entry, which is no transaction of the customer's
        history = await errand.bank.transactions(only, limit=RECENT if searching else wanted + len(accounts))
    found = [
        entry
        for entry in history
        if entry.category != "opening_balance"
        and entry.account_id in [account.id for account in chosen or accounts]
        and subject.covers(entry)
        and (not size or abs(entry.amount) in size)
        and (not direction or (entry.amount > 0) == (direction == "in"))
        and not (largest_first and entry.category == "internal_transfer")
    ]
    if largest_first:
        found.sort(key=lambda entry: abs(entry.amount), reverse=True)
    shown = found[:wanted]

    noun = _NOUNS[direction]
    which = subject.phrase("for", "with") + size_phrase(errand, size) + scope(chosen, accounts)
    which += f" {period.label}" if period else ""
    if not shown:
        return Answer(f"I found no {noun}s{which}.", suggestions=["Show my recent transactions"])
    rank = "largest" if largest_first else "latest"
    told = [_told(entry, say) for entry in shown]
    if len(shown) == 1:
        text = f"Your {rank if len(found) > 1 or count else 'only'} {noun}{which} was {told[0]}."
    elif len(shown) <= _MOST_SPOKEN:
        whole = len(shown) == len(found) and (period or searching) and not count
        text = f"Your {'' if whole else f'{rank} '}{counted(len(shown), noun)}{which} were {listed(told)}."
    elif (period or searching) and not count and not largest_first:
        cut = f" The latest {len(shown)} are on screen." if len(found) > len(shown) else ""
        text = f"I found {counted(len(found), noun)}{which}. The latest was {told[0]}.{cut}"
    else:
        text = f"Here are your {rank} {counted(len(shown), noun)}{which}. The {rank} was {told[0]}."
    if count and count > _MOST:
        text = f"I can show at most {_MOST} at a time. {text}"
    return Answer(
        text,
        cards=[transactions_card("Transactions", shown, accounts, say)],
        suggestions=["What about last month?" if not period else "How much did I spend?", "Dispute a charge"],
    )


def _told(entry: Transaction, say: Wording) -> str:
    amount, when = say.money(abs(entry.amount), entry.currency), say.when(say.day_of(entry.transaction_date))
    if entry.amount > 0:
        return f"{amount} in, {entry.description}, {when}"
    if entry.transaction_type == "purchase":
        return f"{amount} at {entry.description} {when}"
    return f"{amount} out, {entry.description}, {when}"
