"""A passage on a neighbouring subject is no answer, and an answer is fit to be listened to."""

import re

import pytest

from rag.evaluation import contains
from rag.words import sentences

FAQ = b"""Question,Answer
Are your branches wheelchair accessible?,"Yes, both branches have ramps."
Do you have a coin counting machine?,Yes. There is one in the Main Street lobby.
Can I bring a guest to the vault?,No.
"""
FEES = b"""# Fee schedule

| Service | Fee |
|---|---|
| Cashier's check | $8 |
| Money order | $3 |
| Ordering a checkbook | $15 |
| Outgoing domestic wire | $28 |
| Incoming domestic wire | $13 |
| Courier pickup on Saturday | $19 |

## Safe deposit boxes

| Size | Annual rent |
|---|---|
| 3 x 5 | $41 |
| 5 x 10 | $78 |
"""
RATES = b"""Product,Balance,APY,Minimum to open
12-month CD,Any,4.02%,$500
36-month CD,Any,3.35%,$900
Money market,"Under $10,000",1.11%,$100
Money market,"$10,000 and over",2.73%,$100
"""


def figures(text):
    return re.findall(r"\$[\d,]*\d|[\d.]+%", text)


@pytest.fixture(scope="module")
async def bank(library, make_tenant):
    tenant = await make_tenant()
    for name, content in {"faq.csv": FAQ, "fees.md": FEES, "rates.csv": RATES}.items():
        await library.ingest(tenant.id, name, content)
    return tenant.id


@pytest.mark.parametrize(
    "question",
    [
        "Can I bring my dog into the branch?",
        "Do your branches have restrooms?",
        "What is the fee for a courier pickup on Sunday?",
        "How much is an outgoing international wire?",
        "What is the APY on a 24-month CD?",
        "What is the early withdrawal penalty on the 12-month CD?",
        "How much is a 10 x 10 safe deposit box?",
        "How long does a money order take to clear?",
    ],
)
async def test_a_neighbouring_question_gets_no_answer(library, bank, question):
    assert await library.answer(bank, question) is None


async def test_cancelling_a_check_is_stopping_it_and_not_a_scheduled_payment(library, larkspur):
    answer = await library.answer(larkspur, "I have to cancel a check")
    assert answer is None or figures(answer.text) == ["$25"]
    assert figures((await library.answer(larkspur, "What does it cost to cancel a check?")).text) == ["$25"]


async def test_a_tax_refund_is_not_a_tax_form(library, larkspur):
    assert await library.answer(larkspur, "Is my IRS tax refund in yet") is None


async def test_a_follow_up_gets_its_own_row_or_none(library, larkspur, bank):
    previous, question = "What is the cashier's check fee?", "and a money order?"
    assert await library.answer(larkspur, question, previous) is None
    assert (await library.answer(bank, question, previous)).text == "The money order fee is $3."


@pytest.mark.parametrize(
    ("previous", "question", "said"),
    [
        ("What is the APY on the 12-month CD?", "and the 36-month?", ["3.35%"]),
        ("What is the APY on the 12-month CD?", "what about the minimum to open?", ["$500"]),
        ("How much is an outgoing domestic wire?", "and incoming?", ["$13"]),
        ("How much is a money order?", "what about a cashier's check?", ["$8"]),
    ],
)
async def test_a_follow_up_keeps_what_it_does_not_change(library, bank, previous, question, said):
    assert figures((await library.answer(bank, question, previous)).text) == said


@pytest.mark.parametrize(
    ("question", "spoken"),
    [
        ("What is the APY on the 36-month CD?", "For 36-month CD, Any, the APY is 3.35%."),
        ("What is the APY on a three year CD?", "For 36-month CD, Any, the APY is 3.35%."),
        (
            "What APY does the money market pay on $25,000?",
            "For Money market, Balance $10,000 and over, the APY is 2.73%.",
        ),
        (
            "How much is a 5 x 10 safe deposit box?",
            "Under Safe deposit boxes, for 5 x 10, the annual rent is $78.",
        ),
    ],
)
async def test_a_tables_answer_names_its_row_and_column(library, bank, question, spoken):
    assert (await library.answer(bank, question)).text == spoken


async def test_a_time_that_stands_before_the_figures_is_a_column_and_no_part_of_the_name(library, tenant):
    sheet = b"Payment,Cut-off,Arrives,Limit\nDomestic wire,4:45 pm,Same day,$900\nACH,6 pm,2 days,$500"
    await library.ingest(tenant.id, "times.csv", sheet)
    answer = await library.answer(tenant.id, "What is the cut-off for a domestic wire?")
    assert answer.text == "For Domestic wire, the cut-off is 4:45 pm."


async def test_a_rows_other_columns_are_on_offer(library, bank):
    assert figures((await library.answer(bank, "What is the APY on the 36-month CD?")).rest) == ["$900"]


async def test_every_tier_is_said_when_the_question_names_no_amount(library, bank):
    answer = await library.answer(bank, "What is the APY on the money market?")
    assert {"1.11%", "2.73%"} <= set(figures(answer.text))


