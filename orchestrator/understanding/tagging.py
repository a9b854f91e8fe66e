"""The likeliest tags of a turn's words as a sequence (Viterbi's method), so that no span falls to pieces."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from orchestrator.understanding.outputs import TAGS

_ROLES = np.array([tag.rstrip("+") for tag in TAGS])
_GOES_ON = np.char.endswith(TAGS, "+")
_SAME_ROLE = _ROLES[:, np.newaxis] == _ROLES
# In logits. Rows are a word's tag, and columns the next word's.
_AFTER_A_MARK = -4.0 * (_GOES_ON & ~_SAME_ROLE)
_AFTER_A_WORD = _AFTER_A_MARK - 3.0 * (_SAME_ROLE & ~_GOES_ON & ~np.isin(_ROLES, ("", "aside")))
"""Two spans of one role seldom touch without a comma: "late fee" is one."""


def likeliest_tags(words: Sequence[str], logits: Sequence[NDArray[np.float32]]) -> list[str]:
    if not words:
        return []
    best, came_from = logits[0] + _AFTER_A_MARK[0], []
    for before, own in zip(words, logits[1:], strict=False):
        paths = best[:, np.newaxis] + (_AFTER_A_WORD if before[-1].isalnum() else _AFTER_A_MARK)
        came_from.append(paths.argmax(axis=0))
        best = paths.max(axis=0) + own
    path = [int(best.argmax())]
    for origins in reversed(came_from):
        path.append(int(origins[path[-1]]))
    return [TAGS[at] for at in reversed(path)]
