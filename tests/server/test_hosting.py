"""A room outlasts its races, and stays its owner's."""

from tests.support.world import deal, rows


async def room_of(wire, code):
    return (await wire.ask("join", code=code))["room"]


def seated(room):
    return [seat["player"]["name"] for seat in room["seats"]]


async def test_rights_are_lent_while_the_owner_is_away_and_return_with_them(world):
    code, ada, bob, cy = await world.lobby("Ada", "Bob", "Cy")
    await ada.ask("step_out")
    await bob.event("room", lambda event: ("Ada", True) in rows(event, "away"))
    world.clock.advance(300)
    await bob.event("room", lambda event: event["room"]["host"] == bob.id)
    assert await bob.refusal("remove_player", player=ada.id) == "not_allowed"
    for kind, fields in (("lock_room", {}), ("free_seats", {}), ("make_host", {"player": cy.id})):
        await bob.ask(kind, **fields)
    assert (await room_of(ada, code))["host"] == ada.id

    await ada.ask("make_host", player=bob.id)
    room = await room_of(ada, code)
    assert (room["host"], room["owner"]) == (bob.id, bob.id)


async def test_a_lock_and_a_removal_keep_players_out_until_they_are_lifted(world):
    code, ada, bob = await world.lobby("Ada", "Bob")
    cy = await world.player("Cy")
    await ada.ask("lock_room")
    assert "locked" in (await cy.attempt("join", code=code))["message"]
    await cy.ask("join", code=code, spectate=True)
    await bob.ask("join", code=code)
    await ada.ask("lock_room", locked=False)
    await ada.ask("remove_player", player=bob.id)
    await ada.ask("readmit", player=cy.id)
    assert await bob.refusal("join", code=code) == "not_allowed"
    await ada.ask("readmit", player=bob.id)
    assert seated(await room_of(bob, code)) == ["Ada", "Bob"]


async def test_only_the_seats_of_those_long_gone_are_freed(world):
    code, ada, bob, cy = await world.lobby("Ada", "Bob", "Cy")
    for wire in (bob, cy):
        await wire.ask("step_out")
        await ada.event(
            "room", lambda event, name=wire.welcome["player"]["name"]: (name, True) in rows(event, "away")
        )
        world.clock.advance(100)
    await ada.ask("free_seats")
    assert seated(await room_of(ada, code)) == ["Ada", "Cy"]
    await bob.ask("join", code=code)


async def test_a_host_can_run_a_race_without_playing(world):
    code, ada, bob = await world.lobby("Ada", "Bob")
    for wire in (ada, bob):
        await wire.ask("sit_out")
    assert await ada.refusal("start") == "not_allowed"
    await bob.ask("sit_out", sitting_out=False)
    await ada.ask("start")
    await bob.event("dealt")
    assert (await (await world.again(ada)).ask("join", code=code))["game"] is None
    await bob.ask("resign")
    assert rows(await bob.event("race_ended"), "status") == [("Bob", "resigned"), ("Ada", "waiting")]


async def test_a_series_keeps_a_leavers_points_through_a_change_of_length(world, tmp_path):
    code, ada, bob = await world.lobby("Ada", "Bobbington", series=3)
    await ada.ask("add_computer", level="easy")
    await deal(ada, bob)
    assert await ada.refusal("pacer_runs") == "wrong_phase"
    await world.win(bob)
    await ada.ask("resign")
    ended = await ada.event("race_ended")
    (computer,) = [row for row in ended["standings"] if row["player"]["bot"]]
    run = (await ada.ask("pacer_runs"))["runs"][computer["player"]["id"]]
    assert run[-1][1:] == [computer["foundation"], computer["face_down"]]
    await bob.ask("leave")
    await ada.ask("remove_player", player=computer["player"]["id"])
    await ada.ask("configure", series=2)
    assert seated(await room_of(ada, code)) == ["Ada"]
    await deal(ada)
    await ada.ask("resign")
    await ada.event("race_ended")
    room = await room_of(ada, code)
    series, leader = room["series"], room["series_table"][0]
    assert (series["played"], leader["player"]["name"], leader["points"]) == (2, "Bobbington", 3)
    await bob.ask("delete_player")
    await bob.ask("ping")
    assert "Bobbington" not in await world.export(tmp_path / "backup")


async def test_a_bot_is_host_only_while_no_person_is_here(world):
    code, ada = await world.lobby("Ada")
    bot = await world.player("Bot", bot=True)
    await bot.ask("join", code=code)
    await ada.close()
    await bot.event("room", lambda event: event["room"]["seats"][0]["away_since"])
    world.clock.advance(31)
    await bot.event("room", lambda event: event["room"]["host"] == bot.id)
    bob = await world.player("Bob")
    assert (await bob.ask("join", code=code))["room"]["host"] == bob.id


async def test_results_tell_the_hosts_ending_from_the_clocks(one_world):
    code, ada, bob = await one_world.race("Ada", "Bob")
    await bob.ask("resign")
    await ada.ask("end_race")
    assert [row.get("cut_short") for row in (await ada.event("race_ended"))["standings"]] == [True, None]
    await one_world.jobs_done()
    lasting = await bob.ask("race", code=code, race=1)
    assert [row.get("cut_short") for row in lasting["standings"]] == [True, None]
    await deal(ada)
    one_world.clock.advance(1800)
    assert [row.get("cut_short") for row in (await ada.event("race_ended"))["standings"]] == [None, None]
