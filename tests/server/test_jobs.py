import asyncio

import pytest

from klondike_server.runtime import jobs, keys
from tests.support.http import fetch
from tests.support.wire import eventually


async def due_in_s(world, name):
    due = await world.node.store.score(keys.jobs.at("07"), name)
    return due and (due - world.clock.now()) / 1000


async def queue(world, *names):
    await world.node.store.commit([jobs.schedule("07", world.clock.now(), *name.split()) for name in names])


async def failure_logged(logs):
    entry = await eventually(lambda: next((e for e in logs if e["event"] == "a job failed"), None))
    logs.remove(entry)
    return entry


async def test_a_failing_job_backs_off_across_restarts_and_shows_in_the_metrics(world, logs):
    async def broken(argument):
        raise ValueError(argument)

    async def metrics():
        return (await asyncio.to_thread(fetch, world.node.port, "/metrics"))[2].decode()

    world.node.services.jobs.add({"brittle": broken})
    assert 'klondike_job_failures_total{kind="brittle"} 0.0' in await metrics()
    await queue(world, "brittle a")
    waits = []
    for failure in range(1, 12):
        assert (await failure_logged(logs))["failures"] == failure
        waits.append(await due_in_s(world, "brittle a"))
        if failure == 2:
            assert 'klondike_job_failures_total{kind="brittle"} 2.0' in await metrics()
            await world.restart()  # this node does not even know the kind
        if failure < 11:
            world.clock.advance(waits[-1])
    assert waits == [10, 20, 40, 80, 160, 320, 640, 1280, 2560, 3600, 3600]

    world.node.services.jobs.add({"brittle": lambda argument: asyncio.sleep(0)})
    world.clock.advance(3600)
    await world.jobs_done()
    assert [
        info.key async for info in world.node.store.scan() if "jobs" in info.key or "failures" in info.key
    ] == []


@pytest.mark.parametrize("trouble", ["hangs", "fails"])
async def test_a_job_in_trouble_delays_no_other(world, logs, trouble):
    done = []

    async def troubled(_):
        if trouble == "fails":
            raise ValueError
        await asyncio.Event().wait()

    async def sound(number):
        done.append(number)

    world.node.services.jobs.add({"a_troubled": troubled, "sound": sound})
    await queue(world, *(f"a_troubled {number}" for number in range(40)), "sound 1")
    await eventually(lambda: done == ["1"])
    await queue(world, "sound 2")
    await eventually(lambda: done == ["1", "2"])
    for _ in range(40 if trouble == "fails" else 0):
        await failure_logged(logs)


async def test_jobs_that_find_no_place_wait_in_the_store_and_not_in_memory(one_world):
    services, started, may_end = one_world.node.services, set(), asyncio.Event()

    async def slow(number):
        started.add(number)
        await may_end.wait()

    services.jobs.add({"slow": slow})
    await queue(one_world, *(f"slow {number}" for number in range(jobs._AT_ONCE + 10)))
    await eventually(lambda: len(started) == jobs._AT_ONCE)
    tasks = len(asyncio.all_tasks())
    services.jobs.hurry("07")
    assert len(asyncio.all_tasks()) == tasks
    may_end.set()
    await eventually(lambda: len(started) == jobs._AT_ONCE + 10)


async def test_a_job_that_hangs_counts_as_failed(one_world, logs, monkeypatch):
    monkeypatch.setattr(jobs, "PATIENCE_S", 0)
    one_world.node.services.jobs.add({"stuck": asyncio.Event().wait})
    await queue(one_world, "stuck")
    assert isinstance((await failure_logged(logs))["exc_info"], TimeoutError)


async def test_a_long_job_keeps_its_lease(one_world, monkeypatch):
    monkeypatch.setattr(jobs, "LEASE_MS", 100)
    runs, may_end = [], asyncio.Event()

    async def long():
        runs.append(1)
        await may_end.wait()

    async def is_freshly_leased():
        return await due_in_s(one_world, "long") == pytest.approx(0.1, abs=0.001)

    one_world.node.services.jobs.add({"long": long})
    await queue(one_world, "long")
    for _ in range(3):
        await eventually(is_freshly_leased)
        one_world.clock.advance(0.09)
    may_end.set()
    await one_world.jobs_done()
    assert runs == [1]


async def test_a_job_that_asks_to_run_again_just_as_its_lease_ends_is_kept(world):
    runs = []

    async def twice(argument):
        runs.append(argument)
        if len(runs) == 1:
            again = jobs.schedule("07", world.clock.now() + jobs.LEASE_MS, "twice", argument)
            await world.node.store.commit([again])

    world.node.services.jobs.add({"twice": twice})
    await queue(world, "twice a")
    await eventually(lambda: runs)
    await world.jobs_done()
    assert runs == ["a", "a"]
