"""A customer asks for a call back or a written reply, and may then correct it or call it off."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.redaction import redact, redact_secrets
from core.sessions import ContactKind
from orchestrator.dialogue.commands import CancelCallback, CancelTask, Command, RequestCallback
from orchestrator.dialogue.context import CALLBACK_OFFERS, HUMAN
from orchestrator.dialogue.interpretation import UserInput, View
from orchestrator.dialogue.secrets.masking import MASK, is_request
from orchestrator.dialogue.waiting import Callback, ForContact
from orchestrator.interpreters.utterance import RoutedWords
from orchestrator.staff.contact_requests import ContactRecords
from orchestrator.understanding import contact_wishes as wishes
from orchestrator.understanding.consent import is_correction
from orchestrator.understanding.contacts import ContactSpan, read_email, read_phone
from orchestrator.understanding.digits import read_digits

_DIGITS_OF_A_PHONE = 7


async def about_a_callback(view: View, heard: UserInput) -> Sequence[Command]:
    text, state = heard.text, view.state
    in_hand = state.agenda[0].callback if isinstance(state.waiting, ForContact) else None
    is_offered = state.offers == CALLBACK_OFFERS
    if kind := wishes.kind_called_off(text):
        other, is_unfiled = wishes.kind_asked_for(text), is_offered or (in_hand and not in_hand.corrects)
        return [
            CancelTask() if is_unfiled else CancelCallback(kind),
            *([request(view, other, text)] if other else []),
        ]
    if (in_hand or is_offered) and (kind := _kind_given(view, text) or wishes.kind_asked_for(text)):
        return [request(view, kind, text, in_hand)]
    return _without_a_contact(text, in_hand) if in_hand else await _second_thought(view, text)


async def request_in(view: View, parts: Sequence[RoutedWords]) -> Command | None:
    """The number, the time and the reason would mislead the router, so it is asked without them."""
    text = ". ".join(part.text for part in parts)
    if not (kind := wishes.kind_asked_for(text)):
        return None
    for part in parts:
        if wishes.kind_named(part.text):
            ask = wishes.without_details(part.text)
            if (
                not wishes.only_asks(ask)
                and (await view.services.router.route(ask, view.context.tenant)).intent != HUMAN
            ):
                return None
        elif not (wishes.gives_time_or_reason(part.text) or _kind_given(view, part.text)):
            return None
    return request(view, kind, text)


def request(view: View, kind: ContactKind, text: str, earlier: Callback | None = None) -> RequestCallback:
    notes, corrects = (earlier.notes, earlier.corrects and earlier.kind == kind) if earlier else ((), False)
    if not (given := _read(view, kind, text)):
        is_garbled = len(read_digits(text)) >= _DIGITS_OF_A_PHONE or "@" in text
        return RequestCallback(
            Callback(kind, None, _with_note(notes, text), "garbled" if is_garbled else None, corrects)
        )
    mask = "[number]" if kind == "call_back" else "[email]"
    notes = _with_note(notes, f"{given.before}…{given.after}".strip(" ….,"))
    return RequestCallback(
        Callback(kind, given.value, notes), redact(f"{given.before}{mask}{given.after}", strict=True)
    )


def _without_a_contact(text: str, asked: Callback) -> Sequence[Command]:
    if wishes.gives_time_or_reason(text):
        return [RequestCallback(replace(asked, notes=_with_note(asked.notes, text), lacks="still"))]
    is_garbled = (read_digits(text) and not is_request(text)) or re.search(r"@| at .* dot ", text)
    return [RequestCallback(replace(asked, lacks="garbled"), MASK)] if is_garbled else []


async def _second_thought(view: View, text: str) -> Sequence[Command]:
    """Just after the read-back a few words are enough. Later they must say what they are about."""
    state = view.state
    if not state.callback_filed_in or state.is_busy or is_request(text):
        return []
    named, given = wishes.kind_named(text), _kind_given(view, text)
    if not (state.was_last_turn(state.callback_filed_in) or named or (given and is_correction(text))):
        return []
    async with view.transaction() as connection:
        filed = await ContactRecords(connection, view.services.stores.vault).open_for(view.conversation)
    if not (kinds := [each.kind for each in filed if (given or named) in (None, each.kind)]):
        return []
    if given or wishes.gives_time_or_reason(text):
        return [request(view, kinds[-1], text, Callback(kinds[-1], corrects=True))]
    if wishes.takes_it_back(text):
        return [CancelCallback(kinds[-1])]
    is_wrong = wishes.finds_it_wrong(text) or (read_digits(text) and re.search(r"^no\b|\bext", text, re.I))
    return [RequestCallback(Callback(kinds[-1], lacks="wrong", corrects=True))] if is_wrong else []


def _read(view: View, kind: ContactKind, text: str) -> ContactSpan | None:
    return read_phone(text, view.context.tenant.locale) if kind == "call_back" else read_email(text)


def _kind_given(view: View, text: str) -> ContactKind | None:
    """The kind that was named is tried first, and then an address, which may have a number in it."""
    kinds: list[ContactKind | None] = [wishes.kind_asked_for(text), "written_reply", "call_back"]
    return next((kind for kind in kinds if kind and _read(view, kind, text)), None)


def _with_note(notes: Sequence[str], words: str) -> tuple[str, ...]:
    return (*notes, " ".join(redact_secrets(words).split())) if wishes.has_news(words) else tuple(notes)
