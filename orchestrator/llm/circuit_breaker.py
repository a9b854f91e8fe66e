"""Spares turns the wait for a model that keeps failing."""

import time
from collections import defaultdict
from collections.abc import Callable

from orchestrator.llm.completions import Job, ModelFailure, Prompt

_FAILURES_IN_A_ROW = 3
_REST_SECONDS = 30
LONGEST_REST_SECONDS = 300


class Breaker:
    """Opens after three failures in a row, and then lets one call through after each rest."""

    def __init__(self, clock: Callable[[], float] = time.monotonic, backs_off: bool = False) -> None:
        """With `backs_off`, each call that is let through and fails doubles the rest."""
        self._clock = clock
        self._backs_off = backs_off
        self._failures = 0
        self._rest = _REST_SECONDS
        self._rests_until = 0.0
        self._is_on_trial = False

    @property
    def is_open(self) -> bool:
        return self._failures >= _FAILURES_IN_A_ROW

    @property
    def is_resting(self) -> bool:
        return self.is_open and self._clock() < self._rests_until

    def admits(self) -> bool:
        if self.is_resting:
            return False
        if self.is_open:
            self._rests_until, self._is_on_trial = self._clock() + self._rest, True
        return True

    def succeeded(self) -> None:
        self._failures, self._rest, self._is_on_trial = 0, _REST_SECONDS, False

    def failed(self, rest_seconds: float = 0) -> None:
        """With `rest_seconds`, it opens at once and for that long."""
        if self._backs_off and self._is_on_trial:
            self._rest = min(2 * self._rest, LONGEST_REST_SECONDS)
        self._is_on_trial = False
        self._failures = _FAILURES_IN_A_ROW if rest_seconds > 0 else self._failures + 1
        self._rests_until = self._clock() + (rest_seconds if rest_seconds > 0 else self._rest)


class ModelBreakers:
    """One for the model, and one for each job, spoken and typed: what is too slow for voice may do for text.

    The latter back off, since a customer pays for each trial with a whole deadline.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._model = Breaker(clock)
        self._jobs: dict[tuple[Job, bool], Breaker] = defaultdict(lambda: Breaker(clock, backs_off=True))

    @property
    def any_is_open(self) -> bool:
        return any(breaker.is_open for breaker in (self._model, *self._jobs.values()))

    def admit(self, prompt: Prompt) -> bool:
        both = self._model, self._jobs[prompt.job, prompt.spoken]
        # A call that one of them refuses must not use up the other's trial.
        return not any(each.is_resting for each in both) and all(each.admits() for each in both)

    def succeeded(self, prompt: Prompt) -> None:
        self._model.succeeded()
        self._jobs[prompt.job, prompt.spoken].succeeded()

    def failed(self, prompt: Prompt, failure: ModelFailure) -> None:
        if failure.blame != "nobody":
            breaker = self._model if failure.blame == "model" else self._jobs[prompt.job, prompt.spoken]
            breaker.failed(failure.rest_seconds)
