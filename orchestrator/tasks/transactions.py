import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from core.bank_api import Transaction
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.charges import to_dispute
from orchestrator.tasks.kit.details import ACCOUNTS, PERIOD, days_of, scope
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing
from orchestrator.tasks.kit.filters import (
    DIRECTION,
    SIZE,
    SUBJECT,
    Subject,
    can_be_judged,
    goes,
    is_spending,
    size_phrase,
    transactions_card,
)
from orchestrator.tasks.kit.tally import Tally
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.kit.wording import Wording, counted, currency_name, listed, uncapitalized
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


async def _read_more(heard: Hearing[Any]) -> bool | None:
    return bool(re.search(r"\bmore( of \w+| \w+s)?( please)?\W*$|\bolder\b", heard.text, re.I)) or None


async def _read_count(heard: Hearing[int]) -> int | Doubt | None:
    count = read_count(heard.text)
    if count is None and _THE_LAST_ONE.search(heard.text):
        return 1
    if count is None and heard.asked and heard.text.strip(" .").isdecimal():
        count = int(heard.text.strip(" ."))
    if count is None and await _read_more(heard):
        return (heard.known or _USUAL) + 2 * _USUAL
    return Doubt(f"I can show from 1 to {_MOST} transactions.") if count == 0 else count


async def _read_ranking(heard: Hearing[bool]) -> bool | None:
    return bool(re.search(r"\b(biggest|largest|highest|most expensive)\b", heard.text, re.IGNORECASE)) or None


async def _read_summing(heard: Hearing[bool]) -> bool | None:
    return bool(re.search(r"\b(the total|add (\w+ )?up|come to)\b", heard.text, re.IGNORECASE)) or None


TOTAL = Detail("total", "'the total', to add them up", "Shall I add them up?", _read_summing, follows_up=True)
MORE = Detail("more", "'more', for older ones too", "Would you like more?", _read_more, follows_up=True)
COUNT = Detail("count", "How many, such as 'last 5'", "How many would you like to see?", _read_count)
LARGEST_FIRST = Detail("order", "'largest', for the largest first", "In which order?", _read_ranking)


