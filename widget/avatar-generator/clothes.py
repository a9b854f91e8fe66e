"""A jacket over a blouse, or over a shirt and tie, cut on the dummy."""

from collections.abc import Sequence

import numpy as np
from dummy import HEM, Dummy
from fabric import Piece, finish
from looks import Look, Triple
from maths import MIRROR, Array, linear, mix, smoothstep, spline, steps
from mesh import Material, Part, sheet
from numpy.typing import ArrayLike

ACROSS_PANEL = np.array([0, 0.004, 0.03, 0.1, 0.22, 0.4, 0.6, 0.8, 0.93, 0.985, 1, 1])
ALONG_PANEL = np.r_[0, 0, 0.008, np.linspace(0.03, 0.97, 26), 0.992, 1, 1]
DROPS = np.r_[0, 0.004, 0.015, 0.035, 0.065, np.linspace(0.11, 1, 18) ** 1.15, np.linspace(1.07, 2.5, 16)]


def clothes(dummy: Dummy, look: Look, rng: np.random.Generator) -> list[Part]:
    cutter = _Cutter(dummy, look)
    cutter.jacket()
    if look.tie:
        cutter.shirt()
        cutter.tie(linear(look.tie))
    else:
        cutter.blouse()
    return finish(cutter.pieces, dummy, rng)


def _cloth(name: str, roughness: float, specular: float) -> Material:
    return Material(name, "cloth", roughness, specular, double_sided=True, follows="chest")


