import pytest

from orchestrator.understanding.meta_talk import read_meta_talk

KINDS = {
    "slower": ["slower please", "Could you speak a bit more slowly?", "not so fast", "slow down, slow down"],
    "faster": ["talk faster", "you're too slow"],
    "louder": ["Speak up!", "sorry, I can barely hear you", "say that again louder"],
    "quieter": ["that's way too loud"],
    "more_time": ["let me finish", "you keep cutting me off", "I wasn't done"],
    "found": [
        "never mind I have it",
        "oh wait, I remember now",
        "found my card",
        "nvm it turned up",
        "actually found it lol",
        "Phew, found it, it was under the sofa",
        "good news, my wallet turned up at work",
    ],
    "present": ["ok I'm back", "Hello? Are you there?"],
    None: [
        "I don't have it",
        "don't know it",
        "not ready",
        "can you send it faster",
        "why is my transfer so slow",
        "I found a charge that isn't mine",
        "I have it in my savings",
        "never mind",
        "",
    ],
}


@pytest.mark.parametrize(("kind", "text"), [(a, text) for a, texts in KINDS.items() for text in texts])
def test_a_remark_is_told_from_a_request(kind, text):
    assert read_meta_talk(text) == kind
