from klondike_server.games import keys as game_keys
from klondike_server.store import ops
from tests.support.world import deal, rows


async def test_codes_ignore_case_spaces_and_dashes(world):
    code, _ = await world.lobby("Ada")
    bob = await world.player("Bob")
    assert not set(code) & set("0O1IL")
    assert (await bob.ask("join", code=f" {code[:3].lower()} - {code[3:]}"))["room"]["code"] == code
    assert await bob.refusal("join", code="}{no such") == "room_not_found"
    await bob.ask("ready")


async def test_a_full_room_refuses_strangers_but_not_its_own(world):
    code, _, bob = await world.lobby("Ada", "Bob", max_players=2)
    assert await (await world.player("Cy")).refusal("join", code=code) == "room_full"
    assert len((await (await world.again(bob)).ask("join", code=code))["standings"]) == 2


async def test_two_players_of_one_name_can_be_told_apart(world):
    code, *_, last = await world.lobby("Ada", "ada", "A\u200bda")
    assert rows(await last.ask("join", code=code)) == [("Ada",), ("ada (2)",), ("A\u200bda (3)",)]


async def test_only_the_host_steers(world):
    _, ada, bob = await world.lobby("Ada", "Bob")
    for request, fields in [
        ("start", {}),
        ("configure", {}),
        ("end_race", {}),
        ("remove_player", {"player": ada.id}),
    ]:
        assert await bob.refusal(request, **fields) == "not_host"


async def test_settings_change_between_races_and_clear_ready_marks(world):
    _, ada, bob = await world.lobby("Ada", "Bob", rules={"passes": 3})
    await bob.ask("ready")
    await ada.event("room", lambda event: ("Bob", True) in rows(event, "ready"))
    changed = await ada.ask("configure", rules={"draw": 3}, time_limit_s=None)
    assert changed["room"]["rules"] == {"draw": 3, "passes": 3, "undo": True, "scoring": "standard"}
    assert rows(changed, "ready") == [("Ada", False), ("Bob", False)]
    assert await ada.refusal("configure", max_players=1) == "bad_request"
    await deal(ada, bob)
    assert (bob.game["ends_at"], bob.game["board"]["passes_left"]) == (None, 2)
    assert await ada.refusal("configure", rules={"draw": 1}) == "wrong_phase"
    assert await ada.refusal("start") == "wrong_phase"
    assert await ada.refusal("new_deal") == "not_allowed"


async def test_a_removed_player_is_told_resigned_and_kept_out(world):
    code, ada, bob = await world.race("Ada", "Bob")
    await ada.ask("remove_player", player=bob.id)
    assert (await bob.event("removed"))["reason"] == "host"
    assert await bob.refusal("move", move="draw") == "not_in_room"
    assert await bob.refusal("join", code=code) == "not_allowed"
    assert ("Bob", "resigned") in rows(await ada.ask("join", code=code), "status")


async def test_leaving_resigns_and_passes_the_host_on(world):
    code, ada, bob = await world.race("Ada", "Bob")
    await ada.ask("leave")
    await bob.event("room", lambda event: event["room"]["host"] == bob.id)
    await bob.ask("resign")
    assert rows(await bob.event("race_ended"), "status") == [("Ada", "resigned"), ("Bob", "resigned")]
    await deal(bob)
    assert rows(await bob.ask("join", code=code)) == [("Bob",)]


async def test_an_absent_host_keeps_the_seat_but_in_time_not_the_rights(world):
    code, ada, bob = await world.race("Ada", "Bob")
    game = await ada.play(["draw"])
    await ada.close()
    away = await bob.event("room", lambda event: ("Ada", True) in rows(event, "away"))
    assert away["room"]["host"] == ada.id
    world.clock.advance(30)
    await bob.event("room", lambda event: event["room"]["host"] == bob.id)
    back = await (await world.again(ada)).ask("join", code=code)
    assert (back["game"], rows(back, "away")) == (game, [("Ada", False), ("Bob", False)])


async def test_the_newest_connection_owns_the_seat(world):
    code, ada = await world.race("Ada")
    newer = await world.again(ada, await world.far_node())
    assert len((await newer.ask("join", code=code))["standings"]) == 1
    assert (await ada.event("removed"))["reason"] == "replaced"
    assert await ada.refusal("move", move="draw") == "not_in_room"
    await ada.close()
    await newer.play(["draw"])
    assert rows(await newer.ask("join", code=code), "away") == [("Ada", False)]


async def test_entering_another_room_is_like_disconnecting(world):
    _, ada, bob = await world.race("Ada", "Bob")
    await bob.ask("create_room")
    await ada.event("room", lambda event: ("Bob", True, "playing") in rows(event, "away", "status"))


async def test_a_room_outlives_the_games_of_its_last_race(one_world):
    code, ada = await one_world.race("Ada")
    await ada.ask("resign")
    await one_world.jobs_done()
    one_world.clock.advance(31 * 86_400)
    await one_world.node.store.commit([ops.delete(key) for key in game_keys.of_game(ada.game["id"])])
    await one_world.restart()
    ada = await one_world.again(ada)
    assert (await ada.ask("join", code=code))["game"] is None
    await deal(ada)
