"""Makes the voice louder or quieter."""

import numpy as np

from media.sound import to_pcm, to_samples


def amplified(pcm: bytes, gain_db: float) -> bytes:
    """Peaks are rounded off, and never clipped. Each sample stands alone, so pieces join without a click."""
    if not gain_db:
        return pcm
    samples = to_samples(pcm) * np.float32(10 ** (gain_db / 20))
    return to_pcm(np.tanh(samples) if gain_db > 0 else samples)
