from collections.abc import Sequence

from core.bank_api import Account, NewStopPayment, StopPayment, StopPayments, Transaction
from core.replies import NoticeCard
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer, offer_a_person
from orchestrator.tasks.kit.details import ACCOUNTS
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing, refuse
from orchestrator.tasks.kit.holdings import POSTED_OR_PENDING
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, account_label, account_name
from orchestrator.understanding.amounts import names_a_currency
from orchestrator.understanding.dates import without_dates
from orchestrator.understanding.digits import read_digit_groups
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.numerals import with_figures

_LONGEST = 7
"""Anything longer is an account's number."""


async def _read_number(heard: Hearing[str]) -> str | Doubt | None:
    is_alone = heard.asked and len(heard.meaning.spans) <= 1
    text = heard.text if is_alone else without_dates(with_figures(_but_sums(heard.meaning)))
    if heard.words.asked and not heard.asked:
        return None
    written = [
        each for each in text.replace(",", " ").replace("-", " ").strip(" .?!").split() if each.isdigit()
    ]
    are_several = sum(len(each) > 2 for each in written) > 1  # "101, 102" is no one number
    groups = [
        each
        for each in (written if are_several else read_digit_groups(text))
        if (1 if is_alone else 2) <= len(each) <= _LONGEST
    ]
    if len(numbers := list(dict.fromkeys(groups))) > 1:
        return Doubt("I stop one check at a time.", numbers)
    return numbers[0] if numbers else None


def _but_sums(said: Meaning) -> str:
    """A bare number may have been taken for a sum, but "$300" and "for 300" are one."""
    sums = said.spans_of("amount")
    is_bare = not names_a_currency(said.text) and all(
        said.words_of(each).isdigit() and not said.text[: each.start].endswith(("for ", "of "))
        for each in sums
    )
    return said.keeping("subject", "amount") if is_bare else said.keeping("subject")


async def _read_writing(heard: Hearing[bool]) -> bool | None:
    """True if the words tell a sum or a payee, and no number."""
    is_told = bool(heard.meaning.spans_of("amount", "to"))
    return (is_told and await heard.errand.read(NUMBER, heard.words) is None) or None


NUMBER = Detail("check_number", "The check's number", "What's the check's number?", _read_number)
WRITING = Detail("written_for", "The check's sum or payee", "Who was it made out to?", _read_writing)


@task(
    "stop a check",
    [NUMBER, ACCOUNTS, WRITING],
    changes=True,
    step_up="never",
    protects=True,
    nouns=("stop",),
    looked_up_by="stop_payment",
    feature="stop_payments",
)
async def stop_payment(errand: Errand) -> Answer | Proposal:
    """Stops a paper check that hasn't been paid yet."""
    say, accounts = errand.say, await errand.bank.accounts()
    stops = await errand.bank.read("stop-payments", StopPayments)
    if (await errand.meaning()).act in ("outcome", "report"):
        told = " ".join(_standing(each, say) for each in stops.stop_payments)
        return Answer(told or "I see no check that is stopped.", suggestions=["Stop a check"])
    if not (
        able := [each for each in accounts if not (each.is_a_debt or each.account_type == "certificate")]
    ):
        return offer_a_person("I see no account that checks are written on.")
    number, account = await errand.need(NUMBER), await _account(errand, able)
    for stop in stops.stop_payments:
        if stop.account_id == account.id and _is_the_same(stop.check_number, number):
            return Answer(f"There's no need. {_standing(stop, say)}")

    def is_the_check(entry: Transaction) -> bool:
        return entry.amount < 0 and _is_the_same(entry.check_number or "", number)

    for paid in await errand.bank.history(account, statuses=POSTED_OR_PENDING).find(is_the_check, 1):
        how = "was paid" if paid.status == "posted" else "reached the bank"
        what = f"Check {number}, for {say.money(-paid.amount, paid.currency)},"
        return offer_a_person(
            f"{what} {how} {say.when(say.day_of(paid.transaction_date))}, so I can't stop it."
        )
    fee = say.money(stops.fee, account.currency) if stops.fee else "None" if stops.fee == 0 else ""
    cost = f", for a fee of {fee}" if stops.fee else ""
    notes = [
        "Thanks. The check's number is all that I need." * bool(await errand.read(WRITING, errand.words[-1])),
        "" if fee else "I can't see whether there's a fee for this.",
    ]
    return Proposal(
        f"Stop check {number} on your {account_name(account, accounts)}{cost}",
        {"Check": number, "Account": account_label(account)} | ({"Fee": fee} if fee else {}),
        StopOrder(stop=NewStopPayment(account_id=account.id, check_number=number)),
        ("stop", "cancel", "check", "fee"),
        " ".join(filter(None, notes)),
        cancels=True,
    )


async def _account(errand: Errand, able: Sequence[Account]) -> Account:
    checking = [each for each in able if each.account_type == "checking"] or able
    meant = await errand.get(ACCOUNTS) or checking
    if len(meant) == 1 and meant[0] in able:
        return meant[0]
    problem = "" if meant[0] in able else "Checks aren't written on that one."
    raise refuse(ACCOUNTS, problem, "Which account is the check written on?", [*map(account_label, checking)])


def _is_the_same(one: str, other: str) -> bool:
    return one.lstrip("0") == other.lstrip("0") and bool(one)


def _standing(stop: StopPayment, say: Wording) -> str:
    until = f" until {say.day(stop.expires_on)}" if stop.expires_on else ""
    return f"Check {stop.check_number} is stopped{until}, with reference {stop.reference}."


class StopOrder(Order, kind="check.stop", frozen=True):
    receipt = StopPayment

    stop: NewStopPayment

    async def place(self, bank: CustomerBank, key: str) -> StopPayment:
        return await bank.change(key, "stop-payments", StopPayment, self.stop)

    def report(self, receipt: StopPayment, say: Wording) -> Answer:
        card = NoticeCard(title="Check stopped", text=_standing(receipt, say), tone="success")
        return Answer(card.text, "warm", "nod", cards=[card], opening="Done.")
