"""Raising the format of a store, with a migration that marks each player."""

import asyncio
import json

import pytest

from klondike_server.app import backup, formats
from klondike_server.app.settings import Settings
from klondike_server.app.site import Site
from klondike_server.players import keys
from klondike_server.runtime.keys import heartbeat
from klondike_server.store import StoreSetupError, ops
from tests.support.processes import NodeProcess


class Marking:
    def __init__(self):
        self.converted, self.breaks_after = [], None

    async def __call__(self, services, found):
        for key, _, _ in found:
            if len(self.converted) == self.breaks_after:
                raise ConnectionAbortedError("the node died")
            self.converted.append(key)
            marked = json.loads(await services.store.get(key)) | {"marked": 1}
            await services.store.commit([ops.amend(key, json.dumps(marked).encode())])


@pytest.fixture
def next_version(monkeypatch):
    def install():
        marking = Marking()
        monkeypatch.setattr(formats, "_BATCH", 2)
        monkeypatch.setattr(formats, "MIGRATIONS", [*formats.MIGRATIONS, [(["player"], marking)]])
        return marking

    return install


async def marks(store, players):
    return [json.loads(await store.get(keys.player(player.id))).get("marked") for player in players]


async def test_a_migration_that_was_stopped_goes_on_where_it_was(world, next_version):
    players = [await world.player() for _ in range(7)]
    await world.stop(world.node)
    marking = next_version()
    marking.breaks_after = 4
    with pytest.raises(ConnectionAbortedError):
        await world.add_node()
    marking.breaks_after = None
    await world.add_node()
    assert await marks(world.node.store, players) == [1] * 7
    assert len(marking.converted) == 7
    assert await formats.format_in(world.node.store) == formats.current()
    await world.restart()
    assert len(marking.converted) == 7
    await world.again(players[0])


async def test_an_older_node_refuses_a_store_whose_migration_has_only_begun(world, next_version, monkeypatch):
    await world.player()
    await world.stop(world.node)
    next_version().breaks_after = 0
    with pytest.raises(ConnectionAbortedError):
        await world.add_node()
    monkeypatch.undo()
    with pytest.raises(StoreSetupError, match="newer Klondike Race"):
        await world.add_node()


async def test_of_nodes_that_start_together_one_migrates_and_all_wait_for_it(one_world, next_version):
    players = [await one_world.player() for _ in range(9)]
    await one_world.stop(one_world.node)
    marking = next_version()

    async def start():
        return await marks((await one_world.add_node()).store, players)

    assert await asyncio.gather(start(), start(), start()) == [[1] * 9] * 3
    assert len(marking.converted) == 9


async def test_no_migration_runs_under_an_older_node(one_world, next_version):
    ada = await one_world.player()
    marking = next_version()
    with pytest.raises(StoreSetupError, match="Stop every older node"):
        await one_world.add_node()
    assert marking.converted == []
    await ada.ask("profile")


async def test_the_heartbeat_of_a_released_node_that_was_killed_is_waited_out(world, next_version):
    await world.node.store.commit([ops.put(heartbeat("killed"), b"alive", 1000)])
    await world.stop(world.node)
    next_version()
    await world.add_node()
    assert await world.node.store.get(heartbeat("killed")) is None


async def test_a_running_node_stops_when_its_store_moves_on(tmp_path, redis_url):
    with NodeProcess(tmp_path, "--redis", redis_url) as node:
        store = Settings(redis=redis_url).store()
        await store.open()
        await store.write_format(99)
        await store.close()
        assert await asyncio.to_thread(node.popen.wait, 30) == 1
    assert "newer Klondike Race (format 99" in node.log.read_text().splitlines()[-1]


async def test_an_older_backup_is_migrated_as_it_is_imported(world, next_version, tmp_path):
    ada, file = await world.player(), tmp_path / "backup"
    await world.export(file)
    next_version()
    target = Site(Settings(data_dir=tmp_path / "new"))
    async with target.opened():
        await target.make_current()  # a node has run on it, with nothing to migrate
        await backup.restore(target, file, lambda _: None)
        assert await marks(target.services.store, [ada]) == [1]
