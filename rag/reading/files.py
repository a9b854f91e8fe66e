"""Picks a file's reader, and holds the limits."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import PurePath

from pydantic import TypeAdapter

from rag.content import Article, Unreadable

MAX_FILE_BYTES = 20 * 2**20
_PACKED_SECONDS = 180
_PACKED = (".pdf", ".docx", ".xlsx")
_HTML = (".html", ".htm", ".xhtml")
_MARKDOWN = (".md", ".markdown")
_DELIMITED = (".csv", ".tsv")
_JSON = (".jsonl", ".ndjson", ".json")
SUFFIXES = (*_PACKED, *_HTML, *_MARKDOWN, ".txt", *_DELIMITED, *_JSON)


def check_file(name: str, size: int) -> None:
    """Refuses what can be refused without reading."""
    if PurePath(name).suffix.lower() not in SUFFIXES:
        raise Unreadable(f"this kind of file isn't read; save it as one of {', '.join(SUFFIXES)}")
    if size > MAX_FILE_BYTES:
        raise Unreadable(f"it is too large: the limit is {MAX_FILE_BYTES >> 20} MB")
    if not size:
        raise Unreadable("it is empty")


def read_articles(name: str, content: bytes) -> Iterator[Article]:
    suffix = PurePath(name).suffix.lower()
    if suffix in _PACKED:
        yield from _read_in_child(suffix, content)
        return
    from rag.reading import html, sheets, text
    from rag.reading.encoding import decode

    if content.startswith((b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")):
        raise Unreadable(f"it isn't text, though its name ends in {suffix}")
    if suffix in _HTML:
        yield html.read_html(decode(content))
    elif suffix in _MARKDOWN:
        yield text.read_markdown(decode(content))
    elif suffix in _DELIMITED:
        yield from sheets.read_delimited(decode(content))
    elif suffix in _JSON:
        yield from sheets.read_json(decode(content))
    else:
        yield text.read_plain(decode(content))


def _read_in_child(suffix: str, content: bytes) -> list[Article]:
    """These parsers are large, and a small file can keep them busy for ever. A process can be stopped."""
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", "rag.reading.packed", suffix],
            input=content,
            capture_output=True,
            timeout=_PACKED_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Unreadable(f"reading it took more than {_PACKED_SECONDS} seconds; split it up") from None
    if child.returncode:
        raise Unreadable(child.stdout.decode(errors="replace") or "its reader crashed")
    return TypeAdapter(list[Article]).validate_json(child.stdout)
