"""Short forms and symbols, and how they are said."""

from babel.dates import get_month_names

from media.speech import numbers

SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}
SCALE_WORDS = {"thousand", "million", "billion", "trillion", "lakh", "lakhs", "crore", "crores"}
MONTH_NAMES = dict(get_month_names(locale="en"))
MONTHS = {form: name for name in MONTH_NAMES.values() for form in (name, name[:3])} | {"Sept": "September"}
SHORT_FORMS = {
    "Mr": "mister", "Mrs": "missus", "Ms": "miz", "Ave": "avenue", "Rd": "road", "Blvd": "boulevard",
    "Ln": "lane", "Apt": "apartment", "Ste": "suite", "Inc": "incorporated", "Ltd": "limited",
    "Co": "company", "Jr": "junior", "vs": "versus", "e.g": "for example", "i.e": "that is",
    "approx": "approximately", "ext": "extension", "Mon": "Monday", "Tue": "Tuesday", "Thu": "Thursday",
    "Fri": "Friday", "and/or": "and or", "24/7": "twenty four seven", "N/A": "not applicable",
}  # fmt: skip
SYMBOLS = {
    "&": "and", "@": "at", "%": "percent", "+": "plus", "=": "equals", "#": "number", "×": "times",
    "<": "less than", ">": "more than", "≤": "at most", "≥": "at least", "~": "about", "→": "to",
    **{symbol: names[1] for symbol, names in numbers.CURRENCIES.items() if len(symbol) == 1},
}  # fmt: skip
ADDRESS_MARKS = {".": "dot", "/": "slash", "-": "dash", "_": "underscore", "@": "at", ":": "colon"}
SAID_AS_WORDS = {
    "PIN",
    "ZIP",
    "FAX",
    "ALL",
    "AND",
    "THE",
    "FOR",
    "NOT",
    "FEE",
    "NEW",
    "PAY",
    "GAS",
    "TAX",
    "NO",
}
INITIALISMS = {"FDIC", "NCUA", "CFPB", "IFSC", "IMPS", "NEFT"}
PERIODS = {"month", "mo", "year", "yr", "day", "week", "item", "check", "transaction", "transfer"}


LETTERED = {"plan", "option", "class", "tier", "schedule", "unit", "apartment", "apt", "suite", "block"}
