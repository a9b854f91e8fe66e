"""What is hidden in a table isn't read, but hiding a staff-only marking must not lift it."""

from collections.abc import Iterable

from rag.screening.audiences import excludes_customers, labelled_audience
from rag.screening.markings import find_marking


def marks_rows(column: Iterable[str]) -> bool:
    """Whether a column says of some row that it is for staff."""
    values = list(dict.fromkeys(filter(None, column)))
    is_labelled = (
        excludes_customers(label, value) for label in values[:2] for value in values if value != label
    )
    return any(is_labelled)


def is_marking(row: list[str]) -> bool:
    line = ": ".join(filter(None, row))
    return len(row) < 3 and bool(labelled_audience(line) or (len(row) == 1 and find_marking(line)))
