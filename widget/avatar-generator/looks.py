"""What sets each preset apart. A new banker is one more entry here."""

from dataclasses import dataclass
from typing import Literal

from maths import Rgb

Triple = tuple[float, float, float]


@dataclass(frozen=True)
class Tailoring:
    neck: Triple
    """The half width of the neck at its base, that base's height, and the depth of its middle."""
    neck_depth: float
    shoulder: tuple[float, float]
    """The tip of the left shoulder."""
    chest: float
    """How far the chest stands out from the middle."""
    lowest_skin: float


@dataclass(frozen=True)
class Look:
    targets: dict[str, float]
    """MakeHuman targets and their weights."""
    skin: Rgb
    lips: Triple
    """Multiplies the skin's colour."""
    iris: Rgb
    hair: Rgb
    hairstyle: Literal["bob", "crop"]
    alertness: float
    """How far the upper lids are raised."""
    make_up: float
    freckles: float
    lines: float
    """How lined the face is."""
    beard: bool
    brow_heights: tuple[float, ...]
    """From the nose outward."""
    brow_thickness: float
    jacket: Rgb
    shirt: Rgb
    tie: Rgb | None
    """Without a tie the shirt is a round-necked blouse."""
    pearls: bool
    tailoring: Tailoring


LOOKS = {
    "maya": Look(
        targets={
            "caucasian-female-young": 0.62,
            "asian-female-young": 0.2,
            "african-female-young": 0.18,
            "female-young-averagemuscle-averageweight-idealproportions": 0.5,
            "head-oval": 0.45,
            "head-invertedtriangular": 0.2,
            "head-fat-decr": 0.15,
            "chin-bones-decr": 0.25,
            "*eye-scale-incr": 0.47,
            "*eye-height2-incr": 0.26,
            "*eye-bag-decr": 0.3,
            "*eye-eyefold-convex": 0.3,
            "*cheek-bones-incr": 0.15,
            "*cheek-volume-incr": 0.1,
            "nose-scale-horiz-decr": 0.32,
            "nose-point-width-decr": 0.35,
            "nose-volume-decr": 0.2,
            "nose-point-up": 0.14,
            "mouth-angles-up": 0.5,
            "mouth-scale-horiz-incr": 0.3,
            "mouth-lowerlip-height-decr": 0.15,
            "mouth-trans-up": 0.15,
            "chin-height-decr": 0.1,
            "chin-width-decr": 0.15,
            "chin-prominent-incr": 0.2,
            "*ear-shape-round": 0.2,
            "neck-double-decr": 0.4,
            "neck-scale-horiz-decr": 0.3,
            "head-scale-horiz-decr": 0.12,
            "mouth-cupidsbow-incr": 0.15,
            "mouth-upperlip-volume-incr": 0.25,
            "nose-width3-decr": 0.1,
            "nose-scale-vert-decr": 0.1,
            "*ear-flap-decr": 0.25,
            "nose-flaring-incr": 0.18,
            "nose-nostrils-angle-down": 0.15,
            "*eye-corner1-up": 0.1,
            "mouth-philtrum-volume-incr": 0.35,
            "asym-mouth-1-l": 0.2,
            "asym-nose-1-l": 0.12,
            "asym-jaw-1-l": 0.15,
            "*eye-eyefold-down": 0.05,
            "*cheek-inner-incr": 0.15,
            "measure-neck-height-decr": 0.3,
        },
        skin=(210, 162, 136),
        lips=(0.76, 0.43, 0.51),
        iris=(92, 66, 44),
        hair=(84, 57, 42),
        hairstyle="bob",
        alertness=0.09,
        make_up=1,
        freckles=0.75,
        lines=0.5,
        beard=False,
        brow_heights=(0.176, 0.193, 0.214, 0.219, 0.198, 0.16),
        brow_thickness=1,
        jacket=(58, 78, 114),
        shirt=(232, 224, 212),
        tie=None,
        pearls=True,
        tailoring=Tailoring((0.47, -1.29, -0.90), 0.48, (1.58, -1.73), 1.16, -2.55),
    ),
    "theo": Look(
        targets={
            "african-male-young": 0.55,
            "caucasian-male-young": 0.37,
            "asian-male-young": 0.08,
            "male-young-averagemuscle-averageweight-idealproportions": 0.5,
            "head-oval": 0.3,
            "head-square": 0.05,
            "head-scale-vert-decr": 0.3,
            "nose-scale-vert-decr": 0.3,
            "*eye-eyefold-down": 0.1,
            "head-fat-decr": 0.2,
            "*eye-scale-incr": 0.4,
            "*eye-height2-incr": 0.36,
            "*eye-bag-decr": 0.5,
            "*cheek-bones-incr": 0.45,
            "nose-scale-horiz-decr": 0.25,
            "nose-point-width-decr": 0.4,
            "mouth-angles-up": 0.45,
            "mouth-lowerlip-height-decr": 0.35,
            "mouth-trans-up": 0.25,
            "chin-height-decr": 0.15,
            "chin-prominent-incr": 0.4,
            "*ear-shape-round": 0.2,
            "neck-double-decr": 0.5,
            "head-scale-horiz-incr": 0.03,
            "mouth-cupidsbow-incr": 0.4,
            "nose-point-up": 0.55,
            "nose-volume-decr": 0.2,
            "neck-scale-horiz-decr": 0.05,
            "chin-bones-decr": 0.15,
            "*cheek-volume-incr": 0.15,
            "mouth-upperlip-volume-incr": 0.2,
            "nose-base-up": 0.3,
            "nose-nostrils-angle-down": 0.3,
            "nose-flaring-incr": 0.3,
            "nose-scale-depth-incr": 0.2,
            "nose-width2-decr": 0.2,
            "*eye-corner2-up": 0.2,
            "*eye-corner1-up": 0.05,
            "mouth-philtrum-volume-incr": 0.4,
            "mouth-scale-depth-decr": 0.2,
            "*eye-height3-decr": 0.15,
            "asym-nose-1-l": 0.15,
            "mouth-upperlip-height-incr": 0.15,
        },
        skin=(152, 106, 80),
        lips=(0.68, 0.5, 0.58),
        iris=(80, 54, 38),
        hair=(40, 32, 28),
        hairstyle="crop",
        alertness=0.3,
        make_up=0,
        freckles=0.5,
        lines=1,
        beard=True,
        brow_heights=(0.167, 0.183, 0.2, 0.202, 0.186, 0.152),
        brow_thickness=1.25,
        jacket=(86, 91, 102),
        shirt=(218, 226, 238),
        tie=(122, 40, 54),
        pearls=False,
        tailoring=Tailoring((0.585, -1.42, -0.99), 0.57, (1.8, -1.88), 1.3, -1.85),
    ),
}
