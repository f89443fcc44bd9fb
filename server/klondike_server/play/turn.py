"""One move, from the engine's yes to the store's."""

from klondike_engine import Move, Verdict
from klondike_server.games.log import encode_record
from klondike_server.games.table import Table
from klondike_server.play.pace import is_too_fast
from klondike_server.play.visitor import Message, Venue, Visitor
from klondike_server.store.ops import Op


class Turn:
    """Made once ``played`` is on the table's game. Unless it is accepted, the table stays stale."""

    __slots__ = ("_at_ms", "_move", "_played", "progress", "table", "venue", "visitor")

    def __init__(
        self, visitor: Visitor, venue: Venue, table: Table, move: Move, played: tuple[Move, ...]
    ) -> None:
        table.stale = True
        self.visitor, self.venue, self.table = visitor, venue, table
        self._move, self._played = move, played
        self._at_ms = at_ms = max(visitor.arrived_at - table.starts_at, table.at_ms)
        progress = table.progress.after_move(table.game, move, at_ms)
        if progress.status == "won" and not visitor.player.bot and is_too_fast((*table.asked, move), at_ms):
            progress = progress._replace(held=True)
        self.progress = progress

    def ops(self) -> list[Op]:
        table, progress = self.table, self.progress
        record = encode_record(self._at_ms, self._move, self._played)
        return table.ops_for(progress, record) + self.venue.ops_for(table, progress)

    def accept(self, endgame: Verdict | None) -> Message:
        """Take the move as stored, and return its acknowledgement."""
        visitor, table = self.visitor, self.table
        table.asked.append(self._move)
        table.at_ms = self._at_ms
        table.show(self.progress, endgame)
        self.venue.progressed(visitor, table)
        played = [move.text for move in self._played]
        return {"type": "moved", "played": played, "game": table.view(visitor.wants_legal)}
