"""Tournaments, from their scheduling to a final table."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from klondike_engine import commitment
from klondike_server.games.progress import Progress
from klondike_server.players.player import Player
from klondike_server.runtime.clock import DAY
from klondike_server.tournaments import keys, limits
from klondike_server.tournaments.scheduler import LATECOMERS_MS
from klondike_server.tournaments.table import Table, score_deal
from klondike_server.tournaments.terms import Terms
from tests.support.clock import instant
from tests.support.clubs import found_club, give_up, open_deal, page_when, points, schedule


def is_finished(page):
    return page["tournament"]["phase"] == "finished"


def table_of(deals, counted=20, disqualified=()):
    """Each deal gives each player's seconds, or minus the cards that they sent up."""

    def sort_key(result):
        return result * 1000 if result > 0 else Progress(foundation=-result).sort_key

    played = [
        sorted((sort_key(result), name, f"game{n}") for name, result in deal.items())
        for n, deal in enumerate(deals)
    ]
    table = Table(
        [score_deal(each, disqualified) for each in played], set().union(*deals), counted, disqualified, {}
    )
    return [table.view(Player(name, name)) for name in table.rows]


def test_points_go_by_place_and_ties_by_wins_then_time_then_cards():
    def order(*deals, **options):
        return [(row["player"]["name"], row["place"], row["points"]) for row in table_of(deals, **options)]

    assert order({"a": 60, "b": -10, "c": -10, "d": 0}) == [
        ("a", 1, 4),
        ("b", 2, 3),
        ("c", 2, 3),
        ("d", 4, 1),
    ]
    assert order({"a": 60, "b": 70}, {"a": -5, "b": 90}) == [("b", 1, 3), ("a", 2, 3)]
    assert order({"a": 60, "b": 70}, {"a": 95, "b": 90}) == [("a", 1, 3), ("b", 2, 3)]
    assert order({"a": -9, "b": -8}, {"a": -1, "b": -7}) == [("b", 1, 3), ("a", 2, 3)]
    deals = {"a": 60, "b": 70, "c": 80}, {"b": 70, "c": 80}, {"a": 60, "b": 70, "c": 80}
    assert order(*deals, counted=2) == [("a", 1, 6), ("b", 2, 4), ("c", 3, 2)]
    assert [each["dropped"] for each in table_of(deals, counted=2)[1]["results"]].count(True) == 1
    assert order(*deals, disqualified={"a"}) == [("b", 1, 6), ("c", 2, 3), ("a", 3, 0)]


async def test_a_tournament_runs_by_itself_takes_latecomers_and_keeps_its_deals_secret(world):
    organiser, ada = await world.player("Organiser"), await world.player("Ada")
    bob, late = await world.player("Bob", await world.far_node()), await world.player("Late")
    cup = await schedule(world, organiser, ada, bob, deals=2, time_limit_s=300)
    before = (await organiser.ask("tournament", tournament=cup, watch=True))["tournament"]
    seeds = [each["seed"] for each in json.loads(await world.node.store.get(keys.tournament(cup)))["rounds"]]
    assert [each["commitment"] for each in before["timetable"]] == [commitment(seed) for seed in seeds]
    assert await ada.refusal("start") == "not_allowed"

    await open_deal(world, cup, 1, ada, bob)
    assert ada.game["board"] == bob.game["board"]
    await world.win(ada, 100)
    assert await ada.refusal("replay", game=ada.game["id"]) == "wrong_phase"
    assert points(await organiser.event("tournament", lambda page: page["standings"][0]["points"]))[0] == (
        "Ada",
        1,
        1,
    )
    joined = await late.ask("join_tournament", tournament=f"http://cards.test/t/{cup.lower()}")
    assert (joined["game"]["starts_at"], (await late.event("dealt"))["game"]) == (
        ada.game["starts_at"],
        joined["game"],
    )
    await late.ask("move", move="draw")
    await world.win(bob, 50)
    everyone = organiser, ada, bob, late
    assert not any(seed in frame for seed in seeds for wire in everyone for frame in wire.frames)

    world.clock.set(before["timetable"][0]["ends_at"])
    assert await late.refusal("move", move="draw") == "wrong_phase"
    ended = await late.event("race_ended")
    assert (ended["seed"], [row["status"] for row in ended["standings"]]) == (
        seeds[0],
        ["won", "won", "timed_out"],
    )
    assert (await bob.ask("replay", game=bob.game["id"]))["result"]["place"] == 2
    assert not any(seeds[1] in frame for wire in everyone for frame in wire.frames)

    await open_deal(world, cup, 2, ada, bob, late)
    await world.win(bob, 60)
    for wire in (ada, late):
        await give_up(wire)
    final = await organiser.event("tournament", is_finished)
    assert points(final) == [("Bob", 1, 5), ("Ada", 2, 5), ("Late", 3, 3)]
    assert final["tournament"]["ends_at"] < before["ends_at"], "it ends as soon as all are done"
    assert (await late.ask("replay", game=bob.game["id"]))["seed"] == seeds[1]
    assert await organiser.refusal("join_tournament", tournament=cup) == "wrong_phase"
    await world.jobs_done()
    assert (await bob.ask("profile"))["wins"] == 2


