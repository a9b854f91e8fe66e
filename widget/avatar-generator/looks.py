"""What sets each preset apart. A new banker is one more entry here."""

from dataclasses import dataclass
from typing import Literal

from maths import Rgb

Triple = tuple[float, float, float]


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
    beard: float
    brow_heights: tuple[float, ...]
    """From the nose outward."""
    brow_thickness: float
    jacket: Rgb
    shirt: Rgb
    tie: Rgb | None
    """Without a tie the collar is open."""
    earrings: bool
    clothes_scale: Triple
    clothes_shift: Triple


LOOKS = {
    "maya": Look(
        targets={
            "caucasian-female-young": 0.62,
            "asian-female-young": 0.2,
            "african-female-young": 0.18,
            "female-young-averagemuscle-averageweight-idealproportions": 0.5,
            "head-oval": 0.35,
            "head-invertedtriangular": 0.3,
            "head-fat-decr": 0.15,
            "chin-bones-decr": 0.3,
            "*eye-scale-incr": 0.55,
            "*eye-height2-incr": 0.25,
            "*eye-bag-decr": 0.3,
            "*eye-eyefold-convex": 0.3,
            "*cheek-bones-incr": 0.3,
            "*cheek-volume-incr": 0.1,
            "nose-scale-horiz-decr": 0.25,
            "nose-point-width-decr": 0.3,
            "nose-volume-decr": 0.2,
            "nose-point-up": 0.1,
            "mouth-angles-up": 0.35,
            "mouth-scale-horiz-incr": 0.2,
            "mouth-lowerlip-height-decr": 0.15,
            "mouth-trans-up": 0.1,
            "chin-height-decr": 0.1,
            "chin-width-decr": 0.2,
            "chin-prominent-incr": 0.2,
            "*ear-scale-decr": 0.2,
            "*ear-flap-decr": 0.4,
            "neck-double-decr": 0.4,
            "neck-scale-horiz-decr": 0.3,
        },
        skin=(228, 178, 151),
        lips=(0.76, 0.39, 0.47),
        iris=(112, 74, 44),
        hair=(96, 62, 42),
        hairstyle="bob",
        alertness=0.08,
        make_up=1,
        freckles=1,
        beard=0,
        brow_heights=(0.16, 0.178, 0.2, 0.207, 0.186, 0.145),
        brow_thickness=1,
        jacket=(56, 80, 124),
        shirt=(248, 246, 244),
        tie=None,
        earrings=True,
        clothes_scale=(0.97, 1, 1),
        clothes_shift=(0, 0.07, 0),
    ),
    "theo": Look(
        targets={
            "african-male-young": 0.55,
            "caucasian-male-young": 0.37,
            "asian-male-young": 0.08,
            "male-young-averagemuscle-averageweight-idealproportions": 0.5,
            "head-oval": 0.25,
            "head-square": 0.15,
            "head-scale-vert-decr": 0.2,
            "nose-scale-vert-decr": 0.2,
            "*eye-eyefold-down": 0.25,
            "head-fat-decr": 0.2,
            "*eye-scale-incr": 0.5,
            "*eye-height2-incr": 0.25,
            "*eye-bag-decr": 0.2,
            "*cheek-bones-incr": 0.3,
            "nose-scale-horiz-decr": 0.15,
            "nose-point-width-decr": 0.2,
            "mouth-angles-up": 0.45,
            "mouth-scale-horiz-incr": 0.2,
            "mouth-lowerlip-height-decr": 0.3,
            "mouth-upperlip-height-decr": 0.2,
            "mouth-trans-up": 0.05,
            "chin-height-decr": 0.1,
            "chin-prominent-incr": 0.25,
            "*ear-scale-decr": 0.1,
            "*ear-flap-decr": 0.3,
            "neck-double-decr": 0.5,
            "measure-neck-height-incr": 0.4,
        },
        skin=(174, 122, 90),
        lips=(0.76, 0.58, 0.7),
        iris=(92, 62, 44),
        hair=(38, 30, 27),
        hairstyle="crop",
        alertness=0.28,
        make_up=0,
        freckles=0.2,
        beard=1,
        brow_heights=(0.165, 0.183, 0.203, 0.207, 0.19, 0.155),
        brow_thickness=1.25,
        jacket=(92, 98, 110),
        shirt=(232, 239, 250),
        tie=(122, 40, 54),
        earrings=False,
        clothes_scale=(1.14, 1, 1.18),
        clothes_shift=(0, 0.06, -0.06),
    ),
}
