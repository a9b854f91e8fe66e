"""A side-parted bob, tucked behind one ear: locks of translucent cards over a dark underlayer."""

import numpy as np
from maths import MIRROR, Array, Rgb, linear, mix, smoothstep, spline, steps, unit
from mesh import Material, Part, join, lattice, sheet
from skull import CENTRE, Skull, above_hairline
from strands import FORWARD, card, strand_texture

PARTING_X = 0.2
# Each guide runs from the parting to the ends; the guides go from the face to the back of the head.
# fmt: off
SWEPT = np.array([
    [(.19, .68, .13), (-.06, .64, .2), (-.4, .46, .14), (-.59, .13, -.03),
     (-.66, -.3, -.16), (-.65, -.76, -.22), (-.54, -1.22, -.3)],
    [(.19, .88, -.05), (-.1, .88, 0), (-.5, .66, -.1), (-.78, .2, -.28),
     (-.89, -.3, -.42), (-.92, -.8, -.46), (-.76, -1.3, -.54)],
    [(.19, 1.05, -.45), (-.12, 1.06, -.48), (-.52, .85, -.56), (-.82, .28, -.7),
     (-.95, -.3, -.8), (-1, -.8, -.85), (-.86, -1.36, -.88)],
    [(.13, 1.03, -.85), (-.08, 1.02, -.95), (-.38, .82, -1.15), (-.6, .28, -1.3),
     (-.7, -.3, -1.38), (-.74, -.8, -1.38), (-.68, -1.46, -1.42)],
    [(.1, 1, -.95), (.05, .92, -1.15), (0, .68, -1.42), (0, .25, -1.62),
     (0, -.3, -1.68), (0, -.8, -1.64), (0, -1.5, -1.66)],
])
TUCKED = np.array([
    [(.215, .68, .14), (.42, .57, .09), (.6, .35, -.08), (.72, .14, -.48),
     (.7, -.22, -.82), (.62, -.72, -.78), (.6, -1.28, -.68)],
    [(.21, .88, -.05), (.44, .78, -.1), (.66, .52, -.28), (.8, .16, -.62),
     (.86, -.3, -.88), (.9, -.8, -.82), (.74, -1.32, -.74)],
    [(.2, 1.05, -.45), (.42, .97, -.5), (.66, .68, -.65), (.8, .2, -.9),
     (.9, -.3, -1.05), (.96, -.8, -1.05), (.86, -1.38, -1.05)],
    [(.12, 1.03, -.85), (.26, .98, -.98), *SWEPT[3, 2:] * MIRROR],
    SWEPT[4],
])
# fmt: on
SIDES = ((SWEPT, 0.07, 44), (TUCKED, 0.085, 36))
"""Guides, volume and number of locks."""
CARDS_IN_LOCK = 4
ROWS = 22
NAPE_ORDER = -0.92
"""Cards are drawn in order of their depth, as if the inside of the hair were here."""
HAIRLINE_ANGLES = (0, 0.4, 0.7, 0.9, 1.12, 1.28, 1.42, 1.55, 1.85, 2.1, np.pi)
HAIRLINE_HEIGHTS = (0.64, 0.62, 0.53, 0.36, 0.14, -0.06, -0.12, 0.04, 0, -0.5, -0.7)


