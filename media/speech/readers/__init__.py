"""How a word is said: by the first reader that knows its kind, or else by its parts."""

import re

from media.speech.lexicon import ADDRESS_MARKS, SYMBOLS, UNITS
from media.speech.readers import amounts, dates, identifiers, words
from media.speech.readers.context import NUMBER, Context, Reader, Readers

_AMOUNT = rf"(?:[A-Z]{{0,2}}[$£€¥₹]|Rs\.?)?{NUMBER}"
_FIGURE = rf"-?{_AMOUNT}(?::\d\d)?(?:[%¢kKMx]|st|nd|rd|th|{dates.HALF_OF_DAY})?"
_END = rf"(?:{_FIGURE}|{dates.HALF_OF_DAY}|{dates.DAY}|{dates.MONTH}|noon|midnight|\d\d?/\d\d?(?:/\d+)?)"
_BOUND = rf"([$£€¥₹]?)(?!\d{{4}})({NUMBER})([%kKM]?)"
_MOMENTS = (
    rf"[\d:]+ ?{dates.HALF_OF_DAY}|\d+:\d\d|noon|midnight",
    rf"{dates.MONTH} \d\d?(?:, \d{{4}})?|{dates.MONTH}\. \d\d?|\d\d?/\d\d?(?:/\d+)?",
    r"(?:19|20)\d\d",
    dates.DAY,
    dates.MONTH,
)
_INDEX = "(?i:prime|prime rate|index|SOFR)"
_PART = re.compile(rf"(?:(?<![\w%.])-)?{_AMOUNT}%?|[^\W\d_]+(?:'[^\W\d_]+)*|[<>]=|.")

_compounds = Readers()


def read_word(word: str, context: Context) -> str:
    for pattern, reader in _READERS:
        if (match := pattern.fullmatch(word)) and (spoken := reader(match, context)) is not None:
            return spoken
    parts = _PART.findall(word)
    if len(parts) > 1:
        parts = [part for part in parts if part not in ("-", ".")]
        return " ".join(
            read_word(part, context.between(" ".join(parts[:index]), " ".join(parts[index + 1 :])))
            for index, part in enumerate(parts)
        )
    # Whatever else there is stays unsaid, so that no text can reach espeak as markup or phonemes.
    return word if word.replace("'", "").isalpha() else SYMBOLS.get(word, "")


@_compounds(rf"({_END})\.?-({_END})(-?[a-z]{{2,}}|/[a-z]+)?")
def _range(match: re.Match[str], context: Context) -> str | None:
    start, end = match[1], match[2] + (match[3] or "")
    if start[0].isalpha() and end[0].isdigit() and not re.search(rf"\d|^{dates.HALF_OF_DAY}|^noon", start):
        return None  # "Dec-2026"
    if end[0].isdigit() and (sign := re.match(r"[^\d-]*[$£€¥₹]", start)):
        start, end = start[sign.end() :], sign[0] + end  # "$5-10k" doesn't start at five dollars
    first = read_word(start, context.between("", f"to {end}"))
    return f"{first} to {read_word(end, context.between(f'{start} to', ''))}"


@_compounds(r"-+")
def _dash(match: re.Match[str], context: Context) -> str:
    if context.precedes(r"\S*\d%? =") or (context.follows(_INDEX) and context.precedes(rf"{NUMBER}%")):
        return "minus"
    # A range joins like with like, so "June 3 - $20" and "3 months - 2%" are none.
    if any(context.follows(kind) and context.precedes(kind) for kind in _MOMENTS):
        return "to"
    low, high = context.follows(_BOUND), context.precedes(_BOUND + r"(?![%/-]|[.,]\d)")
    if not low or not high or (low[1], low[3]) != (high[1], high[3]):
        return ","
    return "to" if float(low[2].replace(",", "")) < float(high[2].replace(",", "")) else ","


@_compounds("/")
def _slash(match: re.Match[str], context: Context) -> str:
    return "per" if context.follows(r"\S*[\d%]") and context.precedes(amounts.COUNTED_THING) else ","


@_compounds(rf"(.*[\d%¢kK])/([a-z]{{2,}}|[$£€¥₹]{NUMBER})|/([a-z]{{2,}})")
def _per(match: re.Match[str], context: Context) -> str:
    amount, unit = read_word(match[1] or "", context.between("", "per")), match[2] or match[3]
    if unit.isalpha():
        return f"{amount} per {UNITS.get(unit, unit)}"
    is_rate = re.fullmatch(r".1,?00+", unit)  # "$0.18/$100", but not "$5/$10"
    return f"{amount} {'per' if is_rate else 'or'} {read_word(unit, context.between('per', ''))}"


@_compounds(
    r"(?i)(?:https?://)?(?:www\.)?((?:[\w.+-]+@)?(?:[a-z0-9-]+\.)+[a-z]{2,}(?::\d+)?(?:/[\w./-]*)?)(?:[?#].*)?"
)
def _web_address(match: re.Match[str], context: Context) -> str:
    return " ".join(
        ADDRESS_MARKS.get(part)
        or SYMBOLS.get(part)
        or (identifiers.spelled(part) if part.isdigit() else part)
        for part in re.findall(r"[a-z]+|\d+|.", match[1].lower().rstrip("/"))
    )


_READERS: list[tuple[re.Pattern[str], Reader]] = [
    *words.short_forms,
    *dates.reads,
    *identifiers.reads,
    *amounts.reads,
    *_compounds,
    *identifiers.codes,
    *words.reads,
]
