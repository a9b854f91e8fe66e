from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.bank_api import Account
from orchestrator.tasks.kit.answer import Answer, Focus, table
from orchestrator.tasks.kit.caveats import loosely_named
from orchestrator.tasks.kit.details import ACCOUNTS
from orchestrator.tasks.kit.errand import Detail, Errand, Hearing
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.kit.wording import Wording, account_label, account_name, capitalized, listed
from orchestrator.understanding.labels import Mark

ROUTING_QUESTION = "What is the routing number?"
_USUAL_TOPICS = ("Routing number", "Account number", "Interest rate", "Credit limit")


class _Fact(NamedTuple):
    noun: str
    of: Callable[[Account, Wording], str | None]
    is_of_one: bool = False
    """Unless an account is named, it is told of the one signed in with, and not of all that have it."""


_FACTS: dict[Mark, _Fact] = {
    "routing": _Fact("routing number", lambda account, _: account.routing_number, is_of_one=True),
    "account_number": _Fact("account number", lambda account, _: account.account_number, is_of_one=True),
    "rate": _Fact(
        "interest rate",
        lambda account, _: (
            None if (rate := account.interest_rate) is None else f"{rate.normalize():f}% a year"
        ),
    ),
    "limit": _Fact(
        "credit limit",
        lambda account, say: say.money(limit, account.currency) if (limit := account.credit_limit) else None,
    ),
    "maturity": _Fact(
        "maturity date", lambda account, say: say.full_day(day) if (day := account.maturity_date) else None
    ),
}


async def _read_facts(heard: Hearing[list[_Fact]]) -> list[_Fact] | None:
    named = [fact for mark, fact in _FACTS.items() if heard.meaning.has(mark)]
    return named or [fact for fact in _FACTS.values() if fact.noun in heard.text.lower()] or None


FACTS = Detail(
    "topic",
    f"Any of: {', '.join(fact.noun for fact in _FACTS.values())}",
    "Would you like a routing or account number, a rate or a limit?",
    _read_facts,
)


@task("get an account's number, rate or limit", [FACTS, ACCOUNTS], part_of="profile")
async def account_details(errand: Errand) -> Answer:
    """Tells an account's routing and account number, interest rate, credit limit or maturity date."""
    accounts, say, named = await errand.bank.accounts(), errand.say, await errand.get(ACCOUNTS)
    asked = await (errand.get(FACTS) if named else errand.need(FACTS, suggest=_USUAL_TOPICS))
    sentences, rows, unseen = [await loosely_named(errand, "account")], list[list[str]](), list[_Fact]()
    for fact in asked or _FACTS.values():
        chosen = named or _usual(fact, accounts, say, is_asked_for=bool(asked))
        values = [(account, fact.of(account, say)) for account in chosen]
        # With its label beside it, even a short number is masked in the transcript.
        rows += [
            [account_label(each), f"{capitalized(fact.noun)} {value}"] for each, value in values if value
        ]
        told = [
            f"your {name} {fact.noun} is {value}"
            if fact.is_of_one
            else f"the {fact.noun} on your {name} is {value}"
            for account, value in values
            if value and (name := account_name(account, accounts))
        ]
        if told:
            sentences.append(f"{capitalized(listed(told))}.")
            lefts = [each.credit_left for each, value in values if value and fact is _FACTS["limit"]]
            if len(lefts) == 1 and lefts[0] is not None:
                sentences.append(f"You have {say.money(lefts[0], chosen[0].currency)} of it left.")
        elif asked:
            whose = listed((account_name(each, accounts) for each in chosen), "or") if chosen else "accounts"
            sentences.append(f"I can't see the {fact.noun} on your {whose}.")
            unseen.append(fact)
    return Answer(
        " ".join(filter(None, sentences)),
        cards=[table("Account details", ["Account", "Detail"], rows)] if rows else [],
        focus=Focus(account_name(named[0], accounts)) if named and not named[1:] else Focus(),
        look_up=_for_the_documents(unseen, named),
    )


def _usual(
    fact: _Fact, accounts: Sequence[Account], say: Wording, *, is_asked_for: bool
) -> Sequence[Account]:
    having = [account for account in accounts if fact.of(account, say)]
    return accounts[:1] if not is_asked_for else having[:1] if fact.is_of_one else having


def _for_the_documents(unseen: Sequence[_Fact], named: Sequence[Account] | None) -> str:
    """They have what is the same for all customers. A loan's or card's rate isn't."""
    if _FACTS["routing"] in unseen:
        return ROUTING_QUESTION
    if _FACTS["rate"] in unseen and named and named[0].is_everyday:
        return f"What is the interest rate on {named[0].account_type}?"
    return ""
