"""A smooth shell around the head, without its ears or face, for hair to lie on."""

import numpy as np
from maths import Array, unit
from numpy.typing import ArrayLike
from scipy.interpolate import RBFInterpolator
from scipy.spatial import KDTree
from skin import Skin

CENTRE = np.array([0, 0.15, -0.62])


class Skull:
    def __init__(self, skin: Skin) -> None:
        x, y, z = skin.points.T
        smooth = skin.outside & (skin.region("ears") < 0.02) & (y > -0.85)
        smooth &= (skin.normals * unit(skin.points - CENTRE)).sum(1) > 0.6
        smooth &= (z < -0.25) | (y > 0.22) | (abs(x) > 0.56)
        offsets = skin.points[smooth] - CENTRE
        # The skin has no back, since no one sees it; the brow, turned about, stands in.
        offsets = np.r_[offsets, offsets[offsets[:, 2] > 0.62] * [1, 1, -1.08]]
        offsets = offsets[np.unique((offsets / 0.11).round(), axis=0, return_index=True)[1]]
        self._radius = RBFInterpolator(unit(offsets), np.linalg.norm(offsets, axis=1), smoothing=1e-3)

    def above(self, points: Array, height: ArrayLike) -> Array:
        """The points, moved along their rays from the centre to a height above the scalp."""
        rays = unit(points - CENTRE)
        radius = self._radius(rays.reshape(-1, 3)).reshape(rays.shape[:-1])
        return np.asarray(CENTRE + rays * (radius + np.asarray(height))[..., None])


def above_hairline(points: Array, angles: ArrayLike, heights: ArrayLike) -> Array:
    """How far inside a hairline, which is given by its heights at angles around from the forehead."""
    outline = np.stack([0.75 * np.asarray(angles), np.asarray(heights)], 1)
    curve = np.stack(
        [np.interp(np.linspace(0, len(outline) - 1, 900), range(len(outline)), axis) for axis in outline.T], 1
    )
    around = 0.75 * np.arctan2(abs(points[..., 0]), points[..., 2] - CENTRE[2])
    distance = KDTree(curve).query(np.stack([around, points[..., 1]], -1))[0]
    return np.asarray(distance * np.sign(points[..., 1] - np.interp(around, *outline.T)))
