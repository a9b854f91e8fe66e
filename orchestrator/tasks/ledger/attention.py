"""What needs attention: a payment that won't be covered, a duplicate charge, a price that went up."""

from datetime import date, timedelta
from typing import NamedTuple

from core.bank_api import Transaction
from core.replies import NoticeCard
from orchestrator.bank import MissingRoute
from orchestrator.tasks.kit.answer import Answer, Focus
from orchestrator.tasks.kit.charges import to_dispute
from orchestrator.tasks.kit.details import scope
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.findings import Duplicates, is_foreseeable, names_its_merchant, shortfalls
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.transaction_kinds import loans_among
from orchestrator.tasks.kit.wording import Wording, account_name, counted, listed
from orchestrator.tasks.ledger.evaluator import Result
from orchestrator.tasks.ledger.patterns import changed
from orchestrator.tasks.ledger.phrases import MOST_SPOKEN, told
from orchestrator.tasks.ledger.query import Query, When
from orchestrator.tasks.ledger.search import latest_of
from orchestrator.tasks.ledger.series import Recurring

_LOOK_BACK, _LOOK_AHEAD = timedelta(days=200), timedelta(days=45)
_DUPLICATE_IS_NEWS, _PRICE_IS_NEWS = timedelta(days=60), timedelta(days=125)
_URGENT = timedelta(days=14)
_MOST_SHOWN = 20


class _Review(NamedTuple):
    duplicates: list[Transaction]
    """The second of each pair, unless either is disputed."""
    recurring: Recurring
    reached: date | None


async def _review(errand: Errand, query: Query, start: date | None, *, at_a_glance: bool = False) -> _Review:
    say, duplicates, recurring = errand.say, Duplicates(), Recurring()
    loans = loans_among(await errand.bank.accounts())
    asked = Result(Query("spending", query.selection, query.accounts, query.size), loans)
    history = errand.bank.history(start=start, legible=names_its_merchant)
    async for page in history:
        dated = [(say.day_of(entry.transaction_date), entry) for entry in page]
        dated = [each for each in dated if asked.fits(*each)]
        duplicates.add(entry for _, entry in dated)
        recurring.add(dated)
        if at_a_glance:
            break
    pairs = duplicates.pairs()
    disputed = (
        {each.transaction_id for each in await errand.bank.if_any(Holdings.disputes)} if pairs else set()
    )
    seconds = [second for first, second in pairs if not disputed & {first.id, second.id}]
    return _Review(seconds, recurring, history.reached)


def _twice(second: Transaction, say: Wording) -> NoticeCard:
    amount, day = say.money(-second.amount, second.currency), say.day_of(second.transaction_date)
    text = f"{second.description} charged you {amount} twice {say.when(day)}."
    return NoticeCard(title="Possible duplicate charge", text=text, tone="warning")


def _within(query: Query) -> str:
    wanted = query.selection.wanted
    return f" for {listed(each.label for each in wanted)}" if wanted else ""


async def duplicates(errand: Errand, query: Query) -> Answer:
    say, start = errand.say, query.when.start
    review = await _review(errand, query, start and start - _DUPLICATE_IS_NEWS)
    found = [each for each in review.duplicates if say.day_of(each.transaction_date) in query.when]
    what = _within(query) + scope(query.accounts, await errand.bank.accounts())
    if query.when.periods:
        what += f" {listed(each.label for each in query.when.periods)}"
    elif review.reached:
        what += f" since {say.day(review.reached)}"
    if not found:
        lead = "In what I could see, there are" if errand.bank.gaps else "I see"
        text = f"{lead} no duplicate charges{what}, apart from any that you have disputed."
        latest = await latest_of(errand, query.selection, "spending") if query.selection.wanted else None
        return Answer(f"{text} The latest was {told(latest, say)}." if latest else text)
    cards = [_twice(each, say) for each in found[:_MOST_SHOWN]]
    spoken = " ".join(card.text for card in cards[:MOST_SPOKEN])
    return Answer(
        f"I found {counted(len(found), 'possible duplicate charge')}{what}. {spoken}",
        "concerned",
        cards=cards,
        it=to_dispute(found[0], "duplicate"),
        focus=Focus(party=found[0].description) if len(found) == 1 else Focus(),
        suggestions=["Dispute the duplicate charge"],
    )


