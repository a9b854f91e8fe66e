"""Numbers that name and don't count: accounts, phones, forms, houses and references."""

import re
import unicodedata

from media.speech import numbers
from media.speech.lexicon import ADDRESS_MARKS, NUMBERED
from media.speech.readers.amounts import is_quantity
from media.speech.readers.context import Context, Readers, any_of

STREET = "Street|St|Avenue|Ave|Road|Rd|Lane|Ln|Drive|Dr|Boulevard|Blvd|Way|Court|Ct|Place|Pl|Parkway|Pkwy"
_ENDING = r"(?<!year )(?i:(?:ending|ends)(?: in| with)?)"
_LABEL = rf"(?i:{any_of(NUMBERED)}(?: is| are|:)?)|[•*#]+"
_PHONE = r"\S*\d{3}[-. ]\d{4},?"
_MARKS_IN_A_NUMBER = {".": "point", "+": "plus", "'": "apostrophe"}
_MARKS_IN_AN_ADDRESS = _MARKS_IN_A_NUMBER | ADDRESS_MARKS

reads = Readers()
codes = Readers()
"""For what no other kind of reader has taken."""


def spelled(characters: str) -> str:
    return " ".join(
        numbers.digit_by_digit(run) if run.isdigit() else "eigh" if run in "aA" else run.upper()
        for run in re.findall(r"[0-9]+|[A-Za-z]", characters)
    )


def dictated(word: str) -> str:
    """For someone who writes it down: a pause after each character. An address's marks are said too."""
    marks = _MARKS_IN_AN_ADDRESS if re.search(r"@|\.[^\W\d]", word) else _MARKS_IN_A_NUMBER
    said = (marks.get(each) or spelled(unicodedata.normalize("NFD", each)) for each in word)
    return ", ".join(filter(None, said))


def _with_oh(digits: str) -> str:
    return numbers.digit_by_digit(digits).replace("zero", "oh")


def is_label(context: Context) -> bool:
    """As in "check 1042", but not in "use the card 100 times"."""
    return bool(context.follows(_ENDING) or (context.follows(_LABEL) and not is_quantity(context)))


@reads(r"(?i)(\d{1,3}(?=\()|40[13]|457)(?:\(([a-z])\)|([kb]))(s?)")
def _plan(match: re.Match[str], context: Context) -> str:
    return f"{numbers.in_pairs(int(match[1]))} {spelled(match[2] or match[3])}" + "'s" * bool(match[4])


@reads(r"(\d{3,4})(?:-([A-Z]{1,4}))?(s?)")
def _tax_form(match: re.Match[str], context: Context) -> str | None:
    is_well_known = match[1] in ("1040", "1042", "1095", "1098", "1099", "5498", "529")
    is_named = (
        match[2] or match[3] or context.follows(r"(?i:a|your|the)") or context.precedes("(?i:forms?|plans?)")
    )
    if context.follows("(?i:forms?)") or (is_well_known and is_named):
        return f"{numbers.in_pairs(int(match[1]))}{match[3]} {spelled(match[2] or '')}"
    return None


@reads(r"([A-Z])-([1-9]\d?)([A-Z]*)(s?)")
def _lettered_form(match: re.Match[str], context: Context) -> str:
    return f"{spelled(match[1])} {numbers.number(match[2])}{match[4]} {spelled(match[3])}"


@reads(r"(x(?=\d{3})|(?i:ext)\.?)?(\d{2,5})")
def _extension(match: re.Match[str], context: Context) -> str | None:
    if match[1] == "x" and len(match[2]) == 4 and not context.follows(_PHONE):
        return None  # the end of an account's number
    if not match[1] and (not context.follows("(?i:ext|extension)") or is_quantity(context)):
        return None
    return "extension " * bool(match[1]) + _with_oh(match[2])


@reads(r"(?:[•*xX.-]{2,}|[•*]|x(?=\d{4}$))(\d{2,6})")
def _masked_number(match: re.Match[str], context: Context) -> str:
    return ("" if context.follows("in|ending") else "ending in ") + numbers.digit_by_digit(match[1])


@reads(r"(?=.*\d{3})(\d+)-(\d+)")
def _hyphenated_digits(match: re.Match[str], context: Context) -> str | None:
    """Passes on a range, such as "670-739" or "500-1000"."""
    low, high = match.groups()
    rises = int(low) < int(high) and not re.search(r"\b0\d", match[0])
    is_round = (low[-1] in "01" or len(low) < 3) and high.endswith(("00", "99"))
    is_phone = len(match[0]) == 8 and context.follows(r"\d{3},?|at|on")
    if rises and (len(high) == 3 or is_round or is_quantity(context)) and not (is_label(context) or is_phone):
        return None
    return f"{numbers.digit_by_digit(low)}, {numbers.digit_by_digit(high)}"


@reads(r"(\+?\d{1,5}(?:[-.)]{1,2}\(?\d{2,6}){2,})(?:x(\d{1,5}))?")
def _phone_number(match: re.Match[str], context: Context) -> str | None:
    if re.fullmatch(r"\d+\.\d+-\d+(?:\.\d+)?|\d+-\d+\.\d+", match[0]):
        return None  # a range with decimals
    groups = re.findall(r"\d+", match[1])
    said = ["eight hundred" if group == "800" else numbers.digit_by_digit(group) for group in groups]
    extension = [f"extension {_with_oh(match[2])}"] if match[2] else []
    return ("plus " if match[0][0] == "+" else "") + ", ".join(said + extension)


@reads(r"\+(\d+)")
def _country_code(match: re.Match[str], context: Context) -> str | None:
    return f"plus {spelled(match[1])}" if len(match[1]) > 6 or context.precedes(r",? ?\d\S*") else None


@reads(r"[1-9]\d{2,3}")
def _house_number(match: re.Match[str], context: Context) -> str | None:
    is_address = context.precedes(rf"(?:[A-Z\d]\S* ){{1,3}}(?:{STREET})") and not context.follows(_ENDING)
    return numbers.in_pairs(int(match[0])) if is_address else None


@reads(r"\d{2,}")
def _digits(match: re.Match[str], context: Context) -> str | None:
    digits, counts = match[0], is_quantity(context)
    in_groups = context.follows(r"\+\d{1,3}|\d{3,}") or context.precedes(r"\d{3,}(?![.,]?\d|%)|, \d{3}-\d{4}")
    is_long = len(digits) > 7 or (len(digits) > 4 and not counts and not digits.endswith("000"))
    if digits[0] == "0" or is_long or (len(digits) > 2 and (is_label(context) or (in_groups and not counts))):
        return numbers.digit_by_digit(digits) + ("," if context.precedes(r"\d+") else "")
    return None


@codes(r"(#?)((?=.*\d)(?:[A-Z0-9]+(?:[-_/][A-Z0-9]+)*|(?=.*[a-f])[a-f0-9-]{6,}))")
def _reference(match: re.Match[str], context: Context) -> str | None:
    if re.fullmatch(r"(?i)\d{1,3}-(?:day|week|month|year|hour)s?", match[0]):
        return None
    return ("number " if match[1] else "") + ", ".join(map(spelled, re.split("[-_/]", match[2])))
