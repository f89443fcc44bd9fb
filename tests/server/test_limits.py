import asyncio
import socket
from ipaddress import ip_network
from types import SimpleNamespace

import pytest
import redis
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from klondike_server.net import server
from klondike_server.net.addresses import client_address
from klondike_server.play import referee
from klondike_server.players.limits import WRONG_KEYS
from klondike_server.races import seats
from klondike_server.runtime import throttle
from klondike_server.sockets.limits import IDENTITIES
from tests.support.wire import eventually
from tests.support.world import KNOWN_DEAL, KNOWN_LINE, deal

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


@pytest.fixture
async def strict(make_world, redis_url, monkeypatch):
    """A node with its limits on, and their time standing still."""
    world = await make_world(redis=redis_url, no_rate_limits=False, trusted_proxies="127.0.0.1")
    monkeypatch.setattr(throttle, "time", SimpleNamespace(monotonic=lambda: world.clock.now() / 1000 % 1e6))
    return world


async def test_a_class_behind_one_address_meets_no_limit(strict):
    code, teacher = await strict.lobby("Teacher", **KNOWN_DEAL)
    pupils = [await strict.player(f"Pupil {number}") for number in range(40)]
    for pupil in pupils:
        assert [await pupil.refusal("join", code=typo) for typo in ("AAAAAA", "typo")] == [
            "room_not_found"
        ] * 2
        await pupil.ask("join", code=code)
        await strict.again(pupil)
    await deal(teacher)
    assert (await teacher.play(KNOWN_LINE))["status"] == "won"


@pytest.mark.parametrize(
    ("request_", "fields", "allowed"),
    [("ping", {}, "message_burst"), ("chat", {"text": "hi"}, "chat_burst"), ("hint", {}, "hint_burst")],
)
async def test_too_much_is_refused_until_time_passes(strict, request_, fields, allowed):
    _, ada = await strict.race("Ada", hints=True)
    strict.clock.advance(60)
    for _ in range(ada.welcome["limits"][allowed]):
        await ada.ask(request_, **fields)
    refusal = await ada.attempt(request_, **fields)
    assert refusal["code"] == "rate_limited"
    strict.clock.advance(refusal["retry_after_ms"] / 1000)
    await ada.ask(request_, **fields)


