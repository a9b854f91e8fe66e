"""Whisper on onnxruntime, for CPUs.

A token costs a pass over all the decoder's weights, and that pass can check many tokens as cheaply as it
writes one. So what an earlier recognition of the same utterance wrote is checked, not written again.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from media.recognition.network import Halt, States, Written

_MOST_GUESSED = 16
_MOST_DRIFT = 4
"""How many tokens may have been added to, or left out of, the draft so far."""


class OnnxNetwork:
    def __init__(self, folder: Path, threads: int) -> None:
        generation = json.loads((folder / "generation_config.json").read_bytes())
        self._end: int = generation["eos_token_id"]
        self._never_first: list[int] = generation["begin_suppress_tokens"]
        self._encoder = open_graph(folder / "encoder.onnx", threads)
        self._decoder = open_graph(folder / "decoder.onnx", threads)
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self._positions = np.load(folder / "positions.npy")
        self._heard = [output.name for output in self._encoder.get_outputs()]
        self._before = [name.replace("heard", "before") for name in self._heard]
        self.mel_bands: int = self._encoder.get_inputs()[0].shape[1]
        self.is_multilingual: bool = generation.get("is_multilingual", False)

    def encode(self, mel: NDArray[np.float32], halt: Halt) -> States:
        return np.stack(run_graph(self._encoder, {"mel": mel}, halt))

    def write(
        self, states: States, start: Sequence[int], cap: int, draft: Sequence[int], halt: Halt
    ) -> Written:
        heard = dict(zip(self._heard, states, strict=True))
        cache = list(states[..., :0, :])
        tokens: list[int] = []
        scored: list[NDArray[np.float32]] = []
        log_probability = 0.0
        while len(tokens) < cap:
            guesses = likely_sequel(tokens, draft)[: min(_MOST_GUESSED, cap - len(tokens) - 1)]
            cached = len(start) + len(tokens) - 1 if tokens else 0
            new = [*start, *tokens, *guesses][cached:]
            inputs = {
                "tokens": (self._embeddings[new] + self._positions[cached : cached + len(new)])[np.newaxis],
                "first_scored": np.array([len(new) - len(guesses) - 1]),
                **{name: part[..., :cached, :] for name, part in zip(self._before, cache, strict=True)},
            }
            [logits], *cache = run_graph(self._decoder, inputs | heard, halt)
            if not tokens:
                logits[0, self._never_first] = -np.inf
            for scores, guess in zip(logits, [*guesses, None], strict=True):
                token = int(scores.argmax())
                log_probability -= float(np.log(np.exp(scores - scores[token]).sum()))
                if token == self._end:
                    return Written(tokens, log_probability, scored)
                tokens.append(token)
                scored.append(scores)
                if token != guess:
                    break
        return Written(tokens, log_probability)


def likely_sequel(tokens: Sequence[int], draft: Sequence[int]) -> Sequence[int]:
    """What follows in the draft, from the nearest place where it has the token that was last written."""
    if not tokens:
        return draft
    places = [place for place, token in enumerate(draft, 1) if token == tokens[-1]]
    nearest = min(places, key=lambda place: abs(place - len(tokens)), default=len(draft))
    return draft[nearest:] if abs(nearest - len(tokens)) <= _MOST_DRIFT else []


def run_graph(session: onnxruntime.InferenceSession, inputs: dict[str, Any], halt: Halt) -> list[States]:
    try:
        outputs: list[States] = session.run(None, inputs, halt.run_options)
    except Exception:
        halt.check()
        raise
    return outputs


def open_graph(graph: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Threads spin between the steps of one run, and no longer: speech and the gateway need the cores.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.enable_mem_pattern = False  # it keeps memory for every new length of input
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(graph), options, providers=["CPUExecutionProvider"])
