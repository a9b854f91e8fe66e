import numpy as np
import pytest

from orchestrator.voice.echo import EchoDetector
from tests.media.speech import say

RATE = 16_000
FRAME = 512


def samples(text):
    return np.frombuffer(say(text), np.int16).astype(float)


def share_taken_for_echo(microphone):
    """Of the microphone's loud frames, while the reply plays."""
    reply = samples("You have two thousand dollars in checking, and nine thousand in savings.")
    heard = microphone(reply)[: len(reply)]
    detector, verdicts = EchoDetector(RATE), []
    for end in range(FRAME, len(heard), FRAME):
        detector.played(reply[end - FRAME : end].astype(np.int16).tobytes(), (end - FRAME) / RATE)
        if heard[end - FRAME : end].std() > 0.3 * heard.std():
            verdicts.append(detector.explains(heard[:end].astype(np.int16).tobytes(), end / RATE))
    return np.mean(verdicts)


def through_a_room(sound, delay):
    random = np.random.default_rng(0)
    response = 0.03 * random.normal(size=RATE // 4) * np.exp(-np.arange(RATE // 4) / 600)
    response[0] = 1
    size = 2 * len(sound)
    reverberant = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(0.2 * response, size))
    echo = np.pad(reverberant, (round(delay * RATE), 0))
    return echo + random.normal(0, 20, len(echo))


@pytest.mark.parametrize("delay", [0.02, 0.3, 0.9])
def test_the_reply_coming_back_through_a_room_is_echo(delay):
    assert share_taken_for_echo(lambda reply: through_a_room(reply, delay)) > 0.95


def test_other_words_are_not_echo_even_in_the_same_voice():
    words = np.pad(samples("No, wait, show me my last three transactions instead."), (RATE, 0))
    assert share_taken_for_echo(lambda reply: words) < 0.03
