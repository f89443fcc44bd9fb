"""What one version stored, under another."""

import json

import pytest

from klondike_server.games import keys as game_keys
from klondike_server.players import keys as player_keys
from klondike_server.races import keys as race_keys
from klondike_server.store import ops
from tests.support import released
from tests.support.world import deal, rows


@pytest.fixture
async def upgraded(make_world, store_settings):
    known = released.lay_out(store_settings)
    world = await make_world(**store_settings, now=known["now"])
    world.known = known
    return world


@pytest.mark.parametrize("origin", ["race", "solo", "daily"])
async def test_a_game_that_the_release_left_in_play_goes_on_to_its_result(upgraded, origin):
    left = upgraded.known["in_play"][origin]
    ada = await upgraded.player(token=upgraded.known["tokens"]["Adalind"])
    assert left["code"] in [game["code"] for game in ada.welcome["games"]]
    assert (await ada.ask("join", code=left["code"]))["game"] == left["game"] | {"credit_ms": 0}
    assert (await ada.play(["draw"]))["seq"] == left["game"]["seq"] + 1

    games_before = (await ada.ask("profile"))["games"]
    await ada.ask("resign")
    upgraded.clock.advance(1800)
    await upgraded.jobs_done()
    profile = await ada.ask("profile")
    assert left["game"]["id"] in [game["game"] for game in profile["recent"]]
    assert profile["games"] == games_before + (1 if origin == "race" else 2)  # the race ran out of time
    on_the_daily = [("Bobbington",), ("Adalind",)] if origin == "daily" else [("Bobbington",)]
    assert rows(await ada.ask("leaderboard", board="daily")) == on_the_daily


async def test_the_releases_tokens_records_replays_and_chat_are_whole(upgraded):
    known = upgraded.known
    phone = await upgraded.player(token=known["tokens"]["Adalind's phone"])
    bob = await upgraded.player(token=known["tokens"]["Bobbington"])
    assert rows(await phone.ask("leaderboard", board="rating"), "races") == [
        ("Adalind", 1),
        ("Bobbington", 1),
    ]
    assert rows(await phone.ask("leaderboard", board="rating"), "rating") == [
        ("Adalind", 1138),
        ("Bobbington", 927),
    ]
    assert rows(await phone.ask("leaderboard", board="fastest"), "time_ms") == [("Adalind", 60_000)]
    assert (await bob.ask("daily"))["streak"] == 1
    assert (await bob.ask("replay", game=known["won"]))["result"]["status"] == "won"
    assert (await bob.ask("replay", game=known["oldest_solo"]))["result"]["status"] == "resigned"
    assert (await bob.ask("join", code=known["in_play"]["race"]["code"]))["chat"][0]["text"] == "Good luck"
    assert ("Adalind (ghost)",) in rows(await bob.ask("join", code=known["ghost_room"]))


def reach(document, path):
    for step in path:
        document = document[step]
    return document


async def test_fields_of_a_later_version_survive_every_save_and_reach_no_client(world):
    code, ada, bob = await world.race("Ada", "Bob")
    store, later = world.node.store, {"later": ["kept", 1]}
    places = {
        player_keys.player(ada.id): [(), ("player",)],
        game_keys.game(ada.game["id"]): [(), ("player",), ("deal",), ("deal", "rules")],
        race_keys.room(code): [
            *[(), ("settings",), ("settings", "rules"), ("seats", ada.id), ("seats", ada.id, "player")],
            *[("race",), ("race", "deal"), ("race", "deal", "rules"), ("race", "entries", ada.id)],
        ],
    }
    for key, paths in places.items():
        document = json.loads(await store.get(key))
        for path in paths:
            reach(document, path).update(later)
        await store.commit([ops.put(key, json.dumps(document).encode())])

    async def assert_kept():
        for key, paths in places.items():
            document = json.loads(await store.get(key))
            assert [path for path in paths if reach(document, path).get("later") != later["later"]] == []

    ada = await world.again(ada)
    await ada.ask("join", code=code)
    await ada.ask("rename", name="Countess")
    await world.win(ada)
    await bob.ask("resign")
    await world.jobs_done()
    await ada.ask("configure", rules={"draw": 3}, countdown_s=0)
    await ada.ask("replay", game=ada.welcome["games"][0]["game"])
    await ada.ask("profile")
    await assert_kept()

    await deal(ada, bob)
    places[race_keys.room(code)] = places[race_keys.room(code)][
        :5
    ]  # a new race is not the old one saved again
    await assert_kept()
    assert [frame for frame in ada.frames + bob.frames if "later" in frame] == []
