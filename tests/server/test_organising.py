"""Tournaments that do not go to plan."""

import asyncio

import pytest

from klondike_server.runtime.clock import DAY, HOUR
from tests.support.clubs import found_club, give_up, open_deal, page_when, points, schedule
from tests.support.wire import eventually


def has_ended(number):
    return lambda page: page["tournament"]["timetable"][number - 1]["seed"]


def is_finished(page):
    return page["tournament"]["phase"] == "finished"


async def play_deal(world, tournament, number, winner, *losers):
    await open_deal(world, tournament, number, winner, *losers)
    await world.win(winner)
    for loser in losers:
        await give_up(loser)
    return await page_when(winner, tournament, has_ended(number))


@pytest.mark.parametrize("how", ["removed", "banned", "left", "site ban", "disqualified"])
async def test_nobody_waits_for_one_who_is_put_out_during_a_deal(world, how):
    club, olga, ada, bob = await found_club(world, "Olga", "Ada", "Bob")
    cup = await schedule(world, olga, ada, bob, club=club)
    await open_deal(world, cup, 1, ada, bob)
    await bob.ask("move", move="draw")
    await give_up(ada)
    if how == "site ban":
        await world.node.site.actions.take(None, "ban", bob.id, for_s=3600)
    elif how == "disqualified":
        await olga.ask("disqualify", tournament=cup, player=bob.id)
    elif how == "left":
        await bob.ask("leave_club", club=club)
    else:
        await olga.ask("set_role", club=club, player=bob.id, role=how)
    assert (await page_when(olga, cup, is_finished))["tournament"]["entrants"] == 1


async def test_a_change_of_entry_takes_off_those_whom_it_shuts_out(world):
    olga, ada, bot = (
        await world.player("Olga"),
        await world.player("Ada"),
        await world.player("Bot", bot=True),
    )
    cup = await schedule(world, olga, ada, bot)
    assert points(await olga.ask("edit_tournament", tournament=cup, entry="bots")) == [("Bot", 1, 0)]
    assert (await ada.event("removed"))["reason"] == "ineligible"
    page = await ada.ask("tournament", tournament=cup)
    assert (page["you"], page["barred"]) == (None, "This tournament is for bots.")
    assert (await ada.ask("tournaments"))["total"] == 0


async def test_one_who_is_put_out_before_the_start_is_not_listed_and_can_be_let_back(world):
    olga, ada = await world.player("Olga"), await world.player("Ada")
    cup = await schedule(world, olga, ada)
    await olga.ask("disqualify", tournament=cup, player=ada.id)
    page = await olga.ask("tournament", tournament=cup)
    assert (points(page), page["tournament"]["entrants"], page["removed"][0]["name"]) == ([], 0, "Ada")
    assert (await ada.ask("tournament", tournament=cup))["removed"] == []
    assert await ada.refusal("join_tournament", tournament=cup) == "not_allowed"
    await olga.ask("disqualify", tournament=cup, player=ada.id, disqualified=False)
    assert points(await olga.ask("tournament", tournament=cup)) == [("Ada", 1, 0)]


async def test_the_stream_follows_a_disqualification_during_a_deal(world):
    olga, ada, bob = [await world.player(name) for name in ("Olga", "Ada", "Bob")]
    cup = await schedule(world, olga, ada, bob)
    key = (await olga.ask("stream_link", tournament=cup))["stream"]
    await open_deal(world, cup, 1, ada, bob)
    await world.win(ada)
    await bob.ask("move", move="draw")

    async def shows(*names):
        return tuple(row["name"] for row in (await olga.ask("stream", stream=key))["rows"]) == names

    await eventually(lambda: shows("Ada", "Bob"))
    await olga.ask("disqualify", tournament=cup, player=ada.id)
    assert await shows("Bob")
    await olga.ask("disqualify", tournament=cup, player=ada.id, disqualified=False)
    assert await shows("Ada", "Bob")


