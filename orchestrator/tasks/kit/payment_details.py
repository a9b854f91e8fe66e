"""The details of a transfer or bill payment: who gets it, how much, and from which account."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias

from core.bank_api import Account, Payee
from core.redaction import redact
from orchestrator.tasks.kit.details import account_mentions, accounts_meant, doubt
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing, Words
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.wording import account_label
from orchestrator.understanding.accounts import AccountMention, read_accounts
from orchestrator.understanding.amounts import (
    THE_USUAL,
    is_what_stays,
    read_adjustment,
    read_amount,
    wants_everything,
)
from orchestrator.understanding.names import is_only_a_name, read_name, read_recipient
from orchestrator.understanding.problem import Unresolved
from orchestrator.understanding.requests import is_reversal, read_objection
from orchestrator.understanding.words import bare


@dataclass(frozen=True)
class AllBut:
    kept: Decimal


Recipient: TypeAlias = Account | Payee
Amount: TypeAlias = Decimal | AllBut | Literal["everything", "usual", "most"]

_IN_FULL = re.compile(
    r"\b(in full|pay (it |that |(my|the) (\w+ )?card )?off|(whole|full|entire) (bill|amount|thing))\b", re.I
)
_THE_MOST = re.compile(
    r"\b(the max(imum)?|^max(imum)?|as much as (possible|(i|you) can)|the most (i|you) can)\b", re.I
)
_A_NEW_PAYEE = re.compile(r"\b(add (him|her|them|it)|(is|he'?s|it'?s|they'?re|someone|somebody) new)\b", re.I)
_ACCOUNT_NUMBER = re.compile(r"\bto (\d{8,34})\b")
_THE_CARD = re.compile(r"\b(?:pay|to|on|off|down) (?:my|the) (?:card|visa|master ?card|amex|credit)\b", re.I)
_FROM_SOMEONE = re.compile(r"\bfrom ((?:(?!to\b|into\b)[\w'&-]+ ?){1,4})", re.I)
# A leading zero, or as long as an account number and not round.
_IS_NO_SUM = re.compile(r"\W*(?<![$€£₹.,])(?:0\d{2,}|\d{10,}(?<!000)(?<!999))\W*")
_A_SECRET = Doubt("That looks like a card number or a code. I don't need it, so please keep it private.")
_CANNOT_COLLECT = Doubt("I can only move money out of your own accounts, not collect it from anyone.")
_HOW_TO_ADD = "You can add a payee in online banking or at a branch."


def handle_of(end: Recipient) -> str:
    """What stands for it when it is picked."""
    return f"{'account' if isinstance(end, Account) else 'payee'}:{end.id}"


async def turned_around(errand: Errand, words: Words, ends: tuple[str, str]) -> list[Words]:
    """For "the other way round", or "no, from checking" when the money was going to checking."""
    (source, recipient), mentions = ends, read_accounts(words.text)
    turns = is_reversal(words.text)
    if len(mentions) == 1:
        other_end = recipient if mentions[0].role == "from" else source
        only_that = mentions[0].role and not (mentions[0].ending or read_amount(words.text))
        named = (
            await accounts_meant(errand, mentions[0]) if only_that and await _own(errand, recipient) else None
        )
        turns = isinstance(named, list) and other_end in map(handle_of, named)
    return [Words.pick(SOURCE.name, recipient), Words.pick(RECIPIENT.name, source)] if turns else []


async def _own(errand: Errand, handle: str) -> Account | None:
    return next((each for each in await errand.bank.accounts() if handle_of(each) == handle), None)


async def _one_account(
    heard: Hearing[Recipient] | Hearing[Account], mention: AccountMention
) -> Account | Doubt:
    meant = await accounts_meant(heard.errand, mention)
    if isinstance(meant, Doubt):
        return meant
    return meant[0] if len(meant) == 1 else Doubt("More than one account fits.", [*map(account_label, meant)])


async def _read_recipient(heard: Hearing[Recipient]) -> Recipient | Doubt | None:
    if heard.words.picked and (own := await _own(heard.errand, heard.text)):
        return own
    mentions = await account_mentions(heard.errand, heard.text)
    if destinations := [mention for mention in mentions if mention.role == "to"]:
        return await _one_account(heard, destinations[-1])
    payees = {payee.name: payee for payee in await heard.errand.bank.if_any(Holdings.payees)}
    name = read_name(heard.text, list(payees), spoken=heard.words.spoken and not heard.asked)
    if name:
        await heard.errand.bank.payees()  # so that the customer hears if a namesake may be missing
        return doubt(name) if isinstance(name, Unresolved) else payees[name]
    # An account with no "from" or "to" is the recipient, unless a payee has been named or is asked "from".
    unmarked = [mention for mention in mentions if mention.role is None]
    if unmarked and (heard.asked or not (isinstance(heard.known, Payee) or heard.words.asked == SOURCE.name)):
        return await _one_account(heard, unmarked[-1])
    if not unmarked and _THE_CARD.search(heard.text):
        return await _one_account(heard, AccountMention("credit"))
    return objection(heard.text, "recipient") or (None if unmarked else await _unlisted(heard))


def objection(text: str, detail: str) -> Doubt | None:
    """ "Wrong amount" gives no other, so the detail is asked for again."""
    return Doubt("Okay.") if read_objection(text) == detail else None


async def _unlisted(heard: Hearing[Recipient]) -> Account | Doubt | None:
    """A bare account number, or a name that is no payee's."""
    text = heard.text.strip(" .?!")
    number = _ACCOUNT_NUMBER.search(text) or (re.fullmatch(r"(\d{4,34})", text) if heard.asked else None)
    if number:
        own = [each for each in await heard.errand.bank.accounts() if each.account_number.endswith(number[1])]
        return (
            own[0] if own else Doubt(f"I can send only to your own accounts and saved payees. {_HOW_TO_ADD}")
        )
    if heard.asked and _A_NEW_PAYEE.search(text):
        return Doubt(f"I can't add a payee here. {_HOW_TO_ADD}")
    answer = re.sub(r"^(my|the) ", "", text, flags=re.I)
    stranger = read_recipient(text) or (answer if heard.asked and is_only_a_name(answer) else None)
    if not stranger:
        return None
    await heard.errand.bank.payees()  # without the list, nobody can be said not to be on it
    if f"my {stranger}".lower() in text.lower():
        stranger = f"your {stranger}"
    elif stranger.islower():
        stranger = stranger.title()
    return Doubt(f"I can't find {redact(stranger)} among your saved payees. {_HOW_TO_ADD}")


