"""Players in the store."""

import secrets
from collections.abc import Iterable

from klondike_protocol.errors import ErrorCode
from klondike_server.players import keys
from klondike_server.players.conduct import Decision
from klondike_server.players.notices import notify
from klondike_server.players.player import Player, StoredPlayer
from klondike_server.players.policy import Policy
from klondike_server.runtime import documents, jobs, retention
from klondike_server.runtime.changes import Edit, change_document, writes_of
from klondike_server.runtime.clock import SECOND, Clock
from klondike_server.runtime.keys import is_id
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op
from klondike_words import Text

#: A request that was under way may still write a name after it is gone. This much later, none is.
_IN_FLIGHT_MS = 10 * SECOND


class UnknownPlayerError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            ErrorCode.BAD_TOKEN, Text("This server does not know that player. Go on without that token.")
        )


class Players:
    def __init__(self, store: Store, clock: Clock, policy: Policy) -> None:
        self.policy = policy
        self._store = store
        self._clock = clock

    async def read(self, player_id: str) -> StoredPlayer | None:
        return (
            await documents.read(self._store, StoredPlayer, keys.player(player_id))
            if is_id(player_id)
            else None
        )

    async def read_many(self, player_ids: list[str]) -> list[StoredPlayer | None]:
        """For ids that the store gave."""
        found = await self._store.get_many(map(keys.player, player_ids))
        return [documents.decode(StoredPlayer, each) if each else None for each in found]

    async def existing(self, player_id: str) -> StoredPlayer:
        return _existing(await self.read(player_id))

    async def named(self, player_id: str) -> StoredPlayer:
        """Read a player whom a request names."""
        if stored := await self.read(player_id):
            return stored
        raise RefusedError(ErrorCode.NOT_FOUND, Text("No player has that id."))

    async def change(
        self, player_id: str, edit: Edit[StoredPlayer], *, once: str | None = None
    ) -> StoredPlayer | None:
        """Edit a player, unless it is gone, or a change called ``once`` was made before."""
        marker = once and keys.marker(player_id, once)

        async def edit_once(stored: StoredPlayer) -> list[Op]:
            if marker and await self._store.get(marker):
                return []
            writes = [*await writes_of(edit, stored), *stored.renewal()]
            if marker:
                writes += ops.expect(marker, None), ops.put(marker, b"done", retention.MARKER_MS)
            return writes

        return await change_document(self._store, StoredPlayer, keys.player(player_id), edit_once)

    async def change_existing(self, player_id: str, edit: Edit[StoredPlayer]) -> StoredPlayer:
        return _existing(await self.change(player_id, edit))

    async def keep(self, player_id: str) -> StoredPlayer | None:
        """See that a player never expires. Return them, unless they are gone."""
        stored = await self.read(player_id)
        if stored and not stored.kept:
            return await self.change(player_id, lambda stored: setattr(stored, "kept", True))
        return stored

    async def shown(self, player_ids: Iterable[str]) -> dict[str, Player]:
        """Read players as others see them. Those who are gone are left out."""
        found = await self._store.get_many(map(keys.player, player_ids))
        return {each.id: each for each in (Player.of_document(stored) for stored in found if stored)}

    async def rename(self, player_id: str, name: str) -> Player:
        def edit(stored: StoredPlayer) -> list[Op]:
            stored.player = documents.replace(stored.player, name=name)
            return self.announce_change(player_id)

        return (await self.change_existing(player_id, edit)).player

    def announce_change(self, player_id: str) -> list[Op]:
        """Return what takes a new name to every connection, and by the "rename" job to every copy of it."""
        return [
            *notify(player_id),
            *self.reindexing(player_id),
            jobs.schedule(player_id[:2], self._clock.now() + _IN_FLIGHT_MS, "rename", player_id),
        ]

    def reindexing(self, player_id: str) -> list[Op]:
        """Return what has the operator's search read a player again."""
        partition, now = player_id[:2], self._clock.now()
        change = ops.rank(
            keys.unindexed.at(partition), player_id, secrets.randbits(40)
        )  # unlike the one before
        return [change, jobs.schedule(partition, now, "index_names", partition)]

    async def note_told(self, player_id: str, told: list[Decision]) -> None:
        def forget(stored: StoredPlayer) -> None:
            stored.untold = [each for each in stored.untold if each not in told]

        await self.change(player_id, forget)

    async def note_result(self, player_id: str, *, was_played_through: bool) -> StoredPlayer | None:
        def graduate(stored: StoredPlayer) -> list[Op]:
            stored.conduct.is_new = False
            return notify(player_id)

        stored = await self.keep(player_id)
        if stored and stored.conduct.is_new and was_played_through:
            return await self.change(player_id, graduate)
        return stored

    async def delete(self, player_id: str) -> None:
        """End an identity now. The "forget" job then removes its traces."""
        key = keys.player(player_id)

        def delete(stored: StoredPlayer) -> list[Op]:
            now = self._clock.now()
            writes = [
                ops.delete(key),
                *self.reindexing(player_id),
                *notify(player_id),
                jobs.schedule(player_id[:2], now + jobs.BACKSTOP_MS, "forget", player_id),
                jobs.schedule(player_id[:2], now + _IN_FLIGHT_MS, "forget", player_id, "again"),
            ]
            if stored.recovery_key:
                writes.append(ops.delete(keys.recovery(stored.recovery_key.hash)))
            return writes

        await change_document(self._store, StoredPlayer, key, delete)


def _existing(stored: StoredPlayer | None) -> StoredPlayer:
    if stored is None:
        raise UnknownPlayerError
    return stored
