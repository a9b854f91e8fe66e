"""Which account "it" is in "how much is in it?" and "send 50 from it"."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from orchestrator.dialogue.state import DialogueState
from orchestrator.interpreters.said import Said
from orchestrator.tasks.kit.details import OF_AN_ACCOUNT
from orchestrator.understanding.accounts import find_accounts, read_account
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.usage import MONEY_QUESTIONS
from orchestrator.understanding.words import bare, word_set

_POINTERS = word_set("it its there that this one account in the same over into")
_THAT_ACCOUNT = ("that account", "this account", "same account")
_POINTS = word_set("it its there both")


def with_accounts_resolved(state: DialogueState, turn: Sequence[Said]) -> list[Said]:
    """From earlier in the turn, or else from the request in hand or the last."""
    request = state.agenda[0] if state.agenda else state.finished
    before = [words.meaning for words in (request.words if request else ()) if words.meaning]
    resolved: list[Said] = []
    for said in turn:
        names = (_meant(said, each) for each in ([each.meaning for each in resolved], before))
        resolved.append(replace(said, meaning=_resolved(said, *names)))
    return resolved


def _resolved(said: Said, in_this_turn: str, earlier: str) -> Meaning:
    meaning = said.meaning
    pointers = [each for each in meaning.spans_of("from", "account") if only_points(meaning.words_of(each))]
    if said.intent in MONEY_QUESTIONS and (name := in_this_turn or earlier):
        if pointers:
            return meaning.reworded(pointers[0], name)
        if said.mentions(_THAT_ACCOUNT) and not meaning.spans_of("account", "from"):
            return _of(meaning, name)
    if said.intent not in OF_AN_ACCOUNT:
        is_a_source = pointers and pointers[0].role == "from" and in_this_turn
        return meaning.reworded(pointers[0], in_this_turn) if is_a_source else meaning
    if not (name := in_this_turn or earlier) or said.has("afterwards") or said.mentions(["card"]):
        return meaning
    if pointers:
        return meaning.reworded(pointers[0], name)
    leans = said.has("points_back", "follows") or not _POINTS.isdisjoint(bare(said.text).split())
    if not (leans or said.intent == "payment_due") or meaning.spans_of("account", "subject", "to", "from"):
        return meaning
    if find_accounts(said.text) or (said.intent == "payment_due" and not leans and not _is_a_debt(name)):
        return meaning
    return _of(meaning, name)


def _of(meaning: Meaning, account: str) -> Meaning:
    return meaning.followed_by(Meaning(account, spans=(Span("account", 0, len(account)),)))


def _meant(said: Said, meanings: Sequence[Meaning]) -> str:
    """After a payment to a card or loan it is that debt, though money is only ever "in" the other."""
    paid = [name for each in meanings for name in each.named("to")][-1:]
    debts = [
        name
        for name in paid
        if bare(name) == "card" or any(each.kind in ("credit", "loan") for each in read_account(name))
    ]
    is_of_the_debt = debts and said.intent in OF_AN_ACCOUNT and not said.mentions(("in it", "in there"))
    return debts[0] if is_of_the_debt else _last_named(meanings)


def _last_named(meanings: Iterable[Meaning]) -> str:
    """Of a payment's two accounts, the one that it leaves."""
    named = (each.named("from") or each.named("account") for each in meanings)
    return next(
        (" and ".join(names) for names in reversed([*named]) if names and not only_points(names[0])), ""
    )


def only_points(span: str) -> bool:
    return _POINTERS.issuperset(bare(span).split())


def _is_a_debt(name: str) -> bool:
    return not any(each.kind in ("checking", "savings") for each in find_accounts(name))
