"""The details that the three tasks share, and the marks that give them."""

from dataclasses import replace
from typing import Any

from core.bank_api import Account
from orchestrator.tasks.kit.details import ACCOUNTS, accounts_meant
from orchestrator.tasks.kit.errand import Detail, Doubt, Hearing
from orchestrator.tasks.kit.filters import DIRECTION, SIZE
from orchestrator.tasks.kit.subject_names import is_their_loan
from orchestrator.tasks.kit.subjects import SUBJECT, is_an_account
from orchestrator.tasks.ledger.ellipsis import is_a_pick, is_bare
from orchestrator.tasks.ledger.query import MOST_ROWS, Grouping, Measure, Query, Topic
from orchestrator.tasks.ledger.times import WHEN
from orchestrator.understanding.accounts import read_account
from orchestrator.understanding.counts import read_count
from orchestrator.understanding.labels import Mark
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.periods import is_a_step_back
from orchestrator.understanding.words import bare

OPENINGS = {
    "transactions": Query(),
    "spending": Query("spending", measure="total"),
    "insights": Query(topic="attention"),
}
MEASURES: tuple[Measure, ...] = (
    "average", "net", "share", "count", "largest", "smallest", "first", "latest", "total", "whether",
)  # fmt: skip
"""Of several, the first counts."""
TOPICS: tuple[Topic, ...] = (
    "declined", "pending", "price_rise", "cover", "payday", "recurring", "duplicate", "explain",
)  # fmt: skip
GROUPINGS: dict[Mark, Grouping] = {
    "by_category": "category", "by_merchant": "merchant", "by_week": "week", "by_day": "day",
    "by_month": "month",
}  # fmt: skip


async def _read_measure(heard: Hearing[Meaning]) -> Meaning | None:
    """The marks, which count only together. "List those" has none, and asks for its intent's usual one."""
    said = heard.meaning
    if heard.asked:  # the answer may be a mark's very name
        said = replace(said, marks=(*said.marks, bare(heard.text).replace(" ", "_")))
    is_marked = not {*MEASURES, *TOPICS, *GROUPINGS, "compare", "per_entry"}.isdisjoint(said.marks)
    is_marked = is_marked or {"usual", "follows"} <= {*said.marks}
    goes_on = said.intent in OPENINGS and said.has("follows", "corrects", "points_back")
    return (
        said
        if is_marked or goes_on or (said.intent == "detail" and is_bare(said)) or is_a_pick(said)
        else None
    )


async def _read_count(heard: Hearing[int]) -> int | Doubt | None:
    count = read_count(heard.meaning.keeping("amount"))
    if count is None and heard.asked and heard.text.strip(" .").isdecimal():
        count = int(heard.text.strip(" .")[:9])
    return Doubt(f"I can show from 1 to {MOST_ROWS} transactions.") if count == 0 else count


async def _read_accounts(heard: Hearing[list[Account]]) -> list[Account] | Doubt | None:
    """Also all but some."""
    said = heard.meaning
    spans = list(said.spans)
    for at, span in enumerate(spans):
        words = said.words_of(span)
        if span.role == "subject" and (is_an_account(words) or await is_their_loan(heard.errand, words)):
            spans[at] = span._replace(role="account")
    named = await ACCOUNTS.read(replace(heard, meaning=replace(said, spans=tuple(spans))))
    mentions = [each for span in heard.meaning.named("excluded") for each in read_account(span) if each.kind]
    if isinstance(named, Doubt) or not (mentions := [each for each in mentions if not each.other_words]):
        return named
    ruled_out = [await accounts_meant(heard.errand, each) for each in mentions]
    ids = {account.id for each in ruled_out if isinstance(each, list) for account in each}
    for accounts in (named, heard.known, await heard.errand.bank.accounts()):
        if kept := [each for each in accounts or () if each.id not in ids]:
            return kept
    return named


async def _read_more(heard: Hearing[bool]) -> bool | None:
    said = heard.meaning
    return said.has("more") or (said.intent == "detail" and is_a_step_back(said.text)) or None


_ACCOUNTS = replace(ACCOUNTS, read=_read_accounts)
MEASURE = Detail(
    "measure",
    "What to work out, such as 'total', 'how many', 'average', 'largest', 'latest', 'by month' or 'compare'",
    "What would you like to know about them?",
    _read_measure,
)
COUNT = Detail("count", "How many, such as 'last 5'", "How many would you like to see?", _read_count)
MORE = Detail("more", "'more', for older ones too", "Would you like more?", _read_more, follows_up=True)
DETAILS: tuple[Detail[Any], ...] = (SUBJECT, WHEN, _ACCOUNTS, SIZE, DIRECTION, MEASURE, COUNT, MORE)
