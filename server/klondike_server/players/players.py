"""Players, and the tokens that prove who they are."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from klondike_protocol.errors import ErrorCode
from klondike_server.runtime import documents, jobs, keys, retention
from klondike_server.runtime.clock import MINUTE, Clock
from klondike_server.runtime.codes import is_code, new_code
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op

_LINK_CODE_LENGTH = 8
_LINK_CODE_MS = 10 * MINUTE
_DEVICES = 20


@dataclass(frozen=True, slots=True)
class Player:
    """A player as others see them."""

    id: str
    name: str
    bot: bool = False


@dataclass(slots=True)
class Skill:
    """OpenSkill's estimate, starting from its defaults."""

    mu: float = 25.0
    sigma: float = 25 / 3
    races: int = 0

    @property
    def rating(self) -> int:
        """The skill that the player almost surely has, scaled to start at 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


@dataclass(slots=True)
class StoredPlayer:
    player: Player
    token_hashes: list[str]
    #: Has a result or a solo deal, and so never expires.
    kept: bool = False
    games: int = 0
    wins: int = 0
    #: By draw.
    skills: dict[str, Skill] = field(default_factory=dict)

    def save(self) -> list[Op]:
        ttl_ms = None if self.kept else retention.IDLE_GUEST_MS
        return [
            ops.put(keys.player(self.player.id), documents.encode(self), ttl_ms),
            ops.expire(keys.rooms_of(self.player.id), ttl_ms),
        ]


@dataclass(slots=True)
class _Link:
    player_id: str
    expires_at: int


class Players:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def register(self, name: str | None, bot: bool) -> tuple[Player, str]:
        player_id = keys.new_id(secrets.choice(ops.PARTITIONS))
        player = Player(player_id, name or f"Guest {player_id[-4:].upper()}", bot)
        token = _new_token(player_id)
        await self._store.commit(StoredPlayer(player, [_hash(token)]).save())
        return player, token

    async def authenticate(self, token: str) -> Player:
        player_id = token.partition(".")[0]
        stored = await self._store.get(keys.player(player_id)) if keys.is_id(player_id) else None
        account = documents.decode(StoredPlayer, stored) if stored else None
        if account is None or _hash(token) not in account.token_hashes:
            raise _unknown()
        if not account.kept:  # saving renews a guest's lease; on a conflict, someone else just did
            await self._store.commit([ops.expect(keys.player(player_id), stored), *account.save()])
        return account.player

    async def read(self, player_id: str) -> StoredPlayer | None:
        return (
            await documents.read(self._store, StoredPlayer, keys.player(player_id))
            if keys.is_id(player_id)
            else None
        )

    async def change(
        self, player_id: str, edit: Callable[[StoredPlayer], Sequence[Op] | None], *, once: str | None = None
    ) -> StoredPlayer | None:
        """Edit an account, unless it is gone, or a change called ``once`` was made before.

        ``edit`` may return more to commit with it.
        """
        key = keys.player(player_id)
        marker = once and keys.marker(player_id, once)
        while stored := await self._store.get(key):
            account = documents.decode(StoredPlayer, stored)
            if marker and await self._store.get(marker):
                return account
            parts = [ops.expect(key, stored), *(edit(account) or ()), *account.save()]
            if marker:
                parts += ops.expect(marker, None), ops.put(marker, b"done", retention.MARKER_MS)
            if await self._store.commit(parts):
                return account
        return None

    async def keep(self, player_id: str) -> None:
        await self.change(player_id, lambda account: setattr(account, "kept", True))

    async def rename(self, player_id: str, name: str) -> Player:
        def edit(account: StoredPlayer) -> None:
            account.player = replace(account.player, name=name)

        return _existing(await self.change(player_id, edit)).player

    async def new_link_code(self, player_id: str) -> tuple[str, int]:
        code, link = new_code(_LINK_CODE_LENGTH), _Link(player_id, self._clock.now() + _LINK_CODE_MS)
        await self._store.commit([ops.put(keys.link(_hash(code)), documents.encode(link), _LINK_CODE_MS)])
        return code, link.expires_at

    async def redeem_link_code(self, code: str) -> tuple[Player, str]:
        """Spend a code on a token of the new device's own."""
        key = keys.link(_hash(code))
        stored = await self._store.get(key) if is_code(code, _LINK_CODE_LENGTH) else None
        link = documents.decode(_Link, stored) if stored else None
        is_live = link is not None and self._clock.now() < link.expires_at
        if (
            link is None
            or not is_live
            or not await self._store.commit([ops.expect(key, stored), ops.delete(key)])
        ):
            raise RefusedError(ErrorCode.NOT_FOUND, "That code is wrong, used or expired. Ask for a new one.")
        token = _new_token(link.player_id)

        def add_device(account: StoredPlayer) -> None:
            account.token_hashes = [*account.token_hashes, _hash(token)][-_DEVICES:]

        return _existing(await self.change(link.player_id, add_device)).player, token

    async def delete(self, player_id: str) -> None:
        """End an identity now. The "forget" job then removes its traces."""
        forget = jobs.schedule(player_id[:2], self._clock.now(), "forget", player_id)
        await self._store.commit([ops.delete(keys.player(player_id)), forget])


def _existing(account: StoredPlayer | None) -> StoredPlayer:
    if account is None:
        raise _unknown()
    return account


def _unknown() -> RefusedError:
    return RefusedError(
        ErrorCode.BAD_TOKEN, "This server does not know that player. Say hello without a token."
    )


def _new_token(player_id: str) -> str:
    return f"{player_id}.{secrets.token_urlsafe(24)}"


def _hash(secret: str) -> str:
    # A token is 192 random bits, so a slow hash would add nothing.
    return sha256(secret.encode()).hexdigest()
