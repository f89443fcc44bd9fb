"""Which games count, what they do to ratings, and how that is put right."""

import json

import pytest

from klondike_server.app import formats
from klondike_server.players import keys as player_keys
from klondike_server.runtime.keys import KeyKind, by_id
from klondike_server.store import ops
from tests.support.providers import SOME_PROVIDER
from tests.support.world import KNOWN_DEAL, deal, rows


async def ratings(world, wire):
    await world.jobs_done()
    return dict(rows(await wire.ask("leaderboard", board="rating"), "rating"))


async def play_until(world, wire, steps):
    """Play until that many cards are turned over or sent up."""
    for move in await world.winning_line(wire):
        world.clock.advance(1)
        board = (await wire.ask("move", move=move))["game"]["board"]
        if sum(board["foundations"].values()) + 21 - sum(each["down"] for each in board["tableau"]) >= steps:
            return


async def room_of(wire, code):
    return (await wire.ask("join", code=code))["room"]


@pytest.mark.parametrize("steps", [0, 3])
async def test_a_race_that_nobody_really_raced_moves_no_rating_and_says_so(world, steps):
    code, ada, bob = await world.race("Ada", "Bob")
    if steps:
        await play_until(world, ada, steps)
    for wire in (ada, bob):
        await wire.ask("resign")
    await ada.event("race_ended")
    assert await ratings(world, ada) == {}
    room = await room_of(ada, code)
    assert (room["ranked"], room["settings"]["ranked"]) == (False, True) and "nobody won" in room[
        "ranked_note"
    ]


async def test_walking_away_from_a_deal_is_no_escape_but_never_turning_up_is_no_loss(world):
    code, ada, leaver, peeker, absent = await world.lobby("Ada", "Leaver", "Peeker", "Absent")
    for wire in (peeker, absent):
        await wire.ask("step_out")
    await ada.event("room", lambda event: sum(away for _, away in rows(event, "away")) == 2)
    await deal(ada, leaver)
    await peeker.ask("join", code=code)
    await peeker.close()
    await leaver.ask("leave")
    await world.win(ada)
    world.clock.advance(300)
    await ada.event("race_ended")
    found = await ratings(world, ada)
    assert (
        found.keys() == {"Ada", "Leaver", "Peeker"}
        and found["Ada"] > 1000 > found["Leaver"] == found["Peeker"]
    )


async def test_a_losing_host_cannot_end_the_result_away(world):
    code, host, bob = await world.race("Host", "Bob")
    await world.win(bob)
    await host.ask("end_race")
    shown = await bob.event("room", lambda event: "rating_change" in event["standings"][0])
    assert (rows(shown, "rating_change"), shown["room"]["ranked"]) == ([("Bob", 25), ("Host", -25)], True)
    assert await ratings(world, bob) == {"Bob": 1025, "Host": 975}
    profile = await bob.ask("profile")
    assert (profile["recent"][0]["rating_change"], profile["draws"][0]["provisional"]) == (25, True)

    await deal(host, bob)
    await play_until(world, bob, 10)
    await host.ask("end_race")
    await bob.event("race_ended", lambda event: event["race"] == 2)
    await world.jobs_done()
    steps = (await host.ask("rating_history", player=bob.id))["steps"]
    assert [step["rating"] for step in steps] == [1025, 1038]
    assert (await room_of(bob, code))["ranked"]


async def test_a_removal_leaves_the_race_rated_for_the_rest(world):
    code, host, bob, troll = await world.race("Host", "Bob", "Troll")
    await host.ask("remove_player", player=troll.id)
    await troll.event("removed")
    await world.win(bob)
    await host.ask("resign")
    await host.event("race_ended")
    assert await ratings(world, bob) == {"Bob": 1025, "Host": 975}
    assert (await room_of(bob, code))["ranked"]


@pytest.mark.parametrize("takes_hint", [False, True])
async def test_a_default_solo_game_is_ranked_until_its_first_hint(world, takes_hint):
    code, ada = await world.race("Ada", max_players=1)
    assert (await room_of(ada, code))["ranked_note"] == "Ranked until the first hint."
    if takes_hint:
        await ada.ask("hint")
        await ada.event("room", lambda event: not event["room"]["ranked"])
        await world.restart()
        ada = await world.again(ada)
        assert [game["ranked"] for game in ada.welcome["games"]] == [False]
        await ada.ask("join", code=code)
    await world.win(ada)
    await world.jobs_done()
    assert (await ada.ask("leaderboard", board="fastest"))["total"] == (not takes_hint)
    (game,) = (await ada.ask("profile"))["recent"]
    assert game["ranked_note"] == ("Unranked: a hint was taken." if takes_hint else "Ranked.")
    await ada.ask("new_deal")
    assert (await room_of(ada, code))["ranked"]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"open_boards": True}, "spectators"),
        ({"hints": True}, "hints"),
        ({"rules": {"undo": False}}, "undo"),
        (KNOWN_DEAL, "known beforehand"),
        ({"max_players": 1, "difficulty": "easy"}, "easy"),
    ],
    ids=str,
)
async def test_every_view_says_why_a_game_does_not_count(one_world, settings, reason):
    code, ada = await one_world.lobby("Ada", **settings)
    views = [lobby := await room_of(ada, code), lobby["settings"]]
    await deal(ada)
    views += await room_of(ada, code), *(await ada.ask("games"))["games"]
    await ada.play(["draw"])
    await ada.ask("resign")
    await ada.event("race_ended")
    await one_world.jobs_done()
    views += *(await ada.ask("profile"))["recent"], await ada.ask("replay", game=ada.game["id"])
    assert [(view["ranked"], reason in view["ranked_note"]) for view in views] == [(False, True)] * 6


