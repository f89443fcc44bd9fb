"""One suite for both stores."""

import asyncio

import pytest

from klondike_server.app.settings import Settings
from klondike_server.store import ops
from tests.support.wire import eventually

DOC, LOG, RANKING, CHANNEL = (ops.key_in("07", name) for name in ("doc", "log", "ranking", "channel"))


@pytest.fixture
async def store(store_settings):
    store = Settings(**store_settings).store()
    await store.open()
    yield store
    await store.close()


class Ear(list):
    hear = list.append

    def missed_news(self):
        self.append("missed")


async def test_a_failed_expectation_stops_every_write(store):
    assert await store.commit([ops.expect(DOC, None), ops.put(DOC, b"one\0\xff")])
    writes = [ops.append(LOG, b"a"), ops.rank(RANKING, "a", 1), ops.put(DOC, b"two")]
    assert not await store.commit([*writes, ops.expect(DOC, None)])
    assert not await store.commit([*writes, ops.expect(DOC, b"one")])
    assert not await store.commit([*writes, ops.expect_score(RANKING, "a", 1)])
    assert (await store.get(DOC), await store.read_log(LOG), await store.count(RANKING)) == (
        b"one\0\xff",
        [],
        0,
    )


async def test_of_many_commits_from_one_state_exactly_one_wins(store):
    commits = [
        store.commit([ops.expect(DOC, None), ops.put(DOC, b"x"), ops.append(LOG, b"x")]) for _ in range(300)
    ]
    assert sum(await asyncio.gather(*commits)) == 1
    assert await store.read_log(LOG) == [b"x"]


async def test_a_log_keeps_its_order_and_trims_to_the_newest(store):
    for number in range(5):
        await store.commit([ops.append(LOG, b"%d" % number), ops.trim(LOG, 3)])
    assert await store.read_log(LOG) == [b"2", b"3", b"4"]


async def test_a_ranking_pages_counts_and_keeps_large_scores_exact(store):
    big = 2**53 - 1
    await store.commit(
        [ops.rank(RANKING, *entry) for entry in [("b", 5), ("é", big), ("a", 5), ("z", -1.25)]]
    )
    assert await store.page(RANKING, 1, 5) == [("a", 5), ("b", 5), ("é", big)]
    assert await store.page(RANKING, 0, 0) == []
    assert [await store.count(RANKING, below) for below in (5, 6, big, None)] == [1, 3, 3, 4]
    assert not await store.commit([ops.expect_score(RANKING, "é", big - 1), ops.unrank(RANKING, "z")])
    assert await store.commit([ops.expect_score(RANKING, "é", big), ops.unrank(RANKING, "a")])
    assert (await store.score(RANKING, "a"), await store.score(RANKING, "z")) == (None, -1.25)


async def test_many_scores_are_read_at_once(store):
    key = ops.key_in("00", "many")
    await store.commit([ops.rank(key, "a", 0), ops.rank(key, "b", -2.5), ops.rank(key, "c", 1)])
    assert sorted(await store.scores(key, ["b", "missing", "a"])) == [("a", 0), ("b", -2.5)]
    assert await store.scores(key, []) == await store.scores(key + "x", ["a"]) == []


async def test_any_key_can_expire_or_be_kept(store):
    await store.commit(
        [ops.put(DOC, b"x", 1), ops.put(DOC, b"kept"), ops.append(LOG, b"x"), ops.expire(LOG, 1)]
    )
    await store.commit([ops.rank(RANKING, "a", 1), ops.expire(RANKING, 60_000)])

    async def log_is_gone():
        return not await store.read_log(LOG)

    await eventually(log_is_gone)
    found = {info.key: (info.kind, info.ttl_ms is not None) async for info in store.scan()}
    assert found == {DOC: ("document", False), RANKING: ("ranking", True)}
    await store.commit([ops.expire(RANKING, None), ops.delete(DOC)])
    assert [tuple(info) async for info in store.scan()] == [(RANKING, "ranking", None)]


async def test_news_is_published_only_by_a_commit_that_succeeds(store):
    ear = Ear()
    await store.subscribe(CHANNEL, ear)
    await store.commit([ops.expect(DOC, b"absent"), ops.publish(CHANNEL, b"no")])
    await store.commit([ops.publish(CHANNEL, b"yes")])
    assert await eventually(lambda: ear) == [b"yes"]


async def test_a_committer_commits_like_any_other_as_its_commits_change_shape(store):
    committer, odd_key, ear = store.committer(), ops.key_in("07", "100%b é"), Ear()
    await store.subscribe(CHANNEL, ear)

    async def commit(*parts):
        outcome = asyncio.get_running_loop().create_future()
        committer(parts, outcome.set_result)
        return await outcome

    assert await commit(ops.expect(odd_key, None), ops.put(odd_key, b"%d\r\n"))
    assert await commit(ops.expect(odd_key, b"%d\r\n"), ops.put(odd_key, b"two"))
    assert not await commit(ops.expect(odd_key, b"one"), ops.put(odd_key, b"three"))
    assert await commit(ops.expect(DOC, None), ops.put(DOC, b"other"))
    for score in (1, 0, 2.5):
        assert await commit(ops.rank(RANKING, f"at {score}", score), ops.publish(CHANNEL, b"ranked"))
    assert await store.get_many([odd_key, LOG, DOC]) == [b"two", None, b"other"]
    assert await store.page(RANKING, 0, 5) == [("at 0", 0), ("at 1", 1), ("at 2.5", 2.5)]
    await eventually(lambda: ear == [b"ranked"] * 3)
