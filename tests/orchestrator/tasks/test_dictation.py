"""What is spelled of a reply, and that the transcript masks it as it masks the reply."""

import pytest

from core.redaction import redact
from core.spelled import HYPHEN, joined
from orchestrator.tasks.dictation import dictate, is_of
from orchestrator.tasks.kit.answer import Answer
from orchestrator.understanding.meaning import Meaning

SPELL, DIGITS = Meaning("spell that", marks=("letters",)), Meaning("digit by digit", marks=("digits",))


def said_again(text, request):
    answers = dictate([Answer(text)], request, ["Netflix", "Summit Gym"], again=True)
    return " ".join(each.text for each in answers)


def shown(text):
    return text.replace(HYPHEN, "·")


@pytest.mark.parametrize(
    ("text", "asked", "wanted"),
    [
        (
            "I sent it to Bo Lopez on Friday, June 5.",
            SPELL,
            "I sent it to Bo Lopez, B·O, L·O·P·E·Z, on Friday, June 5.",
        ),
        ("Netflix charged you. That's all.", SPELL, "Netflix, N·E·T·F·L·I·X, charged you."),
        ("It's at 41 Elm Way, Troy.", SPELL, "It's at 41 Elm Way, E·L·M, W·A·Y, Troy, T·R·O·Y."),
        ("Your e-mail is a.li@ex.org.", SPELL, "Your e-mail is a.l·i@e·x.o·r·g."),
        ("It's filed. Your reference is R-4820.", SPELL, "Your reference is R-4·8·2·0."),
        ("Your routing number is 123456.", SPELL, "Your routing number is 1·2·3·4·5·6."),
        (
            "Call Ada at (555) 010-0123 about $12.50.",
            DIGITS,
            "Call Ada at (5·5·5) 0·1·0-0·1·2·3 about $12.50.",
        ),
        ("You have $2,450.75.", DIGITS, "You have $2,450.75, 2,4·5·0.7·5."),
        ("You're welcome.", SPELL, "There's no name or number in that to spell out. You're welcome."),
    ],
)
def test_what_someone_would_write_down_is_spelled_and_asking_twice_changes_nothing(text, asked, wanted):
    once = said_again(text, asked)
    assert shown(once) == wanted
    assert HYPHEN not in once or said_again(once, asked) == once


def test_a_name_that_is_asked_for_is_the_only_one_spelled():
    text, request = "I'll pay Ada Li and Bo Lopez.", Meaning("how do you spell lopez", marks=("letters",))
    assert is_of(request, text)
    assert not is_of(Meaning("how do you spell giraffe", marks=("letters",)), text)
    assert shown(said_again(text, request)) == "I'll pay Ada Li and Bo Lopez, B·O, L·O·P·E·Z."


@pytest.mark.parametrize("asked", [SPELL, DIGITS])
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Your checking account number is 5100274183.", "5100274183"),
        ("Your savings account number is 4821.", "4821"),
        ("The account number for Ada Hernandez is 4821.", "4821"),
        ("Your phone number is (555) 010-0123.", "0123"),
        ("Your e-mail address is sam.rivera@example.com.", "rivera"),
    ],
)
def test_what_the_transcript_masks_stays_masked_however_far_it_was_heard(text, secret, asked):
    assert secret not in redact(text)
    words = said_again(text, asked).split()
    for heard in range(len(words)):
        assert secret not in joined(redact(" ".join(words[: heard + 1])))
