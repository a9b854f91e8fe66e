import httpx
import pytest
from playwright.async_api import expect

from tests.e2e.browser.console.agent import ASK, answering, composer, go_to, screen, take_and_write
from tests.e2e.browser.visitor import scripted_microphone
from tests.gateway.staff.colleague import Colleague, eventually

CASE = "Your case number is 20481177. Ring me on 415-555-0199."
CHECK = "My rent check 1042 for 1850 bounced"


async def block_streams(page):
    await page.route("**/webrtc", lambda route: route.abort())
    await page.route_web_socket("**/stream", lambda socket: socket.close())


@pytest.fixture
async def staff(open_console):
    staff = await open_console("Sam", "agent")
    await expect(staff.get_by_label("On duty")).to_be_checked()
    return staff


async def test_a_hand_off_and_a_hand_back(visit, staff, bank_tenant):
    await expect(staff.get_by_role("navigation").get_by_role("link")).to_have_count(5)
    customer = await visit(tenant=bank_tenant.id)
    notices = customer.page.locator(".notices")
    await customer.open()
    await customer.ask(ASK)
    await expect(notices).to_contain_text("You’re next in the queue")

    async with screen(staff, "Queue"):
        await take_and_write(staff, "Hello, how can I <b>help</b>?")
        await expect(customer.log.locator(".staff .bubble")).to_have_text("Hello, how can I <b>help</b>?")
        await customer.page.reload()
        await expect(notices).to_contain_text("Sam, a person at the bank, is answering now.")
        await customer.composer.fill("My card 4111 1111 1111 1111 is <i>bent</i>")
        await customer.composer.press("Enter")
        await expect(staff.get_by_role("log")).to_contain_text("is <i>bent</i>")
        await expect(staff.get_by_role("log")).not_to_contain_text("4111")

    await answering(staff, "Hand back", agree=True)
    await expect(customer.log).to_contain_text("Sam has left the conversation.")
    await expect(customer.replies.last).to_contain_text("the AI banker")
    await expect(await customer.ask("What can you do?")).to_contain_text("I can help you")
    await expect(staff.get_by_role("region", name="Conversation")).to_contain_text("is back with")


async def test_a_slip_loses_no_customer(staff, someone_says):
    customer = await someone_says("I was charged twice for a taxi", "never mind", ASK)
    await take_and_write(staff, "Hello")
    card, chat = staff.get_by_role("region", name="Yours"), staff.get_by_role("region", name="Conversation")
    await expect(chat.get_by_role("log")).to_contain_text("Hello")

    async def write_first(route):
        await customer.say("wait, call me on 415 555 0123")
        await route.continue_()

    await staff.route("**/hand-back", write_first, times=1)
    await staff.get_by_role("button", name="Hand back").click()
    await expect(chat.get_by_role("alert")).to_contain_text("has just written")
    await expect(chat.get_by_role("log")).to_contain_text("415 555 0123")
    for shown in ("charged twice", "call me on", "1 unanswered message"):
        await expect(card).to_contain_text(shown)
    assert "haven’t answered" in await answering(staff, "Hand back", agree=False)
    assert "leave 1 customer? Nobody else" in await answering(staff, "Sign out", agree=False)

    async with screen(staff, "Queue"):
        await card.get_by_role("link").click()
        await staff.get_by_role("button", name="Add a call back").click()
        await staff.get_by_label("Phone number").fill("415 555 0123")
    await staff.get_by_role("button", name="Add", exact=True).click()
    await chat.get_by_role("link", name="Call back due").click()
    await expect(staff.get_by_role("link", name="In a chat with Sam now")).to_be_visible()


async def test_with_no_stream_both_sides_read_all_but_the_secrets(visit, staff, bank_tenant):
    customer = await visit(tenant=bank_tenant.id, before=block_streams)
    await customer.open()
    await customer.ask(ASK)
    await take_and_write(staff, CASE)
    await expect(customer.log.locator(".staff .bubble")).to_have_text(CASE)
    await expect(customer.page.locator(".notices")).to_contain_text("Sam, a person at the bank")

    await customer.composer.fill(f"{CHECK}. Card 4111 1111 1111 1111")
    await customer.composer.press("Enter")
    for log in (staff.get_by_role("log"), customer.log):
        await expect(log).to_contain_text(f"{CHECK}. Card [number]")
    await customer.page.reload()
    await expect(customer.log).to_contain_text(CASE)
    await expect(customer.log).to_contain_text(CHECK)


