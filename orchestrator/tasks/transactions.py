import re
from decimal import Decimal

from core.bank_api import Transaction
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.charges import to_dispute
from orchestrator.tasks.kit.details import ACCOUNTS, PERIOD, scope
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing
from orchestrator.tasks.kit.filters import (
    DIRECTION,
    SIZE,
    SUBJECT,
    Subject,
    goes,
    is_spending,
    size_phrase,
    transactions_card,
)
from orchestrator.tasks.kit.holdings import RECENT
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.kit.wording import Wording, counted, listed, uncapitalized
from orchestrator.understanding.counts import read_count

_USUAL, _MOST, _MOST_SPOKEN = 5, 50, 3
_NOUNS = {None: "transaction", "in": "deposit", "out": "payment", "purchases": "purchase"}
_THE_LAST_ONE = re.compile(
    r"\b(i last|last paid|last time|(last|latest|most recent) (salary|pay ?check|wages?|rent|refund"
    r"|(\w+ )?bill)|when do i get paid|next pay ?day)\b"
    r"|\b(did|has) (?!any|what|much)(\w+ ){1,3}(come (in|through)|(go|gone) (out|through)|arrived?"
    r"|land(ed)?|been paid)\b"
    r"(?= yet|\W*$)|^(did i|have i) (already )?(pay|paid) (my|the) |^(is|was) (my|the) (\w+ ){1,2}paid\b",
    re.IGNORECASE,
)
_PENDING = re.compile(r"\b(pending|on hold|uncleared)\b", re.IGNORECASE)
_LINKS = {"purchase": "at", "payment": "to", "transfer": "to"}


async def _read_count(heard: Hearing[int]) -> int | Doubt | None:
    count = read_count(heard.text)
    if count is None and _THE_LAST_ONE.search(heard.text):
        return 1
    if count is None and heard.asked and heard.text.strip(" .").isdecimal():
        count = int(heard.text.strip(" ."))
    if count is None and re.search(r"\bmore( please)?\W*$|\bolder\b", heard.text, re.IGNORECASE):
        return (heard.known or _USUAL) + 2 * _USUAL
    return Doubt(f"I can show from 1 to {_MOST} transactions.") if count == 0 else count


async def _read_ranking(heard: Hearing[bool]) -> bool | None:
    return bool(re.search(r"\b(biggest|largest|highest|most expensive)\b", heard.text, re.IGNORECASE)) or None


async def _read_summing(heard: Hearing[bool]) -> bool | None:
    return bool(re.search(r"\b(the total|add (\w+ )?up|come to)\b", heard.text, re.IGNORECASE)) or None


TOTAL = Detail("total", "'the total', to add them up", "Shall I add them up?", _read_summing)
COUNT = Detail("count", "How many, such as 'last 5'", "How many would you like to see?", _read_count)
LARGEST_FIRST = Detail("order", "'largest', for the largest first", "In which order?", _read_ranking)


@task("see your transactions", [ACCOUNTS, PERIOD, COUNT, SUBJECT, SIZE, DIRECTION, LARGEST_FIRST, TOTAL])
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
        and (not direction or goes(entry, direction))
        and not ((largest_first or (direction and not chosen)) and entry.category == "internal_transfer")
    ]
    if largest_first:
        found.sort(key=lambda entry: abs(entry.amount), reverse=True)
    shown = found[:wanted]

    noun = _NOUNS[direction]
    purpose = "" if subject.categories == ["income"] and direction else subject.phrase("for", "with")
    which = purpose + size_phrase(errand, size) + scope(chosen, accounts)
    if period:
        which += f" {period.label}"
    elif searching and history and not count:
        which += f" since {say.day(say.day_of(history[-1].transaction_date))}"
    if not shown:
        return Answer(f"I found no {noun}s{which}.", suggestions=["Show my recent transactions"])
    rank = "largest" if largest_first else "latest"
    told = [_told(entry, say, dated=not period or period.start < period.end) for entry in shown]
    if (period or searching) and not (count or largest_first):
        text = f"I found {counted(len(found), noun)}{which}"
        if direction == "in" and len(found) > 1 and len({entry.currency for entry in found}) == 1:
            text += (
                f", {say.money(sum((entry.amount for entry in found), Decimal(0)), found[0].currency)} in all"
            )
        text += f": {listed(told)}." if len(found) <= _MOST_SPOKEN else f". The latest was {told[0]}."
        text += f" The latest {len(shown)} are on screen." if len(found) > len(shown) else ""
    elif len(shown) == 1:
        text = f"Your {rank} {noun}{which} was {told[0]}."
    elif len(shown) <= _MOST_SPOKEN:
        text = f"Your {rank} {counted(len(shown), noun)}{which} were {listed(told)}."
    else:
        text = f"Your {rank} {noun}{which} was {told[0]}. The {rank} {len(shown)} are on screen."
    if await errand.read(TOTAL, errand.words[-1]):
        text = (
            _summed(found if (period or searching) and not (count or largest_first) else shown, say) or text
        )
    if count and count > _MOST:
        text = f"I can show at most {_MOST} at a time. {text}"
    if _PENDING.search(errand.words[-1].text):
        text = f"I can't see which are still pending. {text}"
    named_alone = len(shown) == 1 or len(shown) > _MOST_SPOKEN
    return Answer(
        text,
        it=to_dispute(shown[0]) if named_alone and is_spending(shown[0]) else None,
        cards=[transactions_card("Transactions", shown, accounts, say)],
        suggestions=["Show more" if not period else "What about last month?", "Dispute a charge"],
    )


def _summed(entries: list[Transaction], say: Wording) -> str:
    if len({entry.currency for entry in entries}) > 1:
        return ""
    sums = {
        "out": -sum((entry.amount for entry in entries if entry.amount < 0), Decimal(0)),
        "in": sum((entry.amount for entry in entries if entry.amount > 0), Decimal(0)),
    }
    parts = [f"{say.money(total, entries[0].currency)} {way}" for way, total in sums.items() if total]
    return f"That's {listed(parts)}, in {counted(len(entries), 'transaction')}."


def _told(entry: Transaction, say: Wording, *, dated: bool) -> str:
    amount, name = say.money(abs(entry.amount), entry.currency), entry.description
    when = f" {say.when(say.day_of(entry.transaction_date))}" if dated else ""
    if re.match(r"(transfer|payment) (to|from) ", name, re.IGNORECASE):
        return f"a {amount} {uncapitalized(name)}{when}"
    link = _LINKS.get(entry.transaction_type, "for") if entry.amount < 0 else "from"
    return f"{amount} {link} {name}{when}"
