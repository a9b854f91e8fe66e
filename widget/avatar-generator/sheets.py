"""Renders contact sheets of any GLB: portraits, every viseme and emotion, and a sentence frame by frame."""

import argparse
import base64
import io
import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Page, sync_playwright

HERE = Path(__file__).parent
POSES = json.loads((HERE / "../../media/face_poses.json").read_text())
BACKGROUND = (24, 40, 72)
Box = tuple[int, int, int, int]
WHOLE, FACE, MOUTH = (0, 0, 900, 1000), (230, 130, 670, 630), (300, 380, 600, 640)
SENTENCE = "PP oh TH aa FF ih oh RR PP E ih PP nn DD SS E FF kk aa nn TH RR ou"
"""Both of your payments have gone through."""
SOUND_MS = 85
FRAME_MS = 66


@dataclass
class Pose:
    emotion: str = "neutral"
    sounds: list[dict[str, str | int]] = field(default_factory=list)
    at_ms: int = 0
    weights: dict[str, float] = field(default_factory=dict)
    yaw: float = 0


def holding(viseme: str, emotion: str = "neutral") -> Pose:
    return Pose(emotion, [{"viseme": viseme, "start_ms": -1000, "end_ms": 1000}])


def saying(sentence: str) -> dict[str, Pose]:
    sounds: list[dict[str, str | int]] = [
        {"viseme": viseme, "start_ms": index * SOUND_MS, "end_ms": (index + 1) * SOUND_MS}
        for index, viseme in enumerate(sentence.split())
    ]
    times = range(0, len(sounds) * SOUND_MS, FRAME_MS)
    return {f"{at} ms {sounds[at // SOUND_MS]['viseme']}": Pose("warm", sounds, at) for at in times}


SHEETS: dict[str, tuple[Box, int, dict[str, Pose]]] = {
    # The part of the frame, the number of columns, and the poses.
    "portraits": (
        WHOLE,
        3,
        {"warm": Pose("warm"), "turned": Pose(yaw=15), "blink": Pose(weights={"eyeBlink": 1})},
    ),
    "visemes": (MOUTH, 5, {name: holding(name) for name in POSES["visemes"]}),
    "emotions": (FACE, 3, {name: Pose(name) for name in POSES["emotions"]}),
    "sentence": (MOUTH, 6, saying(SENTENCE)),
}


class Camera:
    def __init__(self, page: Page, ratio: int) -> None:
        self._page, self._ratio = page, ratio

    def picture(self, pose: Pose, box: Box) -> Image.Image:
        arguments = [asdict(pose), [edge * self._ratio for edge in box]]
        url: str = self._page.evaluate("([pose, box]) => sheets.picture(pose, box)", arguments)
        figure = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))
        return Image.alpha_composite(Image.new("RGBA", figure.size, BACKGROUND), figure).convert("RGB")

    def sheet(self, box: Box, columns: int, poses: dict[str, Pose]) -> Image.Image:
        pictures = {label: self.picture(pose, box) for label, pose in poses.items()}
        width, height = next(iter(pictures.values())).size
        sheet = Image.new("RGB", (columns * width, -(-len(poses) // columns) * height), BACKGROUND)
        for index, (label, picture) in enumerate(pictures.items()):
            ImageDraw.Draw(picture).text((8, 6), label, font_size=18, stroke_width=2, stroke_fill="black")
            sheet.paste(picture, (index % columns * width, index // columns * height))
        return sheet


@contextmanager
def camera_on(model: Path, ratio: int = 1) -> Iterator[Camera]:
    bundler = HERE.parent / "node_modules/.bin/esbuild"
    script = subprocess.check_output(
        [bundler, HERE / "sheets.ts", "--bundle", "--global-name=sheets", "--log-level=warning"], text=True
    )
    url = "data:model/gltf-binary;base64," + base64.b64encode(model.read_bytes()).decode()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )
        page = browser.new_page()
        page.on("console", lambda message: print(message.text) if message.type == "error" else None)
        page.add_script_tag(content=script)
        page.evaluate("(settings) => sheets.open(...settings)", [url, *WHOLE[2:], ratio])
        yield Camera(page, ratio)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a GLB file")
    parser.add_argument("folder", type=Path, help="where to save the sheets")
    parser.add_argument("--only", choices=SHEETS, nargs="+", default=SHEETS)
    parser.add_argument("--ratio", type=int, default=1, help="device pixels to a CSS pixel")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with camera_on(arguments.model, arguments.ratio) as camera:
        for name in arguments.only:
            path = arguments.folder / f"{arguments.model.stem}-{name}.png"
            camera.sheet(*SHEETS[name]).save(path)
            print(path)


if __name__ == "__main__":
    main()
