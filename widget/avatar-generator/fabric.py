"""Paints the clothes as the customer sees them: folds, seams, stitches, close shadows and the weave."""

import numpy as np
from dummy import Dummy
from maths import GAMMA, Array, noise, smoothstep, tint
from mesh import Part, join, lattice
from painting import fold, line, relief_map, tile_slopes
from raster import Raster
from scipy.ndimage import distance_transform_edt, gaussian_filter, shift
from tailor import Piece

SIZE = (1344, 896)
WINDOW = np.array([(-2.4, -4), (2.4, -0.8)])
"""The corners of the texture, in the lens's view at the depth of the face."""
LENS_DISTANCE = 12.5
TEXEL = (WINDOW[1, 0] - WINDOW[0, 0]) / SIZE[0]
STITCHED = ("lapel", "collar", "shirt collar")


def finish(pieces: list[Piece], dummy: Dummy, rng: np.random.Generator) -> list[Part]:
    """The pieces, with one pair of textures projected over them all."""
    parts = [piece.part for piece in pieces]
    for part in parts:
        seen = part.points[:, :2] / (1 - part.points[:, 2:] / LENS_DISTANCE)
        part.uv = ((seen - WINDOW[0]) / np.ptp(WINDOW, axis=0)).clip(0, 1)
    painter = _Painter(pieces, dummy, rng)
    color, relief = painter.paint()
    wool, cotton = _weave(rng, 1), _weave(rng, 0.35)
    for material in {part.material for part in parts}:
        material.color, material.relief = color, relief
        material.grain, material.grain_repeat = (wool, 7) if material.name == "jacket" else (cotton, 10)
    return parts


