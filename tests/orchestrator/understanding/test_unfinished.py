import pytest

from orchestrator.understanding.unfinished import is_unfinished


@pytest.mark.parametrize(
    "text",
    [
        *(
            "send fifty to...",
            "Send fifty to.",
            "Send 52.",
            "Um.",
            "I'd like to, uh",
            "I want to check my.",
            "Can you?",
        ),
        *(
            "What's the",
            "How much did I spend on?",
            "What have I spent it?",
            "Transfer $50 from checking and",
            "My account number is.",
            "I need",
        ),
        *(
            "Show me",
            "Yes, but",
            "I would like to transfer.",
            "How much did I spend last",
            "four double",
            "What is",
        ),
        "How much do I have in?",
        "I think my debit card was.",
        "How much money is?",
        "Move everything in savings, too.",
        "Set up a payment of 200A.",
    ],
)
def test_unfinished(text):
    assert is_unfinished(text)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "Yes.",
            "No.",
            "What's my balance?",
            "Send fifty to Sam.",
            "Sign me in.",
            "Turn my card back on.",
        ),
        *(
            "What can you help me with?",
            "What did I spend the most on?",
            "What is this charge for?",
            "Thank you.",
        ),
        *(
            "Who are you?",
            "How are you?",
            "Yes, I am.",
            "What can you do?",
            "Did my paycheck come in?",
            "Pay my bill.",
            "I want to log back in.",
            "What did I last use my card for?",
            "Tell me what my account number is.",
        ),
        *(
            "I need help.",
            "And the month before?",
            "I want to make a transfer.",
            "Please.",
            "I'd like to deposit a check.",
        ),
        *("What's going on?", "Apartment 4 A.", "Yes please.", "I'm about to move."),
        *("Send fifty to Sam too.", "Pay the water bill, too.", "It's apartment 4A."),
    ],
)
def test_finished(text):
    assert not is_unfinished(text)
