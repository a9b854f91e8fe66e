"""A node's slots: keeps enough instances warm, lends them, resets them, and restarts those that fail."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

import structlog

from core.errors import BankerError
from unreal_bridge.node.instance import Instance
from unreal_bridge.node.launch import Ports, find_build, find_gpus
from unreal_bridge.settings import RenderSettings

SlotState = Literal["off", "starting", "ready", "leased", "resetting", "stopping", "failed"]

_LONGEST_BACK_OFF_SECONDS = 60
_STABLE_SECONDS = 60

log = structlog.get_logger()


def back_off_seconds(failures: int) -> float:
    return float(min(2 ** (failures - 1), _LONGEST_BACK_OFF_SECONDS))


@dataclass(eq=False)
class Slot:
    number: int
    gpu: int
    state: SlotState = "off"
    instance: Instance | None = None
    failures: int = 0
    """In a row."""
    fault: str | None = None
    """Why its last instance failed."""
    released: asyncio.Event = field(default_factory=asyncio.Event)


class Pool:
    def __init__(self, settings: RenderSettings, logs: Path) -> None:
        find_build(settings)
        gpus = find_gpus(settings) * settings.render_slots_per_gpu
        Ports.of_slot(settings, len(gpus) - 1)
        self.slots = [Slot(number, gpu) for number, gpu in enumerate(gpus)]
        self.changed = asyncio.Event()
        self._settings = settings
        self._logs = logs
        self._warm = settings.render_warm_instances or len(gpus)
        self._tasks: set[asyncio.Task[None]] = set()

    def count(self, *states: SlotState, gpu: int | None = None) -> int:
        return sum(slot.state in states and gpu in (None, slot.gpu) for slot in self.slots)

    def warm_up(self) -> None:
        """Starts instances, on the GPUs that run fewest, until enough are free or about to be."""
        while self.count("starting", "ready", "resetting") < self._warm and self.count("off"):
            unused = (slot for slot in self.slots if slot.state == "off")
            slot = max(unused, key=lambda slot: self.count("off", gpu=slot.gpu))
            slot.state = "starting"
            task = asyncio.create_task(self._supervise(slot))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def drain(self) -> None:
        """No more is lent or started."""
        self._warm = 0

    async def close(self) -> None:
        self.drain()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    @contextmanager
    def lend(self) -> Iterator[Instance | None]:
        """A ready instance on the least loaded GPU, if there is one."""
        ready = (slot for slot in self.slots if slot.state == "ready" and self._warm)
        slot = min(ready, key=lambda slot: self.count("leased", gpu=slot.gpu), default=None)
        if slot is None:
            yield None
            return
        instance = slot.instance
        self._enter(slot, "leased")
        try:
            yield instance
        finally:
            if slot.instance is instance:
                self._enter(slot, "resetting")
                slot.released.set()

    def _enter(self, slot: Slot, state: SlotState) -> None:
        slot.state = state
        self.changed.set()
        self.warm_up()

    async def _supervise(self, slot: Slot) -> None:
        try:
            ports = Ports.of_slot(self._settings, slot.number)
            instance = Instance(self._settings, f"render-slot-{slot.number}", slot.gpu, ports)
            await instance.run(self._logs, partial(self._serve, slot, instance))
        except Exception as error:
            slot.failures += 1
            slot.fault = str(error) if isinstance(error, BankerError) else repr(error)
            log.warning("instance_failed", slot=slot.number, cause=slot.fault, failures=slot.failures)
            self._enter(slot, "failed")
            await asyncio.sleep(back_off_seconds(slot.failures))
        self._enter(slot, "off")

    async def _serve(self, slot: Slot, instance: Instance) -> None:
        """Offers the instance to one customer after another, for as long as it is wanted."""
        slot.instance, ready_at = instance, time.monotonic()
        try:
            while True:
                slot.released.clear()
                self._enter(slot, "ready")
                await slot.released.wait()
                if self.count("ready") >= self._warm or self._settings.render_restart_between_customers:
                    return
                await instance.reset()
        finally:
            slot.instance = None
            self._enter(slot, "stopping")
            if time.monotonic() - ready_at > _STABLE_SECONDS:
                slot.failures = 0
