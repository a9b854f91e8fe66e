import numpy as np
import pytest

from media.sound import to_pcm, to_samples
from media.speech.gain import amplified


def tone(peak):
    return to_pcm(peak * np.sin(np.arange(4_000, dtype=np.float32) / 10))


@pytest.mark.parametrize("gain_db", [-12, 0, 8])
def test_soft_sound_changes_by_the_gain(gain_db):
    before, after = (to_samples(each).std() for each in (tone(0.05), amplified(tone(0.05), gain_db)))
    assert 20 * np.log10(after / before) == pytest.approx(gain_db, abs=0.2)


def test_peaks_are_not_clipped():
    assert 0.95 < np.abs(to_samples(amplified(tone(0.9), 8))).max() < 0.99
