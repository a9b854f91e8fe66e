"""One turn of the conversation, from the customer's words to the reply."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from core.replies import Reply
from orchestrator.dialogue.authorise import authorise, explain
from orchestrator.dialogue.commands import Clarify, Confirm, Deny, Repeat
from orchestrator.dialogue.engine import dispatch, run_tasks
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.guardrails import screen_turn
from orchestrator.dialogue.handlers import hand_off, orders
from orchestrator.dialogue.interpretation import Interpreter, Sourced, UserInput
from orchestrator.dialogue.secrets.splitting import split_off_secrets
from orchestrator.errors import ConfirmationVoid
from orchestrator.safety.screening import without_abuse
from orchestrator.turn import Turn
from orchestrator.understanding.long_messages import read_ahead


async def take_turn(
    exchange: Exchange, turn: Turn, arrived_at: datetime, interpreters: Mapping[str, Interpreter]
) -> None:
    await read_ahead(turn.text)
    await dispatch(exchange, *await hand_off.catch_up(exchange))

    secrets = await split_off_secrets(exchange, turn.text)
    exchange.said = secrets.shown

    await dispatch(exchange, *await orders.catch_up(exchange))

    screening = await screen_turn(exchange, secrets.without_codes)

    rest = without_abuse(secrets.rest) if screening.concern == "abuse" else secrets.rest
    is_partial = bool(secrets.commands or screening.concern or rest != turn.text)
    heard = UserInput(rest, turn.spoken, secrets.shown, is_partial, bool(secrets.commands))
    proposed = [
        *(Sourced(command, "guardrails") for command in screening.commands),
        *(Sourced(command, "secrets") for command in secrets.commands),
        *(await _interpret(exchange, heard, interpreters) if rest or not heard.partial else ()),
    ]

    # A number that was taken out may have been a new amount, so a yes beside it approves nothing.
    turn = replace(turn, may_confirm=turn.may_confirm and not heard.partial)
    commands = authorise(exchange, proposed, screening, turn, arrived_at)

    await dispatch(exchange, *commands)
    await run_tasks(exchange)


async def press(exchange: Exchange, key: UUID, approved: bool) -> Reply | None:
    """The button. Returns the first reply if this confirmation has been answered and settled before."""
    actions = await orders.find_open(exchange, key)
    pressed = next((action for action in actions if action.id == key), None)
    if pressed and (
        pressed.conversation_id != exchange.state.conversation_id
        or (approved and pressed.status == "declined")
    ):
        raise ConfirmationVoid
    if pressed and pressed.reply:
        return pressed.reply
    await dispatch(exchange, *await orders.settle(exchange, actions, key))
    confirmation = exchange.state.open_confirmation(exchange.now)
    if pressed:
        exchange.about(pressed.task)
        if exchange.state.expects(exchange.now):
            await dispatch(exchange, Repeat(only_the_question=True))
    elif confirmation and confirmation.id == str(key):
        command = Confirm(confirmation.id) if approved else Deny()
        exchange.said = "Confirm" if approved else "Cancel"
        explain(exchange, Sourced(command, "button"))
        await dispatch(exchange, command)
    else:
        raise ConfirmationVoid
    await run_tasks(exchange)
    return None


async def _interpret(
    exchange: Exchange, heard: UserInput, interpreters: Mapping[str, Interpreter]
) -> list[Sourced]:
    """By the first interpreter that understands. If none does, by the first that has a question back."""
    found: list[Sourced] = []
    for source, interpret in interpreters.items():
        commands = await interpret(exchange, heard)
        sourced = [Sourced(command, source) for command in commands]
        if not all(isinstance(command, Clarify) for command in commands):
            return sourced
        found = found or sourced
    return found
