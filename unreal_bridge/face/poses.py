"""The tables of media/face_poses.json, and the arithmetic on poses."""

import json
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

Weights = dict[str, float]
"""By name: ARKit shapes from 0 to 1, shares of visemes or emotions, or angles in degrees."""

POSES: dict[str, Any] = json.loads((files("media") / "face_poses.json").read_text())
SHAPES: list[str] = POSES["shapes"]
"""In Live Link's order."""

_SIDED = frozenset(SHAPES)


def add_pose(weights: Weights, pose: Mapping[str, float], share: float = 1) -> None:
    """A shape named without its side moves both sides."""
    for name, weight in pose.items():
        for shape in [name] if name in _SIDED else [f"{name}Left", f"{name}Right"]:
            weights[shape] = min(1, weights.get(shape, 0) + weight * share)


def shapes_of(emotions: Weights, visemes: Weights) -> Weights:
    """The emotions' shapes, with the mouth yielding to what is being said."""
    weights: Weights = {}
    lips_free = sum(share * POSES["visemes"][name]["expression"] for name, share in visemes.items())
    for name, share in emotions.items():
        emotion = POSES["emotions"][name]
        add_pose(weights, emotion["face"], share)
        add_pose(weights, emotion["lips"], share * lips_free)
        add_pose(weights, emotion["in_silence"], share * visemes.get("sil", 0))
    for name, share in visemes.items():
        add_pose(weights, POSES["visemes"][name]["weights"], share)
    return weights


def gaze_pose(yaw: float, pitch: float) -> Weights:
    full_turn = POSES["gaze"]["full_turn"]
    sideways = ("eyeLookOutLeft", "eyeLookInRight") if yaw > 0 else ("eyeLookInLeft", "eyeLookOutRight")
    vertical = "eyeLookDown" if pitch > 0 else "eyeLookUp"
    return dict.fromkeys(sideways, abs(yaw) / full_turn) | {vertical: abs(pitch) / full_turn}


def smoothstep(start: float, end: float, value: float) -> float:
    t = min(1, max(0, (value - start) / (end - start)))
    return t * t * (3 - 2 * t)


def keyframe(keys: Sequence[float], progress: float) -> float:
    """The value at `progress` (0 to 1) through evenly spaced keys; 0 outside."""
    if not 0 <= progress < 1:
        return 0
    index, fraction = divmod(progress * (len(keys) - 1), 1)
    before, after = keys[int(index) : int(index) + 2]
    return before + (after - before) * smoothstep(0, 1, fraction)
