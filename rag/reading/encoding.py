"""Bytes as text."""

import re

import ftfy

from rag.content import Unreadable

_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_SAMPLE = 4096


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252. A stray byte in UTF-8 leaves the other characters as they were."""
    try:
        text = ftfy.fix_encoding(ftfy.guess_bytes(content)[0])
    except UnicodeError:
        raise Unreadable("its UTF-16 text is cut short or damaged; save it again as UTF-8") from None
    if 20 * len(_CONTROL.findall(text, 0, _SAMPLE)) > min(len(text), _SAMPLE):
        raise Unreadable(
            "it isn't text in UTF-8, Windows-1252 or UTF-16 with a byte order mark; save it as UTF-8"
        )
    return text.removeprefix("\ufeff").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
