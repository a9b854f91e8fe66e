"""Typing and talking to the banker, with sound that passes through a real sound server."""

import pytest

from tests.browsers.desktop import until


def test_a_typed_transfer(visit, balance):
    customer = visit(settings={"voice": False})
    customer.open()
    field = customer.find("textarea")
    one_line = field.size["height"]
    field.send_keys("Good morning, could you please send $20 from my checking account to Maria Lopez")
    assert field.size["height"] > one_line, "the field grows, so that all of it can be read"
    customer.write("")
    customer.sign_in()
    customer.find(".confirmation", "$20.00")
    assert balance() == "500.00"

    customer.press("Confirm this request")
    customer.find(".card", "Transfer sent")
    assert balance() == "480.00"
    assert customer.shown("textarea:focus")

    customer.browser.refresh()
    customer.watch()
    customer.find(".card", "Transfer sent")
    customer.press("Sign out")
    customer.find(".note", "signed out")
    assert not customer.shown(".card", "Transfer sent")


@pytest.mark.parametrize(
    ("engine", "transport"), [("firefox", "webrtc"), ("firefox", "websocket"), ("webkit", "websocket")]
)
def test_a_spoken_transfer_is_heard_captioned_and_lip_synced(visit, desktop, balance, transport):
    customer = visit(attributes={"transport": transport}, settings={"moreTime": True}, renderer="2d")
    customer.open()
    customer.find(f"[data-transport={transport}]")
    customer.stop_the_greeting()
    customer.press("Sign in")
    since = desktop.now
    customer.sign_in()
    customer.listen(since)
    customer.start_talking()

    since = desktop.now
    customer.say("Send twenty dollars from checking to Maria Lopez.")
    customer.find(".confirmation", "$20.00")
    assert "$20" in customer.listen(since)
    assert balance() == "500.00"

    customer.run("window.seen.mouth = []")
    since = desktop.now
    customer.say("Yes, please.")
    customer.find(".card", "Transfer sent")
    assert "$480" in customer.listen(since)
    assert balance() == "480.00"

    captions = customer.seen("captions")
    assert any(each.lower().startswith("yes") for each in captions), "the customer's words too"
    sentence = until(lambda: [each for each in customer.seen("captions") if "$480.00" in each])[0]
    assert any(sentence.startswith(each) and each != sentence for each in captions), "word by word"
    mouth = customer.seen("mouth")
    assert max(mouth) - min(mouth) > 0.1
