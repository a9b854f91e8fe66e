"""The Bank API's messages: what the simulator serves and a real bank's adapter implements."""

from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from core.bank_values import Currency, Day, Figure, Lenient, Moment, Text, one_of
from core.bank_values import Line as Line
from core.bank_values import Money as Money
from core.bank_values import TimeZone as TimeZone
from core.replies import Wire

Feature = Literal[
    "profile", "pending", "payees", "cards", "statements", "one_time_codes", "transfers", "payments",
    "payment_schedules", "autopay", "disputes", "profile_changes", "payee_changes", "stop_payments",
    "travel_notices",
]  # fmt: skip
"""What an adapter can do beyond sign-in, accounts and transactions."""
AccountType = Literal["checking", "savings", "credit_card", "loan", "certificate"]
TransactionStatus = Literal["posted", "pending", "declined"]
DeclineReason = Literal[
    "insufficient_funds", "over_credit_limit", "over_daily_limit", "card_frozen", "card_expired",
    "card_not_activated", "wrong_pin", "wrong_details", "suspected_fraud",
]  # fmt: skip
Frequency = Literal["once", "weekly", "biweekly", "monthly"]
"""`biweekly` is every two weeks."""
AmountRule = Literal["minimum", "statement_balance"]
ReplacementReason = Literal["lost", "stolen", "damaged"]
Channel = Literal["phone", "email"]
DisputeReason = Literal["fraud", "duplicate", "wrong_amount", "not_received", "other"]
PaymentStatus = Literal["scheduled", "paid", "failed", "cancelled"]
CardType = Literal["debit", "credit"]
CardStatus = Literal["active", "frozen", "cancelled", "expired"]
DisputeStatus = Literal["open", "upheld", "rejected", "closed"]


class Error(Wire):
    error: str
    """What went wrong, in a sentence."""
    code: str = "refused"
    """The same for programs: `insufficient_funds`, `unknown_recipient` and so on."""


class Health(Wire):
    status: Literal["ok"] = "ok"


class Features(Lenient):
    features: list[Annotated[Feature | str, one_of(Feature)]]
    """Names that the gateway doesn't know are passed over."""


class Login(Wire):
    account_number: Line
    online_code: Line


class Assertion(Wire):
    assertion: str = Field(max_length=16_384)
    """A JWT from the bank's single sign-on, whose `sub` is one of the customer's account numbers."""


class Token(Lenient):
    token: str
    customer_id: Text | None = None
    """For an adapter without a profile: the same whichever account the customer signed in with."""
    first_name: str = ""
    """For an adapter without a profile."""


class NewOneTimeCode(Wire):
    channel: Channel | None = None
    """Unset, the bank chooses."""


class OneTimeCode(Lenient):
    """A code that is on its way to the phone or e-mail on file. The code itself is never in an answer."""

    id: str
    channel: Channel
    hint: str = Field(max_length=60)
    """Enough for the customer to know where it went: the phone's last digits, or the e-mail's domain."""
    digits: int = Field(ge=4, le=10)
    expires_in_seconds: int = Field(gt=0, le=3600)


class Attempt(Wire):
    code: str = Field(pattern=r"^[0-9]{4,10}$")


class Verdict(Wire):
    result: Literal["passed", "wrong", "expired"]
    """`expired` also when it has been used, replaced or tried too often."""
    attempts_left: int = Field(0, ge=0)
    """After a wrong one."""


class Balance(Lenient):
    account_number: Text
    balance: Figure
    """Of posted transactions. Below zero when the customer owes it, as on a credit card or loan."""
    currency: Currency


class PaymentDue(Lenient):
    date: Day
    minimum: Figure
    """What is still to be paid by that day: a card's minimum, or a loan's instalment."""
    statement_balance: Figure | None = None
    """What is still unpaid of a card's last statement."""


