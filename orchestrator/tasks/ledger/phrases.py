"""Restates a query in a few words, so that the customer hears what was counted."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from core.bank_api import Transaction
from orchestrator.tasks.kit.details import scope
from orchestrator.tasks.kit.filters import Subject, size_phrase
from orchestrator.tasks.kit.transaction_kinds import holds_name
from orchestrator.tasks.kit.wording import Wording, listed, uncapitalized
from orchestrator.tasks.ledger.evaluator import WEEKDAYS, Key, Sum
from orchestrator.tasks.ledger.query import Flow, Query, When
from orchestrator.tasks.ledger.search import Scan
from orchestrator.understanding.numerals import ordinal
from orchestrator.understanding.periods import month_name

MOST_SPOKEN = 3
_PLACES = ("", "", "second ", "third ", "fourth ", "fifth ")
_NOUNS: dict[Flow, str] = {
    "both": "transaction", "in": "deposit", "out": "payment", "spending": "charge", "purchases": "purchase",
}  # fmt: skip
_AT: dict[Flow, str] = {"both": "with", "in": "from", "out": "to", "spending": "from", "purchases": "at"}
_ON_ITS_ACCOUNT = {
    ("credit_card", "out"): "charge", ("credit_card", "in"): "credit", ("loan", "in"): "payment",
    ("savings", "out"): "withdrawal", ("certificate", "out"): "withdrawal",
}  # fmt: skip
_COUNTABLE = {"pay": "paychecks", "interest": "interest payments", "income": "deposits of income"}
_PLURALS = ("paychecks", "payments", "deposits", "fees", "refunds", "checks", "withdrawals", "transfers")
_LINKS = {"purchase": "at", "hold": "at", "payment": "to", "transfer": "to"}
_KIND_NAMES = {
    "refund": "refunds", "check": "checks", "atm": "cash", "transfer": "transfers", "other": "other deposits",
    "own_transfer": "transfers from your accounts", "card_payment": "card payments",
    "loan_payment": "loan payments",
}  # fmt: skip


def things(query: Query, count: int = 2) -> str:
    """ "purchases at Fuel Stop" or "fee": the entries, without when and where."""
    wanted = query.selection.wanted
    if wanted and all(each.kinds for each in wanted):
        text = listed((_of_a_kind(each, count) for each in wanted), "or" if count == 1 else "and")
        # "No interest payments" would deny what was earned too.
        is_charged = query.flow not in ("in", "both")
        return text.replace("interest payment", "interest charge") if is_charged else text
    noun = _NOUNS[query.flow]
    if len(query.accounts) == 1 and not wanted:
        noun = _ON_ITS_ACCOUNT.get((query.accounts[0].account_type, query.flow), noun)
    noun += "s" * (count != 1)
    links = [(_AT[query.flow] if each.link != "on" else "for", each.label) for each in wanted]
    return noun + _linked(links)


def _of_a_kind(subject: Subject, count: int) -> str:
    first, *rest = subject.label.split(" from ")
    said = " from ".join([_COUNTABLE.get(first, first), *rest]).split()
    return " ".join(word[:-1] if count == 1 and word in _PLURALS else word for word in said)


def spent_on(query: Query) -> str:
    """ " on groceries and at Corner Grocer"."""
    return _linked([(each.link, each.label) for each in query.selection.wanted])


def _linked(names: list[tuple[str, str]]) -> str:
    parts = [
        name if at and link == names[at - 1][0] else f"{link} {name}" for at, (link, name) in enumerate(names)
    ]
    return f" {listed(parts)}" if parts else ""


def narrowed(query: Query, found: Scan, *, with_time: bool = True) -> str:
    """All else that picks the entries out: " over $50.00 on your savings last month"."""
    selection, text = query.selection, ""
    if query.size:
        text += " in charges" if query.measure in ("total", "average", "share") and is_spent(query) else ""
        text += size_phrase(query.size, found.say)
    if selection.method and selection.method.found:
        text += f" by {selection.method.label}"
    if selection.excluded:
        text += f" apart from {listed(each.label for each in selection.excluded)}"
    where = scope(query.accounts, found.accounts)
    if "own_transfer" in selection.kinds and query.flow != "both":
        where = where.replace(" on ", " into " if query.flow == "in" else " out of ", 1)
    text += where
    return text + during(query.when, found) if with_time else text


def during(when: When, found: Scan) -> str:
    text = ""
    if when.weekdays:
        usual = {(5, 6): "weekends", (0, 1, 2, 3, 4): "weekdays"}.get(when.weekdays)
        text = f" on {usual or listed(WEEKDAYS[day] for day in when.weekdays)}"
    if when.periods:
        text += f" {listed(each.label for each in when.periods)}"
    elif found.begins:
        text += f" since {found.say.day(found.begins)}"
    if when.skipped:
        text += f", but not {listed((each.label for each in when.skipped), 'or')}"
    return text


def is_spent(query: Query) -> bool:
    return query.flow in ("spending", "purchases") and query.measure != "count"


def figure(query: Query, of: Sum) -> Decimal:
    return Decimal(of.count) if query.measure == "count" else of.net if query.measure == "net" else of.total


def shown(query: Query, value: Decimal, currency: str, say: Wording) -> str:
    """A figure, which may be a number of entries."""
    return f"{round(value, 1).normalize():,f}" if query.measure == "count" else say.money(value, currency)


def stated(query: Query, of: Sum, currency: str, found: Scan) -> str:
    """ "you spent $12.00 on dining in May", for any direction, total or count."""
    say, rest = found.say, narrowed(query, found)
    least = "" if found.is_whole(query) else "at least "
    if query.measure == "net":
        return f"your net{rest} was {say.money(of.net, currency)}"
    if query.measure == "count":
        return f"you had {least}{of.count:,} {things(query, of.count)}{rest}"
    amount = least + say.money(of.total, currency)
    if is_spent(query):
        return f"you spent {amount if of.count or least else 'nothing'}{spent_on(query)}{rest}"
    return f"your {things(query)}{rest} came to {amount}"


def group_name(query: Query, key: Key, say: Wording) -> str:
    if not isinstance(key, date):
        return _KIND_NAMES.get(key, key) if query.grouping == "kind" else key
    if query.grouping == "month":
        return month_name(key, say.today)
    return f"the week of {say.day(key)}" if query.grouping == "week" else say.day(key)


def group_link(query: Query) -> str:
    if query.grouping == "merchant":
        return "from" if query.flow == "in" else "at" if query.measure == "count" else "to"
    return (
        "on"
        if query.grouping in ("day", "weekday") or (query.grouping == "category" and query.flow != "in")
        else "in"
    )


def told(
    entry: Transaction, say: Wording, *, of: Query | None = None, dated: bool = True, with_status: bool = True
) -> str:
    """Without its name, where the query that it is `of` has just said that."""
    amount, name = say.money(abs(entry.amount), entry.currency), entry.description
    when = f" {say.when(say.day_of(entry.transaction_date))}" if dated else ""
    when += " (pending)" * (entry.status == "pending" and with_status)
    if name.lower().startswith(("transfer to ", "transfer from ", "payment to ", "payment from ")):
        return f"a {amount} {uncapitalized(name)}{when}"
    link = _LINKS.get(entry.transaction_type, "for") if entry.amount < 0 else "from"
    if entry.check_number and entry.amount < 0 and not holds_name(name, "check"):
        link = f"by check {entry.check_number} to"
    elif of and _is_its_name(of, name) and (entry.amount < 0 or of.flow == "in"):
        return f"{amount}{when}"
    return f"{amount} {link} {name}{when}"


def _is_its_name(query: Query, name: str) -> bool:
    return [each.label.rpartition(" from ")[2].lower() for each in query.selection.wanted] == [name.lower()]


def none_found(found: Scan) -> str:
    return hedged(f"I found no {things(found.query)}{narrowed(found.query, found)}.", found)


def in_and_out(sums: Mapping[str, Sum], say: Wording) -> str:
    ways = [(each.money_in, currency, "in") for currency, each in sums.items()]
    ways += [(each.money_out, currency, "out") for currency, each in sums.items()]
    return listed([f"{say.money(total, of)} {way}" for total, of, way in ways if total] or ["nothing"])


def place(rank: int) -> str:
    return _PLACES[rank] if rank < len(_PLACES) else f"{ordinal(rank)} "


def hedged(text: str, found: Scan) -> str:
    if found.is_whole():
        return text
    return f"Among those that I could see, {text if text.startswith('I ') else uncapitalized(text)}"
