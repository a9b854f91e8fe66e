"""An installed wheel has neither the checkout's files nor its development packages."""

import ast
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = PROJECT["tool"]["importlinter"]["root_packages"]
CHECKOUTS_OWN = {"tuning", "training", "README"}


@pytest.fixture(scope="module")
def packed():
    return {Path(file.relative_path) for file in WheelBuilder(str(ROOT)).recurse_included_files()}


def imports(path):
    for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_it_holds_the_built_pages_and_every_file_of_the_packages_that_is_used_outside_a_checkout(packed):
    listed = subprocess.check_output(["git", "ls-files", *PACKAGES], cwd=ROOT, text=True).splitlines()
    tracked = {path for path in map(Path, listed) if (ROOT / path).exists()}
    assert tracked - packed == {path for path in tracked if CHECKOUTS_OWN & {*path.with_suffix("").parts}}
    assert {Path("gateway/static/widget.js"), Path("gateway/static/console/index.html")} <= packed


def test_its_code_imports_only_what_is_installed_with_it(packed):
    declared = [Requirement(each).name for each in PROJECT["project"]["dependencies"]]
    theirs = [Requirement(each) for name in declared for each in requires(name) or ()]
    installed = set(map(canonicalize_name, declared + [each.name for each in theirs if not each.marker]))
    providers = packages_distributions()
    known = {name for name in providers if installed & set(map(canonicalize_name, providers[name]))}
    known |= {*PACKAGES, *sys.stdlib_module_names}
    missing = {
        (str(path), name)
        for path in packed
        if path.suffix == ".py"
        for name in imports(path)
        if name.split(".")[0] not in known or CHECKOUTS_OWN & {*name.split(".")}
    }
    assert not missing
