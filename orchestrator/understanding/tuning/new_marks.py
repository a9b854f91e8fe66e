"""Fits the latest marks' rows of the head, and leaves all else that the model says as it is."""

from collections.abc import Iterable, Sequence

import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
from sklearn.linear_model import LogisticRegression  # type: ignore[import-not-found, unused-ignore]

from orchestrator.understanding.labels import MARKS
from orchestrator.understanding.tuning.network import MARK_WEIGHT, TunableEncoder
from orchestrator.understanding.tuning.targets import Target

_SLACK = 1.0


def fit(network: TunableEncoder, batches: Iterable[Sequence[Target]], count: int) -> None:
    """A short resumed run moves a row that starts from nothing too little."""
    judged = [each for batch in batches for each in network.pooled_states(batch)]
    states = np.stack([state for _, state in judged])
    for row in range(-count, 0):
        has_it = [MARKS[row] in request.marks for request, _ in judged]
        model = LogisticRegression(C=_SLACK, class_weight={True: MARK_WEIGHT}, max_iter=500)
        model.fit(states, has_it)
        network.weights["head.weight"].data[row] = torch.from_numpy(model.coef_[0])
        network.weights["head.bias"].data[row] = float(model.intercept_[0])
