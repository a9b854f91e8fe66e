"""What people have said or written to a bank, from public data. Half of it is never tuned on."""

import csv
import json
import zlib
from pathlib import Path
from typing import Any


def sayings(data: Path, *, held_out: bool) -> dict[str, list[str]]:
    """Whole turns by their source, in an order that their hashes fix."""
    dialogues = _lines(data / "sgd" / "train_single.jsonl")
    sources = {
        "DSTC11": [line["text"] for line in _lines(data / "dstc11" / "requests.jsonl")],
        "Schema-Guided": [
            turn["utterance"] for each in dialogues for turn in each["turns"] if turn["speaker"] == "USER"
        ],
        "MInDS-14": _column(data / "speech" / "minds14" / "more_transcripts.csv", "transcript"),
        "Banking77": _column(data / "banking77" / "train.csv", "text"),
    }
    return {
        source: sorted({text for text in texts if _hash(text) % 2 == held_out}, key=_hash)
        for source, texts in sources.items()
    }


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())


def _lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def _column(path: Path, name: str) -> list[str]:
    with path.open(encoding="utf-8", newline="") as file:
        return [row[name].strip() for row in csv.DictReader(file)]
