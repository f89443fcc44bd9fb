"""The HTTP API, and link previews."""

import asyncio
import csv
import io
import json
import re
import sys
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from klondike_server.read_api import limits, routes
from klondike_server.tournaments import keys as tournament_keys
from tests.support.clubs import found_club, give_up, open_deal, page_when, schedule
from tests.support.http import get
from tests.support.terminal import Terminal

NAMES = '=HYPERLINK("x")', 'Ж,"李" <b>'


async def api(world, path, **headers):
    status, _, body = await get(world, f"/api/v1/{path}", **headers)
    return status, json.loads(body)


async def table(world, path):
    status, headers, body = await get(world, f"/api/v1/{path}")
    assert (status, headers["Content-Type"], body[:3]) == (200, "text/csv; charset=utf-8", b"\xef\xbb\xbf"), (
        body
    )
    return list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"), newline="")))


async def played(world):
    """A race, a daily, and an open club's league with one tournament done."""
    code, ada, bob = await world.race(*NAMES)
    await bob.ask("move", move="draw")
    game = (await world.win(ada, 161))["id"]
    await bob.ask("resign")
    for kind in ("join_daily", "start", "resign"):
        await bob.ask(kind)
    club = (await ada.ask("create_club", name="Club <i>", open=True))["club"]["id"]
    await bob.ask("join_club", club=club)
    cup = await schedule(world, ada, ada, bob, club=club, repeat_days=7)
    for wire in (ada, bob):
        wire.events.clear()
    await open_deal(world, cup, 1, ada, bob)
    await world.win(ada)
    await give_up(bob)
    await page_when(ada, cup, lambda page: page["tournament"]["phase"] == "finished")
    await world.jobs_done()
    return SimpleNamespace(code=code, ada=ada, bob=bob, game=game, club=club, cup=cup)


async def test_bodies_are_the_sockets_replies_to_a_stranger(world, tmp_path):
    it, stranger = await played(world), await world.player()
    for path, kind, fields in (
        ("leaderboards/fastest?draw=1&limit=1&bots=false", "leaderboard", {"board": "fastest", "limit": 1}),
        (f"leaderboards/daily?club={it.club}", "leaderboard", {"board": "daily", "club": it.club}),
        ("dailies/2027-01-06?draw=3", "daily", {"draw": 3}),
        (f"players/{it.ada.id}", "profile", {"player": it.ada.id}),
        (f"players/{it.ada.id}/games?offset=1", "history", {"player": it.ada.id, "offset": 1}),
        (f"replays/{it.game}", "replay", {"game": it.game}),
        (f"races/{it.code.lower()}/1", "race", {"code": it.code, "race": 1}),
        ("clubs", "clubs", {}),
        (f"clubs/{it.club}/members", "members", {"club": it.club}),
        (f"tournaments/{it.cup}", "tournament", {"tournament": it.cup}),
        (f"tournaments/{it.cup}/season", "season", {"tournament": it.cup}),
    ):
        reply = await stranger.ask(kind, **fields)
        del reply["id"]
        assert await api(world, path) == (200, reply)
    history = (await api(world, f"players/{it.ada.id}/games"))[1]
    assert ([each["game"] for each in history["games"]], history["total"]) == (
        [it.ada.game["id"], it.game],
        2,
    )
    (tmp_path / "replay.json").write_bytes((await get(world, f"/api/v1/replays/{it.game}"))[2])
    await (await Terminal.run("verify", tmp_path / "replay.json")).end()


async def test_errors_are_json_under_a_fitting_status_for_any_origin(one_world):
    _, ada, _ = await one_world.race("Ada", "Bob")
    await ada.ask("resign")
    for path, status, words in (
        (f"replays/{ada.game['id']}", 409, "secret"),
        ("replays/%00%7B", 404, "No game"),
        ("players/nobody", 404, "No player"),
        ("leaderboards/slowest", 404, "'fastest'"),
        ("leaderboards/daily?draw=2", 400, "1 or 3"),
        ("leaderboards/daily.csv?limit=many", 400, "'limit'"),
        ("leaderboards/daily?darw=3", 400, "'darw'"),
        ("dailies/2020-01-01", 404, "no daily"),
        ("races/AAAAAA/0", 404, "'race'"),
        ("nothing/here", 404, "/api/v1/"),
    ):
        found, headers, body = await get(one_world, f"/api/v1/{path}")
        problem = json.loads(body)
        assert (found, words in problem["message"]) == (status, True), path
        assert problem.keys() - {"field"} == {"code", "message"}
        assert status != 400 or f"{problem['field']}=" in path
        assert headers["Access-Control-Allow-Origin"] == "*"
    assert (await get(one_world, "/api/v1/rooms", "POST"))[0] == 405
    status, headers, _ = await get(one_world, "/api/v1/rooms", "OPTIONS")
    assert (status, "If-None-Match" in headers["Access-Control-Allow-Headers"]) == (204, True)


