"""A customer of a running demo's bank whom no other test shares."""

import secrets
from dataclasses import dataclass
from typing import NamedTuple

import asyncpg

from bank_sim.bank_data import CustomerSeed
from bank_sim.seeding import add_customers, open_bank_database
from core.settings import Settings


class Standing(NamedTuple):
    balance: str
    city: str
    card: str


@dataclass
class DemoCustomer:
    settings: Settings
    account_number: str
    online_code: str = "6047"

    @classmethod
    async def add(cls, settings, balance, payees=("Maria Lopez",), transactions=()):
        customer = cls(settings, str(10**9 + secrets.randbelow(9 * 10**9)))
        data = CustomerSeed(
            first_name="Noor",
            last_name="Example",
            online_code=customer.online_code,
            city="Dayton",
            phone="+19375550188",
            payees=[{"name": name} for name in payees],
            accounts=[
                {
                    "account_number": customer.account_number,
                    "account_type": "checking",
                    "balance": balance,
                    "transactions": transactions,
                }
            ],
        )
        async with open_bank_database(settings) as pool:
            await add_customers(pool, [data])
        return customer

    async def standing(self):
        query = """SELECT balance::text, city, cards.id::text FROM accounts
                   JOIN customers ON customers.id = customer_id JOIN cards ON account_id = accounts.id
                   WHERE account_number = $1 AND status = 'active'"""
        return Standing(*await self._row(query))

    async def one_time_code(self):
        return (await self._row(f"SELECT code FROM one_time_codes WHERE {_THEIR_OPEN_CODE}"))[0]

    async def wrong_code(self):
        return f"{(int(await self.one_time_code()) + 1) % 10**6:06}"

    async def set_code(self, code):
        """So that a test which speaks it always speaks the same."""
        await self._row(f"UPDATE one_time_codes SET code = $2 WHERE {_THEIR_OPEN_CODE}", code)

    async def _row(self, query, *values):
        connection = await asyncpg.connect(self.settings.bank_database_url)
        try:
            return await connection.fetchrow(query, self.account_number, *values)
        finally:
            await connection.close()


_THEIR_OPEN_CODE = (
    "status = 'open' AND customer_id = (SELECT customer_id FROM accounts WHERE account_number = $1)"
)
