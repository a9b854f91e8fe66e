"""One OpenAI-compatible server. Only this module imports `openai`, and only when a model is configured."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any

import openai
from pydantic import BaseModel

from orchestrator.llm.completions import Completion, ModelFailure, Prompt, ToolCall, Usage
from orchestrator.llm.settings import ModelSettings

_MOST_TOKENS = 250
_MOST_CHARACTERS = 8_000
_LONGEST_REST_SECONDS = 300
# Trying again won't mend these until somebody has acted.
_LASTING_FAULTS = {
    401: "the server refuses the key",
    402: "the account has no credit",
    404: "the server doesn't know this model, or has no provider that meets the data policy",
}
_LASTING_FAULT_REST_SECONDS = 60
_PASSING_FAULTS = {
    400: "the server refuses the request; check the model's name, and that it supports tools",
    403: "moderation refused the request",
    429: "the server's rate limit was reached",
}


class _Function(BaseModel):
    name: str | None = None
    arguments: str | None = None


class _CallDelta(BaseModel):
    index: int = 0
    function: _Function | None = None


class _Delta(BaseModel):
    content: str | None = None
    tool_calls: list[_CallDelta] | None = None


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

    async def close(self) -> None:
        await self._client.close()

    async def stream(
        self, model: str, prompt: Prompt, completion: Completion, begin_by: float
    ) -> AsyncGenerator[str]:
        """Yields each piece's text, which a tool call has none of. Closing it closes the connection."""
        loop, settings = asyncio.get_running_loop(), self._settings
        next_by, end_by = begin_by, loop.time() + settings.llm_total_seconds
        try:
            async with asyncio.timeout_at(next_by):
                chunks = await self._completions.create(**self._request(model, prompt))
            completion.accepted = True
            async with chunks:
                while True:
                    # Comments and empty chunks keep a connection alive, but buy no time.
                    async with asyncio.timeout_at(min(next_by, end_by)):
                        chunk = await anext(chunks, None)
                    if chunk is None:
                        break
                    length = completion.length
                    text = _take(_Chunk.model_validate(chunk.to_dict(warnings=False)), completion)
                    if completion.length > length:
                        yield text
                        next_by = loop.time() + settings.llm_stall_seconds
        except ModelFailure:
            raise
        except Exception as error:  # the client lets its HTTP library's and JSON's errors through
            if not completion.finish_reason:  # after that, only the usage is lost
                raise _failure(error, completion) from None
        if not (completion.text.strip() or completion.tool_calls):
            raise ModelFailure("empty", "the model sent nothing")
        if not completion.finish_reason:
            raise ModelFailure("broken_off", "the stream ended before the answer did")

    def _request(self, model: str, prompt: Prompt) -> dict[str, Any]:
        request: dict[str, Any] = {
            "model": model,
            "messages": prompt.messages,
            "stream": True,
            "stream_options": {"include_usage": True},
            "max_tokens": _MOST_TOKENS,
            "temperature": 0,
        }
        if prompt.tools:
            request["tools"] = prompt.tools
        if (settings := self._settings).is_openrouter:
            provider = {
                "data_collection": "allow" if settings.llm_allow_data_collection else "deny",
                "sort": "latency",
            }
            request["extra_body"] = {
                "provider": provider | ({"zdr": True} if settings.llm_zero_data_retention else {})
            }
        return request


def _take(chunk: _Chunk, completion: Completion) -> str:
    choice = chunk.choices[0] if chunk.choices else _Choice()
    delta = choice.delta or _Delta()
    completion.usage = chunk.usage or completion.usage
    if choice.finish_reason in ("error", "content_filter"):
        raise ModelFailure("stream_error", f"the stream ended with {choice.finish_reason}")
    completion.finish_reason = choice.finish_reason or completion.finish_reason
    completion.text += delta.content or ""
    for piece in delta.tool_calls or []:
        if piece.function:
            call = completion.tool_calls.setdefault(piece.index, ToolCall())
            call.name = piece.function.name or call.name
            call.arguments += piece.function.arguments or ""
    if completion.length > _MOST_CHARACTERS:
        raise ModelFailure("too_long", "the server ignores max_tokens")
    return delta.content or ""


def _failure(error: Exception, completion: Completion) -> ModelFailure:
    """A server's own message may quote the request, so it is never passed on."""
    match error:
        case TimeoutError() if completion.length:
            return ModelFailure("stalled", "the answer stopped, or took too long")
        case TimeoutError():
            return ModelFailure("no_first_token", "nothing came within BANKER_LLM_FIRST_TOKEN_SECONDS")
        case openai.APIStatusError(status_code=status):
            rest = _LASTING_FAULT_REST_SECONDS if status in _LASTING_FAULTS else 0
            with suppress(ValueError):
                rest = min(int(error.response.headers.get("Retry-After", rest)), _LONGEST_REST_SECONDS)
            advice = (_LASTING_FAULTS | _PASSING_FAULTS).get(status, "the server or the model is down")
            return ModelFailure(f"status_{status}", advice, rest)
        case openai.APIConnectionError():
            return ModelFailure("unreachable", "the connection failed; check BANKER_LLM_BASE_URL")
        case openai.APIError():
            return ModelFailure("stream_error", "the server reported an error inside the stream")
        case _:
            return ModelFailure("malformed", f"the stream can't be read ({type(error).__name__})")
