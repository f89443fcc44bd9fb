"""A page that is left open shows what a fresh load would."""

import pytest
from playwright.async_api import expect

from tests.support.proxy import Proxy
from tests.support.screens import SCREENS
from tests.support.wire import eventually

# All that a reader sees, but for clocks and for what tells of the page's own past.
SHOWN = """() => {
    const page = document.querySelector("#app, #stream").cloneNode(true);
    const passing = ["[role=timer]", ".hud .stats", ".news", ".moments", ".gaining", ".boards h2 > bdi"];
    passing.push(".table", ".chart", ".actions", ".offer", ".nodes");
    for (const element of page.querySelectorAll(passing.join())) element.remove();
    const fields = [...document.querySelectorAll("main :is(input:not([type=range]), select)")];
    const values = fields.map((field) => (field.type === "checkbox" ? field.checked : field.value));
    return [page.textContent, ...values].join("|");
}"""


async def comes_to_equal_a_fresh_load(seat, before):
    fresh = await seat.new_tab(seat.page.url)
    shown = []

    async def are_equal():
        shown[:] = [await each.page.evaluate(SHOWN) for each in (seat, fresh)]
        return shown[0] == shown[1] != before

    try:
        await eventually(are_equal)
    except TimeoutError:
        assert shown[0] == shown[1] != before
    await fresh.page.close()
    return shown[0]


@pytest.mark.slow
@pytest.mark.parametrize("name", SCREENS)
async def test_a_screen_follows_its_subject_also_across_a_cut(scene, visit, name):
    path, change = await SCREENS[name](scene)
    async with Proxy(lambda: scene.world.node.port) as line:
        ada = await visit(path, port=line.port, token=scene.me.token)
        await expect(ada.page.locator("h1")).to_be_attached()
        shown = await comes_to_equal_a_fresh_load(ada, None)
        await change(0)
        shown = await comes_to_equal_a_fresh_load(ada, shown)
        with line.cut():
            await change(1)
        await comes_to_equal_a_fresh_load(ada, shown)
        await ada.page.close()


async def test_appearance_and_language_follow_another_tab(visit):
    ada = await visit("/help")
    tab = await ada.new_tab("/profile")
    await tab.page.get_by_label("Theme").select_option("Dark")
    await tab.button("Night sky").click()
    await expect(ada.page.get_by_label("Theme")).to_have_value("Dark")
    await expect(ada.button("Night sky")).to_have_attribute("aria-pressed", "true")
    await tab.page.get_by_label("Language").select_option("Deutsch")
    await expect(ada.page.locator("html")).to_have_attribute("lang", "de")
    await expect(ada.page.locator("h1")).not_to_have_text("How to play")


async def test_what_is_half_written_survives_whatever_redraws_its_page(scene, visit):
    path, comment = await SCREENS["past_daily"](scene)
    ada = await visit(path, port=scene.world.node.port, token=scene.me.token)
    draft = ada.page.get_by_label("A strategy, or a question")
    await draft.fill("I would have")
    scene.world.clock.advance(86_400)
    await scene.me.ask("daily", draw=3)
    await comment(0)
    await ada.sees("Мнение 0")
    await expect(draft).to_have_value("I would have")
    await expect(draft).to_be_focused()

    await ada.page.get_by_role("link", name="Profile").click()
    await ada.page.get_by_label("Your name").fill("Half a na")
    await ada.button("Get a recovery key").click()
    await expect(ada.dialog.locator(".key")).to_be_visible()
    for _ in range(3):
        await ada.page.keyboard.press("Escape")
    await expect(ada.dialog).to_contain_text("This key cannot be shown again")
    await ada.answer("Done")
    await ada.sees("You made a recovery key")
    await expect(ada.page.get_by_label("Your name")).to_have_value("Half a na")
