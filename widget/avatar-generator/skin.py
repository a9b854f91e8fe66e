"""The head and neck: a smooth mesh with the ARKit shapes, laid flat for painting."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from figure import Figure
from maths import Array, blob, mix, smoothstep, spline
from mesh import Material, Part, neighbour_mean, triangulate, vertex_normals
from scipy import sparse
from scipy.sparse.csgraph import connected_components, depth_first_order, dijkstra
from scipy.sparse.linalg import spsolve
from subdivision import subdivide

Opening = Literal["left eye", "right eye", "mouth"]
AXIS_Z = -0.65
FLATTENING_POSE = {"jawOpen": 0.2, "eyeBlinkLeft": 0.3, "eyeBlinkRight": 0.3}


class Skin:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        source = figure.source
        x, y, z = figure.points[source.quads["body"]].mean(1).T
        shown = (y > figure.look.tailoring.lowest_skin) & (abs(x) < np.interp(y, [-1.5, -1.1], [0.72, 1]))
        shown &= z > -1.2 - 0.25 * smoothstep(0.4, 0.9, y)
        self._fine = subdivide(source.quads["body"][shown], len(figure.points))
        self.points = self._fine.matrix @ figure.points
        self.morphs = np.stack([self._fine.matrix @ morph for morph in figure.morphs])
        self.triangles = triangulate(self._fine.quads)
        self._edges = neighbour_mean(self._fine.quads, len(self.points))
        self.normals = vertex_normals(self.points, self.triangles)

        fine_uv = subdivide(source.uv_quads[shown], len(source.uv))
        self._source_uv = np.zeros((len(self.points), 2))
        self._source_uv[self._fine.quads] = (fine_uv.matrix @ source.uv)[fine_uv.quads]
        # In the base mesh's layout, the linings of the mouth and of the eyes are islands of their own.
        island = connected_components(neighbour_mean(fine_uv.quads, fine_uv.matrix.shape[0]))[1]
        eye = figure.centre("joint-l-eye") - [0, 0, 0.15]
        inside: dict[Opening, Array] = {"left eye": eye, "right eye": eye * [-1, 1, 1]}
        inside["mouth"] = figure.mouth + np.array([0, 0.2, -0.35])
        self.rings = {name: self._rings(island[fine_uv.quads[:, 0]], at) for name, at in inside.items()}
        """For each opening, the edge loop that each vertex is on: 0 at its rim, and negative inside."""
        self.eye_rings = np.minimum(self.rings["left eye"], self.rings["right eye"])
        self.outside = (self.eye_rings >= 0) & (self.rings["mouth"] >= 0) & (self._edges.sum(1) > 0)
        self.uv = self._flatten()

    def region(self, name: str) -> Array:
        return self.figure.source.mask(name, self._source_uv)

    def hollowness(self, reach: int) -> Array:
        """How far each vertex lies below its surroundings, `reach` blurs wide. Ridges are negative."""
        blurred = self.points
        for _ in range(reach):
            blurred = self._edges @ blurred
        return np.asarray(((blurred - self.points) * self.normals).sum(1))

    def posed(self, pose: dict[str, float]) -> Array:
        weights = [pose.get(name, 0) for name in self.figure.source.arkit_shapes]
        return np.asarray(self.points + np.tensordot(weights, self.morphs, 1))

    def edges_of(self, opening: Opening, ring: int, along: Array) -> Callable[[Array], Array]:
        """Finds a ring's upper and lower edge, from the nose or the right, among any pose's points."""
        vertices = np.flatnonzero(self.rings[opening] == ring)
        loop = vertices[depth_first_order(self._edges[vertices][:, vertices], 0, directed=False)[0]]
        x = self.points[loop, 0] * (-1 if opening == "right eye" else 1)
        loop, turn = np.roll(loop, -x.argmin()), (x.argmax() - x.argmin()) % len(loop)
        halves = [loop[: turn + 1], np.r_[loop[0], loop[: turn - 1 : -1]]]
        opened = self.posed({"jawOpen": 0.3})
        halves.sort(key=lambda half: -opened[half, 1].mean())
        samplers = []
        for half in halves:
            travelled = np.r_[0, np.linalg.norm(np.diff(self.points[half], axis=0), axis=1).cumsum()]
            places = np.interp(along, travelled / travelled[-1], np.linspace(0, 1, len(half)))
            samplers.append((half, spline(np.eye(len(half)), places)))
        return lambda points: np.stack([sampler @ points[half] for half, sampler in samplers])

    def morphs_of(self, build: Callable[[Array], Array]) -> Array:
        """The morphs of something that is built from the skin's points."""
        rest = build(self.points)
        return np.stack([(build(self.points + morph) - rest).reshape(-1, 3) for morph in self.morphs])

    def part(self, material: Material) -> Part:
        kept, triangles = np.unique(self._fine.triangles(self._edges_that_show()), return_inverse=True)
        return Part(
            material,
            self.points[kept],
            triangles.reshape(-1, 3),
            self.normals[kept],
            np.c_[self._mouth_shade()[kept], np.ones(len(kept))],
            self.uv[kept],
            self.morphs[:, kept],
            np.stack([self._normal_morph(morph)[kept] for morph in self.morphs]),
            wrinkles=self._wrinkle_zones()[kept],
        )

    def _rings(self, island_of_quad: Array, inside: Array) -> Array:
        quads = self._fine.quads
        nearest = np.linalg.norm(self.points[quads[:, 0]] - inside, axis=1).argmin()
        lining = island_of_quad == island_of_quad[nearest]
        rim = np.intersect1d(quads[lining], quads[~lining])
        rings = dijkstra(self._edges, indices=rim, unweighted=True, min_only=True).clip(0, 99)
        rings[np.unique(quads[lining])] *= -1
        return np.asarray(rings)

    def _flatten(self) -> Array:
        """Unrolls a cylinder, with most room for the face, and relaxes whatever overhangs."""
        points = self.posed(FLATTENING_POSE)
        x, y, z = (points - [0, 0, AXIS_Z]).T
        radius = np.hypot(x, z) + 1e-9
        height = y + 0.7 * (0.9 - radius) * smoothstep(0.4, 1, y)
        around = np.arctan2(x, z + 0.5 * smoothstep(-0.8, -1.3, y) + 0.8 * smoothstep(0.6, 1.1, y))
        unrolled = np.arcsinh(np.stack([around / 0.8, (height + 0.5) / 1.5], 1))
        facing = (self.normals[:, 0] * x + self.normals[:, 2] * z) / radius
        held = smoothstep(0.45, 0.9, np.maximum(facing, y)) * self.outside * (self.region("ears") < 0.02)
        pull = sparse.diags_array(0.15 * held + 1e-7)
        uv = spsolve((sparse.eye_array(len(x)) - self._edges + pull).tocsc(), pull @ unrolled)
        low, high = uv[self.outside].min(0), uv[self.outside].max(0)
        return np.asarray((0.004 + 0.992 * (uv - low) / (high - low)).clip(0, 1))

    def _edges_that_show(self) -> Array:
        """Edges that are long or curved, and that face the customer."""
        ring = self.points[self._fine.rings]
        start, middle = ring[:, ::2], ring[:, 1::2]
        end = np.roll(start, -1, 1)
        bend = np.linalg.norm(middle - (start + end) / 2, axis=-1)
        coarse = (bend > 0.0016) | (np.linalg.norm(end - start, axis=-1) > 0.045)
        vertices = self._fine.rings[:, 1::2]
        coarse |= abs(self.rings["mouth"][vertices] - 2) <= 4
        seen = (self.eye_rings[vertices] > 0) & (self.rings["mouth"][vertices] > -3)
        return np.asarray(coarse & seen & (middle[..., 2] > -1) & (middle[..., 1] < 0.8))

    def _normal_morph(self, morph: Array) -> Array:
        change = 0.9 * (vertex_normals(self.points + morph, self.triangles) - self.normals)
        change = self._edges @ (change + self._edges @ change) / 2
        return np.asarray(change * smoothstep(0.007, 0.02, abs(change).max(1))[:, None])

    def _mouth_shade(self) -> Array:
        """Little light gets past the lips."""
        depth = smoothstep(1, -7, self.rings["mouth"])
        return mix(1, [0.035, 0.018, 0.018], depth**0.6)

    def _wrinkle_zones(self) -> Array:
        """Where a smile, raised brows and a frown each crease the skin."""
        forehead = smoothstep(
            0.14, 0.26, self.points[:, 1] + 0.2 * smoothstep(0.3, 0.1, abs(self.points[:, 0]))
        )
        frown = smoothstep(0.2, 0.5, blob(self.points, [0, 0.14, 0.25], [0.14, 0.17, 0.4]))
        return np.stack([(1 - forehead) * (1 - frown), forehead * (1 - frown), frown], 1)
