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
from itertools import accumulate
from operator import add

from klondike_engine import Game, Move, Position, Verdict
from klondike_engine.sight import Sight
from klondike_protocol import dicts
from klondike_server.games import keys
from klondike_server.games.board_cache import BoardCache
from klondike_server.games.holds import Hold, judge, reason_for
from klondike_server.games.log import LoggedMove
from klondike_server.games.progress import Progress
from klondike_server.games.stored import Deal, deadline_of
from klondike_server.runtime.uptime import PartitionUptime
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
        "_redo",
        "asked",
        "committer",
        "credits",
        "deal",
        "endgame",
        "ends_at",
        "engine",
        "id",
        "just_shown",
        "position",
        "progress",
        "sight",
        "starts_at",
        "state",
        "times",
        "uptime",
    )

    def __init__(
        self, game_id: str, deal: Deal, starts_at: int, ends_at: int | None, uptime: PartitionUptime
    ) -> None:
        self.uptime = uptime
        self.id = game_id
        self.deal = deal
        self.starts_at = starts_at
        #: Before any outage or credit is allowed for.
        self.ends_at = ends_at
        self._moves_key, self._progress_key = keys.moves(game_id), keys.progress(game_id)
        self.engine = Game(deal.seed, deal.rules)
        #: The request behind each ``seq``, by which a retry is recognised.
        self.asked: list[Move] = []
        #: When each of them came by the game's own clock, and what the wait before it earned.
        self.times, self.credits = array("q"), array("i")
        self.sight = Sight(self.engine.position)
        #: The cards that the last move showed for the first time, if it was made here.
        self.just_shown: tuple[str, ...] = ()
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
        parts = [ops.expect(key, before), ops.amend(key, self._encoded[1])]
        if logged:
            parts.append(ops.append(self._moves_key, logged))
        return parts

    def catch_up(self, progress: Progress, endgame: Verdict | None) -> None:
        """Take ``engine`` as stored: its commit went through, or it was just folded from the log."""
        self.progress = progress
        self.endgame = endgame
        self.position = self.engine.position
        self._can_undo, self._redo = self.engine.can_undo, self.engine.redo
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
        self.credits = array("i", [logged.credit_ms for logged in log])
        self.sight, self.just_shown = Sight(engine.position), ()
        if len(engine.line) != engine.moves:  # what was taken back has been seen too
            self.sight = Sight.after(Game(self.deal.seed, self.deal.rules), engine.history)

    def copy_from(self, other: "CachedGame") -> None:
        """In place of ``refold``, given a cache of the same game that is CURRENT."""
        self.engine, self.asked, self.times = copy(other.engine), other.asked[:], other.times[:]
        self.credits, self.sight, self.just_shown = other.credits[:], copy(other.sight), ()

    def is_overdue(self, instant: int) -> bool:
        return self.ends_at is not None and instant >= self.ends_at and instant >= (self.deadline() or 0)

    def deadline(self) -> int | None:
        if self.ends_at is None:
            return None
        return deadline_of(self.deal, self.starts_at, self.ends_at, self.progress, self.uptime)

    @property
    def last_moved_at(self) -> int:
        last_ms = self.times[-1] if self.times else 0
        return self.starts_at + last_ms + self.progress.credit_ms + self.progress.paused_ms

    def lost_since_last_move_ms(self) -> int:
        """Its next move will store that this was given back."""
        is_playing = self.progress.status == "playing" and not self.progress.paused_at
        return self.uptime.lost_ms(self.last_moved_at, self.uptime.last_ended) if is_playing else 0

    def judge_win(self, move: Move, at_ms: int, credit_ms: int) -> Hold:
        """Judge the game that ``move``, which is on ``engine`` but not yet stored, has won."""
        if self.deal.opening:  # its first moves took no time
            return False
        played = [*self.engine.history[: len(self.asked)], move]
        deal, counted = Position.deal(self.deal.seed, self.deal.rules), [*self.times, at_ms]
        # Distance can hide a machine's pace, and credit its rhythm, so it must pass on both clocks.
        arrived = list(map(add, counted, accumulate([*self.credits, credit_ms])))
        return judge(deal, played, counted) or (arrived != counted and judge(deal, played, arrived))

    def steady_state(self) -> tuple[object, ...] | None:
        """Return all of its view that an ordinary move leaves alone, or None if the game is not ordinary."""
        progress, position, endgame = self.progress, self.position, self.endgame
        if progress.status != "playing" or progress.paused_at or self.starts_at < self.uptime.last_ended:
            return None
        is_stuck = position.stock_seen and endgame is not _WINNABLE and self._board_cache().is_stuck(position)
        return self.id, progress.paused_ms, self._can_undo, self._redo, endgame, is_stuck

    def _board_cache(self) -> BoardCache:
        if self._board is None or not self._board.fits(self.position):
            self._board = BoardCache(self.position)
        return self._board

    def view(self, with_legal: bool) -> dicts.Game:
        seq, status, _, _, moves, score, time_ms, _, held, credit_ms, paused_ms, _, paused_at = self.progress
        position, board, endgame = self.position, self._board_cache(), self.endgame
        playing = status == "playing"
        can_finish = playing and endgame is _WINNABLE
        view = {
            "id": self.id,
            "seq": seq,
            "status": status,
            "moves": moves,
            "score": score,
            "starts_at": self.starts_at,
            "ends_at": self.deadline(),
            "time_ms": time_ms,
            "credit_ms": credit_ms,
            "held": bool(held),
            "can_undo": playing and self._can_undo,
            "can_finish": can_finish,
            "endgame": endgame,
            "stuck": playing and not can_finish and board.is_stuck(position),
            "board": board.view(position),
        }
        if paused_ms or self.starts_at < self.uptime.last_ended:
            view["paused_ms"] = paused_ms + self.lost_since_last_move_ms()
        if paused_at and playing:
            view["paused_at"] = paused_at
        if self._redo and playing:
            view["redo"] = self._redo.text
        if held:
            view["held_reason"] = reason_for(held)
        if with_legal:
            view["legal"] = [move.text for move in position.legal_moves()] if playing else []
        return view  # type: ignore[return-value]  # its board is in part encoded already
