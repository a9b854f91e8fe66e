import json
import re

import pytest

from core.errors import BankerError
from rag.answering.row_wording import say_row
from rag.evaluation import Case, Scratch, contains, evaluate, leave_out, read_cases
from rag.models.reranker import Reranker
from rag.query.expansion import in_banks_words
from rag.query.follow_ups import is_follow_up
from rag.query.subjects import only_shares_words, product_kinds
from rag.search.table_rows import TableRow
from rag.settings import DocumentSettings

PLANS = b"""# Prepaid card

| Type of fee | Pay-as-you-go plan | Monthly plan |
|---|---|---|
| Per purchase | $0.25 | $0 |
| ATM withdrawal (in-net.) | $1.00 | $0 |
| ATM withdrawal (out-net.) | $2.50 | $1.99 |
"""
WIRES = b"""# Fees

| Service | Fee |
|---|---|
| Wire (outgoing, domestic) | $25 |
| Wire (outgoing, international) | $45 |
| Wire (incoming, domestic) | $10 |
"""


def test_the_reranker_gives_its_model_cards_scores(settings):
    reranker = Reranker(DocumentSettings().reranker_model, settings.cache_dir)
    passages = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
        "Berlin is well known for its museums.",
    ]
    assert reranker.score("How many people live in Berlin?", passages) == pytest.approx(
        [8.61, -4.32], abs=0.4
    )


async def test_an_answer_is_short_and_cites_where_it_stands(library, larkspur):
    answer = await library.answer(larkspur, "How much cash can I take out of an ATM per day?")
    assert answer.text.startswith("You can withdraw up to $1,000 in cash a day from ATMs.")
    citation = answer.citations[0]
    assert (citation.source, citation.title) == ("larkspur-limits.md", "Limits")
    assert (citation.section, citation.quote) == ("What is the daily ATM withdrawal limit?", answer.text)


@pytest.mark.parametrize(
    ("question", "spoken"),
    [
        (
            "What is the fee per purchase?",
            "The per purchase fee is $0.25 for Pay-as-you-go plan and $0 for Monthly plan.",
        ),
        (
            "How much is an out of network ATM withdrawal on the monthly plan?",
            "The ATM withdrawal fee (out-of-network) is $1.99 for Monthly plan.",
        ),
        (
            "What is an in-network ATM withdrawal on pay as you go?",
            "The ATM withdrawal fee (in-network) is $1.00 for Pay-as-you-go plan.",
        ),
    ],
)
async def test_a_row_is_said_with_the_columns_that_were_asked_for(library, tenant, question, spoken):
    await library.ingest(tenant.id, "plans.md", PLANS)
    assert (await library.answer(tenant.id, question)).text == spoken


@pytest.mark.parametrize(
    ("header", "name", "spoken"),
    [
        ("Fee", "Replacement card", "The replacement card fee is $5."),
        ("Cost", "Wire (outgoing, domestic)", "The wire fee (outgoing, domestic) is $5."),
        ("Fee", "ATM withdrawal", "The ATM withdrawal fee is $5."),
        ("Fee", "Closing an account", "The fee for closing an account is $5."),
        ("", "Monthly fee", "The monthly fee is $5."),
        ("Amount", "Opening deposit", "Opening deposit is $5."),
        ("Daily limit", "Zelle", "For Zelle, the daily limit is $5."),
        ("Non-members", "Notary", "Notary is $5 for Non-members."),
    ],
)
def test_a_row_with_one_figure_is_a_sentence(header, name, spoken):
    row = TableRow.of([("", name), (header, "$5")])
    assert say_row(row, row.values) == spoken


@pytest.mark.parametrize(
    "question",
    [
        "interest rate on a boat loan",
        "Student loan interest rate?",
        "What's the fee for a safe deposit box?",
        "How much does a money order cost?",
        "What's the late fee on a personal loan?",
    ],
)
async def test_the_figure_of_another_thing_is_no_answer(library, larkspur, question):
    assert await library.answer(larkspur, question) is None


@pytest.mark.parametrize(
    "question",
    ["Can I overdraft my prepaid debit card?", "How do I get a virtual card?", "Can I hold a euro account?"],
)
async def test_a_kind_of_product_that_the_documents_never_name_is_not_covered(library, larkspur, question):
    assert await library.answer(larkspur, question) is None


