"""Someone who knows an account number and online code, and then the account's owner."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.browser.visitor import scripted_microphone

NEW_CARD = "My debit card is damaged, please send me a new one."
ERRANDS = ["Send $24,000 to Maria Lopez.", NEW_CARD, "Change my address to 12 Harbor Road, Tampa, FL 33602."]


@pytest.fixture
async def customer(demo):
    return await demo.add_customer(balance="300000")


async def test_the_thief_stops_at_the_code_and_the_owner_needs_it_once(visit, demo, customer):
    visitor = await visit(url=demo.url, settings={"voice": False})
    field = visitor.page.locator("virtual-banker [autocomplete=one-time-code]")
    phone = visitor.page.get_by_role("complementary", name="Simulated phone")

    async def give(text):
        count = await visitor.replies.count()
        await field.fill(text)
        await field.press("Enter")
        await expect(visitor.replies).to_have_count(count + 1)

    await visitor.open()
    await visitor.sign_in(customer)
    await expect(visitor.replies.last).to_contain_text("signed in")
    before = await customer.standing()
    for errand in ERRANDS:
        await expect(await visitor.ask(errand)).to_contain_text("phone ending 0188")
        await give("yes")
        await expect(visitor.confirmation).to_have_count(0)
        await give("cancel")
    await visitor.ask(ERRANDS[0])
    for _ in range(3):
        await give(await customer.wrong_code())
    await expect(visitor.replies.last).to_contain_text("person")
    assert await customer.standing() == before

    await visitor.ask(ERRANDS[0])
    await expect(phone).to_contain_text(code := await customer.one_time_code())
    await visitor.assert_accessible()
    await give(code)
    await expect(phone).to_have_count(0)
    for errand in ERRANDS:
        if errand != ERRANDS[0]:
            await visitor.ask(errand)
        await expect(visitor.confirmation).to_be_visible()
        await expect(await visitor.ask("yes")).to_contain_text("Done.")
    after = await customer.standing()
    assert (after.balance, after.city, after.card != before.card) == ("276000.00", "Tampa", True)
    assert code not in await visitor.log.inner_text() + await visitor.storage()


async def test_by_voice_too(visit, customer):
    visitor = await visit(before=scripted_microphone, settings={"voice": False, "moreTime": True})

    async def speak(words, answer):
        count = await visitor.replies.count()
        await visitor.speak(words)
        await expect(visitor.replies).to_have_count(count + 1)
        await expect(visitor.replies.last).to_contain_text(answer)

    await visitor.open()
    await visitor.sign_in(customer)
    await expect(visitor.replies.last).to_contain_text("signed in")
    await visitor.start_talking()
    before = await customer.standing()
    await speak(NEW_CARD, "one-time code")
    await speak("Never mind, cancel that.", "cancelled")
    await speak("I need to change my address.", "address")
    await expect(await visitor.ask("12 Harbor Road, Tampa, FL 33602")).to_contain_text("What's the code")
    await speak("Never mind, cancel that.", "cancelled")
    await speak("Send twenty thousand dollars to Maria Lopez.", "What's the code")
    await speak("Yes, go ahead.", "What's the code")
    await customer.set_code("482915")
    await speak("seven, three, nine, one, five, four", "isn't the code")
    assert await customer.standing() == before

    await speak("four, eight, two, nine, one, five", "I'll send $20,000.00")
    await expect(await visitor.ask("yes")).to_contain_text("Done.")
    assert (await customer.standing()).balance == "280000.00"
    # The banker's replies have random references, which may hold any three digits.
    own = await visitor.log.locator(".message:not(.banker)").all_inner_texts()
    shown = " ".join([*own, *(text for _, text in await visitor.seen("captions"))])
    assert "Maria Lopez" in " ".join(own) and not re.search(r"4\W*8\W*2|four\W+eight", shown, re.IGNORECASE)
    assert "482915" not in await visitor.log.inner_text()
