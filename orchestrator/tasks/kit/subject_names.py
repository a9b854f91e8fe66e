"""Resolves a name to merchants, categories or a kind of transaction."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.redaction import redact
from orchestrator.tasks.kit.caveats import quoted
from orchestrator.tasks.kit.details import describes_an_account
from orchestrator.tasks.kit.errand import Errand, Hearing
from orchestrator.tasks.kit.filters import Selection, Subject
from orchestrator.tasks.kit.holdings import Holdings, Vocabulary
from orchestrator.tasks.kit.transaction_kinds import (
    PAY_SIGNS,
    Kind,
    category_name,
    counterparty,
    holds_name,
    spaced,
)
from orchestrator.tasks.kit.wording import listed
from orchestrator.understanding import categories
from orchestrator.understanding.accounts import read_account
from orchestrator.understanding.categories import key_words
from orchestrator.understanding.names import may_hold_a_name, read_name
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import bare, word_set

PAY = Subject(kinds=("pay", "income"), label="pay")
CASH = Subject(kinds=("atm",), label="cash withdrawals")
CARD_PAYMENTS = Subject(kinds=("card_payment",), label="card payments")
LOAN_PAYMENTS = Subject(kinds=("loan_payment",), label="loan payments")
TRANSFERS = Subject(kinds=("transfer", "own_transfer"), label="transfers")
CHECKS_RECEIVED: tuple[Kind, ...] = ("check", "pay", "income")
"""An employer's check is mostly a direct deposit."""
KINDS = {
    key_words(name): subject
    for names, subject in {
        "fees, bank fees, bank charges": Subject(kinds=("fee",), label="fees"),
        "refunds, refunded, returns, money back": Subject(kinds=("refund",), label="refunds"),
        "checks, cheques, check number": Subject(kinds=("check",), label="checks"),
        "atm, cash, atm withdrawals, cash withdrawals, cash machine, atm cash": CASH,
        "interest, dividends": Subject(kinds=("interest",), label="interest"),
        "pay, paychecks, pay checks, paycheques, payday, salary, wages, payroll, direct deposits, dd, "
        "payroll deposit, take home, take home pay, employer, work, job, income from work": PAY,
        "income, earnings": Subject(kinds=("pay", "income"), label="income"),
        "transfers, transferred": TRANSFERS,
        "card payments, credit card payments": CARD_PAYMENTS,
        "loan payments": LOAN_PAYMENTS,
    }.items()
    for name in names.split(", ")
} | {"bank": Subject(kinds=("fee",), label="fees")}
_LONG_KINDS = [each for each in KINDS if len(each) > 5]
"""Those that a typo can't turn into another word."""
_NO_SUBJECT = word_set("""
    transaction purchase payment charge deposit withdrawal debit credit spending expense money thing it that
    this them those one everything anything something activity history weekend weekday you me us the my
""")
_NO_OTHER_NAME = word_set("refund return to from transfer payment zelle inc llc com co the")
MOST_SPANS = 8
_MOST_NAMED, _NAMES_AT_A_STRETCH = 3, 200


async def subject_named(span: str, heard: Hearing[Selection]) -> Subject | None:
    """It counts even if the customer has no such thing."""
    name = without_articles(redact(span))
    if key_words(name) in _NO_SUBJECT or not spaced(name).strip() or await is_their_loan(heard.errand, name):
        return None
    subject = await _resolved(name, heard)
    return subject and replace(subject, heard=name)


async def is_their_loan(errand: Errand, name: str) -> bool:
    """As against a lender that they pay. A loan that the bank calls something else is no mortgage."""
    if read_account(name)[0].kind != "loan":
        return False
    loans = [each for each in await errand.bank.if_any(Holdings.accounts) if each.account_type == "loan"]
    key, vocabulary = key_words(name), await errand.bank.vocabulary()
    is_paid = any(holds_name(each, key) for each in (*vocabulary.merchants, *vocabulary.categories))
    return not is_paid and any(
        holds_name(key, "loan") or holds_name(each.nickname or key, key) for each in loans
    )


async def _resolved(name: str, heard: Hearing[Selection]) -> Subject | None:
    bank = heard.errand.bank
    latest = await bank.vocabulary()
    if subject := plainly_named(name, latest):
        return subject
    if await describes_an_account(heard.errand, name):
        return None
    whole = await bank.whole_vocabulary()
    if whole is not latest and (subject := plainly_named(name, whole)):
        return subject
    if (bought := categories.what_it_buys(name)) and (subject := plainly_named(bought, whole)):
        return subject
    if categories.as_a_loan(name):
        return LOAN_PAYMENTS
    if wider := categories.read_wider_categories(name, whole.categories):
        subject = _of_categories(wider)
        return replace(
            subject, caveat=f"I can't single out {quoted(name)}, so I took all of {subject.label}."
        )
    payee_names = await bank.payee_names()
    if categories.is_a_category(name) and not any(holds_name(each, name) for each in payee_names):
        return Subject(categories=(name.lower(),), label=name.lower(), found=False)
    merchants = merchants_of(whole)
    if alike := await names_like(name, merchants, heard) or categories.read_calling(name, merchants):
        return _of_merchants(alike, whole)
    if payees := await names_like(name, payee_names, heard):
        return Subject(merchants=tuple(payees), label=listed(payees), link="on payments to")
    slip = process.extractOne(key_words(name), _LONG_KINDS, scorer=OSA.distance, score_cutoff=1)
    return (slip and plainly_named(slip[0], whole)) or Subject(
        merchants=(name,), label=name, link="at", found=False
    )


