import numpy as np
import pytest

from media.recognition.pitch import pitch_hz

TIMES = np.arange(1024) / 16_000


def vowel(pitch, lowest_hz=0):
    harmonics = [hz for hz in range(pitch, 3_400, pitch) if hz >= lowest_hz]
    return sum(np.sin(2 * np.pi * hz * TIMES) * 10 / hz for hz in harmonics).astype(np.float32)


@pytest.mark.parametrize("pitch", [70, 110, 165, 220, 390])
@pytest.mark.parametrize("lowest_hz", [0, 300], ids=["wide band", "telephone"])
def test_a_vowel_has_its_pitch(pitch, lowest_hz):
    assert pitch_hz(vowel(pitch, lowest_hz)) == pytest.approx(pitch, rel=0.02)


def test_hiss_and_silence_have_none():
    assert pitch_hz(np.random.default_rng(0).normal(0, 0.1, 1024).astype(np.float32)) == 0
    assert pitch_hz(np.zeros(1024, np.float32)) == 0
    assert pitch_hz(np.full(1024, 0.25, np.float32)) == 0