@pytest.mark.parametrize(
    ("question", "spoken"),
    [
        ("are your branches wheelchair accessible", "Yes, both branches have ramps."),
        ("Do you have a coin counting machine?", "Yes. There is one in the Main Street lobby."),
        ("Can I bring a guest to the vault?", "No."),
        (
            "Is there a coin counter?",
            "To the question “Do you have a coin counting machine?” the bank says: "
            "Yes. There is one in the Main Street lobby.",
        ),
    ],
)
async def test_a_question_of_the_faq_is_known_as_one_and_keeps_its_own_yes(library, bank, question, spoken):
    answer = await library.answer(bank, question)
    assert (answer.text, answer.from_faq) == (spoken, True)


async def test_an_answer_from_a_table_is_not_from_the_faq(library, bank):
    assert not (await library.answer(bank, "How much is a money order?")).from_faq


async def test_the_passage_that_answers_beats_one_that_only_shares_more_words(library, tenant):
    await library.ingest(
        tenant.id,
        "branch.txt",
        b"You can order euros or yen from any teller, and an order takes three days to arrive. "
        b"Our notary is in until noon, and each notarized signature costs $7. Bring a photo ID.",
    )
    await library.ingest(tenant.id, "stamp.txt", b"A signature guarantee costs $17.")
    answer = await library.answer(tenant.id, "What is the cost of a notarized signature?")
    assert (figures(answer.text), answer.citations[0].source) == (["$7"], "branch.txt")


async def test_a_long_answer_is_cut_between_sentences_and_the_rest_is_on_offer(library, tenant):
    steps = [
        f"On day {day} we write to the merchant and to its bank, and ask both for records."
        for day in range(1, 8)
    ]
    await library.ingest(tenant.id, "faq.md", f"# What happens in a dispute?\n\n{' '.join(steps)}".encode())
    answer = await library.answer(tenant.id, "What happens in a dispute?")
    assert (sentences(answer.text), sentences(answer.rest)) == (steps[:3], steps[3:])


@pytest.mark.parametrize("filler", [0, 14, 15, 16])
async def test_a_sentence_that_a_columns_end_broke_is_said_whole(library, tenant, filler):
    around = "Our lobby has seats and a desk for your use. " * filler
    broken = "We may hold a large check for as long as\n\nnine business days after you deposit it."
    page = f"# Holds\n\n{around}{broken} {around}"
    await library.ingest(tenant.id, "holds.md", page.encode())
    answer = await library.answer(tenant.id, "How long may you hold a large check?")
    assert "We may hold a large check for as long as nine business days after you deposit it." in answer.text


async def test_a_list_is_said_with_the_sentence_that_opens_it(library, tenant):
    page = "# Mobile deposit\n\nYou can't deposit these by phone:\n\n- savings bonds\n- money orders"
    page += "\n\nAsk a teller."
    await library.ingest(tenant.id, "deposit.md", page.encode())
    answer = await library.answer(tenant.id, "Can I deposit savings bonds by phone?")
    assert answer.text == "You can't deposit these by phone: savings bonds; money orders."


def schedule(fee, opening=""):
    table = f"| Service | Fee |\n|-|-|\n| Stop payment | {fee} |\n| Money order | $3 |"
    return f"# Fees\n\n{opening}\n\n{table}".encode()


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        (
            ("a.md", schedule("$35", "Effective March 1, 2025")),
            ("b.md", schedule("$30", "Effective 6/1/2023")),
        ),
        (("fees-2025.md", schedule("$35")), ("fees-2023.md", schedule("$30"))),
    ],
)
async def test_of_two_documents_that_disagree_the_later_wins(library, tenant, later, earlier):
    for name, content in (later, earlier):
        await library.ingest(tenant.id, name, content)
    answer = await library.answer(tenant.id, "How much is a stop payment?")
    assert (figures(answer.text), [each.source for each in answer.citations]) == (["$35"], [later[0]])
    assert not any("$30" in passage.text for passage in answer.passages)


@pytest.mark.parametrize(
    "other",
    [schedule("$30"), schedule("$30", "Effective January 1, 2099"), b"# Terms\n\nA stop payment costs $30."],
    ids=["undated", "not yet in effect", "prose"],
)
async def test_where_neither_is_known_to_be_in_force_both_are_named(library, tenant, other):
    await library.ingest(tenant.id, "a.md", schedule("$35", "Effective March 1, 2025"))
    await library.ingest(tenant.id, "b.md", other)
    answer = await library.answer(tenant.id, "How much is a stop payment?")
    assert answer.text.startswith("Our documents differ.")
    assert contains(answer.text, "$35") and contains(answer.text, "$30")
    assert {each.source for each in answer.citations} == {"a.md", "b.md"}


async def test_documents_that_agree_are_said_once(library, tenant):
    await library.ingest(tenant.id, "a.md", schedule("$35"))
    await library.ingest(tenant.id, "b.md", b"# Terms\n\nA stop payment costs $35.00.")
    assert len(figures((await library.answer(tenant.id, "How much is a stop payment?")).text)) == 1
