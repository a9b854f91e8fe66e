"""Follow-ups made only of question words and pronouns: "when was that?", "what day?", "how much?"."""

from dataclasses import replace

from orchestrator.tasks.ledger.query import CALENDAR, RANKINGS, Query
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.words import bare, word_set

_ASKING = word_set("when where what which who how")
_OF_A_SUM = word_set("much amount cost")
_OF_ONE_ENTRY = _OF_A_SUM | word_set("when where who day date store shop place merchant restaurant")
_EMPTY = word_set("and so ok okay was is did it that one the on for to i me exactly again")


def is_bare(said: Meaning) -> bool:
    words = {*bare(said.gist).split()}
    is_asking = words & _ASKING and words & _OF_ONE_ENTRY
    return bool(is_asking) and words <= _ASKING | _OF_ONE_ENTRY | _EMPTY


def is_open_ended(said: Meaning) -> bool:
    """As against a question that yes or no answers."""
    return not (said.has("whether") or _ASKING.isdisjoint(bare(said.gist).split()))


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
