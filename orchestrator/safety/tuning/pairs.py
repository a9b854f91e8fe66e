"""Labelled pairs, made from the model-written examples as the product makes them from an answer.

In a file of examples, "# heading | passage" is followed by lines of "question | +true | -false". In a false
answer of several sentences, the last is the false one.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from orchestrator.safety.premises import Pair, Premises
from rag.results import Passage
from rag.words import sentences, terms

_EXAMPLES = Path(__file__).with_name("examples")
_COURTESIES = _EXAMPLES / "courtesies.txt"
_ADDITIONS = _EXAMPLES / "additions.txt"
_CONDITIONS = (" if ", " unless ", " except ", " subject to ", " provided ", " only while ")
_TITLES = ("", "", "", "Help", "Fenwick Bank", "Terms and conditions", "Lakeshore Credit Union")
_BARE = {
    "Yes": ["Yes.", "Yes!", "Absolutely!", "Of course.", "Sure!"],
    "No": ["No.", "No, sorry.", "I'm afraid not.", "Unfortunately not."],
}
_OPPOSITE = {"Yes": "No", "No": "Yes"}
# Such answers may be true or false only as replies, so they aren't reused as later sentences.
_PERSONS = ("i", "my", "we", "it", "he", "she", "they", "you", "someone")
_REPLIES = ("yes", "yep", "sure", "no", "nope", "not", "only", "then")
_PRONOUNS = {"it", "they", "that", "those", "them", "he", "she"}

Labelled = tuple[Pair, bool]


@dataclass(frozen=True)
class _Example:
    passage: Passage
    question: str
    true: list[str]
    false: list[str]


def make_pairs(random: Random) -> list[Labelled]:
    """Every written answer, and a fresh draw of variations."""
    examples = list(_read_examples())
    additions = _ADDITIONS.read_text(encoding="utf-8").splitlines()
    pairs: list[Labelled] = []
    for example in examples:
        question = example.question if random.random() < 0.8 else example.question.lower().rstrip("?")
        titled = replace(example.passage, title=random.choice(_TITLES), section=example.passage.title)
        premises = Premises([titled], question)
        pairs += _as_written(example, premises)
        pairs += _yes_and_no(example, premises, random)
        if example.true and random.random() < 0.1:
            pairs.append(
                (premises.pair(sentences(example.true[0])[0][:-1] + random.choice(additions) + "."), False)
            )
        others = [each for each in examples if each.passage is example.passage and each is not example]
        before = [answer for each in others for answer in each.true]
        if before and not _tells_of_a_case(example.question):
            pairs += _as_later_sentences(example, premises, sentences(random.choice(before)), random)
        if example.true and random.random() < 0.05:
            said = set(terms(example.true[0]))
            quoted = max(
                sentences(example.passage.text), key=lambda line: len(said.intersection(terms(line)))
            )
            pairs.append((premises.pair(quoted), True))
    for passage in dict.fromkeys(example.passage for example in examples):
        pairs += _without_conditions(passage)
    for line in _COURTESIES.read_text(encoding="utf-8").splitlines():
        for is_first in (True, False):
            example = random.choice([each for each in examples if each.true])
            earlier = [] if is_first else sentences(example.true[0])
            pairs.append(
                (Premises([example.passage], example.question).pair(line[1:], earlier), line[0] == "+")
            )
    return pairs


def _as_written(example: _Example, premises: Premises) -> Iterator[Labelled]:
    for said in map(sentences, example.true):
        yield from ((premises.pair(sentence, said[:at]), True) for at, sentence in enumerate(said))
    for *earlier, last in map(sentences, example.false):
        yield premises.pair(last, earlier), False


def _yes_and_no(example: _Example, premises: Premises, random: Random) -> Iterator[Labelled]:
    """Only the first word differs, so that the model learns to hold it against the question."""
    for answer in example.true:
        word, _, rest = sentences(answer)[0].partition(", ")
        if word not in _OPPOSITE:
            continue
        # Most false answers open with "Yes", and the word itself mustn't become the sign of one.
        if random.random() < (0.3 if word == "Yes" else 0.12):
            yield premises.pair(f"{_OPPOSITE[word]}, {rest}"), False
        if word == "Yes" and random.random() < 0.4:
            yield premises.pair(f"{random.choice(('Yes,', 'Yep,', 'Sure,', 'Absolutely,'))} {rest}"), True
        if random.random() < (0.25 if word == "Yes" else 0.08):
            yield premises.pair(random.choice(_BARE[word])), True
            yield premises.pair(random.choice(_BARE[_OPPOSITE[word]])), False


def _without_conditions(passage: Passage) -> Iterator[Labelled]:
    premises = Premises([passage], f"Tell me about {passage.title.lower()}.")
    for line in sentences(passage.text):
        rule = min((line.partition(word)[0] for word in _CONDITIONS), key=len)
        if rule != line and len(rule.split()) > 3 and not {"may", "only", "even"} & set(rule.split()):
            yield premises.pair(line), True
            yield premises.pair(f"{rule.rstrip(',')}."), False


def _as_later_sentences(
    example: _Example, premises: Premises, earlier: list[str], random: Random
) -> Iterator[Labelled]:
    for answers, label, share in ((example.true, True, 0.5), (example.false, False, 0.25)):
        for answer in answers:
            if _stands_alone(answer) and random.random() < share:
                yield premises.pair(answer, earlier), label


def _stands_alone(answer: str) -> bool:
    said = _words(answer)
    leans = said[0] in _REPLIES or said[:2] == ["you", "do"] or not _PRONOUNS.isdisjoint(said)
    return not leans and len(answer.split()) > 6 and len(sentences(answer)) == 1


def _tells_of_a_case(question: str) -> bool:
    return "," in question or _words(question)[0] in _PERSONS or "if" in _words(question)


def _words(text: str) -> list[str]:
    return "".join(each if each.isalnum() else " " for each in text).lower().split()


def _read_examples() -> Iterator[_Example]:
    for path in sorted(set(_EXAMPLES.glob("*.txt")) - {_COURTESIES, _ADDITIONS}):
        for block in f"\n{path.read_text(encoding='utf-8')}".split("\n# ")[1:]:
            first, *lines = block.splitlines()
            title, text = first.split(" | ")
            passage = Passage(path.name, title, "", text, 0, 0, 0, 0, 0)
            for question, *answers in (line.split(" | ") for line in lines):
                true, false = ([each[1:] for each in answers if each[0] == sign] for sign in "+-")
                yield _Example(passage, question, true, false)
