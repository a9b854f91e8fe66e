"""The few whole sentences that answer a question, fit to be spoken, and those that are kept for later."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rag.answering.row_wording import notes_to_say, say_note, say_row, under_its_heading
from rag.answering.verdicts import for_the_question
from rag.models.verifier import Verifier
from rag.quantities import without_quantities
from rag.query.expansion import with_sides
from rag.query.subjects import asks_how_to
from rag.search.paraphrases import own_question
from rag.search.statements import (
    BARE_VERDICT,
    REFERS_BACK,
    PassageSentence,
    PassageStatement,
    in_context,
    is_run_in_heading,
    list_after,
    sentences_of,
)
from rag.search.table_rows import Cell, TableRow
from rag.words import full_stop, terms

SPOKEN_WORDS = 55
_MOST_STEPS = 3
_MOST_SENTENCES = 3
_SHORT_ITEM_WORDS = 8
_VALUES_SAID = 3
_VALUES_READ = 8
# In the verifier's log-odds: how far behind the best a column may be, and still be said.
_COLUMN_MARGIN = 1.5


@dataclass(frozen=True)
class Excerpt:
    spoken: str
    quote: str
    rest: str = ""


def excerpt(
    question: str,
    statement: PassageStatement,
    verifier: Verifier,
    also: Sequence[int] = (),
    with_notes: bool = True,
) -> Excerpt:
    """`also` has the places of other sentences that bear on the question, best first. Blocks."""
    if statement.row:
        return _of_row(question, statement, statement.row, verifier, with_notes)
    piece = statement.ranked.piece
    own = sentences_of(piece.text)
    if piece.opens_steps and asks_how_to(question):
        chosen = _opening(own, _MOST_STEPS)
    else:
        chosen = _with_neighbours(own, statement.place, also)
    return _of_sentences(question, statement, own, chosen)


def opening(question: str, statement: PassageStatement) -> Excerpt:
    """Of the bank's own answer to this very question."""
    own = sentences_of(statement.ranked.piece.text)
    return _of_sentences(question, statement, own, _opening(own, len(own)))


def _of_sentences(
    question: str, statement: PassageStatement, own: list[PassageSentence], chosen: range
) -> Excerpt:
    piece = statement.ranked.piece
    texts = [each.text for each in own]
    asked_there = own_question(piece) if not piece.lead and chosen.start == 0 else ""
    spoken = for_the_question(question, asked_there, _spoken(texts[chosen.start : chosen.stop]))
    end = next((p for p in range(chosen.stop, len(own)) if is_run_in_heading(own, p)), len(own))
    rest = texts[chosen.stop : end]
    if rest and rest[-1].endswith(":"):
        rest.pop()
    quote = " ".join(texts[chosen.start : chosen.stop])
    return Excerpt(_with_product(question, piece.title, spoken), quote, _spoken(rest))


def _spoken(texts: list[str]) -> str:
    """A list's short items become one sentence."""
    said: list[str] = []
    in_list = False
    for text in texts:
        is_item = in_list and not text.endswith(":") and not re.search(r"[.!?]$", said[-1])
        if is_item and (text[:1].islower() or len(text.split()) < _SHORT_ITEM_WORDS):
            joint = " " if re.search(r"(?:[:;,]|\b(?:and|or))$", said[-1]) else "; "
            said[-1] += joint + text
        else:
            said.append(text)
            in_list = text.endswith(":")
    whole = " ".join(
        text if text.endswith(":") and text is not said[-1] else full_stop(text) for text in said
    )
    return re.sub(r"^[*†‡]+ ?|^(?:\d+(?:\.\d+)+|\(\w\)) (?=[A-Z])|https?://|[\[\]]", "", whole)


def _opening(own: list[PassageSentence], most: int) -> range:
    """A step from the middle would be of no use."""
    if not own:
        return range(0)
    fewest = 2 if own[0].text.endswith(":") or BARE_VERDICT.fullmatch(own[0].text) else 1
    fitting = (
        n
        for n in range(fewest, most + 1)
        if _length(own[:n]) <= SPOKEN_WORDS and not own[:n][-1].text.endswith(":")
    )
    return range(min(max(fitting, default=fewest), len(own)))


