"""Places an order at the bank exactly once, and finds out what became of it when no answer came.

The action's row is written before the call, and its id is the idempotency key. Whatever dies in between, a
later turn finds the row and asks the bank about that key.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from uuid import UUID

from pydantic import ValidationError

from core.bank_api import Operation
from orchestrator.bank import BankError, BankRefused, BankUnavailable, OutcomeUnknown, Unauthorized
from orchestrator.dialogue import outcomes, step_up
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.outcomes import LAPSED, NEVER_ARRIVED, UNKNOWN, UNREACHABLE, Outcome
from orchestrator.dialogue.state import Clearance, Pending
from orchestrator.records.actions import Action, ActionRecords, Status
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.task import Order
from orchestrator.tasks.kit.wording import uncapitalized

# The customer's yes covers sending the same call again for this long, and no longer.
_RESEND_WITHIN = timedelta(minutes=2)
# A call that the bank still hasn't seen after this long is not on its way.
_NEVER_ARRIVED_AFTER = timedelta(minutes=10)
_LONGEST_TURN = timedelta(minutes=1)


@dataclass(frozen=True)
class _Call:
    order: Order
    key: str
    agreed_at: datetime


async def record(exchange: Exchange, pending: Pending, status: Status) -> Action | None:
    """Puts the customer's answer on record. None if it was there already. Raises OverDailyLimit."""
    action = Action(
        id=UUID(pending.confirmation.id),
        conversation_id=exchange.state.conversation_id,
        customer=exchange.customer.pseudonym,
        task=pending.task,
        status=status,
        order=pending.order,
        created_at=exchange.now,
    )
    exchange.reversible = False
    earlier, clearance = exchange.entries.copy(), pending.clearance or Clearance()
    if status == "declined":
        exchange.audit("confirmation_declined", confirmation=str(action.id))
    else:
        exchange.audit("confirmation_approved", confirmation=str(action.id))
        exchange.audit("tool_call", task=action.task, order=action.order.kind, key=str(action.id))
    entries, exchange.entries = exchange.entries, earlier
    sent = Decimal(0) if status == "declined" else clearance.sent_to_others
    limits = step_up.daily_limits(exchange, clearance)
    if not await action.add(exchange.services.stores, exchange.tenant.id, entries, sent, limits):
        return None
    exchange.entries = []
    exchange.actions.append(action)
    return action


async def place(exchange: Exchange, action: Action) -> Answer:
    exchange.trace.tool_calls.append(action.task)
    ended = [await _send(exchange, call) for call in _calls(action)]
    answer = _conclude(exchange, action, ended)
    if LAPSED in ended:
        await exchange.end_conversation("sign_in_lapsed", with_this_turn=True)
    return answer


async def settle(exchange: Exchange, action: Action, *, may_resend: bool = False) -> Answer:
    """Asks again about an action whose outcome the customer hasn't been told."""
    exchange.reversible = False
    exchange.actions.append(action)
    if action.status == "declined":
        _note(exchange, action)
        return Answer("You said no, so nothing was done.")
    ended = [await _find_out(exchange, call, may_resend=may_resend) for call in _calls(action)]
    return _conclude(exchange, action, ended)


async def find(exchange: Exchange, ids: list[UUID]) -> list[Action]:
    async with exchange.transaction() as connection:
        return await ActionRecords(connection, exchange.services.stores.vault).by_id(
            exchange.customer.pseudonym, ids
        )


async def tell_what_is_owed(exchange: Exchange) -> None:
    """After a sign-in: outcomes that an earlier conversation ended without."""
    async with exchange.transaction() as connection:
        records = ActionRecords(connection, exchange.services.stores.vault)
        owed = await records.untold(exchange.customer.pseudonym, exchange.now - _LONGEST_TURN)
    for action in owed:
        exchange.say(as_news(action, await settle(exchange, action)))


def as_news(action: Action, answer: Answer) -> Answer:
    return replace(
        answer, text=f"Earlier you asked me to {uncapitalized(action.order.summary)}. {answer.text}"
    )


def _calls(action: Action) -> list[_Call]:
    parts = [part for _, part in _order(action).parts()] or [_order(action)]
    keys = [*(f"{action.id}-{number}" for number in range(1, len(parts))), str(action.id)]
    return [_Call(part, key, action.created_at) for part, key in zip(parts, keys, strict=True)]


async def _send(exchange: Exchange, call: _Call) -> Outcome:
    """The first call. Only its own failure proves that nothing happened."""
    try:
        return await _carry_out(exchange, call)
    except BankRefused as refusal:
        return outcomes.refused(str(refusal))
    except BankUnavailable:
        return UNREACHABLE
    except Unauthorized:
        return LAPSED
    except OutcomeUnknown:
        return await _find_out(exchange, call, may_resend=True)


async def _find_out(exchange: Exchange, call: _Call, *, may_resend: bool) -> Outcome:
    age = exchange.now - call.agreed_at
    with suppress(BankError):
        if operation := await exchange.bank.operation(call.key):
            return _as_recorded(call, operation)
        if age > _NEVER_ARRIVED_AFTER:
            return NEVER_ARRIVED
        if may_resend and age < _RESEND_WITHIN:
            # A refusal now may be of the repeat alone, while the first call goes through.
            with suppress(BankRefused):
                return await _carry_out(exchange, call)
            return await _find_out(exchange, call, may_resend=False)
    return UNKNOWN


async def _carry_out(exchange: Exchange, call: _Call) -> Outcome:
    exchange.fetched.clear()
    with exchange.timed("bank_change"):
        return outcomes.received(call.order, await call.order.place(exchange.bank, call.key))


def _as_recorded(call: _Call, operation: Operation) -> Outcome:
    if operation.status == "processing":
        return UNKNOWN
    if operation.status == "refused":
        return outcomes.refused(str(operation.result.get("error", "")))
    try:
        return outcomes.received(call.order, call.order.receipt.model_validate(operation.result))
    except ValidationError:
        return Outcome("done")


def _conclude(exchange: Exchange, action: Action, ended: list[Outcome]) -> Answer:
    action.status = outcomes.overall(ended)
    answer = outcomes.tell(_order(action), ended, exchange.wording)
    went_through = all(outcome.status == "done" for outcome in ended)
    exchange.state.last_outcome = answer.text if went_through else None
    _note(exchange, action)
    return answer


def _order(action: Action) -> Order:
    return Order.restored(action.order.kind, action.order.fields)


def _note(exchange: Exchange, action: Action) -> None:
    owed = [key for key in exchange.state.unsettled if key != action.id]
    if action.settled or action.id not in exchange.state.unsettled:
        exchange.audit("action_outcome", key=str(action.id), status=action.status)
    exchange.state.unsettled = owed if action.settled else [*owed, action.id]