@pytest.mark.parametrize("struck_during_the_race", [False, True])
async def test_a_strike_puts_everything_right_and_can_be_undone(world, struck_during_the_race):
    code, cheat, ada, bob = await world.race("Cheat", "Ada", "Bob", series=3)
    game = (await world.win(cheat))["id"]
    if struck_during_the_race:
        await world.rule_on(game, struck=True)
        assert rows(await bob.ask("join", code=code), "place")[-1] == ("Cheat", 3)
    honest = (await world.win(ada))["id"]
    await bob.ask("resign")
    await ada.event("race_ended")
    await world.jobs_done()

    async def state():
        standings = rows(await ada.ask("join", code=code), "points")
        fastest, profile = (
            await ada.ask("leaderboard", board="fastest"),
            await ada.ask("profile", player=cheat.id),
        )
        place = (await ada.ask("replay", game=honest))["result"]["place"]
        return await ratings(world, ada), standings, rows(fastest), profile["wins"], place

    await world.rule_on(game, struck=True)
    struck = await state()
    assert struck == ({"Ada": 1025, "Bob": 975}, [("Ada", 3), ("Bob", 1), ("Cheat", 0)], [("Ada",)], 0, 1)
    assert (await cheat.ask("profile"))["draws"][0]["rating"] is None
    await world.rule_on(game, struck=False)
    points = [("Cheat", 3), ("Ada", 2), ("Bob", 0)]
    assert await state() == ({"Cheat": 1050, "Ada": 1000, "Bob": 950}, points, [("Cheat",), ("Ada",)], 1, 2)

    await deal(cheat, ada, bob)  # and in the middle of the series' next deal
    await world.rule_on(game, struck=True)
    assert dict((await state())[1]) == dict(struck[1])
    await cheat.ask("delete_player")
    await world.rule_on(honest, struck=False)
    assert await ratings(world, ada) == struck[0]


async def test_a_held_win_takes_nobodys_points_until_it_is_released(world):
    _, fast, bob = await world.race("Fast", "Bob")
    game = await world.win(fast, 5)
    await bob.ask("resign")
    await bob.event("race_ended")
    assert await ratings(world, bob) == {}
    await world.rule_on(game["id"], held=None)
    assert await ratings(world, bob) == {"Fast": 1025, "Bob": 975}
    assert rows(await bob.ask("leaderboard", board="fastest")) == [("Fast",)]
    world.clock.advance(40 * 86_400)
    await world.node.site.records.results.drop_old_replays()
    assert (await bob.ask("replay", game=game["id"]))["ranked"]


async def test_a_held_daily_win_is_ranked_nowhere_until_it_is_released(world):
    fast, ada = await world.player("Fast"), await world.player("Ada", await world.far_node())
    for wire, seconds in ((fast, 5), (ada, 90)):
        await wire.ask("join_daily")
        await wire.ask("start")
        wire.game = await world.win(wire, seconds)
    await fast.event("standings", lambda event: rows(event, "status") == [("Ada", "won")])
    assert (await ada.event("player_finished"))["player"]["name"] == "Ada"
    own, other = await fast.ask("daily"), await ada.ask("daily")
    assert (own["attempt"]["place"], other["attempt"]["place"], own["ranked"], own["streak"]) == (
        2,
        1,
        False,
        0,
    )
    assert "(awaiting review)" in own["share"]

    await world.rule_on(fast.game["id"], held=None)
    await ada.event("standings", lambda event: rows(event, "status") == [("Fast", "won"), ("Ada", "won")])
    own = await fast.ask("daily")
    assert (own["attempt"]["place"], own["streak"], "review" in own["share"]) == (1, 1, False)


async def test_reserved_boards_list_whoever_signs_in_with_what_they_did_before(make_world, store_settings):
    world = await make_world(**store_settings)
    _, ada, guest = await world.race("Ada", "Guest")
    for wire in (guest, ada):
        await world.win(wire)
    await world.jobs_done()
    await world.restart(**SOME_PROVIDER, boards_need_sign_in=True)
    ada, guest = await world.again(ada), await world.again(guest)
    page = await guest.ask("leaderboard", board="fastest")
    assert (page["total"], page["you"], page["signed_in_only"]) == (0, None, True)
    await world.mark_signed_in(ada)
    for board in ("fastest", "fastest_week", "rating"):
        assert rows(await guest.ask("leaderboard", board=board), "place") == [("Ada", 1)]
    for wire in (guest, ada):
        await wire.ask("join_daily")
        await wire.ask("start")
        await world.win(wire)
    await ada.event("standings", lambda event: rows(event, "status") == [("Ada", "won")])


@pytest.mark.parametrize(("was_worked_out", "rating"), [(False, 1025), (True, 1080)])
async def test_a_race_that_the_release_had_not_finished_rating_is_rated(world, was_worked_out, rating):
    ada, bob = await world.player("Ada"), await world.player("Bob")
    changes = {ada.id: [2, 1], bob.id: [-2, 1]} if was_worked_out else None
    contest = {"draw": 1, "bots": False, "places": {ada.id: 1, bob.id: 2}, "changes": changes}
    store = world.node.store
    for player in (ada, bob):
        old = json.loads(await store.get(player_keys.player(player.id))) | {
            "games": 0,
            "wins": 0,
            "skills": {},
        }
        await store.commit([ops.amend(player_keys.player(player.id), json.dumps(old).encode())])
    await store.commit([ops.put(KeyKind("contest", by_id)(ada.id), json.dumps(contest).encode())])
    await formats.note_format(store, 2)
    await formats.upgrade(world.node.services)
    assert await ratings(world, ada) == {"Ada": rating, "Bob": 2000 - rating}
