import pytest
from playwright.async_api import expect

from tests.e2e.browser.console.agent import go_to, screen
from tests.e2e.browser.visitor import scripted_microphone


def due(page):
    return page.get_by_role("region", name="To get back to").locator(".ticket")


@pytest.fixture
async def staff(open_console):
    staff = await open_console("Sam", "agent")
    await go_to(staff, "Call backs")
    return staff


async def test_a_second_press_never_lands_on_the_next_row(staff, someone_says, sql):
    for n in range(6):
        await someone_says("Call me back", f"415 555 017{n}")
    await sql(
        "UPDATE contact_requests SET (staff_id, staff_name) = (SELECT staff_id, name FROM staff_sessions)"
    )
    done = staff.get_by_role("button", name="Done").first
    await expect(staff.get_by_role("button", name="Done")).to_have_count(6)
    await staff.clock.install()

    async def hold_enter(*_):
        await done.focus()
        await staff.keyboard.down("Enter")

    for left, press in ((5, staff.mouse.click), (4, staff.touchscreen.tap), (3, hold_enter)):
        await done.click(trial=True)
        box = await done.bounding_box()
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        # The page's clock stands still, so the second press is a quick one on any machine.
        await staff.clock.pause_at(await staff.evaluate("Date.now() / 1000 + 5"))
        await press(*place)
        await expect(due(staff)).to_have_count(left)
        await press(*place)
        await staff.keyboard.up("Enter")
        await staff.clock.resume()
        await done.click(trial=True)
        assert len(await sql("SELECT FROM contact_requests WHERE sealed_contact IS NOT NULL")) == left


async def test_a_call_back_is_read_back_corrected_and_cancelled(visit, staff, bank_tenant):
    customer = await visit(tenant=bank_tenant.id, settings={"voice": False})
    await customer.open()
    await customer.ask("Please call me back about my mortgage")
    read_back = await customer.ask("(415) 555-0188 ext 22 after 5pm")
    await expect(read_back).to_contain_text("(415) 555-0188 extension 22")
    async with screen(staff, "Call backs"):
        for kept in ("(415) 555-0188 ext. 22", "after 5pm", "about my mortgage"):
            await expect(due(staff)).to_contain_text(kept)
        await expect(staff.get_by_role("navigation").locator(".count")).to_have_text("1")

    await customer.ask("Sorry, it's 415 555 0189")
    await expect(due(staff)).to_contain_text("(415) 555-0189")
    await expect(await customer.ask("Cancel the call back")).to_contain_text("cancelled")
    await expect(due(staff)).to_have_count(0)


async def test_a_second_request_has_its_own_time(staff, someone_says, sql):
    customer = await someone_says("Call me back on 415 555 0171")
    await sql("UPDATE contact_requests SET created_at = now() - interval '3 hours'")
    await expect(due(staff)).to_contain_text("3 h ago")
    await customer.say("Call me back on 415 555 0172")
    await expect(due(staff)).to_contain_text("just now")


async def test_a_visitors_number_is_not_the_next_customers(visit, staff, bank_tenant):
    browser = await visit(tenant=bank_tenant.id, settings={"voice": False})
    await browser.open()
    await browser.ask("Call me back on 415 555 0142 about my debt")
    await browser.sign_in()
    await expect(browser.replies.last).to_contain_text("signed in")
    reply = await browser.ask("Call me back")
    await expect(reply).to_contain_text("to call you on")
    await expect(reply).not_to_contain_text("0142")
    await expect(due(staff)).to_have_count(2)

    visitors, customers = due(staff).first, due(staff).last
    async with screen(staff, "Call backs"):
        for card in (visitors, customers):
            await card.get_by_role("button", name="Take").click()
            await expect(card.get_by_role("button", name="No answer")).to_be_visible()
        await expect(customers).to_contain_text("Account")
        await expect(visitors).not_to_contain_text("Account")
        await visitors.get_by_role("button", name="Done").click()
        await expect(due(staff)).to_have_count(1)
    await staff.get_by_role("button", name="Reopen").click()
    await expect(visitors).to_contain_text("0142")


async def test_a_call_back_by_voice(visit, staff, bank_tenant):
    customer = await visit(
        tenant=bank_tenant.id, before=scripted_microphone, settings={"voice": False, "moreTime": True}
    )
    await customer.open()
    await customer.ask("Call me back")
    await customer.start_talking()
    await customer.speak("415-555-0177 after 5 in the afternoon.")
    await expect(customer.replies.last).to_contain_text("(415) 555-0177")
    await expect(due(staff)).to_contain_text("afternoon")
