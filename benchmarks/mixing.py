"""A voice in a noisy room, made from a recording of each."""

from pathlib import Path

import numpy as np

from benchmarks.word_errors import read_pcm
from core.events import MICROPHONE_RATE
from media.protocol import FRAME_SAMPLES
from media.sound import Samples, to_pcm, to_samples

NOISE_UNDER_DB = 10

_SOUNDING_DB = 30


def read_noises(folder: Path) -> dict[str, bytes]:
    """The recordings in a folder, by name."""
    return {path.stem: read_pcm(path) for path in sorted(folder.glob("*.flac"))}


def in_noise(
    voice: bytes,
    noise: bytes,
    seed: int,
    *,
    under_db: float = NOISE_UNDER_DB,
    before_seconds: float = 0,
    after_seconds: float = 0,
) -> bytes:
    """The noise starts where the seed chooses, loops, and is also heard before and after the voice."""
    said, room = to_samples(voice), to_samples(noise)
    gain = _level(said) / _level(room) / 10 ** (under_db / 20)
    said = np.pad(said, [round(seconds * MICROPHONE_RATE) for seconds in (before_seconds, after_seconds)])
    start = np.random.default_rng(seed).integers(len(room))
    return to_pcm(said + gain * room.take(start + np.arange(len(said)), mode="wrap"))


def _level(sound: Samples) -> float:
    """The RMS while it sounds, so that neither a clip's silences nor those between barks count."""
    frames = sound[: len(sound) - len(sound) % FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)
    powers = np.square(frames).mean(axis=1)
    return float(np.sqrt(powers[powers >= powers.max() / 10 ** (_SOUNDING_DB / 10)].mean()))
