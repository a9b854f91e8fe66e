"""Cuts pieces of cloth on the dummy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from dummy import Dummy
from looks import Triple
from maths import MIRROR, Array, Rgb, linear, mix, smoothstep, spline
from mesh import Material, Part, sheet

DROPS = np.r_[0, 0.004, 0.015, 0.035, 0.065, np.linspace(0.11, 1, 18) ** 1.15, np.linspace(1.07, 2.5, 16)]
"""The rows of a hanging piece, below its top edge. They crowd where it turns over the shoulder."""
ACROSS_PANEL = np.array([0, 0.004, 0.03, 0.1, 0.22, 0.4, 0.6, 0.8, 0.93, 0.985, 1, 1])
ALONG_PANEL = np.r_[0, 0, 0.008, np.linspace(0.03, 0.97, 26), 0.992, 1, 1]


@dataclass
class Piece:
    name: str
    part: Part


class Tailor:
    def __init__(self, dummy: Dummy, cloth: str, color: Rgb, *, roughness: float, specular: float) -> None:
        self._dummy, self._color = dummy, linear(color)
        self._material = Material(cloth, "cloth", roughness, specular, double_sided=True, follows="chest")

    def one(self, name: str, grid: Array) -> Piece:
        return Piece(name, sheet(self._material, grid, self._color, away_from=self._dummy.inside))

    def pair(self, name: str, grid: Array) -> list[Piece]:
        return [self.one(name, grid), self.one(name, grid * MIRROR)]


def panel(
    dummy: Dummy, inner: Sequence[Triple], outer: Sequence[Triple], *, roll: float, above: float
) -> Array:
    """Cloth between two curves. It rolls over at the inner one, and has a thickness at its edges."""
    grid = mix(spline(inner, ALONG_PANEL)[:, None], spline(outer, ALONG_PANEL)[:, None], ACROSS_PANEL)
    grid = dummy.lift(grid, above)
    bulge = 3 * np.sqrt(ACROSS_PANEL) * (1 - ACROSS_PANEL) ** 1.5
    grid[..., 2] += roll * bulge * smoothstep(0, 0.3, grid[..., 2] - dummy.middle)
    for edge, depth in ((0, 0.04), (1, 0.008), (-2, 0.007), (-1, 0.03)):
        grid[:, edge, 2] -= depth
        grid[edge, :, 2] -= 0.7 * depth
    return grid
