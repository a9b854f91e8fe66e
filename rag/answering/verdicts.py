"""A leading yes or no answers the document's question, which may be the opposite of the customer's."""

import re

from rag.words import folded, terms

_VERDICT = re.compile(
    r"(?:(?:generally|usually|unfortunately|sorry|sadly|in general|in most cases),? )?"
    r"(?P<verdict>yes|no|nope|sure|absolutely|of course|certainly|maybe"
    r"|(?:probably )?not(?: (?:always|usually|necessarily|yet))?|it depends)"
    r"(?:[.!](?: |$)|(?P<joined>[,;:] | [-–—] |—))",
    re.IGNORECASE,
)
_ASKS_YES_OR_NO = re.compile(
    r"(?:^|[,.!] )(?:(?:and|so|but|ok|okay|hi) )?(?:is|are|am|was|were|do|does|did|can|could|may|will|would"
    r"|should|must|have|has)\b",
    re.IGNORECASE,
)
# "Can I?", "Must I?" and "Can't I?" have the same terms, and different answers.
_MOODS = (
    r"\b(?:not|no|never|without|cannot|(?:ca|do|does|is|are|wo)n['’]?t)\b",
    r"\b(?:must|need|have to|required?)\b",
)
_LEANS_ON_THE_VERDICT = re.compile(
    r"(?:but|and|if|unless|as long as|provided|only|except|although|though|however|so|up to|at|in|for|by|from"
    r"|(?:you|we|it|they|there) (?:can|do|does|is|are|will|may)(?:n['’]?t| not)?\W*$)\b",
    re.IGNORECASE,
)


def for_the_question(question: str, own_question: str, text: str) -> str:
    """`text`, as it may be said. `own_question` is what it answers in its document, if that is known."""
    found = _VERDICT.match(text)
    if not found or (own_question and _takes_the_same_verdict(question, own_question)):
        return text
    remainder = text[found.end() :]
    subject = set(terms(own_question))
    stands_alone = 2 * len(subject & set(terms(remainder))) >= len(subject)
    if own_question and (not stands_alone or not remainder or _LEANS_ON_THE_VERDICT.match(remainder)):
        return f"To the question “{own_question}” the bank says: {text}"
    return remainder[:1].upper() + remainder[1:]


def _takes_the_same_verdict(question: str, own: str) -> bool:
    if folded(question) == folded(own):
        return True
    is_same_mood = all(
        bool(re.search(mood, question, re.I)) == bool(re.search(mood, own, re.I)) for mood in _MOODS
    )
    return bool(_ASKS_YES_OR_NO.search(question)) and is_same_mood and set(terms(question)) == set(terms(own))
