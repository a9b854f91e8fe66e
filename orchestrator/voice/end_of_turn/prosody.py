"""How a turn's last syllables sounded. A voice that is done moves in pitch, grows faint and trails off."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from orchestrator.voice.signals import Frame

_LAST_SYLLABLE_FRAMES = 8
_LAST_PITCH_FRAMES = 3
_PITCHED_WITHIN_DB = 30
_PEAK_DB = 6
_OCTAVE_SLIP_SEMITONES = 9


class Cadence(NamedTuple):
    glide_semitones: float
    """How far the last pitch is from the usual one, up or down."""
    loudness_db: float
    """The last syllable's, against the rest."""
    fading_frames: float
    """Since the last peak."""


# Fitted on synthetic speech by `python -m benchmarks.end_of_turn`, which prints them.
WEIGHTS, BIAS = Cadence(0.11, -0.27, 0.49), -1.81


def cadence(frames: Sequence[Frame]) -> Cadence | None:
    """Of an utterance's voiced frames. None where too few have a pitch."""
    levels = np.array([frame.level_db for frame in frames])
    pitches = np.array([frame.pitch_hz for frame in frames])
    pitches = pitches[(pitches > 0) & (levels > levels.max(initial=-100) - _PITCHED_WITHIN_DB)]
    if len(pitches) <= _LAST_PITCH_FRAMES:
        return None
    semitones = 12 * np.log2(pitches / np.median(pitches))
    semitones -= 12 * np.round(semitones / 12) * (abs(semitones) > _OCTAVE_SLIP_SEMITONES)
    last_peak = levels[-_LAST_SYLLABLE_FRAMES:].max()
    return Cadence(
        abs(float(np.median(semitones[-_LAST_PITCH_FRAMES:]))),
        float(last_peak - np.percentile(levels, 80)),
        float(np.argmax(levels[::-1] > last_peak - _PEAK_DB)),
    )


def sounds_finished(frames: Sequence[Frame]) -> float:
    """As log odds."""
    heard = cadence(frames)
    return float(np.dot(WEIGHTS, heard)) + BIAS if heard else 0
