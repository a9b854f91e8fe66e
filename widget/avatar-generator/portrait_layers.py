"""Splits a model into the 2D face's layers, which slide over each other as the head turns."""

from dataclasses import dataclass, field

import numpy as np
from maths import Array, mix, smoothstep
from portrait_mesh import PARTED, Tracks, triangulate
from portrait_relief import Flow, Relief
from portrait_view import Grid, View, fragments
from scipy.ndimage import distance_transform_edt
from studio import UNITS_PER_PIXEL, Box, Studio, Surface, posed

ANY_DEPTH = (-6000.0, 4000.0)
MARGIN = 40
"""Triangles reach this far beyond a layer's outline."""
LATTICE, OUTLINE_SPACING, SEED_SPACING = 32, 150, 420
OVERLAP = 120
PURSED = {"jawOpen": 0.2, "mouthPucker": 0.9, "mouthFunnel": 0.4}
Covers = dict[str, Array]


@dataclass
class Layer:
    shown: list[Surface]
    turns: Flow
    most_points: int
    holdouts: list[Surface] = field(default_factory=list)
    depths: tuple[float, float] = ANY_DEPTH
    tracked: Surface | None = None
    """The surface whose shapes the layer follows."""


class Layers:
    """The nearest first: the front of the hair, the bald figure with holes for eyes, eyeballs, the back."""

    def __init__(self, studio: Studio, grid: Grid) -> None:
        self._grid = grid
        hair = [each for each in studio.surfaces if "hair" in each.name and not each.shapes]
        self._skin, self._eyes = (
            next(each for each in studio.surfaces if each.name == name) for name in ("skin", "eyes")
        )
        body = [each for each in studio.surfaces if each not in (*hair, self._eyes)]
        solid = _opaque([*body, self._eyes])
        # The hair parts just behind the ears, with an overlap so that no gap opens.
        head = self._skin.points[self._skin.points[:, 1] < 0]
        parting = float(head[abs(head[:, 0]).argmax(), 2]) - OVERLAP
        self._relief = relief = Relief(grid.box, self._skin, solid, hair, parting)
        self.figure = Layer(body, relief.figure, 620, [self._eyes], tracked=self._skin)
        self.eyeballs = Layer([self._eyes], relief.figure, 80, tracked=self._eyes)
        front = Layer(hair, relief.hair, 130, solid, (parting, ANY_DEPTH[1]))
        back = Layer(hair, relief.hair, 130, depths=(ANY_DEPTH[0], parting + OVERLAP))
        self.all = [front, self.figure, self.eyeballs, back]

    def mesh(self, layer: Layer, needed: Array) -> tuple[Tracks, Array]:
        """Points, and triangles that cover the `needed` pixels, the nearest first."""
        grid = self._grid
        distance = distance_transform_edt(~needed) * grid.step
        outline = _spread(grid.points(abs(distance - MARGIN) < grid.step), OUTLINE_SPACING)
        frame = _frame(grid.box)
        lattice = Grid(grid.box, LATTICE)
        inner = lattice.points(np.ones(lattice.shape))
        inner = inner[grid.read(distance, inner) < MARGIN / 2]
        tracks = self._track(layer, np.concatenate([frame, outline]), inner)
        seeds = np.arange(len(tracks.points)) < len(frame) + len(outline)
        rest = np.flatnonzero(~seeds)
        seeds[rest[np.unique(tracks.points[rest] // SEED_SPACING, axis=0, return_index=True)[1]]] = True
        tracks, triangles = triangulate(tracks, seeds, layer.most_points + len(frame))

        cell, triangle, _ = fragments(grid, tracks.points[triangles])
        empty = np.setdiff1d(triangle, triangle[distance.flat[cell] < 2 * grid.step])
        triangles = np.delete(triangles, empty, 0)
        # Neighbours are numbered together, which compresses well.
        used = np.unique(triangles)
        x, y = tracks.points[used].T
        used = used[np.lexsort([x, y // SEED_SPACING])]
        numbers = np.zeros(len(tracks.points), int)
        numbers[used] = np.arange(len(used))
        tracks, triangles = tracks[used], numbers[triangles]
        # Whatever is nearer swings farther as the head turns.
        return tracks, triangles[np.argsort(-tracks.moves["head.yaw"][triangles, 0].mean(1))]

    def _track(self, layer: Layer, outer: Array, inner: Array) -> Tracks:
        surface = layer.tracked
        if surface is None:
            points = np.concatenate([outer, inner])
            return Tracks(points, layer.turns.at(points), {})
        seen = self._in_sight(surface, _opaque([*layer.shown, *layer.holdouts]))
        loose = np.concatenate([outer, inner[~self._relief.on_face(inner)]])
        points = np.concatenate([loose, surface.points[seen, :2]])
        shapes = {
            name: np.pad(move[seen, :2], [(len(loose), 0), (0, 0)]) for name, move in surface.shapes.items()
        }
        if layer is self.eyeballs:
            return Tracks(points, shapes | layer.turns.at(points), {})
        exactness = self._relief.inwardness(points) * (np.arange(len(points)) >= len(loose))
        smooth = self._relief.outline.at(points)
        shapes = {name: mix(smooth[name], move, exactness) for name, move in shapes.items()}
        return Tracks(points, shapes | layer.turns.at(points), self._covers(points))

    def _in_sight(self, surface: Surface, blockers: list[Surface]) -> Array:
        """The face's vertices that no fold hides. The inside of the mouth is left to photographs."""
        seen = self._relief.on_face(surface.points)
        grid = Grid(around(surface.points[seen], 4 * MARGIN), UNITS_PER_PIXEL)
        for pose in ({}, PARTED, PURSED):
            seen &= View(grid, blockers, pose).shows(posed(surface.points, surface.shapes, pose))
        return seen

    def _covers(self, points: Array) -> Covers:
        """Bending is not enough for lines that deepen, nor for what the lips and the lids uncover."""
        shapes = self._skin.shapes
        rolling = np.linalg.norm(shapes["mouthRollLower"] + shapes["mouthRollUpper"], axis=1)
        lips = self._skin.points[rolling > 0.25 * rolling.max(), :2]
        mouth, lip = lips.mean(0), np.ptp(lips[:, 0]) / 2
        eyeball = self._eyes.points[self._eyes.points[:, 0] > 0, :2]
        eye, radius = (eyeball.min(0) + eyeball.max(0)) / 2, np.ptp(eyeball[:, 0]) / 2
        mirrored = np.c_[abs(points[:, 0]), points[:, 1]]

        def oval(centre: Array, width: float, height: float) -> Array:
            return smoothstep(1.4, 1, np.linalg.norm((mirrored - centre) / [width, height], axis=1))

        inward = self._relief.inwardness(points)
        return {
            "cheeks": oval(mouth - [0, 0.35 * lip], 1.8 * lip, 1.2 * lip) * inward,
            "forehead": oval(np.array([0, eye[1] - 2.7 * radius]), eye[0] + 0.6 * radius, 2 * radius)
            * inward,
            "mouth": oval(mouth, 1.35 * lip, 0.8 * lip) * inward,
            "eyes": oval(eye, 1.45 * radius, radius),
        }


def around(points: Array, margin: float) -> Box:
    """A box of whole pixels, also when supersampled or on a coarser grid."""
    step = 8 * UNITS_PER_PIXEL
    left, top = np.floor((points[:, :2].min(0) - margin) / step).astype(int) * step
    right, bottom = np.ceil((points[:, :2].max(0) + margin) / step).astype(int) * step
    return int(left), int(top), int(right), int(bottom)


def _opaque(surfaces: list[Surface]) -> list[Surface]:
    return [each for each in surfaces if not each.transparent]


def _frame(box: Box) -> Array:
    left, top, right, bottom = box
    across = np.linspace(left, right, (right - left) // SEED_SPACING + 2)
    return np.array([(x, y) for x in across for y in (top, bottom)])


def _spread(points: Array, spacing: float) -> Array:
    """As many of the points as can keep their distance."""
    kept = []
    while len(points):
        kept.append(points[0])
        points = points[np.linalg.norm(points - points[0], axis=1) > spacing]
    return np.array(kept)
