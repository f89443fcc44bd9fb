"""What counts, and moderation, as players and a moderator see them."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.commands import klondike
from tests.support.wire import eventually


async def moderator(visit, redis_url):
    mod = await visit("/profile", PHONE)
    await mod.rename("Mod")
    await mod.page.goto("/moderation")
    await mod.sees("Only a moderator")
    await mod.page.goto("/profile")
    shown = await mod.page.locator("h1").inner_text()
    await klondike("moderator", shown, "--redis", redis_url)
    await mod.page.reload()
    await mod.page.get_by_role("link", name="Open moderation").click()
    await mod.sees("No report is open")
    return mod


@pytest.mark.slow
async def test_a_message_is_reported_muted_and_dealt_with_and_that_is_undone(visit, redis_url):
    mod, ada = await moderator(visit, redis_url), await visit()
    troll = await visit(await ada.host("Ada"))
    await troll.give_name("Troll")
    await troll.page.get_by_label("Say something").fill("<b>rude</b>")
    await troll.button("Send").click()
    more = ada.page.locator(".chat-log").get_by_role("button", name="Mute or report Troll")
    await more.click()
    await ada.answer("Report this message")
    await ada.answer("Send")
    await more.click()
    assert await ada.violations() == []
    await ada.answer("Mute")
    await expect(ada.page.locator(".chat-log")).to_be_empty()

    await mod.page.reload()
    await mod.sees("<b>rude</b>")
    assert await mod.violations() == []
    assert await mod.page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    await mod.button("Ban").click()
    await mod.page.get_by_label("Reason").fill("Be kind")
    await mod.answer("Confirm")
    await troll.sees("banned this player for another 24 hours. Reason: Be kind")
    await troll.page.reload()
    await troll.sees("banned this player")
    await mod.button("Close report").click()
    await mod.sees("No report is open")
    await mod.page.get_by_role("link", name="Log").click()
    await mod.button("Undo: Ban").click()
    await mod.sees("Undone by Mod")
    assert await mod.violations() == []
    await troll.page.evaluate("dispatchEvent(new Event('online'))")
    await troll.sees("Invite friends")
    await ada.page.goto("/profile")
    await ada.button("Unmute Troll").click()
    await expect(ada.button("Unmute Troll")).to_have_count(0)


@pytest.mark.slow
async def test_a_held_run_says_why_and_its_release_rates_the_race(visit, redis_url):
    mod, ada = await moderator(visit, redis_url), await visit()
    path = await ada.host("Ada")
    await ada.sees("Ranked.")
    boards = ada.page.get_by_label("Spectators see boards")
    await boards.click()
    await ada.sees("Unranked: spectators can see the boards.")
    await boards.click()
    await ada.sees("Ranked.")
    bob = await visit(path)
    await bob.give_name("Bob")
    await ada.sees("Bob")
    await ada.button("Start the race").click()
    await ada.dealt()
    await ada.sees("Ranked.")
    await ada.send([*ada.line_to_finish(), "finish"])
    await bob.button("Resign").click()
    await bob.answer("Resign")
    await ada.sees("That check can be wrong about an honest player")

    async def held_list():
        await mod.page.goto("/moderation?list=held")
        await mod.sees("Held (")
        return await mod.button("Release run").count()

    await eventually(held_list)
    await expect(mod.page.get_by_role("link", name="Replay")).to_be_visible()
    await mod.button("Release run").click()
    await mod.answer("Confirm")
    await expect(bob.page.locator("tr.own")).to_contain_text("−25")
    await expect(ada.page.locator("#app")).not_to_contain_text("awaiting review")
    await ada.page.goto("/profile")
    await ada.sees("1025?")
    await ada.page.get_by_role("link", name="Statistics").click()
    await ada.sees("Draw 1: from 1000 to 1025 in 1 race")
    assert await ada.violations() == []


async def test_a_solo_hint_asks_first_and_unranks_the_game(visit):
    ada = await visit(device=PHONE)
    await ada.button("Play solo").click()
    await ada.sees("Ranked until the first hint.")
    await ada.button("Hint").click()
    await ada.answer("Cancel")
    await ada.button("Hint").click()
    await ada.answer("Take a hint")
    await ada.sees("Unranked: a hint was taken.")
    await ada.button("Hint").click()
    await expect(ada.dialog).to_have_count(0)
    await ada.page.get_by_role("link", name="Home").click()
    await ada.sees("Games you left")
    await ada.sees("Unranked: a hint was taken.")
