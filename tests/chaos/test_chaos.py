import pytest

from klondike_server.games import keys as game_keys
from klondike_server.games.stored import StoredGame
from klondike_server.players import keys as player_keys
from klondike_server.players.player import StoredPlayer
from klondike_server.runtime import documents
from klondike_server.store import ops
from tests.chaos.checker import problems_in
from tests.chaos.run import FAULTS, chaos_run


@pytest.mark.timeout(400)
async def test_a_short_run_loses_nothing_and_the_checker_can_tell(tmp_path):
    async with chaos_run(tmp_path, seed=1, players=24, faults=FAULTS) as chaos:
        assert await chaos.problems() == []

        store, history = chaos.store, chaos.history
        doubled, lost = list(history.acknowledged)[:2]
        player = (await documents.read(store, StoredGame, game_keys.game(lost))).player
        account = await documents.read(store, StoredPlayer, player_keys.player(player.id))
        account.games += 1
        account.skills["3"].races += 1
        await store.commit(account.save())
        await store.commit([ops.append(game_keys.moves(doubled), b"1,draw")])
        history.acknowledged[lost].append("draw")
        next(iter(history.standings.values()))[-1].popitem()

        problems = " ".join(await problems_in(store, history))
        for planted in (
            f"game {doubled}",
            f"game {lost}",
            "standings that differ",
            "results counted",
            "ratings applied",
        ):
            assert planted in problems
