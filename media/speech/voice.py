"""A Piper voice in two halves: one plans phonemes as latent frames, the other turns frames into sound."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from core.model_files import ModelUnavailable
from media.sound import Samples
from media.speech.loudness import LoudnessGauge
from media.speech.phonemes import phonemise

CONTEXT_FRAMES = 12
"""A frame's sound depends on this many frames on either side."""

_SAMPLE_SENTENCE = "Thank you for calling, how can I help you today?"
_PEAK = 0.7

Latent = NDArray[np.float32]
"""Channels by frames."""


class Plan(NamedTuple):
    latent: Latent
    starts: NDArray[np.int64]
    """The frame at which each phoneme starts, then the one at which the last ends."""


class PiperVoice:
    """Its methods block, and may be called from any thread."""

    def __init__(self, folder: Path, threads: int, cuda: bool = False, variation: float = 1.0) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        if config.get("phoneme_type", "espeak") != "espeak":
            raise ModelUnavailable(f"The voice {folder.name} doesn't use espeak's phonemes.")
        self.name = folder.name
        self.sample_rate: int = config["audio"]["sample_rate"]
        self.frame_samples: int = config.get("hop_length", 256)
        self.accent: str = config["espeak"]["voice"]
        self._ids: dict[str, list[int]] = config["phoneme_id_map"]
        self._inference: dict[str, float] = config["inference"]
        self._variation = variation
        self._speaker = {"sid": np.zeros(1, np.int64)} if config["num_speakers"] > 1 else {}
        self._planner = _session(folder / "planner.onnx", threads, cuda)
        self._decoder = _session(folder / "decoder.onnx", threads, cuda)
        self._latent_name: str = self._decoder.get_inputs()[0].name

        # Piper sets each sentence's loudness from its peak, which a stream can't wait for.
        self._gain = 1.0
        latent = self.plan(phonemise(_SAMPLE_SENTENCE, self.accent), variation=0).latent
        sample = self.decode(latent)
        self.loudness = LoudnessGauge(latent, sample)
        self._gain = _PEAK / float(np.abs(sample).max())
        self.sample: Samples = sample * np.float32(self._gain)
        """One sentence in this voice, the same at every start."""

    def plan(self, phonemes: str, rate: float = 1.0, variation: float = 1.0) -> Plan:
        pad = self._ids["_"]
        ids = self._ids["^"] + pad
        firsts = []
        for phoneme in phonemes:
            firsts.append(len(ids) - 1)  # a phoneme begins to sound in the pad before it
            if phoneme in self._ids:
                ids += self._ids[phoneme] + pad
        firsts.append(len(ids) - 1)
        ids += self._ids["$"]
        scales = [
            self._inference["noise_scale"] * self._variation * variation,
            self._inference["length_scale"] / rate,
            self._inference["noise_w"] * self._variation * variation,
        ]
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array(scales, np.float32),
        }
        latent, durations = self._planner.run(None, inputs | self._speaker)
        return Plan(latent[0], np.append(0, durations.cumsum()).astype(np.int64)[firsts])

    def decode(self, latent: Latent, start: int = 0, end: int | None = None) -> Samples:
        """The sound of some frames, the same as their part of the whole's."""
        end = latent.shape[1] if end is None else end
        first = max(0, start - CONTEXT_FRAMES)
        window = np.ascontiguousarray(latent[np.newaxis, :, first : end + CONTEXT_FRAMES])
        sound: Samples = self._decoder.run(None, {self._latent_name: window} | self._speaker)[0].ravel()
        wanted = sound[(start - first) * self.frame_samples : (end - first) * self.frame_samples]
        return wanted * np.float32(self._gain)


def _session(graph: Path, threads: int, cuda: bool) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Both keep memory for every new length of input.
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    providers = ["CPUExecutionProvider"]
    if cuda and "CUDAExecutionProvider" in onnxruntime.get_available_providers():
        providers.insert(0, "CUDAExecutionProvider")
    return onnxruntime.InferenceSession(str(graph), options, providers=providers)
