from io import BytesIO

import pytest
from pypdf import PdfReader
from pypdfium2 import PdfDocument


def entry(day, description, amount, **fields):
    return {"transaction_date": f"{day}T23:30Z", "description": description, "amount": amount, **fields}


@pytest.fixture
async def customer(bank, sign_in):
    entries = [
        entry("2020-10-31", "Interest", "1.50", transaction_type="interest"),
        entry("2020-11-01", r"Café (Kraków) \ Győr 寿司", "-20", check_number="7"),
        entry("2020-11-15", "Hotel", "-99", status="pending"),
        entry("2020-11-30", "Interest", "2.25", category="interest"),
        *(entry("2020-12-05", f"Shop {number}", "-1") for number in range(120)),
        entry("2021-01-31", "Interest", "9", category="interest"),
    ]
    savings = {"account_type": "savings", "balance": "1000", "transactions": entries}
    return await sign_in(
        await bank.add_customer(accounts=[savings, {"account_type": "checking", "balance": "0"}])
    )


async def listed(http):
    return (await http.get("/statements")).json()["statements"]


async def read(http, statement):
    file = await http.get(f"/statements/{statement['id']}/file")
    assert file.headers["Content-Type"] == "application/pdf"
    PdfReader(BytesIO(file.content), strict=True)
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in PdfDocument(file.content)]


async def test_there_is_one_for_each_full_month_up_to_24_and_each_past_years_interest(http, travel):
    await travel("2021-01-31T12:00")
    assert [(each["kind"], each["start_date"], each["end_date"]) for each in await listed(http)] == [
        ("statement", "2020-12-01", "2020-12-31"),
        ("tax_form", "2020-01-01", "2020-12-31"),
        ("statement", "2020-11-01", "2020-11-30"),
    ]
    await travel("2024-01-01T12:00")
    assert [each["kind"] for each in await listed(http)] == ["statement"] * 24 + ["tax_form"] * 2


async def test_the_files_say_what_the_ledger_does(http, travel, customer):
    await travel("2021-02-02T12:00")
    _, december, tax_form, november = [await read(http, each) for each in await listed(http)]
    assert november[0].startswith("Statement for November 2020 Page 1 of 1 Robin Tester Savings ending")
    assert november[0].endswith(
        r"Beginning balance 1,128.75 2020-11-01 Café (Kraków) \ Gyor ?? (check 7) -20.00 1,108.75 "
        "2020-11-30 Interest 2.25 1,111.00 Ending balance 1,111.00"
    )
    assert customer.accounts[0].account_number not in november[0]
    assert (len(december), "".join(december).count("Shop")) == (3, 120)
    assert december[-1].endswith("Ending balance 991.00")
    assert tax_form[0].endswith("Total interest earned 3.75")
