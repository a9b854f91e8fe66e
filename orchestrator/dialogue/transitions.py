"""How what the banker waits for can change. Tests hold the machine to it, and the docs draw it."""

from orchestrator.dialogue import commands as c
from orchestrator.dialogue import events as e
from orchestrator.dialogue import waiting as w
from orchestrator.dialogue.state import DialogueState

ANSWERS: dict[type[w.Awaited], tuple[type[c.Command], ...]] = {
    w.Idle: (c.AcceptOffer,),
    w.ForSlot: (),
    w.ForConsent: (c.Confirm, c.Deny, c.AskDetail),
    w.ForCredentials: (c.PauseSignIn,),
    w.Paused: (c.AcceptOffer, c.ResumeSignIn),
    w.ForCode: (c.GiveCode, c.ResendCode, c.GiveUpCode),
    w.ForSignOn: (),
    w.ForContact: (),
}
"""The commands that count only while that is awaited. Every other command counts at any time."""

QUESTIONS: dict[type[e.Event], tuple[type[w.Awaited], ...]] = {
    e.Asked: (w.ForSlot, w.ForCode, w.ForSignOn, w.ForContact),
    e.Proposed: (w.ForConsent,),
    e.NeedsSignIn: (w.ForCredentials, w.ForSignOn),
    e.Drained: (w.Idle, w.Paused, w.ForCredentials, w.ForSignOn),
}
"""The events that end the banker's work, and what it may then wait for."""

_ONLY_AS_ANSWERS = {command for commands in ANSWERS.values() for command in commands}


def admits(state: DialogueState, command: c.Command) -> bool:
    """A question that has been interrupted takes no answer until it has been asked again."""
    waiting = state.waiting
    if type(command) in _ONLY_AS_ANSWERS:
        return not isinstance(waiting, w.Working) and type(command) in ANSWERS[type(waiting)]
    return bool(state.agenda) or not isinstance(command, c.FillSlot)


def diagram() -> str:
    """Both tables as a Mermaid state diagram."""
    lines = ["stateDiagram-v2", "    [*] --> Idle"]
    for awaited, commands in ANSWERS.items():
        names = [command.__name__ for command in commands if command is not c.AskDetail]
        label = f"{', '.join(names)}, or another command" if names else "a command"
        lines.append(f"    {awaited.__name__} --> Working: {label}")
    lines += [
        f"    Working --> {awaited.__name__}: {event.__name__}"
        for event, targets in QUESTIONS.items()
        for awaited in targets
    ]
    return "\n".join(lines)
