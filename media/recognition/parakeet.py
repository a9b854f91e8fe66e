"""Parakeet, a token-and-duration transducer (TDT), on onnxruntime. It mishears far less in noise."""

import json
import math
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from tokenizers import Tokenizer

from core.events import MICROPHONE_RATE
from core.model_files import ModelUnavailable
from media.recognition.network import Halt, States
from media.recognition.onnx_network import open_graph, run_graph
from media.recognition.whisper import Hypothesis
from media.sound import Samples

_PRE_EMPHASIS = 0.97
_FFT_SAMPLES = 512
_HOP_SAMPLES = 160
_WINDOW = np.pad(np.hanning(400), 56).astype(np.float32)
_TOKENS_A_FRAME = 2
_STARTS_PHRASE = 1.5
_CONTINUES_PHRASE = 3
"""What is added to a token's logit."""
_ENGLISH = re.compile(r"▁?[A-Za-z0-9.,?!'$£€%:/-]*")


class Parakeet:
    """`recognise` blocks, and raises `Halted` once its `halt` is set."""

    def __init__(self, folder: Path, threads: int) -> None:
        try:
            self._encoder = open_graph(folder / "encoder.onnx", threads)
            self._predictor = open_graph(folder / "predictor.onnx", 1)
            self._joint = open_graph(folder / "joint.onnx", 1)
        except Exception as error:  # onnxruntime's errors have no common base
            raise ModelUnavailable(f"Can't load the Parakeet model in {folder} ({error}).") from error
        config = json.loads((folder / "config.json").read_bytes())
        self._blank: int = config["blank_token_id"]
        self._durations: list[int] = config["durations"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._pieces = [self._tokenizer.id_to_token(token) or "" for token in range(self._blank)] + [""]
        # It knows 25 languages, and can't be told which to expect.
        self._english = np.array([0 if _ENGLISH.fullmatch(piece) else -np.inf for piece in self._pieces])
        self._no_memory = np.zeros(self._predictor.get_inputs()[1].shape, np.float32)
        bands = config["encoder_config"]["num_mel_bins"]
        self._mel_filters = FeatureExtractor.get_mel_filters(MICROPHONE_RATE, _FFT_SAMPLES, bands)

    def recognise(self, sound: Samples, phrases: Sequence[str] = (), halt: Halt | None = None) -> Hypothesis:
        """`phrases` are favoured where the sound is close to them."""
        halt = halt or Halt()
        [[states]] = run_graph(self._encoder, {"mel": _log_mel(sound, self._mel_filters)}, halt)
        return self._decode(states, phrases, halt)

    def _decode(self, states: States, phrases: Sequence[str], halt: Halt) -> Hypothesis:
        """At each frame the likeliest token or a blank, and then on by as many frames as that lasts."""
        favoured = [self._tokenizer.encode(phrase, add_special_tokens=False).ids for phrase in phrases]
        expected, memory = self._predict(self._blank, self._no_memory, halt)
        tokens: list[int] = []
        log_probability = 0.0
        frame, cap = 0, _TOKENS_A_FRAME * len(states)
        while frame < len(states) and len(tokens) < cap:
            [[logits]] = run_graph(self._joint, {"heard": states[[frame]], "expected": expected}, halt)
            scores, duration_scores = np.split(logits, [len(self._pieces)])
            token = int((scores + self._bias(tokens, favoured)).argmax())
            if token != self._blank:
                tokens.append(token)
                expected, memory = self._predict(token, memory, halt)
                if any(map(str.isalnum, self._pieces[token])):  # a doubtful comma is no doubt about the words
                    log_probability -= float(np.log(np.exp(scores - scores[token]).sum()))
            frame += max(self._durations[duration_scores.argmax()], token == self._blank)
        text = self._tokenizer.decode(tokens).strip()
        # By the word, which to Whisper is mostly one token. By these smaller ones, a guess would look sure.
        confidence = math.exp(log_probability / len(text.split())) if text else 0
        return Hypothesis(text, confidence, ran_on=len(tokens) >= cap)

    def _predict(self, token: int, memory: States, halt: Halt) -> list[States]:
        return run_graph(self._predictor, {"token": [token], "memory": memory}, halt)

    def _bias(self, tokens: list[int], favoured: list[list[int]]) -> NDArray[np.float32]:
        bias = self._english.copy()
        bias[[phrase[0] for phrase in favoured]] += _STARTS_PHRASE
        bias[[p[n] for p in favoured for n in range(1, len(p)) if tokens[-n:] == p[:n]]] += _CONTINUES_PHRASE
        return bias


def _log_mel(sound: Samples, filters: NDArray[np.float32]) -> NDArray[np.float32]:
    """Frames by bands, with each band standardised over the utterance."""
    emphasised = np.append(sound[:1], sound[1:] - _PRE_EMPHASIS * sound[:-1])
    frames = sliding_window_view(np.pad(emphasised, _FFT_SAMPLES // 2), _FFT_SAMPLES)[::_HOP_SAMPLES][:-1]
    mel = np.log(np.abs(np.fft.rfft(frames * _WINDOW)) ** 2 @ filters.T + 2**-24)
    return np.asarray((mel - mel.mean(axis=0)) / (mel.std(axis=0, ddof=1) + 1e-5), np.float32)