class _Painter:
    def __init__(self, pieces: list[Piece], dummy: Dummy, rng: np.random.Generator) -> None:
        self._dummy, self._rng = dummy, rng
        whole = join([piece.part for piece in pieces])
        assert whole.uv is not None
        raster = Raster(whole.uv, whole.triangles, SIZE, whole.points[:, 2])
        self._x, self._y, self._z = np.moveaxis(raster.spread(whole.points), -1, 0)
        self._names = [piece.name for piece in pieces]
        self._piece = np.repeat(range(len(pieces)), [len(piece.part.triangles) for piece in pieces])[
            raster.triangle
        ]

    def _in(self, *names: str) -> Array:
        return np.asarray(np.isin(self._names, names)[self._piece])

    def _noise(self, size: float | tuple[float, float]) -> Array:
        return noise(self._rng, self._x.shape, size)

    def paint(self) -> tuple[Array, Array]:
        seams, puckers = self._seams()
        folds = self._folds()
        slopes = np.zeros((*folds.shape, 2))
        # Each kind of piece has its own slopes, or the step between two would show as a line.
        for name in dict.fromkeys(self._names):
            inside = self._in(name)
            height = puckers - 0.002 * seams + self._drape(name, folds)
            slopes[inside] = np.dstack([np.gradient(height, TEXEL, axis=axis) for axis in (1, 0)])[inside]
        shade = (
            0.93
            * self._close_shadows()
            * (1 - 0.4 * seams)
            * (1 + 5 * folds * self._in("body", "sleeve")).clip(0.6, 1.07)
        )
        color = shade[..., None] * self._tie_pattern()
        return color.clip(0, 1) ** (1 / GAMMA), relief_map(slopes)

    def _drape(self, name: str, folds: Array) -> Array:
        x, y, drop = self._x, self._y, self._dummy.base - self._y
        if name in ("body", "sleeve"):
            return np.asarray(folds + 0.005 * self._noise((45, 22)) + 0.0005 * self._noise(9))
        if name == "blouse":
            # Gathers fan out from the neckline.
            fan = np.interp(
                x / (drop + 0.6).clip(0.5), np.linspace(-0.6, 0.6, 400), noise(self._rng, (2, 400), 7)[0]
            )
            return np.asarray(
                0.014 * fan * smoothstep(0.04, 0.35, self._dummy.neckline(x) - y)
                + 0.002 * self._noise((50, 14))
            )
        if name == "shirt":
            return np.asarray(0.005 * self._noise((45, 12)) + 0.0008 * self._noise(8))
        if name in ("tie", "knot"):
            dimple = line(x, y, [(0, self._dummy.base - 0.3), (0.008, self._dummy.base - 0.85)], 0.028)
            return np.asarray(0.001 * self._noise(14) - 0.03 * dimple * (name == "tie"))
        return 0.003 * self._noise(26)

    def _folds(self) -> Array:
        """Cloth drags from the armpit, and hangs in curves down the sleeve."""
        rng, dummy = self._rng, self._dummy
        height = np.zeros_like(self._x)
        sleeve = self._in("sleeve")
        for side in (1, -1):
            x, y = side * self._x, self._y
            for drop in np.linspace(0.55, 1.9, 6) + 0.07 * rng.normal(size=6):
                level = dummy.shoulder_y - drop
                root = np.array([float(dummy.armhole(level)), level])
                rise = rng.uniform(0.25, 0.6) * (1 if drop < 1.3 else -1)
                on_sleeve = root + np.array([(-0.14, -0.12 * rise), (0.18, 0.35 * rise), (0.55, rise)])
                height += rng.uniform(0.008, 0.018) * fold(x, y, on_sleeve, rng.uniform(0.035, 0.07)) * sleeve
                reach = rng.uniform(0.3, 0.6)
                on_chest = root + np.array(
                    [(0.1, -0.25), (-0.4 * reach, 0.2), (-reach, 0.75 * rng.uniform(0.6, 1.2))]
                )
                height += (
                    rng.uniform(0.006, 0.016)
                    * fold(x, y, on_chest, rng.uniform(0.05, 0.09))
                    * ~sleeve
                    * min(1, drop**2)
                )
        return np.asarray(height)

    def _seams(self) -> tuple[Array, Array]:
        """The seams and stitches, and the small puckers beside them."""
        dummy, x, y = self._dummy, abs(self._x), self._y
        jacket = self._in("body", "sleeve")
        to_seam = np.minimum(abs(x - dummy.armhole(y)), abs(dummy.top(x) - y - 0.035) + ~self._in("body"))
        seams = np.exp(-((to_seam / 0.006) ** 2)) * jacket * 0.8
        dart = [
            (0.8 * dummy.shoulder_x + 0.2, dummy.shoulder_y - 0.5),
            (0.72 * dummy.shoulder_x, dummy.shoulder_y - 1.1),
            (0.66 * dummy.shoulder_x, -5),
        ]
        seams += 0.55 * line(x, y, dart, 0.006) * self._in("body")
        puckers = 0.0009 * self._noise((3, 9)) * np.exp(-to_seam / 0.05) * jacket
        for index, name in enumerate(self._names):
            if name in STITCHED:
                to_edge = TEXEL * distance_transform_edt(self._piece == index).astype("f4")
                stitches = np.exp(-(((to_edge - 0.04) / 0.005) ** 2)) * (0.75 + 0.25 * np.sin(190 * y))
                seams += 0.5 * stitches
        to_neckline = dummy.neckline(x) - y
        seams += 0.5 * np.exp(-(((to_neckline - 0.06) / 0.006) ** 2)) * self._in("blouse")
        return seams.clip(0, 1), puckers

    def _close_shadows(self) -> Array:
        """Shadows too thin for the vertices to hold: each layer darkens what lies just beneath it."""
        light = np.ones_like(self._z)
        layers = (("knot",), ("tie",), ("shirt collar",), ("lapel",), ("collar",))
        for names in layers:
            above = self._in(*names).astype("f4")
            beneath = (1 - above) * (~self._in("lapel", "collar") | (names == ("lapel",)))
            cast = 0.75 * gaussian_filter(above, 2) + 0.5 * shift(gaussian_filter(above, 6), (-4, 3), order=0)
            light *= 1 - cast.clip(0, 0.7) * beneath
        return np.asarray(light)

    def _tie_pattern(self) -> Array:
        x, y = self._x, self._y
        phase = np.where(self._in("knot"), y - 0.9 * x, y + 0.9 * x) / 0.19 % 1
        stripe = smoothstep(0.17, 0.13, abs(phase - 0.5)) - smoothstep(0.05, 0.02, abs(phase - 0.5))
        return tint([0.2, 0.6, 0.9], stripe * self._in("tie", "knot"))


def _weave(rng: np.random.Generator, coarseness: float) -> Array:
    """A tile of twill, in yarn of uneven shade."""
    shape = (256, 256)
    row, column = np.moveaxis(lattice(np.arange(256), np.arange(256)), -1, 0)
    twill = np.sin((row + column) * 2 * np.pi / 8 + 0.5 * noise(rng, shape, 3))
    yarn = noise(rng, shape, (0.7, 5)) + noise(rng, shape, (5, 0.7)) + noise(rng, shape, 1)
    return relief_map(0.1 * tile_slopes(twill), 0.06 * twill + 0.05 * coarseness * yarn)
