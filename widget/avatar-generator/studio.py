"""Photographs a model in Chromium with the widget's own renderer, so that 2D and 3D look alike."""

import base64
import io
import shutil
import subprocess
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent


def portrait_atlas(model: Path) -> Image.Image:
    return _photograph(model, "atlas", [])


def stills(model: Path, poses: list[str]) -> Image.Image:
    return _photograph(model, "stills", poses)


def _photograph(model: Path, kind: str, poses: list[str]) -> Image.Image:
    bundler = HERE.parent / "node_modules/.bin/esbuild"
    script = subprocess.check_output(
        [bundler, HERE / "studio.ts", "--bundle", "--global-name=studio"], text=True
    )
    url = "data:model/gltf-binary;base64," + base64.b64encode(model.read_bytes()).decode()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )
        page = browser.new_page()
        page.add_script_tag(content=script)
        picture: str = page.evaluate("([kind, url, poses]) => studio[kind](url, poses)", [kind, url, poses])
    return Image.open(io.BytesIO(base64.b64decode(picture.partition(",")[2])))
