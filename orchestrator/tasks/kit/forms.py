"""The fields of a tenant's service request, as details to ask for and as text for staff."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import Any

from babel.numbers import get_territory_currencies

from core.bank_api import Account
from core.redaction import redact
from core.service_requests import RequestField
from orchestrator.bank import BankRefused
from orchestrator.tasks.kit import fields
from orchestrator.tasks.kit.details import ACCOUNTS, doubt
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing, refuse
from orchestrator.tasks.kit.wording import account_label, capitalized, in_words, listed
from orchestrator.understanding.amounts import read_amount
from orchestrator.understanding.locales import country_of
from orchestrator.understanding.names import is_only_a_name, may_hold_a_name
from orchestrator.understanding.times_of_day import read_time_of_day
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import bare, word_set

_LONGEST_TEXT = 1_000
_LONGEST_NAME = 6
_STORY_WORDS = 14
_YES_OR_NO = ("Yes", "No")
_NO_KIND = word_set(
    "a an the this that my our your one some any another of for about bank refund waive reverse"
)


@dataclass(frozen=True)
class FormField:
    detail: Detail[Any]
    options: Sequence[str] = ()
    """For an account: the types that will do, or none for any."""
    of_accounts: bool = False

    @property
    def label(self) -> str:
        return capitalized(in_words(self.detail.name))

    async def answer(self, errand: Errand) -> str:
        """As staff read it."""
        if self.of_accounts:
            return await self._accounts(errand)
        match value := await errand.need(self.detail, suggest=self.options):
            case date():
                return errand.say.full_day(value)
            case Decimal():
                return errand.say.money(value, _currency(errand))
        return str(value)

    async def _accounts(self, errand: Errand) -> str:
        accounts = await errand.bank.accounts()
        fitting = [each for each in accounts if each.account_type in self.options or not self.options]
        if not fitting:
            raise BankRefused(
                "no_such_account",
                f"That is only for a {listed(map(in_words, self.options), 'or')} account, and I see none.",
            )
        labels = [*map(account_label, fitting)]
        named = await errand.get(self.detail)
        chosen: list[Account] = named or (
            fitting if len(fitting) == 1 else await errand.need(self.detail, suggest=labels)
        )
        if any(each not in fitting for each in chosen):
            raise refuse(self.detail, f"It can be for {listed(labels, 'or')}.", suggest=labels)
        return listed(map(account_label, chosen))


def questions_of(declared: Sequence[RequestField]) -> list[FormField]:
    if [each.type for each in declared] == ["text"]:
        return [FormField(_or_as_first_told(_question(declared[0], True).detail))]
    return [_question(each, [other.type for other in declared].count(each.type) == 1) for each in declared]


def _or_as_first_told(detail: Detail[str]) -> Detail[str]:
    """Someone who began with their whole story isn't asked for it again."""

    async def read(heard: Hearing[str]) -> str | Doubt | None:
        said = bare(heard.meaning.gist).split()
        is_enough = len(heard.meaning.gist.split()) >= _STORY_WORDS or _says_which(said, detail.question)
        is_a_story = heard.words is heard.errand.words[0] and is_enough
        return await detail.read(
            replace(heard, asked=True) if is_a_story and "name" not in detail.question else heard
        )

    return replace(detail, read=read)


def _says_which(said: Sequence[str], question: str) -> bool:
    """ "My overdraft fee" answers "Which fee…?", and "a fee" doesn't."""
    nouns = [noun for word, noun in pairwise(bare(question).split()[:2]) if word == "which"]
    return any(noun in nouns and word not in _NO_KIND for word, noun in pairwise(said))


def _question(field: RequestField, is_the_only_one: bool) -> FormField:
    """With two fields of a type, a value that wasn't asked for could be meant for either."""
    detail, options = _detail(field), _YES_OR_NO if field.type == "yes_no" else list(field.options)
    unasked = field.type == "choice" or (is_the_only_one and field.type != "yes_no")
    return FormField(
        replace(detail, read=_correctable(detail, unasked=unasked)), options, field.type == "account"
    )


