"""The Bank API's routes behind the sign-in."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import TypeAlias
from urllib.parse import quote

from pydantic import BaseModel

from core import bank_api as api
from core.tenants import Tenant
from orchestrator.bank.errors import BankRefused, BankUnavailable
from orchestrator.bank.features import discover
from orchestrator.bank.history import History
from orchestrator.bank.responses import Body, Response
from orchestrator.bank.rows import Rows, read_rows

Route: TypeAlias = str | tuple[str, ...]
"""Below /api. The parts of a tuple are escaped, so they may hold ids and a customer's words."""


@dataclass(frozen=True)
class CustomerBank:
    """The bank as one signed-in customer sees it. Each change takes an idempotency key first."""

    _send: Callable[..., Awaitable[Response]] = field(repr=False)
    _tenant: Tenant

    async def logout(self) -> None:
        await self._send("POST", "logout")

    async def profile(self) -> api.Profile:
        return (await self._send("GET", "customer/profile")).read(api.Profile, self._tenant.time_zone)

    async def accounts(self) -> Rows[api.Account]:
        """The one signed in with comes first."""
        accounts = await self._rows("accounts", api.Account, "accounts")
        if accounts.unreadable and not accounts:
            raise BankUnavailable("None of the accounts can be read.")
        accounts.sort(key=lambda account: not account.primary)
        return accounts

    async def payees(self) -> Rows[api.Payee]:
        return await self._rows("payees", api.Payee, "saved payees")

    async def cards(self) -> Rows[api.Card]:
        cards = await self._rows("cards", api.Card, "cards")
        cards[:] = [card for card in cards if card.status != "cancelled"]
        return cards

    async def disputes(self) -> Rows[api.Dispute]:
        return await self._rows("disputes", api.Dispute, "disputes")

    async def scheduled_payments(self) -> Rows[api.Payment]:
        payments = await self._rows("payments", api.Payment, "scheduled payments", {"status": "scheduled"})
        payments[:] = [each for each in payments if each.status not in ("paid", "failed", "cancelled")]
        return payments

    async def statements(self) -> Rows[api.Statement]:
        return await self._rows("statements", api.Statement, "statements")

    async def statement_file(self, statement_id: str) -> bytes:
        """A PDF. Raises MissingRoute also if this customer has no such statement."""
        return (await self._send("GET", _joined(("statements", statement_id, "file")))).pdf()

    async def travel_notices(self) -> Rows[api.TravelNotice]:
        return await self._rows("travel-notices", api.TravelNotice, "travel notices")

    async def features(self) -> frozenset[api.Feature]:
        return await discover(self._send)

    async def page_of_transactions(self, query: Mapping[str, str]) -> Rows[api.Transaction]:
        return await self._rows("transactions", api.Transaction, "transactions", query)

    async def transactions(
        self,
        *,
        account_id: str | None = None,
        start: date | None = None,
        end: date | None = None,
        limit: int | None = None,
    ) -> list[api.Transaction]:
        """Posted ones, newest first. Raises BankRefused rather than leave any out unasked."""
        history = History(self.page_of_transactions, self._tenant.time_zone, account_id, start, end)
        found = await history.take(limit)
        if history.unreadable:
            raise BankRefused("unreadable_transactions", "I couldn't read some of your transactions.")
        return found

    async def transfer(
        self, key: str, from_account_id: str | None, recipient: str, amount: Decimal
    ) -> api.Transfer:
        transfer = api.NewTransfer(from_account_id=from_account_id, recipient=recipient, amount=amount)
        return await self.change(key, "transfers", api.Transfer, transfer)

    async def pay(
        self,
        key: str,
        from_account_id: str | None,
        recipient: str,
        amount: Decimal,
        due_date: date | None = None,
        frequency: api.Frequency = "once",
        end_date: date | None = None,
    ) -> api.Payment:
        payment = api.NewPayment(
            from_account_id=from_account_id,
            recipient=recipient,
            amount=amount,
            due_date=due_date,
            frequency=frequency,
            time_zone=self._tenant.time_zone,
        )
        ending = payment.model_copy(update={"end_date": end_date}) if end_date else payment
        return await self.change(key, "payments", api.Payment, ending)

    async def cancel_payment(self, key: str, payment_id: str) -> api.Payment:
        return await self.change(key, ("payments", payment_id, "cancel"), api.Payment)

    async def freeze_card(self, key: str, card_id: str) -> api.Card:
        return await self.change(key, ("cards", card_id, "freeze"), api.Card)

    async def unfreeze_card(self, key: str, card_id: str) -> api.Card:
        return await self.change(key, ("cards", card_id, "unfreeze"), api.Card)

    async def replace_card(self, key: str, card_id: str, reason: api.ReplacementReason) -> api.Replacement:
        replacement = api.NewReplacement(reason=reason)
        return await self.change(key, ("cards", card_id, "replace"), api.Replacement, replacement)

    async def dispute(self, key: str, transaction_id: str | None, reason: api.DisputeReason) -> api.Dispute:
        dispute = api.NewDispute(transaction_id=transaction_id, reason=reason)
        return await self.change(key, "disputes", api.Dispute, dispute)

    async def update_profile(self, key: str, change: api.ProfileChange) -> api.Profile:
        return await self.change(key, "customer/profile", api.Profile, change, method="PUT")

    async def operation(self, key: str) -> api.Operation | None:
        """None: the bank itself says that it has not seen this key, though a delayed call may yet arrive."""
        response = await self._send("GET", f"operations/{_segment(key)}")
        return None if response.status == 404 and response.error else response.read(api.Operation)

    async def send_one_time_code(self, channel: api.Channel | None = None) -> api.OneTimeCode:
        """Raises CodeLocked after too many, and BankRefused if the customer can't be reached that way."""
        response = await self._send("POST", "one-time-codes", body=api.NewOneTimeCode(channel=channel))
        response.raise_if_locked()
        return response.read(api.OneTimeCode)

    async def check_one_time_code(self, code_id: str, code: str) -> api.Verdict:
        """Raises CodeLocked after too many wrong ones."""
        path = f"one-time-codes/{_segment(code_id)}/check"
        response = await self._send("POST", path, body=api.Attempt(code=code))
        response.raise_if_locked()
        return response.read(api.Verdict)

    async def read(self, path: Route, answer: type[Body], query: Mapping[str, str] | None = None) -> Body:
        """From any route of the bank's, also one of its own."""
        return (await self._send("GET", _joined(path), query=query)).read(answer, self._tenant.time_zone)

    async def change(
        self,
        key: str,
        path: Route,
        receipt: type[Body],
        body: BaseModel | Mapping[str, object] | None = None,
        method: str = "POST",
    ) -> Body:
        """At any route of the bank's, also one of its own. The bank runs it once for its `key`."""
        if not key:
            raise ValueError("A change needs the idempotency key that `place` was given.")
        return (await self._send(method, _joined(path), key=key, body=body)).receipt(receipt)

    async def _rows(
        self, path: str, row: type[Body], noun: str, query: Mapping[str, str] | None = None
    ) -> Rows[Body]:
        response = await self._send("GET", path, query=query)
        return await read_rows(response, path.replace("-", "_"), row, noun, self._tenant.time_zone)


def _segment(value: str) -> str:
    return quote(value, safe="")


def _joined(path: Route) -> str:
    return (
        path.removeprefix("/").removeprefix("api/")
        if isinstance(path, str)
        else "/".join(map(_segment, path))
    )
