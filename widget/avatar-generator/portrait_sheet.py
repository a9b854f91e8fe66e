"""Packs the 2D face's photographs into one picture."""

from pathlib import Path
from typing import Any

import numpy as np
from maths import Array
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from scipy.ndimage import distance_transform_edt
from studio import UNITS_PER_PIXEL, Box, Weights

WIDTH = 2560
BLEED = 8
"""Pixels kept around what a photograph's triangles cover, for scaling and compression to smear."""
SMALL_SCALE = 0.4
TILE = 80
"""The sheet's height is a multiple of this, so that the small one has the same proportions."""


class Sheet:
    def __init__(self) -> None:
        self._cuttings: list[tuple[Image.Image, dict[str, Any]]] = []

    def add(self, picture: Image.Image, box: Box, triangles: Array, pose: Weights) -> dict[str, Any]:
        """Keeps what the triangles cover. The photograph's `origin` is settled by `save`."""
        corners = (triangles - box[:2]) / UNITS_PER_PIXEL
        left, top = (int(edge) for edge in np.floor(corners.min((0, 1))) - BLEED)
        right, bottom = (int(edge) for edge in np.ceil(corners.max((0, 1))) + BLEED)
        cutting = picture.crop((left, top, right, bottom))
        mask = Image.new("L", cutting.size)
        for triangle in corners - (left, top):
            ImageDraw.Draw(mask).polygon(triangle.ravel().tolist(), fill=255, outline=255)
        cutting.putalpha(
            ImageChops.darker(cutting.getchannel("A"), mask.filter(ImageFilter.MaxFilter(2 * BLEED - 1)))
        )
        origin = [-box[0] - left * UNITS_PER_PIXEL, -box[1] - top * UNITS_PER_PIXEL]
        photo = {"weights": {name: round(weight, 4) for name, weight in pose.items()}, "origin": origin}
        self._cuttings.append((cutting, photo))
        return photo

    def save(self, small: Path, large: Path) -> int:
        """Returns the sheet's width in the mesh's units."""
        sheet = self._packed()
        _bled(sheet).save(large, quality=90, alpha_quality=80, method=5)
        size = (round(sheet.width * SMALL_SCALE), round(sheet.height * SMALL_SCALE))
        _bled(sheet.resize(size, Image.Resampling.HAMMING)).save(
            small, quality=72, alpha_quality=40, method=5
        )
        return WIDTH * UNITS_PER_PIXEL

    def _packed(self) -> Image.Image:
        """The tallest first, each as high up as it fits."""
        skyline = np.full(WIDTH, BLEED)
        sheet = Image.new("RGBA", (WIDTH, sum(cutting.height for cutting, _ in self._cuttings)))
        for cutting, photo in sorted(self._cuttings, key=lambda each: -each[0].height):
            floors = np.lib.stride_tricks.sliding_window_view(skyline, cutting.width).max(1)
            x, y = int(floors.argmin()), int(floors.min())
            sheet.paste(cutting, (x, y))
            skyline[x : x + cutting.width] = y + cutting.height
            photo["origin"] = np.add(photo["origin"], [x * UNITS_PER_PIXEL, y * UNITS_PER_PIXEL]).tolist()
        return sheet.crop((0, 0, WIDTH, -(-int(skyline.max()) // TILE) * TILE))


def opaque(picture: Image.Image) -> Image.Image:
    return _bled(picture).convert("RGB").convert("RGBA")


def _bled(picture: Image.Image) -> Image.Image:
    """Clear pixels take the nearest colour, or compression would darken every edge with their black."""
    pixels = np.array(picture)
    nearest = distance_transform_edt(pixels[..., 3] < 16, return_distances=False, return_indices=True)
    pixels[..., :3] = pixels[tuple(nearest)][..., :3]
    return Image.fromarray(pixels)
