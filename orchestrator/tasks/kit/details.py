"""Details that several tasks have: an account, a period and cards."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, TypeVar, get_args

from core.bank_api import Account, AccountType, Card
from orchestrator.tasks.kit.caveats import quoted
from orchestrator.tasks.kit.errand import Ask, Detail, Doubt, Errand, Hearing, choices, marked
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.wording import (
    account_label,
    account_name,
    capitalized,
    card_name,
    currency_name,
    in_words,
    listed,
)
from orchestrator.understanding.accounts import (
    AccountMention,
    find_accounts,
    read_account,
    read_card,
    telling_words,
)
from orchestrator.understanding.names import may_hold_a_name
from orchestrator.understanding.periods import Period, read_period, read_period_before, read_unknown_time
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import bare, word_set

T = TypeVar("T")

OF_AN_ACCOUNT = ("balance", "account_details", "payment_due")
_THE_PRESENT = word_set(
    "recent recently lately latest just now right so far yet earlier of late currently rn that same day"
)
_HOLDS_CARDS = word_set("wallet purse handbag bag backpack billfold pocketbook")


def doubt(problem: Unresolved[T], label: Callable[[T], str] = str) -> Doubt:
    return Doubt(problem.reason, [label(choice) for choice in problem.choices])


async def accounts_named(errand: Errand, span: str) -> list[AccountMention]:
    """Also those that go by a nickname, a name of the bank's own, or their currency: "my yen account"."""
    accounts = await errand.bank.if_any(Holdings.accounts)
    mentions = read_account(span, _own_kinds(accounts))
    if nicknamed := _by_nickname(span, accounts):
        beside = [
            each
            for each in mentions
            if each.kind and not any(each.fits_kind(one.account_type) for one in nicknamed)
        ]
        return [*(AccountMention(ending=each.account_number) for each in nicknamed), *beside]
    bank = bare(errand.say.tenant.name).split()
    for at, mention in enumerate(mentions):
        others = {word.removesuffix("s") for word in mention.other_words}
        in_that = [each for each in accounts if others & _names_of(each.currency)]
        in_that = [each for each in in_that if mention.fits(each.account_type, each.account_number)]
        if len(in_that) == 1:
            mentions[at] = AccountMention(mention.kind, in_that[0].account_number)
        else:
            mentions[at] = replace(
                mention, other_words=tuple(w for w in mention.other_words if w not in bank)
            )
    return mentions


async def undirected_accounts(heard: Hearing[Any]) -> list[AccountMention]:
    """Those that are named with no "from" or "to"."""
    spans = heard.meaning.named("account")
    if heard.asked and not heard.meaning.spans and read_account(heard.text)[0].every:
        spans = [heard.text]
    if spans:
        return [mention for span in spans for mention in await accounts_named(heard.errand, span)]
    rest = heard.meaning.keeping()
    accounts = await heard.errand.bank.if_any(Holdings.accounts) if may_hold_a_name(rest) else []
    # Where only an account can be meant, "the car" is enough for the Auto Loan.
    is_of_one = heard.meaning.intent in OF_AN_ACCOUNT
    nicknamed = [
        each
        for each in accounts
        if each.nickname and (is_of_one or f" {bare(each.nickname)} " in f" {bare(rest)} ")
    ]
    by_nickname = [AccountMention(ending=each.account_number) for each in _by_nickname(rest, nicknamed)]
    return by_nickname or find_accounts(rest, _own_kinds(accounts))


def _by_nickname(span: str, accounts: Sequence[Account]) -> list[Account]:
    """By the nickname's telling words: "vacation" is the Vacation Fund, and "savings" isn't Kids' Savings."""
    said, telling = telling_words(span), {each.id: telling_words(each.nickname or "") for each in accounts}
    whole = [each for each in accounts if telling[each.id] and telling[each.id] <= said]
    in_part = [each for each in accounts if said and said <= telling[each.id]]
    kinds = [each for each in read_account(span) if each.is_known]
    # "Chase checking" isn't a savings account that happens to be called Chase.
    return [
        account
        for account in whole or in_part
        if not kinds
        or any(each.fits(account.account_type, account.account_number) for each in kinds)
        or bare(account.nickname or "") in bare(span)
    ]


