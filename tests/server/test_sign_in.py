"""Signing in, with the page's part played over HTTP. tests/web has the same in a browser."""

import asyncio
import ssl
from urllib.parse import parse_qsl, urlsplit

import httpx2
import pytest
from pydantic import ValidationError
from starlette.responses import HTMLResponse, JSONResponse

from klondike_server.app.settings import Settings
from klondike_server.players.players import Players
from klondike_server.signin import providers
from klondike_server.signin.limits import SIGN_INS
from klondike_server.store import StoreUnavailableError
from tests.support.providers import StandIns

SITE = "http://cards.test"
CERTIFICATES = httpx2.create_ssl_context()
either_provider = pytest.mark.parametrize("provider", ["github", "discord"])


@pytest.fixture
async def stand_ins():
    async with StandIns().running() as running:
        yield running


@pytest.fixture
async def world(make_world, store_settings, stand_ins):
    return await make_world(**store_settings, **stand_ins.settings, public_url=SITE)


@pytest.fixture
async def one_world(make_world, redis_url, stand_ins):
    return await make_world(redis=redis_url, **stand_ins.settings, public_url=SITE)


class Page:
    def __init__(self, world, wire, provider="github"):
        self.world, self.wire, self.provider, self.cookies = world, wire, provider, None

    async def call(self, step, node=None, origin=SITE, **body):
        url = f"http://127.0.0.1:{(node or self.world.node).port}/signin/{self.provider}/{step}"
        async with httpx2.AsyncClient(cookies=self.cookies, timeout=30, verify=CERTIFICATES) as http:
            response = await http.post(
                url, json={"token": self.wire and self.wire.token, **body}, headers={"Origin": origin}
            )
            self.cookies = http.cookies
        return response.json()

    async def visit_provider(self):
        async with httpx2.AsyncClient(verify=CERTIFICATES) as http:
            back = (await http.get((await self.call("begin"))["url"])).headers["Location"]
        assert back.startswith(f"{SITE}/signin/{self.provider}?")
        return dict(parse_qsl(urlsplit(back).query))

    async def sign_in(self):
        return await self.call("finish", await self.world.far_node(), **await self.visit_provider())


async def is_marked(wire):
    return (await wire.ask("profile"))["player"].get("signed_in", False)


@either_provider
async def test_a_guest_keeps_their_record_and_another_device_finds_it(world, stand_ins, provider, tmp_path):
    code, ada, bob = await world.race("Ada", "Bob")
    assert await Page(world, ada, provider).sign_in() == {"link_code": None}
    assert (await ada.event("player_changed"))["player"] == ada.welcome["player"] | {"signed_in": True}
    room = await bob.ask("join", code=code)
    assert [row["player"].get("signed_in") for row in room["standings"]] == [True, None]
    assert (await ada.ask("devices"))["logins"] == [provider]

    guest = await world.player()
    phone = await world.player(**await Page(world, guest, provider).sign_in())
    assert (phone.id, await is_marked(guest)) == (ada.id, False)

    assert {asked.get("scope") for asked in stand_ins.authorizations} == {
        {"discord": "identify"}.get(provider)
    }
    backup = await world.export(tmp_path / "backup")
    assert [text for text in [*stand_ins.tokens, '"583231"', "name-at-provider"] if text in backup] == []


async def test_signing_in_does_not_hold_the_node_to_read_certificates(one_world, monkeypatch):
    page, reads = Page(one_world, await one_world.player()), []
    for method in ("load_verify_locations", "set_default_verify_paths"):
        monkeypatch.setattr(ssl.SSLContext, method, lambda *where, **_: reads.append(where))
    assert await page.call("finish", **await page.visit_provider()) == {"link_code": None}
    assert reads == []


async def test_one_login_never_goes_to_two_players(world):
    nodes = [world.node, await world.far_node()] * 4
    pages = [Page(world, await world.player()) for _ in nodes]
    returns = [await page.visit_provider() for page in pages]
    outcomes = await asyncio.gather(
        *(page.call("finish", node, **back) for page, node, back in zip(pages, nodes, returns, strict=True))
    )
    (owner,) = [page.wire for page in pages if await is_marked(page.wire)]
    others = [await owner.ask("identify", **outcome) for outcome in outcomes if outcome["link_code"]]
    assert [profile["player"]["id"] for profile in others] == [owner.id] * 7


async def test_a_claim_whose_node_fails_is_finished_by_its_job(world, monkeypatch):
    async def fail(*_, **__):
        raise StoreUnavailableError("down")

    page = Page(world, await world.player())
    back = await page.visit_provider()
    with monkeypatch.context() as broken:
        broken.setattr(Players, "change", fail)
        assert (await page.call("finish", **back))["code"] == "unavailable"
    await world.jobs_done()
    assert await is_marked(page.wire)


async def test_the_same_number_at_two_providers_is_two_logins_and_a_player_has_one_at_each(world, stand_ins):
    ada, bob = await world.player(), await world.player()
    await Page(world, ada).sign_in()
    assert await Page(world, bob, "discord").sign_in() == {"link_code": None}
    stand_ins.user += 1
    assert "another account at GitHub" in (await Page(world, ada).sign_in())["message"]
    assert await Page(world, bob).sign_in() == {"link_code": None}


