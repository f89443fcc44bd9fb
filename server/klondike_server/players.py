"""Players, and the tokens that prove who they are."""

import secrets
from dataclasses import dataclass
from hashlib import sha256

from klondike_protocol.errors import ErrorCode
from klondike_server import documents, keys
from klondike_server.refusal import RefusedError
from klondike_server.store import Store, ops


@dataclass(frozen=True, slots=True)
class Player:
    """A player as others see them."""

    id: str
    name: str
    bot: bool = False


@dataclass(slots=True)
class Account:
    player: Player
    token_hashes: list[str]


class Players:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def register(self, name: str | None, bot: bool) -> tuple[Player, str]:
        player_id = keys.new_id(secrets.choice(ops.PARTITIONS))
        player = Player(player_id, name or f"Guest {player_id[-4:].upper()}", bot)
        token = _new_token(player_id)
        account = Account(player, [_hash(token)])
        await self._store.commit([ops.put(keys.player(player_id), documents.encode(account))])
        return player, token

    async def authenticate(self, token: str) -> Player:
        player_id = token.partition(".")[0]
        if keys.is_id(player_id):
            account = await documents.read(self._store, Account, keys.player(player_id))
            if account and _hash(token) in account.token_hashes:
                return account.player
        raise RefusedError(
            ErrorCode.BAD_TOKEN,
            "This server does not know that token. Say hello without one to start afresh.",
        )


def _new_token(player_id: str) -> str:
    return f"{player_id}.{secrets.token_urlsafe(24)}"


def _hash(token: str) -> str:
    # A token is 192 random bits, so a slow hash would add nothing.
    return sha256(token.encode()).hexdigest()
