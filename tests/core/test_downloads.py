import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.downloads import read_statement_id, statement_path
from core.replies import File, FilesCard, Reply
from orchestrator.dialogue.secrets.masking import redact_reply


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\ufffd"), min_size=1).filter(
        lambda id: id.strip(".")
    )
)
@example("5100274183-2026-11")
@example("pin 4821/jo@post.example?&#")
def test_a_statements_path_survives_a_transcripts_redaction(statement_id):
    file = File(label="November", name="statement.pdf", path=statement_path(statement_id))
    card = FilesCard(title="Statements", files=[file])
    stored = redact_reply(Reply(text="For account 5100274183.", intent="statements", cards=[card]))
    assert "5100274183" not in stored.text and stored.cards == [card]
    assert read_statement_id(file.path.partition("?id=")[2]) == statement_id


@pytest.mark.parametrize("spelled", ["", "b", "3132", "zz", statement_path("..").partition("=")[2]])
def test_what_no_card_would_give_is_refused(spelled):
    with pytest.raises(ValueError, match="as its card gives it"):
        read_statement_id(spelled)
