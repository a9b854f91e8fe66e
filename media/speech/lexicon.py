"""Short forms and symbols, and how they are said; and the words that tell how to read a neighbour."""

from babel.dates import get_day_names, get_month_names


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


MONTH_NAMES = dict(get_month_names(locale="en"))
MONTHS = {form: name for name in MONTH_NAMES.values() for form in (name, name[:3])} | {"Sept": "September"}
DAYS = {form: name for name in get_day_names(locale="en").values() for form in (name, name[:3])} | {
    "Tues": "Tuesday", "Thur": "Thursday", "Thurs": "Thursday",
}  # fmt: skip
TIME_ZONES = {
    f"{name[0]}{season}T": f"{name} time"
    for name in ("Eastern", "Central", "Mountain", "Pacific")
    for season in ("", "S", "D")
}

SCALES = {
    "k": "thousand", "m": "million", "mm": "million", "mn": "million", "b": "billion", "bn": "billion",
    "l": "lakh", "cr": "crore",
}  # fmt: skip
UNITS = {
    "yr": "year", "mo": "month", "mth": "month", "wk": "week", "hr": "hour", "min": "minute", "sec": "second",
    "qtr": "quarter", "bp": "basis point", "pt": "point", "mi": "mile", "km": "kilometer",
    "txn": "transaction",
}  # fmt: skip
SYMBOLS = {
    "&": "and", "@": "at", "%": "percent", "+": "plus", "=": "equals", "#": "number", "×": "times",
    "÷": "divided by", "±": "plus or minus", "<": "less than", ">": "more than", "≤": "at most",
    "≥": "at least", "~": "about", "≈": "about", "→": "to", "§": "section", "—": ",", "|": ",",
}  # fmt: skip
ADDRESS_MARKS = {".": "dot", "/": "slash", "-": "dash", "_": "underscore", "@": "at", ":": "colon"}

TITLES = {
    "Mr": "mister", "Mrs": "missus", "Ms": "miz", "Mt": "mount", "Ft": "fort", "vs": "versus",
    "e.g": "for example", "i.e": "that is", "approx": "approximately", "incl": "including",
    "excl": "excluding", "Attn": "attention", "Reg": "regulation",
}  # fmt: skip
"""Short forms that lead to another word, so that their full stop ends no sentence."""
SHORT_FORMS = TITLES | {
    "Ave": "avenue", "Rd": "road", "Blvd": "boulevard", "Ln": "lane", "Ct": "court", "Pl": "place",
    "Hwy": "highway", "Pkwy": "parkway", "Apt": "apartment", "Ste": "suite", "Inc": "incorporated",
    "Ltd": "limited", "Co": "company", "Corp": "corporation", "Jr": "junior", "Sr": "senior",
    "acct": "account", "a/c": "account", "amt": "amount", "avg": "average", "bal": "balance",
    "dept": "department", "ea": "each", "ext": "extension", "intl": "international", "int'l": "international",
    "min": "minimum", "pmt": "payment", "ref": "reference", "p.a": "per year", "w/": "with", "w/o": "without",
    "c/o": "care of", "and/or": "and or", "N/A": "not applicable", "n/a": "not applicable",
    "24/7": "twenty four seven", "24x7": "twenty four seven", "M-F": "Monday to Friday",
    "<=": "at most", ">=": "at least", "+/-": "plus or minus", "ITIN": "eye tin", "ATMS": "eigh T M's",
}  # fmt: skip
COMPASS = {"N": "north", "S": "south", "E": "east", "W": "west"}

SAID_AS_WORDS = _words(
    "ALL AN AND ANY ARE ARM AS AT BE BY CO DAY DO DUE FEE IF IN IS MY NO OF OFF ON ONE OP OR OUR OUT THE "
    "TO TWO UP USE WE WHO YOU"
)
"""Short words in capitals, besides those shaped like PIN and TAX."""
INITIALISMS = _words("BIC DOB FDIC IFSC IMPS NCUA NEFT POD POS SEC TOD USAA")
LETTERED = _words(
    "plan option class tier schedule unit apartment apt suite block part section level series regulation form"
)
"""What is named by a letter or a Roman numeral."""

NUMBERED = _words(
    "account acct card number no reference ref code id zip pin case call dial text digits checking savings "
    "check cheque box suite ste apt apartment unit room"
)
"""What is named by digits."""
COUNTED = _words(
    "dollar cent pound euro rupee percent point mile time minute hour day week month year business calendar "
    "item transaction check payment transfer branches location atm customer member share"
)
"""What a number before it counts."""
PRICED = _words(
    "fee charge limit minimum maximum balance deposit payment transfer withdrawal purchase transaction bill "
    "note coin check loan credit bonus refund penalty deductible cap threshold increment hold line surcharge "
    "wire overdraft reward gift donation"
)
"""What an amount before it describes."""
AFTER_A_NOUN = _words(
    "a an the your my our their its this that which you we i it they of on in at to for from by with without "
    "per each every and or but if when as is are was were be has have had will would can may must plus minus "
    "than more less over under after before into until left due spent sent paid back out up short available "
    "today tomorrow yesterday"
)
"""What shows that the amount before it describes nothing."""
