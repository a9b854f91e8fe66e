"""How each kind of word is said: money, dates, times, phone and reference numbers, web addresses."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from babel.dates import get_date_format

from media.speech import numbers
from media.speech.lexicon import (
    ADDRESS_MARKS,
    INITIALISMS,
    LETTERED,
    MONTH_NAMES,
    MONTHS,
    PERIODS,
    SAID_AS_WORDS,
    SCALE_WORDS,
    SCALES,
    SHORT_FORMS,
    SYMBOLS,
)

_NUMBER = r"(?:\d+(?:,\d{2,3})*(?:\.\d+)?|\.\d+)"
_CURRENCY = "|".join(map(re.escape, numbers.CURRENCIES))
_SIGNS = {"-": "minus ", "+": "plus ", "": ""}
_BEFORE_DIGITS = re.compile(
    r"(\b(ending|ends)( in| with)?|\b(account|card|number|no|reference|ref|code|id|zip|pin|case|extension|ext"
    r"|call|dial|digits|checking|savings)( is| are)?|[•*]+) $",
    re.IGNORECASE,
)
_BEFORE_YEAR = {"in", "since", "of", "until", "from", "for", "by", "year", "during", "before", "after"}
_STREET = re.compile(r"\b(Street|St|Avenue|Ave|Road|Rd|Lane|Ln|Drive|Dr|Boulevard|Blvd|Way|Court|Place)\b")
_PHONE_GROUP = re.compile(r"\+\d{1,3}|\d{3}-\d{4}")


@dataclass(frozen=True)
class Context:
    """The bare words around the one being read, nearest first."""

    before: list[str]
    after: list[str]
    mark: str
    locale: str

    @property
    def previous(self) -> str:
        return self.before[0]

    @property
    def follows_name(self) -> bool:
        """As in "12 Main St", but not in "Pay Dr Jones"."""
        return any(word[:1].isdigit() for word in self.before) and not self.previous.islower()

    @property
    def next(self) -> str:
        """Empty across a pause."""
        return "" if self.mark else self.after[0]


_Reader = Callable[[re.Match[str], Context], str | None]
_READERS: list[tuple[re.Pattern[str], _Reader]] = []


def read_word(word: str, context: Context) -> str:
    for pattern, reader in _READERS:
        if (match := pattern.fullmatch(word)) and (spoken := reader(match, context)) is not None:
            return spoken
    pieces = re.findall(rf"(?:{_CURRENCY})?{_NUMBER}%?|[^\W\d_]+(?:'[^\W\d_]+)*|.", word)
    if len(pieces) > 1:
        return " ".join(read_word(piece, context) for piece in pieces)
    # Whatever else there is stays unsaid, so that no text can reach espeak as markup or phonemes.
    return word if word.replace("'", "").isalpha() else SYMBOLS.get(word, "")


def _reads(pattern: str) -> Callable[[_Reader], _Reader]:
    """Readers are tried in order. One that answers None passes the word on."""

    def register(reader: _Reader) -> _Reader:
        _READERS.append((re.compile(pattern, re.ASCII), reader))
        return reader

    return register


def _spelled(characters: str) -> str:
    return " ".join(
        numbers.digit_by_digit(run) if run.isdigit() else "eigh" if run in "aA" else run.upper()
        for run in re.findall(r"[0-9]+|[A-Za-z]", characters)
    )


def _date(year: int, month: int, day: int) -> str | None:
    if month not in MONTH_NAMES or not 1 <= day <= 31:
        return None
    return f"{MONTH_NAMES[month]} {numbers.ordinal(day)}, {numbers.year(year)}"


@_reads(rf"([-+]?)({_CURRENCY})?([-+]?)({_NUMBER})([kKmMB]|bn)?({_CURRENCY})?(?:/-)?")
def _money(match: re.Match[str], context: Context) -> str | None:
    sign, prefix, inner_sign, amount, scale, suffix = match.groups()
    neighbours = (context.previous.lstrip("-+"), context.next if len(context.next) in (1, 3) else "")
    currency = prefix or suffix or next((word for word in neighbours if word in numbers.CURRENCIES), None)
    if not currency:
        return None
    said_sign = _SIGNS[sign or inner_sign]
    if scale:
        return (
            f"{said_sign}{numbers.number(amount)} {SCALES[scale.lower()]} {numbers.CURRENCIES[currency][1]}"
        )
    return said_sign + (
        numbers.number(amount) if context.next in SCALE_WORDS else numbers.money(amount, currency)
    )


@_reads("|".join(SCALE_WORDS))
def _scale_of_money(match: re.Match[str], context: Context) -> str | None:
    amount = re.fullmatch(rf"[-+]?({_CURRENCY}) ?{_NUMBER}", context.previous) or re.fullmatch(
        rf"[-+]?({_CURRENCY}) {_NUMBER}", f"{context.before[1]} {context.previous}"
    )
    return f"{match[0]} {numbers.CURRENCIES[amount[1]][1]}" if amount else None


@_reads(rf"([-+]?)({_CURRENCY})")
def _currency_alone(match: re.Match[str], context: Context) -> str:
    beside_amount = any(re.fullmatch(rf"[-+]?{_NUMBER}", word) for word in (context.previous, context.next))
    return _SIGNS[match[1]] + ("" if beside_amount else numbers.CURRENCIES[match[2]][1])


@_reads(rf"([-+]?)({_NUMBER})([%¢])")
def _percent_or_cents(match: re.Match[str], context: Context) -> str:
    return f"{_SIGNS[match[1]]}{numbers.number(match[2])} {'percent' if match[3] == '%' else 'cents'}"


@_reads(r"(\d{4})-(\d\d)-(\d\d)")
def _iso_date(match: re.Match[str], context: Context) -> str | None:
    return _date(int(match[1]), int(match[2]), int(match[3]))


@_reads(r"(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)")
def _numeric_date(match: re.Match[str], context: Context) -> str | None:
    order = get_date_format("short", context.locale.replace("-", "_")).pattern
    month, day = (match[1], match[3]) if order.find("M") < order.find("d") else (match[3], match[1])
    year = int(match[4].rjust(4, "0")) + (2000 if len(match[4]) == 2 else 0)
    return _date(year, int(month), int(day)) or _date(year, int(day), int(month))


@_reads(r"(0[1-9]|1[0-2])/(?:20)?(\d\d)")
def _expiry(match: re.Match[str], context: Context) -> str | None:
    if not any(word.lower().startswith(("expir", "valid")) for word in context.before):
        return None
    return f"{MONTH_NAMES[int(match[1])]} {numbers.year(2000 + int(match[2]))}"


@_reads(r"1⁄2|1/2|([13])[/⁄]4")
def _fraction(match: re.Match[str], context: Context) -> str:
    return {None: "one half", "1": "one quarter", "3": "three quarters"}[match[1]]


@_reads(r"(?i)([01]?\d|2[0-3])(?::([0-5]\d)(?::[0-5]\d)?)?(?:([ap])\.?m)?")
def _time(match: re.Match[str], context: Context) -> str | None:
    hour, minute, half = match.groups()
    if not minute and not half:
        return None
    has_half = bool(half or re.fullmatch(r"(?i)[ap]\.?m", context.next))
    return (
        f"{numbers.clock_time(int(hour), int(minute or 0), has_half)} {_spelled(f'{half}m' if half else '')}"
    )


@_reads(r"(?i)[ap]\.?m")
def _half_of_day(match: re.Match[str], context: Context) -> str | None:
    return _spelled(match[0]) if context.previous[-1:].isdigit() else None


@_reads(r"(\d{1,6})(?:st|nd|rd|th)")
def _ordinal(match: re.Match[str], context: Context) -> str:
    return numbers.ordinal(int(match[1]))


@_reads(r"(?:[•*xX.-]{2,}|[•*]|x(?=\d{4}$))(\d{2,6})")
def _masked_number(match: re.Match[str], context: Context) -> str:
    return ("" if context.previous in ("in", "ending") else "ending in ") + numbers.digit_by_digit(match[1])


@_reads(r"\+?\d{1,5}(?:[-.)]{1,2}\(?\d{2,6}){2,}|\d{3}-\d{4}|\d{5}-\d{4,5}")
def _phone_number(match: re.Match[str], context: Context) -> str:
    groups = re.findall(r"\d+", match[0])
    said = ("eight hundred" if group == "800" else numbers.digit_by_digit(group) for group in groups)
    return ("plus " if match[0][0] == "+" else "") + ", ".join(said)


@_reads(r"\+?\d+")
def _whole_number(match: re.Match[str], context: Context) -> str | None:
    digits, previous = match[0].lstrip("+"), context.previous
    if match[0][0] == "+":
        return f"plus {_spelled(digits)}" if len(digits) > 6 or context.next[:1].isdigit() else None
    if len(digits) <= 2 and 1 <= int(digits) <= 31 and (previous in MONTHS or context.next in MONTHS):
        day = numbers.ordinal(int(digits))
        return f"{'' if previous == 'the' else 'the '}{day} of" if context.next in MONTHS else day
    if len(digits) == 4 and 1900 <= int(digits) <= 2099:
        after_month = previous in MONTHS or (context.before[1] in MONTHS and previous[:1].isdigit())
        if after_month or (previous.lower() in _BEFORE_YEAR and context.before[1] not in ("ending", "ends")):
            return numbers.year(int(digits))
    if (
        len(digits) in (3, 4)
        and digits[0] != "0"
        and not context.mark
        and _STREET.search(" ".join(context.after))
    ):
        return numbers.year(int(digits))  # house numbers are said in pairs too
    in_groups = any(
        _PHONE_GROUP.fullmatch(word) or (word.isdigit() and len(word) >= 3)
        for word in (previous, context.next)
    )
    is_area_code = re.fullmatch(r"\d{3}-\d{4}", context.after[0])
    is_label = in_groups or is_area_code or _BEFORE_DIGITS.search(" ".join(context.before[::-1]) + " ")
    if len(digits) >= 5 or (len(digits) >= 3 and is_label) or (len(digits) > 1 and digits[0] == "0"):
        return numbers.digit_by_digit(digits) + ("," if context.next.isdigit() else "")
    return None


@_reads(rf"([-+]?)({_NUMBER})")
def _number(match: re.Match[str], context: Context) -> str:
    return _SIGNS[match[1]] + numbers.number(match[2])


@_reads(
    r"(?i)(?:https?://)?(?:www\.)?((?:[\w.+-]+@)?(?:[a-z0-9-]+\.)+[a-z]{2,}(?::\d+)?(?:/[\w./-]*)?)(?:[?#].*)?"
)
def _web_address(match: re.Match[str], context: Context) -> str:
    pieces = re.findall(r"[A-Za-z]+|\d+|.", match[1].rstrip("/"))
    return " ".join(ADDRESS_MARKS.get(piece) or read_word(piece.lower(), context) for piece in pieces)


@_reads("|".join(map(re.escape, SHORT_FORMS | MONTHS)) + "|St|Dr|No")
def _short_form(match: re.Match[str], context: Context) -> str | None:
    word, before_name = match[0], context.next[:1].isupper() and not context.follows_name
    if word in ("St", "Dr"):
        return {"St": ("street", "saint"), "Dr": ("drive", "doctor")}[word][before_name]
    if word == "No":
        return "number" if context.next.isdigit() and len(context.next) > 2 else None
    if word in MONTHS:
        return MONTHS[word] if context.previous[:1].isdigit() or context.next[:1].isdigit() else None
    return SHORT_FORMS[word]


@_reads(
    r"((?:\D{0,3}[\d.,:]+(?:%|[ap]m)?)|[A-Z][a-z]{2,}(?=–))[-–]((?:\W?[\d.,:]+(?:%|[ap]m)?)|[A-Z][a-z]{2,})"
)
def _range(match: re.Match[str], context: Context) -> str | None:
    if match[1][0].isalpha() != match[2][0].isalpha():
        return None
    return f"{read_word(match[1], context)} to {read_word(match[2], context)}"


@_reads(r"(.+)/([a-z]+)")
def _per(match: re.Match[str], context: Context) -> str | None:
    period = {"mo": "month", "yr": "year"}.get(match[2], match[2])
    return f"{read_word(match[1], context)} per {period}" if match[2] in PERIODS else None


@_reads(r"(#?)((?=.*\d)(?:[A-Z0-9]+(?:[-_/][A-Z0-9]+)*|(?=.*[a-f])[a-f0-9-]{6,}))")
def _reference(match: re.Match[str], context: Context) -> str:
    return ("number " if match[1] else "") + ", ".join(map(_spelled, re.split("[-_/]", match[2])))


@_reads(r"([A-Z]{2,5}|[A-Z](?:\.[A-Z])+)(s|'s)?")
def _capitals(match: re.Match[str], context: Context) -> str:
    letters = match[1].replace(".", "")
    unsayable = len(letters) <= 3 or letters in INITIALISMS or not re.search("[AEIOUY]", letters)
    if unsayable and letters not in SAID_AS_WORDS:
        return _spelled(letters) + ("'s" if match[2] else "")
    return match[0].lower()


@_reads("A")
def _letter_a(match: re.Match[str], context: Context) -> str | None:
    return _spelled("A") if context.previous.lower() in LETTERED else None
