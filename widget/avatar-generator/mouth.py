"""Teeth, gums and tongue, and the lips' shadow on them. They darken toward the throat."""

import numpy as np
from figure import Figure
from maths import Array, linear, mix, smoothstep, steps, unit
from mesh import FILM, Material, Part, sheet, surface, triangulate
from skin import Skin
from subdivision import subdivide

UP = np.array([0, 1, 0])
TEETH = {
    # From the middle: width, how far the edge falls short of the bite, and how pointed it is.
    "upper": (
        (0.085, 0, 0),
        (0.064, 0.005, 0.15),
        (0.064, 0.002, 0.5),
        (0.056, 0.004, 0.4),
        (0.056, 0.004, 0.4),
        (0.08, 0.004, 0.2),
    ),
    "lower": (
        (0.049, 0, 0),
        (0.053, 0.001, 0),
        (0.06, -0.002, 0.6),
        (0.06, 0.002, 0.6),
        (0.062, 0.002, 0.5),
        (0.08, 0.002, 0.2),
    ),
}
BITE = {"upper": (0, -0.039, 0.012), "lower": (0, -0.012, -0.025)}
"""Each row's front edge, from the figure's mouth."""
CROWN = 0.1
ACROSS_TOOTH = np.array([-1, -0.9, -0.55, 0, 0.55, 0.9, 1])
UP_THE_TOOTH = np.array([0, 0.04, 0.2, 0.55, 1.05])


def mouth(skin: Skin) -> list[Part]:
    figure = skin.figure
    material = Material("mouth", "gloss", roughness=0.3, specular=0.8, double_sided=True, shadows=None)
    rows = [part for jaw in TEETH for part in _row(material, figure, jaw)]
    return [*rows, _tongue(material, figure), _lip_shadow(skin)]


def _arch(distance: Array, forward: Array | float) -> Array:
    """Points at signed distances along the dental arch from its middle, and `forward` of it."""
    x = np.linspace(0, 0.3, 200)
    z = -2.0 * x**2 - 20 * x**4
    travelled = np.r_[0, np.cumsum(np.hypot(np.diff(x), np.diff(z)))]
    far = abs(distance)
    points = np.stack(
        [np.sign(distance) * np.interp(far, travelled, x), 0.25 * far**2, np.interp(far, travelled, z)], -1
    )
    return np.asarray(points + unit(points * [1, 0, 1] + [0, 0, 0.25]) * np.asarray(forward)[..., None])


def _row(material: Material, figure: Figure, jaw: str) -> list[Part]:
    front = figure.mouth + BITE[jaw]
    throat = front - [0, 0, 0.3]
    rootward, brightness = (UP, 1) if jaw == "upper" else (-UP, 0.6)
    brightness *= 0.5 + 0.68 * linear(figure.look.skin)[0]
    across, up = ACROSS_TOOTH[:, None], UP_THE_TOOTH
    enamel = mix(linear((238, 229, 212)), linear((236, 216, 184)), smoothstep(0.15, 1.1, up))
    enamel = enamel * mix(1, [0.66, 0.58, 0.5], smoothstep(0.88, 1, abs(across)))
    parts, start = [], 0.0
    for width, short, pointed in TEETH[jaw]:
        edge = short + 0.008 * across**6 + 0.009 * pointed * abs(across)
        height = edge + (CROWN - edge) * up
        forward = -0.008 * across**2 - 0.008 * across**6 - 0.012 * (up - 0.4) ** 2 - 0.006 * (up == 0)
        for side in (1, -1):
            distance = side * (start + width / 2 * (1 + 1.02 * across)) + 0 * up
            light = brightness * (1 - 0.95 * smoothstep(0.04, 0.35, abs(distance)))[..., None]
            tooth = front + _arch(distance, forward) + rootward * height[..., None]
            parts.append(sheet(material, tooth, enamel * light, away_from=throat))
            # The gum comes down to a point between each tooth and the next.
            margin = CROWN * (0.95 - 0.3 * abs(across[[0, 2, 3, 4, 6]]) ** 2.5)
            rise = margin + (1.9 * CROWN - margin) * np.array([0, 0.1, 1])
            gum = front + _arch(distance[[0, 2, 3, 4, 6], :3], np.array([-0.007, 0.002, -0.012]))
            pink = linear((206, 122, 122)) * light[[0, 2, 3, 4, 6], :3]
            parts.append(sheet(material, gum + rootward * rise[..., None], pink, away_from=throat))
        start += width
    for part in parts:
        part.morphs = figure.carried_by(f"helper-{jaw}-teeth", part.points)
    return parts


def _tongue(material: Material, figure: Figure) -> Part:
    quads = figure.source.quads["helper-tongue"]
    fine = subdivide(quads[figure.points[quads, 2].mean(1) > figure.mouth[2] - 0.45], len(figure.points))
    vertices, quads = np.unique(fine.quads, return_inverse=True)
    smooth = fine.matrix[vertices]
    points = smooth @ figure.points
    light = 0.012 + 0.6 * smoothstep(-0.25, -0.05, points[:, 2] - figure.mouth[2]) ** 1.5
    groove = np.exp(-((points[:, 0] / 0.025) ** 2))
    light *= (1 - 0.3 * groove) * smoothstep(0.2, 0.03, abs(points[:, 0]))
    part = surface(
        material, points, triangulate(quads.reshape(-1, 4)), linear((200, 108, 108)) * light[:, None]
    )
    part.morphs = np.stack([smooth @ morph for morph in figure.morphs])
    return part


def _lip_shadow(skin: Skin) -> Part:
    """A film just inside the lips, dark under the upper one and in the corners."""
    along, down = steps(21), np.array([-0.05, 0.08, 0.25, 0.6, 0.88, 1.05])
    lips = skin.edges_of("mouth", 1, along)

    def build(points: Array) -> Array:
        upper, lower = lips(points)
        return mix(upper[:, None], lower[:, None], down)

    corners = 0.8 * smoothstep(0.2, 0.5, abs(along - 0.5))
    alpha = 1 - (1 - np.array([0.66, 0.34, 0.08, 0, 0.05, 0.3])) * (1 - corners[:, None])
    film = sheet(FILM, build(skin.points), (0.022, 0.005, 0.005), alpha=alpha)
    film.morphs = skin.morphs_of(build)
    return film
