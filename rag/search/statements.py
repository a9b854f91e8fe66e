"""A passage as the statements that could each be an answer: a table's row, or a sentence."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from rag.content import SECTION_JOINT
from rag.query.expansion import with_sides
from rag.search.paraphrases import own_question
from rag.search.ranking import Ranked
from rag.search.table_rows import NAMES_A_MEASURE, TableRow, says_something
from rag.words import full_stop, sentences, terms

REFERS_BACK = re.compile(r"(?:This|That|These|Those|It|They|Then|However|Otherwise|After that)\b")
BARE_VERDICT = re.compile(r"(?:\w+,? )?(?:yes|no|not|maybe|depends)[.!]", re.IGNORECASE)

_ENDS_UNFINISHED = re.compile(r"(?:,|\b(?:an?|the|of|to|than|and|or|is|are|be|within|for|with|by|your|our))$")
_PROSE_PASSAGES = 4
_SENTENCES_OF_THE_FIRST = 7
_SENTENCES_OF_OTHERS = 4
_ROWS_BY_COLUMN = 3
_MOST_VALUES = 6
_NOTES_WORDS = 40
_CONTEXT_WORDS = 16
_RUN_IN_WORDS = 5
_LIST_ITEMS = 8


@dataclass(frozen=True)
class PassageSentence:
    paragraph: int
    text: str


@dataclass(frozen=True, eq=False)
class PassageStatement:
    ranked: Ranked
    context: list[str]
    text: str
    row: TableRow | None = None
    place: int = 0
    """Which of its passage's sentences it is."""

    @cached_property
    def in_context(self) -> str:
        return in_context(self.context, self.text)


def in_context(context: list[str], text: str) -> str:
    """What the models read."""
    return " ".join([*(full_stop(" ".join(part.split()[:_CONTEXT_WORDS])) for part in context if part), text])


def row_context(title: str, section: str, row: TableRow) -> list[str]:
    """A header such as "Loan type" says what the row's name is the name of."""
    header = row.labels[0][0]
    return [title, *section.split(SECTION_JOINT)[-2:], header if says_something(header) else ""]


def statements(question: str, ranked: list[Ranked], rarities: dict[str, float]) -> list[PassageStatement]:
    """Every row, and of the best prose passages the sentences that have most of the question's words."""
    rows = [item for item in ranked if item.piece.cells]
    found = [
        each for place, item in enumerate(rows) for each in _of_row(question, item, place < _ROWS_BY_COLUMN)
    ]
    prose = [item for item in ranked if not item.piece.cells][:_PROSE_PASSAGES]
    for place, item in enumerate(prose):
        own = sorted(
            _of_prose(item), key=lambda each: -sum(rarities.get(t, 0) for t in set(terms(each.in_context)))
        )
        found += own[: _SENTENCES_OF_OTHERS if place else _SENTENCES_OF_THE_FIRST]
    return found


def sentences_of(text: str) -> list[PassageSentence]:
    """A paragraph that a column's or page's end broke in mid-sentence is joined up again."""
    paragraphs: list[str] = []
    in_list = False
    for line in text.split("\n"):
        is_open = bool(paragraphs) and not re.search(r"[.!?:][\"”’)\]]*$", paragraphs[-1])
        in_list = in_list and is_open
        if is_open and not in_list and (line[:1].islower() or _ENDS_UNFINISHED.search(paragraphs[-1])):
            paragraphs[-1] += f" {line}"
        else:
            paragraphs.append(line)
        in_list = in_list or (len(paragraphs) > 1 and paragraphs[-2].endswith(":"))
    return [
        PassageSentence(number, each) for number, line in enumerate(paragraphs) for each in sentences(line)
    ]


def is_run_in_heading(all_sentences: list[PassageSentence], place: int) -> bool:
    """Such as "Joint accounts." at the start of a paragraph."""
    sentence = all_sentences[place]
    together = [each for each in all_sentences if each.paragraph == sentence.paragraph]
    words = re.sub(r"^\W*(?:[\d.]+|\w)\W+", "", sentence.text)
    is_sentence = re.search(r"(?i)\b(?:is|are|you|we|it|can|may|will|do|no|yes|your|our|the|an?)\b|\d", words)
    is_short = len(sentence.text.split()) <= _RUN_IN_WORDS and not BARE_VERDICT.fullmatch(sentence.text)
    return len(together) > 1 and together[0] is sentence and is_short and not is_sentence


def _of_row(question: str, item: Ranked, by_column: bool) -> list[PassageStatement]:
    """The whole row, and then its likeliest column alone, which the others may drown."""
    row = TableRow.of(item.piece.cells or [])
    asked = set(terms(with_sides(question)))
    likeliest = sorted(row.values, key=lambda cell: -len(asked & set(terms(cell[0]))))[:_MOST_VALUES]
    notes = " ".join(sorted(row.notes, key=lambda note: -len(asked & set(terms(note))))).split()
    texts = [
        " ".join([row.as_prose([cell for cell in row.values if cell in likeliest]), *notes[:_NOTES_WORDS]])
    ]
    if by_column and len(likeliest) > 1:
        header, value = likeliest[0]
        # Plans head the columns of a table of fees, and a question that names only the row is for them all.
        is_for_all = asked <= {"fee", *terms(row.name)} and not any(
            NAMES_A_MEASURE.search(h) for h, _ in row.values
        )
        texts.append(row.as_prose([("" if is_for_all else header, value)]).replace(row.name, row.short_name))
    title = item.piece.title or re.sub(r"[\W_]+", " ", PurePath(item.passage.source).stem)
    return [PassageStatement(item, row_context(title, item.piece.section, row), text, row) for text in texts]


def _of_prose(item: Ranked) -> list[PassageStatement]:
    own = sentences_of(item.piece.text)
    context = [item.piece.title, item.piece.section.rpartition(SECTION_JOINT)[2]]
    found: list[PassageStatement] = []
    run_in, listed_until = PassageSentence(-1, ""), -1
    for place, sentence in enumerate(own):
        if is_run_in_heading(own, place):
            run_in = sentence
            continue
        text = sentence.text
        if len(own) == 1 and BARE_VERDICT.fullmatch(text) and not own_question(item.piece):
            break  # nothing says what it is the answer to
        if text.endswith(":") or BARE_VERDICT.fullmatch(text):
            following = list_after(own, place) if text.endswith(":") else own[place + 1 : place + 2]
            text = " ".join([text, *(full_stop(each.text) for each in following)])
            are_fragments = all(len(each.text.split()) < 8 or each.text[0].islower() for each in following)
            listed_until = place + len(following) * are_fragments
        elif place <= listed_until:
            continue
        elif place and REFERS_BACK.match(text):
            text = f"{own[place - 1].text} {text}"
        heading = run_in.text if run_in.paragraph == sentence.paragraph else ""
        found.append(PassageStatement(item, [*context, heading], text, place=place))
    return found


def list_after(all_sentences: list[PassageSentence], place: int) -> list[PassageSentence]:
    """The items that a colon leads to. Where they have no full stops, the first that has one ends them."""
    following = all_sentences[place + 1 : place + 1 + _LIST_ITEMS]
    is_bare = [not each.text.endswith((".", "!", "?")) for each in following]
    if is_bare[:1] == [True] and False in is_bare:
        end = is_bare.index(False)
        is_last_item = re.search(r"(?:[;,]|\b(?:and|or))$", following[end - 1].text)
        return following[: end + bool(is_last_item)]
    return following
