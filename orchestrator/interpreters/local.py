"""The interpreter that needs no language model: grammars for short replies, and the router for the rest."""

from collections.abc import Sequence

from orchestrator.dialogue.commands import Command
from orchestrator.dialogue.interpretation import UserInput, View
from orchestrator.interpreters import callbacks, outcomes, remarks, requests, short_answers

_READERS = (
    remarks.about_the_hand_off,
    requests.beside_a_secret,
    callbacks.about_a_callback,
    remarks.about_the_code,
    remarks.about_the_talk,
    outcomes.about_what_was_done,
    short_answers.yes_or_no,
)
"""Each takes only words that are wholly of its kind."""


async def interpret(view: View, heard: UserInput) -> Sequence[Command]:
    for read in _READERS:
        if commands := await read(view, heard):
            return commands
    asks, rest = outcomes.split_off_question(view, heard)
    return [*asks, *(await requests.interpret(view, rest) if rest else ())]
