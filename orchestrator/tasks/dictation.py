"""Spells a reply's names and references, or gives its numbers digit by digit, for someone who writes."""

from calendar import day_name, month_name
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from core.redaction import redact
from core.spelled import is_spelled, joined, spelled
from orchestrator.tasks.kit.answer import Answer
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.words import bare, word_set

Kind: TypeAlias = Literal["name", "link", "reference", "number", "figure"]
"""A link is an e-mail or web address. A number names something, and a figure is an amount or a rate."""

_WANTED: dict[str, tuple[tuple[Kind, ...], ...]] = {
    "letters": (("link", "reference", "name"), ("number",), ("figure",)),
    "digits": (("reference", "number"), ("figure",), ("link", "name")),
}
"""By the request's mark. The first kinds that the reply has are spelled."""
_MOST = 4
_SHORTEST_NUMBER = 3
_AROUND = ",.;:!?\"'“”()"
_NO_NAMES = word_set(" ".join(["i im ive ill id ai", *day_name, *month_name]).lower())
_NOTHING = "There's no name or number in that to spell out."


class _Item(NamedTuple):
    kind: Kind
    words: tuple[str, ...]


def is_asked_for(request: Meaning) -> bool:
    return request.has("letters", "digits")


def is_of(request: Meaning, text: str) -> bool:
    """Whether it asks to spell a name that the text has, as "how do you spell Lopez?" may."""
    return request.has("letters") and any(_is_named(item, request) for item in _items(text, ()))


def dictate(
    answers: Sequence[Answer], request: Meaning, names: Collection[str], *, again: bool
) -> list[Answer]:
    """Of a reply that is said `again`, only the sentences with something spelled are left, and its question.

    `names` are the customer's payees and merchants, which a capital can't tell at the start of a sentence.
    """
    last = answers[-1]
    found = _items(" ".join([*(each.text for each in answers), last.question]), names)
    if not (items := _chosen(found, request)):
        return [Answer(_NOTHING), *answers] if again else [*answers]
    told = [
        replace(each, text=_dictated(each.text, items, only_those=again and not each.pace))
        for each in answers
    ]
    return [*told[:-1], replace(told[-1], question=_dictated(last.question, items, only_those=False))]


def _chosen(found: Sequence[_Item], request: Meaning) -> list[_Item]:
    wanted = _WANTED["letters" if request.has("letters") else "digits"]
    named = [item for item in found if request.has("letters") and _is_named(item, request)]
    by_kind = ([item for kind in kinds for item in found if item.kind == kind] for kinds in wanted)
    return next(filter(None, (named, *by_kind)), [])[:_MOST]


def _is_named(item: _Item, request: Meaning) -> bool:
    return item.kind == "name" and not {*map(bare, item.words)}.isdisjoint(bare(request.text).split())


def _items(text: str, names: Collection[str]) -> list[_Item]:
    known = {word for name in names for word in name.split()[:1]}
    found: list[_Item] = []
    for sentence in _sentences(text):
        kinds = [
            _kind(word, may_be_a_name=bool(at) or _core(word) in known) for at, word in enumerate(sentence)
        ]
        for kind, run in groupby(zip(kinds, sentence, strict=True), lambda each: each[0]):
            parts = _ended([word for _, word in run], ",;:")
            found += [_Item(kind, tuple(map(_core, part))) for part in parts if kind]
    return [*dict.fromkeys(found)]


def _kind(word: str, *, may_be_a_name: bool) -> Kind | None:
    core = _core(word)
    digits, letters = sum(map(str.isdigit, core)), sum(map(str.isalpha, core))
    if "@" in core or ("." in core and letters > len("a.m") and core.islower()):
        return "link"
    if digits >= _SHORTEST_NUMBER:
        if all(each.isalnum() or each in "+-" for each in core):
            return "reference" if letters else "number"
        return "figure" if is_spelled(_digits(core)) else None
    is_a_name = may_be_a_name and letters > 1 and core[0].isupper() and bare(core) not in _NO_NAMES
    return "name" if is_a_name else None


def _dictated(text: str, items: Sequence[_Item], *, only_those: bool) -> str:
    told = []
    for sentence in _sentences(text):
        plain, new = " ".join(sentence), " ".join(_with_spelled(sentence, items))
        # Words that come between a number and its label must not keep it from being masked.
        new = new if redact(new).count("[") >= redact(plain).count("[") else plain
        told += [new] if new != plain or not only_those else []
    return " ".join(told)


def _with_spelled(sentence: Sequence[str], items: Sequence[_Item]) -> Iterator[str]:
    """A name or a figure is said first as usual. Anything else keeps its place, and so its mask."""
    cores = tuple(map(_core, sentence))
    for at, (word, core) in enumerate(zip(sentence, cores, strict=True)):
        ending = next((each for each in items if cores[: at + 1][-len(each.words) :] == each.words), None)
        if ending and ending.kind in ("name", "figure"):
            before, _, after = word.partition(core)
            after = after or "," * (at + 1 < len(sentence))
            parts = [
                spelled(each.upper()) if ending.kind == "name" else _digits(each) for each in ending.words
            ]
            yield f"{before}{core}, {', '.join(parts)}{after}"
        elif any(core in each.words for each in items if each.kind not in ("name", "figure")):
            yield word.replace(core, spelled(core))
        else:
            yield word


def _digits(figure: str) -> str:
    return spelled("".join(each for each in figure if each.isdigit() or each in ".,"))


def _sentences(text: str) -> Iterator[list[str]]:
    """As they were before anything in them was spelled."""
    words: list[str] = []
    for word in text.split():
        plain = joined(word)
        if is_spelled(word) and bare(plain) in map(bare, words[-_MOST:]):
            words[-1] = words[-1].rstrip(_AROUND) + plain[len(plain.rstrip(_AROUND)) :]
        else:
            words.append(plain)
    return _ended(words, ".?!")


def _ended(words: Sequence[str], marks: str) -> Iterator[list[str]]:
    """In runs, each up to one of the marks."""
    run: list[str] = []
    for at, word in enumerate(words, 1):
        run.append(word)
        if at == len(words) or word[-1] in marks:
            yield run
            run = []


def _core(word: str) -> str:
    return word.strip(_AROUND).removesuffix("'s")
