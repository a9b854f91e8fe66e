"""Browsers that really lack something, or refuse it."""

from tests.browsers.desktop import audible_seconds


def test_without_webrtc_webgl_or_a_microphone_the_banker_still_shows_and_speaks(visit, desktop):
    customer = visit(without=("webrtc", "webgl", "microphone"))
    since = desktop.now
    customer.open()
    customer.find("[data-transport=websocket]")
    assert "how can i help" in customer.listen(since).lower()
    customer.find("[data-renderer='2d'] > *")

    customer.press("Talk:")
    customer.find(".banner", "You can still type")
    customer.write("What's my balance?")
    customer.sign_in()
    customer.find(".card", "$500.00")


def test_blocked_sound_is_explained_and_one_press_turns_it_on(visit, desktop):
    since = desktop.now
    # Firefox lets a site that may use the microphone play sound too.
    customer = visit(attributes={"open": ""}, without=("autoplay", "microphone"))
    customer.find(".banner", "blocked the sound")
    customer.find(".message.banker", "How can I help?")
    assert audible_seconds(desktop.sound(since)) == 0

    customer.press("Turn on sound")
    customer.wait_until_gone(".banner")
    since = desktop.now
    customer.write("What's my balance?")
    assert "account number" in customer.listen(since).lower()
