"""Whisper on CTranslate2, in windows as short as the utterance.

Whisper was trained on 30 s windows, and given a short one it repeats itself. So one sentence is encoded
in a full window at the start, and the states of its silent tail stand in for each utterance's padding.
"""

import math
from pathlib import Path
from typing import NamedTuple

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from tokenizers import Tokenizer

from core.events import MICROPHONE_RATE
from core.model_files import ModelUnavailable
from media.sound import Samples

FULL_WINDOW_SECONDS = 30

_STATES_A_SECOND = 50
_TAIL_STATES = 300
"""The window's last 6 s. With these the decoder doubles fewer words than with as many spread evenly."""
_MAX_PROMPT_TOKENS = 80
_MAX_TOKENS = 448
_TOKENS_A_SECOND = 8

States = NDArray[np.float32]


class Hypothesis(NamedTuple):
    text: str
    confidence: float
    ran_on: bool
    """It was stopped at more tokens than anyone says in that time."""


class Whisper:
    """Its methods block. The threads that do the work take the priority of the one that builds this."""

    def __init__(self, folder: Path, threads: int, cuda: bool = False) -> None:
        try:  # float32 states on a GPU too, since they are joined to the tail in numpy
            self._model = ctranslate2.models.Whisper(
                str(folder), "cuda" if cuda else "cpu", compute_type="int8_float32", intra_threads=threads
            )
        except (RuntimeError, ValueError) as error:
            raise ModelUnavailable(f"Can't load the Whisper model in {folder} ({error}).") from error
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._mel = FeatureExtractor(self._model.n_mels)
        task = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self._start = [
            self._tokenizer.token_to_id(token)
            for token in ("<|startoftranscript|>", *task, "<|notimestamps|>")
        ]

    def encode(self, sound: Samples, window_seconds: float, tail: States | None = None) -> States:
        """`tail` is the encoding of a full window with a short sentence at its start."""
        count = math.ceil(min(window_seconds, FULL_WINDOW_SECONDS) * _STATES_A_SECOND)
        padded = np.zeros(count * MICROPHONE_RATE // _STATES_A_SECOND, np.float32)
        padded[: len(sound)] = sound
        mel = np.ascontiguousarray(self._mel(padded, padding=0)[np.newaxis], np.float32)
        states: States = np.array(self._model.encode(ctranslate2.StorageView.from_array(mel), to_cpu=True))
        if tail is None:
            return states
        return np.concatenate([states, tail[:, count:][:, -_TAIL_STATES:]], axis=1)

    def decode(self, states: States, seconds: float, prompt: str = "") -> Hypothesis:
        """`seconds` is the utterance's length, and `prompt` is taken as what was said before it."""
        start = self._start
        if prompt:
            earlier = self._tokenizer.encode(f" {prompt}", add_special_tokens=False).ids[:_MAX_PROMPT_TOKENS]
            start = [self._tokenizer.token_to_id("<|startofprev|>"), *earlier, *start]
        # CTranslate2 generates at most half of `max_length`.
        cap = min(_MAX_TOKENS // 2, 12 + round(seconds * _TOKENS_A_SECOND))
        [result] = self._model.generate(
            ctranslate2.StorageView.from_array(states),
            [start],
            beam_size=1,
            max_length=min(_MAX_TOKENS, max(2 * cap, cap + len(start))),
            return_scores=True,
        )
        tokens = result.sequences_ids[0]
        return Hypothesis(
            text=self._tokenizer.decode(tokens).strip(),
            confidence=math.exp(result.scores[0] * len(tokens) / (len(tokens) + 1)),
            ran_on=len(tokens) >= cap,
        )