class Bob:
    root_length = 0.08
    parting: float | None = PARTING_X

    def __init__(self, skull: Skull, color: Rgb, rng: np.random.Generator) -> None:
        self._skull, self._color, self._rng = skull, linear(color), rng
        texture = strand_texture(rng)
        self._hair = Material(
            "hair", "hair", 0.6, 0.7, texture, blended=True, double_sided=True, shadows="hair"
        )

    def cover(self, points: Array) -> Array:
        return smoothstep(-0.03, 0.07, above_hairline(points, HAIRLINE_ANGLES, HAIRLINE_HEIGHTS))

    def flow(self, points: Array) -> Array:
        side = np.tanh(12 * (points[:, 0] - PARTING_X))
        return np.stack([side, 0.35 - 1.3 * abs(points[:, 0]), np.full_like(side, -0.7)], 1)

    def parts(self) -> list[Part]:
        rng = self._rng
        cards: list[tuple[float, Part]] = []
        for guides, volume, locks in SIDES:
            cards.append((NAPE_ORDER - 0.01, self._underlayer(guides, volume, np.linspace(1, 0.42, 16))))
            cards.append((NAPE_ORDER + 0.01, self._underlayer(guides, volume, np.linspace(0.45, 0.07, 14))))
            for index in range(locks):
                cards += self._lock(guides, volume, 0.8 * ((index + rng.random()) / locks) ** 1.8)
            cards += [self._nape(guides, volume) for _ in range(30)]
            cards += [self._stray(guides, volume) for _ in range(60)]
            cards += [self._wisp(guides, volume) for _ in range(12)]
        # The customer looks from the front, so one back-to-front order serves every frame.
        return [join([part for _, part in sorted(cards, key=lambda entry: entry[0])])]

    def _drape(
        self, guides: Array, volume: float, back: Array, down: Array, lift: Array | float = 0
    ) -> Array:
        """Hair at fractions of the way `back` and `down`: on the skull above the ears, hanging below."""
        grid = spline(spline(guides, back).swapaxes(0, 1), down).swapaxes(0, 1)
        fullness = (0.25 + 0.75 * smoothstep(-0.05, 0.22, back))[:, None] * (1 - 0.7 * np.exp(-down * 11))
        grid = mix(
            grid, self._skull.above(grid, 0.008 + volume * fullness), smoothstep(-0.25, 0.4, grid[..., 1])
        )
        # One soft wave runs through all of it.
        wave = 0.028 * np.sin(13 * down + 5 * back[:, None] + 2.2) * smoothstep(0.35, 0.7, down)
        return np.asarray(grid + _outward(grid) * (wave + lift * smoothstep(-0.02, 0.16, down))[..., None])

    def _underlayer(self, guides: Array, volume: float, back: Array) -> Part:
        """A solid sheet, so that neither the scalp nor the background shows between the locks."""
        down = 0.02 + 0.93 * steps(22)
        grid = self._drape(guides, volume, back, down, -0.015 - 0.04 * down)
        zigzag = 0.04 + 0.045 * (np.arange(len(back)) % 2)
        part = sheet(
            self._hair,
            grid,
            0.4 * self._color,
            uv=lattice(zigzag, 0.08 + 0.92 * steps(22) ** 2),
            away_from=CENTRE,
        )
        part.tangents = unit(np.gradient(grid, axis=1)).reshape(-1, 3)
        # Below the ears it is the inside that shows.
        part.normals = unit(mix(part.normals, FORWARD, smoothstep(0, -0.3, part.points[:, 1])))
        return part

    def _lock(self, guides: Array, volume: float, back: float) -> list[tuple[float, Part]]:
        """Cards that wave together, and gather toward their ends."""
        rng = self._rng
        lift, phase, length = rng.uniform(0, 0.075), rng.uniform(0, 2 * np.pi), rng.uniform(0.95, 1.02)
        shade, drift = np.exp(0.22 * rng.normal() + 9 * (lift - 0.04)), 0.05 * rng.normal()
        cards, parted = [], 0.014 * rng.normal()
        for layer in range(CARDS_IN_LOCK):
            down = steps(ROWS) ** 1.25 * length * rng.uniform(0.95, 1) + rng.uniform(-0.008, 0.012)
            lifts = lift * (1 - 0.6 * down**3) + 0.006 * layer + 0.035 * np.sin(10 * down + phase) * down
            ends = np.array(
                [max(back + 0.016 * rng.normal(), 0), max(back + drift + 0.005 * rng.normal(), 0)]
            )
            roots, tips = self._drape(guides, volume, ends, down, lifts)
            spine = mix(roots, tips, smoothstep(0.1, 1, down))
            spine[:, 0] += 0.024 * np.sin(12 * down + 2 * phase) * down**2
            spine[:, 0] += parted * np.exp(-8 * down)
            width = rng.uniform(0.07, 0.115) * (1 - 0.15 * down**3) * (0.6 + 0.4 * smoothstep(0, 0.06, back))
            strip = (1, 2, 3, 4)[layer] + 2 * (back < 0.025)
            part = self._card(spine, width, shade * np.exp(0.14 * rng.normal()), strip, down)
            cards.append((spine[:, 2].mean() + 5 * lift + 0.004 * layer, part))
        return cards

    def _nape(self, guides: Array, volume: float) -> tuple[float, Part]:
        """The inside of the hair, which shows beside the neck."""
        rng = self._rng
        down = np.linspace(0.5, rng.uniform(0.95, 1.03), 9)
        inset = rng.uniform(0.15, 0.32)
        spine = self._drape(guides, volume, rng.uniform(0.3, 0.9, 1), down, -inset)[0]
        spine[:, 0] += 0.02 * np.sin(12 * down + 7 * rng.random())
        part = self._card(spine, np.full(9, 0.13), rng.uniform(0.9, 1.7), int(rng.integers(1, 4)), down)
        part.normals = unit(part.normals * [0.4, 1, 0] + FORWARD)
        return NAPE_ORDER, part

    def _stray(self, guides: Array, volume: float) -> tuple[float, Part]:
        """A few hairs that stand off the rest and soften its outline."""
        rng = self._rng
        start = rng.uniform(0, 0.8) ** 2
        down = np.linspace(start, start + rng.uniform(0.22, 0.42), 12)
        back = 0.6 * rng.random() ** 1.6 - 0.025 + np.array([0, 0.05 * rng.normal()])
        roots, tips = self._drape(guides, volume, back.clip(-0.035), down, 0.07)
        spine = mix(roots, tips, steps(12))
        spine += (
            _outward(spine) * (rng.uniform(0.01, 0.085) * np.sin(steps(12) * rng.uniform(1.4, 3.2)))[:, None]
        )
        return spine[:, 2].mean() + 0.5, self._card(
            spine, np.full(12, 0.085), 2.1, int(rng.integers(6, 8)), down
        )

    def _wisp(self, guides: Array, volume: float) -> tuple[float, Part]:
        """Fine hairs that fall in front of the rest, and blur its edge on the face."""
        rng = self._rng
        down = rng.uniform(0, 0.15) + steps(16) * rng.uniform(0.35, 0.6)
        roots, tips = self._drape(guides, volume, np.array([0.01, -rng.uniform(0.02, 0.085)]), down, 0.02)
        spine = mix(roots, tips, np.sin(steps(16) * rng.uniform(1.5, 2.8)))
        return spine[:, 2].mean() + 0.3, self._card(
            spine, np.full(16, 0.06), 1, int(rng.integers(5, 8)), down
        )

    def _card(self, spine: Array, width: Array, shade: float, strip: int, down: Array) -> Part:
        # Roots are darker, and the sun has warmed the ends.
        color = self._color * shade * mix([0.6, 0.6, 0.64], [1.15, 1.1, 1], smoothstep(0, 0.5, down))
        return card(self._hair, spine, _outward(spine), width, color, strip)


def _outward(points: Array) -> Array:
    offsets = points - CENTRE
    offsets[..., 1] = offsets[..., 1].clip(0)
    return unit(offsets)
