"""Bytes as text."""

from contextlib import suppress

from charset_normalizer import from_bytes

from rag.reading.content import Unreadable

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def decode(content: bytes, declared: str | None = None) -> str:
    """Detection can't tell one code page from the next in English text, so Windows' comes first."""
    if b"\0" not in content:
        for encoding in ("utf-8-sig", declared or "cp1252"):
            with suppress(UnicodeError, LookupError):
                return _with_newlines(content.decode(encoding))
    guess = from_bytes(content, cp_isolation=_UNICODE if b"\0" in content else None).best()
    if guess is None:
        raise Unreadable("it isn't text in any known encoding")
    return _with_newlines(str(guess))


def _with_newlines(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
