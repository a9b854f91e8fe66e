"""Where a row departs from the Bank API, and what the gateway makes of it. For whoever writes an adapter."""

import string
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any, Literal, get_args, get_origin

from pydantic import AwareDatetime, BaseModel, TypeAdapter, ValidationError

from core import bank_api as api

_AWARE = TypeAdapter(AwareDatetime)
_COSTS: dict[tuple[type[BaseModel], str], str] = {
    (api.Account, "account_type"): " The account is in no total, and money leaves it only if it is named.",
    (api.Card, "status"): " The card can't be frozen or unfrozen.",
    (api.Payment, "status"): " Nobody is told that their payments are covered.",
    (api.Payment, "frequency"): " Nobody is told that their payments are covered.",
    (api.Transaction, "description"): " Searches by merchant leave the row out.",
    (api.Transaction, "category"): " Searches by category leave the row out, and so may totals.",
    (api.Transaction, "transaction_type"): " Searches for purchases leave the row out.",
}
_OPTIONAL = {(api.Transaction, "status"), (api.Statement, "kind")}


def odd_values(model: type[BaseModel], row: Any) -> Iterator[tuple[str, str]]:
    """Each field's name, and what is wrong with it."""
    try:
        read = model.model_validate(row)
    except ValidationError as error:
        for fault in error.errors():
            name = str(fault["loc"][0]) if fault["loc"] else "A row"
            yield name, f"can't be read, so its row is left out. {fault['msg']}."
        return
    written = read.model_dump(mode="json")
    for name, field in model.model_fields.items():
        given, value = row.get(name), getattr(read, name)
        known = list(_known_values(field.annotation))
        if given is None:
            if value and (model, name) not in _OPTIONAL:
                yield name, f"is missing, and is taken as {value!r}.{_COSTS.get((model, name), '')}"
        elif name == "payment_due" and isinstance(given, dict):
            for part, problem in odd_values(api.PaymentDue, given):
                yield f"{name}.{part}", problem.replace("its row", name)
        elif value is None:
            yield name, f"is {given!r}, and is taken as left out."
        elif known and value not in known:
            cost = _COSTS.get((model, name), " It is said as it is written.")
            yield name, f"is {given!r}, which is none of {', '.join(known)}.{cost}"
        elif not _is_as_specified(given, value, written[name]):
            yield name, f"is {given!r}, and is taken as {written[name]!r}."
    if isinstance(read, api.Account):
        yield from _unlikely_terms(read)


def _unlikely_terms(account: api.Account) -> Iterator[tuple[str, str]]:
    """Values that can be read, but suggest that another system's meaning was kept."""
    bill = account.payment_due
    owed = {
        "payoff_amount": account.payoff_amount,
        "payment_due.minimum": bill and bill.minimum,
        "payment_due.statement_balance": bill and bill.statement_balance,
    }
    for name, figure in owed.items():
        if figure and figure < 0:
            yield name, "is below zero. Only a balance has that sign for what is owed."
    if account.is_a_debt and account.balance > 0 and (account.account_type == "loan" or any(owed.values())):
        yield "balance", "is above zero, so customers hear that they are in credit. A debt is below zero."
    if account.is_a_debt and account.balance <= 0 < account.available:
        yield "available_balance", "looks like the credit that is left. Give the balance less pending debits."
    routing_number = account.routing_number
    is_nine_digits = routing_number and len(routing_number) == 9 and not routing_number.strip(string.digits)
    if routing_number and account.currency == "USD" and not is_nine_digits:
        yield "routing_number", f"is {routing_number!r}, not nine digits, and is said as it is written."


def _known_values(annotation: object) -> Iterator[str]:
    for part in get_args(annotation):
        yield from [part] if get_origin(annotation) is Literal else _known_values(part)


def _is_as_specified(given: object, value: object, written: object) -> bool:
    if isinstance(value, Decimal):
        return isinstance(given, str)
    if isinstance(value, datetime):
        try:
            return isinstance(given, str) and _AWARE.validate_python(given) == value
        except ValidationError:
            return False
    return given == written
