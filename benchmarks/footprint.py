"""The memory of a process and all that it has started."""

from contextlib import suppress

import psutil


def megabytes(pid: int) -> float:
    """Proportional set size, so that pages which processes share count once."""
    root, total = psutil.Process(pid), 0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6
