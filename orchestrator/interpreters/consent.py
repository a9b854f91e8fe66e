"""The consent check, which alone turns words into Confirm."""

from collections.abc import Sequence

from orchestrator.dialogue.commands import Command, Confirm
from orchestrator.dialogue.interpretation import UserInput, View
from orchestrator.understanding.consent import is_consent


async def interpret(view: View, heard: UserInput) -> Sequence[Command]:
    if not (read_back := view.state.read_back):
        return []
    requests = await view.understand(heard.text)
    if not is_consent(heard.text, requests, read_back.verbs, spoken=heard.spoken):
        return []
    return [Confirm(read_back.confirmation.id, confidence=requests[0].confidence)]
