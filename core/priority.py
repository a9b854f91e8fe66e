"""Lets work that someone is hearing go before work that they are only waiting for."""

import os
import sys
import threading
from contextlib import suppress

_NICENESS = 10


def give_way() -> None:
    """Lowers the priority of this thread, and of those that it starts."""
    if sys.platform == "linux":  # elsewhere, a priority is the whole process's
        with suppress(PermissionError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)
