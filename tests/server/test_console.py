"""The operator's console, and bans that hold."""

import json

from tests.support.clubs import give_up, schedule
from tests.support.wire import eventually
from tests.support.world import KNOWN_DEAL, deal


async def staff(world, role, name=None):
    wire = await world.player(name)
    await world.node.site.actions.take(None, role, wire.id)
    return wire


async def status_when(operator, condition):
    async def status():
        found = await operator.ask("status")
        return condition(found) and found

    return await eventually(status)


async def test_status_counts_every_node_and_who_came_back(world, tmp_path):
    olga = await staff(world, "appoint_operator", "Olga")
    _, ada, bob = await world.race("Ada", "Bob")
    await status_when(olga, lambda status: (status["online"], status["playing"]) == (3, 2))
    for each in (ada, bob):
        await give_up(each)
    await world.jobs_done()
    world.clock.advance(86_400)
    await ada.ask("create_room", countdown_s=0)
    await deal(ada)
    await give_up(ada)
    await world.jobs_done()
    days = [(day["players"], day["returning"], day["games"]) for day in (await olga.ask("activity"))["days"]]
    assert days == [(0, 0, 0)] * 88 + [(2, 0, 2), (1, 1, 1)]
    assert [each["name"] for each in (await olga.ask("status"))["health"] if not each["well"]] == ["backup"]
    await world.export(tmp_path / "backup")
    printed = json.loads(await world.operate("status", "--json"))
    assert (printed["players_today"], printed["games_today"], len(printed["nodes"])) == (
        1,
        1,
        len(world.nodes),
    )
    assert all(each["well"] for each in printed["health"])


async def test_a_search_follows_names_whatever_their_case_and_accents(world, make_world, tmp_path):
    olga = await staff(world, "appoint_operator", "Olga")
    zoe, _, gone = [await world.player(name) for name in ("ZOË Weiß", "100% Łoś", "Zoe Two")]
    await gone.ask("delete_player")

    async def found(text, asker=olga):
        return [each["name"] for each in (await asker.ask("players", text=text))["players"]]

    assert await found("zoe weiss") == await found(f"#{zoe.id[-4:]}") == await found("oë") == ["ZOË Weiß"]
    assert await found("%") == await found("los") == ["100% Łoś"]
    assert await found(None) == ["Olga"]
    await zoe.ask("rename", name="Chloé")
    assert [each["id"] for each in json.loads(await world.operate("players", "CHLOE", "--json"))] == [zoe.id]
    assert await found("zoe") == []
    await world.export(tmp_path / "backup")
    copy = await make_world(backup=tmp_path / "backup", data_dir=tmp_path / "copy")
    assert await found("chlo", await copy.again(olga)) == ["Chloé"]


async def test_maintenance_lets_races_finish_and_holds_all_else(world):
    olga = await staff(world, "appoint_operator")
    _, ada, bob = await world.race("Ada", "Bob")
    cup = await schedule(world, olga, in_s=120)
    await olga.ask("announce", message="Back at noon")
    await olga.ask("maintenance", on=True)
    assert (await bob.event("notice"))["message"] == "Back at noon"
    await bob.event("site_changed", lambda event: event["maintenance"])
    late = await world.player()
    assert (late.welcome["announcement"], late.welcome["maintenance"]) == ("Back at noon", True)
    await late.ask("join_daily")
    for kind in ("start", "create_room", "quick_match"):
        assert await late.refusal(kind) == "maintenance"
    assert not (await status_when(olga, lambda status: status["playing"] == 2))["safe_to_stop"]
    for each in (ada, bob):
        await give_up(each)
    await status_when(olga, lambda status: status["safe_to_stop"])
    assert await ada.refusal("start") == "maintenance"
    world.clock.advance(70)
    await world.jobs_done()
    opens_at = (await olga.ask("tournament", tournament=cup))["tournament"]["timetable"][0]["opens_at"]
    assert opens_at > world.clock.now() + 100_000
    await olga.ask("maintenance", on=False)
    await deal(ada, bob)
    log = {each["name"] for each in (await olga.ask("moderation", list="log"))["log"]}
    assert log == {"appoint_operator", "announce", "maintenance_on", "maintenance_off"}


