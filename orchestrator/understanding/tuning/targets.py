"""What the encoder should say of each token of a labelled turn."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from tokenizers import Tokenizer

from orchestrator.understanding.labelled import ASIDE, LabelledRequest
from orchestrator.understanding.labels import ASKED, Asked
from orchestrator.understanding.outputs import TAGS, word_bounds

IGNORED = -100
"""PyTorch's value for no target."""


class Target(NamedTuple):
    asked: int
    ids: list[int]
    places: list[int]
    tags: list[int]
    members: list[int]
    """For each token, the request that is judged by it. An aside's judge none."""
    requests: Sequence[LabelledRequest]


def target_of(tokenizer: Tokenizer, asked: Asked, requests: Sequence[LabelledRequest]) -> Target:
    text = "".join(request.text for request in requests)
    owners = [
        (number, at, piece.role)
        for number, request in enumerate(requests)
        for at, piece in enumerate(request.pieces)
        for _ in piece.text
    ]
    starts, labels = [], []
    before: tuple[int, int, str | None] = (0, -1, None)
    for start, end in word_bounds(text):
        owner = number, _, role = owners[next((at for at in range(start, end) if text[at].isalnum()), start)]
        tag = f"{role}+" if role and role != ASIDE and owner == before else role or ""
        starts.append(start)
        labels.append((int(number != before[0]), TAGS.index(tag), IGNORED if role == ASIDE else number))
        before = owner
    encoded = tokenizer.encode(text)
    inner = [labels[bisect_right(starts, start) - 1] for start, _ in encoded.offsets[1:-1]]
    places, tags, members = ([IGNORED, *(each[column] for each in inner), IGNORED] for column in range(3))
    return Target(ASKED.index(asked), encoded.ids, places, tags, members, requests)
