"""Bakes soft shadows into the vertex colours, so that the browser need compute none."""

import numpy as np
from maths import Array, blob, even_directions, smoothstep, unit
from mesh import Part, neighbour_mean

KEY_LIGHT = unit([-1, 0.95, 1.9])
"""The widget's main lamp."""
BAKING_POSE = {"jawOpen": 0.2, "eyeBlinkLeft": 0.45, "eyeBlinkRight": 0.45}
"""Lips and lids are ajar, or they would be dark when they part."""
SAMPLES_PER_AREA = 7000
CELLS_PER_UNIT = 45
MAP_SIZE = 512


def bake_shadows(parts: list[Part], shapes: list[str], rng: np.random.Generator) -> None:
    pose = np.array([BAKING_POSE.get(name, 0) for name in shapes])

    def posed(part: Part) -> Array:
        return part.points if part.morphs is None else part.points + np.tensordot(pose, part.morphs, 1)

    casters = [_scatter(posed(part)[part.triangles], rng) for part in parts if part.material.casts_shadow]
    dust = np.concatenate(casters).astype("f4")
    takers = [part for part in parts if part.material.takes_shadow is not None]
    normals = np.concatenate([part.normals for part in takers])
    probes = np.concatenate([posed(part) for part in takers]) + 0.027 * normals

    sky = even_directions(110)
    sky = sky[sky[:, 2] > -0.5]
    ambient = _share_seen(dust, probes, normals, sky * (1 + 0.5 * sky[:, 1:2] + 0.4 * sky[:, 2:]))
    key = _share_seen(dust, probes, normals, unit(KEY_LIGHT + 0.28 * even_directions(24)))
    key_shadow = (1 - key) * smoothstep(-0.1, 0.5, normals @ KEY_LIGHT)
    light = (0.1 + 0.9 * (ambient / 0.95).clip(0, 1)) * (1 - 0.5 * key_shadow)
    # Deep eye sockets look tired.
    light **= 1 - 0.45 * blob(probes, [0.27, 0.06, 0.15], [0.22, 0.13, 0.3])

    starts = np.cumsum([len(part.points) for part in takers[:-1]])
    for part, share in zip(takers, np.split(light, starts), strict=True):
        part.colors[:, :3] *= _soften(part, share)[:, None] ** np.asarray(part.material.takes_shadow)


def _scatter(corners: Array, rng: np.random.Generator) -> Array:
    """Points spread evenly over triangles."""
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1) / 2
    chosen = rng.choice(len(corners), int(areas.sum() * SAMPLES_PER_AREA), p=areas / areas.sum())
    return np.asarray(np.einsum("ij,ijk->ik", rng.dirichlet([1, 1, 1], len(chosen)), corners[chosen]))


def _share_seen(dust: Array, probes: Array, normals: Array, lamps: Array) -> Array:
    """The share of the lamps' light that reaches each probe. A lamp's length is its strength."""
    seen, total = np.full(len(probes), 1e-3), np.full(len(probes), 1e-3)
    for lamp in lamps:
        toward = unit(lamp)
        sideways = unit(np.cross(toward, [0.1, 1, 0.2]))
        view = np.stack([sideways, np.cross(toward, sideways), toward], 1).astype("f4")
        nearest = np.full(MAP_SIZE**2, -np.inf, "f4")
        np.maximum.at(nearest, *_cells_and_depths(dust @ view))
        cells, depths = _cells_and_depths(probes @ view)
        facing = (normals @ lamp).clip(0)
        seen += facing * (depths > nearest[cells] - 0.018)
        total += facing
    return np.asarray(seen / total)


def _cells_and_depths(points: Array) -> tuple[Array, Array]:
    column, row = ((points[:, axis] * CELLS_PER_UNIT + MAP_SIZE / 2).astype("i4") for axis in (0, 1))
    return column * MAP_SIZE + row, points[:, 2]


def _soften(part: Part, values: Array) -> Array:
    """Blurs over the surface, and across the seams where vertices are doubled."""
    _, first, welded = np.unique(part.points.round(4), axis=0, return_index=True, return_inverse=True)
    blur = neighbour_mean(welded[part.triangles], len(first))
    values = values[first]
    for _ in range(3):
        values = (values + 2 * (blur @ values)) / 3
    return np.asarray(values[welded])
