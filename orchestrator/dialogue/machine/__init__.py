"""The one writer of dialogue state: `apply` is a pure function from a state and a message to the next.

A command mostly leaves the banker `Working`. The agenda then runs, until it asks or is `Idle`.
Each file here but `step.py` registers the rules of one concern as it is imported.
"""

from orchestrator.dialogue import phrases
from orchestrator.dialogue.commands import AcceptOffer, Command, RequestHuman, SuspectScam
from orchestrator.dialogue.context import TurnContext
from orchestrator.dialogue.effects import Effect
from orchestrator.dialogue.events import Event
from orchestrator.dialogue.machine import consent, identity, requests, session, staff, talk  # noqa: F401
from orchestrator.dialogue.machine.step import Step, rule
from orchestrator.dialogue.state import DialogueState
from orchestrator.dialogue.transitions import admits


def apply(
    state: DialogueState, message: Command | Event, context: TurnContext
) -> tuple[DialogueState, list[Effect]]:
    step = Step(state, context)
    if isinstance(message, Command):
        if not admits(state, message):
            return state, []
        if state.lapsed:
            step.emit(phrases.LAPSED[state.lapsed])
        # A hand-off records the misses that led to it.
        keeps_misses = isinstance(message, RequestHuman | AcceptOffer | SuspectScam)
        step.set(lapsed=None, misses=state.misses if keeps_misses else 0)
    rule(message, step)
    return step.state, step.effects
