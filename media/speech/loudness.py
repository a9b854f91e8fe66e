"""Tells how loud latent frames will sound, before they are decoded."""

import numpy as np
from numpy.typing import NDArray

from media.sound import Samples

_RIDGE = 100
_VOWEL_PERCENTILE = 85


class LoudnessGauge:
    """A linear fit to one sentence of the voice, so it suits any voice and costs next to nothing."""

    def __init__(self, latent: NDArray[np.float32], sound: Samples) -> None:
        levels = np.sqrt(np.square(sound.reshape(latent.shape[1], -1)).mean(axis=1))
        levels /= np.percentile(levels, _VOWEL_PERCENTILE)
        centre = latent.mean(axis=1)
        frames = latent - centre[:, np.newaxis]
        self._weights = np.linalg.solve(frames @ frames.T + _RIDGE * np.eye(len(frames)), frames @ levels)
        self._offset = float(levels.mean() - self._weights @ centre)

    def read(self, latent: NDArray[np.float32], starts: NDArray[np.int64]) -> list[float]:
        """The mean from each start to the next. A vowel is about 1."""
        totals = np.append(0, np.einsum("c,cf->f", self._weights, latent).cumsum())
        means = np.diff(totals[starts]) / np.maximum(1, np.diff(starts)) + self._offset
        return [float(mean) for mean in means]
