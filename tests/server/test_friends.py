"""Friends, challenges and the inbox."""

import json

from klondike_server.players.inbox import Item
from tests.support.clubs import give_up, schedule
from tests.support.wire import eventually
from tests.support.world import rows


async def circle(world, *names):
    """The first is a friend of each of the others, who are on a far node."""
    first = await world.player(names[0])
    others = [await world.player(name, await world.far_node()) for name in names[1:]]
    for other in others:
        await first.ask("add_friend", player=other.id)
        await other.ask("add_friend", player=first.id)
    return first, *others


async def kinds(wire):
    return [item["kind"] for item in (await wire.ask("inbox"))["items"]]


async def begin(wire, challenge):
    await wire.ask("join_challenge", challenge=challenge)
    await wire.ask("start")
    wire.game = (await wire.event("dealt"))["game"]


async def revealed(wire, challenge):
    async def page():
        found = (await wire.ask("read_challenge", challenge=challenge))["challenge"]
        return found["seed"] and found

    return await eventually(page)


async def test_presence_is_for_friends_who_want_it_shown(world):
    ada, bob = await circle(world, "Ada", "Bob")

    async def sees(online):
        return [each["online"] for each in (await ada.ask("friends"))["friends"]] == [online]

    await eventually(lambda: sees(True))
    await bob.ask("friend_settings", appear_offline=True)
    assert await sees(False)
    await bob.ask("friend_settings", appear_offline=False)
    code = (await ada.ask("create_room"))["code"]
    await ada.ask("invite_friend", player=bob.id)
    assert (await bob.ask("inbox"))["items"][0]["room"] == code
    await bob.close()
    await eventually(lambda: sees(False))


async def test_a_stranger_is_heard_once_and_learns_nothing(world):
    ada, pest = await world.player("Ada"), await world.player("Pest")
    await pest.ask("create_room")
    for _ in range(3):
        await pest.ask("remove_friend", player=ada.id)
        await pest.ask("add_friend", player=ada.id)
    assert await kinds(ada) == ["friend_request"]
    assert await pest.refusal("invite_friend", player=ada.id) == "not_allowed"
    assert await pest.refusal("challenge", players=[ada.id]) == "not_allowed"
    before = await pest.ask("friends")
    await ada.ask("block", player=pest.id)
    await pest.ask("add_friend", player=ada.id)
    assert ((await ada.ask("friends"))["requests"], await kinds(ada)) == ([], [])
    assert (await pest.ask("friends"))["asked"] == before["asked"]
    await ada.ask("friend_settings", take_requests=False)
    await (await world.player()).ask("add_friend", player=ada.id)
    assert await kinds(ada) == []


async def test_a_board_can_be_of_friends_alone(world):
    ada, bob = await circle(world, "Ada", "Bob")
    for wire in (ada, bob, await world.player("Eve")):
        await wire.ask("join_daily")
        await wire.ask("start")
        await give_up(wire)
    await world.jobs_done()
    assert sorted(rows(await ada.ask("leaderboard", board="daily", friends=True, follow="f"))) == [
        ("Ada",),
        ("Bob",),
    ]
    await bob.ask("remove_friend", player=ada.id)
    await ada.event("changed", lambda event: event["reply"]["total"] == 1)


async def test_a_later_player_races_the_earlier_and_nothing_is_revealed_until_all_have_played(world):
    ada, bob, cy = await circle(world, "Ada", "Bob", "Cy")
    made = (await ada.ask("challenge", players=[bob.id, cy.id]))["challenge"]["id"]
    assert (await bob.ask("inbox"))["items"][0]["challenge"] == made
    eve = await world.player()
    assert await eve.refusal("join_challenge", challenge=made) == "not_found"
    assert await eve.refusal("join", code=made, spectate=True) == "room_not_found"
    await begin(ada, made)
    seed = world.mirror(world.node, made).challenge.seed
    await world.win(ada, after_s=100)
    await world.jobs_done()
    world.clock.advance(2 * 86_400)
    for kind, fields in (
        ("replay", {"game": ada.game["id"]}),
        ("review", {"game": ada.game["id"]}),
        ("create_room", {"ghost": ada.game["id"]}),
    ):
        assert await bob.refusal(kind, **fields) == "wrong_phase"
    assert [
        each["result"] for each in (await bob.ask("read_challenge", challenge=made))["challenge"]["players"]
    ] == [None] * 3

    await begin(bob, made)
    await bob.event("standings", lambda event: ("Ada", "playing", 0) in rows(event, "status", "foundation"))
    world.clock.advance(101)
    await bob.event("standings", lambda event: ("Ada", "won", 52) in rows(event, "status", "foundation"))
    await give_up(bob)
    assert await bob.refusal("start") == "wrong_phase"
    await bob.ask("my_data")
    assert seed not in json.dumps([ada.frames, bob.frames, cy.frames])

    await cy.ask("decline_challenge", challenge=made)
    over = await revealed(bob, made)
    assert [each["result"] and each["result"]["place"] for each in over["players"]] == [1, 2, None]
    assert [(each["won"], each["lost"]) for each in over["records"]] == [(0, 1)]
    replay = await eve.ask("replay", game=ada.game["id"])
    assert (replay["seed"], replay["ranked"], (await kinds(ada))[0]) == (seed, False, "challenge_result")
    assert (await ada.ask("leaderboard", board="fastest"))["total"] == 0
    await world.rule_on(ada.game["id"], struck=True)
    assert (await revealed(bob, made))["records"][0]["won"] == 1


async def test_a_challenge_ends_with_its_week_or_with_the_last_who_could_play(world, make_world, tmp_path):
    ada, bob = await circle(world, "Ada", "Bob")
    slow, orphaned = [(await ada.ask("challenge", players=[bob.id]))["challenge"]["id"] for _ in range(2)]
    await begin(ada, slow)
    await world.export(tmp_path / "backup")
    copy = await make_world(backup=tmp_path / "backup", data_dir=tmp_path / "copy")
    copy.clock.advance(7 * 86_400 + 5)
    await revealed(await copy.again(ada), slow)

    await begin(ada, orphaned)
    await give_up(ada)
    await bob.ask("delete_player")
    await world.jobs_done()
    assert len((await revealed(ada, orphaned))["players"]) == 1
    assert ((await ada.ask("friends"))["friends"], await kinds(ada)) == ([], ["challenge_result"])


async def test_the_inbox_is_bounded_and_its_count_is_the_same_on_every_device(world):
    ada = await world.player("Ada")
    phone = await world.again(ada, await world.far_node())
    await schedule(world, ada, ada, in_s=30)
    await world.node.site.actions.take(None, "silence", ada.id, for_s=1)
    await world.jobs_done()
    assert sorted(await kinds(phone)) == ["decision", "tournament"]
    phone.events.clear()
    await ada.ask("mark_read")
    await phone.event("inbox_changed")
    assert (await phone.ask("inbox"))["unread"] == 0
    for number in range(60):
        await world.node.services.inboxes.deliver(ada.id, Item("challenge_result", str(number)))
    assert (await phone.ask("inbox"))["unread"] == 50
