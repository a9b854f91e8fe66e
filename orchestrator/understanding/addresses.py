"""A postal address, in one breath or a piece at a time."""

import re
from dataclasses import asdict, dataclass, replace

import usaddress
from rapidfuzz import fuzz, process

from orchestrator.understanding.digits import read_digits
from orchestrator.understanding.numerals import figures_for_words
from orchestrator.understanding.regions import COUNTRIES, Country
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import HESITATION, bare, tidy

_LONGEST_PIECE = 100
_ASIDE = re.compile(
    rf"(?i:,? \b(?:{HESITATION})\b[,.]*|,? (?:please|thanks|thank you)\b)|, not .*"
    r"| is (?:my|the|our) (?:new )?address(?:\W|\b(?i:please|thanks|thank you)\b)*+$"
)
_LEAD_IN = re.compile(
    r"^.*\b(?:address\b(?: on (?:file|my account))?(?: (?:to|is|should be|will be|as)\b)?"
    r"|(?:moved|moving|relocated|relocating)(?: house)?(?: to)?\b|(?:live|living) (?:at|in|on)\b"
    r"|(?:mail|statements|it|that) to\b)"
    r"|^(?:(?:no|yes|yeah|ok|okay|sure|sorry|actually|but|add|and|oh|so|well|it's|its|it is|that's"
    r"|in|at|make (?:it|that)|i meant?|i said)\b(?!\.? ?\d+[/,])[ ,.]*)+",
    re.I,
)
_HEADING = re.compile(
    r"^(?!(?:apartment|apt|unit|suite|flat|floor|room|plot|house|door|h|no|p\.? ?o|box)\b)"
    r"\D+?(?:[:!] ?| [-–—] )(?=\d+[a-z]?,? \w*[a-z])",
    re.I,
)
"""As in "New apartment: 15 Grant St". In "Flat no: 15" it is part of the address."""
_LABELS = {
    "postal_code": r"(?:zip|pin|postal|post) ?code|zip|pin",
    "city": r"city|town",
    "state": r"state|province",
    "line1": r"street",
}
_UNIT = re.compile(
    r"(?:\b(?:apartment|apt|unit|suite|ste|flat|floor|room)\b\.? ?(?:number |no\.? |#)?"
    r"|# ?)(?:[a-z]?-?\d+(?:-?[a-z]| [a-z](?= |,|$))?|[a-z])\b",
    re.I,
)
_STREET_KIND = re.compile(
    r"\b(?:street|st|avenue|ave|road|rd|lane|ln|drive|dr|boulevard|blvd|court|ct|way|place|pl"
    r"|terrace|circle|parkway"
    r"|highway|square|crescent|close|trail|marg|nagar|colony|layout|cross|sector \d+|box \d+)\b\.?",
    re.I,
)
_NOT_A_PLACE = re.compile(
    r"\?|\b(?:i|i'm|my|me|you|your|what|what's|how|why|is|can|want|need|change|update|don't"
    r"|balance|transfer|send|pay"
    r"|cancel|yes|no(?!\.? ?\d)|not|thanks|help|wait|recently|today|yesterday|ago|week|month)\b",
    re.I,
)


@dataclass(frozen=True)
class Address:
    line1: str | None = None
    line2: str | None = None
    city: str | None = None
    state: str | None = None
    """Empty in a country whose addresses have none."""
    postal_code: str | None = None

    @property
    def missing(self) -> tuple[str, ...]:
        return tuple(
            name for name in ("line1", "city", "state", "postal_code") if getattr(self, name) is None
        )


_NOTHING = Address()


def read_address(
    text: str, locale: str, known: Address = _NOTHING, asked: str | None = None
) -> Address | Unresolved[str] | None:
    """`known` with whatever the text adds or corrects. `asked` is the field that was just asked for."""
    if len(text) > 4 * _LONGEST_PIECE:
        return None
    region = locale.rpartition("-")[2].upper() if "-" in locale else "US"
    country = COUNTRIES.get(region, Country())
    text = _ASIDE.sub("", f" {tidy(text)}").strip()
    if re.search(r"\b(?i:moved|moving|relocated|live) (?:to|in) [A-Z][^\d]*$", text):
        asked = "city"
    for name, label in _LABELS.items():
        if labelled := re.search(
            rf"^(?:[^\d]*\b(?:the|my) |\W*|no\W+)(?:{label})(?: is(?: wrong\W+it\W?i?s)?| should be| to|:)\s",
            text,
            re.I,
        ):
            text, asked = text[labelled.end() :], name
            break
    else:
        if text.strip(" .").lower() not in country.states or asked != "state":
            text = _from_the_house_number(_HEADING.sub("", _LEAD_IN.sub("", text)))
    pieces = _pieces(_with_figures(text.strip(" ,.:!")), region, country, asked)
    if isinstance(pieces, Unresolved):
        return pieces
    found = {name: value for name, value in asdict(pieces).items() if value}
    if not found:
        return None
    if any(len(value) > _LONGEST_PIECE for value in found.values()):
        return Unresolved("impossible", text, "That is too long for a line of an address.")
    return replace(known if country.states else replace(known, state=""), **found)


