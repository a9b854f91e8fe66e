"""Whether a check that the customer wrote has cleared."""

from dataclasses import replace
from datetime import date
from typing import get_args

from core.bank_api import Transaction, TransactionStatus
from orchestrator.tasks.kit.answer import Answer, Focus
from orchestrator.tasks.kit.charges import to_dispute
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.filters import Selection, Subject, size_phrase, transactions_card
from orchestrator.tasks.kit.transaction_kinds import holds_name, kind_of
from orchestrator.tasks.kit.wording import Wording, capitalized, uncapitalized
from orchestrator.tasks.ledger.evaluator import Result
from orchestrator.tasks.ledger.one_entry import focus_on
from orchestrator.tasks.ledger.pending import UNSEEN
from orchestrator.tasks.ledger.phrases import MOST_SPOKEN, told
from orchestrator.tasks.ledger.query import Query, When
from orchestrator.tasks.ledger.search import latest_of
from orchestrator.understanding.periods import Period


def is_about_a_check(query: Query) -> bool:
    subjects = [*query.selection.wanted, *filter(None, [query.selection.method])]
    is_a_check = any(each.kinds == ("check",) for each in subjects) and query.flow != "in"
    is_numbered = all(each.check_number for each in subjects)
    is_one = query.size or any(each.check_number or each.merchants for each in subjects)
    asks = query.measure == "whether" or query.topic == "pending"
    return is_a_check and (is_numbered or bool(asks and (is_one or not query.when.periods)))


async def cleared(errand: Errand, query: Query) -> Answer:
    say, sees_pending = errand.say, "pending" in errand.bank.features
    history = errand.bank.history(statuses=get_args(TransactionStatus) if sees_pending else ("posted",))
    checks = await history.find(lambda entry: entry.amount < 0 and kind_of(entry) == "check")
    sentences: list[str] = []
    shown: list[Transaction] = []
    for subject in query.selection.wanted or [Subject()]:
        # A date tells when it was written, and it may clear at any time after.
        start = None if subject.check_number else query.when.start
        when = When((Period(start, date.max, ""),) if start else ())
        asked = Result(Query("out", Selection((subject,)), query.accounts, query.size, True, when))
        fitting = [each for each in checks if asked.picks(say.day_of(each.transaction_date), each)]
        shown += fitting[:MOST_SPOKEN]
        if fitting:
            sentences += [capitalized(_standing(each, say)) for each in fitting[:MOST_SPOKEN]]
            sentences += [f"Those are the latest of {len(fitting)}."] * (len(fitting) > MOST_SPOKEN)
        elif subject.merchants and (unnamed := [each for each in checks if not _payee(each)]):
            sentences.append("The bank doesn't show whom your checks were to, so give me its number or sum.")
            sentences.append(f"As for the latest, {_standing(unnamed[0], say)}")
        elif not subject.found and checks:  # the payee may go by another name
            sentences.append(f"I find no {_name(subject, query, say)} by that name.")
            sentences.append(f"As for the latest, {_standing(checks[0], say)}")
        elif subject.merchants and (other := await _by_another_way(errand, subject)):
            sentences.append(f"I find no {_name(subject, query, say)}. Your latest with them was {other}.")
        else:
            lead = "In what I could see," if history.has_gaps else "Not yet:"
            day = start or history.reached
            sentences.append(
                f"{lead} I find no {_name(subject, query, say)}{f' since {say.day(day)}' if day else ''}."
            )
            sentences += [UNSEEN] * (not sees_pending)
    is_one = len(shown) == len(sentences) == 1
    text = " ".join(dict.fromkeys(sentences))
    numbers = [each.check_number for each in query.selection.wanted]
    return Answer(
        f"Yes, {uncapitalized(text)}" if is_one and shown[0].status == "posted" and not query.topic else text,
        cards=[transactions_card("Checks", shown, await errand.bank.accounts(), say)] if shown else [],
        it=to_dispute(shown[0]) if is_one and shown[0].status != "declined" else None,
        focus=focus_on(shown[0]) if is_one else Focus(check=numbers[0] if len(numbers) == 1 else ""),
    )


async def _by_another_way(errand: Errand, subject: Subject) -> str:
    """What the customer calls a check may have come or gone as a transfer."""
    latest = await latest_of(errand, Selection((replace(subject, kinds=()),)), "both")
    return told(latest, errand.say) if latest and kind_of(latest) != "check" else ""


def _payee(check: Transaction) -> str:
    is_named = "description" in check.model_fields_set
    return (
        ""
        if not is_named or any(holds_name(check.description, each) for each in ("check", "cheque"))
        else check.description
    )


def _standing(check: Transaction, say: Wording) -> str:
    name = (
        f"check {check.check_number}"
        if check.check_number
        else "a check"
        if _payee(check)
        else uncapitalized(check.description)
    )
    name += f" to {_payee(check)}" if _payee(check) else ""
    amount, when = say.money(-check.amount, check.currency), say.when(say.day_of(check.transaction_date))
    if check.status == "posted":
        return f"{name} cleared {when}, for {amount}."
    if check.status == "pending":
        return f"{name}, for {amount}, is pending: it reached the bank {when}, and hasn't cleared yet."
    return f"{name}, for {amount}, didn't clear: the bank declined it {when}."


def _name(subject: Subject, query: Query, say: Wording) -> str:
    size = size_phrase(query.size, say) if query.size else ""
    payee = f" to {subject.label.removeprefix('checks to ')}" if subject.merchants else ""
    return f"check {subject.check_number}".strip() + size + payee