async def test_a_deal_waits_a_little_for_an_entrant_who_is_not_there_and_the_next_moves_up(world):
    ada, absent = await world.player("Ada"), await world.player("Absent")
    cup = await schedule(world, ada, ada, absent, deals=2)
    await absent.ask("step_out")
    await open_deal(world, cup, 1, ada)
    await give_up(ada)
    await world.jobs_done()
    assert (await ada.ask("tournament", tournament=cup))["tournament"]["timetable"][0]["seed"] is None
    world.clock.advance(LATECOMERS_MS / 1000)
    first, second = (await page_when(ada, cup, lambda page: page["tournament"]["timetable"][0]["seed"]))[
        "tournament"
    ]["timetable"]
    assert second["opens_at"] == first["ends_at"] + 20_000 == world.clock.now() + 20_000
    assert (await absent.ask("join_tournament", tournament=cup))["game"] is None
    await open_deal(world, cup, 2, ada, absent)


async def test_in_ones_own_time_each_deal_is_open_in_turn_for_one_attempt(world):
    ada, bob = await world.player("Ada"), await world.player("Bob", await world.far_node())
    cup = await schedule(world, ada, ada, bob, deals=2, open_s=7 * 86_400)
    assert await ada.refusal("start") == "wrong_phase"
    world.clock.advance(60)
    await ada.ask("start")
    ada.game = (await ada.event("dealt"))["game"]
    assert ada.game["ends_at"] - ada.game["starts_at"] == 3_600_000
    await world.win(ada, 90)
    assert await ada.refusal("start") == "wrong_phase"
    world.clock.advance(7 * 86_400 - 190)
    await bob.ask("start")
    game = (await bob.event("dealt"))["game"]
    assert game["ends_at"] - game["starts_at"] == 100_000, "no attempt outlasts its deal"
    assert [each["game"] for each in (await bob.ask("games"))["games"]] == [game["id"]]
    await world.win(bob, 80)
    assert await bob.refusal("replay", game=ada.game["id"]) == "wrong_phase"
    world.clock.advance(20)
    await ada.ask("start")
    assert (await ada.event("dealt"))["race"] == 2
    await world.jobs_done()
    await bob.ask("replay", game=ada.game["id"])
    await give_up(ada)
    world.clock.advance(7 * 86_400)
    assert points(await page_when(ada, cup, is_finished)) == [("Bob", 1, 2), ("Ada", 2, 2)]


async def test_it_carries_on_when_every_node_was_down_at_a_start_or_an_end(world, make_world, tmp_path):
    ada, bob = await world.player("Ada"), await world.player("Bob")
    cup = await schedule(world, ada, ada, bob, deals=3, time_limit_s=100)

    async def down_for(seconds):
        await world.stop(world.node)
        world.clock.advance(seconds)
        await world.add_node()
        return [await world.again(wire) for wire in (ada, bob)]

    ada, bob = await down_for(70)
    for wire in (ada, bob):
        assert (await wire.ask("join", code=cup))["game"]["ends_at"] == world.clock.now() + 90_000
    await bob.ask("move", move="draw")
    await world.win(ada, 50)
    ada, bob = await down_for(200)  # the whole of the second deal
    assert (await ada.ask("join", code=cup))["race"] == 3
    await ada.ask("move", move="draw")
    await world.export(tmp_path / "backup")
    copy = await make_world(
        backup=tmp_path / "backup", data_dir=tmp_path / "copy", now=world.clock.now() + DAY
    )
    ada, bob = await down_for(86_400)
    for reader in (ada, await copy.player()):
        assert points(await page_when(reader, cup, is_finished)) == [("Ada", 1, 3), ("Bob", 2, 1)]