def _with_neighbours(own: list[PassageSentence], place: int, also: Sequence[int]) -> range:
    """The sentence and the one that it leans on or leads to, or the list that it opens."""
    sentence = own[place]
    if sentence.text.endswith(":"):
        return range(place, place + _opening([sentence, *list_after(own, place)], len(own)).stop)
    together = [
        p
        for p, each in enumerate(own)
        if each.paragraph == sentence.paragraph and not is_run_in_heading(own, p)
    ]
    start, stop = place, min(place + 1 + bool(BARE_VERDICT.fullmatch(sentence.text)), len(own))
    if place - 1 in together and (
        REFERS_BACK.match(sentence.text) or BARE_VERDICT.fullmatch(own[place - 1].text)
    ):
        start -= 1
    follows_on = stop in together and (REFERS_BACK.match(own[stop].text) or len(together) == 2)
    for other in [stop] * bool(follows_on) + list(also):
        wider = range(min(start, other), max(stop, other + 1))
        is_fitting = len(wider) <= _MOST_SENTENCES and _length(own[wider.start : wider.stop]) <= SPOKEN_WORDS
        if is_fitting and not own[other].text.endswith(":"):
            start, stop = wider.start, wider.stop
    return range(start, stop)


def _with_product(question: str, title: str, spoken: str) -> str:
    """From a page such as "Gold Card: Fees", a figure is said with whose it is."""
    product, colon, _ = title.partition(": ")
    name = set(terms(product))
    is_needed = colon and len(name) > 1 and name & set(terms(question)) and not name <= set(terms(spoken))
    return f"{product}. {spoken}" if is_needed else spoken


def _of_row(
    question: str, statement: PassageStatement, row: TableRow, verifier: Verifier, with_notes: bool
) -> Excerpt:
    piece = statement.ranked.piece
    values = _asked_columns(question, statement, row, verifier)
    notes = notes_to_say(question, row) if with_notes else []
    said = under_its_heading(question, piece.section, say_row(row, values))
    others = [cell for cell in row.values if cell not in values][:_VALUES_READ]
    rest = [say_row(row, others)] if others else []
    rest += [say_note(note) for note in row.notes if note not in notes]
    spoken = " ".join([said, *map(say_note, notes)])
    return Excerpt(_with_product(question, piece.title, spoken), piece.text, " ".join(rest))


def _asked_columns(
    question: str, statement: PassageStatement, row: TableRow, verifier: Verifier
) -> list[Cell]:
    """Those whose headers the question names, or else the likeliest few."""
    if len(row.values) < 2:
        return row.values
    asked = set(terms(question))
    headers = {cell: set(terms(cell[0])) for cell in row.values}
    shared = set.intersection(*headers.values())
    # In "the monthly fee", "monthly" goes with the fee and not with the column "Monthly plan".
    apart = set(terms(re.sub(r"(?i)\w+ fee\b", "", question) if shared - asked else question))
    apart |= set(terms(with_sides(question))) - asked
    apart -= set(terms(without_quantities(row.name)))
    named = [cell for cell, own in headers.items() if own > shared and own - shared <= apart]
    if not named and len(row.values) <= _VALUES_SAID:
        return row.values
    read = sorted(row.values, key=lambda cell: -len(headers[cell] & asked))[:_VALUES_READ]
    texts = [in_context(statement.context, row.as_prose([cell])) for cell in read]
    verdicts = dict(zip(read, verifier.score(question, texts), strict=True))
    best = max(verdicts.get(cell, -99) for cell in named or read)
    least = best + _COLUMN_MARGIN if named else best - _COLUMN_MARGIN
    likely = sorted((cell for cell in read if verdicts[cell] >= least), key=lambda cell: -verdicts[cell])
    chosen = [*named, *likely][: max(_VALUES_SAID + 1, len(named))]
    return [cell for cell in row.values if cell in chosen]


def _length(own: list[PassageSentence]) -> int:
    return sum(len(each.text.split()) for each in own)
