"""What is due by payday or another day, and what that leaves. Everyday spending isn't foreseen."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import accumulate, takewhile
from typing import NamedTuple

from core.bank_api import Account, Payment
from core.replies import Card
from orchestrator.tasks.kit.answer import Answer, Focus, table
from orchestrator.tasks.kit.caveats import quoted
from orchestrator.tasks.kit.details import is_a_particular_time
from orchestrator.tasks.kit.errand import Errand, refuse
from orchestrator.tasks.kit.filters import Selection, Subject
from orchestrator.tasks.kit.findings import is_foreseeable, scheduled
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.scheduled import described
from orchestrator.tasks.kit.transaction_kinds import counterparty, holds_name
from orchestrator.tasks.kit.wording import Wording, account_name, capitalized, listed
from orchestrator.tasks.ledger.patterns import find_series, pay_among
from orchestrator.tasks.ledger.query import Query
from orchestrator.tasks.ledger.search import latest_of
from orchestrator.tasks.ledger.series import Series
from orchestrator.tasks.ledger.times import WHEN, is_payday
from orchestrator.understanding.accounts import read_account
from orchestrator.understanding.calendar_meanings import STEPS, whole
from orchestrator.understanding.dates import read_date
from orchestrator.understanding.words import bare

_LOOK_BACK, _USUAL_DAYS, _FURTHEST = timedelta(400), 30, timedelta(366)
_MOST_NAMED, _MOST_SHOWN = 5, 50


class Due(NamedTuple):
    day: date
    amount: Decimal
    """Below zero for money going out."""
    name: str
    is_scheduled: bool
    series: Series | None = None


async def forecast(errand: Errand, query: Query) -> Answer:
    bank, say = errand.bank, errand.say
    accounts, payments = await bank.accounts(), await bank.or_none(Holdings.scheduled_payments) or []
    series, _ = await find_series(errand, say.today - _LOOK_BACK)
    funds = [each for each in query.accounts or accounts if each.is_everyday]
    if not funds:
        return Answer("I can look ahead only for a checking or savings account.")
    usable = [each for each in payments if is_foreseeable(each, accounts)]
    end, by_when = await _horizon(errand, series)
    named = [each for each in query.selection.wanted if not {"pay", "income"} & {*each.kinds}]
    sentences: list[str] = []
    if named and not by_when:
        ahead = [
            due for each in funds for due in dues(each, usable, series, say.today, say.today + _FURTHEST)
        ]
        firsts = [min((due.day for due in ahead if _is_for(due, each)), default=None) for each in named]
        if days := [day for day in firsts if day]:
            end, by_when = max(days), f"by {say.day(max(days))}"
        if lacking := [each.label for each, day in zip(named, firsts, strict=True) if not day]:
            sentences.append(f"I see nothing coming up for {listed(lacking, 'or')}.")
    by_account = [(each, dues(each, usable, series, say.today, end)) for each in funds]
    busy = [(each, its) for each, its in by_account if query.accounts or any(due.amount < 0 for due in its)]
    cards: list[Card] = []
    for account, its in busy or by_account[:1]:
        name = account_name(account, accounts)
        sentences += _told(account, name, its, by_when or f"in the next {_USUAL_DAYS} days", say)
        cards += [_card(account, name, its, say)] if its else []
    if len(usable) < len(payments):
        sentences.append("That leaves out a scheduled payment that I can't foresee.")
    short = next(filter(None, (_shortfall(account, its) for account, its in busy)), None)
    is_short = any(min(_balances(account, its)) < 0 for account, its in busy)
    focus = Focus()
    if short and len(busy) == 1:
        missing = say.money(short[1], busy[0][0].currency)
        focus = Focus(party=short[0].name, amount=missing, day=say.day(short[0].day), is_a_shortfall=True)
    return Answer(
        " ".join(sentences),
        "concerned" if is_short else "neutral",
        cards=cards,
        focus=focus,
        suggestions=["Make a transfer" if is_short else "When is my next payday?"],
    )


async def _horizon(errand: Errand, series: Sequence[Series]) -> tuple[date, str]:
    """The last day that counts, and how to say it if the customer named one."""
    say, usual = errand.say, errand.say.today + timedelta(_USUAL_DAYS)
    meanings = [await errand.meaning(each) for each in errand.words]
    # The dates of an earlier question about the past don't count.
    first = next((at for at, each in enumerate(meanings) if each.has("cover", "payday")), 0)
    ahead = meanings[first:]
    spans = [span for each in ahead for span in each.named("date", "until") if is_a_particular_time(span)][
        -1:
    ]
    spans = spans or [span for each in ahead for span in each.named("subject") if is_payday(span)]
    if any(map(is_payday, spans)) or (not spans and ahead[0].has("payday")):
        days = [next(day for day in each.coming() if day > say.today) for each in pay_among(series)]
        if not days:
            return usual, f"in the next {_USUAL_DAYS} days (I can't tell when your payday is)"
        return min(days) - timedelta(1), f"before payday, which I estimate is {say.day(min(days))}"
    if not spans:
        return usual, ""
    said = bare(spans[-1]).split()
    unit = next((unit for unit in STEPS if said[-1:] == [unit]), None)
    day: object = read_date(spans[-1].removeprefix("before "), say.today, say.tenant.locale, future=True)
    if unit and ({"this", "next", "end"} & {*said} or said == ["the", unit]):
        day = whole(unit, say.today + STEPS[unit] * ("next" in said)).end
    if not isinstance(day, date) or not say.today <= day <= say.today + _FURTHEST:
        raise refuse(WHEN, f"I can't look ahead to {quoted(spans[-1])}.", "Up to which day shall I look?")
    return day, f"by {say.day(day)}"


def dues(
    account: Account, payments: Sequence[Payment], series: Sequence[Series], today: date, end: date
) -> list[Due]:
    """Soonest first, and on one day what goes out first. A habit that is also scheduled counts once."""
    habits = [
        each
        for each in series
        if (each.latest.account_id, each.latest.currency) == (account.id, account.currency)
    ]
    found: list[Due] = []
    for day, amount, payment in scheduled(account, payments, end):
        habit = next((each for each in habits if _is_the_same(payment, each)), None)
        name = payment.recipient if amount < 0 else "Transfer in"
        # An autopay's sum is known only once its statement has closed.
        found.append(Due(day, amount, name, not payment.amount_rule, habit if amount < 0 else None))
    pay = pay_among(series)
    for each in habits:
        same = [one for one in payments if one.from_account_id == account.id and _is_the_same(one, each)]
        # A repeating payment says better than the habit when it is skipped or ends.
        if (each.latest.amount > 0 and each not in pay) or any(one.frequency != "once" for one in same):
            continue
        for day in takewhile(lambda day: day <= end, each.coming()):
            is_scheduled = any(abs(day - one.due_date).days * 2 <= each.cadence.gaps.start for one in same)
            # A bill that is a few days late is still to come. Pay that is late can't be counted on.
            is_ahead = day > today or (each.latest.amount < 0 and (today - day).days <= 3)
            if is_ahead and not is_scheduled:
                found.append(Due(max(day, today), each.latest.amount, each.name, False, each))
    return sorted(found, key=lambda due: (due.day, due.amount))


def _is_the_same(payment: Payment, series: Series) -> bool:
    names = (counterparty(payment.recipient), series.name)
    if (
        series.latest.category == "internal_transfer"
    ):  # one account goes by many names: "Auto loan", "loan 1905"
        one, other = (read_account(each)[0] for each in names)
        if (
            one.kind
            and one.kind == other.kind
            and (one.ending == other.ending or None in (one.ending, other.ending))
        ):
            return series.latest.amount < 0
    return series.latest.amount < 0 and (holds_name(*names) or holds_name(*reversed(names)))


def _is_for(due: Due, subject: Subject) -> bool:
    is_named = any(holds_name(due.name, name) for name in subject.merchants)
    return due.amount < 0 and (is_named or bool(due.series and subject.covers(due.series.latest)))


def _balances(account: Account, its: Sequence[Due]) -> list[Decimal]:
    return [*accumulate((due.amount for due in its), initial=account.available)]


def _shortfall(account: Account, its: Sequence[Due]) -> tuple[Due, Decimal] | None:
    """The first that won't be covered, and by how much."""
    after = zip(its, _balances(account, its)[1:], strict=True)
    return next(((due, -left) for due, left in after if due.amount < 0 and left < 0), None)


