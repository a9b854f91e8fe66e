"""Eyeballs, the lids' shadow on them, a catchlight, and lashes."""

import numpy as np
from figure import Figure
from maths import GAMMA, Array, linear, mix, noise, sketch, smoothstep, spline, steps, unit
from mesh import Material, Part, lattice, neighbour_mean, sheet, sphere
from PIL import ImageDraw
from scipy.ndimage import map_coordinates
from scipy.sparse.csgraph import shortest_path

RADIUS = 0.143
IRIS_RADIUS = 0.068
LASH_GROUPS = {"upper": 2, "lower": 1}


def lash_lines(figure: Figure) -> dict[str, Array]:
    """Where the upper and the lower lashes of both eyes grow."""
    return {lid: np.concatenate([_lash_line(figure, side, lid) for side in "lr"]) for lid in LASH_GROUPS}


def eyes(figure: Figure, rng: np.random.Generator) -> list[Part]:
    eyeball = Material("eyes", roughness=0.12, specular=0.5, texture=_eyeball_texture(figure, rng))
    film = Material("eye light", blended=True)
    lashes = Material("lashes", texture=_lash_texture(rng), blended=True, double_sided=True)
    parts = []
    for side in "lr":
        centre = figure.centre(f"joint-{side}-eye")
        ball = sphere(12, 25, reach=1.9)
        part = sheet(eyeball, centre + ball * RADIUS, 1, uv=ball[..., :2] / 2 + 0.5, away_from=centre)
        part.normals = ball.reshape(-1, 3)
        part.morphs = figure.carried_by(f"helper-{side}-eye", part.points)
        parts += [
            part,
            _lid_shadow(film, centre, _lash_line(figure, side, "upper")),
            _catchlight(film, centre),
        ]
        parts += [_lashes(lashes, figure, side, lid) for lid in LASH_GROUPS]
    return parts


def _eyeball_texture(figure: Figure, rng: np.random.Generator) -> Array:
    y, x = np.moveaxis(lattice(np.linspace(-1, 1, 384), np.linspace(-1, 1, 384)), -1, 0)
    radius = np.hypot(x, y) * RADIUS / IRIS_RADIUS
    polar = [radius * 30, (np.arctan2(y, x) / (2 * np.pi) + 0.5) * 399]
    fibres = map_coordinates(noise(rng, (40, 400), (5, 0.9)), polar, order=1, mode="wrap")
    iris = linear(figure.look.iris) * mix(1, 0.5, smoothstep(0.4, 0.85, radius))
    iris *= ((1 + 0.2 * fibres) * (1 + 0.7 * smoothstep(0, -0.35, y)))[..., None]
    iris = mix(iris, linear((30, 22, 18)), smoothstep(0.78, 0.98, radius))
    iris = mix(iris, linear((6, 5, 5)), smoothstep(0.44, 0.38, radius))
    white = mix(linear((238, 233, 229)), linear((226, 192, 186)), smoothstep(1.5, 2.3, radius))
    return np.asarray(mix(iris, white, smoothstep(0.96, 1.07, radius)).clip(0, 1) ** (1 / GAMMA))


def _lid_shadow(film: Material, centre: Array, lash_line: Array) -> Part:
    dome = sphere(16, 33, reach=1.4)
    grid = centre + dome * (RADIUS + 0.002)
    lid_x, lid_y, _ = lash_line[np.argsort(lash_line[:, 0])].T
    under_lid = smoothstep(0.05, 0, np.interp(grid[..., 0], lid_x, lid_y) - grid[..., 1])
    in_corner = smoothstep(0.45, 0.95, abs(dome[..., 0]))
    alpha = 1 - (1 - 0.65 * under_lid) * (1 - 0.45 * in_corner)
    return sheet(film, grid, (0.03, 0.012, 0.008), alpha=alpha, away_from=centre)


def _catchlight(film: Material, centre: Array) -> Part:
    disc = sphere(4, 13, reach=np.pi / 2)
    grid = centre + unit(disc * [0.0115, 0.0115, 0] + [-0.024, 0.018, 0.14]) * (RADIUS + 0.003)
    return sheet(film, grid, 1, alpha=0.95 * smoothstep(0, 0.5, disc[..., 2]), away_from=centre)


def _lash_strip(figure: Figure, side: str, lid: str) -> Array:
    """The base mesh's lash helper as a grid of vertices: rows from the nose out, columns from root to tip."""
    quads = figure.source.quads[f"helper-{side}-eyelashes-{LASH_GROUPS[lid]}"]
    vertices, local, uses = np.unique(quads, return_inverse=True, return_counts=True)
    hops = shortest_path(neighbour_mean(local.reshape(-1, 4), len(vertices)), unweighted=True).astype(int)
    corners = np.flatnonzero(uses == 1)
    first = corners[np.argmin(abs(figure.points[vertices[corners], 0]))]
    second = corners[np.argsort(hops[first, corners])[1]]
    rows = (hops[first] + hops[second] - hops[first, second]) // 2
    columns = hops[first] - rows
    strip = np.zeros((rows.max() + 1, columns.max() + 1), int)
    strip[rows, columns] = vertices
    root_depth, tip_depth = figure.points[strip[len(strip) // 2, [0, -1]], 2]
    return strip if root_depth < tip_depth else strip[:, ::-1]


def _lash_line(figure: Figure, side: str, lid: str) -> Array:
    return spline(figure.points[_lash_strip(figure, side, lid)[:, 1]], steps(200))


def _lashes(material: Material, figure: Figure, side: str, lid: str) -> Part:
    strip, along = _lash_strip(figure, side, lid), steps(20)
    make_up = figure.look.make_up
    shortening, alpha = (1.5 - 0.5 * make_up, 0.7 + 0.3 * make_up) if lid == "upper" else (1.6, 0.25)
    uv = lattice(along, steps(strip.shape[1]) * shortening).clip(0, 0.98)
    part = sheet(material, spline(figure.points[strip], along), (0.012, 0.008, 0.007), alpha=alpha, uv=uv)
    morphs = spline(figure.morphs[:, strip].swapaxes(0, 1), along).swapaxes(0, 1)
    part.morphs = morphs.reshape(len(morphs), -1, 3)
    return part


def _lash_texture(rng: np.random.Generator) -> Array:
    def draw(pen: ImageDraw.ImageDraw, width: int, height: int) -> None:
        for _ in range(130):
            root = rng.uniform(0.05, 0.98)
            length = (0.45 + 0.5 * smoothstep(0.05, 0.7, root)) * rng.uniform(0.7, 1)
            lean = 0.012 * rng.normal() + 0.02 * root
            x = root + np.array([-0.006, 0.006, 0.4 * lean + 0.003, lean, 0.4 * lean - 0.003])
            y = length * np.array([0, 0, 0.6, 1, 0.6])
            pen.polygon(np.c_[x * width, y * height].ravel().tolist(), fill=255)

    alpha = sketch(512, 64, draw)
    return np.dstack([np.ones_like(alpha), alpha])
