from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from orchestrator.understanding.dates import read_date, read_recurrence
from orchestrator.understanding.periods import Period, read_period
from orchestrator.understanding.unresolved import Unresolved

TODAY = date(2026, 6, 17)  # a Wednesday
DAYS = st.dates(date(2000, 1, 1), date(2090, 12, 31))
DATE_WORDS = (
    "last next this since from to between and the of in ago days month "
    "may march friday 0 3 31st 2024 99999 13/13 -"
)


def ahead(text, today=TODAY, locale="en-US"):
    return read_date(text, today, locale, future=True)


def day(month_and_day):
    return date.fromisoformat(month_and_day if len(month_and_day) == 10 else f"2026-{month_and_day}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("pay it now", "06-17"),
        ("not today, tomorrow", "06-18"),
        ("the day after tomorrow", "06-19"),
        ("on Friday", "06-19"),
        ("next Monday", "06-22"),
        ("Friday next week", "06-26"),
        ("a week from Friday", "06-26"),
        ("a week from tomorrow", "06-25"),
        ("the 3rd", "07-03"),
        ("on the twenty-first", "06-21"),
        ("on the 20th pay City Power", "06-20"),
        ("pay on the 20", "06-20"),
        ("the first of every month", "07-01"),
        ("the 20th of next month", "07-20"),
        ("monthly starting the 1st", "07-01"),
        ("pay 50 on July 4th", "07-04"),
        ("pay 20 July 4", "07-04"),
        ("Friday, July 3", "07-03"),
        ("March third", "2027-03-03"),
        ("3 March 2027", "2027-03-03"),
        ("January fifth twenty twenty-seven", "2027-01-05"),
        ("2026-08-01", "08-01"),
        ("7/8", "07-08"),
        ("25/12/2026", "12-25"),
        ("in two weeks", "07-01"),
        ("at the end of the month", "06-30"),
        ("Friday, no, Thursday", "06-18"),
        ("Wednesday, sorry, Thursday", "06-18"),
        ("the Monday after next", "06-29"),
        ("Friday the week after next", "07-03"),
        ("Sunday the 5th", "07-05"),
        ("next Friday the 26th", "06-26"),
        ("two days before the 30th", "06-28"),
        ("the day after Thanksgiving", "11-27"),
        ("the Monday after July 4", "07-06"),
        ("two weeks from July 1", "07-15"),
        ("$50 a month from July 1", "07-01"),
        ("in August on the 5th", "08-05"),
        ("next year on July 4", "2027-07-04"),
        ("Christmas Eve", "12-24"),
        ("later today", "06-17"),
        ("now, not later", "06-17"),
    ],
)
def test_reads_a_day_to_come(text, expected):
    assert ahead(text) == day(expected)


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Monday the 5th", ["07-05", "07-06"]),
        ("Monday, July 7", ["07-06", "07-07"]),
        ("Tuesday the 18th", ["06-18", "06-23"]),
        ("the Friday after next", ["06-26", "07-03"]),
        ("the rent for July on the 25th", ["06-25", "07-25"]),
    ],
)
def test_words_that_fit_two_days_give_both(text, choices):
    assert ahead(text).choices == tuple(map(day, choices))


def test_the_locale_sets_the_order():
    assert ahead("7/8/2026", locale="en-IN") == ahead("7/8/26", locale="en-GB") == date(2026, 8, 7)


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("February 30", "impossible", "February has"),
        ("the 31st", "impossible", "June has 30 days"),
        ("the 32nd", "impossible", "32nd"),
        ("2026-13-01", "impossible", "no month 13"),
        ("yesterday", "impossible", "past"),
        ("March 3, 2020", "impossible", "past"),
        ("next week", "ambiguous", "exact day"),
        ("the week after next", "ambiguous", "exact day"),
        ("on a later date", "ambiguous", "exact day"),
        ("as soon as I get paid", "ambiguous", "exact day"),
        ("two Fridays from now", "ambiguous", "exact day"),
        ("in a week and a half", "ambiguous", "exact day"),
        ("in 3 business days", "ambiguous", "exact day"),
        ("after the 20th", "ambiguous", "exact day"),
        ("next Friday", "ambiguous", "this week or next"),
        ("Monday or Tuesday", "ambiguous", "more than one"),
        ("the first Monday of each month", "unsupported", "day of the month"),
    ],
)
def test_a_day_that_cannot_be_used_names_the_problem(text, kind, cause):
    problem = ahead(text)
    assert problem.kind == kind
    assert cause in problem.reason


