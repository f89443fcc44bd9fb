"""Standings for a stream, and what a resignation is answered with."""

import json

from tests.support.clubs import found_club, give_up, open_deal, page_when, schedule
from tests.support.http import get
from tests.support.world import deal


async def shown(world, key, *secrets):
    status, _, body = await get(world, f"/api/v1/streams/{key}")
    assert status == 200 and not any(secret.encode() in body for secret in secrets)
    stream = json.loads(body)
    return stream["title"], [(row["name"], row["status"], row["points"]) for row in stream["rows"]]


async def test_a_stream_follows_rematches_and_leads_nobody_to_its_room(world):
    code, ada, bob = await world.lobby("Ada", "Bob")
    key, spectator = (await ada.ask("stream_link"))["stream"], await world.player()
    assert (await ada.ask("stream_link"))["stream"] == key != (await bob.ask("stream_link"))[
        "stream"
    ] and code not in key
    await spectator.ask("join", code=code, spectate=True)
    assert await spectator.refusal("stream_link") == "not_allowed"
    assert await spectator.refusal("join", code=key) == "room_not_found"
    assert await shown(world, key, code) == ("Race 1", [("Ada", "waiting", None), ("Bob", "waiting", None)])
    for race in (1, 2):
        await deal(ada, bob)
        await world.win(bob)
        found = await shown(world, key, code, ada.id, ada.game["id"])
        assert found == (f"Race {race}", [("Bob", "won", None), ("Ada", "playing", None)])
        await ada.ask("resign")
        await ada.event("race_ended")


async def test_a_tournaments_stream_has_the_deal_and_then_the_table(world):
    club, ada, bob = await found_club(world, "Ada", "Bob")
    cup = await schedule(world, ada, ada, bob, club=club)
    assert (
        await bob.refusal("stream_link", tournament=cup) == await bob.refusal("stream_link") == "not_allowed"
    )
    key = (await ada.ask("stream_link", tournament=cup))["stream"]
    await open_deal(world, cup, 1, ada, bob)
    await world.win(ada)
    await world.jobs_done()
    title, rows = await shown(world, key, cup, club)
    assert (title, rows[0]) == ("Friday: deal 1 of 1", ("Ada", "won", None))
    await give_up(bob)
    await page_when(ada, cup, lambda page: page["tournament"]["phase"] == "finished")
    assert await shown(world, key, cup) == (
        "Friday: finished",
        [("Ada", "waiting", 2), ("Bob", "waiting", 1)],
    )


async def test_who_resigns_from_a_race_that_goes_on_is_sent_their_ended_game(world):
    _, ada, _ = await world.race("Ada", "Bob")
    for then in (["join_daily", "start"], []):
        await ada.ask("resign")
        sent = await ada.event("room", lambda event: event["game"] and event["game"]["status"] == "resigned")
        assert sent["room"]["phase"] == "racing"
        for kind in then:
            await ada.ask(kind)
