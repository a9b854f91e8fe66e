"""Every reader of text that people save, in each encoding that they save it in."""

import json

import pytest

from bank_sim.bank_data import read_bank_data
from cli.tenant_file import read_tenant_file
from core.errors import BankerError
from core.settings import Settings
from orchestrator.scenarios.script import read_scenarios
from rag.content import Unreadable
from rag.evaluation import read_cases
from tests.rag.files import texts

SENTENCE = "It’s £25 – or “€29” at the café."
DOCUMENTS = {
    "a.txt": SENTENCE,
    "a.md": f"# Wires\n\n{SENTENCE}",
    "a.html": f'<meta charset="utf-8"><p>{SENTENCE}',
    "a.csv": f"question,answer\nHow much?,{SENTENCE}",
    "a.jsonl": json.dumps({"text": SENTENCE}, ensure_ascii=False),
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.mark.parametrize("name", DOCUMENTS)
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_document_reads_the_same_in_each_encoding(name, encoding):
    assert texts(name, f"{DOCUMENTS[name]}\r\n".encode(encoding)) == [SENTENCE]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("sentence", [SENTENCE, "It costs £25."])
def test_one_bad_byte_spoils_nothing_else(encoding, sentence):
    sheet = f"question,answer\nHow much?,{sentence}\n".encode(encoding) + b"When?,We\x92re open at nine.\n"
    assert texts("a.csv", sheet) == [sentence, "We’re open at nine."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(SENTENCE.encode("utf-16-le"), "byte order mark"), (SENTENCE.encode("utf-16")[:-1], "cut short")],
    ids=range(2),
)
def test_text_that_cannot_be_decoded_is_refused_with_the_cause(content, cause):
    with pytest.raises(Unreadable, match=f"{cause}.*UTF-8"):
        texts("a.txt", content)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_questions_read_the_same_in_each_encoding(tmp_path, encoding):
    (path := tmp_path / "a.jsonl").write_text(
        json.dumps({"question": SENTENCE}, ensure_ascii=False), encoding
    )
    assert [case.question for case in read_cases(path)] == [SENTENCE]


@pytest.mark.parametrize(
    "read", [read_tenant_file, read_bank_data, read_scenarios, lambda path: Settings(_env_file=path)]
)
def test_configuration_is_never_guessed_at(tmp_path, read):
    (path := tmp_path / "saved").write_text('{"name": "Café"}', "cp1252")
    with pytest.raises(BankerError, match="Save it as UTF-8"):
        read(path)
