"""Whom each player has added. A friendship is stored nowhere: it is two players who have added each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from klondike_server.friends import keys
from klondike_server.players.player import StoredPlayer
from klondike_server.runtime import documents
from klondike_server.runtime.lists import with_or_without
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

#: Of those who have asked, and of those who were turned down.
REMEMBERED = 500


@dataclass
class Contacts:
    added: list[str] = field(default_factory=list)
    #: Those who have ever asked. Each is announced once.
    heard: list[str] = field(default_factory=list)
    declined: list[str] = field(default_factory=list)
    blocked: list[str] = field(default_factory=list)
    appears_offline: bool = False
    takes_requests: bool = True

    def drop(self, player_id: str) -> None:
        self.added = with_or_without(self.added, player_id, is_in=False)

    def decline(self, player_id: str) -> None:
        self.drop(player_id)
        self.declined = with_or_without(self.declined, player_id, is_in=True)[-REMEMBERED:]

    def listens_to(self, player_id: str) -> bool:
        is_refused = player_id in self.declined or player_id in self.blocked
        return player_id in self.added or (self.takes_requests and not is_refused)


class ContactBook:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._players = services.players

    async def of(self, player_id: str) -> Contacts:
        return (await self.of_each([player_id]))[player_id]

    async def of_each(self, player_ids: Sequence[str]) -> dict[str, Contacts]:
        found = await self._store.get_many(map(keys.contacts, player_ids))
        return {
            each: documents.decode(Contacts, stored) if stored else Contacts()
            for each, stored in zip(player_ids, found, strict=True)
        }

    async def friends_of(self, player_id: str) -> list[str]:
        added = await self.of_each((await self.of(player_id)).added)
        return [each for each, theirs in added.items() if player_id in theirs.added]

    async def change(self, player_id: str, edit: Callable[[Contacts], object]) -> None:
        """It is one commit with the player, so none outlasts a deletion, and they are kept for good."""
        key = keys.contacts(player_id)

        async def save(player: StoredPlayer) -> list[Op]:
            stored = await self._store.get(key)
            edit(contacts := documents.decode(Contacts, stored) if stored else Contacts())
            player.kept = True
            return [ops.expect(key, stored), ops.put(key, documents.encode(contacts))]

        await self._players.change(player_id, save)

    async def forget(self, player_id: str) -> None:
        def erase(contacts: Contacts) -> None:
            for known in (contacts.added, contacts.heard, contacts.declined, contacts.blocked):
                known[:] = [each for each in known if each != player_id]

        own = await self.of(player_id)
        for other in {*own.added, *own.heard, *own.declined}:
            await self.change(other, erase)
        await self._store.commit([ops.delete(keys.contacts(player_id)), ops.delete(keys.online(player_id))])
