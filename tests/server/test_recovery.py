"""Recovery keys, link codes and devices."""

import asyncio

import pytest

from klondike_server.players.limits import DEVICES_PER_PLAYER, WRONG_KEYS
from klondike_server.runtime.clock import HOUR, SECOND
from tests.support import released


async def key_of(wire):
    return (await wire.ask("recovery_key"))["key"]


async def refusal_of(world, **credential):
    return await (await world.connect()).refusal("hello", protocol=1, **credential)


async def test_a_key_makes_any_device_the_player_again_and_again(world):
    code, ada = await world.race("Ada")
    key, far = await key_of(ada), await world.far_node()
    phone, laptop = [await world.player("Other", far, recovery_key=key, token="stale") for _ in range(2)]
    assert phone.welcome["player"] == laptop.welcome["player"] == ada.welcome["player"]
    assert len({ada.token, phone.token, laptop.token}) == 3
    assert [game["code"] for game in phone.welcome["games"]] == [code]
    assert (await world.again(phone)).id == ada.id


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda key: key.replace("-", ""),
        lambda key: f"\ufeff {key.replace('-', ' ')}\r\n",
        lambda key: key.replace("-", "\u2013"),
        lambda key: key.replace("-", "\u00a0\u2212\u200b"),
        lambda key: "".join(chr(ord(character) + 0xFEE0) for character in key),  # full width
    ],
)
async def test_a_key_works_as_people_type_it(one_world, typed):
    ada = await one_world.player()
    assert (await one_world.player(recovery_key=typed(await key_of(ada)))).id == ada.id


async def test_a_key_is_stored_hashed_keeps_its_player_and_lasts_through_a_backup(
    world, make_world, tmp_path
):
    ada = await world.player("Ada")
    key = await key_of(ada)
    backup = await world.export(tmp_path / "backup")
    assert key not in backup and key.replace("-", "") not in backup and ada.token not in backup
    assert [
        info.ttl_ms async for info in world.node.store.scan() if info.key.endswith(f"player:{ada.id}")
    ] == [None]
    moved = await make_world(backup=tmp_path / "backup", data_dir=tmp_path / "moved")
    assert (await moved.player(recovery_key=key)).id == ada.id


async def test_of_keys_made_at_once_one_works_and_none_outlives_its_player(world):
    ada = await world.player()
    devices = [await world.again(ada, await world.far_node()) for _ in range(3)]
    keys = await asyncio.gather(*map(key_of, [ada, *devices]))
    replies = [await ada.attempt("identify", recovery_key=key) for key in keys]
    assert sorted(reply.get("code", "") for reply in replies) == ["", *["bad_token"] * 3]
    await ada.ask("delete_player")
    assert {await refusal_of(world, recovery_key=key) for key in [*keys, "", "x"]} == {"bad_token"}
    assert [info async for info in world.node.store.scan() if "recovery" in info.key] == []


async def test_guesses_are_limited_and_right_keys_cost_nothing(make_world, redis_url):
    world = await make_world(redis=redis_url, no_rate_limits=False)
    key = await key_of(await world.player())
    for _ in range(WRONG_KEYS.burst + 1):
        await world.player(recovery_key=key)
    stranger = await world.connect()
    for guess in range(WRONG_KEYS.burst):
        kind, fields = ("identify", {}) if guess % 2 else ("hello", {"protocol": 1})
        assert await stranger.refusal(kind, recovery_key="A" * 24, **fields) == "bad_token"
    assert await refusal_of(world, recovery_key=key) == "rate_limited"


async def test_identify_shows_whose_a_secret_is_and_spends_nothing(world):
    ada, stranger = await world.player("Ada"), await world.connect()
    code = (await ada.ask("link_code"))["link_code"]
    for secret in ({"link_code": code}, {"recovery_key": await key_of(ada)}, {"token": ada.token}):
        assert (await stranger.ask("identify", **secret))["player"]["name"] == "Ada"
    assert len((await ada.ask("devices"))["devices"]) == 1
    assert await stranger.refusal("identify") == "bad_request"
    assert await stranger.refusal("identify", token=f"{ada.id}.x") == "bad_token"
    assert (await stranger.hello(link_code=code)).id == ada.id


async def test_a_device_is_listed_named_and_signed_out_on_every_node_with_its_link_code(world):
    ada = await world.player("Ada")
    world.clock.advance(60)
    phone = await world.player(recovery_key=await key_of(ada), node=await world.far_node())
    second_tab, code = await world.again(phone), (await phone.ask("link_code"))["link_code"]
    await phone.ask("name_device", name="Lost phone")
    listed, now = await ada.ask("devices"), world.clock.now()
    assert [(each["name"], each["added_at"]) for each in listed["devices"]] == [
        (None, now - 60 * SECOND),
        ("Lost phone", now),
    ]
    assert listed["recovery_key_at"] == now

    lost = phone.welcome["device"]["id"]
    assert await (await world.player()).refusal("sign_out", device=lost) == "not_found"
    await ada.ask("sign_out", device=lost)
    for wire in (phone, second_tab):
        assert (await wire.event("signed_out"))["reason"] == "device"
    assert await refusal_of(world, token=phone.token) == "bad_token"
    assert await refusal_of(world, link_code=code) == "not_found"
    assert (await ada.ask("devices"))["devices"] == [ada.welcome["device"]]


async def test_the_last_device_is_signed_out_only_if_there_is_a_way_back(world):
    ada = await world.player("Ada")
    assert await ada.refusal("sign_out") == "not_allowed"
    key, player_id = await key_of(ada), ada.id
    await ada.ask("sign_out")
    assert await ada.refusal("profile") == "hello_required"
    assert (await ada.hello(recovery_key=key)).id == player_id


async def test_the_device_unused_for_longest_makes_way(one_world):
    ada = await one_world.player()
    key = await key_of(ada)
    idle, *_ = [await one_world.player(recovery_key=key) for _ in range(DEVICES_PER_PLAYER - 1)]
    one_world.clock.advance(HOUR / SECOND)
    await one_world.again(ada)
    await one_world.player(recovery_key=key)
    await idle.event("signed_out")
    assert len((await ada.ask("devices"))["devices"]) == DEVICES_PER_PLAYER


async def test_the_releases_tokens_are_devices(make_world, store_settings):
    tokens = released.lay_out(store_settings)["tokens"]
    world = await make_world(**store_settings)
    ada = await world.player(token=tokens["Adalind"])
    own, phone = (await ada.ask("devices"))["devices"]
    assert (own["seen_at"], phone["seen_at"]) == (world.clock.now(), None)
    await ada.ask("sign_out", device=phone["id"])
    assert await refusal_of(world, token=tokens["Adalind's phone"]) == "bad_token"
