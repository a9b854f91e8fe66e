import pytest

from orchestrator.understanding.sentence_form import (
    asks_for_advice,
    is_a_check,
    is_a_question,
    is_aimed_at_another,
)


@pytest.mark.parametrize(
    ("text", "is_one"),
    [
        ("hmm will they mind", True),
        ("and where is that printed", True),
        ("do I get a receipt", True),
        ("she won't see my balance?", True),
        ("Will Turner Plumbing", False),
        ("do it tomorrow", False),
        ("can't find my card", False),
        ("Maria?", False),
        ("", False),
    ],
)
def test_a_question_is_told_by_its_form(text, is_one):
    assert is_a_question(text) == is_one


@pytest.mark.parametrize(
    ("text", "is_one"),
    [
        ("and no other payees on there?", True),
        ("no. so I don't owe them?", True),
        ("nobody moved my mail?", True),
        ("no, add a payee?", False),
        ("can't you add a payee?", False),
        ("I don't have her saved, can you add her?", False),
        ("don't forget to pay the rent", False),
        ("?", False),
    ],
)
def test_a_check_is_a_denial_that_asks_to_be_borne_out(text, is_one):
    assert is_a_check(text) == is_one


@pytest.mark.parametrize(
    ("text", "is_one"),
    [("so should I lock it", True), ("do I even need one", True), ("I need one", False), ("", False)],
)
def test_a_wish_for_advice(text, is_one):
    assert asks_for_advice(text) == is_one


@pytest.mark.parametrize(
    ("text", "is_aimed"),
    [
        ("let me phone him first", True),
        ("I'd like to write to them", True),
        ("have them call me", False),
        ("ask them to call back", False),
        ("can I get a callback", False),
    ],
)
def test_a_call_to_someone_else_is_told_from_one_to_the_speaker(text, is_aimed):
    assert is_aimed_at_another(text) is is_aimed
