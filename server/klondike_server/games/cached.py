"""A game, cached on the node that has its player's socket.

The cache is in one of three states, and only its own methods change that:

    from         by               to
    CURRENT      begin_commit     COMMITTING
    COMMITTING   catch_up         CURRENT      the commit went through
    COMMITTING   abandon_commit   BEHIND       it was refused, or its outcome is unknown
    CURRENT      fall_behind      BEHIND       news or the client tells of a move made elsewhere
    BEHIND       catch_up         CURRENT      after ``refold``

Moves are judged only while it is CURRENT. In the other two, ``engine`` may hold a move that the store does
not, so views are made from ``position`` and ``progress``, which are always what was last known to be stored.
"""

from array import array
from copy import copy
from enum import Enum, auto

from klondike_engine import Game, Move, Position, Verdict
from klondike_protocol import dicts
from klondike_server.games import keys
from klondike_server.games.board_cache import BoardCache
from klondike_server.games.holds import Hold, judge, reason_for
from klondike_server.games.log import LoggedMove
from klondike_server.games.progress import Progress
from klondike_server.games.stored import Deal
from klondike_server.store import Committer, ops
from klondike_server.store.ops import Op


class State(Enum):
    #: As far as this node knows, it is what the store has.
    CURRENT = auto()
    #: A change is on its way to the store.
    COMMITTING = auto()
    #: The store may have something else, so the log must be read again.
    BEHIND = auto()


# Finding an enum's member is slow.
CURRENT, COMMITTING, BEHIND = State
_WINNABLE = Verdict.WINNABLE


class CachedGame:
    __slots__ = (
        "_board",
        "_can_undo",
        "_encoded",
        "_moves_key",
        "_progress_key",
        "asked",
        "committer",
        "deal",
        "endgame",
        "ends_at",
        "engine",
        "id",
        "position",
        "progress",
        "starts_at",
        "state",
        "times",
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
        #: When each of them came, counted from the start.
        self.times = array("q")
        self._encoded: tuple[Progress | None, bytes] = None, b""
        self.committer: Committer | None = None
        self._board: BoardCache | None = None
        if deal.opening:
            self.engine.replay((made := deal.opening.logged).played)
            self.refold(self.engine, [made])
        self.catch_up(deal.first_progress, deal.opening.endgame if deal.opening else None)

    def is_current(self, game_id: str | None) -> bool:
        """Whether it is up to date, and is the game that a request names, if it names one."""
        return self.state is CURRENT and game_id in (None, self.id)

    def begin_commit(self) -> None:
        self.state = COMMITTING

    def ops_for(self, progress: Progress, logged: bytes | None) -> list[Op]:
        """Return what moves on to ``progress``, on the condition that the cached one is still stored."""
        key, (encoded_from, encoded) = self._progress_key, self._encoded
        before = encoded if encoded_from is self.progress else self.progress.encode()
        self._encoded = progress, progress.encode()
        parts = [ops.expect(key, before), ops.put(key, self._encoded[1])]
        if logged:
            parts.append(ops.append(self._moves_key, logged))
        return parts

    def catch_up(self, progress: Progress, endgame: Verdict | None) -> None:
        """Take ``engine`` as stored: its commit went through, or it was just folded from the log."""
        self.progress = progress
        self.endgame = endgame
        self.position = self.engine.position
        self._can_undo = self.engine.can_undo
        self.state = CURRENT

    def abandon_commit(self) -> None:
        if self.state is COMMITTING:
            self.state = BEHIND

    def fall_behind(self) -> None:
        """While a commit is in flight this is moot: its outcome will tell whose move was stored."""
        if self.state is CURRENT:
            self.state = BEHIND

    def learn(self, progress: Progress) -> None:
        """Take note of what another node, or the end of the race, did to this game."""
        if progress.seq > self.progress.seq:
            self.fall_behind()
        elif progress.is_newer_than(self.progress):
            self.progress = progress

    def refold(self, engine: Game, log: list[LoggedMove]) -> None:
        self.engine = engine
        self.asked = [logged.asked for logged in log]
        self.times = array("q", [logged.at_ms for logged in log])

    def copy_from(self, other: "CachedGame") -> None:
        """In place of ``refold``, given a cache of the same game that is CURRENT."""
        self.engine, self.asked, self.times = copy(other.engine), other.asked[:], other.times[:]

    def judge_win(self, move: Move, at_ms: int) -> Hold:
        """Judge the game that ``move``, which is on ``engine`` but not yet stored, has won."""
        if self.deal.opening:  # its first moves took no time
            return False
        played = [*self.engine.history[: len(self.asked)], move]
        return judge(Position.deal(self.deal.seed, self.deal.rules), played, [*self.times, at_ms])

    def view(self, with_legal: bool) -> dicts.Game:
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
            "held": bool(held),
            "can_undo": playing and self._can_undo,
            "can_finish": can_finish,
            "endgame": endgame,
            "stuck": playing and not can_finish and board.is_stuck(position),
            "board": board.view(position),
        }
        if held:
            view["held_reason"] = reason_for(held)
        if with_legal:
            view["legal"] = [move.text for move in position.legal_moves()] if playing else []
        return view  # type: ignore[return-value]  # its board is in part encoded already
