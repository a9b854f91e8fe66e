import pytest

from orchestrator.understanding.accounts import (
    AccountMention,
    CardMention,
    find_accounts,
    read_account,
    read_card,
)
from orchestrator.understanding.categories import read_categories, read_wider_categories
from orchestrator.understanding.names import read_name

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
    ("span", "mention"),
    [
        ("my savngs", ("savings",)),
        ("chequing", ("checking",)),
        ("share draft account", ("checking",)),
        ("regular shares", ("savings",)),
        ("current account", ("checking",)),
        ("the account ending in three four oh two", (None, "3402")),
        ("car loan", ("loan", None, ("car",))),
        ("Christmas club account", (None, None, ("christmas", "club"))),
        ("all my accounts", (None, None, (), True)),
        ("account", ()),
    ],
)
def test_an_account_that_is_named(span, mention):
    assert read_account(span) == [AccountMention(*mention)]


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("your checking ending 3401 and your savings", [("checking", "3401"), ("savings",)]),
        ("Credit card ending 3403", [("credit", "3403")]),
        ("I'm checking my current balance", []),
        ("I'm saving for a visa, on credit", []),
    ],
)
def test_accounts_in_words_that_have_no_spans(text, mentions):
    assert find_accounts(text) == [AccountMention(*mention) for mention in mentions]


def test_a_mention_fits_by_kind_and_ending():
    assert AccountMention("savings", "3402").fits("savings", "4000123402")
    assert not AccountMention("savings").fits("checking", "4000123402")
    assert not AccountMention(ending="3401").fits("savings", "4000123402")


def test_cards():
    assert read_card("my debit card ending 12 34", is_named=True) == CardMention("debit", "1234")
    assert read_card("both of them", is_named=True) == CardMention(every=True)
    assert read_card("freeze my card, all right", is_named=False) is None


@pytest.mark.parametrize(
    ("text", "categories"),
    [
        ("on groceries", ["groceries"]),
        ("grocery shopping", ["groceries"]),
        ("on grocries", ["groceries"]),
        ("eating out", ["dining"]),
        ("on food", ["groceries", "dining"]),
        ("Food Lion", []),
        ("on gas", []),
        ("the other day", []),
    ],
)
def test_categories(text, categories):
    assert read_categories(text, ["groceries", "dining", "transport", "shopping", "other"]) == categories


def test_a_part_of_a_category():
    assert read_wider_categories("on gas", ["groceries", "transport"]) == ["transport"]
