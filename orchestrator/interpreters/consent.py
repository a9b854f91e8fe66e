"""The consent check, which alone turns words into Confirm."""

from collections.abc import Sequence

from orchestrator.dialogue.commands import Command, Confirm
from orchestrator.dialogue.interpretation import UserInput, View
from orchestrator.understanding.consent import is_cancel, read_consent


async def interpret(view: View, heard: UserInput) -> Sequence[Command]:
    if not (read_back := view.state.read_back):
        return []
    # A bare "cancel it" may refuse a cancellation, or ask for it.
    agrees = read_consent(heard.text, verbs=read_back.verbs, spoken=heard.spoken) == "yes"
    return [Confirm(read_back.confirmation.id)] if agrees and not is_cancel(heard.text) else []
