"""Has the bank send a one-time code, and check the one that the customer gives."""

from datetime import timedelta

from core.bank_api import Channel
from orchestrator.bank import BankError, BankRefused, BankUnavailable, CodeLocked, MissingRoute, Unauthorized
from orchestrator.dialogue import small_talk
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import ONE_TIME_CODE, Challenge
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.wording import counted
from orchestrator.understanding.digits import is_only_digits, read_digits

_SUGGESTIONS = ("Send it again", "Cancel")
_KEEP_IT_SECRET = "Nobody from the bank will ever ask you for it, so give it only here."
_FEWEST_DIGITS = 3


async def ask(exchange: Exchange, lead_in: str = "") -> None:
    """A code that is still good is asked for again, and not sent again."""
    exchange.void_confirmation()
    challenge = exchange.customer.challenge
    if challenge and challenge.is_good(exchange.now):
        exchange.say(Answer(lead_in))
        exchange.ask(f"What's the code that was sent to {challenge.sent_to}?", ONE_TIME_CODE, _SUGGESTIONS)
    else:
        await _send(exchange, f"{lead_in} To keep your account safe, I need to check that it's you.".strip())


async def check(exchange: Exchange, challenge: Challenge, code: str) -> None:
    """The errand that waits for it goes on afterwards, or asks again."""
    exchange.reversible = False
    try:
        verdict = await exchange.bank.check_one_time_code(challenge.id, code)
    except BankUnavailable:
        exchange.say(Answer("I can't reach the bank right now, so I couldn't check that.", "apologetic"))
        return
    except CodeLocked as lock:
        exchange.audit("one_time_code_checked", result="locked")
        _give_up(exchange, f"I can't check that code. {_why(lock)}")
        return
    except BankRefused:
        verdict = None
    result = verdict.result if verdict else "expired"
    exchange.audit("one_time_code_checked", result=result)
    challenge.open = bool(verdict and result == "wrong" and verdict.attempts_left)
    if result == "passed":
        challenge.spend(code)
        exchange.customer.passed_code_at = exchange.now
        exchange.say(Answer("Thanks, that's the right code.", "warm", "nod"))
    elif verdict and challenge.open:
        tries = "one more try" if verdict.attempts_left == 1 else f"{verdict.attempts_left} more tries"
        exchange.say(Answer(f"That isn't the code. You have {tries}.", "concerned", "head_shake"))
    elif result == "wrong":
        _give_up(exchange, "That isn't the code, and it can't be tried again, so I haven't done that.")
    else:
        await _send(exchange, "That code has expired.", challenge.channel)


def decline(exchange: Exchange) -> None:
    """For a code that comes twice, or after its errand was dropped."""
    told = "That looks like the one-time code, which I don't need now."
    if exchange.state.agenda:
        exchange.say(Answer(f"{told} If it's an amount, give it with the currency."))
    else:
        exchange.about("sign_in")
        exchange.say(Answer(told, question="How can I help?"))


async def hear(exchange: Exchange, text: str) -> bool:
    """Whether the words, which hold no code, were about the one that is due."""
    if not (challenge := exchange.state.awaited_challenge()):
        return False
    digits = read_digits(text)
    if len(digits) >= _FEWEST_DIGITS and is_only_digits(text):
        got = counted(len(digits), "digit")
        exchange.say(Answer(f"I got {got}, and the code has {challenge.digits}.", "apologetic"))
        return True
    remark = await exchange.services.code_remarks.read(text)
    if remark:
        exchange.about(exchange.state.agenda[0].intent)
    match remark:
        case "again":
            await _send(exchange, "Of course.", challenge.channel)
        case "by_phone" | "by_email":
            await _send(exchange, "Of course.", "phone" if remark == "by_phone" else "email")
        case "out_of_reach":
            _give_up(exchange, "The code can go only to the phone or e-mail on file, and I need it for that.")
        case "why":
            why = "The one-time code shows that it's you, and not someone who has learned your online code."
            exchange.say(Answer(why, "warm", "nod"))
    return remark is not None


async def _send(exchange: Exchange, lead: str, channel: Channel | None = None) -> None:
    exchange.reversible = False
    customer, last = exchange.customer, exchange.state.awaited_challenge()
    try:
        sent = await exchange.bank.send_one_time_code(channel)
    except Unauthorized:
        raise
    except BankError as error:
        exchange.audit("one_time_code_not_sent")
        if last and last.is_good(exchange.now):
            exchange.say(Answer(f"I can't have another sent. {_why(error)}", "apologetic"))
        else:
            cannot = "To keep your account safe, that needs a one-time code, and I can't have one sent."
            _give_up(exchange, f"{cannot} {_why(error)}")
    else:
        sent_to = (
            f"your phone ending {sent.hint}" if sent.channel == "phone" else f"your e-mail at {sent.hint}"
        )
        expires_at = exchange.now + timedelta(seconds=sent.expires_in_seconds)
        customer.challenge = Challenge(
            id=sent.id, channel=sent.channel, sent_to=sent_to, digits=sent.digits, expires_at=expires_at
        )
        exchange.audit("one_time_code_sent", channel=sent.channel)
        text = f"{lead} The bank has just sent a one-time code to {sent_to}. {_KEEP_IT_SECRET}"
        exchange.say(Answer(text, "warm", public=True))
        exchange.ask(f"What's the {sent.digits}-digit code?", ONE_TIME_CODE, _SUGGESTIONS)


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


def _give_up(exchange: Exchange, text: str) -> None:
    exchange.turn_down(small_talk.offer_a_person(text))
