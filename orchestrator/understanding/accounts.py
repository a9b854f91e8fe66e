"""Which account or card some words name."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rapidfuzz.distance import OSA

from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.words import bare, word_set

_NAMES = {
    "checking": "checking, checkings, chequing, checkin, chk, current account, cheque account, "
    "check in account, chicken account, share draft, draft account, debit card, debit",
    "savings": "savings, saving, svgs, regular share, regular shares, share account, shares account, "
    "rainy day",
    "credit": "credit card, credit, visa, mastercard, master card, amex, cc",
    "money_market": "money market",
    "loan": "loan, loans, mortgage",
    "certificate": "certificate, certificates, cd, cds, certificate of deposit, share certificate, "
    "time deposit, term deposit, fixed deposit",
}
_KIND_BY_WORDS = {tuple(name.split()): kind for kind, listed in _NAMES.items() for name in listed.split(", ")}
_EVERY = word_set("all any both every each everything accounts balances cards others other")
_NO_NAME = _EVERY | word_set("""
    my our the a an own of them and or in on with that this which is it its one ones account acct acc card
    number no ending ends end last digits balance main primary regular personal everyday usual normal bank
""")
_ANOTHERS = word_set("his her their someones somebodys elses")
_DIGITS = re.compile(r"(?<![$€£₹\d.,])\d(?:[ -]?\d){2,33}\b(?![.,]\d)")


@dataclass(frozen=True)
class AccountMention:
    kind: str | None = None
    ending: str | None = None
    other_words: tuple[str, ...] = ()
    """Such as "christmas club", or the "chase" of "my Chase checking"."""
    every: bool = False

    @property
    def is_known(self) -> bool:
        return bool(self.kind or self.ending)

    def fits(self, account_type: str, account_number: str) -> bool:
        return self.fits_kind(account_type) and account_number.endswith(self.ending or "")

    def fits_kind(self, account_type: str) -> bool:
        return (self.kind or "") in _as_kind(account_type)


@dataclass(frozen=True)
class CardMention:
    kind: Literal["debit", "credit"] | None = None
    ending: str | None = None
    every: bool = False

    def fits(self, kind: str, last_digits: str) -> bool:
        return self.kind in (None, kind.lower()) and last_digits.endswith(self.ending or "")


def read_account(span: str, own_kinds: Iterable[str] = ()) -> list[AccountMention]:
    """Mostly one, from words that are known to name an account. `own_kinds` are the bank's own types."""
    return [*_mentions(span, tuple(own_kinds))]


@lru_cache(maxsize=256)  # a turn's spans go through many readers
def _mentions(span: str, own_kinds: tuple[str, ...]) -> list[AccountMention]:
    said, digits = _words(span), _DIGITS.search(with_figures(span))
    ending = digits and "".join(filter(str.isdigit, digits[0]))
    found = list(_kinds_in(said, own_kinds))
    used = {at for _, place in found for at in place if said[at] != "mortgage"}  # not every loan is one
    others = [word for at, word in enumerate(said) if not (at in used or word in _NO_NAME or word.isdigit())]
    if not found:
        return [
            AccountMention(None, ending, tuple(others), not (ending or others or _EVERY.isdisjoint(said)))
        ]
    kinds = dict.fromkeys(kind for kind, _ in found)
    return [AccountMention(kind, ending if len(kinds) == 1 else None, tuple(others)) for kind in kinds]


def telling_words(name: str) -> set[str]:
    """Those that set one account apart from others of its kind."""
    plain = _NO_NAME | word_set("fund checking savings loan certificate cd credit")
    said = ("auto" if word in ("car", "vehicle") else word for word in _words(name))
    return {word.removesuffix("s") for word in said if word not in plain and not word.isdigit()}


def find_accounts(text: str, own_kinds: Iterable[str] = ()) -> list[AccountMention]:
    """In a sentence where the model has marked none, only the plainest names count."""
    said = _words(text)
    endings = {
        at: word
        for at, word in enumerate(said)
        if word.isdigit() and len(word) > 3 and {"ending", "ends", "account"} & {*said[max(at - 2, 0) : at]}
    }
    mentions = []
    for kind, place in _kinds_in(said, own_kinds):
        following = said[place.stop : place.stop + 1]
        is_a_verb = said[place.start].endswith("ing") and {*following} & word_set("my the on if to up for")
        if not is_a_verb and (
            len(place) > 1 or said[place.start] in (kind, "checkings") or kind not in _NAMES
        ):
            near = [at for at in endings if place.stop <= at <= place.stop + 3]
            is_bare = said[place.start] in ("credit", "loan") and following not in (["card"], ["account"])
            if len(place) > 1 or not is_bare:
                mentions.append(AccountMention(kind, endings.pop(near[0]) if near else None))
    return [*mentions, *(AccountMention(ending=each) for each in endings.values())]


def is_anothers(lead: str, span: str) -> bool:
    """As in "his savings" and "Justin's savings". `lead` is the text before the span."""
    said = [*lead.lower().split()[-1:], *span.lower().split()[:-1]]
    owners = [
        word for word in said if word.endswith("'s") and bare(word) not in word_set("its thats whats lets")
    ]
    return bool(owners) or not _ANOTHERS.isdisjoint(map(bare, said))


def read_card(text: str, *, is_named: bool) -> CardMention | None:
    """`is_named` says that the words are known to name a card, so that "both" and bare digits do."""
    said, digits = _words(text), _DIGITS.search(with_figures(text))
    debit, credit = not {"debit", "atm", "checking"}.isdisjoint(said), "credit" in said
    if not is_named:
        debit, digits = "debit" in said, digits if "ending" in said else None
    mention = CardMention(
        kind=None if debit and credit else "debit" if debit else "credit" if credit else None,
        ending=digits and "".join(filter(str.isdigit, digits[0]))[-4:],
        every=(debit and credit)
        or "cards" in said
        or (is_named and not (_EVERY - {"other"}).isdisjoint(said)),
    )
    return None if mention == CardMention() else mention


def _kinds_in(said: list[str], own_kinds: Iterable[str]) -> Iterator[tuple[str, range]]:
    """Each with its place among the words. The longest name counts."""
    names = _KIND_BY_WORDS | {tuple(kind.split("_")): kind for kind in map(_as_kind, own_kinds) if kind}
    longest, at = max(map(len, names)), 0
    while at < len(said):
        lengths = [
            size
            for size in range(min(longest, len(said) - at), 0, -1)
            if tuple(said[at : at + size]) in names
        ]
        if lengths:
            yield names[tuple(said[at : at + lengths[0]])], range(at, at + lengths[0])
        at += lengths[0] if lengths else 1


def _words(text: str) -> list[str]:
    return list(map(_respelled, bare(with_figures(text)).split()))


def _as_kind(account_type: str) -> str:
    return "_".join(
        word for word in bare(account_type.replace("current", "checking")).split() if word != "account"
    )


def _respelled(word: str) -> str:
    if not 6 <= len(word) <= 9 or word in ("saving", "choking", "shavings", "sayings"):
        return word
    return next((kind for kind in ("checking", "savings") if OSA.distance(word, kind) == 1), word)
