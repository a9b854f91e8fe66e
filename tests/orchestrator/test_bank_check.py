"""`banker doctor --bank`, against the simulator and against adapters that differ from it."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

import pytest
from aiohttp import ClientSession, web

from bank_sim.app import create_app
from bank_sim.samples import sample_customers
from bank_sim.seeding import add_customers
from core.bank_api import Feature
from core.tenants import BankConnection
from orchestrator.bank_check import check_bank
from orchestrator.bank_check.catalogue import OFFERS
from tests.bank_sim.running import empty_database, running_bank
from tests.orchestrator.tasks.adapters import Adapter
from tests.orchestrator.visits import serving

SECRET = "the gateway's secret"
JORDAN, SAM = ("5100274183", "2580"), ("5100381592", "739146")
MISSING = [(404, "<h1>Not Found</h1>"), (405, {"detail": "no"}), (501, {"error": "No.", "code": "no"})]
CODES, FEATURES = "/api/one-time-codes", "/api/features"
FIRST_RELEASE = {
    "profile",
    "payees",
    "transfers",
    "one_time_codes",
    "cards",
    "payments",
    "disputes",
    "profile_changes",
}
LATER_ROUTES = dict.fromkeys(
    [FEATURES, "/api/statements", "/api/autopay", "/api/stop", "/api/travel"], MISSING[0]
)


class GuardedAdapter(Adapter):
    """`guarded`, it checks the token before it looks for a route, as some frameworks do."""

    guarded = False

    async def handle(self, request):
        if self.guarded and request.path not in ("/api/login", FEATURES):
            headers = {name: request.headers.get(name, "") for name in ("Authorization", "X-Client-Secret")}
            async with self._http.get(f"{self._bank_url}/api/balance", headers=headers) as answer:
                if answer.status != 200:
                    return web.Response(status=answer.status)
        return await super().handle(request)


@pytest.fixture(scope="module")
async def bank(servers):
    async with running_bank(await empty_database(servers), bank_client_secret=SECRET) as bank:
        await add_customers(bank.pool, sample_customers(datetime.now(UTC)))
        yield bank


@pytest.fixture
async def adapter(bank):
    async with ClientSession() as http:
        adapter = GuardedAdapter(bank.url, http)
        async with serving(adapter.handle) as adapter.url:
            yield adapter


async def check(url, sign_in=JORDAN, secret=SECRET):
    findings = await check_bank(BankConnection(url=url, client_secret=secret, timeout_seconds=20), sign_in)
    return [f"{finding.verdict} {finding.name}: {finding.detail}" for finding in findings]


def starting(lines, start):
    return [line for line in lines if line.startswith(start)]


def unlocked(lines):
    return {line.split()[2].rstrip(":") for line in starting(lines, "ok Feature")}


def test_the_catalogue_has_every_feature_with_real_routes_as_the_docs_give_them():
    assert set(OFFERS) == set(get_args(Feature))
    paths = create_app().openapi()["paths"]
    served = {f"{method.upper()} {re.sub('{.*}', '{id}', path)}" for path in paths for method in paths[path]}
    page = (Path(__file__).parents[2] / "docs/bank-api.md").read_text().splitlines()
    for name, offer in OFFERS.items():
        assert {route.partition("?")[0] for route in offer.routes} <= served
        row = starting(page, f"| `{name}` |")[0]
        assert all(f"`{route}`" in row for route in offer.routes) and offer.gain in row, name


@pytest.mark.parametrize("sign_in", [None, JORDAN, SAM])
async def test_the_simulator_has_every_feature_and_nothing_in_it_changes(bank, sign_in):
    async def contents():
        tables = "customers accounts transactions payees payments cards disputes one_time_codes notices"
        names = [*tables.split(), "stop_payments", "travel_notices"]
        return [await bank.pool.fetch(f"SELECT * FROM {name}") for name in names]

    before = await contents()
    lines = await check(bank.url, sign_in)
    assert lines == starting(lines, "ok") and unlocked(lines) == set(OFFERS)
    assert await contents() == before


async def test_a_bank_that_wants_a_secret_says_so(bank):
    [line] = await check(bank.url, secret=None)
    assert line.startswith("FAIL") and "--tenant" in line


async def test_an_adapter_that_accepts_anything_fails_and_gets_no_change():
    paths = set()

    async def answer(request):
        paths.add(request.path if request.method != "GET" else "")
        return web.json_response({"token": "t", "accounts": []})

    async with serving(answer) as url:
        answers, *others = await check(url)
    assert answers.startswith("ok") and len(starting(others, "FAIL")) == len(others) == 4
    assert {path for path in paths if "no-such" not in path} == {"", "/api/login", "/api/token"}


@pytest.mark.parametrize("guarded", [False, True])
async def test_an_adapter_for_the_first_release_passes_with_what_its_routes_imply(adapter, guarded):
    adapter.guarded, adapter.answers = guarded, LATER_ROUTES
    adapter.edits["/api/transactions"] = lambda body, _: [row.pop("status") for row in body["transactions"]]
    adapter.change("login", customer_id=None)
    lines = await check(adapter.url)
    assert not starting(lines, "FAIL") and unlocked(lines) == FIRST_RELEASE
    [following] = starting(lines, "note Next")
    assert "Add GET /api/transactions?status=pending,declined, and name pending and the features" in following
    assert unlocked(await check(adapter.url, None)) == (set() if guarded else FIRST_RELEASE)


@pytest.mark.parametrize("guarded", [False, True])
@pytest.mark.parametrize("answer", MISSING)
async def test_a_declared_feature_that_lacks_a_route_fails(adapter, guarded, answer):
    adapter.guarded, adapter.answers = (
        guarded,
        {"/api/cards/": answer, "/api/statements": answer, CODES: answer},
    )
    statements, codes, cards = starting(await check(adapter.url), "FAIL")
    assert "statements: GET /api/features names it, but it lacks GET /api/statements and" in statements
    assert "lacks POST /api/one-time-codes/{id}/check." in codes
    assert "lacks POST /api/cards/{id}/freeze, " in cards


async def test_a_route_that_is_not_declared_is_pointed_out(adapter):
    adapter.answers = {FEATURES: (200, {"features": ["payees", "card", "autopay"]})}
    adapter.change("login", customer_id=None)
    lines = await check(adapter.url)
    assert unlocked(lines) == {"payees"}
    assert starting(lines, "FAIL") == [
        "FAIL GET /api/features: 'card' is no feature, and is passed over.",
        "FAIL Feature autopay: It also needs the feature payments.",
    ]
    assert starting(lines, "note Feature cards is off: Its routes are there")
    assert starting(lines, "note Next: Name profile at")
    assert starting(lines, "note The sign-in has no customer_id")


async def test_a_feature_that_changes_something_needs_operations(adapter):
    adapter.answers = {"/api/operations": MISSING[0], FEATURES: (200, {"features": ["payees", "cards"]})}
    [fault] = starting(await check(adapter.url), "FAIL")
    assert "Feature cards" in fault and "lacks GET /api/operations" in fault


async def test_each_odd_value_is_named_by_its_field(adapter):
    odd = {
        "savings": {"account_type": "brokerage", "interest_rate": "3%", "routing_number": "71000000"},
        "checking": {"payment_due": {"date": "soon", "minimum": "1"}},
        "credit_card": {"available_balance": "4000.00"},
        "loan": {"balance": "900.00", "payoff_amount": "-905.00"},
    }
    adapter.edits["/api/accounts"] = lambda body, _: [
        row.update(odd.get(row["account_type"], {})) for row in body["accounts"]
    ]
    adapter.change("cards", {"card_type": "debit"}, status="melted")
    adapter.change("payments", {"amount": "59.99"}, skipped_dates=["never"], amount=59.99)
    adapter.change("statements", end_date=None)
    adapter.change("transactions", {"status": "pending"}, status="reversed")
    faults = starting(await check(adapter.url), "FAIL")
    expected = [
        "accounts: account_type is 'brokerage', which is none of checking, savings, credit_card, loan,",
        "accounts: interest_rate is '3%', and is taken as left out.",
        "accounts: routing_number is '71000000', not nine digits",
        "accounts: payment_due.date can't be read, so payment_due is left out.",
        "accounts: available_balance looks like the credit that is left.",
        "accounts: balance is above zero",
        "accounts: payoff_amount is below zero",
        "cards: status is 'melted'",
        "payments: skipped_dates is ['never']",
        "payments: amount is 59.99, and is taken as '59.99'",
        "statements: end_date can't be read, so its row is left out.",
        "transactions?status=pending,declined: status is 'reversed'",
    ]
    assert [len(starting(faults, f"FAIL GET /api/{fault}")) for fault in expected] == [1] * len(expected)


async def test_a_status_filter_that_is_ignored_and_a_file_that_is_no_pdf_fail(adapter):
    adapter.change("transactions", {"status": "pending"}, status="posted")
    adapter.change("statements", id="x")
    adapter.answers = {"/api/statements/x/file": (200, "<h1>Sign in</h1>")}
    ignored, no_pdf = starting(await check(adapter.url), "FAIL")
    assert "It gave posted ones" in ignored and no_pdf.startswith("FAIL A statement's file")


@pytest.mark.parametrize(("result", "faults"), [("expired", 0), ("passed", 1)])
async def test_one_time_codes_are_checked_without_sending_one(adapter, result, faults):
    adapter.answers = {CODES: (200, {"result": result})}
    assert len(starting(await check(adapter.url), "FAIL A one-time code")) == faults
    assert f"POST {CODES}" not in adapter.calls


@pytest.mark.parametrize(
    ("missing", "verdicts"),
    [(["login"], ["note", "ok"]), (["token"], ["ok", "note"]), (["login", "token"], ["FAIL", "note"])],
)
async def test_one_way_to_sign_in_is_enough(adapter, missing, verdicts):
    adapter.answers = {f"/api/{route}": MISSING[0] for route in missing}
    assert [line.split()[0] for line in (await check(adapter.url, None))[2:4]] == verdicts
