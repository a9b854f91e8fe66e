"""Reads which merchants, categories and kinds of transaction a request is about."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from orchestrator.tasks.kit.errand import Detail, Errand, Hearing
from orchestrator.tasks.kit.filters import Selection, Subject
from orchestrator.tasks.kit.holdings import Vocabulary
from orchestrator.tasks.kit.subject_names import (
    CARD_PAYMENTS,
    CHECKS_RECEIVED,
    KINDS,
    MOST_SPANS,
    kind_within,
    merchants_of,
    method_named,
    names_like,
    plainly_named,
    subject_named,
    without_articles,
)
from orchestrator.tasks.kit.transaction_kinds import (
    OWN_KINDS,
    Kind,
    holds_name,
    spaced,
)
from orchestrator.understanding import categories
from orchestrator.understanding.accounts import read_account
from orchestrator.understanding.categories import key_words
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.names import may_hold_a_name
from orchestrator.understanding.usage import MONEY_QUESTIONS, usage, words_before
from orchestrator.understanding.words import bare, word_set

_NAMES_OF_KINDS = ("refund", "refunded", "fee", "paycheck", "interest")
"""Those that mean nothing else, wherever they stand."""
_OF_A_MERCHANT: tuple[Kind, ...] = ("refund", "check", "transfer", "pay")
"""Beside a name, these narrow it: "my refund from Book Nook"."""
_LEADS_TO_A_NAME = word_set("at on for from to")
_MOST_WORDS = 100


async def _read_subject(heard: Hearing[Selection]) -> Selection | None:
    said, known = heard.meaning, heard.known or Selection()
    wanted = await _wanted(heard)
    names = [each for each in said.named("excluded")[:MOST_SPANS] if _may_be_a_subject(each)]
    excluded = [each for name in names if (each := await subject_named(name, heard))]
    methods = [await method_named(span, heard.errand) for span in said.named("method")[:1]]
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
    return Selection(_apart(wanted), _widest(excluded), next(iter(methods), None))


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
    for span in spans[:MOST_SPANS]:
        if subject := await subject_named(said.words_of(span), heard):
            link = " ".join(words_before(said, span)[-1:])
            both = _narrowed(found[-1], subject, link) if found else None
            found[len(found) - bool(both) :] = [both or subject]
    if heard.asked and not said.spans:
        return [each for each in [await subject_named(said.text, heard)] if each]
    return found + await _unmarked(heard, is_alone=not spans)


def _may_be_a_subject(span: str) -> bool:
    """As against an account, a date or an amount."""
    is_named = key_words(span) in KINDS or categories.is_a_category(span) or may_hold_a_name(span)
    return not is_an_account(span) and (is_named or kind_within(span) is not None)


def is_an_account(span: str) -> bool:
    """The mortgage is as much a category, and "card payments" are a kind."""
    mention = read_account(span)[0]
    is_plain = (mention.kind and not mention.other_words) or key_words(span) == "card"
    return bool(is_plain) and mention.kind != "loan" and "payment" not in span.lower()


async def is_one_name(errand: Errand, name: str) -> bool:
    """Of a merchant or of card payments."""
    if KINDS.get(key_words(name)) == CARD_PAYMENTS:
        return "payment" in name.lower()
    merchants = merchants_of(await errand.bank.vocabulary()) if may_hold_a_name(name) else []
    return not is_an_account(name) and any(holds_name(each, name) for each in merchants)


def _narrowed(first: Subject, second: Subject, link: str) -> Subject | None:
    """One subject for two spans, where the one only narrows the other."""
    if second.check_number and first.kinds == ("check",) and not first.check_number:
        return second
    if first.kinds == ("check",) and link == "from" and second.merchants and not first.check_number:
        return replace(second, kinds=CHECKS_RECEIVED, label=f"deposits from {second.label}", link="on")
    for kind, other in ((first, second), (second, first)):
        is_plain = kind.kinds and not (kind.merchants or other.kinds)
        if is_plain and kind.kinds[0] in _OF_A_MERCHANT and (other.merchants or kind.kinds == ("refund",)):
            if kind.check_number:
                return kind
            way = {"check": "to", "transfer": "with"}.get(kind.kinds[0], "from")
            kinds = (*kind.kinds, "income") if kind.kinds == ("pay",) else kind.kinds
            return replace(other, kinds=kinds, label=f"{kind.label} {way} {other.label}", link="on")
    if not (link in ("at", "from") and second.merchants):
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
    for each in {each.label: each for each in subjects}.values():
        others = [name for name in names if spaced(name) not in map(spaced, each.merchants)]
        longer = tuple(name for name in others if any(holds_name(name, own) for own in each.merchants))
        apart.append(replace(each, unless=longer, label=each.merchants[0]) if longer else each)
    return tuple(apart)


def _widest(subjects: Sequence[Subject]) -> tuple[Subject, ...]:
    """Bills take in the rent."""
    wholes = [{*each.categories} for each in subjects if not (each.merchants or each.kinds)]
    kept = [each for each in subjects if not any(set() < {*each.categories} < whole for whole in wholes)]
    return tuple(dict.fromkeys(kept))


async def _unmarked(heard: Hearing[Selection], *, is_alone: bool) -> list[Subject]:
    """Names that the model has missed. Beside one that it has marked, only a merchant's whole name counts."""
    said = heard.meaning
    is_a_question = said.intent in MONEY_QUESTIONS or (said.intent == "detail" and said.has("follows"))
    text = said.keeping("purpose") if is_a_question else said.keeping()
    kinds = (*_NAMES_OF_KINDS, *["transfer", "transferred"] * (said.intent == "transactions"))
    names = [name for name in kinds if is_alone and holds_name(key_words(text), key_words(name))]
    if not (names or (may_hold_a_name(text) and (is_alone or is_a_question))):
        return []
    vocabulary = await heard.errand.bank.vocabulary()
    merchants = [name for name in merchants_of(vocabulary) if key_words(name) not in KINDS]
    if whole_names := [name for name in merchants if holds_name(text, name) and may_hold_a_name(name)]:
        names = whole_names
    elif is_alone:
        names = await _strays_that_name(said, text, vocabulary, is_a_question) or names
    if is_alone and not names and said.intent not in MONEY_QUESTIONS:
        # "Take out" only sounds like Taco Verde.
        unusual = " ".join(map(said.words_of, usage().strays(said))) if is_a_question else text
        names = await names_like(unusual, merchants, heard)
    return [each for name in names[:MOST_SPANS] if (each := await subject_named(name, heard))]


