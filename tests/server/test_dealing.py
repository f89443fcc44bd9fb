"""The stock of deals, and the workers' turns."""

import asyncio

import pytest
import redis

from klondike_engine import Position, Rules, Verdict, solve
from klondike_engine.grading import grade
from klondike_server.coaching import reviews
from klondike_server.runtime import waiting
from klondike_server.solving.stock import Kind
from klondike_server.solving.turns import Turns
from tests.support.deals import ENDGAMES, rules_of
from tests.support.processes import RedisServer
from tests.support.wire import eventually
from tests.support.world import deal

pytestmark = pytest.mark.real_dealing

ANY = Kind(1, None, None)


@pytest.fixture(autouse=True)
def waits_are_told_at_once(monkeypatch):
    monkeypatch.setattr(waiting, "FIRST_AFTER_S", 0)


async def test_whoever_has_used_least_goes_next_and_speculation_goes_last():
    turns, order = Turns(), []

    async def work(who):
        async with turns.take(who):
            order.append(who)
            await asyncio.sleep(0)

    async with turns.take("greedy"):
        tasks = [asyncio.create_task(work(who)) for who in (None, "greedy", "greedy", "gone", "ada", "bob")]
        await asyncio.sleep(0)
        assert turns.others("ada") == 3
        tasks[3].cancel()
    await asyncio.wait(tasks)
    assert order == ["ada", "bob", "greedy", "greedy", None]


async def test_a_stock_is_filled_to_its_size_with_proven_and_graded_deals(
    make_world, store_settings, tmp_path
):
    world = await make_world(**store_settings, deal_stock=1)
    dealer = world.node.services.dealer
    del dealer._targets[Kind(3, None, "easy")]  # it takes long to find
    await dealer.restock()
    assert [await dealer.stock.size(Kind(1, None, each)) for each in (None, "easy", "hard")] == [3, 1, 1]
    assert "deals" not in await world.export(tmp_path / "backup")
    for difficulty in ("easy", "medium", "hard"):
        position = Position.deal(await dealer.stock.take(Kind(1, None, difficulty)))
        assert (grade(position), solve(position).verdict) == (difficulty, Verdict.WINNABLE)


async def test_a_crowd_on_two_nodes_takes_each_deal_once_and_no_search_runs(world):
    seeds, far = {f"{number:032x}" for number in range(60)}, await world.far_node()
    for seed in seeds:
        await world.node.services.dealer.stock.add(ANY, seed)
    picks = [node.services.dealer.pick("someone", Rules(), None) for node in (world.node, far) * 30]
    assert sorted(await asyncio.gather(*picks)) == sorted(seeds)
    assert far.services.workers.deals._process is None


async def test_a_redis_that_comes_back_from_the_past_deals_no_seed_again(make_world, tmp_path):
    with RedisServer(tmp_path, "--appendonly", "no") as server:
        world = await make_world(redis=server.url, allow_data_loss=True)
        stock = world.node.services.dealer.stock
        await stock.add(ANY, "dealt and revealed")
        redis.Redis(port=server.port).save()
        assert await stock.take(ANY) == "dealt and revealed"
        server.kill()
        await asyncio.to_thread(server.start)
        await eventually(
            lambda: all(
                link._socket and not link._socket.ended.done() for link in world.node.store._links.values()
            )
        )
        assert redis.Redis(port=server.port).keys("*deals*") and await stock.take(ANY) is None
        await world.close()


async def test_rooms_that_wait_for_a_deal_are_told_and_none_is_refused(one_world):
    lobbies = [await one_world.lobby("Host", "Guest") for _ in range(20)]
    for _, host, _ in lobbies:
        await host.ask("add_computer", level="easy")
    async with one_world.node.services.workers.deals.turns.take("someone"):
        starts = asyncio.gather(*(deal(host, guest) for _, host, guest in lobbies))
        for code, _, guest in lobbies:
            told = await guest.event("waiting")
            assert (told["what"], told["code"], told["others"] >= 1) == ("deal", code, True)
    await starts


async def test_odd_rules_are_not_searched_for_until_a_race_starts(one_world):
    _, ada = await one_world.lobby("Ada")
    before = dict(one_world.node.services.dealer._targets)
    for passes in range(4, 40):
        await ada.ask("configure", rules={"passes": passes})
    assert one_world.node.services.dealer._targets == before
    assert one_world.node.services.workers.deals._process is None


async def lost_game(world):
    lost = next(endgame for endgame in ENDGAMES if endgame["seed"] == "end-25")
    _, player = await world.race("Ada", seed=lost["seed"], rules=rules_of(lost))
    await player.play(lost["line"])
    await player.ask("resign")
    await player.event("race_ended")
    return player


async def test_reviews_wait_their_turn_and_each_gets_a_whole_search(one_world, monkeypatch):
    monkeypatch.setattr(reviews, "GLANCE_S", 0)
    players = [await lost_game(one_world) for _ in range(6)]
    async with one_world.node.services.workers.reviews.turns.take("someone"):
        for player in players:
            await player.ask("review", game=player.game["id"])
            assert (await player.event("waiting"))["game"] == player.game["id"]
    assert {(await player.event("review"))["verdict"] for player in players} == {"lost"}


async def test_a_review_that_nobody_waits_for_is_not_searched(one_world):
    player, worker = await lost_game(one_world), one_world.node.services.workers.reviews
    async with worker.turns.take("someone"):
        await player.ask("review", game=player.game["id"])
        await player.event("waiting")
        await player.close()
    async with worker.turns.take(None):
        assert worker._process is None
