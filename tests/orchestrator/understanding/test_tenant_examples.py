"""When a tenant's own examples are fitted, and that the shortcut gives the whole fit's result."""

import asyncio
import threading

import numpy as np
import pytest

from core.tenants import Tenant
from orchestrator.assembly import open_services
from orchestrator.understanding.classifier import Classifier
from orchestrator.understanding.router import Router
from tests.orchestrator.understanding.test_router import route


def keeper(name, *more):
    examples = {"balance": [f"how full is my {name} honey pot", "peek in the honey pot", *more]}
    return {"examples": examples}


def unsaved(name, *more):
    return Tenant(id=name, name=name, bank={"url": "http://127.0.0.1:9"}, **keeper(name, *more))


@pytest.fixture
def fits(monkeypatch):
    """For each fit of a tenant's examples, those examples and the thread that it ran on."""
    fits, extended = [], Router._extend

    def counted(self, examples):
        fits.extend([(dict(examples), threading.current_thread())] if examples else [])
        return extended(self, examples)

    monkeypatch.setattr(Router, "_extend", counted)
    return fits


async def test_thirty_tenants_taking_turns_are_each_fitted_once_off_the_event_loop(embedder, settings, fits):
    router = Router(embedder, settings.cache_dir)
    tenants = [unsaved(f"hive{number}") for number in range(30)]
    for tenant in tenants:
        await asyncio.gather(*(route(router, text, tenant) for text in ("hello", "thanks", "bye")))
    for tenant in tenants:
        assert await route(router, "how is my honey pot", tenant) == "balance"
    assert len(fits) == len(tenants)
    assert threading.current_thread() not in {thread for _, thread in fits}


async def test_examples_are_fitted_before_their_first_customer(
    stores, settings, make_tenant, fits, monkeypatch
):
    monkeypatch.setattr("orchestrator.understanding.tenant_examples._LOOK_SECONDS", 0.05)

    def times_fitted(tenant):
        return [list(examples.get("balance", ())) for examples, _ in fits].count(tenant.examples["balance"])

    early = await make_tenant(**keeper("clover"))
    async with open_services(stores, settings) as services:
        assert times_fitted(early) == 1
        added, changed = await make_tenant(**keeper("heather")), early.model_copy(update=keeper("lime"))
        await stores.tenants.save(changed)
        async with asyncio.timeout(60):
            while not (times_fitted(added) and times_fitted(changed)):
                await asyncio.sleep(0.02)
        # A turn may still hold the tenant as it was a moment ago.
        for tenant in (added, changed, early, changed):
            assert await route(services.router, "how is my honey pot", tenant) == "balance"
    assert [times_fitted(tenant) for tenant in (early, added, changed)] == [1, 1, 1]


async def test_a_long_fit_keeps_no_customer_waiting(embedder, settings, monkeypatch):
    router = Router(embedder, settings.cache_dir)
    await router.tenants.prepare("bees", unsaved("bees").examples)
    may_end, extended = threading.Event(), Classifier.extended
    monkeypatch.setattr(Classifier, "extended", lambda *both: may_end.wait(20) and extended(*both))
    monkeypatch.setattr("orchestrator.understanding.tenant_examples._PATIENCE_SECONDS", 0)
    changed = unsaved("bees", "rattle the jar")
    assert await route(router, "how is my honey pot", changed) == "balance"
    assert await route(router, "rattle the jar", changed) != "balance"
    may_end.set()
    await router.tenants.prepare(changed.id, changed.examples)
    assert await route(router, "rattle the jar", changed) == "balance"


def test_extending_a_fit_equals_fitting_afresh(embedder, tmp_path, monkeypatch):
    monkeypatch.setattr("core.kernel_head._WORDING_WEIGHT", 0)  # a word's rarity isn't redone
    shared = {
        "tea": ["a cup of tea", "green tea please", "something hot"],
        "juice": ["orange juice", "a cold one"],
    }
    own = {"tea": ["a builder's brew"], "juice": ["something hot", "freshly squeezed"]}
    afresh = Classifier(embedder, tmp_path, [shared, own])
    extended = Classifier(embedder, tmp_path, [shared]).extended(own)
    for text in ("something hot", "a brew", "squeezed oranges", "water"):
        chances = [[chance for _, chance in sorted(each.rank(text))] for each in (afresh, extended)]
        np.testing.assert_allclose(*chances, atol=1e-4)
