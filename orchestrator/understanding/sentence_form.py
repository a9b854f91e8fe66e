"""Whether words are put as a question, by their form alone.

It never says what is meant: "can you send 50?" is a request. It only keeps what the model couldn't
place from counting as a yes or a name, and a check from starting a change.
"""

import re
from itertools import dropwhile, zip_longest

from orchestrator.understanding.words import bare, is_hesitation, plain, word_set

_LEAD_INS = word_set("so and but or ok okay oh well wait then no yes yeah sorry actually")
_INTERROGATIVES = word_set("what whats when whens where wheres who whos which why how hows")
_AUXILIARIES = word_set("""
    am is isnt are arent was wasnt were does doesnt did didnt has hasnt will wont would wouldnt can could
    should shouldnt
""")
_ALSO_COMMANDS = word_set("do dont have")
_PERSONS = word_set("i you we they he she")
_SUBJECTS = _PERSONS | word_set("it that this there the my anyone anything someone")
_OTHERS = word_set("him her them")
_DENIALS = word_set("no nobody nothing not dont didnt hasnt havent wont shouldnt isnt")
_SHORTEST = 3
"""Words. "Maria?" is an answer."""


def is_a_check(text: str) -> bool:
    """A denial that asks to be borne out: "nobody changed it?", "so I shouldn't pay?"."""
    said = _clause(text)
    is_a_statement = said[:1] and said[0] not in _INTERROGATIVES | _AUXILIARIES | _ALSO_COMMANDS
    is_one_clause = said == _clause(re.split(r"[,.?!] ", text)[-1])
    denies = not _DENIALS.isdisjoint(said) or f" no {' '.join(said[:1])}" in f" {plain(text)}"
    return bool(is_a_statement and is_one_clause and denies and text.rstrip().endswith("?"))


def asks_for_advice(text: str) -> bool:
    """A yes-or-no question with a modal of duty about the speaker: "should I…", "do I need…"."""
    said = _clause(text)
    is_of_need = said[:2] == ["do", "i"] and ("need" in said[2:4] or said[2:4] == ["have", "to"])
    return is_of_need or said[:2] in (["should", "i"], ["shouldnt", "i"], ["ought", "i"], ["must", "i"])


def is_aimed_at_another(text: str) -> bool:
    """Whether its last object is a third person: "let me ring them", but not "have them ring me"."""
    said = bare(text).split()
    objects = [
        word
        for word, after in zip_longest(said, said[1:])
        if word in _OTHERS | {"me", "us"} and after != "to"
    ]
    return bool(objects) and objects[-1] in _OTHERS


def _clause(text: str) -> list[str]:
    return [*dropwhile(lambda word: word in _LEAD_INS or is_hesitation(word), bare(text).split())]


def is_a_question(text: str) -> bool:
    said = _clause(text)
    if len(said) < _SHORTEST:
        return False
    first, second = said[:2]
    is_inverted = second in (
        _SUBJECTS if first in _AUXILIARIES else _PERSONS if first in _ALSO_COMMANDS else ()
    )
    return is_inverted or first in _INTERROGATIVES or (len(said) > _SHORTEST and text.rstrip().endswith("?"))
