"""Builds the widget into the wheel, so that an install from a git URL is whole."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WidgetBuild(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # in a checkout, make keeps the build current
        widget = Path(self.root, "widget")
        npm = shutil.which("npm")
        if not npm:
            raise RuntimeError("Building the widget needs Node 20 or later. Install it, or install a wheel.")
        if not (widget / "node_modules").is_dir():
            subprocess.run([npm, "ci", "--include=dev"], cwd=widget, check=True)
        subprocess.run(
            [npm, "run", "build"], cwd=widget, env=os.environ | {"NODE_ENV": "production"}, check=True
        )
