"""The few words of a passage that answer a question, fit to be spoken."""

import math
import re
from dataclasses import dataclass

from rag.reading.content import field_name, is_figure
from rag.reranker import Reranker
from rag.rows import full_stop
from rag.splitting import Piece
from rag.subjects import asks_how_to
from rag.words import sentences, terms

_SPOKEN_WORDS = 55
_NOTE_WORDS = 30
_SENTENCES_READ = 5
_MOST_STEPS = 3
_ASKS_FIGURE = re.compile(
    r"\b(?:how (?:much|many|long|soon|often)|fees?|costs?|rates?|ap[ry]|limits?|m(?:in|ax)imum"
    r"|number|hours)\b",
    re.IGNORECASE,
)
_BARE_VERDICT = re.compile(r"(?:\w+,? )?(?:yes|no|not|maybe|depends)[.!]", re.IGNORECASE)
_REFERS_BACK = re.compile(r"(?:This|That|These|Those|It|They|Then|However|Otherwise|After that)\b")
_SAYS_NOTHING = re.compile(
    r"(?:(?:all|our|type of|fee) )?(?:amount|fee|cost|price|charge|detail|description|note|value"
    r"|answer|comment|service|item|type|name|question|condition|topic|)s?(?: usd| threshold)?"
)
_NAMES_A_FIGURE = re.compile(r"\b(?:fee|charge|cost|price|limit|rate)\b", re.IGNORECASE)
_NAMES_A_FEE = re.compile(r"\b(?:fee|charge|cost|price)s?\b", re.IGNORECASE)
_IS_A_PHRASE = re.compile(r"^\w+ing (?:an?|the|your) | (?:an?|at|by|for|from|in|of|on|the|to|with|your) ")
# What a sentence gains, in the reranker's logits.
_FIGURE_BONUS = 2.5
_OPENING_BONUS = 1.0
_NEW_TERM_BONUS = 1.0


@dataclass(frozen=True)
class Excerpt:
    spoken: str
    quote: str


def excerpt(question: str, piece: Piece, reranker: Reranker | None) -> Excerpt:
    """Without a reranker it goes by shared words alone. Blocks."""
    if piece.cells:
        return Excerpt(say_row(question, piece.cells, with_notes=True), piece.text)
    lines = [(number, text) for number, line in enumerate(piece.text.split("\n")) for text in sentences(line)]
    is_same_question = _asks_the_same(question, piece)
    if len(lines) > 1 and not is_same_question and _BARE_VERDICT.fullmatch(lines[0][1]):
        del lines[0]  # it answers the document's question, which may be the opposite of the customer's
    texts = [text for _, text in lines]
    if piece.opens_steps and asks_how_to(question):
        chosen = _first_steps(texts)
    else:
        best = 0 if is_same_question else _best_sentence(question, piece, texts, reranker)
        chosen = _with_neighbours(lines, best)
    spoken = " ".join(
        text if text.endswith(":") and text != chosen[-1] else full_stop(text) for text in chosen
    )
    spoken = re.sub(r"^[*†‡]+ ?|https?://|[\[\]]", "", spoken)
    return Excerpt(_with_product(question, piece.title, spoken), " ".join(chosen))


def _first_steps(texts: list[str]) -> list[str]:
    """A step from the middle would be of no use."""
    fitting = (count for count in range(2, _MOST_STEPS + 1) if _length(texts[:count]) <= _SPOKEN_WORDS)
    return texts[: max(fitting, default=2 if texts[0].endswith(":") else 1)]


def _with_product(question: str, title: str, spoken: str) -> str:
    """From a page such as "Gold Card: Fees", a figure is said with whose it is."""
    product, colon, _ = title.partition(": ")
    name = set(terms(product))
    is_needed = colon and len(name) > 1 and name & set(terms(question)) and not name <= set(terms(spoken))
    return f"{product}. {spoken}" if is_needed else spoken


def say_row(question: str, cells: list[tuple[str, str]], with_notes: bool) -> str:
    """Its name and figures. Of several named columns, only those that the question asks about."""
    (name_header, name), *others = cells
    if is_figure(name) and not _SAYS_NOTHING.fullmatch(field_name(name_header)):
        name = f"{name_header} {name}"
    values = [cell for place, cell in enumerate(others) if _is_value(*cell) or place == 0]
    notes = [text for cell in others if cell not in values for text in sentences(cell[1])]
    said = [
        value if _SAYS_NOTHING.fullmatch(field_name(header)) else f"{header}, {value}"
        for header, value in _asked_columns(question, name, values)
    ]
    spoken = full_stop(f"{name.rstrip(':')}: {'; '.join(said)}" if said else name)
    if len(values) == 1 and said == [values[0][1]] and re.match(r"[$£€₹]\d|[\d.]+%", said[0]):
        is_fee = _NAMES_A_FEE.search(f"{name_header} {values[0][0]}") is not None
        spoken = _as_sentence(name.rstrip(":"), said[0], is_fee) or spoken
    return " ".join([spoken, *_notes(question, name, notes)]) if with_notes else spoken


