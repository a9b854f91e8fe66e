"""The `--bank-data` file: customers, their accounts and their histories."""

import json
from collections import Counter
from datetime import UTC, date, datetime
from decimal import Decimal
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from core.bank_api import AccountType, Frequency, Line, Money, ProfileChange, TransactionStatus
from core.errors import BankerError
from core.validation import describe_faults

_OTHER_NAMES = {"current": "checking", "credit": "credit_card", "credit card": "credit_card"}
_Digits = Annotated[str, Field(pattern=r"^[0-9]{3,34}$")]
_CheckNumber = Annotated[str, Field(pattern=r"^[0-9]{1,12}$", coerce_numbers_to_str=True)]
_Owed = Annotated[Money, Field(ge=0)]
_Day = Annotated[date, Field(ge=date(1900, 1, 1), le=date(9000, 1, 1))]
_Moment = Annotated[
    datetime,
    AfterValidator(lambda moment: moment if moment.tzinfo else moment.replace(tzinfo=UTC)),
    Field(ge=datetime(1900, 1, 1, tzinfo=UTC), le=datetime(9000, 1, 1, tzinfo=UTC)),
]


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class TransactionData(_Data):
    transaction_date: _Moment
    transaction_type: Line = "purchase"
    description: Line
    category: Line = "other"
    amount: Money
    status: TransactionStatus = "posted"
    decline_reason: Line | None = None
    check_number: _CheckNumber | None = None

    @field_validator("decline_reason")
    @classmethod
    def _only_if_declined(cls, reason: str | None, info: ValidationInfo) -> str | None:
        if reason and info.data.get("status", "declined") != "declined":
            raise ValueError('only a transaction whose status is "declined" has one')
        return reason


class PaymentDueData(_Data):
    date: _Day
    minimum: _Owed
    statement_balance: _Owed | None = None


class CardData(_Data):
    last_four: str = Field(pattern=r"^[0-9]{4}$")
    status: Literal["active", "frozen"] = "active"


class PaymentData(_Data):
    recipient: Line
    amount: Money
    due_date: date
    frequency: Frequency = "once"
    end_date: date | None = None

    @field_validator("end_date")
    @classmethod
    def _after_the_first(cls, end_date: date | None, info: ValidationInfo) -> date | None:
        if end_date and end_date < info.data.get("due_date", end_date):
            raise ValueError("it is before due_date")
        return end_date


class PayeeData(_Data):
    name: Line


class AccountData(_Data):
    account_number: _Digits
    account_type: Annotated[AccountType, BeforeValidator(lambda name: _OTHER_NAMES.get(str(name), name))]
    currency: str = Field("USD", pattern=r"^[A-Z]{3}$")
    balance: Money
    """The current one, of posted transactions."""
    credit_limit: Money | None = None
    nickname: Line | None = None
    routing_number: _Digits | None = None
    interest_rate: Decimal | None = Field(None, ge=0, lt=1000, decimal_places=6)
    """Percent a year."""
    payoff_amount: _Owed | None = None
    payment_due: PaymentDueData | None = None
    maturity_date: _Day | None = None
    transactions: list[TransactionData] = []
    cards: list[CardData] | None = None
    """Unset, a checking or credit card account gets one card."""
    scheduled_payments: list[PaymentData] = []

    def history(self) -> tuple[list[TransactionData], list[Decimal]]:
        """The posted transactions, oldest first, and the balances before the first and after each."""
        posted = (entry for entry in self.transactions if entry.status == "posted")
        entries = sorted(posted, key=lambda entry: entry.transaction_date)
        amounts = [entry.amount for entry in entries]
        return entries, list(accumulate(amounts, initial=self.balance - sum(amounts)))

    @field_validator("balance")
    @classmethod
    def _a_loan_is_owed(cls, balance: Decimal, info: ValidationInfo) -> Decimal:
        if balance > 0 and info.data.get("account_type") == "loan":
            raise ValueError("a loan's balance is below zero, since it is owed")
        return balance

    @field_validator("payoff_amount", "payment_due")
    @classmethod
    def _only_of_a_debt(cls, value: object, info: ValidationInfo) -> object:
        if value is not None and info.data.get("account_type", "loan") not in ("credit_card", "loan"):
            raise ValueError("only a credit card or loan has one")
        return value

    @model_validator(mode="after")
    def _balances_fit(self) -> Self:
        if max(map(abs, self.history()[1])) >= 10**10:
            raise ValueError("an earlier balance would have more than 10 digits")
        return self


class CustomerSeed(ProfileChange, _Data):
    first_name: Line
    last_name: Line
    online_code: _Digits
    address_changed_at: _Moment | None = None
    payees: list[PayeeData] = []
    accounts: list[AccountData] = Field(min_length=1)

    @model_validator(mode="after")
    def _payees_differ(self) -> Self:
        _refuse_repeats("payee", [payee.name.casefold() for payee in self.payees])
        return self


class _BankData(_Data):
    customers: list[CustomerSeed] = Field(min_length=1)

    @model_validator(mode="after")
    def _account_numbers_differ(self) -> Self:
        numbers = [account.account_number for customer in self.customers for account in customer.accounts]
        _refuse_repeats("account number", numbers)
        return self


def _refuse_repeats(kind: str, values: list[str]) -> None:
    for value, times in Counter(values).most_common(1):
        if times > 1:
            raise ValueError(f"the {kind} {value} is listed {times} times")


def read_bank_data(path: Path) -> list[CustomerSeed]:
    try:
        return _BankData.model_validate(json.loads(path.read_bytes(), parse_float=Decimal)).customers
    except OSError as error:
        raise BankerError(f"Can't read {path}: {error.strerror}.") from None
    except ValidationError as error:
        raise BankerError(f"{path} is not valid bank data. {describe_faults(error.errors())}") from None
    except UnicodeDecodeError:
        raise BankerError(f"{path} isn't UTF-8 or UTF-16 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise BankerError(f"{path} is not JSON: {error}") from None
