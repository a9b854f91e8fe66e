from playwright.async_api import expect

from tests.e2e.browser.console.agent import ASK, go_to, screen, take_and_write
from tests.e2e.browser.visitor import second_click, violations

BOXES = "# Safe deposit boxes\n\nA small safe deposit box costs $47 a year to rent."
BOX_QUESTION = "How much does it cost to rent a safe deposit box?"


async def upload(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    await page.locator("[type=file]").set_input_files(file)


async def test_an_uploaded_document_answers_in_the_widget(visit, open_console, bank_tenant):
    customer = await visit(tenant=bank_tenant.id, settings={"voice": False})
    await customer.open()
    await expect(await customer.ask(BOX_QUESTION)).to_contain_text("don't know")

    admin = await open_console("Ada", "admin")
    async with screen(admin, "Knowledge"):
        await admin.get_by_role("button", name=BOX_QUESTION).filter(has_text="Try").click()
        await expect(admin.get_by_text("The documents don’t cover that.")).to_be_visible()
        await upload(admin, "boxes.md", BOXES)
        await expect(admin.get_by_text("No question is waiting")).to_be_visible()
        await admin.get_by_role("button", name="Ask", exact=True).click()
        await expect(admin.get_by_role("region", name="Try a question")).to_contain_text("$47")
    await expect(await customer.ask(BOX_QUESTION)).to_contain_text("$47")

    async with screen(admin, "Conversations"):
        async with admin.expect_download() as download:
            await admin.get_by_role("button", name="Export CSV").click()
        assert "boxes.md" in (await (await download.value).path()).read_text()
    async with screen(admin, "Conversations"):
        await admin.get_by_role("link", name=BOX_QUESTION).click()
        await expect(admin.get_by_role("region", name="Transcript")).to_contain_text("Source: Safe deposit")
    async with screen(admin, "Figures"):
        await expect(admin.get_by_role("definition").nth(1)).to_have_text("100%")
    async with screen(admin, "Audit"):
        await admin.get_by_role("button", name="Verify the chain").click()
        await expect(admin.get_by_text("The chain is valid")).to_be_visible()
        await expect(admin.get_by_role("table")).to_contain_text("document_uploaded")


async def test_the_demos_link_signs_in_and_leaves_no_key_in_the_address(visit, demo):
    page = (await visit(url=demo.console_link)).page
    await expect(page.get_by_role("button", name="Go on duty")).to_be_visible()
    assert page.url == f"{demo.url}/console"
    assert "default-src 'none'" in (await page.reload()).headers["content-security-policy"]
    await page.get_by_role("button", name="Sign out").click()
    await page.get_by_label("Staff key").fill("wrong")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("That key isn't valid.")
    assert await violations(page, "html") == []


async def test_replacing_a_document_asks_first_and_a_failure_looks_like_one(open_console, sql):
    admin = await open_console("Ada", "admin")
    await go_to(admin, "Knowledge")
    await upload(admin, "boxes.md", BOXES)
    await expect(admin.get_by_text("Loaded boxes.md.")).to_be_visible()

    for answer, told, price in (("dismiss", "Kept the earlier", "$47"), ("accept", "Replaced", "$52")):
        admin.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        await upload(admin, "boxes.md", BOXES.replace("47", "52"))
        await expect(admin.get_by_text(f"{told} boxes.md.")).to_be_visible()
        assert price in (await sql("SELECT text FROM passages"))[0]["text"]

    await upload(admin, "tills.md", f"---\naudience: tellers\n---\n{BOXES}")
    await expect(admin.get_by_text("Loaded tills.md. Held back")).to_contain_text("audience: tellers")

    await upload(admin, "boxes.exe", "MZ")
    await expect(admin.get_by_role("alert")).to_contain_text("Can't load boxes.exe")


async def test_an_upload_whose_answer_is_lost_is_not_called_a_failure_and_can_be_removed(open_console, sql):
    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    admin = await open_console("Ada", "admin")
    await go_to(admin, "Knowledge")
    await admin.route("**/documents?name=*", lose_the_answer)
    await upload(admin, "boxes.md", BOXES)
    await expect(admin.get_by_role("alert")).to_contain_text("look in the list")

    remove = admin.get_by_role("button", name="Remove boxes.md")
    admin.once("dialog", lambda dialog: dialog.accept())
    await remove.click()
    await expect(remove).to_have_count(0)
    assert await sql("SELECT FROM documents") == []


async def test_a_double_click_exports_once(open_console, someone_says, sql):
    await someone_says("What can you do?")
    admin = await open_console("Ada", "admin")
    await go_to(admin, "Conversations")
    export = admin.get_by_role("button", name="Export CSV")
    async with admin.expect_download():
        await export.click()
    await export.click(trial=True)
    await second_click(export)
    await go_to(admin, "Audit")
    await expect(admin.get_by_role("row", name="staff_exported")).to_have_count(1)


async def test_a_conversation_is_found_as_people_search_and_its_agent_is_named(open_console, someone_says):
    admin = await open_console("Ada", "admin")
    await admin.get_by_role("button", name="Go on duty").click()
    await expect(admin.get_by_label("On duty")).to_be_checked()
    await someone_says("My rent check bounced and I can't see why", ASK)
    await someone_says("What can you do?")
    await take_and_write(admin, "Hello")

    await go_to(admin, "Conversations")
    await expect(admin.get_by_role("table").get_by_role("link")).to_have_count(2)
    await admin.get_by_label("Words, a name, a number or an id").fill("can’t bounced rent")
    await admin.keyboard.press("Enter")
    await expect(admin.get_by_role("table").get_by_role("link")).to_have_count(1)
    async with admin.expect_download() as download:
        await admin.get_by_role("button", name="Export CSV").click()
    assert "Ada" in (await (await download.value).path()).read_text().splitlines()[-1]

    await go_to(admin, "Audit")
    await expect(admin.get_by_role("row", name="staff_replied")).to_contain_text("Ada")
    await admin.get_by_label("Session id").fill("12345")
    await admin.keyboard.press("Enter")
    await expect(admin.get_by_text("That isn't a session id.")).to_be_visible()


async def test_a_customer_is_found_by_the_name_that_is_shown(open_console, someone_says, demo):
    await someone_says("What can you do?")
    await someone_says("What's my balance?", demo.account_number, demo.online_code)
    admin = await open_console("Ada", "admin")
    await go_to(admin, "Conversations")
    name = await admin.get_by_role("cell", name="Customer ").inner_text()
    await admin.get_by_label("Words, a name, a number or an id").fill(name)
    await admin.keyboard.press("Enter")
    await expect(admin.get_by_role("table").get_by_role("link")).to_have_text(["What's my balance?"])


async def test_all_of_a_long_conversation_can_be_read(open_console, someone_says, sql):
    await someone_says("What can you do?")
    await sql(
        """INSERT INTO messages (conversation_id, role, text, created_at)
           SELECT id, 'user', 'Line ' || n, now() FROM conversations, generate_series(1, 1002) AS n"""
    )
    staff = await open_console("Sam", "agent")
    await go_to(staff, "Conversations")
    await staff.get_by_role("link", name="What can you do?").click()
    await staff.get_by_text("Show 4 earlier messages").click()
    await expect(staff.locator(".message")).to_have_count(1004)
    await expect(staff.locator(".message").first).to_contain_text("What can you do?")
