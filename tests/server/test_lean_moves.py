"""A client that asks for lean acknowledgements can always tell the whole game."""

import json

import pytest

from klondike_client.lean import AcknowledgementReader
from klondike_engine import Rules
from klondike_protocol.shapes import Game
from klondike_server.net.frames import encoded
from tests.support.deals import SHORT_DEAL, SHORT_LINE, wander
from tests.support.world import deal


async def start(world, **settings):
    ada = await world.player("Ada", lean_moves=True, legal_moves=True)
    await ada.ask("create_room", countdown_s=0, **settings)
    await deal(ada)
    return ada


async def play_and_compare(world, ada, moves):
    """Return the replies, each of which was checked against the view that the server would have sent."""
    reader, replies = AcknowledgementReader(), []
    visitor = next(
        each for node in world.nodes for each in node.services.directory if each.player.id == ada.id
    )
    for move in moves:
        world.clock.set(world.clock.now() + 700)
        await ada.send("move", move=move)
        replies.append(await ada.reply())
        rebuilt = reader.whole(json.loads(json.dumps(replies[-1])))["game"]
        assert Game(**rebuilt) == Game.model_validate_json(encoded(visitor.game_view(), visitor.language))
    return replies


@pytest.mark.parametrize(("draw", "passes", "limit_s"), [(1, None, None), (3, 3, 600), (3, None, None)])
async def test_lean_replies_rebuild_every_game_of_a_wander(one_world, draw, passes, limit_s):
    ada = await start(one_world, seed="7", rules={"draw": draw, "passes": passes}, time_limit_s=limit_s)
    moves = [game.history[-1].text for game in wander("7", Rules(draw, passes), moves=200)]
    replies = await play_and_compare(one_world, ada, [*moves, "restart", "draw", "draw"])
    kinds = [reply["type"] for reply in replies]
    assert kinds[0] == "moved"
    assert kinds.count("moved_lean") > len(kinds) / 2


async def test_the_winning_move_is_answered_in_whole(world):
    ada = await start(world, **SHORT_DEAL)
    replies = await play_and_compare(world, ada, [*SHORT_LINE, "finish"])
    assert (replies[-1]["type"], replies[-1]["game"]["status"]) == ("moved", "won")


async def test_a_repeated_move_changes_nothing(one_world):
    ada, reader = await start(one_world), AcknowledgementReader()
    games = []
    for seq in (0, 1, 0, 1):
        await ada.send("move", move="draw", seq=seq)
        games.append(reader.whole(await ada.reply())["game"])
    assert games[1] == games[2] == games[3] != games[0]
