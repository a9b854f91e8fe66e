"""Reads sentences with their intents from CSV, JSON or JSON Lines."""

import csv
import json
import re
from collections.abc import Collection, Iterator
from io import StringIO
from pathlib import Path

from core.errors import BankerError
from orchestrator.understanding.scoring import Labelled
from rag.content import Unreadable
from rag.reading.encoding import decode

_TEXT_COLUMNS = ("text", "utterance", "sentence", "query", "message", "request", "transcript")
_INTENT_COLUMNS = ("intent", "intents", "expected_intent", "expected", "label")
_MAX_BYTES = 20_000_000

_Row = tuple[int, str, str]
"""A line's number, its sentence and its label."""


def read_labelled(path: Path, intents: Collection[str]) -> list[Labelled]:
    """A label may name several intents, as in "transactions|spending"."""
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise Unreadable(f"it is over {_MAX_BYTES // 1_000_000} MB")
        text = decode(path.read_bytes()).rstrip("\x1a")
        rows = _json_rows(text) if text.lstrip().startswith(("{", "[")) else _delimited_rows(text)
        labelled = [_labelled(row, intents) for row in rows]
        if not labelled:
            raise Unreadable("it holds no sentences")
    except (OSError, Unreadable) as error:
        raise BankerError(f"Can't read {path}: {getattr(error, 'strerror', error)}.") from None
    return labelled


def _labelled(row: _Row, intents: Collection[str]) -> Labelled:
    line, text, label = row
    names = tuple(filter(None, map(_name, re.split(r"[|,;/]", label))))
    if not text.strip() or not names:
        raise Unreadable(f"line {line} has no {'intent' if text.strip() else 'sentence'}")
    for name in names:
        if name not in intents:
            raise Unreadable(
                f"line {line} has the intent {name[:40]!r}, which isn't one of {', '.join(intents)}"
            )
    return Labelled(" ".join(text.split()), names)


def _name(written: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", written.lower()))


def _columns(header: list[str]) -> tuple[int, int] | None:
    names = list(map(_name, header))
    text = next((names.index(name) for name in _TEXT_COLUMNS if name in names), None)
    intent = next((names.index(name) for name in _INTENT_COLUMNS if name in names), None)
    return None if text is None or intent is None else (text, intent)


def _delimited_rows(text: str) -> Iterator[_Row]:
    """The header is the first line that names both columns, and shows what separates them."""
    lines = text.split("\n")
    for start, line in enumerate(lines[:20]):
        for delimiter in ",;\t|":
            header = line.split(delimiter)
            if columns := _columns(header):
                yield from _body(lines, start, delimiter, columns)
                return
    raise Unreadable("no header names a text column and an intent column")


def _body(lines: list[str], start: int, delimiter: str, columns: tuple[int, int]) -> Iterator[_Row]:
    rows = csv.reader(StringIO("\n".join(lines[start:])), delimiter=delimiter, skipinitialspace=True)
    try:
        header = next(rows)
        for row in rows:
            line = start + rows.line_num
            if any(map(str.strip, row[len(header) :])):
                raise Unreadable(f"line {line} has more cells than the header; put its sentence in quotes")
            if any(map(str.strip, row)) and row != header:
                cells = row + [""] * len(header)
                yield line, cells[columns[0]], cells[columns[1]]
    except csv.Error as error:
        raise Unreadable(f"line {start + rows.line_num} is malformed ({error})") from None


def _json_rows(text: str) -> Iterator[_Row]:
    decoder, end = json.JSONDecoder(), 0
    value_start = re.compile(r"[^\s,\[\]\ufeff]")
    line = 1
    counted = 0
    while found := value_start.search(text, end):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        try:
            record, end = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError):
            raise Unreadable(f"line {line} isn't valid JSON") from None
        if not isinstance(record, dict) or not (columns := _columns(list(record))):
            raise Unreadable(f"line {line} isn't an object with a text and an intent")
        sentence, label = (list(record.values())[column] for column in columns)
        label = "|".join(map(str, label)) if isinstance(label, list) else label
        yield line, "" if sentence is None else str(sentence), str(label or "")
