"""What a customer's words mean, for one tenant."""

import asyncio
from collections import OrderedDict
from collections.abc import Mapping
from functools import partial, reduce
from pathlib import Path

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
        self.tenants = TenantExamples(self._extend, own_tasks or {}, self.intents)
        self._remembered = OrderedDict[tuple[str, Asked, FewShot], tuple[Meaning, ...]]()

    async def understand(
        self, text: str, asked: Asked = "nothing", tenant: Tenant | None = None
    ) -> tuple[Meaning, ...]:
        """The turn's requests. It remembers its answers and has no effects, so it can run ahead."""
        key = (text, asked, await self.tenants.of(tenant))
        requests = self._remembered.pop(key, None) or await asyncio.to_thread(self._understand, *key)
        self._remembered[key] = requests
        if len(self._remembered) > _TURNS_KEPT:
            self._remembered.popitem(last=False)
        return requests

    def _understand(self, text: str, asked: Asked, own: FewShot) -> tuple[Meaning, ...]:
        requests = tuple(map(own.overrule, self._parse(text, asked)))
        # The encoder doesn't know where a request for a bank's own task ends.
        tasks = {each.intent for each in requests if each.intent in (*TASKS, *own.parsed)}
        if len(tasks) == 1 and tasks.isdisjoint(TASKS):
            first = next(each for each in requests if each.intent in tasks)
            return (first.with_words_of(reduce(Meaning.followed_by, requests)),)
        return requests

    def _extend(self, examples: Examples) -> FewShot:
        intents = {**self._for_all, **examples}
        return self._built_in.extended(
            {intent: [*self._for_all.get(intent, ()), *examples.get(intent, ())] for intent in intents}
        )
