import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.redaction import redact, redact_in_task

WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("card 4111 1111 1111 1111, exp soon", "card [number], exp soon"),
        ("4111-1111-1111-1111 paid $20.50", "[number] paid $20.50"),
        ("$4111111111111111", "$[number]"),
        ("card4111111111111111x", "card[number]x"),
        ("４１１１ １１１１\u200b１１１１ １１１１", "[number]"),
        ("forty one eleven, um, double one double one, triple one", "[number]"),
        ("it's 4,000,123,401.", "it's [number]."),
        ("send 4000123401 50 dollars", "send [number] 50 dollars"),
        ("ssn 078-05-1120", "ssn [number]"),
        ("the last 4 of my social are 1120", "the last 4 of my social are [number]"),
        ("1120, those are the last four of my social", "[number], those are the last four of my social"),
        ("my last four are 1120", "my last four are [number]"),
        ("social security number, last 4 digits: 1120", "social security number, last 4 digits: [number]"),
        ("my ssn ends in 1120", "my ssn ends in [number]"),
        ("call +1 (217) 555-0142 or 555-0199", "call [number] or [number]"),
        ("06.12.34.56.78", "[number]"),
        ("one eight hundred five five five oh one four two", "[number]"),
        ("to GB82 WEST 1234 5698 7654 32 from me", "to [number] from me"),
        ("de89370400440532013000", "[number]"),
        ("it's jo.o'neil+x@mail.example.co.uk.", "it's [email]."),
        ("use jane dot doe at example dot com please", "use [email] please"),
        ("my email is j doe at fernhill.org", "my email is [email]"),
        ("my code is 4821, what's my balance", "my code is [code], what's my balance"),
        ("my PIN is 2024 and send 500 to Maria", "my PIN is [code] and send 500 to Maria"),
        ("the online code's 4,821", "the online code's [code]"),
        ("my PIN is four eight to one", "my PIN is [code]"),
        ("code six for two nine", "code [code]"),
        ("code forty-eight twenty-one", "code [code]"),
        ("code is four thousand eight hundred and twenty one", "code is [code]"),
        ("4821 is my online code", "[code] is my online code"),
        ("use code 4821 to sign in", "use code [code] to sign in"),
        ("send money using code 4821", "send money using code [code]"),
        ("I use 4821 to log on", "I use [code] to log on"),
        ("4821 is what I use to get in", "[code] is what I use to get in"),
        ("the three digits on the back are 912", "the three digits on the back are [code]"),
        ("pw: swordfish", "pw: [code]"),
        ("password hunter2! ok", "password [code] ok"),
        ("zoe(at)example.org", "[email]"),
        ("cvv 123", "cvv [code]"),
        ("account 4000123401 and 4821", "account [number] and [number]"),
        ("four eight two one", "[number]"),
        ("my password is Hunter2! ok", "my password is [code] ok"),
        ("my password is swordfish", "my password is [code]"),
    ],
)
def test_secrets_are_masked(text, shown):
    assert redact(text) == shown
    assert redact(shown) == shown


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "Your balance is $2,450.75 and $12,345,678.90.",
        "transfer 1500 to savings",
        "does it take two to three days",
        "pay Maria Lopez 25000, and can I put 1500 in savings",
        "₹1,50,000 or Rs. 150000 or 1.200,50 or 1,200.50 or 1234567.89",
        "two thousand four hundred and fifty dollars, two lakh fifty thousand",
        "send 200 for the social, my social security deposit was $1,850",
        "one five zero zero dollars",
        "on 2026-12-03, 12/03/2026, 3.12.26, 12 03 2026 or March 3, 2026 at 10:30",
        "since 2025, in twenty twenty six, 2024-2025",
        "I forgot my PIN and need to send 500",
        "my code is wrong, is the fee $35?",
        "freeze the card ending in 4821",
        "my password is not working",
        "what my password is, or why the password isn't working",
        "oh, one more thing at the bank dot",
    ],
)
def test_amounts_dates_and_ordinary_words_survive(text, strict):
    assert redact(text, strict=strict) == text


@pytest.mark.parametrize(
    "text", ["4821", "it's 482193", "zip code 53703", "reference D-1234567", "it expires on 12/28"]
)
def test_an_unexplained_number_is_masked_only_when_strict(text):
    assert redact(text) == text
    assert "[number]" in redact(text, strict=True)


@pytest.mark.parametrize(
    "text", ["1120", "sure, 1120", "Robin Example 1120", "it is 1120 and 4821", "eleven twenty"]
)
def test_four_digits_that_answer_nothing_are_masked_in_a_task(text):
    assert "[number]" in redact_in_task(text)
    assert "1120" not in redact_in_task(text)


@pytest.mark.parametrize(
    "text",
    [
        "1500",
        "1850",
        "no, 1234",
        "$1120",
        "1120 to Maria",
        "send 500 or 1120",
        "1204 Elm Street, Dayton 45402",
    ],
)
def test_amounts_and_addresses_survive_in_a_task(text):
    assert redact_in_task(text) == text


@given(st.text("0123456789", min_size=9, max_size=19), st.data())
def test_a_long_number_is_masked_however_it_is_said(digits, data):
    gap = st.sampled_from([" ", "-", ", ", "  "])
    said = [data.draw(st.sampled_from([digit, WORDS[int(digit)]])) + data.draw(gap) for digit in digits]
    assert not any(part in redact(f"it is {''.join(said)}ok") for part in [*WORDS, *"0123456789"])


@pytest.mark.parametrize("piece", ["1", "1 ", "1,", "a", "a.", "a at ", "code ", "123 x ", "one ", "a@", " "])
def test_a_huge_text_is_no_trouble(piece):
    """Were the time quadratic, this would run into the suite's time limit."""
    assert redact(piece * (60_000 // len(piece)) + " x 4111111111111111").endswith("[number]")


@pytest.mark.parametrize("text", ["the teller was rude on 12/28", "it has been missing since 28/12"])
def test_a_day_without_its_year_is_a_date(text):
    assert redact(text, strict=True) == text
