from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from orchestrator.understanding.amounts import AmountRange, read_amount, read_amount_range
from orchestrator.understanding.unresolved import Unresolved

CENTS = st.integers(1, 10**11).map(lambda cents: Decimal(cents) / 100)
SENTENCES = st.sampled_from(
    ["{}", "Send {} to Sam.", "pay {} on March 3rd from the account ending 3402", "in 2 days, move {} please"]
)


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("fifty bucks", "50"),
        ("Fifty.", "50"),
        ("the 96.80 one", "96.80"),
        ("no, that $50 one", "50"),
        ("the fifty dollar one", "50"),
        ("the twenty one dollar one", "21"),
        ("1,200.50", "1200.50"),
        ("1.200,50", "1200.50"),
        ("1 200,50 €", "1200.50"),
        ("12,50", "12.50"),
        ("2k", "2000"),
        ("$1.5K to savings", "1500"),
        ("₹1,50,000", "150000"),
        ("Rs.500", "500"),
        ("rs 500/-", "500"),
        ("two lakh", "200000"),
        ("one lakh fifty thousand rupees", "150000"),
        ("1.5 crore", "15000000"),
        ("a hundred and five", "105"),
        ("fifteen hundred", "1500"),
        ("twenty-five hundred dollars", "2500"),
        ("two and a half thousand", "2500"),
        ("half a million", "500000"),
        ("a grand", "1000"),
        ("1 thousand dollars", "1000"),
        ("twelve dollars fifty", "12.50"),
        ("twelve dollars and five cents", "12.05"),
        ("$12 and 50 cents", "12.50"),
        ("two hundred and fifty cents", "200.50"),
        ("twelve point five", "12.5"),
        ("twelve point oh five", "12.05"),
        ("ninety nine cents", "0.99"),
        ("$.50", "0.50"),
        ("a dollar", "1"),
        ("one dollar", "1"),
        ("send one to Sam", "1"),
        ("fifty, five zero", "50"),
        ("two, um, hundred", "200"),
        ("USD50", "50"),
        ("５０", "50"),
        ("no, fifteen", "15"),
        ("not fifty, fifteen", "15"),
        ("15, not 50", "15"),
        ("sixty instead of fifty", "60"),
        ("send 50, no wait, 60", "60"),
        ("change it from 50 to 60", "60"),
        ("Yes, but make it sixty.", "60"),
        ("pay 85 on the 15th", "85"),
        ("on January 5 pay 20", "20"),
        ("pay 30 on 1/15", "30"),
        ("pay 20 tomorrow at 10:30", "20"),
        ("send 20 to May", "20"),
        ("send 40 to account 4000123402", "40"),
        ("transfer to savings 1500", "1500"),
        ("move 2000 to savings", "2000"),
        ("send 50 to the second one", "50"),
        ("put 100 in my 401k", "100"),
        ("send two hundred 3 days from now", "200"),
        ("pay 50 a month", "50"),
        ("a $50 one-time payment", "50"),
        ("I went 5 times and spent 400", "400"),
        ("Move two $ 50 payments", "50"),
        ("Move 5 $ 100", "100"),
        ("12 € 50", "12.50"),
        ("twothousand and one dollars", "2001"),
        ("onehundredfifty dollars", "150"),
        ("two hundered dollars", "200"),
        ("ninty five dollars", "95"),
        ("send Steven 50", "50"),
        ("one thousand two forty eight dollars", "1248"),
        ("one thousand seven twenty bucks", "1720"),
        ("one thousand two oh five", "1205"),
        ("one thousand two dollars forty eight", "1002.48"),
        ("one thousand two and forty cents", "1002.40"),
        ("twelve hundred fifty", "1250"),
        ("a grand and a half", "1500"),
        ("two bucks and a quarter", "2.25"),
        ("three quarters of a million", "750000"),
        ("send 50 and change my address", "50"),
        ("two odd charges of $50", "50"),
    ],
)
def test_reads_amounts_as_people_give_them(text, amount):
    assert read_amount(text) == Decimal(amount)


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("twelve fifty", ["12.50", "1250"]),
        ("send twelve fifty dollars to Sam", ["12.50", "1250"]),
        ("one twenty-five", ["1.25", "125"]),
        ("five oh five", ["5.05", "505"]),
        ("twenty twenty", ["20.20", "2020"]),
        ("1.200", ["1.20", "1200"]),
        ("50 or 60 dollars", ["50", "60"]),
        ("50-60", ["50", "60"]),
        ("a few hundred", []),
        ("fourteen sixty dollars", ["14.60", "1460"]),
        ("Transfer $200. And $50 to my savings.", ["250", "200", "50"]),
        ("Transfer two hundred. And fifty dollars.", ["250", "200", "50"]),
        ("twenty, five dollars", ["25", "20", "5"]),
        ("two, hundred dollars", ["200", "2", "100"]),
        ("$1, 200", ["1200", "1", "200"]),
        ("$12. 50", ["12.50", "12", "50"]),
        ("half of 100 dollars", []),
        ("10% of $500", []),
        ("twenty something dollars", []),
        ("send five twenties to Sam", []),
        ("two grand five", []),
    ],
)
def test_two_readings_are_never_guessed_between(text, choices):
    problem = read_amount(text)
    assert (problem.kind, problem.choices) == ("ambiguous", tuple(map(Decimal, choices)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("send -50", "negative"),
        ("send $-50", "negative"),
        ("minus five dollars", "negative"),
        ("zero dollars", "more than zero"),
        ("$10.005", "two decimal places"),
        ("1,2,3", "can't read"),
        ("send 1e5 to savings", "can't read"),
        ("$" + "9" * 40, "too long"),
    ],
)
def test_impossible_amounts_name_the_problem(text, cause):
    problem = read_amount(text)
    assert problem.kind == "impossible"
    assert cause in problem.reason


