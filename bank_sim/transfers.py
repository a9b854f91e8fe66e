"""Moves money to an own account or a saved payee."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal
from uuid import uuid4

from bank_sim import ledger
from bank_sim.visit import Refusal, Visit, from_row, new_reference
from core.bank_api import Account, NewTransfer, Payee, Transfer


@dataclass(frozen=True)
class Move:
    source: Account
    recipient: Account | Payee
    amount: Decimal


def name_of(party: Account | Payee) -> str:
    if isinstance(party, Payee):
        return party.name
    return f"{party.account_type.replace('_', ' ')} ending {party.account_number[-4:]}"


async def payees(visit: Visit) -> list[Payee]:
    rows = await visit.db.fetch(
        "SELECT id, name FROM payees WHERE customer_id = $1 ORDER BY name", visit.customer_id
    )
    return [from_row(Payee, row) for row in rows]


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
    if source.account_type == "credit_card":
        raise Refusal(422, "not_from_credit_card", "Money can't be sent from a credit card.")
    if recipient.id == source.id:
        raise Refusal(422, "same_account", "That is the account the money would come from.")
    if isinstance(recipient, Account) and recipient.currency != source.currency:
        raise Refusal(422, "currency_mismatch", "Those accounts are in different currencies.")
    return Move(source, recipient, order.amount)


async def carry_out(visit: Visit, move: Move, kind: Literal["transfer", "payment"]) -> Decimal:
    """Returns the balance that the source is left with."""
    if isinstance(move.recipient, Account):
        category = "internal_transfer"
        arrival = f"{kind.title()} from {name_of(move.source)}"
        await ledger.post(visit, move.recipient, move.amount, kind, arrival, category)
    else:
        category = "bills" if kind == "payment" else "transfer"
    departure = f"{kind.title()} to {name_of(move.recipient)}"
    return await ledger.post(visit, move.source, -move.amount, kind, departure, category)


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
