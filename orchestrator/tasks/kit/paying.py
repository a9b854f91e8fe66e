"""Gathers a transfer or bill payment, and checks it against the accounts and the tenant's limits."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal
from functools import partial

from babel.numbers import get_currency_precision

from core.bank_api import Account, Payee, Transaction
from orchestrator.tasks.kit.answer import Answer, Offer, Referent
from orchestrator.tasks.kit.caveats import last_named, loosely_named, quoted
from orchestrator.tasks.kit.details import ACCOUNTS
from orchestrator.tasks.kit.errand import Ask, Choice, Errand, refuse
from orchestrator.tasks.kit.filters import Subject, can_be_judged
from orchestrator.tasks.kit.payment_details import (
    AMOUNT,
    RECIPIENT,
    SOURCE,
    AllBut,
    Amount,
    Recipient,
    anothers_accounts,
    handle_of,
)
from orchestrator.tasks.kit.task import Order, Proposal
from orchestrator.tasks.kit.wording import account_label, account_name, currency_name, in_words, listed

VERBS = ("send", "transfer", "move", "pay", "schedule", "set", "up")
NOUNS = ("transfer", "payment", "money")
CANNOT_COLLECT = Answer(
    "I can only send money, not collect it from anyone. They can pay you with your account number.",
    "apologetic",
    suggestions=["What's my account number?"],
)
_NO_SOURCE = ("credit_card", "loan", "certificate")


@dataclass(frozen=True)
class Movement:
    source: Account
    recipient: Recipient
    amount: Decimal
    source_name: str
    recipient_name: str
    amount_text: str
    note: str
    """Said before the read-back, such as where an amount that the customer didn't name comes from."""

    @property
    def details(self) -> dict[str, str]:
        to = account_label(self.recipient) if isinstance(self.recipient, Account) else self.recipient.name
        return {"Amount": self.amount_text, "From": account_label(self.source), "To": to}

    def proposal(self, summary: str, order: Order, when: str = "at once") -> Proposal:
        timing = f"The money leaves {self.source_name} {when}."
        if isinstance(self.recipient, Payee):
            timing += f" I can't see how soon it reaches {self.recipient.name}."
        return Proposal(
            summary,
            self.details,
            order,
            VERBS,
            self.note,
            self.amount,
            currency=self.source.currency,
            between_own_accounts=isinstance(self.recipient, Account),
            ends=(handle_of(self.source), handle_of(self.recipient)),
            timing=timing,
        )

    def __str__(self) -> str:
        return f"{self.amount_text} from {self.source_name} to {self.recipient_name}"


async def collect_movement(errand: Errand, verb: str, who: str) -> Movement:
    """Asks for whatever is missing, and keeps the amount within the tenant's limits."""
    accounts, recipient = await errand.bank.accounts(), await recipient_of(errand, verb, who)
    name = f"your {account_name(recipient, accounts)}" if isinstance(recipient, Account) else recipient.name
    source = await source_for(errand, recipient)
    given = await _need_an_amount(errand, verb, recipient, name)
    amount, note = await _in_figures(errand, given, source, recipient, name, may_empty=verb != "pay")
    note = " ".join(filter(None, [*await _caveats(errand, recipient), note]))
    # The Bank API takes two decimals at most, and what is read back must be what is sent.
    sendable = amount.quantize(Decimal(10) ** -min(get_currency_precision(source.currency), 2), ROUND_DOWN)
    if isinstance(given, Decimal) and sendable != amount:
        raise refuse(AMOUNT, f"I can send only whole {currency_name(source.currency)}.")
    amount = min(amount, sendable)
    check_limits(errand, amount, source.currency)
    amount_text = errand.say.money(amount, source.currency)
    source_name = f"your {account_name(source, accounts)}"
    return Movement(source, recipient, amount, source_name, name, amount_text, note)


