"""What the camera sees of some surfaces at each point of a grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from maths import Array
from scipy.ndimage import map_coordinates
from studio import Box, Surface, Weights, posed

NOTHING = -1e9


@dataclass(frozen=True)
class Grid:
    box: Box
    step: int

    @property
    def shape(self) -> tuple[int, int]:
        left, top, right, bottom = self.box
        return (bottom - top) // self.step, (right - left) // self.step

    def cells(self, points: Array) -> Array:
        """Column and row, whole at the middle of a cell."""
        return np.asarray((points[..., :2] - self.box[:2]) / self.step - 0.5)

    def points(self, mask: Array) -> Array:
        return np.asarray((np.argwhere(mask)[:, ::-1] + 0.5) * self.step + self.box[:2])

    def read(self, field: Array, points: Array, order: Literal[0, 1] = 1) -> Array:
        return np.asarray(map_coordinates(field, self.cells(points).T[::-1], order=order, mode="nearest"))


def fragments(grid: Grid, corners: Array) -> tuple[Array, Array, Array]:
    """For each cell inside each triangle: the cell's flat index, the triangle, and each corner's share."""
    rows, columns = grid.shape
    flat = grid.cells(corners).astype(np.float32)
    low = np.ceil(flat.min(1)).clip(0, [columns, rows]).astype(int)
    size = ((np.floor(flat.max(1)) + 1).clip(0, [columns, rows]).astype(int) - low).clip(0)
    counts = size.prod(1)
    triangle = np.repeat(np.arange(len(flat)), counts)
    within = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    row, column = np.divmod(within, size[triangle, 0])
    cell = low[triangle] + np.c_[column, row]
    spokes = flat[triangle] - cell[:, None].astype(np.float32)
    second, third = np.roll(spokes, -1, 1), np.roll(spokes, -2, 1)
    areas = second[..., 0] * third[..., 1] - second[..., 1] * third[..., 0]
    total = areas.sum(1, keepdims=True)
    inside = (areas * total >= 0).all(1) & (total[:, 0] != 0)
    return (cell @ [1, columns])[inside], triangle[inside], areas[inside] / total[inside]


class View:
    def __init__(self, grid: Grid, surfaces: Sequence[Surface], pose: Weights, farthest: float = NOTHING):
        self._grid, self._surfaces = grid, surfaces
        starts = np.cumsum([0, *(len(surface.points) for surface in surfaces)])
        triangles = np.concatenate([each.triangles + at for each, at in zip(surfaces, starts, strict=False)])
        points = np.concatenate([posed(each.points, each.shapes, pose) for each in surfaces])
        cell, triangle, shares = fragments(grid, points[triangles])
        z = (shares * points[triangles[triangle], 2]).sum(1)
        z[z < farthest] = NOTHING
        self.depth = np.full(grid.shape, NOTHING)
        np.maximum.at(self.depth.reshape(-1), cell, z)
        seen = (z == self.depth.flat[cell]) & (z > NOTHING)
        self._cell, self._corners, self._shares = cell[seen], triangles[triangle[seen]], shares[seen]

    def shows(self, points: Array) -> Array:
        """Whether nothing hides each point, give or take a cell."""
        corners = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]]) * self._grid.step / 2
        behind = np.min([self._grid.read(self.depth, points[:, :2] + each, order=0) for each in corners], 0)
        return np.asarray(points[:, 2] > behind - self._grid.step)

    def mask(self, surfaces: Sequence[Surface]) -> Array:
        """Where it is one of these surfaces that shows."""
        return (
            self._field([np.full((len(each.points), 1), each in surfaces) for each in self._surfaces])[..., 0]
            > 0.5
        )

    def moves(self, names: Sequence[str]) -> Array:
        """For each cell, dx and dy of each of these turns or shapes."""

        def of(surface: Surface) -> Array:
            known, still = surface.turns | surface.shapes, np.zeros_like(surface.points)
            return np.hstack([known.get(name, still)[:, :2] for name in names])

        return self._field([of(each) for each in self._surfaces])

    def _field(self, by_vertex: list[Array]) -> Array:
        values = np.concatenate(by_vertex)
        field = np.zeros((self.depth.size, values.shape[1]))
        field[self._cell] = np.einsum("nc,ncv->nv", self._shares, values[self._corners])
        return field.reshape(*self.depth.shape, -1)
