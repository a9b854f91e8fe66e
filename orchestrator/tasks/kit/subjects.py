"""Resolves what the customer named to merchants, categories and kinds of transaction."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from core.redaction import redact
from orchestrator.tasks.kit.caveats import quoted
from orchestrator.tasks.kit.details import describes_an_account
from orchestrator.tasks.kit.entries import (
    OWN_KINDS,
    PAY_SIGNS,
    Kind,
    category_name,
    counterparty,
    holds_name,
    spaced,
)
from orchestrator.tasks.kit.errand import Detail, Errand, Hearing
from orchestrator.tasks.kit.filters import Selection, Subject
from orchestrator.tasks.kit.holdings import Vocabulary
from orchestrator.tasks.kit.wording import listed
from orchestrator.understanding import categories
from orchestrator.understanding.accounts import read_account
from orchestrator.understanding.categories import key_words
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.names import may_hold_a_name, read_name
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.problem import Unresolved
from orchestrator.understanding.words import bare, word_set

PAY = Subject(kinds=("pay", "income"), label="pay")
CARD_PAYMENTS = Subject(kinds=("card_payment",), label="card payments")
TRANSFERS = Subject(kinds=("transfer", "own_transfer"), label="transfers")
_KINDS = {
    key_words(name): subject
    for names, subject in {
        "fees, bank fees, bank charges": Subject(kinds=("fee",), label="fees"),
        "refunds, refunded, returns, money back": Subject(kinds=("refund",), label="refunds"),
        "checks, cheques, check number": Subject(kinds=("check",), label="checks"),
        "atm, cash, atm withdrawals, cash withdrawals, cash machine, atm cash": Subject(
            kinds=("atm",), label="cash withdrawals"
        ),
        "interest, dividends": Subject(kinds=("interest",), label="interest"),
        "pay, paychecks, pay checks, paycheques, payday, salary, wages, payroll, direct deposits, dd, "
        "payroll deposit, employer, work, job": PAY,
        "income, earnings": Subject(kinds=("pay", "income"), label="income"),
        "transfers, transferred": TRANSFERS,
        "card payments, credit card payments": CARD_PAYMENTS,
    }.items()
    for name in names.split(", ")
} | {"bank": Subject(kinds=("fee",), label="fees")}
_NAMES_OF_KINDS = ("refund", "refunded", "fee", "paycheck")
"""Those that mean nothing else, wherever they stand."""
_OF_A_MERCHANT: tuple[Kind, ...] = ("refund", "check", "transfer", "pay")
"""Beside a name, these narrow it: "my refund from Book Nook"."""
_NO_SUBJECT = word_set("""
    transaction purchase payment charge deposit withdrawal debit credit spending expense money thing it that
    this them those one everything anything something activity history weekend weekday