@pytest.mark.parametrize(
    "text", ["may I pay 50", "pay 12.50", "the first one", "pay First National 20", "pay April 50 dollars"]
)
def test_other_words_are_not_days(text):
    assert ahead(text) is None


@pytest.mark.parametrize(
    ("text", "recurrence"),
    [
        ("every month", "monthly"),
        ("$50 a month", "monthly"),
        ("once a month", "monthly"),
        ("next month", None),
    ]
    + [(text, "once") for text in ("just once", "a one-time payment", "not monthly")]
    + [("in a month", None)],
)
def test_reads_recurrence(text, recurrence):
    assert read_recurrence(text) == recurrence


@pytest.mark.parametrize(
    ("text", "rhythm"),
    [
        *(
            (each, "weekly")
            for each in ("weekly", "every Friday", "on Mondays", "50 a week", "autopay each week")
        ),
        *(
            (each, "biweekly")
            for each in ("bi-weekly", "every other Friday", "every two weeks", "fortnightly")
        ),
    ],
)
def test_shorter_rhythms(text, rhythm):
    assert read_recurrence(text) == rhythm


@pytest.mark.parametrize("text", ["daily", "every three weeks", "every two months", "twice a month"])
def test_other_rhythms_are_not_taken_for_monthly(text):
    assert read_recurrence(text).kind == "unsupported"


@pytest.mark.parametrize(
    ("text", "start", "end", "label"),
    [
        ("today", "06-17", "06-17", "today"),
        ("yesterday's payments", "06-16", "06-16", "yesterday"),
        ("last Friday", "06-12", "06-12", "on June 12"),
        ("last Wednesday", "06-10", "06-10", "on June 10"),
        ("on the 3rd", "06-03", "06-03", "on June 3"),
        ("this week", "06-15", "06-17", "this week"),
        ("last week", "06-08", "06-14", "last week"),
        ("over the weekend", "06-13", "06-14", "from June 13 to June 14"),
        ("what about last month?", "05-01", "05-31", "last month"),
        ("the month before last", "04-01", "04-30", "in April"),
        ("my May transactions", "05-01", "05-31", "last month"),
        ("in November", "2025-11-01", "2025-11-30", "in November 2025"),
        ("since March", "03-01", "06-17", "since March 1"),
        ("since the start of the year", "01-01", "06-17", "since January 1"),
        ("in the last 30 days", "05-19", "06-17", "since May 19"),
        ("the past week", "06-11", "06-17", "since June 11"),
        ("the past two months", "04-18", "06-17", "since April 18"),
        ("last quarter", "01-01", "03-31", "last quarter"),
        ("in 2024", "2024-01-01", "2024-12-31", "in 2024"),
        ("from 2026-03-01 to 2026-03-03", "03-01", "03-03", "from March 1 to March 3"),
        ("between March 3 and 5", "03-03", "03-05", "from March 3 to March 5"),
        ("March 3-5", "03-03", "03-05", "from March 3 to March 5"),
        ("from the 3rd to the 5th of March", "03-03", "03-05", "from March 3 to March 5"),
        ("from June 10 to June 30", "06-10", "06-17", "since June 10"),
        ("from November to January", "2025-11-01", "01-31", "from November 1, 2025 to January 31"),
        ("from March 1 to March 5, 2024", "2024-03-01", "2024-03-05", "from March 1, 2024 to March 5, 2024"),
        ("this month compared with last month", "06-01", "06-17", "this month"),
        ("compare last month and this month", "06-01", "06-17", "this month"),
        ("not last week, last month", "05-01", "05-31", "last month"),
        ("the week before last", "06-01", "06-07", "from June 1 to June 7"),
        ("the Friday before last", "06-05", "06-05", "on June 5"),
        ("the week after Easter", "04-06", "04-12", "from April 6 to April 12"),
        ("last year in March", "2025-03-01", "2025-03-31", "in March 2025"),
        ("March", "03-01", "03-31", "in March"),
        ("the 5th", "06-05", "06-05", "on June 5"),
        ("Friday", "06-12", "06-12", "on June 12"),
        ("Christmas Eve", "2025-12-24", "2025-12-24", "on December 24, 2025"),
        ("Thanksgiving 2024", "2024-11-28", "2024-11-28", "on November 28, 2024"),
        ("2024", "2024-01-01", "2024-12-31", "in 2024"),
        ("2024 to 2025", "2024-01-01", "2025-12-31", "from January 1, 2024 to December 31, 2025"),
        ("so far this year", "01-01", "06-17", "this year"),
        ("ever", "1970-01-01", "06-17", "up to June 17"),
        ("of all time", "1970-01-01", "06-17", "up to June 17"),
    ],
)
def test_reads_periods(text, start, end, label):
    period = read_period(text, TODAY, "en-US")
    assert (period.start, period.end, period.label) == (day(start), day(end), label)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("from 2024-13-01 to tomorrow", "no month 13"),
        ("next month", "future"),
        ("from 2026-03-05 to 2026-03-01", "ends before it starts"),
        ("from March 10 to March 3", "ends before it starts"),
        ("the last 99999 years", "too far"),
        ("the last week of May", "exact dates"),
        ("this time last year", "exact dates"),
    ],
)
def test_impossible_periods_name_the_problem(text, cause):
    assert cause in read_period(text, TODAY, "en-US").reason


