"""Leaderboards.

A player's own partition ranks all of their entries for a board, and the board holds a copy of the
best. Copying is safe to repeat, so adding, striking and deleting all end in the same step.
"""

import asyncio
from dataclasses import dataclass
from datetime import date

from klondike_server.games.reader import GameReader
from klondike_server.games.standings import standing
from klondike_server.play.visitor import Message
from klondike_server.players.players import Players
from klondike_server.runtime import keys, retention
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op

#: The one entry that a player has for a rating board.
RATING_ENTRY = "rating"


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """Its name is ``kind/draw/people``, or ``bots``, then any day or week. Lower scores lead."""

    name: str

    @staticmethod
    def of(kind: str, draw: int, bots: bool, day: date | None = None) -> "Leaderboard":
        name = f"{kind}/{draw}/{'bots' if bots else 'people'}"
        if day and kind == "daily":
            name += f"/{day}"
        elif day and kind == "fastest_week":
            name += f"/{day:%G-W%V}"
        return Leaderboard(name)

    @property
    def ttl_ms(self) -> int | None:
        return retention.WEEKLY_BOARD_MS if self.name.startswith("fastest_week/") else None

    def enter(self, player_id: str, entry: str, score: float) -> list[Op]:
        """Return what adds an entry in the player's partition. ``Leaderboards.copy_best`` must follow."""
        entries = keys.entries(player_id, self.name)
        return [
            ops.rank(entries, entry, score),
            ops.expire(entries, self.ttl_ms),
            ops.rank(keys.boards_of(player_id), self.name, 0),
        ]


class Leaderboards:
    def __init__(self, store: Store, players: Players, archive: GameReader) -> None:
        self._store = store
        self._players = players
        self._games = archive

    async def best(self, board: Leaderboard, player_id: str) -> tuple[str, float] | None:
        entries = await self._store.page(keys.entries(player_id, board.name), 0, 1)
        return entries[0] if entries else None

    async def copy_best(self, board: Leaderboard, player_id: str) -> None:
        key, best = keys.board(board.name), await self.best(board, player_id)
        while True:
            change = ops.rank(key, player_id, best[1]) if best else ops.unrank(key, player_id)
            await self._store.commit([change, ops.expire(key, board.ttl_ms), ops.publish(key, b"changed")])
            # Another node may have copied a newer best just before this older one.
            copied, best = best, await self.best(board, player_id)
            if best == copied:
                return

    async def size(self, board: Leaderboard) -> int:
        return await self._store.count(keys.board(board.name))

    async def page(self, board: Leaderboard, offset: int, limit: int) -> list[Message]:
        ranked = await self._store.page(keys.board(board.name), offset, limit)
        place = await self.place_of(board, ranked[0][1]) if ranked else 0
        rows = []
        for index, (player_id, score) in enumerate(ranked):
            if index and score != ranked[index - 1][1]:
                place = offset + index + 1
            rows.append(self._row(board, player_id, place))
        return [row for row in await asyncio.gather(*rows) if row]

    async def row_of(self, board: Leaderboard, player_id: str) -> Message | None:
        score = await self._store.score(keys.board(board.name), player_id)
        return None if score is None else await self._row(board, player_id, await self.place_of(board, score))

    async def place_of(self, board: Leaderboard, score: float) -> int:
        return await self._store.count(keys.board(board.name), below=score) + 1

    async def _row(self, board: Leaderboard, player_id: str, place: int) -> Message | None:
        account, best = await self._players.read(player_id), await self.best(board, player_id)
        if account is None or best is None:
            return None
        if best[0] == RATING_ENTRY:
            skill = account.skills[board.name.split("/")[1]]
            return {"player": account.player, "place": place, "rating": skill.rating, "races": skill.races}
        game = await self._games.summary(best[0])
        return standing(account.player, best[0], place, game[1]) if game else None
