"""Details that several tasks have: an account, a period and cards."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar, get_args

from core.bank_api import Account, AccountType, Card
from orchestrator.tasks.kit.errand import Ask, Detail, Doubt, Errand, Hearing, choices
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
from orchestrator.understanding.accounts import AccountMention, read_accounts, read_card
from orchestrator.understanding.meta_talk import has_turned_up
from orchestrator.understanding.names import may_hold_a_name
from orchestrator.understanding.periods import Period, read_period, read_period_before, read_unknown_time
from orchestrator.understanding.problem import Unresolved

T = TypeVar("T")

# In "a charge on my card" it may be either card, so "the card" alone counts only where it is the subject.
_A_CARDS_ACCOUNT = re.compile(
    r"\b(credit|debit card|card'?s? balance|(and|about|(owe|balance) (on|of))( on| for)? (the|my) card"
    r"|visa|master ?card|amex|i owe(?=( you)?\W*$))\b",
    re.I,
)
_EVERY_ACCOUNT = re.compile(
    r"\b(all|every|each|both)\b.{0,15}\b(accounts?|balances|of them)\b|\b(balances|accounts|altogether"
    r"|overall|everything|others?( ones?| account)?\W*$)|\btotal (balance|money|funds)|\bin total\W*$",
    re.IGNORECASE,
)


def doubt(problem: Unresolved[T], label: Callable[[T], str] = str) -> Doubt:
    return Doubt(problem.reason, [label(choice) for choice in problem.choices])


async def account_mentions(errand: Errand, text: str) -> list[AccountMention]:
    """Also of accounts that go by a name of the bank's own, or by their currency: "my yen account"."""
    if not may_hold_a_name(text):
        return read_accounts(text)
    accounts = await errand.bank.if_any(Holdings.accounts)
    for account in accounts:
        if [each.currency for each in accounts].count(account.currency) == 1:
            unit = currency_name(account.currency).split()[-1].removesuffix("s")
            named = rf"\b({account.currency}|{re.escape(unit)}s?) (account|card)\b"
            text = re.sub(named, f"account ending {account.account_number}", text, flags=re.IGNORECASE)
    own_kinds = {each.account_type for each in accounts} - {*get_args(AccountType)}
    return read_accounts(text, filter(may_hold_a_name, own_kinds))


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
    fitting = [account for account in accounts if mention.fits(account.account_type, account.account_number)]
    if fitting:
        return fitting
    kind = f"{mention.kind.replace('_', ' ')} " if mention.kind else ""
    ending = f" ending {mention.ending[-4:]}" if mention.ending else ""
    # It may be one that can't be read, or that the bank calls something else.
    is_sure = not errand.bank.gaps and all(each.account_type in get_args(AccountType) for each in accounts)
    lack = "You have no" if is_sure else "I can't see any"
    return Doubt(f"{lack} {kind}account{ending}.", [account_label(account) for account in accounts])


async def _read_accounts(heard: Hearing[list[Account]]) -> list[Account] | Doubt | None:
    mentions = await account_mentions(heard.errand, heard.text)
    if not mentions and (card := _A_CARDS_ACCOUNT.search(heard.text)):
        mentions = [AccountMention("checking" if "debit" in card[0].lower() else "credit")]
    if not mentions:
        return await heard.errand.bank.accounts() if _EVERY_ACCOUNT.search(heard.text) else None
    found: dict[str, Account] = {}
    for mention in mentions:
        meant = await accounts_meant(heard.errand, mention)
        if isinstance(meant, Doubt):
            return meant
        found |= {account.id: account for account in meant}
    return list(found.values())


async def _read_period(heard: Hearing[Period]) -> Period | Doubt | None:
    say = heard.errand.say
    period = read_period_before(heard.text, heard.known, say.today)
    reading = period or read_period(heard.text, say.today, say.tenant.locale)
    # Answering for all time instead would be a guess.
    if reading is None and (unknown := read_unknown_time(heard.text)):
        return Doubt(f"I can't tell which dates you mean by “{unknown}”.")
    return doubt(reading, say.full_day) if isinstance(reading, Unresolved) else reading


async def _read_cards(heard: Hearing[list[Card]]) -> list[Card] | Doubt | None:
    mention = read_card(heard.text)
    if not mention:
        return None
    cards = await heard.errand.bank.cards()
    fitting = [card for card in cards if mention.fits(card.card_type, card.last_four)]
    if not fitting:
        return Doubt("I can't find that card.", [capitalized(card_name(card)) for card in cards])
    if not mention.every:  # an expired card gives way to its successor
        fitting = [card for card in fitting if card.status != "expired"] or fitting
    if len(fitting) > 1 and not mention.every:
        return Doubt("More than one card fits.", [capitalized(card_name(card)) for card in fitting])
    return fitting


async def _read_found(heard: Hearing[bool]) -> bool | None:
    return has_turned_up(heard.text) or None


FOUND = Detail("found", "'I found it', if the card has turned up", "Has it turned up?", _read_found)
ACCOUNTS = Detail("account", "Which of the customer's accounts, or all", "Which account?", _read_accounts)
PERIOD = Detail("period", "A past day or range of days", "Which dates would you like?", _read_period)
CARDS = Detail("card", "Debit or credit, its last four digits, or all", "Which card?", _read_cards)


async def cards_meant(errand: Errand, candidates: Sequence[Card]) -> list[Card]:
    """The cards that the customer named, or the only candidate."""
    if named := await errand.get(CARDS):
        return named
    if len(candidates) == 1:
        return list(candidates)
    raise which_card(candidates)


def which_card(cards: Sequence[Card], lead: str = "") -> Ask:
    names = [card_name(card) for card in cards]
    return Ask(
        CARDS, f"{lead}Which card: your {listed(names, 'or your')}?", choices([*map(capitalized, names)])
    )


def days_of(period: Period | None) -> tuple[date | None, date | None]:
    return (period.start, period.end) if period else (None, None)


def scope(chosen: Sequence[Account] | None, accounts: Sequence[Account]) -> str:
    """ " on your savings", or nothing when it is about every account."""
    if not chosen or len(chosen) == len(accounts):
        return ""
    return f" on your {listed(account_name(account, accounts) for account in chosen)}"
