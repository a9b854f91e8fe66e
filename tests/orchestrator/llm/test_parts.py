"""The small pure parts: sentences, thinking, the breakers and the settings."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.llm.circuit_breaker import Breaker, ModelBreakers
from orchestrator.llm.completions import Deadlines, ModelFailure, Prompt
from orchestrator.llm.sentences import SentenceStream
from orchestrator.llm.settings import ModelSettings
from orchestrator.llm.thinking import ThoughtFilter

SENTENCES = [
    "It costs $3.50 in the U.S. and Rs. 40 in India.",
    "Call by 5 p.m. or see bank.example!",
    "Okay?",
]
TEXT = "[Happy, nod] " + " ".join(SENTENCES)
THOUGHTFUL = f" <think>It may be <b>$9</b>. Or not.</think>\n<think></think>\n\n{TEXT}"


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


@given(st.sets(st.integers(1, len(THOUGHTFUL))))
def test_thinking_is_dropped_wherever_the_stream_is_cut(cuts):
    thoughts, edges = ThoughtFilter(), sorted({0, *cuts, len(THOUGHTFUL)})
    assert "".join(thoughts.add(THOUGHTFUL[start:end]) for start, end in pairwise(edges)) == TEXT
    assert thoughts.dropped


def test_what_only_begins_like_thinking_is_kept():
    thoughts = ThoughtFilter()
    assert [thoughts.add(piece) for piece in ("<th", "ings>", " so")] == ["", "<things>", " so"]


def test_callers_try_a_slow_model_ever_more_rarely():
    now, trials, spoken = 0, [], Prompt("answer", [])
    breakers = ModelBreakers(lambda: now)
    for now in range(0, 1_100, 10):
        if breakers.admit(spoken):
            trials.append(now)
            breakers.failed(spoken, ModelFailure("no_first_token", blame="job"))
    assert trials == [0, 10, 20, 50, 110, 230, 470, 770, 1_070]


def test_a_caller_who_is_refused_does_not_use_up_a_failed_models_trial():
    now, spoken, typed = 0, Prompt("answer", []), Prompt("answer", [], spoken=False)
    breakers = ModelBreakers(lambda: now)
    breakers.failed(spoken, ModelFailure("no_first_token", rest_seconds=300, blame="job"))
    breakers.failed(typed, ModelFailure("status_402", rest_seconds=60))
    now = 61
    assert [breakers.admit(prompt) for prompt in (spoken, typed, typed)] == [False, True, False]


@pytest.mark.parametrize(
    ("settings", "turn", "deadlines"),
    [
        ({}, {"waited": 2}, (2.5, 2.5, 12)),
        ({}, {"spoken": False}, (20, 20, 26)),
        ({}, {"spoken": False, "waited": 10}, (16, 20, 16)),
        ({"llm_first_token_seconds": 40, "llm_total_seconds": 50}, {"spoken": False}, (40, 40, 50)),
    ],
)
def test_a_typed_turns_calls_share_a_longer_deadline(settings, turn, deadlines):
    assert ModelSettings(**settings).deadlines(Prompt("answer", [], **turn)) == Deadlines(*deadlines)
