"""How long a question about money takes over a long history, and how long it holds up other customers.

    python -m benchmarks.money_questions

Whole turns are played. The bank's pages are served from memory after the first time, so the times are the
banker's own: reading the bank's JSON, evaluating, and storing the turn. The encoder's reading is cached.
"""

import asyncio
import gc
import random
import time
from dataclasses import replace
from datetime import timedelta
from functools import partial
from statistics import median
from typing import Annotated, Any
from unittest.mock import patch
from uuid import uuid4

import typer

from benchmarks.stalls.turns import Watch
from cli.eval_scenarios import throw_away_stage
from core.sessions import Session
from orchestrator.bank.responses import Response
from orchestrator.banker import Banker
from orchestrator.scenarios.player import Stage, StoryClock
from orchestrator.turn import Turn

_QUESTIONS = (
    "How much have I ever spent at Noodle House?",
    "Dining or groceries, which was more this year?",
    "What was my biggest purchase ever?",
    "Show my spending month by month",
    "What's my average monthly spend on fuel?",
    "How much did I spend at Zebra Lodge?",
    "Did any of my subscriptions go up?",
    "What's due before payday?",
)
_SHOPS = (("Noodle House", "dining"), ("Fresh Market", "groceries"), ("Fuel Stop", "fuel"))
_DAYS, _RARE_SHOPS = 425, 400


def main(
    sizes: Annotated[list[int] | None, typer.Option("--size", help="Transactions in the history.")] = None,
    rounds: int = 5,
) -> None:
    watch = Watch()
    with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(watch)) as runner:
        runner.run(_report(watch, sizes or [2_000, 20_000], rounds))


async def _report(watch: Watch, sizes: list[int], rounds: int) -> None:
    async with throw_away_stage() as stage:
        send, pages = stage.services.banks.send, dict[str, Response]()

        async def remembering(*arguments: Any, **options: Any) -> Response:
            if "transactions" not in arguments:
                return await send(*arguments, **options)
            if (key := repr((arguments[1:], options))) not in pages:
                pages[key] = await send(*arguments, **options)
            await asyncio.sleep(0)
            return pages[key]

        with patch.object(stage.services.banks, "send", remembering):
            for size in sizes:
                print(f"{f'{size:,} transactions':50}{'median':>11}{'longest stretch':>18}")
                await _play(stage, watch, size, rounds)


async def _play(stage: Stage, watch: Watch, size: int, rounds: int) -> None:
    banker, session = Banker(replace(stage.services, clock=StoryClock())), Session(uuid4(), stage.tenant)
    account = {"account_type": "checking", "balance": "5000", "transactions": _history(size)}
    credentials = await stage.new_customer(accounts=[account])
    await banker.open_session(session)
    await banker.sign_in(session, *credentials)
    for question in _QUESTIONS:
        ask = partial(banker.answer, session, Turn(question))
        await ask()
        await ask()  # the first taught it the customer's merchants, so this one may want other pages
        gc.freeze()  # as the gateway does
        times, stretches = [], []
        for _ in range(rounds):
            started = time.perf_counter()
            stretches.append(await watch.during(ask))
            times.append(time.perf_counter() - started)
        print(f"{question:50}{median(times) * 1000:8.0f} ms{max(stretches) * 1000:15.0f} ms", flush=True)


def _history(size: int) -> list[dict[str, str]]:
    chance, now = random.Random(0), StoryClock()()
    regular = [
        ("Acme Payroll", "income", "deposit", "2100", 14),
        ("Streamly", "subscriptions", "purchase", "-12.99", 30),
    ]
    rows = [(days, *each[:4]) for each in regular for days in range(3, _DAYS, each[4])]
    while len(rows) < size:
        shop = chance.choice([*_SHOPS, (f"Shop {chance.randrange(_RARE_SHOPS)}", "shopping")])
        rows.append(
            (chance.randrange(1, _DAYS), *shop, "purchase", f"-{chance.randint(100, 9000) / 100:.2f}")
        )
    fields = ("description", "category", "transaction_type", "amount")
    return [
        {"transaction_date": (now - timedelta(days)).isoformat(), **dict(zip(fields, rest, strict=True))}
        for days, *rest in rows
    ]


if __name__ == "__main__":
    typer.run(main)
