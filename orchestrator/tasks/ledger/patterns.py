"""Answers from what recurs: subscriptions, their prices, and payday. An estimate is called one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from orchestrator.tasks.kit.answer import Answer, Focus, Offer, table
from orchestrator.tasks.kit.charges import to_dispute
from orchestrator.tasks.kit.details import ACCOUNTS, scope
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.filters import Selection, Subject
from orchestrator.tasks.kit.findings import names_its_merchant
from orchestrator.tasks.kit.subjects import is_own_money
from orchestrator.tasks.kit.transaction_kinds import is_spending, kind_of, loans_among, statuses_seen
from orchestrator.tasks.kit.wording import Wording, account_label, capitalized, counted, listed
from orchestrator.tasks.ledger.evaluator import Result
from orchestrator.tasks.ledger.phrases import told
from orchestrator.tasks.ledger.query import Query, When
from orchestrator.tasks.ledger.series import PriceChange, Recurring, Series
from orchestrator.understanding.categories import is_a_bill, is_subscriptions

_MOST_NAMED, _MOST_SHOWN = 6, 50


async def find_series(errand: Errand, start: date | None = None) -> tuple[list[Series], str]:
    """Those that are still running, and " since March 3", for how far it looked.

    A pending debit is one of them, since the available balance already lacks it.
    """
    say, recurring, loans = errand.say, Recurring(), loans_among(await errand.bank.accounts())
    history = errand.bank.history(
        start=start, legible=names_its_merchant, statuses=statuses_seen(errand.bank)
    )
    async for page in history:
        kept = [
            each
            for each in page
            if each.account_id not in loans and (each.status == "posted" or each.amount < 0)
        ]
        recurring.add([(say.day_of(entry.transaction_date), entry) for entry in kept])
    running = [each for each in recurring.found() if each.is_running(say.today)]
    return running, f" since {say.day(history.reached)}" if history.reached else ""


def is_for_subscriptions(subject: Subject) -> bool:
    return any(map(is_subscriptions, subject.categories))


def _asked_about(query: Query, series: Sequence[Series]) -> list[Series]:
    """A bank may file a subscription under anything, so "subscriptions" is more than its category."""
    rest = Result(replace(query, flow="spending", selection=replace(query.selection, wanted=()), when=When()))
    return [
        each
        for each in series
        if rest.fits(*each.entries[0])
        and any(
            each.is_subscription if is_for_subscriptions(subject) else subject.covers(each.latest)
            for subject in query.selection.wanted or [Subject()]
        )
    ]


async def _noun(errand: Errand, query: Query, count: int) -> str:
    wanted, excluded = query.selection.wanted, query.selection.excluded
    if wanted and all(map(is_for_subscriptions, wanted)):
        text = "subscription" + "s" * (count != 1)
    else:
        is_for_bills = (
            len(wanted) == 1 and wanted[0].categories[1:] and all(map(is_a_bill, wanted[0].categories))
        )
        text = f"recurring {'bill' if is_for_bills else 'charge'}{'s' * (count != 1)}"
        text += f" for {listed(each.label for each in wanted)}" if wanted and not is_for_bills else ""
    text += f" apart from {listed(each.label for each in excluded)}" if excluded else ""
    return text + scope(query.accounts, await errand.bank.accounts())


async def as_their_charges(errand: Errand, query: Query) -> Query:
    """For a named period, what was charged then is wanted, and not the present prices."""
    if not (series := _asked_about(query, (await find_series(errand))[0])):
        return query
    label = f"your {len(series)} {await _noun(errand, replace(query, accounts=()), len(series))}"
    theirs = Subject(merchants=tuple(each.name for each in series), label=label)
    selection = replace(query.selection, wanted=(theirs,), excluded=())
    return replace(query, flow="spending", selection=selection, topic=None)


async def recurring(errand: Errand, query: Query) -> Answer:
    if is_own_money(query.selection) or {each.account_type for each in query.accounts} == {"loan"}:
        is_to_a_debt = "own_transfer" not in query.selection.kinds
        what, task = ("due", "payment_due") if is_to_a_debt else ("scheduled", "scheduled_payments")
        picks = [(ACCOUNTS.name, account_label(each)) for each in query.accounts if each.is_a_debt]
        return Answer(
            "I don't estimate payments between your own accounts.",
            question=f"Would you like to see what's {what}?",
            offers=[Offer(task, picks=tuple(picks[:1]))],
        )
    say, (everything, since) = errand.say, await find_series(errand)
    if not (series := _asked_about(query, everything)):
        seen = " that I could see" if errand.bank.gaps else ""
        return Answer(f"I found no {await _noun(errand, query, 0)} in your transactions{seen}{since}.")
    noun, first = await _noun(errand, query, len(series)), series[0]
    if query.measure in ("largest", "smallest"):
        ranked = series if query.measure == "largest" else series[::-1]
        firsts = {each.latest.currency: each for each in reversed(ranked)}.values()
        priced = listed(_priced(each, say) for each in firsts)
        text = f"Of your {len(series)} {noun}, the {query.measure} is {priced}."
        first = ranked[0]
    elif len(series) == 1:
        priced = _priced(first, say).removeprefix(f"{first.name} at " if first.name in noun else "")
        priced += f", or {say.money(first.monthly * 12, first.latest.currency)} a year" * (
            query.per == "year"
        )
        text = f"I found 1 {noun}: {priced}. The latest was {say.when(first.entries[0][0])}"
        text += ", and is pending." if first.latest.status == "pending" else "."
        text += f" {_next(first, say)}"
    else:
        monthly: dict[str, Decimal] = defaultdict(Decimal)
        for each in series:
            monthly[each.latest.currency] += each.monthly
        named = [_priced(each, say) for each in series[:_MOST_NAMED]]
        named += [f"{len(series) - _MOST_NAMED} more"] * (len(series) > _MOST_NAMED)
        is_exact = all(each.is_steady and each.cadence.a_year == 12 for each in series)
        text = f"I found {len(series)} {noun}: {listed(named)}. "
        text += f"{'Together they are' if is_exact else 'I estimate them at'} {say.sums(monthly)} a month"
        yearly = say.sums({currency: each * 12 for currency, each in monthly.items()})
        text += f", or {yearly} a year." if query.per == "year" else "."
    is_one = len(series) == 1 or query.measure in ("largest", "smallest")
    rows = [
        [each.name, capitalized(each.cadence.name), say.day(next(each.coming())), _price(each, say)]
        for each in series[:_MOST_SHOWN]
    ]
    return Answer(
        text,
        cards=[
            table("Recurring charges", ["To", "How often", "Next (estimated)", "Latest"], rows, figures=1)
        ],
        it=to_dispute(first.latest) if is_one else None,
        focus=Focus(party=first.name, recurs=True) if is_one else Focus(),
        suggestions=["Did any of them go up?"],
    )


def _price(series: Series, say: Wording) -> str:
    return say.money(series.amount, series.latest.currency)


def _priced(series: Series, say: Wording) -> str:
    return f"{series.name} at {'about ' * (not series.is_steady)}{_price(series, say)} {series.cadence.name}"


def _next(series: Series, say: Wording) -> str:
    day = next(series.coming())
    if day < say.today:
        return f"By my estimate the next was due around {say.day(day)}, and I don't see it yet."
    if day == say.today:
        return "By my estimate the next is due today, and I don't see it yet."
    return f"I estimate the next around {say.day(day)}, in {counted((day - say.today).days, 'day')}."


def changed(series: Series, change: PriceChange, say: Wording) -> str:
    was, now = (say.money(price, series.latest.currency) for price in (change.old, change.new))
    way = "up" if change.new > change.old else "down"
    often = "a month" if series.cadence.a_year == 12 else series.cadence.name
    return f"{series.name} went {way} from {was} to {now} {often} {say.when(change.day)}."


async def price_rises(errand: Errand, query: Query) -> Answer:
    say, (everything, since) = errand.say, await find_series(errand)
    series = _asked_about(query, everything)
    noun = await _noun(errand, query, len(series))
    if not series:
        return Answer(f"I found no {noun} in your transactions{since}, so I can't tell of a price rise.")
    changes = [(each, change) for each in series if (change := each.price_change())]
    rises = [(each, change) for each, change in changes if change.new > change.old]
    within = [(each, change) for each, change in rises if change.day in query.when]
    sentences = [changed(each, change, say) for each, change in within[:_MOST_NAMED]]
    if len(within) == 1:
        [(one, change)] = within
        sentences.append(f"That's {say.money(change.new - change.old, one.latest.currency)} more.")
    if not within:
        when = "".join(f" {each.label}" for each in query.when.periods) or since
        lead = "In what I could see, there was" if errand.bank.gaps else "I see"
        sentences = [f"{lead} no price rise{when} in your {len(series)} {noun}."]
        sentences += [changed(each, change, say) for each, change in changes[:2]]
    for each in [each for each in series if not each.price_change()][: 2 * bool(query.selection.wanted)]:
        if not each.is_steady:
            before = say.money(abs(each.entries[1][1].amount), each.latest.currency)
            sentences.append(f"{each.name} varies: the latest was {_price(each, say)}, after {before}.")
        elif len(series) == 1:
            sentences.append(f"It has stayed at {_price(each, say)}.")
    rows = [
        [each.name, say.day(change.day), *(say.money(price, each.latest.currency) for price in change[:2])]
        for each, change in within[:_MOST_SHOWN]
    ]
    return Answer(
        " ".join(sentences),
        cards=[table("Price rises", ["To", "Since", "Was", "Now"], rows, figures=2)] if rows else [],
        it=to_dispute(within[0][0].latest) if len(within) == 1 else None,
        focus=Focus(party=within[0][0].name, recurs=True) if len(within) == 1 else Focus(),
        suggestions=["What are my subscriptions?"],
    )


def pay_among(series: Sequence[Series], selection: Selection | None = None) -> list[Series]:
    """Regular income, if nothing is called pay."""
    income = [each for each in series if each.latest.amount > 0 and not is_spending(each.latest)]
    if selection and selection.wanted:
        return [each for each in income if selection.covers(each.latest)]
    for kinds in (("pay",), ("income", "other")):
        if found := [each for each in income if kind_of(each.latest) in kinds]:
            return found
    return []


async def next_pay(errand: Errand, selection: Selection) -> str:
    """A sentence, for an answer about pay. Nothing if it has no pattern."""
    pay = pay_among((await find_series(errand))[0], selection)
    return _next(min(pay, key=lambda each: next(each.coming())), errand.say) if pay else ""


async def payday(errand: Errand, query: Query) -> Answer:
    say, (series, since) = errand.say, await find_series(errand)
    if not (pay := pay_among(series, query.selection)):
        whose = "".join(f" from {each.label}" for each in query.selection.wanted if not each.kinds)
        text = f"I see no regular pay{whose} in your transactions{since}, so I can't estimate a payday."
        return Answer(text, suggestions=["Show my deposits"])
    sentences = [
        f"You're paid {each.cadence.name}, and the latest was {told(each.latest, say)}. {_next(each, say)}"
        for each in pay[:2]
    ]
    rows = [
        [say.day(day), entry.description, say.money(entry.amount, entry.currency)]
        for day, entry in pay[0].entries
    ]
    card = table("Your pay", ["Date", "From", "Amount"], rows[:_MOST_NAMED], figures=1)
    return Answer(" ".join(sentences), cards=[card], suggestions=["What's due before payday?"])
