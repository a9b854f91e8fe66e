"""Bakes how much of each lamp every vertex sees, so that the browser need compute no shadows."""

import json
from pathlib import Path

import numpy as np
from maths import Array, blob, even_directions, unit
from mesh import Part, neighbour_mean

LAMPS = json.loads((Path(__file__).parent / "../src/avatar/solid/lamps.json").read_text())
BAKING_POSE = {"jawOpen": 0.08, "eyeBlinkLeft": 0.3, "eyeBlinkRight": 0.3}
"""Lips and lids are ajar, or they would be dark when they part."""
SAMPLES_PER_AREA = {"solid": 16_000, "hair": 1900}
"""Hair is sampled thinly, and so lets some light through."""
CELLS_PER_UNIT = 70
MAP_SIZE = 800
SOFTNESS = {"solid": 0.012, "hair": 0.075}
"""How far behind the nearest surface the light has fallen to a third."""


def bake_shadows(parts: list[Part], shapes: list[str], rng: np.random.Generator) -> None:
    pose = np.array([BAKING_POSE.get(name, 0) for name in shapes])
    parts = [part for part in parts if part.material.shadows]
    dust, probes, softness = [], [], []
    for part in parts:
        kind = part.material.shadows or "solid"
        points = part.points if part.morphs is None else part.points + np.tensordot(pose, part.morphs, 1)
        dust.append(_scatter(points[part.triangles], SAMPLES_PER_AREA[kind], rng))
        probes.append(points + 0.016 * part.normals)
        softness.append(np.full(len(points), SOFTNESS[kind]))
    normals = np.concatenate([part.normals for part in parts])
    scene = _Scene(np.concatenate(dust), np.concatenate(probes), normals, np.concatenate(softness))

    sky = even_directions(90)
    sky = sky[sky[:, 2] > -0.35]
    ambient = (scene.share_seen(sky * (1 + 0.4 * sky[:, 1:2] + 0.5 * sky[:, 2:])) / 0.96).clip(0, 1) ** 1.2
    key, rim = (
        scene.share_seen(_softbox(name, size, count))
        for name, size, count in (("key", 0.34, 40), ("rim", 0.3, 10))
    )
    # Some light always bounces in, and deep eye sockets look tired.
    lift = 0.08 + 0.34 * blob(scene.probes, [0.27, 0.04, 0.15], [0.22, 0.13, 0.3])
    light = np.stack([ambient + lift * (1 - ambient), key + 1.3 * lift * ambient * (1 - key), rim], 1)

    starts = np.cumsum([len(part.points) for part in parts[:-1]])
    for part, seen in zip(parts, np.split(light, starts), strict=True):
        ambient, key, rim = _soften(part, seen, 2).T
        part.light = np.stack([ambient, key, np.minimum(_soften(part, key, 14), key + 0.2), rim], 1)


def _softbox(lamp: str, size: float, count: int) -> Array:
    return unit(unit(LAMPS[lamp]["toward"]) + size * even_directions(count))


def _scatter(corners: Array, per_area: int, rng: np.random.Generator) -> Array:
    """Points spread evenly over triangles."""
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1) / 2
    chosen = np.searchsorted(areas.cumsum(), np.arange(0, areas.sum() - 1e-6, 1 / per_area))
    return np.asarray(np.einsum("ij,ijk->ik", rng.dirichlet([1, 1, 1], len(chosen)), corners[chosen]))


class _Scene:
    """Dust that casts shadows, and probes that take them."""

    def __init__(self, dust: Array, probes: Array, normals: Array, softness: Array) -> None:
        self._dust, self.probes, self._normals, self._softness = (
            dust.T.astype("f4"),
            probes,
            normals,
            softness,
        )

    def share_seen(self, lamps: Array) -> Array:
        """The share of the lamps' light that reaches each probe. A lamp's length is its strength."""
        seen, total = np.zeros(len(self.probes)), np.zeros(len(self.probes))
        for lamp in lamps:
            toward = unit(lamp)
            sideways = unit(np.cross(toward, [0.1, 1, 0.2]))
            view = np.stack([sideways, np.cross(toward, sideways), toward]).astype("f4")
            nearest = np.full(MAP_SIZE**2, -np.inf, "f4")
            np.maximum.at(nearest, *_cells_and_depths(view @ self._dust))
            cells, depths = _cells_and_depths(view @ self.probes.T)
            weight = (self._normals @ lamp).clip(0) + 0.003
            seen += weight * np.exp(-(nearest[cells] - depths - 0.006).clip(0) / self._softness)
            total += weight
        return np.asarray(seen / total)


def _cells_and_depths(points: Array) -> tuple[Array, Array]:
    column, row = (points[:2] * CELLS_PER_UNIT + MAP_SIZE / 2).astype("i4")
    return column * MAP_SIZE + row, points[2]


def _soften(part: Part, values: Array, passes: int) -> Array:
    blur = neighbour_mean(part.triangles, len(part.points))
    for _ in range(passes):
        values = (values + 2 * (blur @ values)) / 3
    return values
