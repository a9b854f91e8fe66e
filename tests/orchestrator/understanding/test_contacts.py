import pytest

from orchestrator.understanding.contacts import read_email, read_phone


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("415 555 0177 after 5pm", "(415) 555-0177"),
        ("415 555 0177 5pm", "(415) 555-0177"),
        ("4155550177, 9-5 weekdays", "(415) 555-0177"),
        ("between 2 and 4:30 312.555.0143", "(312) 555-0143"),
        ("1-312-555-0143.", "(312) 555-0143"),
        ("(415) 555-0188 ext 22", "(415) 555-0188 ext. 22"),
        ("415-555-0188 x2201 before noon", "(415) 555-0188 ext. 2201"),
        ("415-555-0188, and ask for extension 7", "(415) 555-0188 ext. 7"),
        ("415-555-0188, extension two two", "(415) 555-0188 ext. 22"),
        ("four one five, double five five, oh one seven seven after five pm", "(415) 555-0177"),
        ("4-1-5, 5-5-5, 0-1-7-7 extension forty two", "(415) 555-0177 ext. 42"),
        ("+44 (0)20 7946 0958", "+44 20 7946 0958"),
        ("plus four four two oh seven nine four six oh nine five eight", "+44 20 7946 0958"),
        ("415 555 0177, no sorry, 415 555 0178", "(415) 555-0178"),
        ("not 415 555 0177 but 415 555 0178", "(415) 555-0178"),
        ("from 415 555 0177 to 415 555 0178", "(415) 555-0178"),
        ("415 555 0177 or 415 555 0178", "(415) 555-0177"),
        ("about account 2233445566, on 415 555 0177", "(415) 555-0177"),
        ("555 0177", None),
        ("415 555 017 after 5", None),
        ("415 555 01777", None),
        ("4111 1111 1111 1111", None),
        ("on 12/31/2026 at 10", None),
    ],
)
def test_a_phone_number_is_read_whole_or_not_at_all(text, number):
    found = read_phone(text, "en-US")
    assert (found and found.value) == number


def test_a_number_without_a_country_is_in_the_banks():
    assert read_phone("98765 43210", "en-IN").value == "098765 43210"
    assert read_phone("020 7946 0958", "en-GB").value == "020 7946 0958"


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("sean.o'brien@example.com", "sean.o'brien@example.com"),
        ("It’s sean.o’brien@Example.com.", "sean.o'brien@example.com"),
        ("use <jo+bank@mail.post.example>, thanks", "jo+bank@mail.post.example"),
        ("'zoë@post.example'", "zoë@post.example"),
        ("jo @ post.example", "jo@post.example"),
        ("write to me at jo dot lee at post dot example", "jo.lee@post.example"),
        ("It's Jo Lee 84 at post.example.", "jolee84@post.example"),
        ("J-O underscore lee at post dot example", "jo_lee@post.example"),
        ("jo@post.example, sorry, joe@post.example", "joe@post.example"),
        ("about the charge at shop.example", None),
        ("jo@post", None),
        ("jo..lee@post.example", None),
        ("jo@lee@post.example", None),
    ],
)
def test_an_address_is_read_whole_or_not_at_all(text, address):
    found = read_email(text)
    assert (found and found.value) == address
