"""Phone numbers and e-mail addresses, typed or spoken, among other words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import phonenumbers
from email_validator import EmailNotValidError, validate_email
from phonenumbers import Leniency, PhoneNumberFormat, PhoneNumberMatcher, ValidationResult

from orchestrator.understanding.digits import read_digits
from orchestrator.understanding.locales import country_of
from orchestrator.understanding.numerals import figures_for_words
from orchestrator.understanding.words import HESITATION, RULED_OUT, SECOND_THOUGHT, lead_up, tidy, word_set

_MOST_CANDIDATES = 12
"""For the libraries to check, each of which takes a while. Nobody gives more than a few."""
_LONGEST_ADDRESS = 254
_MOST_WORDS_OF_A_NAME = 64
_CLOCK_TIME = re.compile(r"(?<![\d-])\d\d?(?:[-.]\d\d?)? ?(?:[ap]\.?m\b|o'clock)|\b\d\d?:\d\d", re.I)
_PIECE = r"(?:(?<!\d)\d++|\b(?:oh?|double|triple)\b)"
_READ_OUT = re.compile(rf"{_PIECE}(?:(?:[ ,.()-]|\b(?:{HESITATION}|dash)\b){{1,12}}+{_PIECE})+", re.I)
_EXTENSION = re.compile(
    r"\W{0,6}(?:and |then )?\b(?:extension|ext)\b\W*+(?:is |number )?(\d+(?:[ -]\d\b)*)", re.I
)
_ANOTHER_NUMBER = re.compile(r"\b(?:account|card|case|reference|check|social)(?: number| no| is|\W)*$", re.I)

_SIGNS = {"dot": ".", "underscore": "_", "dash": "-", "hyphen": "-", "plus": "+", "apostrophe": "'", "@": "@"}
_SAID_SIGN = re.compile(rf" ({'|'.join(_SIGNS)}) ", re.I)
_WRITTEN_ADDRESS = re.compile(r'(?<![^\s,;:<>()"])[^\s,;:<>()"@]+@[^\s,;:<>()"]+')
_SAID_DOMAIN = re.compile(r",? at ([\w-]+(?:\.[\w-]+)+)", re.I)
_SPELLED = re.compile(r"(?<=\b[A-Z])-(?=[A-Z](?![A-Za-z]))")
_INTRODUCES_ADDRESS = word_set("it's its that's is at to on use address email e-mail no sorry mean meant me")
_IN_NO_ADDRESS = word_set("about the my your of for from with")


class ContactSpan(NamedTuple):
    value: str
    """Whole, and as it is usually written."""
    before: str
    after: str


class _ContactMention(NamedTuple):
    value: str
    start: int
    end: int


def read_phone(text: str, locale: str) -> ContactSpan | None:
    """A number that can be dialled from anywhere in the locale's country, with its extension."""
    region = country_of(locale)
    text = re.sub(r"\bplus (?=\d)", "+", figures_for_words(tidy(text)), flags=re.I)
    # These keep each character's place, so that what is found can be cut out of the text.
    written = _CLOCK_TIME.sub(lambda time: "_" * len(time[0]), text)
    read_out = _READ_OUT.sub(lambda run: read_digits(run[0]).rjust(len(run[0])), written)
    return _meant(text, list(_phones(written, region)) or list(_phones(read_out, region)))


def in_international_form(phone: str, locale: str) -> str:
    """E.164, as banks store it. What is no plain number stays as it is."""
    with suppress(phonenumbers.NumberParseException):
        number = phonenumbers.parse(phone, country_of(locale))
        return phone if number.extension else phonenumbers.format_number(number, PhoneNumberFormat.E164)
    return phone


def read_email(text: str) -> ContactSpan | None:
    text = _SAID_SIGN.sub(lambda sign: _SIGNS[sign[1].lower()], tidy(text))
    valid = []
    for mention in islice(list(_written_addresses(text)) or _said_addresses(text), _MOST_CANDIDATES):
        if len(mention.value) > _LONGEST_ADDRESS:
            continue
        with suppress(EmailNotValidError):
            address = validate_email(mention.value, check_deliverability=False).normalized
            valid.append(mention._replace(value=address))
    return _meant(text, valid)


def _phones(text: str, region: str) -> Iterator[_ContactMention]:
    matches = PhoneNumberMatcher(text, region, Leniency.POSSIBLE, max_tries=_MOST_CANDIDATES)
    for match in islice(matches, _MOST_CANDIDATES):
        number, end = match.number, match.end
        is_whole = phonenumbers.is_possible_number_with_reason(number) == ValidationResult.IS_POSSIBLE
        if not is_whole or _ANOTHER_NUMBER.search(lead_up(text, match.start)):
            continue
        if said := _EXTENSION.search(text, match.start):
            number.extension, end = read_digits(said[1]), end if said.start() > end else said.end()
        elif number.extension and set("xX#").isdisjoint(match.raw_string):
            number.extension = None  # the library takes a number after a comma for one
        is_at_home = number.country_code == phonenumbers.country_code_for_region(region)
        style = PhoneNumberFormat.NATIONAL if is_at_home else PhoneNumberFormat.INTERNATIONAL
        digits, number.extension = number.extension, None
        value = phonenumbers.format_number(number, style) + (f" ext. {digits}" if digits else "")
        yield _ContactMention(value, match.start, end)


def _written_addresses(text: str) -> Iterator[_ContactMention]:
    for found in _WRITTEN_ADDRESS.finditer(text):
        yield _ContactMention(found[0].strip("'.?!"), *found.span())


def _said_addresses(text: str) -> Iterator[_ContactMention]:
    """Recognition writes "jo smith at post.example", so the name is every word since its introduction."""
    for domain in islice(_SAID_DOMAIN.finditer(text), _MOST_CANDIDATES):
        name, start = "", domain.start()
        for word in reversed(text[:start].split()[-_MOST_WORDS_OF_A_NAME:]):
            said = word.lower()
            if said.strip(",.") in _INTRODUCES_ADDRESS or said[-1] in ",:":
                break
            if said in _IN_NO_ADDRESS:
                name = ""
                break
            name, start = f"{_SPELLED.sub('', word).lower()} {name}", text.rfind(word, 0, start)
        if name:
            yield _ContactMention(
                f"{figures_for_words(name).replace(' ', '')}@{domain[1]}", start, domain.end()
            )


def _meant(text: str, mentions: Sequence[_ContactMention]) -> ContactSpan | None:
    """The first, unless the customer thought better of it."""
    meant = None
    for mention in mentions:
        between = text[meant.end if meant else 0 : mention.start]
        replaces = SECOND_THOUGHT.search(between) or between == " to "
        if not RULED_OUT.search(between) and (not meant or replaces):
            meant = mention
    return meant and ContactSpan(meant.value, text[: meant.start], text[meant.end :])
