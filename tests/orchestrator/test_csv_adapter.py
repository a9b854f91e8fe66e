"""The example adapter by itself, and with the real banker and doctor in front of it."""

import csv
import os
import shutil
import sys
from pathlib import Path
from zoneinfo import ZoneInfo

import httpx
import pytest

from core.processes import Child, free_port
from core.tenants import BankConnection
from examples.csv_adapter import adapter
from examples.csv_adapter.csv_files import Account, BadExport, Transaction, read
from orchestrator.bank_check import check_bank
from tests.orchestrator.tasks.adapters import told
from tests.orchestrator.visits import Visit

ROOT = Path(__file__).parents[2]
EXPORTS = ROOT / "examples/csv_adapter/exports"
SECRET, ZONE = "the gateway's own secret", "America/Chicago"
RENEE, TOMAS = ("7300114520", "4417"), ("7300225931", "8203")


@pytest.fixture(scope="module")
async def connection(tmp_path_factory):
    port = free_port()
    command = [sys.executable, "-m", adapter.__name__, str(EXPORTS), "--time-zone", ZONE, "--port", str(port)]
    environment = os.environ | {"CLIENT_SECRET": SECRET, "PYTHONPATH": str(ROOT)}
    child = Child("The adapter", command, log=tmp_path_factory.mktemp("adapter") / "log", env=environment)

    async def announced():
        return "running on" in child.log.read_text()

    try:
        await child.wait_until(announced)
        yield {"url": f"http://127.0.0.1:{port}", "client_secret": SECRET, "timeout_seconds": 20}
    finally:
        await child.stop()


@pytest.fixture
async def visit(stage, connection):
    visit = await Visit.begin(stage, connection["url"], signed_in=False, bank=connection, time_zone=ZONE)
    visit.account, visit.code = RENEE
    assert "Renée" in (await visit.sign_in()).text
    return visit


@pytest.fixture
async def http():
    transport = httpx.ASGITransport(adapter.create_app(EXPORTS, SECRET, ZoneInfo(ZONE)))
    headers = {"X-Client-Secret": SECRET}
    async with httpx.AsyncClient(transport=transport, base_url="http://adapter/api", headers=headers) as http:
        yield http


async def log_in(http, number, code):
    answer = await http.post("/login", json={"account_number": number, "online_code": code})
    http.headers["Authorization"] = f"Bearer {answer.json().get('token')}"
    return answer


async def test_the_banker_tells_balances_and_spending(visit):
    assert "$1,843.27" in await told(visit, "What's my checking balance?")
    assert "$154.25" in await told(visit, "How much did I spend on groceries in May 2026?")


async def test_the_banker_reads_back_no_transfer(visit):
    assert not (await visit.say("Move $50 from checking to savings")).confirmation


@pytest.mark.parametrize("sign_in", [None, RENEE])
async def test_the_doctor_passes_it_and_says_what_to_add_next(connection, sign_in):
    findings = await check_bank(BankConnection(**connection), sign_in)
    assert [finding for finding in findings if not finding.ok] == []
    assert all(finding.verdict == "note" for finding in findings if finding.name.startswith("Feature"))
    assert findings[-1].detail.startswith("Add GET /api/customer/profile")


async def test_pages_cover_a_period_of_the_customers_own_transactions(http):
    await log_in(http, *RENEE)
    query, days = {"start_date": "2026-05-15", "end_date": "2026-06-01", "time_zone": ZONE, "limit": 2}, []
    for cursor, following in [("0", "2"), ("2", "4"), ("4", None)]:
        page = (await http.get("/transactions", params=query | {"cursor": cursor})).json()
        assert page["next_cursor"] == following
        days += [row["transaction_date"][5:10] for row in page["transactions"]]
    assert days == ["06-01", "05-31", "05-19", "05-15", "05-15"]
    hers = (await http.get("/accounts")).json()["accounts"][0]["id"]
    await log_in(http, *TOMAS)
    assert (await http.get("/transactions", params={"account_id": hers})).json()["transactions"] == []
    assert [row["balance"] for row in (await http.get("/accounts")).json()["accounts"]] == ["405.10"]