async def test_an_etag_holds_until_the_body_changes_and_an_address_is_limited(
    make_world, tmp_path, monkeypatch
):
    world, path = await make_world(data_dir=tmp_path, no_rate_limits=False), "/api/v1/leaderboards/daily"
    etag = (await get(world, path))[1]["ETag"]
    assert (await get(world, path, If_None_Match=f'"x", W/{etag}'))[0] == 304
    ada = await world.player()
    for kind in ("join_daily", "start", "resign", "ping"):
        await ada.ask(kind)
    assert (await get(world, path, If_None_Match=etag))[0] == 200
    monkeypatch.setattr(limits.READS, "burst", 0)
    status, headers, body = await get(world, path)
    assert (status, headers["Retry-After"], json.loads(body)["code"]) == (429, "1", "rate_limited")


async def test_tables_are_whole_and_names_stay_text(one_world, monkeypatch):
    it = await played(one_world)
    monkeypatch.setattr(routes, "_CSV_PAGE", 1)
    race = await table(one_world, f"races/{it.code}/1.csv")
    assert [(row["place"], row["name"], row["time_ms"]) for row in race] == [
        ("1", f"'{NAMES[0]}", "161000"),
        ("2", NAMES[1], ""),
    ]
    assert [
        (row["points"], row["deal_1"]) for row in await table(one_world, f"tournaments/{it.cup}.csv")
    ] == [("2", "2"), ("1", "1")]
    assert len(await table(one_world, f"tournaments/{it.cup}/season.csv?limit=1")) == 1
    assert [row["status"] for row in await table(one_world, f"players/{it.ada.id}/games.csv")] == [
        "won",
        "won",
    ]
    _, headers, empty = await get(one_world, "/api/v1/leaderboards/rating.csv?draw=3")
    assert empty.decode("utf-8-sig") == "place,name,player_id,bot,rating,races,provisional\r\n"
    assert headers["Content-Disposition"] == 'attachment; filename="leaderboards-rating-draw3.csv"'
    for name, cell in (
        ("+1", "'+1"),
        ("-2", "'-2"),
        ("@x", "'@x"),
        ("＝1", "'＝1"),
        ("a;=1", "a;'=1"),
        ("a-b", "a-b"),
    ):
        await it.ada.ask("rename", name=name)
        assert (await table(one_world, "leaderboards/fastest.csv"))[0]["name"] == cell


async def test_a_private_club_and_a_live_deal_show_by_no_address(world):
    club, ada, bob = await found_club(world, "Adalind", "Bob")
    cup = await schedule(world, ada, ada, club=club, name="Hush")
    public = await schedule(world, bob, bob)
    await open_deal(world, cup, 1, ada)
    code = (await ada.ask("club_room", club=club))["code"]
    private = [f"clubs/{club}{part}" for part in ("", "/members", "/races", "/tournaments")]
    private += [f"tournaments/{cup}", f"tournaments/{cup}.csv", f"leaderboards/daily?club={club}"]
    for path in private:
        assert (await get(world, f"/api/v1/{path}"))[0] == 404
        assert (await get(world, f"/api/v1/{path}", Authorization=f"Bearer {bob.token}"))[0] == 200
    assert (await api(world, "rooms", Authorization="Bearer wrong"))[0] == 403
    plain = await preview(world, "/help")
    for page in (f"/club/{club}", f"/t/{cup}", f"/r/{code}"):
        assert await preview(world, page) == plain | {"url": plain["url"].replace("/help", page)}
    seed = json.loads(await world.node.store.get(tournament_keys.tournament(public)))["rounds"][0]["seed"]
    for path in (f"/api/v1/tournaments/{public}", f"/api/v1/tournaments/{public}.csv", f"/t/{public}"):
        status, _, body = await get(world, path)
        assert (status, seed.encode() in body) == (200, False)


async def preview(world, page, **headers):
    html = (await get(world, page, **headers))[2].decode()
    assert "<b>" not in html and "<i>" not in html
    return {
        name: unescape(value) for name, value in re.findall(r'property="og:(\w+)" content="([^"]*)"', html)
    }


