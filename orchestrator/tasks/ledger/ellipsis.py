"""Follow-ups made only of question words and pronouns: "when was that?", "what day?", "how much?"."""

from dataclasses import replace
from itertools import pairwise

from orchestrator.tasks.ledger.query import CALENDAR, MOST_ROWS, RANKINGS, USUAL_ROWS, Query
from orchestrator.understanding.counts import read_position
from orchestrator.understanding.labels import Role
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.periods import read_rate
from orchestrator.understanding.words import bare, word_set

ASKING = word_set("when where what which who how")
_OF_A_SUM = word_set("much amount cost")
_OF_ONE_ENTRY = _OF_A_SUM | word_set("when where who day date store shop place merchant restaurant")
_VALUES: tuple[Role, ...] = ("subject", "to", "from", "account", "amount", "excluded")
_EMPTY = word_set("and so ok okay was is did it that one the on for to i me exactly again")


def is_bare(said: Meaning) -> bool:
    words = {*bare(said.gist).split()}
    is_asking = words & ASKING and words & _OF_ONE_ENTRY
    return bool(is_asking) and words <= ASKING | _OF_ONE_ENTRY | _EMPTY


def asks_what_it_was(said: Meaning) -> bool:
    """Of one entry, with nothing to work out: "where was that?", "which card did I use?"."""
    if said.spans_of(*_VALUES, "date"):
        return False
    words, marks = bare(said.gist).split(), {*said.marks} - {"follows", "points_back", "corrects"}
    asks_where = any(
        one in ("which", "what") and noun in ("account", "card", "day", "date")
        for one, noun in pairwise(words)
    )
    is_of_it = "it" in words or words[-1:] in (["that"], ["they"])
    asks = asks_where or (words[:1] in (["when"], ["where"], ["who"]) and is_of_it)
    return (
        (is_bare(said) and marks <= {"by_merchant"})
        or (asks and marks <= {"purchases"} and said.intent in ("transactions", "detail", "unnamed"))
        or (said.has("points_back") and said.has("pending", "asks_amount"))
    )


def asks_if_it_is_usual(said: Meaning) -> bool:
    is_of_it = not {"it", "that"}.isdisjoint(bare(said.gist).split()) and not read_rate(said.keeping())
    asks = said.has("compare") or (said.has("average") and is_of_it)
    return asks and not (said.spans_of(*_VALUES) or said.named("date")[1:])


def is_a_pick(said: Meaning) -> int | None:
    """ "The second one" is 2. "The first" and "the last" are measures."""
    is_plain = said.intent == "detail" and not said.spans and {*said.marks} <= {"follows", "points_back"}
    position = read_position(said.text, MOST_ROWS) if is_plain else None
    return position + 1 if position and position < USUAL_ROWS else None


def place_in(last: Query, said: Meaning) -> int | None:
    return is_a_pick(said) if last.measure in ("list", *RANKINGS) and not last.topic else None


def is_open_ended(said: Meaning) -> bool:
    """As against a question that yes or no answers."""
    return not (said.has("whether") or ASKING.isdisjoint(bare(said.gist).split()))


def asks_again(last: Query, said: Meaning) -> bool:
    """The last answer singled out an entry or a time, and has told what is now asked of it."""
    is_one = last.measure in (*RANKINGS, "whether") or (last.measure == "list" and last.limit == 1)
    is_an_entry = is_one and not last.grouping
    return is_bare(said) and (is_an_entry or bool(last.order and last.grouping in CALENDAR))


def as_a_sum(last: Query, said: Meaning) -> Meaning:
    """ "What did that cost?", of entries that were listed or counted."""
    is_a_sum = is_bare(said) and not _OF_A_SUM.isdisjoint(bare(said.gist).split())
    is_of_several = last.measure in ("list", "count") and not (last.topic or last.grouping)
    return replace(said, marks=("follows", "total")) if is_a_sum and is_of_several else said
