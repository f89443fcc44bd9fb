"""The links to a room's stream view. Each is one player's, and works only while they could make it again."""

from dataclasses import dataclass, field

from klondike_protocol.errors import ErrorCode
from klondike_server.runtime import documents
from klondike_server.runtime.changes import change_document, change_key
from klondike_server.runtime.clock import DAY
from klondike_server.runtime.codes import is_code, new_code
from klondike_server.runtime.limits import Limit
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.streams import keys
from klondike_server.wiring.services import Services
from klondike_words import Text

PER_ROOM = Limit("stream_links_per_room", 100, "Players with a stream link to one room or tournament.")
_KEY_LENGTH = 16
KEPT_MS = 30 * DAY


@dataclass
class RoomLinks:
    #: By key: who made it.
    makers: dict[str, str] = field(default_factory=dict)


class Links:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._clock = services.clock

    async def of(self, code: str) -> dict[str, str]:
        return (await documents.read(self._store, RoomLinks, keys.links(code)) or RoomLinks()).makers

    async def make(self, code: str, player_id: str) -> str:
        key = ""

        def add(stored: bytes | None) -> list[Op]:
            nonlocal key
            links = documents.decode(RoomLinks, stored) if stored else RoomLinks()
            key = next((each for each, by in links.makers.items() if by == player_id), new_code(_KEY_LENGTH))
            links.makers[key] = player_id
            if len(links.makers) > PER_ROOM:
                raise RefusedError(
                    ErrorCode.LIMIT_REACHED, Text("This has as many stream links as it can have.")
                )
            return [ops.put(keys.links(code), documents.encode(links), KEPT_MS)]

        await change_key(self._store, keys.links(code), add)
        await self._keep(key, code)
        return key

    async def revoke(self, code: str, player_id: str | None) -> None:
        """With no player, everyone's."""

        def remove(links: RoomLinks) -> None:
            links.makers = {key: by for key, by in links.makers.items() if player_id not in (None, by)}

        await change_document(self._store, RoomLinks, keys.links(code), remove)

    async def follow(self, key: str) -> tuple[str, str] | None:
        """Return a link's room and its maker, and keep it from expiring."""
        stored = await self._store.get(keys.stream(key)) if is_code(key, _KEY_LENGTH) else None
        code, _, kept_at = (stored or b"").decode().partition(" ")
        maker = (await self.of(code)).get(key) if code else None
        if maker is None:
            return None
        if self._clock.now() - int(kept_at) > DAY:
            await self._keep(key, code)
        return code, maker

    async def _keep(self, key: str, code: str) -> None:
        await self._store.commit([ops.put(keys.stream(key), f"{code} {self._clock.now()}".encode(), KEPT_MS)])
        await self._store.commit([ops.expire(keys.links(code), KEPT_MS)])