async def test_a_link_says_what_it_is_in_the_html_as_served_and_takes_no_seat(one_world):
    it = await played(one_world)
    invite = (await it.ada.ask("club", club=it.club))["invite"]
    code, host = await one_world.lobby("Cy <b>")
    pictures = set()
    for page, title, words in (
        (f"/r/{code.lower()}.", "Cy <b> invites you to race", "1 player so far"),
        ("/daily", "The daily challenge of 6 January 2027, draw 1", "The best of 1 player is 0/52"),
        (f"/beat/{it.game}", "Beat 2:41 on this deal", f"{NAMES[0]} won it in 2:41"),
        (f"/race/{it.code}/1?fbclid=x", f"{NAMES[0]} won in 2:41", f"2. {NAMES[1]} 0/52"),
        (f"/join/{invite}", "Join Club <i>", "2 members"),
        (f"/t/{it.cup}", "Friday", "won with 2 points"),
        ("/replay/nothing", "Klondike Race", "Solitaire as a race"),
    ):
        found = await preview(one_world, page, Host="cards.test", X_Forwarded_Proto="https")
        assert (found["title"], words in found["description"]) == (title, True), found
        _, headers, body = await get(one_world, found["image"].removeprefix("https://cards.test"))
        assert (headers["Content-Type"], Image.open(io.BytesIO(body)).size) == ("image/png", (1200, 630))
        pictures.add(body)
    assert len(pictures) == 7
    assert len((await host.ask("join", code=code))["standings"]) == 1


async def test_a_link_names_all_who_share_the_first_place(one_world):
    code, ada, bob = await one_world.race("Ada", "Bob")
    for wire in (ada, bob):
        await give_up(wire)
        wire.events.clear()
    cup = await schedule(one_world, ada, ada, bob)
    await open_deal(one_world, cup, 1, ada, bob)
    for wire in (ada, bob):
        await give_up(wire)
    await page_when(ada, cup, lambda page: page["tournament"]["phase"] == "finished")
    await one_world.jobs_done()
    both = "(Ada and Bob|Bob and Ada)"
    assert re.fullmatch(f"{both} led with 0/52", (await preview(one_world, f"/race/{code}/1"))["title"])
    assert re.search(f"{both} won with 2 points", (await preview(one_world, f"/t/{cup}"))["description"])


async def test_the_reference_page_has_every_address_and_loads_nothing_from_elsewhere(one_world):
    html = (await get(one_world, "/api/v1/"))[2].decode()
    paths = (await api(one_world, "openapi.json"))[1]["paths"]
    assert [path for path in paths if f"GET /api/v1{path}<" not in html] == []
    links = set(re.findall(r'(?:href|src)="([^"#]+)', html))
    assert links == {
        "openapi.json",
        *(f"../../static/css/{name}.css" for name in ("base", "widgets", "reference")),
    }


@pytest.mark.slow
async def test_schemathesis_finds_no_fault(one_world, tmp_path):
    it = await played(one_world)
    await it.ada.ask("join", code=it.code)
    known = {"player": it.ada.id, "game": it.game, "code": it.code, "club": it.club, "tournament": it.cup}
    known |= {"stream": (await it.ada.ask("stream_link"))["stream"]}
    one_world.clock.advance(86_400)
    site, program = (
        f"http://127.0.0.1:{one_world.node.port}/api/v1",
        str(Path(sys.executable).with_name("schemathesis")),
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    common = [
        program,
        "run",
        f"{site}/openapi.json",
        "--url",
        site,
        "--seed",
        "1",
        "--checks",
        checks,
        "--phases",
        "fuzzing",
    ]
    common += [
        "--generation-with-security-parameters",
        "false",
        "--generation-database",
        "none",
        "--suppress-health-check",
        "all",
    ]
    real = "".join(
        f'"path.{name}" = "{value}"\n' for name, value in (known | {"race": 1, "date": "2027-01-06"}).items()
    )
    for parameters in ("", real):  # first with any path, and then with those that lead somewhere
        (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{parameters}")
        run = await asyncio.create_subprocess_exec(
            *common, "--max-examples", "12", cwd=tmp_path, stdout=asyncio.subprocess.PIPE
        )
        report = (await run.communicate())[0].decode()
        assert run.returncode == 0 and re.search(r"Tested: 3\d", report), report
