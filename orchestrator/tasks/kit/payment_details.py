"""The details of a transfer or bill payment: who gets it, how much, and from which account."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Literal, TypeAlias, TypeVar

from core.bank_api import Account, Payee
from core.redaction import redact
from orchestrator.tasks.kit.details import accounts_meant, accounts_named, doubt, undirected_accounts
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing, Words
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.wording import account_label
from orchestrator.understanding.accounts import AccountMention, is_anothers, read_account
from orchestrator.understanding.amounts import names_a_currency, read_amount
from orchestrator.understanding.labels import Mark
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.names import is_only_a_name, may_hold_a_name, read_name
from orchestrator.understanding.outputs import word_bounds
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import bare

T = TypeVar("T")


@dataclass(frozen=True)
class AllBut:
    kept: Decimal


Recipient: TypeAlias = Account | Payee
Amount: TypeAlias = Decimal | AllBut | Literal["everything", "usual", "most", "minimum", "statement_balance"]

_IN_PLACE_OF_A_SUM: dict[Mark, Amount] = {
    "minimum": "minimum",
    "statement_balance": "statement_balance",
    "most": "most",
    "everything": "everything",
    "payoff": "everything",
    "usual": "usual",
}
# A leading zero, or as long as an account number and not round.
_IS_NO_SUM = re.compile(r"\W*(?<![$€£₹.,])(?:0\d{2,}|\d{10,}(?<!000)(?<!999))\W*")
_A_SECRET = Doubt("That looks like a card number or a code. I don't need it, so please keep it private.")
_CANNOT_COLLECT = Doubt("I can only move money out of your own accounts, not collect it from anyone.")
_SHORTEST_ACCOUNT_NUMBER = 8
_LEAD = 20


def handle_of(end: Recipient) -> str:
    """What stands for it when it is picked."""
    return f"{'account' if isinstance(end, Account) else 'payee'}:{end.id}"


async def turned_around(errand: Errand, said: Meaning, ends: tuple[str, str]) -> list[Words]:
    """For "the other way round", or "no, from checking" when the money was going to checking."""
    (source, recipient), turns = ends, said.has("reverse")
    spans = [span for span in said.spans if span.role not in ("aside", "excluded")]
    if len(spans) == 1 and spans[0].role in ("from", "to") and await _own(errand, recipient):
        mention = (await accounts_named(errand, said.words_of(spans[0])))[0]
        named = await accounts_meant(errand, mention) if mention.kind and not mention.ending else None
        other_end = recipient if spans[0].role == "from" else source
        turns = isinstance(named, list) and other_end in map(handle_of, named)
    return [Words.pick(SOURCE.name, recipient), Words.pick(RECIPIENT.name, source)] if turns else []


def objection(heard: Hearing[Any], mark: Mark) -> Doubt | None:
    """ "Wrong amount" gives no other, so the detail is asked for again."""
    return Doubt("Okay.") if heard.meaning.has(mark) else None


def anothers_accounts(said: Meaning) -> list[Span]:
    """As in "his savings", "the savings of my son Justin" and "to Amir, to the checking account"."""
    accounts = [
        each for each in said.spans_of("from", "to", "account") if _is_an_account(said.words_of(each))
    ]
    theirs = [each for each in accounts if is_anothers(said.text[: each.start], said.words_of(each))]
    for owner in said.spans_of("owner") if accounts else ():
        theirs.append(min(accounts, key=lambda each: max(each.start - owner.end, owner.start - each.end)))
    people = [each for each in said.spans_of("to") if each not in accounts]
    own = [each for each in accounts if "my" in bare(said.text[max(each.start - 3, 0) : each.end]).split()]
    return [*theirs, *(each for each in accounts if people and each.role == "to" and each not in own)]


def _is_an_account(span: str) -> bool:
    return read_account(span)[0].is_known or not {"account", "card"}.isdisjoint(bare(span).split())


async def _own(errand: Errand, handle: str) -> Account | None:
    return next((each for each in await errand.bank.accounts() if handle_of(each) == handle), None)


async def _one_account(heard: Hearing[Any], mention: AccountMention) -> Account | Doubt:
    meant = await accounts_meant(heard.errand, mention)
    if isinstance(meant, Doubt):
        return meant
    return meant[0] if len(meant) == 1 else Doubt("More than one account fits.", [*map(account_label, meant)])


def _directed(heard: Hearing[T]) -> Hearing[T]:
    """Money must never go the wrong way, so a plain "from" before an account outweighs the model."""
    said, spans = heard.meaning, list(heard.meaning.spans)
    for start, end in word_bounds(said.text):
        if bare(said.text[start:end]) in ("checking", "savings") and not any(
            a <= start < b for _, a, b in spans
        ):
            spans += [Span("from", start, end)] * _follows_from(said.text[:start])
    spans = [
        each._replace(role="from")
        if each.role in ("to", "account") and _follows_from(said.text[: each.start])
        else each
        for each in sorted(spans, key=lambda each: each.start)
    ]
    return replace(heard, meaning=replace(said, spans=tuple(spans)))


def _follows_from(lead: str) -> bool:
    return f" {bare(lead[-_LEAD:])}".removesuffix(" my").removesuffix(" the").endswith((" from", " out of"))


async def _read_recipient(heard: Hearing[Recipient]) -> Recipient | Doubt | None:
    if heard.words.picked and (own := await _own(heard.errand, heard.text)):
        return own
    if heard.asked and heard.meaning.intent == "payees":
        can_add = "payee_changes" in heard.errand.bank.features
        return None if can_add else Doubt(f"I can't add a payee here. {_how_to_add(heard)}")
    heard = _directed(heard)
    said, theirs = heard.meaning, anothers_accounts(heard.meaning)
    spans = [each for each in said.spans_of("to") if each not in theirs]
    if theirs and not spans and theirs[0].role != "from":
        owners = [*filter(may_hold_a_name, said.named("owner"))]  # and not "their"
        named = owners or [said.keeping("to", "account", "subject")]
        return await _payee(heard, named[-1]) or _stranger(heard, named[-1] if owners else "")
    if heard.asked or said.intent == "detail":
        spans = spans or said.spans_of("subject")
    named_there = [await _recipient_named(heard, said.words_of(span)) for span in spans]
    known = {each.id: each for each in named_there if isinstance(each, Account | Payee)}
    if len(known) > 1:
        names = [each.name if isinstance(each, Payee) else account_label(each) for each in known.values()]
        return Doubt("I send to one at a time.", names)
    doubts = [each for each in named_there if isinstance(each, Doubt)]
    if doubts or known:
        return doubts[0] if doubts else known.popitem()[1]
    if payee := await _payee(heard, said.keeping("to", "subject", "account")):
        return payee
    # An account with no "from" or "to" is the recipient, unless a payee has been named or is asked "from".
    if undirected := [each for each in await undirected_accounts(heard) if each.is_known]:
        is_meant = heard.asked or not (isinstance(heard.known, Payee) or heard.words.asked == SOURCE.name)
        return await _one_account(heard, undirected[-1]) if is_meant and not said.has("collect") else None
    if heard.asked and not said.spans and (is_only_a_name(heard.text) or bare(heard.text).isdigit()):
        return await _recipient_named(heard, heard.text.strip(" .?!"))
    return objection(heard, "wrong_recipient")


async def _recipient_named(heard: Hearing[Recipient], span: str) -> Recipient | Doubt | None:
    span = span.removesuffix("'s") if bare(span).endswith(("cards", "loans")) else span
    mention = (await accounts_named(heard.errand, span))[-1]
    is_own = mention.is_known and not isinstance(await accounts_meant(heard.errand, mention), Doubt)
    payee = await _payee(heard, span)
    if payee and (
        mention.other_words or not is_own or (isinstance(payee, Payee) and bare(payee.name) == bare(span))
    ):
        return payee
    if bare(span).split()[-1:] == ["card"] and not (mention.is_known or mention.other_words):
        mention = AccountMention("credit")
    if not (mention.is_known or (mention.other_words and _is_an_account(span))):
        await heard.errand.bank.payees()  # without the list, nobody can be said not to be on it
        return _stranger(heard, span)
    account = await _one_account(heard, mention)
    if isinstance(account, Doubt) and len(mention.ending or "") >= _SHORTEST_ACCOUNT_NUMBER:
        return Doubt(f"I can send only to your own accounts and saved payees. {_how_to_add(heard)}")
    return account


async def _payee(heard: Hearing[Recipient], text: str) -> Payee | Doubt | None:
    payees = {payee.name: payee for payee in await heard.errand.bank.if_any(Holdings.payees)}
    if not (name := read_name(text, list(payees), spoken=heard.words.spoken and not heard.asked)):
        return None
    await heard.errand.bank.payees()  # so that the customer hears if a namesake may be missing
    return doubt(name) if isinstance(name, Unresolved) else payees[name]


def _stranger(heard: Hearing[Recipient], span: str) -> Doubt | None:
    if not may_hold_a_name(span):
        return None
    name = span[3:] if span.lower().startswith("my ") else span.removeprefix("the ")
    name = name.removesuffix("'s")
    if f"my {name}".lower() in heard.text.lower():
        name = f"your {name}"
    elif name.islower():
        name = name.title()
    return Doubt(f"I can't find {redact(name)} among your saved payees. {_how_to_add(heard)}")


def _how_to_add(heard: Hearing[Recipient]) -> str:
    if "payee_changes" in heard.errand.bank.features:
        return "You can ask me to add a payee."
    return "You can add a payee in online banking or at a branch."


async def _read_source(heard: Hearing[Account]) -> Account | Doubt | None:
    if heard.words.picked and heard.text.startswith(("account:", "payee:")):
        return await _own(heard.errand, heard.text) or _CANNOT_COLLECT
    heard = _directed(heard)
    said, theirs = heard.meaning, anothers_accounts(heard.meaning)
    for span in reversed(said.spans_of("from")):
        mention = (await accounts_named(heard.errand, said.words_of(span)))[-1]
        is_a_payee = not mention.is_known and read_name(
            said.words_of(span), await heard.errand.bank.payee_names()
        )
        if span in theirs or is_a_payee:
            return _CANNOT_COLLECT
        if mention.is_known or mention.other_words:
            return await _one_account(heard, mention)
        if bare(said.words_of(span)).split()[-1:] != ["account"] or mention.every:
            return Doubt(
                "I can't tell which account that is.",
                [*map(account_label, await heard.errand.bank.accounts())],
            )
    mentions = [] if theirs else [each for each in await undirected_accounts(heard) if each.is_known]
    recipient = await heard.errand.known(RECIPIENT) if mentions else None
    for mention in mentions[:1]:
        has_a_recipient = said.spans_of("to") or (isinstance(recipient, Payee) and mention.kind != "credit")
        if heard.asked or has_a_recipient or len(mentions) > 1:
            return await _one_account(heard, mention)
    return objection(heard, "wrong_source")


async def _read_amount(heard: Hearing[Amount]) -> Amount | Doubt | None:
    say, said, source = heard.errand.say, heard.meaning, await heard.errand.known(SOURCE)
    currency = source.currency if source else heard.errand.bank.currency
    if _IS_NO_SUM.fullmatch(heard.text):
        return _A_SECRET
    amount = _sum_in(heard, said.keeping("amount"), currency)
    if amount == 1 and _is_a_pronoun(heard):
        amount = None
    elif amount is None and heard.asked and len(said.spans) == 1 and not said.named("excluded"):
        amount = _sum_in(heard, heard.text, currency)
    if isinstance(amount, Unresolved) and not amount.choices and said.has("everything"):
        return "everything"  # "pay it all, down to zero"
    if isinstance(amount, Unresolved):
        return doubt(amount, lambda choice: say.money(choice, currency))
    if amount is None:
        if heard.asked and redact(heard.text) != heard.text:
            return _A_SECRET
        in_its_place = (value for mark, value in _IN_PLACE_OF_A_SUM.items() if said.has(mark))
        return next(in_its_place, None) or objection(heard, "wrong_amount")
    if said.has("keep"):
        return AllBut(amount)
    if isinstance(heard.known, Decimal) and said.has("add_on", "take_off"):
        return heard.known + (amount if said.has("add_on") else -amount)
    if said.has("take_off") or (said.has("add_on") and heard.known is not None):
        return Doubt("I need the whole amount.")
    # A span's edge may have cut "Sam twenty five" in the wrong place.
    uncut = _sum_in(heard, said.keeping("amount", "to", "from", "subject"), currency)
    if isinstance(uncut, Decimal) and uncut != amount:
        return Doubt("That could be two amounts.", [say.money(each, currency) for each in (amount, uncut)])
    if _may_have_lost_its_point(heard, amount):
        return Doubt(
            "That could be two amounts.", [say.money(each, currency) for each in (amount / 100, amount)]
        )
    return amount


def _is_a_pronoun(heard: Hearing[Amount]) -> bool:
    """ "One" is mostly a thing, as in "the rent one". It takes the model or a currency to make it a sum."""
    said = heard.meaning
    is_a_sum = said.spans_of("amount") or names_a_currency(said.keeping()) or "1" in said.keeping()
    return not (is_a_sum or (heard.asked and not said.spans))


def _sum_in(heard: Hearing[Amount], text: str, currency: str) -> Decimal | Unresolved[Decimal] | None:
    """A card number must not come back as a choice of amounts. One that is too large is never repeated."""
    amount = read_amount(text, currency=currency, expected=heard.asked)
    too_large = isinstance(amount, Decimal) and amount > heard.errand.say.tenant.limits.transfer_max
    if too_large or (masked := redact(text)) == text:
        return amount
    return read_amount(masked, currency=currency, expected=heard.asked)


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
