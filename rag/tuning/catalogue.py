"""Reads the files in examples/, from which the verifier's training pairs are made."""

from dataclasses import dataclass
from pathlib import Path

_EXAMPLES = Path(__file__).with_name("examples")


@dataclass(frozen=True)
class Item:
    """A service, product or place."""

    names: list[str]
    nouns: list[str]
    verbs: list[str]
    facets: list[str]


@dataclass(frozen=True)
class FacetValue:
    names: list[str]
    wordings: list[str]


@dataclass(frozen=True)
class Attribute:
    kinds: list[str]
    """Whom it is for. A kind that is named twice is drawn twice as often."""
    headers: list[str]
    values: list[str]
    sentences: list[str]
    questions: list[str]
    """One that starts with ~ is vague enough for another attribute to answer it too."""


@dataclass(frozen=True)
class Clause:
    heading: str
    text: str
    answers: list[str]
    neighbours: list[str]


def read_families(name: str) -> list[list[Item]]:
    def item(line: str) -> Item:
        names, nouns, verbs, facets = [*line.split("|"), "", ""][:4]
        return Item(_listed(names), _listed(nouns), _listed(verbs), facets.split())

    return [[item(line) for line in lines] for lines in _paragraphs(name)]


def read_facets() -> dict[str, list[FacetValue]]:
    return {
        name: [FacetValue(*map(_listed, line.split("|"))) for line in lines]
        for name, *lines in _paragraphs("facets")
    }


def read_attributes() -> list[Attribute]:
    return [Attribute(kinds.split(), *map(_listed, lines)) for kinds, *lines in _paragraphs("attributes")]


def read_sections() -> list[list[Clause]]:
    def clause(heading: str, line: str) -> Clause:
        text, answers, neighbours = line.split("|")
        return Clause(heading, text.strip(), _listed(answers), _listed(neighbours))

    return [[clause(heading, line) for line in lines] for heading, *lines in _paragraphs("clauses")]


def read_nouns() -> list[str]:
    return [noun for lines in _paragraphs("nouns") for line in lines for noun in _listed(line)]


def _paragraphs(name: str) -> list[list[str]]:
    """Without the opening comment."""
    return [part.splitlines() for part in (_EXAMPLES / f"{name}.txt").read_text("utf-8").split("\n\n")[1:]]


def _listed(text: str) -> list[str]:
    return [each.strip() for each in text.split(";") if each.strip(" -")]
