"""The requests by which players manage who they are."""

from functools import partial

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.play.presence import Visitor, ok
from klondike_server.players.limits import WRONG_KEYS
from klondike_server.records.profiles import Profiles
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.services import Services
from klondike_words import Text


class IdentityHandlers:
    def __init__(self, services: Services, profiles: Profiles) -> None:
        self._players = services.players
        self._credentials = services.credentials
        self._throttle = services.shared_throttle
        self._profiles = profiles
        self._background = services.background
        self._directory = services.directory
        self._features = services.features

    async def rename(self, visitor: Visitor, request: requests.Rename) -> dicts.Renamed:
        visitor.player = await self._players.rename(visitor.player.id, request.name)
        await self._background.wait_briefly(self._features.follow_rename(visitor.player))
        return {"type": "renamed", "player": visitor.player.own_view()}

    async def link_code(self, visitor: Visitor, _: requests.AskLinkCode) -> dicts.LinkCode:
        code, expires_at = await self._credentials.new_link_code(visitor.player.id, visitor.token_hash)
        return {"type": "link_code", "link_code": code, "expires_at": expires_at}

    async def recovery_key(self, visitor: Visitor, _: requests.AskRecoveryKey) -> dicts.RecoveryKey:
        return {"type": "recovery_key", "key": await self._credentials.new_recovery_key(visitor.player.id)}

    async def identify(self, visitor: Visitor, request: requests.Identify) -> dicts.Profile:
        address = visitor.connection.address
        if request.recovery_key is not None:
            async with self._throttle.guessing(address, WRONG_KEYS):
                stored = await self._credentials.holder_of_recovery_key(request.recovery_key)
        elif request.link_code is not None:
            async with self._throttle.guessing(address):
                stored = await self._credentials.holder_of_link_code(request.link_code)
        elif request.token is not None:
            stored = await self._credentials.holder_of_token(request.token)
        else:
            raise RefusedError(
                ErrorCode.BAD_REQUEST, Text("Give a 'recovery_key', a 'link_code' or a 'token'.")
            )
        in_play = len(await self._features.open_games(stored.player.id))
        return {**await self._profiles.profile_of(stored), "games_in_play": in_play}

    async def delete(self, visitor: Visitor, _: requests.DeletePlayer) -> dicts.Ok:
        await self._players.delete(visitor.player.id)
        visitor.afterwards = partial(self._features.follow_deletion, visitor.player.id)
        self._directory.remove(visitor)
        return ok()
