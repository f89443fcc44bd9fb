"""What can befall a file."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from klondike_server.app.settings import Settings
from klondike_server.store import ops
from klondike_server.store.sqlite import SqliteStore
from tests.support import commands
from tests.support.http import until_readiness_says
from tests.support.wire import eventually


@pytest.mark.parametrize("name", ["klondike.sqlite3", "klondike.sqlite3-wal"])
async def test_no_move_is_acknowledged_into_a_file_that_is_gone(make_world, tmp_path, name):
    world = await make_world(data_dir=tmp_path)
    _, ada = await world.race("Ada")
    (tmp_path / name).rename(tmp_path / "elsewhere")
    assert await ada.refusal("move", move="draw", seq=0) == "unavailable"
    await until_readiness_says(world.node.port, "deleted, moved or replaced")
    (tmp_path / "elsewhere").rename(tmp_path / name)
    assert (await ada.ask("move", move="draw", seq=0))["played"] == ["draw"]


async def test_a_damaged_page_is_named_and_is_no_bug(make_world, tmp_path):
    world, path = await make_world(data_dir=tmp_path), tmp_path / "klondike.sqlite3"
    _, ada = await world.race("Ada")
    await ada.play(["draw"])
    await world.stop(world.node)
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'documents'").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)

    for command in (["export", tmp_path / "backup"], ["serve", "--port", "0"]):
        ended = await asyncio.to_thread(commands.run, *command, "--data-dir", tmp_path)
        assert (ended.returncode, ended.stderr.count("\n"), "is damaged" in ended.stderr) == (1, 1, True)


async def test_damage_that_is_met_while_serving_fails_readiness(make_world, tmp_path):
    world = await make_world(data_dir=tmp_path)
    code, ada = await world.race("Ada")
    await ada.play(["draw"])
    with closing(sqlite3.connect(tmp_path / "klondike.sqlite3", check_same_thread=False)) as db:
        spoil = "UPDATE sqlite_master SET rootpage = 1 WHERE name = 'logs'"
        await asyncio.to_thread(
            db.executescript, f"PRAGMA writable_schema = ON; {spoil}; PRAGMA schema_version = 99"
        )
    assert await ada.refusal("join", code=code) == "unavailable"
    await until_readiness_says(world.node.port, "is damaged")


async def test_what_has_expired_is_gone_before_it_is_swept(tmp_path):
    doc, log, ranking = (ops.key_in("07", name) for name in ("doc", "log", "ranking"))
    store = Settings(data_dir=tmp_path).store(exclusive=False)  # only a node sweeps
    await store.open()
    await store.commit([ops.put(doc, b"x"), ops.append(log, b"old"), ops.rank(ranking, "a", 1)])
    await store.commit([ops.expire(key, 1) for key in (doc, log, ranking)])

    async def is_gone():
        return await store.get(doc) is None

    await eventually(is_gone)
    assert (await store.read_log(log), await store.count(ranking), await store.page(ranking, 0, 5)) == (
        [],
        0,
        [],
    )
    assert [info async for info in store.scan()] == []
    assert await store.commit([ops.expect(doc, None), ops.append(log, b"new")])
    assert await store.read_log(log) == [b"new"]

    sweeper = SqliteStore(tmp_path)
    await sweeper.open()
    await eventually(lambda: sweeper._db.execute("SELECT count(*) FROM rankings").fetchone() == (0,))
    assert sweeper._db.execute("PRAGMA fullfsync").fetchone() == (1,)
    for each in (store, sweeper):
        await each.close()


async def test_reading_takes_no_lock_from_a_writer(tmp_path):
    store = Settings(data_dir=tmp_path).store(exclusive=False)
    await store.open()
    with closing(sqlite3.connect(tmp_path / "klondike.sqlite3", isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert await store.get(ops.key_in("07", "doc")) is None
    await store.close()
