"""Questions as customers type them."""

from unittest.mock import AsyncMock

import pytest

from rag.quantities import names_other_periods
from rag.query.spelling import without_shorthand, without_typos

PASSAGES = ["Interest is charged until the loan is repaid.", "Freeze your card. Overdrafts are free."]
KNOWN = {"charge", "interest", "there"}


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("R u guys open?", "are you open?"),
        ("whats ur cc rate, pls", "what's your credit card rate, please"),
        ("do y’all take checks w/o ID", "do you take checks without ID"),
    ],
)
def test_shorthand_is_written_out(written, plain):
    assert without_shorthand(written) == plain


@pytest.mark.parametrize(
    "question", ["Is a w-2 enough in the u.s.?", "What is Regulation CC?", "Is it u@cc.example or 12 W Main?"]
)
def test_what_only_resembles_shorthand_is_left_alone(question):
    assert without_shorthand(question) == question


def test_a_typo_becomes_the_documents_word():
    assert without_typos("Intrest on overdarfts?", PASSAGES, KNOWN.__contains__) == "interest on overdrafts?"


@pytest.mark.parametrize("word", ["charge", "prepaid", "unfreeze", "overdraft", "lean"])
def test_another_word_is_no_typo(word):
    assert without_typos(word, PASSAGES, KNOWN.__contains__) == word


@pytest.mark.parametrize(
    ("question", "is_other"),
    [
        ("What does a 5-year CD pay?", True),
        ("What does a one year CD pay?", False),
        ("I've banked here for 5 years. What do CDs pay?", False),
    ],
)
def test_a_period_that_names_a_product_must_be_the_texts(question, is_other):
    assert names_other_periods("CDs pay 3% for 6 months and 4% for 12 months.", question) == is_other


@pytest.mark.parametrize(
    ("question", "previous", "expected"),
    [
        ("wat r ur hours", None, "8 am"),
        ("whats ur routng number", None, "990001232"),
        ("how much r they", "Can I get paper statements?", "$2.00"),
        ("u open on labor day?", None, "We are closed on federal holidays"),
        ("the atm ate my card", None, "freeze the card"),
        ("is there a penalty if i pay my car off early", None, "no prepayment penalty"),
        ("Is there a branch in Dayton?", None, "Springfield"),
    ],
)
async def test_everyday_words_find_the_answer(library, larkspur, question, previous, expected):
    assert expected in (await library.answer(larkspur, question, previous)).text


@pytest.mark.parametrize("question", ["whats the 5 year cd rate", "what are closing costs on a home loan"])
async def test_everyday_words_find_no_neighbour(library, larkspur, question):
    assert await library.answer(larkspur, question) is None


async def test_an_admins_answer_is_found_by_the_very_words_that_were_saved(library, tenant):
    await library.curated.save(tenant.id, ["u got pmt bks?"], "Payment books are free.", "Ada", AsyncMock())
    assert (await library.answer(tenant.id, "u got pmt bks?")).text == "Payment books are free."


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("When do you close today?", "8 pm"),
        ("Could you tell me your business hours?", "8 am"),
        ("Is there a loan office in Denver?", "Springfield"),
        ("Do you make loans to businesses?", "no business"),
        ("Do I get an email receipt for a payment?", "no confirmation email"),
        ("How do I get a copy of my credit report?", "annualcreditreport"),
    ],
)
async def test_the_demo_covers_what_is_commonly_asked(library, larkspur, question, expected):
    assert expected in (await library.answer(larkspur, question)).text


async def test_a_short_section_far_ahead_is_trusted_if_it_has_the_questions_words(
    library, larkspur, monkeypatch
):
    question = "What does the money market account pay?"
    trusted = (await library.search(larkspur, question))[0]
    monkeypatch.setattr("rag.search.weighing._TOPIC_COVERAGE", 2)
    doubted = (await library.search(larkspur, question))[0]
    assert trusted.section == "Money market account interest" and trusted.confidence > doubted.confidence
