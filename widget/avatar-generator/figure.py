"""The base mesh shaped into one person, with its ARKit shapes corrected."""

import numpy as np
from looks import Look
from makehuman import MakeHuman
from maths import Array, smoothstep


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
        self._correct_shapes()

    def centre(self, group: str) -> Array:
        return np.asarray(self.points[self.source.vertices(group)].mean(0))

    def carried_by(self, group: str, points: Array) -> Array:
        """Morphs for new points that move as one with a group of the base mesh."""
        vertices = self.source.vertices(group)
        anchors = np.c_[self.points[vertices], np.ones(len(vertices))]
        motion = np.linalg.pinv(anchors) @ self.morphs[:, vertices]
        return np.asarray(np.c_[points, np.ones(len(points))] @ motion)

    def _correct_shapes(self) -> None:
        shape = dict(zip(self.source.arkit_shapes, self.morphs, strict=True))
        tongue, lower_teeth = (
            self.source.vertices("helper-tongue"),
            self.source.vertices("helper-lower-teeth"),
        )
        # Subdivision shrinks lids and lips, which would leave a slit between them.
        for side in ("Left", "Right"):
            raised = self.look.alertness * shape[f"eyeWide{side}"]
            self.points += raised
            shape[f"eyeBlink{side}"] += 0.04 * shape[f"eyeBlink{side}"] - raised
        x, y, _ = abs(self.points - self.mouth).T
        corners = smoothstep(0.05, 0.19, x) * smoothstep(0.1, 0.03, y)
        self.points += (0.03 + 0.075 * corners)[:, None] * shape["mouthClose"]
        # The original smile pulls sideways, and reads as a smirk until the corners and cheeks also rise.
        for side, sign in (("Left", 1), ("Right", -1)):
            own_half = smoothstep(-0.1, 0.1, sign * self.points[:, :1])
            smile = shape[f"mouthSmile{side}"]
            smile[:, 1] += 0.4 * abs(smile[:, 0])
            smile += 0.06 * own_half * corners[:, None] * shape["mouthClose"]
        # Brows must move further than in life to be read in a small picture.
        for name in shape:
            if name.startswith("brow"):
                shape[name] *= 1.6
        # The mouth should open on darkness, not on the tongue.
        shape["jawOpen"][tongue] += [0, -0.1, -0.12]
        for name in ("mouthFunnel", "mouthPucker"):
            shape[name][lower_teeth] += [0, -0.045, -0.01]
            shape[name][tongue] += [0, -0.07, -0.06]
        # For "th" the tongue's tip must rise to the upper teeth and pass them.
        tip = smoothstep(-0.25, 0.1, self.points[tongue, 2])
        shape["tongueOut"][tongue] += tip[:, None] * [0, 0.056, 0.16]
