"""A game, cached on the node that has its player's socket."""

from typing import Any

from klondike_engine import Game, Move, Verdict
from klondike_server.games.board_cache import BoardCache
from klondike_server.games.log import LoggedMove
from klondike_server.games.progress import Progress
from klondike_server.games.stored import Deal
from klondike_server.runtime import keys
from klondike_server.store import Committer, ops
from klondike_server.store.ops import Op

_WINNABLE = Verdict.WINNABLE  # finding an enum's member is slow


class CachedGame:
    """``engine`` runs ahead of the store while a commit is in flight. A view shows only what is stored."""

    __slots__ = (
        "_board",
        "_can_undo",
        "_encoded",
        "_moves_key",
        "_progress_key",
        "asked",
        "at_ms",
        "committer",
        "deal",
        "endgame",
        "ends_at",
        "engine",
        "id",
        "position",
        "progress",
        "stale",
        "starts_at",
    )

    def __init__(self, game_id: str, deal: Deal, starts_at: int, ends_at: int | None) -> None:
        self.id = game_id
        self.deal = deal
        self.starts_at = starts_at
        self.ends_at = ends_at
        self._moves_key, self._progress_key = keys.moves(game_id), keys.progress(game_id)
        self.engine = Game(deal.seed, deal.rules)
        #: The request behind each ``seq``, by which a retry is recognised.
        self.asked: list[Move] = []
        self.at_ms = 0
        self._encoded: tuple[Progress | None, bytes] = None, b""
        self.committer: Committer | None = None
        self._board: BoardCache | None = None
        self.show(Progress.at_deal(deal.rules), None)

    def is_current(self, game_id: str | None) -> bool:
        """Whether it is up to date, and is the game that a request names, if it names one."""
        return not self.stale and game_id in (None, self.id)

    def refold(self, records: list[LoggedMove]) -> None:
        if self.engine.moves:
            self.engine = Game(self.deal.seed, self.deal.rules)
        for record in records:
            for move in record.played:
                self.engine.play(move)
        self.asked = [record.asked for record in records]
        self.at_ms = records[-1].at_ms if records else 0

    def show(self, progress: Progress, endgame: Verdict | None) -> None:
        """Take ``engine`` as stored."""
        self.progress = progress
        self.endgame = endgame
        self.position = self.engine.position
        self._can_undo = self.engine.can_undo
        self.stale = False

    def learn(self, progress: Progress) -> None:
        """Take note of what another node, or the end of the race, did to this game."""
        if progress.seq > self.progress.seq:
            self.stale = True
        elif progress.is_newer_than(self.progress):
            self.progress = progress

    def ops_for(self, progress: Progress, record: bytes | None) -> list[Op]:
        """Move on from the cached progress, on the condition that it is still the stored one."""
        key, (encoded_from, encoded) = self._progress_key, self._encoded
        before = encoded if encoded_from is self.progress else self.progress.encode()
        self._encoded = progress, progress.encode()
        parts = [ops.expect(key, before), ops.put(key, self._encoded[1])]
        if record:
            parts.append(ops.append(self._moves_key, record))
        return parts

    def view(self, with_legal: bool) -> dict[str, Any]:
        seq, status, _, _, moves, score, time_ms, _, held = self.progress
        position, board, endgame = self.position, self._board, self.endgame
        if board is None or not board.fits(position):
            board = self._board = BoardCache(position)
        playing = status == "playing"
        can_finish = playing and endgame is _WINNABLE
        view = {
            "id": self.id,
            "seq": seq,
            "status": status,
            "moves": moves,
            "score": score,
            "starts_at": self.starts_at,
            "ends_at": self.ends_at,
            "time_ms": time_ms,
            "held": held,
            "can_undo": playing and self._can_undo,
            "can_finish": can_finish,
            "endgame": endgame,
            "stuck": playing and not can_finish and board.is_stuck(position),
            "board": board.view(position),
        }
        if with_legal:
            view["legal"] = [move.text for move in position.legal_moves()] if playing else []
        return view
