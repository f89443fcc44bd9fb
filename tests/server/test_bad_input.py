import json
import re

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from klondike_server.players import keys as player_keys

BAD_FRAMES = [
    ("", "not JSON"),
    ("{", "not JSON"),
    ("[" * 2000, "not JSON"),
    ("[1]", "JSON object"),
    (b"\x00\x01", "text frame"),
    ('{"id": 1}', "'type'"),
    ('{"type": "fly"}', "'fly'"),
    ('{"type": ["ping"]}', "Unknown request type"),
    ('{"type": "ping", "colour": 1}', "'colour'"),
    ('{"type": "ping", "id": 18446744073709551616}', "'id'"),
    ('{"type": "ping", "id": true}', "'id'"),
    ('{"type": "ping", "id": "\\ud800"}', "not JSON"),
    ('{"type": "move"}', "'move' is required"),
    ('{"type": "move", "move": "draw", "seq": -1}', "'seq'"),
    ('{"type": "create_room", "rules": {"draw": true}}', "'rules.draw'"),
    ('{"type": "create_room", "rules": {"draw": 1.0}}', "'rules.draw'"),
    ('{"type": "create_room", "rules": {"draws": 3}}', "'rules.draws'"),
    ('{"type": "create_room", "time_limit_s": NaN}', "'time_limit_s'"),
    ('{"type": "create_room", "seed": " "}', "'seed'"),
    ('{"type": "create_room", "seed": 1.5}', "'seed'"),
    ('{"type": "hello", "protocol": 1}', "already"),
]


async def test_a_bad_frame_names_its_cause_and_changes_nothing(one_world):
    code, ada = await one_world.race("Ada")
    for frame, cause in BAD_FRAMES:
        await ada.websocket.send(frame)
        reply = await ada.reply()
        assert reply["code"] == "bad_request" and cause in reply["message"], (frame, reply)
        if cause != "'fly'" and (named := re.match(r"'([\w.]+)'", cause)):
            assert reply["field"] == named[1]
    assert (await ada.ask("join", code=code))["game"] == ada.game


async def test_a_refusal_that_is_about_one_field_names_it(one_world):
    _, ada, _ = await one_world.lobby("Ada", "Bob")
    soon = {"name": "Friday", "starts_at": one_world.clock.now()}
    for kind, fields, field, reason in (
        ("configure", {"max_players": 51}, "max_players", "it must be at most 50"),
        ("configure", {"series": "two"}, "series", "it must be a whole number"),
        ("rename", {"name": " "}, "name", "it needs at least one visible character"),
        ("configure", {"max_players": 1}, "max_players", None),
        ("configure", {"deck": "AS 2S"}, "deck", None),
        ("configure", {"winnable": False, "difficulty": "easy"}, "difficulty", None),
        ("move", {"move": "sideways"}, "move", None),
        ("my_data", {"cursor": "nowhere"}, "cursor", None),
        ("create_tournament", {**soon, "starts_at": 0}, "starts_at", None),
        ("create_tournament", {**soon, "drop_worst": 1}, "drop_worst", None),
        ("report", {}, None, None),
    ):
        reply = await ada.attempt(kind, **fields)
        assert (reply["code"], reply.get("field"), reply.get("reason")) == ("bad_request", field, reason)


async def test_what_is_not_found_is_named_by_its_field(one_world):
    _, ada = await one_world.lobby("Ada")
    for kind, field in (
        ("join", "code"),
        ("profile", "player"),
        ("create_room", "ghost"),
        ("identify", "token"),
    ):
        assert (await ada.attempt(kind, **{field: "ZZZZZZ"}))["field"] == field


async def test_a_guest_is_told_that_they_have_no_name_yet(one_world):
    guest = await one_world.player()
    assert guest.welcome["player"]["unnamed"]
    assert "unnamed" not in (await guest.ask("rename", name="Guest of honour"))["player"]


async def test_the_conversation_opens_with_hello(one_world):
    wire = await one_world.connect()
    assert await wire.refusal("create_room") == "hello_required"
    assert await wire.refusal("hello", protocol=2, novelty=True) == "unsupported_protocol"
    assert await wire.refusal("hello", protocol=1, token="0" * 20 + ".guess") == "bad_token"
    await wire.hello()
    assert await wire.refusal("start") == "not_in_room"


async def test_a_token_is_stored_only_as_a_hash(world):
    ada = await world.player("Ada")
    assert ada.token.partition(".")[2].encode() not in await world.node.store.get(player_keys.player(ada.id))
    assert (await world.again(ada)).welcome["player"] == ada.welcome["player"]
    assert await (await world.connect()).refusal("hello", protocol=1, token=ada.token + "x") == "bad_token"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  李 \n 娜 ", "李 娜"),
        ("👩‍👩‍👧", "👩‍👩‍👧"),
        ("\u202eA\x1b[2Jd\0a", "A[2Jda"),
        ("\u200b", None),
        ("x" * 41, None),
    ],
)
async def test_names_are_cleaned_and_bounded(one_world, typed, kept):
    reply = await (await one_world.connect()).attempt("hello", protocol=1, name=typed)
    assert reply["player"]["name"] == kept if kept else "'name'" in reply["message"]


async def test_a_request_may_come_in_fragments(one_world):
    wire = await one_world.connect()
    await wire.websocket.send(['{"type": "pi', 'ng", "id": "é"}'])
    assert (await wire.reply())["id"] == "é"


async def test_only_an_oversized_frame_closes_the_socket(one_world):
    wire = await one_world.connect()
    await wire.websocket.send(json.dumps({"type": "ping", "id": "x" * 50_000}))
    await wire.reader
    with pytest.raises(ConnectionClosed):
        await wire.websocket.send("{}")
    assert wire.websocket.close_code == 1009


async def test_a_frame_cut_anywhere_is_read_as_one(one_world):
    """Even where its tail looks like a whole frame by itself."""
    wire = await one_world.connect()
    (connection,) = one_world.node.server.connections
    inner = Frame(Opcode.TEXT, b'{"type":"ping","id":1}').serialize(mask=True)
    outer = b"\x82" + bytes([0x80 | len(inner)]) + bytes(4) + inner
    for cut in range(1, len(outer)):
        connection.data_received(outer[:cut])
        connection.data_received(outer[cut:])
        assert "binary" in (await wire.reply())["message"]
        connection.data_received(inner)
        assert (await wire.reply())["id"] == 1
