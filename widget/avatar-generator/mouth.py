"""Teeth, gums and tongue. They darken toward the throat, where little light reaches."""

import numpy as np
from figure import Figure
from maths import Array, linear, smoothstep, unit
from mesh import Material, Part, sheet, sphere, surface, triangulate

UP = np.array([0, 1, 0])
TOOTH_WIDTHS = {
    "upper": (0.078, 0.062, 0.06, 0.056, 0.056, 0.07),
    "lower": (0.05, 0.052, 0.056, 0.058, 0.06, 0.07),
}
BITE = {"upper": (0, -0.025, 0), "lower": (0, -0.03, -0.04)}
"""Each row's front edge, from the figure's mouth."""


def mouth(figure: Figure) -> list[Part]:
    material = Material("mouth", roughness=0.35, specular=0.25, double_sided=True)
    return [*_row(material, figure, "upper"), *_row(material, figure, "lower"), _tongue(material, figure)]


def _arch(distance: Array) -> Array:
    """Points at signed distances along the dental arch, from its middle."""
    x = np.linspace(0, 0.3, 200)
    z = -2.1 * x**2 - 26 * x**4
    travelled = np.r_[0, np.cumsum(np.hypot(np.diff(x), np.diff(z)))]
    far = abs(distance)
    return np.stack(
        [np.sign(distance) * np.interp(far, travelled, x), 0.1 * far, np.interp(far, travelled, z)], -1
    )


def _row(material: Material, figure: Figure, jaw: str) -> list[Part]:
    front = figure.mouth + BITE[jaw]
    rootward, brightness = (UP, 0.95) if jaw == "upper" else (-UP, 0.5)
    box = sphere(7, 13, roundness=0.42)
    parts, start = [], 0.0
    for index, width in enumerate(TOOTH_WIDTHS[jaw]):
        color = linear((246, 238, 224)) * brightness * (1 - 0.88 * smoothstep(0.04, 0.3, start))
        for side in (1, -1):
            before, middle, after = _arch(side * (start + width / 2) + np.array([-0.01, 0, 0.01]))
            along = unit(after - before)
            axes = np.stack([along * width * 0.55, UP * 0.055, np.cross(along, UP) * (0.013 + 0.003 * index)])
            centre = front + middle + rootward * 0.055
            parts.append(sheet(material, centre + box @ axes, color, away_from=centre))
        start += width

    distance = np.linspace(-start, start, 20)
    line = _arch(distance)[:, None]
    around = np.linspace(0, 2 * np.pi, 7)[:, None]
    tube = unit(line * [1, 0, 1] + [0, 0, 0.3]) * 0.021 * np.cos(around) + UP * 0.05 * np.sin(around)
    gum = linear((190, 104, 108)) * (1 - 0.85 * smoothstep(0.05, 0.35, abs(distance)))[:, None, None]
    parts.append(sheet(material, front + line + rootward * 0.135 + tube, gum))
    for part in parts:
        part.morphs = figure.carried_by(f"helper-{jaw}-teeth", part.points)
    return parts


def _tongue(material: Material, figure: Figure) -> Part:
    vertices, quads = np.unique(figure.source.quads["helper-tongue"], return_inverse=True)
    points = figure.points[vertices]
    color = linear((204, 112, 106)) * (0.025 + 0.62 * smoothstep(0.02, 0.14, points[:, 2]))[:, None]
    part = surface(material, points, triangulate(quads.reshape(-1, 4)), color)
    part.morphs = figure.morphs[:, vertices]
    return part
