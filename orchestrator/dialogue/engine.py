"""Applies commands and events, and has their effects carried out."""

from collections.abc import Sequence

from orchestrator.bank import Unauthorized
from orchestrator.dialogue import commands as c
from orchestrator.dialogue import effects as fx
from orchestrator.dialogue.events import Event, SignedOut
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.handlers import agenda, callback, hand_off, one_time_codes, orders, sign_in
from orchestrator.dialogue.waiting import Working
from orchestrator.records.conversations import TaskEnd
from orchestrator.tasks.kit.answer import Answer


async def handle(exchange: Exchange, *messages: c.Command | Event) -> None:
    await dispatch(exchange, *messages)
    await run_tasks(exchange)


async def dispatch(exchange: Exchange, *messages: c.Command | Event) -> None:
    """What an effect leads to is applied before the next effect is carried out."""
    for message in messages:
        for effect in exchange.apply(message):
            try:
                events = await _perform(exchange, effect)
            except Unauthorized:
                events = [SignedOut("token_lapsed")]
            await dispatch(exchange, *events or ())


async def run_tasks(exchange: Exchange) -> None:
    """Works through the agenda until something needs an answer from the customer."""
    while isinstance(exchange.state.waiting, Working):
        await dispatch(exchange, *await agenda.work(exchange))


async def _perform(exchange: Exchange, effect: fx.Effect) -> Sequence[Event] | None:
    match effect:
        case Answer():
            exchange.say(effect)
        case fx.About(intent, weak):
            exchange.about(intent, weak=weak)
        case fx.Masked(text):
            exchange.said = text
        case fx.Audit():
            exchange.note(effect)
        case TaskEnd():
            exchange.trace.ended.append(effect)
        case fx.PlaceOrder(read_back):
            return await orders.place(exchange, read_back)
        case fx.RecordRefusal(read_back):
            await orders.record(exchange, read_back, "declined")
        case fx.TellWhatIsOwed():
            return await orders.tell_what_is_owed(exchange)
        case fx.CheckCredentials(account_number, online_code):
            return await sign_in.in_conversation(exchange, account_number, online_code)
        case fx.CloseConversation():
            await sign_in.close_conversation(exchange, effect)
        case c.GiveCode(code):
            return await one_time_codes.check(exchange, code)
        case c.ResendCode(channel):
            return await one_time_codes.send(exchange, "Of course.", channel)
        case fx.Escalate(reason):
            return await hand_off.escalate(exchange, reason)
        case fx.EndHandOff():
            hand_off.end(exchange, effect)
        case c.CancelCallback(kind):
            await callback.cancel(exchange, kind)
    return None
