"""A jacket over a shirt, cut on the dummy and then fitted to the figure."""

from collections.abc import Sequence

import numpy as np
from dummy import CENTRE, NECK_CENTRE, NECK_RADII, drape, front
from looks import Look, Triple
from maths import MIRROR, Array, Rgb, linear, mix, smoothstep, spline, steps, unit
from mesh import Material, Part, sheet, sphere
from numpy.typing import ArrayLike

SHADE = (0.75, 0.75, 0.72)
WOOL = Material(
    "jacket", 0.8, 0.35, double_sided=True, follows="chest", casts_shadow=True, takes_shadow=SHADE
)
COTTON = Material(
    "shirt", 0.85, 0.2, double_sided=True, follows="chest", casts_shadow=True, takes_shadow=0.45
)
SILK = Material("tie", 0.45, 0.5, double_sided=True, follows="chest", casts_shadow=True, takes_shadow=SHADE)
PEARL = Material("pearl", 0.25, 1)
ACROSS_PANEL = np.array([0, 0.02, 0.08, 0.2, 0.4, 0.6, 0.8, 0.92, 0.98, 1])
STITCHED_EDGE = np.array([0.7, 1, 1, 1, 1, 1, 1, 0.95, 1.5, 0.4])[:, None]


def clothes(look: Look) -> list[Part]:
    parts = [*_jacket(linear(look.jacket)), *_shirt(linear(look.shirt), buttoned=look.tie is not None)]
    if look.tie:
        parts += _tie(look.tie)
    for part in parts:
        part.points = (part.points - NECK_CENTRE) * look.clothes_scale + NECK_CENTRE + look.clothes_shift
        part.normals = unit(part.normals / look.clothes_scale)
    return parts


def tuck_in(skin: Array, look: Look) -> Array:
    """The skin's points, with the neck and chest drawn in to where the clothes cover them."""
    points = (skin - NECK_CENTRE - look.clothes_shift) / look.clothes_scale
    _, y, z = points.T
    girth = np.hypot(points[:, 0] / NECK_RADII[0], z / NECK_RADII[1])
    collared = smoothstep(0.75, 0.55, z) if look.tie else smoothstep(0.35, 0.1, z)
    collared = np.maximum(collared, smoothstep(-1.4, -1.5, y) * bool(look.tie))
    slimmed = points / np.maximum(girth, 1)[:, None] ** [1, 0, 1]
    points = mix(points, slimmed, smoothstep(-1.05, -1.3, y) * collared) + NECK_CENTRE
    chest = y < -1.7
    under = drape(points[chest], -0.03)
    outside = np.linalg.norm(points[chest] - CENTRE, axis=1) > np.linalg.norm(under - CENTRE, axis=1)
    points[chest] = mix(points[chest], under, outside * smoothstep(-1.7, -1.95, y[chest]))
    return np.asarray((points - NECK_CENTRE) * look.clothes_scale + NECK_CENTRE + look.clothes_shift)


def earrings(ears: Array) -> list[Part]:
    """A pearl on each lobe, given the points of the ears."""
    ear = ears[ears[:, 0] > 0]
    lobe = ear[ear[:, 1] < ear[:, 1].min() + 0.09].mean(0) + np.array([0.025, 0, 0.025])
    color = linear((252, 244, 234))
    return [sheet(PEARL, at + 0.032 * sphere(7, 11), color, away_from=at) for at in (lobe, lobe * MIRROR)]


def _pair(material: Material, grid: Array, color: ArrayLike) -> list[Part]:
    return [sheet(material, side, color, away_from=CENTRE) for side in (grid, grid * MIRROR)]


def _panel(inner: Sequence[Triple], outer: Sequence[Triple], heights: Sequence[float]) -> Array:
    """Cloth between two curves, with its heights above the dummy from the inner edge to the outer."""
    along = steps(26)
    grid = mix(spline(inner, along)[:, None], spline(outer, along)[:, None], ACROSS_PANEL)
    return drape(grid, np.interp(ACROSS_PANEL, [0, 0.02, 0.2, 0.98, 1], heights))


