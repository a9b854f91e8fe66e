"""Makes a preset's 2D face from its model: a mesh, and a sheet of photographs in two sizes."""

import argparse
import hashlib
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from maths import Array
from PIL import Image
from portrait_layers import MARGIN, Layer, Layers, around
from portrait_mesh import Tracks
from portrait_sheet import Sheet, opaque
from portrait_view import Grid
from scipy.ndimage import distance_transform_edt
from studio import UNITS_PER_PIXEL, Box, Studio, Surface, Weights, studio_for

PRESETS = Path(__file__).parent.parent / "src/avatar/presets"
BELOW_THE_FRAME = 0.09
"""In heads. A lean or a breath lifts this much more of the chest into view."""
DEEPEST_REVEAL = 200
"""No turn uncovers what lies farther than this behind a nearer layer's edge."""
MOVE_STEP = 3

Json = dict[str, Any]


class Portrait:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._neutral = studio.poses["mouth"]["neutral"]
        self._bottom = (studio.bust["height"] - studio.bust["top"] + BELOW_THE_FRAME) * studio.head
        self._grid = Grid(self._box_of(studio.surfaces), UNITS_PER_PIXEL)
        self._layers = Layers(studio, self._grid)
        self._covered = np.zeros(self._grid.shape)
        self._points: list[Array] = []
        self._moves: dict[str, dict[int, Array]] = defaultdict(dict)
        self._drawn: list[Json] = []
        self.sheet = Sheet()
        for layer in self._layers.all:
            self._add(layer)

    def mesh(self) -> Json:
        moves = {name: _sparse(move) for name, move in self._moves.items()}
        return {"points": _whole(np.array(self._points)), "moves": moves, "layers": self._drawn}

    def _add(self, layer: Layer) -> None:
        box = self._box_of(layer.shown)
        picture = Image.new("RGBA", self._grid.shape[::-1])
        corner = _whole(np.subtract(box[:2], self._grid.box[:2]) / UNITS_PER_PIXEL)
        picture.paste(self._photograph(layer, self._neutral, box), (corner[0], corner[1]))
        alpha = np.asarray(picture)[..., 3] / 255
        hidden = distance_transform_edt(self._covered > 0.98) * UNITS_PER_PIXEL > DEEPEST_REVEAL
        self._covered += (1 - self._covered) * alpha
        tracks, triangles = self._layers.mesh(layer, (alpha > 0.01) & ~hidden)
        if layer is self._layers.eyeballs:
            picture = opaque(picture)
        photo = self.sheet.add(picture, self._grid.box, tracks.at(self._neutral)[triangles], self._neutral)

        first = len(self._points)
        patches = []
        for region, cover in tracks.covers.items():
            percent = (100 * cover).round()
            photos = self._patches(layer, region, tracks, triangles[percent[triangles].any(1)])
            photos["neutral"] = photo
            patches.append({"region": region, "photos": photos, "cover": [0] * first + _whole(percent)})
        self._drawn.append({"triangles": _whole(triangles + first), "photo": photo, "patches": patches})
        self._points.extend(tracks.points)
        for name, move in tracks.moves.items():
            self._moves[name].update(enumerate(move, first))

    def _patches(self, layer: Layer, region: str, tracks: Tracks, triangles: Array) -> Json:
        photos = {}
        for name, pose in self._studio.poses[region].items():
            if name != "neutral":
                corners = tracks.at(pose)[triangles]
                box = around(corners.reshape(-1, 2), MARGIN)
                photos[name] = self.sheet.add(self._photograph(layer, pose, box), box, corners, pose)
        return photos

    def _photograph(self, layer: Layer, pose: Weights, box: Box) -> Image.Image:
        return self._studio.photograph(pose, box, layer.shown, layer.holdouts, layer.depths)

    def _box_of(self, surfaces: list[Surface]) -> Box:
        points = np.concatenate([each.points[:, :2] for each in surfaces])
        return around(np.minimum(points, [np.inf, self._bottom - 2 * MARGIN]), 2 * MARGIN)


def make(model: Path) -> None:
    with studio_for(model) as studio:
        portrait = Portrait(studio)
    width = portrait.sheet.save(
        small=model.with_suffix(".small.webp"), large=model.with_suffix(".large.webp")
    )
    mesh = {"model": hashlib.sha256(model.read_bytes()).hexdigest(), "sheetWidth": width, **portrait.mesh()}
    model.with_suffix(".mesh.json").write_text(json.dumps(mesh, separators=(",", ":")) + "\n")
    for path in sorted(model.parent.glob(f"{model.stem}.*.*")):
        print(f"{path}: {path.stat().st_size:,} bytes")


def _sparse(move: dict[int, Array]) -> list[int]:
    """Coarse moves and small gaps, since they compress to half as much."""
    steps = (np.array(list(move.values())) / MOVE_STEP).round()
    moved = steps.any(1)
    return _whole(np.c_[np.diff(np.array(list(move))[moved], prepend=0), MOVE_STEP * steps[moved]])


def _whole(numbers: Array) -> list[int]:
    return [round(number) for number in numbers.ravel().tolist()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, nargs="*", help="GLB files; by default every preset")
    for model in parser.parse_args().models or sorted(PRESETS.glob("*.glb")):
        make(model)


if __name__ == "__main__":
    main()
