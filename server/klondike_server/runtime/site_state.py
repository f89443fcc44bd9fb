"""What the operator has switched on for the whole site, while it runs."""

from collections.abc import Callable
from dataclasses import dataclass

from klondike_server.runtime import documents, keys
from klondike_server.runtime.changes import change_key
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op


@dataclass
class Switches:
    announcement: str | None = None
    announced_until: int = 0
    is_in_maintenance: bool = False
    guests_paused_until: int = 0

    def announcement_at(self, now: int) -> str | None:
        return self.announcement if now < self.announced_until else None


class SiteState:
    def __init__(self, store: Store) -> None:
        self._store = store
        #: As last read, which a node does on every heartbeat.
        self.switches = Switches()

    async def read(self) -> Switches:
        self.switches = await documents.read(self._store, Switches, keys.switches()) or Switches()
        return self.switches

    async def change(self, edit: Callable[[Switches], object]) -> None:
        def save(stored: bytes | None) -> list[Op]:
            edit(switches := documents.decode(Switches, stored) if stored else Switches())
            return [ops.put(keys.switches(), documents.encode(switches))]

        await change_key(self._store, keys.switches(), save)
        await self.read()
