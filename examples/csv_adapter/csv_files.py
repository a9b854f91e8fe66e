"""A bank's CSV exports, checked as they are read."""

import csv
import io
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import ftfy
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError


class BadExport(Exception):
    pass


def _money(text: str) -> str:
    """Also as a spreadsheet shows it: $1,234.50, (31.20) or 1.234,50."""
    text = re.sub(r"^\((.*)\)$", r"-\1", text).replace("$", "")
    if re.search(r",\d\d?$", text):
        text = text.translate(str.maketrans(",.", ".,"))
    if not re.fullmatch(r"-?(\d{1,12}|\d{1,3}(,\d{3}){1,3})(\.\d\d?)?", text):
        raise ValueError("write an amount, such as -31.20")
    return f"{Decimal(text.replace(',', '')):.2f}"


def _moment(text: str) -> datetime:
    """Excel in the US rewrites ISO dates with the month first."""
    for layout in ("%m/%d/%Y", "%m/%d/%y", "%m/%d/%Y %H:%M", "%m/%d/%y %H:%M"):
        with suppress(ValueError):
            return datetime.strptime(text, layout)  # noqa: DTZ007
    return datetime.fromisoformat(text)


Money = Annotated[str, AfterValidator(_money)]


class Customer(BaseModel, extra="forbid"):
    customer_id: str
    first_name: str = ""
    code_hash: str = Field(pattern=r"^\$argon2")


class Account(BaseModel, extra="forbid"):
    customer_id: str
    account_number: str = Field(pattern="^[0-9]{3,34}$")
    account_type: Literal["checking", "savings", "credit_card", "loan", "certificate"]
    balance: Money
    currency: str = Field("USD", pattern="^[A-Z]{3}$")
    nickname: str | None = None
    # Spreadsheets drop a leading zero.
    routing_number: Annotated[str, Field(pattern="^[0-9]{8,9}$"), AfterValidator("{:0>9}".format)] | None = (
        None
    )


class Transaction(BaseModel, extra="forbid"):
    account_number: str
    transaction_date: Annotated[datetime, BeforeValidator(_moment)]
    description: str
    amount: Money
    transaction_type: str = "other"
    category: str = "other"


Row = TypeVar("Row", bound=BaseModel)


def read(path: Path, model: type[Row], key: str = "", **known: Container[str]) -> Iterator[Row]:
    """No two rows may share a `key`. Each of `known` names a column, and the values that it may have."""
    seen = set()
    for line, fields in _lines(path):
        place = f"{path}, line {line}, column"
        try:
            row = model.model_validate(fields)
        except ValidationError as error:
            fault = error.errors()[0]
            raise BadExport(f"{place} {fault['loc'][0]}: {fault['msg']}") from None
        if unknown := [column for column, values in known.items() if fields[column] not in values]:
            raise BadExport(f"{place} {unknown[0]}: no other file has this value")
        if key and fields[key] in seen:
            raise BadExport(f"{place} {key}: an earlier line has this value too")
        seen.add(fields.get(key))
        yield row


def _lines(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line, and the cells that have something in them."""
    line = 1
    try:
        text = ftfy.guess_bytes(path.read_bytes())[0].removeprefix("\ufeff")
        delimiter = max(",;\t", key=text.partition("\n")[0].count)
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
        header = {at: name.strip().lower() for at, name in enumerate(next(rows, []), 1)}
        line += 1
        for cells in rows:
            filled = ((at, cell.strip()) for at, cell in enumerate(cells, 1) if cell.strip())
            if fields := {header.get(at) or str(at): cell for at, cell in filled}:
                yield line, fields
            line = rows.line_num + 1
    except (csv.Error, UnicodeError) as error:
        raise BadExport(f"{path}, line {line}, is no CSV: {error}") from None
