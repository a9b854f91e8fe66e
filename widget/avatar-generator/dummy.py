"""The tailor's dummy that clothes are cut on. Its chest is a depth over x and y."""

import numpy as np
from looks import Tailoring, Triple
from maths import Array, mix, smoothstep
from numpy.typing import ArrayLike


class Dummy:
    def __init__(self, tailoring: Tailoring) -> None:
        self.neck, self.base, self.middle = tailoring.neck
        self.shoulder_x, self.shoulder_y = tailoring.shoulder
        self._neck_depth, self._chest = tailoring.neck_depth, tailoring.chest
        self.inside = np.array([0, -3, self.middle - 0.3])

    def top(self, x: ArrayLike) -> Array:
        """The line of the shoulders, which is steepest beside the neck."""
        out = ((np.abs(x) - self.neck) / (self.shoulder_x - self.neck)).clip(0)
        return np.asarray(self.base + (self.shoulder_y - self.base) * (1.25 * out - 0.25 * out**2))

    def neckline(self, x: Array) -> Array:
        """The height of a blouse's round neck."""
        return np.asarray(self.base - 0.92 + 0.8 * abs(x / (self.neck + 0.14)) ** 2.6)

    def armhole(self, y: ArrayLike) -> Array:
        """The x of the seam between the jacket's front and its sleeve."""
        below = np.subtract(self.shoulder_y, y).clip(0)
        return np.asarray(self.shoulder_x - 0.17 * (1 - np.exp(-below / 0.5)))

    def depth(self, x: ArrayLike, y: ArrayLike) -> Array:
        below = (self.top(x) - y).clip(0)
        across = (1 - (np.abs(x) / (self.shoulder_x + 0.2)).clip(0, 1) ** 2.1) ** 0.62
        return np.asarray(self.middle + self._chest * (1 - np.exp(-below / 0.8)) ** 0.62 * across)

    def on(self, x: float, drop: float, height: float = 0) -> Triple:
        """A point over the chest, `drop` below the base of the neck."""
        return x, self.base - drop, float(self.depth(x, self.base - drop)) + height

    def around_neck(self, angle: float, drop: float, gap: float) -> Triple:
        """A point beside the neck, at an angle from the throat."""
        x, z = (self.neck + gap) * np.sin(angle), (self._neck_depth + gap) * np.cos(angle)
        return x, self.base - drop, self.middle + z

    def lift(self, points: Array, height: ArrayLike) -> Array:
        """The points, with any that are sunk in the chest brought out to a height above it."""
        x, y, z = np.moveaxis(points, -1, 0)
        sunk = (y < self.top(x)) & (z > self.middle)
        return np.stack([x, y, np.where(sunk, np.maximum(z, self.depth(x, y) + height), z)], -1)

    def tuck_in(self, skin: Array, *, collared: bool) -> Array:
        """The skin's points, with the neck and chest drawn in to where the clothes cover them."""
        x, y, z = (skin - [0, 0, self.middle]).T
        girth = np.hypot(x / self.neck, z / self._neck_depth)
        forward = z / self._neck_depth / girth
        slimmed = np.stack([x / girth, y, z / girth + self.middle], 1)
        covered = smoothstep(0.55, 0.2, y - self.base + 0.3 * forward.clip(0))
        if collared:
            return mix(skin, slimmed, covered * smoothstep(1.6, 1.3, girth - smoothstep(-1.2, -1.4, y) * 9))
        points = mix(skin, slimmed, covered * smoothstep(0.45, 0, forward) * (girth > 1))
        x, y, z = points.T
        under = self.depth(x, y) - 0.025
        chest = smoothstep(0.4, 0.75, self.base - y) * (z > self.middle)
        sides = smoothstep(-0.12, 0.05, abs(x) - self.neck) * smoothstep(0, 0.15, self.base - y) * (z > under)
        points[:, 2] += (under - z) * np.maximum(chest, sides)
        return points
