"""A smooth shell around the head, without its ears or face, for hair to lie on."""

import numpy as np
from maths import Array, unit
from numpy.typing import ArrayLike
from scipy.interpolate import RBFInterpolator
from skin import Skin

CENTRE = np.array([0, 0.15, -0.62])


class Skull:
    def __init__(self, skin: Skin) -> None:
        x, y, z = skin.points.T
        smooth = skin.outer_head & (skin.region("ears") < 0.02) & (y > -0.85)
        smooth &= (skin.normals * unit(skin.points - CENTRE)).sum(1) > 0.6
        smooth &= (z < -0.25) | (y > 0.22) | (abs(x) > 0.56)
        offsets = skin.points[smooth] - CENTRE
        offsets = offsets[np.unique((offsets / 0.11).round(), axis=0, return_index=True)[1]]
        self._radius = RBFInterpolator(unit(offsets), np.linalg.norm(offsets, axis=1), smoothing=1e-3)

    def above(self, points: Array, height: ArrayLike) -> Array:
        """The points, moved along their rays from the centre to a height above the scalp."""
        rays = unit(points - CENTRE)
        radius = self._radius(rays.reshape(-1, 3)).reshape(rays.shape[:-1])
        return np.asarray(CENTRE + rays * (radius + np.asarray(height))[..., None])
