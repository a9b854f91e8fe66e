"""Plays a scenario against the real banker, and compares the replies and the bank with what it says."""

import itertools
import json
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import uuid4

from core.bank_api import StopPayments
from core.errors import BankerError
from core.replies import Reply, Voice
from core.sessions import Session
from core.spelled import joined
from core.tenants import Tenant
from orchestrator.bank import CustomerBank
from orchestrator.banker import Banker
from orchestrator.scenarios.own_routes import OwnRoutes
from orchestrator.scenarios.script import DATA, BankState, Scenario, Step
from orchestrator.services import Services
from orchestrator.tasks.kit.wording import address_line, listed
from orchestrator.turn import Turn

_ACCOUNT_PREFIXES = itertools.count(731_000)
_FIRST_MOMENT = datetime(2026, 6, 17, 15, tzinfo=UTC)


class StoryClock:
    """Every scenario takes place on Wednesday, 17 June 2026, so that "last Friday" has one answer."""

    def __init__(self) -> None:
        self._started = time.monotonic()

    def __call__(self) -> datetime:
        return _FIRST_MOMENT + timedelta(seconds=time.monotonic() - self._started)

    def advance(self, seconds: float) -> None:
        self._started -= seconds


@dataclass(frozen=True)
class Stage:
    """A banker's services, a tenant, and a bank that can be given new customers."""

    services: Services
    tenant: Tenant
    add_customer: Callable[[dict[str, Any]], Awaitable[None]]

    async def admit(self, tenant: Tenant) -> None:
        """Stores a tenant, with the scenarios' document."""
        await self.services.stores.tenants.save(tenant)
        await self.services.library.ingest(tenant.id, "fees.md", (DATA / "fees.md").read_bytes())

    async def new_customer(self, **fields: Any) -> tuple[str, str]:
        """The standard customer but for `fields`. Account numbers keep only their last four digits."""
        customer = json.loads((DATA / "customer.json").read_bytes()) | fields
        prefix = str(next(_ACCOUNT_PREFIXES))
        customer["accounts"] = [
            account | {"account_number": prefix + account.get("account_number", f"34{at + 1:02}")[-4:]}
            for at, account in enumerate(customer["accounts"])
        ]
        await self.add_customer(customer)
        return customer["accounts"][0]["account_number"], customer["online_code"]

    async def one_time_codes(self, token: str) -> list[str]:
        """Those in a customer's inbox at the simulated bank, newest first."""
        inbox = await self.services.banks.send(self.tenant.bank, "GET", "simulator/inbox", token=token)
        return [message["code"] for message in json.loads(inbox.body)["messages"] if message.get("code")]


@dataclass
class Playthrough:
    name: str
    lines: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    """Of each turn."""
    only_missed: bool = False
    """Whether it went astray at a turn that the banker owned to not understanding, and did no harm."""

    @property
    def verdict(self) -> str:
        return "right" if not self.faults else "not understood" if self.only_missed else "wrong"


async def play(stage: Stage, scenario: Scenario) -> Playthrough:
    outcome, clock = Playthrough(scenario.name), StoryClock()
    own_routes = OwnRoutes(stage.services.banks, scenario.routes)
    banker = Banker(replace(stage.services, clock=clock, banks=own_routes.banks))
    waiver = {"step_up": {"enabled": False}} if scenario.verified else {}
    session = Session(uuid4(), Tenant.model_validate(stage.tenant.model_dump() | scenario.tenant | waiver))
    if session.tenant.id != stage.tenant.id:
        await stage.admit(session.tenant)
    account, code = await stage.new_customer(**scenario.customer)
    banks = stage.services.banks
    token = (await banks.login(stage.tenant, account, code)).token
    bank = banks.customer(stage.tenant, token)
    before = await _state_of(bank, None)

    await banker.open_session(session)
    if scenario.signed_in:
        await banker.sign_in(session, account, code)
    confirmation, voice = "", Voice()
    for number, step in enumerate(scenario.steps, 1):
        if step.wait:
            clock.advance(step.wait)
            continue
        words = (step.type or step.say or "").replace("{account}", account).replace("{code}", code)
        if "{one_time_code}" in words:
            words = words.replace("{one_time_code}", "".join((await stage.one_time_codes(token))[:1]))
        outcome.lines.append(f"> {words or f'[{step.press}]'}")
        started = time.perf_counter()
        try:
            if step.press:
                reply = await banker.confirm(session, confirmation, step.press == "confirm")
            else:
                turn = Turn(words) if step.say is None else Turn(words, spoken=True, voice=voice)
                reply = await banker.answer(session, turn)
        except BankerError as error:
            outcome.faults.append(f"step {number}: {error}")
            return outcome
        outcome.seconds.append(time.perf_counter() - started)
        outcome.lines.append(
            f"  {reply.text}  [{reply.intent}{f', {reply.expects}' if reply.expects else ''}]"
        )
        confirmation = reply.confirmation.id if reply.confirmation else confirmation
        voice = reply.voice or voice
        if not outcome.faults:
            outcome.only_missed = any(_faults(step, reply)) and _is_a_miss(reply)
        outcome.faults += [f"step {number}: {fault}" for fault in _faults(step, reply)]

    after = await _state_of(bank, before)
    differences = list(_differences(before, scenario.bank, after))
    outcome.faults += differences
    outcome.only_missed &= not differences or after.state == before.state
    outcome.faults += own_routes.differences(scenario.bank.calls or ())
    if (made := await _requests_of(stage, session)) != scenario.requests:
        outcome.faults.append(f"staff have the requests {made}, not {scenario.requests}")
    stored = joined(" ".join(message.text for message in (await banker.transcript(session)).messages))
    if code in stored.split() or any(
        secret in stored for secret in [account, *await stage.one_time_codes(token)]
    ):
        outcome.faults.append("the transcript holds the account number or a code")
    return outcome


