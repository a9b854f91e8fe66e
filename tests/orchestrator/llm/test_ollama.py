"""Loading models and keeping them loaded, against a scripted Ollama."""

import asyncio
from types import SimpleNamespace
from typing import get_args

import pytest

from core.tenants import Tenant
from orchestrator.llm.completions import Job, ModelFailure, Prompt
from orchestrator.llm.gateway import connect, open_model_gateway
from orchestrator.llm.keep_alive import ModelKeeper
from orchestrator.llm.settings import ModelSettings
from tests.orchestrator.llm.conftest import PATIENT
from tests.orchestrator.llm.model_server import says, scripted_server


def tenant_with(**language_model):
    return Tenant(
        id="bank", name="Test Bank", bank={"url": "http://bank.example"}, language_model=language_model
    )


def settings_for(server, models="small"):
    return ModelSettings(llm_base_url=server.url, llm_model=models, **PATIENT)


async def ask(gateway, tenant):
    try:
        return [piece async for piece in gateway.stream(tenant, Prompt("answer", []))][-1].text
    except ModelFailure as failure:
        return failure.reason


@pytest.fixture
async def ollama():
    async with scripted_server(ollama=True) as server:
        yield server


@pytest.fixture
async def kept(ollama):
    """A keeper whose time is `now`, and whose loads end at once."""
    ollama.may_load.set()
    settings, kept = settings_for(ollama), SimpleNamespace(now=0)
    async with connect(settings) as (_, native):
        kept.keeper = ModelKeeper(native, settings, lambda: kept.now)
        async with kept.keeper.keeping(None):
            yield kept


def loads(ollama):
    return [load["model"] for load in ollama.loads]


async def test_a_load_begins_at_the_start_and_turns_neither_wait_for_it_nor_abort_it(ollama, stores, tenant):
    async def tenants():
        return [tenant]

    async with open_model_gateway(stores.database, settings_for(ollama), tenants) as gateway:
        await ollama.load_began.wait()
        assert [await ask(gateway, tenant) for _ in range(4)] == ["loading"] * 4
        assert not ollama.requests
        ollama.may_load.set()
        await gateway.wait_until_loaded(tenant)
        ollama.will(says("Hi."))
        assert await ask(gateway, tenant) == "Hi."
    assert (loads(ollama), ollama.aborted_loads) == (["small"], 0)


async def test_a_turn_after_a_restart_sets_off_the_load_and_goes_to_the_next_model(ollama, stores, tenant):
    ollama.loaded = ["spare:1b"]
    ollama.will(says("Hi."))
    async with open_model_gateway(stores.database, settings_for(ollama, "small,spare:1b")) as gateway:
        assert await ask(gateway, tenant) == "Hi."
        await ollama.load_began.wait()
    assert (loads(ollama), [request["model"] for request in ollama.requests]) == (["small"], ["spare:1b"])


async def test_tenants_own_models_are_loaded_and_warmed_with_their_own_jobs(kept, ollama):
    own = tenant_with(models={"route": ["router"]}, prompts={"answer": "Answer well."})
    await kept.keeper.look_after([tenant_with(enabled=False, models={"route": ["unused"]}), own])
    assert loads(ollama) == ["router", "small"]
    warmed = [
        (each["model"], each["messages"][0]["content"].startswith("Answer well.")) for each in ollama.requests
    ]
    assert set(warmed) == {("router", False), ("small", False), ("small", True)} and warmed[-1][1]


async def test_the_lease_is_renewed_before_it_ends_and_without_a_pause(kept, ollama):
    await kept.keeper.look_after([tenant_with()])
    await kept.keeper.look_after([tenant_with()])
    [first], warmed = ollama.loads, len(ollama.requests)
    kept.now = first["keep_alive"] / 2
    await kept.keeper.look_after([tenant_with()])
    assert (ollama.loads, len(ollama.requests)) == ([first, first], warmed)


async def test_a_restart_is_recovered_from_without_a_turn(kept, ollama):
    tenants = [tenant_with(models={"route": ["router"]})]
    await kept.keeper.look_after(tenants)
    ollama.is_down, ollama.loaded = True, []
    await kept.keeper.look_after(tenants)
    ollama.is_down = False
    await kept.keeper.look_after(tenants)
    assert ollama.loaded == ["router:latest", "small:latest"]


async def test_models_that_do_not_fit_together_are_not_swapped_for_ever(kept, ollama):
    ollama.room = 1
    for _ in range(3):
        await kept.keeper.look_after([tenant_with(models={"route": ["router"]})])
    assert loads(ollama) == ["router", "small"]


@pytest.mark.parametrize("name", ["typo", "big:cloud"])
async def test_turns_do_not_wait_for_a_model_that_will_never_be_in_memory(kept, ollama, name):
    ollama.missing, tenant = ("typo",), tenant_with(models={job: [name] for job in get_args(Job)})
    for _ in range(2):
        await kept.keeper.look_after([tenant])
    assert await kept.keeper.is_ready(tenant, name)
    assert loads(ollama) == [name]


async def test_a_model_that_is_pulled_later_is_loaded(kept, ollama):
    ollama.missing = ("small",)
    await kept.keeper.look_after([tenant_with()])
    ollama.missing, kept.now = (), 61
    await kept.keeper.look_after([tenant_with()])
    assert ollama.loaded == ["small:latest"]


async def test_each_jobs_prefix_is_sent_at_once_so_that_each_gets_a_cache_slot(kept, ollama):
    both_came = asyncio.Event()
    ollama.will([both_came, *says("Hi.")], [both_came.set, *says("Hi.")], says("Hi."))
    async with asyncio.timeout(60):
        await kept.keeper.look_after([tenant_with(prompts={"answer": "Answer well."})])
    assert ollama.requests[-1]["messages"][0]["content"].startswith("Answer well.")


async def test_another_server_is_asked_once_and_openrouter_never(model):
    async with connect(settings_for(model)) as (_, native):
        assert native.may_be_there
        assert (await native.loaded(60), native.may_be_there) == (None, False)
    async with connect(ModelSettings(openrouter_api_key="key")) as (_, native):
        assert not native.may_be_there