def with_a_number_replaced(known: Address, text: str) -> Address | None:
    """For "it's 204, not 240" and "not 240 but 204"."""
    said = bare(figures_for_words(text)).split()
    numbers = [(at, word) for at, word in enumerate(said) if word.isdigit()]
    wrong = [word for at, word in numbers if said[at - 1 : at] == ["not"]]
    if (
        len(numbers) != 2
        or len(wrong) != 1
        or not (right := [word for _, word in numbers if word != wrong[0]])
    ):
        return None
    mended = {
        name: " ".join(right[0] if word == wrong[0] else word for word in value.split())
        for name, value in asdict(known).items()
        if value and wrong[0] in value.split() and (name != "postal_code" or len(right[0]) == len(wrong[0]))
    }
    return replace(known, **mended) if len(mended) == 1 else None


def _from_the_house_number(text: str) -> str:
    """Whatever story comes before a whole address is no part of it."""
    words = text.split()
    at = next((at for at, word in enumerate(words) if word.isdigit()), 0)
    is_a_street = _STREET_KIND.search(" ".join(words[at + 1 : at + 5]))
    return " ".join(words[at:]) if is_a_street and _NOT_A_PLACE.search(" ".join(words[:at])) else text


def _with_figures(text: str) -> str:
    """Number words after a house number or a comma, with a capital, are names: "7 Seven Oaks Road"."""
    pieces = re.split(r"(?<=[\d,] )(?!First|Second|Third)([A-Z][a-z]+(?<!th))(?= [A-Z])", text)
    return "".join(piece if index % 2 else figures_for_words(piece) for index, piece in enumerate(pieces))


def _pieces(text: str, region: str, country: Country, asked: str | None) -> Address | Unresolved[str]:
    text = re.sub(r",? (?:usa|united states|india)$", "", text, flags=re.I)
    text = re.sub(
        r"^\d+(?: \d+)+(?= [a-z]| \d+(?:st|nd|rd|th))", lambda run: run[0].replace(" ", ""), text, flags=re.I
    )
    text, postal_code = _take_postal_code(text, country, asked)
    if postal_code and not country.has_postal_code(postal_code):
        return Unresolved("impossible", postal_code, f"A {country.postal_name} has {country.postal_rule}.")
    if _NOT_A_PLACE.search(text) and text.lower() not in country.states and not _has_street(text):
        return Address()
    text, state = _take_state(text, country, asked, bool(postal_code))
    if asked == "state" and text and not state and not _has_street(text):
        return Unresolved("unknown", text, "I don't know that state.")
    unit = _UNIT.search(text) if region != "IN" else None
    if unit:
        text = f"{text[: unit.start()]},{text[unit.end() :]}"
    parts = [part.strip(" .") for part in re.split(r",| in (?=\D)|(?<=\w{4})\. ", text) if part.strip(" .")]
    if len(parts) > 1 and parts[0].isdigit():
        parts[:2] = [f"{parts[0]} {parts[1]}"]
    street: list[str] = []
    if parts and (
        _has_street(parts[0]) or len(parts) > 2 or (asked == "line1" and _STREET_KIND.search(parts[0]))
    ):
        if len(parts) == 1:
            parts = _street_and_city(parts[0], region, bool(state or postal_code))
        has_city = len(parts) > 1 and not _has_street(parts[-1]) and not _ends_as_a_street(parts[-1])
        if len(parts) > 2 and postal_code and not state and region == "US":
            return Unresolved("unknown", parts[-1], "I don't know that state.")
        street, parts = (parts[:-1], parts[-1:]) if has_city else (parts, [])
        if region == "US" and not _has_digit(street[0]):
            return Unresolved("impossible", street[0], "I need the house number with the street.")
    city = (
        parts[0]
        if parts and not _has_digit(parts[0]) and (street or state or postal_code or asked == "city")
        else None
    )
    if len(parts) > 1 and not state and country.states and city:
        return Unresolved("unknown", parts[1], "I don't know that state.")
    first = 2 if len(street) > 1 and (region == "IN" and not _STREET_KIND.search(street[0])) else 1
    line2 = ", ".join([unit[0], *street[first:]] if unit else street[first:])
    return Address(_cased(", ".join(street[:first])), _cased(line2), _cased(city), state, postal_code)


def _has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text))