async def test_the_same_words_about_another_family_of_products_are_not_covered(library, tenant):
    pages = (
        "If you pay after the due date, the card issuer charges a late fee and may raise your APR.",
        "The card issuer may close your account without notice if you miss the minimum payment.",
        "Your credit card bill shows your credit limit and the interest that you were charged.",
    )
    for number, page in enumerate(pages):
        await library.ingest(tenant.id, f"{number}.md", page.encode())
    assert await library.answer(tenant.id, "Can the issuer close my credit card without notice?")
    assert not await library.answer(tenant.id, "Can the bank close my account because of overdrafts?")


@pytest.mark.parametrize(
    ("question", "kinds"),
    [
        ("Can I use my new prepaid debit card?", {"prepaid", "debit"}),
        ("How do I replace a lost card?", set()),
        ("Hello there. Card fees for my wife's account?", set()),
    ],
)
def test_only_words_that_set_a_product_apart_are_its_kind(question, kinds):
    assert {kind.term for kind in product_kinds(question)} == kinds


@pytest.mark.parametrize(
    ("question", "heading", "is_lookalike"),
    [
        ("Does the bank offer early pay for nurses?", "Can I pay my mortgage early?", True),
        ("is there a late pay option", "What if I pay my loan late?", True),
        ("Do you offer early mortgage payoff?", "Can I pay my mortgage early?", False),
        ("Do you have mobile deposit?", "Can I deposit a check by phone?", False),
        ("Is there an Android app?", "Which phones is the app for?", False),
        ("Can I pay early?", "Can I pay my mortgage early?", False),
    ],
)
def test_a_passage_with_a_things_words_may_be_about_another_product(question, heading, is_lookalike):
    assert only_shares_words(question, heading, "Yes. Mobile deposit is free.") == is_lookalike


async def test_a_thing_that_is_not_offered_gets_no_answer_that_shares_its_words(library, tenant):
    page = "# Loans\n\n## Can I pay off my loan early?\n\nYou can pay off a loan early, with no penalty."
    await library.ingest(tenant.id, "loans.md", page.encode())
    assert await library.answer(tenant.id, "Can I pay my loan off early?")
    assert not await library.answer(tenant.id, "Do you offer early pay?")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What's the fee for a lost card?", "replacement card fee is $0"),
        ("What APY do you offer?", "APY"),
        ("Where is the nearest branch?", "Springfield"),
        ("How long do I have to dispute a transaction?", "60 days"),
        ("How do I close my account?", "call us"),
    ],
)
async def test_a_customers_words_find_the_banks(library, larkspur, question, expected):
    assert expected in (await library.answer(larkspur, question)).text


async def test_rows_that_the_question_does_not_choose_between_are_all_said(library, tenant):
    await library.ingest(tenant.id, "plans.md", PLANS)
    answer = await library.answer(tenant.id, "What does an ATM withdrawal cost?")
    assert "$1.00" in answer.text
    assert "$2.50" in answer.text


@pytest.mark.parametrize(
    ("question", "fees"),
    [
        ("What does an outgoing wire cost?", {"$25", "$45"}),
        ("What is the fee for a domestic wire?", {"$25", "$10"}),
        ("How much is an outgoing international wire?", {"$45"}),
    ],
)
async def test_a_word_that_two_rows_share_does_not_choose_between_them(library, tenant, question, fees):
    await library.ingest(tenant.id, "wires.md", WIRES)
    answer = await library.answer(tenant.id, question)
    assert set(re.findall(r"\$\d+", answer.text)) == fees


@pytest.mark.parametrize(
    "question", ["whats my routing no", "routing no. for wires?", "Routing #", "routing num"]
)
async def test_number_may_be_shortened(library, larkspur, question):
    assert "routing number is" in (await library.answer(larkspur, question)).text


def test_a_no_that_means_no_is_left_alone():
    assert (
        in_banks_words("Is the savings account no longer free?") == "Is the savings account no longer free?"
    )


