"""Completes a request that leaves its subject unsaid, from what the last answer was about.

The model sees one turn alone. What is missing is added as a span, so every task reads it as if it was said.
"""

from collections.abc import Sequence
from dataclasses import replace

from orchestrator.dialogue.context import QUESTION
from orchestrator.dialogue.state import DialogueState
from orchestrator.interpreters.pronouns import names, points, points_to_a_party, without_pronouns
from orchestrator.interpreters.said import Said
from orchestrator.tasks.kit.answer import HEADS_UP, Focus
from orchestrator.tasks.kit.details import OF_AN_ACCOUNT
from orchestrator.tasks.ledger.direction import PAYING
from orchestrator.tasks.ledger.ellipsis import ASKING, asks_what_it_was
from orchestrator.tasks.ledger.slots import GROUPINGS, MEASURES
from orchestrator.understanding.accounts import find_accounts, read_account
from orchestrator.understanding.consent import has_only_assent
from orchestrator.understanding.labels import Mark, Role
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.usage import MONEY_QUESTIONS
from orchestrator.understanding.words import bare, word_set

_PAYMENTS, _DEBTS = ("transfer", "pay_bill"), ("credit", "loan")
_LOOK_UPS = (*MONEY_QUESTIONS, *OF_AN_ACCOUNT, "scheduled_payments", "card_declined")
_YES = word_set("yes yeah yep yup ya sure")
_OF_OTHERS = word_set("else other everything anyone")
_OF_OTHER_ACCOUNTS = _OF_OTHERS | word_set("card cards all total")
_CHECK_DIGITS = range(3, 7)
_SURE_OF_A_REDO = 0.8


def completed(state: DialogueState, turn: Sequence[Said]) -> list[Said]:
    """Once the turn has named something, "it" is that."""
    named = next((at for at, each in enumerate(turn) if names(each.meaning)), len(turn))
    return [
        replace(said, meaning=_completed(state, said)) if at <= named else said
        for at, said in enumerate(turn)
    ]


def _completed(state: DialogueState, said: Said) -> Meaning:
    meaning, focus = said.meaning, state.focus
    if state.offers == (HEADS_UP,) and _asks_for_the_news(state, said):
        return Meaning(said.text, "yes")
    last = state.finished.intent if state.finished and not state.is_busy else ""
    change = state.latest_change
    is_kept = change and (change.task, change.status) == ("scheduled_payments", "declined")
    if (
        is_kept
        and said.act == "outcome"
        and "still" in _words(meaning)
        and focus.party
        and not names(meaning)
    ):
        return _with(Meaning(said.text, "scheduled_payments"), "subject", focus.party)
    follows_a_look_up = not change and (last in _LOOK_UPS or (last == QUESTION and focus != Focus()))
    is_of_a_payment = said.act == "outcome" and follows_a_look_up and not (state.changes or names(meaning))
    if said.intent in _PAYMENTS and (is_of_a_payment or (said.act == "request" and said.has("whether"))):
        meaning = _as(meaning, "transactions", "money_out", "whether")  # "did the gas bill get paid?"
    elif follows_a_look_up:
        meaning = _after_a_look_up(said, focus, last)
    if meaning.intent == "balance" and {"afford", "cover"} & {*meaning.marks, *_words(meaning)}:
        return _with_a_price(meaning, focus)
    if meaning.has("cover") and focus.day and "then" in _words(meaning):
        return _with(meaning, "date", focus.day)
    if names(meaning):
        return meaning
    if meaning.intent in MONEY_QUESTIONS:
        return _of_the_history(meaning, focus, is_in_a_thread=last in MONEY_QUESTIONS)
    return _of_another_task(meaning, focus, last) if follows_a_look_up else meaning


def _asks_for_the_news(state: DialogueState, said: Said) -> bool:
    """ "Yes, what payment?" has nothing but assent, question words and the offer's own."""
    words, offer = _words(said.meaning), bare(state.last_reply.question if state.last_reply else "").split()
    rest = [word for word in words if word.removesuffix("s") not in ASKING and word not in (*offer, "one")]
    is_of_the_offer = words[:1] in (["what"], ["which"]) and len(words) == 2 and words[1] in offer
    return is_of_the_offer or (not _YES.isdisjoint(words[:1]) and has_only_assent(" ".join(rest)))


