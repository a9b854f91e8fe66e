"""A customer asks for a call back or a written reply, and may then correct it or call it off."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast, get_args

from core.redaction import redact, redact_secrets
from core.sessions import ContactKind
from orchestrator.dialogue.commands import (
    CancelCallback,
    CancelTask,
    Command,
    Preface,
    Repeat,
    RequestCallback,
)
from orchestrator.dialogue.context import CALLBACK_OFFERS, HUMAN
from orchestrator.dialogue.interpretation import View
from orchestrator.dialogue.secrets.masking import MASK
from orchestrator.dialogue.waiting import Callback, ForContact
from orchestrator.interpreters.said import Said
from orchestrator.staff.contact_requests import ContactRecords
from orchestrator.understanding.contacts import ContactSpan, read_email, read_phone
from orchestrator.understanding.digits import read_digits
from orchestrator.understanding.words import bare, is_hesitation, word_set

_DIGITS_OF_A_PHONE = 7
# Any other word is passed on to the staff, whatever the model makes of it.
_NO_NEWS = word_set(
    "a an the i id im me my you your someone somebody they them it its is that thats this can could would"
    " will please thanks thank yes yeah ok okay no sorry oh actually instead just like want need to on at"
    " and use mean meant call ring phone back callback give write written writing reply email e mail by"
    " in number address get have request for be should not dont do never longer anymore any more after all"
)


async def about_a_callback(view: View, said: Said) -> Sequence[Command]:
    state, named = view.state, kind_named(said)
    in_hand = state.agenda[0].callback if isinstance(state.waiting, ForContact) else None
    is_offered = state.offers == CALLBACK_OFFERS
    if named and said.act == "refuse" and said.meaning.spans_of("date"):  # "don't call me before five"
        said = replace(said, meaning=replace(said.meaning, act="request"))
    if named and said.act == "refuse" and (is_offered or (in_hand and not in_hand.corrects)):
        return [CancelTask()]
    if named and said.act != "request":
        return []
    if (in_hand or is_offered) and (kind := _kind_given(view, said) or named):
        return [request(view, kind, said.text, in_hand)]
    if is_offered and _gives_time_or_reason(said):
        return [Preface("for_staff"), Repeat(only_the_question=True)]
    if in_hand:
        return _without_a_contact(said, in_hand)
    return await _second_thought(view, said)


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


def _without_a_contact(said: Said, asked: Callback) -> Sequence[Command]:
    if _gives_time_or_reason(said):
        return [RequestCallback(replace(asked, notes=_with_note(asked.notes, said.text), lacks="still"))]
    is_garbled = said.is_unplaced and (read_digits(said.text) or "@" in said.text or said.mentions(["dot"]))
    return [RequestCallback(replace(asked, lacks="garbled"), MASK)] if is_garbled else []


async def _second_thought(view: View, said: Said) -> Sequence[Command]:
    """Just after the read-back a few words are enough. Later they must say what they are about."""
    state, named = view.state, kind_named(said)
    if not state.callback_filed_in or state.is_busy or said.intent in view.context.tasks.keys() - {HUMAN}:
        return []
    given = _kind_given(view, said)
    is_about_it = named or said.has("wrong_contact") or (given and said.has("corrects"))
    if not (state.was_last_turn(state.callback_filed_in) or is_about_it):
        return []
    async with view.transaction() as connection:
        filed = await ContactRecords(connection, view.services.stores.vault).open_for(view.conversation)
    if not (kinds := [each.kind for each in filed if (given or named) in (None, each.kind)]):
        return []
    if given or _gives_time_or_reason(said):
        return [request(view, kinds[-1], said.text, Callback(kinds[-1], corrects=True))]
    # A bare "stop" is for the voice that is reading the number back.
    if (said.intent == "never_mind" and bare(said.text) != "stop") or (said.intent, said.act) == (
        "unnamed",
        "refuse",
    ):
        return [CancelCallback(kinds[-1])]
    says_no = said.intent == "no" and not said.mentions(("thanks", "thank"))
    is_wrong = said.has("wrong_contact") or says_no or (said.is_detail and read_digits(said.text))
    return [RequestCallback(Callback(kinds[-1], lacks="wrong", corrects=True))] if is_wrong else []


def _gives_time_or_reason(said: Said) -> bool:
    return bool(said.meaning.spans_of("date", "purpose")) and (said.is_detail or bool(kind_named(said)))


def _read(view: View, kind: ContactKind, text: str) -> ContactSpan | None:
    return read_phone(text, view.context.tenant.locale) if kind == "call_back" else read_email(text)


def kind_named(said: Said) -> ContactKind | None:
    return cast(ContactKind, said.intent) if said.intent in get_args(ContactKind) else None


def _kind_given(view: View, said: Said) -> ContactKind | None:
    """The kind that was named is tried first, and then an address, which may have a number in it."""
    kinds: list[ContactKind | None] = [kind_named(said), "written_reply", "call_back"]
    return next((kind for kind in kinds if kind and _read(view, kind, said.text)), None)


def _with_note(notes: Sequence[str], words: str) -> tuple[str, ...]:
    has_news = any(word not in _NO_NEWS and not is_hesitation(word) for word in bare(words).split())
    return (*notes, " ".join(redact_secrets(words).split())) if has_news else tuple(notes)
