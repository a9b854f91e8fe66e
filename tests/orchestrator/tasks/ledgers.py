"""A history in memory, and questions about it whose meaning is given as in the examples' files."""

import random
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

from core.bank_api import Account, Payment, Transaction
from core.tenants import Tenant
from orchestrator.bank.features import ALL_FEATURES
from orchestrator.bank.rows import Rows
from orchestrator.tasks.insights import insights
from orchestrator.tasks.kit.errand import Errand, Words
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.wording import Wording
from orchestrator.tasks.spending import spending
from orchestrator.tasks.transactions import transactions
from orchestrator.understanding.labelled import LabelledRequest, _requests
from orchestrator.understanding.meaning import Meaning, Span

NOW = datetime(2026, 6, 17, 15, tzinfo=UTC)
TENANT = Tenant.model_validate({"id": "t", "name": "Example Bank", "bank": {"url": "http://bank.invalid"}})
TASKS = {task.name: task for task in (transactions, spending, insights)}
ACCOUNTS = [
    Account(id=kind, account_number=f"340{at}", account_type=kind, balance=balance, currency="USD")
    for at, (kind, balance) in enumerate([("checking", 2000), ("savings", 9000), ("credit_card", -400)])
]
RENT = Payment(
    id="p",
    from_account_id="checking",
    recipient="Elm Rentals",
    amount=1200,
    currency="USD",
    frequency="monthly",
    status="scheduled",
    due_date=date(2026, 7, 2),
)


def row(day, description, amount, category, kind="purchase", account="checking", currency="USD", **more):
    return Transaction(
        id=f"{day} {description} {amount}",
        account_id=account,
        transaction_date=datetime(day.year, day.month, day.day, 16, tzinfo=UTC),
        transaction_type=kind,
        description=description,
        category=category,
        amount=Decimal(str(amount)),
        currency=currency,
        **more,
    )


def fourteen_months():
    chance, start, rows = random.Random(7), date(2025, 4, 1), []
    habits = [
        ("Fresh Market", "groceries", 0.2, 90, "checking"),
        ("Noodle House", "dining", 0.12, 35, "credit_card"),
        ("Corner Cafe", "dining", 0.25, 9, "checking"),
        ("Fuel Stop", "fuel", 0.12, 55, "checking"),
        ("Book Nook", "shopping", 0.05, 60, "credit_card"),
    ]
    for day in (start + timedelta(at) for at in range((NOW.date() - start).days)):
        for name, category, odds, most, account in habits:
            if chance.random() < odds:
                price = Decimal(chance.randint(most * 30, most * 100)) / 100
                rows.append(row(day, name, -price, category, account=account))
        streamly = "-15.99" if day > date(2026, 3, 1) else "-12.99"
        monthly = {
            1: [("Acme Payroll", 2100, "income", "deposit")],
            2: [("Elm Rentals", -1200, "rent", "payment")],
            6: [("Streamly", streamly, "subscriptions", "purchase", "credit_card")],
            9: [("Summit Gym", -35, "fitness", "purchase", "credit_card")],
            15: [("Acme Payroll", 2100, "income", "deposit")],
            16: [
                ("Transfer to savings", -300, "internal_transfer", "transfer"),
                ("Transfer from checking", 300, "internal_transfer", "transfer", "savings"),
            ],
            20: [
                ("Payment to credit card", -250, "internal_transfer", "payment"),
                ("Payment from checking", 250, "internal_transfer", "payment", "credit_card"),
            ],
            22: [("Metro Power", -70 - day.month * 3, "utilities", "payment")],
            28: [("Interest", "11.20", "interest", "interest", "savings")],
        }
        rows += [row(day, *each) for each in monthly.get(day.day, ())]
    rows += [
        row(date(2025, 8, 9), "Coastal Air", "-386.20", "travel", account="credit_card"),
        row(date(2025, 11, 5), "ATM withdrawal", -100, "cash", "withdrawal"),
        row(date(2025, 11, 5), "Out-of-network ATM fee", "-2.50", "fees", "fee"),
        row(date(2026, 2, 3), "Check 1042", -180, "other", "check"),
        row(date(2026, 5, 12), "Book Nook refund", "21.40", "shopping", "refund", "credit_card"),
        row(date(2026, 5, 19), "Gadget Barn", -649, "shopping", account="credit_card"),
        row(date(2026, 6, 10), "Transfer from Sam Lee", 60, "transfer", "transfer"),
    ]
    return rows


class _Bank:
    def __init__(self, rows):
        self._rows = sorted(rows, key=lambda each: each.transaction_date, reverse=True)

    async def page_of_transactions(self, query):
        start, end = query.get("start_date", "0"), query.get("end_date", "9")
        rows = [each for each in self._rows if start <= str(each.transaction_date.date()) <= end]
        at = int(query.get("cursor", 0))
        following = at + int(query["limit"])
        return _listing(rows[at:following], str(following) if following < len(rows) else None)


def _listing(rows, cursor=None):
    listing = Rows("rows", cursor)
    listing += rows
    return listing


def meaning_of(request):
    spans, at = [], 0
    for text, role in request.pieces:
        spans += [Span(role, at, at + len(text))] if role else []
        at += len(text)
    return Meaning(request.text, request.intent, request.act, tuple(request.marks), tuple(spans))


async def ask(
    rows, *lines, accounts=ACCOUNTS, payments=(RENT,), features=ALL_FEATURES, carried=0, confidence=1
):
    """Each line goes on from those before it. One without an intent is a detail that follows.

    The first `carried` were said of another task, and give only their account.
    """
    detail = LabelledRequest("detail", marks=frozenset({"follows"}))
    said = [meaning_of(_requests(each, detail)[0] if isinstance(each, str) else each) for each in lines]
    lists = {"accounts": accounts, "payments": payments, "payees": [], "disputes": []}
    bank = _Bank(rows)

    async def audited():
        return bank

    holdings = Holdings(
        "USD", features, TENANT.time_zone, audited, {name: _listing(lists[name]) for name in lists}
    )
    words = [Words(text=each.text, meaning=replace(each, confidence=confidence)) for each in said]
    words[:carried] = [each.restricted_to({"account"}) for each in words[:carried]]
    task = next((TASKS[each.intent] for each in reversed(said) if each.intent in TASKS), transactions)
    return await task.run(Errand(words, (), holdings, Wording(TENANT, NOW), None, None, None))
