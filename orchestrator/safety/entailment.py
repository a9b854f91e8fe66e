"""Stops a sentence that its premise doesn't entail. Without a model that runs, it stops every sentence."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self

import structlog

from core.priority import give_way
from orchestrator.safety.conditions import may_omit_a_condition
from orchestrator.safety.entailment_model import EntailmentModel
from orchestrator.safety.output_filter import Unsayable
from orchestrator.safety.premises import Pair

log = structlog.get_logger()

# High, since a true sentence that is stopped costs only its wording. Set on benchmarks/entailment.py.
_LEAST_LOG_ODDS = 3.5
_LEAST_WITHOUT_THE_CONDITION = 6.0
_THREADS = 2
_LONGEST_WAIT_SECONDS = 10
_CONSEQUENCE = "No generated sentence is said. Answers quote the documents instead."


class Entailment:
    def __init__(self, model: EntailmentModel | None = None) -> None:
        self._model = model
        self._pool = ThreadPoolExecutor(_THREADS, "entailment", initializer=give_way)

    @classmethod
    async def load(cls, cache_dir: Path) -> Self:
        try:
            return cls(await asyncio.to_thread(EntailmentModel, cache_dir))
        except Exception as error:  # onnxruntime's and the tokenizer's errors have no narrower base
            log.error("entailment_model_unavailable", cause=str(error), consequence=_CONSEQUENCE)
            return cls()

    @property
    def is_loaded(self) -> bool:
        return self._model is not None

    async def require(self, pair: Pair) -> None:
        """Raises Unsayable."""
        if not self._model:
            raise Unsayable("unchecked")
        try:
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                loop = asyncio.get_running_loop()
                log_odds = await loop.run_in_executor(self._pool, self._model.log_odds, *pair)
        except Exception as error:
            # Only its kind, since its message might quote the customer.
            log.error("entailment_check_failed", cause=type(error).__name__, consequence=_CONSEQUENCE)
            raise Unsayable("unchecked") from error
        least = _LEAST_WITHOUT_THE_CONDITION if may_omit_a_condition(pair) else _LEAST_LOG_ODDS
        if not log_odds >= least:  # nor is NaN
            raise Unsayable("unsupported_claim")
