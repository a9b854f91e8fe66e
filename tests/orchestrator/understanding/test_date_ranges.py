from datetime import date

import pytest

from orchestrator.understanding.date_ranges import read_range, read_times
from orchestrator.understanding.unresolved import Unresolved

TODAY = date(2026, 6, 17)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("from July 3 to 17", "2026-07-03", "2026-07-17"),
        ("July 8-20", "2026-07-08", "2026-07-20"),
        ("leaving Friday, back on the 30th", "2026-06-19", "2026-06-30"),
        ("from December 20 until January 4", "2026-12-20", "2027-01-04"),
        ("Friday to Friday", "2026-06-19", "2026-06-26"),
        ("tomorrow for ten days", "2026-06-18", "2026-06-28"),
        ("I leave July 3 and return July 10", "2026-07-03", "2026-07-10"),
        ("July 3 to July 3", "2026-07-03", "2026-07-03"),
        ("from July 1 until the end of next month", "2026-07-01", "2026-07-31"),
        ("tomorrow for half a year", "2026-06-18", None),
        ("in two weeks", "2026-07-01", None),
        ("next week", "2026-06-22", "2026-06-28"),
        ("in August", "2026-08-01", "2026-08-31"),
        ("until July 4", None, "2026-07-04"),
        ("for two weeks", None, None),
        ("on vacation", None, None),
    ],
)
def test_a_range(text, first, last):
    assert read_range(text, TODAY, "en-US") == tuple(day and date.fromisoformat(day) for day in (first, last))


def test_a_length_counts_from_a_first_day_that_was_given_before():
    found = read_range("a fortnight", TODAY, "en-US", since=date(2026, 8, 3), is_an_end=True)
    assert found[1] == date(2026, 8, 17)


@pytest.mark.parametrize("text", ["June 31 to July 4", "yesterday", "in August for a week"])
def test_what_needs_a_question(text):
    assert isinstance(read_range(text, TODAY, "en-US"), Unresolved)


@pytest.mark.parametrize(
    ("text", "times"), [("six times", 6), ("3 more payments", 3), ("3 months", None), ("0 times", None)]
)
def test_times(text, times):
    assert read_times(text) == times
