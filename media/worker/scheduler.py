"""Decides which work gets the cores. Someone waiting for an answer goes first.

Each kind of model has one thread, so a long recognition never holds up speech that is playing.
"""

import asyncio
import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, TypeVar

from media.worker import metrics

_URGENT_SECONDS = 0.5
"""Later audio that is due this soon no longer gives way."""
_OVERLOAD_SECONDS = 1.0
_PARTIAL_NICENESS = 10

_Result = TypeVar("_Result")


class Work(IntEnum):
    FINAL = 0
    FIRST_AUDIO = 1
    LATER_AUDIO = 2
    PARTIAL = 3


_THREADS = {
    Work.FINAL: "final",
    Work.FIRST_AUDIO: "speech",
    Work.LATER_AUDIO: "speech",
    Work.PARTIAL: "partial",
}


@dataclass(eq=False)
class _Job:
    work: Work
    function: Callable[[], Any]
    due: float
    result: asyncio.Future[Any]
    queued_at: float = field(default_factory=time.monotonic)


class Scheduler:
    """Each line may have only so many requests under way, which bounds the queue."""

    def __init__(self) -> None:
        self._executors = {
            name: ThreadPoolExecutor(1, name, initializer=_lower_priority if name == "partial" else None)
            for name in set(_THREADS.values())
        }
        self._waiting: list[_Job] = []
        self._running: dict[str, _Job] = {}
        self._timer: asyncio.TimerHandle | None = None

    @property
    def has_time_for_partial(self) -> bool:
        """Partials never queue: by its turn a partial is stale."""
        return not self._waiting and all(job.work is Work.LATER_AUDIO for job in self._running.values())

    @property
    def overloaded(self) -> bool:
        """Those already talking are being kept waiting."""
        return any(time.monotonic() - job.due > _OVERLOAD_SECONDS for job in self._waiting)

    async def run(self, work: Work, function: Callable[[], _Result], due: float | None = None) -> _Result:
        """`due` is on the monotonic clock, and now if unset. Work cancelled as it waits never runs."""
        result: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        job = _Job(work, function, time.monotonic() if due is None else due, result)
        self._waiting.append(job)
        self._dispatch()
        try:
            return await result
        finally:
            if job in self._waiting:
                self._waiting.remove(job)
                self._dispatch()

    def close(self) -> None:
        for executor in self._executors.values():
            executor.shutdown(wait=False, cancel_futures=True)

    def _dispatch(self) -> None:
        now = time.monotonic()
        for job in sorted(self._waiting, key=_start_by):
            gives_way = _start_by(job) > now and "final" in self._running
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
            metrics.RUN.labels(job.work.name.lower()).observe(time.monotonic() - started_at)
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


def _lower_priority() -> None:
    """A recognition can't be interrupted, so the kernel is left to put a partial aside for other work."""
    if sys.platform == "linux":  # elsewhere, a priority is the whole process's
        with contextlib.suppress(PermissionError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _PARTIAL_NICENESS)
