from klondike_server.records.leaderboards import Leaderboards
from klondike_server.store import StoreUnavailableError
from tests.support.world import rows


async def attempt_daily(world, name):
    player = await world.player(name)
    for kind in ("join_daily", "start", "resign"):
        await player.ask(kind)
    await world.jobs_done()
    return player


async def test_a_change_reads_one_row_however_many_pages_are_watched(world, monkeypatch):
    players = [await attempt_daily(world, f"Player {number}") for number in range(6)]
    for offset, player in enumerate(players):
        await player.ask("leaderboard", board="daily", offset=offset, limit=2, watch=True)
    read, true_rows = [], Leaderboards._rows
    monkeypatch.setattr(
        Leaderboards, "_rows", lambda *arguments: read.extend(arguments[2]) or true_rows(*arguments)
    )
    await players[2].ask("rename", name="Renamed")
    pushed = [await player.event("leaderboard") for player in players]
    assert set(read) == {players[2].id}
    for offset, (player, event) in enumerate(zip(players, pushed, strict=True)):
        asked = await player.ask("leaderboard", board="daily", offset=offset, limit=2)
        assert {**event, "id": asked["id"]} == asked and {row["place"] for row in event["entries"]} == {1}


async def test_a_push_that_fails_is_made_again(one_world, monkeypatch):
    watcher = await one_world.player()
    await watcher.ask("leaderboard", board="daily", watch=True)
    failures, true_page = [StoreUnavailableError("out")], Leaderboards.page

    async def page(*arguments):
        entries = await true_page(*arguments)
        if entries and failures:
            raise failures.pop()
        return entries

    monkeypatch.setattr(Leaderboards, "page", page)
    await attempt_daily(one_world, "Ada")
    assert rows(await watcher.event("leaderboard")) == [("Ada",)] and not failures
