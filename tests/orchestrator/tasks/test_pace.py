"""A request for another voice is claimed only when it changes something."""

from typing import get_args

import pytest

from core.replies import Pace, Voice
from orchestrator.tasks.pace import adjust


def until_the_limit(pace, voice):
    steps = []
    while (answer := adjust(pace, voice)).voice:
        steps.append(voice := answer.voice)
    return steps, answer.text


@pytest.mark.parametrize(
    ("pace", "voice", "field", "values", "limit"),
    [
        ("slower", Voice(speech_rate=1.1), "speech_rate", [1, 0.75], "as slowly as"),
        ("slower", Voice(speech_rate=0.5), "speech_rate", [], "as slowly as"),
        ("faster", Voice(), "speech_rate", [1.25, 1.5], "as fast as"),
        ("louder", Voice(), "gain_db", [4, 8], "as loud as"),
        ("louder", Voice(volume=0.6), "gain_db", [0, 0, 4, 8], "as loud as"),
        ("quieter", Voice(), "gain_db", [-4, -8, -12], "as quiet as"),
        ("quieter", Voice(volume=1, gain_db=4), "volume", [1, 0.75, 0.5, 0.25], "as quiet as"),
        ("more_time", Voice(audio=False), "more_time", [True], "already wait"),
    ],
)
def test_each_request_goes_one_step_until_the_banker_says_that_it_cannot(pace, voice, field, values, limit):
    steps, last_word = until_the_limit(pace, voice)
    assert [getattr(each, field) for each in steps] == values
    assert limit in last_word


@pytest.mark.parametrize("voice", [None, Voice(audio=False)])
@pytest.mark.parametrize("pace", [each for each in get_args(Pace) if each != "more_time"])
def test_with_no_voice_nothing_is_claimed(pace, voice):
    answer = adjust(pace, voice)
    assert (answer.pace, answer.voice) == (pace, None)
    assert "only writing" in answer.text


def test_louder_turns_on_a_voice_that_the_client_can_play():
    assert adjust("louder", Voice(audio=False, volume=0)).voice == Voice(volume=0.25)