def _after_a_look_up(said: Said, focus: Focus, last: str) -> Meaning:
    """Nothing was changed, so words that sound as if they were about a change are about what was told."""
    meaning, is_in_a_thread = said.meaning, last in MONEY_QUESTIONS
    numbers = [word for word in _words(meaning) if word.isdecimal() and len(word) in _CHECK_DIGITS]
    if focus.check and len(numbers) == 1 and (said.is_unplaced or not meaning.is_sure):
        return _with(
            _as(Meaning(""), "transactions", "money_out", "whether"), "subject", f"check {numbers[0]}"
        )
    if said.is_unplaced and focus.is_a_shortfall and meaning.named("account"):
        return _as(meaning, "balance", "afford", "points_back")
    if said.is_unplaced and said.has("cancel") and meaning.guesses[:1] == ("scheduled_payments",):
        return _as(meaning, "scheduled_payments")
    is_unnamed = said.intent == "unnamed" or (said.act == "outcome" and not meaning.is_sure)
    if (is_unnamed or said.is_detail) and said.has("cover") and not (said.is_detail and is_in_a_thread):
        return _as(meaning, "insights")
    if names(meaning):
        return meaning
    if said.intent in ("unnamed", "never_mind") and focus.recurs and said.mentions(("cancel", "stop")):
        return _as(meaning, "scheduled_payments", "cancel") if points(meaning) else meaning
    asks = said.act == "outcome" or said.has("asks_amount", "asks_source", "asks_recipient", "pending")
    if is_in_a_thread and focus.is_an_entry and (asks_what_it_was(meaning) or (is_unnamed and asks)):
        return Meaning(said.text, "transactions", marks=("points_back", "asks_amount"))
    asks_when = said.has("asks_time") if is_unnamed else said.is_detail and said.has("payday")
    if focus.recurs and asks_when and not said.has("money_in"):
        return Meaning(said.text, "transactions", marks=("points_back", "money_out", "recurring"))
    is_of_a_finding = last == "insights" and not focus.day and asks_what_it_was(meaning)
    if focus.party and (is_of_a_finding or (is_unnamed and said.has("asks_source", "asks_recipient"))):
        return _with(Meaning(said.text, "transactions", marks=("latest", "explain")), "subject", focus.party)
    if is_unnamed and said.act == "outcome" and focus.subject:
        return _as(meaning, "transactions", "points_back", "whether")
    if said.intent == "why" and last == "spending":
        return _as(meaning, "detail", "follows", "explain")
    if said.is_detail and not is_in_a_thread and {*MEASURES, *GROUPINGS, "usual"} & {*meaning.marks}:
        meaning = _as(meaning, "transactions", "latest") if said.has("usual") else meaning
        return (
            _as(meaning, "transactions", "points_back") if focus != Focus() else _as(meaning, "transactions")
        )
    if is_unnamed and said.act == "request" and meaning.confidence < _SURE_OF_A_REDO:  # no "do it again"
        return replace(meaning, intent=QUESTION if QUESTION in meaning.guesses[:2] else "unclear")
    return meaning


def _with_a_price(meaning: Meaning, focus: Focus) -> Meaning:
    if meaning.spans_of("amount") or not (points(meaning) or meaning.has("follows", "cover")):
        return meaning
    if focus.party and (focus.day or focus.recurs) and not names(meaning):  # others may come before it
        return _with(Meaning(meaning.text, "insights", marks=("cover",)), "subject", focus.party)
    return _with(_as(meaning, "balance", "afford"), "amount", focus.amount) if focus.amount else meaning


