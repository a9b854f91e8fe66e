"""The base mesh shaped into one person, with its ARKit shapes corrected."""

import numpy as np
from looks import Look
from makehuman import MakeHuman
from maths import Array, blob, smoothstep


class Figure:
    def __init__(self, source: MakeHuman, look: Look) -> None:
        self.source = source
        self.look = look
        self.points = source.points + sum(source.target(name) * by for name, by in look.targets.items())
        self.points -= self.centre("joint-l-eye") * [0, 1, 1]
        teeth = self.points[source.vertices("helper-upper-teeth")]
        self.mouth = np.array([0, teeth[:, 1].min(), teeth[:, 2].max()])
        """The edge of the upper front teeth, from which the lower face is measured."""
        self.morphs = np.stack([source.target(name) for name in source.arkit_shapes])
        self._round_ears()
        self._correct_shapes()

    def centre(self, group: str) -> Array:
        return np.asarray(self.points[self.source.vertices(group)].mean(0))

    def landmark(self, target: str) -> Array:
        """The point on the face's left that a target moves most."""
        weights = (self.source.target(target) ** 2).sum(1) ** 2 * (self.points[:, 0] >= 0)
        return np.asarray(weights @ self.points / weights.sum())

    def carried_by(self, group: str, points: Array) -> Array:
        """Morphs for new points that move as one with a group of the base mesh."""
        vertices = self.source.vertices(group)
        anchors = np.c_[self.points[vertices], np.ones(len(vertices))]
        motion = np.linalg.pinv(anchors) @ self.morphs[:, vertices]
        return np.asarray(np.c_[points, np.ones(len(points))] @ motion)

    def _round_ears(self) -> None:
        """From the front the base mesh's ears are pointed above and square below."""
        ear = np.linalg.norm(self.source.target("*ear-trans-up"), axis=1)
        ear /= ear.max()
        x, y, _ = self.points.T
        low, high = y[ear > 0.9].min(), y[ear > 0.9].max()
        up = ((y - low) / (high - low)).clip(0, 1)
        root = np.interp(up, [0, 1], [abs(x[(ear > 0.3) & (abs(up - at) < 0.2)]).min() for at in (0, 1)])
        out = (abs(x) - root - 0.02).clip(0) * smoothstep(0.2, 0.8, ear)
        self.points[:, 0] -= np.sign(x) * out * np.interp(up, [0, 0.25, 0.6, 1], [0.42, 0.2, 0.08, 0.2])
        self.points[:, 1] += out * (0.25 * smoothstep(0.4, 0, up) - 0.22 * smoothstep(0.6, 1, up))

    def _correct_shapes(self) -> None:
        shape = dict(zip(self.source.arkit_shapes, self.morphs, strict=True))
        # Subdivision shrinks lids and lips, which would leave a slit between them.
        for side in ("Left", "Right"):
            raised = self.look.alertness * shape[f"eyeWide{side}"]
            self.points += raised + 0.1 * shape[f"eyeSquint{side}"]
            shape[f"eyeBlink{side}"] += 0.04 * shape[f"eyeBlink{side}"] - raised
        x, y, _ = abs(self.points - self.mouth).T
        corners = smoothstep(0.05, 0.19, x) * smoothstep(0.1, 0.03, y)
        self.points += (0.03 + 0.075 * corners)[:, None] * shape["mouthClose"]
        for side, sign in (("Left", 1), ("Right", -1)):
            shape[f"mouthSmile{side}"] += self._warmth(shape[f"mouthSmile{side}"], sign)
            own_half = smoothstep(-0.1, 0.1, sign * self.points[:, :1])
            shape[f"mouthSmile{side}"] += 0.06 * own_half * corners[:, None] * shape["mouthClose"]
        shape["mouthSmileLeft"] *= 1.06  # No real smile is even.
        # Brows must move further than in life to be read in a small picture.
        for name in shape:
            if name.startswith("brow"):
                shape[name] *= 1.6
        self._correct_tongue(shape)

    def _warmth(self, smile: Array, sign: int) -> Array:
        """The original smile only pulls sideways. A real one lifts the corners and the cheeks."""
        skin = np.zeros(len(self.points))
        skin[self.source.vertices("body")] = 1
        skin *= smoothstep(-0.05, 0.05, sign * self.points[:, 0])
        mouth = self.mouth[1]
        moves = 0.38 * abs(smile[:, :1]) * [0, 1, 0]
        # It also widens the jaw, which a real one doesn't.
        jowl = smoothstep(0.28, 0.45, abs(self.points[:, 0])) * smoothstep(
            0.2, -0.05, self.points[:, 1] - mouth
        )
        moves[:, 0] -= 0.65 * jowl * smile[:, 0]
        for centre, radii, move in (
            ((0.27, mouth + 0.01, 0.15), (0.12, 0.13, 0.25), (0.012, 0.006, -0.025)),
            ((0.36, 0.55 * mouth, 0.14), (0.17, 0.17, 0.25), (0.025, 0.045, 0.055)),
            ((0.3, -0.1, 0.14), (0.13, 0.06, 0.1), (0, 0.013, 0.008)),
        ):
            moves += (skin * blob(self.points, centre, radii))[:, None] * move * [sign, 1, 1]
        return np.asarray(moves)

    def _correct_tongue(self, shape: dict[str, Array]) -> None:
        tongue, lower_teeth = (self.source.vertices(f"helper-{part}") for part in ("tongue", "lower-teeth"))
        # The mouth should open on darkness, not on the tongue.
        self.points[tongue] -= [0, 0.015, 0.02]
        shape["jawOpen"][tongue] += [0, -0.1, -0.12]
        for name in ("mouthFunnel", "mouthPucker"):
            shape[name][lower_teeth] += [0, -0.045, -0.01]
            shape[name][tongue] += [0, -0.07, -0.06]
        # For "th" the tongue's tip must rise to the upper teeth and pass them.
        tip = smoothstep(-0.25, 0.1, self.points[tongue, 2])
        shape["tongueOut"][tongue] += tip[:, None] * [0, 0.075, 0.16]