def _as_sentence(name: str, figure: str, is_fee: bool) -> str | None:
    """None where neither the row nor its table says what kind of figure it is."""
    thing, bracket, kind = name.partition(" (")
    thing = re.sub(r"^(?:The|An?|Our) ", "", thing)
    if thing[1:].islower() or re.match(r"[A-Z][a-z]+ (?:[a-z]|ATM)", thing):
        thing = thing[:1].lower() + thing[1:]
    if _NAMES_A_FIGURE.search(thing):
        subject = thing
    elif is_fee and not _NAMES_A_FEE.search(thing):
        subject = f"fee for {thing}" if _IS_A_PHRASE.search(thing) else f"{thing} fee"
    else:
        return None
    return full_stop(f"The {subject}{bracket}{kind} is {figure}")


def _is_value(header: str, value: str) -> bool:
    is_named = not _SAYS_NOTHING.fullmatch(field_name(header))
    return is_named or (is_figure(value) and not value.endswith("."))


def _asked_columns(question: str, name: str, values: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """A column is asked about when the question has the words that set its header apart."""
    if not all(is_figure(value) for _, value in values):
        return values
    asked = set(terms(question)) - set(terms(name))
    headers = [set(terms(header)) for header, _ in values]
    shared = set.intersection(*headers) if headers else set()
    # "The monthly fee" asks for a fee, not for the column "Monthly plan".
    if shared and not shared & set(terms(question)) and re.search(r"(?i)\b(?:monthly|annual) fee", question):
        return values
    named = [
        value for value, own in zip(values, headers, strict=True) if own > shared and own - shared <= asked
    ]
    return named or values


def _notes(question: str, name: str, notes: list[str]) -> list[str]:
    """The one that bears most on the question, or states a condition, and any short one before it."""
    if not notes:
        return []
    asked = set(terms(question)) - set(terms(name)) - {"fee"}
    best = max(notes, key=lambda note: (len(asked & set(terms(note))), bool(re.search(r"\d", note))))
    opening = [notes[0]] if notes[0] != best and re.match(r"(?:Per|Of|Each)\b", notes[0]) else []
    is_asked = bool(asked & set(terms(best)))
    return [full_stop(note) for note in [*opening, best] if is_asked or len(note.split()) <= _NOTE_WORDS]


def _asks_the_same(question: str, piece: Piece) -> bool:
    """Whether the passage opens the bank's own answer to this question."""
    heading = piece.section.rpartition("›")[2] or piece.title
    asked, answered = set(terms(question)), set(terms(heading))
    return heading.endswith("?") and not piece.lead and len(asked & answered) > 0.7 * len(asked | answered)


def _best_sentence(question: str, piece: Piece, texts: list[str], reranker: Reranker | None) -> int:
    context = " ".join((piece.section or piece.title).split()[-12:])
    new_terms = set(terms(question)) - set(terms(piece.title))
    wants_figure = _ASKS_FIGURE.search(question)

    def bonus(place: int) -> float:
        has_figure = wants_figure and re.search(r"\d|\bfree\b|\bno (?:\w+ ){0,2}(?:fee|charge)", texts[place])
        shared = len(new_terms & set(terms(texts[place]))) / math.sqrt(len(new_terms) or 1)
        return _FIGURE_BONUS * bool(has_figure) + _OPENING_BONUS * (place == 0) + _NEW_TERM_BONUS * shared

    places = sorted(range(len(texts)), key=bonus, reverse=True)[:_SENTENCES_READ]
    if reranker is None or len(places) == 1:
        return places[0]
    # Each is read after the title, or one that merely repeats the product's name would win.
    subject = f"{piece.title} {context}" if piece.section else context
    logits = reranker.score(question, [f"{subject}\n{texts[place]}".strip() for place in places])
    return max(zip(places, logits, strict=True), key=lambda pair: pair[1] + bonus(pair[0]))[0]


def _with_neighbours(lines: list[tuple[int, str]], best: int) -> list[str]:
    """The best sentence and the one that it leans on or leads to, or the list that it opens."""
    paragraph, text = lines[best]
    chosen = [text]
    before = [text for number, text in lines[:best] if number == paragraph][-1:]
    after = [text for number, text in lines[best + 1 :] if number == paragraph]
    if text.endswith(":"):
        after = [text for _, text in lines[best + 1 : best + 6]]
    elif before and (_REFERS_BACK.match(text) or not after):
        return [*before, text] if _length([*before, text]) <= _SPOKEN_WORDS else chosen
    else:
        after = after[: 2 if _BARE_VERDICT.fullmatch(text) else 1]
    for following in after:
        is_needed = len(chosen) == 1 and (text.endswith(":") or _BARE_VERDICT.fullmatch(text))
        if not is_needed and (_length([*chosen, following]) > _SPOKEN_WORDS or following.endswith(":")):
            break
        chosen.append(following)
    return chosen


def _length(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)
