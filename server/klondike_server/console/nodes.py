"""What each node says of itself, so that any node or command can show them all."""

import socket
import time
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from itertools import islice

from klondike_server.console import keys
from klondike_server.runtime import documents
from klondike_server.store import ops
from klondike_server.wiring.services import Services

_NAMED = 50
_RENEW_S, _KEPT_MS = 3, 10_000


@cache
def _version() -> str:
    return metadata.version("klondike-race")


@dataclass(frozen=True)
class NodeReport:
    id: str
    version: str
    host: str
    started_at: int
    public_url: str | None
    online: int
    playing: int
    players: list[str]
    is_in_maintenance: bool
    free_mb: int | None
    is_disk_full: bool


class Nodes:
    def __init__(self, services: Services, public_url: str | None) -> None:
        self._services, self._store, self._public_url = services, services.store, public_url
        self._started_at = 0
        self._sent: NodeReport | None = None
        self._sent_at = 0.0

    def _own(self) -> NodeReport:
        services = self._services
        online, playing = services.directory.player_ids(), 0
        for visitor in services.directory:
            game = visitor.game
            playing += game is not None and game.ends_at is not None and game.progress.status == "playing"
        self._started_at = self._started_at or services.clock.now()
        free = services.storage.free_bytes
        return NodeReport(
            services.node_id,
            _version(),
            socket.gethostname(),
            self._started_at,
            self._public_url,
            len(online),
            playing,
            list(islice(online, _NAMED)),
            services.state.switches.is_in_maintenance,
            None if free is None else free // 10_000_000 * 10,
            services.storage.is_nearly_full,
        )

    async def report(self) -> None:
        own, now = self._own(), time.monotonic()
        if own != self._sent or now - self._sent_at > _RENEW_S:
            saved = ops.put(keys.report(own.id), documents.encode(own), _KEPT_MS)
            await self._store.commit(
                [
                    saved,
                    ops.rank(keys.reporting(), own.id, own.started_at),
                    ops.expire(keys.reporting(), _KEPT_MS),
                ]
            )
            self._sent, self._sent_at = own, now

    async def sign_off(self) -> None:
        node_id = self._services.node_id
        await self._store.commit([ops.delete(keys.report(node_id)), ops.unrank(keys.reporting(), node_id)])

    async def all(self) -> list[NodeReport]:
        ids = [node_id for node_id, _ in await self._store.whole(keys.reporting())]
        found = dict(zip(ids, await self._store.get_many(map(keys.report, ids)), strict=True))
        for node_id in (node_id for node_id, report in found.items() if report is None):
            await self._store.commit(
                [ops.expect(keys.report(node_id), None), ops.unrank(keys.reporting(), node_id)]
            )
        return [documents.decode(NodeReport, report) for report in found.values() if report]
