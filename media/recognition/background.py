"""Whether a caller's room is noisy, from the level and the voice activity of the microphone's frames."""

from collections import deque

import numpy as np

from core.events import MICROPHONE_RATE
from media.protocol import FRAME_SAMPLES, KEPT_SECONDS, Activity

_NOISY_UNDER_DB = 22
"""A background that is less than this under the voice is noise."""
_BEFORE_SAMPLES = 4 * MICROPHONE_RATE
_VOICED = 0.5
_MARGIN_FRAMES = 8
"""Voice activity misses a breath and a soft consonant at either end of the words."""
_CLICK_FRAMES = 3
_FLOOR_PERCENTILE = 10


class Background:
    def __init__(self) -> None:
        self._frames: deque[Activity] = deque(maxlen=KEPT_SECONDS * MICROPHONE_RATE // FRAME_SAMPLES)

    def note(self, frame: Activity) -> None:
        self._frames.append(frame)

    def is_loud(self, start_sample: int, end_sample: int) -> bool:
        """Beside the voice in this span, judged over the span and the seconds before it."""
        frames = [f for f in self._frames if start_sample - _BEFORE_SAMPLES < f.end_sample <= end_sample]
        voiced = np.array([frame.probability >= _VOICED for frame in frames], bool)
        in_span = np.array([frame.end_sample > start_sample for frame in frames], bool)
        if not (voiced & in_span).any():
            return False
        powers = 10 ** (np.array([frame.level_db for frame in frames]) / 10)
        near_voice = np.convolve(voiced, np.ones(2 * _MARGIN_FRAMES + 1))[_MARGIN_FRAMES:-_MARGIN_FRAMES] > 0
        # A bark or a ring shows between the words. Talk may count as voice, but it raises the floor.
        between = np.sort(powers[~near_voice])[:-_CLICK_FRAMES]
        background = max(between.sum() / max(1, len(between)), np.percentile(powers, _FLOOR_PERCENTILE))
        return bool(10 * np.log10(powers[voiced & in_span].mean() / background) < _NOISY_UNDER_DB)
