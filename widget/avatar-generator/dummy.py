"""The tailor's dummy that clothes are cut on: a convex torso with set shoulders."""

import numpy as np
from maths import Array, even_directions, unit
from numpy.typing import ArrayLike

CENTRE = np.array([0, -3, -0.8])
NECK_CENTRE = np.array([0, 0, -0.85])
NECK_RADII = (0.51, 0.44)
SECTIONS = (
    # height, half width, front, back
    (-1.58, 0.52, -0.62, -1.34),
    (-1.9, 1.05, -0.38, -1.5),
    (-2.0, 1.58, -0.56, -1.3),
    (-2.4, 1.7, -0.08, -1.56),
    (-2.9, 1.76, 0.14, -1.6),
    (-4.6, 1.86, 0.2, -1.55),
)
SHARPNESS = 90


def _bounding_planes() -> Array:
    angle = np.linspace(0, 2 * np.pi, 64)
    across, forward = np.cos(angle), np.sin(angle)
    rings = [
        np.c_[half_width * across, np.full_like(angle, y), (front + back + (front - back) * forward) / 2]
        for y, half_width, front, back in SECTIONS
    ]
    normals = even_directions(2600)
    return np.asarray(normals / ((np.concatenate(rings) - CENTRE) @ normals.T).max(0)[:, None])


_PLANES = _bounding_planes()


def _reach(points: Array) -> Array:
    """1 on the dummy's surface, less inside it."""
    return np.asarray(
        (((points - CENTRE) @ _PLANES.T).clip(0) ** SHARPNESS).sum(-1) ** (1 / SHARPNESS) / 1.04
    )


def drape(points: Array, height: ArrayLike = 0) -> Array:
    """The points, moved along their rays from the centre to a height above the dummy."""
    rays = unit(points - CENTRE)
    return np.asarray(CENTRE + rays * (1 / _reach(CENTRE + rays) + np.asarray(height))[..., None])


def front(x: float, y: float, height: float = 0) -> tuple[float, float, float]:
    """A point on the chest."""
    depths = np.linspace(-0.8, 0.5, 260)
    line = np.stack(np.broadcast_arrays(x, y, depths), 1)
    return x, y, float(depths[np.argmin(abs(_reach(line) - 1))]) + height
