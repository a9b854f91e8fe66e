"""Turn-taking's states and every move between them. The diagram in the docs is drawn from these tables.

The customer and the banker each have a state, because they can speak at once.
"""

from enum import StrEnum, auto


class Caller(StrEnum):
    QUIET = auto()
    TALKING = auto()
    RECOGNISING = auto()
    """They have paused, and what they said so far is being recognised."""
    WAITING = auto()
    """The words are known, and decide how long a silence ends the turn."""
    CUT_SHORT = auto()
    """The longest turn is over, and is being recognised while the sound goes on."""
    IGNORED = auto()
    """The rest of that sound, which must not interrupt the answer to it."""


class Floor(StrEnum):
    """The banker's side."""

    LISTENING = auto()
    THINKING = auto()
    SPEAKING = auto()
    HOLDING = auto()
    """The reply is paused until it is known whether the sound was an interruption."""


class Trigger(StrEnum):
    VOICE = auto()
    SILENCE = auto()
    WORDS = auto()
    WAITED = auto()
    TOO_LONG = auto()
    DROPPED = auto()
    TURN = auto()
    REPLY = auto()
    NO_INTERRUPTION = auto()
    INTERRUPTION = auto()
    DONE = auto()


CUSTOMER_MOVES: dict[Caller, dict[Trigger, Caller]] = {
    Caller.QUIET: {Trigger.VOICE: Caller.TALKING},
    Caller.TALKING: {
        Trigger.SILENCE: Caller.RECOGNISING,
        Trigger.TOO_LONG: Caller.CUT_SHORT,
        Trigger.DROPPED: Caller.QUIET,
    },
    Caller.RECOGNISING: {
        Trigger.VOICE: Caller.TALKING,
        Trigger.WORDS: Caller.WAITING,
        Trigger.DROPPED: Caller.QUIET,
    },
    Caller.WAITING: {
        Trigger.VOICE: Caller.TALKING,
        Trigger.WAITED: Caller.QUIET,
        Trigger.DROPPED: Caller.QUIET,
    },
    Caller.CUT_SHORT: {Trigger.WORDS: Caller.IGNORED, Trigger.DROPPED: Caller.QUIET},
    Caller.IGNORED: {Trigger.SILENCE: Caller.QUIET, Trigger.DROPPED: Caller.QUIET},
}

FLOOR_MOVES: dict[Floor, dict[Trigger, Floor]] = {
    Floor.LISTENING: {Trigger.TURN: Floor.THINKING, Trigger.REPLY: Floor.SPEAKING},
    Floor.THINKING: {Trigger.REPLY: Floor.SPEAKING, Trigger.DONE: Floor.LISTENING},
    Floor.SPEAKING: {
        Trigger.VOICE: Floor.HOLDING,
        Trigger.INTERRUPTION: Floor.LISTENING,
        Trigger.DONE: Floor.LISTENING,
    },
    Floor.HOLDING: {
        Trigger.NO_INTERRUPTION: Floor.SPEAKING,
        Trigger.INTERRUPTION: Floor.LISTENING,
        Trigger.DONE: Floor.LISTENING,
    },
}


def diagram() -> str:
    """Both tables as a Mermaid state diagram."""
    lines = ["stateDiagram-v2"]
    for side, table in (("Customer", CUSTOMER_MOVES), ("Banker", FLOOR_MOVES)):
        lines += [f"    state {side} {{", f"        [*] --> {next(iter(table))}"]
        lines += [
            f"        {state} --> {target}: {move.replace('_', ' ')}"
            for state, moves in table.items()
            for move, target in moves.items()
        ]
        lines.append("    }")
    return "\n".join(lines)
