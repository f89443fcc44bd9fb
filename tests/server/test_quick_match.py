"""The queue, and the races that are made from it."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klondike_engine import Rules
from klondike_server.matchmaking import keys
from klondike_server.matchmaking.computers import Computers
from klondike_server.matchmaking.limits import LONGEST_WAIT_S
from klondike_server.matchmaking.pairing import Waiter, groups
from klondike_server.races.limits import FIRST_MOVE_S
from klondike_server.store import ops
from tests.support.quick import quick_race, seated
from tests.support.wire import eventually
from tests.support.world import rows

PEOPLE = keys.queue("1", "people")


def waiters(*ratings):
    return [Waiter(rating, f"p{number}", "node", "visit", 0) for number, rating in enumerate(ratings)]


def ratings_in(found):
    return sorted(sorted(each.rating for each in group) for group in found)


def test_rivals_are_near_in_rating_at_first_and_further_as_they_wait():
    near, far = [1000, 1010, 1020, 1030, 1040], 1300
    assert groups(waiters(*near, far), 1000) == []
    assert ratings_in(groups(waiters(*near, far), 4000)) == [[*near, far]]
    assert ratings_in(groups(waiters(far, *near, 1050), 0)) == [[*near, 1050]]
    assert ratings_in(groups(waiters(500, 2000), LONGEST_WAIT_S * 1000)) == [[500, 2000]]


@given(st.lists(st.tuples(st.integers(0, 3000), st.integers(0, 9000)), max_size=40))
def test_nobody_is_in_two_groups_and_nobody_waits_too_long(entries):
    queue = [Waiter(rating, f"p{n}", "node", "visit", at) for n, (rating, at) in enumerate(entries)]
    found = groups(queue, 9000)
    matched = [each for group in found for each in group]
    assert len(matched) == len(set(matched)) and all(len(group) <= 6 for group in found)
    assert {each for each in queue if each.asked_at <= 1000} <= set(matched)
    assert groups(queue[::-1], 9000) == found


async def queue_is(world, size):
    async def has_size():
        return await world.node.store.count(PEOPLE) == size

    await eventually(has_size)


async def test_six_who_wait_on_any_node_race_at_once_with_no_host(world):
    nodes = world.node, await world.far_node()
    players = [await world.player("Ada", nodes[number % 2]) for number in range(6)]
    for player in players:
        await player.ask("quick_match")
    rooms = [await seated(player) for player in players]
    assert {(room["code"], room["host"], room["quick"], room["ranked"], room["seed"]) for room in rooms} == {
        (rooms[0]["code"], None, True, True, None)
    }
    world.clock.advance(3)
    boards = [(await player.event("dealt"))["game"]["board"] for player in players]
    assert boards == boards[:1] * 6
    assert len({name for (name,) in rows(await players[0].ask("join", code=rooms[0]["code"]))}) == 6
    for kind in ("start", "end_race", "configure"):
        assert await players[0].refusal(kind) == "not_host"
    stranger = await world.player()
    assert await stranger.refusal("join", code=rooms[0]["code"]) == "room_full"
    await stranger.ask("join", code=rooms[0]["code"], spectate=True)


async def test_bots_and_each_draw_have_queues_of_their_own_and_who_is_alone_gets_computers(world):
    ada, bob, bot = await world.player("Ada"), await world.player("Bob"), await world.player("Bot", bot=True)
    for wire, draw in ((ada, 1), (bob, 3), (bot, 1)):
        await wire.ask("quick_match", draw=draw)
    assert (await ada.event("waiting"))["others"] == 0
    world.clock.advance(LONGEST_WAIT_S)
    rooms = [await seated(wire) for wire in (ada, bob, bot)]
    assert [room["rules"]["draw"] for room in rooms] == [1, 3, 1] and rooms[0]["code"] != rooms[2]["code"]
    standings = (await ada.ask("join", code=rooms[0]["code"]))["standings"]
    assert [(row["player"]["name"], row["player"]["bot"]) for row in standings] == [
        ("Ada", False),
        *((f"{label} computer", True) for label in ("Fast", "Even", "Slow")),
    ]


async def test_computers_keep_near_the_players_own_pace(one_world):
    _, ada = await one_world.race("Ada")
    await one_world.win(ada, 120)
    await one_world.jobs_done()
    pacers = await Computers(one_world.node.services).for_player(ada.id, "42", Rules())
    times = [pacer.timeline.frames[-1][1].time_ms for pacer in pacers.values()]
    assert times[:2] == [102_000, 126_000]


async def test_who_never_moves_holds_nobody_up_and_who_finishes_races_again_at_once(world):
    ada, bob, idle = [await world.player(name) for name in ("Ada", "Bob", "Idle")]
    first = await quick_race(world, ada, bob, idle)
    await bob.ask("move", move="draw")
    await world.win(ada, 40)
    second = await quick_race(world, ada)
    assert second["code"] != first["code"]
    await idle.event("room", lambda event: event["game"] and event["game"]["status"] == "timed_out")
    await bob.ask("resign")
    ended = await bob.event("race_ended")
    assert sorted(rows(ended, "status")) == [("Ada", "won"), ("Bob", "resigned"), ("Idle", "timed_out")]
    assert world.clock.now() - first["starts_at"] < (FIRST_MOVE_S + 10) * 1000
    await world.jobs_done()
    assert (await ada.ask("profile"))["draws"][0]["races"] == 1


@pytest.mark.parametrize("how", ["leave", "step_out", "create_room", "close", "delete_player"])
async def test_any_way_out_ends_the_wait(world, how):
    ada, bob = await world.player("Ada"), await world.player("Bob")
    await ada.ask("quick_match")
    await (ada.close() if how == "close" else ada.ask(how))
    await queue_is(world, 0)
    room = await quick_race(world, bob)
    assert "Ada" not in str(await bob.ask("join", code=room["code"]))


async def test_a_second_tab_takes_over_the_wait_and_later_the_race(world):
    first = await world.player("Ada")
    second = await world.again(first, await world.far_node())
    await first.ask("quick_match", draw=3)
    await second.ask("quick_match")
    assert (await first.event("removed"))["reason"] == "replaced"
    assert await world.node.store.count(keys.queue("3", "people")) == 0
    room = await quick_race(world, second)
    await first.ask("quick_match", draw=3)
    assert (await first.event("dealt"))["game"]["id"] == second.game["id"]
    assert [game["code"] for game in (await first.ask("games"))["games"]] == [room["code"]]


@pytest.mark.parametrize("then", ["leave", "close"])
@pytest.mark.real_dealing
async def test_who_goes_while_the_room_is_being_made_is_in_one_race_at_most(one_world, then):
    world, ada, bob = one_world, await one_world.player("Ada"), await one_world.player("Bob")
    async with world.node.services.workers.deals.turns.take("someone"):
        for wire in (ada, bob):
            await wire.ask("quick_match")
        world.clock.advance(LONGEST_WAIT_S)
        await queue_is(world, 0)
        await (ada.close() if then == "close" else ada.ask(then))
    room, ada = await seated(bob), await world.again(ada)
    names = [name for (name,) in rows(await bob.ask("join", code=room["code"]))]
    if then == "leave":
        assert (ada.welcome["games"], names[:2]) == ([], ["Bob", "Fast computer"])
    else:
        await ada.ask("quick_match")
        assert (await seated(ada))["code"] == room["code"]


@pytest.mark.parametrize("how", ["leave", "step_out"])
async def test_a_cancel_in_the_countdown_costs_no_rating(one_world, how):
    ada, bob = await one_world.player("Ada"), await one_world.player("Bob")
    for wire in (ada, bob):
        await wire.ask("quick_match")
    one_world.clock.advance(LONGEST_WAIT_S)
    await asyncio.gather(seated(ada), seated(bob))
    await ada.ask(how)
    await one_world.jobs_done()
    one_world.clock.advance(3)
    await bob.event("dealt")
    await one_world.win(bob, 50)
    await one_world.jobs_done()
    profile = await ada.ask("profile")
    assert (profile["games"], profile["draws"][0]["races"]) == (0, 0)


async def test_a_dead_nodes_players_are_dropped_and_a_lost_ticket_is_filed_again(world):
    ada, ghost = await world.player("Ada"), await world.player("Ghost")
    await ghost.ask("quick_match")
    (ticket,) = await world.mirror(world.node, "QUEUE")._tickets.read([ghost.id])
    await ghost.ask("leave")
    orphan = type(ticket)(1, False, ticket.waiter._replace(node="dead"))
    await world.node.store.commit(orphan.save())
    await ada.ask("quick_match")
    await ada.event("waiting", lambda event: event["others"] == 0)
    await world.node.store.commit([ops.delete(PEOPLE), ops.delete(keys.ticket(ada.id))])
    await queue_is(world, 1)
    world.clock.advance(LONGEST_WAIT_S)
    assert "Ghost" not in str(await ada.ask("join", code=(await seated(ada))["code"]))


async def test_a_quick_race_outlives_its_node_and_a_backup(world, make_world, tmp_path):
    ada = await world.player("Ada")
    await quick_race(world, ada)
    await world.export(tmp_path / "backup")
    copy = await make_world(backup=tmp_path / "backup", data_dir=tmp_path / "copy", now=world.clock.now())
    ada = await copy.again(ada)
    await ada.ask("join", code=ada.welcome["games"][0]["code"])
    copy.clock.advance(FIRST_MOVE_S)
    assert ("Ada", "timed_out") in rows(await ada.event("race_ended"), "status")