def _has_street(text: str) -> bool:
    return bool(
        re.match(
            r"(?:\w+\.? ){0,3}?[#a-z]?-?\d[\w/-]*,? \w|p\.? ?o\.? box \d|(?:flat|plot|house) .*\d", text, re.I
        )
    ) and not (_NOT_A_PLACE.search(text) and not (text[0].isdigit() and _STREET_KIND.search(text)))


def _ends_as_a_street(text: str) -> bool:
    return any(kind.end() == len(text) and kind.start() for kind in _STREET_KIND.finditer(text))


def _take_postal_code(text: str, country: Country, asked: str | None) -> tuple[str, str | None]:
    has_letters = "[A-Z]" in country.postal_pattern
    code = country.postal_pattern if has_letters else r"(?:(?:\d+|(?-i:oh?|Oh)|double|triple)\b[ ,.-]*)+"
    label = rf"(?:,? ?(?:and )?(?:the )?\b(?:{_LABELS['postal_code']})(?: is|:)?)?[ ,.-]*"
    found = re.search(rf"{label}\b({code})$", text, re.I)
    if has_letters and found:
        return text[: found.start()], found[1].upper()
    if has_letters and asked == "postal_code" and _has_digit(text):
        return "", text
    if not found or re.search(
        r"(?:\b(?:box|sector|route|highway|apartment|apt|unit|suite|flat|floor|number)\.?|#)$",
        text[: found.start()],
        re.I,
    ):
        return text, None
    digits = read_digits(found[1])
    if not digits or (len(digits) < 4 and asked != "postal_code" and "," not in text):
        return text, None
    if not found.start() and asked != "postal_code" and not country.has_postal_code(digits):
        return text, None
    return text[: found.start()], f"{digits[:5]}-{digits[5:]}" if len(digits) == 9 else digits


def _take_state(text: str, country: Country, asked: str | None, before_code: bool) -> tuple[str, str | None]:
    for said in sorted(country.states, key=len, reverse=True):
        lead = text[: -len(said)]
        if not text.lower().endswith(said) or lead[-1:] not in " ,.":
            continue
        rest = (lead[:-3] if lead.lower().endswith((" in ", ",in ", ".in ")) else lead).rstrip(" ,.")
        if said in ("delhi", "chandigarh") and not rest.lower().endswith(said):  # a city and its own state
            return text, country.states[said]
        alone_as_city = not rest and asked == "city"
        # "12 Oak Ct" isn't in Connecticut, and "9 Elm Street, Washington" names a city.
        ends_street = (
            "," not in lead[len(rest) :]
            and not before_code
            and _has_street(text)
            and not _STREET_KIND.search(rest)
        )
        is_city = said in ("new york", "washington") and not before_code and _ends_as_a_street(rest)
        if not (alone_as_city or ends_street or is_city):
            return rest, country.states[said]
        return text, None
    rest, comma, last = text.rpartition(",")
    if asked == "state" or comma:
        names = [said for said in country.states if len(said) > 4]
        if close := process.extractOne(last.strip().lower(), names, scorer=fuzz.ratio, score_cutoff=80):
            return rest, country.states[close[0]]
    return text, None


def _street_and_city(text: str, region: str, city_is_likely: bool) -> list[str]:
    """Cuts "12 Oak Street Springfield", as a recogniser writes it, in two."""
    kinds = [kind for kind in _STREET_KIND.finditer(text) if not text[: kind.start()].strip().isdigit()]
    if kinds:
        kind = (
            kinds[0] if kinds[-1][0].lower().startswith("st") and kinds[-1].end() < len(text) else kinds[-1]
        )
        quarter = re.match(
            r" (?:[ns][ew]|(?:north|south)(?:east|west))\b| (?:north|south|east|west)$",
            text[kind.end() :],
            re.I,
        )
        cut = kind.end() + (quarter.end() if quarter else 0)
    elif city_is_likely and region == "US":
        tagged = usaddress.parse(f"{text} NY 10001")  # the tagger finds a city by what follows it
        cut = len(
            " ".join(
                word
                for word, _ in tagged[: [tag for _, tag in [*tagged, ("", "PlaceName")]].index("PlaceName")]
            )
        )
    else:
        cut = text.rfind(" ") if city_is_likely else len(text)
    return [part.strip(" .") for part in (text[:cut], text[cut:]) if part.strip(" .")]


def _cased(text: str | None) -> str | None:
    """Capitals for what was typed or recognised without any; other spellings are the customer's own."""
    if not text:
        return None

    def word(found: re.Match[str]) -> str:
        said = found[0]
        if said in ("ne", "nw", "se", "sw", "po") or (said[:-1].isdecimal() and said[-1].isascii()):
            return said.upper()
        return said.capitalize() if said.islower() and said not in ("of", "du", "de") else said

    return re.sub(r"[\w']+", word, text)