def _own_kinds(accounts: Sequence[Account]) -> list[str]:
    return [*filter(may_hold_a_name, {each.account_type for each in accounts} - {*get_args(AccountType)})]


def _names_of(currency: str) -> set[str]:
    return {currency.lower(), currency_name(currency).lower().split()[-1].removesuffix("s")}


async def describes_an_account(errand: Errand, name: str) -> bool:
    """In "what did I spend on my euro card", euro is no merchant."""
    own = " ".join(
        f"{in_words(each.account_type)} {each.currency} {currency_name(each.currency)}"
        for each in await errand.bank.if_any(Holdings.accounts)
    )
    return {word.removesuffix("s") for word in name.lower().split()} <= {
        word.removesuffix("s") for word in own.lower().split()
    }


async def accounts_meant(errand: Errand, mention: AccountMention) -> list[Account] | Doubt:
    accounts = await errand.bank.accounts()
    labels = [account_label(account) for account in accounts]
    loans = [each for each in accounts if each.account_type == "loan"]
    if mention.kind == "loan" and mention.other_words and loans and all(each.nickname for each in loans):
        mention = replace(
            mention, kind=None, other_words=(*mention.other_words, "loan")
        )  # none has that name
    if mention.other_words and not mention.is_known:
        return Doubt(f"I can't see an account called {quoted(' '.join(mention.other_words))}.", labels)
    if fitting := [each for each in accounts if mention.fits(each.account_type, each.account_number)]:
        return fitting
    kind = f"{in_words(mention.kind)} " if mention.kind else ""
    ending = f" ending {mention.ending[-4:]}" if mention.ending else ""
    # It may be one that can't be read, or that the bank calls something else.
    is_sure = not errand.bank.gaps and all(each.account_type in get_args(AccountType) for each in accounts)
    lack = "You have no" if is_sure else "I can't see any"
    return Doubt(f"{lack} {kind}account{ending}.", labels)


async def _read_accounts(heard: Hearing[list[Account]]) -> list[Account] | Doubt | None:
    mentions = await undirected_accounts(heard)
    for span in heard.meaning.named("from", "to"):  # "what went out from savings", but not "from Sam"
        mentions += [each for each in await accounts_named(heard.errand, span) if each.is_known]
    # In "a charge on my card" it may be either card, but only one of them has a balance.
    is_a_card = heard.meaning.intent not in (
        "transactions",
        "spending",
        "insights",
        "dispute",
    ) and "card" in map(bare, heard.meaning.named("account"))
    is_of_credit = (
        heard.meaning.intent == "balance" and not mentions and "credit" in bare(heard.meaning.gist).split()
    )
    if not mentions and heard.meaning.intent == "balance" and "balances" in bare(heard.meaning.gist).split():
        mentions.append(AccountMention(every=True))
    is_of_a_card = (
        not mentions and heard.meaning.intent in OF_AN_ACCOUNT and "card" in bare(heard.meaning.gist).split()
    )
    if is_a_card or is_of_credit or is_of_a_card:
        mentions.append(AccountMention("credit"))
    if not (mentions := [each for each in mentions if each.is_known or each.other_words or each.every]):
        return None
    found: dict[str, Account] = {}
    for mention in mentions:
        meant = await accounts_meant(heard.errand, mention)
        if isinstance(meant, Doubt):
            return meant
        found |= {account.id: account for account in meant}
    return await _but_the_last(heard, [*found.values()]) if _is_the_other(heard) else [*found.values()]


def _is_the_other(heard: Hearing[Any]) -> bool:
    spans = heard.meaning.named("account")
    return len(spans) == 1 and "other" in (said := bare(spans[0]).split()) and "and" not in said


async def _but_the_last(heard: Hearing[list[Account]], fitting: list[Account]) -> list[Account]:
    """After checking, "the other one" is savings and no loan. "The other accounts" are all the rest."""
    usual = (await heard.errand.bank.accounts())[:1] if heard.meaning.intent in ("balance", "detail") else []
    last = heard.known or usual
    rest = [each for each in fitting if each not in last]
    alike = [each for each in rest if last and each.is_everyday == last[0].is_everyday]
    is_plural = not {"accounts", "ones", "balances"}.isdisjoint(bare(heard.text).split())
    return (rest if is_plural else alike or rest) or fitting


