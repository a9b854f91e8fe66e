"""Which scheduled payment a customer means, and how one is described."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal

from core.bank_api import Payment
from core.replies import TableCard
from orchestrator.bank import MissingRoute
from orchestrator.tasks.kit.answer import Offer, Referent, table
from orchestrator.tasks.kit.caveats import quoted
from orchestrator.tasks.kit.details import accounts_named
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing, marked
from orchestrator.tasks.kit.schedule_details import RHYTHMS
from orchestrator.tasks.kit.wording import Wording, capitalized, in_words, payment_sum
from orchestrator.understanding.amounts import read_amount
from orchestrator.understanding.counts import read_position
from orchestrator.understanding.dates import read_date
from orchestrator.understanding.labels import Mark, Role
from orchestrator.understanding.names import may_hold_a_name, read_name
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import bare

_VALUES: tuple[Role, ...] = ("amount", "date")
_LOOKS_BACK = 200
_LABELS = ("To", "Next", "How often", "Amount")


class MerchantsOwn(Doubt):
    """A charge that the merchant takes by itself, which is none of the scheduled payments."""


async def _read_payments(heard: Hearing[list[Payment]]) -> list[Payment] | Doubt | None:
    """Each thing said narrows the ones meant before, or else starts again from all."""
    payments, say, said = await heard.errand.bank.scheduled_payments(), heard.errand.say, heard.meaning
    if heard.words.picked:
        return [payment for payment in payments if payment.id == heard.text] or None
    whom = " and ".join(said.named("subject", "to", "account")).replace("'s", "")
    text = said.keeping("subject", "to", "account")
    own = next((word for word in bare(whom).split() if word in ("savings", "card", "loan")), None)
    # An edit's sum and day are the new ones, and a skip's day may be a later one.
    action = await heard.errand.read(ACTION, heard.words) or await heard.errand.known(ACTION)
    action = None if heard.asked and not said.has("corrects", "edit") else action
    old = " and ".join(said.named("excluded")) if action == "edit" else None
    amount = read_amount(said.keeping("amount") if old is None else old)
    day = read_date(said.keeping("date") if old is None else old, say.today, say.tenant.locale, future=True)
    signs = [
        await _going_to(heard.errand, payments, whom, text, own),
        [payment for payment in payments if payment.amount == amount],
        [payment for payment in payments if payment.due_date == day],
    ]
    if may_hold_a_name(whom) and not signs[0]:
        signs = []
    elif action not in ("edit", "skip") and read_position(heard.text, len(payments)) is None:
        for value, fitting, role in zip((amount, day), signs[1:], _VALUES, strict=True):
            if isinstance(value, Decimal | date) and not fitting and said.named(role):
                return Doubt(f"I see no scheduled payment with that {role}.")
    meant = None
    for fitting in filter(None, signs):
        meant = [payment for payment in meant or heard.known or () if payment in fitting] or meant or fitting
    is_of_its_day = action in ("edit", "skip") and (heard.known or said.spans_of("date", "amount"))
    if not (meant or is_of_its_day) and (position := read_position(heard.text, len(payments))) is not None:
        return [payments[position]]
    if meant:
        return meant
    payee = read_name(text, await heard.errand.bank.payee_names())
    if not payee and may_hold_a_name(text):
        merchant = read_name(text, (await heard.errand.bank.vocabulary()).merchants)
        if isinstance(merchant, str):
            return MerchantsOwn(
                f"No payment to {merchant} is scheduled here. To stop their charges, contact them."
            )
    if other := payee if isinstance(payee, str) else f"your {own}" if own else "":
        return Doubt(f"No payment to {other} is scheduled.")
    # "The rent" may be one of them, under the landlord's name.
    return Doubt(f"I can't tell which of them, if any, is {quoted(whom)}.") if may_hold_a_name(whom) else None


async def _going_to(
    errand: Errand, payments: list[Payment], whom: str, text: str, own: str | None
) -> list[Payment]:
    """By the payee's name, by the customer's own account, or by how earlier ones were filed: "the rent"."""
    recipients = sorted({payment.recipient for payment in payments})
    if name := read_name(whom, recipients) or read_name(text, recipients):
        return [
            each
            for each in payments
            if each.recipient in (name.choices if isinstance(name, Unresolved) else [name])
        ]
    if not may_hold_a_name(text) and not whom:
        return []
    mentions = [each for each in await accounts_named(errand, whom) if each.is_known] if whom else []
    accounts = await errand.bank.accounts()
    ids = [
        each.id
        for each in accounts
        if any(one.fits(each.account_type, each.account_number) for one in mentions)
    ]
    if mentions or own:
        return [
            each for each in payments if each.to_account_id in ids or (own and own in each.recipient.lower())
        ]
    said, filed = {word.removesuffix("s") for word in bare(text).split()}, set[str]()
    with suppress(MissingRoute):
        latest = await errand.bank.aside().history().find(bool, _LOOKS_BACK)
        filed = {each.description for each in latest if each.category.lower() in said - {"other"}}
    return [each for each in payments if any(each.recipient in description for description in filed)]


PAYMENTS = Detail(
    "payment", "Which payment: its payee, amount or date", "Which one do you mean?", _read_payments
)
_ACTIONS: dict[Mark, str] = {"skip": "skip", "edit": "edit", "cancel": "cancel"}
ACTION = marked("action", "'cancel' to cancel one", "Shall I cancel it?", _ACTIONS)


def to_cancel(payments: Sequence[Payment]) -> Referent:
    """With several in view, the customer is asked which."""
    which = {PAYMENTS.name: payments[0].id} if len(payments) == 1 else {}
    picks = {ACTION.name: "cancel", **which}
    return Referent(("cancel", "stop", "delete"), Offer("scheduled_payments", picks=tuple(picks.items())))


def described(payment: Payment, say: Wording) -> str:
    status = "" if payment.status == "scheduled" else f" (listed as {in_words(payment.status)})"
    return f"{payment_sum(payment, say)} to {payment.recipient} {say.when(payment.due_date)}{status}"


def todays(payment: Payment, say: Wording) -> str:
    """One that falls due today may be made as soon as it is set up or changed."""
    if payment.last_failed_on == say.today or payment.status == "failed":
        return " Today's payment failed."
    return " Today's payment has been made." * (payment.last_paid_on == say.today)


def details_of(payment: Payment, say: Wording) -> dict[str, str]:
    how_often = RHYTHMS["biweekly"] if payment.frequency == "biweekly" else in_words(payment.frequency)
    how_often += f", until {say.day(payment.end_date)}" if payment.end_date else ""
    row = [payment.recipient, say.day(payment.due_date), how_often, payment_sum(payment, say)]
    return dict(zip(_LABELS, map(capitalized, row), strict=True))


def payments_card(payments: Sequence[Payment], say: Wording) -> TableCard:
    rows = [[*details_of(payment, say).values()] for payment in payments]
    return table("Scheduled payments", _LABELS, rows, figures=1)
