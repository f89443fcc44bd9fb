"""A site for members, and one that its operator has made their own."""

import asyncio
import io
import json
import re

import pytest
from PIL import Image
from pydantic import ValidationError

from klondike_protocol.schemas import REQUEST_MODELS
from klondike_server.app.settings import Settings
from klondike_server.read_api.endpoints import ENDPOINTS, PREFIX
from klondike_server.store import StoreSetupError
from klondike_server.website import pages
from klondike_server.website.branding import read_pages
from tests.support.clubs import give_up, schedule
from tests.support.http import fetch
from tests.support.providers import SOME_PROVIDER
from tests.support.world import deal

SECRETS = "Zelda", "Hyrule", "Triforce"


async def body_of(world, path, **headers):
    return (await asyncio.to_thread(fetch, world.node.port, path, **headers))[2]


async def test_an_invitation_serves_its_number_until_it_expires_or_is_revoked(make_world, store_settings):
    world = await make_world(**store_settings)
    old = await world.player("Old")
    world.settings["access"] = "members"
    await world.restart()
    await world.again(old)
    stranger = await world.connect()
    assert await stranger.refusal("hello", protocol=1) == "members_only"
    assert await stranger.refusal("hello", protocol=1, invite="WRONG") == "members_only"

    code = (await world.operate("invite", "--uses=5")).split()[-1]
    link = f" https://cards.test/invite/{code.lower()}. "
    wires = [await world.connect(await world.far_node() if number % 2 else None) for number in range(8)]
    replies = await asyncio.gather(*(wire.attempt("hello", protocol=1, invite=link) for wire in wires))
    assert sorted(reply["type"] for reply in replies) == ["error"] * 3 + ["welcome"] * 5

    door = world.node.services.door
    brief, revoked = await door.invite(9, 1000, None), await door.invite(9, 10**9, None)
    await door.revoke(revoked.code)
    world.clock.advance(2)
    for each in (brief, revoked):
        assert await (await world.connect()).refusal("hello", protocol=1, invite=each.code) == "members_only"


def declared_paths(world):
    def paths_of(router):
        for route in router.routes:
            yield from paths_of(route.original_router) if hasattr(route, "original_router") else [route.path]

    routers = [feature.http for feature in world.node.services.features if feature.http]
    return {path for router in (*routers, pages.router) for path in paths_of(router)}


async def test_a_stranger_learns_nothing_by_any_route(make_world, redis_url):
    world = await make_world(redis=redis_url, access="members", **SOME_PROVIDER)
    invite = (await world.node.services.door.invite(9, 10**12, None)).code
    member = await world.player("Zelda", invite=invite)
    made = await member.ask("create_club", name="Hyrule", open=True)
    cup = await schedule(
        world, member, member, name="Triforce", club=made["club"]["id"], listed=True, repeat_days=7
    )
    stream = (await member.ask("stream_link", tournament=cup))["stream"]
    code = (await member.ask("create_room", countdown_s=0))["code"]
    await member.ask("list_room", name="Hyrule")
    await deal(member)
    await give_up(member)
    await world.jobs_done()
    game, club = member.game["id"], made["club"]["id"]
    values = {"player": member.id, "game": game, "club": club, "tournament": cup, "code": code, "race": 1}
    values |= {
        "board": "daily",
        "date": "2027-01-06",
        "stream": "X" * 16,
        "provider_id": "oidc",
        "rest:path": "x",
    }

    declared = declared_paths(world)
    assert {PREFIX + each.path for each in ENDPOINTS} < declared
    paths = [re.sub(r"{(.*?)}", lambda name: str(values[name[1]]), path) for path in declared]
    shared = [
        f"/r/{code}",
        f"/t/{cup}",
        f"/club/{club}",
        f"/join/{made['invite']}",
        f"/replay/{game}",
        f"/race/{code}/1",
    ]
    without_data = re.compile(r"/api(/v1(/|/docs|/openapi.json)?)?|/preview.png|/providers.json")
    for path in [*paths, *shared, "/metrics"]:
        status, _, body = await asyncio.to_thread(fetch, world.node.port, path, X_Forwarded_For="203.0.113.9")
        assert not any(secret.encode() in body for secret in (*SECRETS, member.id)), path
        assert status >= 400 or without_data.fullmatch(path) or path in shared, path
    assert await body_of(world, f"/preview.png?page=/t/{cup}") == await body_of(world, "/preview.png")

    stranger = await world.connect()
    open_to_anyone = {
        route.request for route in world.node.services.features.routes if route.sender.description == "anyone"
    }
    assert {name for name, model in REQUEST_MODELS.items() if model in open_to_anyone} == {
        "hello",
        "ping",
        "identify",
    }
    assert await stranger.refusal("tournament", tournament=cup) == "hello_required"

    assert b"Triforce" in await body_of(world, f"{PREFIX}/streams/{stream}")
    assert b"Zelda" in await body_of(
        world, f"{PREFIX}/players/{member.id}", Authorization=f"Bearer {member.token}"
    )