async def test_an_organiser_starts_pauses_voids_and_ends(world):
    olga, ada = await world.player("Olga"), await world.player("Ada")
    bob = await world.player("Bob", await world.far_node())
    cup = await schedule(world, olga, ada, bob, deals=4, in_s=9000)

    async def rule(action, **fields):
        return await olga.ask("run_tournament", tournament=cup, action=action, **fields)

    assert await olga.refusal("run_tournament", tournament=cup, action="pause") == "wrong_phase"
    await rule("start")
    assert "started deal 1 early" in (await bob.event("notice"))["message"]
    await open_deal(world, cup, 1, ada, bob)
    await rule("pause")
    await world.win(ada)
    await give_up(bob)
    page = await page_when(olga, cup, has_ended(1))
    assert page["tournament"]["paused"]
    assert page["tournament"]["timetable"][1]["opens_at"] > world.clock.now() + 6 * DAY
    world.clock.advance(3600)
    await rule("resume")
    before = await play_deal(world, cup, 2, bob, ada)
    assert [row["points"] for row in before["standings"]] == [3, 3]

    preview = await rule("void", deal=1, preview=True)
    assert points(preview) == [("Bob", 1, 2), ("Ada", 2, 1)]
    assert points(await olga.ask("tournament", tournament=cup)) == points(before)
    await rule("void", deal=1)
    assert points(await ada.ask("tournament", tournament=cup)) == points(preview)
    await rule("restore", deal=1)

    await open_deal(world, cup, 3, ada, bob)
    await ada.ask("move", move="draw")
    preview = await rule("end", preview=True)
    assert "count as far as they got" in preview["effect"]
    await rule("end")
    for player in (ada, bob):  # their time was not up
        await player.event(
            "room", lambda room: room["race"] == 3 and (room["game"] or {}).get("status") == "timed_out"
        )
    page = await page_when(olga, cup, is_finished)
    assert (points(page), page["tournament"]["deals"]) == ([("Ada", 1, 4), ("Bob", 2, 3)], 3)
    assert points(preview) == points(page)
    done = [each["action"] for each in page["tournament"]["rulings"]]
    assert done == ["start", "pause", "resume", "void", "restore", "end"]
    await bob.event(
        "room", lambda event: (event["room"]["phase"], event["room"]["next_at"]) == ("finished", None)
    )


async def test_the_table_says_which_step_broke_a_tie(world):
    olga, ada, bob = [await world.player(name) for name in ("Olga", "Ada", "Bob")]
    cup = await schedule(world, olga, ada, bob, deals=2)
    await play_deal(world, cup, 1, ada, bob)
    await open_deal(world, cup, 2, ada, bob)
    world.clock.advance(30)
    await world.win(bob)
    await give_up(ada)
    rows = (await page_when(olga, cup, is_finished))["standings"]
    assert [(row["player"]["name"], row["points"], row["tie_break"]) for row in rows] == [
        ("Ada", 3, "time"),
        ("Bob", 3, None),
    ]


async def test_scheduling_answers_before_its_deals_are_found_and_a_late_deal_keeps_its_time(
    one_world, monkeypatch
):
    world, dealer, found = one_world, one_world.node.services.dealer, asyncio.Event()
    pick, askers = dealer.pick, []

    async def slow_pick(who, rules, difficulty):
        askers.append(who)
        await found.wait()
        return await pick(who, rules, difficulty)

    monkeypatch.setattr(dealer, "pick", slow_pick)
    ada = await world.player("Ada")
    cup = await schedule(world, ada, ada, deals=2, in_s=600)
    page = await ada.ask("tournament", tournament=cup)
    assert [each["commitment"] for each in page["tournament"]["timetable"]] == [None, None]
    assert set(askers) == {None}  # which is last in the worker's queue
    world.clock.advance(900)
    found.set()
    game = (await ada.event("dealt"))["game"]
    assert game["starts_at"] == world.clock.now()


async def test_a_round_is_moved_or_skipped_alone_and_a_season_has_a_champion(world):
    club, olga, ada = await found_club(world, "Olga", "Ada")
    first = await schedule(world, olga, olga, ada, club=club, repeat_days=7, season=2)
    slot = world.clock.now() + 60_000
    edit = {"tournament": first, "only_this": True}
    assert await olga.refusal("edit_tournament", **edit, starts_at=slot + 8 * DAY) == "bad_request"
    await olga.ask("edit_tournament", **edit, starts_at=slot + HOUR)
    await play_deal(world, first, 1, ada, olga)

    async def next_of(tournament):
        return (await page_when(olga, tournament, lambda page: page["tournament"]["next"]))["tournament"]

    second = await next_of(first)
    assert second["next_at"] == slot + 7 * DAY
    await olga.ask("cancel_tournament", tournament=second["next"], only_this=True)
    skipped = await next_of(second["next"])
    assert (skipped["skipped"], skipped["next_at"]) == (True, slot + 14 * DAY)
    assert (await olga.ask("champions", club=club))["total"] == 0

    last = skipped["next"]
    for each in (olga, ada):
        await each.ask("join_tournament", tournament=last)
    await page_when(olga, last, lambda page: page["tournament"]["timetable"][0]["commitment"])
    await play_deal(world, last, 1, ada, olga)
    season = await olga.ask("season", tournament=last)
    assert (season["tournaments"], season["champion"]["points"]) == ([first, last], 4)

    async def champions():
        return [each["players"][0]["name"] for each in (await ada.ask("champions", club=club))["champions"]]

    assert await champions() == ["Ada"]
    await olga.ask("disqualify", tournament=first, player=ada.id)
    await olga.ask("disqualify", tournament=last, player=ada.id)
    assert await champions() == ["Olga"]