@pytest.mark.parametrize(
    "text", ["my last 5 transactions", "may I see my spending", "the last transaction", "the holidays"]
)
def test_other_words_are_not_periods(text):
    assert read_period(text, TODAY, "en-US") is None


def test_the_period_before():
    assert read_period("this month", TODAY, "en-US").previous() == Period(
        day("05-01"), day("05-31"), "last month", "month"
    )
    before = read_period("June 11 to June 15", TODAY, "en-US").previous()
    assert (before.start, before.end) == (day("06-06"), day("06-10"))


@given(DAYS, st.integers(0, 3000), st.sampled_from(["en-US", "en-GB", "en-IN"]), st.data())
def test_any_full_date_in_any_form(today, days, locale, data):
    due = today + timedelta(days)
    forms = [
        due.isoformat(),
        f"{due:%m/%d/%Y}" if locale == "en-US" else f"{due:%d/%m/%Y}",
        f"{due:%B} {due.day}, {due.year}",
        f"{due:%A}, {due.day} {due:%b %Y}",
        f"the {num2words(due.day, to='ordinal')} of {due:%B %Y}",
    ]
    assert ahead(f"Pay $20 on {data.draw(st.sampled_from(forms))}.", today, locale) == due


@given(DAYS, DAYS)
def test_last_weekday_is_within_the_week_before(today, other):
    found = read_date(f"last {other:%A}", today, "en-US", future=False)
    assert found.weekday() == other.weekday()
    assert 1 <= (today - found).days <= 7


@given(DAYS, st.lists(st.sampled_from(DATE_WORDS.split()), max_size=8).map(" ".join) | st.text())
def test_payments_never_land_in_the_past_nor_periods_in_the_future(today, text):
    due, period = ahead(text, today), read_period(text, today, "en-US")
    assert due is None or isinstance(due, Unresolved) or due >= today
    if isinstance(period, Period):
        assert period.previous().end < period.start <= period.end <= today


@pytest.mark.parametrize(
    ("text", "future", "day"),
    [
        ("on Thanksgiving", False, date(2026, 11, 26)),
        ("on black friday", False, date(2026, 11, 27)),
        ("on Christmas Eve", False, date(2025, 12, 24)),
        ("on Christmas", True, date(2026, 12, 25)),
        ("on New Year's Day", True, date(2027, 1, 1)),
        ("on Easter", True, date(2027, 3, 28)),
        ("on Christmas presents", False, None),
    ],
)
def test_holidays_are_the_nearest_in_that_direction(text, future, day):
    assert read_date(text, date(2026, 12, 10), "en-US", future=future) == day
