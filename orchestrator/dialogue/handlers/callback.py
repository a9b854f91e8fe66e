"""Files, changes and withdraws a customer's request for a call back or a written reply."""

from contextlib import suppress

from core.database import Connection
from core.sessions import ContactKind
from orchestrator.bank import BankError
from orchestrator.dialogue.context import HUMAN
from orchestrator.dialogue.events import Asked, Event, Finished
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.waiting import Callback, ForContact
from orchestrator.records.conversations import Conversation
from orchestrator.staff import webhook
from orchestrator.staff.contact_requests import ContactRecords
from orchestrator.staff.views import ContactRequest
from orchestrator.tasks.human import LEAVE_THE_QUEUE, place_in_queue
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.staff_news import CALLBACK_NAMES
from orchestrator.understanding.contacts import read_phone

_MOST_NOTES = 10
_QUESTIONS = {
    "call_back": "Which phone number should they call?",
    "written_reply": "Which email address should they write to?",
}
_LEADS = {
    None: "",
    "garbled": "Sorry, I didn't get all of that.",
    "wrong": "Please give me all of it.",
    "still": "I'll pass that on.",
}


async def arrange(exchange: Exchange, wish: Callback) -> Event:
    kind, notes = wish.kind, wish.notes[-_MOST_NOTES:]
    requests = await _open_requests(exchange, exchange.conversation)
    earlier = next((request for request in requests if request.kind == kind), None)
    contact, on_file = wish.contact, False
    if not (contact or wish.lacks):
        contact, on_file = (
            (earlier.contact, earlier.on_file) if earlier else (await _on_file(exchange, kind), True)
        )
    if not contact:
        question = Answer(
            "" if exchange.answers else _LEADS[wish.lacks], question=_QUESTIONS[kind], suggestions=["Cancel"]
        )
        return Asked(ForContact(kind), question)

    kept = earlier.note.splitlines() if earlier and earlier.note else []
    note = "\n".join(list(dict.fromkeys([*kept, *notes]))[-_MOST_NOTES:]) or None

    async def record(connection: Connection) -> None:
        vault, conversation = exchange.services.stores.vault, exchange.conversation
        if earlier and earlier.conversation_id != conversation.id:
            await _withdraw(connection, exchange, conversation, earlier)
        await ContactRecords(connection, vault).add(
            exchange.tenant, conversation, kind, contact, on_file, note
        )

    exchange.reversible = False
    exchange.writes.append(record)
    exchange.audit("contact_requested", kind=kind)
    how, change = f"call you on {contact.replace(' ext. ', ' extension ')}", "Change the number"
    if kind == "written_reply":
        where = "the email address that the bank has for you" if on_file else contact
        how, change = f"write to {where}", "Change the email address"
    others = [CALLBACK_NAMES[other.kind] for other in requests if other.kind != kind]
    told = [
        f"Done. I've asked a person at {exchange.tenant.name} to {how}.",
        "I've passed on the rest of what you said, too." if notes else "They can read this conversation.",
        *(f"Your {name} still stands." for name in others),
    ]
    suggestions = [change, *(f"Cancel the {name}" for name in dict.fromkeys([CALLBACK_NAMES[kind], *others]))]
    if exchange.hand_off:
        told.append(
            f"You're also still {place_in_queue(exchange.hand_off)} to chat here, unless you leave it."
        )
        suggestions.insert(0, LEAVE_THE_QUEUE)
    return Finished(Answer(" ".join(told), "warm", "nod", suggestions=suggestions))


async def cancel(exchange: Exchange, kind: ContactKind) -> None:
    """The customer's own comes before one that was asked for before they signed in."""
    name = CALLBACK_NAMES[kind]
    askers = dict.fromkeys([exchange.conversation, exchange.conversation._replace(customer=None)])
    found = [
        (asker, [each for each in await _open_requests(exchange, asker) if each.kind == kind])
        for asker in askers
    ]
    if not (found := [(asker, requests) for asker, requests in found if requests]):
        where = "your conversations" if exchange.state.customer else "this conversation"
        exchange.say(
            Answer(f"I can't find an open request for a {name} in {where}.", suggestions=["Talk to a person"])
        )
        return
    (asker, requests), *left = found

    async def record(connection: Connection) -> None:
        for request in requests:
            await _withdraw(connection, exchange, asker, request)

    exchange.reversible = False
    exchange.writes.append(record)
    exchange.audit("contact_request_cancelled", kind=kind)
    exchange.say(Answer(f"Okay, I've cancelled the {name}.", gesture="nod"))
    if left:
        told = "The one that was asked for before you signed in still stands."
        exchange.say(Answer(told, suggestions=[f"Cancel the {name}"]))


async def _withdraw(
    connection: Connection, exchange: Exchange, asker: Conversation, request: ContactRequest
) -> None:
    vault, conversation = exchange.services.stores.vault, asker._replace(id=request.conversation_id)
    if await ContactRecords(connection, vault).close(request.id, "cancelled"):
        await webhook.announce(
            connection, vault, exchange.tenant, conversation, "contact.cancelled", kind=request.kind
        )


async def _open_requests(exchange: Exchange, asker: Conversation) -> list[ContactRequest]:
    async with exchange.transaction() as connection:
        return await ContactRecords(connection, exchange.services.stores.vault).open_for(asker)


async def _on_file(exchange: Exchange, kind: ContactKind) -> str | None:
    if exchange.state.customer:
        with suppress(BankError):
            await exchange.audit_now("tool_call", task=HUMAN)
            profile = await exchange.bank.profile()
            if kind == "written_reply":
                return profile.email
            dialled = profile.phone and read_phone(profile.phone, exchange.tenant.locale)
            return dialled.value if dialled else profile.phone
    return None
