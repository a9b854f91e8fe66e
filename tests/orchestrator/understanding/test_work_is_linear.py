"""No message makes a reader do more than a bounded amount of work for each of its characters.

Work is counted as calls, and as the characters that patterns are asked to search. What a pattern does within
one search can't be counted from outside: `python -m benchmarks.stalls` measures that.
"""

import gc
import random
import re
import sys
from datetime import date
from functools import partial

import pytest

from benchmarks.stalls.texts import RUNS, mixture, padded
from core import redaction
from core.events import MAX_TEXT_CHARS
from core.tenants import Filters
from orchestrator.dialogue.secrets import masking
from orchestrator.safety.screening import screen
from orchestrator.understanding import (
    accounts,
    addresses,
    amounts,
    consent,
    contacts,
    counts,
    dates,
    digits,
    names,
    periods,
)
from rag.query.follow_ups import is_follow_up

TODAY = date(2026, 6, 17)
PAYEES = ["Metro Power", "Elm Rentals", "Maria Lopez", "Chris Taylor"]
READERS = {
    "redact": redaction.redact,
    "redact_secrets": redaction.redact_secrets,
    "without_numbers": masking.without_numbers,
    "request_beside_credentials": masking.request_beside_credentials,
    "screen": partial(screen, filters=Filters()),
    "read_address": partial(addresses.read_address, locale="en-US"),
    "read_amount": amounts.read_amount,
    "read_amount_range": amounts.read_amount_range,
    "has_only_assent": consent.has_only_assent,
    "read_email": contacts.read_email,
    "read_phone": partial(contacts.read_phone, locale="en-US"),
    "read_count": counts.read_count,
    "read_date": partial(dates.read_date, today=TODAY, locale="en-US", future=True),
    "read_digits": digits.read_digits,
    "read_name": partial(names.read_name, names=PAYEES),
    "find_accounts": accounts.find_accounts,
    "read_period": partial(periods.read_period, today=TODAY, locale="en-US"),
    "is_follow_up": is_follow_up,
}
MOST_CALLS_A_CHARACTER = 25
MOST_SEARCHES_OF_A_CHARACTER = 60


@pytest.fixture(scope="module")
def caches():
    remembering = (each for each in gc.get_objects() if type(each).__name__ == "_lru_cache_wrapper")
    return [
        each for each in remembering if each.__module__.startswith(("orchestrator.und", "core.redaction"))
    ]


def work(read, text):
    calls = searched = 0

    def count(frame, event, _):
        nonlocal calls, searched
        calls += event in ("call", "c_call")
        if event == "call" and frame.f_code in (re.search.__code__, re.sub.__code__):
            searched += len(frame.f_locals["string"])

    sys.setprofile(count)
    try:
        read(text)
    finally:
        sys.setprofile(None)
    return calls, searched


@pytest.mark.parametrize("reader", READERS)
def test_a_reader_does_bounded_work_for_each_character(reader, caches):
    chance = random.Random(reader)
    for text in [*(padded("send ", run, "x") for run in RUNS), *(mixture(chance) for _ in range(8))]:
        READERS[reader](text[:120])  # compiling a pattern is no message's work
        for cache in caches:
            cache.cache_clear()
        calls, searched = work(READERS[reader], text)
        assert calls <= MOST_CALLS_A_CHARACTER * MAX_TEXT_CHARS, text[:40]
        assert searched <= MOST_SEARCHES_OF_A_CHARACTER * MAX_TEXT_CHARS, text[:40]


@pytest.mark.timeout(60)
@pytest.mark.parametrize("read", [digits.read_digits, redaction.redact])
@pytest.mark.parametrize("run", ["ha ", "1"])
def test_a_pattern_that_backtracked_without_end_now_ends(read, run):
    """At a hundred times the legal length, so that anything worse than linear runs into the time limit."""
    assert "x" not in (read(padded("", run, length=100 * MAX_TEXT_CHARS)) or "")


def test_too_many_sums_or_dates_are_refused_aloud():
    assert "too many numbers" in amounts.read_amount("send " + "$5 or " * 40).reason
    assert "too many dates" in READERS["read_date"]("May 1 or " * 40).reason
    assert "too many dates" in READERS["read_period"]("May 1 or " * 40).reason