class Account(Balance):
    id: Text
    account_type: Annotated[AccountType | str, one_of(AccountType)] = "account"
    """Any other type is shown under that name, and money leaves it only if the customer names it."""
    credit_limit: Figure | None = None
    primary: bool = False
    """Whether the customer signed in with this account."""
    available_balance: Figure | None = None
    """The balance less pending debits and holds."""
    nickname: Text | None = None
    routing_number: Text | None = None
    interest_rate: Figure | None = None
    """Percent a year."""
    payment_due: PaymentDue | None = None
    payoff_amount: Figure | None = None
    """What closes a loan today."""
    maturity_date: Day | None = None
    """When a certificate matures, or a loan's last payment is due."""

    @property
    def is_a_debt(self) -> bool:
        return self.account_type in ("credit_card", "loan")

    @property
    def available(self) -> Decimal:
        return self.balance if self.available_balance is None else self.available_balance

    @property
    def credit_left(self) -> Decimal | None:
        limit = self.credit_limit
        return max(limit + min(self.available, Decimal(0)), Decimal(0)) if limit else None

    @property
    def is_everyday(self) -> bool:
        """Whether its balance is known to be money that the customer can spend."""
        return self.account_type in ("checking", "savings")


class Accounts(Wire):
    accounts: list[Account]


class Transaction(Lenient):
    id: Text
    account_id: Text
    transaction_date: Moment
    transaction_type: Text = "other"
    """`purchase`, `payment`, `transfer`, `deposit`, `fee`, `interest`, `opening` and so on."""
    description: Text = "(no description)"
    """The merchant, or who was paid."""
    category: Text = "other"
    """`internal_transfer` and `opening_balance` are neither spending nor income."""
    amount: Figure
    """Below zero for money going out."""
    balance_after: Figure | None = None
    currency: Currency
    status: Annotated[TransactionStatus, one_of(TransactionStatus)] = "posted"
    """Only `posted` ones count in a balance or a total."""
    decline_reason: Annotated[DeclineReason | str, one_of(DeclineReason)] | None = None
    """Any other is said to the customer as it is written."""
    check_number: Text | None = None


class Transactions(Wire):
    transactions: list[Transaction]
    """Newest first."""
    next_cursor: str | None = None
    """Pass it as `cursor` for the next page."""


class Payee(Lenient):
    id: Text
    name: Text


class Payees(Wire):
    payees: list[Payee]


class NewPayee(Wire):
    name: Line
    account_number: Line
    """The customer's account with a biller, or a person's at their bank."""
    routing_number: Line | None = None
    """Of a person's bank."""


class NewTransfer(Wire):
    from_account_id: Line | None = None
    """Unset, the account signed in with."""
    recipient: Line
    """An own account's id, number or type, or a saved payee's id or name."""
    amount: Money


class Transfer(Lenient):
    id: str
    reference: str
    from_account_id: str
    recipient: str
    """As it is named in the transaction's description."""
    amount: Figure
    currency: Currency
    balance_after: Figure
    """Of the account that the money left."""


class NewPayment(NewTransfer):
    due_date: date | None = None
    """The day of the first payment. Unset or today, it is made at once."""
    frequency: Frequency = "once"
    time_zone: TimeZone = ZoneInfo("UTC")
    """Decides when a day begins."""
    end_date: date | None = None
    """No payment is made after this day."""


class NewAutopay(Wire):
    """Pays a card or loan on each due date."""

    from_account_id: Line
    account_id: Line
    amount_rule: AmountRule
    time_zone: TimeZone = ZoneInfo("UTC")


class PaymentChange(Wire):
    """Fields that are left out stay as they are."""

    amount: Money | None = None
    due_date: date | None = None
    """Of the next payment. The later ones follow from it."""
    frequency: Frequency | None = None
    end_date: date | None = None


class Skip(Wire):
    due_date: date
    """Of the one payment to leave out."""


class Payment(Lenient):
    id: Text
    reference: str = ""
    from_account_id: Text
    recipient: Text
    amount: Figure
    currency: Currency
    frequency: Annotated[Frequency | str, one_of(Frequency)]
    status: Annotated[PaymentStatus | str, one_of(PaymentStatus)]
    """A repeating payment stays `scheduled` until it ends or is cancelled."""
    due_date: Day
    """While `scheduled`, the day of the next payment."""
    last_paid_on: Day | None = None
    last_failed_on: Day | None = None
    """When it last fell due and the account was short."""
    end_date: Day | None = None
    day_of_month: int | None = Field(None, ge=1, le=31)
    """Of a monthly payment, where `due_date` may fall earlier because its month is short."""
    skipped_dates: list[Day] = []
    """Later days on which it is left out."""
    to_account_id: Text | None = None
    """Set when it goes to one of the customer's own accounts."""
    amount_rule: Annotated[AmountRule | str, one_of(AmountRule)] | None = None
    """Set for an autopay, whose `amount` is what it would pay as things stand."""


