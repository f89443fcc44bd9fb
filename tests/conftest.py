import asyncio
import gc
from types import SimpleNamespace

import orjson
import pytest
import redis
from hypothesis import settings
from structlog.testing import capture_logs

from klondike_client import channel
from klondike_server.solving import workers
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


@pytest.fixture(params=["sqlite", "redis"])
def store_settings(request, tmp_path):
    return (
        {"redis": request.getfixturevalue("redis_url")}
        if request.param == "redis"
        else {"data_dir": tmp_path}
    )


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


@pytest.fixture(autouse=True)
def workers_do_not_yield(monkeypatch):
    """They yield to their node's moves. Here they would yield to the other tests too, and starve."""
    worker = workers.Worker
    monkeypatch.setattr(workers, "Worker", lambda purpose, niceness: worker(purpose, niceness=0))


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
