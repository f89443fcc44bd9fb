"""Clubs and tournaments from Python and the terminal."""

from klondike_client import Client
from tests.support.clubs import found_club, page_when, schedule
from tests.support.terminal import Terminal


async def test_the_client_plays_each_deal_through_a_restart(one_world):
    world, organiser, port = one_world, await one_world.player(), one_world.node.port
    cup = await schedule(world, organiser, deals=2)
    async with Client(f"127.0.0.1:{port}") as client:
        assert (await client.join_tournament(f"http://127.0.0.1:{port}/t/{cup}")).phase == "lobby"
        await world.restart(port=port)
        for wait_s in (60, 20):
            world.clock.advance(wait_s)
            await client.dealt()
            await client.move("draw")
            page = await client.request("tournament", tournament=cup)  # its standings are not the room's
            await client.resign()
            assert [row.status for row in await client.race_over()] == ["resigned"]
        assert (client.room.race, client.room.next_at, page.you.points) == (2, None, 1)


async def test_a_terminal_joins_a_club_and_plays_in_its_own_time(one_world):
    site = f"http://127.0.0.1:{one_world.node.port}"
    club, owner = await found_club(one_world, "Owner")
    cup = await schedule(one_world, owner, club=club, open_s=3600, in_s=0)
    invite = (await owner.ask("club", club=club))["invite"]
    joined = await (await Terminal.run("club", f"{site}/join/{invite}", "--name", "Ada")).end()
    assert "The Office, with 2 members. You are in it." in joined and f"{cup}  Friday: running" in joined
    ada = await Terminal.run("tournament", f"{site}/t/{cup}")
    await ada.shows("You have one attempt: type start")
    ada.type("start", "draw", "resign")
    await page_when(owner, cup, lambda page: page["standings"][0]["points"])
    one_world.clock.advance(3600)
    await ada.shows(r"(?s)The tournament is over.*1\* Ada +1 ")
    await ada.end()


async def test_a_bot_plays_a_contest_to_its_end(one_world):
    organiser = await one_world.player()
    cup = await schedule(one_world, organiser, entry="bots", deals=2, in_s=0)
    bot = await Terminal.run("bot", f"http://127.0.0.1:{one_world.node.port}/t/{cup}", "--pace", "0")
    await page_when(organiser, cup, lambda page: page["tournament"]["timetable"][0]["seed"])
    one_world.clock.advance(20)
    assert "1* Bot [bot]  2 " in await bot.end()
