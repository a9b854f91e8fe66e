import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.understanding.consent import has_only_assent, is_consent
from orchestrator.understanding.meaning import Meaning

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
NATURAL = [
    *(
        "yes, that's correct, thanks",
        "Yes, send it.",
        "Yes to that too",
        "sounds good",
        "yes I'm sure",
        "Perfect.",
        "That's it.",
    ),
    *("Yes, that is what I want to do.", "Yes that info is correct.", "I approve of that."),
]
REFUSALS = [
    "no",
    "Nope.",
    "don't",
    "Don't send it",
    "do not do it",
    "yes... wait, no",
    "yeah, no",
    "no thanks",
    "stop",
]
HEDGES = [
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
]
MORE = [
    *("", "thanks", "yes, but make it sixty", "no, fifteen", "yes if it's free", "yes tomorrow", "yesterday"),
    *("Confirm button", "Confirm this request", "Say yes to confirm", "Nothing happens until you decide"),
    *("yes, freeze it", "you", "yes " * 100),
]
ONLY_ITS_WORDS = [
    "is that correct",
    "are you sure",
    "do I confirm",
    "send all of it",
    "what is the payment",
    "thank you",
]


@pytest.fixture
def agrees(understand):
    return lambda text, verb="send", **how: is_consent(text, understand(text, "consent"), [verb], **how)


@pytest.mark.parametrize("text", [*YES, *NATURAL])
def test_a_clear_yes(agrees, text):
    assert agrees(text, spoken=True)


@pytest.mark.parametrize("text", [*REFUSALS, *HEDGES, *MORE])
def test_anything_else_is_none(agrees, text):
    assert not agrees(text)


@pytest.mark.parametrize("text", REFUSALS)
def test_a_refusal(understand, text):
    said = understand(text, "consent")[-1]
    assert said.intent in ("no", "never_mind") or said.act == "refuse"


@pytest.mark.parametrize("text", ONLY_ITS_WORDS)
def test_the_vocabulary_alone_confirms_nothing(agrees, text):
    assert has_only_assent(text, ["send"]) and not agrees(text)


def test_the_buttons_name_counts_only_when_typed(agrees):
    assert agrees("Confirm") and not agrees("Confirm.", spoken=True)


def test_cancel_it_agrees_only_to_a_cancellation(agrees):
    assert agrees("yes, cancel it", "cancel") and not agrees("yes, cancel it", "send")
    assert not any(
        agrees(text, "cancel") for text in ("no, don't cancel it", "no, keep it", "Cancel", "cancel it")
    )


@given(
    st.sampled_from(YES),
    st.sampled_from(
        ["no", "not", "don't", "wait", "stop", "but", "unless", "never", "60", "maybe", "cancel", "later"]
    ),
    st.booleans(),
)
def test_one_word_of_doubt_undoes_any_yes_whatever_the_model_says(yes, doubt, first):
    text = f"{doubt} {yes}" if first else f"{yes} {doubt}"
    assert not is_consent(text, [Meaning(text, "yes")], ["send"])
