"""What proves who a player is: a token for each device, link codes, and a recovery key.

Each is stored as its hash. They are random and long, or short-lived, so a slow hash would add nothing.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from textwrap import wrap
from typing import NamedTuple

from klondike_protocol.errors import ErrorCode
from klondike_server.players import keys
from klondike_server.players.limits import DEVICES_PER_PLAYER
from klondike_server.players.notices import notify
from klondike_server.players.player import Device, Player, RecoveryKey, StoredPlayer, device_id, guest_name
from klondike_server.players.players import Players, UnknownPlayerError
from klondike_server.runtime import documents
from klondike_server.runtime.clock import HOUR, MINUTE, Clock
from klondike_server.runtime.codes import is_code, new_code
from klondike_server.runtime.keys import by_name, new_id
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op
from klondike_words import Text

_LINK_CODE_LENGTH = 8
_LINK_CODE_MS = 10 * MINUTE
_RECOVERY_KEY_LENGTH = 24
#: A device's last visit is noted no more finely, so that a crowd that reconnects writes nothing.
_SEEN_WITHIN_MS = HOUR


class Admission(NamedTuple):
    stored: StoredPlayer
    token: str
    #: The device has not been here within the hour.
    is_fresh_visit: bool = False


@dataclass
class _Link:
    player_id: str
    expires_at: int
    #: The hash of the token that asked for it. Signing that device out ends the code too.
    made_by: str | None = None


class Credentials:
    def __init__(self, store: Store, clock: Clock, players: Players) -> None:
        self._store = store
        self._clock = clock
        self._players = players

    # Tokens

    async def register(self, name: str | None, bot: bool, invitation: str | None = None) -> Admission:
        player_id = new_id(secrets.choice(ops.PARTITIONS))
        stored = StoredPlayer(Player(player_id, name or guest_name(player_id), bot), [])
        stored.invitation, stored.kept, stored.conduct.is_new = invitation, bool(invitation), not invitation
        token = _new_token(player_id)
        self._enrol(stored, token)
        await self._store.commit([*stored.save(), *self._players.reindexing(player_id)])
        return Admission(stored, token)

    async def holder_of_token(self, token: str) -> StoredPlayer:
        stored = await self._players.read(token.partition(".")[0])
        if stored is None or hash_of(token) not in stored.token_hashes:
            raise UnknownPlayerError
        return self._unless_banned(stored)

    def _unless_banned(self, stored: StoredPlayer) -> StoredPlayer:
        if ban := stored.conduct.ban(self._clock.now()):
            raise ban
        return stored

    async def authenticate(self, token: str) -> Admission:
        stored, token_hash, now = await self.holder_of_token(token), hash_of(token), self._clock.now()

        def note_visit(stored: StoredPlayer) -> None:  # saving also renews a guest's lease
            if token_hash not in stored.token_hashes:
                raise UnknownPlayerError
            stored.device(token_hash).seen_at = now

        if now - (stored.device(token_hash).seen_at or 0) >= _SEEN_WITHIN_MS:
            return Admission(await self._players.change_existing(stored.player.id, note_visit), token, True)
        return Admission(stored, token)

    def _enrol(self, stored: StoredPlayer, token: str) -> None:
        now, token_hash = self._clock.now(), hash_of(token)
        stored.token_hashes.append(token_hash)
        stored.devices[device_id(token_hash)] = Device(added_at=now, seen_at=now)

    async def _add_device(self, player_id: str, check: Callable[[StoredPlayer], None]) -> Admission:
        token = _new_token(player_id)

        def add(stored: StoredPlayer) -> list[Op]:
            check(stored)
            self._enrol(stored, token)
            if len(stored.token_hashes) <= DEVICES_PER_PLAYER:
                return []
            stored.revoke(min(stored.token_hashes, key=lambda each: stored.device(each).seen_at or 0))
            return notify(player_id)

        return Admission(await self._players.change_existing(player_id, add), token, True)

    async def register_by_sign_in(self) -> str:
        """Return the id of a new player, who has no device until a link code gives them one."""
        player_id = new_id(secrets.choice(ops.PARTITIONS))
        stored = StoredPlayer(Player(player_id, guest_name(player_id)), [])
        await self._store.commit(stored.save())
        return player_id

    # Link codes

    async def new_link_code(self, player_id: str, made_by: str | None) -> tuple[str, int]:
        code = new_code(_LINK_CODE_LENGTH)
        link = _Link(player_id, self._clock.now() + _LINK_CODE_MS, made_by)
        await self._store.commit([ops.put(keys.link(hash_of(code)), documents.encode(link), _LINK_CODE_MS)])
        return code, link.expires_at

    async def holder_of_link_code(self, code: str) -> StoredPlayer:
        return (await self._follow_link(code))[0]

    async def redeem_link_code(self, code: str) -> Admission:
        """Spend a code on a token of the new device's own."""
        (stored, document), key = await self._follow_link(code), keys.link(hash_of(code))
        if not await self._store.commit([ops.expect(key, document), ops.delete(key)]):
            raise _wrong_link_code()
        return await self._add_device(stored.player.id, lambda _: None)

    async def _follow_link(self, code: str) -> tuple[StoredPlayer, bytes]:
        if is_code(code, _LINK_CODE_LENGTH) and (document := await self._store.get(keys.link(hash_of(code)))):
            link = documents.decode(_Link, document)
            stored = await self._players.read(link.player_id)
            if (
                stored
                and self._clock.now() < link.expires_at
                and link.made_by in (None, *stored.token_hashes)
            ):
                return self._unless_banned(stored), document
        raise _wrong_link_code()

    # Recovery keys

    async def new_recovery_key(self, player_id: str) -> str:
        # A key that falls in its player's partition is replaced, and deleted, in one commit with them.
        while by_name(key_hash := hash_of(key := new_code(_RECOVERY_KEY_LENGTH))) != player_id[:2]:
            pass

        def replace(stored: StoredPlayer) -> list[Op]:
            void = [ops.delete(keys.recovery(stored.recovery_key.hash))] if stored.recovery_key else []
            stored.recovery_key, stored.kept = RecoveryKey(key_hash, self._clock.now()), True
            return [*void, ops.put(keys.recovery(key_hash), player_id.encode())]

        await self._players.change_existing(player_id, replace)
        return "-".join(wrap(key, 4))

    async def holder_of_recovery_key(self, key: str) -> StoredPlayer:
        if not is_code(key, _RECOVERY_KEY_LENGTH):
            message = Text(
                "A recovery key has {length} letters and digits, but no 0, O, 1, I or L.",
                length=_RECOVERY_KEY_LENGTH,
            )
            raise RefusedError(ErrorCode.BAD_TOKEN, message)
        player_id = await self._store.get(keys.recovery(hash_of(key)))
        return self._unless_banned(
            _holding(key, await self._players.read(player_id.decode()) if player_id else None)
        )

    async def recover(self, key: str) -> Admission:
        def still_holds_it(stored: StoredPlayer) -> None:
            _holding(key, stored)

        return await self._add_device((await self.holder_of_recovery_key(key)).player.id, still_holds_it)


def _holding(key: str, stored: StoredPlayer | None) -> StoredPlayer:
    if stored and stored.recovery_key and stored.recovery_key.hash == hash_of(key):
        return stored
    raise RefusedError(
        ErrorCode.BAD_TOKEN, Text("That recovery key is wrong, or a newer one has replaced it.")
    )


def _wrong_link_code() -> RefusedError:
    return RefusedError(ErrorCode.NOT_FOUND, Text("That code is wrong, used or expired. Ask for a new one."))


def _new_token(player_id: str) -> str:
    return f"{player_id}.{secrets.token_urlsafe(24)}"


def hash_of(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