@pytest.mark.parametrize("numbers", [(RENEE[0], "7300118864"), ("999", "999")])
async def test_five_wrong_codes_lock_a_customer_and_an_unknown_account_alike(http, numbers):
    assert [(await log_in(http, numbers[at % 2], "0000")).status_code for at in range(5)] == [401] * 5
    locked = await log_in(http, numbers[0], RENEE[1])
    assert locked.status_code == 429 and 0 < int(locked.headers["Retry-After"]) <= 900
    assert (await log_in(http, *TOMAS)).status_code == 200


async def test_a_token_expires(http, monkeypatch):
    monkeypatch.setattr(adapter, "TOKEN_SECONDS", -1)
    assert (await log_in(http, *RENEE)).status_code == 200
    assert (await http.get("/accounts")).json()["code"] == "not_signed_in"


@pytest.mark.parametrize(
    ("encoding", "delimiter", "amount"),
    [
        ("utf-8-sig", ",", lambda amount: f"${amount:,.2f}" if amount > 0 else f"(${-amount:,.2f})"),
        ("cp1252", ";", lambda amount: f"{amount:g}".replace(".", ",")),
        ("utf-16", "\t", lambda amount: f"{amount:g}"),
    ],
)
def test_a_file_that_excel_saved_reads_like_a_clean_one(tmp_path, encoding, delimiter, amount):
    clean = list(read(EXPORTS / "transactions.csv", Transaction))
    with (tmp_path / "saved.csv").open("w", encoding=encoding, newline="") as file:
        sheet = csv.writer(file, delimiter=delimiter)
        sheet.writerow([*Transaction.model_fields, ""])
        for row in clean:
            day = row.transaction_date
            shown = {
                "transaction_date": f"{day.month}/{day.day}/{day.year}",
                "amount": amount(float(row.amount)),
            }
            sheet.writerow([*(row.model_dump() | shown).values(), ""])
        sheet.writerow([""] * 7)
    assert list(read(tmp_path / "saved.csv", Transaction)) == clean


def test_a_routing_number_gets_its_leading_zero_back(tmp_path):
    (tmp_path / "a.csv").write_text((EXPORTS / "accounts.csv").read_text().replace("990001232", "10000003"))
    assert next(read(tmp_path / "a.csv", Account)).routing_number == "010000003"


@pytest.mark.parametrize(
    ("name", "good", "bad", "fault"),
    [
        ("customers", "$argon2id", "4417", "line 2, column code_hash"),
        ("accounts", "7300118864", "7.30012E+09", "line 3, column account_number"),
        ("accounts", "7300118864", "7300114520", "line 3, column account_number: an earlier line"),
        ("accounts", "C-1002", "C-9", "line 5, column customer_id: no other file"),
        ("accounts", "1843.27", "", "line 2, column balance: Field required"),
        ("transactions", "-64.20", "64.2O", "line 5, column amount"),
        ("transactions", "2026-05-19", "19/5/2026", "line 9, column transaction_date"),
        ("transactions", "Pantry Lane", '"Pantry Lane', "line 9, "),
        ("transactions", "purchase,dining", "purchase,dining,x", "line 6, column 7"),
        ("transactions", "category", "status", "line 2, column status"),
    ],
)
def test_a_fault_is_named_by_file_line_and_column(tmp_path, name, good, bad, fault):
    path = shutil.copytree(EXPORTS, tmp_path / "exports") / f"{name}.csv"
    path.write_text(path.read_text().replace(good, bad))
    with pytest.raises(BadExport, match=f"{name}.csv, {fault}"):
        adapter.create_app(path.parent, SECRET, ZoneInfo(ZONE))
