from statistics import median

import numpy as np
import pytest

from orchestrator.turn import Expectation
from orchestrator.voice.end_of_turn.prosody import sounds_finished
from orchestrator.voice.end_of_turn.tokens import tokens
from orchestrator.voice.endpointing import BREATH_SECONDS, FINISHED_SECONDS, silence_needed
from orchestrator.voice.signals import Frame

LONGEST_PAUSE = 1.3


def frames(pitches, levels):
    return [Frame(0, 0.9, level, pitch_hz=pitch) for pitch, level in zip(pitches, levels, strict=True)]


LEVEL = frames([120] * 30, [-20] * 30)
FALLING = frames([*[120] * 22, *np.linspace(115, 85, 8)], [*[-20] * 22, *np.linspace(-24, -45, 8)])


@pytest.mark.parametrize(
    "text",
    [
        *("send fifty to...", "Send fifty to.", "Send 52.", "Um.", "I'd like to, uh", "I want to check my."),
        *("Can you?", "What's the", "How much did I spend on?", "I need", "Show me"),
        *("Transfer $50 from checking and", "My account number is.", "Yes, but", "What is", "four double"),
        *("How much did I spend last", "How much do I have in?", "I think my debit card was."),
        *("How much money is?", "Set up a payment of 200A.", "Could you please tell me whether"),
    ],
)
def test_a_fragment_is_waited_on_however_it_sounds(text):
    assert silence_needed(text, Expectation(), frames=FALLING) >= LONGEST_PAUSE


WHOLE = [
    *(
        "",
        "Yes.",
        "Stop.",
        "What's my balance?",
        "Send fifty to Sam.",
        "Sign me in.",
        "Turn my card back on.",
    ),
    *("What can you help me with?", "What is this charge for?", "Who are you?", "How are you?"),
    *("Did my paycheck come in?", "Pay my bill.", "I want to log back in.", "And the month before?"),
    *("Tell me what my account number is.", "I want to make a transfer.", "Yes please.", "Never mind."),
    "Pay the water bill, too.",
]


def test_a_whole_request_waits_a_breath_at_most_and_mostly_the_least():
    waits = {text: silence_needed(text, Expectation()) for text in WHOLE}
    assert {text for text, wait in waits.items() if wait > BREATH_SECONDS} == set()
    assert median(waits.values()) == FINISHED_SECONDS


def test_what_was_asked_decides_whether_a_few_words_are_whole():
    assert silence_needed("My savings.", Expectation("source")) < FINISHED_SECONDS
    assert silence_needed("My savings.", Expectation()) > FINISHED_SECONDS


def test_a_voice_that_falls_and_fades_shortens_a_doubtful_wait():
    assert sounds_finished(LEVEL) < 0 < sounds_finished(FALLING)
    falling, unheard, level = (
        silence_needed("I need help", Expectation(), frames=each) for each in (FALLING, [], LEVEL)
    )
    assert falling < unheard < level


def test_a_whisper_or_an_octave_slip_tells_nothing_of_pitch():
    assert sounds_finished(frames([0] * 30, [-20] * 30)) == 0
    assert sounds_finished(frames([*[120] * 27, 240, 240, 240], [-20] * 30)) == sounds_finished(LEVEL)


def test_a_number_reads_the_same_in_words_and_in_figures():
    assert tokens("Send $1,250.50 on the 3rd.") == tokens("send twelve hundred dollars on the third")


@pytest.mark.parametrize("text", ["$", "?!", "_ '", "é 中文", "word " * 400])
def test_any_text_gets_a_wait(text):
    assert FINISHED_SECONDS <= silence_needed(text, Expectation(), other_endings=["", "'", "$"]) <= 1.5