@pytest.mark.parametrize("chat", ["off", "signed_in"])
async def test_the_operator_can_close_all_free_text(make_world, redis_url, chat):
    world = await make_world(redis=redis_url, chat=chat, **SOME_PROVIDER)
    _, ada = await world.lobby("Ada")
    assert ada.welcome["no_chat"]
    cup = await schedule(world, ada)
    attempts = [
        ("chat", {"text": "Hi"}),
        ("list_room", {"name": "Hi"}),
        ("create_club", {"name": "Class", "description": "Hi"}),
        ("tournament_notice", {"tournament": cup, "text": "Hi"}),
    ]
    for kind, fields in attempts:
        assert await ada.refusal(kind, **fields) == "not_allowed"
    await world.mark_signed_in(ada)
    for kind, fields in attempts:
        assert ((await ada.attempt(kind, **fields))["type"] == "error") == (chat == "off")


async def test_a_site_has_its_own_name_logo_and_pages(make_world, tmp_path):
    Image.new("RGB", (40, 20), "red").save(tmp_path / "logo.jpg")
    (tmp_path / "Privacy.md").write_text(
        "\ufeff# Your *data*\r\n\r\n<script>x</script> [a](javascript:x)", "utf-8"
    )
    (tmp_path / "privacy.de.md").write_text("# Datenschutz", "utf-8")
    name = 'Ms "O\'Neil" <b> & co'
    world = await make_world(
        data_dir=tmp_path, site_name=name, site_logo=tmp_path / "logo.jpg", site_pages=tmp_path
    )
    home, page = [(await body_of(world, path)).decode() for path in ("/", "/pages/privacy")]
    assert "Klondike Race" not in home + page and "<b>" not in home + page and "Your data" in home
    assert "<h1>Your <em>data</em></h1>" in page and "<script>" not in page and 'href="javascript' not in page
    assert b"Datenschutz" in await body_of(world, "/pages/privacy", Accept_Language="de")
    assert json.loads(await body_of(world, "/static/site.webmanifest"))["name"] == name
    icon = Image.open(io.BytesIO(await body_of(world, "/static/icon-192.png")))
    assert icon.size == (192, 192) and icon.getpixel((96, 96))[0] > 250


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"site_logo": __file__}, "cannot be read as a PNG"),
        ({"site_pages": "/no/such"}, "not a folder with Markdown"),
        ({"chat": "signed_in"}, "needs a sign-in provider"),
        ({"members_from": "example.com"}, "must be domain:NAME"),
        ({"members_from": "github:acme"}, "no provider"),
    ],
)
def test_a_wrong_setting_names_its_cause(settings, cause):
    with pytest.raises(ValidationError, match=cause):
        Settings(**settings)


async def test_a_restored_site_for_members_opens_only_when_told_to(make_world, redis_url, tmp_path):
    old = await make_world(data_dir=tmp_path / "old", access="members")
    await old.operate("invite")
    await old.operate("export", tmp_path / "backup")
    with pytest.raises(StoreSetupError, match="--access members"):
        await make_world(backup=tmp_path / "backup", redis=redis_url, data_dir=tmp_path / "new")

    world = await make_world(redis=redis_url, data_dir=tmp_path / "new", access="open")
    await world.jobs_done()  # an action on no player, such as the invitation, leaves none that fails
    del world.settings["access"]
    await world.restart()
    assert (await world.player("Stranger")).id


def test_pages_link_to_each_other_by_their_files(tmp_path):
    (tmp_path / "a.md").write_text("[1](House%20Rules.de.md#top) [2](./b.MD) [3](https://cards.test/c.md)")
    links = re.findall(r'href="(.*?)"', read_pages(tmp_path)["a"][""].html)
    assert links == ["house-rules#top", "b", "https://cards.test/c.md"]
