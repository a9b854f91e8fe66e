"""The language model as an interpreter, for words that the local one can't place."""

from collections.abc import Sequence
from dataclasses import replace

from orchestrator.dialogue.commands import AskDocuments, Clarify, Command, RequestHuman, StartTask
from orchestrator.dialogue.context import HUMAN, QUESTION
from orchestrator.dialogue.interpretation import UserInput, View
from orchestrator.dialogue.secrets.masking import MASK
from orchestrator.llm import answering, prompts
from orchestrator.llm.gateway import ModelGateway
from orchestrator.llm.tool_calls import SEARCH_TOOL, InvalidCall, read_call
from orchestrator.records.conversations import ConversationRecords
from orchestrator.safety.vetting import Unsayable
from orchestrator.tasks import featured
from orchestrator.tasks.kit.errand import Words


async def interpret(view: View, heard: UserInput) -> Sequence[Command]:
    tenant = view.context.tenant
    # While something is being asked for, the words may be a misheard code, and only an answer will do.
    if (
        not (gateway := view.services.model_for(tenant))
        or view.state.is_busy
        or heard.partial
        or heard.shown == MASK
    ):
        return []
    with view.timed("language_model"):
        command = await answering.attempt(tenant, "route", _suggest(view, gateway, heard), view.caller_left)
    # A second miss in a row offers a person, not another question.
    return [] if not command or (isinstance(command, Clarify) and view.state.misses) else [command]


async def _suggest(view: View, gateway: ModelGateway, heard: UserInput) -> Command:
    tenant, tasks = view.context.tenant, view.context.tasks
    async with view.transaction() as connection:
        history = await ConversationRecords(connection).messages(
            view.state.conversation_id, prompts.HISTORY_MESSAGES
        )
    tools = [*(task.tool_schema for task in tasks.values()), SEARCH_TOOL]
    said = [heard.text, *(message.text for message in history if message.role == "user")]
    repair = ""
    for _ in ("first try", "repair"):
        prompt = prompts.route_prompt(tenant, history, heard.shown, tools, repair)
        [completion] = [piece async for piece in gateway.stream(tenant, prompt) if not isinstance(piece, str)]
        if not completion.tool_calls:
            question = await answering.checked_whole(tenant, completion)
            return Clarify(question=replace(question, suggestions=featured.starters(tasks)))
        try:
            suggestion = read_call(next(iter(completion.tool_calls.values())), tools, said)
        except InvalidCall as fault:
            repair = str(fault)
            continue
        if suggestion.intent in (QUESTION, HUMAN):
            return AskDocuments(heard.text) if suggestion.intent == QUESTION else RequestHuman()
        # The latest reading of a detail wins, so the model's only fill what the readers don't find.
        hints = [Words(text=value, asked=name, only=(name,)) for name, value in suggestion.details.items()]
        return StartTask(suggestion.intent, (*hints, Words(text=heard.text)))
    raise Unsayable("invalid_tool_call")
