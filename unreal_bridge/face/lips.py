"""Co-articulation, as in the widget's lips.ts. It depends on the audio's position alone."""

from collections import defaultdict
from collections.abc import Sequence

from core.events import TimedViseme
from unreal_bridge.face.poses import POSES, Weights, smoothstep

_REACH_MS = 150


def visemes_at(timeline: Sequence[TimedViseme], ms: float) -> Weights:
    """How much of each viseme the mouth shows. The shares add up to 1."""
    near = [sound for sound in timeline if sound.start_ms - _REACH_MS < ms < sound.end_ms + _REACH_MS]
    mix = _blend(near, ms)
    # Lips that nearly touch look wrong, so contacts override their neighbours. The last listed wins.
    for contact in POSES["coarticulation"]["contacts"]:
        strength = max((_hold(sound, ms) for sound in near if sound.viseme == contact), default=0)
        mix = {name: share * (1 - strength) for name, share in mix.items()}
        mix[contact] = mix.get(contact, 0) + strength
    return {name: share for name, share in mix.items() if share > 0}


def _blend(sounds: Sequence[TimedViseme], ms: float) -> Weights:
    mix: Weights = defaultdict(float)
    covered = 0.0
    for sound in sounds:
        pose = POSES["visemes"][sound.viseme]
        edges = -pose["blend_ms"], pose["blend_ms"]
        presence = smoothstep(*edges, ms - sound.start_ms) - smoothstep(*edges, ms - sound.end_ms)
        covered += presence
        mix[sound.viseme] += presence * pose["dominance"]
    mix["sil"] += max(0, 1 - covered)
    total = sum(mix.values())
    return {name: share / total for name, share in mix.items()}


def _hold(sound: TimedViseme, ms: float) -> float:
    length = max(sound.end_ms - sound.start_ms, POSES["coarticulation"]["shortest_contact_ms"])
    outside = abs(ms - (sound.start_ms + sound.end_ms) / 2) - length / 2
    return 1 - smoothstep(0, POSES["visemes"][sound.viseme]["blend_ms"], outside)
