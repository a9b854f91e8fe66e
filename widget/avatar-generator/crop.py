"""Close-cropped curls that fade at the sides: thousands of tufts, each on a small card."""

import numpy as np
from maths import Array, Rgb, even_directions, linear, smoothstep, unit
from mesh import Material, Part, surface, triangulate
from skull import CENTRE, Skull, above_hairline
from strands import CURL_TILES, FORWARD, curl_texture

LENGTH = 0.12
TUFTS_ON_A_SPHERE = 18_000
HAIRLINE_ANGLES = (0, 0.4, 0.68, 0.8, 0.9, 1.12, 1.27, 1.42, 1.52, 1.85, 2.2, np.pi)
HAIRLINE_HEIGHTS = (0.63, 0.62, 0.57, 0.48, 0.34, 0.16, -0.2, -0.2, 0.1, 0.08, -0.35, -0.55)
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


class Crop:
    root_length = 0.022
    parting: float | None = None

    def __init__(self, skull: Skull, color: Rgb, rng: np.random.Generator) -> None:
        self._skull, self._color, self._rng = skull, linear(color), rng

    def cover(self, points: Array) -> Array:
        fade = 0.74 + 0.26 * smoothstep(-0.15, 0.3, points[..., 1])
        return np.asarray(smoothstep(-0.06, 0.045, _inside(points)) * fade)

    def flow(self, points: Array) -> Array:
        return np.broadcast_to([0, -1, -0.3], points.shape)

    def parts(self) -> list[Part]:
        rng = self._rng
        rays = even_directions(TUFTS_ON_A_SPHERE)
        rays = unit(rays + 0.012 * rng.normal(size=rays.shape))
        scalp = self._skull.above(CENTRE + rays[(rays[:, 2] > -0.45) & (rays[:, 1] > -0.05)], 0)
        scalp = scalp[
            (_inside(scalp) > 0.035) & (rng.random(len(scalp)) < smoothstep(0.25, 0.55, scalp[:, 1]))
        ]
        count, outward = len(scalp), unit(scalp - CENTRE)
        fullness = smoothstep(0, 0.2, _inside(scalp)) * (0.04 + 0.96 * smoothstep(0.36, 1, scalp[:, 1]))
        waves = 22 * unit(rng.normal(size=(3, 14)).T).T
        lumps = np.sin(scalp @ waves + rng.uniform(0, 7, 14)).sum(1) / 2.6
        level = rng.uniform(0.45, 1, count) + 0.05 * lumps
        centres = scalp + outward * (0.002 + LENGTH * fullness * level)[:, None]

        facing = unit(outward + 1.1 * FORWARD)
        sideways = unit(np.cross([0, 1, 0] + 0.35 * rng.normal(size=(count, 3)), facing))
        axes = np.stack([sideways, np.cross(facing, sideways)], 1)
        corners = (
            centres[:, None]
            + CORNERS
            @ axes
            * (0.02 + 0.006 * smoothstep(0.3, 0.7, scalp[:, 1]) + 0.033 * fullness)[:, None, None]
        )
        uv = (rng.integers(CURL_TILES, size=(count, 1, 2)) + (CORNERS + 1) / 2) / CURL_TILES
        color = self._color * (level**1.5 * np.exp(0.2 * rng.normal(size=count) + 0.85))[:, None, None]
        # The customer looks from the front, so one back-to-front order serves every frame.
        quads = np.arange(4 * count).reshape(-1, 4)[np.argsort(centres[:, 2] + 0.1 * level)]
        triangles = np.stack(np.split(triangulate(quads), 2), 1).reshape(-1, 3)
        material = Material(
            "hair", "hair", 0.7, 0.35, curl_texture(rng), blended=True, double_sided=True, shadows="hair"
        )
        tufts = surface(material, corners, triangles, color, uv=uv)
        tufts.normals = np.repeat(unit(outward + 0.2 * rng.normal(size=(count, 3))), 4, 0)
        tufts.tangents = unit(np.cross(tufts.normals, rng.normal(size=(4 * count, 3))))
        return [tufts]


def _inside(points: Array) -> Array:
    return above_hairline(points, HAIRLINE_ANGLES, HAIRLINE_HEIGHTS)
