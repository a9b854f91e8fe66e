"""The examples' form, what tuning makes of them, and that the shipped layers were tuned on them."""

import re
from collections import Counter
from pathlib import Path

import pytest
from safetensors import safe_open
from tokenizers import Tokenizer

from orchestrator.understanding import labels
from orchestrator.understanding.encoder import BASE_MODEL, TUNED, base_file
from orchestrator.understanding.labelled import FOLDER, digest, read_examples, read_file
from orchestrator.understanding.outputs import TAGS
from orchestrator.understanding.tuning.targets import IGNORED, target_of
from orchestrator.understanding.tuning.variation import Variation

ORCHESTRATOR = Path(__file__).parents[3] / "orchestrator"


def examples_in(tmp_path, text):
    (tmp_path / "some.txt").write_text(text)
    return list(read_file(tmp_path / "some.txt"))


def test_the_shipped_layers_were_tuned_on_these_examples():
    with safe_open(TUNED, "numpy") as tuned:
        assert tuned.metadata()["examples"] == digest(read_examples()), (
            "Run: python -m orchestrator.understanding.tuning"
        )


def test_every_label_has_examples_and_is_explained():
    requests = [request for example in read_examples() for request in example.requests]
    counts = Counter(
        label
        for each in requests
        for label in (each.intent, each.act, *each.marks, *(p.role for p in each.pieces))
    )
    guide = (FOLDER / "README.md").read_text()
    for label in {*labels.INTENTS, *labels.ACTS, *labels.ROLES, *labels.MARKS}:
        assert counts[label] >= 25, label
        assert f"`{label}`" in guide or label in labels.LANGUAGES, label


def test_a_line_becomes_a_target_for_each_token(tmp_path):
    [example] = examples_in(
        tmp_path, "## transfer @amount\n{Hi.} send [$5 flat](amount) <balance +adds> and [Jo](owner)'s?"
    )
    tokenizer = Tokenizer.from_file(str(base_file(BASE_MODEL, "tokenizer.json")))
    tokenizer.no_padding()
    target = target_of(tokenizer, example.after[0], example.requests)
    assert [(each.intent, each.marks) for each in example.requests] == [
        ("transfer", set()),
        ("balance", {"adds"}),
    ]
    tags = ["aside", "aside", "", "amount", "amount", "amount+", "", *["owner"] * 4]
    assert [TAGS[tag] for tag in target.tags[1:-1]] == tags
    assert target.places[1:-1] == [0] * 6 + [1] + [0] * 4
    assert target.members[1:-1] == [IGNORED] * 2 + [0] * 4 + [1] * 5


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("## transfre\nsend it", "line 1: the label transfre"),
        ("## transfer\n\nsend [5](sum)", "line 3: the label sum"),
        ("## transfer\nsend [5", r"line 2: a stray \["),
        ("send it", "line 1: a request without an intent"),
        ("## transfer\n{hello}", "line 2: a request without an intent, or without words"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, fault):
    with pytest.raises(ValueError, match=f"some.txt, {fault}"):
        examples_in(tmp_path, text)


def test_variation_keeps_the_first_meaning_and_never_makes_a_yes_of_a_doubt():
    variation = Variation(read_examples(), ["garden", "lopez"], seed=1)
    for example in variation.examples[::7]:
        asked, requests = variation.vary(example)
        assert asked in (example.after or labels.ASKED)
        assert (example.requests[0].intent, example.requests[0].act) in [(r.intent, r.act) for r in requests]
        if [each.intent for each in example.requests] == ["unsure"]:
            assert example.text.endswith("?") == "".join(each.text for each in requests).endswith("?")


@pytest.mark.parametrize(
    ("folders", "most"), [([""], 150), (["dialogue", "tasks"], 25), (["interpreters"], 0)]
)
def test_patterns_stay_few_since_meaning_is_learned(folders, most):
    source = "".join(path.read_text() for folder in folders for path in (ORCHESTRATOR / folder).rglob("*.py"))
    assert len(re.findall(r"\bre\.(?!escape)[a-z]+\(", source)) <= most
