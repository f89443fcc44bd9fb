"""The requests by which players manage who they are."""

from functools import partial

from klondike_protocol import dicts, requests
from klondike_server.play.services import Services
from klondike_server.play.visitor import Visitor, ok


class IdentityHandlers:
    def __init__(self, services: Services) -> None:
        self._players = services.players
        self._directory = services.directory
        self._features = services.features

    async def rename(self, visitor: Visitor, request: requests.Rename) -> dicts.Renamed:
        visitor.player = await self._players.rename(visitor.player.id, request.name)
        if (mirror := visitor.mirror) and visitor.visit:  # entering again shows the room the new name
            await self._features.origins[mirror.origin].join(
                visitor, requests.Join(type="join", code=mirror.code)
            )
        return {"type": "renamed", "player": visitor.player.view()}

    async def link_code(self, visitor: Visitor, _: requests.AskLinkCode) -> dicts.LinkCode:
        code, expires_at = await self._players.new_link_code(visitor.player.id)
        return {"type": "link_code", "link_code": code, "expires_at": expires_at}

    async def delete(self, visitor: Visitor, _: requests.DeletePlayer) -> dicts.Ok:
        await self._players.delete(visitor.player.id)
        visitor.afterwards = partial(self._features.follow_deletion, visitor.player.id)
        self._directory.remove(visitor)
        return ok()