async def test_only_the_organiser_edits_or_cancels_and_only_before_the_start(world):
    organiser, ada = await world.player(), await world.player("Ada", await world.far_node())
    cup = await schedule(world, organiser, ada, deals=2)
    first = (await ada.ask("tournament", tournament=cup))["tournament"]
    for kind in ("edit_tournament", "cancel_tournament"):
        assert await ada.refusal(kind, tournament=cup) == "not_allowed"
    later = first["starts_at"] + 60_000
    edited = (await organiser.ask("edit_tournament", tournament=cup, starts_at=later, deals=3))["tournament"]
    assert [each["commitment"] for each in edited["timetable"][:2]] == [
        each["commitment"] for each in first["timetable"]
    ]
    await organiser.ask("edit_tournament", tournament=cup, rules={"draw": 3})
    await ada.event(
        "room", lambda event: (event["room"]["starts_at"], event["room"]["rules"]["draw"]) == (later, 3)
    )
    await ada.ask("leave")
    assert (
        (await ada.ask("tournament", tournament=cup))["total"] == (await ada.ask("tournaments"))["total"] == 0
    )
    await ada.ask("join_tournament", tournament=cup)
    await organiser.ask("cancel_tournament", tournament=cup)
    assert (await ada.event("removed"))["reason"] == "cancelled"
    assert await ada.refusal("join_tournament", tournament=cup) == "wrong_phase"
    started = await schedule(world, organiser, in_s=0)
    for kind in ("edit_tournament", "cancel_tournament"):
        assert await organiser.refusal(kind, tournament=started) == "wrong_phase"


async def test_points_follow_a_disqualification_and_a_strike_but_not_a_deletion(world, tmp_path):
    ada, bob, cy = [await world.player(name) for name in ("Adalind", "Bob", "Cy")]
    cup = await schedule(world, ada, ada, bob, cy)
    await open_deal(world, cup, 1, ada, bob, cy)
    await world.win(ada)
    await world.win(bob)
    await give_up(cy)
    whole = points(await page_when(cy, cup, is_finished))
    assert whole == [("Adalind", 1, 3), ("Bob", 2, 2), ("Cy", 3, 1)]

    async def table():
        return points(await cy.ask("tournament", tournament=cup))

    assert await bob.refusal("disqualify", tournament=cup, player=ada.id) == "not_allowed"
    await ada.ask("disqualify", tournament=cup, player=bob.id)
    assert await table() == [("Adalind", 1, 2), ("Cy", 2, 1), ("Bob", 3, 0)]
    await ada.ask("disqualify", tournament=cup, player=bob.id, disqualified=False)
    await world.jobs_done()
    actions = world.node.site.actions
    strike = await actions.take(None, "strike_all", ada.id)
    assert await table() == [("Bob", 1, 2), ("Cy", 2, 1), ("Adalind", 3, 0)]
    await actions.undo(None, strike.id)
    assert (await ada.ask("my_data", cursor="tournaments"))["items"][0]["standing"]["points"] == 3
    await ada.ask("delete_player")
    await world.jobs_done()
    assert await table() == [("Former player", 1, 3), *whole[1:]]
    assert "Adalind" not in await world.export(tmp_path / "backup")


