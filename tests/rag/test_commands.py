import asyncio

import pytest
from typer.testing import CliRunner

from cli.main import app
from core.errors import BankerError


@pytest.fixture
def banker(settings, tenant):
    """Runs a command against the servers that hold the data folder, as beside a running demo."""

    async def run(*arguments, tenant_id=tenant.id):
        arguments = [*map(str, arguments), "--tenant", tenant_id, "--data-dir", str(settings.data_dir)]
        return await asyncio.to_thread(CliRunner().invoke, app, arguments)

    return run


async def test_documents_are_loaded_searched_listed_and_removed(banker, tmp_path):
    (tmp_path / "[fees].MD").write_text("# Fees\nA wire transfer costs $25.")
    (tmp_path / "broken.jsonl").write_text("{")
    loaded = await banker("ingest", tmp_path, tmp_path / "gone.pdf")
    assert loaded.exit_code == 1
    assert "Added [fees].MD: 1 passage." in loaded.stdout
    assert "broken.jsonl: line 1 isn't valid JSON" in loaded.stderr
    assert "gone.pdf: no such file" in loaded.stderr

    again = await banker("ingest", tmp_path / "[fees].MD")
    assert (again.exit_code, again.stdout) == (0, "1 unchanged.\n")
    found = await banker("search", "How much is a wire?")
    assert found.stdout.startswith("A wire transfer costs $25.\n")
    assert "[fees].MD › Fees" in found.stdout
    assert "[fees].MD" in (await banker("documents", "list")).stdout

    removed = await banker("documents", "remove", "[fees].MD", "other.md")
    assert removed.stdout == "Removed [fees].MD.\n"
    assert "no document other.md" in str(removed.exception)


async def test_an_unknown_tenant_is_named(banker):
    result = await banker("documents", "list", tenant_id="nobody")
    assert isinstance(result.exception, BankerError)
    assert "nobody" in str(result.exception)
