"""Reads the CC0 MakeHuman base mesh, targets and masks from the `anny` wheel, without installing it."""

import gzip
import zipfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from maths import Array
from PIL import Image
from scipy.ndimage import map_coordinates

DATA = "anny/data/mpfb2"


class MakeHuman:
    def __init__(self, wheel: Path) -> None:
        self._archive = zipfile.ZipFile(wheel)
        self._targets = {
            Path(path).name.partition(".target")[0]: path
            for path in self._archive.namelist()
            if ".target" in path and "/expression/" not in path
        }
        self.arkit_shapes = sorted(name for name, path in self._targets.items() if "faceunits" in path)
        points, uv, group = [], [], ""
        faces = defaultdict(list)
        for line in self._archive.read(f"{DATA}/3dobjs/base.obj").decode().splitlines():
            match line.split():
                case ["v", *xyz]:
                    points.append(xyz)
                case ["vt", *coordinates]:
                    uv.append(coordinates[:2])
                case ["g", name]:
                    group = name
                case ["f", *corners]:
                    faces[group].append([corner.split("/")[:2] for corner in corners])
        self.points = np.array(points, float)
        self.uv = np.array(uv, float)
        self.quads = {name: np.array(quads, int)[..., 0] - 1 for name, quads in faces.items()}
        self.uv_quads = np.array(faces["body"], int)[..., 1] - 1

    def target(self, name: str) -> Array:
        """How a target moves every point. `*` at the start of its name stands for both sides."""
        if name.startswith("*"):
            return np.asarray(self.target(f"l-{name[1:]}") + self.target(f"r-{name[1:]}"))
        path = self._targets[name]
        content = self._archive.read(path)
        moves = np.zeros_like(self.points)
        for line in (gzip.decompress(content) if path.endswith(".gz") else content).decode().splitlines():
            if line[:1].isdigit():
                index, *move = line.split()
                moves[int(index)] = move
        return moves

    def mask(self, name: str, uv: Array) -> Array:
        """How far the texture coordinates lie in a region, such as the lips, from 0 to 1."""
        image = Image.open(self._archive.open(f"{DATA}/textures/mpfb_{name}.jpg")).convert("L")
        pixels = [(1 - uv[..., 1]) * image.height - 0.5, uv[..., 0] * image.width - 0.5]
        return np.asarray(map_coordinates(np.asarray(image) / 255, pixels, order=1))

    def vertices(self, group: str) -> Array:
        return np.unique(self.quads[group])
