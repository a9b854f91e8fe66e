"""Which intent a customer's words have."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path

import structlog

from core.embedder import Embedder
from core.tenants import Tenant
from orchestrator.understanding.amounts import read_amount
from orchestrator.understanding.classifier import Classifier, Examples, built_in_examples
from orchestrator.understanding.requests import intent_by_shape, split_requests
from orchestrator.understanding.tenant_examples import TenantClassifiers

UNCLEAR = "unclear"

_SURE = 0.25
_CLEAR_LEAD = 1.4
"""How many times likelier than the next the first intent must be."""
_SURE_OF_A_PART = 0.6
_SURE_AGAINST_THE_WHOLE = 0.9
_WORTH_ASKING = 0.12
_NOT_WORTH_ASKING = ({"transactions", "spending"}, {"question", "off_topic"}, {"transfer", "pay_bill"})
"""Pairs whose answers are so alike that the likelier one serves better than a question."""
_NOT_REQUESTS = frozenset({UNCLEAR, "off_topic", "greeting", "thanks", "goodbye", "help", "repeat"})
_MOST_PARTS = 12
_MOST_PARTS_OF_A_STORY = 4
"""With more, it is read as a whole unless most of them are requests."""
_ROUTES_KEPT = 512


@dataclass(frozen=True)
class Route:
    intent: str
    confidence: float
    candidates: tuple[str, ...] = ()
    """Other intents that are likely. For `unclear`, those to ask about."""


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
        built_in, added = built_in_examples(), task_examples or {}
        self._shared = Classifier(
            embedder, cache_dir / "routing", [built_in, added], added.keys() - built_in.keys()
        )
        self.tenants = TenantClassifiers(self._shared, self._extend, own_tasks or {})
        self._known = {*self.intents, *chain.from_iterable((own_tasks or {}).values())}
        self._remembered = lru_cache(_ROUTES_KEPT)(self._decide)

    @property
    def intents(self) -> list[str]:
        return self._shared.intents

    async def route(self, text: str, tenant: Tenant | None = None) -> Route:
        """Has no effects, and remembers recent answers, so it can run ahead of the turn."""
        return await asyncio.to_thread(self._remembered, text, await self.tenants.of(tenant))

    async def route_all(self, text: str, tenant: Tenant | None = None) -> list[tuple[str, Route]]:
        """Each request in the text with its route: just one, unless several parts stand by themselves."""
        whole = await self.route(text, tenant)
        parts = split_requests(text)
        if not 1 < len(parts) <= _MOST_PARTS:
            return [(text, whole)]
        requests: list[tuple[str, Route]] = []
        lead = ""
        for part in parts:
            route = await self.route(part, tenant)
            stands = route.intent not in _NOT_REQUESTS and route.confidence >= _SURE_OF_A_PART
            if stands and not (requests and _continues(requests[-1], part, route)):
                requests.append((lead + part, route))
                lead = ""
            elif requests:
                requests[-1] = (f"{requests[-1][0]} and {part}", requests[-1][1])
            else:
                lead += f"{part}, "
        if len(parts) > _MOST_PARTS_OF_A_STORY and 2 * len(requests) <= len(parts):
            return [(text, whole)]
        if len(requests) > 1:
            return requests
        # One plain request isn't lost among words that are none.
        found = requests[0][1] if requests else whole
        is_buried = whole.intent in (UNCLEAR, "off_topic") and found.confidence >= _SURE_AGAINST_THE_WHOLE
        return [(text, found if is_buried else whole)]

    def _decide(self, text: str, classifier: Classifier) -> Route:
        ranked = classifier.rank(text)
        if not ranked:
            return Route(UNCLEAR, 1)
        (intent, confidence), (runner_up, its_chance) = ranked[:2]
        likely = [name for name, chance in ranked[:3] if chance >= _WORTH_ASKING and name != UNCLEAR]
        is_torn = confidence < _CLEAR_LEAD * its_chance and {intent, runner_up} not in _NOT_WORTH_ASKING
        is_unsure = intent == UNCLEAR or confidence < _SURE or is_torn
        if (is_unsure or intent == "off_topic") and (shaped := intent_by_shape(text)):
            return Route(shaped, _SURE_OF_A_PART)
        if is_unsure:
            askable = [name for name in likely if name not in ("off_topic", "refused")]
            return Route(UNCLEAR, confidence, tuple(askable[:2]))
        return Route(intent, confidence, tuple(likely[1:]))

    def _extend(self, examples: Examples) -> Classifier:
        known = {intent: sentences for intent, sentences in examples.items() if intent in self._known}
        if unknown := [intent for intent in examples if intent not in known]:
            structlog.get_logger().warning("examples_for_unknown_intents", intents=unknown)
        return self._shared.extended(known)


def _continues(request: tuple[str, Route], part: str, route: Route) -> bool:
    """Whether the part says more about the same request, as in "I lost my card and need a new one"."""
    text, earlier = request
    if earlier.intent != route.intent:
        return False
    moves_money = route.intent in ("transfer", "pay_bill")
    return not (moves_money and read_amount(text) and read_amount(part))
