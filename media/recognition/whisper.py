"""Whisper, in windows as short as the utterance.

Whisper was trained on 30 s windows, and given a short one it repeats itself. So one sentence is encoded
in a full window at the start, and the states of its silent tail stand in for each utterance's padding.
"""

import math
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from core.events import MICROPHONE_RATE
from core.model_files import ModelUnavailable
from media.recognition.ctranslate_network import CTranslateNetwork
from media.recognition.network import Halt, Network, States, Written
from media.recognition.onnx_network import OnnxNetwork
from media.sound import Samples

FULL_WINDOW_SECONDS = 30

_STATES_A_SECOND = 50
_TAIL_STATES = 300
"""The window's last 6 s. With these the decoder doubles fewer words than with as many spread evenly."""
_MAX_PROMPT_TOKENS = 80
_MAX_TOKENS = 224
_TOKENS_A_SECOND = 8
_WORD_START = re.compile(r" \w")
_RIVAL_ODDS = 0.05
_MOST_RIVALS = 4


class Hypothesis(NamedTuple):
    text: str
    confidence: float
    ran_on: bool
    """It was stopped at more tokens than anyone says in that time."""
    other_endings: tuple[str, ...] = ()
    """What else its last word may have been."""


class Whisper:
    """Its methods block, and raise `Halted` once their `halt` is set."""

    def __init__(self, folder: Path, threads: int, cuda: bool = False) -> None:
        try:
            self._network: Network = (
                CTranslateNetwork(folder, threads, cuda)
                if (folder / "model.bin").exists()
                else OnnxNetwork(folder, threads)
            )
        except Exception as error:  # onnxruntime's errors have no common base
            raise ModelUnavailable(f"Can't load the Whisper model in {folder} ({error}).") from error
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._mel = FeatureExtractor(self._network.mel_bands)
        task = ["<|en|>", "<|transcribe|>"] if self._network.is_multilingual else []
        ids = self._tokenizer.get_vocab()
        self._start = [ids[token] for token in ("<|startoftranscript|>", *task, "<|notimestamps|>")]
        self._said_before = ids["<|startofprev|>"]

    def tail_after(self, sentence: Samples) -> States:
        """The end of a full window with this short sentence at its start."""
        return self.encode(sentence, FULL_WINDOW_SECONDS)[..., -_TAIL_STATES:, :].copy()

    def encode(
        self, sound: Samples, window_seconds: float, tail: States | None = None, halt: Halt | None = None
    ) -> States:
        count = math.ceil(min(window_seconds, FULL_WINDOW_SECONDS) * _STATES_A_SECOND)
        padded = np.zeros(count * MICROPHONE_RATE // _STATES_A_SECOND, np.float32)
        padded[: len(sound)] = sound
        mel = np.ascontiguousarray(self._mel(padded, padding=0)[np.newaxis], np.float32)
        states = self._network.encode(mel, halt or Halt())
        if tail is None:
            return states
        overlap = max(0, count + _TAIL_STATES - FULL_WINDOW_SECONDS * _STATES_A_SECOND)
        return np.concatenate([states, tail[..., overlap:, :]], axis=-2)

    def decode(
        self, states: States, seconds: float, prompt: str = "", draft: str = "", halt: Halt | None = None
    ) -> Hypothesis:
        """`prompt` is taken as what was said before. `draft` is a guess at the text, which saves time."""
        start = self._start
        if prompt:
            earlier = self._tokens(prompt)[:_MAX_PROMPT_TOKENS]
            start = [self._said_before, *earlier, *start]
        cap = min(_MAX_TOKENS, 12 + round(seconds * _TOKENS_A_SECOND))
        written = self._network.write(states, start, cap, self._tokens(draft), halt or Halt())
        tokens = written.tokens
        return Hypothesis(
            text=self._tokenizer.decode(tokens).strip(),
            confidence=math.exp(written.log_probability / (len(tokens) + 1)),
            ran_on=len(tokens) >= cap,
            other_endings=self._other_endings(written),
        )

    def _other_endings(self, written: Written) -> tuple[str, ...]:
        """Whisper likes a sentence to be whole, and so makes "freeze mine" of "freeze my"."""
        pieces = [self._tokenizer.decode([token]) for token in written.tokens]
        starts = [place for place, piece in enumerate(pieces) if _WORD_START.match(piece)]
        if not (starts and written.scores):
            return ()
        scores = written.scores[starts[-1]]
        rivals = np.flatnonzero(scores > scores.max() + math.log(_RIVAL_ODDS)).tolist()
        words = (self._tokenizer.decode([token]) for token in sorted(rivals, key=lambda at: -scores[at])[1:])
        return tuple(word.strip() for word in words if _WORD_START.match(word))[:_MOST_RIVALS]

    def _tokens(self, text: str) -> list[int]:
        return self._tokenizer.encode(f" {text}", add_special_tokens=False).ids if text else []
