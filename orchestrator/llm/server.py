"""One OpenAI-compatible server. Only this module imports `openai`, and only when a model is configured."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Any

import openai
import structlog
from openai.types.chat import ChatCompletionChunk
from pydantic import BaseModel

from orchestrator.llm.completions import Completion, Deadlines, ModelFailure, Prompt, Usage
from orchestrator.llm.refusals import complaint_in, refusal
from orchestrator.llm.request_options import Options, request_for
from orchestrator.llm.settings import ModelSettings
from orchestrator.llm.thinking import ThoughtFilter

log = structlog.get_logger()

_MOST_CHARACTERS = 8_000


class _Delta(BaseModel):
    content: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None


class _Choice(BaseModel):
    delta: _Delta | None = None
    finish_reason: str | None = None


class _Chunk(BaseModel):
    """The client hands on whatever the server sent, unchecked."""

    choices: list[_Choice] | None = None
    usage: Usage | None = None


class ModelServer:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        key = settings.key.get_secret_value().strip() if settings.key else "none"
        self._client = openai.AsyncOpenAI(base_url=settings.url, api_key=key, max_retries=0)
        self._completions = self._client.chat.completions
        self._accepted_options: dict[tuple[str, bool], Options] = {}
        self._thinkers: set[str] = set()

    async def close(self) -> None:
        await self._client.close()

    async def call_native(self, path: str, seconds: float, body: dict[str, Any] | None = None) -> object:
        """The JSON from a route of the server's own, beside /v1. Raises ModelFailure."""
        url = str(self._client.base_url).rstrip("/").removesuffix("/v1") + path
        try:
            async with asyncio.timeout(seconds):
                if body:
                    return await self._client.post(url, body=body, cast_to=object)
                return await self._client.get(url, cast_to=object)
        except Exception as error:
            raise _failure(error, Completion()) from None

    async def stream(
        self, model: str, prompt: Prompt, completion: Completion, deadlines: Deadlines
    ) -> AsyncGenerator[str]:
        """Yields each piece's text. Closing it closes the connection."""
        loop, thoughts = asyncio.get_running_loop(), ThoughtFilter()
        next_by, end_by = loop.time() + deadlines.first_token, loop.time() + deadlines.total
        try:
            async with asyncio.timeout_at(next_by):
                chunks = await self._begin(model, prompt)
            completion.accepted = True
            async with chunks:
                while True:
                    # Comments, empty chunks and thinking keep a connection alive, but buy no time.
                    async with asyncio.timeout_at(min(next_by, end_by)):
                        chunk = await anext(chunks, None)
                    if chunk is None:
                        break
                    text = _take(_Chunk.model_validate(chunk.to_dict(warnings=False)), completion, thoughts)
                    if text:
                        yield text
                        next_by = loop.time() + deadlines.stall
        except ModelFailure:
            raise
        except Exception as error:  # the client lets its HTTP library's and JSON's errors through
            if not completion.finish_reason:  # after that, only the usage is lost
                raise _failure(error, completion) from None
        finally:
            if completion.has_thought:
                self._thinkers.add(model)
        if not completion.text:
            if completion.has_thought:
                raise ModelFailure("thinking", "the model thought, and never answered", blame="job")
            raise ModelFailure("empty", "the model sent nothing")
        if not completion.finish_reason:
            raise ModelFailure("broken_off", "the stream ended before the answer did")

    async def _begin(self, model: str, prompt: Prompt) -> openai.AsyncStream[ChatCompletionChunk]:
        """Asks again without an option that is refused, and remembers what was accepted."""
        key = model, bool(prompt.schema)
        options = usual = self._accepted_options.get(key, Options())
        refused = set()
        while True:
            request = request_for(self._settings, model, prompt, options, model in self._thinkers)
            try:
                chunks: openai.AsyncStream[ChatCompletionChunk] = await self._completions.create(**request)
            except (openai.BadRequestError, openai.NotFoundError, openai.UnprocessableEntityError) as error:
                refused.add(options)
                # A 404 for an unknown model quotes its name, which may well have "think" in it.
                fewer = options.after_refusal(complaint_in(error.body).replace(model.lower(), ""), prompt)
                if not fewer or fewer in refused:
                    raise
                options = fewer
                continue
            if options != usual:
                self._accepted_options[key] = options
                log.info("language_model_options_changed", model=model, job=prompt.job, **vars(options))
            return chunks


def _take(chunk: _Chunk, completion: Completion, thoughts: ThoughtFilter) -> str:
    choice = chunk.choices[0] if chunk.choices else _Choice()
    delta = choice.delta or _Delta()
    completion.usage = chunk.usage or completion.usage
    if choice.finish_reason in ("error", "content_filter"):
        advice = f"the stream ended with {choice.finish_reason}"
        raise ModelFailure(
            "stream_error", advice, blame="model" if choice.finish_reason == "error" else "nobody"
        )
    completion.finish_reason = choice.finish_reason or completion.finish_reason
    dropped = thoughts.dropped
    text = thoughts.add(delta.content or "")
    completion.text += text
    completion.thought += thoughts.dropped - dropped + len(delta.reasoning or delta.reasoning_content or "")
    if len(completion.text) > _MOST_CHARACTERS:
        raise ModelFailure("too_long", "the server ignores max_tokens")
    return text


def _failure(error: Exception, completion: Completion) -> ModelFailure:
    match error:
        case TimeoutError() if completion.text:
            return ModelFailure("stalled", "the answer stopped, or took too long", blame="job")
        case TimeoutError():
            advice = "the model was still thinking" if completion.thought else "nothing came"
            return ModelFailure("no_first_token", f"{advice} by the deadline", blame="job")
        case openai.APIStatusError():
            return refusal(error.status_code, error.body, error.response.headers.get("Retry-After", ""))
        case openai.APIConnectionError():
            return ModelFailure("unreachable", "the connection failed; check BANKER_LLM_BASE_URL")
        case openai.APIError():
            return ModelFailure("stream_error", "the server reported an error inside the stream")
        case _:
            return ModelFailure("malformed", f"the stream can't be read ({type(error).__name__})")