async def _strays_that_name(
    said: Meaning, text: str, vocabulary: Vocabulary, is_a_question: bool
) -> list[str]:
    """In a question, what follows "at" or "on" is a name even if the history lacks it."""
    plain = [name for name in vocabulary.categories if key_words(name) not in (*KINDS, "other", "bill")]
    if not is_a_question:
        return [name for name in plain if holds_name(key_words(text), key_words(name))]
    names = [span for span in said.named("purpose") if plainly_named(without_articles(span), vocabulary)]
    for span in usage().strays(said):
        name = said.words_of(span)
        is_led = said.intent in ("transactions", "spending") and not said.has("follows")
        is_led = is_led and not _LEADS_TO_A_NAME.isdisjoint(words_before(said, span)[-1:])
        if may_hold_a_name(name) and (is_led or plainly_named(name, vocabulary)):
            names.append(name)
        else:
            names += [each for each in plain if holds_name(key_words(name), key_words(each))]
    # Each word of "eat out" is an ordinary one. "Going out" may be of money.
    pairs = filter(may_hold_a_name, map(" ".join, pairwise(bare(text).split()[:_MOST_WORDS])))
    return names or [
        each for each in pairs if categories.is_a_phrase(each) and plainly_named(each, vocabulary)
    ]


def is_own_money(selection: Selection) -> bool:
    return not selection.kinds.isdisjoint(OWN_KINDS)
