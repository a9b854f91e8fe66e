"""Finds the one charge that a customer is talking about."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from core.bank_api import Transaction
from orchestrator.bank.history import PAGE_SIZE
from orchestrator.tasks.kit.answer import Offer, Referent
from orchestrator.tasks.kit.caveats import quoted
from orchestrator.tasks.kit.details import ACCOUNTS, PERIOD, days_of
from orchestrator.tasks.kit.errand import Ask, Choice, Detail, Errand, Hearing
from orchestrator.tasks.kit.filters import DIRECTION, SIZE, Selection, goes, transactions_card
from orchestrator.tasks.kit.findings import Duplicates
from orchestrator.tasks.kit.subjects import SUBJECT
from orchestrator.tasks.kit.transaction_kinds import counterparty, is_spending, loans_among, statuses_seen
from orchestrator.tasks.kit.wording import Wording
from orchestrator.understanding.amounts import read_amount
from orchestrator.understanding.counts import read_count
from orchestrator.understanding.names import may_hold_a_name

_MOST_CHOICES = 5
_LATEST, _NONE, _PENDING = "latest", "none", " (pending)"


async def _read_charge(heard: Hearing[str | Decimal]) -> str | Decimal | None:
    """The id of one that was picked from the list, an amount alone, the latest, or none."""
    if heard.words.picked:
        return heard.text
    if heard.meaning.has("latest") or read_count(heard.text) == 1:
        return _LATEST
    if heard.asked and heard.meaning.intent in ("no", "unsure"):
        return _NONE
    text = heard.meaning.keeping("amount", "subject")
    amount = read_amount(text) if heard.asked and not may_hold_a_name(text) else None
    return amount if isinstance(amount, Decimal) else None


CHARGE = Detail[str | Decimal]("charge", "'the latest charge', if so", "Which charge is it?", _read_charge)
CHARGE_DETAILS = (SUBJECT, SIZE, PERIOD, ACCOUNTS, CHARGE)
_SIGNS = (SUBJECT, SIZE, PERIOD)


def still_pending(charge: Transaction, say: Wording) -> str:
    what = described(charge, say).removesuffix(_PENDING)
    return (
        f"The charge of {what} is still pending: the money is only held, and hasn't been taken yet. "
        "It can't be disputed until it has posted."
    )


async def find_charge(errand: Errand, *, duplicate: bool, or_none: bool) -> Transaction | None:
    """Asks until one is left. None when the customer can't point to any, and with `or_none` if none fits."""
    subject, size = await errand.get(SUBJECT) or Selection(), await errand.get(SIZE)
    period, chosen, which = await errand.get(PERIOD), await errand.get(ACCOUNTS), await errand.get(CHARGE)
    if which == _NONE:
        return None
    picked = which if isinstance(which, str) and which != _LATEST else None

    # A name that the record lacks mustn't hide a charge of that very sum.
    is_one_sum = size and size.amounts.low == size.amounts.high
    unknown = subject.wanted if is_one_sum and not any(each.found for each in subject.wanted) else ()
    statuses, loans = statuses_seen(errand.bank), loans_among(await errand.bank.accounts())

    def is_a_charge(entry: Transaction) -> bool:
        """A loan's interest is none, unless it is pointed to."""
        return is_spending(entry) and bool(
            entry.account_id not in loans or picked or chosen or subject.wanted
        )

    def fits(charge: Transaction) -> bool:
        return (
            is_a_charge(charge)
            and (bool(unknown) or subject.covers(charge))
            and (not chosen or charge.account_id in [account.id for account in chosen])
            and (not size or (size.covers if size.currency_was_named else size.has_figure)(charge))
            and (not isinstance(which, Decimal) or -charge.amount == which)
        )

    fitting: list[Transaction] = []
    async for page in errand.bank.history(None, *days_of(period), statuses=statuses):
        if found := [charge for charge in page if charge.id == picked and fits(charge)]:
            return found[0]
        fitting += filter(fits, page) if len(fitting) < PAGE_SIZE else ()
        # Without a date it is one of the latest that fit. With one, it must be the only one.
        if not picked and len(fitting) > (1 if period else 0):
            break
    if not fitting and (afresh := await _afresh(errand)):
        return await find_charge(afresh, duplicate=duplicate, or_none=or_none)
    if not fitting and or_none and not picked:
        return None
    if not fitting:
        latest = await errand.bank.history(statuses=statuses).find(is_a_charge, _MOST_CHOICES)
        if not latest or picked in [charge.id for charge in latest]:
            return next((charge for charge in latest if charge.id == picked), None)
        again = f"I can't find {quoted(errand.words[-1].text)} either."
        is_again = errand.words[-1].asked == CHARGE.name and await errand.slots_in(_SIGNS, errand.words[-1])
        raise await _which_of(errand, latest, again if is_again else "I can't find that charge.")
    if not (named := [*filter(subject.covers, fitting)]):
        raise await _which_of(errand, fitting, f"I can't find {quoted(unknown[0].label)}, only that amount.")
    fitting = named
    if duplicate:
        duplicates = Duplicates()
        duplicates.add(fitting)
        fitting = [second for _, second in duplicates.pairs()] or fitting
    if which == _LATEST and await errand.get(DIRECTION) == "purchases":
        fitting = [charge for charge in fitting if goes(charge, "purchases")]
    if len(fitting) == 1 or (fitting and which == _LATEST):
        return fitting[0]
    raise await _which_of(errand, fitting)


async def _afresh(errand: Errand) -> Errand | None:
    """From the latest answer that describes the charge. What was said before it may be what didn't fit."""
    for at in range(len(errand.words) - 1, 0, -1):
        if await errand.slots_in(_SIGNS, errand.words[at]):
            return replace(errand, words=errand.words[at:])
    return None


def to_dispute(charge: Transaction, reason: str = "") -> Referent:
    picks = {CHARGE.name: charge.id} | ({"reason": reason} if reason else {})
    return Referent(
        ("dispute", "report", "contest", "challenge"), Offer("dispute", picks=tuple(picks.items()))
    )


def described(charge: Transaction, say: Wording) -> str:
    when = say.when(say.day_of(charge.transaction_date))
    payee = counterparty(charge.description)
    link = "at" if payee == charge.description else "to"
    pending = _PENDING * (charge.status == "pending")
    return f"{say.money(-charge.amount, charge.currency)} {link} {payee} {when}{pending}"


async def _which_of(errand: Errand, charges: Sequence[Transaction], problem: str = "") -> Ask:
    shown = charges[:_MOST_CHOICES]
    return Ask(
        CHARGE,
        "Which charge is it? Pick one of these, or tell me the merchant, amount or date.",
        [Choice(described(charge, errand.say), charge.id) for charge in shown],
        [transactions_card("Charges", shown, await errand.bank.accounts(), errand.say)],
        problem=problem,
    )
