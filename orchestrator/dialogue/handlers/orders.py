"""Places an order at the bank exactly once, and finds out what became of it when no answer came.

The action's row is written before the call, and its id is the idempotency key. Whatever dies in between, a
later turn finds the row and asks the bank about that key.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from uuid import UUID, uuid4

from pydantic import ValidationError

from core.bank_api import Operation
from core.tickets import TooManyTickets
from orchestrator.bank import BankError, BankRefused, BankUnavailable, OutcomeUnknown, Unauthorized
from orchestrator.dialogue.events import Event, OrderEnded, Proposed, SignedOut
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.handlers import step_up
from orchestrator.dialogue.state import Change
from orchestrator.dialogue.waiting import Clearance, ForConsent
from orchestrator.errors import ConfirmationVoid
from orchestrator.records.actions import Action, ActionRecords, OverDailyLimit, Status
from orchestrator.tasks.kit import outcomes
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.outcomes import LAPSED, NEVER_ARRIVED, UNKNOWN, UNREACHABLE, Outcome
from orchestrator.tasks.kit.task import DeskOrder, Order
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


async def place(exchange: Exchange, read_back: ForConsent) -> Sequence[Event]:
    """The customer has agreed to exactly what was read back. Nothing else leads to a change at the bank."""
    action = None
    with suppress(BankError, OverDailyLimit):
        if await _still_holds(exchange, read_back):
            action = await record(exchange, read_back, "started")
    if not action:  # the task runs again, and says what stands in the way
        exchange.audit("confirmation_voided", confirmation=read_back.confirmation.id)
        exchange.say(Answer("I haven't done that yet."))
        return []
    exchange.trace.tool_calls.append(action.task)
    ended = [await _send(exchange, call) for call in _calls(action)]
    answer, change = _conclude(exchange, action, ended)
    exchange.say(answer)
    if LAPSED in ended:
        return [OrderEnded(change, read_back), SignedOut("order_lapsed")]
    if action.status != "failed":
        return [OrderEnded(change, read_back)]
    # It never left, so it is read back anew, with a key of its own.
    confirmation = read_back.confirmation.model_copy(update={"id": str(uuid4())})
    anew = replace(read_back, confirmation=confirmation, asked_at=exchange.services.clock())
    return [OrderEnded(change), Proposed(anew, "We can try again.", again=action.id)]


async def record(exchange: Exchange, read_back: ForConsent, status: Status) -> Action:
    """Puts the customer's answer on record. Raises ConfirmationVoid if it was there already."""
    action = Action(
        id=UUID(read_back.confirmation.id),
        conversation_id=exchange.state.conversation_id,
        customer=exchange.state.asker,
        task=read_back.task,
        status=status,
        order=read_back.order,
        created_at=exchange.now,
    )
    exchange.reversible = False
    earlier, clearance = exchange.entries.copy(), read_back.clearance or Clearance()
    if status == "declined":
        exchange.audit("confirmation_declined", confirmation=str(action.id))
    else:
        exchange.audit("confirmation_approved", confirmation=str(action.id))
        exchange.audit("tool_call", task=action.task, order=action.order.kind, key=str(action.id))
    entries, exchange.entries = exchange.entries, earlier
    sent = Decimal(0) if status == "declined" else clearance.sent_to_others
    limits = step_up.daily_limits(exchange, clearance)
    if not await action.add(exchange.services.stores, exchange.tenant.id, entries, sent, limits):
        raise ConfirmationVoid
    exchange.entries = []
    exchange.actions.append(action)
    return action


async def catch_up(exchange: Exchange) -> list[Event]:
    """Comes before anything that may void a read-back, which is the only link to a yes whose turn died."""
    return [] if exchange.is_with_staff else await settle(exchange, await find_open(exchange))


