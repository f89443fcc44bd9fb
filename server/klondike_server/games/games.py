"""Finding a game: in the live store while it is played, and in the database once it is over."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import sqlalchemy as sa

from klondike_engine import Move
from klondike_protocol.errors import ErrorCode
from klondike_server.database.database import Database
from klondike_server.database.tables import replays
from klondike_server.games import keys
from klondike_server.games.log import LoggedMove
from klondike_server.games.progress import Progress
from klondike_server.games.result import Result, results_of
from klondike_server.games.stored import StoredGame
from klondike_server.players.player import Player
from klondike_server.players.players import Players
from klondike_server.runtime import documents, retention
from klondike_server.runtime.changes import change_key
from klondike_server.runtime.keys import is_id
from klondike_server.runtime.refusal import RefusedError
from klondike_server.runtime.uptime import Uptime
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op
from klondike_words import Text


@dataclass(frozen=True, slots=True)
class PastGame:
    result: Result
    player: Player
    log: list[LoggedMove]

    @staticmethod
    def of(result: Result, player: Player, log: list[str]) -> "PastGame":
        return PastGame(result, player, [LoggedMove.decode(entry.encode()) for entry in log])

    @property
    def stored(self) -> StoredGame:
        return self.result.game

    @property
    def history(self) -> list[Move]:
        return [move for logged in self.log for move in logged.played]


class Games:
    def __init__(self, store: Store, database: Database, uptime: Uptime, players: Players) -> None:
        self._store = store
        self._database = database
        self._uptime = uptime
        self._players = players

    async def live(self, game_id: str) -> tuple[StoredGame, Progress] | None:
        """Read a game that is in play or has lately ended. It holds the seed, so it is not for clients."""
        if not is_id(game_id):
            return None
        game, stored = await self._store.get_many([keys.game(game_id), keys.progress(game_id)])
        if not (game and stored):
            return None
        if (progress := Progress.decode(stored)).status != "playing":
            await self._store.confirm(game_id[:2])  # so that no result is shown which a failover could lose
        return documents.decode(StoredGame, game), progress

    async def live_log(self, game_id: str) -> list[str]:
        return [entry.decode() for entry in await self._store.read_log(keys.moves(game_id))]

    async def find(self, game_id: str) -> Result | None:
        """Read a game in any state. Its row decides, once it has one."""
        live = await self.live(game_id)
        may_have_row = is_id(game_id) and not (live and live[1].status == "playing")
        if may_have_row and (recorded := await self._database.read(results_of, [game_id])):
            return recorded[game_id]
        return Result(*live) if live else None

    async def over(self, game_id: str) -> Result:
        """Read a game that a request names, which must be over."""
        if (result := await self.find(game_id)) is None:
            raise _not_found()
        if result.progress.status == "playing":
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("That game is still being played."))
        return result

    async def revealed(self, game_id: str) -> PastGame:
        """Read a game that anyone may see: it is over, and its deal is revealed."""
        result = await self.over(game_id)
        if (owner := await self._players.read(result.game.player.id)) is None:
            raise _not_found()
        if not result.game.deal.is_revealed(self._uptime):
            raise RefusedError(
                ErrorCode.WRONG_PHASE, Text("That deal stays secret until nobody can still play it.")
            )
        log: list[str] | None
        if result.ended_at is None:
            log = await self.live_log(game_id)
        elif (log := (await self._database.read(logs_of, [game_id])).get(game_id)) is None:
            raise RefusedError(ErrorCode.NOT_FOUND, Text("That game's replay is no longer kept."))
        return PastGame.of(result, owner.player, log)

    async def show_hold(self, result: Result) -> None:
        """Rooms show a game's live progress, so that must follow its row."""
        key = keys.progress(result.game.id)
        shown = result.progress.encode()
        await change_key(
            self._store, key, lambda stored: [ops.amend(key, shown)] if stored and stored != shown else []
        )

    async def erase(self, game_ids: Sequence[str]) -> None:
        """Take games out of the live store. Progress is only numbers, and stays for a room that shows it."""
        found = await self._store.get_many(map(keys.game, game_ids))
        for game_id in compress(game_ids, found):
            progress = keys.progress(game_id)
            erased = [ops.delete(key) for key in keys.of_game(game_id) if key != progress]
            await self._store.commit([*erased, ops.expire(progress, retention.RECORDED_PROGRESS_MS)])


def let_expire(game_id: str, ttl_ms: int) -> list[Op]:
    """Return what lets a game go from the live store, once the database has it."""
    return [
        ops.expire(keys.game(game_id), ttl_ms),
        ops.expire(keys.moves(game_id), ttl_ms),
        ops.expire(keys.progress(game_id), max(ttl_ms, retention.RECORDED_PROGRESS_MS)),
    ]


def logs_of(db: sa.Connection, game_ids: list[str]) -> dict[str, list[str]]:
    found = db.execute(sa.select(replays.c.game, replays.c.log).where(replays.c.game.in_(game_ids)))
    return {row.game: row.log for row in found}


def _not_found() -> RefusedError:
    return RefusedError(ErrorCode.NOT_FOUND, Text("No game has that id. It may have been deleted."))
