"""Players of this server, in rooms of four, with a winning line each."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import cache
from itertools import count, cycle
from typing import Any, NamedTuple, TypeVar

import orjson

from klondike_cli.load.generator import Player, introduce
from klondike_client.standings import StandingsReader
from klondike_engine import Position, Rules
from klondike_engine.solver import any_win

_P = TypeVar("_P", bound=Player)

ROOM_SIZE = 4
#: Rooms that share a deal share Finish verdicts, which real ones do not. But each takes time to solve.
MOST_DEALS = 250
_ROOMS_AT_ONCE = 25


class KnownDeal(NamedTuple):
    seed: str
    draw: int
    line: list[str]


@cache
def known_deal(number: int) -> KnownDeal:
    """Return a winnable deal: draw 1 for an even number, and draw 3 for an odd one."""
    draw = (1, 3)[number % 2]
    seeds = (f"load-{number}-{attempt}" for attempt in count())
    solved = ((seed, any_win(Position.deal(seed, Rules(draw)), 5000).line) for seed in seeds)
    return next(KnownDeal(seed, draw, list(map(str, line))) for seed, line in solved if line)


async def fill_rooms(
    players: int, open_room: Callable[[KnownDeal], Awaitable[Sequence[_P]]], first_deal: int = 0
) -> list[_P]:
    deals = [known_deal(first_deal + number % MOST_DEALS) for number in range(players // ROOM_SIZE)]
    seated: list[_P] = []
    for first in range(0, len(deals), _ROOMS_AT_ONCE):
        for room in await asyncio.gather(*map(open_room, deals[first : first + _ROOMS_AT_ONCE])):
            introduce(room)
            seated += room
    return seated


class Racer(Player):
    token: str | None = None
    code = game = ""

    def __init__(self, line: Sequence[str], *, is_lean: bool = True) -> None:
        """A lean racer asks for the short frames that our own clients do."""
        super().__init__(line)
        self.is_lean = is_lean
        self._standings = StandingsReader()

    async def ask(self, kind: str, answer: str, **fields: object) -> Any:
        opening, closing = b'{"type":"%s"' % answer.encode(), b"" if answer == "dealt" else b'"id":0}'
        reply = self.expect(lambda frame: frame.startswith(opening) and frame.endswith(closing))
        self.wire.send(orjson.dumps({"type": kind, "id": 0, **fields}))
        return orjson.loads(await reply)

    async def greet(self, url: str) -> None:
        await self.connect(url)
        lean = {"lean_moves": True, "standings_changes": True} if self.is_lean else {}
        welcome = await self.ask("hello", "welcome", protocol=1, token=self.token, bot=True, **lean)
        self.token = welcome["token"]

    def send_move(self, move: str) -> None:
        self.wire.send(b'{"type":"move","move":"%s","seq":%d}' % (move.encode(), self.sent))

    def take(self, frame: bytes) -> None:
        if frame.startswith(b'{"type":"moved'):
            self.acknowledge()
        elif frame.startswith(b'{"type":"error"'):
            self.fail(orjson.loads(frame)["message"])

    def receive(self, frame: bytes) -> None:
        # Until the race, it is not known who will listen for a rival.
        if (self.rival or not self.sent) and not frame.startswith(b'{"type":"moved'):
            self._read_standings(self._standings.whole(orjson.loads(frame)))
        super().receive(frame)

    def _read_standings(self, message: dict[str, Any]) -> None:
        if isinstance(self.rival, Racer) and message["type"] == "standings":
            self.hear(next(row["moves"] for row in message["standings"] if row["game"] == self.rival.game))


async def open_room(urls: Sequence[str], deal: KnownDeal, *, is_lean: bool = True) -> list[Racer]:
    """Start a race whose players take the nodes at ``urls`` in turn."""
    host, *guests = room = [Racer(deal.line, is_lean=is_lean) for _ in range(ROOM_SIZE)]
    await asyncio.gather(*(racer.greet(url) for racer, url in zip(room, cycle(urls))))
    created = await host.ask("create_room", "room", seed=deal.seed, rules={"draw": deal.draw}, countdown_s=0)
    for racer in room:
        racer.code = created["code"]
    await asyncio.gather(*(guest.ask("join", "room", code=host.code) for guest in guests))
    host.game = (await host.ask("start", "dealt"))["game"]["id"]
    return room
