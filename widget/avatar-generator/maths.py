"""Array helpers. Lengths are decimetres from between the eyes: x to the face's left, y up, z forward."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw
from scipy.fft import irfft2, rfft2
from scipy.interpolate import CubicSpline
from scipy.ndimage import fourier_gaussian

Array = NDArray[Any]
Rgb = tuple[int, int, int]
GAMMA = 2.2
MIRROR = np.array([-1, 1, 1])


def smoothstep(start: ArrayLike, end: ArrayLike, value: ArrayLike) -> Array:
    t: Array = np.clip(np.subtract(value, start) / np.subtract(end, start, dtype="f4"), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def unit(vectors: ArrayLike) -> Array:
    array = np.asarray(vectors)
    return np.asarray(array / (np.linalg.norm(array, axis=-1, keepdims=True) + 1e-12))


def linear(color: Rgb) -> Array:
    return np.asarray((np.array(color) / 255) ** GAMMA)


def mix(first: ArrayLike, second: ArrayLike, share: ArrayLike) -> Array:
    """Blends colours or points, with one share for each."""
    t = np.asarray(share)[..., None]
    start = np.asarray(first, "f4")
    return np.asarray(start + (np.asarray(second, "f4") - start) * t)


def tint(color: ArrayLike, share: ArrayLike) -> Array:
    """A factor that multiplies a colour by `color` where the share is 1."""
    return mix(1, color, share)


def blob(points: Array, centre: ArrayLike, radii: ArrayLike) -> Array:
    """A soft spot, on both sides of the face."""
    folded = np.concatenate([abs(points[..., :1]), points[..., 1:]], -1)
    return np.asarray(np.exp(-(((folded - np.asarray(centre)) / np.asarray(radii)) ** 2).sum(-1)))


def spline(points: ArrayLike, at: Array) -> Array:
    """A smooth curve through the points, sampled from 0 to 1."""
    knots = np.asarray(points, float)
    return np.asarray(CubicSpline(np.linspace(0, 1, len(knots)), knots, bc_type="natural")(at))


def steps(count: int) -> Array:
    return np.linspace(0, 1, count)


def even_directions(count: int) -> Array:
    index = np.arange(count) + 0.5
    y = 1 - 2 * index / count
    angle = index * np.pi * (3 - 5**0.5)
    return np.stack([np.sqrt(1 - y * y) * np.cos(angle), y, np.sqrt(1 - y * y) * np.sin(angle)], 1)


def noise(rng: np.random.Generator, shape: tuple[int, ...], grain: float | tuple[float, float]) -> Array:
    """Tileable noise with a standard deviation of 1."""
    spectrum = fourier_gaussian(rfft2(rng.standard_normal(shape, "f4")), grain, shape[-1])
    field = irfft2(spectrum, shape)
    return np.asarray((field - field.mean()) / field.std())


def sketch(width: int, height: int, draw: Callable[[ImageDraw.ImageDraw, int, int], None]) -> Array:
    """A grey drawing from 0 to 1, made at three times the size for smooth edges."""
    image = Image.new("L", (width * 3, height * 3))
    draw(ImageDraw.Draw(image), width * 3, height * 3)
    return np.asarray(np.asarray(image.reduce(3), "f4") / 255)