def plainly_named(name: str, vocabulary: Vocabulary) -> Subject | None:
    merchants, key = merchants_of(vocabulary), key_words(name)
    if kind := KINDS.get(key):
        is_told = any(
            PAY_SIGNS.intersection(bare(each).split()) for each in (*merchants, *vocabulary.categories)
        )
        return replace(PAY, kinds=("pay",)) if kind == PAY and is_told else kind
    exact = [each for each in merchants if spaced(each) == spaced(name)]
    named = categories.read_categories(name, vocabulary.categories)
    if named and not (exact and key not in map(key_words, named)):
        return _of_categories(named)
    if not exact and (within := kind_within(name)):
        return within
    if not exact and (of_the_trade := categories.read_trade(name, merchants)):
        if of_the_trade[1:]:  # not all of them need have a part in the answer
            return Subject(merchants=tuple(of_the_trade), label=categories.trade_name(name))
        return _of_merchants(of_the_trade, vocabulary)
    for phrase in (name, key):
        if exact or (may_hold_a_name(phrase) and any(holds_name(each, phrase) for each in merchants)):
            return _of_merchants(exact[:1] or [phrase], vocabulary)
    return None


def kind_within(name: str) -> Subject | None:
    """ "Overdraft fees", "service charge", "tax refund" and "check 1042"."""
    said = with_figures(name).replace("#", " ").split()
    if key_words(" ".join(said[:1])) in ("check", "cheque", "number") and (
        number := "".join(filter(str.isdecimal, said))
    ):
        return Subject(kinds=("check",), check_number=number, label=f"check {number}")
    *rest, last = bare(name).split() or [""]
    last = "fee" if (rest[-1:], last.removesuffix("s")) == (["service"], "charge") else key_words(last)
    if not rest or last not in ("fee", "refund"):
        return None
    which = " ".join(rest)
    alike = ("monthly", "maintenance", "service")
    names = alike if which.split()[-1] in alike else (which.removesuffix(" transaction"),)
    shown = " ".join(word.upper() if word == "atm" or word.upper() in name.split() else word for word in rest)
    return Subject(merchants=names, kinds=KINDS[last].kinds, label=f"{shown} {last}s")


async def method_named(span: str, errand: Errand) -> Subject:
    """The bank's API has no field for it, but descriptions may tell."""
    kind = KINDS.get(key_words(span))
    if kind and kind.kinds[0] in ("check", "atm"):
        return replace(kind, label="check" if kind.kinds == ("check",) else "ATM")
    name = without_articles(redact(span))
    merchants = (await errand.bank.whole_vocabulary()).merchants
    for form in (name, name.removesuffix("d"), name.removesuffix("ed")):
        if may_hold_a_name(form) and any(holds_name(each, form) for each in merchants):
            return Subject(merchants=(form,), label=form.title() if form.islower() else form)
    return Subject(label=name, found=False)


async def names_like(name: str, names: Sequence[str], heard: Hearing[Selection]) -> list[str]:
    """Misspelled or misheard."""
    best: list[str] = []
    for at in range(0, len(names), _NAMES_AT_A_STRETCH):
        if at:
            await asyncio.sleep(0)
        found = read_name(name, [*best, *names[at : at + _NAMES_AT_A_STRETCH]], spoken=heard.words.spoken)
        best = [*found.choices[:MOST_SPANS]] if isinstance(found, Unresolved) else [found] if found else []
    return best


def merchants_of(vocabulary: Vocabulary) -> list[str]:
    return list(dict.fromkeys(map(counterparty, vocabulary.merchants)))


def _of_categories(names: Sequence[str]) -> Subject:
    return Subject(categories=tuple(names), label=listed(map(category_name, names)))


def _of_merchants(names: Sequence[str], vocabulary: Vocabulary) -> Subject:
    """Its label has every merchant that the names take in."""
    taken_in = [each for each in vocabulary.merchants if any(holds_name(each, name) for name in names)]
    shown: dict[frozenset[str], str] = {}
    for each in sorted(map(counterparty, taken_in), key=len):
        shown.setdefault(frozenset(w for w in bare(each).split() if w.isalpha()) - _NO_OTHER_NAME, each)
    label = listed(shown.values() if 0 < len(shown) <= _MOST_NAMED else names[:_MOST_NAMED])
    label += " and the like" * (len(names) > _MOST_NAMED and len(shown) > _MOST_NAMED)
    are_payees = all(counterparty(each) != each for each in taken_in)
    return Subject(merchants=tuple(names), label=label, link="on payments to" if are_payees else "at")


def without_articles(name: str) -> str:
    first, _, rest = name.strip(" .,?!").partition(" ")
    return rest if rest and first.lower() in ("my", "the", "our", "a", "an") else name.strip(" .,?!")


def is_a_numbered_check(span: str) -> bool:
    return bool((subject := kind_within(span)) and subject.check_number)