def _of_the_history(meaning: Meaning, focus: Focus, *, is_in_a_thread: bool) -> Meaning:
    leans, words = points(meaning), _words(meaning)
    if meaning.has("cover") and meaning.has("follows") and focus.recurs and focus.subject:
        return _with(meaning, "subject", focus.subject)
    is_of_a_party = points_to_a_party(meaning) and not meaning.has("asks_amount")
    if is_of_a_party and (is_in_a_thread or not focus.category):
        meaning = _with(meaning, "subject", focus.party) if focus.party else without_pronouns(meaning)
        if focus.party and (focus.is_an_entry or focus.day or not is_in_a_thread):
            return meaning
        leans = is_in_a_thread = True  # the period and the measure stay, and with no thread it is asked about
    pays = not PAYING.isdisjoint(words) or "payment" in words
    kind = read_account(focus.account)[0].kind if focus.account else None
    if kind == "loan" and pays and not (leans or meaning.has("money_in", "overall", "follows")):
        return (
            _with(_as(meaning, "transactions", "money_out"), "to", focus.account)
            if _OF_OTHERS.isdisjoint(words)
            else meaning
        )
    if is_in_a_thread:
        return replace(meaning, marks=(*meaning.marks, "points_back")) if leans else meaning
    leans = leans or (pays and meaning.has("money_out") and meaning.has("whether", "latest"))
    if (
        meaning.spans_of("amount")
        or meaning.has("overall")
        or (focus.subject and not _OF_OTHERS.isdisjoint(words))
    ):
        return meaning
    if focus.subject and (
        leans or (meaning.has("follows") and {"cover", "usual", *MEASURES} & {*meaning.marks})
    ):
        return _with(meaning, "subject", focus.subject)
    if not focus.account or meaning.intent == "insights":
        return meaning
    if kind in _DEBTS and leans:
        is_paid = not meaning.has("purchases") and "with" not in words and (pays or kind == "loan")
        return _with(meaning, "to" if is_paid else "account", focus.account)
    moves = kind == "savings" and meaning.has("money_in", "money_out") and not pays
    return _with(meaning, "account", focus.account) if points(meaning) or moves else meaning


def _of_another_task(meaning: Meaning, focus: Focus, last: str) -> Meaning:
    leans, words = points(meaning), _words(meaning)
    debt = focus.account if focus.account and read_account(focus.account)[0].kind in _DEBTS else ""
    match meaning.intent:
        case "stop_payment" if focus.check and not any(map(str.isdecimal, meaning.text)):
            return meaning.followed_by(Meaning(focus.check)) if leans or "that" in words else meaning
        case "scheduled_payments" if (debt or focus.subject) and not (last == meaning.intent and focus.day):
            is_of_it = leans or meaning.spans_of("repeat")
            return _with(meaning, "subject", debt or focus.subject) if is_of_it else meaning
        case "pay_bill" if debt and meaning.act == "request" and last != "payment_due":  # which has an offer
            is_paid = "it" in words and not {"with", "from"} & {*words}
            return _with(meaning, "to", debt) if is_paid else meaning
        case "payment_due" if leans and focus.subject and not debt:
            task = "transactions" if focus.recurs else "scheduled_payments"
            return _with(_as(meaning, task, "recurring"), "subject", focus.subject)
        case intent if intent in OF_AN_ACCOUNT and focus.account:
            is_its_own = (debt and ("owe" in words or intent == "payment_due")) or meaning.has(
                "rate", "maturity"
            )
            is_named = find_accounts(meaning.text) or not _OF_OTHER_ACCOUNTS.isdisjoint(words)
            return (
                _with(meaning, "account", focus.account)
                if (leans or is_its_own) and not is_named
                else meaning
            )
    return meaning


def _as(meaning: Meaning, intent: str, *marks: Mark) -> Meaning:
    return Meaning(meaning.text, intent, marks=(*meaning.marks, *marks), spans=meaning.spans)


def _with(meaning: Meaning, role: Role, name: str) -> Meaning:
    """It now stands by itself, and takes over nothing else."""
    marks = tuple(each for each in meaning.marks if each not in ("points_back", "follows", "corrects"))
    link = {"subject": "for", "amount": "for", "date": "by", "to": "to"}.get(role, "on")
    added = Meaning(f"{link} {name}", spans=(Span(role, len(link) + 1, len(link) + 1 + len(name)),))
    return replace(without_pronouns(meaning), marks=marks).followed_by(added)


def _words(meaning: Meaning) -> list[str]:
    return bare(meaning.gist).split()
