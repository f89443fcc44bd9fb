"""Which database a site has, and play while it is out of reach."""

import json
import shutil
import signal

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from klondike_server.database import tables
from klondike_server.store import StoreSetupError
from tests.support import commands
from tests.support.clubs import give_up, open_deal, page_when, points, schedule
from tests.support.http import get
from tests.support.postgres import PostgresServer
from tests.support.wire import eventually
from tests.support.world import deal, rows


async def test_the_revisions_make_the_tables_that_the_code_declares(world):
    def read(db):
        context = MigrationContext.configure(db)
        return context.get_current_revision(), compare_metadata(context, tables.metadata)

    assert await world.node.services.database.read(read) == (tables.REVISION, [])


async def test_a_database_of_a_later_version_is_refused(world):
    await world.node.services.database.write(
        lambda db: db.execute(sa.text("UPDATE alembic_version SET version_num = 'x'"))
    )
    with pytest.raises(StoreSetupError, match="newer Klondike Race"):
        await world.restart()


def test_a_redis_elsewhere_needs_a_database_to_be_named(tmp_path):
    ended = commands.run("serve", "--redis", "redis://redis.invalid:6379", "--data-dir", tmp_path / "data")
    assert (ended.returncode, "Set --database" in ended.stderr) == (1, True)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    "url", ["mysql://user:hunter2@host/db", "hunter2", "sqlite://", "sqlite:///:memory:"]
)
def test_a_wrong_url_is_explained_and_never_repeated(url):
    ended = commands.run("serve", "--database", url)
    assert ended.stderr.startswith("--database is wrong: it must look like postgresql://")
    assert "hunter2" not in ended.stderr


async def test_two_sites_never_share_a_database(make_world, redis_url, postgres_url, tmp_path):
    for number in (0, 1):
        await make_world(redis=f"{redis_url}/{number}", data_dir=tmp_path)
    first, second = sorted(tmp_path.glob("results-*.sqlite3"))
    for other, cause in (
        ({"data_dir": tmp_path / "elsewhere"}, "results are not in"),
        ({"database": postgres_url}, "is empty, but this site's results are in another"),
    ):
        with pytest.raises(StoreSetupError, match=cause):
            await make_world(redis=f"{redis_url}/0", **other)
    with pytest.raises(StoreSetupError, match="belongs to another site"):
        await make_world(redis=f"{redis_url}/2", database=f"sqlite:///{first}")
    assert sorted(tmp_path.rglob("results-*.sqlite3")) == [first, second]


async def test_an_older_copy_of_the_database_is_refused_until_it_is_accepted(make_world, tmp_path):
    world = await make_world(data_dir=tmp_path)
    _, ada = await world.race("Ada", max_players=1)
    await world.stop(world.node)
    (file,) = tmp_path.glob("results-*.sqlite3")
    shutil.copy(file, tmp_path / "copy")
    await world.add_node()
    ada = await world.again(ada)
    await ada.ask("join", code=ada.welcome["games"][0]["code"])
    await world.win(ada)
    await world.jobs_done()
    await world.node.site.pairing.watch()
    await world.stop(world.node)

    shutil.copy(tmp_path / "copy", file)
    with pytest.raises(StoreSetupError, match="is an older copy"):
        await world.add_node()
    assert "is an older copy" in await world.operate("export", tmp_path / "backup", status=1)
    assert "still had 1 that it lacks" in await world.operate("accept-database")
    await world.add_node()
    await world.jobs_done()
    assert (await (await world.again(ada)).ask("profile"))["wins"] == 1


async def test_no_result_is_written_into_a_file_that_is_gone(make_world, tmp_path):
    world = await make_world(data_dir=tmp_path)
    ada = await world.player("Ada")
    next(tmp_path.glob("results-*.sqlite3")).unlink()
    assert await ada.refusal("profile") == "results_unavailable"


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["killed", "paused"])
async def test_games_go_on_without_postgresql_and_each_result_arrives_once(make_world, redis_url, fault):
    with PostgresServer() as postgres:
        world = await make_world(redis=redis_url, database=postgres.url)
        cy = await world.player("Cy")
        tournament = await schedule(world, cy, cy, in_s=600)
        postgres.kill() if fault == "killed" else postgres.send_to_all(signal.SIGSTOP)

        code, ada, bob = await world.race("Ada", "Bob")  # Bob's node starts meanwhile
        await world.win(ada)
        await give_up(bob)
        assert rows(await bob.event("race_ended"), "place") == [("Ada", 1), ("Bob", 2)]
        assert (await ada.ask("debrief"))["splits"]
        await bob.ask("join_daily")
        await deal(bob)
        await world.win(bob)
        await bob.event("player_finished", lambda event: event["code"] != code)
        await open_deal(world, tournament, 1, cy)
        await give_up(cy)
        await ada.ask("live")
        for kind, fields in (
            ("profile", {}),
            ("leaderboard", {"board": "daily"}),
            ("race", {"code": code, "race": 1}),
        ):
            assert await ada.refusal(kind, **fields) == "results_unavailable"
        status, _, body = await get(world, f"/api/v1/players/{ada.id}/games.ndjson")
        assert (status, json.loads(body)["code"]) == (503, "results_unavailable")
        status, _, body = await get(world, "/readyz")
        assert (status, b"the database is unavailable" in body) == (200, True)
        assert b"klondike_database_up 0.0" in (await get(world, "/metrics"))[2]

        postgres.start() if fault == "killed" else postgres.send_to_all(signal.SIGCONT)
        await eventually(lambda: not any(node.services.database.trouble for node in world.nodes))
        await world.jobs_done()
        profiles = [await each.ask("profile") for each in (ada, bob, cy)]
        assert [(each["games"], each["wins"], each["draws"][0]["races"]) for each in profiles] == [
            (1, 1, 1),
            (2, 1, 1),
            (1, 0, 0),
        ]
        assert points(await page_when(cy, tournament, lambda page: page["standings"][0]["points"])) == [
            ("Cy", 1, 1)
        ]
        await world.close()
