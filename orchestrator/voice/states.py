"""Turn-taking's states and every move between them. The diagram in the docs is drawn from these tables.

The customer and the banker each have a state, because they can speak at once.
"""

from enum import StrEnum, auto


class Customer(StrEnum):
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


class Move(StrEnum):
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


CUSTOMER_MOVES: dict[Customer, dict[Move, Customer]] = {
    Customer.QUIET: {Move.VOICE: Customer.TALKING},
    Customer.TALKING: {
        Move.SILENCE: Customer.RECOGNISING,
        Move.TOO_LONG: Customer.CUT_SHORT,
        Move.DROPPED: Customer.QUIET,
    },
    Customer.RECOGNISING: {
        Move.VOICE: Customer.TALKING,
        Move.WORDS: Customer.WAITING,
        Move.DROPPED: Customer.QUIET,
    },
    Customer.WAITING: {
        Move.VOICE: Customer.TALKING,
        Move.WAITED: Customer.QUIET,
        Move.DROPPED: Customer.QUIET,
    },
    Customer.CUT_SHORT: {Move.WORDS: Customer.IGNORED, Move.DROPPED: Customer.QUIET},
    Customer.IGNORED: {Move.SILENCE: Customer.QUIET, Move.DROPPED: Customer.QUIET},
}

FLOOR_MOVES: dict[Floor, dict[Move, Floor]] = {
    Floor.LISTENING: {Move.TURN: Floor.THINKING, Move.REPLY: Floor.SPEAKING},
    Floor.THINKING: {Move.REPLY: Floor.SPEAKING, Move.DONE: Floor.LISTENING},
    Floor.SPEAKING: {
        Move.VOICE: Floor.HOLDING,
        Move.INTERRUPTION: Floor.LISTENING,
        Move.DONE: Floor.LISTENING,
    },
    Floor.HOLDING: {
        Move.NO_INTERRUPTION: Floor.SPEAKING,
        Move.INTERRUPTION: Floor.LISTENING,
        Move.DONE: Floor.LISTENING,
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
