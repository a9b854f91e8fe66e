import pytest

from rag.answering.verdicts import for_the_question
from rag.quantities import quantities

OWN = "Is parking free?"


@pytest.mark.parametrize(
    ("question", "text", "spoken"),
    [
        ("is parking free", "Yes, parking is free.", "Yes, parking is free."),
        ("Is the parking free?", "Yes. Parking is free.", "Yes. Parking is free."),
        ("Do I pay for parking?", "Yes, parking is free.", "Parking is free."),
        ("Isn't parking free?", "No. Parking is $2.", "Parking is $2."),
        ("Where is parking free?", "Yes. Parking is free at the rear.", "Parking is free at the rear."),
        ("Do I pay for parking?", "No fee is charged.", "No fee is charged."),
        ("Do I pay for parking?", "Yes.", f"To the question “{OWN}” the bank says: Yes."),
        (
            "Do I pay for parking?",
            "Yes, if parking is short.",
            f"To the question “{OWN}” the bank says: Yes, if parking is short.",
        ),
    ],
)
def test_a_yes_or_no_leads_only_for_its_own_question(question, text, spoken):
    assert for_the_question(question, OWN, text) == spoken


def test_a_yes_to_an_unknown_question_is_left_out():
    assert for_the_question("Is there a fee?", "", "Yes. It is free.") == "It is free."


@pytest.mark.parametrize(
    ("tier", "asked", "holds"),
    [
        ("49 to 72 months", "a five year loan", True),
        ("Up to 48 months", "a 60-month loan", False),
        ("$10,000 - $49,999", "with $25k", True),
        ("$50,000 and over", "with $49,999", False),
        ("3 x 5", "a 3x5 box", True),
        ("12 months", "$360", False),
    ],
)
def test_a_tier_holds_the_amounts_within_it(tier, asked, holds):
    assert quantities(tier)[0].holds(quantities(asked)[0]) is holds
