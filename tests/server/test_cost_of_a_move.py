"""What a move costs, counted in calls and store operations so that no clock is needed.

If a feature needs more, measure it with ``make bench-commits`` before raising a limit here.
"""

import sys
from collections import Counter

import pytest

from klondike_server.sockets.session import Session
from tests.support.deals import SHORT_DEAL, SHORT_LINE
from tests.support.world import deal

#: Calls of the project's functions, from a frame's arrival until its reply is framed. Newer Pythons make
#: fewer.
MOST_CALLS = {"whole": 94, "lean": 91}
#: That the race is open, that the game is as the node knows it, its new progress, and its log.
OPERATIONS = 4


def counting(method, calls):
    def count(frame, event, _):
        if event == "call" and frame.f_globals["__name__"].startswith("klondike_"):
            calls[frame.f_code.co_qualname] += 1

    def counted(*arguments):
        sys.setprofile(count)
        try:
            method(*arguments)
        finally:
            sys.setprofile(None)

    return counted


def noting(commit, sizes):
    return lambda parts, then: (sizes.append(len(parts)), commit(parts, then))


@pytest.mark.parametrize("kind", MOST_CALLS)
async def test_a_move_is_one_small_commit_and_few_calls(make_world, redis_url, monkeypatch, kind):
    calls, commits = Counter(), []
    for name in ("_advance", "_on_stored"):
        monkeypatch.setattr(Session, name, counting(getattr(Session, name), calls))
    world = await make_world(redis=redis_url, no_rate_limits=False)
    ada = await world.player("Ada", lean_moves=kind == "lean")
    moves = SHORT_LINE[1:21]
    for _ in range(2):  # the first game fills the caches, which other tests may have filled already
        await ada.ask("create_room", countdown_s=0, **SHORT_DEAL)
        await deal(ada)
        await ada.ask("move", move=SHORT_LINE[0])
        (game,) = (visitor.game for visitor in world.node.services.directory)
        game.committer = noting(game.committer, commits)
        calls.clear()
        commits.clear()
        for move in moves:
            await ada.send("move", move=move)
            assert (await ada.reply())["type"].startswith("moved")

    assert commits == [OPERATIONS] * len(moves)
    assert 20 < calls.total() / len(moves) <= MOST_CALLS[kind], calls.most_common()
