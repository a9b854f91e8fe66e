"""The Bank API's client, against the simulator and against banks that misbehave."""

import asyncio
import ssl
from contextlib import asynccontextmanager
from datetime import date, timedelta
from decimal import Decimal

import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import TestServer

from core.bank_api import ProfileChange
from core.processes import free_port
from core.tenants import Tenant
from orchestrator.bank import (
    BankRefused,
    BankUnavailable,
    CodeLocked,
    OutcomeUnknown,
    Unauthorized,
    open_bank_client,
)
from tests.bank_sim.running import running_bank

SECRET = "the gateway's secret"


def tenant_at(url, **bank):
    connection = {"url": str(url), "client_secret": SECRET, "timeout_seconds": 20} | bank
    return Tenant(id="test", name="Test", bank=connection)


@pytest.fixture(scope="module")
async def bank(servers):
    async with running_bank(servers.bank_database_url, bank_client_secret=SECRET) as bank:
        yield bank


@pytest.fixture(scope="module")
async def banks():
    async with open_bank_client() as banks:
        yield banks


async def signed_in(banks, bank, **fields):
    customer, tenant = await bank.add_customer(**fields), tenant_at(bank.url)
    token = (await banks.login(tenant, customer.accounts[0].account_number, customer.online_code)).token
    return banks.customer(tenant, token)


@asynccontextmanager
async def bank_that(answer, **server_options):
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", answer)
    server = TestServer(app)
    await server.start_server(**server_options)
    try:
        yield server.make_url("")
    finally:
        await server.close()


async def test_every_change_reaches_the_bank(banks, bank):
    mine = await signed_in(banks, bank)
    [card] = await mine.cards()
    assert (await mine.transfer("a", None, "savings", Decimal("1E+2"))).balance_after == Decimal("2350.75")
    due = bank.clock().date() + timedelta(days=5)
    payment = await mine.pay("b", None, "Maria Lopez", Decimal(5), due, "monthly")
    assert await mine.scheduled_payments() == [payment]
    assert (await mine.cancel_payment("c", payment.id)).status == "cancelled"
    assert (await mine.freeze_card("d", card.id)).status == "frozen"
    assert await mine.unfreeze_card("e", card.id) == card
    assert [(await mine.replace_card("f", card.id, "lost")).card] == await mine.cards()
    assert [await mine.dispute("g", None, "fraud")] == await mine.disputes()
    assert await mine.update_profile("h", ProfileChange(city="Oslo")) == await mine.profile()
    assert (await mine.operation("a")).status == "completed"
    assert await mine.operation("never-used") is None
    with pytest.raises(BankRefused) as refusal:
        await mine.transfer("i", None, "savings", Decimal(99_999))
    assert refusal.value.code == "insufficient_funds"


async def test_transactions_are_gathered_across_pages(banks, bank):
    entries = [{"transaction_date": "2024-03-01T12:00:00Z", "description": "Shop", "amount": "-1"}] * 1100
    account = {"account_type": "checking", "balance": "0", "transactions": entries}
    mine = await signed_in(banks, bank, accounts=[account])
    assert len({entry.id for entry in await mine.transactions(start=date(2024, 3, 1))}) == 1100
    assert [entry.balance_after for entry in await mine.transactions(limit=2)] == [0, 1]


async def test_a_wrong_code_a_lock_and_a_wrong_secret_are_told_apart(banks, bank):
    number = (await bank.add_customer()).accounts[0].account_number
    with pytest.raises(BankUnavailable, match="403"):
        await banks.login(tenant_at(bank.url, client_secret="wrong"), number, "7315")
    for code in ["", "\0"] + ["0000"] * 5:
        with pytest.raises(Unauthorized):
            await banks.login(tenant_at(bank.url), number, code)
    with pytest.raises(CodeLocked) as locked:
        await banks.login(tenant_at(bank.url), number, "7315")
    assert 0 < locked.value.retry_after <= 900


@pytest.mark.parametrize("fault", ["silence", "hang up", "503", "302", "408", "garbage", "flood"])
async def test_a_change_without_a_clear_answer_has_an_unknown_outcome(banks, fault):
    async def answer(request):
        if fault == "silence":
            await asyncio.Event().wait()
        if fault == "hang up":
            request.transport.close()
        body = " " * 5_000_000 if fault == "flood" else '{"error": "no"}'
        return web.Response(status=int(fault) if fault.isdecimal() else 200, text=body)

    async with bank_that(answer) as url:
        mine = banks.customer(tenant_at(url, timeout_seconds=0.2 if fault == "silence" else 20), "token")
        with pytest.raises(OutcomeUnknown):
            await mine.transfer("key", None, "savings", Decimal(1))
        with pytest.raises(BankUnavailable):
            await mine.accounts()


async def test_a_put_whose_bank_dies_before_answering_has_an_unknown_outcome(banks):
    async def die(reader, writer):
        await reader.readuntil(b"}")
        server.close()
        writer.close()

    server = await asyncio.start_server(die, "127.0.0.1", 0)
    mine = banks.customer(tenant_at(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"), "token")
    with pytest.raises(OutcomeUnknown):
        await mine.update_profile("key", ProfileChange(city="Oslo"))


async def test_a_change_that_never_left_is_known_not_to_have_happened(banks):
    mine = banks.customer(tenant_at(f"http://127.0.0.1:{free_port()}"), "token")
    with pytest.raises(BankUnavailable):
        await mine.transfer("key", None, "savings", Decimal(1))


async def test_mutual_tls(banks, tmp_path):
    authority, server_side = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(server_side)
    authority.configure_trust(server_side)
    server_side.verify_mode = ssl.CERT_REQUIRED
    files = {"certificate_authority": str(tmp_path / "ca"), "client_certificate": str(tmp_path / "client")}
    authority.cert_pem.write_to_path(files["certificate_authority"])
    authority.issue_cert("gateway").private_key_and_cert_chain_pem.write_to_path(files["client_certificate"])

    async def answer(_):
        return web.json_response({"payees": []})

    async with bank_that(answer, ssl=server_side) as url:
        assert await banks.customer(tenant_at(url, **files), "token").payees() == []
        for change in (
            {"client_certificate": None},
            {"certificate_authority": None},
            {"client_certificate": "gone"},
        ):
            with pytest.raises(BankUnavailable):
                await banks.customer(tenant_at(url, **files | change), "token").payees()
