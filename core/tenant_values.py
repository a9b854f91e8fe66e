"""The values in a tenant's file."""

from typing import Annotated
from urllib.parse import urlsplit

from babel import Locale, UnknownLocaleError
from pydantic import AfterValidator, BaseModel, ConfigDict, Field


def web_address(value: str) -> str:
    parts = urlsplit(value)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError(f"{value!r} is not an http or https address")
    return value


def _origin(value: str) -> str:
    parts = urlsplit(web_address(value).lower())
    if parts.path.strip("/") or parts.query or "*" in value:
        raise ValueError(f"{value!r} is not an origin, such as https://www.bank.example")
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(default_port)}"


def _locale(value: str) -> str:
    tag = value.replace("_", "-")
    try:
        Locale.parse(tag, sep="-")
    except (UnknownLocaleError, ValueError):
        raise ValueError(f"{value!r} is not a locale, such as en-US or en-IN") from None
    return tag


Origin = Annotated[str, AfterValidator(_origin)]
LocaleTag = Annotated[str, AfterValidator(_locale)]
WebAddress = Annotated[str, AfterValidator(web_address)]
Example = Annotated[str, Field(min_length=1, max_length=300)]
Currency = Annotated[str, Field(pattern=r"^[A-Z]{3}$")]
Lengths = Annotated[list[Annotated[int, Field(ge=3, le=34)]], Field(min_length=1)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)
