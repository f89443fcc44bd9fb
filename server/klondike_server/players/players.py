"""Players, and the tokens that prove who they are."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256

from klondike_protocol.errors import ErrorCode
from klondike_server.players import keys
from klondike_server.players.notices import notify
from klondike_server.players.player import Player, StoredPlayer
from klondike_server.runtime import documents, jobs, retention
from klondike_server.runtime.clock import MINUTE, Clock
from klondike_server.runtime.codes import is_code, new_code
from klondike_server.runtime.keys import is_id, new_id
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op

_LINK_CODE_LENGTH = 8
_LINK_CODE_MS = 10 * MINUTE
_DEVICES = 20


@dataclass
class _Link:
    player_id: str
    expires_at: int


class Players:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def register(self, name: str | None, bot: bool) -> tuple[Player, str]:
        player_id = new_id(secrets.choice(ops.PARTITIONS))
        player = Player(player_id, name or f"Guest {player_id[-4:].upper()}", bot)
        token = _new_token(player_id)
        await self._store.commit(StoredPlayer(player, [hash_of(token)]).save())
        return player, token

    async def authenticate(self, token: str) -> Player:
        player_id = token.partition(".")[0]
        document = await self._store.get(keys.player(player_id)) if is_id(player_id) else None
        stored = documents.decode(StoredPlayer, document) if document else None
        if stored is None or hash_of(token) not in stored.token_hashes:
            raise _unknown()
        if not stored.kept:  # saving renews a guest's lease; on a conflict, someone else just did
            await self._store.commit([ops.expect(keys.player(player_id), document), *stored.save()])
        return stored.player

    async def read(self, player_id: str) -> StoredPlayer | None:
        return (
            await documents.read(self._store, StoredPlayer, keys.player(player_id))
            if is_id(player_id)
            else None
        )

    async def change(
        self, player_id: str, edit: Callable[[StoredPlayer], Sequence[Op] | None], *, once: str | None = None
    ) -> StoredPlayer | None:
        """Edit a player, unless it is gone, or a change called ``once`` was made before.

        ``edit`` may return more to commit with it.
        """
        key = keys.player(player_id)
        marker = once and keys.marker(player_id, once)
        while document := await self._store.get(key):
            stored = documents.decode(StoredPlayer, document)
            if marker and await self._store.get(marker):
                return stored
            parts = [ops.expect(key, document), *(edit(stored) or ()), *stored.save()]
            if marker:
                parts += ops.expect(marker, None), ops.put(marker, b"done", retention.MARKER_MS)
            if await self._store.commit(parts):
                return stored
        return None

    async def keep(self, player_id: str) -> None:
        await self.change(player_id, lambda stored: setattr(stored, "kept", True))

    async def rename(self, player_id: str, name: str) -> Player:
        def edit(stored: StoredPlayer) -> None:
            stored.player = documents.replace(stored.player, name=name)

        return _existing(await self.change(player_id, edit)).player

    async def new_link_code(self, player_id: str) -> tuple[str, int]:
        code, link = new_code(_LINK_CODE_LENGTH), _Link(player_id, self._clock.now() + _LINK_CODE_MS)
        await self._store.commit([ops.put(keys.link(hash_of(code)), documents.encode(link), _LINK_CODE_MS)])
        return code, link.expires_at

    async def redeem_link_code(self, code: str) -> tuple[Player, str]:
        """Spend a code on a token of the new device's own."""
        key = keys.link(hash_of(code))
        document = await self._store.get(key) if is_code(code, _LINK_CODE_LENGTH) else None
        link = documents.decode(_Link, document) if document else None
        is_live = link is not None and self._clock.now() < link.expires_at
        if (
            link is None
            or not is_live
            or not await self._store.commit([ops.expect(key, document), ops.delete(key)])
        ):
            raise RefusedError(ErrorCode.NOT_FOUND, "That code is wrong, used or expired. Ask for a new one.")
        token = _new_token(link.player_id)

        def add_device(stored: StoredPlayer) -> list[Op]:
            stored.token_hashes = [*stored.token_hashes, hash_of(token)][-_DEVICES:]
            return notify(link.player_id)  # the oldest device may have made way

        return _existing(await self.change(link.player_id, add_device)).player, token

    async def delete(self, player_id: str) -> None:
        """End an identity now. The "forget" job then removes its traces."""
        forget = jobs.schedule(player_id[:2], self._clock.now(), "forget", player_id)
        await self._store.commit([ops.delete(keys.player(player_id)), forget, *notify(player_id)])


def _existing(stored: StoredPlayer | None) -> StoredPlayer:
    if stored is None:
        raise _unknown()
    return stored


def _unknown() -> RefusedError:
    return RefusedError(
        ErrorCode.BAD_TOKEN, "This server does not know that player. Say hello without a token."
    )


def _new_token(player_id: str) -> str:
    return f"{player_id}.{secrets.token_urlsafe(24)}"


def hash_of(secret: str) -> str:
    # A token is 192 random bits, so a slow hash would add nothing.
    return sha256(secret.encode()).hexdigest()
