"""A deletion or a rename reaches everything. The proof is a search of a whole export."""

import asyncio
import json

import pytest

from klondike_server.games import keys as game_keys
from klondike_server.identity import download
from klondike_server.play.presence import Visitor
from klondike_server.players import keys as player_keys
from klondike_server.players.player import Player
from klondike_server.races import name_copies
from klondike_server.store import ops
from tests.support import released
from tests.support.wire import eventually
from tests.support.world import deal, rows

SOLO = {"max_players": 1, "countdown_s": 0, "winnable": False}


async def settled(world):
    world.clock.advance(10)
    await world.jobs_done()


async def holders(world, tmp_path, text):
    """Name the keys of an export that hold a text."""
    lines = (await world.export(tmp_path / "backup")).splitlines()
    return sorted(json.loads(line)["key"].partition("}")[2] for line in lines if text in line)


@pytest.fixture
async def life(world):
    """Adalind, with a past and with games in play, and Bob, who has met her in each kind of place."""
    world.old_room, world.ada, world.bob = _, ada, bob = await world.race("Adalind", "Bob")
    for wire, text in ((ada, "Good luck"), (bob, "You too")):
        await wire.ask("chat", text=text)
    world.games = [(await world.win(ada))["id"]]
    await bob.ask("resign")
    await bob.event("race_ended")
    await ada.ask("leave")
    await ada.ask("create_room", **SOLO)
    for number in range(23):
        await ada.ask("new_deal")
        world.games.append((await ada.event("dealt"))["game"]["id"])
        if number:  # the first is passed over untouched
            await ada.play(["draw"])
    world.ghost_room = (await bob.ask("create_room", ghost=world.games[0], countdown_s=0))["code"]
    await bob.ask("start")
    world.live_room = (await bob.ask("create_room", countdown_s=0))["code"]
    await ada.ask("join", code=world.live_room)
    await ada.ask("chat", text="Again")
    bob.events.clear()
    await deal(bob, ada)
    world.games.append((await ada.play(["draw"]))["id"])
    world.at_daily, world.onlooker = await world.again(ada, await world.far_node()), await world.player("Cy")
    await world.at_daily.ask("join_daily")
    await world.at_daily.ask("start")
    world.games.append((await world.at_daily.play(["draw"]))["id"])
    await world.onlooker.ask("join_daily")
    await world.onlooker.ask("leaderboard", board="fastest", watch=True)
    await world.jobs_done()
    await eventually(lambda: shown(world.onlooker) == ["Adalind"])
    return world


def shown(wire):
    last = next(message for message in map(json.loads, reversed(wire.frames)) if "standings" in message)
    return [name for (name,) in rows(last)]


@pytest.mark.parametrize("by_operator", [False, True])
async def test_a_deletion_reaches_everything(life, tmp_path, by_operator):
    bob = life.bob
    await (life.operate("remove-player", life.ada.id) if by_operator else life.ada.ask("delete_player"))
    await life.at_daily.event("signed_out")
    await bob.event("room", lambda event: event.get("chat") == [])
    await eventually(lambda: shown(life.onlooker) == [] and sorted(shown(bob)) == ["Bob", "Former player"])
    await life.onlooker.event("leaderboard", lambda event: event["total"] == 0)
    await life.jobs_done()
    assert await holders(life, tmp_path, "Adalind") == []
    assert await holders(life, tmp_path, "Good luck") == []
    for game_id in life.games:
        assert await bob.refusal("replay", game=game_id) == "not_found"
        assert not await life.node.store.get(game_keys.game(game_id))
        assert not await life.node.store.read_log(game_keys.moves(game_id))

    await life.win(bob)
    assert rows(await bob.event("race_ended"), "game")[1] == ("Former player", None)
    old = await bob.ask("join", code=life.old_room)
    assert rows(old, "place") == [("Former player", 1), ("Bob", 2)]
    assert [line["text"] for line in old["chat"]] == ["You too"]
    assert ("Former player (ghost)",) in rows(await bob.ask("join", code=life.ghost_room))
    life.clock.advance(3600)
    await life.jobs_done()
    assert (await bob.ask("daily"))["players"] == 0
    assert [
        info async for info in life.node.store.scan() if life.ada.id in info.key and not info.ttl_ms
    ] == []


async def test_a_rename_reaches_everything(life, tmp_path):
    bob = life.bob
    await life.ada.ask("rename", name="Countess")
    assert await holders(life, tmp_path, "Adalind") == []
    assert (await life.at_daily.event("player_changed"))["player"]["name"] == "Countess"
    revised = await bob.event("room", lambda event: "chat" in event)
    assert [(line["player"]["name"], line["text"]) for line in revised["chat"]] == [("Countess", "Again")]
    await eventually(lambda: shown(life.onlooker) == ["Countess"] and "Countess" in shown(bob))
    await life.onlooker.event("leaderboard", lambda event: rows(event) == [("Countess",)])
    assert (await bob.ask("replay", game=life.games[1]))["result"]["player"]["name"] == "Countess"
    assert ("Countess (ghost)",) in rows(await bob.ask("join", code=life.ghost_room))
    assert ("Countess (ghost)",) in rows(await bob.ask("create_room", ghost=life.games[0]))


