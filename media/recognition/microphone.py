"""One caller's microphone: its recent past, and where in it someone was speaking."""

import math
from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import islice

import numpy as np
import onnxruntime
from faster_whisper.vad import get_vad_model

from core.events import MICROPHONE_RATE
from media.protocol import FRAME_SAMPLES, KEPT_SECONDS, MAX_SPAN_SECONDS, Activity
from media.recognition.pitch import pitch_hz
from media.sound import Samples, to_samples

_FRAME_BYTES = 2 * FRAME_SAMPLES
_CONTEXT_SAMPLES = 64
_VOICED = 0.5
_MIN_VOICED_FRAMES = 2


@cache
def _silero() -> onnxruntime.InferenceSession:
    return get_vad_model().session


class MicrophoneBuffer:
    def __init__(self) -> None:
        self._frames: deque[tuple[bytes, bool]] = deque(
            maxlen=KEPT_SECONDS * MICROPHONE_RATE // FRAME_SAMPLES
        )
        self._frame_count = 0
        self._unframed = b""
        self._last_frame = np.zeros(FRAME_SAMPLES, np.float32)
        self._h = self._c = np.zeros((1, 1, 128), np.float32)

    def feed(self, pcm: bytes) -> Iterator[Activity]:
        """Takes PCM in pieces of any size, and judges each frame that it completes."""
        pcm = self._unframed + pcm
        whole = len(pcm) - len(pcm) % _FRAME_BYTES
        self._unframed = pcm[whole:]
        for start in range(0, whole, _FRAME_BYTES):
            yield self._judge(pcm[start : start + _FRAME_BYTES])

    def speech(self, start_sample: int, end_sample: int) -> Samples | None:
        """The sound of a span, or None if nobody spoke in it: Whisper would find words in it anyway."""
        oldest = self._frame_count - len(self._frames)
        end = min(self._frame_count, math.ceil(end_sample / FRAME_SAMPLES))
        start = max(
            oldest, start_sample // FRAME_SAMPLES, end - MAX_SPAN_SECONDS * MICROPHONE_RATE // FRAME_SAMPLES
        )
        frames = list(islice(self._frames, start - oldest, end - oldest)) if start < end else []
        if sum(voiced for _, voiced in frames) < _MIN_VOICED_FRAMES:
            return None
        return to_samples(b"".join(pcm for pcm, _ in frames))

    def _judge(self, pcm: bytes) -> Activity:
        sound = to_samples(pcm)
        both = np.concatenate([self._last_frame, sound])
        window = both[np.newaxis, FRAME_SAMPLES - _CONTEXT_SAMPLES :]
        output, self._h, self._c = _silero().run(None, {"input": window, "h": self._h, "c": self._c})
        self._last_frame = sound
        probability = float(output.item())
        self._frames.append((pcm, probability >= _VOICED))
        self._frame_count += 1
        return Activity(
            end_sample=self._frame_count * FRAME_SAMPLES,
            probability=round(probability, 3),
            level_db=round(10 * math.log10(max(1e-10, float(sound @ sound) / FRAME_SAMPLES)), 1),
            pitch_hz=round(pitch_hz(both), 1),
        )
