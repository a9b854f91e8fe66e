import pytest

PAGE = b"""# Green account

## Your carbon offset

The carbon offset is the part of each purchase that we give to plant trees.

## Reload packs

To use a reload pack, buy one at a shop and enter its number in the app.

## Phone number

Our phone number is 555-0100.

## Am I liable for fraud?

You are not responsible for fraudulent charges.
"""


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("what's the carbon offset", "question"),
        ("How do I use a reload pack?", "question"),
        ("What's your phone number?", "question"),
        ("What's my phone number in your records?", "profile"),
        ("Am I responsible for fraudulent charges?", "question"),
        ("How do I plant tomatoes?", "off_topic"),
    ],
)
async def test_the_documents_may_overrule_the_router_on_a_banks_own_words(stranger, text, intent):
    await stranger.stage.parts.library.ingest(stranger.tenant.id, "green.md", PAGE)
    reply = await stranger.say(text)
    assert (reply.intent, bool(reply.citations)) == (intent, intent == "question")
