"""How the picture moves with the model, but without a tear or a fold."""

import numpy as np
from maths import Array, smoothstep
from portrait_view import NOTHING, Grid, View
from scipy import sparse
from scipy.ndimage import binary_dilation, distance_transform_edt
from scipy.sparse.linalg import splu
from studio import Box, Surface

STEP = 32
STIFFNESS = 80
"""The length over which the moves are smoothed."""
LEDGE = 110
"""A step in depth that parts the jaw from the neck."""
BELOW_THE_LIPS = 140
RIM, ROUGH_TRUST = 160, 0.06


class Flow:
    """A thin plate, bent to fit each move as far as it is trusted, and carrying on smoothly elsewhere."""

    def __init__(self, grid: Grid, names: list[str], moves: Array, trust: Array) -> None:
        self._grid, self._names = grid, names
        rows, columns = grid.shape
        down, twist, across = (
            sparse.kron(_roughness(rows, 2 - order), _roughness(columns, order)) for order in range(3)
        )
        bending = down + 2 * twist + across
        fit = sparse.diags(trust.ravel())
        plate = splu((fit + (STIFFNESS / grid.step) ** 4 * bending).tocsc())
        self._fields = plate.solve(fit @ moves.reshape(rows * columns, -1)).T.reshape(-1, 2, rows, columns)

    def at(self, points: Array) -> dict[str, Array]:
        return {
            name: np.stack([self._grid.read(axis, points) for axis in field], 1)
            for name, field in zip(self._names, self._fields, strict=True)
        }


class Relief:
    """Above the lips, hair and figure turn as one. Below, the hair hangs free and the neck twists."""

    def __init__(self, box: Box, skin: Surface, figure: list[Surface], hair: list[Surface], parting: float):
        self._grid = grid = Grid(box, STEP)
        bald, whole = View(grid, figure, {}), View(grid, [*figure, *hair], {}, parting)
        y = grid.points(np.ones(grid.shape))[:, 1].reshape(grid.shape)
        filled, flesh = bald.depth > NOTHING, bald.mask([each for each in figure if each.shapes])
        ledge = (np.roll(bald.depth, 1, 0) - bald.depth > LEDGE) & (y > BELOW_THE_LIPS)
        below_jaw = np.logical_or.accumulate(ledge | (~flesh & (y > BELOW_THE_LIPS)))
        self._face = filled & ~binary_dilation(below_jaw, iterations=2)
        clothes = filled & below_jaw & ~flesh

        crown = (whole.depth > NOTHING) & (y < 0)
        names = list(skin.turns)
        self._from_edge = distance_transform_edt(self._face) * STEP
        # Hair and ears are rough, and following them closely would ripple the outline.
        trust = np.where(clothes | (self._from_edge > RIM) & whole.mask(figure), 1, ROUGH_TRUST)
        turns = whole.moves(names)
        self.hair = Flow(grid, names, turns, trust * (crown | whole.mask(hair)))
        turns = np.where(crown[..., None], turns, bald.moves(names))
        self.figure = Flow(grid, names, turns, trust * (crown | clothes | (self._face & (y >= 0))))
        shapes = list(skin.shapes)
        self.outline = Flow(grid, shapes, bald.moves(shapes), 1.0 * (clothes | self._face | (y < 0)))
        """The shapes, too smooth for the features but right for the jaw's edge and the neck."""

    def on_face(self, points: Array) -> Array:
        """Not the neck, nor the very edge of the jaw."""
        return self._grid.read(self._face.astype(float), points) > 0.5

    def inwardness(self, points: Array) -> Array:
        """0 at the face's outline, and 1 well within it."""
        return smoothstep(RIM / 3, 1.5 * RIM, self._grid.read(self._from_edge, points))


def _roughness(size: int, order: int) -> sparse.csr_matrix:
    differences = sparse.csr_matrix(np.diff(np.eye(size), order, axis=0))
    return sparse.csr_matrix(differences.T @ differences)
