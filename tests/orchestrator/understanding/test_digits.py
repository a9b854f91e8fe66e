from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from orchestrator.understanding.counts import read_count, read_position
from orchestrator.understanding.digits import read_digit_groups, read_digits

DIGITS = st.text("0123456789", min_size=2, max_size=16)


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("double four oh one", "4401"),
        ("Four, triple zero, one.", "40001"),
        ("oh four eight two", "0482"),
        ("Oh, it's 4821.", "4821"),
        ("Oh, 4821", "4821"),
        ("forty-eight twenty-one", "4821"),
        ("4,000-123-401.", "4000123401"),
        ("4. 8. 2. 1.", "4821"),
        ("four thousand one two three four oh one", "4000123401"),
        ("four thousand, one twenty-three, four oh one", "4000123401"),
        ("eight hundred five five five", "800555"),
        ("four eight um two one", "4821"),
        ("four eight to one", "4821"),
        ("4O21", "4021"),
        ("one second, it's 4821", "4821"),
        ("4812, no sorry, 4821", "4821"),
        ("account no. 4000123401", "4000123401"),
        ("४८२१", "4821"),
        ("I want to pay for it", ""),
        ("which one?", ""),
        ("oh", ""),
    ],
)
def test_reads_digits_as_they_are_said(text, digits):
    assert read_digits(text) == digits


def test_words_keep_two_numbers_apart():
    assert read_digit_groups("account 4000 123 401 and the code is four eight two one") == [
        "4000123401",
        "4821",
    ]


@given(DIGITS, st.data())
def test_any_digits_said_one_by_one(digits, data):
    said = []
    for digit, run in groupby(digits):
        name = data.draw(st.sampled_from([digit, num2words(int(digit)), *["oh"] * (digit == "0")]))
        length = len(list(run))
        repeat = {2: "double", 3: "triple"}.get(length)
        said += [f"{repeat} {name}"] if repeat and data.draw(st.booleans()) else [name] * length
    joint = data.draw(st.sampled_from([" ", ", ", "-", ". "]))
    assert read_digits(f"My number is {joint.join(said)}.") == digits


@given(st.lists(st.integers(11, 99).filter(lambda pair: pair % 10), min_size=1, max_size=5))
def test_any_digits_said_in_pairs(pairs):
    assert read_digits(" ".join(map(num2words, pairs))) == "".join(map(str, pairs))


@given(st.text())
def test_only_ascii_digits_come_out(text):
    assert set(read_digits(text)) <= set("0123456789")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("my last five transactions", 5),
        ("latest 51 transactions", 51),
        ("the 3 most recent purchases", 3),
        ("last couple of payments", 2),
        ("what was my last transaction", 1),
        ("my latest transactions", None),
        ("transactions in the last 5 days", None),
        ("December 3 transactions", None),
        ("my $20 purchases", None),
    ],
)
def test_reads_counts(text, count):
    assert read_count(text) == count


@pytest.mark.parametrize(
    ("text", "position"),
    [("the second one", 1), ("First.", 0), ("number three", 2), ("two", 1), ("the last one", 2)]
    + [
        (text, None)
        for text in ("the fourth", "not the first", "last month", "one second", "the first of May")
    ],
)
def test_reads_a_pick_among_three(text, position):
    assert read_position(text, 3) == position
