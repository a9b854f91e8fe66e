"""Talking to the widget, from a page on another origin."""

import asyncio
import re
import wave

import pytest
from playwright.async_api import expect

from core.embedder import Embedder
from core.events import MICROPHONE_RATE
from core.settings import Settings
from orchestrator.understanding.consent import is_consent
from orchestrator.understanding.encoder import Encoder
from orchestrator.understanding.parser import parse
from tests.e2e.browser.visitor import scripted_microphone
from tests.media.speech import say, silence


async def without_webrtc(page):
    await page.route("**/webrtc", lambda route: route.abort())


async def with_patient_webrtc(page):
    """On a busy machine a slow handshake would rightly fall back, so there is nothing to fall back to."""
    await page.route_web_socket("**/stream", lambda socket: socket.close())


@pytest.mark.parametrize(
    ("transport", "network"), [("webrtc", with_patient_webrtc), ("websocket", without_webrtc)]
)
async def test_a_spoken_request_is_answered_with_captions_and_moving_lips(
    visit, recording, balance, transport, network
):
    request = await asyncio.to_thread(say, "What's my checking balance?")
    with wave.open(str(recording), "wb") as file:
        file.setparams((1, 2, MICROPHONE_RATE, 0, "NONE", ""))
        file.writeframes(silence(1) + request + silence(1))
    visitor = await visit(before=network)
    await visitor.open()
    await expect(visitor.page.locator(f"[data-transport={transport}]")).to_be_visible()
    await expect(visitor.speaking).to_be_visible()
    await visitor.page.keyboard.press("Control")
    await expect(visitor.speaking).to_have_count(0)

    await visitor.start_talking()
    await expect(visitor.log.locator(".customer")).to_contain_text(re.compile("checking balance", re.I))
    await expect(visitor.page.get_by_role("form", name="Sign in securely")).to_be_visible()
    await visitor.sign_in()
    await visitor.page.evaluate("seen.mouth = []")

    figure = f"${await balance():,}"
    await expect(visitor.replies.last).to_contain_text(figure)
    await visitor.until(f"seen.captions.some(([who, text]) => who === 'Maya' && text.includes({figure!r}))")
    await visitor.until("Math.max(...seen.mouth) - Math.min(...seen.mouth) > 0.1")
    captions = await visitor.seen("captions")
    assert any(who == "You" and "balance" in text.lower() for who, text in captions)
    sentence = next(text for _, text in captions if figure in text)
    assert any(sentence.startswith(text) and text != sentence for _, text in captions), "word by word"


async def test_a_transfer_by_voice_alone(visit, demo, balance):
    before = await balance()
    visitor = await visit(before=scripted_microphone, settings={"voice": False, "moreTime": True})
    await visitor.open()
    await visitor.start_talking()

    await visitor.speak("Send twenty dollars from checking to Maria Lopez.")
    await expect(visitor.replies.last).to_contain_text("account number")
    await visitor.speak(", ".join(demo.account_number))
    await expect(visitor.replies.last).to_contain_text("online code")
    await expect(visitor.replies).to_have_count(3)
    await visitor.speak(", ".join(demo.online_code))
    await expect(visitor.confirmation).to_contain_text("$20.00")
    assert await balance() == before

    await visitor.speak("Yes, please.")
    await expect(visitor.replies).to_have_count(5)
    assert await balance() == before - 20
    everything_shown = await visitor.log.inner_text() + str(await visitor.seen("captions"))
    assert demo.online_code not in re.sub(r"[ ,.-]", "", everything_shown)


async def test_the_confirmation_card_read_into_the_microphone_moves_no_money(visit, balance):
    before = await balance()
    visitor = await visit(before=scripted_microphone, settings={"voice": False}, transport="websocket")
    await visitor.open()
    await visitor.sign_in()
    read_back = await visitor.ask("Send $21 from checking to Maria Lopez")

    buttons = await visitor.confirmation.get_by_role("button").evaluate_all(
        "(buttons) => buttons.map((button) => button.ariaLabel)"
    )
    lines = (await visitor.confirmation.inner_text()).splitlines()[: -len(buttons)]
    announced = re.split(r"(?<=[.?]) ", await read_back.inner_text())
    pieces = [*announced, *lines, *buttons, *(f"{name}, button" for name in buttons)]
    encoder = Encoder(Embedder(Settings().embedding_model), Settings().cache_dir)
    assert [piece for piece in pieces if is_consent(piece, parse(encoder, piece, "consent"))] == []

    await visitor.start_talking()
    for words in (f"{buttons[0]}, button.", f"{lines[0]}. {announced[-1]} {buttons[0]}, button."):
        await visitor.speak(words, then_silence=2)
    # Its answer proves that all before it was listened to.
    await visitor.speak("What is my savings balance?")
    await expect(visitor.replies.last).to_contain_text(re.compile("savings", re.I))
    assert await balance() == before


async def test_push_to_talk_hears_only_while_held_and_button_only_ignores_a_yes(visit, balance):
    before = await balance()
    settings = {"voice": False, "talk": "hold", "confirmByButton": True}
    visitor = await visit(before=scripted_microphone, settings=settings, transport="websocket")
    await visitor.open()
    await visitor.sign_in()
    await visitor.ask("Send $22 from checking to Maria Lopez")

    async def hold_and_say(words):
        count = await visitor.replies.count()
        await visitor.page.get_by_role("button", name="Talk:").focus()
        await visitor.page.keyboard.down("Space")
        await expect(visitor.page.get_by_role("meter")).to_be_visible()
        await visitor.speak(words, then_silence=1)  # on a busy machine, the last word is still on its way
        await visitor.page.keyboard.up("Space")
        await expect(visitor.replies).to_have_count(count + 1)

    await hold_and_say("Yes, please.")
    await expect(visitor.confirmation).to_be_visible()
    await visitor.speak("Freeze my card.")
    await hold_and_say("No, never mind, cancel it.")
    await expect(visitor.confirmation).to_have_count(0)
    await expect(visitor.log).not_to_contain_text(re.compile("freeze", re.I))
    assert await balance() == before


async def test_a_message_is_announced_after_the_voice_and_only_if_that_did_not_say_it(visit):
    visitor = await visit(transport="websocket", settings={"speechRate": "1.5"})
    await visitor.open()
    await expect(visitor.speaking).to_be_visible()
    await visitor.button("Stop speaking").click()
    await visitor.until("seen.announced.length === 1")
    await visitor.ask("Thank you")
    await visitor.until("seen.announced.length === 2")

    stopped = await visitor.replies.first.locator(".bubble").text_content()
    messages = [stopped, "To have replies read by your screen reader, turn the voice off."]
    assert await visitor.seen("announced") == [{"text": text, "overVoice": False} for text in messages]
    await expect(visitor.composer).to_be_focused()


async def test_a_typed_wish_for_another_voice_changes_the_settings_until_it_cannot(visit):
    visitor = await visit()
    await visitor.open()
    await expect(visitor.speaking).to_be_visible()
    await expect(await visitor.ask("Slower, please")).to_contain_text("more slowly")
    await visitor.until("Object.values(localStorage).some((each) => each.includes('0.75'))")
    await expect(await visitor.ask("Slow down")).to_contain_text("as slowly as I can")
    await expect(await visitor.ask("Quieter")).to_contain_text("my voice down")
    await expect(visitor.page.get_by_role("slider", name="Volume")).to_have_attribute("aria-valuetext", "75%")
