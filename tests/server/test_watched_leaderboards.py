from klondike_server.records.leaderboards import Leaderboards
from klondike_server.store import StoreUnavailableError
from tests.support.world import rows


async def attempt_daily(world, name):
    player = await world.player(name)
    for kind in ("join_daily", "start", "resign"):
        await player.ask(kind)
    await world.jobs_done()
    return player


async def test_each_watcher_is_pushed_the_page_that_they_would_get_by_asking(world):
    players = [await attempt_daily(world, f"Player {number}") for number in range(6)]
    for offset, player in enumerate(players):
        await player.ask("leaderboard", board="daily", offset=offset, limit=2, watch=True)
    for player in players:
        await player.ask("rename", name="Renamed")
    for offset, player in enumerate(players):
        event = await player.event(
            "leaderboard",
            lambda page: {*rows(page), page["you"]["player"]["name"]} == {("Renamed",), "Renamed"},
        )
        asked = await player.ask("leaderboard", board="daily", offset=offset, limit=2)
        assert {**event, "id": asked["id"]} == asked and {row["place"] for row in event["entries"]} == {1}


async def test_a_push_that_fails_is_made_again(one_world, monkeypatch):
    watcher = await one_world.player()
    await watcher.ask("leaderboard", board="daily", watch=True)
    failures, true_page = [StoreUnavailableError("out")], Leaderboards.page

    async def page(*arguments, **options):
        found = await true_page(*arguments, **options)
        if found.rows and failures:
            raise failures.pop()
        return found

    monkeypatch.setattr(Leaderboards, "page", page)
    await attempt_daily(one_world, "Ada")
    assert rows(await watcher.event("leaderboard")) == [("Ada",)] and not failures
