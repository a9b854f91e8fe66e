"""What a reader sees of a sentence, and how readers are declared."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

NUMBER = r"(?:\d+(?:,\d{2,3})*(?:\.\d+)?|\.\d+)"


def any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


class Context(NamedTuple):
    """A few words on each side of the one being read, with their pause marks."""

    left: str
    """Of this sentence only."""
    right: str
    """Starts with the word's own mark, or else with a space."""
    locale: str

    def follows(self, pattern: str) -> re.Match[str] | None:
        return _ending(pattern).search(self.left)

    def precedes(self, pattern: str) -> re.Match[str] | None:
        """With no pause between, unless the pattern starts with one."""
        return _beginning(pattern).match(self.right)

    def between(self, left: str, right: str) -> "Context":
        """For a part of the word, with its other parts as neighbours."""
        return Context(f"{self.left} {left}".strip(), f" {right}".rstrip() + self.right, self.locale)


@cache
def _ending(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})$", re.ASCII)


@cache
def _beginning(pattern: str) -> re.Pattern[str]:
    return re.compile(rf" ?(?:{pattern})(?!\w)", re.ASCII)


Reader = Callable[[re.Match[str], Context], str | None]


class Readers(list[tuple[re.Pattern[str], Reader]]):
    """Tried in order, on the words that their patterns match. One that answers None passes the word on."""

    def __call__(self, pattern: str) -> Callable[[Reader], Reader]:
        def register(reader: Reader) -> Reader:
            self.append((re.compile(pattern, re.ASCII), reader))
            return reader

        return register
