import re
from importlib import import_module
from pathlib import Path

import pytest
import yaml

from core.resealing import SEALED_COLUMNS
from core.tenants import Tenant
from docs.write_reference import FOLDER, pages
from orchestrator.bank.features import ALL_FEATURES
from orchestrator.tasks.registry import find_tasks

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
MANUAL = [page for page in PAGES if page.name != "CHANGELOG.md"]  # which also names what has gone
SOURCE = "(?:benchmarks|cli|core|deploy|examples|gateway|media|orchestrator|rag|tests|widget)"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_reference_is_current():
    assert {page.name: page.read_text() for page in FOLDER.iterdir()} == pages(), "run: make reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, section in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        assert not section or section in anchors(target), f"{name}#{section}"


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\]\((.+?)\)", (ROOT / "README.md").read_text().partition("## Manual")[2]))
    assert {str(page.relative_to(ROOT)) for page in PAGES} - listed == {"README.md"}


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_the_files_and_modules_that_are_named_exist(page):
    text = page.read_text()
    names = re.findall(rf"(?<![\w/.-]){SOURCE}/[\w./-]*\w", text)
    names += [module.replace(".", "/") for module in re.findall(rf"python -m ({SOURCE}[\w.]+)", text)]
    missing = {name for name in names if not ((ROOT / name).exists() or (ROOT / f"{name}.py").exists())}
    assert missing <= {"deploy/.env"}  # which the reader writes


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_the_settings_that_are_named_exist(page):
    reference = (FOLDER / "settings.md").read_text()
    assert [name for name in re.findall(r"BANKER_\w+", page.read_text()) if name not in reference] == []


def test_the_pilots_tenant_only_reads_until_it_is_widened():
    first, widening = map(yaml.safe_load, examples("pilot.md", "yaml"))
    for settings, changes in ((first, False), (first | widening, True)):
        offered = find_tasks().offered(Tenant.model_validate(settings), ALL_FEATURES)
        assert set(settings["tasks"]) <= set(offered)
        assert any(task.changes for task in offered.values()) == changes


def test_the_steps_after_a_lost_key_drop_all_that_it_sealed():
    [steps] = examples("operations.md", "sql")
    emptied = re.search("TRUNCATE (.+);", steps)[1].split(", ")
    for table, column in SEALED_COLUMNS:
        assert table in emptied or re.search(rf"UPDATE {table} SET .*{column} = NULL", steps), table


def test_a_task_can_import_the_names_that_are_promised():
    promised = (ROOT / "docs/writing-tasks.md").read_text().partition("## Stable names")[2]
    rows = re.findall(r"^\| `(\S+)` \| (`.+)", promised.replace("…", "orchestrator.tasks."), re.MULTILINE)
    assert rows
    for module, names in rows:
        assert set(re.findall(r"\w+", names)) <= set(dir(import_module(module))), module
