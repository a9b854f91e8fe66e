"""Brushes for textures: lines and folds along curves, hairs, and the encoding of relief."""

from collections.abc import Callable, Sequence

import numpy as np
from maths import Array, sketch, spline, steps, unit
from mesh import tangents_around
from PIL import ImageDraw
from raster import Raster
from scipy.spatial import KDTree

Curve = Sequence[tuple[float, float]] | Array


def _along(x: Array, y: Array, curve: Curve, width: float, profile: Callable[[Array], Array]) -> Array:
    """A profile of the signed distance in widths from a curve, fading toward the curve's ends."""
    line = spline(curve, steps(80))
    (left, bottom), (right, top) = line.min(0) - 3 * width, line.max(0) + 3 * width
    near = (x > left) & (x < right) & (y > bottom) & (y < top)
    points = np.stack([x[near], y[near]], 1)
    index = KDTree(line).query(points)[1]
    stride = np.gradient(line, axis=0)[index]
    offset, heading = points - line[index], unit(stride)
    across = heading[:, 0] * offset[:, 1] - heading[:, 1] * offset[:, 0]
    progress = (index + (offset * heading).sum(1) / np.linalg.norm(stride, axis=1)) / (len(line) - 1)
    painted = np.zeros_like(x)
    painted[near] = profile(across / width) * np.sin(np.pi * progress.clip(0, 1)).clip(0) ** 1.2
    return painted


def line(x: Array, y: Array, curve: Curve, width: float) -> Array:
    return _along(x, y, curve, width, lambda across: np.exp(-(across**2)))


def fold(x: Array, y: Array, curve: Curve, width: float) -> Array:
    """A ridge on the curve's left, and a valley on its right."""
    return _along(x, y, curve, width, lambda across: 2.3 * across * np.exp(-(across**2)))


def relief_map(slopes: Array, third: Array | None = None) -> Array:
    """A normal map from the slopes of a height. Blue can carry a change of brightness instead."""
    tilt = (-slopes).clip(-1, 1)
    blue = np.sqrt((1 - (tilt**2).sum(-1)).clip(0)) if third is None else third
    return np.asarray((np.dstack([tilt, blue]) / 2 + 128 / 255).clip(0, 1))


def tile_slopes(height: Array) -> Array:
    return np.dstack([(np.roll(height, -1, axis) - np.roll(height, 1, axis)) / 2 for axis in (1, 0)])


def halved(image: Array) -> Array:
    return np.asarray((image[::2, ::2] + image[1::2, ::2] + image[::2, 1::2] + image[1::2, 1::2]) / 4)


class Canvas:
    """A texture on a curved surface. Lengths and directions are those of the model."""

    def __init__(self, raster: Raster, points: Array, normals: Array) -> None:
        self.spread = raster.spread
        self.points = raster.spread(points)
        down, across = np.gradient(self.points, axis=(0, 1))
        aa, ad, dd = (np.einsum("...i,...i", a, b) for a, b in ((across,) * 2, (across, down), (down,) * 2))
        self._area = np.sqrt((aa * dd - ad**2).clip(0))
        scale = (1 / (self._area**2 + 1e-14))[..., None]
        aa, ad, dd = aa[..., None], ad[..., None], dd[..., None]
        self._to_texels = np.stack([(dd * across - ad * down) * scale, (aa * down - ad * across) * scale], -2)
        tangents = tangents_around(points, normals)
        frame = np.stack([raster.spread(tangents), raster.spread(np.cross(normals, tangents))], -1)
        self._frame_in_texels = self._to_texels @ frame

    def slopes(self, height: Array) -> Array:
        down, across = np.gradient(height)
        frame = self._frame_in_texels
        return np.asarray(across[..., None] * frame[..., 0, :] + down[..., None] * frame[..., 1, :])

    def hairs(
        self,
        rng: np.random.Generator,
        density: Array,
        flow: Callable[[Array], Array],
        length: float,
        unruliness: float,
    ) -> Array:
        """Cover from 0 to 1 by tapering hairs, `density` to a unit of area, that lie along a flow."""
        roots = np.nonzero(rng.random(density.shape, "f4") < density * self._area.clip(0, 3e-5))
        points, to_texels = self.points[roots], self._to_texels[roots]
        stride = length / 3 * rng.uniform(0.55, 1.25, (len(points), 1))
        stray = unruliness * rng.normal(size=points.shape)
        path = [np.stack(roots[::-1], 1) + rng.random((len(points), 2))]
        for _ in range(3):
            step = stride * unit(unit(flow(points)) + stray)
            path.append(path[-1] + np.einsum("nij,nj->ni", to_texels, step).clip(-25, 25))
            points, stray = points + step, stray + 0.6 * unruliness * rng.normal(size=points.shape)
        shades = np.sort(rng.integers(150, 256, len(points)))

        def draw(pen: ImageDraw.ImageDraw, _width: int, _height: int) -> None:
            for hair, shade in zip((3 * np.stack(path, 1)).reshape(-1, 8).tolist(), shades, strict=True):
                pen.line(hair[:6], fill=int(shade), width=3)
                pen.line(hair[4:], fill=int(shade), width=2)

        return sketch(density.shape[1], density.shape[0], draw)
