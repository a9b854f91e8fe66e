import pytest

from orchestrator.understanding.accounts import (
    AccountMention,
    CardMention,
    read_accounts,
    read_card,
    read_card_trouble,
    read_dispute_reason,
)
from orchestrator.understanding.categories import read_categories
from orchestrator.understanding.names import read_merchant, read_name, read_recipient

PAYEES = [
    "City Power",
    "Oak Street Rentals",
    "John Smith",
    "John Carter",
    "Catherine Núñez",
    "Bill Ortiz",
    "AT&T",
    "Mom",
]


@pytest.mark.parametrize(
    ("text", "payee"),
    [
        ("pay city power 50", "City Power"),
        ("pay CityPower", "City Power"),
        ("pay Citi Powr", "City Power"),
        ("pay my power bill", "City Power"),
        ("pay the electric bill on Friday", "City Power"),
        ("pay my electricity bill", "City Power"),
        ("send 900 to Oak Street", "Oak Street Rentals"),
        ("oak st rentals", "Oak Street Rentals"),
        ("pay the rent", "Oak Street Rentals"),
        ("send it to Jon Smyth", "John Smith"),
        ("Smith", "John Smith"),
        ("send Carter fifty tomorrow", "John Carter"),
        ("send twenty to Kathryn", "Catherine Núñez"),
        ("to Nunez please", "Catherine Núñez"),
        ("Catherine's account", "Catherine Núñez"),
        ("send 5 to Bill", "Bill Ortiz"),
        ("pay at&t", "AT&T"),
        ("send 20 to my mother", "Mom"),
        ("not John Smith, John Carter", "John Carter"),
        ("pay my bill", None),
        ("pay City Water", None),
        ("send 50 to John Baker", None),
        ("send 50 to Jane Smith", None),
        ("send 50 to Tom", None),
        ("move 50 to savings", None),
    ],
)
def test_payees_by_spelling_sound_and_part(text, payee):
    assert read_name(text, PAYEES) == payee


def test_a_contraction_of_an_ordinary_word_names_nobody():
    assert read_name("there's a weird charge", ["Bean There Coffee"]) is None


def test_two_that_fit_are_offered():
    assert read_name("send 50 to John", PAYEES).choices == ("John Smith", "John Carter")
    assert set(read_name("pay Mom and City Power", PAYEES).choices) == {"Mom", "City Power"}


def test_a_recognisers_spelling_does_not_choose_between_names_that_sound_alike():
    names = ["Jon Lee", "John Lee"]
    assert read_name("to John Lee", names) == "John Lee"
    assert set(read_name("to John Lee", names, spoken=True).choices) == set(names)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I want to send 50 to Bob Smith tomorrow", "Bob Smith"),
        ("pay Acme Gas 20", "Acme Gas"),
        ("send fifty to my sister", "sister"),
        ("I'd like to wire money", None),
        ("is it possible to arrange a transfer", None),
        ("move 50 to savings", None),
    ],
)
def test_names_that_are_not_payees(text, name):
    assert read_recipient(text) == name


def test_merchants():
    assert read_merchant("what did I spend at Blue Bottle last month") == "Blue Bottle"
    assert read_merchant("show transactions from March on my card") is None
    assert read_merchant("I'd like to review my transactions for reference") is None


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("move 50 from checking to my savings", [("checking", None, "from"), ("savings", None, "to")]),
        ("into savngs out of chequing", [("savings", None, "to"), ("checking", None, "from")]),
        ("checking to savings", [("checking", None, "from"), ("savings", None, "to")]),
        ("and savings?", [("savings", None, None)]),
        ("the account ending in three four oh two", [(None, "3402", None)]),
        ("from my current account", [("checking", None, "from")]),
        ("not savings, checking", [("checking", None, None)]),
        ("pay off my credit card", [("credit", None, "to")]),
        ("I'm checking my current balance", []),
    ],
)
def test_accounts(text, mentions):
    assert read_accounts(text) == [AccountMention(*mention) for mention in mentions]


def test_a_mention_fits_by_kind_and_ending():
    assert AccountMention("savings", "3402").fits("savings", "4000123402")
    assert not AccountMention("savings").fits("checking", "4000123402")
    assert not AccountMention(ending="3401").fits("savings", "4000123402")


def test_cards():
    assert read_card("my debit card ending 12 34") == CardMention("debit", "1234")
    assert read_card("both of them") == CardMention(every=True)
    assert read_card("freeze my card") is None


def test_what_went_wrong():
    troubles = map(read_card_trouble, ["I can't find it", "not lost, stolen", "it snapped", "a new card"])
    assert list(troubles) == ["lost", "stolen", "damaged", None]
    reasons = map(read_dispute_reason, ["charged twice", "that wasn't me", "it never arrived", "dispute it"])
    assert list(reasons) == ["duplicate", "fraud", "not_received", None]


@pytest.mark.parametrize(
    ("text", "categories"),
    [
        ("on groceries", ["groceries"]),
        ("grocery shopping", ["groceries"]),
        ("on grocries", ["groceries"]),
        ("eating out", ["dining"]),
        ("on food", ["groceries", "dining"]),
        ("on gas", ["transport"]),
        ("the other day", []),
    ],
)
def test_categories(text, categories):
    assert read_categories(text, ["groceries", "dining", "transport", "shopping", "other"]) == categories
