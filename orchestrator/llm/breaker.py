"""Spares turns the wait for a model that keeps failing."""

import time
from collections.abc import Callable

_FAILURES_IN_A_ROW = 3
_REST_SECONDS = 30


class Breaker:
    """Opens after three failures in a row, and then lets one call through every half minute."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._failures = 0
        self._rests_until = 0.0

    @property
    def is_open(self) -> bool:
        return self._failures >= _FAILURES_IN_A_ROW

    def admits(self) -> bool:
        if not self.is_open:
            return True
        if self._clock() < self._rests_until:
            return False
        self._rests_until = self._clock() + _REST_SECONDS
        return True

    def succeeded(self) -> None:
        self._failures = 0

    def failed(self, rest_seconds: float = 0) -> None:
        """With `rest_seconds`, it opens at once and for that long."""
        self._failures = _FAILURES_IN_A_ROW if rest_seconds > 0 else self._failures + 1
        self._rests_until = self._clock() + (rest_seconds if rest_seconds > 0 else _REST_SECONDS)
