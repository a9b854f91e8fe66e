"""The values in the Bank API's messages. What is sent is checked strictly, and what is read leniently."""

import re
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Annotated, Any, Self, get_args
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    PlainSerializer,
    StringConstraints,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from core.replies import Wire

_MONEY = r"^-?[0-9]{1,10}(\.[0-9]{1,2})?$"
_FIGURE = r"^-?[0-9]{1,15}(\.[0-9]+)?$"
_NO_CONTROL_CHARACTERS = r"^[^\x00-\x1f\x7f]*$"
_CENT, _ROUNDING_ERROR = Decimal("0.01"), Decimal("1e-9")
_OTHER_NAMES = {
    "current": "checking",
    "credit": "credit_card",
    "canceled": "cancelled",
    # FDX's
    "creditcard": "credit_card",
    "cd": "certificate",
    "authorization": "pending",
    "memo": "pending",
}


def _money(value: object) -> Decimal:
    text = f"{value.normalize():f}" if isinstance(value, Decimal) else value
    if not isinstance(text, str | int) or not re.fullmatch(_MONEY, str(text)):
        raise ValueError('money is a string with at most 10 digits and 2 decimals, such as "42.10"')
    return Decimal(text).quantize(_CENT)


def _in_cents_if_whole(amount: Decimal) -> Decimal:
    cents = amount.quantize(_CENT)
    return cents if abs(amount - cents) < _ROUNDING_ERROR else amount


def _zoned(moment: datetime, info: ValidationInfo) -> datetime:
    if not 1900 <= moment.year <= 9000:
        raise ValueError("the year is out of range")
    return moment if moment.tzinfo else moment.replace(tzinfo=info.context or UTC)


def one_of(literal: object) -> BeforeValidator:
    """Reads "Credit Card" as `credit_card`, and leaves an unknown name as the bank wrote it."""
    known = get_args(literal)

    def spelled(value: object) -> object:
        if not isinstance(value, str):
            return value
        name = re.sub(r"[ -]", "_", value.strip().lower())
        return next((each for each in (name, _OTHER_NAMES.get(name)) if each in known), value.strip() or None)

    return BeforeValidator(spelled)


Money = Annotated[
    Decimal,
    BeforeValidator(_money),
    PlainSerializer(lambda amount: f"{amount:.2f}", when_used="json"),
    WithJsonSchema({"type": "string", "pattern": _MONEY, "examples": ["42.10"]}),
]
Line = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=_NO_CONTROL_CHARACTERS),
]
TimeZone = Annotated[ZoneInfo, WithJsonSchema({"type": "string", "examples": ["America/Chicago"]})]

Figure = Annotated[
    Decimal,
    Field(gt=-(10**15), lt=10**15),
    AfterValidator(_in_cents_if_whole),
    PlainSerializer(lambda amount: f"{amount:f}", when_used="json"),
    WithJsonSchema({"type": "string", "pattern": _FIGURE, "examples": ["42.10"]}),
]
"""Money that the bank reports, with as many decimals as it keeps."""
Currency = Annotated[str, StringConstraints(strip_whitespace=True, to_upper=True, pattern=r"^[A-Za-z]{3}$")]
Moment = Annotated[datetime, AfterValidator(_zoned)]
"""Without an offset, it is in the time zone that is given as the validation's context."""
Day = Annotated[date, BeforeValidator(lambda value: value[:10] if isinstance(value, str) else value)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Lenient(Wire):
    """Something that the bank reports. A field that can't be read counts as left out."""

    model_config = ConfigDict(coerce_numbers_to_str=True, json_schema_serialization_defaults_required=False)

    @model_validator(mode="wrap")
    @classmethod
    def _without_the_unreadable(cls, fields: Any, read: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return read(fields)
        except ValidationError as error:
            odd = {fault["loc"][0] for fault in error.errors() if fault["loc"]}
            if not odd or any(field.is_required() for name, field in cls.model_fields.items() if name in odd):
                raise
            return read({name: value for name, value in fields.items() if name not in odd})