async def _read_period(heard: Hearing[Period]) -> Period | Doubt | None:
    say, text = heard.errand.say, heard.meaning.keeping("date", "until")
    spans = heard.meaning.named("date")
    # In "I cancelled in May, and they billed me in June" the charge is of the last.
    for words in (
        (*spans[-1:], text) if len(spans) > 1 and heard.meaning.has("cancelled") else (text, *spans[-1:])
    ):
        before = read_period_before(words, heard.known, say.today)
        if reading := before or read_period(words, say.today, say.tenant.locale):
            return doubt(reading, say.full_day) if isinstance(reading, Unresolved) else reading
    # Answering for all time instead would be a guess.
    unknown = read_unknown_time(text) or next(filter(is_a_particular_time, spans), None)
    return Doubt(f"I can't tell which dates you mean by {quoted(unknown)}.") if unknown else None


async def _read_cards(heard: Hearing[list[Card]]) -> list[Card] | Doubt | None:
    named = " and ".join(heard.meaning.named("account"))
    mention = read_card(named or heard.meaning.keeping(), is_named=bool(named) or heard.asked)
    said = bare(heard.meaning.gist).split()
    if not mention and heard.known and _is_the_other(heard):
        rest = [card for card in await _current_cards(heard.errand) if card not in heard.known]
        return rest if len(rest) == 1 else None
    all_are_gone = heard.meaning.has("lost", "stolen") and _HOLDS_CARDS & {*said} and "card" not in said
    if all_are_gone and not (mention or heard.known):
        return await _current_cards(heard.errand) or None
    other = [each for span in heard.meaning.named("account") for each in read_account(span)]
    if not mention and not any(each.other_words or each.kind == "credit" for each in other):
        return None
    cards = await heard.errand.bank.cards()
    if not mention:  # the bank doesn't say which card is the Visa
        return Doubt(
            f"I can't tell which card {quoted(named)} is.", [capitalized(card_name(card)) for card in cards]
        )
    fitting = [card for card in cards if mention.fits(card.card_type, card.last_four)]
    if not fitting:
        return Doubt("I can't find that card.", [capitalized(card_name(card)) for card in cards])
    if not mention.every:  # an expired card gives way to its successor
        fitting = [card for card in fitting if card.status != "expired"] or fitting
    if len(fitting) > 1 and not mention.every:
        return Doubt("More than one card fits.", [capitalized(card_name(card)) for card in fitting])
    return fitting


async def _current_cards(errand: Errand) -> list[Card]:
    return [card for card in await errand.bank.cards() if card.status != "expired"]


def is_a_particular_time(span: str) -> bool:
    return not _THE_PRESENT.issuperset(bare(span).split())


FOUND = marked("found", "'I found it', if the card has turned up", "Has it turned up?", {"turned_up": True})
ACCOUNTS = Detail("account", "Which of the customer's accounts, or all", "Which account?", _read_accounts)
PERIOD = Detail("period", "A past day or range of days", "Which dates would you like?", _read_period)
CARDS = Detail("card", "Debit or credit, its last four digits, or all", "Which card?", _read_cards)


async def cards_meant(errand: Errand, candidates: Sequence[Card]) -> list[Card]:
    """The cards that the customer named, or the only candidate."""
    if named := await errand.get(CARDS):
        return named
    if len(candidates) == 1:
        return list(candidates)
    names = [card_name(card) for card in candidates]
    raise Ask(CARDS, f"Which card: your {listed(names, 'or your')}?", choices([*map(capitalized, names)]))


def days_of(period: Period | None) -> tuple[date | None, date | None]:
    return (period.start, period.end) if period else (None, None)


def scope(chosen: Sequence[Account] | None, accounts: Sequence[Account]) -> str:
    """ " on your savings", or nothing when it is about every account."""
    if not chosen or len(chosen) == len(accounts):
        return ""
    return f" on your {listed(account_name(account, accounts) for account in chosen)}"