""")
_NO_OTHER_NAME = word_set("refund return to from transfer payment zelle inc llc com co the")
_MOST_NAMED, _MOST_SPANS, _NAMES_AT_A_STRETCH = 3, 8, 200


async def _read_subject(heard: Hearing[Selection]) -> Selection | None:
    said, known = heard.meaning, heard.known or Selection()
    wanted = await _wanted(heard)
    names = [each for each in said.named("excluded")[:_MOST_SPANS] if _may_be_a_subject(each)]
    excluded = [each for name in names if (each := await subject_named(name, heard))]
    methods = [await _method_named(span, heard.errand) for span in said.named("method")[:1]]
    if not (wanted or excluded or methods or said.has("overall")):
        return None
    # "Not dining" takes back what was asked for. It leaves nothing out.
    taken_back = [each.label for each in known.wanted]
    kept = [each for each in known.wanted if each.label not in [other.label for other in excluded]]
    if wanted or said.has("overall") or kept:
        excluded = [each for each in excluded if each.label not in taken_back]
    if said.has("adds") and not said.has("compare"):
        back_in = [each.label for each in wanted]
        if any(each.label in back_in for each in known.excluded):
            return replace(
                known, excluded=tuple(each for each in known.excluded if each.label not in back_in)
            )
    if wanted and (said.has("adds") or (said.has("compare") and len(wanted) == 1 and said.has("follows"))):
        wanted = [*known.wanted[: None if said.has("adds") else 1], *wanted]
    elif not (wanted or said.has("overall")):
        wanted, excluded = kept, [*known.excluded, *excluded]
        methods = methods or [each for each in [known.method] if each]
    return Selection(_apart(wanted), tuple(dict.fromkeys(excluded)), next(iter(methods), None))


SUBJECT = Detail(
    "subject",
    "Merchants, people, spending categories, or kinds such as fees, refunds or pay",
    "Which merchant or category?",
    _read_subject,
)


async def _wanted(heard: Hearing[Selection]) -> list[Subject]:
    said = heard.meaning
    spans = [
        span
        for span in said.spans_of("subject", "to", "from")
        if _may_be_a_subject(said.words_of(span))
        or (span.role == "subject" and not is_an_account(said.words_of(span)))
    ]
    found: list[Subject] = []
    last: Span | None = None
    for span in spans[:_MOST_SPANS]:
        if subject := await subject_named(said.words_of(span), heard):
            is_where = last and bare(said.text[last.end : span.start]) in ("at", "from")
            both = _narrowed(found[-1], subject, bool(is_where)) if found else None
            found[len(found) - bool(both) :] = [both or subject]
            last = span
    if spans:
        return found
    if heard.asked and not said.spans:
        return [each for each in [await subject_named(said.text, heard)] if each]
    return await _unmarked(said, heard)


def _may_be_a_subject(span: str) -> bool:
    """As against an account, a date or an amount."""
    is_named = key_words(span) in _KINDS or categories.is_a_category(span) or may_hold_a_name(span)
    return not is_an_account(span) and (is_named or _kind_within(span) is not None)


def is_an_account(span: str) -> bool:
    """The mortgage is as much a category, and "card payments" are a kind."""
    mention = read_account(span)[0]
    is_plain = (mention.kind and not mention.other_words) or key_words(span) == "card"
    return bool(is_plain) and mention.kind != "loan" and "payment" not in span.lower()


def _narrowed(first: Subject, second: Subject, is_where: bool) -> Subject | None:
    """One subject for two spans, where the one only narrows the other."""
    for kind, other in ((first, second), (second, first)):
        is_plain = kind.kinds and not kind.merchants and not other.kinds
        if is_plain and kind.kinds[0] in _OF_A_MERCHANT and (other.merchants or kind.kinds == ("refund",)):
            way = "from" if kind.kinds[0] in ("refund", "pay") else "with"
            kinds = (*kind.kinds, "income") if kind.kinds == ("pay",) else kind.kinds
            return replace(other, kinds=kinds, label=f"{kind.label} {way} {other.label}", link="on")
    if not (is_where and second.merchants):
        return None
    if first.categories and first.found and not first.caveat:
        return replace(
            second, categories=first.categories, label=f"{first.label} at {second.label}", link="on"
        )
    return replace(second, caveat=f"I can't see what you bought, so this is everything at {second.label}.")


def _apart(subjects: Sequence[Subject]) -> tuple[Subject, ...]:
    """In "Uber or Uber Eats", Uber is without the other."""
    names = [name for each in subjects for name in each.merchants]
    apart = []
    for each in dict.fromkeys(subjects):
        others = [name for name in names if spaced(name) not in map(spaced, each.merchants)]
        longer = tuple(name for name in others if any(holds_name(name, own) for own in each.merchants))
        apart.append(replace(each, unless=longer, label=each.merchants[0]) if longer else each)
    return tuple(apart)


async def _unmarked(said: Meaning, heard: Hearing[Selection]) -> list[Subject]:
    """Where the model has marked none, only what the bank itself has a name for counts."""
    text = said.keeping()
    if not may_hold_a_name(text):
        return []
    vocabulary = await heard.errand.bank.vocabulary()
    merchants = [name for name in _merchants(vocabulary) if key_words(name) not in _KINDS]
    names = [name for name in merchants if holds_name(text, name) and may_hold_a_name(name)]
    plain = [name for name in vocabulary.categories if key_words(name) not in (*_KINDS, "other", "bill")]
    names = names or [
        name for name in [*plain, *_NAMES_OF_KINDS] if holds_name(key_words(text), key_words(name))
    ]
    if not names and said.intent not in ("transactions", "spending", "insights"):
        names = await _like(text, merchants, heard)
    return [each for name in names[:_MOST_SPANS] if (each := await subject_named(name, heard))]


async def subject_named(span: str, heard: Hearing[Selection]) -> Subject | None:
    """It counts even if the customer has no such thing."""
    bank, name = heard.errand.bank, _without_articles(redact(span))
    if key_words(name) in _NO_SUBJECT or not spaced(name).strip():
        return None
    latest = await bank.vocabulary()
    if subject := _plainly(name, latest):
        return subject
    if await describes_an_account(heard.errand, name):
        return None
    whole = await bank.whole_vocabulary()
    if whole is not latest and (subject := _plainly(name, whole)):
        return subject
    if wider := categories.read_wider_categories(name, whole.categories):
        subject = _of_categories(wider)
        return replace(
            subject, caveat=f"I can't single out {quoted(name)}, so I took all of {subject.label}."
        )
    if categories.is_a_category(name):
        return Subject(categories=(name.lower(),), label=name.lower(), found=False)
    if alike := await _like(name, _merchants(whole), heard):
        return _of_merchants(alike, whole)
    if payees := await _like(name, await bank.payee_names(), heard):
        return Subject(merchants=tuple(payees), label=listed(payees), link="on payments to")
    return Subject(merchants=(name,), label=name, link="at", found=False)


def _plainly(name: str, vocabulary: Vocabulary) -> Subject | None:
    merchants, key = _merchants(vocabulary), key_words(name)
    if kind := _KINDS.get(key):
        is_told = any(
            PAY_SIGNS.intersection(bare(each).split()) for each in (*merchants, *vocabulary.categories)
        )
        return replace(PAY, kinds=("pay",)) if kind == PAY and is_told else kind
    exact = [each for each in merchants if spaced(each) == spaced(name)]
    named = categories.read_categories(name, vocabulary.categories)
    if named and not (exact and key not in map(key_words, named)):
        return _of_categories(named)
    if not exact and (within := _kind_within(name)):
        return within
    if not exact and (of_the_trade := categories.read_trade(name, merchants)):
        return _of_merchants(of_the_trade, vocabulary)
    for phrase in (name, key):
        if exact or (may_hold_a_name(phrase) and any(holds_name(each, phrase) for each in merchants)):
            return _of_merchants(exact[:1] or [phrase], vocabulary)
    return None


def _kind_within(name: str) -> Subject | None:
    """ "Overdraft fees", "service charge", "tax refund" and "check 1042"."""
    said = with_figures(name).replace("#", " ").split()
    if key_words(" ".join(said[:1])) in ("check", "cheque") and (
        number := "".join(filter(str.isdecimal, said))
    ):
        return Subject(merchants=(number,), kinds=("check",), label=f"check {number}")
    *rest, last = bare(name).split() or [""]
    last = "fee" if (rest[-1:], last.removesuffix("s")) == (["service"], "charge") else key_words(last)
    if not rest or last not in ("fee", "refund"):
        return None
    which = " ".join(rest)
    alike = ("monthly", "maintenance", "service")
    names = alike if which.split()[-1] in alike else (which.removesuffix(" transaction"),)
    return Subject(merchants=names, kinds=_KINDS[last].kinds, label=f"{which.replace('atm', 'ATM')} {last}s")


async def _method_named(span: str, errand: Errand) -> Subject:
    """The bank's API has no field for it, but descriptions may tell."""
    kind = _KINDS.get(key_words(span))
    if kind and kind.kinds[0] in ("check", "atm"):
        return replace(kind, label="check" if kind.kinds == ("check",) else "ATM")
    name = _without_articles(redact(span))
    merchants = (await errand.bank.whole_vocabulary()).merchants
    for form in (name, name.removesuffix("d"), name.removesuffix("ed")):
        if may_hold_a_name(form) and any(holds_name(each, form) for each in merchants):
            return Subject(merchants=(form,), label=form.title() if form.islower() else form)
    return Subject(label=name, found=False)


async def _like(name: str, names: Sequence[str], heard: Hearing[Selection]) -> list[str]:
    """Misspelled or misheard."""
    best: list[str] = []
    for at in range(0, len(names), _NAMES_AT_A_STRETCH):
        if at:
            await asyncio.sleep(0)
        found = read_name(name, [*best, *names[at : at + _NAMES_AT_A_STRETCH]], spoken=heard.words.spoken)
        best = [*found.choices[:_MOST_SPANS]] if isinstance(found, Unresolved) else [found] if found else []
    return best


def _merchants(vocabulary: Vocabulary) -> list[str]:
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


def _without_articles(name: str) -> str:
    first, _, rest = name.strip(" .,?!").partition(" ")
    return rest if rest and first.lower() in ("my", "the", "our", "a", "an") else name.strip(" .,?!")


def is_own_money(selection: Selection) -> bool:
    return not selection.kinds.isdisjoint(OWN_KINDS)
