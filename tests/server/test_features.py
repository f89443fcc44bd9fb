"""What features declare is whole, and is enforced."""

import asyncio
from importlib import import_module
from pathlib import Path

import pytest

import klondike_server
from klondike_protocol import messages, requests
from klondike_protocol.schemas import REQUEST_MODELS, SERVER_MODELS
from klondike_server.app.settings import Settings
from klondike_server.app.site import Site
from klondike_server.runtime.keys import KeyKind, kind_of
from klondike_server.runtime.limits import Limit, Rate
from klondike_server.store import StoreUnavailableError
from klondike_server.wiring.feature import Feature
from tests.support import released
from tests.support.wire import eventually

FEATURES = Site(Settings(redis=None)).services.features
NAMES = {model: name for name, model in REQUEST_MODELS.items()}


def test_every_request_has_a_route_and_no_key_or_job_has_two_owners():
    assert {route.request for route in FEATURES.routes} == set(NAMES)
    for names in (
        [kind.name for kind in FEATURES.key_kinds],
        [job for each in FEATURES for job in each.jobs],
    ):
        assert len(names) == len(set(names))


def defined_in(pattern, kind):
    root = Path(klondike_server.__file__).parent
    modules = [
        import_module(f"klondike_server.{file.parent.name}.{file.stem}") for file in root.glob(pattern)
    ]
    return [value for module in modules for value in vars(module).values() if isinstance(value, kind)]


def test_no_message_key_or_limit_is_left_undeclared():
    for package, declared in ((requests, NAMES), (messages, SERVER_MODELS.values())):
        source = "".join(file.read_text() for file in Path(package.__file__).parent.glob("*.py"))
        assert source.count("    type: Literal[") == len(declared)
    assert set(defined_in("*/keys.py", KeyKind)) == set(FEATURES.key_kinds)
    of_rates = [limit for rate in defined_in("*/limits.py", Rate) for limit in rate.limits]
    assert {limit.name for limit in defined_in("*/limits.py", Limit) + of_rates} <= FEATURES.limits.keys()


async def test_every_key_in_a_used_store_is_of_a_declared_kind(make_world, store_settings):
    known = released.lay_out(store_settings)
    world = await make_world(**store_settings)
    ada = await world.player(token=known["tokens"]["Adalind"])
    await ada.ask("link_code")
    await (await world.player()).ask("delete_player")
    found = {kind_of(info.key) async for info in world.node.store.scan()}
    assert len(found) > 20 and found <= {kind.name for kind in FEATURES.key_kinds}


async def test_a_feature_that_fails_on_a_deletion_holds_up_no_other_and_hears_again(one_world, logs):
    heard = []

    async def on_deletion(player_id):
        heard.append(player_id)
        if len(heard) == 1:
            raise ValueError

    _, ada = await one_world.race("Ada")
    await one_world.win(ada)
    await one_world.jobs_done()
    one_world.node.services.features.insert(0, Feature(on_deletion=on_deletion))
    await one_world.node.services.players.delete(ada.id)
    one_world.clock.advance(3)
    logs.remove(await eventually(lambda: next((e for e in logs if e["event"] == "a job failed"), None)))
    assert (await (await one_world.player()).ask("leaderboard", board="fastest"))["total"] == 0
    one_world.clock.advance(10)
    await one_world.jobs_done()
    assert heard[:2] == [ada.id] * 2


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("create_room", {}), ("join_daily", {})],
)
async def test_a_subscription_that_fails_is_cleaned_up_and_made_afresh(world, monkeypatch, kind, fields):
    ada, store, channels = await world.player(), world.node.store, []
    subscribe, unsubscribe = store.subscribe, store.unsubscribe

    async def fail_at_first(channel, listener):
        channels.append(("on", channel))
        await subscribe(channel, listener)
        if len(channels) == 1:
            await asyncio.sleep(0)
            raise StoreUnavailableError("cannot subscribe")

    monkeypatch.setattr(store, "subscribe", fail_at_first)
    monkeypatch.setattr(
        store, "unsubscribe", lambda name: (channels.append(("off", name)), unsubscribe(name))
    )
    assert await ada.refusal(kind, **fields) == "unavailable"
    await ada.ask(kind, **fields)
    assert [change for change, _ in channels] == ["on", "off", "on"]
