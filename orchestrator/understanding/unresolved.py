"""What a reader returns in place of a guess."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Unresolved(Generic[T]):
    """Something was said, but it can't be used as it stands."""

    kind: Literal["ambiguous", "impossible", "unknown", "unsupported"]
    heard: str
    reason: str
    """One sentence that names the problem, fit to be spoken."""
    choices: tuple[T, ...] = ()
    """What may have been meant."""
