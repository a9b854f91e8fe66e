"""Routes the words, and decides whether they are about the request in hand, a follow-up, or new requests."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.waiting import let_others_run
from orchestrator.bank import BankUnavailable, Unauthorized
from orchestrator.dialogue import commands as c
from orchestrator.dialogue.context import HUMAN, QUESTION, SIGN_OUT
from orchestrator.dialogue.interpretation import UserInput, View
from orchestrator.dialogue.secrets.masking import MASK, is_request
from orchestrator.dialogue.waiting import Request
from orchestrator.interpreters import callbacks, follow_ups, pronouns, questions, rerouting, slot_filling
from orchestrator.interpreters.utterance import RoutedWords
from orchestrator.tasks.kit.answer import Offer
from orchestrator.tasks.kit.errand import Words
from orchestrator.understanding.accounts import read_accounts
from orchestrator.understanding.consent import is_cancel, is_correction, opens_with_no
from orchestrator.understanding.contact_wishes import kind_asked_for

_LONGEST_ENDING = 5
_ASKS_SOMETHING = re.compile(
    r"((wait|but|so|and|hang on|hold on)\W+)*(will|does|what (if|happens)|can i still)( \S+){3}", re.I
)
_IS_FINISHED = re.compile(
    r"\b(that('?s| is| will be) (all|everything)|nothing else|all set)\b", re.IGNORECASE
)


async def interpret(view: View, heard: UserInput) -> Sequence[c.Command]:
    text = pronouns.spelled_out(view.state, heard.text)
    with view.timed("route"):
        routed = await view.services.router.route_all(text, view.context.tenant)
    parts = [
        RoutedWords(part, route, heard.spoken) for part, route in rerouting.reroute(view.state, text, routed)
    ]
    parts = [*questions.rejoined(parts)]
    if view.state.customer and len(parts) > 1:
        parts = [part for part in parts if part.intent != "sign_in"] or parts[:1]
    said = parts[0]
    await let_others_run(said.text)
    try:
        command = await _in_context(view, parts, heard)
    except (Unauthorized, BankUnavailable):
        command = _without_the_bank(view, said)
    if command:
        return [command]
    commands = [(_by_itself(view, part, heard), part.route.confidence) for part in parts]
    return [
        each if isinstance(each, c.Clarify) else replace(each, confidence=sure) for each, sure in commands
    ]


async def beside_a_secret(view: View, heard: UserInput) -> Sequence[c.Command]:
    """Most of it only leads up to the number: "my account number is…" sounds like a profile question."""
    state, text = view.state, heard.text
    if not heard.beside_a_secret or (state.customer and is_request(text)):
        return []
    if is_cancel(text):
        return [c.CancelTask()]
    if state.agenda and is_correction(text) and is_request(text):
        return [c.FillSlot((Words(text=text),))]
    said = RoutedWords(text, await view.services.router.route(text, view.context.tenant), heard.spoken)
    is_a_task = said.intent in view.context.tasks and said.intent != "profile"
    is_new = (
        said.is_sure and not said.asks_nothing and said.intent not in [each.intent for each in state.agenda]
    )
    if not (
        (is_a_task and not state.agenda) or (is_new and (is_a_task or said.intent in (QUESTION, SIGN_OUT)))
    ):
        return [c.Clarify()]
    command = replace(_by_itself(view, said, heard), confidence=said.route.confidence)
    return [replace(command, place="next") if isinstance(command, c.StartTask) else command]


async def _in_context(view: View, parts: Sequence[RoutedWords], heard: UserInput) -> c.Command | None:
    said = parts[0]
    if said.intent == "repeat":
        return None
    if await _names_anothers_account(view, said):
        return c.SmallTalk("refused")
    if callback := await callbacks.request_in(view, parts):
        return callback
    if len(parts) > 1:
        return None
    return (
        await slot_filling.fill(view, said)
        or _refusal(view, said)
        or await follow_ups.follow_up(view, said)
        or (None if heard.shown == MASK else await questions.claimed_by_the_documents(view, said))
    )


def _by_itself(view: View, said: RoutedWords, heard: UserInput) -> c.Command:
    match said.intent:
        case "off_topic" if heard.shown == MASK or (said.is_bare_number and view.state.is_busy):
            return c.Clarify()
        case "thanks":
            return c.SmallTalk("all_done" if _IS_FINISHED.search(said.text) else "thanks")
        case "greeting" | "goodbye" | "help" | "refused" | "off_topic" as topic:
            return c.SmallTalk(topic)
        case "repeat":
            return c.Repeat()
        case "sign_in":
            return c.StartSignIn()
        case "unclear":
            return _unclear(view, said)
    if said.intent == QUESTION:
        return questions.ask(view, said.text)
    if said.intent == HUMAN:
        kind = kind_asked_for(said.text)
        return callbacks.request(view, kind, said.text) if kind else c.RequestHuman()
    return c.SignOut() if said.intent == SIGN_OUT else follow_ups.new_request(view, said)


def _unclear(view: View, said: RoutedWords) -> c.Command:
    if view.state.read_back and _ASKS_SOMETHING.match(said.text):
        return questions.ask(view, said.text)
    is_torn = "thank" in said.text.lower() and set(said.route.candidates) <= {"thanks", "goodbye", "help"}
    if is_torn and not view.state.is_busy:  # "no, thanks for your help"
        return c.SmallTalk("thanks")
    return c.Clarify(
        tuple(Offer(intent, said.text) for intent in said.route.candidates if intent != QUESTION)
    )


def _without_the_bank(view: View, said: RoutedWords) -> c.Command | None:
    """The words can't be checked against the accounts. Their task will meet the fault, and say so."""
    if said.intent != "unclear":
        return None
    if view.state.agenda:
        return c.FillSlot((said.words,))
    last = view.state.finished
    task = last and view.context.tasks.get(last.intent)
    return c.StartTask(task.name, (said.words,)) if task and not task.changes else c.Remark("bank_down")


def _refusal(view: View, said: RoutedWords) -> c.Command | None:
    """A no stands even if the rest is lost. Reading the same back would let a hasty yes agree to it."""
    read_back, is_lost = view.state.read_back, said.intent in ("unclear", "off_topic", "refused")
    return (
        c.Deny(more=True)
        if read_back and not read_back.step and is_lost and opens_with_no(said.text)
        else None
    )


async def _names_anothers_account(view: View, said: RoutedWords) -> bool:
    """By its whole number, and not as where money should go."""
    if not view.state.customer or said.intent not in view.context.tasks:
        return False
    named = [each for each in read_accounts(said.text) if each.role != "to"]
    numbers = [each.ending for each in named if each.ending and len(each.ending) > _LONGEST_ENDING]
    if not numbers:
        return False
    own = await view.errand(Request(said.intent)).bank.accounts()
    return not all(any(each.account_number.endswith(number) for each in own) for number in numbers)
