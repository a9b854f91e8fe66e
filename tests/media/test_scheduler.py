import asyncio
import threading
import time
from types import SimpleNamespace

import pytest

from media.recognition.network import Halt, Halted
from media.worker.scheduler import Scheduler, Work
from media.worker.voices import Voices


@pytest.fixture
async def scheduler():
    scheduler = Scheduler()
    yield scheduler
    scheduler.close()


async def queue(scheduler, work, function, due=None):
    task = asyncio.create_task(scheduler.run(work, function, due))
    await asyncio.sleep(0)
    return task


async def test_first_audio_goes_before_later_audio_and_that_by_when_it_is_due(scheduler):
    gate, order, now = threading.Event(), [], time.monotonic()
    tasks = [
        await queue(scheduler, Work.LATER_AUDIO, gate.wait),
        await queue(scheduler, Work.LATER_AUDIO, lambda: order.append("last"), now + 900),
        await queue(scheduler, Work.LATER_AUDIO, lambda: order.append("next"), now + 600),
        await queue(scheduler, Work.FIRST_AUDIO, lambda: order.append("first")),
    ]
    gate.set()
    await asyncio.gather(*tasks)
    assert order == ["first", "next", "last"]


async def test_later_audio_gives_way_to_a_final_until_it_is_nearly_due(scheduler):
    gate = threading.Event()
    final = await queue(scheduler, Work.FINAL, gate.wait)
    distant = await queue(scheduler, Work.LATER_AUDIO, gate.is_set, time.monotonic() + 600)
    await scheduler.run(Work.LATER_AUDIO, lambda: None, time.monotonic() + 0.9)
    gate.set()
    assert await distant
    await final


@pytest.mark.parametrize("work", [Work.FINAL, Work.FIRST_AUDIO, Work.PARTIAL])
async def test_there_is_no_time_for_a_partial_while_someone_waits(scheduler, work):
    gate = threading.Event()
    task = await queue(scheduler, work, gate.wait)
    had_time = scheduler.has_time_for_partial
    gate.set()
    await task
    assert (had_time, scheduler.has_time_for_partial) == (False, True)


def until_halted(halt):
    while True:
        halt.check()
        time.sleep(0.001)


@pytest.mark.parametrize("work", [Work.FINAL, Work.FIRST_AUDIO])
async def test_a_running_partial_is_halted_for_someone_who_waits(scheduler, work):
    halt = Halt()
    partial = asyncio.create_task(scheduler.run(Work.PARTIAL, lambda: until_halted(halt), halt=halt))
    await asyncio.sleep(0)
    assert await scheduler.run(work, lambda: "done") == "done"
    with pytest.raises(Halted):
        await partial


async def test_cancelled_work_is_halted_and_leaves_time_for_a_partial(scheduler):
    halt = Halt()
    stale = asyncio.create_task(scheduler.run(Work.FINAL, lambda: until_halted(halt), halt=halt))
    await asyncio.sleep(0)
    stale.cancel()
    assert scheduler.has_time_for_partial
    assert await scheduler.run(Work.PARTIAL, lambda: "done") == "done"


async def test_partials_are_shed_after_seconds_of_work_until_there_has_been_rest(scheduler, monkeypatch):
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    monkeypatch.setattr("media.worker.scheduler.time", clock)
    await scheduler.run(Work.FINAL, lambda: setattr(clock, "now", 103.0))
    assert not scheduler.has_time_for_partial
    clock.now += 5
    assert scheduler.has_time_for_partial


async def test_cancelled_work_never_runs(scheduler):
    gate, ran = threading.Event(), []
    running = await queue(scheduler, Work.FINAL, gate.wait)
    stale = await queue(scheduler, Work.FINAL, lambda: ran.append("stale"))
    stale.cancel()
    running.cancel()
    gate.set()
    await scheduler.run(Work.FINAL, lambda: ran.append("fresh"))
    assert ran == ["fresh"]


async def test_work_that_is_long_overdue_means_overload(scheduler):
    gate = threading.Event()
    tasks = [await queue(scheduler, Work.FINAL, gate.wait, time.monotonic() - 5) for _ in range(2)]
    was_overloaded = scheduler.overloaded
    gate.set()
    await asyncio.gather(*tasks)
    assert (was_overloaded, scheduler.overloaded) == (True, False)


async def test_a_failure_reaches_its_caller_alone(scheduler):
    with pytest.raises(ZeroDivisionError):
        await scheduler.run(Work.FINAL, lambda: 1 / 0)
    assert await scheduler.run(Work.FINAL, lambda: 1) == 1


async def test_a_voice_is_loaded_once_until_others_push_it_out():
    loads = []
    voices = Voices(lambda name: loads.append(name) or name, limit=2)
    assert await asyncio.gather(voices.get("a"), voices.get("a")) == ["a", "a"]
    for name in "bacab":
        await voices.get(name)
    assert loads == ["a", "b", "c", "b"]
