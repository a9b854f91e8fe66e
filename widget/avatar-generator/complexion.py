"""Paints the head's textures. The colour texture multiplies the skin's broad colours."""

from collections.abc import Callable

import numpy as np
from figure import Figure
from maths import GAMMA, Array, blob, linear, noise, sketch, smoothstep, tint
from mesh import lattice
from PIL import ImageDraw
from scipy.interpolate import CubicSpline, LinearNDInterpolator
from scipy.ndimage import gaussian_filter, map_coordinates
from scipy.spatial import KDTree
from skin import Chart

SIZE = 1280
PLAIN = 0.94
OFF_THE_HEAD = -9
BROW_X = (0.095, 0.16, 0.28, 0.39, 0.47, 0.545)
BROW_HALF_WIDTH = (0.024, 0.03, 0.027, 0.021, 0.014, 0.003)


class Complexion:
    def __init__(self, figure: Figure, chart: Chart, rng: np.random.Generator) -> None:
        self._look, self._rng, self._mouth = figure.look, rng, figure.mouth
        texels = (np.arange(SIZE) + 0.5) / SIZE
        unflatten = LinearNDInterpolator(chart.uv, np.c_[chart.points, chart.source_uv], OFF_THE_HEAD)
        found = unflatten(lattice(texels, texels)[..., ::-1]).astype("f4")
        self._points, source_uv = found[..., :3], found[..., 3:]
        self._x, self._y, self._z = abs(found[..., 0]), found[..., 1], found[..., 2]
        self._lips = smoothstep(0.15, 0.95, gaussian_filter(figure.source.mask("lips", source_uv), 4))
        self._lids = gaussian_filter(figure.source.mask("eyelids", source_uv), 10)
        self._ears = gaussian_filter(figure.source.mask("ears", source_uv), 2)
        self._pores = self._noise(0.75)
        self._lip_lines = self._noise((1, 6))
        self._hair_tint = 0.6 * linear(self._look.hair) / linear(self._look.skin)

    def color(self, lash_lines: dict[str, Array], scalp_cover: Callable[[Array], Array]) -> Array:
        look = self._look
        texture = self._mottling()
        texture *= tint(look.lips, self._lips) * (1 + 0.05 * self._lip_lines * self._lips)[..., None]
        texture *= tint([0.8, 0.7, 0.72], self._lids * (0.5 + 0.25 * look.make_up))
        texture *= self._liner(lash_lines["upper"], 0.01 + 0.007 * look.make_up, (0.08, 0.06, 0.06))
        texture *= self._liner(lash_lines["lower"], 0.011, (0.62, 0.5, 0.48))
        texture *= tint(self._hair_tint, self._brows())
        texture *= tint(self._hair_tint, self._beard())
        hair = scalp_cover(self._points) * (1 - self._ears)
        texture *= tint(self._hair_tint, self._stipple(hair))
        texture[self._y == OFF_THE_HEAD] = PLAIN
        texture[:8, :8] = PLAIN
        return np.asarray(texture.clip(0, 1) ** (1 / GAMMA))

    def roughness(self) -> Array:
        """Lips, nose and brow shine; pores break the shine up."""
        shine = blob(self._points, [0, -0.2, 0.4], [0.12, 0.25, 0.3])
        shine += 0.6 * blob(self._points, [0, 0.35, 0.2], [0.4, 0.2, 0.3])
        shine += 0.7 * blob(self._points, [0.36, -0.2, 0.1], [0.16, 0.1, 0.3])
        roughness = 0.53 - 0.12 * shine + 0.025 * self._noise(1.6) + 0.35 * self._beard()
        roughness += self._lips * (0.04 * self._lip_lines - 0.12 - 0.08 * self._look.make_up)
        return np.asarray(roughness[::2, ::2])

    def _noise(self, grain: float | tuple[float, float]) -> Array:
        return noise(self._rng, (SIZE, SIZE), grain)

    def _stipple(self, density: Array) -> Array:
        """Thin cover breaks up into single hairs."""
        return np.asarray((density + 0.5 * density * (1 - density) * self._pores).clip(0, 1))

    def _mottling(self) -> Array:
        """Pores, uneven blood and pigment, and freckles: what tells skin from plastic."""
        texture = (PLAIN + 0.02 * self._pores + 0.01 * self._noise(2.5))[..., None] * np.ones(3)
        texture *= tint([0.997, 0.982, 0.982], self._noise(7))
        texture *= tint([0.99, 0.984, 0.976], self._noise(22))
        sunlit = 0.25 + blob(self._points, [0.18, -0.2, 0.25], [0.36, 0.17, 0.5])
        freckles = smoothstep(1.7, 3, self._noise(2)) * sunlit * (1 - self._lips) * self._look.freckles
        return np.asarray(texture * tint([0.8, 0.7, 0.62], freckles))

    def _liner(self, lash_line: Array, width: float, color: tuple[float, float, float]) -> Array:
        near = (self._x < 0.6) & (abs(self._y) < 0.25) & (self._z > -0.1)
        distance = np.ones((SIZE, SIZE))
        distance[near] = KDTree(lash_line * [1, 1, 0.5]).query(self._points[near] * [1, 1, 0.5])[0]
        widths = width * (0.45 + 0.7 * smoothstep(0.17, 0.4, self._x))
        return tint(color, smoothstep(1.25, 0.6, distance / widths))

    def _brows(self) -> Array:
        rng, x, y = self._rng, self._x, self._y
        arch = CubicSpline(BROW_X, self._look.brow_heights)
        half_widths = np.array(BROW_HALF_WIDTH) * self._look.brow_thickness

        def draw_hairs(pen: ImageDraw.ImageDraw, width: int, _height: int) -> None:
            for _ in range(int(480 * self._look.brow_thickness)):
                along, across = rng.uniform(0.095, 0.52), rng.uniform(-1, 0.75)
                root = np.array([along, arch(along) + across * np.interp(along, BROW_X, half_widths)])
                angle = np.arctan(arch(along, 1)) + 1.1 * smoothstep(0.2, 0.08, along)
                angle += 0.12 - 0.35 * across + 0.1 * rng.normal()
                tip = root + rng.uniform(0.018, 0.036) * np.array([np.cos(angle), np.sin(angle)])
                shade = rng.uniform(150, 255) * (0.55 + 0.45 * smoothstep(0.09, 0.18, along))
                pen.line((np.r_[root, tip] * width / 0.6).tolist(), fill=int(shade), width=5)

        hairs = map_coordinates(sketch(600, 300, draw_hairs), [y * 1000, x * 1000], order=1)
        off_arch = abs(y - arch(x.clip(0.05, 0.6)) - 0.003) / np.interp(x, BROW_X, half_widths)
        shadow = smoothstep(1.4, 0.5, off_arch) * smoothstep(0.07, 0.17, x) * smoothstep(0.56, 0.48, x)
        return np.asarray((1 - (1 - 0.9 * hairs) * (1 - 0.52 * shadow)).clip(0, 1) * (self._z > -0.1))

    def _beard(self) -> Array:
        x, y, z = self._x, self._y - self._mouth[1], self._z
        cheek_line = np.interp(
            x, [0, 0.16, 0.3, 0.42, 0.58, 0.68, 0.74], [0.24, 0.22, 0.13, 0.06, 0.2, 0.45, 0.7]
        )
        cover = smoothstep(0.05, -0.1, y - cheek_line) * smoothstep(-0.62, -0.45, z)
        cover *= smoothstep(-0.68, -0.5, y - 0.1 * z.clip(-1, 0))
        cover *= 1 - 0.8 * blob(self._points, self._mouth + np.array([0.17, -0.16, 0]), [0.11, 0.07, 0.4])
        cover *= (1 - smoothstep(0.1, 0.7, gaussian_filter(self._lips, 4))) * (1 - self._ears)
        return self._stipple(0.74 * self._look.beard * cover)
