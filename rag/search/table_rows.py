"""A table's row as a name, values under their headers, and notes."""

import re
from dataclasses import dataclass
from typing import Self

from rag.content import field_name, is_figure
from rag.quantities import quantities
from rag.words import full_stop, sentences

Cell = tuple[str, str]

_SAYS_NOTHING = re.compile(
    r"(?:(?:all|our|type of|fee) )?(?:amount|fee|cost|price|charge|detail|description|note|value"
    r"|answer|comment|service|item|type|name|question|condition|topic|unit|)s?(?: usd| threshold)?"
)
NAMES_A_FIGURE = re.compile(r"\b(?:fee|charge|cost|price|limit|rate|m(?:in|ax)imum)\b", re.IGNORECASE)
NAMES_A_FEE = re.compile(r"\b(?:fee|charge|cost|price)s?\b", re.IGNORECASE)
# Other headers say whom or when a figure is for: "Non-members", "Monthly plan", "Per day".
NAMES_A_MEASURE = re.compile(
    r"\b(?:fee|charge|cost|price|limit|rate|m(?:in|ax)imum|ap[ry]|yield|rent|deposit|balance|amount|penalt"
    r"|payment|point|withdrawal|purchase|term|interest)",
    re.IGNORECASE,
)
_HEADS_TIERS = re.compile(r"\b(?:term|tier|balance|size|length|range|band|age|year|score|product|plan)", re.I)
_LONGEST_NAME_WORDS = 10


@dataclass(frozen=True)
class TableRow:
    labels: list[Cell]
    """The cells that tell it from other rows: its name, and a category, term or tier."""
    values: list[Cell]
    notes: list[str]

    @classmethod
    def of(cls, cells: list[Cell]) -> Self:
        count = _count_labels(cells)
        others = cells[count:]
        values = [cell for place, cell in enumerate(others) if _is_value(*cell) or place == 0]
        notes = [text for cell in others if cell not in values for text in sentences(cell[1])]
        return cls(cells[:count], values, notes)

    @property
    def name(self) -> str:
        """A figure needs its header: "Balance $10,000 and over"."""
        return ", ".join(
            f"{header} {value}" if is_figure(value) and says_something(header) else value.rstrip(":")
            for header, value in self.labels
        )

    @property
    def short_name(self) -> str:
        """Without a condition in brackets, such as "(after a year without use)". "(incoming)" stays."""
        return re.sub(r" \((?:\S+ ){3,}[^()]*\)", "", self.name)

    @property
    def is_of_fees(self) -> bool:
        return any(NAMES_A_FEE.search(header) for header, _ in (self.labels[0], *self.values[:1]))

    def as_prose(self, values: list[Cell]) -> str:
        """For the models, which were trained on sentences."""
        names_its_figure = NAMES_A_FIGURE.search(self.name)
        stated = []
        for header, value in values:
            if not says_something(header):
                kind = "fee" if self.is_of_fees or (not header and is_figure(value)) else header.lower()
                subject = self.name if names_its_figure or not kind else f"{kind} for {self.name}"
            elif names_its_figure and not NAMES_A_FIGURE.search(header):
                subject = f"{self.name} for {header}"
            else:
                subject = f"{header} for {self.name}"
            stated.append(f"The {subject} is {value}")
        return " ".join(map(full_stop, stated or [self.name]))


def says_something(header: str) -> bool:
    """ "Amount" and "Details" could head any column."""
    return not _SAYS_NOTHING.fullmatch(field_name(header))


def _is_value(header: str, value: str) -> bool:
    return says_something(header) or (is_figure(value) and not value.endswith("."))


def _count_labels(cells: list[Cell]) -> int:
    """The first cell, and those after it that are a short name or a tier while a figure is still to come."""
    count = 1
    for place, (header, value) in enumerate(cells[1:3], 1):
        if not any(is_figure(later) for _, later in cells[place + 1 :]):
            break
        is_short = len(value.split()) <= _LONGEST_NAME_WORDS
        has_digits = bool(re.search(r"\d", value))
        is_tier = has_digits and (_HEADS_TIERS.search(header) or not says_something(header))
        is_range = [each.low < each.high for each in quantities(value)] == [True]
        is_name = not is_figure(value) and (is_tier or not has_digits)
        if not is_short or not (is_name or (is_tier and is_range and place == 1)):
            break
        count += 1
    return count
