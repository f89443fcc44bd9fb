"""A room's chat in the store."""

import secrets
from collections.abc import Callable

from klondike_protocol.limits import CHAT_HISTORY
from klondike_server.play.presence import Visitor
from klondike_server.players.player import Player
from klondike_server.races import keys
from klondike_server.races.news import FROM_NO_NODE, ChatLine, RaceNews
from klondike_server.runtime import documents, retention
from klondike_server.runtime.changes import change_key
from klondike_server.runtime.clock import MINUTE
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services


class Chats:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._clock = services.clock
        self._node_id = services.node_id
        self._policy = services.policy

    async def read(self, code: str) -> list[ChatLine]:
        return [documents.decode(ChatLine, line) for line in await self._store.read_log(keys.chat(code))]

    async def add(self, code: str, visitor: Visitor, shown_as: Player, text: str) -> ChatLine:
        is_newcomer = self._policy.is_newcomer(visitor.player, visitor.conduct)
        key, line = (
            keys.chat(code),
            ChatLine(secrets.token_hex(6), shown_as, text, self._clock.now(), is_newcomer),
        )
        await self._store.commit(
            [
                ops.append(key, documents.encode(line)),
                ops.trim(key, CHAT_HISTORY),
                ops.expire(key, retention.IDLE_ROOM_MS),
                ops.put(keys.chat_version(code), line.id.encode(), retention.IDLE_ROOM_MS),
                RaceNews(chat=[line]).publish(code, self._node_id),
            ]
        )
        return line

    async def said_by(self, code: str, player_id: str) -> list[ChatLine]:
        return [line for line in await self.read(code) if line.player.id == player_id]

    async def revise(self, code: str, author_id: str, author: Player | None) -> None:
        """Show a player's lines under a new name or, with None, remove them."""

        def edit(lines: list[ChatLine]) -> list[ChatLine]:
            return [
                documents.replace(line, player=line.player.shown_as(author))
                if author and line.player.id == author_id
                else line
                for line in lines
                if author or line.player.id != author_id
            ]

        await self.rewrite(code, edit)

    async def rewrite(self, code: str, edit: Callable[[list[ChatLine]], list[ChatLine]]) -> None:
        key, version_key = keys.chat(code), keys.chat_version(code)

        async def revise(_version: bytes | None) -> list[Op]:
            lines = await self.read(code)
            revised = edit(lines)[-CHAT_HISTORY:]
            if revised == lines:
                return []
            last_said_at = max(line.said_at for line in lines + revised)
            ttl_ms = max(last_said_at + retention.IDLE_ROOM_MS - self._clock.now(), MINUTE)
            return [
                ops.delete(key),
                *(ops.append(key, documents.encode(line)) for line in revised),
                ops.expire(key, ttl_ms),
                ops.put(version_key, secrets.token_hex(6).encode(), ttl_ms),
                RaceNews(chat_was_revised=True).publish(code, FROM_NO_NODE),
            ]

        await change_key(self._store, version_key, revise)
