"""Sums of money: "fifty bucks", "1.200,50", "2k", "₹1,50,000", "twelve dollars fifty"."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import islice, pairwise

from orchestrator.understanding.dates import without_dates
from orchestrator.understanding.numerals import with_small_figures
from orchestrator.understanding.spoken_amounts import with_sums_as_figures
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import SECOND_THOUGHT, lead_up, plain

# How each currency is written, and the ISO codes that it can stand for.
_CURRENCIES = {
    r"\$|doll[ae]rs?": "USD CAD AUD NZD SGD HKD MXN",
    r"usd|us\$|us dollars?": "USD",
    r"cad|canadian dollars?": "CAD",
    r"aud|australian dollars?": "AUD",
    r"€|euros?|eur": "EUR",
    r"£|pounds?|quid|gbp": "GBP",
    r"₹|rupees?|rs\.?|inr": "INR LKR NPR PKR",
    r"¥|yen|yuan|jpy|cny": "JPY CNY",
    r"pesos?|mxn": "MXN PHP ARS COP CLP",
    r"francs?|chf": "CHF",
    r"dirhams?|aed": "AED",
    r"bitcoins?|btc": "XBT",
}
_CURRENCY = rf"(?<![a-z])(?:{'|'.join(sorted(_CURRENCIES, key=lambda names: names[0] != 'u'))}|bucks?)"
_CURRENCY += r"(?:(?<![a-z])|(?![a-z]))"
_CENTS = r"(?:cents?|pence|pennies|p|paise|paisa|¢)(?![a-z])"
_NOT_MONEY = (
    r"(?:trans\w+s|payments|purchases|charges|deposits|withdrawals|times?|days?|weeks?|months?|years?|hours?"
    r"|minutes?|seconds?|(?:new |credit |debit )?cards|accounts|bills|people|things?|items?"
    r"|digits?|most|latest|last|recent|biggest|largest|[ap]\.?m)\b"
)
_SUM = re.compile(
    rf"(?P<minus>(?<![\w.,])-|\bminus |\bnegative )?(?:(?P<before>{_CURRENCY}) ?(?P<late_minus>-)?"
    rf"|(?<![\w.,]))"
    r"(?P<figure>\d(?:[\d.,']*\d)?|\.\d+)"
    rf"(?P<more>(?: \d{{1,2}}(?![\w/:]|[.,]\d| ?{_CENTS}| {_NOT_MONEY}))*)"
    rf"(?: ?(?P<only_cents>{_CENTS})"
    # A sign that stands apart belongs to the figure after it: "two $ 50 payments".
    rf"|(?:(?! [$£₹¥] \d)[ -]?(?P<after>{_CURRENCY})(?!\d))?"
    rf"(?:,? (?:and )?(?P<cents>\d{{1,2}})(?: ?{_CENTS}"
    rf"|(?(after)(?![\w/:]|[.,]\d| {_NOT_MONEY}| {_CURRENCY})|(?!))))?)"
    r"(?!\w|[.,]\d)"
)
_TIME_OF_DAY = re.compile(
    r"\b\d{1,2}:\d\d\b|\b(?:half|quarter|\d{1,2}) past \d{1,2}\b|\bat (?:quarter|\d{1,2}) to \d{1,2}\b"
    r"|\b(?:\d{1,2} to )?\d{1,2}(?:[ .]\d\d)? ?(?:[ap]\.?m\b|o'? ?clock|in the (?:morning|afternoon|evening))"
    r"|\b(?:_|today|tomorrow) at \d{1,2}(?:[ :]\d\d)?\b(?![.,]\d| ?[$€£]| dollars)"
)
_THE_ONE = re.compile(
    rf"(\b(?:the|that|this) (?:\S{{1,20}} ){{0,4}}?(?:\S{{0,20}}\d|{_CURRENCY}|cent)) one\b"
    r"(?! (?:hundred|thousand|cent))"
)
"""In "the 96.80 one", the last word is no number."""
_NAMES_SOMETHING = re.compile(
    r"(?:\b(?:ending|ends)(?: in| with)?|\b(?:number|code|pin)(?: is)?|\bdigits(?: are)?|\blast|\blatest"
    r"|\brecent|\btop|\boption|\bapartment|#|\*|\bx+) ?\d*$|/\d*$"
    r"|\b(?:in|since|during) (?:19|20)\d\d$|\b(?:account|card) \d{4,}$"
)
"""In the words before a number, with its digits if it is whole."""
_SHARE = r"(?:\d ?(?:%|per ?cent)|\bhalf) (?:of )?(?:it|that|my|what)\b|\b(?:just|only|it) half\W*$"
_INEXACT = re.compile(
    r"\b(?:few|couple(?: of)?|several) (?:hundred|thousand|grand|lakhs?|bucks|dollars)"
    # Something on top, slang that multiplies, and a last digit that may stand for hundreds: "two grand five".
    r"|(?:(?:\d|hundred|thousand|dollars|bucks)[ -](?:something|odd|and change)|\b(?:grand|million) \d"
    r"|\d (?:hundos?|thou|mill|g'?s|benjamins|dozen|large|tens|twenties|fifties))"
    r"(?=\W*$| (?:to|into|from|dollars|bucks)\b)"
    r"|(?:\d ?(?:%|per ?cent)|(?<!1st )(?<!2nd )\bhalf|\b[1-3]/[2-4]|\ba (?:3rd|quarter))"
    r" of (?:the |my |that )?[$€£₹]?\d++(?![a-z]{2})"
)
"""In text `with_small_figures`. The figure alone would be another sum than the one that was meant."""
_REPLACED = re.compile(r"(?:\bnot|n't(?: \w+)?|\binstead of|\brather than) $")
_BOUND_BEFORE = re.compile(
    r"(?:(?P<at_most>at most|up to|(?:no|not) more than|<=)|(?P<at_least>at least|upwards of|>=)"
    r"|(?P<under>under|below|(?:less|smaller|lower|cheaper) than|<)"
    r"|(?P<over>over|above|(?:more|greater|larger|bigger|higher) than|exceeding|>)) ?$"
    r"|\b(?:(?P<about>around|roughly|approximately|(?<!what )(?<!how )about)"
    r"|(?P<exactly>between|for|of|exactly|the)) $"
)
_BOUND_AFTER = re.compile(
    r"(?P<at_most> (?:or|and) (?:less|under|below)\b)|(?P<at_least>\+| (?:or|and) (?:more|over|above|up)\b)"
)
_NOTATION = re.compile(
    r"(?P<either>[1-9]\d{0,2}\.\d\d0)"
    r"|(?P<point>\d++|\d*+\.\d+|[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}|(?:[,']\d{3})+)(?:\.\d+)?)"
    r"|(?P<whole>\d+(?=,)|[1-9]\d{0,2}(?:(?:[.,]\d{3})+(?=,)|(?:\.\d{3})+))(?:,(?P<cents>\d\d?))?"
)
_NO_MARKS = str.maketrans("", "", ",.'")
_CENT = Decimal("0.01")
_LONGEST_FIGURE = 20
_MOST_NUMBERS = 30
_TOO_MANY = Unresolved[Decimal](
    "ambiguous", "", "There are too many numbers in that for me to find the amount."
)


@dataclass(frozen=True)
class AmountRange:
    """Both ends are inside it, and a missing end is open."""

    low: Decimal | None = None
    high: Decimal | None = None

    def __contains__(self, amount: Decimal) -> bool:
        return (self.low is None or amount >= self.low) and (self.high is None or amount <= self.high)


@dataclass(frozen=True)
class _Mention:
    value: Decimal | Unresolved[Decimal]
    currency: str | None
    is_money: bool
    before: str
    """The words since the mention before."""
    after: str


def read_amount(
    text: str, *, currency: str | None = None, expected: bool = False
) -> Decimal | Unresolved[Decimal] | None:
    """The one sum that is named. `currency` is the account's; `expected` means that a sum was asked for."""
    if inexact := _INEXACT.search(with_small_figures(text)):
        return Unresolved("ambiguous", inexact[0], "I need the exact amount.")
    text = _prepared(text)
    mentions = _still_meant(_mentions(text, expected))
    if not mentions:
        share = re.search(r"(?<!\d)\d++ ?(?:%|per ?cent)|\bhalf\b" if expected else _SHARE, text)
        return Unresolved("unsupported", share[0], "I need an amount rather than a share.") if share else None
    values = []
    for mention in mentions:
        if isinstance(mention.value, Unresolved):
            return mention.value
        if currency and mention.currency and not _can_mean(mention.currency, currency):
            return Unresolved("unsupported", mention.currency, f"I can only move money in {currency} here.")
        values.append(mention.value)
    joined = [whole for pair in pairwise(mentions) if (whole := _as_one_sum(*pair))]
    choices = tuple(dict.fromkeys([*joined, *values]))
    if len(choices) > 1:
        return Unresolved(
            "ambiguous", " and ".join(map(str, choices)), "I heard more than one amount.", choices
        )
    return choices[0]


