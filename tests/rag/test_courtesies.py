import pytest

from rag.query.courtesies import without_courtesies


@pytest.mark.parametrize(
    ("wrapped", "plain"),
    [
        ("Hi, could you please tell me what the fee is for a wire?", "What is the fee for a wire?"),
        ("Can you give me your CD rates, please?", "What are your CD rates?"),
        ("I was hoping to find out if you sell money orders.", "Do you sell money orders?"),
        ("I’d like to know whether I can pay early. Thanks!", "Can I pay early?"),
        ("Good morning, my name is Ada Reed. How do I order checks?", "How do I order checks?"),
        ("Just wondering how long a wire takes", "How long does a wire take?"),
        (
            "Could you describe or list some details about the savings account?",
            "What is the savings account?",
        ),
    ],
)
def test_a_wrapped_question_becomes_its_plain_form(wrapped, plain):
    assert without_courtesies(wrapped) == plain


@pytest.mark.parametrize(
    "question",
    [
        "Hello there!",
        "Can you give me a loan?",
        "I'm moving abroad, can I keep my account?",
        "High-yield savings rate?",
        "My name is misspelled on my card, what do I do?",
        "My name is wrong, how do I fix it?",
        "Do you know if my bank reports interest?",
    ],
)
def test_what_only_resembles_a_courtesy_is_left_alone(question):
    assert without_courtesies(question) == question


async def test_a_wrapped_question_scores_as_its_plain_form_does(library, larkspur):
    wrapped = await library.search(larkspur, "Hello, I'd like to know how long a wire takes, please.")
    assert wrapped == await library.search(larkspur, "How long does a wire take?")
    assert "same business day" in wrapped[0].text
