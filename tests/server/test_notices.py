"""Reaching all of a player's connections, wherever they are."""

import pytest

from klondike_server.play.directory import _Partition
from klondike_server.players import keys, notices
from klondike_server.store import ops
from tests.support.world import rows


async def everywhere(world):
    ada = await world.player("Ada")
    return ada, await world.again(ada), await world.again(ada, await world.far_node())


async def close_code(wire):
    await wire.reader
    return wire.websocket.close_code


async def test_the_operator_notifies_each_connection_of_one_player_once(world):
    connections, bob = await everywhere(world), await world.player("Bob")
    for text in ("<b>Hello</b>", "Again"):
        await world.operate("notify", connections[0].id, text)
    for wire in connections:
        await wire.event("notice", lambda event: event["message"] == "Again")
        assert wire.events == [{"type": "notice", "message": "<b>Hello</b>"}]
    latecomer = await world.again(connections[0])
    await world.node.services.directory.poll()
    await latecomer.ask("ping")
    assert bob.events == latecomer.events == []


async def test_the_operator_disconnects_a_player_who_may_then_return(world):
    connections = await everywhere(world)
    await world.operate("disconnect", connections[0].id)
    assert [await close_code(wire) for wire in connections] == [4000] * 3
    await (await world.again(connections[0])).ask("profile")


async def test_a_deletion_signs_out_every_other_connection(world):
    first, *others = await everywhere(world)
    await first.ask("delete_player")
    for wire in others:
        assert ((await wire.event("signed_out"))["reason"], await close_code(wire)) == ("deleted", 4001)
    await first.hello("Someone else")


async def test_a_room_hears_of_what_the_operator_did_to_it(world):
    _, ada, bob = await world.race("Ada", "Bob")
    await world.operate("remove-player", bob.id)
    await ada.event("standings", lambda event: "resigned" in [row[1] for row in rows(event, "status")])


@pytest.fixture
def deaf(monkeypatch):
    monkeypatch.setattr(_Partition, "hear", lambda self, news: None)
    monkeypatch.setattr(_Partition, "missed_news", lambda self: None)


async def test_a_notice_that_was_not_heard_is_found_by_the_next_heartbeat(world, deaf):
    _, ada = await world.race("Ada")
    await world.node.services.players.delete(ada.id)
    assert await close_code(ada) == 4001


async def test_a_notice_that_was_crowded_out_still_ends_a_void_token(make_world, store_settings, deaf):
    world = await make_world(**store_settings, heartbeat_s=60)
    ada, services = await world.player("Ada"), world.node.services
    await services.players.delete(ada.id)
    for _ in range(notices.KEPT):
        await services.store.commit(notices.notify(ada.id[:2] + "0" * 18))
    await services.directory.poll()
    assert await close_code(ada) == 4001


async def test_with_no_notice_at_all_the_next_request_is_the_last(world):
    code, ada, bob = await world.lobby("Ada", "Bob")
    await world.node.store.commit([ops.delete(keys.player(bob.id))])
    await bob.send("chat", text="from beyond")
    assert await close_code(bob) == 4001
    assert (await ada.ask("join", code=code))["chat"] == []
