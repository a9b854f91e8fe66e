"""Close-cropped curls that fade at the sides: shells above the scalp, each sparser than the one below."""

import numpy as np
from maths import Array, Rgb, linear, noise, smoothstep, steps
from mesh import Material, Part, lattice, sheet
from skull import CENTRE, Skull

SHELLS = 7
LENGTH = 0.11
HAIRLINE_ANGLES = (0, 0.45, 0.72, 0.86, 1.1, 1.25, 1.42, 1.52, 1.85, 2.2, np.pi)
HAIRLINE_HEIGHTS = (0.66, 0.655, 0.59, 0.36, 0.16, -0.12, -0.12, 0.1, 0.08, -0.35, -0.55)
"""The hairline's height at angles around the head, from the forehead."""


class Crop:
    def __init__(self, skull: Skull, color: Rgb, rng: np.random.Generator) -> None:
        self._skull, self._color, self._rng = skull, linear(color), rng

    def scalp_cover(self, points: Array) -> Array:
        """How much hair covers each point of the skin, from 0 to 1."""
        fade = 0.62 + 0.38 * smoothstep(0, 0.55, points[..., 1])
        return np.asarray(smoothstep(-0.05, 0.05, _above_hairline(points)) * fade)

    def parts(self) -> list[Part]:
        curls = noise(self._rng, (256, 256), 1.3) + 0.45 * noise(self._rng, (256, 256), 3.5)
        texture = np.dstack([(0.75 + 0.12 * curls).clip(0, 1), smoothstep(-0.5, 0.7, curls)])
        material = Material("hair", 0.7, 0.06, (texture * 12).round() / 12, blended=True)
        polar, around = np.moveaxis(lattice(0.002 + 1.85 * steps(24), np.pi * (2 * steps(49) - 1)), -1, 0)
        rays = np.stack([np.sin(polar) * np.sin(around), np.cos(polar), np.sin(polar) * np.cos(around)], -1)
        scalp = self._skull.above(CENTRE + rays, 0)
        inside = _above_hairline(scalp)
        length = LENGTH * smoothstep(-0.06, 0.16, inside) * (0.2 + 0.8 * smoothstep(0.15, 0.8, scalp[..., 1]))
        length *= 1 + 0.09 * noise(self._rng, length.shape, 0.7) * smoothstep(0, 0.4, polar)
        uv = 0.9 * polar[..., None] * np.stack([np.sin(around), np.cos(around)], -1)
        shells = []
        for height in np.linspace(0.25, 1, SHELLS):
            alpha = (
                smoothstep(0.03, 0.16, inside)
                * smoothstep(0, 0.55, scalp[..., 1])
                * min(1, 1.9 - 1.5 * height)
            )
            grid = self._skull.above(scalp, 0.006 + length * height)
            color = self._color * (0.35 + 2.2 * height**2)
            twist = 0.012 * self._rng.normal(size=2)
            shell = sheet(material, grid, color, alpha=alpha, uv=uv + twist, away_from=CENTRE)
            shell.triangles = shell.triangles[shell.colors[shell.triangles, 3].any(1)]
            shells.append(shell)
        return shells


def _above_hairline(points: Array) -> Array:
    around = np.arctan2(abs(points[..., 0]), points[..., 2] - CENTRE[2])
    return np.asarray(points[..., 1] - np.interp(around, HAIRLINE_ANGLES, HAIRLINE_HEIGHTS))