def read_amount_range(text: str) -> AmountRange | Unresolved[Decimal] | None:
    """A filter on amounts: "over 100", "between 20 and 50", "about forty dollars", "the $42.10 charge"."""
    low = high = None
    for mention in _mentions(_prepared(text), expected=False):
        value, before = mention.value, lead_up(mention.before, len(mention.before))
        if isinstance(value, Unresolved):
            return value
        bounds = (_BOUND_BEFORE.search(before), _BOUND_AFTER.match(mention.after))
        said = {bound.lastgroup for bound in bounds if bound}
        if said & {"under", "at_most"}:
            high = value - _CENT if "under" in said else value
        elif said & {"over", "at_least"}:
            low = value + _CENT if "over" in said else value
        elif low is not None and before.strip() in ("and", "to", "-"):
            low, high = min(low, value), max(low, value)
        elif "about" in said:
            low, high = (value * Decimal("0.9")).quantize(_CENT), (value * Decimal("1.1")).quantize(_CENT)
        elif mention.is_money or "exactly" in said:
            low = high = value
    return None if low is None and high is None else AmountRange(low, high)


def names_a_currency(text: str) -> bool:
    return re.search(_CURRENCY, plain(text)) is not None


@lru_cache(maxsize=64)
def _prepared(text: str) -> str:
    text = re.sub(
        r"(?<![\d.,])\d{1,3}(?: \d{3}(?!\d))+", lambda found: found[0].replace(" ", ","), plain(text)
    )
    text = with_sums_as_figures(_THE_ONE.sub(r"\1", text))
    text = re.sub(r"(?<=\d)e\+?(?=\d)", "..", text)  # "1e5" is refused rather than skipped
    return _TIME_OF_DAY.sub("_", without_dates(text))


