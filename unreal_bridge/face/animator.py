"""The time and the speech go in, Live Link's 61 values come out. No clock and no I/O."""

import math
from random import Random

from core.events import TurnState
from core.replies import Emotion, Gesture
from unreal_bridge.face.poses import POSES, SHAPES, Weights, add_pose, gaze_pose, keyframe, shapes_of

_AXES = ("yaw", "pitch", "roll")
_SWAY = {"yaw": (1.2, 11_900), "pitch": (0.6, 7_300), "roll": (0.7, 14_300)}  # degrees, period in ms
_BEAT_EASE_MS = 35
_SMILE_LINGERS_MS = 1500


class Animator:
    def __init__(self, random: Random) -> None:
        self.emotion: Emotion = "warm"
        self._random = random
        self._now = 0.0
        self._state: TurnState = "speaking"
        self._state_since = 0.0
        self._beat = 0.0
        self._emotions: Weights = dict.fromkeys(POSES["emotions"], 0) | {self.emotion: 1}
        self._gesture: Gesture | None = None
        self._gesture_at = 0.0
        self._blink_at = random.uniform(*POSES["blink"]["gap_ms"])
        self._saccade_at = 0.0
        self._fixation = {"yaw": 0.0, "pitch": 0.0}
        self._look = dict(self._fixation)

    def enter(self, state: TurnState) -> None:
        self._state, self._state_since = state, self._now

    def make(self, gesture: Gesture) -> None:
        self._gesture, self._gesture_at = gesture, self._now

    def frame(self, now_ms: float, visemes: Weights, beat: float = 0) -> list[float]:
        """`now_ms` runs from 0, and never backwards."""
        elapsed, self._now = now_ms - self._now, now_ms
        # An answer that comes at once should not make the face flicker.
        pondering = self._state == "thinking" and now_ms - self._state_since > POSES["gaze"]["aside_after_ms"]
        felt = self._felt(pondering)
        for name, share in self._emotions.items():
            self._emotions[name] = _approach(share, name == felt, elapsed / POSES["emotion_blend_ms"])
        weights = shapes_of({name: share for name, share in self._emotions.items() if share > 1e-4}, visemes)
        self._beat = _approach(self._beat, beat, elapsed / _BEAT_EASE_MS)
        head = self._move_head(weights)
        yaw, pitch = self._move_eyes(pondering, head, elapsed)
        add_pose(weights, gaze_pose(yaw, pitch))
        self._blink(weights)
        angles = [*(head[axis] for axis in _AXES), *2 * (yaw, pitch, 0)]
        return [weights.get(shape, 0) for shape in SHAPES] + [math.radians(angle) for angle in angles]

    def _felt(self, pondering: bool) -> Emotion:
        """A node doesn't hear the customer, who may be telling bad news, so a smile fades after the reply."""
        if self.emotion in ("concerned", "apologetic"):
            return self.emotion
        if self._state == "thinking":
            return "thinking" if pondering else "neutral"
        is_waiting = self._state == "listening" and self._now - self._state_since > _SMILE_LINGERS_MS
        return "neutral" if is_waiting else self.emotion

    def _move_head(self, weights: Weights) -> Weights:
        head = {
            axis: size * math.sin(math.tau * self._now / period) for axis, (size, period) in _SWAY.items()
        }
        for name, share in self._emotions.items():
            for axis, degrees in POSES["emotions"][name]["head"].items():
                head[axis] += share * degrees
        head["pitch"] += self._beat * POSES["beat"]["head"]["pitch"]
        add_pose(weights, POSES["raised_brows"], self._beat**2 * POSES["beat"]["brows"])
        if self._gesture:
            gesture = POSES["gestures"][self._gesture]
            progress = (self._now - self._gesture_at) / gesture["duration_ms"]
            for axis, keys in gesture["head"].items():
                head[axis] += keyframe(keys, progress)
            add_pose(weights, {shape: keyframe(keys, progress) for shape, keys in gesture["weights"].items()})
        return head

    def _move_eyes(self, pondering: bool, head: Weights, elapsed: float) -> tuple[float, float]:
        gaze = POSES["gaze"]
        if self._now >= self._saccade_at:
            self._fixation = {axis: self._random.uniform(-1, 1) * gaze["saccade"] for axis in self._fixation}
            self._saccade_at = self._now + self._random.uniform(*gaze["gap_ms"])
        for axis, fixation in self._fixation.items():
            target = fixation + pondering * gaze["aside"][axis]
            self._look[axis] = _approach(self._look[axis], target, elapsed / gaze["saccade_ms"])
        # The eyes turn against the head, which keeps them on the customer.
        return self._look["yaw"] - head["yaw"], self._look["pitch"] - head["pitch"]

    def _blink(self, weights: Weights) -> None:
        blink = POSES["blink"]
        progress = (self._now - self._blink_at) / blink["duration_ms"]
        if progress >= 1:
            self._blink_at = self._now + self._random.uniform(*blink["gap_ms"])
        closed = keyframe(blink["closure"], progress)
        # Squints and glances move the lids too, and would push them past each other.
        for shape in weights:
            if shape.startswith("eye"):
                weights[shape] *= 1 - closed
        add_pose(weights, {"eyeBlink": closed})


def _approach(value: float, target: float, time_constants: float) -> float:
    return target + (value - target) * math.exp(-time_constants)
