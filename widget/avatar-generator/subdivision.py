"""One level of Catmull-Clark subdivision, kept only where it shows."""

from dataclasses import dataclass

import numpy as np
from maths import Array
from mesh import incidence
from scipy import sparse


@dataclass
class Subdivision:
    matrix: sparse.csr_array
    """From the coarse vertices to the fine ones."""
    rings: Array
    """Around each coarse quad: a corner, an edge's middle, the next corner and so on."""
    centres: Array

    @property
    def quads(self) -> Array:
        ring = self.rings
        return np.concatenate(
            [np.stack([ring[:, i], ring[:, i + 1], self.centres, ring[:, i - 1]], 1) for i in (0, 2, 4, 6)]
        )

    def triangles(self, split: Array) -> Array:
        """Triangles without cracks, using only the edges' middles that `split` marks for each quad."""
        triangles = []
        for ring, centre, edges in zip(self.rings, self.centres, split, strict=True):
            if not edges.any():
                triangles += [ring[[0, 2, 4]], ring[[0, 4, 6]]]
            elif edges.all():
                for i in (0, 2, 4, 6):
                    triangles += [[ring[i], ring[i + 1], centre], [ring[i], centre, ring[i - 1]]]
            else:
                rim = [vertex for i, vertex in enumerate(ring) if i % 2 == 0 or edges[i // 2]]
                triangles += [[centre, rim[i - 1], rim[i]] for i in range(len(rim))]
        return np.array(triangles)


def subdivide(quads: Array, count: int) -> Subdivision:
    sides = np.sort(np.stack([quads, np.roll(quads, -1, 1)], -1).reshape(-1, 2), 1)
    edges, edge_of_side, uses = np.unique(sides, axis=0, return_inverse=True, return_counts=True)
    face_of_side = np.repeat(np.arange(len(quads)), 4)
    face_vertex = incidence(face_of_side, quads, (len(quads), count))
    edge_vertex = incidence(np.repeat(np.arange(len(edges)), 2), edges, (len(edges), count))
    edge_face = incidence(edge_of_side, face_of_side, (len(edges), len(quads)))
    scale = sparse.diags_array

    border = (uses == 1).astype(float)
    inner = (edge_vertex.T @ border == 0).astype(float)
    valence = np.maximum(edge_vertex.sum(0), 1)
    centres = face_vertex / 4
    middles = scale((1 + border) / 4) @ edge_vertex + scale((1 - border) / 4) @ edge_face @ centres
    corners = scale(inner / valence**2) @ (face_vertex.T @ centres + edge_vertex.T @ edge_vertex)
    corners = corners + scale(1 - 3 * inner / valence)
    return Subdivision(
        sparse.csr_array(sparse.vstack([corners, middles, centres])),
        np.stack([quads, count + edge_of_side.reshape(-1, 4)], -1).reshape(-1, 8),
        count + len(edges) + np.arange(len(quads)),
    )
