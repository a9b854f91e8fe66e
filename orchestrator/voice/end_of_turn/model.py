"""A small recurrent network (a GRU) that reads a turn's words, and says what follows the last of them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from orchestrator.understanding.labels import ASKED, Asked
from orchestrator.voice.end_of_turn.tokens import fingerprint, suffix

WEIGHTS = Path(__file__).with_name("weights.safetensors")
UNKNOWN = 0
MOST_TOKENS = 48

_SAYING_LOG_ODDS = 2
"""Against a short example going on. The network is too small to remember each, and they are the commonest."""
_Vector = NDArray[np.float32]


class Sequel(NamedTuple):
    """The probabilities of what comes next."""

    same_clause: float
    new_clause: float
    nothing: float


class EndOfTurnModel:
    def __init__(self, path: Path = WEIGHTS) -> None:
        with safe_open(path, "numpy") as stored:
            tensors = {name: stored.get_tensor(name) for name in stored.keys()}  # noqa: SIM118
            self._sayings = frozenset(tensors.pop("sayings").tolist())
            self._weights = {name: tensor.astype(np.float32) for name, tensor in tensors.items()}
            self._rows = {token: row for row, token in enumerate(stored.metadata()["vocabulary"].split(), 1)}

    def sequels(self, start: Sequence[str], endings: Sequence[Sequence[str]], asked: Asked) -> list[Sequel]:
        """One for each way in which the turn may have ended."""
        state = self._read(np.tanh(self._weights["asked.weight"][ASKED.index(asked)]), start[-MOST_TOKENS:])
        return [self._sequel(self._read(state, ending), [*start, *ending]) for ending in endings]

    def _read(self, state: _Vector, tokens: Sequence[str]) -> _Vector:
        weights = self._weights
        for token in tokens:
            word = weights["words.weight"][self._rows.get(token, UNKNOWN)]
            word = word + weights["suffixes.weight"][suffix(token)]
            new = (weights["gru.weight_ih_l0"] @ word + weights["gru.bias_ih_l0"]).reshape(3, -1)
            old = (weights["gru.weight_hh_l0"] @ state + weights["gru.bias_hh_l0"]).reshape(3, -1)
            reset, keep = (1 + np.tanh((new[:2] + old[:2]) / 2)) / 2
            state = keep * state + (1 - keep) * np.tanh(new[2] + reset * old[2])
        return state

    def _sequel(self, state: _Vector, said: Sequence[str]) -> Sequel:
        scores = self._weights["sequel.weight"] @ state + self._weights["sequel.bias"]
        scores[0] -= _SAYING_LOG_ODDS * (fingerprint(said) in self._sayings)
        odds = np.exp(scores - scores.max())
        return Sequel(*(odds / odds.sum()).tolist())


@cache
def shipped_model() -> EndOfTurnModel:
    return EndOfTurnModel()
