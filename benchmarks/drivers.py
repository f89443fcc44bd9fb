"""Players for the servers that this one is measured against."""

import asyncio
from typing import Any

import orjson

from klondike_cli.load.generator import Player
from klondike_cli.load.racers import ROOM_SIZE, KnownDeal, Racer
from klondike_cli.load.wire import BINARY

_JOIN, _DATA, _PATCH = b"\x0a", b"\x0d", b"\x0f"


async def post(port: int, path: str, fields: dict[str, Any]) -> Any:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    body = orjson.dumps(fields)
    head = f"POST {path} HTTP/1.0\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
    head += f"Content-Length: {len(body)}"
    writer.write(head.encode() + b"\r\n\r\n" + body)
    answer = await reader.read()
    writer.close()
    return orjson.loads(answer.partition(b"\r\n\r\n")[2])


async def echo_room(port: int, deal: KnownDeal) -> list[Racer]:
    room = [Racer(deal.line) for _ in range(ROOM_SIZE)]
    for player in room:
        await player.connect(f"ws://127.0.0.1:{port}/ws")
    return room


class ColyseusPlayer(Player):
    def send_move(self, move: str) -> None:
        # MessagePack: "move", {"move": move, "seq": sent}
        text = bytes([0xA0 | len(move)]) + move.encode()
        self.wire.send(
            _DATA + b"\xa4move\x82\xa4move" + text + b"\xa3seq\xcd" + self.sent.to_bytes(2), BINARY
        )

    def take(self, frame: bytes) -> None:
        if frame.startswith(_DATA + b"\xa5moved"):
            self.acknowledge()
        elif frame.startswith(_DATA):
            self.fail(repr(frame))
        elif frame.startswith(_PATCH) and self.rival:
            self.hear(self.rival.acknowledged)  # a patch holds every move acknowledged before it


async def colyseus_room(port: int, deal: KnownDeal) -> list[ColyseusPlayer]:
    room, path = [ColyseusPlayer(deal.line) for _ in range(ROOM_SIZE)], "/matchmake/create/race"
    for player in room:
        seat = await post(port, path, {"seed": deal.seed, "draw": deal.draw})
        seat |= seat.get("room", {})  # where Colyseus 0.16 has these fields
        path = f"/matchmake/joinById/{seat['roomId']}"
        joined = player.expect(lambda frame: frame.startswith(_JOIN))
        await player.connect(
            f"ws://127.0.0.1:{port}/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"
        )
        await joined
        player.wire.send(_JOIN, BINARY)
    return room


class BoardgamePlayer(Player):
    match = seat = ""

    def emit(self, *arguments: object) -> None:
        self.wire.send(b"42/race," + orjson.dumps(arguments))

    def send_move(self, move: str) -> None:
        payload = {"type": "move", "args": [{"move": move, "seq": self.sent}], "playerID": self.seat}
        self.emit("update", {"type": "MAKE_MOVE", "payload": payload}, 0, self.match, self.seat)

    def take(self, frame: bytes) -> None:
        if frame == b"2":
            self.wire.send(b"3")
        elif frame.startswith(b'42/race,["update"'):
            state = orjson.loads(frame[8:])[2]["G"]
            while self.acknowledged < state["game"]["seq"]:
                self.acknowledge()
            self.hear(state["standings"][0]["moves"])


async def boardgame_room(port: int, deal: KnownDeal) -> list[BoardgamePlayer]:
    created = await post(
        port,
        "/games/race/create",
        {"numPlayers": ROOM_SIZE, "setupData": {"seed": deal.seed, "draw": deal.draw}},
    )
    room = [BoardgamePlayer(deal.line) for _ in range(ROOM_SIZE)]
    for seat, player in enumerate(room):
        player.match, player.seat = created["matchID"], str(seat)
        opened = player.expect(lambda frame: frame.startswith(b"0"))
        await player.connect(f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket")
        await opened
        player.wire.send(b"40/race,")
        await player.expect(lambda frame: frame.startswith(b"40"))
        player.emit("sync", player.match, player.seat, None, ROOM_SIZE)
        await player.expect(lambda frame: frame.startswith(b'42/race,["sync"'))
    return room