async def test_entry_can_be_limited_and_bad_terms_are_named(one_world):
    ada, bot, now = await one_world.player(), await one_world.player(bot=True), one_world.clock.now()
    contest = await schedule(one_world, ada, bot, entry="bots")
    assert await ada.refusal("join_tournament", tournament=contest) == "not_allowed"
    for fields, cause in (
        ({"starts_at": now // 1000}, "milliseconds"),
        ({"deals": 21}, "'deals'"),
        ({"drop_worst": 1}, "dropped"),
        ({"repeat_days": 7}, "club"),
        ({"entry": "signed_in"}, "sign-in"),
        ({"timezone": "Mars/Olympus"}, "time zone"),
    ):
        reply = await ada.attempt("create_tournament", **{"name": "Cup", "starts_at": now, **fields})
        assert (reply["code"], cause in reply["message"]) == ("bad_request", True), reply
    club, owner, member = await found_club(one_world, "Owner", "Member")
    fields = {"name": "Cup", "starts_at": now + DAY, "club": club}
    assert await member.refusal("create_tournament", **fields) == "not_allowed"
    assert (
        await owner.refusal("create_tournament", **fields, open_s=86_400, deals=8, repeat_days=7)
        == "bad_request"
    )


@pytest.mark.parametrize(("limit", "code"), [("ENTRANTS", "room_full"), ("UNFINISHED", "limit_reached")])
async def test_tournaments_are_bounded(one_world, monkeypatch, limit, code):
    monkeypatch.setattr(limits, limit, 1)
    ada, bob = await one_world.player(), await one_world.player()
    cup, _ = await schedule(one_world, ada, ada), await schedule(one_world, bob)
    assert await bob.refusal("join_tournament", tournament=cup) == code


def in_paris(at):
    return f"{datetime.fromtimestamp(at / 1000, ZoneInfo('Europe/Paris')):%a %d %H:%M}"


def test_whole_days_keep_their_hour_and_an_hour_that_one_night_lacks_shifts_no_other():
    terms = Terms("Cup", 0, "Europe/Paris", open_s=86_400)
    opens = [at for at, _ in terms.timetable(instant("2027-03-27T02:30+01:00"), 3)]
    assert list(map(in_paris, opens)) == ["Sat 27 02:30", "Sun 28 03:30", "Mon 29 02:30"]


async def test_a_league_recurs_at_its_local_hour_and_adds_up_a_season(world):
    world.clock.set(instant("2027-03-19T19:00+01:00"))
    club, ada, bob = await found_club(world, "Ada", "Bob")
    start = instant("2027-03-19T20:00+01:00")
    cup = await schedule(
        world, ada, club=club, starts_at=start, repeat_days=7, timezone="Europe/Paris", season=2
    )
    starts, seasons = [], []
    for entrants in ((ada, bob), (bob,), (ada,)):
        for wire in entrants:
            await wire.ask("join_tournament", tournament=cup)
        await open_deal(world, cup, 1, *entrants)
        await world.win(entrants[0])
        for wire in entrants[1:]:
            await give_up(wire)
        ended = (await page_when(ada, cup, lambda page: is_finished(page) and page["tournament"]["next"]))[
            "tournament"
        ]
        season = await bob.ask("season", tournament=cup)
        starts.append(in_paris(ended["starts_at"]))
        seasons.append(
            (season["season"], {row["player"]["name"]: row["by_tournament"] for row in season["standings"]})
        )
        cup = ended["next"]
    assert starts == ["Fri 19 20:00", "Fri 26 20:00", "Fri 02 20:00"]
    assert seasons[1:] == [(1, {"Ada": [2, 0], "Bob": [1, 1]}), (2, {"Ada": [1]})]

    world.clock.advance(30 * 86_400)  # as if no node had run
    following = (await page_when(ada, cup, lambda page: page["tournament"]["next"]))["tournament"]["next"]
    assert (
        in_paris((await ada.ask("tournament", tournament=following))["tournament"]["starts_at"])
        == "Fri 07 20:00"
    )
    assert (await bob.ask("tournaments", club=club))["total"] == 5


async def test_a_calendar_file_holds_the_name_as_text(one_world):
    ada, name = await one_world.player(), "Cup; one, two\\ ♠ END:VEVENT"
    cup = await schedule(one_world, ada, name=name)
    (event,) = Calendar.from_ical(
        (await ada.ask("calendar", tournament=cup, site="https://cards.test/"))["text"]
    ).events
    assert (event["summary"], event["url"]) == (name, f"https://cards.test/t/{cup}")
    assert (event.start.isoformat(), event.duration.seconds) == ("2027-01-06T12:01:00+00:00", 600)


async def test_a_calendar_takes_an_edit_and_a_cancellation_as_news(one_world):
    ada = await one_world.player()
    cup = await schedule(one_world, ada)

    async def sequence():
        return Calendar.from_ical((await ada.ask("calendar", tournament=cup))["text"]).events[0]["sequence"]

    assert await sequence() == 0
    await ada.ask("edit_tournament", tournament=cup, name="Saturday")
    assert await sequence() == 1
    await ada.ask("cancel_tournament", tournament=cup)
    assert await sequence() == 2


@pytest.mark.parametrize("is_dealt", [True, False])
async def test_no_deal_waits_for_a_player_who_is_disqualified(one_world, is_dealt):
    ada, bob = [await one_world.player(name) for name in ("Ada", "Bob")]
    cup = await schedule(one_world, ada, ada, bob)
    if not is_dealt:
        await bob.ask("step_out")
    await open_deal(one_world, cup, 1, ada, *[bob] * is_dealt)
    await give_up(ada)
    await ada.ask("disqualify", tournament=cup, player=bob.id)
    assert points(await page_when(ada, cup, is_finished)) == [("Ada", 1, 1), ("Bob", 2, 0)]


async def test_whoever_is_in_a_club_no_more_is_withdrawn_from_its_coming_tournaments(world):
    club, ada, bob, cy = await found_club(world, "Ada", "Bob", "Cy")
    cup = await schedule(world, ada, ada, bob, cy, club=club)
    await ada.ask("set_role", club=club, player=bob.id, role="banned")
    await cy.ask("leave_club", club=club)
    assert points(await ada.ask("tournament", tournament=cup)) == [("Ada", 1, 0)]
