"""The memory and the CPU time of a process and all that it has started."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import psutil

_PARTS = {"postgres": "PostgreSQL", "redis": "Redis", "bank-sim": "bank", "media-worker": "worker"}


def megabytes(pid: int) -> Counter[str]:
    """By the part of a demo. Proportional set size, so that pages which processes share count once."""
    held: Counter[str] = Counter()
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            held[_part(process)] += process.memory_full_info().pss
    return Counter({part: round(size / 1e6) for part, size in held.items()})


def cpu_milliseconds(pid: int) -> Counter[str]:
    """So far, by the part of a demo that spent them."""
    spent: Counter[str] = Counter()
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            spent[_part(process)] += round(1000 * sum(process.cpu_times()[:4]))
    return spent


def _part(process: psutil.Process) -> str:
    words = [process.name().removesuffix("-server"), *process.cmdline()]
    return next((_PARTS[word] for word in words if word in _PARTS), "gateway")


def _family(pid: int) -> Iterator[psutil.Process]:
    root = psutil.Process(pid)
    yield root
    yield from root.children(recursive=True)