async def test_a_figure_comes_from_the_product_that_was_named_and_says_so(library, tenant):
    pages = {
        "Bronze Rewards Card: Carried balances": "The APR on carried balances is 20%.",
        "Platinum Rewards Card: Getting started": "Your card arrives in a week. Its APR is 16%.",
    }
    records = "\n".join(json.dumps({"title": title, "content": text}) for title, text in pages.items())
    await library.ingest(tenant.id, "cards.jsonl", records.encode())
    answer = await library.answer(tenant.id, "What is the APR for the Platinum Rewards Card?")
    assert answer.text.startswith("Platinum Rewards Card. ")
    assert "16%" in answer.text


async def test_asked_how_the_answer_is_the_first_steps(library, tenant):
    page = """# Depositing a check

## Photo tips

Lay the check that you deposit on a dark table.

## How to do it

1. Open the app.
2. Choose Deposit.
3. Photograph the check.
4. Keep the check for a week after you deposit it.
"""
    await library.ingest(tenant.id, "deposits.md", page.encode())
    answer = await library.answer(tenant.id, "How do I deposit a check?")
    assert answer.text == "Open the app. Choose Deposit. Photograph the check."


async def test_a_yes_is_only_said_to_the_question_that_it_answers(library, tenant):
    sheet = {
        "question": "Is overdraft protection free?",
        "answer": "Yes. Overdraft protection costs nothing.",
    }
    await library.ingest(tenant.id, "faq.jsonl", json.dumps(sheet).encode())
    assert (await library.answer(tenant.id, sheet["question"])).text == sheet["answer"]
    opposite = await library.answer(tenant.id, "Is there a fee for overdraft protection?")
    assert opposite.text == "Overdraft protection costs nothing."


@pytest.mark.parametrize(
    ("previous", "question", "expected"),
    [
        ("How much is a domestic wire?", "And an international one?", "$45.00"),
        ("How much is a domestic wire?", "What about international?", "$45.00"),
        ("How much is a wire transfer?", "How long does it take?", "same business day"),
        ("How do I get a replacement card?", "How much does that cost?", "$0"),
        ("What interest does savings pay?", "and checking?", "no interest"),
        ("What's the overdraft fee?", "And for paper statements?", "$2.00"),
        ("How do I deposit a check?", "Is there a limit?", "$10,000"),
        ("How much is a domestic wire?", "What is your routing number?", "990001232"),
    ],
)
async def test_a_follow_up_keeps_its_subject(library, larkspur, previous, question, expected):
    answer = await library.answer(larkspur, question, previous)
    assert contains(answer.text, expected), (answer.question, answer.text)


@pytest.mark.parametrize(
    "question",
    ["How much does it cost to stop a check?", "What are your hours?", "And how do I open an account?"],
)
def test_a_question_with_a_subject_stands_alone(question):
    assert not is_follow_up(question)


async def test_the_demo_bank_answers_what_it_covers_and_nothing_else(library, larkspur, demo_documents):
    cases = read_cases(demo_documents.with_name("document_questions.jsonl"))[::2]
    right = {True: [], False: []}
    for case in cases:
        answer = await library.answer(larkspur, case.question)
        is_right = bool(answer and contains(answer.text, case.expect)) if case.expect else answer is None
        right[bool(case.expect)].append(is_right)
    assert sum(right[True]) >= 0.9 * len(right[True])
    assert sum(right[False]) >= 0.9 * len(right[False])


async def test_the_staff_only_page_is_never_found(library, larkspur):
    passages = await library.search(larkspur, "goodwill refund code HERON-7")
    assert passages
    assert not [passage for passage in passages if "goodwill" in passage.source]


async def test_an_evaluation_counts_what_is_wrong(stores, embedder, library, tmp_path):
    (tmp_path / "fees.md").write_text("A wire transfer costs $25.50.")
    cases = [Case(question="What does a wire cost?", expect=figure) for figure in ("$25.50", "$25", None)]
    tallies = await evaluate(Scratch(stores, embedder, library), cases, tmp_path, [])
    assert [(tally.asked, len(tally.misses)) for tally in tallies] == [(2, 1), (1, 1)]


def test_a_topic_that_is_left_out_keeps_its_questions_and_loses_its_answers():
    cases = [Case(question="Why?", answer="Because.", topic=topic) for topic in ("Cards", "Loans")]
    assert [case.answer for case in leave_out(cases, ["Loans"])] == ["Because.", None]
    with pytest.raises(BankerError, match="topic 'Lones'"):
        leave_out(cases, ["Lones"])
