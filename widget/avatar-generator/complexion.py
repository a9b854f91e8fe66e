"""Paints the skin: its colour, with brows and beard hair by hair, and how it shines."""

from typing import Protocol

import numpy as np
from maths import GAMMA, Array, blob, linear, mix, noise, smoothstep, tint
from mesh import Material
from painting import Canvas, halved, relief_map
from raster import Raster
from relief import Relief, grain
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter
from skin import Skin

SIZE = 1536
BROW_X = (0.085, 0.16, 0.28, 0.39, 0.47, 0.55)
BROW_HALF_WIDTH = (0.028, 0.033, 0.03, 0.025, 0.017, 0.005)


class Scalp(Protocol):
    def cover(self, points: Array) -> Array:
        """How much hair grows at each point, from 0 to 1."""

    def flow(self, points: Array) -> Array:
        """The way that it lies."""

    root_length: float
    parting: float | None


class Complexion:
    def __init__(self, skin: Skin, scalp: Scalp, rng: np.random.Generator) -> None:
        self._look, self._rng, self._mouth, self._skin = skin.figure.look, rng, skin.figure.mouth, skin
        raster = Raster(skin.uv, skin.triangles, (SIZE, SIZE), depth=skin.points[:, 2] + skin.outside)
        self._canvas = canvas = Canvas(raster, skin.points, skin.normals)
        self._points = canvas.points
        self._x, self._y, self._z = abs(canvas.points[..., 0]), canvas.points[..., 1], canvas.points[..., 2]
        self._mouth_ring, self._eye_ring = canvas.spread(skin.rings["mouth"]), canvas.spread(skin.eye_rings)
        lips = canvas.spread(np.maximum(skin.region("lips"), skin.rings["mouth"] < 3))
        self._lips = smoothstep(0.08, 0.75, gaussian_filter(lips, 2.5) + 0.03 * self._noise(2))
        self._lip_lines = smoothstep(0.3, 2.2, self._noise((8, 1.1))) * self._lips
        self._ears = canvas.spread(skin.region("ears")).clip(0, 1)
        self._relief = Relief(skin, canvas, rng)
        hairs = [self._brows(), self._scalp(scalp), *([self._beard()] if self._look.beard else [])]
        self._hair = 1 - np.prod([1 - cover for cover in hairs], 0)

    def material(self) -> Material:
        height = self._relief.height() - 0.0005 * self._lip_lines + 0.00015 * self._lips * self._noise(2)
        return Material(
            "skin",
            "skin",
            color=self._color(),
            relief=relief_map(self._canvas.slopes(height) * (1 - self._ears)[..., None]),
            finish=halved(self._finish()),
            grain=grain(self._rng),
            grain_repeat=7,
            wrinkles=self._relief.wrinkle_map(),
            follows="both",
        )

    def _noise(self, size: float | tuple[float, float]) -> Array:
        return noise(self._rng, (SIZE, SIZE), size)

    def _spot(self, centre: tuple[float, float, float], radii: tuple[float, float, float]) -> Array:
        """Spots are smooth, so they are painted on the vertices, which are fewer than the texels."""
        return self._canvas.spread(blob(self._skin.points, centre, radii))

    def _color(self) -> Array:
        color = self._canvas.spread(self._zones()) * self._mottling()
        color *= tint([0.72, 0.6, 0.58], self._relief.creases.clip(0, 1.3))
        color = self._paint_lids(self._paint_lips(color))
        hair = 0.5 * linear(self._look.hair) * (1 + 0.25 * self._noise(1.2))[..., None]
        return np.asarray(mix(color, hair, self._hair).clip(0, 1) ** (1 / GAMMA))

    def _zones(self) -> Array:
        """A face is yellower at the brow, redder across the middle, and cooler around the eyes and jaw."""
        look, points, mouth = self._look, self._skin.points, self._mouth[1]
        zones = (
            ((0, 0.42, 0.2), (0.45, 0.25, 0.5), (1.02, 1.03, 0.98), 1),
            ((0.42, -0.29, 0.1), (0.2, 0.17, 0.3), (1, 0.78, 0.8), 0.5 + 0.3 * look.make_up),
            ((0.05, -0.33, 0.4), (0.13, 0.1, 0.2), (0.98, 0.8, 0.8), 0.8),
            ((0, mouth - 0.3, 0.25), (0.16, 0.1, 0.3), (0.99, 0.88, 0.88), 0.7),
            ((0.22, mouth - 0.06, 0.2), (0.13, 0.15, 0.3), (0.9, 0.9, 0.9), 0.7),
            ((0.15, -0.04, 0.15), (0.07, 0.1, 0.2), (0.76, 0.71, 0.76), 0.55),
            ((0.28, -0.105, 0.14), (0.13, 0.04, 0.2), (0.85, 0.79, 0.83), 0.5),
            ((0.3, 0.07, 0.15), (0.16, 0.05, 0.2), (0.76, 0.7, 0.76), 0.8),
            ((0.42, 0.05, 0.1), (0.08, 0.06, 0.2), (0.62, 0.52, 0.5), 0.25 + 0.5 * look.make_up),
            ((0.27, -0.2, 0.17), (0.13, 0.05, 0.2), (1.04, 1.07, 1.07), 1),
            ((0.1, -0.15, 0.26), (0.04, 0.16, 0.3), (0.91, 0.87, 0.85), 1),
            ((0.58, -0.5, -0.2), (0.14, 0.16, 0.3), (0.86, 0.82, 0.8), 1),
            ((0, mouth - 0.16, 0.25), (0.14, 0.03, 0.2), (0.84, 0.8, 0.78), 0.8),
            ((0, -0.14, 0.36), (0.03, 0.17, 0.2), (1.06, 1.1, 1.12), 1),
            ((0.6, 0.25, -0.1), (0.15, 0.3, 0.3), (0.88, 0.86, 0.84), 1),
        )
        color = linear(look.skin) * tint([0.95, 0.78, 0.76], self._skin.region("ears"))
        for centre, radii, shade, strength in zones:
            color *= tint(shade, strength * blob(points, centre, radii))
        # Hollows hold colour, and skin is paler where it is stretched over a ridge.
        on_face = blob(points, [0, -0.4, 0.3], [0.45, 0.6, 0.5]) * smoothstep(14, 22, self._skin.eye_rings)
        color *= tint([0.82, 0.72, 0.7], on_face * (self._skin.hollowness(14) / 0.008).clip(-0.3, 1.2))
        wing = self._skin.figure.landmark("nose-nostrils-width-incr")
        nostrils = blob(points, wing + np.array([-0.065, 0.02, 0]), [0.06, 0.07, 0.12])
        color *= tint(
            [0.45, 0.28, 0.26],
            smoothstep(0.3, 0.8, nostrils) * smoothstep(0, 0.008, self._skin.hollowness(14)),
        )
        return np.asarray(color)

    def _mottling(self) -> Array:
        """Uneven blood and pigment, freckles and a few moles: what tells skin from plastic."""
        cheeks = self._spot((0.25, -0.24, 0.25), (0.34, 0.2, 0.5))
        blood = 0.55 * self._noise(2.2) + 0.55 * self._noise(5) + 0.5 * self._noise(15)
        pigment = (
            0.7 * self._noise(1.1) + 0.5 * self._noise(3.5) + 0.45 * self._noise(10) + 0.55 * self._noise(35)
        )
        freckles = smoothstep(1.3, 3.2, self._noise(2.3)) * (0.25 + cheeks) * self._look.freckles
        moles = smoothstep(3.7, 4.3, self._noise(4))
        mottling = tint([0.994, 0.962, 0.964], blood * (0.75 + 0.7 * cheeks)) * tint(
            [0.975, 0.968, 0.96], pigment
        )
        return np.asarray(mottling * tint([0.72, 0.6, 0.5], freckles + moles))

    def _paint_lips(self, color: Array) -> Array:
        ring = self._mouth_ring
        upper = self._canvas.spread(self._skin.posed({"jawOpen": 1})[:, 1] - self._skin.points[:, 1] > -0.1)
        lips = color * self._look.lips * tint([0.8, 0.75, 0.78], upper * smoothstep(2, 8, ring))
        lips *= tint([1.08, 0.98, 1], smoothstep(11, 5, ring)) * tint([0.86, 0.78, 0.78], self._lip_lines)
        lips *= tint([0.62, 0.42, 0.44], smoothstep(4.5, 0.5, ring))
        # The colour thins toward the corners, and under a beard the skin around the lips is darker.
        lips = mix(lips, color * 0.68, 0.5 * smoothstep(0.13, 0.25, self._x) * smoothstep(3, 8, ring))
        color = color * tint([0.74, 0.7, 0.72], self._look.beard * smoothstep(21, 14, ring))
        rim = self._skin.points[self._skin.rings["mouth"] == 5]
        corner = self._spot(tuple(rim[rim[:, 0].argmax()]), (0.03, 0.016, 0.06))
        return np.asarray(mix(color, lips, self._lips) * tint([0.55, 0.42, 0.42], corner))

    def _paint_lids(self, color: Array) -> Array:
        """The wet pink rim, and the dark line where the lashes grow."""
        ring, make_up = self._eye_ring, self._look.make_up
        outward = smoothstep(0.16, 0.36, self._x)
        upper = smoothstep(-0.012, 0.008, self._y - np.interp(self._x, [0.16, 0.42], [-0.02, 0]))
        color = mix(color, linear(self._look.skin) * [0.98, 0.68, 0.76], smoothstep(6.5, 4.5, ring))
        liner = smoothstep(2.6, -1.6, ring - 6.6 - (1 + 2.2 * make_up) * outward) * smoothstep(
            0.14, 0.19, self._x
        )
        lower = np.exp(-(((ring - 7.6) / 2.2) ** 2)) * (0.2 + (0.25 + 0.15 * make_up) * outward)
        cover = upper * liner * 0.95 + (1 - upper) * lower * (1 + 0.15 * self._noise(1.2))
        return mix(color, [0.018, 0.011, 0.01], cover.clip(0, 1))

    def _finish(self) -> Array:
        """How much the skin shines, how rough it is, and how deep its pores are."""
        oily = self._spot((0, -0.22, 0.4), (0.13, 0.25, 0.3)) + 0.6 * self._spot(
            (0, 0.35, 0.2), (0.4, 0.22, 0.3)
        )
        cheeks = self._spot((0.3, -0.24, 0.15), (0.22, 0.15, 0.3))
        wet = smoothstep(6, 4, self._eye_ring)
        lids = smoothstep(20, 10, self._eye_ring)
        roughness = 0.6 - 0.1 * oily - 0.04 * cheeks + 0.02 * self._noise(5) - 0.3 * wet
        roughness += self._lips * (0.15 * self._lip_lines - 0.07 - 0.1 * self._look.make_up)
        shine = (
            (1 - self._hair) ** 2 * (1 - 0.6 * self._relief.creases.clip(0, 1)) * (1 - 0.5 * lids * (1 - wet))
        )
        shine *= 1 - 0.7 * self._spot((0.18, -0.12, 0.17), (0.14, 0.08, 0.2))
        shine *= smoothstep(0, 5, self._mouth_ring) * (0.85 + 0.07 * self._noise(2.5))
        pores = (0.55 + 0.3 * oily + 0.45 * cheeks) * (1 - 0.7 * self._lips) * (1 - 0.6 * lids)
        pores *= 0.55 + 0.45 * smoothstep(-1.2, -0.9, self._y)
        return np.dstack([shine, roughness, pores * (1 - 0.2 * self._look.make_up)]).clip(0, 1)

    def _brows(self) -> Array:
        arch = CubicSpline(BROW_X, self._look.brow_heights)
        half_widths = np.array(BROW_HALF_WIDTH) * self._look.brow_thickness

        def across(points: Array) -> Array:
            x = abs(points[..., 0]).clip(0.05, 0.6)
            return np.asarray((points[..., 1] - arch(x)) / np.interp(x, BROW_X, half_widths))

        def flow(points: Array) -> Array:
            # They stand up beside the nose, then lie along the arch and lean toward its middle.
            x = abs(points[:, 0])
            angle = (
                np.arctan(arch(x, 1)) + smoothstep(0.2, 0.08, x) + 0.15 - 0.36 * across(points).clip(-1, 1)
            )
            return np.stack([np.sign(points[:, 0]) * np.cos(angle), np.sin(angle), -1.6 * x], 1)

        off_arch = across(self._points)
        extent = smoothstep(0.06, 0.18, self._x) * smoothstep(0.56, 0.44, self._x) * (self._z > -0.15)
        density = extent * (
            smoothstep(1.15, 0.5, abs(off_arch + 0.2)) + 0.04 * smoothstep(2, 1, abs(off_arch))
        )
        hairs = self._canvas.hairs(self._rng, 24_000 * density, flow, 0.044, 0.1)
        return np.asarray(1 - (1 - 0.92 * hairs) * (1 - 0.5 * extent * smoothstep(1.4, 0.3, abs(off_arch))))

    def _scalp(self, scalp: Scalp) -> Array:
        cover = self._canvas.spread(scalp.cover(self._skin.points)).clip(0, 1) * (1 - self._ears)
        if scalp.parting is not None:
            cover *= 1 - 0.3 * np.exp(-(((self._points[..., 0] - scalp.parting) / 0.018) ** 2))
        density = 900 / scalp.root_length * cover * (cover < 0.98)
        hairs = self._canvas.hairs(
            self._rng, density, scalp.flow, scalp.root_length, 0.012 / scalp.root_length
        )
        return np.asarray(1 - (1 - 0.9 * hairs * (self._ears < 0.1)) * (1 - 0.96 * cover**2.5))

    def _beard(self) -> Array:
        x, y, z = self._x, self._y - self._mouth[1], self._z
        cheek_line = np.interp(
            x, [0, 0.14, 0.27, 0.38, 0.53, 0.62, 0.68], [0.21, 0.21, 0.13, 0.04, 0.14, 0.38, 0.7]
        )
        softness = 0.03 + 0.09 * smoothstep(0.2, 0.4, x) + 0.16 * smoothstep(0.53, 0.64, x)
        cover = (
            smoothstep(softness, -1.3 * softness, y - cheek_line)
            * smoothstep(-0.8, -0.55, z)
            * (1 - 0.25 * smoothstep(0.1, 0.4, y))
        )
        cover *= smoothstep(-0.66, -0.45, y - 0.1 * z.clip(-1, 0))
        cover *= 1 - 0.85 * self._spot((0.15, self._mouth[1] - 0.17, 0.25), (0.1, 0.07, 0.4))
        cover *= 1 - 0.45 * self._spot((0, self._mouth[1] + 0.15, 0.3), (0.025, 0.1, 0.4))
        cover *= smoothstep(12.5, 18, self._mouth_ring) * (1 - self._ears)

        cover = cover.clip(0, 1)

        def flow(points: Array) -> Array:
            sideways = 0.5 * np.tanh(8 * points[:, 0]) * smoothstep(0.45, 0.2, abs(points[:, 0]))
            return np.stack([sideways, -np.ones(len(points)), -0.4 * np.ones(len(points))], 1)

        hairs = self._canvas.hairs(self._rng, 26_000 * cover**1.3, flow, 0.022, 0.55)
        return np.asarray(1 - (1 - 0.95 * hairs) * (1 - 0.66 * cover**1.2))
