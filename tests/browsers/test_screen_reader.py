"""A whole transfer with real key presses, finding the way only by what Orca says."""

import pytest

from tests.browsers.desktop import SECOND, audible_seconds

GREETING = "How can I help?"
SIGN_IN = "What's your account number?"
READ_BACK = "Shall I go ahead?"
RECEIPT = "$480.00"
WRONG_CODE = "don't match"


def write(orca, text, answer):
    orca.type(text)
    return orca.press("Return", answer)


@pytest.mark.parametrize("engine", ["firefox"])
@pytest.mark.parametrize("view", ["chat", "face-to-face"])
@pytest.mark.parametrize("voice", [True, False], ids=["spoken", "silent"])
def test_a_transfer_by_ear(orca, visit, desktop, account, balance, voice, view):
    arrived = desktop.now
    visit(settings={"voice": voice})
    orca.hear("opens dialog", arrived)
    orca.tab_to("Ask Maya push button")

    began = desktop.now
    opening = orca.press("Return", "turn the voice off" if voice else GREETING)
    assert opening.startswith("Chat panel")
    assert "Message Maya entry" in opening
    if view == "face-to-face":
        orca.tab_to("Face to face", "shift+Tab")
        orca.press("Return", "Back to chat")
        orca.tab_to("Message Maya entry")

    write(orca, "Send $20 to Maria Lopez", "On screen: the sign-in form")
    assert "Sign in securely" in orca.tab_to("Account number entry", "shift+Tab")
    orca.type(account.account_number)
    orca.tab_to("Online code password")
    write(orca, "1111", WRONG_CODE)
    assert "Message Maya entry" in write(orca, account.online_code, "On screen: the details to check")
    assert "Check the details" in orca.tab_to("Confirm this request", "shift+Tab")
    assert balance() == "500.00"
    confirmed = desktop.now
    orca.press("Return", "On screen: Transfer sent")
    assert balance() == "480.00"

    said = " ".join(orca.said(began))
    replies = (GREETING, SIGN_IN, READ_BACK, RECEIPT)
    assert [said.count(words) for words in replies] == [0 if voice else 1] * 4, "each reply by one voice"
    assert (audible_seconds(desktop.sound(began)) > 10) == voice
    assert said.count(WRONG_CODE) == 1
    assert account.online_code not in said
    announcements = [each for each in orca.utterances(began) if "On screen:" in each.text]
    assert [each for each in announcements if audible_seconds(desktop.sound(each.start, each.end))] == []
    assert not audible_seconds(desktop.sound(confirmed, confirmed + 2 * SECOND)), "she lets Orca go first"
