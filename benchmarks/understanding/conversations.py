"""Crowd workers' words, played against the whole banker and the simulated bank."""

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np

from cli import demo_bank
from cli.demo_bank.tenant import CONTACT, service_requests
from cli.eval_scenarios import throw_away_stage
from core.replies import Reply
from core.sessions import Session
from core.tenants import Tenant
from orchestrator.bank.features import ALL_FEATURES
from orchestrator.banker import Banker
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.interpretation import UserInput
from orchestrator.dialogue.state import DialogueState
from orchestrator.interpreters import local
from orchestrator.scenarios.player import Stage, StoryClock
from orchestrator.turn import Turn
from orchestrator.understanding.scoring import score_line

_HELP = ("dispute", "replace_card", "freeze_card", "human")
_PAYING = ("transfer", "pay_bill")
_CITED = "a cited answer"
_RIGHT = {
    "CheckAccountBalance": ("balance",),
    **dict.fromkeys(("CheckCreditCardBalance", "CheckLoanBalance"), ("balance", "payment_due")),
    **dict.fromkeys(("MakeTransfer", "InternalFundsTransfer"), _PAYING),
    **dict.fromkeys(("MakeCreditCardPayment", "PayLoan", "SetAutoPayment"), _PAYING),
    "CheckTransactionHistory": ("transactions", "spending"),
    "GetBankStatement": ("statements",),
    "UpdateStreetAddress": ("change_address",),
    **dict.fromkeys(("UpdateEmail", "UpdatePhoneNumber"), ("change_contact",)),
    "DisputeCharge": ("dispute",),
    "ReportLostStolenCard": ("replace_card", "freeze_card"),
    "RequestNewCard": ("replace_card",),
    "CancelCheck": ("stop_payment",),
    **dict.fromkeys(("ApplyLoan", "ApplyCreditCard"), ("apply",)),
    **dict.fromkeys(("OpenAccount", "OpenBankingAccount"), ("open_account",)),
    **dict.fromkeys(("CloseAccount", "CloseBankAccount"), ("close_account",)),
    "ScheduleAppointment": ("appointment",),
    "ChangeStatementDelivery": ("statement_delivery",),
    "OrderCheck": ("order_checks",),
    "ExternalWireTransfer": ("wire",),
    "ChangePin": ("change_pin",),
    **dict.fromkeys(("SetUpOnlineBanking", "OnlineBankingInfo"), ("sign_in_help", _CITED)),
    **dict.fromkeys(("GetBranchHours", "FindBranch", "FindATM", "GetWithdrawalLimit"), (_CITED,)),
    **dict.fromkeys(("AskAboutTransferTime", "AskAboutCashDeposits", "GetCreditReport"), (_CITED,)),
    **dict.fromkeys(("GetLoanInfo", "GetCreditCardInfo", "AddUserToAccount"), (_CITED,)),
    "RequestEmail": ("written_reply", _CITED),
}
"""The labels that are left out ask for shares, market figures and a business's ratios."""
_SLOTS = {"recipient": "recipient_account_name", "amount": "amount", "source": "account_type"}


class Visit:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.banker = stage, Banker(replace(stage.services, clock=StoryClock()))
        tenant = stage.tenant.model_dump() | {"step_up": {"enabled": False}}
        self.session = Session(uuid4(), Tenant.model_validate(tenant))

    async def begin(self, credentials: tuple[str, str] | None = None) -> "Visit":
        await self.banker.open_session(self.session)
        if credentials:
            await self.banker.sign_in(self.session, *credentials)
        return self

    async def say(self, text: str) -> Reply:
        return await self.banker.answer(self.session, Turn(text, explain=True))


@dataclass(frozen=True)
class _UserTurn:
    text: str
    informs: set[str]
    affirms: bool


async def as_the_demo(plain: Stage) -> Stage:
    """With the demo bank's documents, contact and service requests."""
    own = {
        "id": "larkspur",
        "name": "Larkspur Bank",
        "contact": CONTACT,
        "service_requests": service_requests(),
    }
    tenant = Tenant.model_validate(plain.tenant.model_dump() | own)
    await plain.services.stores.tenants.save(tenant)
    for document in sorted(Path(demo_bank.__file__).with_name("documents").iterdir()):
        await plain.services.library.ingest(tenant.id, document.name, document.read_bytes())
    return replace(plain, tenant=tenant)


async def report(data: Path, misses: bool) -> None:
    requests = _lines(data / "dstc11/requests.jsonl")
    async with throw_away_stage() as stage:
        await _report_time(stage, [row["text"] for row in requests])
        await _report_thefts(stage, _lines(data / "star/fraud_reports.jsonl"), misses)
        await _report_openings(await as_the_demo(stage), requests, misses)
        await _report_transfers(stage, _lines(data / "sgd/train_single.jsonl"), misses)


async def _report_time(stage: Stage, texts: Sequence[str]) -> None:
    """From words to commands. A look into the documents is part of the answer, and isn't counted."""
    milliseconds = []
    for text in dict.fromkeys(texts):
        state = DialogueState(uuid4(), stage.services.clock())
        exchange, start = Exchange(stage.services, Session(uuid4(), stage.tenant), state), time.perf_counter()
        await local.interpret(exchange, UserInput(text))
        spent = 1000 * (time.perf_counter() - start)
        milliseconds.append(spent - exchange.trace.timings_ms.get("documents", 0))
    median, p95 = np.percentile(milliseconds, [50, 95])
    print(f"Interpreting a DSTC11 turn: median {median:.1f} ms, p95 {p95:.1f} ms")


