"""Audio that is kept to be said again.

Only stock wording is kept: runs of words from `stock_words.txt`, a list with no digits, number words,
dates or names. Whatever could identify a customer or give one of their figures is outside it.
"""

from collections import OrderedDict
from collections.abc import Hashable
from importlib.resources import files
from typing import NamedTuple

from media.speech.timeline import Timeline
from media.speech.voice import Latent

_STOCK_WORDS = frozenset(files(__package__).joinpath("stock_words.txt").read_text("utf-8").split())
OPENINGS = files(__package__).joinpath("openings.txt").read_text("utf-8").splitlines()
"""How the commonest replies begin. An ellipsis stands for the rest of a sentence."""
_MAX_BYTES = 24 * 1024 * 1024


def is_stock(shown: str) -> bool:
    return shown.lower().replace("’", "'").strip('.,;:!?"“”') in _STOCK_WORDS


class Recording(NamedTuple):
    """A whole sentence, or its opening words with what it takes to go on from them."""

    pieces: tuple[Timeline | bytes, ...]
    latent: Latent
    """The frames that are not yet sound, after the ones that they need as context."""
    decoded_frames: int
    """How many of those are context."""
    first_sample: int
    """The time of `latent`'s first frame."""

    @property
    def size(self) -> int:
        return self.latent.nbytes + sum(len(piece) for piece in self.pieces if isinstance(piece, bytes))


class Recordings:
    """The least recently used go first."""

    def __init__(self, max_bytes: int = _MAX_BYTES) -> None:
        self.size = 0
        self._max_bytes = max_bytes
        self._kept: OrderedDict[Hashable, Recording] = OrderedDict()

    def find(self, key: Hashable) -> Recording | None:
        if key in self._kept:
            self._kept.move_to_end(key)
        return self._kept.get(key)

    def keep(self, key: Hashable, recording: Recording) -> None:
        if key not in self._kept:
            self._kept[key] = recording
            self.size += recording.size
        while self.size > self._max_bytes:
            self.size -= self._kept.popitem(last=False)[1].size
