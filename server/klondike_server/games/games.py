"""Games in the store."""

from dataclasses import dataclass

from klondike_engine import Move
from klondike_protocol.errors import ErrorCode
from klondike_server.games import keys
from klondike_server.games.holds import Hold
from klondike_server.games.log import LoggedMove
from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame
from klondike_server.players.player import Player
from klondike_server.players.players import Players
from klondike_server.runtime import documents, jobs, retention
from klondike_server.runtime.changes import Edit, change_document, change_key
from klondike_server.runtime.clock import Clock
from klondike_server.runtime.keys import is_id
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op


@dataclass(frozen=True, slots=True)
class PastGame:
    stored: StoredGame
    player: Player
    progress: Progress
    log: list[LoggedMove]

    @property
    def history(self) -> list[Move]:
        return [move for logged in self.log for move in logged.played]


class Games:
    def __init__(self, store: Store, clock: Clock, players: Players) -> None:
        self._players = players
        self._store = store
        self._clock = clock

    async def summary(self, game_id: str) -> tuple[StoredGame, Progress] | None:
        """Read a game in any state. It holds the seed, so it is not for clients as it is."""
        if not is_id(game_id):
            return None
        return (await self.summaries([game_id])).get(game_id)

    async def summaries(self, game_ids: list[str]) -> dict[str, tuple[StoredGame, Progress]]:
        """For ids that the store gave. Games that are gone are left out."""
        found = await self._store.get_many(
            key for each in game_ids for key in (keys.game(each), keys.progress(each))
        )
        return {
            game_id: (documents.decode(StoredGame, game), Progress.decode(progress))
            for game_id, game, progress in zip(game_ids, found[::2], found[1::2], strict=True)
            if game and progress
        }

    async def change(self, game_id: str, edit: Edit[StoredGame]) -> None:
        """Edit a game, unless it is gone."""
        if is_id(game_id):
            await change_document(self._store, StoredGame, keys.game(game_id), edit)

    async def set_struck(self, game_id: str, struck: bool) -> bool:
        """Return whether that changed anything."""

        def mark(game: StoredGame) -> list[Op]:
            game.struck = struck
            return [self._revise_soon(game_id)]

        found = await self.summary(game_id)
        if is_change := found is not None and found[0].struck != struck:
            await self.change(game_id, mark)
        return is_change

    async def set_hold(self, game_id: str, hold: Hold) -> None:
        key = keys.progress(game_id)

        def mark(stored: bytes | None) -> list[Op]:
            if stored is None:
                return []
            return [
                ops.amend(key, Progress.decode(stored)._replace(held=hold).encode()),
                self._revise_soon(game_id),
            ]

        await change_key(self._store, key, mark)

    def _revise_soon(self, game_id: str) -> Op:
        return jobs.schedule(game_id[:2], self._clock.now() + jobs.BACKSTOP_MS, "revise", game_id)

    async def erase(self, game_id: str) -> None:
        """The progress stays a while: it is only numbers, and a room that still shows the race needs it."""
        progress = keys.progress(game_id)
        erased = [ops.delete(key) for key in keys.of_game(game_id) if key != progress]
        await self._store.commit([*erased, ops.expire(progress, retention.UNRANKED_GAME_MS)])

    async def over(self, game_id: str) -> tuple[StoredGame, Progress]:
        """Read a game that a request names, which must be over. Like a summary, it is not for clients."""
        if (found := await self.summary(game_id)) is None:
            raise _not_found()
        if found[1].status == "playing":
            raise RefusedError(ErrorCode.WRONG_PHASE, "That game is still being played.")
        return found

    async def revealed(self, game_id: str) -> PastGame:
        """Read a game that anyone may see: it is over, and its deal is revealed."""
        game, progress = await self.over(game_id)
        if (owner := await self._players.read(game.player.id)) is None:
            raise _not_found()
        if not game.deal.is_revealed(self._clock.now()):
            raise RefusedError(
                ErrorCode.WRONG_PHASE, "That deal stays secret until nobody can still play it."
            )
        log = await self._store.read_log(keys.moves(game_id))
        return PastGame(game, owner.player, progress, [LoggedMove.decode(logged) for logged in log])


def _not_found() -> RefusedError:
    return RefusedError(ErrorCode.NOT_FOUND, "No game has that id. It may have expired, or been deleted.")
