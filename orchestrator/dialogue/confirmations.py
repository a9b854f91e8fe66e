"""Reading a change back, and what a yes or a no to it does. Nothing else leads to a change at the bank."""

from dataclasses import replace
from datetime import timedelta
from uuid import UUID, uuid4

from core.replies import Confirmation, Reply
from orchestrator.bank import BankError
from orchestrator.dialogue import orders, step_up
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import Clearance, Pending
from orchestrator.errors import ConfirmationVoid
from orchestrator.records.actions import Action, OverDailyLimit, StoredOrder
from orchestrator.records.conversations import TaskEnd
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.task import Order, Proposal
from orchestrator.tasks.kit.wording import uncapitalized

_LAPSES_AFTER = timedelta(minutes=2)


def propose(exchange: Exchange, task: str, proposal: Proposal, clearance: Clearance) -> None:
    """The same order keeps its confirmation while that is open. Any other voids it."""
    state = exchange.state
    fields = proposal.order.model_dump(mode="json")
    order = StoredOrder(summary=proposal.summary, kind=type(proposal.order).__name__, fields=fields)
    if state.pending and state.pending.order == order and state.open_confirmation(exchange.now):
        confirmation_id = state.pending.confirmation.id
    else:
        exchange.void_confirmation()
        confirmation_id = str(uuid4())
        digest = exchange.services.stores.vault.digest("order", order.model_dump_json())
        amount = {} if proposal.amount is None else {"amount": f"{proposal.amount:.2f}"}
        exchange.audit("confirmation_asked", confirmation=confirmation_id, task=task, digest=digest, **amount)
    now = exchange.services.clock()
    state.pending = Pending(
        confirmation=Confirmation(
            id=confirmation_id,
            summary=proposal.summary,
            details=proposal.details,
            expires_at=now + _LAPSES_AFTER,
        ),
        task=task,
        order=order,
        amount=proposal.amount,
        clearance=clearance,
        step=proposal.step,
        verbs=list(proposal.verbs),
        asked_at=now,
    )
    exchange.say(Answer(proposal.preface, "concerned" if proposal.step else "neutral"))
    read_back(exchange, state.pending)


def read_back(exchange: Exchange, pending: Pending) -> None:
    pending.heard = True
    pending.asked_at = exchange.services.clock()
    question = f"I'll {uncapitalized(pending.confirmation.summary)}. Shall I go ahead?"
    exchange.ask(question, "confirmation", ["Yes", "No"])


async def approve(exchange: Exchange, pending: Pending) -> None:
    """The customer has agreed to exactly what `pending` holds."""
    exchange.about(pending.task)
    if not (action := await _start(exchange, pending)):
        exchange.void_confirmation()  # so the task runs again, and says what stands in the way
        exchange.say(Answer("I haven't done that yet."))
        return
    exchange.state.pending = None
    answer = await orders.place(exchange, action)
    if exchange.state.customer and action.status == "failed":
        # The request stays on the agenda, and is read back anew with a key of its own.
        exchange.say(replace(answer, text=f"{answer.text} We can try again."))
        anew = {"id": str(uuid4()), "expires_at": exchange.services.clock() + _LAPSES_AFTER}
        pending.confirmation = pending.confirmation.model_copy(update=anew)
        exchange.state.pending = pending
        exchange.audit("confirmation_asked", confirmation=pending.confirmation.id, again=str(action.id))
        read_back(exchange, pending)
        return
    exchange.say(answer)
    _move_on(exchange, pending, action)