async def _report_thefts(stage: Stage, rows: Sequence[Any], misses: bool) -> None:
    customer, wrong = await stage.new_customer(), []
    for row in rows:
        reply = await (await Visit(stage).begin(customer)).say(row["text"])
        wrong += [] if reply.intent in _HELP else [f"{row['text']} -> {reply.text}"]
    _print("STAR, reports that reach help", len(rows), wrong, misses)


async def _report_openings(stage: Stage, rows: Sequence[Any], misses: bool) -> None:
    """Signed out, since the account numbers in them are made up."""
    tasks = stage.services.registry.offered(stage.tenant, ALL_FEATURES)
    changes = {name for name, task in tasks.items() if task.changes}
    missed, unasked = list[tuple[str, str]](), []
    for row in rows:
        reply = await (await Visit(stage).begin()).say(row["text"])
        commands = [each for each in reply.commands or () if not each.dropped]
        reached = {each.about[0] for each in commands if each.name in ("StartTask", "RequestCallback")}
        reached |= {_CITED} if reply.citations else set()
        right = _RIGHT.get(row["label"], ())
        right += ("wire",) * (row["label"] == "MakeTransfer" and "wire" in row["text"].lower())
        line = f"{row['label']}: {row['text']} -> {[*map(str, commands)]} {reply.text}"
        missed += [(row["label"], line)] if right and reached.isdisjoint(right) else []
        unasked += [line] if reached & changes - {*right} else []
    for name, labels in (
        ("what a retail bank serves", [*_RIGHT]),
        ("of those, errands and requests", [each for each in _RIGHT if _CITED not in _RIGHT[each]]),
    ):
        total = sum(row["label"] in labels for row in rows)
        wrong = [line for label, line in sorted(missed) if label in labels]
        _print(f"DSTC11, {name}", total, wrong, misses and len(labels) == len(_RIGHT))
    _print("DSTC11, no change started that wasn't asked for", len(rows), unasked, misses)


async def _report_transfers(stage: Stage, dialogues: Sequence[Any], misses: bool) -> None:
    """The customer says yes to whatever is read back, so a wrong read-back is a wrong transfer."""
    transfers = [found for dialogue in dialogues for found in _first_transfer(dialogue)]
    payees = [{"name": name} for name in sorted({made["recipient_account_name"] for _, made in transfers})]
    accounts = [{"account_type": kind, "balance": 50_000} for kind in ("checking", "savings")]
    missed, wrong, second_yes = [], [], []
    for turns, made in transfers:
        visit = await Visit(stage).begin(await stage.new_customer(accounts=accounts, payees=payees))
        *pending, yes = turns
        lines, reply = [], None
        while pending:
            # The banker asks in an order of its own, and gets the turn that answers it.
            asked = _SLOTS.get((reply and reply.expects) or "")
            turn = next((each for each in pending if asked in each.informs), pending[0])
            pending.remove(turn)
            reply = await visit.say(turn.text)
            lines.append(f"{turn.text} -> {reply.text}")
        details = reply.confirmation.details if reply and reply.confirmation else {}
        is_right = _is_as_made(
            details, made, names_source=any("account_type" in each.informs for each in turns)
        )
        answer = await visit.say(yes.text)
        story = " | ".join([*lines, f"{yes.text} -> {answer.text}"])
        missed += [] if is_right else [story]
        wrong += [story] if details and not is_right else []
        second_yes += (
            [story] if is_right and answer.confirmation and "?" not in yes.text and yes.affirms else []
        )
    _print("Schema-Guided, transfers with the right read-back", len(transfers), missed, misses)
    _print("Schema-Guided, no wrong transfer", len(transfers), wrong, False)
    plain = sum("?" not in turns[-1].text and turns[-1].affirms for turns, _ in transfers)
    _print("Schema-Guided, a yes without a question is enough", plain, second_yes, misses)


def _first_transfer(dialogue: Any) -> Iterator[tuple[list[_UserTurn], dict[str, str]]]:
    """The customer's turns up to the yes, and what was then sent."""
    turns: list[_UserTurn] = []
    is_under_way = False
    for turn in dialogue["turns"]:
        [frame] = turn["frames"]
        if turn["speaker"] == "USER":
            is_under_way = is_under_way or frame["state"]["active_intent"] == "TransferMoney"
            acts = frame["actions"]
            informs = {each["slot"] for each in acts if each["act"] == "INFORM" and is_under_way}
            turns.append(_UserTurn(turn["utterance"], informs, {each["act"] for each in acts} == {"AFFIRM"}))
        elif (call := frame.get("service_call")) and call["method"] == "TransferMoney":
            yield turns, call["parameters"]
            return


def _is_as_made(details: dict[str, str], made: dict[str, str], *, names_source: bool) -> bool:
    """The set's own assistant takes the source from an earlier balance, where the customer names none."""
    return (
        details.get("To") == made["recipient_account_name"]
        and details["Amount"] == f"${Decimal(made['amount']):,.2f}"
        and (not names_source or details["From"].lower().startswith(made["account_type"]))
    )


def _print(name: str, total: int, wrong: Sequence[str], misses: bool) -> None:
    print(score_line(name, total - len(wrong), total))
    for line in wrong if misses else ():
        print(f"    {line}")


def _lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]
