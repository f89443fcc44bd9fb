"""One move, from the engine's yes to the store's."""

from klondike_engine import Move, Verdict
from klondike_protocol import dicts
from klondike_server.games.cached import CachedGame
from klondike_server.games.log import encode_move
from klondike_server.play.presence import Mirror, Visitor
from klondike_server.store.ops import Op


class PendingMove:
    """Made once ``played`` is on the game's engine. It is then accepted, or its commit abandoned."""

    __slots__ = ("_at_ms", "_move", "_played", "game", "mirror", "progress", "visitor")

    def __init__(
        self, visitor: Visitor, mirror: Mirror, game: CachedGame, move: Move, played: tuple[Move, ...]
    ) -> None:
        game.begin_commit()
        self.visitor, self.mirror, self.game = visitor, mirror, game
        self._move, self._played = move, played
        self._at_ms = at_ms = max(visitor.arrived_at - game.starts_at, game.times[-1] if game.times else 0)
        progress = game.progress.after_move(game.engine, move, at_ms)
        if progress.status == "won" and not visitor.player.bot:
            progress = progress._replace(held=game.judge_win(move, at_ms))
        self.progress = progress

    def ops(self) -> list[Op]:
        game, progress = self.game, self.progress
        logged = encode_move(self._at_ms, self._move, self._played)
        return game.ops_for(progress, logged) + self.mirror.ops_for(game, progress)

    def accept(self, endgame: Verdict | None) -> dicts.Moved:
        """Take the move as stored, and return its acknowledgement."""
        visitor, game = self.visitor, self.game
        game.asked.append(self._move)
        game.times.append(self._at_ms)
        game.catch_up(self.progress, endgame)
        self.mirror.progressed(visitor, game)
        played = [move.text for move in self._played]
        return {"type": "moved", "played": played, "game": game.view(visitor.wants_legal)}
