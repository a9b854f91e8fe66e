"""Whisper on CTranslate2: for a CUDA device, and for models that come in its form."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray

from media.recognition.network import Halt, States, Written

_MAX_TOKENS = 448


class CTranslateNetwork:
    def __init__(self, folder: Path, threads: int, cuda: bool) -> None:
        # float32 states on a GPU too, since they are joined to the tail in numpy.
        self._model = ctranslate2.models.Whisper(
            str(folder), "cuda" if cuda else "cpu", compute_type="int8_float32", intra_threads=threads
        )
        self.mel_bands: int = self._model.n_mels
        self.is_multilingual: bool = self._model.is_multilingual

    def encode(self, mel: NDArray[np.float32], halt: Halt) -> States:
        halt.check()
        return np.array(self._model.encode(ctranslate2.StorageView.from_array(mel), to_cpu=True))

    def write(
        self, states: States, start: Sequence[int], cap: int, draft: Sequence[int], halt: Halt
    ) -> Written:
        halt.check()
        [result] = self._model.generate(
            ctranslate2.StorageView.from_array(states),
            [start],
            beam_size=1,
            max_length=min(_MAX_TOKENS, max(2 * cap, cap + len(start))),  # it writes at most half of this
            return_scores=True,
        )
        tokens = result.sequences_ids[0]
        return Written(tokens, result.scores[0] * len(tokens))
