"""A customer asks for a call back or a written reply, and may then correct it or call it off."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from core.database import Connection
from core.redaction import redact, redact_secrets
from core.sessions import ContactKind
from orchestrator.bank import BankError
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.masking import MASK, gives_credentials, is_request
from orchestrator.dialogue.state import Request
from orchestrator.dialogue.utterance import Utterance
from orchestrator.records.conversations import Conversation
from orchestrator.staff import webhook
from orchestrator.staff.contact_requests import ContactRecords
from orchestrator.staff.views import ContactRequest
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Words
from orchestrator.understanding import contact_wishes as wishes
from orchestrator.understanding.consent import is_cancel, is_correction, read_consent
from orchestrator.understanding.contacts import Contact, read_email, read_phone
from orchestrator.understanding.digits import read_digits

_MOST_NOTES = 10
_CODE_FOLLOWS = re.compile(r"code|pin|pass|account|\d[\s,.]+(and )?\d{4,6}\W*$|^[^a-z]*$", re.IGNORECASE)


class _Wording(NamedTuple):
    name: str
    verb: str
    expects: str
    question: str
    change: str
    mask: str


_WORDINGS: dict[ContactKind, _Wording] = {
    "call_back": _Wording(
        *("call back", "call you on", "phone", "Which phone number should they call?"),
        *("Change the number", "[number]"),
    ),
    "written_reply": _Wording(
        *("written reply", "write to", "email", "Which email address should they write to?"),
        *("Change the email address", "[email]"),
    ),
}


def offer(exchange: Exchange, text: str = "") -> None:
    exchange.state.getting_back = "offered"
    question = "Would you like a call back, or a written reply?"
    exchange.say(Answer(text, question=question, suggestions=["Call me back", "Write to me"], public=True))


async def hear(exchange: Exchange, text: str) -> bool:
    """False if the words are about something else."""
    state = exchange.state
    due, notes = state.getting_back, state.contact_notes
    state.getting_back, state.contact_notes = None, []
    heard = not signs_in(exchange, text) and (
        await _hear_calling_off(exchange, text, due)
        or (due is not None and await _hear_answer(exchange, text, due, notes))
        or await _hear_second_thought(exchange, text)
    )
    if heard:
        exchange.about("human")
    return heard


async def request_in(exchange: Exchange, parts: Sequence[Utterance]) -> Request | None:
    """The number, the time and the reason would mislead the router, so it is asked without them."""
    text = ". ".join(part.text for part in parts)
    if not wishes.kind_asked_for(text):
        return None
    for part in parts:
        is_detail = wishes.gives_time_or_reason(part.text) or _kind_given(exchange, part.text)
        if wishes.kind_named(part.text):
            ask = wishes.without_details(part.text)
            router = exchange.services.router
            if not wishes.only_asks(ask) and (await router.route(ask, exchange.tenant)).intent != "human":
                return None
        elif not is_detail:
            return None
    return Request(intent="human", words=[Words(text=text, spoken=parts[0].spoken)])


async def arrange(exchange: Exchange, kind: ContactKind, text: str, notes: Sequence[str] = ()) -> None:
    """Makes the request, or changes the one of that kind. What the words leave out stays as it was."""
    given = _read(exchange, kind, text)
    if given:
        exchange.said = redact(f"{given.before}{_WORDINGS[kind].mask}{given.after}", strict=True)
    notes = _with_note(notes, f"{given.before}…{given.after}".strip(" ….,") if given else text)
    requests = await _open_requests(exchange)
    earlier = next((request for request in requests if request.kind == kind), None)
    if given:
        contact, on_file = given.value, False
    elif len(read_digits(text)) >= 7 or "@" in text:
        _ask(exchange, kind, notes, "Sorry, I didn't get all of that.")
        return
    elif earlier and earlier.contact:
        contact, on_file = earlier.contact, earlier.on_file
    elif known := await _on_file(exchange, kind):
        contact, on_file = known, True
    else:
        _ask(exchange, kind, notes)
        return

    kept = earlier.note.splitlines() if earlier and earlier.note else []
    note = "\n".join(list(dict.fromkeys([*kept, *notes]))[-_MOST_NOTES:]) or None
    _file(exchange, kind, contact, on_file, note, earlier)
    wording = _WORDINGS[kind]
    where = "the email address that the bank has for you" if on_file and kind == "written_reply" else contact
    told = [
        f"Done. I've asked a person at {exchange.tenant.name} to {wording.verb} {_said(where)}.",
        "I've passed on the rest of what you said, too." if notes else "They can read this conversation.",
        *(f"Your {_WORDINGS[other.kind].name} still stands." for other in requests if other.kind != kind),
    ]
    kinds = dict.fromkeys([kind, *(request.kind for request in requests)])
    suggestions = [wording.change, *(f"Cancel the {_WORDINGS[each].name}" for each in kinds)]
    exchange.say(Answer(" ".join(told), "warm", "nod", suggestions=suggestions))


def signs_in(exchange: Exchange, text: str) -> bool:
    """A phone number and its extension are as long as an account number and its code."""
    return bool(_CODE_FOLLOWS.search(text)) and gives_credentials(text, exchange.tenant)


async def _hear_answer(exchange: Exchange, text: str, due: str, notes: list[str]) -> bool:
    asked = next((kind for kind in _WORDINGS if kind == due), None)
    if kind := _kind_given(exchange, text) or wishes.kind_asked_for(text):
        await arrange(exchange, kind, text, notes)
    elif not asked:
        if read_consent(text) != "yes":
            return False
        offer(exchange)
    elif is_cancel(text) or read_consent(text) == "no":
        standing = [request for request in await _open_requests(exchange) if request.kind == asked]
        name = _WORDINGS[asked].name
        told = f"Okay, your {name} stands as it was." if standing else "Okay, I won't pass that on."
        suggestions = [f"Cancel the {name}"] if standing else []
        exchange.say(Answer(told, question="What else can I do for you?", suggestions=suggestions))
    elif wishes.gives_time_or_reason(text):
        _ask(exchange, asked, _with_note(notes, text), "I'll pass that on.")
    elif (read_digits(text) and not is_request(text)) or re.search(r"@| at .* dot ", text):
        exchange.said = MASK
        _ask(exchange, asked, notes, "Sorry, I didn't get all of that.")
    else:
        return False
    return True


async def _hear_calling_off(exchange: Exchange, text: str, due: str | None) -> bool:
    if not (kind := wishes.kind_called_off(text)):
        return False
    visitor = exchange.conversation._replace(customer=None)
    own = [request for request in await _open_requests(exchange) if request.kind == kind]
    left = await _open_requests(exchange, visitor) if exchange.state.customer else []
    left = [request for request in left if request.kind == kind]
    if own:
        _cancel(exchange, exchange.conversation, own)
        if left:
            told = "The one that was asked for before you signed in still stands."
            exchange.say(Answer(told, suggestions=[f"Cancel the {_WORDINGS[kind].name}"]))
    elif left:
        _cancel(exchange, visitor, left)
    elif due:
        exchange.say(Answer("Okay, I won't pass that on."))
    else:
        where = "your conversations" if exchange.state.customer else "this conversation"
        told = f"I can't find an open request for a {_WORDINGS[kind].name} in {where}."
        exchange.say(Answer(told, suggestions=["Talk to a person"]))
    # A read-back that is no longer the last thing said must take no yes.
    exchange.drop_requests()
    if other := wishes.kind_asked_for(text):
        await arrange(exchange, other, text)
    return True


async def _hear_second_thought(exchange: Exchange, text: str) -> bool:
    """Just after the read-back a few words are enough. Later they must say what they are about."""
    state = exchange.state
    if not state.contact_read_back or state.agenda or state.signing_in:
        return False
    just_now = state.last_reply is not None and state.last_reply.id == state.contact_read_back
    named, given = wishes.kind_named(text), _kind_given(exchange, text)
    if not (just_now or named or (given and is_correction(text))):
        return False
    requests = await _open_requests(exchange)
    fitting = [request for request in requests if (given or named) in (None, request.kind)]
    if not fitting or is_request(text):
        return False
    latest = fitting[-1]
    if given or wishes.gives_time_or_reason(text):
        await arrange(exchange, latest.kind, text)
    elif wishes.takes_it_back(text):
        _cancel(exchange, exchange.conversation, [latest])
    elif wishes.finds_it_wrong(text) or (read_digits(text) and re.search(r"^no\b|\bext", text, re.I)):
        _ask(exchange, latest.kind, [], "Please give me all of it.")
    else:
        return False
    return True


def _ask(exchange: Exchange, kind: ContactKind, notes: list[str], lead: str = "") -> None:
    exchange.state.getting_back, exchange.state.contact_notes = kind, notes
    exchange.say(Answer(lead))
    exchange.ask(_WORDINGS[kind].question, _WORDINGS[kind].expects, ["Cancel"])


def _file(
    exchange: Exchange,
    kind: ContactKind,
    contact: str,
    on_file: bool,
    note: str | None,
    earlier: ContactRequest | None,
) -> None:
    async def record(connection: Connection) -> None:
        vault, conversation = exchange.services.stores.vault, exchange.conversation
        if earlier and earlier.conversation_id != conversation.id:
            await _withdraw(connection, exchange, conversation, earlier)
        await ContactRecords(connection, vault).add(conversation, kind, contact, on_file, note)
        await webhook.announce(
            *(connection, vault, exchange.tenant, conversation, "contact.requested"),
            kind=kind,
            contact=contact,
            on_file=on_file,
            note=note,
        )

    exchange.reversible = False
    exchange.writes.append(record)
    exchange.audit("contact_requested", kind=kind)
    exchange.state.contact_read_back = exchange.reply_id


def _cancel(exchange: Exchange, asker: Conversation, requests: Sequence[ContactRequest]) -> None:
    async def record(connection: Connection) -> None:
        for request in requests:
            await _withdraw(connection, exchange, asker, request)

    exchange.reversible = False
    exchange.writes.append(record)
    exchange.audit("contact_request_cancelled", kind=requests[0].kind)
    exchange.say(Answer(f"Okay, I've cancelled the {_WORDINGS[requests[0].kind].name}.", gesture="nod"))


async def _withdraw(
    connection: Connection, exchange: Exchange, asker: Conversation, request: ContactRequest
) -> None:
    vault, conversation = exchange.services.stores.vault, asker._replace(id=request.conversation_id)
    if await ContactRecords(connection, vault).close(request.id):
        await webhook.announce(
            connection, vault, exchange.tenant, conversation, "contact.cancelled", kind=request.kind
        )


async def _open_requests(exchange: Exchange, asker: Conversation | None = None) -> list[ContactRequest]:
    async with exchange.transaction() as connection:
        records = ContactRecords(connection, exchange.services.stores.vault)
        return await records.open_for(asker or exchange.conversation)


async def _on_file(exchange: Exchange, kind: ContactKind) -> str | None:
    if exchange.state.customer:
        with suppress(BankError):
            await exchange.audit_now("tool_call", task="human")
            profile = await exchange.bank.profile()
            if kind == "written_reply":
                return profile.email
            dialled = profile.phone and read_phone(profile.phone, exchange.tenant.locale)
            return dialled.value if dialled else profile.phone
    return None


def _read(exchange: Exchange, kind: ContactKind, text: str) -> Contact | None:
    return read_phone(text, exchange.tenant.locale) if kind == "call_back" else read_email(text)


def _kind_given(exchange: Exchange, text: str) -> ContactKind | None:
    """The kind that was named is tried first, and then an address, which may have a number in it."""
    kinds: list[ContactKind | None] = [wishes.kind_asked_for(text), "written_reply", "call_back"]
    return next((kind for kind in kinds if kind and _read(exchange, kind, text)), None)


def _with_note(notes: Sequence[str], words: str) -> list[str]:
    note = [" ".join(redact_secrets(words).split())] if wishes.has_news(words) else []
    return [*notes, *note][-_MOST_NOTES:]


def _said(contact: str) -> str:
    return contact.replace(" ext. ", " extension ")