async def _read_source(heard: Hearing[Account]) -> Account | Doubt | None:
    if heard.words.picked and heard.text.startswith(("account:", "payee:")):
        return await _own(heard.errand, heard.text) or _CANNOT_COLLECT
    mentions = await account_mentions(heard.errand, heard.text)
    if sources := [mention for mention in mentions if mention.role == "from"]:
        return await _one_account(heard, sources[-1])
    recipient = await heard.errand.known(RECIPIENT) if mentions else None
    for mention in (mention for mention in mentions if mention.role is None):
        if heard.asked or (isinstance(recipient, Payee) and mention.kind != "credit"):
            return await _one_account(heard, mention)
        if len(mentions) > 1 and mention is mentions[0]:
            return await _one_account(heard, mention)
    giver = _FROM_SOMEONE.search(heard.text)
    if giver and read_name(giver[1], await heard.errand.bank.payee_names()):
        return _CANNOT_COLLECT
    return objection(heard.text, "source")


async def _read_amount(heard: Hearing[Amount]) -> Amount | Doubt | None:
    say, source = heard.errand.say, await heard.errand.known(SOURCE)
    currency = source.currency if source else heard.errand.bank.currency
    if _IS_NO_SUM.fullmatch(heard.text):
        return _A_SECRET
    amount = read_amount(heard.text, currency=currency, expected=heard.asked)
    too_large = isinstance(amount, Decimal) and amount > say.tenant.limits.transfer_max
    if not too_large and (masked := redact(heard.text)) != heard.text:
        # A card number must not come back as a choice of amounts. One that is too large is never repeated.
        amount = read_amount(masked, currency=currency, expected=heard.asked)
    if isinstance(amount, Unresolved):
        return doubt(amount, lambda choice: say.money(choice, currency))
    if amount is not None:
        if is_what_stays(heard.text):
            return AllBut(amount)
        if isinstance(heard.known, Decimal) and (sign := read_adjustment(heard.text)):
            return heard.known + sign * amount
        if not _may_have_lost_its_point(heard, amount):
            return amount
        return Doubt(
            "That could be two amounts.", [say.money(each, currency) for each in (amount / 100, amount)]
        )
    if heard.asked and redact(heard.text) != heard.text:
        return _A_SECRET
    if re.search(r"\bmin(imum)?\b", heard.text, re.I):
        return Doubt("I can't see the minimum payment here. It's on your statement.")
    if _THE_MOST.search(heard.text) and not re.match(r"\W*(what\b|whats|how)", heard.text, re.I):
        return "most"
    if wants_everything(heard.text) or _IN_FULL.search(heard.text):
        return "everything"
    return "usual" if THE_USUAL.search(bare(heard.text)) else objection(heard.text, "amount")


def _may_have_lost_its_point(heard: Hearing[Amount], amount: Decimal) -> bool:
    """Recognition writes "fifty-nine ninety-nine" as 5999. Said a second time, it is taken as written."""
    if not (heard.words.spoken and 1000 < amount < 10_000 and amount % 100 >= 10 and amount % 1 == 0):
        return False
    figure = re.compile(rf"(?<![\d$€£₹.,]){amount}(?![.,]?\d| (?:dollars|bucks|rupees|euros|pounds))")
    first = next((words for words in heard.errand.words if figure.search(words.text)), heard.words)
    return first is heard.words and bool(figure.search(heard.text))


RECIPIENT = Detail[Recipient](
    "recipient", "A saved payee or one of the customer's own accounts", "Who should get it?", _read_recipient
)
AMOUNT = Detail[Amount]("amount", "How much, as the customer put it", "How much should it be?", _read_amount)
SOURCE = Detail(
    "source", "The account that the money leaves", "Which account should it come from?", _read_source
)
