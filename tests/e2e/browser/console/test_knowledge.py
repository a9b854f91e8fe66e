from playwright.async_api import expect

from tests.e2e.browser.console.agent import go_to, screen
from tests.e2e.browser.console.test_screens import BOX_QUESTION, BOXES, upload

MARKUP = "<img src=x onerror=alert(1)> <b>bold</b>"


async def write(place, text):
    await place.get_by_role("textbox", name="answers").fill(text)
    await place.get_by_role("button", name="Save the answer").click()


async def test_an_unanswered_question_is_answered_in_place_then_edited_and_removed(
    open_console, someone_says
):
    visitor = await someone_says(BOX_QUESTION, "What is the price of a safe deposit box?")
    admin = await open_console("Ada", "admin")
    gaps, answers = (
        admin.get_by_role("region", name=name) for name in ("What to write next", "Your answers")
    )
    async with screen(admin, "Knowledge"):
        await expect(gaps.get_by_role("listitem")).to_have_count(1)
        await gaps.get_by_role("button", name="Answer").click()
        await expect(gaps.get_by_role("textbox", name="answers")).to_be_focused()
        await expect(gaps.get_by_label("When a customer asks")).to_contain_text(BOX_QUESTION)
    async with screen(admin, "Knowledge"):
        await write(gaps, f"A box is $47 a year. {MARKUP}")
        await expect(gaps).to_contain_text("No question is waiting")
        await expect(answers).to_contain_text(MARKUP)
        await expect(admin.locator("main :is(img, b)")).to_have_count(0)
    assert "$47" in (await visitor.say(BOX_QUESTION))["text"]

    await answers.get_by_role("button", name="Edit the answer").click()
    await write(answers, "A box is $52 a year.")
    await expect(answers.get_by_role("button", name="Edit the answer")).to_be_focused()
    assert "$52" in (await visitor.say(BOX_QUESTION))["text"]

    admin.once("dialog", lambda dialog: dialog.accept())
    await answers.get_by_role("button", name="Remove the answer").click()
    await expect(gaps).to_contain_text(BOX_QUESTION)
    await go_to(admin, "Audit")
    await expect(admin.get_by_role("row", name="answer_changed")).to_contain_text("Ada")


async def test_a_bad_answer_is_corrected_from_the_try_box_and_from_a_transcript(open_console, someone_says):
    admin = await open_console("Ada", "admin")
    trial = admin.get_by_role("region", name="Try a question")
    async with screen(admin, "Knowledge"):
        await upload(admin, "boxes.md", BOXES)
        await expect(admin.get_by_text("Loaded boxes.md.")).to_be_visible()
        await trial.get_by_role("textbox").fill(BOX_QUESTION)
        await admin.keyboard.press("Enter")
        await trial.get_by_role("button", name="Correct this answer").click()
        await write(trial, "A box is $52 a year.")
        await expect(trial.get_by_role("status")).to_contain_text("Written by the bank")

    visitor = await someone_says("What can you do?", BOX_QUESTION)
    async with screen(admin, "Conversations"):
        await admin.get_by_role("link", name="What can you do?").click()
        await admin.get_by_role("button", name="Correct this answer").click()
        await expect(admin.get_by_role("textbox", name="answers")).to_have_value("A box is $52 a year.")
    await write(admin, "A box is $60 a year.")
    await expect(admin.get_by_text("Saved. Customers get your answer")).to_be_visible()
    assert (await visitor.say(BOX_QUESTION))["text"] == "A box is $60 a year."


async def test_an_admin_sees_a_document_as_it_was_read_and_an_agent_does_not(open_console, someone_says):
    await someone_says("What is your mortgage rate?")
    admin = await open_console("Ada", "admin")
    async with screen(admin, "Knowledge"):
        await upload(admin, "boxes.md", f"{BOXES} `{MARKUP}`\n\n## Waivers\n\nInternal note: use code HERON.")
        await admin.get_by_role("button", name="See boxes.md as it was read").click()
        text = admin.get_by_role("region", name="boxes.md as it was read")
        await expect(text).to_contain_text(f"$47 a year to rent. {MARKUP}")
        await expect(text).to_contain_text("Where: Safe deposit boxes › Waivers › paragraph 1")
        await expect(text).not_to_contain_text("HERON")

    agent = await open_console("Sam", "agent")
    await go_to(agent, "Knowledge")
    await expect(agent.get_by_text("boxes.md")).to_be_visible()
    await expect(agent.get_by_role("button", name="mortgage")).to_contain_text(["Try"])
    await expect(agent.get_by_role("button", name="mortgage")).to_have_count(1)
    await expect(agent.get_by_role("button", name="as it was read")).to_have_count(0)
    await expect(agent.get_by_role("region", name="Your answers")).to_have_count(0)
