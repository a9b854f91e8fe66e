"""Spending categories and trades. Each bank names its own, and customers use other words again.

Every word of a span must be accounted for: "Food Lion" is a shop, and not food.
"""

from collections.abc import Iterable, Sequence

from rapidfuzz.distance import OSA

from orchestrator.understanding.words import bare, word_set

_FILLER = word_set("""
    my our the a an any all on at for in of some those these that this stuff thing things expense expenses
    spending cost costs charge charges purchase purchases payment payments transaction transactions category
    bill bills related run runs visit visits service services provider company plan total
""")
_LONG_ENOUGH_TO_MISSPELL, _SHORTEST_STEM = 6, 4
_PREMISES = word_set("store shop place guy people")
_WAYS_TO_BUY = word_set("ticket fare booking reservation stay pass ride trip order check")
_VEHICLES = word_set("car auto truck vehicle van motorcycle")


def key_words(text: str) -> str:
    """ "grocery" in "my groceries bill". A span that is all filler keeps its last word."""
    said = bare(text.replace("&", " and ")).split()
    return " ".join(map(_singular, [word for word in said if word not in _FILLER] or said[-1:]))


def _singular(word: str) -> str:
    if word.endswith("ies") and word != "movies":
        return f"{word[:-3]}y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


def _names(listed: str) -> frozenset[str]:
    return frozenset(map(key_words, listed.split(", ")))


_GROCERIES = "groceries, supermarket, grocery store, grocery shopping, food shopping"
_DINING = (
    "dining, restaurants, eating out, eat out, ate out, dining out, dine out, food and drink, "
    "food and dining, meals, meals out, restaurant meals, eating, dine"
)
_FUEL = (
    "fuel, gas, gasoline, petrol, gas station, fill up, filled up, filling up, gas up, fuel up, fueled up, "
    "tank, gas tank, fill the tank, filled the tank"
)
_HOUSING = "housing, rent, mortgage, landlord"
_SUBSCRIPTIONS = "subscriptions, memberships, subs"
# What a bank or a customer may call a category, and what is only a part of it.
_FAMILIES = [
    (_names(titles), _names(parts))
    for titles, parts in {
        _GROCERIES: "produce",
        _DINING: "takeout, take out, takeaway, lunch, lunches, dinner, breakfast, fast food, coffee, bars, "
        "pizza, delivery, food delivery, cafes, coffee shops",
        "coffee, cafes, coffee shops, coffee place": "lattes",
        "transport, transportation, transit, commuting, commute, getting around": "gas, fuel, petrol, "
        "gasoline, bus, trains, taxis, cabs, parking, rides, rideshare, tolls, public transit, car",
        _FUEL: "diesel, car",
        "travel, vacation, holidays, trips, traveling, travelling": "flights, hotels, airfare, airlines",
        "utilities": "electric, electricity, power, water, internet, energy, heating, phone, cable",
        "housing, rent, landlord": "apartment",
        "housing, mortgage": "house",
        "entertainment, leisure, recreation, fun, going out": "movies, cinema, concerts, games",
        _SUBSCRIPTIONS: "streaming",
        "shopping, retail": "clothes, clothing, shoes, electronics, online shopping, books, gifts",
        "health, healthcare, health care, medical": "pharmacy, doctor, dentist, medicine, prescriptions",
        "pharmacy, drugstore, medicine, prescriptions": "drugs",
        "fitness, gym, exercise, gym membership": "workouts",
        "education, tuition, school, college": "textbooks",
        "charity, donations, giving": "tithe",
        "insurance": "car insurance, health insurance, home insurance",
    }.items()
]
_UNIONS = {
    "food": _names(f"{_GROCERIES}, {_DINING}, food, coffee"),
    "bill": _names(f"{_HOUSING}, bills, utilities, insurance, phone, internet"),
}
# What a customer may call a trade, and the words by which its merchants' names give it away.
_TRADES = [
    (_names(names), word_set(signs), names.partition(",")[0])
    for names, signs in {
        "coffee, cafes, coffee shops, coffee place": "coffee cafe espresso roasters starbucks dunkin",
        "electric, electricity, power, energy, light": "electric electricity power energy",
        _FUEL: "fuel petrol gasoline shell chevron exxon",
        "internet, wifi, broadband": "internet broadband fiber fibre",
        "phone, cell, cell phone, mobile": "phone mobile wireless telecom",
        "gym, fitness, gym membership": "gym fitness",
        "flights, airfare, airlines, plane tickets, air tickets": "air airline airlines airways",
        "hotels, lodging": "hotel hotels inn motel resort suites",
        "movies, cinema": "cinema cinemas theater theatre",
        "pharmacy, drugstore, prescriptions, medicine": "pharmacy drugstore",
        "dentist, dental": "dental dentist dentistry",
        "books, bookstore": "book books bookstore bookshop",
        "rent, landlord": "rent rentals apartments properties",
        "taxis, cabs, rides, rideshare": "taxi cab rides lyft",
        "public transit, public transport, bus, trains": "transit rail",
    }.items()
]


