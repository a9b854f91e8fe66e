"""Lets a task that loops for ever end, even when its cancellation has been swallowed."""

import asyncio


def is_cancelled() -> bool:
    """Python 3.11's `wait_for`, which redis-py uses, drops a cancellation that comes as its work finishes."""
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0
