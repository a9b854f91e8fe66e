"""Keeps a worker's memory flat."""

import ctypes


def release_free_memory() -> None:
    """glibc keeps what loading a model or a long window has freed, about 100 MB each, unless it is asked."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
