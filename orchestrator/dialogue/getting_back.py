"""With nobody on duty, a customer can ask for a call back or a written reply."""

import re
from contextlib import suppress

from core.database import Connection
from orchestrator.bank import BankError
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.masking import MASK, gives_credentials, is_request
from orchestrator.staff import webhook
from orchestrator.staff.contact_requests import ContactRecords
from orchestrator.staff.views import ContactKind
from orchestrator.tasks.kit.answer import Answer
from orchestrator.understanding.consent import is_cancel, read_consent
from orchestrator.understanding.digits import read_digits

_PHONE_DIGITS = range(7, 16)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(\.[\w-]{1,63}){1,4}")
_ASKS_FOR: dict[ContactKind, re.Pattern[str]] = {
    "call_back": re.compile(
        r"\b((call|ring|phone) me|call[ -]?back)\b|^\W*(a )?(phone )?call\W*(please\W*)?$"
    ),
    "written_reply": re.compile(
        r"\b(write (to me|back)|written|in writing|(e-?mail|write) me|by e-?mail)\b|^\S+@\S+$"
        r"|^\W*(an )?e-?mail\W*(please\W*)?$"
    ),
}
_DECLINES = re.compile(r"\b(don'?t|do not|never|no need)\b")
_QUESTIONS: dict[ContactKind, tuple[str, str]] = {
    "call_back": ("Which phone number should they call?", "phone"),
    "written_reply": ("Which email address should they write to?", "email"),
}


def offer(exchange: Exchange, text: str = "") -> None:
    exchange.state.getting_back = "offered"
    question = "Would you like a call back, or a written reply?"
    exchange.say(Answer(text, question=question, suggestions=["Call me back", "Write to me"], public=True))


def kind_asked_for(text: str) -> ContactKind | None:
    words = text.lower().replace("’", "'")
    if _DECLINES.search(words):
        return None
    return next((kind for kind, asks in _ASKS_FOR.items() if asks.search(words)), None)


async def hear(exchange: Exchange, text: str) -> bool:
    """False if nothing was offered, or the customer has moved on to something else."""
    due, exchange.state.getting_back = exchange.state.getting_back, None
    if not due or gives_credentials(text, exchange.tenant):
        return False
    if kind := kind_asked_for(text):
        await arrange(exchange, kind, text)
    elif due == "offered":
        if read_consent(text) != "yes":
            return False
        offer(exchange)
    elif is_cancel(text) or read_consent(text) == "no":
        exchange.say(Answer("Okay, I won't pass that on.", question="What else can I do for you?"))
    elif (read_digits(text) and not is_request(text)) or _read_email(text):
        await arrange(exchange, due, text, was_asked=True)
    else:
        return False
    exchange.about("human")
    return True


async def arrange(exchange: Exchange, kind: ContactKind, text: str, *, was_asked: bool = False) -> None:
    question, expects = _QUESTIONS[kind]
    given = _read_phone(text) if kind == "call_back" else _read_email(text)
    if given or was_asked:
        exchange.said = MASK
    contact = given or (None if was_asked else await _on_file(exchange, kind))
    if not contact:
        exchange.state.getting_back = kind
        exchange.say(Answer("Sorry, I didn't get all of that." if was_asked else ""))
        exchange.ask(question, expects, ["Cancel"])
        return

    async def record(connection: Connection) -> None:
        vault, conversation = exchange.parts.stores.vault, exchange.conversation
        await ContactRecords(connection, vault).add(conversation.id, kind, contact, on_file=not given)
        await webhook.announce(
            *(connection, vault, exchange.tenant, conversation, "contact.requested"),
            kind=kind,
            contact=contact,
            on_file=not given,
        )

    exchange.reversible = False
    exchange.writes.append(record)
    exchange.audit("contact_requested", kind=kind)
    if kind == "call_back":
        how = f"call you on the number ending in {read_digits(contact)[-4:]}"
    else:
        how = f"write to {given or 'the email address that the bank has for you'}"
    text = f"Done. I've asked a person at {exchange.tenant.name} to {how}. They can read this conversation."
    exchange.say(Answer(text, "warm", "nod"))


async def _on_file(exchange: Exchange, kind: ContactKind) -> str | None:
    if exchange.state.customer:
        with suppress(BankError):
            await exchange.audit_now("tool_call", task="human")
            profile = await exchange.bank.profile()
            return profile.phone if kind == "call_back" else profile.email
    return None


def _read_phone(text: str) -> str | None:
    digits = read_digits(text)
    return f"{'+' if '+' in text else ''}{digits}" if len(digits) in _PHONE_DIGITS else None


def _read_email(text: str) -> str | None:
    written = _EMAIL.search(text) or _EMAIL.search("@".join(text.replace(" dot ", ".").rsplit(" at ", 1)))
    return written[0] if written else None
