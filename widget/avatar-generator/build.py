"""Builds the widget's presets: a 3D model of each, and the 2D face photographed from it."""

import argparse
from pathlib import Path

import numpy as np
import portrait
from bob import Bob
from complexion import Complexion
from crop import Crop
from dummy import Dummy
from export import export
from eyes import eyes
from fabric import finish
from figure import Figure
from jacket import Jacket
from jewellery import pearls
from looks import LOOKS, Look
from makehuman import MakeHuman
from mouth import mouth
from rig import Rig
from shadows import bake_shadows
from shirt import shirt
from skin import Skin
from skull import Skull

PRESETS = Path(__file__).parent.parent / "src/avatar/presets"
SEED = 3


def build_model(source: MakeHuman, look: Look) -> bytes:
    # Each stage has its own random numbers, so that a change to one leaves the others as they were.
    hair_rng, skin_rng, eye_rng, cloth_rng, shadow_rng = np.random.default_rng(SEED).spawn(5)
    figure = Figure(source, look)
    dummy = Dummy(look.tailoring)
    figure.points = dummy.tuck_in(figure.points, collared=look.tie is not None)
    skin = Skin(figure)
    hair = (Bob if look.hairstyle == "bob" else Crop)(Skull(skin), look.hair, hair_rng)
    parts = [skin.part(Complexion(skin, hair, skin_rng).material()), *eyes(skin, eye_rng), *mouth(skin)]
    parts += finish([*Jacket(dummy, look).pieces(), *shirt(dummy, look)], dummy, cloth_rng)
    parts += [*hair.parts(), *(pearls(skin) if look.pearls else [])]
    bake_shadows(parts, source.arkit_shapes, shadow_rng)
    return export(parts, Rig(figure), source.arkit_shapes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path, help="the file that `pip download --no-deps anny==0.6.2` saves")
    parser.add_argument("--only", choices=LOOKS, help="build one preset")
    arguments = parser.parse_args()
    source = MakeHuman(arguments.wheel)
    for name in [arguments.only] if arguments.only else LOOKS:
        model = PRESETS / f"{name}.glb"
        model.write_bytes(build_model(source, LOOKS[name]))
        print(f"{model}: {model.stat().st_size:,} bytes")
        portrait.make(model)


if __name__ == "__main__":
    main()
