"""One move, from the engine's yes to the store's."""

from klondike_engine import Move, Verdict
from klondike_server.games.cached import CachedGame
from klondike_server.games.log import encode_move
from klondike_server.play.credit import credit_for
from klondike_server.play.lean import Acknowledgement
from klondike_server.play.presence import Mirror, Visitor
from klondike_server.store.ops import Op


class PendingMove:
    """Made once ``played`` is on the game's engine. It is then accepted, or its commit abandoned."""

    __slots__ = ("_at_ms", "_credit_ms", "_move", "_played", "game", "mirror", "progress", "visitor")

    def __init__(
        self,
        visitor: Visitor,
        mirror: Mirror,
        game: CachedGame,
        move: Move,
        played: tuple[Move, ...],
        cap_ms: int,
    ) -> None:
        game.begin_commit()
        self.visitor, self.mirror, self.game = visitor, mirror, game
        self._move, self._played = move, played
        before, last_ms = game.progress, game.times[-1] if game.times else 0
        since = game.last_moved_at
        gap_ms, credit_ms = max(visitor.arrived_at - since, 0), 0
        paused_ms, outage_ms = before.paused_ms, before.outage_ms
        if since < game.uptime.last_ended:  # only what lies after the last stored move is given back
            lost_ms = game.uptime.lost_ms(since, visitor.arrived_at)
            gap_ms, paused_ms = gap_ms - lost_ms, paused_ms + lost_ms
            outage_ms += game.uptime.lost_ms(since, visitor.arrived_at, with_steps=False)
        elif game.just_shown and cap_ms:
            credit_ms = credit_for(game, move, gap_ms, visitor.connection.round_trip, cap_ms)
        self._at_ms, self._credit_ms = last_ms + gap_ms - credit_ms, credit_ms
        progress = before.after_move(
            game.engine, move, self._at_ms, before.credit_ms + credit_ms, paused_ms, outage_ms
        )
        if progress.status == "won" and not visitor.player.bot:
            progress = progress._replace(held=game.judge_win(move, self._at_ms, credit_ms))
        self.progress = progress

    def ops(self) -> list[Op]:
        game, progress = self.game, self.progress
        logged = encode_move(self._at_ms, self._move, self._played, self._credit_ms)
        return game.ops_for(progress, logged) + self.mirror.ops_for(game, progress)

    def accept(self, endgame: Verdict | None) -> Acknowledgement:
        """Take the move as stored, and return its acknowledgement."""
        visitor, game = self.visitor, self.game
        game.asked.append(self._move)
        game.times.append(self._at_ms)
        game.credits.append(self._credit_ms)
        game.just_shown = game.sight.look(game.engine.position) if len(self._played) == 1 else ()
        if game.just_shown:
            visitor.connection.measure_round_trip()
        game.catch_up(self.progress, endgame)
        self.mirror.progressed(visitor, game)
        return visitor.acknowledgement(game, [move.text for move in self._played])