async def find_open(exchange: Exchange, pressed: UUID | None = None) -> list[Action]:
    """Those whose outcome is owed, that of a yes whose turn died before its reply, and the one pressed."""
    state = exchange.state
    ids = {pressed, _read_back_id(exchange), *(each.action_id for each in state.changes if each.is_open)}
    if not any(ids):
        return []
    async with exchange.transaction() as connection:
        records = ActionRecords(connection, exchange.services.stores.vault)
        return await records.by_id(state.asker, list(filter(None, ids)))


async def settle(exchange: Exchange, actions: Sequence[Action], pressed: UUID | None = None) -> list[Event]:
    """Asks the bank again, and tells of the outcomes that have become known."""
    interrupted, events = _read_back_id(exchange), list[Event]()
    for action in actions:
        is_awaited = action.id in (interrupted, pressed)
        answer, change = await _ask_again(exchange, action, may_resend=is_awaited)
        if is_awaited or action.settled:
            exchange.say(answer if action.id == pressed else _as_news(action, answer))
            events.append(OrderEnded(change, exchange.state.read_back if action.id == interrupted else None))
    return events


async def tell_what_is_owed(exchange: Exchange) -> list[Event]:
    async with exchange.transaction() as connection:
        records = ActionRecords(connection, exchange.services.stores.vault)
        owed = await records.untold(exchange.customer.pseudonym, exchange.now - _LONGEST_TURN)
    events = list[Event]()
    for action in owed:
        if action.id not in [each.id for each in exchange.actions if each.settled]:
            answer, change = await _ask_again(exchange, action)
            exchange.say(_as_news(action, answer))
            events.append(OrderEnded(change))
    return events


def _read_back_id(exchange: Exchange) -> UUID | None:
    return UUID(read_back.confirmation.id) if (read_back := exchange.state.read_back) else None


async def _still_holds(exchange: Exchange, read_back: ForConsent) -> bool:
    """The rules, or what the bank holds, may have changed since the read-back."""
    limits, amount = exchange.tenant.limits, read_back.amount
    order = Order.restored(read_back.order.kind, read_back.order.fields)
    return (
        step_up.still_clear(exchange, read_back)
        and (amount is None or limits.transfer_min <= amount <= limits.transfer_max)
        and (isinstance(order, DeskOrder) or await order.still_holds(exchange.bank))
    )


async def _ask_again(
    exchange: Exchange, action: Action, *, may_resend: bool = False
) -> tuple[Answer, Change]:
    exchange.reversible = False
    exchange.actions.append(action)
    if action.status == "declined":
        declined = Change(action.task, "declined", action_id=action.id)
        return Answer("You said no, so nothing was done."), declined
    ended = [await _find_out(exchange, call, may_resend=may_resend) for call in _calls(action)]
    return _conclude(exchange, action, ended)


def _as_news(action: Action, answer: Answer) -> Answer:
    asked = f"Earlier you asked me to {uncapitalized(action.order.summary)}."
    return replace(answer, text=" ".join(filter(None, [asked, answer.opening, answer.text])), opening="")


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
    if isinstance(call.order, DeskOrder):
        return await _carry_out(exchange, call)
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
    if isinstance(call.order, DeskOrder):
        try:
            desk = exchange.desk(verified=step_up.is_proven(exchange))
            return outcomes.received(call.order, await call.order.hand_in(desk, UUID(call.key)))
        except TooManyTickets as limit:
            return Outcome("refused", why_not="I couldn't pass that on", reason=str(limit))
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


def _conclude(exchange: Exchange, action: Action, ended: list[Outcome]) -> tuple[Answer, Change]:
    action.status = outcomes.overall(ended)
    answer = outcomes.tell(_order(action), ended, exchange.wording)
    # One that went through only in part is never answered for with a plain yes.
    in_part = action.status == "done" and any(outcome.status != "done" for outcome in ended)
    status = "refused" if in_part else action.status
    return answer, Change(action.task, status, action_id=action.id, report=answer.text, undo=answer.undo)


def _order(action: Action) -> Order:
    return Order.restored(action.order.kind, action.order.fields)
