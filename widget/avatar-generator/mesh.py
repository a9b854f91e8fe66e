"""The pieces that a model is made of."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from maths import Array, unit
from numpy.typing import ArrayLike
from scipy import sparse


@dataclass(eq=False)
class Material:
    name: str
    shader: Literal["skin", "eye", "hair", "cloth", "gloss"] | None
    """One of the widget's. None leaves the material unlit."""
    roughness: float = 1
    specular: float = 1
    color: Array | None = None
    """RGB, or grey and alpha, from 0 to 1 as it is displayed."""
    relief: Array | None = None
    finish: Array | None = None
    """Shine, roughness, and the strength of the grain."""
    grain: Array | None = None
    """A tile of fine relief, with a change of brightness in blue."""
    grain_repeat: float = 1
    wrinkles: Array | None = None
    """Relief that expressions bring out, with a change of brightness in blue."""
    blended: bool = False
    double_sided: bool = False
    follows: Literal["head", "chest", "both"] = "head"
    shadows: Literal["solid", "hair"] | None = "solid"


FILM = Material("contact shadows", None, blended=True, double_sided=True, shadows=None)


@dataclass
class Part:
    material: Material
    points: Array
    triangles: Array
    normals: Array
    colors: Array
    """Linear RGBA."""
    uv: Array | None = None
    morphs: Array | None = None
    """How each ARKit shape moves each point."""
    normal_morphs: Array | None = None
    tangents: Array | None = None
    """Along the strands of hair. Elsewhere they run around the figure."""
    light: Array | None = None
    """How much is seen of the sky, the key lamp, the key lamp from under the skin, and the rim lamp."""
    wrinkles: Array | None = None
    """How far each point is in the zones of a smile, raised brows and a frown."""


def surface(
    material: Material,
    points: Array,
    triangles: Array,
    color: ArrayLike,
    *,
    alpha: ArrayLike = 1,
    uv: Array | None = None,
    away_from: ArrayLike | None = None,
) -> Part:
    """A part whose front faces look away from a point. Colours broadcast over the points."""
    colors = np.empty((*points.shape[:-1], 4))
    colors[..., :3], colors[..., 3] = color, alpha
    points = points.reshape(-1, 3)
    normals = vertex_normals(points, triangles)
    if away_from is not None and (normals * (points - np.asarray(away_from))).sum() < 0:
        triangles, normals = triangles[:, ::-1], -normals
    flat_uv = None if uv is None else uv.reshape(-1, 2)
    return Part(material, points, triangles, normals, colors.reshape(-1, 4), flat_uv)


def sheet(
    material: Material,
    grid: Array,
    color: ArrayLike,
    *,
    alpha: ArrayLike = 1,
    uv: Array | None = None,
    away_from: ArrayLike | None = None,
) -> Part:
    """A surface through rows and columns of points."""
    index = np.arange(grid.shape[0] * grid.shape[1]).reshape(grid.shape[:2])
    quads = np.stack([index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]], -1).reshape(-1, 4)
    return surface(material, grid, triangulate(quads), color, alpha=alpha, uv=uv, away_from=away_from)


def lattice(rows: Array, columns: Array) -> Array:
    return np.stack(np.meshgrid(rows, columns, indexing="ij"), -1)


def sphere(rows: int, columns: int, *, reach: float = np.pi, roundness: float = 1) -> Array:
    """A grid over the unit sphere, from +z to `reach` radians away. Less roundness gives a soft box."""
    polar, around = lattice(np.linspace(0.001, reach - 0.001, rows), np.linspace(0, 2 * np.pi, columns)).T
    grid = np.stack([np.sin(polar) * np.cos(around), np.sin(polar) * np.sin(around), np.cos(polar)]).T
    return np.asarray(np.sign(grid) * abs(grid) ** roundness)


def triangulate(quads: Array) -> Array:
    return np.concatenate([quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]])


def vertex_normals(points: Array, triangles: Array) -> Array:
    a, b, c = points[triangles.T]
    faces = np.repeat(np.cross(b - a, c - a), 3, axis=0)
    return unit(np.stack([np.bincount(triangles.ravel(), axis, len(points)) for axis in faces.T], 1))


def tangents_around(points: Array, normals: Array) -> Array:
    around = np.cross([0, 1, 0], (points + np.array([0, 0, 2])) * [0.8, 1, 1])
    return unit(around - 0.999 * normals * (around * normals).sum(1, keepdims=True))


def incidence(rows: Array, columns: Array, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(rows.size), (rows.ravel(), columns.ravel())), shape)


def neighbour_mean(faces: Array, count: int) -> sparse.csr_array:
    """The matrix that replaces each vertex's value with the mean of its neighbours'."""
    edges = incidence(faces, np.roll(faces, 1, 1), (count, count))
    linked = (edges + edges.T).sign()
    return sparse.csr_array(sparse.diags_array(1 / np.maximum(linked.sum(1), 1)) @ linked)


def join(parts: list[Part]) -> Part:
    """Parts of one material as one, to be drawn in one call."""

    def gather(arrays: list[Array | None], axis: int = 0) -> Array | None:
        present = [array for array in arrays if array is not None]
        return np.concatenate(present, axis) if present else None

    offsets = np.cumsum([0] + [len(part.points) for part in parts[:-1]])
    return Part(
        parts[0].material,
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.triangles + offset for part, offset in zip(parts, offsets, strict=True)]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.colors for part in parts]),
        gather([part.uv for part in parts]),
        gather([part.morphs for part in parts], axis=1),
        gather([part.normal_morphs for part in parts], axis=1),
        gather([part.tangents for part in parts]),
        gather([part.light for part in parts]),
        gather([part.wrinkles for part in parts]),
    )
