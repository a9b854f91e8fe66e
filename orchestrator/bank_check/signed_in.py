"""What an adapter tells a test customer."""

from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import pairwise
from uuid import uuid4

from pydantic import BaseModel

from core import bank_api as api
from orchestrator.bank import BankRefused, BankUnavailable, CustomerBank, MissingRoute
from orchestrator.bank.features import Send
from orchestrator.bank.odd_values import odd_values
from orchestrator.bank.rows import Listing
from orchestrator.bank_check.authentication import turned_away
from orchestrator.bank_check.catalogue import OFFERS, PENDING
from orchestrator.bank_check.findings import Check, Note

_PROFILE = "customer/profile"
# Each route's rows, and the feature that reads them.
_READS: dict[str, tuple[type[BaseModel], api.Feature | None]] = {
    "accounts": (api.Account, None),
    "transactions": (api.Transaction, None),
    _PROFILE: (api.Profile, "profile"),
    "statements": (api.Statement, "statements"),
    "payees": (api.Payee, "payees"),
    "cards": (api.Card, "cards"),
    "payments": (api.Payment, "payments"),
    "disputes": (api.Dispute, "disputes"),
    "stop-payments": (api.StopPayment, "stop_payments"),
    "travel-notices": (api.TravelNotice, "travel_notices"),
}
_QUERIES = {"transactions": {"account_id": "all", "limit": "100"}, "payments": {"status": "scheduled"}}
_UNPOSTED = {"status": "pending,declined"}


@dataclass(frozen=True)
class CustomerChecks:
    bank: CustomerBank
    send: Send
    token: api.Token
    features: set[api.Feature]

    def checks(self) -> dict[str, Check]:
        reads: dict[str, Check] = {
            f"GET /api/{path}": partial(self.odd_fields, path)
            for path, (_, feature) in _READS.items()
            if not feature or feature in self.features
        }
        of_features: list[tuple[api.Feature, str, Check]] = [
            ("pending", PENDING, self.unposted),
            ("statements", "A statement's file is a PDF", self.statement),
            ("one_time_codes", "A one-time code that was never sent is refused", self.checks_codes),
            ("transfers", "A refused transfer is remembered under its key", self.remembers),
        ]
        changes = any(OFFERS[feature].changes for feature in self.features)
        return {
            "The sign-in says who the customer is": self.identifies,
            **reads,
            "Transactions come newest first, and any balance_after adds up": self.ledger,
            **({"An unused key has no outcome": self.knows_no_key} if changes else {}),
            **{name: check for feature, name, check in of_features if feature in self.features},
            "POST /api/logout ends the token": self.signs_out,
        }

    async def identifies(self) -> Note | None:
        if self.token.customer_id or "profile" in self.features:
            return None
        return Note(
            "The sign-in has no customer_id",
            "A customer is then known by their set of accounts. Whoever opens or "
            "closes one counts as someone else, and two who share all of theirs count as one.",
        )

    async def odd_fields(self, path: str, query: dict[str, str] | None = None) -> list[str]:
        """One line for each field that has an odd value in any row."""
        try:
            listing = (await self.send("GET", path, query=_QUERIES.get(path, {}) | (query or {}))).read(
                Listing
            )
        except MissingRoute:
            return ["The route is missing, and every adapter needs it."]
        rows = [listing.model_extra] if path == _PROFILE else listing.rows(path.replace("-", "_"))
        faults = dict(fault for row in rows for fault in odd_values(_READS[path][0], row))
        return [f"{name} {fault}" for name, fault in faults.items()]

    async def unposted(self) -> list[str]:
        rows = await self.bank.page_of_transactions(_QUERIES["transactions"] | _UNPOSTED)
        faults = await self.odd_fields("transactions", _UNPOSTED)
        if any(row.status == "posted" for row in rows):
            faults.append(
                "It gave posted ones. If status is ignored, customers hear that nothing is pending."
            )
        return faults

    async def ledger(self) -> str | None:
        for account in await self.bank.accounts():
            entries = await self.bank.transactions(account_id=account.id, limit=100)
            if fault := _ledger_fault(account, entries):
                return f"In the account ending {account.account_number[-4:]}, {fault}."
        return None

    async def statement(self) -> Note | str | None:
        if not (statements := await self.bank.statements()):
            return Note("Statements' files weren't checked", "The test customer has none.")
        try:
            await self.bank.statement_file(statements[0].id)
        except MissingRoute:
            return "The newest one's file wasn't found."
        return None

    async def checks_codes(self) -> str | None:
        """The route that sends one is left alone, since it would text the customer."""
        try:
            verdict = await self.bank.check_one_time_code(str(uuid4()), "000000")
        except BankRefused:
            return None
        return "It passed. Answer 404." if verdict.result == "passed" else None

    async def knows_no_key(self) -> str | None:
        try:
            return "It has one. Answer 404." if await self.bank.operation(str(uuid4())) else None
        except MissingRoute:
            return "/api/operations must answer it with a 404 that has both error and code."

    async def remembers(self) -> str | None:
        key = str(uuid4())
        try:
            await self.bank.transfer(key, None, f"nobody-{key}", Decimal(0))
        except BankRefused:
            outcome = await self.bank.operation(key)
            return None if outcome and outcome.status == "refused" else "/api/operations doesn't report it."
        return "A transfer of nothing to nobody was accepted."

    async def signs_out(self) -> Note | str | None:
        try:
            (await self.send("POST", "logout")).read(Listing)
        except MissingRoute:
            return Note("POST /api/logout is missing", "A token lasts until it lapses.")
        except BankUnavailable:
            pass  # its body is of no account
        return await turned_away(self.bank.accounts())


def _ledger_fault(account: api.Account, entries: list[api.Transaction]) -> str | None:
    if entries and entries[0].balance_after not in (None, account.balance):
        return "the newest balance_after is not the balance"
    for newer, older in pairwise(entries):
        if newer.transaction_date < older.transaction_date:
            return "an older transaction comes before a newer one"
        if older.balance_after is not None and newer.balance_after not in (
            None,
            older.balance_after + newer.amount,
        ):
            return "a balance_after doesn't follow from the one before"
    return None
