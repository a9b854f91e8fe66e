"""The amounts, rates, dates, phone numbers and links in a text, in a form that can be compared."""

import re
from decimal import Decimal
from typing import NamedTuple

from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.words import words

_MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_MONTH = rf"(?:{_MONTHS}|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b"
_DAY = r"\d\d?(?!\d)"
_UNITS = {
    "$": r"\$|usd\b|dollars?\b|bucks\b",
    "₹": r"₹|inr\b|rs\b\.?|rupees?\b",
    "€": r"€|eur\b|euros?\b",
    "£": r"£|gbp\b|pounds?\b",
    "¥": r"¥|jpy\b|yen\b|yuan\b",
    "cent": r"¢|cents?\b",
    "%": r"%|per ?cent\b",
    "am": r"a\.?m\b",
    "pm": r"p\.?m\b",
    "business day": r"(?:business|working)[ -]days?\b",
    "day": r"(?:calendar )?days?\b",
    **{span: rf"{span}s?\b" for span in ("minute", "hour", "week", "month", "year")},
}
_CURRENCIES = ("$", "₹", "€", "£", "¥")
_FIGURES = re.compile(
    r"(?P<link>\b(?:\w{1,20}+://)?(?:[\w.+-]{1,64}+@)?(?:[a-z\d-]{1,63}+\.){1,5}[a-z]{2,24}\b(?:[/?#][^\s)\]\"']*)?"
    r"|\b\w++://\S+|\b\w++ dot (?:com|net|org)\b)"
    r"|(?P<date>\d{1,4}[/-]\d\d?[/-]\d{2,4}(?![\d-]))"
    r"|(?P<phone>\+?\(?\d(?:[ ().-]{0,2}\d){6,14}(?!\d))"
    rf"|(?P<month>{_MONTH})\.? (?P<day>{_DAY})(?:st|nd|rd|th)?"
    rf"|(?P<day_first>{_DAY})(?:st|nd|rd|th)? (?:of )?(?P<month_last>{_MONTH})"
    rf"|\b(?P<word>{_MONTHS.replace('may|', '')}|(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow"
    r"|yesterday|noon|midnight|overnight|instant|immediate"
    r"|(?:same|next)[ -](?:business )?day"
    r"|(?<=in )may|(?<=from )may|(?<=until )may|half an? \w+|unlimited|guaranteed)(?:s|ly)?\b"
    r"|(?P<free>(?<!toll-)(?<!feel )(?<!you're )\bfree\b|\b(?:waived|complimentary)\b|\bcosts? nothing\b"
    r"|\bno (?:\w+ ){0,2}(?:fees?|charges?|cost)\b"
    r"|(?:\bnot|n't|\bnever) (?:be )?charged?\b(?! (?:any )?interest))"
    rf"|(?P<before>(?:{'|'.join(_UNITS[sign] for sign in _CURRENCIES)}) ?)?"
    r"(?P<number>\d+(?:,\d{2,3})*(?:[.:]\d+)?|(?<!\w)\.\d+)"
    r"(?:(?: (?:consecutive|straight|full|more|extra|additional|interest-free))?"
    rf"[ -]?(?P<after>{'|'.join(_UNITS.values())})(?!\d))?"
)
# Not in "$5 a month", where it means "each".
_A_FOR_ONE = re.compile(
    rf"\b(within|in|takes?|costs?|is|to|about|under|after|only|just) an?(?= (?:{'|'.join(_UNITS.values())}))"
)

_LARGER = {"minute": ("hour", 60), "hour": ("day", 24), "day": ("week", 7), "month": ("year", 12)}
_WEEKDAYS = "monday tuesday wednesday thursday friday"
_IMPLIED = {
    ("weekday", "monday to", "monday through"): _WEEKDAYS,
    ("weekend",): "saturday sunday",
    ("immediate", "instant", "at once", "right away", "straight away"): "immediately instantly",
    ("waive", " nil", ": none", "pay nothing", "without charge", "without a fee"): "free",
    ("exempt", "charge nothing", "none is charged", "without penalty", "no penalty", "no interest"): "free",
    ("following business day", "next working day", "following working day"): "next business day",
    ("following day",): "next day",
    ("that day", "that business day", "same business day", "same working day", "on the day"): "same day",
    # For "at most 3 in a day".
    ("a day", "per day", "daily"): "1 day",
    ("a month", "per month", "monthly"): "1 month",
    ("a year", "per year", "annual"): "1 year",
}


class StatedFigure(NamedTuple):
    kind: str
    """`money`, a unit such as `%` or `day`, `link`, `phone`, `date`, `word`, or `number` for a bare one."""
    value: str

    def is_among(self, known: set["StatedFigure"]) -> bool:
        """A bare number may be any of the known ones with its unit left out."""
        if self.kind == "number":
            return any(self.value == other.value.lstrip("".join(_CURRENCIES)) for other in known)
        if self.kind == "link":
            return any(self.value in (other.value, other.value.partition("/")[0]) for other in known)
        return self in known


def figures_in(text: str) -> set[StatedFigure]:
    return {_figure(found) for found in _FIGURES.finditer(_A_FOR_ONE.sub(r"\1 1", with_figures(text)))}


def figures_given_by(source: str) -> set[StatedFigure]:
    """Those that it states or implies: "weekdays" bears out "Friday", and "Nil" bears out "free"."""
    lowered = source.lower()
    implied = [figures for wordings, figures in _IMPLIED.items() if any(each in lowered for each in wordings)]
    stated = figures_in(source)
    if not {"age", "ages", "aged"}.isdisjoint(words(lowered)):
        implied += [f"{figure.value} years" for figure in stated if figure.kind == "number"]
    implied += [_in_a_larger_unit(figure) for figure in stated if figure.kind in _LARGER]
    return stated | figures_in(", ".join(implied))


def _in_a_larger_unit(span: StatedFigure) -> str:
    unit, size = _LARGER[span.kind]
    count = Decimal(span.value) / size
    if count * 2 == 1:
        return f"half {'an' if unit == 'hour' else 'a'} {unit}"
    return f"{count:.0f} {unit}s" if count % 1 == 0 else ""


def _figure(found: re.Match[str]) -> StatedFigure:
    if link := found["link"]:
        address = link.removeprefix("https://").removeprefix("http://").removeprefix("www.")
        return StatedFigure("link", address.rstrip("/.,;:!?"))
    if phone := found["phone"]:
        return StatedFigure("phone", "".join(filter(str.isdecimal, phone)).removeprefix("1"))
    if month := found["month"] or found["month_last"]:
        return StatedFigure("date", f"{month[:3]} {int(found['day'] or found['day_first'])}")
    if found["free"]:
        return StatedFigure("money", "0")
    if not found["number"]:
        return (
            StatedFigure("date", found["date"])
            if found["date"]
            else StatedFigure("word", found["word"].replace("-", " "))
        )
    written = (found["before"] or found["after"] or "").strip()
    unit = next((name for name, pattern in _UNITS.items() if re.fullmatch(pattern, written)), "number")
    number = Decimal(found["number"].replace(",", "").replace(":", "."))
    if unit == "cent":
        unit, number = "$", number / 100
    value = f"{number.normalize():f}"
    return (
        StatedFigure("money", f"{unit}{value}" if number else "0")
        if unit in _CURRENCIES
        else StatedFigure(unit, value)
    )
