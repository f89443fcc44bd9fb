"""Quick races and their surroundings, from Python and the terminal."""

import asyncio

import pytest

from klondike_client import Client
from klondike_server.matchmaking import keys
from klondike_server.matchmaking.limits import LONGEST_WAIT_S
from tests.support.terminal import Terminal
from tests.support.wire import eventually


async def queued(world, size, kind="people"):
    async def has_size():
        return await world.node.store.count(keys.queue("1", kind)) == size

    await eventually(has_size)


async def test_the_client_waits_through_a_restart_and_a_cancel_ends_the_wait(one_world):
    world, port = one_world, one_world.node.port
    async with Client(f"127.0.0.1:{port}") as client:
        await client.create_room()
        waiting = asyncio.create_task(client.quick_match())
        await queued(world, 1)
        waiting.cancel()
        with pytest.raises(asyncio.CancelledError):
            await waiting
        await queued(world, 0)

        waiting = asyncio.create_task(client.quick_match())
        await queued(world, 1)
        await world.restart(port=port)
        await eventually(lambda: any(each.mirror for each in world.node.services.directory))
        world.clock.advance(LONGEST_WAIT_S)
        assert (await waiting).quick
        world.clock.advance(3)
        assert (await client.dealt()).seq == 0


async def test_a_terminal_races_now_and_again(one_world):
    ada = await Terminal.run("race", "--server", f"127.0.0.1:{one_world.node.port}", "--name", "Ada")
    for race in (1, 2):
        ada.screen = ""
        await queued(one_world, 1)
        one_world.clock.advance(LONGEST_WAIT_S)
        await ada.shows("starts in")
        one_world.clock.advance(3)
        await ada.shows("Go!")
        ada.type("resign")
        await ada.shows(r"(?s)Slow computer \[bot\].*Type race to race again")
        ada.type(*["race"] * (race == 1))
    assert "Invite" not in await ada.end()


async def test_a_bot_queues_among_bots(one_world):
    bot = await Terminal.run(
        "bot", "--server", f"127.0.0.1:{one_world.node.port}", "--pace", "0", "--games", "1"
    )
    await queued(one_world, 1, "bots")
    one_world.clock.advance(LONGEST_WAIT_S)
    await eventually(
        lambda: any(
            each.mirror and each.mirror.origin == "race" for each in one_world.node.services.directory
        )
    )
    one_world.clock.advance(3)
    await bot.shows(r"Bot \[bot\]: (won|resigned)")
    await bot.end()


async def test_rooms_and_comments_are_listed_as_text(one_world):
    server = ("--server", f"127.0.0.1:{one_world.node.port}")
    code, host = await one_world.lobby("Host")
    await host.ask("list_room", name="Lunch")
    await host.ask("daily")
    one_world.clock.advance(86_400)
    assert f"klondike play {code}  Lunch  1 player" in await (await Terminal.run("rooms", *server)).end()
    posting = await Terminal.run("comments", "2027-01-06", "--post", "Hard one", "--name", "Ada", *server)
    await posting.shows(r"Ada \(id \w+\): Hard one")
    await posting.end()