async def decline(exchange: Exchange, pending: Pending) -> None:
    exchange.about(pending.task)
    action = await orders.record(exchange, pending, "declined")
    if not action:
        raise ConfirmationVoid
    exchange.state.pending = None
    rest = "What I did before it still stands." if exchange.state.last_outcome else "Nothing was done."
    if exchange.state.agenda and exchange.state.agenda[0].steps:
        rest = "Nothing else has changed."
    text = "Okay, I won't." if pending.step else f"Okay, I've cancelled that. {rest}"
    # "I've cancelled that" would sound like the opposite.
    if "cancel" in pending.verbs or pending.confirmation.summary.startswith("Cancel "):
        text = f"Okay, I've left it as it is. {rest}"
    exchange.say(Answer(text, gesture="nod"))
    _move_on(exchange, pending, action)


async def press(exchange: Exchange, key: UUID, approved: bool) -> Reply | None:
    """The button. Returns the first reply if this confirmation has been answered and settled before."""
    state = exchange.state
    action = next((action for action in await catch_up(exchange, key) if action.id == key), None)
    if action:
        if action.conversation_id != state.conversation_id or (approved and action.status == "declined"):
            raise ConfirmationVoid
        exchange.about(action.task)
        return action.reply
    confirmation = state.open_confirmation(exchange.now)
    if not (state.pending and confirmation and confirmation.id == str(key)):
        raise ConfirmationVoid
    exchange.said = "Confirm" if approved else "Cancel"
    await (approve if approved else decline)(exchange, state.pending)
    return None


def extend(exchange: Exchange) -> None:
    pending = exchange.state.pending
    if pending and exchange.state.open_confirmation(exchange.now):
        pending.confirmation = pending.confirmation.model_copy(
            update={"expires_at": exchange.now + _LAPSES_AFTER}
        )


async def catch_up(exchange: Exchange, asked_about: UUID | None = None) -> list[Action]:
    """Tells of outcomes that have become known, also of a yes whose turn died before it could reply.

    Returns the actions that it looked at: those that were open, and the one `asked_about`.
    """
    state, pending = exchange.state, exchange.state.pending
    interrupted = pending and UUID(pending.confirmation.id)
    owed = {*state.unsettled, *([interrupted] if interrupted else [])}
    ids = list(owed | ({asked_about} if asked_about else set()))
    actions = await orders.find(exchange, ids) if ids and state.customer else []
    state.unsettled = [action.id for action in actions if action.id in state.unsettled]
    for action in actions:
        if action.id not in owed and action.reply:
            continue
        awaited = action.id in (interrupted, asked_about)
        answer = await orders.settle(exchange, action, may_resend=awaited)
        if awaited or action.settled:
            exchange.say(answer if action.id == asked_about else orders.as_news(action, answer))
        if pending and action.id == interrupted:
            state.pending = None
            _move_on(exchange, pending, action)
    return actions


async def _start(exchange: Exchange, pending: Pending) -> Action | None:
    """None if the rules, the day's totals or what the bank holds have changed since the read-back."""
    limits = exchange.tenant.limits
    if (
        pending.task not in exchange.services.registry.offered(exchange.tenant)
        or not step_up.still_clear(exchange, pending)
        or (pending.amount is not None and not limits.transfer_min <= pending.amount <= limits.transfer_max)
    ):
        return None
    try:
        if not await Order.restored(pending.order.kind, pending.order.fields).still_holds(exchange.bank):
            return None
        action = await orders.record(exchange, pending, "started")
    except (BankError, OverDailyLimit):
        return None
    if not action:
        raise ConfirmationVoid
    return action


def _move_on(exchange: Exchange, pending: Pending, action: Action) -> None:
    state = exchange.state
    if not state.agenda:
        return
    state.agenda[0].asked, state.agenda[0].detours = None, 0
    if pending.step:
        state.last_outcome = None
        state.agenda[0].steps.append(pending.step)
        return
    state.finished = state.agenda.pop(0)
    state.finished.called_off = action.status == "declined"
    if state.finished.called_off:
        exchange.trace.ended.append(TaskEnd(pending.task, "abandoned"))
    else:
        exchange.trace.ended.append(
            TaskEnd(pending.task, "completed" if action.status == "done" else "failed")
        )
