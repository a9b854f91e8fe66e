"""The voices that a worker has loaded."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from media.speech.voice import PiperVoice

_RETRY_SECONDS = 30


class Voices:
    """Loads a voice when it is first asked for, and lets the least recently used go."""

    def __init__(self, load: Callable[[str], PiperVoice], limit: int) -> None:
        self._load = load
        self._limit = limit
        self._loader = ThreadPoolExecutor(1, "voices")
        self._loading: dict[str, asyncio.Future[PiperVoice]] = {}
        self._loaded: OrderedDict[str, PiperVoice] = OrderedDict()

    def preload(self, name: str) -> None:
        if name not in self._loaded and name not in self._loading:
            self._loading[name] = asyncio.get_running_loop().run_in_executor(self._loader, self._load, name)
            self._loading[name].add_done_callback(partial(self._finish, name))

    async def get(self, name: str) -> PiperVoice:
        if name in self._loaded:
            self._loaded.move_to_end(name)
            return self._loaded[name]
        self.preload(name)
        return await asyncio.shield(self._loading[name])

    def _finish(self, name: str, loading: asyncio.Future[PiperVoice]) -> None:
        if loading.exception():
            # The failure is remembered for a while, so that every reply doesn't ask the hub again.
            loading.get_loop().call_later(_RETRY_SECONDS, self._loading.pop, name)
            return
        self._loaded[name] = self._loading.pop(name).result()
        while len(self._loaded) > self._limit:
            self._loaded.popitem(last=False)
