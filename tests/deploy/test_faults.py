"""Each part is killed and brought back while transfers are under way."""

import asyncio
import itertools
import json
import signal
import time
from collections import Counter
from contextlib import asynccontextmanager, contextmanager
from decimal import Decimal
from uuid import uuid4

import httpx
import psutil
import pytest

from bank_sim.seeding import open_bank_database
from benchmarks.caller import over_websocket, visiting
from core.stores import open_redis, open_stores
from core.tenants import Tenant
from media.protocol import WorkerAddress
from orchestrator.records.audit import AuditLog
from tests.bank_sim.running import Clock, RunningBank
from tests.deploy.cluster import running_cluster
from tests.gateway.running import Visitor
from tests.media.speech import say

TENANT = "faults"
OPENING_BALANCE = Decimal(1_000_000)
PATIENCE_SECONDS = 240
WORKERS = ("worker-1", "worker-2")


@pytest.fixture(scope="module")
async def cluster(tmp_path_factory):
    async with running_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        async with open_stores(cluster.settings) as stores:
            await stores.tenants.save(Tenant(id=TENANT, name="Fault Bank", bank={"url": cluster.bank_url}))
        await workers_are_up(cluster)
        yield cluster


async def workers_are_up(cluster):
    """A killed worker's announcement stays for some seconds, so each is known by its port."""
    async with open_redis(cluster.settings.redis_url) as redis, asyncio.timeout(400):
        for name in WORKERS:
            while not ports(cluster, name, psutil.CONN_LISTEN) & {
                worker.port for worker in await WorkerAddress.announced(redis)
            }:
                await asyncio.sleep(0.2)


def ports(cluster, name, status):
    connections = psutil.Process(cluster.parts[name].pid).net_connections("tcp")
    return {connection.laddr.port for connection in connections if connection.status == status}


@asynccontextmanager
async def ledger(cluster):
    async with open_bank_database(cluster.settings) as pool:
        yield RunningBank(cluster.bank_url, pool, Clock())


async def new_customer(cluster):
    accounts = [
        {"account_type": "checking", "balance": str(OPENING_BALANCE)},
        {"account_type": "savings", "balance": "0.00"},
    ]
    async with ledger(cluster) as bank:
        return await bank.add_customer(accounts=accounts)


class Payer:
    """Sends one transfer after another, each of a new amount, and repeats any request that fails."""

    def __init__(self, http, customer):
        self.http, self.customer = http, customer
        self.acknowledged, self.told_done = [], []
        self.stopping, self.rest_seconds = False, 0

    async def run(self):
        opened = await self.insist(lambda: self.http.post("/v1/sessions", json={"tenant": TENANT}))
        self.visitor = Visitor(self.http, opened.json()["session_id"], opened.json()["token"])
        sign_in = self.customer.accounts[0].account_number, self.customer.online_code
        assert (await self.insist(lambda: self.visitor.sign_in(*sign_in))).is_success
        for amount in itertools.count(1):
            if self.stopping:
                return
            await self.transfer(amount)
            await asyncio.sleep(self.rest_seconds)

    async def transfer(self, amount):
        """Goes on until the customer has been told that it is done, so each amount must move exactly once."""
        request = f"move {amount} dollars from checking to savings"
        reply = await self.say(request)
        while not reply["text"].startswith("Done"):
            if reply["confirmation"]:
                assert f"${amount:,}.00" in reply["confirmation"]["summary"]
                reply = await self.approve(reply["confirmation"]["id"])
            else:
                assert "can't reach the bank" in reply["text"], reply
                await asyncio.sleep(0.2)
                reply = await self.say(request)
        self.told_done.append(amount)

    async def say(self, text):
        body = {"text": text, "client_id": uuid4().hex}
        response = await self.insist(lambda: self.visitor.call("POST", "/messages", json=body))
        assert response.is_success, response.text
        self.acknowledged.append((text, response.json()["id"]))
        return response.json()

    async def approve(self, confirmation_id):
        path = f"/confirmations/{confirmation_id}"
        while True:
            response = await self.insist(lambda: self.visitor.call("POST", path, json={"approve": True}))
            assert response.is_success, response.text
            if not response.json()["text"].startswith("Done"):
                await asyncio.sleep(0.2)
            if "don't know yet" not in response.json()["text"]:
                return response.json()

    async def insist(self, request):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                try:
                    response = await request()
                except httpx.TransportError:
                    pass
                else:
                    assert response.status_code != 500, response.text
                    if response.status_code < 500 and response.status_code != 429:
                        return response
                await asyncio.sleep(0.1)