async def test_chat_is_for_entrants_and_is_moderated_as_a_rooms(world):
    olga, onlooker = await world.player("Olga"), await world.player("Eve")
    ada = await world.player("Ada", await world.far_node())
    cup = await schedule(world, olga, ada)
    for each in (olga, onlooker):
        await each.ask("join", code=cup, spectate=True)
    await ada.ask("chat", text="Good luck")
    line = await olga.event("chat")
    assert await onlooker.refusal("chat", text="Me too") == "not_allowed"
    assert (await onlooker.ask("join", code=cup, spectate=True))["chat"] == []
    await olga.ask("report", line=line["line"])
    await ada.ask("rename", name="Adele")
    await olga.event(
        "room", lambda event: [each["player"]["name"] for each in event.get("chat", ())] == ["Adele"]
    )
    await world.node.site.actions.take(None, "purge_chat", ada.id)
    await olga.event("room", lambda event: event.get("chat") == [])


async def test_a_notice_a_description_and_a_listing_go_with_their_authors_voice(world):
    club, olga = await found_club(world, "Olga", open=True, description="Lunchtime cards")
    cup, stranger = await schedule(world, olga, club=club, listed=True), await world.player()
    await olga.ask("tournament_notice", tournament=cup, text="Cake for the winner")

    async def shown():
        return (
            (await stranger.ask("club", club=club))["club"]["description"],
            (await stranger.ask("tournament", tournament=cup))["tournament"]["notice"],
            [each["id"] for each in (await stranger.ask("tournaments", listed=True))["tournaments"]],
        )

    assert await shown() == ("Lunchtime cards", "Cake for the winner", [cup])
    action = await world.node.site.actions.take(None, "silence", olga.id, for_s=60)
    assert await shown() == (None, None, [])
    await world.node.site.actions.undo(None, action.id)
    await olga.ask("edit_club", club=club, open=False)
    assert (await stranger.ask("tournaments", listed=True))["tournaments"] == []


async def test_clubs_meet_and_their_best_count(world):
    north, nina, ned = await found_club(world, "Nina", "Ned")
    south, sam = await found_club(world, "Sam")
    match = await schedule(world, nina, team_size=1)
    assert await ned.refusal("join_tournament", tournament=match) == "not_allowed"
    assert await nina.refusal("enter_club", tournament=match, club=south) == "not_found"
    await nina.ask("enter_club", tournament=match, club=north)
    await sam.ask("enter_club", tournament=match, club=south)
    for each in (nina, ned, sam):
        await each.ask("join_tournament", tournament=match)
    page = await play_deal(world, match, 1, sam, nina, ned)
    assert [(each["club"], each["points"], each["players"]) for each in page["teams"]] == [
        (south, 3, 1),
        (north, 2, 2),
    ]
    assert (await ned.ask("tournaments", club=north))["tournaments"][0]["id"] == match
    await sam.ask("delete_club", club=south)
    await page_when(nina, match, lambda page: [each["club"] for each in page["teams"]] == [north])


async def test_a_stream_link_works_only_while_its_maker_could_make_it(world):
    club, olga = await found_club(world, "Olga", open=True)
    cup, outsider = await schedule(world, olga, club=club), await world.player("Eve")
    theirs, own = [(await each.ask("stream_link", tournament=cup))["stream"] for each in (outsider, olga)]
    assert await outsider.refusal("revoke_stream", tournament=cup, player=olga.id) == "not_allowed"
    assert len((await olga.ask("stream_links", tournament=cup))["players"]) == 2
    await outsider.ask("stream", stream=theirs)
    await olga.ask("edit_club", club=club, open=False)
    assert await outsider.refusal("stream", stream=theirs) == "not_found"
    await outsider.ask("stream", stream=own)
    await olga.ask("revoke_stream", tournament=cup)
    assert await outsider.refusal("stream", stream=own) == "not_found"
    assert (await olga.ask("stream_link", tournament=cup))["stream"] != own
