import pytest
from typer.testing import CliRunner

from cli.labelled_sentences import read_labelled
from cli.main import app
from core.errors import BankerError
from orchestrator.understanding.scoring import Labelled

INTENTS = ["balance", "pay_bill", "spending"]
ROWS = [Labelled("Café, how much?", ("balance", "spending")), Labelled("pay it", ("pay_bill",))]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ('text,intent\n"Café, how much?",balance|spending\npay it,pay_bill\n', "utf-8"),
        (
            "Our tests\r\n\r\nIntent;Text\r\nbalance, spending;Café, how much?\r\n;\r\nPay Bill;pay it\r\n",
            "cp1252",
        ),
        ('"Utterance"\t"Label"\nCafé, how much?\tbalance/spending\npay it\tpay_bill', "utf-16"),
        (
            '{"text": "Café, how much?", "intent": ["balance", "spending"]}\n\n'
            '{"text": "pay it", "intent": "pay_bill"}',
            "utf-8-sig",
        ),
        (
            '[{"query": "Café, how much?", "label": "balance|spending"},\n'
            '{"query": "pay it", "label": "pay_bill"}]',
            "utf-8",
        ),
    ],
)
def test_reads_files_as_people_save_them(tmp_path, content, encoding):
    (path := tmp_path / "labelled").write_bytes(content.encode(encoding))
    assert read_labelled(path, INTENTS) == ROWS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header"),
        ("text,intent\n", "no sentences"),
        ("text,intent\nhello,balanse\n", "line 2 has the intent 'balanse'"),
        ("text,intent\nhello,\n", "line 2 has no intent"),
        ("text,intent\nwell, hello,balance\n", "line 2 has more cells"),
        ('{"text": "a", "intent": "balance"}\n{"text": ', "line 2 isn't valid JSON"),
    ],
)
def test_a_faulty_file_names_its_line(tmp_path, content, cause):
    (path := tmp_path / "labelled").write_text(content)
    with pytest.raises(BankerError, match=cause):
        read_labelled(path, INTENTS)


def test_scores_lists_misses_and_fails_below_the_bar(tmp_path):
    (path := tmp_path / "labelled.csv").write_text(
        "text,intent\nmy balance please,balance\nfreeze my card,balance\n"
    )
    result = CliRunner().invoke(app, ["eval", "routing", str(path), "--at-least", "90"])
    assert "'freeze my card': freeze_card" in result.output
    assert result.output.splitlines()[-1].split() == ["all", "1", "of", "2", "50.0%"]
    assert "Fewer than 90%" in str(result.exception)