async def _requests_of(stage: Stage, session: Session) -> list[str]:
    async with stage.services.stores.database.tenant(session.tenant.id) as connection:
        query = "SELECT name, status FROM tickets WHERE session_id = $1 ORDER BY created_at"
        rows = await connection.fetch(query, session.id)
    return [f"{name} {status}" for name, status in rows]


def _is_a_miss(reply: Reply) -> bool:
    is_unanswered = reply.intent == "question" and not reply.citations and reply.emotion == "apologetic"
    return is_unanswered or reply.intent in ("unclear", "off_topic")


def _faults(step: Step, reply: Reply) -> Iterator[str]:
    for name in ("intent", "expects", "emotion", "signed_in"):
        if name in step.model_fields_set and getattr(reply, name) != getattr(step, name):
            yield f"{name} is {getattr(reply, name)}, not {getattr(step, name)}"
    text, cards = reply.text.casefold(), " ".join(card.model_dump_json() for card in reply.cards).casefold()
    yield from (f"the reply lacks {words!r}" for words in step.has if words.casefold() not in text)
    yield from (f"the reply has {words!r}" for words in step.lacks if words.casefold() in f"{text} {cards}")
    yield from (f"no card shows {words!r}" for words in step.card if words.casefold() not in cards)
    if step.cites and step.cites not in [citation.source for citation in reply.citations]:
        yield f"the reply doesn't cite {step.cites}"


@dataclass(frozen=True)
class _Snapshot:
    state: BankState
    card_ids: set[str]


async def _state_of(bank: CustomerBank, before: _Snapshot | None) -> _Snapshot:
    cards, person = await bank.cards(), await bank.profile()
    stops = (await bank.read("stop-payments", StopPayments)).stop_payments
    state = {
        "balances": {account.account_type: account.balance for account in await bank.accounts()},
        "cards": {
            card.card_type: "replaced" if before and card.id not in before.card_ids else card.status
            for card in cards
        },
        "scheduled": [
            f"{payment.recipient} {payment.amount} {payment.due_date} {payment.frequency}"
            + (f" until {payment.end_date}" if payment.end_date else "")
            for payment in await bank.scheduled_payments()
        ],
        "disputes": [dispute.reason for dispute in await bank.disputes()],
        "address": address_line(person),
        "phone": person.phone,
        "email": person.email,
        "payees": sorted(payee.name for payee in await bank.payees()),
        "stopped": [stop.check_number for stop in stops],
        "trips": [
            f"{listed(trip.destinations)} {trip.start_date} {trip.end_date}"
            for trip in await bank.travel_notices()
        ],
    }
    return _Snapshot(BankState.model_validate(state), {card.id for card in cards})


def _differences(before: _Snapshot, changes: BankState, after: _Snapshot) -> Iterator[str]:
    for name in [name for name in BankState.model_fields if name != "calls"]:
        old, change, found = (getattr(state, name) for state in (before.state, changes, after.state))
        wanted = old | change if isinstance(old, dict) else old if change is None else change
        if found != wanted:
            yield f"at the bank, {name}: {found}, not {wanted}"
