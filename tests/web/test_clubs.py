"""An organiser and two members, from an empty server to a final table."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE, STOCK
from tests.support.clubs import found_club, open_deal, schedule


async def give_up(seat):
    await seat.dealt()
    await seat.tap(STOCK)
    await expect(seat.page.locator(".hud dd").nth(1)).to_have_text("1")
    await seat.button("Resign").click()
    await seat.answer("Resign")


@pytest.mark.slow
async def test_from_an_empty_server_to_a_final_table(visit, one_world):
    world, options = one_world, {"port": one_world.node.port}
    olga = await visit("/clubs", timezone_id="Europe/Paris", **options)
    await olga.page.get_by_label("The club’s name").fill("<b>Office</b>")
    await olga.button("Found it").click()
    await olga.give_name("Olga")
    invitation = "/join/" + (await olga.page.locator(".link").inner_text()).rpartition("/")[2]
    await olga.page.get_by_role("link", name="New tournament").click()
    await olga.page.get_by_label("Name").fill("Friday cup")
    await olga.page.get_by_label("Start (Europe/Paris)").fill("2027-01-06T13:10")
    await olga.page.get_by_label("Number of deals").select_option(label="2")
    assert await olga.violations() == []
    await olga.button("Schedule it").click()
    await olga.sees("Nobody has signed up yet")
    assert "DTSTART:20270106T121000Z" in (await olga.download("Add to calendar")).read_text()

    members = []
    for name, more in (("Ada", {"device": PHONE, "timezone_id": "America/New_York"}), ("Bob", {})):
        members.append(member := await visit(invitation, **more, **options))
        await member.button("Join the club").click()
        await member.give_name(name)
        await member.sees("<b>Office</b>")
        await member.page.get_by_role("link", name="Friday cup").click()
        await member.button("Sign up").click()
        await member.sees("You are signed up")
    ada, bob = members
    await ada.sees(re.compile(r"7:10\sAM EST"))
    await olga.sees("2 players")
    await ada.page.reload()
    await ada.sees("You are signed up")

    for deal, wait_s in ((1, 595), (2, 25)):
        world.clock.advance(wait_s)
        for member in members:
            await member.sees(f"Deal {deal} of 2 · It counts")
        before_any_standings = await ada.spot(STOCK)
        world.clock.advance(5)
        await expect(ada.page.locator(".rivals li")).to_have_count(2)
        assert await ada.spot(STOCK) == before_any_standings
        await give_up(ada)
        await ada.sees("You have played this deal")
        if deal == 1:
            await give_up(bob)
            await ada.sees("Deal 2 of 2 starts in")
            await bob.sees("Deal 2 of 2 starts in")
        else:
            await bob.dealt()
            await bob.button("Resign").click()
            await bob.answer("Resign")
    for seat in (olga, ada, bob):
        await expect(seat.page.locator(".place-1")).to_contain_text("1stAda3 points")
    assert await ada.violations() == []
    assert await ada.page.evaluate("document.documentElement.scrollWidth") == 360

    await olga.page.get_by_title("The deals of Ada").click()
    await expect(olga.dialog.get_by_role("link", name="Replay")).to_have_count(2)
    await olga.answer("Disqualify")
    await olga.answer("Disqualify")
    await expect(bob.page.locator(".place-1")).to_contain_text("1stBob1 point")


async def test_an_organiser_removes_starts_and_ends_and_the_entrants_talk(visit, one_world):
    world = one_world
    boss, ada, bob = [await world.player(name) for name in ("Olga", "Ada", "Bob")]
    cup = await schedule(world, boss, ada, bob, deals=3, in_s=9000)
    olga = await visit(f"/t/{cup}", port=world.node.port, token=boss.token)
    await olga.button("Remove Bob").click()
    await olga.answer("Remove")
    await expect(olga.button("Reinstate")).to_be_visible()
    await olga.page.get_by_label("Say something").fill("Ready?")
    await olga.button("Send").click()
    assert (await ada.event("chat"))["text"] == "Ready?"
    await olga.button("Start now").click()
    await expect(olga.dialog).to_contain_text("Whoever misses it gets no points")
    await olga.answer("Do it")
    await olga.sees("The organiser started deal 1 early")
    await open_deal(world, cup, 1, ada)
    await ada.ask("move", move="draw")
    await olga.sees("Deal 1 of 3 ends in")
    await olga.button("End early").click()
    await olga.answer("Do it")
    await expect(olga.page.locator(".place-1")).to_contain_text("Ada1 point")


@pytest.mark.slow
async def test_a_club_races_keeps_the_result_and_shuts_out_who_is_banned(visit, one_world):
    club, owner = await found_club(one_world, "Owner")
    invite = (await owner.ask("club", club=club))["invite"]
    ada = await visit(f"/join/{invite}", device=PHONE, port=one_world.node.port)
    await ada.button("Join the club").click()
    await ada.give_name("Ada")
    await ada.button("Race now").click()
    await ada.button("Start the race").click()
    await expect(ada.page.locator(".countdown span")).to_be_visible()
    one_world.clock.advance(3)
    await give_up(ada)
    await one_world.jobs_done()
    await ada.page.get_by_role("link", name="the club’s page").click()
    await ada.sees("Ada led with 0/52")
    assert await ada.violations() == []
    await ada.page.get_by_role("link", name="Results").click()
    await ada.sees("The seed matches")

    await ada.page.goto(f"/t/{await schedule(one_world, owner, club=club, open_s=86_400, in_s=0)}")
    await ada.button("Play this deal").click()
    await ada.answer("Start")
    await ada.dealt()
    member = (await owner.ask("members", club=club))["members"]
    await owner.ask(
        "set_role",
        club=club,
        role="banned",
        player=next(each["player"]["id"] for each in member if each["role"] == "member"),
    )
    # The game may be stopped before its player is put out, and the tournament's page then refuses them.
    await ada.sees(re.compile("no longer a member|for a private club"))
    await ada.page.goto(f"/club/{club}")
    await ada.sees("Members only")
