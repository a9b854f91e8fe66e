"""Lays triangles over a texture, so that it can be painted from what each texel is on the model."""

import numpy as np
from maths import Array
from scipy import sparse
from scipy.ndimage import distance_transform_edt


class Raster:
    def __init__(
        self, uv: Array, triangles: Array, size: tuple[int, int], depth: Array | None = None
    ) -> None:
        """Where triangles overlap, the greatest `depth` wins. A bare texel copies the nearest covered one."""
        width, height = size
        self.shape = (height, width)
        corners = (uv * size - 0.5)[triangles].astype("f4")
        low = np.ceil(corners.min(1)).clip(0, size).astype("i4")
        span = (np.floor(corners.max(1) + 1).clip(0, size).astype("i4") - low).clip(0)
        counts = span.prod(1)
        owner = np.repeat(np.arange(len(triangles)), counts)
        row, column = np.divmod(np.arange(len(owner)) - (counts.cumsum() - counts)[owner], span[owner, 0])
        column, row = column + low[owner, 0], row + low[owner, 1]

        to_weights = np.linalg.pinv((corners[:, 1:] - corners[:, :1]).swapaxes(1, 2))
        offsets = np.stack([column, row], 1).astype("f4") - corners[owner, 0]
        second, third = np.einsum("nij,nj->in", to_weights[owner], offsets)
        weights = np.stack([1 - second - third, second, third], 1)
        inside = np.flatnonzero((second > -1e-4) & (third > -1e-4) & (second + third < 1 + 1e-4))
        if depth is not None:
            inside = inside[np.argsort((depth[triangles[owner[inside]]] * weights[inside]).sum(1))]
        sample = np.full(self.shape, -1)
        sample[row[inside], column[inside]] = inside
        nearest = distance_transform_edt(sample < 0, return_distances=False, return_indices=True)
        sample = sample[tuple(nearest)].ravel()

        self.triangle = owner[sample].reshape(self.shape)
        entries = (
            weights[sample].clip(0).ravel(),
            triangles[owner[sample]].ravel(),
            3 * np.arange(len(sample) + 1),
        )
        self._blend = sparse.csr_array(entries, (len(sample), len(uv)))

    def spread(self, values: Array) -> Array:
        """The vertices' values at every texel."""
        return np.asarray((self._blend @ values.astype("f4")).reshape(self.shape + values.shape[1:]))
