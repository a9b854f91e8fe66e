"""Decides which work gets the cores. Someone waiting for an answer goes first.

Each kind of model has one thread, so a long recognition never holds up speech that is playing.
"""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, TypeVar

from core.priority import give_way
from media.recognition.network import Halt
from media.worker import metrics

_URGENT_SECONDS = 0.8
"""Later audio that is due this soon no longer gives way."""
_OVERLOAD_SECONDS = 1.0
_MOST_LOAD_FOR_PARTIALS = 0.5
"""The share of the last seconds that went to work, above which partials are shed."""
_LOAD_SECONDS = 4

_Result = TypeVar("_Result")


class Work(IntEnum):
    FINAL = 0
    FIRST_AUDIO = 1
    LATER_AUDIO = 2
    PARTIAL = 3


_THREADS = {
    Work.FINAL: "recognition",
    Work.FIRST_AUDIO: "speech",
    Work.LATER_AUDIO: "speech",
    Work.PARTIAL: "recognition",
}


@dataclass(eq=False)
class _Job:
    work: Work
    function: Callable[[], Any]
    due: float
    result: asyncio.Future[Any]
    halt: Halt | None
    queued_at: float = field(default_factory=time.monotonic)


class Scheduler:
    """Each line may have only so many requests under way, which bounds the queue."""

    def __init__(self) -> None:
        self._executors = {
            "speech": ThreadPoolExecutor(1, "speech"),
            "recognition": ThreadPoolExecutor(1, "recognition", initializer=give_way),
        }
        self._waiting: list[_Job] = []
        self._running: dict[str, _Job] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._load = self._load_at = 0.0

    @property
    def has_time_for_partial(self) -> bool:
        """Partials never queue: by its turn a partial is stale."""
        wanted = [job for job in (*self._waiting, *self._running.values()) if not job.result.done()]
        is_free = all(job.work is Work.LATER_AUDIO for job in wanted)
        return is_free and self._recent_load() < _MOST_LOAD_FOR_PARTIALS

    @property
    def overloaded(self) -> bool:
        """Those already talking are being kept waiting."""
        return any(time.monotonic() - job.due > _OVERLOAD_SECONDS for job in self._waiting)

    async def run(
        self, work: Work, function: Callable[[], _Result], due: float | None = None, halt: Halt | None = None
    ) -> _Result:
        """`due` is on the monotonic clock, and now if unset. Work cancelled as it waits never runs.

        `halt` is set when running work is cancelled, or is a partial that stands in someone's way.
        """
        result: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        job = _Job(work, function, time.monotonic() if due is None else due, result, halt)
        for other in (*self._waiting, *self._running.values()):
            if other.work is Work.PARTIAL and other.halt and work < Work.LATER_AUDIO:
                other.halt.set()
        self._waiting.append(job)
        self._dispatch()
        try:
            return await result
        finally:
            if halt:
                halt.set()
            if job in self._waiting:
                self._waiting.remove(job)
                self._dispatch()

    def close(self) -> None:
        for executor in self._executors.values():
            executor.shutdown(wait=False, cancel_futures=True)

    def _recent_load(self) -> float:
        return self._load * math.exp((self._load_at - time.monotonic()) / _LOAD_SECONDS)

    def _dispatch(self) -> None:
        now = time.monotonic()
        for job in sorted(self._waiting, key=_start_by):
            gives_way = _start_by(job) > now and any(
                each.work is Work.FINAL for each in self._running.values()
            )
            if _THREADS[job.work] not in self._running and not gives_way and not job.result.done():
                self._start(job)
        if self._timer:
            self._timer.cancel()
        if later := [_start_by(job) - now for job in self._waiting if _start_by(job) > now]:
            self._timer = asyncio.get_running_loop().call_later(min(later) + 0.001, self._dispatch)
        for work in Work:
            metrics.QUEUED.labels(work.name.lower()).set(sum(job.work is work for job in self._waiting))

    def _start(self, job: _Job) -> None:
        loop, thread, started_at = asyncio.get_running_loop(), _THREADS[job.work], time.monotonic()
        self._waiting.remove(job)
        self._running[thread] = job
        metrics.WAIT.labels(job.work.name.lower()).observe(started_at - job.queued_at)

        def finish(outcome: asyncio.Future[Any]) -> None:
            del self._running[thread]
            seconds = time.monotonic() - started_at
            self._load, self._load_at = self._recent_load() + seconds / _LOAD_SECONDS, time.monotonic()
            metrics.RUN.labels(job.work.name.lower()).observe(seconds)
            if outcome.cancelled():
                job.result.cancel()
            elif (error := outcome.exception()) and not job.result.done():
                job.result.set_exception(error)
            elif not job.result.done():
                job.result.set_result(outcome.result())
            self._dispatch()

        loop.run_in_executor(self._executors[thread], job.function).add_done_callback(finish)


def _start_by(job: _Job) -> float:
    return job.due - _URGENT_SECONDS if job.work is Work.LATER_AUDIO else job.due