class _Cutter:
    def __init__(self, dummy: Dummy, look: Look) -> None:
        self._dummy, self._look = dummy, look
        self._wool, self._cotton = _cloth("jacket", 0.75, 0.3), _cloth("shirt", 0.55, 0.3)
        self.pieces: list[Piece] = []

    def _add(
        self, name: str, material: Material, grid: Array, color: ArrayLike, *, pair: bool = True
    ) -> None:
        for side in (grid, grid * MIRROR) if pair else (grid,):
            self.pieces.append(Piece(name, sheet(material, side, color, away_from=self._dummy.inside)))

    def _panel(
        self, inner: Sequence[Triple], outer: Sequence[Triple], roll: float, clearance: float
    ) -> Array:
        """Cloth between two curves. It rolls over at the inner one, and has a thickness at its edges."""
        across = ACROSS_PANEL
        grid = mix(spline(inner, ALONG_PANEL)[:, None], spline(outer, ALONG_PANEL)[:, None], across)
        grid = self._dummy.lift(grid, clearance)
        grid[..., 2] += (
            roll
            * np.sqrt(across)
            * (1 - across) ** 1.5
            / 0.33
            * smoothstep(0, 0.3, grid[..., 2] - self._dummy.middle)
        )
        for edge, depth in ((0, 0.04), (1, 0.008), (-2, 0.007), (-1, 0.03)):
            grid[:, edge, 2] -= depth
            grid[edge, :, 2] -= 0.7 * depth
        return grid

    def jacket(self) -> None:
        dummy, color = self._dummy, linear(self._look.jacket)
        on, neck, size = dummy.on, dummy.neck + (0.07 if self._look.tie else 0.01), dummy.shoulder_x / 1.6
        # The line along which the lapel folds back.
        drops, xs = (
            np.array([0, 0.3, 0.62, 1.2, 1.9, 2.55]),
            neck * np.array([1, 1.05, 1.02, 0.82, 0.46, 0.06]),
        )

        def opening(drop: float, out: float = 0, height: float = 0.06) -> Triple:
            return on(float(np.interp(drop, drops, xs)) + out * size, drop, height)

        across = steps(24)[:, None]
        y = dummy.top(mix([xs[0]], [dummy.shoulder_x], across[:, 0])) - DROPS
        inner = np.interp(dummy.base - y, drops, xs) + 0.04
        x = inner + (dummy.armhole(y) - inner) * (1 - (1 - across) ** 1.3)
        z = dummy.depth(x, y) + 0.035 * smoothstep(0, 0.1, DROPS)
        z -= (
            smoothstep(0.22, 0, dummy.armhole(y) - x) ** 2
            * (0.02 + 0.16 * smoothstep(0.5, 1.3, DROPS))
            * smoothstep(0, 0.1, DROPS)
        )
        body = np.stack([x, y, z], -1)
        self._add("body", self._wool, self._with_back(body), color)
        self._add("sleeve", self._wool, self._with_back(self._sleeve(body[-1], size)), color)

        gorge = 0.56 * size
        lapel = self._panel(
            [opening(drop) for drop in np.linspace(gorge - 0.1, 2.55, 5)],
            [
                opening(drop, out, 0.08)
                for drop, out in zip(
                    np.linspace(gorge + 0.2, 2.55, 5), (0.47, 0.43, 0.35, 0.22, 0.04), strict=True
                )
            ],
            0.045,
            0.075,
        )
        behind = [
            dummy.around_neck(angle, drop, neck - dummy.neck + gap)
            for angle, drop, gap in ((1.45, -0.07, 0), (2.2, -0.11, 0.01), (np.pi, -0.12, 0.02))
        ]
        shoulder = (neck + 0.27, float(dummy.top(neck + 0.27)) + 0.025, dummy.middle + 0.08)
        hem = [dummy.around_neck(angle, 0.12, 0.3) for angle in (2.2, np.pi)]
        collar = self._panel(
            [opening(gorge - 0.03), opening(0.17, -0.01, 0.07), *behind],
            [opening(gorge + 0.1, 0.33, 0.07), opening(0.33, 0.33, 0.08), shoulder, *hem],
            0.04,
            0.068,
        )
        self._add("lapel", self._wool, lapel, color)
        self._add("collar", self._wool, collar, color)

    def _with_back(self, front: Array) -> Array:
        """Carries the cloth over the shoulder, far enough that no edge shows."""
        back = front[:, [6, 4, 2]] * [1, 1, -1] + [0, -0.004, 2 * self._dummy.middle]
        return np.concatenate([back, front], 1)

    def _sleeve(self, seam: Array, size: float) -> Array:
        """A tube from the armhole's seam around to the outline of the arm."""
        width = size * (0.27 * (1 - np.exp(-DROPS / 0.22)) ** 0.8 + 0.16 * DROPS) + 0.004
        width += 0.01 * np.sin(9 * DROPS) * smoothstep(0.3, 0.9, DROPS)
        turn = np.linspace(0, 1.9, 16)[:, None]
        out = np.sin(turn)
        forward = (seam[:, 2] - self._dummy.middle) * np.cos(turn)
        forward += (
            (0.25 + 0.25 * smoothstep(0.4, 1.3, DROPS))
            * width
            * np.sin(2 * turn.clip(0, np.pi / 2) ** 0.7 * 1.145)
        )
        return np.stack([seam[:, 0] + width * out, seam[:, 1] + 0 * out, self._dummy.middle + forward], -1)

    def _front(self, neckline: Array) -> Array:
        """The shirt's front, from a neckline down."""
        x = neckline[:, :1] + 0 * DROPS
        y = np.maximum(neckline[:, 1:2] - DROPS, HEM - 0.01 * DROPS)
        return np.stack([x, y, self._dummy.depth(x, y) - 0.02 * (DROPS == 0)], -1)

    def blouse(self) -> None:
        x = np.linspace(-1, 1, 41) * (self._dummy.neck + 0.14)
        y = self._dummy.base - 0.92 + 0.8 * abs(x / x[-1]) ** 2.6
        self._add("blouse", self._cotton, self._front(np.c_[x, y]), linear(self._look.shirt), pair=False)

    def shirt(self) -> None:
        dummy, color = self._dummy, linear(self._look.shirt)
        on, around = dummy.on, dummy.around_neck
        x = np.linspace(-1, 1, 31) * (dummy.neck + 0.22)
        self._add("shirt", self._cotton, self._front(np.c_[x, dummy.top(x) - 0.01]), color, pair=False)
        ring = ((0, 0.12), (0.42, 0.02), (0.9, -0.12), (1.5, -0.23), (2.3, -0.28), (np.pi, -0.3))
        top = [around(angle, drop, 0.035 + 0.03 * (angle < 1)) for angle, drop in ring]
        hem = [
            on(0.42, 0.54, 0.07),
            on(0.57, 0.34, 0.06),
            on(0.65, 0.16, 0.06),
            *(around(angle, 0.04, 0.1) for angle in (1.5, 2.3, np.pi)),
        ]
        stand = np.stack(
            [
                spline([around(angle, drop + down, 0.004) for angle, drop in ring], steps(24))
                for down in (0.004, 0.3)
            ],
            1,
        )
        self._add("stand", self._cotton, stand, color)
        self._add("shirt collar", self._cotton, self._panel(top, hem, 0.035, 0.06), color)

    def tie(self, color: Array) -> None:
        on, silk = self._dummy.on, _cloth("tie", 0.42, 0.5)

        def length_of_silk(spine: Sequence[Triple], half_widths: Sequence[float], bulge: float) -> Array:
            along, across = steps(20), np.linspace(-np.pi / 2, np.pi / 2, 13)
            grid = np.repeat(spline(spine, along)[:, None], len(across), 1)
            grid[..., 0] += spline(half_widths, along)[:, None] * np.sin(across)
            grid[..., 2] += bulge * np.cos(across).clip(0) ** 0.7 * smoothstep(-0.05, 0.3, along)[:, None]
            return grid

        throat = self._dummy.around_neck(0, 0.115, 0.01)
        knot = [throat, self._dummy.around_neck(0, 0.2, 0.05), on(0, 0.36, 0.06), on(0, 0.48, 0.03)]
        blade = [on(0, drop, 0.02) for drop in (0.44, 0.7, 1.1, 1.7, 2.5)]
        self._add("knot", silk, length_of_silk(knot, [0.09, 0.15, 0.12, 0.07], 0.08), color, pair=False)
        self._add(
            "tie", silk, length_of_silk(blade, [0.065, 0.16, 0.22, 0.26, 0.28], 0.04), color, pair=False
        )
