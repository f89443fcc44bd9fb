"""Someone who arrives alone."""

import pytest
from playwright.async_api import expect

from klondike_server.matchmaking import keys
from klondike_server.matchmaking.limits import LONGEST_WAIT_S
from tests.support.browser import PHONE
from tests.support.wire import eventually

HIDE = "Object.defineProperty(document, 'hidden', { value: %s, configurable: true })"
COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...times) { window.notes++; start.apply(this, times); }; 0"""


async def queued(world, size):
    async def has_size():
        return await world.node.store.count(keys.queue("1", "people")) == size

    await eventually(has_size)


@pytest.mark.slow
async def test_one_button_leads_to_a_race_its_debrief_and_the_next(visit, one_world):
    world, ada = one_world, await visit(device=PHONE, port=one_world.node.port)
    await ada.button("Race now").click()
    await queued(world, 1)
    await ada.page.get_by_role("link", name="Cancel").click()
    await queued(world, 0)

    await ada.button("Race now").click()
    await ada.page.get_by_label("Your name").fill("Ada")  # and no more: the race takes it up
    bob = await world.player("Bob")
    await bob.ask("quick_match")
    await ada.sees("1 other is waiting too")
    assert await ada.violations() == []
    await ada.page.evaluate(HIDE % "true" + ";" + COUNT_NOTES)
    world.clock.advance(LONGEST_WAIT_S)
    await expect(ada.page).to_have_title("▶ Your race is starting!")
    assert await ada.page.evaluate("notes") == 4
    await ada.page.evaluate(HIDE % "false" + "; document.dispatchEvent(new Event('visibilitychange'))")
    await expect(ada.page).to_have_title("Klondike Race")
    world.clock.advance(3)
    await ada.dealt()
    await ada.sees("Make a move within")

    await bob.event("dealt")
    await ada.tap(12)
    await eventually(lambda: any(row["moves"] for event in bob.events for row in event.get("standings", ())))
    await world.win(bob, 40)
    await expect(ada.page.locator(".rivals li:has(.leads)")).to_contain_text("Bob")
    await expect(ada.page.locator(".rivals .own")).to_contain_text("0%")
    await ada.button("Resign").click()
    await ada.answer("Resign")
    await ada.sees("Your record against")
    await expect(ada.page.locator("tr.own")).to_contain_text("Ada")
    assert await ada.violations() == []
    await expect(ada.page.get_by_text("Invite friends")).to_have_count(0)
    await ada.button("Race again").click()
    await queued(world, 1)
    world.clock.advance(LONGEST_WAIT_S)
    await ada.sees("Even computer")
    await ada.button("Cancel").click()
    await ada.sees("Race friends")
    await world.jobs_done()
    await ada.page.reload()
    await ada.sees("Right now")
    await expect(ada.page.get_by_text("Games you left")).to_have_count(0)


async def test_the_home_page_shows_listed_rooms_as_they_come_and_go(visit, make_world, redis_url):
    port = (await make_world(redis=redis_url, bugs_url="https://bugs.example/new")).node.port
    ada, bob = await visit(port=port), await visit(device=PHONE, port=port)
    await bob.sees("The top place is free")
    await expect(bob.page.get_by_role("link", name="Report a bug")).to_have_attribute(
        "href", "https://bugs.example/new"
    )
    await ada.host("Ada")
    await ada.page.get_by_label("A name for the room").fill("<i>Lunch</i>")
    await ada.button("List it").click()
    await bob.sees("<i>Lunch</i>")
    assert await bob.violations() == []
    await ada.button("Make private").click()
    await bob.sees("Rooms that their hosts list show here")


async def test_a_comment_points_at_a_move_and_can_be_deleted(visit, one_world):
    bob = await one_world.player("Bob")
    for kind in ("join_daily", "start"):
        await bob.ask(kind)
    await bob.play(["draw"] * 3)
    await bob.ask("resign")
    ada = await visit("/daily", port=one_world.node.port)
    await ada.sees("It opens an hour after the day ends")
    one_world.clock.advance(13 * 3600)
    await ada.page.goto("/daily?date=2027-01-06")
    await ada.page.get_by_role("link", name="Replay of Bob").click()
    await ada.page.get_by_label("Move", exact=True).fill("2")
    await ada.button("Comment").click()
    await ada.page.get_by_label("A strategy, or a question").fill("Why <b>draw</b>?")
    await ada.answer("Post")
    await ada.sees("Why <b>draw</b>?")
    assert await ada.violations() == []
    await ada.page.get_by_role("link", name="See move 2").click()
    await ada.sees("2/3")
    await ada.page.go_back()
    await ada.button("Delete").click()
    await ada.answer("Delete")
    await ada.sees("Nothing yet")