async def test_an_agents_message_whose_answer_is_lost_arrives_once(staff, someone_says, sql):
    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await someone_says(ASK)
    await take_and_write(staff, "Hello")
    await staff.route("**/messages", lose_the_answer, times=1)
    await composer(staff).fill("Let me look")
    await composer(staff).press("Enter")
    await expect(composer(staff)).to_be_empty()
    assert len(await sql("SELECT FROM messages WHERE text = 'Let me look'")) == 1

    await staff.route("**/messages", lose_the_answer)
    await composer(staff).fill("One moment")
    await composer(staff).press("Enter")
    await expect(staff.get_by_role("alert")).to_be_visible()
    await staff.unroute("**/messages")
    await staff.reload()
    await expect(composer(staff)).to_have_value("One moment")
    await composer(staff).press("Enter")
    await expect(composer(staff)).to_be_empty()
    assert len(await sql("SELECT FROM messages WHERE text = 'One moment'")) == 1

    await composer(staff).fill("One moment")
    await composer(staff).press("Enter")
    await expect(composer(staff)).to_be_empty()
    assert len(await sql("SELECT FROM messages WHERE text = 'One moment'")) == 2


async def test_a_draft_outlasts_other_screens_and_a_reload(staff, someone_says):
    await someone_says(ASK)
    await take_and_write(staff, "Hello")
    await composer(staff).fill("Let me look at")
    await go_to(staff, "Knowledge")
    await go_to(staff, "Queue")
    await staff.reload()
    await staff.get_by_role("region", name="Yours").get_by_role("link").click()
    await expect(composer(staff)).to_have_value("Let me look at")
    assert "hasn’t been sent" in await answering(staff, "Hand back", agree=False)
    await answering(staff, "Sign out", agree=True)
    await expect(staff.get_by_label("Staff key")).to_be_visible()
    assert "Let me look at" not in await staff.evaluate("JSON.stringify([sessionStorage, localStorage])")


async def test_an_agent_is_told_that_the_customer_has_gone(visit, demo, staff, bank_tenant):
    customer = await visit(tenant=bank_tenant.id, settings={"voice": False}, transport="websocket")
    await customer.open()
    await customer.ask(ASK)
    await take_and_write(staff, "Hello")
    chat, address = staff.get_by_role("region", name="Conversation"), customer.page.url
    await expect(chat).not_to_contain_text("isn’t connected")

    await customer.page.goto(f"{demo.url}/healthz")
    await expect(chat).to_contain_text("The customer isn’t connected")
    await customer.page.goto(address)
    await expect(chat).not_to_contain_text("isn’t connected")

    await customer.composer.fill("Leave the queue")
    await customer.composer.press("Enter")
    async with screen(staff, "Queue"):
        await staff.get_by_role("link", name="The customer has left").click()
        await expect(chat).to_contain_text("The customer has left")
        await expect(composer(staff)).to_have_count(0)


async def test_a_hand_off_during_a_spoken_call(visit, demo, staff, bank_tenant):
    customer = await visit(tenant=bank_tenant.id, before=scripted_microphone, transport="websocket")

    async def hears(words):
        await customer.until(f"seen.captions.some(([, text]) => text.includes({words!r}))")
        await expect(customer.speaking).to_have_count(0)

    await customer.open()
    await expect(customer.speaking).to_be_visible()
    await customer.page.keyboard.press("Control")
    await customer.start_talking()
    await customer.speak(f"{ASK}.")
    await hears("while you wait")
    await take_and_write(staff, "Good morning, how can I help?")
    await hears("how can I help")
    assert ["Sam · a person", "Good morning, how can I help?"] in await customer.seen("captions")

    replies = await customer.replies.count()
    await customer.speak("Why was I charged 35 dollars on Monday?")
    await expect(staff.get_by_role("log").locator(".from-user").last).to_contain_text("35")
    await answering(staff, "Hand back", agree=True)
    await hears("the AI banker")
    await expect(customer.replies).to_have_count(replies + 1)

    async with httpx.AsyncClient(base_url=demo.url, timeout=60) as http, demo.stores() as stores:
        admin = await Colleague.arrive(http, stores, bank_tenant, "Ada", "admin")

        async def answer_gap():
            return (await admin.do("GET", "/figures"))["gap_median_ms"]

        await eventually(answer_gap)