async def recipient_of(errand: Errand, verb: str, who: str) -> Recipient:
    if recipient := await errand.get(RECIPIENT):
        return recipient
    accounts = await errand.bank.accounts()
    if await errand.known(AMOUNT) in ("minimum", "statement_balance") and (
        debt := await billed_account(errand)
    ):
        return debt
    source = await errand.known(SOURCE) or accounts[0]
    own = [
        account_label(each)
        for each in accounts
        if each.id != source.id and each.account_type != "certificate"
    ]
    payees = await errand.bank.payee_names()
    likely = [*payees, *own] if verb == "pay" else [*own, *payees]
    if source.id != accounts[0].id and verb != "pay":
        who = f"Should it go to your {account_name(accounts[0], accounts)}, or to someone else?"
        likely = own[:1]
    return await errand.need(RECIPIENT, who, likely)


async def billed_account(errand: Errand) -> Account | None:
    """The one whose bill is meant when none is named."""
    billed = [each for each in await errand.bank.accounts() if each.payment_due]
    billed = [each for each in billed if each.account_type == "credit_card"] or billed
    return billed[0] if len(billed) == 1 else None


async def _need_an_amount(errand: Errand, verb: str, recipient: Recipient, name: str) -> Amount:
    question = f"How much would you like to {verb} to {name}?"
    if not (isinstance(recipient, Account) and recipient.balance < 0):
        return await errand.need(AMOUNT, question)
    money, due = partial(errand.say.money, currency=recipient.currency), recipient.payment_due
    debt, sums = f"You owe {money(-recipient.balance)}", list[Choice]()
    if due and due.minimum > 0:
        debt += f", and {money(due.minimum)} is due {errand.say.when(due.date)}"
        sums.append(Choice(f"What's due, {money(due.minimum)}", "minimum"))
    if due and due.statement_balance:
        sums.append(Choice(f"Statement balance, {money(due.statement_balance)}", "statement_balance"))
    if (given := await errand.get(AMOUNT)) is None:
        raise Ask(AMOUNT, f"{debt}. {question}", [*sums, Choice("All of it", "everything")])
    return given


async def _in_figures(
    errand: Errand, given: Amount, source: Account, recipient: Recipient, name: str, *, may_empty: bool
) -> tuple[Decimal, str]:
    """With a word on where the sum comes from, if the customer didn't name it."""
    money, own = (
        partial(errand.say.money, currency=source.currency),
        recipient if isinstance(recipient, Account) else None,
    )
    owed = (own.payoff_amount or -own.balance) if own and own.balance < 0 else None
    if isinstance(given, Decimal):
        if own and own.account_type == "loan" and given > (owed or 0):
            raise refuse(AMOUNT, f"That's more than the {money(owed or Decimal(0))} that pays off {name}.")
        return given, ""
    if isinstance(given, AllBut):
        if source.available <= given.kept:
            raise refuse(AMOUNT, "That would leave nothing to send.")
        return source.available - given.kept, ""
    if given == "usual":
        amount = await _last_paid(errand, recipient, name, source.currency)
        return amount, f"Last time it was {money(amount)}."
    if given in ("minimum", "statement_balance"):
        noun, due = f"{in_words(given)}{' payment' * (given == 'minimum')}", own and own.payment_due
        if (billed := getattr(due, given, None)) is None:
            raise refuse(
                AMOUNT, f"I can't see the {noun} here. It's on your {'statement' if own else 'bill'}."
            )
        if billed <= 0:
            raise refuse(AMOUNT, f"The {noun} is covered already.", "How much would you like to pay anyway?")
        return billed, f"The {noun} is {money(billed)}."
    if given == "most" and source.available > 0:
        return min(owed or source.available, source.available, errand.say.tenant.limits.transfer_max), ""
    if owed or (may_empty and source.available > 0):
        return owed or source.available, "That's today's payoff amount." if own and own.payoff_amount else ""
    if own and own.is_a_debt:
        raise refuse(AMOUNT, f"You owe nothing on {name}.", "How much would you like to pay anyway?")
    raise refuse(AMOUNT, "I can't tell how much that is.")