async def test_a_new_guest_is_heard_by_friends_but_not_by_strangers_until_they_have_played(
    make_world, store_settings
):
    world = await make_world(**store_settings, trust_new_guests=False)
    code, new, friend = await world.lobby("New", "Friend", **KNOWN_DEAL)
    assert new.welcome["newcomer"]
    await new.ask("chat", text="Among friends")
    await friend.event("chat")
    await new.ask("list_room", name="Come in")
    await new.ask("create_club", name="Come in", open=True)
    await new.ask("chat", text="Among strangers")
    await new.event("chat", lambda event: event["text"] == "Among strangers")
    stranger = await world.player()

    async def shown():
        chat = (await stranger.ask("join", code=code, spectate=True))["chat"]
        return (
            len(chat),
            len((await stranger.ask("live"))["open_rooms"]),
            len((await stranger.ask("clubs"))["open"]),
        )

    assert await shown() == (0, 0, 0)
    await deal(new, friend)
    await world.win(new)
    await give_up(friend)
    assert not (await new.event("player_changed"))["newcomer"]
    assert (await world.again(friend)).welcome["newcomer"]
    await new.ask("chat", text="Hello")

    async def all_is_shown():
        return await shown() == (1, 1, 1)

    await eventually(all_is_shown)


async def test_moderators_see_who_comes_after_a_ban_and_can_pause_new_guests(one_world, tmp_path):
    world = one_world
    moderator, pest = await staff(world, "appoint"), await world.player("Pest")
    await moderator.ask("moderate", action="ban", target=pest.id, for_s=3600)
    again = await world.player("Angel")
    (arrival,) = (await moderator.ask("moderation", list="arrivals"))["arrivals"]
    assert (arrival["player"]["id"], arrival["banned"]["id"]) == (again.id, pest.id)
    backup = await world.export(tmp_path / "all")
    assert not any(kind in backup for kind in ("came_from", "banned_from", "hash_key"))
    await moderator.ask("pause_guests", for_s=60)
    assert await (await world.connect()).refusal("hello", protocol=1) == "members_only"
    await world.again(again)
    await world.player(invite=(await world.node.services.door.invite(1, 1000, None)).code)
    world.clock.advance(61)
    await world.player()


async def test_a_name_that_comes_back_is_reported_again_and_a_late_reset_spares_the_new_one(one_world):
    world = one_world
    moderator, ada, pest = await staff(world, "appoint"), await world.player(), await world.player("Rude")

    async def reports():
        return (await moderator.ask("moderation"))["reports"]

    await ada.ask("report", player=pest.id)
    await pest.close()
    await eventually(lambda: pest.id not in world.node.services.directory.player_ids())
    await moderator.ask("moderate", action="reset_name", target=pest.id)
    (report,) = await reports()
    assert (report["done"][0]["name"], report["name_now"][:5]) == ("reset_name", "Guest")
    await moderator.ask("moderate", action="close_report", target=report["report"])

    pest = await world.again(pest)
    assert "reset your name" in (await pest.event("notice"))["message"]
    await pest.ask("rename", name="Rude")
    await ada.ask("report", player=pest.id)
    assert len(await reports()) == 1
    await pest.ask("rename", name="Kind")
    for fields in ({}, {"shown_name": "Rude"}):
        assert (
            await moderator.refusal("moderate", action="reset_name", target=pest.id, **fields)
            == "not_allowed"
        )
    assert not (await world.node.services.players.read(pest.id)).untold


async def test_the_operator_outranks_moderators(one_world):
    world = one_world
    olga, moderator, ada = await staff(world, "appoint_operator"), await world.player(), await world.player()
    await ada.ask("report", player=moderator.id)
    await olga.ask("appoint", player=moderator.id)
    await olga.ask("report", player=ada.id)
    theirs = await moderator.ask("moderation")
    assert ([each["player"]["id"] for each in theirs["reports"]], theirs["totals"]["reports"]) == (
        [ada.id],
        1,
    )
    report = (await olga.ask("moderation"))["reports"][0]
    assert report["reporter"]["id"] == ada.id
    await olga.ask("moderate", action="close_report", target=report["report"])
    await olga.ask("moderate", action="ban", target=ada.id, for_s=60)
    (ban,) = (await olga.ask("player_file", player=ada.id))["actions"]
    assert await moderator.refusal("undo_action", action=ban["action"]) == "not_allowed"
    assert await olga.refusal("appoint", player=olga.id, moderator=False) == "not_allowed"
    await olga.ask("undo_action", action=ban["action"])


async def test_a_moderator_sees_the_timing_of_a_secret_run_and_no_card(one_world):
    moderator, ada = await staff(one_world, "appoint"), await one_world.player()
    await ada.ask("join_daily")
    await ada.ask("start")
    for seconds in (2, 3):
        one_world.clock.advance(seconds)
        game = (await ada.ask("move", move="draw"))["game"]
    await ada.ask("resign")
    timing = await moderator.ask("run", game=game["id"])
    assert (timing["gaps_ms"], timing["run"]["has_replay"]) == ([2000, 3000], False)
