"""Where customers and banks say a thing differently, a question is searched for in both ways."""

import re

_ASKS_PRICE = r"(?=.*\b(?:fees?|costs?|free|how much|you charge)\b)"
_TIME_LEFT = r"\bhow (?:long|much time|many days) do i have\b"
_ABA = r"\bABA\b(?! routing)"
_SAID_INSTEAD = {
    _TIME_LEFT: "what is the deadline",
    _ABA: "routing",
    r"\b(an?|this|that|my) transaction\b": r"\1 charge",
}
_ALSO_SAID = {
    r"\bAPYs?\b(?!.*\binterest)": "interest rate",
    r"\b(?:nearest|closest|local) (?:branch|office|bank)\b": "locations",
    _TIME_LEFT: "deadline",
    rf"^{_ASKS_PRICE}.*\b(?:lost|stolen|damaged|broken) (?:debit |credit )?card\b": "replacement",
    rf"^{_ASKS_PRICE}.*\b(?:lose|lost|damaged?|broke) (?:my|a|the) (?:debit |credit )?card\b": "replacement",
    rf"^{_ASKS_PRICE}.*\b(?:new|another) (?:debit )?card\b": "replacement",
    _ABA: "routing",
}
_SIDES = {
    r"\b(?:per|a|each|one) day\b": "daily",
    r"\b(?:per|a|each|one) week\b": "weekly",
    r"\b(?:per|a|each|one) month\b": "monthly",
    r"\b(?:per|a|each) year\b|\byearly\b": "annual",
    r"\b(?:receiv\w+|inbound)\b": "incoming",
    r"\b(?:send|sending|sent(?! to me)|outbound)\b": "outgoing",
    r"\b(?:another|other|different) countr": "international",
    r"\b(?:rush|express|overnight)\b": "expedited",
    r"\b(?:another|other|different) bank\S* (?:ATM|machine)": "out-of-network",
    r"\b(?:your|our)(?: own)? (?:ATM|machine)": "in-network",
}
_NUMBER_SHORTENED = re.compile(
    r"\b(routing|account|phone|telephone|fax) ?(?:no\.?(?=\W*$| (?:for|of|is|please)\b)|(?:num|nr|nbr)\b|#)",
    re.IGNORECASE,
)


def with_sides(text: str) -> str:
    """Adds a table's word for each side of a choice that the text takes, such as "incoming"."""
    return " ".join([text, *(side for said, side in _SIDES.items() if re.search(said, text, re.IGNORECASE))])


def wordings(question: str) -> list[str]:
    """For the verifier, which reads a question as a sentence: as it was asked, and with the bank's words."""
    replaced = asked = _written_out(question)
    for pattern, words in _SAID_INSTEAD.items():
        replaced = re.sub(pattern, words, replaced, flags=re.IGNORECASE)
    return list(dict.fromkeys([asked, replaced]))


def _written_out(question: str) -> str:
    return _NUMBER_SHORTENED.sub(r"\1 number", question)


def in_banks_words(question: str) -> str:
    question = _written_out(question)
    for pattern, words in _ALSO_SAID.items():
        question = re.sub(pattern, rf"\g<0> {words}", question, count=1, flags=re.IGNORECASE)
    return question
