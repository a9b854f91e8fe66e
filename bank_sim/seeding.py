"""Sets the bank's database up, and gives an empty bank its customers."""

import asyncio
import zlib
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from uuid import UUID, uuid4

from bank_sim import payments
from bank_sim.bank_data import AccountData, CardData, CustomerSeed, TransactionData, read_bank_data
from bank_sim.samples import sample_customers
from bank_sim.sign_in import code_matches, hash_code
from bank_sim.visit import Pool, Refusal, Visit
from core.bank_api import NewPayment
from core.database import Connection, connect_pool
from core.errors import BankerError
from core.migrate import migrate
from core.settings import Settings

_MIGRATIONS = Path(__file__).with_name("migrations")
_LOADING_SECONDS = 600
_SIGN_INS_SHOWN = 3
_Row = dict[str, object]


@dataclass(frozen=True)
class SampleSignIn:
    name: str
    account_number: str
    online_code: str


@dataclass(frozen=True)
class BankSummary:
    seeded: bool
    """False when the bank had its customers already."""
    sign_ins: list[SampleSignIn]
    """Codes are stored hashed, so these are the samples' or the given file's, where they work."""
    account_number_lengths: list[int]
    code_lengths: list[int]


@asynccontextmanager
async def open_bank_database(settings: Settings) -> AsyncIterator[Pool]:
    if not (url := settings.bank_database_url or settings.database_url):
        raise BankerError("Set BANKER_BANK_DATABASE_URL.")
    await migrate(url, _MIGRATIONS, "bank_migrations")
    async with await connect_pool(url, settings.database_pool_size) as pool:
        yield pool


async def prepare_bank(settings: Settings, bank_data: Path | None = None) -> BankSummary:
    """Loads the file's customers, or the samples, unless the bank has customers already."""
    now = datetime.now(UTC)
    customers = read_bank_data(bank_data) if bank_data else sample_customers(now)
    async with open_bank_database(settings) as pool, pool.acquire() as connection, connection.transaction():
        await connection.execute("SELECT pg_advisory_xact_lock(hashtext('seed'))", timeout=_LOADING_SECONDS)
        if empty := not await connection.fetchval("SELECT EXISTS (SELECT FROM customers)"):
            await _insert(connection, customers, now)
        [(number_lengths, code_lengths)] = await connection.fetch(
            """SELECT ARRAY(SELECT DISTINCT length(account_number) FROM accounts ORDER BY 1),
                      ARRAY(SELECT length FROM code_lengths ORDER BY 1)"""
        )
        sign_ins = await _working_sign_ins(connection, customers[:_SIGN_INS_SHOWN])
    return BankSummary(empty, sign_ins, number_lengths, code_lengths)


async def add_customers(pool: Pool, customers: Sequence[CustomerSeed], now: datetime | None = None) -> None:
    async with pool.acquire() as connection, connection.transaction():
        await _insert(connection, customers, now or datetime.now(UTC))


async def _working_sign_ins(connection: Connection, customers: list[CustomerSeed]) -> list[SampleSignIn]:
    working = []
    for customer in customers:
        number = customer.accounts[0].account_number
        code_hash = await connection.fetchval(
            """SELECT online_code_hash FROM customers JOIN accounts ON customer_id = customers.id
               WHERE account_number = $1""",
            number,
        )
        if await asyncio.to_thread(code_matches, code_hash, customer.online_code):
            name = f"{customer.first_name} {customer.last_name}"
            working.append(SampleSignIn(name, number, customer.online_code))
    return working


async def _insert(connection: Connection, customers: Sequence[CustomerSeed], now: datetime) -> None:
    code_hashes = await asyncio.to_thread(_hash_codes, customers)
    tables: dict[str, list[_Row]] = defaultdict(list)  # in the order that the foreign keys need
    scheduled = []
    for customer, code_hash in zip(customers, code_hashes, strict=True):
        customer_id = uuid4()
        details = customer.model_dump(exclude={"online_code", "payees", "accounts"})
        tables["customers"].append({"id": customer_id, "online_code_hash": code_hash, **details})
        tables["payees"] += [{"customer_id": customer_id, "name": payee.name} for payee in customer.payees]
        for account in customer.accounts:
            account_id = uuid4()
            terms = account.model_dump(exclude={"transactions", "cards", "scheduled_payments", "payment_due"})
            tables["accounts"].append(
                {"id": account_id, "customer_id": customer_id, **terms, **_bill(account)}
            )
            tables["transactions"] += _entries(account_id, account, now)
            tables["cards"] += _cards(account_id, account)
            visit = Visit(connection, customer_id, account_id, now)
            place = f"scheduled_payments of the account ending {account.account_number[-4:]}"
            scheduled += [(visit, place, payment) for payment in account.scheduled_payments]
    for table, rows in tables.items():
        if rows:
            records = (tuple(row.values()) for row in rows)
            await connection.copy_records_to_table(
                table, columns=list(rows[0]), records=records, timeout=_LOADING_SECONDS
            )
    await connection.execute(
        "INSERT INTO code_lengths SELECT unnest($1::integer[]) ON CONFLICT DO NOTHING",
        list({len(customer.online_code) for customer in customers}),
    )
    for visit, place, payment in scheduled:
        try:
            await payments.pay(visit, NewPayment(**payment.model_dump()))
        except Refusal as refusal:
            raise BankerError(
                f"In {place}, the payment to {payment.recipient} is refused. {refusal}"
            ) from None


def _hash_codes(customers: Sequence[CustomerSeed]) -> list[str]:
    with ThreadPoolExecutor(4) as threads:
        return list(threads.map(hash_code, (customer.online_code for customer in customers)))


def _bill(account: AccountData) -> _Row:
    bill = account.payment_due
    return {
        "due_date": bill and bill.date,
        "minimum_due": bill and bill.minimum,
        "statement_balance": bill and bill.statement_balance,
        "due_day": bill and bill.date.day,
        "instalment": bill and bill.minimum,
    }


def _entries(account_id: UUID, account: AccountData, now: datetime) -> Iterator[_Row]:
    def row(entry: TransactionData, balance: Decimal | None) -> _Row:
        return {"account_id": account_id, **entry.model_dump(), "balance_after": balance}

    entries, (opening, *balances) = account.history()
    if opening:
        began = min(entries[0].transaction_date, now) if entries else now - timedelta(days=180)
        first = TransactionData.model_construct(
            transaction_date=began - timedelta(days=1),
            transaction_type="opening",
            description="Opening balance",
            category="opening_balance",
            amount=opening,
        )
        yield row(first, opening)
    yield from map(row, entries, balances)
    yield from (row(entry, None) for entry in account.transactions if entry.status != "posted")


def _cards(account_id: UUID, account: AccountData) -> list[_Row]:
    credit = account.account_type == "credit_card"
    number = account.account_number
    last_four = number[-4:].zfill(4) if credit else f"{zlib.crc32(number.encode()) % 10_000:04}"
    default = [CardData(last_four=last_four)] if credit or account.account_type == "checking" else []
    return [
        {"account_id": account_id, "card_type": "credit" if credit else "debit", **card.model_dump()}
        for card in (default if account.cards is None else account.cards)
    ]
