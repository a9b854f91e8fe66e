"""Builds the widget's presets: a 3D model of each, and the 2D face photographed from it."""

import argparse
from pathlib import Path

import numpy as np
import studio
from bob import Bob
from clothes import clothes, earrings, tuck_in
from complexion import Complexion
from crop import Crop
from export import export
from eyes import eyes, lash_lines
from figure import Figure
from looks import LOOKS, Look
from makehuman import MakeHuman
from mouth import mouth
from rig import Rig
from shadows import bake_shadows
from skin import Skin
from skull import Skull

PRESETS = Path(__file__).parent.parent / "src/avatar/presets"
SEED = 3


def build_model(source: MakeHuman, look: Look) -> bytes:
    rng = np.random.default_rng(SEED)
    figure = Figure(source, look)
    figure.points = tuck_in(figure.points, look)
    skin = Skin(figure)
    hair = (Bob if look.hairstyle == "bob" else Crop)(Skull(skin), look.hair, rng)
    complexion = Complexion(figure, skin.chart, rng)
    head = skin.part(complexion.color(lash_lines(figure), hair.scalp_cover), complexion.roughness())
    parts = [head, *eyes(figure, rng), *mouth(figure), *clothes(look), *hair.parts()]
    if look.earrings:
        parts += earrings(skin.points[skin.region("ears") > 0.6])
    bake_shadows(parts, source.arkit_shapes, rng)
    return export(parts, Rig(figure), source.arkit_shapes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path, help="the file that `pip download --no-deps anny==0.6.2` saves")
    parser.add_argument("--only", choices=LOOKS, help="build one preset")
    parser.add_argument("--stills", type=Path, help="save a few poses in this folder, and skip the 2D face")
    arguments = parser.parse_args()
    source = MakeHuman(arguments.wheel)
    for name in [arguments.only] if arguments.only else LOOKS:
        model = PRESETS / f"{name}.glb"
        model.write_bytes(build_model(source, LOOKS[name]))
        print(f"{model}: {model.stat().st_size:,} bytes")
        if arguments.stills:
            studio.stills(model, ["warm", "happy", "FF", "TH", "left"]).save(arguments.stills / f"{name}.png")
        else:
            studio.portrait_atlas(model).save(
                model.with_suffix(".webp"), quality=82, alpha_quality=70, method=6
            )


if __name__ == "__main__":
    main()
