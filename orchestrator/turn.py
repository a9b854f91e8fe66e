"""What a caller hands to the banker, and what it may learn ahead of a turn."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from core.events import ReplyDelta
from core.replies import Voice

OnSentence = Callable[[ReplyDelta], Awaitable[None]]


@dataclass(frozen=True)
class Turn:
    """Something that the customer typed or said."""

    text: str
    spoken: bool = False
    client_id: str | None = None
    """A turn that repeats one gets the first reply and does nothing."""
    may_confirm: bool = True
    """False when only the button may confirm, or the words began before the question had been asked."""
    shown_confirmation: str | None = None
    """The id of the one on the customer's screen, or "" for none, if their client tells."""
    explain: bool = False
    """Has the reply carry the turn's commands."""
    continues: bool = False
    """Speech resumed just after the last turn was closed. `text` is all of it, and replaces that turn."""
    voice: Voice | None = None
    """How the banker sounds to the customer, if their client has said."""


@dataclass(frozen=True)
class Expectation:
    """What the banker is waiting for, so that recognition and turn-taking can allow for it."""

    expects: str | None = None
    """As in the last reply: "sign_in", "confirmation", "amount" and so on."""
    digit_lengths: tuple[int, ...] = ()
    """The lengths that the number now due may have."""
    names: tuple[str, ...] = ()
    """The signed-in customer's payees."""
    secret: bool = False
    """Whether the next words may hold an account number or an online code."""
    confirming: bool = False
    """Whether a yes would make a change at the bank."""
