"""The large view, from the chat and on a kiosk."""

from tests.browsers.desktop import until


def test_a_spoken_question_brings_its_card_up_beside_her(visit, desktop):
    customer = visit(renderer="2d", settings={"moreTime": True})
    customer.open()
    customer.stop_the_greeting()
    customer.press("Face to face")
    customer.find(".keys")
    customer.press("Sign in")
    since = desktop.now
    customer.sign_in()
    customer.listen(since)
    customer.start_talking()

    since = desktop.now
    customer.say("What's my checking balance?")
    card = customer.find(".spotlight .card", "$500.00").rect
    assert "checking balance" in customer.listen(since).lower()
    assert any("$500.00" in row for row in customer.seen("marked"))
    assert any("$500.00" in caption for caption in customer.seen("captions"))
    width, height = customer.run("return [innerWidth, innerHeight]")
    assert customer.find(".face").size["height"] > 0.7 * height
    assert width / 2 < card["x"] < width - card["width"]
    assert card["y"] + card["height"] < customer.find(".keys").rect["y"]

    customer.press("Back to chat")
    customer.find(".log", "$500.00")
    assert customer.shown("meter"), "the call goes on"


def test_a_kiosk_makes_a_transfer_and_keeps_nothing_of_it(visit, balance):
    customer = visit(attributes={"kiosk": ""}, renderer="2d")
    customer.press("Start")
    customer.press("Voice on")
    customer.write("Send $20 to Maria Lopez")
    customer.sign_in()
    customer.press("Confirm this request")
    customer.find(".card", "Transfer sent")
    assert balance() == "480.00"

    customer.press("Done")
    customer.find("button", "Start")
    assert not customer.shown("*", "Maria")
    until(lambda: "token" not in customer.run("return JSON.stringify([localStorage, sessionStorage])"))
    customer.press("Start")
    customer.find("button", "Sign in")
    assert not customer.shown("*", "Maria")
