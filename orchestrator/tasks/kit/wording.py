"""Money, dates, accounts and lists as the banker says them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import get_args

from babel.numbers import format_currency, get_currency_name

from core.bank_api import Account, Card, CardStatus, Payment, ProfileChange
from core.tenants import Tenant
from orchestrator.understanding.locales import is_day_first, locale_of


@dataclass(frozen=True)
class Wording:
    """The wording that depends on the tenant's locale and on the day."""

    tenant: Tenant
    now: datetime

    @property
    def today(self) -> date:
        return self.day_of(self.now)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.tenant.time_zone).date()

    def money(self, amount: Decimal, currency: str) -> str:
        # Rupees are counted in lakhs wherever the bank is.
        return _money(amount, currency, "en-IN" if currency == "INR" else self.tenant.locale)

    def sums(self, by_currency: Mapping[str, Decimal]) -> str:
        """ "$12.00 and ¥300"."""
        return listed(self.money(amount, currency) for currency, amount in by_currency.items())

    def day(self, day: date) -> str:
        """ "December 3", with the year when it is not this one."""
        year = "" if day.year == self.today.year else f" {day.year}"
        if not is_day_first(self.tenant.locale):
            return f"{day:%B} {day.day}{year and ','}{year}"
        return f"{day.day} {day:%B}{year}"

    def full_day(self, day: date) -> str:
        """With its year, so that it reads back as this very day."""
        return f"{day:%B} {day.day}, {day.year}"

    def when(self, day: date) -> str:
        """ "today", "yesterday", "tomorrow" or "on December 3"."""
        nearby = {-1: "yesterday", 0: "today", 1: "tomorrow"}
        return nearby.get((day - self.today).days) or f"on {self.day(day)}"


def account_name(account: Account, among: Iterable[Account] = ()) -> str:
    """ "checking" or "auto loan". With another of the kind, its nickname or ending tells them apart."""
    kind, nickname = in_words(account.account_type), account.nickname or ""
    twins = [
        other for other in among if other.account_type == account.account_type and other.id != account.id
    ]
    is_its_own = nickname and all(other.nickname != nickname for other in twins)
    if is_its_own and (twins or kind == "loan"):
        return nickname.lower() if kind in nickname.lower() else f"{nickname} {kind}"
    return f"{kind} ending {account.account_number[-4:]}" if twins else kind


def account_label(account: Account) -> str:
    kind, nickname = account_name(account), account.nickname or ""
    also = f" ({nickname})" if nickname.lower() not in kind.lower() else ""
    return f"{capitalized(kind)} ending {account.account_number[-4:]}{also}"


def payment_sum(payment: Payment, say: Wording) -> str:
    if not payment.amount_rule:
        return say.money(payment.amount, payment.currency)
    return f"the {in_words(payment.amount_rule)}{' due' * (payment.amount_rule == 'minimum')}"


def card_name(card: Card) -> str:
    return f"{in_words(card.card_type).removesuffix(' card')} card ending {card.last_four}"


def card_standing(card: Card) -> str:
    """ "your debit card ending 1234 is frozen"."""
    hedge = "" if card.status in get_args(CardStatus) else "listed as "
    return f"your {card_name(card)} is {hedge}{in_words(card.status)}"


def cards_standing(cards: Iterable[Card]) -> str:
    """A sentence, or nothing without a card."""
    told = [*map(card_standing, cards)]
    return f"{capitalized(listed(told))}." if told else ""


def currency_name(currency: str) -> str:
    """ "Japanese yen" and "euros"."""
    return get_currency_name(currency, count=2, locale="en")


def in_words(name: str) -> str:
    """One of the bank's own names, such as `on_hold`."""
    return name.replace("_", " ")


def address_line(address: ProfileChange) -> str:
    region = " ".join(filter(None, [address.state, address.postal_code]))
    return ", ".join(filter(None, [address.address_line1, address.address_line2, address.city, region]))


def listed(items: Iterable[str], last_word: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {last_word} {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalized(text: str) -> str:
    return text[:1].lower() + text[1:]


@lru_cache(maxsize=4_096)
def _money(amount: Decimal, currency: str, tag: str) -> str:
    # Adding zero turns a negative zero into a plain one.
    return format_currency(amount + 0, currency, locale=locale_of(tag))
