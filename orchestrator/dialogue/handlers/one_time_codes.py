"""Has the bank send a one-time code, and check the one that the customer gives."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from core.bank_api import Channel
from orchestrator.bank import BankError, BankRefused, BankUnavailable, CodeLocked, MissingRoute, Unauthorized
from orchestrator.dialogue.events import Asked, CodeChanged, Event, Finished
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.phrases import CODE_SUGGESTIONS, ask_for_the_code
from orchestrator.dialogue.state import Challenge
from orchestrator.dialogue.waiting import ForCode
from orchestrator.tasks.kit.answer import Answer, offer_a_person
from orchestrator.tasks.kit.wording import counted

_KEEP_IT_SECRET = "Nobody from the bank will ever ask you for it, so give it only here."


async def ask(exchange: Exchange, lead_in: str = "") -> Sequence[Event]:
    """A code that is still good is asked for again, and not sent again."""
    challenge = exchange.customer.challenge
    if challenge and challenge.is_good(exchange.now):
        return [Asked(ForCode(), replace(ask_for_the_code(challenge), text=lead_in))]
    return await send(
        exchange, f"{lead_in} To keep your account safe, I need to check that it's you.".strip()
    )


async def check(exchange: Exchange, code: str) -> Sequence[Event]:
    """The request that waits for it goes on afterwards, or asks again."""
    if not (challenge := exchange.customer.challenge):
        return []
    exchange.reversible = False
    try:
        verdict = await exchange.bank.check_one_time_code(challenge.id, code)
    except BankUnavailable:
        exchange.say(Answer("I can't reach the bank right now, so I couldn't check that.", "apologetic"))
        return []
    except CodeLocked as lock:
        exchange.audit("one_time_code_checked", result="locked")
        return [_give_up(f"I can't check that code. {_why(lock)}")]
    except BankRefused:
        verdict = None
    result = verdict.result if verdict else "expired"
    exchange.audit("one_time_code_checked", result=result)
    if result == "passed":
        exchange.say(Answer("Thanks, that's the right code.", "warm", "nod"))
        return [CodeChanged(replace(challenge, open=False, spent_code=challenge.digest(code)))]
    if verdict and result == "wrong" and verdict.attempts_left:
        tries = "one more try" if verdict.attempts_left == 1 else f"{verdict.attempts_left} more tries"
        exchange.say(Answer(f"That isn't the code. You have {tries}.", "concerned", "head_shake"))
        return []
    closed = CodeChanged(replace(challenge, open=False))
    if result == "wrong":
        return [closed, _give_up("That isn't the code, and it can't be tried again, so I haven't done that.")]
    return [closed, *await send(exchange, "That code has expired.", challenge.channel, has_another=False)]


async def send(
    exchange: Exchange, lead: str, channel: Channel | None = None, *, has_another: bool = True
) -> Sequence[Event]:
    exchange.reversible = False
    last = exchange.state.awaited_challenge
    try:
        if "one_time_codes" not in exchange.features:
            raise MissingRoute
        sent = await exchange.bank.send_one_time_code(channel or (last.channel if last else None))
    except Unauthorized:
        raise
    except BankError as error:
        exchange.audit("one_time_code_not_sent")
        if has_another and last and last.is_good(exchange.now):
            exchange.say(Answer(f"I can't have another sent. {_why(error)}", "apologetic"))
            return []
        cannot = "To keep your account safe, that needs a one-time code, and I can't have one sent."
        return [_give_up(f"{cannot} {_why(error)}")]
    sent_to = f"your phone ending {sent.hint}" if sent.channel == "phone" else f"your e-mail at {sent.hint}"
    expires_at = exchange.now + timedelta(seconds=sent.expires_in_seconds)
    exchange.audit("one_time_code_sent", channel=sent.channel)
    question = Answer(
        f"{lead} The bank has just sent a one-time code to {sent_to}. {_KEEP_IT_SECRET}",
        "warm",
        question=f"What's the {sent.digits}-digit code?",
        suggestions=CODE_SUGGESTIONS,
        public=True,
    )
    return [
        CodeChanged(Challenge(sent.id, sent.channel, sent_to, sent.digits, expires_at)),
        Asked(ForCode(), question),
    ]


def _why(error: BankError) -> str:
    match error:
        case CodeLocked():
            wait = counted(max(1, round(error.retry_after / 60)), "minute")
            return f"There have been too many codes or wrong tries, so please wait {wait}."
        case MissingRoute():
            return "The bank doesn't send them through this chat."
        case BankRefused():
            return str(error)
        case _:
            return "I can't reach the bank right now."


def _give_up(text: str) -> Finished:
    return Finished(offer_a_person(text), "failed")
