"""Who is signed in: across tabs, reloads, the site's own login and logout, and the next person."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.browser.visitor import SILENT, is_open

SAM = ("5100381592", "739146")
PRIYA = ("5100495271", "6394")


async def log_in(visitor, customer):
    await visitor.button("Online banking").click()
    login = visitor.page.get_by_role("dialog", name="Online banking")
    await login.get_by_label("Account").fill(customer[0])
    await login.get_by_label("Code").fill(customer[1])
    await login.get_by_role("button", name="Log in").click()
    await expect(visitor.button("Log out")).to_be_visible()


async def assert_a_stranger_is_greeted(visitor):
    await expect(visitor.button("Sign in")).to_be_visible()
    await expect(visitor.replies).to_have_text([re.compile("Hi, I'm Maya, an AI banker")])


async def test_single_sign_on_greets_once_and_a_logout_ends_a_chat_that_is_not_loaded(visit, demo):
    visitor = await visit(settings=SILENT, url=demo.url)
    await log_in(visitor, SAM)
    await visitor.launcher.click()
    await expect(visitor.replies).to_have_text([re.compile("Hi Sam, I'm Maya, an AI banker")])
    await visitor.ask("What's my balance?")
    await expect(visitor.replies).to_have_count(2)
    await visitor.button("Close").click()
    sams = await visitor.session()

    await visitor.page.reload()
    async with visitor.page.expect_response(lambda response: sams["session_id"] in response.url):
        await visitor.button("Log out").click()
    await visitor.launcher.click()
    await assert_a_stranger_is_greeted(visitor)
    assert not await is_open(demo, sams)


async def test_tabs_share_a_sign_in_and_a_logout_in_one_ends_it_in_all(visit, demo):
    first = await visit(settings=SILENT, url=demo.url)
    await log_in(first, SAM)
    second = await first.new_tab()
    await second.launcher.click()
    await expect(second.button("Sign out")).to_be_visible()
    await expect(second.replies.last).to_contain_text("AI banker")
    await expect(await second.ask("What's my balance?")).to_contain_text("$")
    await second.composer.fill("a draft of Sam's")
    await second.start_talking()
    sams = await second.session()

    await first.button("Log out").click()
    await assert_a_stranger_is_greeted(second)
    await expect(second.composer).to_be_empty()
    assert await second.live_microphones() == 0
    assert not await is_open(demo, sams)
    for tab in (first, second):
        assert not re.search(f"{sams['session_id']}|draft of", await tab.storage())

    await log_in(first, PRIYA)
    await expect(second.log).to_contain_text("Priya")
    await first.launcher.click()
    await first.composer.fill("Thank you")
    await first.composer.press("Enter")
    await expect(second.log.locator(".customer")).to_have_text(["You: Thank you"])

    await second.call("signOut")
    await assert_a_stranger_is_greeted(first)


async def test_a_logout_while_the_network_is_down_holds_and_reaches_the_gateway_later(visit, demo):
    visitor = await visit(settings=SILENT, transport="websocket")
    await visitor.open()
    await visitor.sign_in()
    await visitor.button("Close").click()
    session = await visitor.session()
    await visitor.page.reload()
    await expect(visitor.launcher).to_be_visible()

    await visitor.page.context.set_offline(True)
    await visitor.call("signOut")
    assert session["token"] not in await visitor.storage()
    assert await is_open(demo, session)
    async with visitor.page.expect_response(lambda response: response.request.method == "DELETE"):
        await visitor.page.context.set_offline(False)
    assert not await is_open(demo, session)


async def test_a_site_whose_logout_and_login_load_pages_signs_the_next_customer_in(visit, demo):
    visitor = await visit(settings=SILENT, url=demo.url)
    page, sites_visit = visitor.page, f"{demo.url}/site/visit"
    await log_in(visitor, SAM)
    await visitor.open()
    await visitor.button("Close").click()
    await visitor.page.reload()

    async with page.expect_response(sites_visit):
        await visitor.call("signOut")
    await page.request.delete(sites_visit)
    await page.reload()
    await visitor.until("!JSON.stringify(localStorage).includes('signed-out-until')")

    await page.request.post(sites_visit, data={"account_number": PRIYA[0], "online_code": PRIYA[1]})
    await page.reload()
    await visitor.open()
    await expect(visitor.replies).to_contain_text("Hi Priya")


@pytest.mark.parametrize("next_customer", [None, PRIYA])
async def test_a_login_that_ends_unannounced_ends_the_chat_at_the_next_page(visit, demo, next_customer):
    first = await visit(settings=SILENT, url=demo.url)
    await log_in(first, SAM)
    await first.open()
    await first.page.reload()
    await expect(first.replies).to_contain_text("Hi Sam")
    sams, sites_visit = await first.session(), f"{demo.url}/site/visit"

    await first.page.request.delete(sites_visit)
    if next_customer:
        await first.page.request.post(sites_visit, data={"account_number": PRIYA[0], "online_code": PRIYA[1]})
    await first.page.reload()
    await expect(first.replies).to_have_text([re.compile("Hi Priya" if next_customer else "Hi, I'm Maya")])
    assert not await is_open(demo, sams)


async def test_a_sign_in_ends_with_the_last_tab(visit, demo):
    visitor = await visit(settings=SILENT, transport="websocket")
    await visitor.open()
    await visitor.sign_in()
    next_person = await visitor.new_tab(closing_this_one=True)
    await next_person.launcher.click()
    await assert_a_stranger_is_greeted(next_person)


@pytest.mark.parametrize("how", ["button", "words"])
async def test_after_a_sign_out_nothing_signs_the_customer_in_again_or_listens(visit, demo, how):
    visitor = await visit(settings=SILENT, url=demo.url)
    await log_in(visitor, SAM)
    await visitor.launcher.click()
    await expect(visitor.replies.last).to_contain_text("AI banker")
    await visitor.start_talking()
    if how == "button":
        await visitor.button("Sign out").click()
    else:
        await visitor.composer.fill("Sign me out")
        await visitor.composer.press("Enter")
    await expect(visitor.button("Sign in")).to_be_visible()
    await expect(visitor.page.get_by_role("meter")).to_have_count(0)
    assert await visitor.live_microphones() == 0

    await visitor.page.reload()
    await assert_a_stranger_is_greeted(visitor)
    await expect(visitor.log.locator(".typing")).to_have_count(0)
    await visitor.button("Settings").click()
    await visitor.button("End conversation").click()
    await expect(visitor.log).to_contain_text("has ended")
    await assert_a_stranger_is_greeted(visitor)


async def test_ending_the_conversation_after_a_sign_out_brings_nobody_back(visit, demo):
    visitor = await visit(settings=SILENT, url=demo.url)
    await log_in(visitor, PRIYA)
    await visitor.launcher.click()
    await visitor.button("Sign out").click()
    await expect(visitor.button("Sign in")).to_be_visible()
    await visitor.button("Settings").click()
    await visitor.button("End conversation").click()
    await expect(visitor.log).to_contain_text("has ended")
    await assert_a_stranger_is_greeted(visitor)


async def test_a_code_that_was_typed_and_not_sent_goes_when_the_panel_closes(visit):
    visitor = await visit(settings=SILENT, transport="websocket")
    await visitor.open()
    await visitor.ask("What's my balance?")
    fields = visitor.page.get_by_label("Online code"), visitor.composer
    for field in fields:
        await field.fill(SAM[1])
    await visitor.button("Close").click()
    await visitor.launcher.click()
    for field in fields:
        await expect(field).to_have_value("")


async def test_what_was_typed_while_signed_out_is_in_nobodys_history(visit):
    visitor = await visit(settings=SILENT, transport="websocket")
    await visitor.open()
    await visitor.ask("Thank you, my divorce is final")
    await visitor.sign_in()
    await visitor.ask("What is in my savings?")
    await visitor.button("Sign out").click()
    await expect(visitor.replies).to_have_count(1)
    await visitor.sign_in()
    await expect(visitor.log).not_to_contain_text("signed out")
    await visitor.button("History").click()
    history = visitor.page.get_by_role("region", name="History")
    await history.locator("summary").first.click()
    await expect(history.locator(".customer").last).to_contain_text("my savings")
    await expect(history).not_to_contain_text("divorce")


async def test_a_login_on_the_site_does_not_take_up_a_visitors_request(visit, demo):
    browser = await visit(settings=SILENT, url=demo.url)
    await browser.open()
    await browser.ask("Change my address to 9 Refuge Lane, Madison, WI 53703")
    await browser.button("Close").click()
    await log_in(browser, SAM)
    await browser.launcher.click()
    await expect(browser.replies.last).to_contain_text("Shall I carry on")
    await expect(browser.replies.last).not_to_contain_text("Refuge")
    await expect(browser.confirmation).to_have_count(0)
    await expect(await browser.ask("Yes")).to_contain_text("9 Refuge Lane")