def _mentions(text: str, expected: bool) -> list[_Mention]:
    sums = list(islice(_SUM.finditer(text), _MOST_NUMBERS + 1))
    if len(sums) > _MOST_NUMBERS:
        return [_Mention(_TOO_MANY, None, False, "", "")]
    mentions = []
    start = 0
    for found in sums:
        currency = found["before"] or found["after"]
        is_money = bool(currency or found["only_cents"] or found["cents"])
        if not is_money and _is_another_number(found, expected):
            continue
        is_money = is_money or (found["figure"][-3:-2] in (".", ",") and found["figure"][-2:].isdigit())
        mentions.append(
            _Mention(_value(found), currency, is_money, text[start : found.start()], text[found.end() :])
        )
        start = found.end()
    return mentions


def _is_another_number(found: re.Match[str], expected: bool) -> bool:
    before, after = lead_up(found.string, found.start()), found.string[found.end() :]
    digits = (found["figure"] + found["more"]).replace(" ", "")
    return bool(
        re.match(rf" ?(?:{_NOT_MONEY}|%|per ?cent)|-[a-z]|/\d", after)
        or _NAMES_SOMETHING.search(before[-20:] + (digits if digits.isdigit() else ""))
        or (not expected and digits.isdigit() and len(digits) >= 9)
    )


