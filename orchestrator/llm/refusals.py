"""What a server's error status means. Its own message may quote the request, so it is never passed on."""

from contextlib import suppress
from typing import Any

from orchestrator.llm.circuit_breaker import LONGEST_REST_SECONDS
from orchestrator.llm.completions import ModelFailure

# Trying again won't mend these until somebody has acted.
_LASTING_FAULTS = {
    401: "the server refuses the key",
    402: "the account has no credit",
    404: "the server doesn't know this model, or has no provider that meets the data policy",
}
_LASTING_FAULT_REST_SECONDS = 60
_PASSING_FAULTS = {
    400: "the server refuses the request; check the model's name, and that it can do this job",
    403: "the key may not use this model, or a proxy forbids the request",
    429: "the server's rate limit was reached",
}


def complaint_in(error: object) -> str:
    """The words of an error's body, with those that OpenRouter passes on from a provider."""
    if not isinstance(error, dict):
        return str(error).lower()
    return f"{error.get('message')} {error.get('param')} {_metadata(error).get('raw')}".lower()


def refusal(status: int, error: object, retry_after: str = "") -> ModelFailure:
    if status == 403 and _is_a_verdict_on_the_words(error):
        return ModelFailure("moderated", "moderation or a guardrail refused the words", blame="nobody")
    advice = (_LASTING_FAULTS | _PASSING_FAULTS).get(status, "the server or the model is down")
    rest = _LASTING_FAULT_REST_SECONDS if status in _LASTING_FAULTS else 0
    if status == 403 and ("limit_source" in _metadata(error) or "limit exceeded" in complaint_in(error)):
        advice, rest = "a spending limit at the server is reached", _LASTING_FAULT_REST_SECONDS
    with suppress(ValueError):
        rest = min(int(retry_after), LONGEST_REST_SECONDS)
    return ModelFailure(f"status_{status}", advice, rest, "job" if status == 400 else "model")


def _is_a_verdict_on_the_words(error: object) -> bool:
    metadata = _metadata(error)
    return (
        any(key in metadata for key in ("reasons", "flagged_input", "patterns"))
        or metadata.get("error_type") in ("content_policy_violation", "refusal")
        or (isinstance(error, dict) and complaint_in(error).startswith("request blocked"))
    )


def _metadata(error: object) -> dict[str, Any]:
    metadata = error.get("metadata") if isinstance(error, dict) else None
    return metadata if isinstance(metadata, dict) else {}
