"""A side-parted bob, tucked behind one ear: locks of translucent ribbons over a dark underlayer."""

import numpy as np
from maths import MIRROR, Array, Rgb, linear, mix, noise, sketch, smoothstep, spline, steps, unit
from mesh import Material, Part, join, lattice, sheet
from PIL import ImageDraw
from scipy.spatial import KDTree
from shadows import KEY_LIGHT
from skull import CENTRE, Skull

# Each guide runs from the parting to the ends; the guides go from the face to the back of the head.
# fmt: off
SWEPT = np.array([
    [(.24, .68, .13), (-.06, .64, .2), (-.4, .46, .14), (-.59, .13, -.03),
     (-.66, -.3, -.16), (-.65, -.76, -.22), (-.54, -1.22, -.3)],
    [(.23, .88, -.05), (-.1, .88, 0), (-.5, .66, -.1), (-.78, .2, -.28),
     (-.89, -.3, -.42), (-.92, -.8, -.46), (-.76, -1.3, -.54)],
    [(.2, 1.05, -.45), (-.12, 1.06, -.48), (-.52, .85, -.56), (-.82, .28, -.7),
     (-.95, -.3, -.8), (-1, -.8, -.85), (-.86, -1.36, -.88)],
    [(.13, 1.03, -.85), (-.08, 1.02, -.95), (-.38, .82, -1.15), (-.6, .28, -1.3),
     (-.7, -.3, -1.38), (-.74, -.8, -1.38), (-.68, -1.46, -1.42)],
    [(.1, 1, -.95), (.05, .92, -1.15), (0, .68, -1.42), (0, .25, -1.62),
     (0, -.3, -1.68), (0, -.8, -1.64), (0, -1.5, -1.66)],
])
TUCKED = np.array([
    [(.2, .68, .14), (.42, .57, .09), (.6, .35, -.08), (.72, .14, -.48),
     (.7, -.22, -.82), (.62, -.72, -.78), (.66, -1.28, -.68)],
    [(.2, .88, -.05), (.44, .78, -.1), (.66, .52, -.28), (.8, .16, -.62),
     (.86, -.3, -.88), (.9, -.8, -.82), (.82, -1.32, -.74)],
    [(.18, 1.05, -.45), (.42, .97, -.5), (.66, .68, -.65), (.8, .2, -.9),
     (.9, -.3, -1.05), (.96, -.8, -1.05), (.86, -1.38, -1.05)],
    [(.12, 1.03, -.85), (.26, .98, -.98), *SWEPT[3, 2:] * MIRROR],
    SWEPT[4],
])
# fmt: on
SIDES = ((SWEPT, 0.115, 66), (TUCKED, 0.1, 52))
"""Guides, volume and number of locks."""
RIBBONS_IN_LOCK = 5
ROWS = 20
STRIPS = 4
"""The texture's strips, from dense to a few stray hairs."""