def _still_meant(mentions: list[_Mention]) -> list[_Mention]:
    """Drops what the speaker took back, and bare numbers beside a plain sum of money."""
    mentions = [each for each in mentions if not _REPLACED.search(each.before)] or mentions
    for index in range(len(mentions) - 1, 0, -1):
        changed_from = mentions[index].before == " to " and "change" in mentions[index - 1].before
        if changed_from or SECOND_THOUGHT.search(mentions[index].before):
            mentions = mentions[index:]
            break
    if any(each.before.strip() in ("or", "-", "to", "and") for each in mentions[1:]):
        return mentions
    halves = [each for pair in pairwise(mentions) if _as_one_sum(*pair) for each in pair]
    return [each for each in mentions if each.is_money or each in halves] or mentions


def _as_one_sum(first: _Mention, second: _Mention) -> Decimal | None:
    """What two numbers make if only a pause has cut them apart: "$200. And 50", "two, hundred", "$12. 50"."""
    head, tail, joint = first.value, second.value, second.before
    if isinstance(head, Unresolved) or isinstance(tail, Unresolved) or head % 1:
        return None
    if joint.strip(" .,-'") not in ("", "and", "&", "n") or joint == "-" or not first.after.startswith(joint):
        return None
    room = 10 ** (len(str(int(head))) - len(str(int(head)).rstrip("0")))
    if tail < room and (head >= 20 or tail < 1):
        return head + tail
    if joint not in (". ", ", "):
        return None
    if head < tail and tail in (100, 1000):
        return head * tail
    if joint == ", " and head < 1000 and 100 <= tail < 1000:
        return head * 1000 + tail
    return head + tail / 100 if joint == ". " and 10 <= tail < 100 and not tail % 1 else None


def _value(found: re.Match[str]) -> Decimal | Unresolved[Decimal]:
    heard = found[0]
    if len(found["figure"] + found["more"].replace(" ", "")) > _LONGEST_FIGURE:
        return Unresolved("impossible", heard, "That number is too long to be an amount.")
    if found["minus"] or found["late_minus"]:
        return Unresolved("impossible", heard, "An amount can't be negative.")
    value = (
        _run_together(found["figure"], found["more"].split()) if found["more"] else _figure(found["figure"])
    )
    if isinstance(value, Unresolved):
        return value
    if found["only_cents"]:
        value /= 100
    elif found["cents"]:
        value += Decimal(found["cents"]) / 100
    if value != value.quantize(_CENT):
        return Unresolved("impossible", heard, "An amount can't have more than two decimal places.")
    return value or Unresolved("impossible", heard, "The amount has to be more than zero.")


def _figure(figure: str) -> Decimal | Unresolved[Decimal]:
    written = _NOTATION.fullmatch(figure)
    if not written:
        return Unresolved("impossible", figure, f"I can't read {figure} as an amount.")
    if written["either"]:
        choices = (Decimal(figure[:-1]), Decimal(figure.replace(".", "")))
        return Unresolved("ambiguous", figure, "That amount can be read in two ways.", choices)
    whole, _, cents = figure.partition(".") if written["point"] else (written["whole"], "", written["cents"])
    return Decimal(f"{whole.translate(_NO_MARKS)}.{cents or ''}")


def _run_together(first: str, more: list[str]) -> Decimal | Unresolved[Decimal]:
    """Numbers in a row: "twelve fifty" and "five oh five" have two readings, "five zero" has one."""
    heard, tail = " ".join([first, *more]), "".join(more)
    if first.isdigit():
        if len(first) == 1 and set(more) == {"0"}:
            return Decimal(first + tail)
        if len(tail) == 2:
            choices = (Decimal(f"{first}.{tail}"), Decimal(first + tail))
            return Unresolved("ambiguous", heard, "That amount can be read in two ways.", choices)
    return Unresolved("ambiguous", heard, "I couldn't make one amount of those numbers.")


def _can_mean(written: str, code: str) -> bool:
    return all(code in codes for names, codes in _CURRENCIES.items() if re.fullmatch(names, written))
