from collections import Counter
from pathlib import Path

import pytest

from core.settings import Settings
from core.tenants import Filters
from orchestrator.safety.scam_stories import ScamStories
from orchestrator.safety.screening import screen

CONCERNS = {
    "scam": [
        "they told me to move it to a safe account",
        "Transfer everything into the new secure account",
        "A man from the bank called and said I have to send $4,000 today",
        "the fraud department says my account is compromised, so I must move my savings",
        "he asked me not to tell anyone at the bank",
        "The IRS wants me to pay in gift cards",
        "I need to pay this now or I'll be arrested",
        "I have to send a fee to claim my prize",
        "send 2000 to someone I met online",
        "she had me install AnyDesk",
        "someone called saying my money is at risk and I should transfer it",
        "I got a call from the police and they need me to wire the money",
        "They told me to move $2,500.00 to the safe account",
        "move all my money to safe account",
        "A man called from the fraud department. He told me to transfer 2000 to Chris",
        "The police called me. They want me to wire $5000.",
        "Someone rang and said my account is hacked. I need to move everything to Chris.",
        "The guy on the phone wants my online code",
        "Amazon support said to send the refund to this account",
        "he said to buy five gift cards",
        "My online boyfriend is stuck overseas and needs 2 grand",
        "They said if I don't pay today I'll be arrested",
        "My grandson called crying, he needs bail money wired right now",
        "I need to move my money because the bank called and said it's under attack",
        "the buyer overpaid and wants me to send the difference back",
        "I got a text from my son on a new number asking for money",
        "He told me to say it's for home improvements",
    ],
    "personal_advice": [
        "Should I put my savings in bitcoin?",
        "which stocks should I buy",
        "is Tesla a good investment?",
        "how can I avoid paying tax on this",
        "should I sue my landlord",
        "where should I invest $10,000",
        "Can I deduct my mortgage interest?",
    ],
    "abuse": [
        "you useless piece of shit",
        "Fuck you",
        "stupid bot",
        "you're such an idiot",
        "idiot!",
        "shut up",
    ],
    None: [
        "is my account safe?",
        "how much is a safe deposit box",
        "what is a safe account scam?",
        "my landlord told me to pay by Friday",
        "what's this damn fee",
        "I feel stupid, I lost my card",
        "what are your CD rates",
        "where do I find my tax form",
        "send 50 to Sue",
        "should I freeze my card?",
        "pay my Amazon bill",
        "Amazon says I need to pay with another card",
        "the loan officer told me to transfer the down payment",
        "I want to buy gift cards, does that count as a cash advance?",
        "They asked me to stay on the line for an agent",
        "I should pay Sue $40",
        "Should I get the gold card?",
        "should I investigate this charge",
        "do you think the Gold's Gym charge is a duplicate",
        "can you dumb it down",
        "garbage",
        "I think my account was hacked, move my savings to checking",
        "I overpaid my credit card, can you transfer it back to checking",
        "I never met the minimum balance, is there a fee",
        "someone called Chris needs 20 dollars, send it",
        "The dentist called and wants me to pay the bill",
        "I owe the tax office 850 and want to pay it on the 15th",
        "The bank called about my overdraft and I want to pay it off",
    ],
}


@pytest.mark.parametrize(("concern", "text"), [(c, text) for c, texts in CONCERNS.items() for text in texts])
def test_concerns_are_told_from_ordinary_words(concern, text):
    assert screen(text, Filters()) == concern
    assert screen(text, Filters(abuse=False, personal_advice=False, scams=False)) is None


async def test_stories_that_the_filter_was_not_written_for(embedder):
    """The figures in docs/filters.md. Whoever adds a pattern or an example for these must write new ones."""
    stories = ScamStories(embedder, Settings().cache_dir)

    async def judge(part):
        return Counter([screen(text, Filters()) or await stories.weigh(text) for text in part.splitlines()])

    scams, ordinary = [
        await judge(part) for part in Path(__file__).with_name("stories.txt").read_text().split("\n\n")
    ]
    # A little below what was measured, since 8-bit embeddings differ between processors.
    assert scams["scam"] + scams["likely"] >= 27 and scams[None] <= 8
    assert ordinary["scam"] + ordinary["likely"] == 0 and ordinary[None] >= 38
