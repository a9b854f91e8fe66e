"""Measures and photographs a model in Chromium with the widget's own renderer, so that 2D and 3D agree.

Lengths are the 2D mesh's units, from the jaw: x to the right of the picture, y down, z toward the camera.
"""

import base64
import io
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from maths import Array
from PIL import Image
from playwright.sync_api import Page, sync_playwright

HERE = Path(__file__).parent
UNITS_PER_PIXEL = 4
SUPERSAMPLING = 1.5

Weights = dict[str, float]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""


@dataclass(eq=False)
class Surface:
    """One of the model's meshes as the camera sees it. Turns and shapes say how far each point moves."""

    name: str
    transparent: bool
    triangles: Array
    points: Array
    turns: dict[str, Array]
    shapes: dict[str, Array]


def posed(points: Array, shapes: dict[str, Array], weights: Weights) -> Array:
    return points + sum(weight * shapes[name] for name, weight in weights.items() if name in shapes)


class Studio:
    def __init__(self, page: Page, model: Path) -> None:
        self._page = page
        url = "data:model/gltf-binary;base64," + base64.b64encode(model.read_bytes()).decode()
        survey = page.evaluate("(url) => studio.open(url)", url)
        self.head: int = survey["unitsPerHead"]
        self.bust: dict[str, float] = survey["bust"]
        self.poses: dict[str, dict[str, Weights]] = survey["photos"]
        self.surfaces = [_surface(**surface) for surface in survey["surfaces"]]

    def photograph(
        self,
        weights: Weights,
        box: Box,
        shown: Sequence[Surface],
        holdouts: Sequence[Surface],
        depths: tuple[float, float],
    ) -> Image.Image:
        shot = {
            "weights": weights,
            "box": box,
            "pixelsPerUnit": SUPERSAMPLING / UNITS_PER_PIXEL,
            "shown": [self.surfaces.index(surface) for surface in shown],
            "holdouts": [self.surfaces.index(surface) for surface in holdouts],
            "farthest": depths[0],
            "nearest": depths[1],
        }
        url: str = self._page.evaluate("(shot) => studio.photograph(shot)", shot)
        picture = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))
        left, top, right, bottom = (edge // UNITS_PER_PIXEL for edge in box)
        return picture.resize((right - left, bottom - top), Image.Resampling.HAMMING)


@contextmanager
def studio_for(model: Path) -> Iterator[Studio]:
    bundler = HERE.parent / "node_modules/.bin/esbuild"
    script = subprocess.check_output(
        [bundler, HERE / "studio.ts", "--bundle", "--global-name=studio", "--log-level=warning"], text=True
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )
        page = browser.new_page()
        page.add_script_tag(content=script)
        yield Studio(page, model)


def _surface(name: str, transparent: bool, triangles: str, points: str, **moves: Any) -> Surface:
    turns, shapes = (
        {key: _triples(move) for key, move in moves[kind].items()} for kind in ("turns", "shapes")
    )
    return Surface(name, transparent, _triples(triangles).astype(int), _triples(points), turns, shapes)


def _triples(encoded: str) -> Array:
    return np.frombuffer(base64.b64decode(encoded), np.float32).reshape(-1, 3)
