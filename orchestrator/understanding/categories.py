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
_LONG_ENOUGH_TO_MISSPELL = 6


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
        "fuel, gas, gasoline, petrol, gas station, fill up": "diesel, car",
        "travel, vacation, holidays, trips, traveling, travelling": "flights, hotels, airfare, airlines",
        "utilities": "electric, electricity, power, water, internet, energy, heating, phone, cable",
        _HOUSING: "apartment",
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
    (_names(names), word_set(signs))
    for names, signs in {
        "coffee, cafes, coffee shops, coffee place": "coffee cafe espresso roasters starbucks dunkin",
        "electric, electricity, power, energy, light": "electric electricity power energy",
        "gas, fuel, petrol, gasoline, gas station": "fuel petrol gasoline shell chevron exxon",
        "internet, wifi, broadband": "internet broadband fiber fibre",
        "phone, cell, cell phone, mobile": "phone mobile wireless telecom",
        "gym, fitness, gym membership": "gym fitness",
        "flights, airfare, airlines, plane tickets": "air airline airlines airways",
        "hotels, lodging": "hotel hotels inn motel resort suites",
        "movies, cinema": "cinema cinemas theater theatre",
        "pharmacy, drugstore, prescriptions, medicine": "pharmacy drugstore",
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


def is_subscriptions(name: str) -> bool:
    return key_words(name) in _SUBSCRIPTION_NAMES


def is_a_bill(category: str) -> bool:
    return key_words(category) in _UNIONS["bill"]


def read_trade(span: str, merchants: Iterable[str]) -> list[str]:
    """Metro Power, for "the electric"."""
    said = key_words(span)
    signs = {sign for names, its_signs in _TRADES if said in names for sign in its_signs}
    return [name for name in merchants if not signs.isdisjoint(bare(name).split())] if signs else []


def _among(categories: Sequence[str], names: Iterable[str]) -> list[str]:
    wanted = set(names)
    return [category for category in categories if _is_one_of(key_words(category), wanted)]


def _is_one_of(name: str, names: Iterable[str]) -> bool:
    slips = int(len(name) >= _LONG_ENOUGH_TO_MISSPELL)
    return any(name[:1] == other[:1] and OSA.distance(name, other) <= slips for other in names)


_SUBSCRIPTION_NAMES = _names(f"{_SUBSCRIPTIONS}, streaming")
