"""Eyeballs, the lids' shadow and the wet line on them, and lashes."""

import numpy as np
from looks import Look
from maths import GAMMA, Array, linear, mix, noise, sketch, smoothstep, steps, unit
from mesh import FILM, Material, Part, lattice, sheet, sphere
from PIL import ImageDraw
from scipy.ndimage import map_coordinates
from scipy.spatial.transform import Rotation
from skin import Opening, Skin

RADIUS = 0.143
IRIS_RADIUS = 0.455
"""As a share of the eyeball's. The widget's shader has the same."""
SIDES: dict[str, Opening] = {"l": "left eye", "r": "right eye"}
DOWN_THE_EYE = np.array([-0.04, 0.06, 0.18, 0.32, 0.5, 0.7, 0.84, 0.905, 0.935, 0.965, 1.03])
LID_SHADOW = np.array([0.93, 0.78, 0.42, 0.1, 0.02, 0.04, 0.14, 0.3, 0.42, 0.4, 0.45])
WET_ROW = 8


def eyes(skin: Skin, rng: np.random.Generator) -> list[Part]:
    figure = skin.figure
    eyeball = Material("eyes", "eye", roughness=0.12, color=_eyeball_texture(figure.look, rng), shadows=None)
    lashes = Material("lashes", None, color=_lash_texture(rng), blended=True, double_sided=True, shadows=None)
    parts = []
    for side, opening in SIDES.items():
        centre = figure.centre(f"joint-{side}-eye")
        ball = sphere(14, 29, reach=1.75)
        # Eyes that point dead ahead look crossed, where the lids open further outward than inward.
        off_centre = skin.edges_of(opening, 2, steps(2))(skin.points)[0, :, 0].mean() - centre[0]
        turned = Rotation.from_euler("y", 0.6 * off_centre / RADIUS).apply(ball.reshape(-1, 3))
        grid = centre + RADIUS * turned.reshape(ball.shape)
        part = sheet(eyeball, grid, 1, uv=ball[..., :2] / 2 + 0.5, away_from=centre)
        part.normals = turned
        part.tangents = unit(np.cross([0, 1, 0.001], part.normals))
        part.morphs = figure.carried_by(f"helper-{side}-eye", part.points)
        part.normal_morphs = part.morphs / RADIUS
        parts += [part, _lid_shadow(skin, opening, centre)]
        parts += [_lashes(lashes, skin, opening, centre, upper=upper) for upper in (False, True)]
    return parts


def _eyeball_texture(look: Look, rng: np.random.Generator) -> Array:
    y, x = np.moveaxis(lattice(np.linspace(-1, 1, 512), np.linspace(-1, 1, 512)), -1, 0)
    radius = np.hypot(x, y) / IRIS_RADIUS
    polar = [radius * 60, (np.arctan2(y, x) / (2 * np.pi) + 0.5) * 600]

    def radial(size: tuple[float, float]) -> Array:
        return np.asarray(map_coordinates(noise(rng, (200, 600), size), polar, order=1, mode="grid-wrap"))

    collarette = smoothstep(0.68, 0.5, radius + 0.05 * radial((30, 5)))
    iris = linear(look.iris) * mix([0.72, 0.8, 0.85], [1.25, 1.05, 0.8], collarette)
    iris *= np.exp(0.26 * radial((12, 1.3)) + 0.2 * radial((5, 4)))[..., None]
    iris = mix(iris, linear((24, 20, 19)), 0.92 * smoothstep(0.76, 0.98, radius))
    iris = mix(iris, linear((5, 4, 4)), smoothstep(0.42, 0.35, radius))
    white = mix(linear((228, 221, 212)), linear((218, 176, 168)), smoothstep(1.35, 2.2, radius))
    white *= np.array([0.58, 0.55, 0.5]) + 0.6 * linear(look.skin)[0]
    veins = np.exp(-((7 * radial((16, 5))) ** 2)) * smoothstep(1.15, 2, radius)
    white = mix(white, linear((190, 100, 96)), 0.5 * veins)
    return np.asarray(mix(iris, white, smoothstep(0.95, 1.1, radius) ** 1.5).clip(0, 1) ** (1 / GAMMA))


