"""What a question is about. To the models one fee, or one kind of card, is much like another."""

import re
from dataclasses import dataclass

from rag.words import sentences, terms

_FIGURE = r"(?:fees?|charges?|costs?|price|(?:interest )?rates?|ap[ry]|limits?)"
_PRICED_THING = re.compile(
    rf"\b(?:{_FIGURE} (?:for|on|of)|how much (?:is|are|does|do|for)) (?P<after>[\w' -]+?)(?: cost)?\W*$"
    rf"|^(?P<before>[\w' -]+?) {_FIGURE}\W*$",
    re.IGNORECASE,
)
_AN_ACTION = re.compile(r"\b(?:to|if|when|it|i|you)\b|^\w+ing\b", re.IGNORECASE)
_LONGEST_THING = 3
_OFFERED_THING = re.compile(
    r"\b(?:(?:do|does) (?:you|u|y'?all|the bank|this bank)(?: guys| all| folks)?(?: still| also| even)? "
    r"(?:have|offer|do|sell|support|provide)|is there|have you got|you got)(?: an?| any)? (?!to\b)"
    r"(?P<thing>[\w' -]{1,60}?)"
    r"(?= (?:for|on|in|at|with|from|to|of|and|or|like|that|if|here|yet)\b|[^\w' -]|$)",
    re.IGNORECASE,
)
_HOW_TO = re.compile(r"\b(?:how|where) (?:(?:do|can|should|would) (?:i|we)|to)\b", re.IGNORECASE)

_PRODUCT = re.compile(
    r"(?:card|account|loan|mortgage|transfer|check|insurance|bond|fund|plan|program)s?", re.IGNORECASE
)
_WORD_OR_MARK = re.compile(r"[\w'’-]+|[^\w\s]")
_LONGEST_KIND = 2
_NEAR = 3
# These may stand before a product without making it another one.
_ORDINARY_WORDS = """
    after all another bank before best between both each either every extra few first free more most new next
    no not old one only other out over own per same second several special such three two under up without
    additional current different existing main normal ordinary physical plastic real regular spare standard
    big large small blocked bounced broken closed damaged expired frozen lost missing paper pending stolen
    activate add block buy cancel cash change close deposit freeze give make offer open order pay receive
    replace report sell send stop take unfreeze use write money wrong
"""
_ORDINARY = frozenset(terms(_ORDINARY_WORDS))


@dataclass(frozen=True)
class Kind:
    term: str
    product: str

    def is_named_in(self, text_terms: list[str]) -> bool:
        """The two stand together: "business days" names no business account."""
        places = (place for place, term in enumerate(text_terms) if term == self.term)
        return any(self.product in text_terms[max(place - _NEAR, 0) : place + _NEAR + 1] for place in places)


def asks_how_to(question: str) -> bool:
    """Whether it asks for the way to do something, and not for its price."""
    return bool(_HOW_TO.search(question)) and not re.search(rf"\b{_FIGURE}\b", question, re.IGNORECASE)


def priced_thing(question: str) -> set[str]:
    """The terms of "boat loan" in "the rate on a boat loan". An action can be put in too many ways."""
    found = _PRICED_THING.search(question)
    words = (found["after"] or found["before"]) if found else ""
    thing = set(terms(words))
    return thing if len(thing) <= _LONGEST_THING and not _AN_ACTION.search(words) else set()


def only_shares_words(question: str, heading: str, text: str) -> bool:
    """Of a question whether the bank offers some thing: "Can I pay off a loan early?" isn't about early pay.

    The passage lacks the thing's name as a whole, and its heading is about a product that wasn't asked about.
    """
    found = _OFFERED_THING.search(question)
    thing = terms(found["thing"]) if found else []
    if not 1 < len(thing) <= _LONGEST_THING:
        return False
    told = map(terms, (heading, *sentences(text)))
    is_named = any(each[at : at + len(thing)] == thing for each in told for at in range(len(each)))
    products = set(terms(" ".join(filter(_PRODUCT.fullmatch, _WORD_OR_MARK.findall(heading)))))
    return bool(products) and not is_named and products.isdisjoint(terms(question))


def product_kinds(question: str) -> set[Kind]:
    """Prepaid card and debit card, in "my new prepaid debit card"."""
    words = _WORD_OR_MARK.findall(question)
    kinds: set[Kind] = set()
    for place in (place for place, word in enumerate(words) if _PRODUCT.fullmatch(word)):
        for word in reversed(words[max(place - _LONGEST_KIND, 0) : place]):
            found = set(terms(word))
            if not found or found & _ORDINARY or re.search(r"['’]s$|^\d", word):
                break
            kinds |= {Kind(term, terms(words[place])[0]) for term in found}
    return kinds
