"""The small pure parts: sentences, the breaker and the settings."""

from itertools import pairwise
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.llm.breaker import Breaker
from orchestrator.llm.completions import ModelFailure, Prompt
from orchestrator.llm.gateway import ModelGateway
from orchestrator.llm.sentences import SentenceStream
from orchestrator.llm.settings import ModelSettings
from orchestrator.llm.usage import UsageLedger

SENTENCES = [
    "It costs $3.50 in the U.S. and Rs. 40 in India.",
    "Call by 5 p.m. or see bank.example!",
    "Okay?",
]
TEXT = "<think>It may be $9. Or not.</think>\n[Happy, nod] " + " ".join(SENTENCES)


@given(st.sets(st.integers(1, len(TEXT))))
def test_sentences_are_the_same_wherever_the_stream_is_cut(cuts):
    stream, edges = SentenceStream(), sorted({0, *cuts, len(TEXT)})
    found = [s for start, end in pairwise(edges) for s in stream.add(TEXT[start:end])]
    assert [*found, *stream.finish()] == SENTENCES
    assert (stream.emotion, stream.gesture) == ("happy", "nod")


def test_an_emotion_that_does_not_exist_is_neutral():
    stream = SentenceStream()
    stream.add("[furious wink] Hello.")
    assert (stream.finish(), stream.emotion, stream.gesture) == (["Hello."], "neutral", None)


def test_an_open_breaker_lets_one_call_through_after_its_rest():
    now = 0
    breaker = Breaker(lambda: now)
    for _ in range(3):
        assert breaker.admits()
        breaker.failed()
    assert not breaker.admits()
    now = 31
    assert (breaker.admits(), breaker.admits()) == (True, False)
    breaker.succeeded()
    assert breaker.admits()


@pytest.mark.parametrize(
    ("url", "sent"),
    [(None, True), ("https://eu.openrouter.ai/api/v1", True), ("https://notopenrouter.ai/v1", False)],
)
def test_openrouters_key_goes_to_no_other_host(monkeypatch, url, sent):
    monkeypatch.setenv("OPENROUTER_API_KEY", "key")
    settings = ModelSettings(llm_base_url=url)
    assert settings.url
    assert (settings.key is not None, settings.is_openrouter) == (sent, sent)


async def test_a_fallback_is_not_blamed_for_the_time_that_the_model_before_it_took(stores, tenant):
    tried = []

    async def stream(model, *_):
        tried.append(model)
        raise ModelFailure("status_502" if model == "first" else "no_first_token")
        yield

    settings = ModelSettings(llm_model="first,second", llm_first_token_seconds=60)
    gateway = ModelGateway(SimpleNamespace(stream=stream), settings, UsageLedger(stores.database))
    for _ in range(7):
        with pytest.raises(ModelFailure):
            await anext(gateway.stream(tenant, Prompt("answer", [])))
    assert tried == ["first", "second"] * 3 + ["second"] * 3
