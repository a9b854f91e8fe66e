"""The voice's accents, which the head and brows follow."""

from collections.abc import Sequence

from core.events import TimedWord
from unreal_bridge.face.poses import POSES, keyframe


def beat_at(words: Sequence[TimedWord], ms: float) -> float:
    """Rises to an accent's strength on its vowel."""
    keys, duration_ms, lead_ms = (POSES["beat"][name] for name in ("keys", "duration_ms", "lead_ms"))
    heights = (
        accent.strength * keyframe(keys, (ms + lead_ms - word.start_ms - accent.after_ms) / duration_ms)
        for word in words
        for accent in word.accents
    )
    return max(heights, default=0)
