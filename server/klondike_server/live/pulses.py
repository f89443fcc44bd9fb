"""Each node's word on who is there. So no index of rooms can go stale, and a dead node's rooms vanish."""

import heapq
import time
from dataclasses import dataclass, field

from klondike_server.live import keys
from klondike_server.live.limits import ROOMS_SHOWN
from klondike_server.races.parts import Races
from klondike_server.races.room import Room
from klondike_server.runtime import documents
from klondike_server.store import ops
from klondike_server.wiring.services import Services

_RENEW_S, _KEPT_MS = 3, 10_000


def is_public(room: Room) -> bool:
    return room.listed_as is not None or (room.is_quick and room.running is not None)


def is_open(room: Room) -> bool:
    return not (room.running or room.locked) and len(room.seats) < room.settings.max_players


@dataclass
class Pulse:
    playing: int = 0
    #: By code: how many are there, in its fullest open rooms and in its fullest races.
    open_rooms: dict[str, int] = field(default_factory=dict)
    races: dict[str, int] = field(default_factory=dict)


def fullest(rooms: dict[str, int]) -> dict[str, int]:
    return dict(heapq.nlargest(ROOMS_SHOWN, rooms.items(), key=lambda room: room[::-1]))


class Pulses:
    def __init__(self, services: Services, races: Races) -> None:
        self._store = services.store
        self._node_id = services.node_id
        self._directory = services.directory
        self._mirrors = races.mirrors
        self._sent, self._sent_at = Pulse(), 0.0

    def _own(self) -> Pulse:
        rooms = [mirror.room for mirror in self._mirrors if mirror.visitors and is_public(mirror.room)]
        return Pulse(
            sum(
                each.game is not None and each.game.progress.status == "playing" and not each.player.bot
                for each in self._directory
            ),
            fullest({room.code: len(room.present) for room in rooms if is_open(room)}),
            fullest({room.code: len(room.present) for room in rooms if room.running}),
        )

    async def send(self) -> None:
        pulse, now = self._own(), time.monotonic()
        if pulse != self._sent or (pulse != Pulse() and now - self._sent_at > _RENEW_S):
            await self._store.commit(
                [
                    ops.put(keys.pulse(self._node_id), documents.encode(pulse), _KEPT_MS),
                    ops.rank(keys.pulses(), self._node_id, 0),
                    ops.expire(keys.pulses(), _KEPT_MS),
                ]
            )
            self._sent, self._sent_at = pulse, now

    async def total(self) -> Pulse:
        nodes = [node for node, _ in await self._store.whole(keys.pulses()) if node != self._node_id]
        total = self._own()
        for node, stored in zip(nodes, await self._store.get_many(map(keys.pulse, nodes)), strict=True):
            if stored is None:
                await self._store.commit(
                    [ops.expect(keys.pulse(node), None), ops.unrank(keys.pulses(), node)]
                )
                continue
            pulse = documents.decode(Pulse, stored)
            total.playing += pulse.playing
            total.open_rooms |= pulse.open_rooms
            total.races |= pulse.races
        return Pulse(total.playing, fullest(total.open_rooms), fullest(total.races))