@task(
    "see your transactions", [ACCOUNTS, PERIOD, COUNT, SUBJECT, SIZE, DIRECTION, LARGEST_FIRST, TOTAL, MORE]
)
async def transactions(errand: Errand) -> Answer:
    """Lists transactions, by account, count, date or range, merchant, category or amount."""
    accounts, say = await errand.bank.accounts(), errand.say
    chosen, period, count = await errand.get(ACCOUNTS), await errand.get(PERIOD), await errand.get(COUNT)
    subject, size = await errand.get(SUBJECT) or Subject(), await errand.get(SIZE)
    direction, largest_first = await errand.get(DIRECTION), await errand.get(LARGEST_FIRST)

    summing = await errand.read(TOTAL, errand.words[-1])
    only = chosen[0] if chosen and len(chosen) == 1 else None
    searching = subject != Subject() or size or direction or largest_first or (chosen and not only)
    wanted = min(count or (_MOST if period and not largest_first else _USUAL), _MOST)

    def fits(entry: Transaction) -> bool:
        return (
            entry.category != "opening_balance"
            and (not chosen or entry.account_id in [account.id for account in chosen])
            and subject.covers(entry)
            and (not direction or goes(entry, direction))
            and not ((largest_first or (direction and not chosen)) and entry.category == "internal_transfer")
        )

    history = errand.bank.history(only, *days_of(period), partial(can_be_judged, subject, direction))
    found, passed_over = Tally(wanted), set[str]()
    if not (period or searching):  # each account has an opening entry, which is no transaction of theirs
        history.page_size = wanted + len(accounts)
    needs_all = largest_first or (not count and (period or (searching and summing)))
    async for page in history:
        fitting = list(filter(fits, page))
        passed_over |= {entry.currency for entry in fitting if size and entry.currency != size.currency}
        found.add([entry for entry in fitting if not size or size.covers(entry)])
        if found.count >= wanted and not needs_all:
            break
    counting = (period or searching) and not (count or largest_first) and (needs_all or history.exhausted)
    ranks = sorted(found.largest.values(), key=lambda each: each[0].currency != errand.bank.currency)
    shown = [entry for rank in ranks for entry in rank] if largest_first else found.latest

    noun, dated = _NOUNS[direction], not period or period.start < period.end
    which = "" if subject.categories == ["income"] and direction else subject.phrase("for", "with")
    which += (size_phrase(size, say) if size else "") + scope(chosen, accounts)
    if period:
        which += f" {period.label}"
    elif searching and not count and history.exhausted and history.reached:
        which += f" since {say.day(history.reached)}"
    if not shown:
        text = f"I found no {noun}s{which}."
    elif summing:
        text = _summed(found if counting else _tally_of(shown), say)
    elif counting:
        text = f"I found {counted(found.count, noun)}{which}"
        text += f", {say.sums(found.money_in)} in all" if direction == "in" and found.count > 1 else ""
        told = [_told(entry, say, dated=dated) for entry in shown]
        text += f": {listed(told)}." if found.count <= _MOST_SPOKEN else f". The latest was {told[0]}."
        text += f" The latest {len(shown)} are on screen." if found.count > len(shown) else ""
    elif largest_first and len(ranks) > 1:
        text = " ".join(
            _ranked("largest", noun, f" in {currency_name(rank[0].currency)}{which}", rank, say, dated)
            for rank in ranks
        )
    else:
        text = _ranked("largest" if largest_first else "latest", noun, which, shown, say, dated)
    if errand.bank.gaps:
        text = f"Among those that I could see, {text if text.startswith('I ') else uncapitalized(text)}"
    if passed_over:
        others = listed(map(currency_name, sorted(passed_over)))
        text += f" That leaves out those in {others}: for them, give me an amount in that currency."
    if not shown:
        return Answer(text, suggestions=["Show my recent transactions"])
    if count and count > _MOST:
        text = f"I can show at most {_MOST} at a time. {text}"
    if _PENDING.search(errand.words[-1].text):
        text = f"I can't see which are still pending. {text}"
    named_alone = (len(shown) == 1 or len(shown) > _MOST_SPOKEN) and not (largest_first and len(ranks) > 1)
    return Answer(
        text,
        it=to_dispute(shown[0]) if named_alone and is_spending(shown[0]) else None,
        cards=[transactions_card("Transactions", shown, accounts, say)],
        suggestions=["Show more" if not period else "What about last month?", "Dispute a charge"],
    )


def _ranked(rank: str, noun: str, which: str, shown: Sequence[Transaction], say: Wording, dated: bool) -> str:
    told = [_told(entry, say, dated=dated) for entry in shown]
    if len(shown) == 1:
        return f"Your {rank} {noun}{which} was {told[0]}."
    if len(shown) <= _MOST_SPOKEN:
        return f"Your {rank} {counted(len(shown), noun)}{which} were {listed(told)}."
    return f"Your {rank} {noun}{which} was {told[0]}. The {rank} {len(shown)} are on screen."


def _tally_of(entries: Sequence[Transaction]) -> Tally:
    tally = Tally(0)
    tally.add(entries)
    return tally


def _summed(tally: Tally, say: Wording) -> str:
    parts = [
        f"{say.money(total, currency)} {way}"
        for way, totals in (("out", tally.money_out), ("in", tally.money_in))
        for currency, total in totals.items()
    ]
    return f"That's {listed(parts)}, in {counted(tally.count, 'transaction')}."


def _told(entry: Transaction, say: Wording, *, dated: bool) -> str:
    amount, name = say.money(abs(entry.amount), entry.currency), entry.description
    when = f" {say.when(say.day_of(entry.transaction_date))}" if dated else ""
    if re.match(r"(transfer|payment) (to|from) ", name, re.IGNORECASE):
        return f"a {amount} {uncapitalized(name)}{when}"
    link = _LINKS.get(entry.transaction_type, "for") if entry.amount < 0 else "from"
    return f"{amount} {link} {name}{when}"
