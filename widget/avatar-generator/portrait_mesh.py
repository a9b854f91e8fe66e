"""Chooses a few of many tracked points, so that triangles between them move as all the points do."""

from dataclasses import dataclass

import numpy as np
from maths import Array
from scipy.spatial import Delaunay
from studio import Weights, posed

TOLERANCE = 3.0
PARTED: Weights = {"jawOpen": 0.25}
"""Triangles are laid with the lips apart, so that none joins one lip to the other across its flesh."""
STRONGEST = {"head": 0.35, "torso": 0.1, "breath": 0.5, "eyeBlink": 1.0, "eyeLook": 0.7}
"""How much of a move must be followed closely. For any other shape it is `USUAL`."""
USUAL = 0.45
COVER_TOLERANCE = 0.2


@dataclass
class Tracks:
    """Points in the picture, how far each move takes them, and how much of each patch shows there."""

    points: Array
    moves: dict[str, Array]
    covers: dict[str, Array]

    def __getitem__(self, chosen: Array) -> "Tracks":
        moves, covers = (
            {name: it[chosen] for name, it in each.items()} for each in (self.moves, self.covers)
        )
        return Tracks(self.points[chosen], moves, covers)

    def at(self, pose: Weights) -> Array:
        return posed(self.points, self.moves, pose)


def triangulate(tracks: Tracks, seeds: Array, most: int) -> tuple[Tracks, Array]:
    """From the seeds on, each round adds the point that is followed worst in each triangle."""
    places = tracks.at(PARTED)
    values = np.column_stack(
        [
            *(move * _strength(name) for name, move in tracks.moves.items()),
            *(cover * TOLERANCE / COVER_TOLERANCE for cover in tracks.covers.values()),
        ]
    ).astype(np.float32)
    chosen = np.flatnonzero(seeds)
    while True:
        mesh = Delaunay(places[chosen])
        triangle = mesh.find_simplex(places)
        transform = mesh.transform[triangle]
        shares = np.einsum("nij,nj->ni", transform[:, :2], places - transform[:, 2])
        shares = np.c_[shares, 1 - shares.sum(1)].astype(np.float32)
        followed = np.einsum("nc,ncv->nv", shares, values[chosen[mesh.simplices[triangle]]])
        error = np.nan_to_num(abs(followed - values).max(1)) * (triangle >= 0)
        error[chosen] = 0
        worst = np.argsort(-error)
        worst = worst[np.sort(np.unique(triangle[worst], return_index=True)[1])]
        worst = worst[error[worst] > TOLERANCE][: min(most - len(chosen), len(chosen) // 12)]
        if len(worst) == 0 or len(chosen) >= most:
            return tracks[chosen], mesh.simplices
        chosen = np.concatenate([chosen, worst])


def _strength(move: str) -> float:
    return next((share for start, share in STRONGEST.items() if move.startswith(start)), USUAL)
