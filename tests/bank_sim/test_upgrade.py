import shutil
from pathlib import Path

import asyncpg
import httpx

import bank_sim
from bank_sim.sign_in import hash_code
from core.migrate import migrate
from tests.bank_sim.running import empty_database, running_bank


async def first_release(servers, folder, rows):
    """The address of a database that it made."""
    url = await empty_database(servers)
    shutil.copy(Path(bank_sim.__file__).with_name("migrations") / "0001_bank.sql", folder)
    await migrate(url, folder, "bank_migrations")
    connection = await asyncpg.connect(url)
    await connection.execute(rows)
    await connection.close()
    return url


async def test_an_address_that_the_first_release_changed_counts_as_new(servers, tmp_path):
    url = await first_release(
        servers,
        tmp_path,
        """INSERT INTO customers (id, first_name, last_name, online_code_hash, created_at, updated_at)
           VALUES (gen_random_uuid(), 'Moved', 'A', '', '2026-05-01', '2026-06-01T12:00Z'),
                  (gen_random_uuid(), 'Stayed', 'B', '', '2026-05-01', '2026-05-01')""",
    )
    async with running_bank(url) as bank:
        rows = await bank.pool.fetch("SELECT address_changed_at FROM customers ORDER BY first_name")
    assert [row[0] and row[0].isoformat() for row in rows] == ["2026-06-01T12:00:00+00:00", None]


async def test_the_first_releases_ledger_and_payments_carry_on(servers, tmp_path):
    ada, checking, card = (f"00000000-0000-0000-0000-00000000000{number}" for number in "123")
    rows = f"""
        INSERT INTO customers (id, first_name, last_name, online_code_hash)
        VALUES ('{ada}', 'Ada', 'Test', '{hash_code("1234")}');
        INSERT INTO accounts (id, customer_id, account_number, account_type, currency, balance)
        VALUES ('{checking}', '{ada}', '111', 'checking', 'USD', 100),
               ('{card}', '{ada}', '222', 'credit_card', 'USD', 0);
        INSERT INTO transactions (
            account_id, transaction_date, transaction_type, description, category, amount, balance_after)
        VALUES ('{checking}', '2026-05-01', 'deposit', 'Pay', 'income', 100, 100);
        INSERT INTO cards (account_id, card_type, last_four) VALUES ('{card}', 'credit', '0222');
        INSERT INTO payments (customer_id, reference, from_account_id, recipient_id, recipient, amount,
                              currency, frequency, due_date, day_of_month, time_zone, due_at)
        VALUES ('{ada}', 'P-1', '{checking}', '{card}', 'credit card', 30,
                'USD', 'monthly', current_date - 1, extract(day FROM current_date - 1), 'UTC', now())"""
    async with (
        running_bank(await first_release(servers, tmp_path, rows)) as bank,
        httpx.AsyncClient(base_url=f"{bank.url}/api", timeout=60, trust_env=False) as http,
    ):
        await bank.pay_what_is_due()
        token = (await http.post("/login", json={"account_number": "111", "online_code": "1234"})).json()
        http.headers["Authorization"] = f"Bearer {token['token']}"
        accounts, entries, [payment], [plastic] = [
            (await http.get(f"/{name}")).json()[name]
            for name in ("accounts", "transactions", "payments", "cards")
        ]
    assert [account["available_balance"] for account in accounts] == ["70.00", "30.00"]
    assert [(e["status"], e["balance_after"]) for e in entries] == [("posted", "70.00"), ("posted", "100.00")]
    assert (payment["status"], payment["to_account_id"], payment["skipped_dates"]) == ("scheduled", card, [])
    assert (plastic["last_four"], plastic["arrives_by"]) == ("0222", None)
