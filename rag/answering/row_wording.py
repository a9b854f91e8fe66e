"""A table's row in whole sentences, which name its row and its columns."""

import re

from rag.content import SECTION_JOINT, is_figure
from rag.search.table_rows import NAMES_A_FEE, NAMES_A_FIGURE, NAMES_A_MEASURE, Cell, TableRow, says_something
from rag.words import full_stop, terms

_NOTE_WORDS = 30
_IS_A_PHRASE = re.compile(
    r"^\w+ing (?:an?|the|your) |,| (?:an?|at|by|for|from|in|of|on|or|the|to|with|your|-) "
)
_ENDS_OPEN = re.compile(r"(?P<what>.+?) (?P<how>as (?:low|high) as|up to|from|starting at)", re.IGNORECASE)


def say_row(row: TableRow, values: list[Cell]) -> str:
    if not values:
        return full_stop(row.name)
    if not any(says_something(header) for header, _ in values):
        said = " or ".join(value.rstrip(".") for _, value in values)
        if not is_figure(said) and not re.match(r"\d", said):
            return full_stop(f"{row.name}: {said}")
        return _sentence(f"{_subject(row)} is {_in_a_sentence(said)}")
    if all(_is_amount(value) and not NAMES_A_MEASURE.search(header) for header, value in values):
        cases = [f"{_in_a_sentence(value)} {_case(header)}".strip() for header, value in values]
        return _sentence(f"{_subject(row)} is {_listed(cases)}")
    return _sentence(f"for {row.name}, {_listed([_clause(row, *cell) for cell in values])}")


def under_its_heading(question: str, section: str, spoken: str) -> str:
    """A row such as "Outgoing" or "3 x 5" means little without the heading that the question names."""
    heading = section.rpartition(SECTION_JOINT)[2]
    lacking = set(terms(question)) & set(terms(heading)) - set(terms(spoken)) - {
        "fee",
        "account",
        "servic",
        "card",
    }
    if not lacking or len(heading.split()) > 6:
        return spoken
    return f"Under {heading.rstrip(':.')}, {re.sub('^(The|For) ', lambda word: word[0].lower(), spoken)}"


def notes_to_say(question: str, row: TableRow) -> list[str]:
    """The one that bears most on the question, or states a condition, and any short one before it."""
    if not (notes := row.notes):
        return []
    asked = set(terms(question)) - set(terms(row.name)) - {"fee"}
    best = max(notes, key=lambda note: (len(asked & set(terms(note))), bool(re.search(r"\d", note))))
    opening = [notes[0]] if notes[0] != best and re.match(r"(?i)(?:Per|Of|Each)\b", notes[0]) else []
    is_asked = bool(asked & set(terms(best)))
    return [note for note in [*opening, best] if is_asked or len(note.split()) <= _NOTE_WORDS]


def say_note(note: str) -> str:
    """One such as "Per item" or "Waived for seniors" is about the figure just said."""
    is_fragment = re.match(r"(?i)(?:per|of|each|for|after|up to|waived|free|charged|collected)\b", note)
    if is_fragment and not re.search(r"\b(?:is|are|will|may|can|you|we)\b", note.partition(" if ")[0]):
        return _sentence(f"that is {note[0].lower()}{note[1:]}")
    return _sentence(note)


def _subject(row: TableRow) -> str:
    thing, bracket, kind = _in_a_sentence(re.sub(r"^(?:The|An?|Our) ", "", row.name)).partition(" (")
    if NAMES_A_FIGURE.search(thing):
        return f"the {thing}{bracket}{kind}"
    if row.is_of_fees and not NAMES_A_FEE.search(thing):
        return (
            f"the fee for {thing}{bracket}{kind}"
            if _IS_A_PHRASE.search(thing)
            else f"the {thing} fee{bracket}{kind}"
        )
    return row.name


def _clause(row: TableRow, header: str, value: str) -> str:
    what, value = _in_a_sentence(header), value.rstrip(".")
    if value.lower() in ("yes", "no") or not header:
        return f"{what}: {value}".lstrip(": ")
    if ends_open := _ENDS_OPEN.fullmatch(what):
        return f"the {ends_open['what']} is {ends_open['how']} {value}"
    if what.lower().endswith((" at", " by", " with", " in", " to")) or re.fullmatch(r"\w+[^e]ed", what):
        return f"it is {what} {value}"
    if re.fullmatch(r"(?:arrive|expire|renew|mature)s(?: in| after| on)?", what):
        return f"it {what} {_in_a_sentence(value)}"
    first = re.split(" (?:per|of|for) ", what)[0]
    verb = "are" if re.search(r"[^su]s$", first) else "is"
    return f"the {what} {verb} {value}"


def _case(header: str) -> str:
    if not says_something(header):
        return ""
    is_adverbial = re.match(r"(?i)(?:per|in|at|by|for|with|on|each)\b|(?:daily|monthly|online)$", header)
    return _in_a_sentence(header) if is_adverbial else f"for {header}"


def _is_amount(value: str) -> bool:
    return is_figure(value) or bool(re.match(r"(?i)no(?:t available| limit)|unlimited", value))


def _in_a_sentence(words: str) -> str:
    """Without the capital that only began its cell."""
    is_plain = words[1:].islower() or re.match(r"[A-Z][a-z'’-]+,? (?:[a-z($\d-]|ATM)", words)
    return words[:1].lower() + words[1:] if is_plain else words


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _sentence(words: str) -> str:
    return full_stop(words[:1].upper() + words[1:])
