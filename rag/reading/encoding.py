"""Bytes as text."""

from contextlib import suppress

from charset_normalizer import from_bytes

from rag.reading.content import Unreadable

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def decode(content: bytes, declared: str | None = None) -> str:
    """Detection can't tell one code page from the next in English text, so Windows' comes first."""
    is_wide = 100 * content.count(0) > 5 * len(content)
    if not is_wide:
        for encoding in ("utf-8-sig", declared or "cp1252"):
            with suppress(UnicodeError, LookupError):
                return _tidied(content.decode(encoding))
    guess = from_bytes(content, cp_isolation=_UNICODE if is_wide else None).best()
    if guess is None:
        raise Unreadable("it isn't text in any known encoding")
    return _tidied(str(guess))


def _tidied(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
