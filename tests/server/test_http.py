"""HTTP on the socket's port."""

import asyncio
import gzip
import re
from functools import partial

import pytest
from websockets.exceptions import InvalidStatus

from klondike_client import Client, DisconnectedError
from klondike_server.net import http
from klondike_server.runtime import throttle
from klondike_server.website.files import version
from tests.support import http as plain
from tests.support.nginx import Nginx
from tests.support.wire import eventually

PING = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


async def fetch(port, *arguments, **headers):
    return await asyncio.to_thread(partial(plain.fetch, port, *arguments, **headers))


@pytest.fixture
async def raw():
    writers = []

    async def connect(node, data=b""):
        reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
        writers.append(writer)
        writer.write(data)
        return reader, writer

    yield connect
    for writer in writers:
        writer.close()


async def test_one_connection_serves_many_requests_a_post_among_them(one_world, raw):
    reader, writer = await raw(one_world.node, PING)
    assert (await reader.readuntil(b"alive\n")).startswith(b"HTTP/1.1 200")
    writer.write(b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 100000\r\n\r\n" + bytes(100_000))
    refusal = await reader.readuntil(b"HEAD.\n")
    assert refusal.startswith(b"HTTP/1.1 405") and b"allow: GET, HEAD\r\n" in refusal
    writer.write(PING)
    assert (await reader.readuntil(b"alive\n")).startswith(b"HTTP/1.1 200")


@pytest.mark.parametrize(
    ("accepted", "is_gzipped"),
    [
        *[("gzip", True), ("br, GZIP;q=0.5", True), ("*", True)],
        *[("gzip;q=0", False), ("gzip; q=0.0, *", False), ("br", False), ("", False)],
    ],
)
async def test_a_file_is_compressed_only_for_those_who_accept_it(one_world, accepted, is_gzipped):
    _, headers, body = await fetch(one_world.node.port, "/", Accept_Encoding=accepted)
    assert (headers["Content-Encoding"] == "gzip") == is_gzipped
    assert (gzip.decompress(body) if is_gzipped else body).startswith(b"<!doctype")


async def test_an_unchanged_file_is_not_sent_again(one_world):
    port = one_world.node.port
    etag = (await fetch(port, "/static/icon.svg"))[1]["ETag"]
    statuses = {etag: 304, "*": 304, f'"x", {etag[2:]}': 304, '"x"': 200, etag[:-3] + '"': 200}
    assert {
        sent: (await fetch(port, "/static/icon.svg", If_None_Match=sent))[0] for sent in statuses
    } == statuses


@pytest.mark.parametrize("path", ["/", "/healthz", "/metrics", "/schema/server.json", "/nothing", "/ws"])
async def test_every_answer_forbids_sniffing_and_blind_caching(one_world, path):
    _, headers, body = await fetch(one_world.node.port, path, "HEAD")
    assert (headers["X-Content-Type-Options"], headers["Cache-Control"], body) == ("nosniff", "no-cache", b"")


@pytest.mark.parametrize("prefix", ["", "/cards"])
async def test_a_sub_path_may_be_left_on_or_taken_off(make_world, tmp_path, prefix):
    node = (await make_world(data_dir=tmp_path, public_url="https://cards.example/cards/")).node
    for path, script in [
        ("/", "static"),
        ("/daily", "static"),
        ("/daily/", "../static"),
        ("/r/A%2FB", "../static"),
        ("/r/K7QX2M/", "../../static"),
    ]:
        assert f'src="{script}-{version()}/js/main.js"'.encode() in (await fetch(node.port, prefix + path))[2]
    assert (await fetch(node.port, prefix + "/static/js/main.js"))[0] == 200
    assert (await fetch(node.port, prefix + "/%6Detrics"))[0] == (404 if prefix else 200)
    async with Client(f"http://127.0.0.1:{node.port}{prefix}") as client:
        code = (await client.create_room()).code
        assert client.invitation() == f"https://cards.example/cards/r/{code}"


async def test_http_counts_against_an_address_as_sockets_do(make_world, tmp_path, monkeypatch, raw):
    monkeypatch.setattr(throttle, "CONNECTIONS_PER_ADDRESS", 2)
    world = await make_world(data_dir=tmp_path, no_rate_limits=False)
    await world.player()
    reader, writer = await raw(world.node, PING)
    await reader.readuntil(b"alive\n")
    assert (await fetch(world.node.port, "/"))[0] == 429
    with pytest.raises(InvalidStatus, match="429"):
        await world.connect()
    writer.close()
    await eventually(lambda: len(world.node.server) == 1)
    await world.player()


async def test_behind_a_proxy_each_request_counts_against_its_own_client(make_world, tmp_path, monkeypatch):
    monkeypatch.setattr(throttle, "CONNECTIONS_PER_ADDRESS", 1)
    world = await make_world(data_dir=tmp_path, no_rate_limits=False, trusted_proxies="127.0.0.1")
    await world.connect(additional_headers={"X-Forwarded-For": "203.0.113.1:4000"})
    clients = ("203.0.113.1:4001", "203.0.113.2", "203.0.113.2")
    assert [(await fetch(world.node.port, "/", X_Forwarded_For=each))[0] for each in clients] == [
        429,
        200,
        200,
    ]


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHost", PING + b"GET / HT"], ids=repr)
async def test_a_head_that_never_ends_loses_its_connection(one_world, monkeypatch, raw, sent):
    monkeypatch.setattr(http, "HEAD_S", 0.1)
    await raw(one_world.node, sent)
    await eventually(lambda: len(one_world.node.server))
    await eventually(lambda: not len(one_world.node.server))


@pytest.mark.parametrize(
    "flood", [b"GET / HTTP/1.1\r\nCookie: " + b"x" * 140_000, PING * 100, b"\x16\x03\x01 no HTTP"], ids=len
)
async def test_what_is_too_much_or_not_http_is_refused(one_world, raw, flood):
    reader, _ = await raw(one_world.node, flood)
    assert (await reader.read()).startswith(b"HTTP/1.1 400")


async def test_stopping_closes_idle_connections(one_world, raw):
    reader, _ = await raw(one_world.node, PING)
    await reader.readuntil(b"alive\n")
    await one_world.stop(one_world.node)
    assert await reader.read() == b""


async def test_nginx_spreads_a_race_over_two_nodes_and_hides_the_metrics(one_world, tmp_path):
    nodes = one_world.node, await one_world.far_node()
    with Nginx(tmp_path, *(node.port for node in nodes)) as nginx:
        site = f"http://127.0.0.1:{nginx.port}/cards/"
        async with Client(site) as ada, Client(site) as bob:
            await ada.create_room(countdown_s=0)
            await bob.join(ada.invitation())
            await ada.start()
            await bob.dealt()
            assert [len(list(node.services.directory)) for node in nodes] == [1, 1]
        for path in ("/cards/metrics", "/cards//metrics", "/cards/x/../%6Detrics"):
            assert (await fetch(nginx.port, path))[0] == 404
        assert (await fetch(nginx.port, "/cards"))[1]["Location"] == site


async def test_a_proxy_that_drops_the_upgrade_is_named_once(one_world, tmp_path, logs):
    port, careless = one_world.node.port, partial(re.sub, "proxy_set_header Upgrade.*", "")
    assert (await fetch(port, "/ws"))[0] == 426  # someone who is only curious
    with Nginx(tmp_path, port, port, careless) as nginx:
        for _ in range(2):
            with pytest.raises(DisconnectedError, match="426, so a proxy"):
                await Client(f"http://127.0.0.1:{nginx.port}/cards").__aenter__()
    assert [entry["proxy"] for entry in logs if "dropped the Upgrade" in entry["event"]] == ["127.0.0.1"]


async def test_an_upgrade_behind_an_unanswered_request_is_cut_off(one_world, raw):
    upgrade = (
        b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    reader, _ = await raw(one_world.node, PING + upgrade)
    assert await reader.read() == b""


async def test_only_a_file_of_this_version_may_be_kept_for_good(one_world):
    port = one_world.node.port
    page = (await fetch(port, "/r/ABCDEF"))[2].decode()
    scripts = re.findall(r'modulepreload" href="\.\.(/static-\w+/.*?)"', page)
    assert {"main.js", "connection.js", "table.js"} <= {path.rpartition("/")[2] for path in scripts}
    assert "immutable" in (await fetch(port, scripts[0]))[1]["Cache-Control"]
    for other in ("/static/js/main.js", "/static-0123456789/js/main.js"):
        status, headers, _ = await fetch(port, other)
        assert (status, "immutable" in headers.get("Cache-Control", "")) == (200, False)