@pytest.mark.parametrize(
    "text",
    [
        "",
        "the card ending in 3402",
        "my last 5 transactions",
        "on March 3",
        "that one",
        "the gadget barn one",
        "in 2025",
        "one moment",
    ],
)
def test_other_numbers_are_not_amounts(text):
    assert read_amount(text) is None


def test_another_currency_is_not_converted():
    assert read_amount("50 euros", currency="USD").kind == "unsupported"
    assert read_amount("$50", currency="INR").kind == "unsupported"
    assert read_amount("$50", currency="CAD") == read_amount("fifty bucks", currency="INR") == 50


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("charges over $100", "100.01", None),
        ("at least fifty", "50", None),
        ("100 or more", "100", None),
        ("under 20 last month", None, "19.99"),
        ("no more than 20", None, "20"),
        ("between 20 and 50 dollars", "20", "50"),
        ("between one hundred and two hundred", "100", "200"),
        ("over 10 but under 20", "10.01", "19.99"),
        ("the 42.10 charge", "42.10", "42.10"),
        ("about forty dollars", "36", "44"),
    ],
)
def test_reads_filters(text, low, high):
    assert read_amount_range(text) == AmountRange(low and Decimal(low), high and Decimal(high))


@pytest.mark.parametrize(
    "text", ["last 5 transactions", "over the last 30 days", "between March 3 and 5", "show me 10"]
)
def test_counts_and_dates_are_not_filters(text):
    assert read_amount_range(text) is None


@given(CENTS, st.sampled_from(["en_US", "en_IN", "de_DE", "fr_FR", "de_CH"]), SENTENCES)
def test_any_amount_in_any_notation(amount, locale, sentence):
    pattern = "#,##,##0.00" if locale == "en_IN" else "#,##0.00"
    assert read_amount(sentence.format(format_decimal(amount, pattern, locale=locale))) == amount


@given(st.integers(1, 10**9), st.integers(0, 99), st.sampled_from(["en", "en_IN"]), SENTENCES)
def test_any_amount_in_words(whole, cents, language, sentence):
    said = f"{num2words(whole, lang=language)} dollars" + (f" and {num2words(cents)} cents" if cents else "")
    assert read_amount(sentence.format(said)) == whole + Decimal(cents) / 100


@given(st.text() | st.text("0123456789.,-$k/' "))
def test_whatever_is_read_is_positive_and_in_whole_cents(text):
    amount = read_amount(text, expected=True)
    assert amount is None or isinstance(amount, Unresolved) or (amount > 0 and amount * 100 % 1 == 0)
