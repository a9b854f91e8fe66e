"""The digits in a transcript, however Whisper chose to write them."""

import re

_UNITS = {
    word: str(value)
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "  # noqa: SIM905
        "sixteen seventeen eighteen nineteen".split()
    )
}
_TENS = {
    word: str(value)
    for value, word in enumerate(
        ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"), 2
    )
}
_SOUND_ALIKES = {"oh": "0", "o": "0", "won": "1", "to": "2", "too": "2", "for": "4", "fore": "4", "ate": "8"}
_REPEATS = {"double": 2, "triple": 3}


def read_digits(text: str) -> tuple[str, bool]:
    """The digits, and whether nothing else was said. Beside other words, "to" and "for" are just words."""
    words = re.findall(r"[0-9]+|[^\W\d]+(?:'\w+)?", text.lower())
    sure = [word.isdigit() or word in _UNITS or word in _TENS for word in words]
    only_digits = any(sure) and all(
        is_sure or word in _SOUND_ALIKES or word in _REPEATS
        for word, is_sure in zip(words, sure, strict=True)
    )
    values = _UNITS | _SOUND_ALIKES if only_digits else _UNITS
    digits = ""
    for previous, word, following in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word in _TENS:
            takes_unit = len(_UNITS.get(following, "")) == 1 and following != "zero"
            digits += _TENS[word] + ("" if takes_unit else "0")
        elif value := word if word.isdigit() else values.get(word):
            digits += value[0] * _REPEATS.get(previous, 1) + value[1:]
    return digits, only_digits
