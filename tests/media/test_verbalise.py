import re
from decimal import Decimal
from pathlib import Path

import pytest
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from media.speech.verbalise import verbalise
from tests.media.speech import hear, say

SAID = re.findall(
    r"^(?!# )(?:\[(en-..)\] )?(.+) => (.+)$", Path(__file__).with_name("said.txt").read_text("utf-8"), re.M
)


def spoken(text, locale="en-US"):
    return " ".join(word.spoken for word in verbalise(text, locale) if word.spoken)


@pytest.mark.parametrize(
    ("shown", "said"),
    [
        ("$2,450.75.", "two thousand four hundred fifty dollars and seventy five cents."),
        ("-$20.00", "minus twenty dollars"),
        ("−$4 $-4 +$4", "minus four dollars minus four dollars plus four dollars"),
        ("$1.00, $0.01, $0.00, $0.5", "one dollar, one cent, zero dollars, fifty cents"),
        ("$105.05", "one hundred five dollars and five cents"),
        ("$1.5 million or $5k", "one point five million dollars or five thousand dollars"),
        ("Rs. 500 is due", "five hundred rupees is due"),
        ("₹1,50,000.50", "one lakh fifty thousand rupees and fifty pysay"),
        ("₹25000000", "two crore fifty lakh rupees"),
        ("INR 2 lakh", "two lakh rupees"),
        ("12,34,567 points", "twelve lakh thirty four thousand five hundred sixty seven points"),
        ("£3.01 and €1", "three pounds and one penny and one euro"),
        ("It is 30 EUR. Thanks", "It is thirty euros. Thanks"),
        ("$12/month", "twelve dollars per month"),
        ("$10-$20 in 3–5 days", "ten dollars to twenty dollars in three to five days"),
        ("4.25% APY", "four point two five percent eigh P Y"),
        ("2026-03-04", "March fourth, twenty twenty six"),
        ("Dec 3, 2026", "December third, twenty twenty six"),
        ("Dec. 3", "December third"),
        ("3 Dec 2026", "the third of December twenty twenty six"),
        ("the 21st", "the twenty first"),
        ("since 2019", "since twenty nineteen"),
        ("expires 04/29", "expires April twenty twenty nine"),
        ("9:05 am", "nine oh five eigh M"),
        ("9am-5pm", "nine eigh M to five P M"),
        ("8 a.m. to 8 p.m.", "eight eigh M to eight P M."),
        ("at 17:30", "at seventeen thirty"),
        ("ending in 4821.", "ending in four eight two one."),
        ("ending in 2019", "ending in two zero one nine"),
        ("card ••••1234", "card ending in one two three four"),
        ("Checking (…0042)", "Checking, ending in zero zero four two,"),
        ("1234567890", "one two three, four five six, seven eight nine zero"),
        ("CHK-12345", "C H K, one two three four five"),
        ("1-800-555-0199", "one, eight hundred, five five five, zero one nine nine"),
        ("(415) 555-0132", "four one five, five five five, zero one three two"),
        ("https://www.bank.example/help?x=1", "bank dot example slash help"),
        ("help@bank.example.", "help at bank dot example."),
        ("742 Elm St, Apt. 4B", "seven forty two Elm street, apartment four B"),
        ("Pay Dr. Jones in St. Louis", "Pay doctor Jones in saint Louis"),
        ("a 6-digit PIN", "a six digit pin"),
        ("250 points", "two hundred fifty points"),
        ("[[h@loU]]", "h at loU"),
    ],
)
def test_is_said_as_a_person_would(shown, said):
    assert spoken(shown) == said


@pytest.mark.parametrize(("locale", "shown", "said"), SAID, ids=[shown for _, shown, _ in SAID])
def test_each_kind_of_writing(locale, shown, said):
    assert spoken(shown, locale or "en-US") == said


@pytest.mark.parametrize("locale", ["en-GB", "en-AU", "en-CA", "en-ZA", "en-DE", "en-CH", "en-NL", "en-SE"])
@pytest.mark.parametrize("code", ["EUR", "GBP", "CHF", "JPY", "ZAR", "SEK", "KWD", "TND"])
def test_an_amount_is_the_same_however_a_locale_writes_it(locale, code):
    for amount in map(Decimal, ["-1234567.5", "1234", "12.05"]):
        written, plain = (
            format_currency(amount, code, locale=tag.replace("-", "_")) for tag in (locale, "en")
        )
        assert spoken(f"It is {written} now.", locale) == spoken(f"It is {plain} now.")


def test_a_figure_of_several_shown_words_is_said_by_its_last():
    assert list(verbalise("€1\u00a0200,00. Next")) == [
        ("€1", ""), ("200,00.", "one thousand two hundred euros."), ("Next", "Next"),
    ]  # fmt: skip


def test_the_locale_orders_a_numeric_date():
    assert spoken("03/04/2026", "en-US").startswith("March fourth")
    assert spoken("03/04/2026", "en-IN").startswith("April third")


_SCRAPS = sorted({scrap for _, shown, _ in SAID for scrap in re.findall(r"\w+|.", shown)})


@given(
    st.text()
    | st.text("0123456789$₹€,.-+/:%#()[] apmRs•", max_size=40)
    | st.lists(st.sampled_from(_SCRAPS) | st.sampled_from(" -/.")).map("".join)
)
def test_every_shown_word_is_kept_and_only_letters_and_pauses_are_spoken(text):
    words = list(verbalise(text))
    assert [word.shown for word in words] == text.split()
    for word in words:
        assert all(character.isalpha() for character in re.sub(r"[ ,.;:!?'’]", "", word.spoken))


@pytest.mark.parametrize("word", ["9" * 5000, "$" + "9" * 70, "1," * 40, "a." * 40 + "!", "1-" * 40 + "x"])
def test_absurd_words_are_still_said(word):
    assert spoken(word)


@pytest.mark.parametrize(
    ("shown", "heard"),
    [
        ("We are open Mon-Fri.", "Monday to Friday"),
        ("Your 1099-INT is ready.", "1099"),
        ("Ask for x204.", "extension 204"),
        ("It costs $25¹ a year.", "$25 a year"),
        ("It is due 3/15.", "March 15"),
    ],
)
def test_a_listener_hears_what_was_meant(shown, heard):
    assert heard in hear(say(shown))