async def _caveats(errand: Errand, recipient: Recipient) -> list[str]:
    meanings = await errand.meanings()
    sentences = [await loosely_named(errand, "from")]
    if isinstance(recipient, Account):
        sentences.append(await loosely_named(errand, "to"))
    elif any(map(anothers_accounts, meanings)):
        sentences.append(
            f"It goes to the account that is saved for {recipient.name}: I can't choose another."
        )
    if any(each.has("remind") for each in meanings):
        sentences.append("I can't set a reminder, but I can make the payment itself.")
    if methods := await last_named(errand, "method"):
        sentences.append(
            f"I can't choose a method such as {quoted(methods[-1])}, so this is an ordinary payment."
        )
    return sentences


def new_balances(source: str, recipient: str) -> Referent:
    """ "What's my new balance?" is about the accounts that the money has just moved between."""
    own = [name for name in (source, recipient) if name.startswith("your ")]
    return Referent((), Offer("balance", picks=((ACCOUNTS.name, listed(own)),)))


async def _last_paid(errand: Errand, recipient: Recipient, name: str, currency: str) -> Decimal:
    def went_to_them(entry: Transaction) -> bool:
        if isinstance(recipient, Account):
            return (
                entry.account_id == recipient.id
                and entry.category == "internal_transfer"
                and entry.amount > 0
            )
        return entry.amount < 0 and f"to {entry.description}".casefold().endswith(f"to {name}".casefold())

    history = errand.bank.history(legible=partial(can_be_judged, Subject(merchants=[name]), "out"))
    found = await history.find(went_to_them, 1)
    if history.unreadable:
        raise refuse(AMOUNT, f"I can't be sure of the last payment to {name}.")
    if not found:
        raise refuse(AMOUNT, f"I can't find an earlier payment to {name}.")
    [last] = found
    if last.currency != currency:
        was = errand.say.money(abs(last.amount), last.currency)
        raise refuse(AMOUNT, f"Last time it was {was}, and this would be in {currency_name(currency)}.")
    return abs(last.amount)


def check_funds(errand: Errand, movement: Movement) -> None:
    source = movement.source
    if movement.amount > source.available:
        has = errand.say.money(source.available, source.currency) + " available" * (
            source.available != source.balance
        )
        reason = f"That's not enough money: {movement.source_name} has only {has}."
        raise refuse(AMOUNT, reason, "Would you like a smaller amount, or another account?")


async def source_for(errand: Errand, recipient: Recipient) -> Account:
    if isinstance(recipient, Account) and recipient.account_type == "certificate":
        raise refuse(RECIPIENT, "Money can't be added to a certificate.")
    accounts = await errand.bank.accounts()
    able = [each for each in accounts if each.account_type not in _NO_SOURCE and each.id != recipient.id]
    labels = [account_label(account) for account in able]
    source = await errand.get(SOURCE)
    if source is None:
        if not able:
            raise refuse(RECIPIENT, "I see no other account that the money could come from.")
        is_the_only_one = len(able) == 1 and not errand.bank.gaps
        if able[0].is_everyday and (able[0].primary or is_the_only_one):
            source = able[0]
        else:
            source = await errand.need(SOURCE, f"Should it come from {listed(labels, 'or')}?", labels)
    if source.id == recipient.id:
        raise refuse(RECIPIENT, "That's the account that the money would come from.")
    if source.account_type in _NO_SOURCE:
        raise refuse(SOURCE, f"Money can't be sent from a {in_words(source.account_type)}.", suggest=labels)
    if isinstance(recipient, Account) and recipient.currency != source.currency:
        raise refuse(RECIPIENT, "Those two accounts are in different currencies.")
    return source


def check_limits(errand: Errand, amount: Decimal, currency: str) -> None:
    limits = errand.say.tenant.limits
    if amount > limits.transfer_max:
        most = errand.say.money(limits.transfer_max, currency)
        raise refuse(AMOUNT, f"That's over the limit: the most I can send at once is {most}.")
    if amount < limits.transfer_min:
        least = errand.say.money(limits.transfer_min, currency)
        raise refuse(AMOUNT, f"That's under the minimum: the least I can send is {least}.")
