"""The face in a real browser, from another origin and under the strict policy."""

import asyncio

from playwright.async_api import expect

FORCE_3D = "localStorage['virtual-banker:renderer'] = '3d'"
# Software WebGL takes seconds over a frame, so the page gets one only when a size changes.
NO_ANIMATION = "requestAnimationFrame = () => 0"
SHOULDERS_HAVE_MOVED = """(canvas) => {
    const row = canvas.getContext("2d").getImageData(0, 0.8 * canvas.height, canvas.width, 1).data;
    const edge = row.findIndex((value, at) => at % 4 === 3 && value === 255) / row.length;
    canvas.firstEdge ??= edge;
    return edge > 0 && Math.abs(edge - canvas.firstEdge) > 0.003;
}"""
# As Firefox does when it resists fingerprinting.
FORBID_READING = """
    window.readPixels = CanvasRenderingContext2D.prototype.getImageData;
    CanvasRenderingContext2D.prototype.getImageData = (x, y, width, height) =>
        new ImageData(new Uint8ClampedArray(4 * width * height).fill(255), width);
"""
COLOR_AT = """(canvas, [x, y]) =>
    [...readPixels.call(canvas.getContext("2d"), x * canvas.width, y * canvas.height, 1, 1).data]"""


async def force_3d(page):
    await page.add_init_script(f"{FORCE_3D}; {NO_ANIMATION}")


async def test_the_3d_face_draws_and_gives_way_when_webgl_is_lost(visit):
    visitor = await visit(before=force_3d)
    complaints = []
    visitor.page.on("console", lambda message: complaints.append(message.text))
    await visitor.page.locator(".launcher").dispatch_event("click")

    canvas = visitor.page.locator("[data-renderer='3d'] > canvas")
    await expect(canvas).to_be_attached(timeout=240_000)
    assert [text for text in complaints if "THREE" in text and "extension not supported" not in text] == []

    await canvas.evaluate("(it) => it.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
    await expect(visitor.page.locator("[data-renderer='2d'] canvas")).to_be_attached()


async def test_a_broken_model_leaves_the_2d_face_and_says_why(visit):
    async def break_model(page):
        await force_3d(page)
        headers = {"Access-Control-Allow-Origin": "*"}
        await page.route("**/*.glb", lambda route: route.fulfill(body="Not found", headers=headers))

    visitor = await visit(before=break_model)
    async with visitor.page.expect_console_message(lambda it: "Virtual Banker" in it.text) as warning:
        await visitor.page.locator(".launcher").dispatch_event("click")

    assert "not a GLB file" in (await warning.value).text
    await expect(visitor.page.locator("[data-renderer='2d'] canvas")).to_be_attached()


async def test_the_2d_face_sharpens_for_a_large_box_and_moves_its_shoulders(visit):
    visitor = await visit(context={"reduced_motion": "no-preference"})
    page, fetched = visitor.page, []
    page.on("request", lambda request: fetched.append(request.url))
    await page.locator(".launcher").dispatch_event("click")
    canvas = page.locator("[data-renderer='2d'] canvas")
    await expect(canvas).to_have_attribute("data-sheet", "small")
    assert [url for url in fetched if ".large" in url] == []

    await page.get_by_role("button", name="Face to face").click()
    await expect(canvas).to_have_attribute("data-sheet", "large")
    await page.wait_for_function(SHOULDERS_HAVE_MOVED, arg=await canvas.element_handle())


async def test_a_page_of_its_own_loads_the_face_before_it_has_a_session_and_as_a_still_if_it_must(visit):
    sessions = asyncio.Queue()

    async def prepare(page):
        await page.add_init_script(FORBID_READING)
        await page.route("**/v1/sessions", sessions.put)

    visitor = await visit(before=prepare, **{"face-to-face": ""})
    await visitor.until("performance.getEntriesByType('resource').some(({ name }) => /\\.small-/.test(name))")
    await (await sessions.get()).continue_()

    canvas = visitor.page.locator("[data-renderer='2d'] canvas[data-sheet=large]")
    red, green, blue, alpha = await canvas.evaluate(COLOR_AT, [0.5, 0.35])
    assert red > green > blue
    assert alpha == 255
    assert await canvas.evaluate(COLOR_AT, [0.05, 0.05]) == [0, 0, 0, 0]