async def progress(payers, tasks):
    """Waits until each payer has finished two more transfers."""
    goals = [len(payer.told_done) + 2 for payer in payers]
    async with asyncio.timeout(PATIENCE_SECONDS):
        while any(len(payer.told_done) < goal for payer, goal in zip(payers, goals, strict=True)):
            for task in (await asyncio.wait(tasks, timeout=0.02))[0]:
                task.result()


@contextmanager
def at_leisure(payers):
    """At full pace, they would leave no core to a part that is starting."""
    for payer in payers:
        payer.rest_seconds = 2
    yield
    for payer in payers:
        payer.rest_seconds = 0


async def test_no_transfer_is_lost_or_doubled(cluster):
    async with httpx.AsyncClient(base_url=cluster.url, timeout=90) as http:
        payers = [Payer(http, await new_customer(cluster)) for _ in range(4)]
        tasks = [asyncio.create_task(payer.run()) for payer in payers]
        try:
            for name in ("gateway-1", "bank", "redis", "postgres", "worker-1"):
                await progress(payers, tasks)
                await cluster.kill(name)
                if name in ("gateway-1", "worker-1"):
                    await progress(payers, tasks)  # the other one carries on alone
                    for payer in payers:
                        payer.stopping = name == "worker-1"
                with at_leisure(payers):
                    await asyncio.sleep(1)
                    await cluster.bring_back(name)
            await asyncio.gather(*tasks)
        finally:
            print(*cluster.logged_errors(), sep="\n")
            for task in tasks:
                task.cancel()

        for payer in payers:
            transcript = (await payer.insist(lambda p=payer: p.visitor.call("GET", "/transcript"))).json()
            replies = Counter(line["reply"]["id"] for line in transcript["messages"] if line["reply"])
            said = Counter(line["text"] for line in transcript["messages"] if line["role"] == "user")
            assert all(replies[reply_id] == 1 for _, reply_id in payer.acknowledged)
            assert Counter(text for text, _ in payer.acknowledged) <= said

    async with ledger(cluster) as bank:
        for payer in payers:
            credits = await bank.pool.fetch(
                """SELECT amount FROM transactions JOIN accounts ON accounts.id = account_id
                   WHERE account_number = $1 AND amount > 0 ORDER BY amount""",
                payer.customer.accounts[1].account_number,
            )
            assert [row["amount"] for row in credits] == payer.told_done
            moved = sum(payer.told_done)
            assert list(map(Decimal, await bank.balances(payer.customer))) == [OPENING_BALANCE - moved, moved]
    async with open_stores(cluster.settings) as stores:
        head = await AuditLog(stores.database, TENANT).verify()
    assert head.position > 3 * sum(len(payer.told_done) for payer in payers)
    await workers_are_up(cluster)


async def test_a_call_goes_on_when_its_worker_is_killed(cluster):
    question = await asyncio.to_thread(say, "What can you do?")
    await workers_are_up(cluster)
    async with visiting(cluster.url, TENANT) as visit, over_websocket(visit) as caller:
        caller.say(question)
        await caller.next("speech", time.monotonic())
        [busy] = [name for name in WORKERS if ports(cluster, name, psutil.CONN_ESTABLISHED)]
        killed = time.monotonic()
        await cluster.kill(busy)
        await caller.next("error", killed, code="voice_unavailable")
        await caller.next("state", killed, state="listening")
        caller.say(question)
        await caller.next("speech", (await caller.next("transcript", killed, final=True))["at"])


async def test_a_drained_gateways_customer_confirms_on_the_other(cluster):
    customer = await new_customer(cluster)
    first, second = (f"http://127.0.0.1:{cluster.ports[f'gateway-{number}']}" for number in "12")
    async with visiting(first, TENANT) as visit:
        await visit.sign_in(customer.accounts[0].account_number, customer.online_code)
        async with over_websocket(visit, live=False, audio=False) as caller:
            caller.tell("text", text="move 25 dollars from checking to savings")
            assert (await caller.next("reply"))["confirmation"]
            psutil.Process(cluster.parts["gateway-1"].pid).send_signal(signal.SIGTERM)
            await caller.next("closed")
        visit.url = visit.url.replace(first, second)
        async with over_websocket(visit, live=False, audio=False) as caller:
            caller.tell("text", text="yes")
            assert (await caller.next("reply"))["text"].startswith("Done")
    async with ledger(cluster) as bank:
        assert (await bank.balances(customer))[1] == "25.00"

    logged = (cluster.folder / "gateway-2.log").read_text()
    assert all(json.loads(line)["service"] == "gateway" for line in logged.splitlines())
    assert not any(private in logged for private in (customer.accounts[0].account_number, "Robin", "savings"))
