"""Routing and amounts, sentence by sentence."""

import asyncio
import csv
import json
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from core.embedder import Embedder
from core.settings import Settings
from core.tenants import Tenant
from orchestrator.understanding.amounts import read_amount
from orchestrator.understanding.classifier import Examples
from orchestrator.understanding.router import Router
from orchestrator.understanding.scoring import Labelled, judge, public_intent, score_line
from orchestrator.understanding.words import word_set

_CLINC_INTENTS = {
    "balance": ("balance",),
    "transactions": ("transactions", "spending"),
    "spending_history": ("transactions", "spending"),
    "transfer": ("transfer",),
    "pay_bill": ("pay_bill",),
    "freeze_account": ("freeze_card",),
    "report_lost_card": ("replace_card",),
    "damaged_card": ("replace_card",),
    "report_fraud": ("dispute",),
    "greeting": ("greeting",),
    "goodbye": ("goodbye",),
    "thank_you": ("thanks",),
    "repeat": ("repeat",),
    "what_can_i_ask_you": ("help",),
}
_CLINC_OFF_TOPIC = ("kitchen_and_dining", "home", "auto_and_commute", "utility")
_CLINC_AS_OWN_TASKS = word_set(
    "travel_notification order_checks pin_change credit_limit_change redeem_rewards new_card rollover_401k"
    " direct_deposit schedule_meeting"
)
_BANKBOT_INTENTS = {
    "spend": ("spending",),
    "non_banking": ("off_topic",),
    "transactions": ("transactions", "statements"),
    "profile": ("profile", "account_details"),
}


def report(data: Path, split: str, misses: bool) -> None:
    settings = Settings()
    clinc = _json(data / "clinc150/practice.json")
    own_tasks = {
        label: {label: random.Random(1).sample([text for text, its in clinc["train"] if its == label], 10)}
        for label in _CLINC_AS_OWN_TASKS
    }
    tenants = {f"bank-{number}": task for number, task in enumerate(own_tasks.values())}
    router = Router(Embedder(settings.embedding_model), settings.cache_dir, own_tasks=tenants)
    asyncio.run(_report_routing(router, data, split, misses))
    asyncio.run(_report_own_tasks(router, tenants, clinc["val"]))
    _report_amounts(data, misses)


async def _report_routing(router: Router, data: Path, split: str, misses: bool) -> None:
    sets = dict(_labelled_sets(data, split))
    for name, rows in sets.items():
        wrong = [verdict for verdict in await judge(router, rows) if not verdict.is_right]
        print(score_line(name, len(rows) - len(wrong), len(rows)))
        for verdict in wrong if misses else ():
            print(f"    {verdict.intent}: {verdict.labelled.text}")
    print("BankBot's account cases")
    for case in _json(data / "bankbot/account_accuracy_cases.json"):
        intents = " + ".join(map(public_intent, await router.understand(case["query"])))
        print(f"    {intents}: {case['query']}")


async def _report_own_tasks(router: Router, tenants: Mapping[str, Examples], rows: list[list[str]]) -> None:
    """Each tenant has one task of its own, which was given ten examples."""
    reached: dict[str, list[bool]] = defaultdict(list)
    for tenant_id, task in tenants.items():
        await router.tenants.prepare(tenant_id, {})
        tenant = Tenant.model_validate(
            {"id": tenant_id, "name": "Bank", "bank": {"url": "http://bank.example"}}
        )
        for text, label in rows:
            if label in task or label in _CLINC_INTENTS or label in _CLINC_AS_OWN_TASKS:
                kind = "its own" if label in task else "built-in" if label in _CLINC_INTENTS else "other new"
                requests = await router.understand(text, tenant=tenant)
                reached[kind].append(any(each.intent in task and each.act == "request" for each in requests))
    for kind, hits in reached.items():
        print(score_line(f"A bank's own task gets {kind} requests", sum(hits), len(hits)))


def _labelled_sets(data: Path, split: str) -> Iterator[tuple[str, list[Labelled]]]:
    clinc, domains = _json(data / "clinc150/practice.json")[split], _json(data / "clinc150/domains.json")
    requests = [Labelled(text, _CLINC_INTENTS[label]) for text, label in clinc if label in _CLINC_INTENTS]
    off_topic = {label for domain in _CLINC_OFF_TOPIC for label in domains[domain]}
    yield "CLINC150, requests", requests
    yield "CLINC150, requests with a typo each", list(_with_typos(requests))
    yield (
        "CLINC150, declined",
        [Labelled(text, ("off_topic",)) for text, label in clinc if label in off_topic],
    )

    bankbot = _json(data / "bankbot/benchmark_600.json")
    for name, category in (
        ("account rows", "deterministic_banking"),
        ("off-topic rows", "off_topic_out_of_scope"),
    ):
        rows = [(row["query"], row["subcategory"]) for row in bankbot if row["category"] == category]
        yield f"BankBot, {name}", [Labelled(text, _BANKBOT_INTENTS.get(kind, (kind,))) for text, kind in rows]

    with (data / "banking77/train.csv").open(encoding="utf-8", newline="") as file:
        support = [row["text"] for row in csv.DictReader(file)][5::10]
    yield "Banking77 (every tenth), taken as a question", [Labelled(text, ("question",)) for text in support]
    lines = (data / "ask_cfpb/questions.jsonl").read_text("utf-8").splitlines()
    yield (
        "Ask CFPB, taken as a question",
        [Labelled(json.loads(line)["question"], ("question",)) for line in lines],
    )


def _with_typos(rows: list[Labelled]) -> Iterator[Labelled]:
    """The longest word loses a letter, doubles one, or has two swapped."""
    chance = random.Random(0)
    for row in rows:
        word = max(row.text.split(), key=len)
        at = chance.randrange(1, max(2, len(word) - 1))
        head, letter, following, tail = word[:at], word[at : at + 1], word[at + 1 : at + 2], word[at + 2 :]
        slip = chance.choice([following, letter * 2 + following, following + letter])
        yield Labelled(row.text.replace(word, head + slip + tail, 1), row.intents)


def _report_amounts(data: Path, misses: bool) -> None:
    rows = [row for fold in sorted(data.glob("nlupp/fold*.json")) for row in _json(fold)]
    amounts = [
        (row["text"], Decimal(str(slot["value"]["amount"])))
        for row in rows
        if (slot := row.get("slots", {}).get("amount_of_money"))
    ]
    without = [(row["text"], None) for row in rows if "amount_of_money" not in row.get("slots", {})]
    for name, cases in (
        ("NLU++, amounts read right", amounts),
        ("NLU++, no amount read where none is", without),
    ):
        wrong = [text for text, amount in cases if read_amount(text) != amount]
        print(score_line(name, len(cases) - len(wrong), len(cases)))
        for text in wrong if misses else ():
            print(f"    {read_amount(text)}: {text}")


def _json(path: Path) -> Any:
    return json.loads(path.read_text("utf-8"))
