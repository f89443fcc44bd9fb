"""The rows of a watched leaderboard. A row takes four reads, and a change touches only one player's."""

from collections.abc import Awaitable, Callable
from itertools import islice
from typing import Any, NamedTuple


class Row(NamedTuple):
    """All of a row that neither its place nor the time can change."""

    fields: dict[str, Any]
    #: When its game's deal is revealed.
    secret_until: float = 0


class RowCache:
    def __init__(self) -> None:
        #: By player: the score that a row was read for, and the row. A bare object while it is being read.
        self._rows: dict[str, Any] = {}
        self._is_trusted = True

    def renewing(self) -> "RowCache":
        """Return a view that reads every row afresh, for a reply: news may be a moment behind the store."""
        view = RowCache()
        view._rows, view._is_trusted = self._rows, False
        return view

    def forget(self, player_id: str | None) -> None:
        """With None, forget all."""
        if player_id:
            self._rows.pop(player_id, None)
        else:
            self._rows.clear()

    def keep_at_most(self, count: int) -> None:
        """Those read longest ago go first. Twice the need leaves room for rows that come and go."""
        for player_id in list(islice(self._rows, max(len(self._rows) - 2 * count, 0))):
            del self._rows[player_id]

    async def rows(
        self, ranked: list[tuple[str, float]], read: Callable[[list[str]], Awaitable[list[Row | None]]]
    ) -> list[Row | None]:
        found: dict[str, Row | None] = {}
        lacking, reading = [], object()
        for player_id, score in ranked:
            known = self._rows.get(player_id)
            if self._is_trusted and type(known) is tuple and known[0] == score:
                found[player_id] = known[1]
            else:
                lacking.append((player_id, score))
                self._rows[player_id] = reading
        if lacking:
            fresh = await read([player_id for player_id, _ in lacking])
            for (player_id, score), row in zip(lacking, fresh, strict=True):
                found[player_id] = row
                if self._rows.get(player_id) is reading:  # else news came meanwhile, and it may be stale
                    self._rows[player_id] = score, row
        return [found[player_id] for player_id, _ in ranked]
