"""Whose chat a player does not hear, on any device."""

import asyncio

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.moderation.limits import MUTES_PER_PLAYER
from klondike_server.play.presence import Visitor
from klondike_server.players.notices import notify
from klondike_server.players.player import StoredPlayer
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services
from klondike_words import Plural, Text


class Mutes:
    def __init__(self, services: Services) -> None:
        self._players = services.players

    async def mutes(self, visitor: Visitor, _: requests.AskMutes | requests.Mute) -> dicts.Mutes:
        found = await asyncio.gather(*map(self._players.read, visitor.conduct.muted))
        return {"type": "mutes", "players": [stored.player.view() for stored in found if stored]}

    async def mute(self, visitor: Visitor, request: requests.Mute) -> dicts.Mutes:
        if request.muted and request.player == visitor.player.id:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("You cannot mute yourself."))
        if request.muted:
            await self._players.named(request.player)
        gone = {player_id for player_id in visitor.conduct.muted if not await self._players.read(player_id)}

        def edit(stored: StoredPlayer) -> list[Op]:
            muted = [each for each in stored.conduct.muted if each not in gone and each != request.player]
            if request.muted and len(muted) >= MUTES_PER_PLAYER:
                raise RefusedError(
                    ErrorCode.LIMIT_REACHED,
                    Plural(
                        "You have muted {count} player. Unmute one first.",
                        "You have muted {count} players. Unmute one first.",
                        MUTES_PER_PLAYER,
                    ),
                )
            stored.conduct.muted = [*muted, request.player] if request.muted else muted
            return notify(stored.player.id)

        visitor.conduct = (await self._players.change_existing(visitor.player.id, edit)).conduct
        return await self.mutes(visitor, request)