async def attention(errand: Errand, query: Query) -> Answer:
    bank, say = errand.bank, errand.say
    accounts, payments = await bank.accounts(), await bank.or_none(Holdings.scheduled_payments)
    all_foreseen = (
        payments is not None and not bank.gaps and all(is_foreseeable(each, accounts) for each in payments)
    )
    try:
        start = min(say.today - _LOOK_BACK, (query.when.start or date.max) - _DUPLICATE_IS_NEWS)
        review = await _review(errand, query, start)
    except MissingRoute as unseen:
        if not payments:
            raise
        bank.gaps.missing.append(str(unseen))
        review = _Review([], Recurring(), None)

    def is_news(day: date, within: timedelta) -> bool:
        return day in query.when if query.when != When() else say.today - day < within

    found: list[NoticeCard] = []
    focus = Focus()
    for account, payment, day, short in shortfalls(
        query.accounts or accounts, payments or [], say.today + _LOOK_AHEAD
    ):
        missing, due = (say.money(amount, account.currency) for amount in (short, payment.amount))
        text = (
            f"Your {account_name(account, accounts)} is {missing} short of covering the {due} "
            f"due to {payment.recipient} {say.when(day)}."
        )
        found.append(NoticeCard(title="A payment may not be covered", text=text, tone="warning"))
        focus = Focus(party=payment.recipient, amount=missing, day=say.day(day), is_a_shortfall=True)
    suggestions = ["Make a transfer"] * bool(found)
    is_covered = payments and all_foreseen and not (found or query.accounts)
    soonest = [
        f"{say.money(each.amount, each.currency)} to {each.recipient} {say.when(each.due_date)}"
        for each in sorted(payments or [], key=lambda each: each.due_date)[:MOST_SPOKEN]
        if is_covered and not each.amount_rule
    ]
    coming = f" Coming up: {listed(soonest)}." if soonest else ""
    covered = f" Your scheduled payments are covered.{coming}" if is_covered else ""
    twice = [
        each for each in review.duplicates if is_news(say.day_of(each.transaction_date), _DUPLICATE_IS_NEWS)
    ]
    found += [_twice(each, say) for each in twice[:_MOST_SHOWN]]
    suggestions += ["Dispute the duplicate charge"] * bool(twice)
    focus = Focus(party=twice[0].description) if len(twice) == len(found) == 1 else focus
    for series in review.recurring.found():
        change = series.price_change()
        if change and change.new > change.old and is_news(change.day, _PRICE_IS_NEWS):
            title = f"A {'subscription' if series.is_subscription else 'bill'} went up"
            found.append(NoticeCard(title=title, text=changed(series, change, say)))

    what = (
        _within(query)
        + scope(query.accounts, accounts)
        + "".join(f" {each.label}" for each in query.when.periods)
    )
    if not found:
        suggestions = ["What did I spend this month?"]
        if bank.gaps:
            return Answer(f"In what I could see, nothing stands out{what}.{covered}", suggestions=suggestions)
        news = f"no{'' if query.when.periods else ' recent'} duplicate charges or price rises"
        text = f"All looks fine{what}: {news}, and your scheduled payments are covered.{coming}"
        if not all_foreseen:
            text = f"I see {news}{what}. I can't tell if all your payments are covered."
        return Answer(text, "happy", "nod", suggestions=suggestions)
    spoken = " ".join(card.text for card in found[:MOST_SPOKEN])
    return Answer(
        f"I noticed {counted(len(found) + len(twice[_MOST_SHOWN:]), 'thing')}{what}. {spoken}{covered}",
        "concerned",
        cards=found,
        it=to_dispute(twice[0], "duplicate") if twice else None,
        focus=focus,
        suggestions=suggestions,
    )


async def most_urgent(errand: Errand) -> str | None:
    """In a few words and without figures, since the customer hasn't asked and may be overheard."""
    bank, say = errand.bank, errand.say
    payments = await bank.if_any(Holdings.scheduled_payments)
    if any(shortfalls(await bank.accounts(), payments, say.today + _URGENT)):
        return "a payment that your balance won't cover"
    review = await _review(errand, Query(), say.today - _DUPLICATE_IS_NEWS, at_a_glance=True)
    is_recent = any(say.now - each.transaction_date < _URGENT for each in review.duplicates)
    return "a possible duplicate charge" if is_recent else None
