"""Results that copies would get wrong."""

import asyncio
import json
from datetime import timedelta

import pytest

from klondike_server.app import backup
from klondike_server.store import StoreUnavailableError
from tests.support.commands import klondike
from tests.support.http import get
from tests.support.world import KNOWN_DEAL, deal, rows


async def solo_win(world, wire, seconds):
    await wire.ask("create_room", max_players=1, countdown_s=0)
    await deal(wire)
    game = await world.win(wire, seconds)
    await world.jobs_done()
    return game["id"]


@pytest.mark.parametrize("in_room", [False, True])
async def test_a_cheat_who_is_struck_and_then_deleted_does_not_lead_again(world, in_room):
    code, cheat, ada = await world.race("Cheat", "Ada")
    game = (await world.win(cheat))["id"]
    await world.win(ada)
    await world.jobs_done()
    await world.node.site.actions.take(None, "strike", game)
    await cheat.ask("delete_player")
    await world.jobs_done()
    shown = await (ada.ask("join", code=code) if in_room else ada.ask("race", code=code, race=1))
    assert rows(shown, "place") == [("Ada", 1), ("Former player", 2)]


async def test_a_past_weeks_board_stays(world):
    ada, day = await world.player("Ada"), world.node.services.calendar.today()
    await solo_win(world, ada, 60)
    world.clock.advance(timedelta(days=400).total_seconds())
    await world.jobs_done()
    board = await ada.ask("leaderboard", board="fastest_week", date=str(day))
    assert rows(board, "time_ms") == [("Ada", 60_000)]


async def test_a_released_win_is_one_game_of_a_history(world):
    ada = await world.player("Ada")
    await world.node.site.actions.take(None, "release", await solo_win(world, ada, 3))
    history = await ada.ask("history")
    assert (history["total"], [game["ranked"] for game in history["games"]]) == (1, [True])


@pytest.mark.parametrize("target", ["sqlite", "sqlite and postgresql", "redis and sqlite"])
async def test_a_backup_is_true_though_races_end_while_it_is_written(
    make_world, tmp_path, monkeypatch, redis_url, postgres_url, target
):
    world = await make_world(data_dir=tmp_path / "source")
    _, ada, bob = await world.race("Ada", "Bob")

    async def end_race(winner, loser):
        await world.win(winner)
        await loser.ask("resign")
        await world.jobs_done()

    await end_race(ada, bob)
    await deal(ada, bob)
    entries = backup._entries

    async def entries_after_more_races(*arguments):
        await end_race(bob, ada)
        await deal(ada, bob)
        await end_race(ada, bob)
        async for entry in entries(*arguments):
            yield entry

    monkeypatch.setattr(backup, "_entries", entries_after_more_races)
    await world.export(tmp_path / "backup")
    stores = {"data_dir": tmp_path / "target"}
    stores |= {"redis": redis_url} if "redis" in target else {}
    stores |= {"database": postgres_url} if "postgresql" in target else {}
    copy = await make_world(**stores, backup=tmp_path / "backup", now=world.clock.now())
    await copy.jobs_done()
    for wire in (ada, bob):
        kept, restored = await wire.ask("profile"), await (await copy.again(wire)).ask("profile")
        assert kept["draws"][0]["races"] == 3 and restored | {"id": kept["id"]} == kept


async def test_no_result_is_shown_until_the_replicas_have_it(one_world, monkeypatch):
    code, ada, bob = await one_world.race("Ada", "Bob")
    await one_world.win(ada)

    async def unconfirmed(partition):
        raise StoreUnavailableError("no replica answers")

    with monkeypatch.context() as patch:
        patch.setattr(one_world.node.store, "confirm", unconfirmed)
        cy = await one_world.player("Cy")
        assert await cy.refusal("join", code=code, spectate=True) == "unavailable"
        assert await cy.refusal("replay", game=ada.game["id"]) == "unavailable"
    assert rows(await cy.ask("join", code=code, spectate=True), "status")[0] == ("Ada", "won")
    await bob.ask("resign")


async def test_every_revealed_replay_can_be_downloaded_and_verified(world, tmp_path):
    ada = await world.player("Ada")
    games = [await solo_win(world, ada, seconds) for seconds in (60, 70)]
    for kind in ("join_daily", "start", "resign"):
        await ada.ask(kind)
    await world.jobs_done()
    status, _, body = await get(world, f"/api/v1/players/{ada.id}/games.ndjson")
    assert (status, [json.loads(line)["game"] for line in body.splitlines()]) == (200, games[::-1])
    (file := tmp_path / "replay.json").write_bytes(body.splitlines()[0])
    await klondike("verify", file)


async def test_the_api_gives_par_and_the_held_mark(one_world):
    ada = await one_world.player("Ada")
    await solo_win(one_world, ada, 3)
    (_, _, games), (status, _, par) = await asyncio.gather(
        get(one_world, f"/api/v1/players/{ada.id}/games"),
        get(one_world, f"/api/v1/par?seed={KNOWN_DEAL['seed']}"),
    )
    assert json.loads(games)["games"][0]["held"]
    assert (status, json.loads(par)["type"]) == (200, "par") and len(json.loads(par)["line"]) > 20