class Payments(Wire):
    payments: list[Payment]
    """Soonest first."""


class Card(Lenient):
    id: Text
    account_id: str = ""
    card_type: Annotated[CardType | str, one_of(CardType)] = "bank"
    last_four: Annotated[Text, AfterValidator(lambda digits: digits[-4:].zfill(4))]
    status: Annotated[CardStatus | str, one_of(CardStatus)] = "unknown"
    """Only an `active` card is offered for freezing."""
    arrives_by: Day | None = None
    """Of a card that was sent lately."""


class Cards(Wire):
    cards: list[Card]
    """Without those that were cancelled."""


class NewReplacement(Wire):
    reason: ReplacementReason


class Replacement(Lenient):
    reference: str
    card: Card
    """The new card. The old one is cancelled."""
    arrives_by: Day


class NewDispute(Wire):
    transaction_id: Line | None = None
    """May be left out of a report of fraud."""
    reason: DisputeReason

    @model_validator(mode="after")
    def _names_a_charge(self) -> Self:
        if self.transaction_id is None and self.reason != "fraud":
            raise ValueError("only a report of fraud may leave out transaction_id")
        return self


class Dispute(Lenient):
    id: str = ""
    reference: Text
    transaction_id: Text | None = None
    reason: Annotated[DisputeReason | str, one_of(DisputeReason)] = "other"
    answer_by: Day | None = None
    status: Annotated[DisputeStatus | str, one_of(DisputeStatus)] | None = None
    """`upheld` is in the customer's favor. Unset, the banker doesn't say whether it is open."""


class Disputes(Wire):
    disputes: list[Dispute]


class Statement(Lenient):
    id: Text
    account_id: Text
    kind: Annotated[Literal["statement", "tax_form"] | str, one_of(Literal["statement", "tax_form"])] = (
        "statement"
    )
    start_date: Day
    end_date: Day
    """Both days count."""


class Statements(Wire):
    statements: list[Statement]
    """Newest first."""


class NewStopPayment(Wire):
    account_id: Line
    check_number: Line


class StopPayment(Lenient):
    reference: Text
    account_id: Text
    check_number: Text
    expires_on: Day | None = None


class StopPayments(Wire):
    stop_payments: list[StopPayment]
    """Those in force."""
    fee: Figure | None = None
    """What the next one would cost this customer, in the account's currency."""


class NewTravelNotice(Wire):
    destinations: list[Line] = Field(min_length=1, max_length=10)
    """In the customer's words."""
    start_date: date
    end_date: date


class TravelNotice(Lenient):
    """It holds for all of the customer's cards."""

    id: Text
    destinations: list[Text] = Field(min_length=1)
    start_date: Day
    end_date: Day


class TravelNotices(Wire):
    travel_notices: list[TravelNotice]
    """Those that haven't ended."""


class ProfileChange(Wire):
    """Fields that are left out stay as they are; null clears one."""

    address_line1: Line | None = None
    address_line2: Line | None = None
    city: Line | None = None
    state: Line | None = None
    postal_code: Line | None = None
    phone: Line | None = None
    email: Line | None = None


class Profile(ProfileChange, Lenient):
    """Who the customer is, and how to reach them."""

    id: str
    """The same whichever account the customer signed in with."""
    first_name: str = ""
    last_name: str = ""
    address_changed_at: Moment | None = None
    """When the postal address last changed, in any channel. No new card is sent to a recent one."""

    @field_validator(*ProfileChange.model_fields, mode="before")
    @classmethod
    def _on_one_line(cls, value: object) -> object:
        return " ".join(value.split()) or None if isinstance(value, str) else value

    @field_validator("address_changed_at", mode="wrap")
    @classmethod
    def _unreadable_is_never_old(cls, value: object, read: ValidatorFunctionWrapHandler) -> object:
        if str(value).startswith("0001-01-01"):  # .NET's and Go's "never"
            return None
        with suppress(ValidationError):
            return read(value or None)
        return datetime(9000, 1, 1, tzinfo=UTC)


class Operation(Wire):
    """What became of a call that changes something."""

    idempotency_key: str
    status: Literal["completed", "refused", "processing"]
    result: dict[str, Any] = {}
    """The body that the call was answered with: an Error when it was refused."""
