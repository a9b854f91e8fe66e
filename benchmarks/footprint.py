"""The memory and the CPU time of a process and all that it has started."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import psutil

_PARTS = {"postgres": "PostgreSQL", "redis": "Redis", "bank-sim": "bank", "media-worker": "worker"}


def megabytes(pid: int) -> float:
    """Proportional set size, so that pages which processes share count once."""
    total = 0
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


def cpu_milliseconds(pid: int) -> Counter[str]:
    """So far, by the part of a demo that spent them."""
    spent: Counter[str] = Counter()
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            words = [process.name().removesuffix("-server"), *process.cmdline()]
            part = next((_PARTS[word] for word in words if word in _PARTS), "gateway")
            spent[part] += round(1000 * sum(process.cpu_times()[:4]))
    return spent


def _family(pid: int) -> Iterator[psutil.Process]:
    root = psutil.Process(pid)
    yield root
    yield from root.children(recursive=True)
