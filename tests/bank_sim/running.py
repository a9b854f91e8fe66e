"""A real simulator in the test's own process, with a clock that the test moves."""

import secrets
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import asyncpg

from bank_sim.bank_data import CustomerSeed
from bank_sim.payments import pay_what_is_due
from bank_sim.seeding import add_customers
from bank_sim.server import serve_in_background
from bank_sim.settings import BankSettings
from bank_sim.visit import Pool
from core.settings import Settings


class Clock:
    def __init__(self):
        self.ahead = timedelta()

    def __call__(self):
        return datetime.now(UTC) + self.ahead

    def advance(self, **span):
        self.ahead += timedelta(**span)


@dataclass
class RunningBank:
    url: str
    pool: Pool
    clock: Clock

    async def add_customer(self, **fields):
        """A customer as in a bank data file. Accounts without a number get a fresh one of ten digits."""
        default_accounts = [
            {"account_type": "checking", "balance": "2450.75"},
            {"account_type": "savings", "balance": "9100.00"},
        ]
        accounts = [
            {"account_number": str(10**9 + secrets.randbelow(9 * 10**9))} | account
            for account in fields.pop("accounts", default_accounts)
        ]
        defaults = {
            "first_name": "Robin",
            "last_name": "Tester",
            "online_code": "7315",
            "payees": [{"name": "Lakeside Electric"}, {"name": "Maria Lopez"}],
        }
        customer = CustomerSeed.model_validate(defaults | fields | {"accounts": accounts})
        await add_customers(self.pool, [customer])
        return customer

    async def balances(self, customer):
        rows = await self.pool.fetch(
            "SELECT balance FROM accounts WHERE account_number = ANY ($1) ORDER BY position",
            [account.account_number for account in customer.accounts],
        )
        return [str(row["balance"]) for row in rows]

    async def pay_what_is_due(self):
        await pay_what_is_due(self.pool, self.clock)


@asynccontextmanager
async def running_bank(database_url, **bank_settings):
    clock = Clock()
    settings = Settings(bank_database_url=database_url)
    async with serve_in_background(settings, BankSettings(**bank_settings), clock=clock) as (url, pool):
        yield RunningBank(url, pool, clock)


async def empty_database(servers):
    """The address of a schema of its own, for tests that move the clock or need an empty bank."""
    schema = f"bank_{secrets.token_hex(6)}"
    connection = await asyncpg.connect(servers.bank_database_url)
    await connection.execute(f"CREATE SCHEMA {schema}")
    await connection.close()
    return (
        f"{servers.bank_database_url}{'&' if '?' in servers.bank_database_url else '?'}search_path={schema}"
    )