def _detail(field: RequestField) -> Detail[Any]:
    name, question = field.name, field.question
    match field.type:
        case "choice" | "yes_no":
            return fields.choice(name, question, field.options or _YES_OR_NO)
        case "number":
            return fields.whole_number(name, question, field.least, field.most, unit=name.split("_")[-1])
        case "date":
            return fields.future_day(name, question)
        case "phone" | "email":
            return fields.contact(name, question, field.type)
        case "time":
            return Detail(name, question, question, _read_time)
        case "amount":
            return Detail(name, question, question, _read_amount)
        case "account":
            return Detail(name, question, question, _read_account)
    return fields.free_text(name, question, longest=_LONGEST_TEXT)


def _correctable(detail: Detail[Any], *, unasked: bool) -> Callable[[Hearing[Any]], Awaitable[Any]]:
    """A field that is named with no new value, as in "the date is wrong", is asked for again."""
    label = {word for word in detail.name.split("_") if len(word) > 2} - {"you", "your", "and", "what", "who"}

    async def read(heard: Hearing[Any]) -> Any:
        # A choice's word, or any number, may be part of the answer to another question.
        is_free = not heard.words.asked or heard.meaning.has("corrects") or detail.read is _read_time
        is_named = heard.known is not None and is_free and not label.isdisjoint(bare(heard.text).split())
        reading = await detail.read(heard) if heard.asked or (unasked and is_free) or is_named else None
        if (
            isinstance(reading, Doubt)
            and heard.known is None
            and not (heard.asked or detail.read is _read_account)
        ):
            return None  # its own question is clearer, when its turn comes
        return Doubt("Okay.") if reading is None and is_named and not heard.asked else reading

    return read


def _currency(errand: Errand) -> str:
    territory = country_of(errand.say.tenant.locale)
    return errand.bank.currency or [*get_territory_currencies(territory), "USD"][0]


async def _read_amount(heard: Hearing[Decimal]) -> Decimal | Doubt | None:
    if not (heard.asked or heard.meaning.named("amount")):
        return None
    text, currency = heard.text if heard.asked else heard.meaning.keeping("amount"), _currency(heard.errand)
    amount = read_amount(redact(text), currency=currency, expected=heard.asked)
    if isinstance(amount, Unresolved):
        return doubt(amount, lambda choice: heard.errand.say.money(choice, currency))
    return amount


async def _read_time(heard: Hearing[str]) -> str | None:
    return read_time_of_day(heard.meaning.gist or heard.text, expected=heard.asked)


async def _read_visitors_name(heard: Hearing[str]) -> str | Doubt | None:
    if not heard.asked:
        return None
    names = [] if is_only_a_name(heard.text) else heard.meaning.named("subject", "to")
    name = (names[-1] if names else heard.text).strip(" .!")
    unusual = [*filter(may_hold_a_name, words := name.split())]
    is_a_name = 0 < len(words) <= min(_LONGEST_NAME, 2 * len(unusual) + 2) and redact(name) == name
    is_a_name = is_a_name and bool(unusual or name.istitle())
    return name if is_a_name else Doubt("I need just your name.")


async def _read_account(heard: Hearing[list[Account]]) -> list[Account] | Doubt | None:
    if not heard.asked and (heard.words.asked or heard.meaning.named("to")):
        return None
    return await ACCOUNTS.read(heard)


VISITORS_QUESTIONS = [
    FormField(replace(detail, read=_correctable(detail, unasked=True)))
    for detail in (
        Detail("your_name", "The visitor's name", "What's your name?", _read_visitors_name, open_ended=True),
        fields.contact(
            "reach_you_at", "Which phone number or e-mail address can they reach you at?", "email", "phone"
        ),
    )
]
"""Staff have no other way to know who a visitor is."""
