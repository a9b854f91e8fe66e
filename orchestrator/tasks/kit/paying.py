"""What transfers and bill payments share: who gets how much from where, and the checks on it."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias

from core.bank_api import Account, Payee
from core.redaction import redact
from orchestrator.tasks.kit.details import accounts_meant, doubt
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing, refuse
from orchestrator.tasks.kit.wording import account_label, account_name, listed
from orchestrator.understanding.accounts import AccountMention, read_accounts
from orchestrator.understanding.amounts import read_amount, wants_everything
from orchestrator.understanding.names import may_hold_a_name, read_name, read_recipient
from orchestrator.understanding.problem import Problem

Recipient: TypeAlias = Account | Payee
Amount: TypeAlias = Decimal | Literal["everything"]

VERBS = ("send", "transfer", "move", "pay", "schedule")
_IN_FULL = re.compile(r"\b(in full|pay (it |that )?off|(whole|full|entire) (bill|amount|thing))\b", re.I)
_ACCOUNT_NUMBER = re.compile(r"\bto (\d{8,34})\b")
_HOW_TO_ADD = "You can add a payee in online banking or at a branch."


@dataclass(frozen=True)
class Movement:
    source: Account
    recipient: Recipient
    amount: Decimal
    source_name: str
    recipient_name: str
    amount_text: str

    @property
    def details(self) -> dict[str, str]:
        to = account_label(self.recipient) if isinstance(self.recipient, Account) else self.recipient.name
        return {"Amount": self.amount_text, "From": account_label(self.source), "To": to}

    def __str__(self) -> str:
        return f"{self.amount_text} from {self.source_name} to {self.recipient_name}"


async def _one_account(
    heard: Hearing[Recipient] | Hearing[Account], mention: AccountMention
) -> Account | Doubt:
    meant = accounts_meant(mention, await heard.errand.bank.accounts())
    if isinstance(meant, Doubt):
        return meant
    return meant[0] if len(meant) == 1 else Doubt("More than one account fits.", [*map(account_label, meant)])


async def _read_recipient(heard: Hearing[Recipient]) -> Recipient | Doubt | None:
    mentions = read_accounts(heard.text)
    if destinations := [mention for mention in mentions if mention.role == "to"]:
        return await _one_account(heard, destinations[-1])
    payees = {payee.name: payee for payee in await heard.errand.bank.payees()}
    name = read_name(heard.text, list(payees), spoken=heard.words.spoken and not heard.asked)
    if name:
        return doubt(name) if isinstance(name, Problem) else payees[name]
    # An account with no "from" or "to" is the recipient, unless a payee has been named or is asked "from".
    unmarked = [mention for mention in mentions if mention.role is None]
    if unmarked and (heard.asked or not (isinstance(heard.known, Payee) or heard.words.asked == SOURCE.name)):
        return await _one_account(heard, unmarked[-1])
    return None if unmarked else await _unlisted(heard)


async def _unlisted(heard: Hearing[Recipient]) -> Account | Doubt | None:
    """A bare account number, or a name that is no payee's."""
    text = heard.text.strip(" .?!")
    number = _ACCOUNT_NUMBER.search(text) or (re.fullmatch(r"(\d{4,34})", text) if heard.asked else None)
    if number:
        own = [each for each in await heard.errand.bank.accounts() if each.account_number.endswith(number[1])]
        return (
            own[0] if own else Doubt(f"I can send only to your own accounts and saved payees. {_HOW_TO_ADD}")
        )
    is_a_name = heard.asked and re.fullmatch(r"[^\W\d]+( [^\W\d]+){0,2}", text) and may_hold_a_name(text)
    stranger = read_recipient(text) or (text if is_a_name and not read_accounts(text) else None)
    return (
        Doubt(f"I can't find {_as_a_name(stranger)} among your saved payees. {_HOW_TO_ADD}")
        if stranger
        else None
    )


def _as_a_name(said: str) -> str:
    return redact(said.title() if said.islower() else said)


async def _read_source(heard: Hearing[Account]) -> Account | Doubt | None:
    mentions = read_accounts(heard.text)
    if sources := [mention for mention in mentions if mention.role == "from"]:
        return await _one_account(heard, sources[-1])
    recipient = await heard.errand.known(RECIPIENT) if mentions else None
    for mention in (mention for mention in mentions if mention.role is None):
        if heard.asked or (isinstance(recipient, Payee) and mention.kind != "credit"):
            return await _one_account(heard, mention)
        if len(mentions) > 1 and mention is mentions[0]:
            return await _one_account(heard, mention)
    return None


