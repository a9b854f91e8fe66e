"""What is asked of the history, with every word resolved."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from core.bank_api import Account
from orchestrator.tasks.kit.filters import Selection, Size
from orchestrator.understanding.periods import Period

Flow = Literal["both", "in", "out", "spending", "purchases"]
"""Unlike `out`, `spending` never has the customer's own money. `purchases` has no bills, fees or cash."""
Measure = Literal[
    "list", "total", "count", "average", "largest", "smallest", "first", "latest", "whether", "net", "share"
]
Calendar = Literal["month", "week", "day"]
Grouping = Calendar | Literal["weekday", "merchant", "category", "kind"]
Per = Calendar | Literal["year", "entry"]
Topic = Literal[
    "recurring", "price_rise", "payday", "cover", "explain", "duplicate", "attention", "pending", "declined"
]
"""Questions about a pattern in the entries, rather than a figure."""

CALENDAR: tuple[Calendar, ...] = ("month", "week", "day")
RANKINGS: tuple[Measure, ...] = ("largest", "smallest", "first", "latest")
UNPOSTED: tuple[Topic, ...] = ("pending", "declined")
USUAL_ROWS, MOST_ROWS = 5, 50


@dataclass(frozen=True)
class When:
    periods: tuple[Period, ...] = ()
    """Any of them. With none, the whole history."""
    skipped: tuple[Period, ...] = ()
    weekdays: tuple[int, ...] = ()
    """Monday is 0. With none, all."""

    def __contains__(self, day: date) -> bool:
        return (
            (not self.periods or any(each.start <= day <= each.end for each in self.periods))
            and not any(each.start <= day <= each.end for each in self.skipped)
            and (not self.weekdays or day.weekday() in self.weekdays)
        )

    @property
    def start(self) -> date | None:
        return min((each.start for each in self.periods), default=None)

    @property
    def end(self) -> date | None:
        return max((each.end for each in self.periods), default=None)

    @property
    def only(self) -> Period | None:
        return self.periods[0] if len(self.periods) == 1 else None


@dataclass(frozen=True)
class Query:
    flow: Flow = "both"
    selection: Selection = field(default_factory=Selection)
    accounts: tuple[Account, ...] = ()
    """With none, all."""
    size: Size | None = None
    own_money: bool = False
    """Whether transfers between the customer's accounts and card payments count."""

    when: When = When()

    measure: Measure = "list"
    per: Per | None = None
    """For an average. Unset, the customer named none."""
    of_income: bool = False
    """For a share. Otherwise it is of all spending."""

    grouping: Grouping | None = None
    order: Literal["largest", "smallest"] | None = None
    """Of the groups, or of the entries that a total is limited to."""
    limit: int | None = None
    """How many entries or groups."""
    rank: int | None = None
    """Two, for "the second biggest"."""
    compared: bool = False
    topic: Topic | None = None

    @property
    def is_a_search(self) -> bool:
        """As against a look at the latest entries, which needn't count them all."""
        return bool(self.when.periods or self.selection.wanted or self.size)

    @property
    def is_of_one_sum(self) -> bool:
        """A search for it takes in every account and kind."""
        return bool(self.size and self.size.amounts.low == self.size.amounts.high and self.is_of_entries)

    @property
    def is_of_entries(self) -> bool:
        """As against a figure. Pending entries are then among its rows, though never in its sums."""
        return not self.grouping and self.measure in ("list", "whether", *RANKINGS)

    @property
    def rows(self) -> int:
        """How many entries are kept to be shown."""
        if self.measure in ("latest", "first"):
            return self.limit or (self.rank + USUAL_ROWS - 1 if self.rank else 1)
        is_bounded = self.is_a_search and self.measure in ("list", "count", "whether", "total")
        return self.limit or max(self.rank or 0, MOST_ROWS if is_bounded else USUAL_ROWS)
