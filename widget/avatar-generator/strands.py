"""Cards of hair, and the textures of strands and curls on them."""

import numpy as np
from maths import Array, steps, unit
from mesh import Material, Part, lattice, sheet
from PIL import Image, ImageDraw

STRANDS_IN_STRIP = (150, 70, 52, 36, 24, 13, 5, 2)
"""The texture's strips, from solid to stray hairs."""
FORWARD = np.array([0, 0, 1])
CURL_TILES = 4


def card(material: Material, spine: Array, outward: Array, width: Array, color: Array, strip: int) -> Part:
    """A ribbon that is shaded like the hair around it, but turned enough to the customer not to vanish."""
    heading = unit(np.gradient(spine, axis=0))
    sideways = unit(np.cross(heading, unit(outward * np.sign(outward[:, 2].mean() + 0.6) + 0.9 * FORWARD)))
    grid = spine + np.array([-0.5, 0.5])[:, None, None] * sideways * width[:, None]
    uv = lattice(np.array([strip, strip + 1]) / len(STRANDS_IN_STRIP), 0.004 + 0.992 * steps(len(spine)))
    ribbon = sheet(material, grid, color, uv=uv)
    ribbon.normals = unit(outward + np.array([-0.2, 0.2])[:, None, None] * sideways).reshape(-1, 3)
    ribbon.tangents = np.tile(heading, (2, 1))
    return ribbon


def strand_texture(rng: np.random.Generator) -> Array:
    width, height = 3 * 768, 3 * 320
    image = Image.new("LA", (width, height), (150, 0))
    pen, strip_width = ImageDraw.Draw(image), width / len(STRANDS_IN_STRIP)
    for strip, count in enumerate(STRANDS_IN_STRIP):
        # Strands keep company in wisps, which share a shade and draw together at their tips.
        wisps = np.c_[rng.uniform(-0.33, 0.33, 7), rng.uniform(0, 7, 7), rng.uniform(-35, 35, 7)]
        for _ in range(count):
            middle, phase, shade = wisps[rng.integers(len(wisps))]
            down = np.linspace(0.05 * rng.random() ** 2, 1 - 0.22 * rng.random() ** 2, 40)
            x = middle + 0.085 * rng.normal() * (1 - 0.6 * down**2) + 0.05 * np.sin(7 * down + phase)
            x += 0.025 * np.sin(rng.uniform(6, 16) * down + 7 * rng.random())
            path = np.c_[(strip + 0.5 + x.clip(-0.47, 0.47)) * strip_width, down * height]
            grey, thickness = int(np.clip(185 + shade + 28 * rng.normal(), 90, 255)), rng.uniform(5, 9)
            for index in range(len(path) - 1):
                taper = min(1, 0.3 + (len(path) - 2 - index) / 9, 0.5 + index / 3)
                pen.line(path[index : index + 2].ravel().tolist(), (grey, 240), round(thickness * taper))
    return _shrunk(image)


def curl_texture(rng: np.random.Generator) -> Array:
    """Tiles, each a tuft of tight coils."""
    tile = 3 * 80
    image = Image.new("LA", (CURL_TILES * tile,) * 2, (130, 0))
    pen = ImageDraw.Draw(image)
    for corner in lattice(np.arange(CURL_TILES), np.arange(CURL_TILES)).reshape(-1, 2):
        for depth in steps(26):
            turn = rng.uniform(0, 7) + np.linspace(0, rng.uniform(3, 7), 16)
            coil = rng.uniform(0.07, 0.15) * np.c_[np.cos(turn), np.sin(turn)] * rng.uniform(0.6, 1, 2)
            path = (corner + 0.5 + (0.15 * rng.normal(size=2)).clip(-0.32, 0.32) + coil) * tile
            for index in range(len(path) - 1):
                grey = int(90 + depth * (95 + 70 * np.sin(turn[index])))
                pen.line(path[index : index + 2].ravel().tolist(), (grey, 245), 6)
    return _shrunk(image)


def _shrunk(image: Image.Image) -> Array:
    """Few levels keep the PNG small."""
    channels = np.dstack([np.asarray(channel.reduce(3)) for channel in image.split()])
    return np.asarray((channels / 255 * 20).round() / 20)
