"""What is worn under the jacket: a round-necked blouse, or a shirt and tie."""

from collections.abc import Sequence

import numpy as np
from dummy import Dummy
from looks import Look, Triple
from maths import Array, smoothstep, spline, steps
from tailor import DROPS, Piece, Tailor, panel

COLLAR_LINE = ((0, 0.12), (0.42, 0.02), (0.9, -0.11), (1.5, -0.2), (2.3, -0.23), (np.pi, -0.25))
"""The collar's top edge: angles from the throat, and drops below the base of the neck."""


def shirt(dummy: Dummy, look: Look) -> list[Piece]:
    cotton = Tailor(dummy, "shirt", look.shirt, roughness=0.55, specular=0.3)
    if not look.tie:
        x = np.linspace(-1, 1, 41) * (dummy.neck + 0.14)
        return [cotton.one("blouse", _front(dummy, x, dummy.neckline(x)))]
    x = np.linspace(-1, 1, 31) * (dummy.neck + 0.22)
    silk = Tailor(dummy, "tie", look.tie, roughness=0.42, specular=0.5)
    knot = [dummy.around_neck(0, 0.115, 0.01), dummy.around_neck(0, 0.2, 0.05)]
    knot += [dummy.on(0, 0.36, 0.06), dummy.on(0, 0.48, 0.03)]
    blade = [dummy.on(0, drop, 0.02) for drop in (0.44, 0.7, 1.1, 1.7, 2.5)]
    return [
        cotton.one("shirt", _front(dummy, x, dummy.top(x) - 0.01)),
        *cotton.pair("stand", _stand(dummy)),
        *cotton.pair("shirt collar", _collar(dummy)),
        silk.one("knot", _length_of_silk(knot, [0.09, 0.15, 0.12, 0.07], 0.08)),
        silk.one("tie", _length_of_silk(blade, [0.065, 0.16, 0.22, 0.26, 0.28], 0.04)),
    ]


def _front(dummy: Dummy, x: Array, top: Array) -> Array:
    x, y = np.broadcast_arrays(x[:, None], top[:, None] - DROPS)
    return np.stack([x, y, dummy.depth(x, y) - 0.02 * (DROPS == 0)], -1)


def _stand(dummy: Dummy) -> Array:
    """The band that the collar folds over."""
    top = [dummy.around_neck(angle, drop + 0.02, 0.004 + 0.05 * (angle < 1)) for angle, drop in COLLAR_LINE]
    foot = [dummy.around_neck(angle, drop + 0.3, 0.004) for angle, drop in COLLAR_LINE]
    return np.stack([spline(top, steps(24)), spline(foot, steps(24))], 1)


def _collar(dummy: Dummy) -> Array:
    top = [dummy.around_neck(angle, drop, 0.022 + 0.035 * (angle < 1)) for angle, drop in COLLAR_LINE]
    hem = [dummy.on(0.41, 0.47, 0.07), dummy.on(0.56, 0.3, 0.06), dummy.on(0.66, 0.12, 0.06)]
    hem += [dummy.around_neck(angle, 0.04, 0.1) for angle in (1.5, 2.3, np.pi)]
    return panel(dummy, top, hem, roll=0.035, above=0.06)


def _length_of_silk(spine: Sequence[Triple], half_widths: Sequence[float], bulge: float) -> Array:
    along, across = steps(20), np.linspace(-np.pi / 2, np.pi / 2, 13)
    grid = np.repeat(spline(spine, along)[:, None], len(across), 1)
    grid[..., 0] += spline(half_widths, along)[:, None] * np.sin(across)
    grid[..., 2] += bulge * np.cos(across).clip(0) ** 0.7 * smoothstep(-0.05, 0.3, along)[:, None]
    return grid
