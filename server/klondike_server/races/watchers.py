"""Watching the live boards of a race."""

from typing import cast

from klondike_engine import Game
from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_server.games import keys
from klondike_server.games.log import LoggedMove
from klondike_server.games.progress import Progress
from klondike_server.play.presence import Mirror, Visitor
from klondike_server.races.race import Race
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import Store
from klondike_words import Text


class _Copy:
    """A game, followed through its log."""

    def __init__(self, race: Race) -> None:
        self._deal = race.deal
        self.game = Game(race.deal.seed, race.deal.rules)
        self._log: list[bytes] = []
        #: What the mirror knew of the game when its log was last read.
        self.read_for: Progress | None = None
        #: It rises whenever the board may have changed.
        self.version = 0

    def follow(self, log: list[bytes]) -> None:
        if log == self._log:
            return
        if log[: len(self._log)] != self._log:  # a failover lost moves that were shown
            self.game, self._log = Game(self._deal.seed, self._deal.rules), []
        self.game.replay(
            [move for entry in log[len(self._log) :] for move in LoggedMove.decode(entry).played]
        )
        self._log = log
        self.version += 1


class BoardWatchers:
    """One race's watchers on one node. It goes with the race, so that nobody watches on into the next."""

    def __init__(self, store: Store, mirror: Mirror) -> None:
        self._store = store
        self._mirror = mirror
        self._copies: dict[str, _Copy] = {}
        #: The game that each watcher follows, and the last version that they saw of its copy.
        self.watchers: dict[Visitor, tuple[str, int]] = {}

    def admit(self, visitor: Visitor, race: Race, progress: dict[str, Progress], player_id: str) -> None:
        if objection := _objection(visitor, race, progress):
            raise RefusedError(ErrorCode.NOT_ALLOWED, objection)
        if player_id not in race.entries:
            raise RefusedError(ErrorCode.NOT_FOUND, Text("Nobody with that id has a board in this race."))
        self.watchers[visitor] = race.entries[player_id].game, -1

    async def show(self, race: Race, progress: dict[str, Progress]) -> None:
        """Send each watcher their board, if it has changed."""
        # A spectator may have taken a seat since, from another connection.
        self.watchers = {
            who: seen for who, seen in self.watchers.items() if not _objection(who, race, progress)
        }
        for game_id in {game_id for game_id, _ in self.watchers.values()}:
            copy = self._copies.get(game_id) or self._copies.setdefault(game_id, _Copy(race))
            if copy.read_for != (known := progress[game_id]):
                copy.follow(await self._store.read_log(keys.moves(game_id)))
                copy.read_for = known
            event = None
            for visitor, (watched, seen) in self.watchers.items():
                if watched == game_id and seen < copy.version:
                    self.watchers[visitor] = game_id, copy.version
                    visitor.send(event := event or self._event(race, game_id, copy))

    def _event(self, race: Race, game_id: str, copy: _Copy) -> dicts.WatchedBoard:
        player = next(entry.player for entry in race.entries.values() if entry.game == game_id)
        return {
            "type": "board",
            "code": self._mirror.code,
            "race": self._mirror.race_number,
            "player": player.view(),
            "moves": copy.game.moves,
            "score": copy.game.position.score,
            "board": cast(dicts.Board, copy.game.position.view()),  # the engine's own type for the same
        }


def _objection(visitor: Visitor, race: Race, progress: dict[str, Progress]) -> Text | None:
    own = race.entries.get(visitor.player.id)
    status = progress[own.game].status if own else None
    if status == "playing":
        return Text("You can watch the others once your own game is over.")
    # Joining late and resigning must not make an outsider an insider.
    is_outsider = own is None or (own.late and status != "won" and race.deal.ranked)
    if is_outsider and not (race.open_boards or race.ended):
        return Text("The host has not opened the boards to spectators.")
    return None