@pytest.mark.parametrize("page_bytes", [1, 50_000])
async def test_a_player_downloads_all_their_data_and_no_secret(life, monkeypatch, page_bytes):
    monkeypatch.setattr(download, "DATA_PAGE_BYTES", page_bytes)
    ada, data, cursor = life.ada, {}, None
    await life.at_daily.ask("resign")
    await life.jobs_done()
    while cursor or not data:
        page = await ada.ask("my_data", cursor=cursor)
        data.setdefault(page["section"], []).extend(page["items"])
        cursor = page["next"]
    (player,) = data["player"]
    assert (player["name"], player["wins"], len(player["devices"])) == ("Adalind", 1, 1)
    assert sorted(game["game"] for game in data["games"] + data["games_in_play"]) == sorted(life.games)
    replays = {game["game"]: game["replay"] for game in data["games"]}
    assert replays[life.games[-1]] is None  # today's daily
    assert (await ada.ask("replay", game=life.games[0])).items() >= replays[life.games[0]].items()
    assert sorted(line["text"] for room in data["chat"] for line in room["lines"]) == ["Again", "Good luck"]
    live_seeds = [(await life.node.services.games.live(game))[0].deal.seed for game in life.games[-2:]]
    assert [secret for secret in [*live_seeds, ada.token, "Bob"] if secret in json.dumps(data)] == []
    assert await ada.refusal("my_data", cursor="other") == "bad_request"


async def test_a_rename_onto_a_rivals_name_is_told_apart_in_the_chat_too(world):
    code, ada, bob = await world.lobby("Ada", "Bob")
    await bob.ask("chat", text="I am Ada")
    await bob.ask("rename", name="\u0410da")
    assert (await ada.ask("join", code=code))["chat"][0]["player"]["name"] == "\u0410da (2)"


async def test_a_daily_won_in_the_instant_of_a_deletion_counts_for_nothing(world):
    ada, bob = await world.player("Adalind"), await world.player("Bob")
    await ada.ask("join_daily")
    await ada.ask("start")
    await world.node.store.commit([ops.delete(player_keys.player(ada.id))])  # with no notice, and no job
    game = await world.win(ada)
    await world.jobs_done()
    assert (await bob.ask("join_daily"))["standings"] == [] and (await bob.ask("daily"))["players"] == 0
    assert not await world.node.store.get(game_keys.game(game["id"]))


async def test_a_line_that_was_on_its_way_during_a_deletion_goes_too(world, tmp_path):
    code, ada, _ = await world.lobby("Adalind", "Bob")
    await ada.ask("delete_player")
    await world.jobs_done()
    await world.node.site.races.chats.add(code, Visitor(None), Player(ada.id, "Adalind"), "Late")
    await settled(world)
    assert await holders(world, tmp_path, "Adalind") == []


async def test_no_line_is_lost_while_the_chat_is_revised(world):
    code, ada, bob = await world.lobby("Ada", "Bob")
    await ada.ask("chat", text="first")

    async def each(wire, kind, field):
        for number in range(30):
            await wire.ask(kind, **{field: str(number)})

    await asyncio.gather(each(ada, "rename", "name"), each(bob, "chat", "text"))
    chat = (await bob.ask("join", code=code))["chat"]
    assert [line["text"] for line in chat] == ["first", *map(str, range(30))]
    assert chat[0]["player"]["name"] == "29"


async def test_a_full_index_takes_the_name_out_of_the_oldest_room_with_no_seat(world, monkeypatch, tmp_path):
    monkeypatch.setattr(name_copies, "ROOMS_NAMED_IN", 2)
    seated, ada = await world.lobby("Adalind")
    codes = []
    for _ in range(2):
        world.clock.advance(1)
        codes.append((await ada.ask("create_room"))["code"])
        await ada.ask("chat", text="Hello")
        await ada.ask("leave")
    assert await holders(world, tmp_path, "Adalind") == [
        f"chat:{codes[1]}",
        f"player:{ada.id}",
        f"room:{seated}",
    ]


@pytest.mark.parametrize("change", ["rename", "delete", "deleted by the release"])
async def test_what_the_release_stored_is_reached_too(make_world, store_settings, tmp_path, change):
    known = released.lay_out(store_settings)
    token = known["tokens"]["Adalind"]
    if change == "deleted by the release":
        await released.delete_as_it_did(store_settings, token.partition(".")[0])
    world = await make_world(**store_settings, now=known["now"])
    if change != "deleted by the release":
        ada = await world.player(token=token)
        assert len(await holders(world, tmp_path, "Adalind")) > 3
        await (ada.ask("rename", name="Countess") if change == "rename" else ada.ask("delete_player"))
    await settled(world)
    assert await holders(world, tmp_path, "Adalind") == []
    oldest = await world.node.services.games.find(known["oldest_solo"])
    assert bool(oldest) == (change == "rename")
    bob = await world.player(token=known["tokens"]["Bobbington"])
    ghost = "Countess (ghost)" if change == "rename" else "Former player (ghost)"
    assert (ghost,) in rows(await bob.ask("join", code=known["ghost_room"]))
