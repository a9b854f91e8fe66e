"""Who "her" is in "send her ten more", and who gets what in "twenty each to Sam and Alex"."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from orchestrator.dialogue.state import DialogueState
from orchestrator.dialogue.waiting import Request
from orchestrator.interpreters.coreference import only_points
from orchestrator.interpreters.said import Said
from orchestrator.tasks.kit.payment_details import anothers_accounts
from orchestrator.understanding.accounts import find_accounts
from orchestrator.understanding.amounts import read_amount
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.names import read_name
from orchestrator.understanding.words import SECOND_THOUGHT, bare

_PAYING = ("transfer", "pay_bill")
_PEOPLE = ("him", "her", "them")
# After a payment "it" is that payment, and one that is scheduled would be paid twice.
_NAME_A_DEBT = ("balance", "transactions", "spending", "account_details")


def with_pronouns_resolved(state: DialogueState, said: Said) -> Said:
    """The last request's payee or account takes the pronoun's place."""
    meaning, last = said.meaning, state.finished
    if said.intent not in _PAYING or state.agenda or not (last and state.customer):
        return said
    is_a_debt = last.intent in _NAME_A_DEBT
    if is_a_debt and said.has("usual") and not meaning.spans_of("to"):
        meaning = meaning.followed_by(Meaning("to them", spans=(Span("to", 3, 7),)))
    for span in reversed(meaning.spans_of("to", "from")):
        word = bare(meaning.words_of(span))
        if span.role == "to" and word in _PEOPLE:
            name = _named_in(last, state.customer.payees) or _just_added(last)
        elif only_points(word) and is_a_debt:
            name = _named_in(last, state.customer.payees if span.role == "to" else (), or_an_account=True)
        else:
            continue
        meaning = meaning.reworded(span, name) if name else meaning
    return replace(said, meaning=meaning)


def one_for_each(state: DialogueState, said: Said) -> Sequence[Said]:
    """ "Pay Sam and the electric" is two payments, but "pay Gas and Electric" may be one."""
    meaning, spans = said.meaning, said.meaning.spans_of("to")
    ruled_out = meaning.spans_of("excluded")[-2:]
    ends_so = len(ruled_out) == 2 and ruled_out[1] == meaning.spans[-1]
    if ends_so and SECOND_THOUGHT.search(meaning.text[ruled_out[0].end : ruled_out[1].start]):
        return [replace(said, meaning=replace(meaning, spans=meaning.spans[:-1]))]  # the last word stands
    if said.intent not in _PAYING or len(spans) < 2 or said.act != "request":
        return [said]
    if SECOND_THOUGHT.search(meaning.text[spans[-2].end : spans[-1].start]):
        return [replace(said, meaning=_only(meaning, spans[-1]))]
    if len(sums := meaning.spans_of("amount")) == len(spans) and not anothers_accounts(meaning):
        return [replace(said, meaning=_only(meaning, *pair)) for pair in zip(spans, sums, strict=True)]
    payees = state.customer.payees if state.customer else ()
    names = {read_name(span, payees) or span for span in meaning.named("to")}
    are_several = len(names) == len(spans) and not (meaning.spans_of("amount") or anothers_accounts(meaning))
    if not (said.has("each", "split") or are_several):
        return [said]
    if said.has("split"):
        total, sums = read_amount(meaning.keeping("amount")), meaning.spans_of("amount")
        share = total / len(spans) if isinstance(total, Decimal) else None
        for span in reversed(sums):  # a sum that can't be shared evenly is asked for anew
            meaning = meaning.reworded(span, f"{share:.2f}" if share and share == round(share, 2) else "it")
        spans = meaning.spans_of("to")
    return [replace(said, meaning=_only(meaning, span)) for span in spans]


def _only(meaning: Meaning, *kept: Span) -> Meaning:
    """The other spans of their roles are ruled out."""
    roles = {each.role for each in kept}
    spans = (
        each._replace(role="excluded") if each.role in roles and each not in kept else each
        for each in meaning.spans
    )
    return replace(meaning, spans=tuple(spans))


def _just_added(request: Request) -> str | None:
    """A payee who came after the sign-in, when the others were listed."""
    names = [name for each in request.words if each.meaning for name in each.meaning.named("to")]
    return names[-1] if request.intent == "payees" and names else None


def _named_in(request: Request, payees: Sequence[str], *, or_an_account: bool = False) -> str | None:
    """Only the latest that was named, and only if that is plain."""
    for words in reversed(request.words):
        if name := read_name(words.text, payees):
            return name if isinstance(name, str) else None
        spans = words.meaning.named("account") if words.meaning else []
        if or_an_account and (spans or find_accounts(words.text)):
            return spans[0] if len(spans) == 1 else None
    return None
