"""A jacket with set-in sleeves and notched lapels."""

import numpy as np
from dummy import Dummy
from looks import Look, Triple
from maths import Array, smoothstep, steps
from tailor import DROPS, Piece, Tailor, panel

OPENING_DROPS = (0, 0.3, 0.62, 1.2, 1.9, 2.55)
OPENING_WIDTHS = np.array([1, 1.05, 1.02, 0.82, 0.46, 0.06])
"""The line along which the lapel folds back, in half widths of the neck."""
LAPEL_WIDTHS = (0.47, 0.43, 0.35, 0.22, 0.04)


class Jacket:
    def __init__(self, dummy: Dummy, look: Look) -> None:
        self._dummy = dummy
        self._tailor = Tailor(dummy, "jacket", look.jacket, roughness=0.75, specular=0.3)
        self._ease = 0.07 if look.tie else -0.01
        """Room for a shirt's collar."""
        self._neck = dummy.neck + self._ease
        self._size = dummy.shoulder_x / 1.6
        self._gorge = 0.56 * self._size
        """How far down the collar meets the lapel."""

    def pieces(self) -> list[Piece]:
        body = self._body()
        grids = {
            "body": self._with_back(body),
            "sleeve": self._with_back(self._sleeve(body[-1])),
            "lapel": self._lapel(),
            "collar": self._collar(),
        }
        return [piece for name, grid in grids.items() for piece in self._tailor.pair(name, grid)]

    def _beside_opening(self, drop: float, out: float = 0, height: float = 0.06) -> Triple:
        x = self._neck * np.interp(drop, OPENING_DROPS, OPENING_WIDTHS)
        return self._dummy.on(float(x) + out * self._size, drop, height)

    def _body(self) -> Array:
        dummy, across = self._dummy, steps(24)[:, None]
        y = dummy.top(self._neck + (dummy.shoulder_x - self._neck) * across) - DROPS
        opening = self._neck * np.interp(dummy.base - y, OPENING_DROPS, OPENING_WIDTHS) + 0.04
        x = opening + (dummy.armhole(y) - opening) * (1 - (1 - across) ** 1.3)
        armpit = smoothstep(0.22, 0, dummy.armhole(y) - x) ** 2 * (0.02 + 0.16 * smoothstep(0.5, 1.3, DROPS))
        return np.stack([x, y, dummy.depth(x, y) + (0.035 - armpit) * smoothstep(0, 0.1, DROPS)], -1)

    def _sleeve(self, seam: Array) -> Array:
        """A tube from the armhole's seam around to the outline of the arm."""
        width = self._size * (0.27 * (1 - np.exp(-DROPS / 0.22)) ** 0.8 + 0.16 * DROPS) + 0.004
        width += 0.01 * np.sin(9 * DROPS) * smoothstep(0.3, 0.9, DROPS)
        turn = np.linspace(0, 1.9, 16)[:, None]
        roundness = np.sin(np.pi * (turn / (np.pi / 2)).clip(0, 1) ** 0.7)
        x, y, z = seam.T
        forward = (z - self._dummy.middle) * np.cos(turn)
        forward += 0.25 * (1 + smoothstep(0.4, 1.3, DROPS)) * width * roundness
        return np.stack(np.broadcast_arrays(x + width * np.sin(turn), y, self._dummy.middle + forward), -1)

    def _with_back(self, front: Array) -> Array:
        """Carries the cloth over the shoulder, far enough that no edge shows."""
        back = front[:, [6, 4, 2]] * [1, 1, -1] + [0, -0.004, 2 * self._dummy.middle]
        return np.concatenate([back, front], 1)

    def _lapel(self) -> Array:
        at, button = self._beside_opening, OPENING_DROPS[-1]
        inner = [at(drop) for drop in np.linspace(self._gorge - 0.1, button, 5)]
        drops = np.linspace(self._gorge + 0.2, button, 5)
        outer = [at(drop, width, 0.08) for drop, width in zip(drops, LAPEL_WIDTHS, strict=True)]
        return panel(self._dummy, inner, outer, roll=0.045, above=0.075)

    def _collar(self) -> Array:
        dummy, at = self._dummy, self._beside_opening
        inner = [at(self._gorge - 0.03), at(0.17, -0.01, 0.07)]
        for angle, drop, gap in ((1.45, -0.07, 0), (2.2, -0.11, 0.01), (np.pi, -0.12, 0.02)):
            inner.append(dummy.around_neck(angle, drop, self._ease + gap))
        x = self._neck + 0.27
        outer = [at(self._gorge + 0.1, 0.33, 0.07), at(0.33, 0.33, 0.08)]
        outer.append((x, float(dummy.top(x)) + 0.025, dummy.middle + 0.08))
        outer += [dummy.around_neck(angle, 0.12, 0.3) for angle in (2.2, np.pi)]
        return panel(dummy, inner, outer, roll=0.04, above=0.068)
