"""Three bones: the chest, which stays still, the neck and the head."""

import numpy as np
from figure import Figure
from maths import Array, smoothstep


class Rig:
    def __init__(self, figure: Figure) -> None:
        self._mouth_height = figure.mouth[1]
        neck = figure.centre("joint-neck") + np.array([0, 0, 0.15])
        self.bones = {"Chest": neck - [0, 1, 0], "Neck": neck, "Head": figure.centre("joint-head")}
        """Each bone's position. Each is the parent of the next."""

    def weights(self, points: Array) -> Array:
        """How much each point follows each bone."""
        _, y, z = points.T
        # The head ends on a plane that slopes from the nape to below the chin.
        head = smoothstep(-0.72, -0.28, y - self._mouth_height + 0.55 * (z + 0.6)) * smoothstep(
            -1.75, -1.4, y
        )
        neck = (1 - head) * smoothstep(-1.7, -1.2, y)
        return np.stack([1 - head - neck, neck, head], 1)
