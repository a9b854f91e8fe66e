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
            "*eye-scale-incr": 0.45,
            "*eye-height2-incr": 0.3,
            "*eye-bag-decr": 0.3,
            "*eye-eyefold-convex": 0.3,
            "*cheek-bones-incr": 0.15,
            "*cheek-volume-incr": 0.1,
            "nose-scale-horiz-decr": 0.25,
            "nose-point-width-decr": 0.3,
            "nose-volume-decr": 0.2,
            "nose-point-up": 0.25,
            "mouth-angles-up": 0.3,
            "mouth-scale-horiz-incr": 0.3,
            "mouth-lowerlip-height-decr": 0.15,
            "mouth-trans-up": 0.15,
            "chin-height-decr": 0.1,
            "chin-width-decr": 0.15,
            "chin-prominent-incr": 0.2,
            "*ear-shape-round": 0.2,
            "neck-double-decr": 0.4,
            "neck-scale-horiz-decr": 0.4,
            "head-scale-horiz-decr": 0.12,
            "mouth-cupidsbow-incr": 0.25,
            "mouth-upperlip-volume-incr": 0.25,
            "nose-width3-decr": 0.1,
            "nose-scale-vert-decr": 0.1,
            "*ear-flap-decr": 0.25,
        },
        skin=(210, 162, 136),
        lips=(0.76, 0.43, 0.51),
        iris=(92, 66, 44),
        hair=(84, 57, 42),
        hairstyle="bob",
        alertness=0.14,
        make_up=1,
        freckles=1,
        lines=0.5,
        beard=False,
        brow_heights=(0.172, 0.186, 0.203, 0.205, 0.183, 0.142),
        brow_thickness=1,
        jacket=(58, 78, 114),
        shirt=(232, 224, 212),
        tie=None,
        pearls=True,
        tailoring=Tailoring((0.46, -1.37, -0.9), 0.48, (1.5, -1.8), 1.16, -2.55),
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
            "*eye-scale-incr": 0.36,
            "*eye-height2-incr": 0.42,
            "*eye-bag-decr": 0.5,
            "*cheek-bones-incr": 0.3,
            "nose-scale-horiz-decr": 0.25,
            "nose-point-width-decr": 0.2,
            "mouth-angles-up": 0.45,
            "mouth-scale-horiz-incr": 0.03,
            "mouth-lowerlip-height-decr": 0.25,
            "mouth-trans-up": 0.25,
            "chin-height-decr": 0.15,
            "chin-prominent-incr": 0.25,
            "*ear-shape-round": 0.2,
            "neck-double-decr": 0.5,
            "head-scale-horiz-incr": 0.03,
            "mouth-cupidsbow-incr": 0.3,
            "nose-point-up": 0.55,
            "nose-volume-decr": 0.2,
            "neck-scale-horiz-decr": 0.3,
            "chin-bones-decr": 0.15,
            "*cheek-volume-incr": 0.15,
            "mouth-upperlip-volume-incr": 0.2,
            "*eye-trans-in": 0.1,
        },
        skin=(152, 106, 80),
        lips=(0.76, 0.6, 0.7),
        iris=(70, 48, 36),
        hair=(38, 30, 27),
        hairstyle="crop",
        alertness=0.28,
        make_up=0,
        freckles=0.2,
        lines=1,
        beard=True,
        brow_heights=(0.165, 0.18, 0.196, 0.198, 0.18, 0.145),
        brow_thickness=1.25,
        jacket=(86, 91, 102),
        shirt=(218, 226, 238),
        tie=(122, 40, 54),
        pearls=False,
        tailoring=Tailoring((0.56, -1.4, -0.99), 0.57, (1.8, -1.88), 1.3, -1.85),
    ),
}