def _lid_shadow(skin: Skin, opening: Opening, centre: Array) -> Part:
    """A film from lid to lid, which moves with them."""
    along = steps(21)
    lids = skin.edges_of(opening, 3, along)

    def build(points: Array) -> Array:
        upper, lower = lids(points)
        offsets = mix(upper[:, None], lower[:, None], DOWN_THE_EYE) - centre
        clear = np.sqrt(((RADIUS + 0.006) ** 2 - (offsets[..., :2] ** 2).sum(-1)).clip(0))
        offsets[..., 2] = np.maximum(offsets[..., 2], clear)
        return np.asarray(centre + offsets)

    corners = 0.58 * smoothstep(0.3, 0, along) + 0.7 * smoothstep(0.62, 1, along)
    alpha = 1 - (1 - LID_SHADOW) * (1 - corners[:, None])
    color = np.tile([0.022, 0.009, 0.007], (*alpha.shape, 1))
    color[:, WET_ROW] += 0.5 * (smoothstep(0.15, 0.4, along) * smoothstep(0.9, 0.6, along))[:, None]
    # The caruncle, the pink flesh in the inner corner.
    caruncle = smoothstep(0.14, 0.07, along)[:, None] * smoothstep(0, 0.3, DOWN_THE_EYE)
    color = mix(color, linear((168, 98, 92)), caruncle)
    film = sheet(FILM, build(skin.points), color, alpha=np.maximum(alpha, 0.9 * caruncle), away_from=centre)
    film.morphs = skin.morphs_of(build)
    return film


def _lashes(material: Material, skin: Skin, opening: Opening, centre: Array, *, upper: bool) -> Part:
    make_up, along, out = skin.figure.look.make_up, steps(20), steps(5)
    lids = skin.edges_of(opening, 6, 0.1 + 0.89 * along)
    length = (0.042 + 0.04 * make_up if upper else 0.026 + 0.008 * make_up) * np.interp(
        along, [0, 0.7, 1], [0.45, 1, 0.85]
    )
    splay = np.sign(centre[0]) * (1.25 * along[:, None] - 0.35)

    def build(points: Array) -> Array:
        roots = lids(points)[0 if upper else 1]
        # They turn with the lid as it closes, and curl toward their tips.
        lowered = (roots - lids(skin.points)[0 if upper else 1])[:, 1:2] / RADIUS
        pitch = 1.4 * lowered + (1.25 * out - 0.15 if upper else -0.5 - 0.6 * out)
        headings = np.stack([np.sin(splay) * np.cos(pitch), np.sin(pitch), np.cos(splay) * np.cos(pitch)], -1)
        travel = (headings.cumsum(1) - headings[:, :1]) / (len(out) - 1)
        return np.asarray(roots[:, None] + length[:, None, None] * travel)

    uv = lattice(along, 0.02 + 0.96 * out if upper else 0.35 + 0.63 * out)
    alpha = 0.85 + 0.15 * make_up if upper else 0.22 + 0.12 * make_up
    part = sheet(material, build(skin.points), (0.008, 0.005, 0.004), alpha=alpha, uv=uv)
    part.morphs = skin.morphs_of(build)
    return part


def _lash_texture(rng: np.random.Generator) -> Array:
    def draw(pen: ImageDraw.ImageDraw, width: int, height: int) -> None:
        out = steps(6)
        for clump in (np.arange(34) + rng.uniform(0.1, 0.9, 34)) / 34:
            lean = 0.012 * rng.normal()
            for root in clump + 0.011 * rng.normal(size=4):
                x = root + (0.5 * (clump - root) + lean) * out**1.5
                y, thickness = out * rng.uniform(0.55, 1), 0.0034 * (1 - out**1.5)
                outline = np.r_[np.c_[x - thickness, y], np.c_[x + thickness, y][::-1]]
                pen.polygon((outline * [width, height]).ravel().tolist(), fill=255)

    alpha = sketch(512, 96, draw)
    return np.dstack([np.ones_like(alpha), alpha])