def _jacket(color: Array) -> list[Part]:
    opening = [front(-0.02, -3.7), front(0.26, -3.05), front(0.48, -2.4), front(0.62, -1.9)]
    neckline = [(0.66, -1.6, -0.95), (0.45, -1.52, -1.3), (0, -1.5, -1.42)]
    edge = unit(spline([*opening, *neckline], steps(56)) - CENTRE)
    around = np.arctan2(edge[:, :1], edge[:, 2:])
    around[-1] = np.pi
    top = np.arccos(edge[:, 1:2])
    polar = top + (2.2 - top) * steps(34) ** 1.35
    rays = np.stack([np.sin(polar) * np.sin(around), np.cos(polar), np.sin(polar) * np.cos(around)], -1)
    body = drape(CENTRE + rays, 0.04)
    x, y, z = np.moveaxis(body, -1, 0)
    seam = np.exp(-(((x - 1.46 + 0.14 * smoothstep(-1.9, -2.8, y)) / 0.08) ** 2)) * smoothstep(-1.7, -2.8, y)
    body[..., 2] -= 0.09 * seam * np.sign(z - CENTRE[2])

    lapel = _panel(
        [front(-0.02, -3.7), front(0.24, -3.05), front(0.44, -2.48), front(0.55, -2.08)],
        [front(0.03, -3.75), front(0.46, -3.25), front(0.8, -2.72), front(1.0, -2.3)],
        [0.02, 0.075, 0.1, 0.08, 0.035],
    )
    collar = _panel(
        [front(0.53, -2.12), front(0.62, -1.82), (0.64, -1.58, -0.95), (0.43, -1.5, -1.3), (0, -1.48, -1.42)],
        [front(0.96, -2.16), front(0.92, -1.92), (0.88, -1.68, -1), (0.6, -1.68, -1.5), (0, -1.7, -1.62)],
        [0.02, 0.085, 0.115, 0.07, 0.035],
    )
    facing = color * 1.12 * STITCHED_EDGE
    cloth = color * (1 - 0.4 * seam)[..., None]
    return [*_pair(WOOL, body, cloth), *_pair(WOOL, lapel, facing), *_pair(WOOL, collar, facing)]


def _shirt(color: Array, *, buttoned: bool) -> list[Part]:
    if buttoned:
        placket = [front(0, -2.3), front(0, -2), (0, -1.66, -0.5), (0.4, -1.6, -0.65)]
        fold = [(0.47, -1.42, -0.59), (0.28, -1.54, -0.41), (0.015, -1.64, -0.35)]
        stand = [(0.47, -1.72, -0.6), (0.28, -1.8, -0.44), (0, -1.85, -0.38)]
        tips = [(0.6, -1.68, -0.58), front(0.5, -1.86, 0.11), front(0.33, -2.06, 0.1)]
    else:
        placket = [front(0, -2.26), front(0.14, -2.05), front(0.27, -1.85), (0.48, -1.65, -0.65)]
        fold = [(0.48, -1.46, -0.62), (0.36, -1.68, -0.43), front(0.17, -1.99, 0.05)]
        stand = [(0.47, -1.75, -0.62), (0.34, -1.86, -0.47), front(0.15, -2.03, -0.02)]
        tips = [(0.64, -1.68, -0.6), front(0.62, -1.92, 0.15), front(0.52, -2.2, 0.15)]
    chest = _panel(
        [*placket, (0.52, -1.58, -0.95)],
        [front(0, -4), front(0.6, -3.2), front(0.85, -2.3), front(0.88, -1.9), (0.8, -1.65, -0.95)],
        [0 if buttoned else -0.02, 0.008, 0.012, 0.008, 0.005],
    )
    along = steps(32)
    foot = spline([(0, -1.58, -1.33), (0.37, -1.6, -1.22), (0.53, -1.66, -0.92), *stand], along)
    top = spline([(0, -1.22, -1.3), (0.34, -1.24, -1.2), (0.52, -1.32, -0.92), *fold], along)
    hem = spline([(0, -1.5, -1.43), (0.43, -1.52, -1.3), (0.64, -1.58, -0.95), *tips], along)
    outward = unit((top - NECK_CENTRE) * [1, 0, 1])
    roll = [(0, 0.012), (0.1, 0.028), (0.3, 0.032), (0.5, 0.028), (0.75, 0.018), (1, 0.005), (1, -0.02)]
    rows = [mix(foot, top, share) for share in (0, 0.5, 0.9)]
    rows += [mix(top, hem, share) + outward * bulge for share, bulge in roll]
    return [*_pair(COTTON, chest, color), *_pair(COTTON, np.stack(rows, 1), color)]


def _tie(color: Rgb) -> list[Part]:
    def length_of_silk(spine: Sequence[Triple], half_widths: Sequence[float], bulge: float) -> Part:
        along, across = steps(14), np.linspace(-np.pi / 2, np.pi / 2, 9)
        grid = np.repeat(spline(spine, along)[:, None], len(across), 1)
        grid[..., 0] += spline(half_widths, along)[:, None] * np.sin(across)
        grid[..., 2] += bulge * np.cos(across)
        return sheet(SILK, grid, linear(color), away_from=CENTRE)

    knot = [(0, -1.65, -0.4), (0, -1.74, -0.35), front(0, -1.86, 0.06), front(0, -1.96, 0.03)]
    blade = [front(0, y, 0.025) for y in (-1.92, -2.3, -2.9, -3.6)]
    return [
        length_of_silk(knot, [0.11, 0.135, 0.1, 0.06], 0.06),
        length_of_silk(blade, [0.055, 0.15, 0.2, 0.22], 0.035),
    ]
