"""Plays conversations with the demo's customers and documents, and prints them for someone to grade.

python -m benchmarks.understanding.transcripts FILE, or with --records for all that the bank holds

FILE has JSON Lines such as {"customer": "Jordan", "turns": ["whats in savings"]}. With no customer, Sam's
{account} and {code} can be given in a turn. One-time codes are waived.
"""

import asyncio
import json
from pathlib import Path
from typing import Annotated, Any

import typer

from bank_sim.samples import sample_customers
from benchmarks.understanding.conversations import Visit, as_the_demo
from cli.eval_scenarios import throw_away_stage
from orchestrator.scenarios.player import StoryClock


def main(
    path: Annotated[Path | None, typer.Argument()] = None,
    records: Annotated[bool, typer.Option("--records")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Print each turn's commands too.")] = False,
) -> None:
    customers = {each.first_name: each.model_dump(mode="json") for each in sample_customers(StoryClock()())}
    if records or not path:
        print(json.dumps({"today": str(StoryClock()().date()), **customers}, indent=1))
    else:
        asyncio.run(_play_all([*map(json.loads, path.read_text("utf-8").splitlines())], customers, explain))


async def _play_all(conversations: list[Any], customers: dict[str, Any], explain: bool) -> None:
    async with throw_away_stage() as plain:
        stage = await as_the_demo(plain)
        for number, conversation in enumerate(conversations, 1):
            name = conversation["customer"]
            account, code = await stage.new_customer(**customers[name or "Sam"])
            visit = await Visit(stage).begin((account, code) if name else None)
            print(f"\n## {number}. {name or 'signed out'}")
            for text in conversation["turns"]:
                reply = await visit.say(text.replace("{account}", account).replace("{code}", code))
                commands = f"  {[*map(str, reply.commands or ())]}" * explain
                print(f"> {text}{commands}\n  {reply.text}")


if __name__ == "__main__":
    typer.run(main)
