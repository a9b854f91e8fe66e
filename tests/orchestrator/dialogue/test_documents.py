from pathlib import Path
from unittest.mock import AsyncMock

import pytest

import orchestrator
import rag.library

PAGE = b"""# Green account

## Your carbon offset

The carbon offset is the part of each purchase that we give to plant trees.

## Reload packs

To use a reload pack, buy one at a shop and enter its number in the app.

## Phone number

Our phone number is 555-0100.

## Am I liable for fraud?

You are not responsible for fraudulent charges. That protection covers any unauthorized charge.

## When will I hear about a dispute?

You hear back about a dispute within ten days.

## Why was I charged twice?

A shop may have charged you twice by mistake.

## Why was I logged out?

We log you out after ten quiet minutes.
"""


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("what's the carbon offset", "question"),
        ("How do I use a reload pack?", "question"),
        ("What's your phone number?", "question"),
        ("What's my phone number in your records?", "profile"),
        ("Am I responsible for fraudulent charges?", "question"),
        ("What protection do I have against fraud and unauthorized charges?", "question"),
        ("When will I hear back about my dispute?", "question"),
        ("Why was I charged twice?", "dispute"),
        ("Why did it log me out?", "question"),
        ("Why don't you log me out", "sign_out"),
        ("How do I plant tomatoes?", "off_topic"),
    ],
)
async def test_the_documents_may_overrule_the_router_on_a_banks_own_words(stranger, text, intent):
    await stranger.stage.services.library.ingest(stranger.tenant.id, "green.md", PAGE)
    reply = await stranger.say(text)
    assert (reply.intent, bool(reply.citations)) == (intent, intent == "question")


async def test_a_question_is_looked_up_while_the_turn_is_ending(stranger, monkeypatch):
    text = "What is the overdraft fee?"
    await stranger.stage.services.library.ingest(stranger.tenant.id, "fees.md", b"The overdraft fee is $30.")
    searches = AsyncMock(wraps=rag.library.retrieve)
    monkeypatch.setattr(rag.library, "retrieve", searches)
    await stranger.banker.prepare(stranger.session, text)
    assert searches.await_count == 1
    assert "$30" in (await stranger.say(text)).text
    assert searches.await_count == 1


async def test_a_question_of_the_banks_own_faq_is_never_off_topic(stranger):
    faq = b"# FAQ\n\n## Do you have a coin counting machine?\n\nYes, in the lobby of each branch.\n\n"
    faq += b"## Can I plant tomatoes in the community garden?\n\nMembers may plant from April."
    await stranger.stage.services.library.ingest(stranger.tenant.id, "faq.md", faq)
    assert "lobby" in (await stranger.say("Do you have a coin counting machine?")).text
    assert "April" in (await stranger.say("Can I plant tomatoes in the community garden?")).text
    assert (await stranger.say("Can I freeze tomatoes?")).citations == []


async def test_the_rest_of_a_long_answer_is_on_offer(stranger):
    steps = [
        f"The {place} step is to {step}, which most members find takes them only a few minutes to get done."
        for place, step in [
            ("first", "fill in the form"),
            ("second", "sign it"),
            ("third", "post it"),
            ("last", "wait"),
        ]
    ]
    faq = f"# FAQ\n\n## How do I name a beneficiary?\n\n{' '.join(steps)}"
    await stranger.stage.services.library.ingest(stranger.tenant.id, "faq.md", faq.encode())
    first = await stranger.say("How do I name a beneficiary?")
    assert steps[0] in first.text and steps[-1] not in first.text and first.text.endswith("hear more?")
    rest = await stranger.say("yes")
    assert steps[-1] in rest.text and steps[0] not in rest.text and rest.citations


@pytest.fixture
async def doubter(stranger, monkeypatch):
    """A customer of a bank whose library is sure of nothing."""
    library = stranger.stage.services.library
    monkeypatch.setattr(library._finder, "threshold", 1.1)
    faq = b"# FAQ\n\n## Is there a fee for paper statements?\n\nYes. The fee for paper statements is $3."
    await library.ingest(stranger.tenant.id, "faq.md", faq)
    return stranger


async def test_a_doubted_passage_is_offered_by_its_heading_and_said_without_its_verdict(doubter):
    offer = await doubter.say("Is there a fee for paper statements?")
    assert offer.text == (
        "I don't know. The nearest I found is “Is there a fee for paper statements?” "
        "Would you like to hear it?"
    )
    assert "Talk to a person" in offer.suggestions and not offer.citations
    heard = await doubter.say("yes")
    assert heard.text == (
        "On “Is there a fee for paper statements?”, the bank's documents say: "
        "The fee for paper statements is $3."
    )
    assert heard.citations[0].source == "faq.md"


async def test_a_passage_removed_since_its_offer_is_not_said(doubter):
    await doubter.say("Is there a fee for paper statements?")
    await doubter.stage.services.library.remove(doubter.tenant.id, "faq.md")
    assert "couldn't find that" in (await doubter.say("yes")).text


async def test_with_nothing_near_a_person_is_offered(stranger):
    fees = Path(orchestrator.__file__).with_name("scenarios") / "data" / "fees.md"
    await stranger.stage.services.library.ingest(stranger.tenant.id, fees.name, fees.read_bytes())
    assert (await stranger.say("What is your mortgage interest rate?")).text == (
        "I don't know. I couldn't find that in the bank's documents. Would you like to talk to a person?"
    )