def read_categories(span: str, categories: Sequence[str]) -> list[str]:
    """Those that the span names as a whole: "food" is groceries and dining."""
    said = key_words(span)
    if said in _UNIONS:
        return _among(categories, _UNIONS[said])
    return _among(categories, [said]) or _among(
        categories,
        [said, *(title for titles, _ in _FAMILIES if _is_one_of(said, titles) for title in titles)],
    )


def read_wider_categories(span: str, categories: Sequence[str]) -> list[str]:
    """Those of which the span names a part: transport, for "parking"."""
    said = key_words(span)
    return _among(categories, [title for titles, parts in _FAMILIES if said in parts for title in titles])


def is_a_category(span: str) -> bool:
    """At some bank."""
    said = key_words(span)
    return said in _UNIONS or any(said in titles or said in parts for titles, parts in _FAMILIES)


def is_a_phrase(words: str) -> bool:
    """For a category or a trade, with every word needed."""
    said = key_words(words)
    return " " in said and (is_a_category(words) or any(said in names for names, *_ in _TRADES))


def is_subscriptions(name: str) -> bool:
    return key_words(name) in _SUBSCRIPTION_NAMES


def is_a_bill(category: str) -> bool:
    return key_words(category) in _UNIONS["bill"]


def read_trade(span: str, merchants: Iterable[str]) -> list[str]:
    """Metro Power, for "the electric"."""
    said = key_words(span)
    signs = {sign for names, its_signs, _ in _TRADES if said in names for sign in its_signs}
    return [name for name in merchants if not signs.isdisjoint(bare(name).split())] if signs else []


def trade_name(span: str) -> str:
    return next(title for names, _, title in _TRADES if key_words(span) in names)


def what_it_buys(span: str) -> str | None:
    """A flight, for "flight ticket"."""
    *rest, last = key_words(span).split() or [""]
    return " ".join(rest) if rest and last in _WAYS_TO_BUY else None


def read_calling(span: str, merchants: Iterable[str]) -> list[str]:
    """Those whose names have the trade in another form: Ivy Plumbing, for "the plumber"."""
    stems = {_stem(word) for word in key_words(span).split() if word not in _PREMISES}
    return [name for name in merchants if stems and stems <= {*map(_stem, key_words(name).split())}]


def _stem(word: str) -> str:
    endings = (each for each in ("ing", "ery", "er", "ian", "ist", "al") if word.endswith(each))
    stem = word.removesuffix(next(endings, ""))
    return stem if len(stem) >= _SHORTEST_STEM else word


def as_a_loan(span: str) -> str | None:
    """A car payment is on a car loan, and is no cost of driving."""
    thing, last = ["", "", *bare(span).split()][-2:]
    return "auto loan" if thing in _VEHICLES and _singular(last) in ("payment", "note") else None


def _among(categories: Sequence[str], names: Iterable[str]) -> list[str]:
    wanted = set(names)
    return [category for category in categories if _is_one_of(key_words(category), wanted)]


def _is_one_of(name: str, names: Iterable[str]) -> bool:
    slips = int(len(name) >= _LONG_ENOUGH_TO_MISSPELL)
    return any(name[:1] == other[:1] and OSA.distance(name, other) <= slips for other in names)


_SUBSCRIPTION_NAMES = _names(f"{_SUBSCRIPTIONS}, streaming")
