"""The head and neck: a smooth mesh with the ARKit shapes, and its broad colours."""

from dataclasses import dataclass

import numpy as np
from figure import Figure
from maths import Array, blob, linear, mix, smoothstep, tint
from mesh import Material, Part, neighbour_mean, triangulate, vertex_normals
from scipy.sparse.csgraph import connected_components
from subdivision import subdivide

PLAIN_TEXEL = 0.002
"""Everything but the head takes its texture from this corner."""


@dataclass
class Chart:
    """The head laid flat for painting, with most of the room given to the face."""

    uv: Array
    points: Array
    source_uv: Array


class Skin:
    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        source = figure.source
        x, y, z = figure.points[source.quads["body"]].mean(1).T
        shown = (y > -2.6) & (abs(x) < np.interp(y, [-2.5, -1.7, -1.4], [0.3, 0.62, 1]))
        shown &= (y > -1.6) | (z > -0.95)
        self._fine = subdivide(source.quads["body"][shown], len(figure.points))
        self._fine_uv = subdivide(source.uv_quads[shown], len(source.uv))
        self.points = self._fine.matrix @ figure.points
        self._triangles = triangulate(self._fine.quads)
        self._blur = neighbour_mean(self._triangles, len(self.points))
        self.normals = vertex_normals(self.points, self._triangles)

        # A vertex on a seam has several texture coordinates, so those are the vertices that get written.
        self._source_uv = self._fine_uv.matrix @ source.uv
        uv_triangles = triangulate(self._fine_uv.quads)
        self._vertex_of_uv = np.zeros(len(self._source_uv), int)
        self._vertex_of_uv[uv_triangles] = self._triangles
        self._used_uv = np.unique(uv_triangles)
        _, island = connected_components(neighbour_mean(uv_triangles, len(self._source_uv)))
        nose = self._used_uv[np.argmax(self.points[self._vertex_of_uv[self._used_uv], 2])]
        self._on_head = island == island[nose]
        self.outer_head = np.zeros(len(self.points), bool)
        self.outer_head[self._vertex_of_uv[self._on_head]] = True
        self.chart = self._flatten_head()

    def region(self, name: str) -> Array:
        share = np.zeros(len(self.points))
        uv = self._source_uv[self._used_uv]
        share[self._vertex_of_uv[self._used_uv]] = self._figure.source.mask(name, uv)
        return share

    def part(self, texture: Array, roughness: Array) -> Part:
        material = Material(
            "skin",
            specular=1,
            texture=texture,
            roughness_texture=roughness,
            follows="both",
            casts_shadow=True,
            takes_shadow=(0.5, 0.72, 0.8),
        )
        kept, triangles = np.unique(self._fine_uv.triangles(self._edges_that_show()), return_inverse=True)
        vertices = self._vertex_of_uv[kept]
        uv = np.full_like(self._source_uv, PLAIN_TEXEL)
        uv[self._on_head] = self.chart.uv
        morphs = [self._fine.matrix @ morph for morph in self._figure.morphs]
        return Part(
            material,
            self.points[vertices],
            triangles.reshape(-1, 3),
            self.normals[vertices],
            np.c_[self._colors()[vertices], np.ones(len(vertices))],
            uv[kept],
            np.stack([morph[vertices] for morph in morphs]),
            np.stack([self._normal_morph(morph)[vertices] for morph in morphs]),
        )

    def _flatten_head(self) -> Chart:
        source_uv = self._source_uv[self._on_head]
        points = self.points[self._vertex_of_uv[self._on_head]]
        bridge = source_uv[np.argmin(np.linalg.norm(points - [0, -0.15, 0.33], axis=1))]
        warped = np.arcsinh((source_uv - bridge) / 0.05)
        return Chart(0.01 + 0.98 * (warped - warped.min(0)) / np.ptp(warped, axis=0), points, source_uv)

    def _edges_that_show(self) -> Array:
        """Edges that are long or curved, and that face the customer."""
        ring = self.points[self._fine.rings]
        start, middle = ring[:, ::2], ring[:, 1::2]
        end = np.roll(start, -1, 1)
        bend = np.linalg.norm(middle - (start + end) / 2, axis=-1)
        coarse = (bend > 0.0045) | (np.linalg.norm(end - start, axis=-1) > 0.085)
        outside = self.outer_head[self._fine.rings[:, 1::2]] | (middle[..., 1] < -1)
        return np.asarray(coarse & outside & (middle[..., 2] > -0.95) & (middle[..., 1] < 0.75))

    def _normal_morph(self, morph: Array) -> Array:
        change = 0.8 * (vertex_normals(self.points + morph, self._triangles) - self.normals)
        change = self._blur @ (self._blur @ change)
        return np.asarray(change * smoothstep(0.008, 0.024, abs(change).max(1))[:, None])

    def _colors(self) -> Array:
        look, points = self._figure.look, self.points
        x, y, z = abs(points[:, 0]), points[:, 1], points[:, 2]
        blush = 0.35 + 0.35 * look.make_up
        colors = linear(look.skin) * tint(
            [1, 0.76, 0.8], blush * blob(points, [0.43, -0.3, 0.1], [0.2, 0.17, 0.3])
        )
        colors *= tint([1, 0.82, 0.82], 0.6 * blob(points, [0, -0.3, 0.42], [0.13, 0.1, 0.2]))
        colors *= tint([0.98, 0.84, 0.82], self.region("ears"))
        colors *= tint([0.92, 0.87, 0.86], smoothstep(0.4, 0.72, x) * smoothstep(-1.2, -0.8, y))
        colors *= tint([1.05, 1.08, 1.1], blob(points, [0.26, -0.16, 0.17], [0.15, 0.07, 0.2]))
        colors *= tint([0.88, 0.82, 0.8], blob(points, [0.105, -0.15, 0.24], [0.04, 0.16, 0.3]))
        lips = points[self.region("lips") > 0.5]
        corner = lips[np.argmax(lips[:, 0])] + [0.004, 0, -0.01]
        colors *= tint([0.55, 0.36, 0.36], blob(points, corner, [0.028, 0.018, 0.06]))

        lining = ~self.outer_head & (x < 0.55) & (z > -0.72)
        mouth = (lining & (y > -1.1) & (self.region("inside-mouth") > 0.3)).astype(float)
        for _ in range(7):
            mouth = np.maximum(mouth, 1.3 * (self._blur @ mouth)).clip(0, 1)
        depth = smoothstep(0.04, -0.12, z - self._figure.mouth[2])
        colors = mix(colors, linear((150, 76, 78)) * (1 - 0.94 * depth)[:, None], mouth)
        return mix(colors, linear(look.skin) * [0.9, 0.55, 0.65], lining & (y > -0.2))
