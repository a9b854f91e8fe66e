"""The evaluator against a plain calculation that shares no code with it."""

import random
from datetime import date, timedelta
from decimal import Decimal

import pytest

from orchestrator.tasks.kit.filters import Selection, Size, Subject
from orchestrator.tasks.ledger.evaluator import Result
from orchestrator.tasks.ledger.query import Query, When
from orchestrator.understanding.amounts import AmountRange
from orchestrator.understanding.periods import Period
from tests.orchestrator.tasks.ledgers import ACCOUNTS, row

START = date(2025, 12, 1)
ALL_ACCOUNTS = [*ACCOUNTS, ACCOUNTS[0].model_copy(update={"id": "loan", "account_type": "loan"})]
# Description, category, the bank's type, sign, and what a person would call it.
SORTS = [
    ("Fuel Stop", "fuel", "purchase", -1, "purchase"),
    ("Noodle House", "dining", "purchase", -1, "purchase"),
    ("Corner Cafe", "dining", "purchase", -1, "purchase"),
    ("Noodle House", "dining", "refund", 1, "refund"),
    ("Elm Rentals", "rent", "payment", -1, "bill"),
    ("Monthly fee", "fees", "fee", -1, "fee"),
    ("ATM withdrawal", "cash", "withdrawal", -1, "atm"),
    ("Check 1042", "other", "check", -1, "check"),
    ("Acme Payroll", "income", "deposit", 1, "pay"),
    ("Interest", "interest", "interest", 1, "interest"),
    ("Interest charged", "interest", "interest", -1, "interest"),
    ("Sweep", "internal_transfer", "transfer", -1, "own"),
    ("Sweep", "internal_transfer", "payment", 1, "own"),
    ("Opening balance", "opening_balance", "opening", 1, "opening"),
]
SUBJECTS = [
    *(("merchants", name) for name in ("Fuel Stop", "Noodle House", "Elm Rentals", "Nowhere")),
    *(("categories", name) for name in ("dining", "fuel", "rent")),
    *(("kinds", name) for name in ("fee", "refund", "atm", "check", "pay", "interest")),
]


def ledger(chance):
    rows = []
    for _ in range(chance.randrange(120)):
        name, category, kind, sign, called = chance.choice(SORTS)
        day, amount = START + timedelta(chance.randrange(90)), sign * Decimal(chance.randint(1, 9999)) / 100
        account, currency = chance.choice(ALL_ACCOUNTS).id, chance.choice(["USD", "USD", "EUR"])
        status = chance.choice(["posted", "posted", "posted", "pending", "declined"])
        rows.append((day, row(day, name, amount, category, kind, account, currency, status=status), called))
    return sorted(rows, key=lambda each: each[0], reverse=True)


def some(chance, options):
    return chance.sample(options, chance.choice([0, 0, 1, 2]))


def periods(chance):
    starts = [START + timedelta(days) for days in some(chance, range(90))]
    return tuple(Period(start, start + timedelta(chance.randrange(45)), "") for start in starts)


def is_asked_for(query, wanted, excluded, day, entry, called):
    facts = {("merchants", entry.description), ("categories", entry.category), ("kinds", called)}
    flows = {
        "both": True,
        "in": entry.amount > 0,
        "out": entry.amount < 0,
        "spending": entry.amount < 0 and called != "own",
        "purchases": called == "purchase",
    }
    within = [
        [each.start <= day <= each.end for each in those]
        for those in (query.when.periods, query.when.skipped)
    ]
    is_everything = query.flow == "both" and query.own_money and not wanted
    is_loan_wanted = query.accounts or is_everything or {("kinds", "fee"), ("kinds", "interest")} & {*wanted}
    return (
        flows[query.flow]
        and entry.status != "declined"
        and (entry.account_id != "loan" or is_loan_wanted)
        and called != "opening"
        and (called != "own" or query.own_money)
        and (not wanted or facts & {*wanted})
        and not facts & {*excluded}
        and (not within[0] or any(within[0]))
        and not any(within[1])
        and (not query.accounts or entry.account_id in [each.id for each in query.accounts])
        and (not query.size or (entry.currency == "USD" and 10 <= abs(entry.amount) <= 60))
    )


def sums(entries, status="posted"):
    amounts = [entry.amount for entry in entries if entry.status == status]
    return len(amounts), sum(each for each in amounts if each > 0), -sum(each for each in amounts if each < 0)


@pytest.mark.parametrize("seed", range(10))
def test_it_agrees_with_a_plain_calculation(seed):
    chance = random.Random(seed)
    for _ in range(40):
        rows, wanted, excluded = ledger(chance), some(chance, SUBJECTS), some(chance, SUBJECTS)
        query = Query(
            chance.choice(["both", "in", "out", "spending", "purchases"]),
            Selection(
                *(tuple(Subject(**{part: (name,)}) for part, name in each) for each in (wanted, excluded))
            ),
            tuple(some(chance, ALL_ACCOUNTS)),
            chance.choice([None, None, Size(AmountRange(Decimal(10), Decimal(60)), "USD", False)]),
            chance.random() < 0.5,
            When(periods(chance), periods(chance)[:1]),
            chance.choice(["total", "list"]),
            grouping=chance.choice(["month", "week", "day", "merchant", None, None]),
            limit=chance.randint(1, 6),
        )
        result, page = Result(query, frozenset(["loan"])), chance.randint(1, 50)
        for at in range(0, len(rows), page):
            result.add([each[:2] for each in rows[at : at + page]])

        fitting = [each[1] for each in rows if is_asked_for(query, wanted, excluded, *each)]
        pending = [entry for entry in fitting if entry.status == "pending"]
        assert result.pending == pending
        assert {
            currency: (of.count, of.money_in, of.money_out) for currency, of in result.pending_sums.items()
        } == {
            each.currency: sums([entry for entry in pending if entry.currency == each.currency], "pending")
            for each in pending
        }
        if query.measure == "total" or query.grouping:
            fitting = [entry for entry in fitting if entry.status == "posted"]
        assert result.count == len(fitting)
        assert result.latest == fitting[: query.limit]
        assert result.earliest == fitting[::-1][: query.limit]
        assert {*result.tallies} == {entry.currency for entry in fitting}
        for currency, tally in result.tallies.items():
            its = [entry for entry in fitting if entry.currency == currency]
            sizes = sorted(abs(entry.amount) for entry in its)
            assert (tally.sum.count, tally.sum.money_in, tally.sum.money_out) == sums(its)
            assert [abs(each.amount) for each in tally.smallest] == sizes[: query.limit]
            assert [abs(each.amount) for each in tally.largest] == sizes[::-1][: query.limit]
            pattern, groups = {"month": "%Y %m", "week": "%G %V", "day": "%F"}.get(query.grouping), {}
            for entry in its if query.grouping else ():
                groups.setdefault(
                    f"{entry.transaction_date:{pattern}}" if pattern else entry.description, []
                ).append(entry)
            assert {
                f"{key:{pattern}}" if pattern else key: (of.count, of.money_in, of.money_out)
                for key, of in tally.groups.items()
            } == {key: sums(entries) for key, entries in groups.items()}
