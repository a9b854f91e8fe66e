"""The skin's relief that is finer than its mesh: creases, the neck's anatomy, pores, and expression lines."""

import numpy as np
from maths import Array, blob, noise, smoothstep
from painting import Canvas, fold, halved, line, relief_map, tile_slopes
from skin import Skin

GRAIN_SIZE = 384


class Relief:
    def __init__(self, skin: Skin, canvas: Canvas, rng: np.random.Generator) -> None:
        self._figure, self._canvas, self._rng = skin.figure, canvas, rng
        self._age = skin.figure.look.lines
        x, y, z = np.moveaxis(canvas.points, -1, 0)
        # Lines wander a little, so that the two sides differ.
        self._x = abs(x) + 0.0015 * noise(rng, x.shape, 14)
        self._y = np.where(z > -0.9, y + 0.0018 * noise(rng, x.shape, 18), 9)
        self._broken = (1 + 0.35 * noise(rng, x.shape, 9)).clip(0)
        self._wing = skin.figure.landmark("nose-nostrils-width-incr")[:2]
        self._corner = skin.points[skin.rings["mouth"] == 8].max(0)[0], skin.figure.mouth[1]
        self._lids = skin.edges_of("left eye", 5, np.linspace(0, 1, 7))(skin.points)[..., :2]
        self._smile_fold = self._nasolabial()
        self.creases = self._creases()
        """How deep in a crease each texel lies, from 0 to about 1."""

    def height(self) -> Array:
        height = 0.0024 * self._age * self._smile_fold - 0.0016 * self.creases + self._neck()
        upper, lower = self._lids
        x, y = self._x, self._y
        height += 0.003 * line(x, y, lower - [0, 0.025], 0.018)
        height -= (
            0.001 * self._age * line(x, y, [(0.1, -0.02), (0.19, -0.115), (0.3, -0.17), (0.45, -0.16)], 0.025)
        )
        height += 0.003 * line(x, y, upper * [1.1, 1.25] + [-0.028, 0.052], 0.018)
        mouth = self._corner[1]
        height += 0.003 * line(
            x, y, [(0.03, self._wing[1]), (0.043, mouth + 0.13), (0.056, mouth + 0.03)], 0.02
        )
        return np.asarray(
            height + 0.00022 * noise(self._rng, x.shape, 7) + 0.0006 * noise(self._rng, x.shape, 22)
        )

    def wrinkle_map(self) -> Array:
        """What a smile, raised brows and a frown add at their fullest."""
        x, y = self._x, self._y
        outer = self._lids[0, -1]
        lines = np.zeros_like(x)
        for rise in (0.25, -0.15, -0.6):
            ray = np.array([(0.02, 0.03 * rise), (0.07, 0.08 * rise), (0.13, 0.14 * rise - 0.02)])
            lines += 0.5 * line(x, y, outer + ray, 0.006)
        lines += 0.5 * line(x, y, self._lids[1, 1:] + [0.025, -0.048], 0.007)
        for level, reach in ((0.36, 0.36), (0.44, 0.42), (0.52, 0.34)):
            curve = [
                (-reach, level),
                (-0.2, level + 0.012),
                (0, level),
                (0.2, level + 0.012),
                (reach, level - 0.01),
            ]
            lines += 0.8 * line(x, y, curve, 0.014)
        lines += 1.2 * line(x, y, [(0.04, 0.04), (0.042, 0.15), (0.06, 0.29)], 0.013)
        lines *= self._broken * (0.4 + 0.6 * self._age)
        bracket = np.array([(0.0, 0.07), (0.035, 0.01), (0.025, -0.07)]) + self._corner
        lines += 0.8 * line(x, y, bracket, 0.014)
        height = 0.006 * self._smile_fold - 0.0025 * lines
        shade = -0.13 * lines - 0.25 * line(x, y, self._smile_line(), 0.026)
        return halved(relief_map(self._canvas.slopes(height), shade))

    def _smile_line(self) -> Array:
        (wing_x, wing_y), (corner_x, corner_y) = self._wing, self._corner
        beside_nose = [(wing_x - 0.015, wing_y + 0.11), (wing_x + 0.045, wing_y + 0.005)]
        return np.array(
            [*beside_nose, (corner_x + 0.045, corner_y + 0.1), (corner_x + 0.07, corner_y - 0.08)]
        )

    def _nasolabial(self) -> Array:
        return fold(self._x, self._y, self._smile_line(), 0.036)

    def _creases(self) -> Array:
        x, y = self._x, self._y
        upper, lower = self._lids
        creases = 1.5 * line(x, y, upper * [1.22, 1.12] + [-0.06, 0.03], 0.0065)
        creases += 0.4 * line(x, y, lower - [-0.005, 0.036], 0.005) * self._broken
        creases += 0.25 * self._age * line(x, y, lower[:-1] * [1, 1.25] + [0, -0.05], 0.005) * self._broken
        around_wing = np.array([(-0.06, 0.095), (-0.005, 0.06), (0.014, 0.005), (-0.015, -0.05)])
        creases += 0.9 * line(x, y, self._wing + around_wing, 0.012)
        for level in self._corner[1] - np.array([0.62, 0.78]):
            curve = [
                (-0.5, level + 0.12),
                (-0.28, level + 0.03),
                (0, level),
                (0.28, level + 0.03),
                (0.5, level + 0.12),
            ]
            creases += 0.16 * line(x, y, curve, 0.008) * self._broken
        return creases

    def _neck(self) -> Array:
        """Collarbones, the hollows above and between them, and the muscles that turn the head."""
        x, y = self._x, self._y
        notch = self._figure.centre("joint-l-clavicle")[1] + 0.22
        height = 0.026 * line(
            x, y, [(0.02, notch - 0.1), (0.25, notch - 0.03), (0.6, notch + 0.05), (1, notch + 0.12)], 0.06
        )
        height -= 0.025 * line(x, y, [(0.2, notch + 0.08), (0.45, notch + 0.15), (0.8, notch + 0.22)], 0.08)
        height += 0.02 * line(
            x, y, [(0.05, notch - 0.12), (0.17, notch + 0.25), (0.33, notch + 0.6), (0.46, notch + 0.9)], 0.07
        )
        height -= 0.025 * blob(np.stack([x, y], -1), [0, notch + 0.04], [0.08, 0.11])
        return np.asarray(height * smoothstep(-1.1, -1.25, y))


def grain(rng: np.random.Generator) -> Array:
    """A tile of pores, and of the criss-cross furrows between them."""
    shape = (GRAIN_SIZE, GRAIN_SIZE)
    pores = smoothstep(0.7, 2.4, noise(rng, shape, 1.5))
    furrows = sum(np.exp(-((2.5 * noise(rng, shape, size)) ** 2)) for size in ((2, 6), (5, 2.5)))
    height = -pores - 0.16 * furrows + 0.22 * noise(rng, shape, 3)
    return relief_map(1.1 * tile_slopes(height), 0.2 * (height - height.mean()))
