"""`banker eval redaction`: how many labelled secrets are masked, and how many amounts and dates survive."""

import csv
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from cli.common import console
from core.errors import BankerError
from core.redaction import redact, redact_in_task

_PLAUSIBLE_DIGITS = {"card_number": range(13, 20), "ssn": range(9, 10), "account_number": range(8, 18)}
_KEPT = ("transferamount", "charge_amount", "charge_date", "lastuseddate")


def eval_redaction(
    path: Annotated[
        Path, typer.Argument(help="A MultiDoGO file: columns utterance and slot-labels, by tabs.")
    ],
    strict: Annotated[bool, typer.Option("--strict", help="Mask unexplained numbers too.")] = False,
    amount_due: Annotated[
        bool, typer.Option("--amount-due", help="As if an amount was just asked for.")
    ] = False,
) -> None:
    """Score redaction on turns that are labelled word by word, as it works during a task."""
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for words, labels in _labelled_turns(path):
        said = " ".join(words)
        shown = redact(said, strict=strict) if strict or amount_due else redact_in_task(said)
        for label in set(labels):
            value = [word for word, its_label in zip(words, labels, strict=True) if its_label == label]
            numbers = [word for word in value if word.isdecimal()]
            if label in _KEPT:
                row, passed = f"{label} kept", all(word in shown for word in value)
            elif label in _PLAUSIBLE_DIGITS and numbers:
                whole = len("".join(numbers)) in _PLAUSIBLE_DIGITS[label]
                row = f"{label} masked, {'plausible' if whole else 'other'} length"
                passed = not any(number in shown.split() for number in numbers)
            else:
                continue
            total[row] += 1
            right[row] += passed
    for row in sorted(total):
        console.print(f"{row:42}{right[row]:6} of {total[row]:<6}{right[row] / total[row]:7.1%}")


def _labelled_turns(path: Path) -> list[tuple[list[str], list[str]]]:
    from rag.content import Unreadable
    from rag.reading.encoding import decode

    try:
        lines = decode(path.read_bytes()).split("\n")
        rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))
        turns = [(row["utterance"].split(), row["slot-labels"].split()) for row in rows]
    except (OSError, Unreadable, csv.Error) as error:
        raise BankerError(f"Can't read {path}: {error}") from None
    except KeyError as column:
        raise BankerError(f"{path} has no column {column}.") from None
    if not (labelled := [(words, labels) for words, labels in turns if len(words) == len(labels)]):
        raise BankerError(f"{path} has no turn with a label for each word.")
    return labelled
