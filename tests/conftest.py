import asyncio
import gc
from itertools import cycle
from types import SimpleNamespace

import orjson
import pytest
import redis
from hypothesis import settings
from structlog.testing import capture_logs

from klondike_client import channel
from klondike_server.database import engines
from klondike_server.solving import workers
from klondike_server.solving.dealer import Dealer
from klondike_server.store import sqlite
from tests.support.deals import PROVEN_SEEDS
from tests.support.postgres import PostgresServer
from tests.support.processes import RedisServer
from tests.support.wire import schema_faults
from tests.support.world import World

gc.set_threshold(50_000)  # as the command does
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    with redis.Redis(port=redis_server.port) as client:
        client.flushall()
    return redis_server.url


@pytest.fixture(scope="session")
def postgres_server():
    with PostgresServer() as server:
        yield server


@pytest.fixture
def postgres_url(postgres_server):
    postgres_server.run("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return postgres_server.url


@pytest.fixture(params=["sqlite", "redis"])
def store_settings(request, tmp_path):
    """SQLite for both stores, and then Redis with PostgreSQL."""
    if request.param == "sqlite":
        return {"data_dir": tmp_path}
    return {
        "redis": request.getfixturevalue("redis_url"),
        "database": request.getfixturevalue("postgres_url"),
    }


@pytest.fixture
def logs(caplog):
    """What nodes log. A test that leaves a traceback anywhere fails."""
    with capture_logs() as entries:
        yield entries
    assert [entry for entry in entries if entry["log_level"] == "error"] == []
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
async def make_world(logs):
    worlds = []

    async def make(*, backup=None, now=None, **settings):
        worlds.append(World(**settings))
        if now:
            worlds[-1].clock.set(now)
        if backup:
            await worlds[-1].operate("import", backup)
        await worlds[-1].add_node()
        return worlds[-1]

    yield make
    for world in worlds:
        await world.close()


@pytest.fixture
async def world(make_world, store_settings):
    """A running node, once on each store."""
    return await make_world(**store_settings)


@pytest.fixture
async def one_world(make_world, redis_url):
    """A running node, for tests that the store makes no difference to."""
    return await make_world(redis=redis_url)


@pytest.fixture(autouse=True)
async def no_task_outlives_its_test():
    before = asyncio.all_tasks()
    yield
    left = asyncio.all_tasks() - before - {asyncio.current_task()}
    for task in left:
        task.cancel()
    await asyncio.gather(*left, return_exceptions=True)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """Keep commands away from the identities and data of whoever runs the tests."""
    for variable in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))


@pytest.fixture(scope="session")
async def idle_workers():
    processes = []
    yield processes
    for process in processes:
        process.kill()
        await process.wait()


@pytest.fixture(autouse=True)
def workers_are_shared(monkeypatch, idle_workers):
    """A worker keeps nothing between calls, so a later test can use its process and save the start."""

    class SharedWorker(workers.Worker):
        def __init__(self, purpose, niceness):
            super().__init__(purpose, niceness=0)  # it would yield to the other tests, and starve
            self._is_busy = False

        async def _exchange(self, call):
            if self._process is None and idle_workers:
                self._process = idle_workers.pop()
            self._is_busy = True
            answer = await super()._exchange(call)
            self._is_busy = False
            return answer

        async def close(self):
            if self._process and self._process.returncode is None and not self._is_busy:
                idle_workers.append(self._process)
                self._process = None
            await super().close()

    monkeypatch.setattr(workers, "Worker", SharedWorker)


@pytest.fixture(autouse=True)
def deals_are_proven_already(monkeypatch, request):
    """Searching for a deal, and then for its win, would be much of most tests."""
    search, seeds = Dealer.pick, {draw: cycle(PROVEN_SEEDS[draw]) for draw in (1, 3)}

    async def pick(self, who, rules, difficulty):
        if (difficulty and who not in ("daily", None)) or rules.passes:
            return await search(self, who, rules, difficulty)
        return next(seeds[rules.draw])

    if not request.node.get_closest_marker("real_dealing"):
        monkeypatch.setattr(Dealer, "pick", pick)


@pytest.fixture(autouse=True)
def sqlite_does_not_wait_for_the_disk(monkeypatch, request):
    """Only a power cut could tell. The store's own tests, and nodes that are processes, do wait."""
    if request.path.parent.name != "store":
        monkeypatch.setattr(sqlite, "_PRAGMAS", sqlite._PRAGMAS + "PRAGMA synchronous = OFF;")
        monkeypatch.setattr(engines, "_SQLITE_PRAGMAS", engines._SQLITE_PRAGMAS + "PRAGMA synchronous = OFF;")


@pytest.fixture(autouse=True)
def client_frames_fit_the_schemas(monkeypatch):
    """The Python client is lenient, as clients must be, so check what it reads."""
    faults = []

    def loads(frame):
        message = orjson.loads(frame)
        faults.extend(schema_faults(frame))
        return message

    monkeypatch.setattr(channel, "orjson", SimpleNamespace(**vars(orjson) | {"loads": loads}))
    yield faults
    assert faults == []
