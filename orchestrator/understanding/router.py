"""What a customer's words mean, for one tenant."""

import asyncio
from collections.abc import Mapping
from functools import lru_cache, partial, reduce
from itertools import chain
from pathlib import Path

import structlog

from core.embedder import Embedder
from core.tenants import Tenant
from orchestrator.understanding.classifier import Examples
from orchestrator.understanding.encoder import Encoder
from orchestrator.understanding.few_shot import FewShot
from orchestrator.understanding.labels import PUBLIC_INTENTS, TASKS, Asked
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.parser import parse
from orchestrator.understanding.tenant_examples import TenantExamples

_TURNS_KEPT = 1024


class Router:
    """Blocks while it is built. `task_examples` are the sentences that tasks bring themselves.

    `own_tasks` has those of tasks that belong to one tenant, whose intents no other tenant's words can have.
    """

    def __init__(
        self,
        embedder: Embedder,
        cache_dir: Path,
        task_examples: Examples | None = None,
        own_tasks: Mapping[str, Examples] | None = None,
    ) -> None:
        self._parse = partial(parse, Encoder(embedder, cache_dir))
        self._for_all = task_examples or {}
        self._built_in = FewShot.shared(embedder, cache_dir, lambda text: self._parse(text, "nothing")[0])
        self.intents = list(dict.fromkeys([*PUBLIC_INTENTS, *self._for_all]))
        self._known = {*self.intents, *chain.from_iterable((own_tasks or {}).values())}
        self.tenants = TenantExamples(self._extend({}), self._extend, own_tasks or {})
        self._remembered = lru_cache(_TURNS_KEPT)(self._understand)

    async def understand(
        self, text: str, asked: Asked = "nothing", tenant: Tenant | None = None
    ) -> tuple[Meaning, ...]:
        """The turn's requests. It remembers its answers and has no effects, so it can run ahead."""
        return await asyncio.to_thread(self._remembered, text, asked, await self.tenants.of(tenant))

    def _understand(self, text: str, asked: Asked, own: FewShot) -> tuple[Meaning, ...]:
        requests = tuple(map(own.overrule, self._parse(text, asked)))
        # The encoder doesn't know where a request for a bank's own task ends.
        tasks = {each.intent for each in requests if each.intent in (*TASKS, *own.parsed)}
        if len(tasks) == 1 and tasks.isdisjoint(TASKS):
            first = next(each for each in requests if each.intent in tasks)
            return (first.with_words_of(reduce(Meaning.followed_by, requests)),)
        return requests

    def _extend(self, examples: Examples) -> FewShot:
        if unknown := [intent for intent in examples if intent not in self._known]:
            structlog.get_logger().warning("examples_for_unknown_intents", intents=unknown)
        intents = [intent for intent in {**self._for_all, **examples} if intent not in unknown]
        return self._built_in.extended(
            {intent: [*self._for_all.get(intent, ()), *examples.get(intent, ())] for intent in intents}
        )
