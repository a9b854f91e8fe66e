"""Moves money to an own account or a saved payee."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal
from uuid import uuid4

from bank_sim import bills, ledger
from bank_sim.payees import payees
from bank_sim.visit import Refusal, Visit, new_reference
from core.bank_api import Account, NewTransfer, Payee, Transfer


@dataclass(frozen=True)
class Route:
    source: Account
    recipient: Account | Payee


@dataclass(frozen=True)
class Move(Route):
    amount: Decimal


def name_of(party: Account | Payee) -> str:
    return party.name if isinstance(party, Payee) else ledger.name_of(party)


async def transfer(visit: Visit, order: NewTransfer) -> Transfer:
    move = await plan(visit, order)
    return Transfer(
        id=str(uuid4()),
        reference=new_reference("T"),
        from_account_id=move.source.id,
        recipient=name_of(move.recipient),
        amount=move.amount,
        currency=move.source.currency,
        balance_after=await carry_out(visit, move, "transfer"),
    )


async def plan(visit: Visit, order: NewTransfer) -> Move:
    """Checks everything but the funds, which count only when the money moves."""
    own = await ledger.accounts(visit)
    source = ledger.pick(own, order.from_account_id)
    recipient = _find_recipient(order.recipient, [*own, *await payees(visit)])
    if order.amount <= 0:
        raise Refusal(422, "invalid_amount", "The amount must be above zero.")
    check_route(Route(source, recipient))
    if (loan := _as_loan(recipient)) and order.amount > bills.owed(loan):
        raise Refusal(422, "above_payoff", "That is more than it takes to pay the loan off.")
    return Move(source, recipient, order.amount)


def check_route(route: Route) -> None:
    source, recipient = route.source, route.recipient
    if not source.is_everyday:
        kind = source.account_type
        raise Refusal(422, f"not_from_{kind}", f"Money can't be sent from a {kind.replace('_', ' ')}.")
    if recipient.id == source.id:
        raise Refusal(422, "same_account", "That is the account the money would come from.")
    if isinstance(recipient, Account) and recipient.account_type == "certificate":
        raise Refusal(422, "not_to_certificate", "Money can't be added to a certificate.")
    if isinstance(recipient, Account) and recipient.currency != source.currency:
        raise Refusal(422, "currency_mismatch", "Those accounts are in different currencies.")


async def carry_out(visit: Visit, move: Move, kind: Literal["transfer", "payment"]) -> Decimal:
    """Returns the balance that the source is left with."""
    if isinstance(move.recipient, Account):
        category = "internal_transfer"
        account = await _with_accrued_interest(visit, move.recipient, move.amount)
        arrival = f"{kind.title()} from {name_of(move.source)}"
        await ledger.post(visit, account, move.amount, kind, arrival, category)
        if account.is_a_debt:
            await bills.lower(visit, account, move.amount)
    else:
        category = "bills" if kind == "payment" else "transfer"
    departure = f"{kind.title()} to {name_of(move.recipient)}"
    return await ledger.withdraw(visit, move.source, move.amount, kind, departure, category)


async def _with_accrued_interest(visit: Visit, account: Account, paid: Decimal) -> Account:
    """What a loan's payoff has beyond its balance is interest, so paying it leaves no credit."""
    if not _as_loan(account) or (interest := account.balance + paid) <= 0:
        return account
    balance = await ledger.post(visit, account, -interest, "interest", "Interest charged", "interest")
    return account.model_copy(update={"balance": balance})


def _as_loan(party: Account | Payee) -> Account | None:
    return party if isinstance(party, Account) and party.account_type == "loan" else None


def _find_recipient(wanted: str, parties: list[Account | Payee]) -> Account | Payee:
    def known_as(party: Account | Payee) -> set[str]:
        if isinstance(party, Payee):
            return {party.id, party.name.casefold()}
        return {party.id, party.account_number, party.account_type, party.account_type.replace("_", " ")}

    match [party for party in parties if wanted.casefold() in known_as(party)]:
        case [only]:
            return only
        case []:
            raise Refusal(422, "unknown_recipient", "That is neither an own account nor a saved payee.")
        case _:
            raise Refusal(422, "ambiguous_recipient", "More than one recipient goes by that name.")
