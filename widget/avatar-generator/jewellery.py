"""A pearl on each ear, and one on a fine chain."""

import numpy as np
from maths import MIRROR, Array, linear, steps, unit
from mesh import Material, Part, sheet, sphere
from scipy.interpolate import LinearNDInterpolator
from skin import Skin

PEARL = linear((236, 226, 214))
GOLD = linear((214, 178, 118))


def pearls(skin: Skin) -> list[Part]:
    earrings = Material("earrings", "gloss", 0.25, shadows=None)
    necklace = Material("necklace", "gloss", 0.3, double_sided=True, follows="chest")
    ear = skin.points[(skin.region("ears") > 0.6) & (skin.points[:, 0] > 0)]
    lobe = ear[ear[:, 1] < ear[:, 1].min() + 0.09].mean(0) + np.array([0.022, 0, 0.03])
    chain = _chain(skin)
    pendant = chain[len(chain) // 2] + [0, -0.04, 0.045]
    around = np.linspace(0, 2 * np.pi, 5)[:, None]
    sideways = unit(np.cross(np.gradient(chain, axis=0), [0, 0, 1]))[:, None]
    links = chain[:, None] + 0.0048 * (sideways * np.cos(around) + np.array([0, 0, 1]) * np.sin(around))
    glints = (0.55 + 0.75 * (np.arange(len(chain)) % 2))[:, None, None]
    return [
        *(sheet(earrings, at + 0.028 * sphere(9, 15), PEARL, away_from=at) for at in (lobe, lobe * MIRROR)),
        sheet(necklace, pendant + 0.036 * sphere(9, 15), PEARL, away_from=pendant),
        sheet(necklace, links, GOLD * glints),
        _shadow_of(chain, sideways),
    ]


def _shadow_of(chain: Array, sideways: Array) -> Part:
    """It is too thin to be baked into the skin's vertices."""
    material = Material(
        "necklace shadow", None, blended=True, double_sided=True, follows="chest", shadows=None
    )
    strip = chain[:, None] + 0.014 * sideways * np.array([[-1], [0], [1]]) + np.array([0.006, -0.008, -0.004])
    return sheet(material, strip[::3], (0.04, 0.015, 0.01), alpha=np.array([0, 0.4, 0]))


def _chain(skin: Skin) -> Array:
    neck, base, middle = skin.figure.look.tailoring.neck
    chest = skin.points[skin.outside & (skin.points[:, 1] < base + 0.2) & (skin.points[:, 2] > middle)]
    across = 2 * steps(121) - 1
    x, y = 0.97 * neck * across, base - 0.68 + 0.66 * (0.55 * abs(across) ** 1.2 + 0.45 * abs(across) ** 3)
    return np.stack([x, y, LinearNDInterpolator(chest[:, :2], chest[:, 2], middle)(x, y) + 0.014], 1)
