"""Amounts, terms and tiers. To the models a 12-month certificate is much like a 24-month one."""

import math
import re
from dataclasses import dataclass

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TEENS = "sixteen seventeen eighteen nineteen twenty"
_SPELLED = {word: value for value, word in enumerate(f"{_UNITS} {_TEENS}".split())}
_SPELLED |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
_DAYS = {"day": 1, "week": 7, "month": 30, "mo": 30, "year": 360, "yr": 360}
_NUMBER = rf"\d[\d,]{{0,14}}(?:\.\d{{1,4}})?k?|(?:{'|'.join(_SPELLED)})\b"
_QUANTITY = re.compile(
    r"(?:\b(?P<below>up to|under|below|less than) |\b(?P<above>over|above|more than|at least) )?"
    rf"(?P<money>[$£€₹])?\b(?P<low>{_NUMBER})"
    rf"(?:(?: to | through | ?[-–] ?)[$£€₹]?(?P<high>{_NUMBER})| ?x ?(?P<by>\d{{1,3}}))?"
    rf"(?:[ -](?:business |calendar )?(?P<period>{'|'.join(_DAYS)})s?\b| ?(?P<percent>%|percent))?"
    r"(?:(?P<more>\+| (?:and|or) (?:over|above|more|up|older|longer)\b)|(?P<less> or less\b))?"
)


@dataclass(frozen=True)
class Quantity:
    unit: str
    """"money", "days", "percent", "size", or empty."""
    low: float
    high: float

    def holds(self, other: "Quantity") -> bool:
        is_comparable = self.unit == other.unit or not (self.unit and other.unit)
        return is_comparable and self.low <= other.low and other.high <= self.high


def quantities(text: str) -> list[Quantity]:
    return [_quantity(found) for found in _QUANTITY.finditer(text.lower()) if _counts(found)]


def names_other_periods(text: str, question: str) -> bool:
    """Whether the question is about "a 5-year CD", and the text has periods but not that one."""
    named = [each for each in quantities(text) if each.unit == "days"]
    periods = (found for found in _QUANTITY.finditer(question.lower()) if found["period"] and _counts(found))
    # "Five years" may be a part of the customer's story. In the singular, it says which product is meant.
    wanted = [_quantity(found) for found in periods if found[0].endswith(found["period"])]
    return bool(named) and any(not any(own.holds(each) for own in named) for each in wanted)


def without_quantities(text: str) -> str:
    return _QUANTITY.sub(lambda found: " " if _counts(found) else found[0], text.lower())


def with_digits(text: str) -> str:
    return re.sub(r"\w+", lambda word: str(_SPELLED.get(word[0].lower(), word[0])), text)


def _counts(found: re.Match[str]) -> bool:
    """A bare "one" is mostly a pronoun, and "in one day" only means daily."""
    return found["low"] != "one" or found["period"] in ("year", "yr")


def _quantity(found: re.Match[str]) -> Quantity:
    if found["by"]:
        size = _value(found["low"]) * 1000 + int(found["by"])
        return Quantity("size", size, size)
    unit = "money" if found["money"] else "days" if found["period"] else "percent" if found["percent"] else ""
    scale = _DAYS.get(found["period"], 1)
    low, high = (_value(found[end] or found["low"]) * scale for end in ("low", "high"))
    if found["below"] or found["less"]:
        low = 0
    if found["above"] or found["more"]:
        high = math.inf
    return Quantity(unit, low, high)


def _value(number: str) -> float:
    if number in _SPELLED:
        return _SPELLED[number]
    return float(number.rstrip("k").replace(",", "")) * (1000 if number.endswith("k") else 1)
