"""Reads the labelled examples. `examples/README.md` has their form."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

from orchestrator.understanding.labels import ACTS, ASKED, INTENTS, MARKS, ROLES, Act, Asked, Mark

FOLDER = Path(__file__).with_name("examples")
ASIDE = "aside"
"""In place of a role, for greetings and life stories. In place of an intent, for a line that is only that."""

_MARKUP = re.compile(
    r"<(?P<tag>[^<>]*)> ?|\[(?P<span>[^][{}<>]+)]\((?P<role>\w+)\)|\{(?P<aside>[^][{}<>]+)}"
    r"|(?P<words>[^][{}<>]+)|(?P<stray>.)"
)


class Segment(NamedTuple):
    text: str
    role: str | None = None


@dataclass(frozen=True)
class LabelledRequest:
    intent: str
    act: Act = "request"
    marks: frozenset[Mark] = frozenset()
    pieces: tuple[Segment, ...] = ()

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


@dataclass(frozen=True)
class Example:
    requests: tuple[LabelledRequest, ...]
    after: tuple[Asked, ...] = ()
    """With none, it means the same whatever was asked."""

    @property
    def text(self) -> str:
        return "".join(request.text for request in self.requests)


@cache
def read_examples(folder: Path = FOLDER) -> list[Example]:
    return [example for path in sorted(folder.glob("*.txt")) for example in read_file(path)]


def sample_sentences(count: int) -> dict[str, list[str]]:
    """Plain requests by intent, chosen by their hashes so that few change when examples are added."""
    requests = [
        each.requests[0]
        for each in read_examples()
        if len(each.requests) == 1 and each.requests[0].intent != ASIDE and not each.after
    ]
    chosen: dict[str, list[str]] = {}
    for request in sorted(requests, key=lambda each: zlib.crc32(each.text.encode()))[:count]:
        if request.act == "request":
            chosen.setdefault(request.intent, []).append(request.text)
    return chosen


def digest(examples: Sequence[Example]) -> str:
    """Of all that tuning learns from. The tuned layers carry it, so that stale ones are noticed."""
    taught = [
        (each.after, [(one.intent, one.act, sorted(one.marks), one.pieces) for one in each.requests])
        for each in examples
    ]
    return hashlib.sha256(json.dumps([INTENTS, ACTS, ROLES, MARKS, ASKED, taught]).encode()).hexdigest()


def read_file(path: Path) -> Iterator[Example]:
    heading, after = LabelledRequest(""), tuple[Asked, ...]()
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        try:
            if line.startswith("## "):
                labels = line[3:].split()
                after = tuple(cast(Asked, _known(each[1:], ASKED)) for each in labels if each[0] == "@")
                heading = _labelled(LabelledRequest(""), [each for each in labels if each[0] != "@"])
            elif line.strip() and not line.startswith("# "):
                yield Example(_requests(line.strip(), heading), after)
        except ValueError as error:
            raise ValueError(f"{path.name}, line {number}: {error}") from None


def _requests(line: str, heading: LabelledRequest) -> tuple[LabelledRequest, ...]:
    requests = [heading]
    for found in _MARKUP.finditer(line):
        last = requests[-1]
        if found["stray"]:
            raise ValueError(f"a stray {found['stray']}")
        if found["tag"] is not None:
            requests[-1:] = [*([last] if last.pieces else []), _labelled(heading, found["tag"].split())]
            continue
        role = _known(found["role"], ROLES) if found["span"] else ASIDE if found["aside"] else None
        piece = Segment(found["span"] or found["aside"] or found["words"], role)
        requests[-1] = replace(last, pieces=(*last.pieces, piece))
    for request in requests:
        if not (request.intent and any(text.strip() and role != ASIDE for text, role in request.pieces)):
            raise ValueError("a request without an intent, or without words")
    return tuple(requests)


def _labelled(request: LabelledRequest, labels: list[str]) -> LabelledRequest:
    """An intent starts afresh. An act and marks alone add to the heading."""
    for label in labels:
        if label.startswith("+"):
            request = replace(request, marks=request.marks | {cast(Mark, _known(label[1:], MARKS))})
        elif label in ACTS:
            request = replace(request, act=label)
        else:
            request = LabelledRequest(_known(label, (*INTENTS, ASIDE)))
    return request


def _known(label: str, labels: tuple[str, ...]) -> str:
    if label not in labels:
        raise ValueError(f"the label {label} is unknown here")
    return label
