"""Many open text sessions at a steady rate of signed-in turns: `python -m benchmarks.text_load`."""

import asyncio
import json
import random
import tempfile
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from typing import Any

import aiohttp
import numpy as np
import typer
import uvloop

from benchmarks.footprint import cpu_milliseconds, megabytes
from tests.demo import running_demo

_CODE = "7315"
_OPENINGS = (
    "",
    "hi, ",
    "ok ",
    "so ",
    "um, ",
    "hey ",
    "right, ",
    "sorry, ",
    "now ",
    "alright ",
    "well ",
    "and ",
)
_ASKS = ("", "please ", "can you ", "could you ", "would you ", "can you please ", "just ", "go ahead and ")
_ENDINGS = ("", " please", " now", " for me", " right now", " quickly", " if you can", " for me please")
_REQUESTS = {
    "balance": (
        "tell me my {account} balance",
        "check how much is in {account}",
        "show the balance of my {account} account",
        "tell me how much money I have in {account}",
    ),
    "transactions": (
        "show my last {count} transactions",
        "list the {count} most recent transactions in checking",
        "give me my latest {count} transactions",
    ),
    "transfer": (
        "move {amount} dollars from checking to savings",
        "transfer ${amount} to my savings",
        "send {amount} bucks from savings to checking",
    ),
}


@dataclass
class _Customer:
    socket: aiohttp.ClientWebSocketResponse
    must_confirm: bool = False


def _bank_data(customers: int) -> dict[str, Any]:
    today = datetime.now(UTC)
    history = [
        {
            "transaction_date": (today - timedelta(days=day)).isoformat(),
            "transaction_type": "purchase",
            "description": f"Market stall {day}",
            "amount": f"-{day}.25",
        }
        for day in range(1, 31)
    ]
    return {
        "customers": [
            {
                "first_name": "Load",
                "last_name": "Test",
                "online_code": _CODE,
                "accounts": [
                    {"account_type": kind, "account_number": f"{prefix}{number:09}", "balance": "90000.00"}
                    | {"transactions": history if kind == "checking" else []}
                    for prefix, kind in ((1, "checking"), (2, "savings"))
                ],
            }
            for number in range(customers)
        ]
    }


def _requests() -> Iterator[tuple[str, str]]:
    """Intent and words. No wording comes twice, so no cache helps."""
    chance, said = random.Random(1), set()
    while True:
        intent = chance.choice(list(_REQUESTS))
        request = chance.choice(_REQUESTS[intent]).format(
            account=chance.choice(("checking", "savings")),
            count=chance.randint(2, 20),
            amount=chance.randint(2, 900),
        )
        text = chance.choice(_OPENINGS) + chance.choice(_ASKS) + request + chance.choice(_ENDINGS)
        if text not in said:
            said.add(text)
            yield intent, text


async def _arrive(http: aiohttp.ClientSession, number: int) -> _Customer:
    session = await (await http.post("/v1/sessions", json={"tenant": "demo"})).json()
    path, token = f"/v1/sessions/{session['session_id']}", session["token"]
    sign_in = {"account_number": f"1{number:09}", "online_code": _CODE}
    await (
        await http.post(f"{path}/sign-in", json=sign_in, headers={"Authorization": f"Bearer {token}"})
    ).read()
    socket = await http.ws_connect(f"{path}/stream")
    await socket.send_json({"type": "hello", "token": token, "audio": False})
    return _Customer(socket)


class _Load:
    def __init__(self) -> None:
        self.idle: deque[_Customer] = deque()
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.wrong: list[str] = []
        self._requests = _requests()
        self._replies: dict[int, asyncio.Queue[dict[str, Any]]] = defaultdict(asyncio.Queue)

    async def listen(self, customer: _Customer) -> None:
        async for message in customer.socket:
            if (event := json.loads(message.data))["type"] in ("reply", "error"):
                self._replies[id(customer)].put_nowait(event)

    async def run(self, rate: float, seconds: float, *, evenly: bool) -> None:
        """Turns start on schedule whether or not earlier ones are over, and are timed from that schedule."""
        self.seconds.clear()
        due, chance = time.monotonic(), random.Random(2)
        async with asyncio.TaskGroup() as turns:
            for _ in range(int(rate * seconds)):
                due += 1 / rate if evenly else chance.expovariate(rate)
                await asyncio.sleep(due - time.monotonic())
                if not self.idle:
                    raise SystemExit("Every session is waiting for a reply: the machine can't keep up.")
                turns.create_task(self._turn(self.idle.popleft(), due))

    async def _turn(self, customer: _Customer, due: float) -> None:
        kind, text = ("yes to a transfer", "yes") if customer.must_confirm else next(self._requests)
        await customer.socket.send_json({"type": "text", "text": text})
        reply = await asyncio.wait_for(self._replies[id(customer)].get(), 60)
        self.seconds[kind].append(time.monotonic() - due)
        if not (
            reply.get("text", "").startswith("Done") if customer.must_confirm else reply.get("intent") == kind
        ):
            self.wrong.append(f"{text!r}: {reply.get('text') or reply}")
        customer.must_confirm = bool(reply.get("confirmation"))
        (self.idle.appendleft if customer.must_confirm else self.idle.append)(customer)


async def _measure(folder: Path, sessions: int, rate: float, seconds: float, rounds: int) -> None:
    (folder / "bank.json").write_text(json.dumps(_bank_data(sessions)))
    load = _Load()
    async with AsyncExitStack() as stack:
        demo = await stack.enter_async_context(running_demo(folder, "--bank-data", folder / "bank.json"))
        http = await stack.enter_async_context(
            aiohttp.ClientSession(demo.url, connector=aiohttp.TCPConnector(limit=0), raise_for_status=True)
        )
        for first in range(0, sessions, 4):
            numbers = range(first, min(first + 4, sessions))
            for customer in await asyncio.gather(*(_arrive(http, number) for number in numbers)):
                load.idle.append(customer)
                # At once, since a socket that isn't read answers no pings.
                stack.callback(asyncio.create_task(load.listen(customer)).cancel)

        await load.run(rate, 5, evenly=True)
        print(f"{sessions} open sessions, {rate:g} turns a second")
        for number, evenly in product(range(1, rounds + 1), (True, False)):
            before = cpu_milliseconds(demo.process.pid)
            await load.run(rate, seconds, evenly=evenly)
            spent = cpu_milliseconds(demo.process.pid) - before
            cost = ", ".join(f"{part} {used / (rate * seconds):.1f}" for part, used in spent.items())
            print(f"round {number}, {'evenly spaced' if evenly else 'at random times'}")
            held = megabytes(demo.process.pid)
            print(f"  {held.total()} MB:", ", ".join(f"{part} {size}" for part, size in held.items()))
            print(f"  CPU ms a turn: {cost}")
            every = [value for values in load.seconds.values() for value in values]
            for kind, values in {**dict(sorted(load.seconds.items())), "all": every}.items():
                median, p95, p99 = np.percentile(values, (50, 95, 99)) * 1000
                print(
                    f"  {kind:18} {len(values):5} turns  median {median:.0f}  p95 {p95:.0f}  p99 {p99:.0f} ms"
                )
        print(f"{len(load.wrong)} wrong replies", *load.wrong[:10], sep="\n  ")


def main(sessions: int = 1000, rate: float = 50, seconds: float = 30, rounds: int = 3) -> None:
    with tempfile.TemporaryDirectory() as folder:
        uvloop.run(_measure(Path(folder), sessions, rate, seconds, rounds))


if __name__ == "__main__":
    typer.run(main)
