"""Places an order at the bank exactly once, and finds out what became of it when no answer came.

The action's row is written before the call, and its id is the idempotency key. Whatever dies in between, a
later turn finds the row and asks the bank about that key.
"""

from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from pydantic import ValidationError

from core.bank_api import Error
from orchestrator.bank import BankError, BankRefused, BankUnavailable, OutcomeUnknown, Unauthorized
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import Pending
from orchestrator.records.actions import Action, ActionRecords, Status
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.task import Order
from orchestrator.tasks.kit.wording import uncapitalized

# The customer's yes covers sending the same call again for this long, and no longer.
_RESEND_WITHIN = timedelta(minutes=2)
# A call that the bank still hasn't seen after this long is not on its way.
_NEVER_ARRIVED_AFTER = timedelta(minutes=10)
_LONGEST_TURN = timedelta(minutes=1)


async def record(exchange: Exchange, pending: Pending, status: Status) -> Action | None:
    """Puts the customer's answer on record. None if the confirmation had been answered already."""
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
    earlier, stores = exchange.entries.copy(), exchange.parts.stores
    if status == "declined":
        exchange.audit("confirmation_declined", confirmation=str(action.id))
    else:
        exchange.audit("confirmation_approved", confirmation=str(action.id))
        exchange.audit("tool_call", task=action.task, order=action.order.kind, key=str(action.id))
    if not await action.add(stores.database, exchange.tenant.id, stores.vault, exchange.entries):
        exchange.entries = earlier
        return None
    exchange.entries = []
    exchange.actions.append(action)
    return action


async def place(exchange: Exchange, action: Action) -> Answer:
    """The first call. Only here does "can't be reached" prove that nothing happened."""
    exchange.trace.tool_calls.append(action.task)
    try:
        answer = await _send(exchange, action)
    except OutcomeUnknown:
        answer = await _find_out(exchange, action, may_resend=True)
    except BankUnavailable:
        action.status = "failed"
        answer = Answer("I can't reach the bank right now, so nothing was done.", "apologetic")
    except Unauthorized:
        action.status = "failed"
        _note(exchange, action)
        await exchange.end_conversation("sign_in_lapsed", with_this_turn=True)
        return Answer("Your sign-in has lapsed, so nothing was done. Please sign in again.", "apologetic")
    _note(exchange, action)
    return answer


async def settle(exchange: Exchange, action: Action, *, may_resend: bool = False) -> Answer:
    """Asks again about an action whose outcome the customer hasn't been told."""
    if action.status == "declined":
        answer = Answer("You said no, so nothing was done.")
    else:
        answer = await _find_out(exchange, action, may_resend=may_resend)
    exchange.reversible = False
    exchange.actions.append(action)
    _note(exchange, action)
    return answer


async def find(exchange: Exchange, ids: list[UUID]) -> list[Action]:
    async with exchange.transaction() as connection:
        return await ActionRecords(connection, exchange.parts.stores.vault).by_id(
            exchange.customer.pseudonym, ids
        )


async def tell_what_is_owed(exchange: Exchange) -> None:
    """After a sign-in: outcomes that an earlier conversation ended without."""
    async with exchange.transaction() as connection:
        records = ActionRecords(connection, exchange.parts.stores.vault)
        owed = await records.untold(exchange.customer.pseudonym, exchange.now - _LONGEST_TURN)
    for action in owed:
        exchange.say(as_news(action, await settle(exchange, action)))


def as_news(action: Action, answer: Answer) -> Answer:
    return replace(
        answer, text=f"Earlier you asked me to {uncapitalized(action.order.summary)}. {answer.text}"
    )


async def _send(exchange: Exchange, action: Action) -> Answer:
    order = _order(action)
    exchange.fetched.clear()
    try:
        with exchange.timed("bank_change"):
            receipt = await order.place(exchange.bank, str(action.id))
    except BankRefused as refusal:
        return _refused(action, str(refusal))
    action.status = "done"
    return order.report(receipt, exchange.wording)


async def _find_out(exchange: Exchange, action: Action, *, may_resend: bool) -> Answer:
    age = exchange.now - action.created_at
    try:
        operation = await exchange.bank.operation(str(action.id))
        if operation and operation.status == "refused":
            return _refused(action, Error.model_validate(operation.result).error)
        if operation:
            order = _order(action)
            answer = order.report(order.receipt.model_validate(operation.result), exchange.wording)
            action.status = "done"
            return answer
        if may_resend and age < _RESEND_WITHIN:
            return await _send(exchange, action)
        if age > _NEVER_ARRIVED_AFTER:
            action.status = "failed"
            return Answer("That never reached the bank, so nothing was done.", "apologetic")
    except (BankError, ValidationError):
        pass
    action.status = "unknown"
    return Answer(
        "The bank hasn't answered, so I don't know yet whether that went through. "
        "Please don't ask for it again: I'll tell you as soon as I know.",
        "concerned",
        suggestions=["Did it go through?"],
    )


def _order(action: Action) -> Order:
    return Order.kinds[action.order.kind].model_validate(action.order.fields)


def _refused(action: Action, reason: str) -> Answer:
    action.status = "refused"
    return Answer(f"The bank declined that, so nothing was done. {reason}", "apologetic", "head_shake")


def _note(exchange: Exchange, action: Action) -> None:
    owed = [key for key in exchange.state.unsettled if key != action.id]
    if action.settled or action.id not in exchange.state.unsettled:
        exchange.audit("action_outcome", key=str(action.id), status=action.status)
    exchange.state.unsettled = owed if action.settled else [*owed, action.id]
