"""The doctor's verdict on a model, in virtual time."""

from types import SimpleNamespace

import pytest

from cli.doctor_checks import Checkup
from core.tenants import Tenant
from orchestrator.llm.settings import ModelSettings
from orchestrator.llm.speed_check import check_models
from tests.orchestrator.llm.model_server import chunk, refuses, says, scripted_server

TWO_PIECES = [chunk(content="It is"), chunk(content=" $25."), chunk("stop")]
FAST, SLOW, TOO_SLOW = (1, 1, 1), (9, 1, 1), (21, 1, 1)


def clock_for(*calls, before=()):
    """Each call is the seconds to its first piece, to its second, and to its end."""
    steps, clock = iter([*before, *(step for call in calls for step in (0, *call))]), SimpleNamespace(now=0)

    def read():
        clock.now += next(steps)
        return clock.now

    return read


@pytest.mark.parametrize(
    ("route", "answer", "summary"),
    [
        (FAST, FAST, "fast enough for voice and text"),
        (FAST, SLOW, "fast enough for text, not for voice"),
        (FAST, (1, 3, 0), "fast enough for text, not for voice"),
        (FAST, (1, 1, 11), "fast enough for text, not for voice"),
        (TOO_SLOW, SLOW, "fast enough for only some of its jobs"),
        (TOO_SLOW, (19, 4, 4), "too slow for voice and for text"),
    ],
)
async def test_the_verdict_is_by_the_deadlines_that_turns_have(model, route, answer, summary):
    model.will(*[TWO_PIECES] * 6)
    clock = clock_for(route, route, route, route, answer, answer)  # explaining is as fast as routing
    [report] = await check_models(ModelSettings(llm_base_url=model.url), [], clock)
    assert report.summary == summary
    sent = [request["messages"] for request in model.requests]
    assert sent[4][0] == sent[5][0] != sent[2][0] and sent[4][1:] != sent[5][1:]


async def test_a_model_that_is_fast_only_with_its_prefix_cached_is_not_called_fast():
    async with scripted_server(ollama=True) as ollama:
        ollama.may_load.set()
        ollama.will(*[TWO_PIECES] * 10)
        clock = clock_for(*[SLOW, FAST] * 3, before=(0, 40))
        [report] = await check_models(ModelSettings(llm_base_url=ollama.url), [], clock)
    load, _, route, _, advice = report.details()
    assert (report.suits, load) == ("text", "loaded in 40.0 s")
    assert "first token in 9.0 s" in route and "would do for voice" in route
    assert "OLLAMA_NUM_PARALLEL" in advice


async def test_the_doctor_tries_a_tenants_own_model_and_names_the_cause(model, settings, monkeypatch, capsys):
    monkeypatch.setenv("BANKER_LLM_BASE_URL", model.url)
    for deadline in ("FIRST_TOKEN", "STALL", "TOTAL"):
        monkeypatch.setenv(f"BANKER_LLM_{deadline}_SECONDS", "60")
    own = {"models": {"answer": ["own"]}}
    tenant = Tenant(id="bank", name="Test Bank", bank={"url": "http://bank.example"}, language_model=own)
    model.will(*[says("Hi.")] * 4, refuses(402))
    checkup = Checkup(settings)
    await checkup.language_models([tenant])
    shown = capsys.readouterr().out
    assert "ok   Language model openai/gpt-4o-mini: fast enough for voice" in shown
    assert "FAIL Language model own: it fails at answer" in shown and "no credit" in shown
    assert checkup.faults == 1


async def test_a_model_that_ollama_lacks_is_a_fault():
    async with scripted_server(ollama=True) as ollama:
        ollama.missing = ("typo",)
        [report] = await check_models(ModelSettings(llm_base_url=ollama.url, llm_model="typo"), [])
    assert report.suits == "neither" and "ollama list" in report.summary
