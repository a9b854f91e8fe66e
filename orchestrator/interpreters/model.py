"""The language model as an interpreter. It labels the turn as the local model does, and the same code then
makes the commands, so it can say all that the local one can and nothing more."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from core.redaction import redact_secrets
from orchestrator.dialogue.commands import Clarify, Command, StartTask
from orchestrator.dialogue.interpretation import UserInput, View
from orchestrator.dialogue.secrets.masking import MASK
from orchestrator.interpreters import cross_check, local
from orchestrator.llm import answering, prompts
from orchestrator.llm.completions import Completion
from orchestrator.llm.gateway import ModelGateway
from orchestrator.llm.readings import InvalidReading, Reading, read
from orchestrator.records.conversations import ConversationRecords
from orchestrator.safety.output_filter import Unsayable
from orchestrator.tasks import featured
from orchestrator.tasks.kit.errand import Words
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.words import tidy


async def interpret(view: View, heard: UserInput) -> Sequence[Command]:
    """Nothing where the model isn't needed, may not be asked, or fails."""
    tenant = view.context.tenant
    if not (gateway := view.services.model_for(tenant)) or not _may_leave(view, heard):
        return []
    locally, meanings = await local.interpret(view, heard), await view.understand(heard.text)
    is_a_plain_yes = all(each.intent == "yes" and not cross_check.is_unsure_of(each) for each in meanings)
    is_wanted = tenant.language_model.interprets == "always" or cross_check.is_unsure(view, meanings, locally)
    if is_a_plain_yes or cross_check.is_final(locally) or not is_wanted:
        return []
    reading = await answering.attempt(tenant, "route", _read(view, gateway, heard), view.caller.left)
    if not (
        reading and (requests := cross_check.with_terms_kept(view, heard.text, reading.requests, meanings))
    ):
        return []
    commands = cross_check.allowed(await local.commands_of(view, heard, requests), locally)
    return [replace(await _completed(view, each, reading), confidence=None) for each in commands]


def _may_leave(view: View, heard: UserInput) -> bool:
    """Not what came with a secret, what may be a misheard one, or what is meant for a person."""
    if heard.partial or heard.shown == MASK or (view.hand_off and view.hand_off.status == "with_staff"):
        return False
    if redact_secrets(heard.text) != heard.text:  # cut into requests, it might no longer be known for one
        return False
    if view.state.asked in ("credentials", "code", "contact"):
        is_talk = len(heard.text.split()) > 1 and heard.shown == heard.text
        return is_talk and not any(map(str.isdecimal, with_figures(heard.text)))
    return 0 < len(tidy(heard.text)) <= prompts.TURN_CHARACTERS


async def _read(view: View, gateway: ModelGateway, heard: UserInput) -> Reading:
    tenant, tasks = view.context.tenant, view.context.tasks
    async with view.transaction() as connection:
        history = await ConversationRecords(connection).messages(
            view.state.conversation_id, prompts.HISTORY_MESSAGES
        )
    turn = prompts.TurnToRead(history, _awaited(view), heard.shown)
    repair = ""
    for _ in ("first try", "repair"):
        prompt = view.caller.waiting_for(prompts.route_prompt(tenant, tasks, turn, repair))
        with view.timed("language_model"):
            written = await gateway.json(tenant, prompt)
        try:
            return read(written, heard.text, turn.shown, tasks)
        except InvalidReading as fault:
            repair = str(fault)
    raise Unsayable("invalid_reading")


def _awaited(view: View) -> dict[str, str]:
    state = view.state
    awaited = {
        "task_in_hand": state.agenda[0].intent if state.agenda else None,
        "waiting_for": state.expects(view.context.now),
        "on_offer": ", ".join(offer.intent for offer in state.offers),
    }
    return {name: value for name, value in awaited.items() if value}


async def _completed(view: View, command: Command, reading: Reading) -> Command:
    if (
        isinstance(command, StartTask)
        and command.words
        and (details := reading.details.get(command.words[-1].text))
    ):
        # The latest reading of a detail wins, so the model's only fill what the readers don't find.
        hints = [Words(text=words, asked=name, only=(name,)) for name, words in details.items()]
        return replace(command, words=(*hints, *command.words))
    # An open question is asked again, and a second miss in a row offers a person.
    if isinstance(command, Clarify) and reading.question and not (view.state.is_busy or view.state.misses):
        with suppress(Unsayable):
            question = await answering.checked_whole(view.context.tenant, Completion(reading.question))
            return Clarify(question=replace(question, suggestions=featured.starters(view.context.tasks)))
    return command