async def next_scheduled(errand: Errand, selection: Selection) -> list[str]:
    """Whoever asks whether a bill was paid may mean the one that is yet to go out."""
    payments = await errand.bank.if_any(Holdings.scheduled_payments)
    latest = await latest_of(errand, selection, "out") if payments else None
    names = [name for each in selection.wanted for name in each.merchants]
    names += [counterparty(latest.description)] if latest else []
    its = [each for each in payments if any(holds_name(each.recipient, name) for name in names)]
    return [f"Scheduled next: {described(each, errand.say)}." for each in its[:1]]


def _told(account: Account, name: str, its: Sequence[Due], by_when: str, say: Wording) -> list[str]:
    def money(amount: Decimal) -> str:
        return say.money(amount, account.currency)

    by_when = capitalized(by_when) + "," * ("," in by_when)
    out, balances = [due for due in its if due.amount < 0], _balances(account, its)
    is_held = account.available != account.balance
    if not out:
        has = money(account.available) + " available" * is_held
        return [f"{by_when} I see nothing due from your {name}, which has {has}."]
    parts = [f"{money(-due.amount)} to {due.name} {say.when(due.day)}" for due in out[:_MOST_NAMED]]
    parts += [f"{len(out) - _MOST_NAMED} more"] * (len(out) > _MOST_NAMED)
    total = money(-sum((due.amount for due in out), Decimal(0)))
    lead = f"{total} is due" if all(due.is_scheduled for due in out) else f"I expect {total} to go out"
    sentences = [f"{by_when} {lead} from your {name}: {listed(parts)}."]
    coming = [
        f"{money(sum(amounts, Decimal(0)))} in {what}"
        for what, is_pay in (("expected pay", True), ("scheduled transfers", False))
        if (amounts := [due.amount for due in its if due.amount > 0 and bool(due.series) == is_pay])
    ]
    balance = f"your {'available ' * is_held}balance of {money(account.available)}"
    start = f"With {listed([balance, *coming])}"
    if short := _shortfall(account, its):
        due, missing = short
        sentences.append(
            f"{start}, I estimate that you'll be {money(missing)} short for {due.name} {say.when(due.day)}."
        )
        is_another = balances[-1] < 0 and -balances[-1] != missing
        return sentences + [f"After all of them, it's {money(-balances[-1])} short."] * is_another
    sentences.append(
        f"{start}, that's covered. I estimate {money(balances[-1])} left, before everyday spending."
    )
    if (lowest := min(balances[1:])) < min(balances[-1], account.available):
        sentences.append(
            f"The low point is {money(lowest)} {say.when(its[balances.index(lowest, 1) - 1].day)}."
        )
    return sentences


def _card(account: Account, name: str, its: Sequence[Due], say: Wording) -> Card:
    rows = [
        [
            say.day(due.day),
            due.name,
            "Scheduled" if due.is_scheduled else "Estimated",
            *(say.money(amount, account.currency) for amount in (due.amount, balance)),
        ]
        for due, balance in zip(its, _balances(account, its)[1:], strict=True)
    ]
    labels = ["Date", "What", "Basis", "Amount", "Leaves"]
    return table(f"Coming up on your {name}", labels, rows[:_MOST_SHOWN], figures=2)
