from dataclasses import replace

import pytest

from orchestrator.understanding.addresses import Address, read_address, with_a_number_replaced

ELM = Address("45 Elm Street", None, "Portland", "OR", "97205")


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("Change my address to 45 Elm Street, Portland, OR 97205", ELM),
        ("I moved to 45 elm street portland oregon 97205 please", ELM),
        ("It's forty-five Elm Street in Portland, Oregon, nine seven two oh five.", ELM),
        ("My new address is 45 Elm Street. Portland, Oregon. ZIP code 97205.", ELM),
        ("45 Elm Street, Portland, Oregon 97205 is my new address", ELM),
        ("I've moved. Please update my address: 45 Elm Street, Portland, OR, 97205", ELM),
        (
            "12 Oak Ct, Apt 4B, St. Louis, MO 63101-1234",
            Address("12 Oak Ct", "Apt 4B", "St. Louis", "MO", "63101-1234"),
        ),
        ("9 Main St St Paul MN 55101", Address("9 Main St", None, "St Paul", "MN", "55101")),
        (
            "350 Fifth Avenue New York New York 10118",
            Address("350 5th Avenue", None, "New York", "NY", "10118"),
        ),
        (
            "120 Broadway Grand Rapids Michigan 49503",
            Address("120 Broadway", None, "Grand Rapids", "MI", "49503"),
        ),
        (
            "7 Seven Oaks Road, Thousand Oaks, CA 91360",
            Address("7 Seven Oaks Road", None, "Thousand Oaks", "CA", "91360"),
        ),
        (
            "one twenty three Pine Lane, Bangor, ME 04401",
            Address("123 Pine Lane", None, "Bangor", "ME", "04401"),
        ),
        ("PO Box 12, Boise, ID 83702", Address("PO Box 12", None, "Boise", "ID", "83702")),
        ("New apartment: 45 Elm Street, Portland OR 97205", ELM),
        ("Our new place - 45 Elm Street, Portland OR 97205", ELM),
        (
            "New home: 15 Grant St Apt 2, Dayton OH 45404",
            Address("15 Grant St", "Apt 2", "Dayton", "OH", "45404"),
        ),
        ("12 Oak Ct", Address("12 Oak Ct")),
        ("I moved to Chicago", Address(city="Chicago")),
        ("I need to change my address", None),
        ("I moved last week", None),
        ("update my address on file", None),
        ("what's my balance?", None),
        ("send 50 to Sam", None),
    ],
)
def test_an_address_in_one_breath(text, address):
    assert read_address(text, "en-US") == address


def test_other_countries():
    assert read_address("Flat 4B, 12 MG Road, Indiranagar, Bengaluru, Karnataka 560 038", "en-IN") == Address(
        "Flat 4B, 12 MG Road", "Indiranagar", "Bengaluru", "Karnataka", "560038"
    )
    assert read_address("14 Janpath, New Delhi 110001", "en-IN") == Address(
        "14 Janpath", None, "New Delhi", "Delhi", "110001"
    )
    assert read_address("3 Mill Lane, Leeds ls1 4ab", "en-GB") == Address(
        "3 Mill Lane", None, "Leeds", "", "LS1 4AB"
    )


@pytest.mark.parametrize(
    "pieces",
    [
        ["45 Elm Street", "Portland.", "It's Oregon", "nine seven two zero five"],
        ["45 elm street", "portland oregon", "97205"],
        ["45 Elm Street, Portland", "OR 97205"],
        ["97205", "45 Elm Street", "in Portland", "Oregan"],
    ],
)
def test_an_address_in_pieces(pieces):
    address = Address()
    for piece in pieces:
        address = read_address(piece, "en-US", address, asked=address.missing[0])
    assert address == ELM


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("no, the zip is 97206", "postal_code", "97206"),
        ("the city is Salem", "city", "Salem"),
        ("No, 54 Elm Street", "line1", "54 Elm Street"),
        ("yes but add apartment 3", "line2", "Apartment 3"),
    ],
)
def test_a_correction_changes_one_field(text, field, value):
    assert vars(read_address(text, "en-US", ELM)) == vars(ELM) | {field: value}


@pytest.mark.parametrize(
    ("text", "asked", "cause"),
    [
        ("45 Elm Street, Portland, OR 9720", None, "five digits"),
        ("972", "postal_code", "five digits"),
        ("Narnia", "state", "state"),
        ("45 Elm Street, Portland, ZZ 97205", None, "state"),
        ("Elm Street", "line1", "house number"),
        ("45 " + "Long " * 30 + "Street", None, "too long"),
    ],
)
def test_an_impossible_piece_is_named(text, asked, cause):
    assert cause in read_address(text, "en-US", asked=asked).reason


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("no, it's 71 not 17", {"line1": "71 Oak Road"}),
        ("not 45402 but 45420", {"postal_code": "45420"}),
        ("it's 71, not 18", None),
        ("17 or 71", None),
    ],
)
def test_one_number_takes_the_place_of_another(text, mended):
    known = Address(line1="17 Oak Road", city="Dayton", state="OH", postal_code="45402")
    assert with_a_number_replaced(known, text) == (mended and replace(known, **mended))
