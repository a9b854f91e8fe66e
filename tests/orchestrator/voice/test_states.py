from pathlib import Path

from orchestrator.voice.states import diagram


def test_the_diagram_in_the_docs_is_the_one_that_the_tables_draw():
    assert diagram() in (Path(__file__).parents[3] / "docs" / "architecture.md").read_text()