async def test_guessing_codes_stops_working_but_a_seat_can_still_be_resumed(strict):
    (own, ada), (other, _) = await strict.lobby("Ada"), await strict.lobby("Bob")
    for _ in range(ada.welcome["limits"]["wrong_code_burst"] // 50):
        guesser = await strict.again(ada)
        assert {await guesser.refusal("join", code="AAAAAA") for _ in range(50)} == {"room_not_found"}
    assert await ada.refusal("join", code=other) == "rate_limited"
    assert await (await strict.connect()).refusal("hello", protocol=1, link_code="AAAAAAAA") == "rate_limited"
    await ada.ask("join", code=own)


async def test_each_address_has_its_own_identities_and_connections(strict, monkeypatch):
    monkeypatch.setattr(IDENTITIES, "burst", 1)
    monkeypatch.setattr(throttle, "CONNECTIONS_PER_ADDRESS", 2)

    def connect(address):
        return strict.connect(additional_headers={"X-Forwarded-For": address})

    await (await connect("203.0.113.1")).hello()
    assert await (await connect("203.0.113.1")).refusal("hello", protocol=1) == "rate_limited"
    with pytest.raises(InvalidStatus, match="429"):
        await connect("198.51.100.7, 203.0.113.1")
    await (await connect("203.0.113.2")).hello()


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("10.0.0.2", "198.51.100.1, 203.0.113.9, 10.0.0.3", "203.0.113.9"),
        ("::ffff:10.0.0.2", "nonsense", "10.0.0.2"),
        ("10.0.0.2", "203.0.113.9:5000, 10.0.0.3:80", "203.0.113.9"),
        ("10.0.0.2", "[2001:db8::1]", "2001:db8::/64"),
        ("10.0.0.2", " [2001:db8::1]:5000 ", "2001:db8::/64"),
        ("10.0.0.2", "[2001:db8::1", "10.0.0.2"),
        ("2001:db8::1:2", "", "2001:db8::/64"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_a_proxy(peer, forwarded, counted):
    assert client_address(peer, forwarded, [ip_network("10.0.0.0/8")]) == counted


async def test_hello_must_come_in_time(one_world, monkeypatch):
    polite = await one_world.player()
    monkeypatch.setattr(server, "HELLO_S", 2)
    silent = await one_world.connect()
    await silent.reader
    assert silent.websocket.close_code == 1008
    await polite.ask("ping")


async def test_a_game_and_a_players_rooms_are_bounded(one_world, monkeypatch):
    monkeypatch.setattr(referee, "MOVES_PER_GAME", 2)
    monkeypatch.setattr(seats, "ROOMS_PER_PLAYER", 2)
    _, ada = await one_world.lobby("Ada")
    for _ in range(2):  # the first, idle room makes way
        one_world.clock.advance(1)
        code = (await ada.ask("create_room", countdown_s=0))["code"]
        await deal(ada)
    assert await ada.refusal("create_room") == "limit_reached"
    await ada.ask("join", code=code)
    await ada.play(["draw", "draw"])
    assert await ada.refusal("move", move="draw") == "limit_reached"


@pytest.mark.parametrize(
    "frame",
    [Frame(Opcode.TEXT, b'{"type":"ping"}'), Frame(Opcode.PING, b"x" * 100)],
    ids=["requests", "pings"],
)
async def test_a_client_that_floods_and_never_reads_is_held_to_a_small_buffer(one_world, frame):
    _, ada = await one_world.race("Ada")
    others = set(one_world.node.server.connections)
    reader, writer = await asyncio.open_connection("127.0.0.1", one_world.node.port)
    await reader.read(0)
    writer.write(HANDSHAKE)
    await reader.readuntil(b"\r\n\r\n")
    writer.transport.pause_reading()
    (flooder,) = one_world.node.server.connections - others
    flooder._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    writer.write(frame.serialize(mask=True) * 200_000)
    while flooder.is_open and flooder._writable:
        await ada.ask("ping")
        held = len(flooder._backlog) + flooder._transport.get_write_buffer_size() + 200 * len(flooder.inbox)
        assert held < 600_000
    await ada.play(["draw"])
    writer.transport.abort()


async def test_a_listener_that_never_reads_is_dropped(one_world):
    _, ada, bob = await one_world.lobby("Ada", "Bob")
    (deaf,) = one_world.nodes[1].server.connections
    deaf._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    bob.websocket.transport.pause_reading()
    while deaf.is_open:
        await ada.ask("chat", text="🂡" * 300)
    bob.websocket.transport.abort()
    await ada.event("room", lambda event: event["standings"][1]["away"])


async def test_tasks_and_subscriptions_return_to_their_baseline(one_world, redis_url):
    node = one_world.node

    async def visit():
        _, ada = await one_world.race("Ada", winnable=False)
        await ada.ask("leaderboard", board="fastest", watch=True)
        await ada.ask("resign")
        await ada.close()

    def load():
        return (
            node.services.metrics.registry.get_sample_value("klondike_rooms"),
            len(node.server.connections),
            redis.from_url(redis_url).pubsub_shardchannels(),
        )

    await visit()
    await eventually(lambda: load() == (0, 0, []))
    tasks = len(asyncio.all_tasks())
    await asyncio.gather(*(visit() for _ in range(100)))
    await eventually(lambda: load() == (0, 0, []) and len(asyncio.all_tasks()) <= tasks)


async def test_a_flood_is_parsed_one_slice_a_turn_however_many_requests_wait(one_world):
    await one_world.player()
    (connection,) = one_world.node.server.connections
    connection.pause_writing()
    connection.data_received(Frame(Opcode.TEXT, b'{"type":"ping"}').serialize(mask=True) * 16)
    connection.data_received(Frame(Opcode.PONG, b"x" * 125).serialize(mask=True) * 900)
    for _ in range(10):
        before = len(connection._backlog)
        await asyncio.sleep(0)
        assert before - len(connection._backlog) == 1024


async def test_a_second_node_gives_an_address_no_more_identities_or_guesses(strict, monkeypatch):
    far = await strict.far_node()
    code, ada = await strict.lobby("Ada")
    for rate in (IDENTITIES, throttle.WRONG_CODES, WRONG_KEYS):
        monkeypatch.setattr(rate, "burst", 2)
    bob = await strict.player("Bob", far)
    for node in strict.nodes:
        refusal = await (await strict.connect(node)).attempt("hello", protocol=1)
        assert (refusal["code"], refusal["retry_after_ms"]) == ("rate_limited", 6001)
    assert [await each.refusal("join", code="AAAAAA") for each in (ada, bob)] == ["room_not_found"] * 2
    assert await bob.refusal("join", code=code) == "rate_limited"
    guesses = [await each.refusal("identify", recovery_key="wrong") for each in (ada, bob, ada, bob)]
    assert guesses[2:] == ["rate_limited"] * 2 != guesses[:2]
    strict.clock.advance(6)
    await strict.player("Cy", far)
    await bob.ask("join", code=code)


@pytest.mark.parametrize("hangs_up", [False, True], ids=["waits", "hangs up"])
async def test_requests_in_the_same_read_as_a_close_are_carried_out(world, hangs_up):
    code, ada = await world.race("Ada")
    frames = [Frame(Opcode.TEXT, b'{"type": "move", "move": "draw"}')] * 3 + [
        Frame(Opcode.CLOSE, b"\x03\xe8")
    ]
    ada.websocket.transport.write(b"".join(frame.serialize(mask=True) for frame in frames))
    if hangs_up:
        ada.websocket.transport.close()
    await ada.reader
    assert hangs_up or [event["game"]["seq"] for event in ada.events if event["type"] == "moved"] == [1, 2, 3]
    await eventually(lambda: not list(world.node.services.directory))
    assert (await (await world.again(ada)).ask("join", code=code))["game"]["seq"] == 3