class Bob:
    def __init__(self, skull: Skull, color: Rgb, rng: np.random.Generator) -> None:
        self._skull, self._color, self._rng = skull, linear(color), rng

    def scalp_cover(self, points: Array) -> Array:
        """How much hair covers each point of the skin, from 0 to 1."""
        sheets = [
            self._drape(guides, 0, np.linspace(0.035, 1, 110), steps(170)[:105]) for guides, *_ in SIDES
        ]
        roots = self._skull.above(np.concatenate(sheets).reshape(-1, 3), 0)
        distance = KDTree(roots).query(points, distance_upper_bound=0.08)[0]
        behind = smoothstep(-0.75, -0.9, points[..., 2]) * smoothstep(-0.8, -0.6, points[..., 1])
        return np.asarray(np.maximum(smoothstep(0.07, 0, distance), behind))

    def parts(self) -> list[Part]:
        under = Material("under hair", 0.8, 0.05, double_sided=True, casts_shadow=True)
        hair = Material("hair", 0.55, 0.07, self._strand_texture(), blended=True, double_sided=True)
        parts, ribbons = [], []
        for guides, volume, locks in SIDES:
            back = np.linspace(0.035, 1, 20)
            # Beside the face the underlayer stops short, to leave wisps; behind the neck it hides the gaps.
            short, long = (self._drape(guides, volume, back, end * steps(26), -0.012) for end in (0.9, 1.03))
            grid = mix(short, long, smoothstep(0.25, 0.65, back)[:, None])
            parts.append(sheet(under, grid, 0.22 * self._color, away_from=CENTRE))
            for index in range(locks):
                ribbons += self._lock(hair, guides, volume, ((index + self._rng.random()) / locks) ** 1.7)
            for _ in range(locks // 2):
                ribbons.append(self._stray(hair, guides, volume))
        hair_part = join(ribbons)
        # The customer looks from the front, so one back-to-front order serves every frame.
        depth = hair_part.points[hair_part.triangles, 2].mean(1)
        hair_part.triangles = hair_part.triangles[np.argsort(depth)]
        return [*parts, hair_part]

    def _drape(
        self, guides: Array, volume: float, back: Array, down: Array, lift: Array | float = 0
    ) -> Array:
        """Hair at fractions of the way `back` and `down`: on the skull above the ears, hanging below."""
        grid = spline(spline(guides, back).swapaxes(0, 1), down).swapaxes(0, 1)
        height = 0.014 + volume * (0.3 + 0.7 * smoothstep(-0.1, 0.22, back))[:, None] * (
            1 - 0.7 * np.exp(-down * 14)
        )
        grid = mix(grid, self._skull.above(grid, height), smoothstep(-0.25, 0.4, grid[..., 1]))
        return np.asarray(grid + _outward(grid) * (lift * smoothstep(-0.04, 0.14, down))[:, None])

    def _lock(self, material: Material, guides: Array, volume: float, back: float) -> list[Part]:
        """Ribbons that wave together and gather toward their ends."""
        rng = self._rng
        lift, phase, length = rng.uniform(0, 0.045), rng.uniform(0, 2 * np.pi), rng.uniform(0.98, 1.04)
        shade, shine = rng.uniform(0.45, 1.05) + 14 * lift, 0.09 * rng.normal()
        ribbons = []
        for layer in range(RIBBONS_IN_LOCK):
            down = steps(ROWS) ** 1.2 * length * rng.uniform(0.97, 1)
            edges = np.array([-1, 1]) * rng.uniform(0.012, 0.026)
            wave = np.sin(9 * down + phase) * down
            lifts = lift + 0.003 * layer + 0.022 * wave + 0.012
            root = back + 0.014 * rng.normal()
            loose = self._drape(guides, volume, max(root, -0.01) + edges, down, lifts)
            gathered = self._drape(guides, volume, back + 0.015 * np.cos(phase) + 0.7 * edges, down, lifts)
            grid = mix(loose, gathered, smoothstep(0.2, 1.1, down))
            strip = int(rng.integers(STRIPS - 1))
            ribbons.append(self._ribbon(material, grid, strip, shade * rng.uniform(0.7, 1.3), shine))
        return ribbons

    def _stray(self, material: Material, guides: Array, volume: float) -> Part:
        """A few hairs that stand off the rest and soften its outline."""
        rng = self._rng
        start = rng.uniform(0, 0.5)
        down = np.linspace(start, start + rng.uniform(0.35, 0.52), 12)
        back = 0.6 * rng.random() ** 1.5 + np.array([-0.055, 0.005])
        lifts = 0.04 + rng.uniform(0, 0.045) * np.sin(steps(12) * rng.uniform(1.5, 3))
        grid = self._drape(guides, volume, back, down, lifts)
        grid[0] += 0.03 * _outward(grid[0]) * smoothstep(0, 0.2, down)[:, None]
        return self._ribbon(material, grid, STRIPS - 1, 1.3, 0)

    def _ribbon(self, material: Material, grid: Array, strip: int, shade: float, shine_shift: float) -> Part:
        outward, down = _outward(grid), steps(grid.shape[1])
        # Kajiya and Kay's highlight, painted in, since the lamp and the camera never move.
        strand = unit(unit(np.gradient(grid, axis=1)) + shine_shift * outward)
        across = 1 - (strand @ unit(KEY_LIGHT + np.array([0, 0.25, 1]))) ** 2
        sheen = across**22 * smoothstep(-0.3, 0.5, outward[..., 2])
        shade_down = (0.55 + 0.45 * smoothstep(0, 0.14, down)) * (
            0.38 + 0.62 * smoothstep(-1.1, -0.3, grid[..., 2])
        )
        color = self._color * 0.62 + sheen[..., None] * (0.9 * self._color + 0.02)
        uv = lattice(np.array([strip, strip + 1]) / STRIPS, 0.005 + 0.99 * down)
        ribbon = sheet(material, grid, color * (shade * shade_down)[..., None], uv=uv, away_from=CENTRE)
        ribbon.normals = unit(0.4 * ribbon.normals + outward.reshape(-1, 3))
        return ribbon

    def _strand_texture(self) -> Array:
        rng = self._rng

        def draw(pen: ImageDraw.ImageDraw, width: int, height: int) -> None:
            for strip, count in enumerate((60, 42, 24, 4)):
                for _ in range(count):
                    middle = (strip + 0.5 + np.clip(0.2 * rng.normal(), -0.42, 0.42)) * width / STRIPS
                    down = np.linspace(0.03 * rng.random(), rng.uniform(0.9, 1), 24)
                    x = middle + 10 * np.sin(6 * down + 6 * rng.random())
                    line = np.c_[x, down * height].ravel().tolist()
                    pen.line(line, fill=int(rng.uniform(160, 255)), width=int(rng.integers(4, 9)))

        grey = (0.78 + 0.14 * noise(rng, (192, 384), (40, 2.2))).clip(0, 1)
        return np.dstack([(grey * 24).round() / 24, sketch(384, 192, draw)])


def _outward(points: Array) -> Array:
    offsets = points - CENTRE
    offsets[..., 1] = offsets[..., 1].clip(0)
    return unit(offsets)
