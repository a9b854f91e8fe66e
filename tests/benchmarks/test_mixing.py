import numpy as np
import pytest

from benchmarks.mixing import in_noise
from media.sound import to_pcm, to_samples

TONE = 0.2 * np.sin(np.arange(16_384) * 0.17)
HISS = to_pcm(np.random.default_rng(0).normal(0, 0.01, 16_000))


@pytest.mark.parametrize("pause", [0, 48_000])
def test_noise_lies_under_the_voice_however_long_its_pauses(pause):
    mixed = to_samples(in_noise(to_pcm(np.pad(TONE, (0, pause))), HISS, seed=1, before_seconds=1))
    assert len(mixed) == 16_000 + len(TONE) + pause
    assert 20 * np.log10(TONE.std() / mixed[:16_000].std()) == pytest.approx(10, abs=0.1)


def test_the_seed_alone_chooses_the_stretch_of_noise():
    first, again, other = (in_noise(to_pcm(TONE), HISS, seed) for seed in (1, 1, 2))
    assert first == again != other
