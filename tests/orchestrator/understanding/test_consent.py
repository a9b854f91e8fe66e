import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.understanding.consent import is_cancel, is_correction, read_consent

YES = [
    "yes",
    "Yes.",
    "Yeah, go ahead!",
    "yes please",
    "OK",
    "Sure, do it.",
    "that's right",
    "Um, yes.",
    "I confirm",
]


@pytest.mark.parametrize(
    "text", [*YES, "yes, that's correct, thanks", "Yes, send it.", "sounds good", "yes I'm sure"]
)
def test_a_clear_yes(text):
    assert read_consent(text, verbs=["send"], spoken=True) == "yes"


@pytest.mark.parametrize(
    "text",
    [
        "no",
        "Nope.",
        "don't",
        "Don't send it",
        "do not do it",
        "yes... wait, no",
        "yeah, no",
        "no thanks",
        "stop",
    ],
)
def test_a_refusal(text):
    assert read_consent(text, verbs=["send"]) == "no"


@pytest.mark.parametrize(
    "text",
    [
        "I'm not sure",
        "maybe",
        "wait",
        "yes, wait",
        "yes?",
        "Yes, but",
        "I guess so",
        "mm-hm",
        "yeah right",
        "yes 👎",
    ],
)
def test_a_hedge(text):
    assert read_consent(text) == "unsure"


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "thanks",
            "yes, but make it sixty",
            "no, fifteen",
            "yes if it's free",
            "yes tomorrow",
            "is that correct",
        ),
        *("Confirm button", "Confirm this request", "Say yes to confirm", "Nothing happens until you decide"),
        *("yesterday", "yes, freeze it", "you", "yes " * 100),
    ],
)
def test_more_or_other_than_an_answer(text):
    assert read_consent(text, verbs=["send"]) is None


def test_the_buttons_name_counts_only_when_typed():
    assert read_consent("Confirm") == "yes"
    assert read_consent("Confirm.", spoken=True) == "unsure"


def test_cancel_it_agrees_only_to_a_cancellation():
    assert read_consent("yes, cancel it", verbs=["cancel"]) == "yes"
    assert read_consent("yes, cancel it", verbs=["send"]) == "no"
    assert read_consent("no, don't cancel it", verbs=["cancel"]) == "no"
    assert read_consent("no, keep it", verbs=["cancel"]) == "no"
    assert read_consent("Cancel", verbs=["cancel"]) != "yes"


@given(
    st.sampled_from(YES),
    st.sampled_from(
        ["no", "not", "don't", "wait", "stop", "but", "unless", "never", "60", "maybe", "cancel", "later"]
    ),
    st.booleans(),
)
def test_one_word_of_doubt_undoes_any_yes(yes, doubt, first):
    assert read_consent(f"{doubt} {yes}" if first else f"{yes} {doubt}", verbs=["send"]) != "yes"


@pytest.mark.parametrize(
    "text", ["never mind", "Cancel that.", "actually, forget it", "no, stop", "I changed my mind"]
)
def test_cancelling(text):
    assert is_cancel(text)


@pytest.mark.parametrize(
    "text", ["cancel my rent payment", "stop my card", "no", "don't cancel", "later this month"]
)
def test_not_cancelling(text):
    assert not is_cancel(text)


def test_corrections():
    assert all(map(is_correction, ["no, fifteen", "actually from savings", "Yes, but make it sixty"]))
    assert not any(map(is_correction, ["no", "send fifteen", "November"]))
