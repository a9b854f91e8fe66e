"""What each currency's sign or code is called."""

import re
from functools import lru_cache
from typing import NamedTuple

from babel import Locale
from babel.core import get_global
from babel.numbers import get_currency_name, get_currency_precision


class Currency(NamedTuple):
    one: str
    many: str
    cent: str = ""
    """Empty where hundredths are said as decimals."""
    cents: str = ""
    in_lakhs: bool = False


_RUPEES = Currency("rupee", "rupees", "pysa", "pysay", in_lakhs=True)  # espeak says "paise" as "pays"
_FAMILIAR = {
    "$": Currency("dollar", "dollars", "cent", "cents"),
    **dict.fromkeys(("₹", "Rs.", "Rs", "INR"), _RUPEES),
    **dict.fromkeys(("£", "GBP"), Currency("pound", "pounds", "penny", "pence")),
    **dict.fromkeys(("€", "EUR"), Currency("euro", "euros", "cent", "cents")),
    **dict.fromkeys(("¥", "JP¥", "JPY"), Currency("yen", "yen")),
}
_ALSO_WORDS = {"ALL", "BOB", "COP", "CUP", "GEL", "MAD", "MOP", "PEN", "RON", "RUB", "SOS", "TOP", "TRY"}
_IN_USE = {
    code
    for history in get_global("territory_currencies").values()
    for code, _, withdrawn, is_tender in history
    if is_tender and not withdrawn
}


def currency(sign: str, locale: str = "en-US") -> Currency | None:
    if sign in _FAMILIAR:
        return _FAMILIAR[sign]
    code = _codes(locale).get(sign)
    return _named(code) if code else None


def names_one_of_thousandths(text: str, locale: str) -> bool:
    """Such as the Kuwaiti dinar, whose amounts have three decimals."""
    codes = map(_codes(locale).get, re.findall(r"[^\W\d]+", text))
    return any(code and get_currency_precision(code) == 3 for code in codes)


@lru_cache(maxsize=64)
def _codes(locale: str) -> dict[str, str]:
    """By each sign that an amount may be written with there."""
    signs = {"US$": "USD", "C$": "CAD", "S$": "SGD"} | {code: code for code in _IN_USE - _ALSO_WORDS}
    for tag in ("en", locale):
        symbols = Locale.parse(tag, sep="-").currency_symbols
        signs |= {sign: code for code, sign in symbols.items() if code in _IN_USE and sign != code}
    return signs


@lru_cache(maxsize=256)
def _named(code: str) -> Currency:
    names = (get_currency_name(code, count, "en").replace("US ", "U S ") for count in (1, 2))
    one, many = (" ".join(re.findall(r"[^\W\d_]+", name)) for name in names)
    return Currency(one, many, "cent", "cents") if one.endswith("dollar") else Currency(one, many)
