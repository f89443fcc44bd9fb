"""Which player each login belongs to.

A login is claimed by a conditional commit on a key of its own, so two nodes can never give it to two players.
The "login" job then adds it to the player. It also frees a claim whose player is gone or has given it up.
"""

import secrets
from dataclasses import dataclass
from functools import partial

from klondike_protocol.errors import ErrorCode
from klondike_server.players.player import StoredPlayer
from klondike_server.runtime import documents, jobs
from klondike_server.runtime.keys import by_name
from klondike_server.runtime.refusal import RefusedError
from klondike_server.signin import keys
from klondike_server.signin.providers import Provider
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services
from klondike_words import Text


@dataclass
class _Claim:
    id: str
    player_id: str
    provider: str
    #: It was added to its player, who may have given it up since.
    was_added: bool = False


class Logins:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players

    async def claim(self, login: str, provider: Provider, player_id: str) -> str:
        """Give a login to a player unless it has one, and return the id of whose it is."""
        key = keys.login(login)
        while (owner := await self.settle(login)) is None:
            if provider.id in (await self._players.existing(player_id)).logins:
                message = Text(
                    "This player already signs in with another account at {provider}.", provider=provider.name
                )
                raise RefusedError(ErrorCode.NOT_ALLOWED, message)
            claim = documents.encode(_Claim(secrets.token_hex(6), player_id, provider.id))
            job = jobs.schedule(by_name(login), self._clock.now() + jobs.BACKSTOP_MS, "login", login)
            await self._store.commit([ops.expect(key, None), ops.put(key, claim), job])
        return owner

    async def settle(self, login: str) -> str | None:
        """The "login" job: make a claim and its player agree, and return the player's id if it holds."""
        key = keys.login(login)
        while document := await self._store.get(key):
            claim = documents.decode(_Claim, document)
            if not claim.was_added:
                await self._players.change(claim.player_id, partial(self._add, login, claim), once=claim.id)
                change = ops.put(key, documents.encode(documents.replace(claim, was_added=True)))
            elif (stored := await self._players.read(claim.player_id)) and login in stored.logins.values():
                return claim.player_id
            else:
                change = ops.delete(key)
            await self._store.commit([ops.expect(key, document), change])
        return None

    def _add(self, login: str, claim: _Claim, stored: StoredPlayer) -> list[Op]:
        if claim.provider in stored.logins:
            return []
        stored.logins[claim.provider], stored.kept = login, True
        return [ops.rank(keys.logins_of(claim.player_id), login, 0), *self._update_mark(stored)]

    async def remove(self, player_id: str, provider_id: str) -> None:
        def edit(stored: StoredPlayer) -> list[Op]:
            if (login := stored.logins.pop(provider_id, None)) is None:
                raise RefusedError(ErrorCode.NOT_FOUND, Text("You do not sign in with that provider."))
            job = jobs.schedule(player_id[:2], self._clock.now(), "login", login)
            return [ops.unrank(keys.logins_of(player_id), login), job, *self._update_mark(stored)]

        await self._players.change_existing(player_id, edit)

    def _update_mark(self, stored: StoredPlayer) -> list[Op]:
        stored.player = documents.replace(stored.player, signed_in=bool(stored.logins))
        return self._players.announce_change(stored.player.id)

    async def forget(self, player_id: str) -> None:
        for login, _ in await self._store.whole(keys.logins_of(player_id)):
            await self.settle(login)
        await self._store.commit([ops.delete(keys.logins_of(player_id))])
