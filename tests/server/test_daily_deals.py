"""Every date has one daily, and one only."""

import pytest
import redis

from klondike_server.daily import keys
from klondike_server.runtime import documents
from tests.support.wire import eventually
from tests.support.world import deal

TODAY, TOMORROW = "D202701061", "D202701071"


async def test_tomorrows_deal_is_out_of_reach(world):
    world.node.work_ahead()
    ada = await world.player("Ada")
    await eventually(lambda: world.node.store.get(keys.day(TODAY)))
    assert await ada.refusal("join", code=TOMORROW) == "room_not_found"
    assert (await ada.ask("daily", date="2027-01-07"))["date"] == "2027-01-06"


async def test_dates_that_nobody_opened_or_no_node_saw_are_in_the_archive(world):
    ada = await world.player("Ada")
    await ada.ask("daily")
    world.clock.advance(4 * 86_400)
    world.node.work_ahead()

    async def dates():
        days = (await ada.ask("archive"))["days"]
        return len(days) == 4 and [day["date"] for day in days]

    assert await eventually(dates) == [f"2027-01-0{day}" for day in (9, 8, 7, 6)]


def snapshot_of(url):
    """Return a function that puts Redis back as it is now."""
    admin = redis.from_url(url)
    saved = {key: admin.dump(key) for key in admin.scan_iter()}

    def restore():
        with admin.pipeline() as at_once:
            at_once.flushall()
            for key, value in saved.items():
                at_once.restore(key, 0, value)
            at_once.execute()

    return restore


async def cards_dealt(player):
    await player.ask("start")
    return [column["up"] for column in (await player.event("dealt"))["game"]["board"]["tableau"]]


@pytest.mark.parametrize("is_remembered", [True, False], ids=["put back", "dealt anew"])
async def test_after_a_restore_from_before_the_day_both_nodes_deal_alike(one_world, redis_url, is_remembered):
    far = await one_world.far_node()
    ada, bob, cy = (
        await one_world.player("Ada"),
        await one_world.player("Bob", far),
        await one_world.player("Cy"),
    )
    restore = snapshot_of(redis_url)
    before = (await ada.ask("join_daily"))["room"]["commitment"]
    await cards_dealt(ada)
    await ada.play(["draw"])
    await cy.ask("join_daily")
    restore()
    if is_remembered:
        await eventually(lambda: one_world.node.store.get(keys.day(TODAY)))
    else:  # as if the far node, which never saw the day, had been quicker
        with redis.from_url(redis_url) as admin:
            admin.set(keys.day(TODAY), other_day(one_world))
    after = (await bob.ask("join_daily"))["room"]["commitment"]
    assert (after == before) == is_remembered
    assert await cards_dealt(bob) == await cards_dealt(cy)
    assert (await ada.attempt("move", move="draw", seq=1))["code"] in ("not_found", "wrong_phase")
    rejoined = await ada.ask("join", code=TODAY)
    assert (rejoined["game"], rejoined["room"]["commitment"]) == (None, after)


def other_day(world):
    day = world.mirror(world.node, TODAY).day
    return documents.encode(documents.replace(day, deal=documents.replace(day.deal, seed="another")))


@pytest.mark.parametrize("saved_in", ["lobby", "nothing", "an earlier race"])
async def test_a_rejoin_after_a_restore_gets_what_is_stored(one_world, redis_url, saved_in):
    ada, bob = await one_world.player("Ada"), await one_world.player("Bob", await one_world.far_node())
    restores = {"nothing": snapshot_of(redis_url)}
    code = (await ada.ask("create_room", countdown_s=0))["code"]
    restores["lobby"] = snapshot_of(redis_url)
    await bob.ask("join", code=code)
    await deal(ada, bob)
    restores["an earlier race"] = snapshot_of(redis_url)
    await ada.ask("end_race")
    await deal(ada, bob)
    await bob.play(["draw"])
    restores[saved_in]()
    for player in (bob, ada):
        assert (await player.attempt("move", move="draw", game=player.game["id"]))["code"] != "internal"
        reply = await player.attempt("join", code=code)
        assert reply.get("code") == ("room_not_found" if saved_in == "nothing" else code)
        assert reply.get("race", 1) == 1
