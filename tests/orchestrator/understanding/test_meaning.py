"""What the tuned encoder makes of a turn: its requests, their acts, spans and marks."""

import pytest

from core.events import MAX_TEXT_CHARS
from orchestrator.understanding.meaning import Meaning, Span

TALK = {
    "slower": ["slower please", "Could you speak a bit more slowly?", "not so fast", "slow down, slow down"],
    "faster": ["talk faster", "you're too slow"],
    "louder": ["Speak up!", "sorry, I can barely hear you", "say that again louder"],
    "quieter": ["that's way too loud"],
    "more_time": ["let me finish", "you keep cutting me off", "I wasn't done"],
    "found": ["never mind I have it", "oh wait, I remember now", "nvm it turned up", "actually found it lol"],
    "present": ["ok I'm back", "Hello? Are you there?"],
    "never_mind": ["never mind", "Cancel that.", "actually, forget it", "I changed my mind"],
}
NO_TALK = [
    *(
        "I don't have it",
        "can you make the transfer faster",
        "why is my transfer so slow",
        "cancel my rent payment",
    ),
    *("I found a charge that isn't mine", "I have it in my savings", "stop my card", "later this month"),
]


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in TALK.items() for text in texts])
def test_talk_about_the_conversation(understand, kind, text):
    assert [each.intent for each in understand(text, "credentials")] == [kind]


@pytest.mark.parametrize("text", NO_TALK)
def test_a_request_is_not_such_talk(understand, text):
    assert understand(text, "credentials")[0].intent not in TALK


@pytest.mark.parametrize(
    ("text", "intent", "act"),
    [
        ("send 65 to Priya", "transfer", "request"),
        ("what would it cost to send 65 to Priya", "transfer", "about"),
        ("don't send 65 to Priya", "transfer", "refuse"),
        ("I sent 65 to Priya this morning", "transfer", "report"),
        ("did the 65 reach Priya", "transfer", "outcome"),
        ("somebody sent 65 out of my account!", "dispute", "request"),
        ("I'd like to take back my dispute", "dispute", "refuse"),
        ("Call me back, I don't understand this fee", "call_back", "request"),
        ("I no longer need the call back, it's sorted", "call_back", "refuse"),
        ("Call me back about how to cancel my card", "call_back", "request"),
    ],
)
def test_what_is_being_done_with_it(understand, text, intent, act):
    assert [(each.intent, each.act) for each in understand(text)] == [(intent, act)]


@pytest.mark.parametrize(
    ("text", "asked", "spans"),
    [
        ("into savngs out of chequing", "nothing", {"to": ["savngs"], "from": ["chequing"]}),
        ("pay Acme Gas $20.50 on the 9th", "nothing", {"to": ["Acme Gas"], "amount": ["$20.50"]}),
        ("venmo Odalys 12 for Sunday's brunch", "nothing", {"method": ["venmo"], "date": []}),
        ("what did I spend at Blue Bottle last month", "nothing", {"subject": ["Blue Bottle"]}),
        ("what's in my Keogh plan", "nothing", {"account": ["Keogh plan"]}),
        ("savings", "recipient", {"to": ["savings"]}),
        ("savings", "source", {"from": ["savings"]}),
        ("21", "date", {"date": ["21"]}),
        ("21", "amount", {"amount": ["21"]}),
        ("not fifty, fifteen", "consent", {"excluded": ["fifty"], "amount": ["fifteen"]}),
    ],
)
def test_spans_depend_on_what_was_asked(understand, text, asked, spans):
    [meaning] = understand(text, asked)
    assert {role: meaning.named(role) for role in spans} == spans


@pytest.mark.parametrize(
    ("text", "intents"),
    [
        ("Show my balance and transactions", ["balance", "transactions"]),
        ("freeze my card, then order a new one", ["freeze_card", "replace_card"]),
        ("send 50 to savings and 20 to Sam", ["transfer", "transfer"]),
        (
            "Hi, it's Lee, been with you for years, what's in savings and freeze my card",
            ["balance", "freeze_card"],
        ),
        ("I lost my card and need a new one", ["replace_card"]),
        ("Take 50 from checking and put it in savings", ["transfer"]),
        ("send a hundred and fifty to Sam", ["transfer"]),
        ("Transfer $200. And $50 to my savings.", ["transfer"]),
        ("transactions between March and May", ["transactions"]),
        ("Hello. What's my balance?", ["balance"]),
    ],
)
def test_a_turn_is_cut_into_its_requests_and_loses_no_word(understand, text, intents):
    requests = understand(text)
    assert [each.intent for each in requests] == intents
    assert " ".join(each.text for each in requests) == text


def test_words_beyond_the_encoders_reach_stay_with_the_last_request(understand):
    text = ("well " * MAX_TEXT_CHARS)[: MAX_TEXT_CHARS - 5] + "end"
    assert understand(text)[-1].text.endswith("well end")


def test_a_grammar_sees_only_its_own_spans():
    said = Meaning(
        "Hi. Pay 5 for Friday", spans=(Span("aside", 0, 3), Span("amount", 8, 9), Span("purpose", 14, 20))
    )
    assert (said.keeping("amount"), said.gist) == ("_ Pay 5 for _", "Pay 5 for Friday")
    assert said.reworded(said.spans[1], "2.50").named("amount", "purpose") == ["2.50", "Friday"]
    assert said.followed_by(said).named("purpose") == ["Friday", "Friday"]


@pytest.mark.parametrize("asked", ["nothing", "consent"])
@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("Spell that.", {"letters"}),
        ("how do you spell giraffe", {"letters", "names_the_word"}),
        ("One digit at a time.", {"digits"}),
        ("what's my routing number, one digit at a time", {"digits"}),
        ("what are the last four digits of my checking account", set()),
    ],
)
def test_a_wish_for_letters_or_digits(understand, text, marks, asked):
    found = {mark for each in understand(text, asked) for mark in each.marks}
    assert found & {"letters", "digits", "names_the_word"} == marks