async def _read_amount(heard: Hearing[Amount]) -> Amount | Doubt | None:
    say, currency = heard.errand.say, heard.errand.bank.currency
    amount = read_amount(heard.text, currency=currency, expected=heard.asked)
    too_large = isinstance(amount, Decimal) and amount > say.tenant.limits.transfer_max
    if not too_large and (masked := redact(heard.text)) != heard.text:
        # A card number must not come back as a choice of amounts. One that is too large is never repeated.
        amount = read_amount(masked, currency=currency, expected=heard.asked)
    if isinstance(amount, Problem):
        return doubt(amount, lambda choice: say.money(choice, currency))
    if amount is None and (wants_everything(heard.text) or _IN_FULL.search(heard.text)):
        return "everything"
    return amount


RECIPIENT = Detail[Recipient](
    "recipient", "A saved payee or one of the customer's own accounts", "Who should get it?", _read_recipient
)
AMOUNT = Detail[Amount]("amount", "How much, as the customer put it", "How much should it be?", _read_amount)
SOURCE = Detail(
    "source", "The account that the money leaves", "Which account should it come from?", _read_source
)


async def collect_movement(errand: Errand, verb: str, who: str) -> Movement:
    """Asks for whatever is missing, and keeps the amount within the tenant's limits."""
    accounts = await errand.bank.accounts()
    recipient = await errand.get(RECIPIENT)
    if recipient is None:
        source = await errand.known(SOURCE) or accounts[0]
        own = [account_label(account) for account in accounts if account.id != source.id]
        payees = [payee.name for payee in await errand.bank.payees()]
        recipient = await errand.need(RECIPIENT, who, [*payees, *own] if verb == "pay" else [*own, *payees])
    name = f"your {account_name(recipient, accounts)}" if isinstance(recipient, Account) else recipient.name
    source = await _source(errand, accounts, recipient)
    owed = -recipient.balance if isinstance(recipient, Account) and recipient.balance < 0 else None
    debt = f"You owe {errand.say.money(owed, source.currency)}. " if owed else ""
    given = await errand.need(AMOUNT, f"{debt}How much would you like to {verb} to {name}?")
    if isinstance(given, Decimal):
        amount = given
    elif owed or (verb != "pay" and source.balance > 0):
        amount = owed or source.balance
    else:
        raise refuse(AMOUNT, "I can't tell how much that is.")
    _check_limits(errand, amount, source.currency)
    amount_text = errand.say.money(amount, source.currency)
    return Movement(source, recipient, amount, f"your {account_name(source, accounts)}", name, amount_text)


def check_funds(errand: Errand, movement: Movement) -> None:
    if movement.amount > movement.source.balance:
        has = errand.say.money(movement.source.balance, movement.source.currency)
        reason = f"That's not enough money: {movement.source_name} has only {has}."
        raise refuse(AMOUNT, reason, "Would you like a smaller amount, or another account?")


async def _source(errand: Errand, accounts: list[Account], recipient: Recipient) -> Account:
    able = [each for each in accounts if each.account_type != "credit_card" and each.id != recipient.id]
    labels = [account_label(account) for account in able]
    source = await errand.get(SOURCE)
    if source is None:
        if not able:
            raise refuse(RECIPIENT, "You have no other account that the money could come from.")
        if able[0].primary or len(able) == 1:
            source = able[0]
        else:
            source = await errand.need(SOURCE, f"Should it come from {listed(labels, 'or')}?", labels)
    if source.id == recipient.id:
        raise refuse(RECIPIENT, "That's the account that the money would come from.")
    if source.account_type == "credit_card":
        raise refuse(SOURCE, "Money can't be sent from a credit card.", suggest=labels)
    if isinstance(recipient, Account) and recipient.currency != source.currency:
        raise refuse(RECIPIENT, "Those two accounts are in different currencies.")
    return source


def _check_limits(errand: Errand, amount: Decimal, currency: str) -> None:
    limits = errand.say.tenant.limits
    if amount > limits.transfer_max:
        most = errand.say.money(limits.transfer_max, currency)
        raise refuse(AMOUNT, f"That's over the limit: the most I can send at once is {most}.")
    if amount < limits.transfer_min:
        least = errand.say.money(limits.transfer_min, currency)
        raise refuse(AMOUNT, f"That's under the minimum: the least I can send is {least}.")
