"""Recognises the banker's own voice in the microphone, where the browser's echo canceller has missed it."""

import numpy as np
import soxr
from numpy.typing import NDArray

from core.events import MICROPHONE_RATE

_RATE = 8_000
_WINDOW = 2_048
_PAST = 16_384 - _WINDOW  # 1.8 s: the longest way from this process to a loudspeaker and back
_SAME_SOUND = 0.32
_STILL_SAME_SOUND = 0.24
_HISTORY_SECONDS = 1

Samples = NDArray[np.floating]


class EchoDetector:
    """Correlates the microphone's last quarter second with what was played, at every possible delay."""

    def __init__(self, played_rate: int) -> None:
        self._played_rate = played_rate
        self._played = bytearray()
        self._played_until = 0.0
        self._found_at = float("-inf")

    def played(self, pcm: bytes, at: float) -> None:
        """Notes audio that starts to play at this time."""
        gap = min(max(at - self._played_until, 0), _PAST / _RATE)
        self._played += bytes(2 * round(gap * self._played_rate)) + pcm
        del self._played[: -2 * (_PAST * self._played_rate // _RATE)]
        self._played_until = at + len(pcm) / 2 / self._played_rate

    def explains(self, microphone: bytes, now: float) -> bool:
        """Whether the end of this audio is what was played."""
        if not self._played or now - self._played_until > _HISTORY_SECONDS:
            return False
        heard = _whitened(microphone[-2 * _WINDOW * MICROPHONE_RATE // _RATE :], MICROPHONE_RATE)
        played = _whitened(bytes(self._played), self._played_rate)
        threshold = _STILL_SAME_SOUND if now - self._found_at < _HISTORY_SECONDS else _SAME_SOUND
        if _best_correlation(heard, played) < threshold:
            return False
        self._found_at = now
        return True


def _whitened(pcm: bytes, rate: int) -> Samples:
    """With low and loud sounds weighing no more than others, since any two vowels of a pitch are alike."""
    samples = np.frombuffer(pcm, np.int16).astype(np.float32)
    resampled: Samples = soxr.resample(samples, rate, _RATE, quality="LQ")
    detail = np.diff(resampled, 2)
    flattened: Samples = np.sign(detail) * np.abs(detail) ** 0.3
    return flattened


def _best_correlation(heard: Samples, played: Samples) -> float:
    """Normalised, from 0 to 1. The microphone's window may reach past either end of what was played."""
    size = _PAST + _WINDOW
    padded = np.zeros(size + len(heard))
    padded[: len(played)] = played
    padded[size:] = padded[: len(heard)]  # the transform wraps around, so the energies must too
    products = np.fft.irfft(np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj(), size)
    running = np.concatenate([[0], np.cumsum(padded**2)])
    energies = running[len(heard) : len(heard) + size] - running[:size]
    # Near-silence in the reply can't be what set off voice activity.
    floor = 0.01 * energies.max() + 1
    return float(np.max(np.abs(products) / np.sqrt(np.maximum(energies, floor) * (heard @ heard + 1))))
