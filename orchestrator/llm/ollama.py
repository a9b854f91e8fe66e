"""Ollama's own API, for what the OpenAI one can't do: tell what is loaded, and load it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from orchestrator.llm.completions import Completion, Deadlines, ModelFailure, Prompt

if TYPE_CHECKING:
    from orchestrator.llm.server import ModelServer

# Not for ever, so that the memory is given back once no gateway wants the model. /v1 calls don't shorten it.
LEASE_SECONDS = 900
# Closing the connection aborts a load, so this is longer than Ollama's own limit for one that has stalled.
_PATIENCE_SECONDS = 600
_NO_SUCH_ROUTE = ("status_400", "status_401", "status_403", "status_404", "status_405", "malformed")


class _Loaded(BaseModel):
    name: str


class _Running(BaseModel):
    models: list[_Loaded] | None


class Ollama:
    def __init__(self, server: "ModelServer", may_be_there: bool) -> None:
        self._server = server
        self._has_answered = False
        self.may_be_there = may_be_there
        """False once the server has shown that it is something else."""

    async def loaded(self, seconds: float) -> set[str] | None:
        """The models in memory, by `full_name`. None when it isn't Ollama, or doesn't say in time."""
        if not self.may_be_there:
            return None
        try:
            running = _Running.model_validate(await self._server.call_native("/api/ps", seconds))
        except (ModelFailure, ValidationError) as error:
            # A proxy may answer so for an Ollama that is restarting.
            if isinstance(error, ValidationError) or error.reason in _NO_SUCH_ROUTE:
                self.may_be_there = self._has_answered
            return None
        self._has_answered = True
        return {full_name(model.name) for model in running.models or []}

    async def load(self, model: str) -> None:
        """Or renews the lease of one that is loaded. Raises ModelFailure."""
        body = {"model": model, "keep_alive": LEASE_SECONDS, "stream": False}
        await self._server.call_native("/api/generate", _PATIENCE_SECONDS, body)

    async def warm_up(self, model: str, prompts: Sequence[Prompt]) -> None:
        """Has the prompts' prefixes cached. Where there is room for only one, it is the last."""
        # Sent together, they take a cache slot each. One by one, each would replace the one before.
        await asyncio.gather(*(self._read(model, prompt) for prompt in prompts))
        if len(prompts) > 1:
            await self._read(model, prompts[-1])

    async def _read(self, model: str, prompt: Prompt) -> None:
        patient = Deadlines(_PATIENCE_SECONDS, _PATIENCE_SECONDS, _PATIENCE_SECONDS)
        # To its end: a call that is broken off holds its slot a little longer, and the next takes another's.
        with suppress(ModelFailure):  # a real turn will meet it too, and report it
            async for _ in self._server.stream(model, replace(prompt, most_tokens=8), Completion(), patient):
                pass


def full_name(model: str) -> str:
    name = model.lower().removeprefix("registry.ollama.ai/").removeprefix("library/")
    return name if ":" in name.rpartition("/")[2] else f"{name}:latest"
