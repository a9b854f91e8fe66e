"""What runs Whisper's layers, and how a run is given up."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray

States = NDArray[np.float32]
"""What the encoder makes of a sound. Its last axis but one is time."""


class Halted(Exception):
    """A recognition was given up."""


class Halt:
    """Gives a recognition up, from any thread. On onnxruntime that takes a few milliseconds."""

    def __init__(self) -> None:
        self.run_options = onnxruntime.RunOptions()
        self.run_options.log_severity_level = 4  # or being stopped is logged as an error

    def set(self) -> None:
        self.run_options.terminate = True

    def check(self) -> None:
        if self.run_options.terminate:
            raise Halted


class Written(NamedTuple):
    tokens: list[int]
    log_probability: float
    scores: Sequence[NDArray[np.float32]] = ()
    """For each token, the logits of all that could have stood there, if the network tells them."""


class Network(Protocol):
    mel_bands: int
    is_multilingual: bool

    def encode(self, mel: NDArray[np.float32], halt: Halt) -> States: ...

    def write(
        self, states: States, start: Sequence[int], cap: int, draft: Sequence[int], halt: Halt
    ) -> Written:
        """The likeliest token, again and again, up to `cap`. A `draft` may only save time."""
