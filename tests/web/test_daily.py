"""The daily's pages follow the clock."""

import json
from datetime import date, timedelta

import redis
from playwright.async_api import expect

from klondike_server.daily import keys
from klondike_server.daily.days import daily_code
from tests.support.clock import instant
from tests.support.wire import Wire


async def test_a_result_keeps_no_date_in_its_address_and_follows_its_board(visit, site_port):
    ada = await visit("/profile")
    await ada.rename("Ada")
    await ada.resign_the_daily()
    await ada.sees("1st of 1 so far")
    assert ada.page.url.endswith("/daily?draw=1")
    await expect(ada.page.locator("tr.own")).to_contain_text("Ada")
    await expect(ada.page.get_by_role("link", name="Replay")).to_have_count(0)
    bob = await (await Wire.open(site_port)).hello("Bob")
    for kind in ("join_daily", "start", "resign"):
        await bob.ask(kind)
    await ada.sees("1st of 2 so far")
    await bob.close()


async def test_a_past_date_leads_to_today_and_spends_nothing(visit, redis_url):
    ada = await visit("/daily?date=2026-02-31")
    await ada.sees("Start the clock")
    with redis.from_url(redis_url) as store:
        day = json.loads(store.get(store.keys("*}day:*")[0]))
        past = date.fromisoformat(day["date"]) - timedelta(days=1)
        store.set(
            keys.day(daily_code(past, 1)), json.dumps(day | {"code": daily_code(past, 1), "date": str(past)})
        )
    await ada.page.goto(f"/daily?date={past}")
    await ada.sees("You did not play that day")
    await expect(ada.button("Start the clock")).to_have_count(0)
    await ada.page.get_by_role("link", name="daily is open").click()
    await ada.page.get_by_role("link", name="Yesterday").click()
    assert str(past) in ada.page.url
    await ada.page.goto(f"/leaderboards?board=daily&date={past}")
    await ada.page.get_by_role("link", name="This week").click()
    assert "date" not in ada.page.url


async def pass_time(world, seat, seconds):
    """As when a laptop is opened again: the clock has jumped, and the page is told that it is seen."""
    world.clock.advance(seconds)
    await seat.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


async def test_pages_left_open_overnight_show_the_new_day(visit, one_world):
    ada = await visit("/profile", port=one_world.node.port)
    await ada.rename("Ada")
    await ada.resign_the_daily()
    board = await ada.new_tab("/leaderboards?board=daily")
    await expect(board.page.locator("tr.own")).to_contain_text("Ada")
    await pass_time(one_world, ada, 21 * 3600)
    await ada.sees("Start the clock")
    await pass_time(one_world, board, 0)
    await board.sees("Nobody yet")
    await ada.page.get_by_role("link", name="Yesterday’s leaderboard").click()
    await ada.sees("the shortest we found")


async def test_an_attempt_that_crosses_midnight_is_offered_as_itself(visit, one_world):
    one_world.clock.set(instant("2027-01-06T23:50:00Z"))
    ada = await visit("/profile", port=one_world.node.port)
    await ada.rename("Ada")
    await ada.page.goto("/daily")
    await ada.button("Start the clock").click()
    await ada.dealt()
    one_world.clock.advance(20 * 60)
    await ada.page.goto("/daily")
    await ada.sees("Your clock is running")
    await expect(ada.button("Start the clock")).to_have_count(0)
    await ada.page.get_by_role("link", name="Continue").click()
    await ada.button("Resign").click()
    await ada.answer("Resign")
    await ada.sees("You reached 0/52")
    await ada.sees("daily is open")
