"""Where customers and banks say a thing differently, a question is searched for in both ways."""

import re

_ASKS_PRICE = r"(?=.*\b(?:fees?|costs?|free|how much|you charge)\b)"
_ALSO_SAID = {
    r"\bAPYs?\b(?!.*\binterest)": "interest rate",
    r"\b(?:nearest|closest|local) (?:branch|office|bank)\b": "locations",
    r"\bhow (?:long|much time|many days) do i have\b": "deadline",
    rf"^{_ASKS_PRICE}.*\b(?:lost|stolen|damaged|broken) (?:debit |credit )?card\b": "replacement",
    rf"^{_ASKS_PRICE}.*\b(?:lose|lost|damaged?|broke) (?:my|a|the) (?:debit |credit )?card\b": "replacement",
    rf"^{_ASKS_PRICE}.*\b(?:new|another) (?:debit )?card\b": "replacement",
    r"\bABA\b(?! routing)": "routing",
}
_NUMBER_SHORTENED = re.compile(
    r"\b(routing|account|phone|telephone|fax) ?(?:no\.?(?=\W*$| (?:for|of|is|please)\b)|(?:num|nr|nbr)\b|#)",
    re.IGNORECASE,
)


def in_banks_words(question: str) -> str:
    question = _NUMBER_SHORTENED.sub(r"\1 number", question)
    for pattern, words in _ALSO_SAID.items():
        question = re.sub(pattern, rf"\g<0> {words}", question, count=1, flags=re.IGNORECASE)
    return question
