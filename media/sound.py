"""Sound as floats for the models, and as 16-bit PCM for the wire."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]


def to_samples(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(32768)


def to_pcm(samples: Samples) -> bytes:
    return bytes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
