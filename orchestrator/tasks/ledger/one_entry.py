"""Further questions about the one entry that an answer has singled out."""

from dataclasses import replace
from datetime import date
from statistics import mean

from core.bank_api import Transaction
from orchestrator.tasks.kit.answer import Answer, Focus
from orchestrator.tasks.kit.charges import to_dispute
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.filters import Selection, Subject, transactions_card
from orchestrator.tasks.kit.transaction_kinds import counterparty, is_spending
from orchestrator.tasks.kit.wording import account_name
from orchestrator.tasks.ledger.phrases import during, hedged, told
from orchestrator.tasks.ledger.query import MOST_ROWS, Query, When
from orchestrator.tasks.ledger.search import search
from orchestrator.understanding.accounts import read_account
from orchestrator.understanding.periods import Period

UNTIL_WHEN = "I can't see when it will post or drop off."
_EARLIER_ONES = 6


def focus_on(entry: Transaction) -> Focus:
    party = counterparty(entry.description)
    if entry.category == "internal_transfer":
        return Focus(account=party * read_account(party)[0].is_known, is_an_entry=True)
    recurs = entry.amount < 0 and (entry.transaction_type == "payment" or entry.category == "subscriptions")
    return Focus(party=party, check=entry.check_number or "", is_an_entry=True, recurs=recurs)


async def in_full(errand: Errand, entry: Transaction) -> Answer:
    """All that the bank shows of it answers how much, when, where, on which account and whether it posted."""
    accounts = await errand.bank.accounts()
    where = "".join(
        f", {'into' if entry.amount > 0 and not each.is_a_debt else 'on'} your {account_name(each, accounts)}"
        for each in accounts
        if each.id == entry.account_id
    )
    standing = f"It's still pending, and {UNTIL_WHEN}" if entry.status == "pending" else "It has posted."
    text = f"That was {told(entry, errand.say, with_status=False)}{where}. {standing}"
    return Answer(text, it=to_dispute(entry) if is_spending(entry) else None, focus=focus_on(entry))


async def against_its_like(errand: Errand, entry: Transaction, rival: When) -> Answer:
    """Against those of the same name: the ones before it, unless a time is named."""
    say, accounts = errand.say, await errand.bank.accounts()
    until_then = When((Period(date.min, say.day_of(entry.transaction_date), ""),))
    like = Selection((Subject(merchants=(entry.description,)),))
    query = Query("in" if entry.amount > 0 else "out", like, own_money=True, limit=MOST_ROWS)
    if entry.account_id in [each.id for each in accounts if each.account_type == "loan"]:
        query = replace(query, accounts=tuple(each for each in accounts if each.id == entry.account_id))
    found = await search(errand, replace(query, when=rival if rival.periods else until_then))
    others = [
        each
        for each in found.result.latest
        if each.id != entry.id and (each.description, each.currency) == (entry.description, entry.currency)
    ][: None if rival.periods else _EARLIER_ONES]
    if not others and any(
        each.start <= say.day_of(entry.transaction_date) <= each.end for each in rival.periods
    ):
        return await against_its_like(errand, entry, When())  # "the month before" is counted from the entry
    when = during(rival, found) if rival.periods else " before it"
    sizes, size = [abs(each.amount) for each in others], abs(entry.amount)
    if not others:
        text = hedged(f"I see no other from that name{when}.", found)
    elif {*sizes} == {size}:
        text = f"That's the same as {f'each of the {len(sizes)}' if sizes[1:] else 'the one'}{when}."
    else:
        gap, way = say.money(abs(size - sizes[0]), entry.currency), "more" if size > sizes[0] else "less"
        text = f"That's {'the same as' if size == sizes[0] else f'{gap} {way} than'} the last one{when}, "
        text += f"{say.money(sizes[0], entry.currency)} {say.when(say.day_of(others[0].transaction_date))}."
        low, high, average = (
            say.money(each, entry.currency) for each in (min(sizes), max(sizes), mean(sizes))
        )
        text += f" The {len(sizes)}{when} were from {low} to {high}, and {average} on average." * (
            low != high
        )
    return Answer(
        f"It was {told(entry, say)}. {text}",
        cards=[transactions_card("Transactions", [entry, *others], accounts, say)],
        it=to_dispute(entry) if is_spending(entry) else None,
        focus=focus_on(entry),
    )