@pytest.mark.parametrize("request_", [("delete_player", {}), ("remove_login", {"provider": "github"})])
async def test_a_login_that_is_given_up_is_free(world, request_):
    ada, bob = await world.player(), await world.player()
    await Page(world, ada).sign_in()
    await ada.ask(request_[0], **request_[1])
    await world.jobs_done()
    assert [info.key async for info in world.node.store.scan() if "}login" in info.key] == []
    assert request_[0] == "delete_player" or not await is_marked(ada)
    assert await Page(world, bob).sign_in() == {"link_code": None}


async def test_a_login_lasts_through_a_backup(world, make_world, stand_ins, tmp_path):
    ada = await world.player()
    await Page(world, ada).sign_in()
    await world.export(tmp_path / "backup")
    moved = await make_world(
        backup=tmp_path / "backup", data_dir=tmp_path / "moved", **stand_ins.settings, public_url=SITE
    )
    assert (await moved.player(**await Page(moved, await moved.player()).sign_in())).id == ada.id


async def test_a_state_works_once_for_its_own_browser_player_and_provider(one_world):
    world = one_world
    page = Page(world, await world.player())
    back = await page.visit_provider()
    other_browser, other_player = Page(world, page.wire), Page(world, await world.player())
    other_provider = Page(world, page.wire, "discord")
    other_player.cookies = page.cookies
    await other_provider.call("begin")
    for stranger in (other_browser, other_player, other_provider):
        assert "begun in another browser" in (await stranger.call("finish", **back))["message"]
    assert not await is_marked(page.wire) and not await is_marked(other_player.wire)
    assert await page.call("finish", **back) == {"link_code": None}
    assert "already used" in (await page.call("finish", **back))["message"]
    late = await page.visit_provider()
    world.clock.advance(15 * 60)
    assert "expired" in (await page.call("finish", **late))["message"]
    assert f"only at {SITE}" in (await page.call("begin", origin="http://127.0.0.1"))["message"]


@either_provider
async def test_whatever_goes_wrong_at_the_provider_changes_nothing(
    one_world, stand_ins, provider, monkeypatch
):
    page = Page(one_world, await one_world.player(), provider)
    for error, said in [
        ("access_denied", "declined"),
        ("server_error", "(server_error)"),
        ("<b>", "an error."),
    ]:
        stand_ins.error = error
        assert said in (await page.sign_in())["message"]
    stand_ins.error = None
    assert (
        "could not confirm"
        in (await page.call("finish", **await page.visit_provider() | {"code": "x"}))["message"]
    )
    faults = [
        JSONResponse({"id": 1}, 500),
        HTMLResponse("<p>Busy"),
        JSONResponse({"id": None}),
        JSONResponse([]),
    ]
    for step in ("token", "user"):
        for fault in faults:
            stand_ins.faults = {step: fault}
            assert "could not confirm" in (await page.sign_in())["message"]
    monkeypatch.setattr(providers, "PATIENCE_S", 0.2)
    for step in ("token", "user"):
        stand_ins.faults = {step: "hang"}
        assert "did not answer in time" in (await page.sign_in())["message"]
    assert not await is_marked(page.wire)


async def test_sign_ins_are_limited_by_address(make_world, tmp_path, stand_ins, monkeypatch):
    monkeypatch.setattr(SIGN_INS, "burst", 2)
    monkeypatch.setattr(SIGN_INS, "per_second", 0.001)
    world = await make_world(data_dir=tmp_path, no_rate_limits=False, **stand_ins.settings, public_url=SITE)
    page = Page(world, await world.player())
    assert [(await page.call("begin")).get("code") for _ in range(3)] == [None, None, "rate_limited"]


async def test_with_no_provider_nothing_is_offered(make_world, tmp_path):
    ada = await (await make_world(data_dir=tmp_path)).player()
    assert "sign_in" not in ada.welcome["features"] and (await ada.ask("providers"))["providers"] == []


@pytest.mark.parametrize(
    ("given", "missing"),
    [
        ({"github_client_id": "a"}, "GITHUB_CLIENT_SECRET"),
        ({"discord_client_id": "a", "discord_client_secret": "b"}, "PUBLIC_URL"),
        ({"oidc_client_id": "a", "oidc_client_secret": "b", "public_url": SITE}, "OIDC_ISSUER"),
    ],
)
def test_a_provider_that_is_half_set_up_names_what_it_lacks(given, missing):
    with pytest.raises(ValidationError, match=f"needs KLONDIKE_{missing}"):
        Settings(**given)


@pytest.mark.parametrize(
    ("organisations", "emails", "is_let_in"),
    [
        (["ACME"], [], True),
        ([], [{"email": "ada@School.example", "verified": True}], True),
        (["acme-fans"], [{"email": "ada@school.example", "verified": False}], False),
        ([], [{"email": "school.example@mail.example", "verified": True}], False),
    ],
)
async def test_a_sign_in_opens_a_site_for_members_to_those_whom_the_operator_names(
    make_world, redis_url, stand_ins, organisations, emails, is_let_in
):
    allowed = {"access": "members", "members_from": "github:acme, Domain:@school.example"}
    world = await make_world(redis=redis_url, **stand_ins.settings, public_url=SITE, **allowed)
    stand_ins.organisations, stand_ins.emails = organisations, emails
    answer = await Page(world, None).sign_in()
    assert stand_ins.authorizations[0]["scope"] == "user:email read:org"
    if is_let_in:
        member = await world.player(link_code=answer["link_code"])
        again = await world.player(link_code=(await Page(world, None).sign_in())["link_code"])
        assert (member.welcome["player"]["signed_in"], again.id) == (True, member.id)
    else:
        assert answer["code"] == "members_only"
