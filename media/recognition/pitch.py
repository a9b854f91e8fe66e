"""The pitch of a voice, by YIN (de Cheveigné and Kawahara, 2002), which needs no fundamental in the band."""

import numpy as np

from core.events import MICROPHONE_RATE
from media.sound import Samples

_RATE = MICROPHONE_RATE // 2
_SHORTEST_PERIOD = _RATE // 450
_LONGEST_PERIOD = _RATE // 60
_MAX_APERIODICITY = 0.35
_NEARLY_AS_DEEP = 0.1


def pitch_hz(sound: Samples) -> float:
    """Of about 64 ms of the microphone. 0 if the sound isn't periodic."""
    halved = (sound[::2] + sound[1::2]).astype(np.float64)
    width = len(halved) - _LONGEST_PERIOD - 1
    running = np.concatenate([[0], np.cumsum(halved**2)])
    energies = running[width:] - running[:-width]
    differences = energies[0] + energies - 2 * np.correlate(halved, halved[:width])
    lags = np.arange(len(differences))
    aperiodicity = (differences * lags + 1e-9) / (np.cumsum(differences) + 1e-9)
    candidates = aperiodicity[_SHORTEST_PERIOD : _LONGEST_PERIOD + 1]
    if (deepest := candidates.min()) > _MAX_APERIODICITY:
        return 0
    # Every multiple of the period fits too, so the first good dip is taken.
    period = _SHORTEST_PERIOD + int(np.argmax(candidates <= deepest + _NEARLY_AS_DEEP))
    while period < _LONGEST_PERIOD and aperiodicity[period + 1] < aperiodicity[period]:
        period += 1
    before, at, after = differences[period - 1 : period + 2]
    between = (before - after) / (2 * (before - 2 * at + after)) if at < min(before, after) else 0
    return float(_RATE / (period + between))
