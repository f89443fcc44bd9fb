"""Moves: validated by the engine, stored, and only then acknowledged."""

import asyncio
from collections.abc import Callable

from klondike_engine import IllegalMoveError, MalformedMoveError, Move, Verdict
from klondike_engine.moves import FINISH
from klondike_protocol.errors import ErrorCode
from klondike_protocol.limits import MOVES_PER_GAME
from klondike_protocol.requests import MakeMove, Resign
from klondike_server.games.log import LogRecord
from klondike_server.games.progress import Progress
from klondike_server.games.table import Table
from klondike_server.play.turn import Turn
from klondike_server.play.visitor import Message, Routes, Venue, Visitor, ok
from klondike_server.runtime import keys
from klondike_server.runtime.refusal import RefusedError
from klondike_server.solving.prover import Prover
from klondike_server.store import Outcome, Store

# A conflict means that the cache was behind. More than a few in a row means another writer.
_ATTEMPTS = 8


class Referee:
    def __init__(self, store: Store, prover: Prover) -> None:
        self._store = store
        self._prover = prover

    def routes(self) -> Routes:
        return {MakeMove: self.move, Resign: self.resign}

    async def load(self, table: Table) -> None:
        """Rebuild a table from its log."""
        # The log never trails the progress, so reading it second gives at least ``seq`` records.
        stored = await self._store.get(keys.progress(table.id))
        if stored is None:
            raise RefusedError(ErrorCode.NOT_FOUND, "That game has expired.")
        progress = Progress.decode(stored)
        records = await self._store.read_log(keys.moves(table.id)) if progress.seq else []
        await self._store.confirm(table.id[:2])
        table.refold([LogRecord.decode(record) for record in records[: progress.seq]])
        table.show(progress, await self._prover.verdict(table.game.position))
        await asyncio.sleep(0)  # a crowd that reconnects at once must not hold up the moves of others

    def begin(self, visitor: Visitor, request: MakeMove, on_stored: Callable[[Outcome], None]) -> Turn | None:
        """Start to store a plain, legal move. For any other, change nothing: it is left to ``move``."""
        venue, table = visitor.venue, visitor.table
        if venue is None or table is None or not table.is_current(request.game):
            return None
        try:
            move = Move.parse(request.move)
            if move is FINISH or request.seq not in (None, table.progress.seq):
                return None
            turn = self._play(visitor, venue, table, move)
        except (MalformedMoveError, RefusedError):
            return None
        table.committer = table.committer or self._store.committer()
        table.committer(turn.ops(), on_stored)
        return turn

    def conclude(self, turn: Turn) -> Message | None:
        """Acknowledge a stored move, unless it ends the game or needs the worker: ``accept`` does those."""
        if turn.progress.status != "playing":
            return None
        if turn.progress.face_down:
            return turn.accept(None)
        endgame = self._prover.quick_verdict(turn.table.game.position)
        return turn.accept(endgame) if endgame else None

    async def accept(self, turn: Turn) -> Message:
        return turn.accept(await self._prover.verdict(turn.table.game.position))

    async def try_again(self, turn: Turn, request: MakeMove) -> Message:
        """Carry on with a move whose commit met a conflict."""
        if await self._commit_again(turn):
            return await self.accept(turn)
        return await self.move(turn.visitor, request)

    async def _commit_again(self, turn: Turn) -> bool:
        """Usually it is the race that changed and not the game, which then needs no reloading."""
        await turn.venue.refresh()
        if turn.visitor.table is not turn.table:
            return False
        try:
            self.check_in_play(turn.visitor, turn.table)
        except RefusedError:
            return False  # the move may be a retry of one that is stored
        return await self._store.commit(turn.ops())

    async def move(self, visitor: Visitor, request: MakeMove) -> Message:
        try:
            move = Move.parse(request.move)
        except MalformedMoveError as error:
            raise RefusedError(ErrorCode.BAD_REQUEST, str(error)) from None
        for attempt in range(_ATTEMPTS):
            venue, table = await self.table_of(visitor, request.game)
            seq = request.seq
            if seq is not None and seq != table.progress.seq:
                if seq < table.progress.seq and table.asked[seq] is move:
                    return {"type": "moved", "played": [], "game": table.view(visitor.wants_legal)}
                if seq < table.progress.seq or attempt:
                    message = f"The game is at seq {table.progress.seq}. Carry on from the game given here."
                    raise RefusedError(ErrorCode.OUT_OF_SYNC, message, game=visitor.game_view())
                table.stale = True  # the client may know of a move that this node does not
                continue
            here = visitor, venue, table
            turn = await self._finish(*here) if move is FINISH else self._play(*here, move)
            if turn and await self._store.commit(turn.ops()):
                return await self.accept(turn)
        raise _contended()

    async def resign(self, visitor: Visitor, request: Resign) -> Message:
        for _ in range(_ATTEMPTS):
            venue, table = await self.table_of(visitor, request.game)
            if table.progress.status == "resigned":
                return ok()
            self.check_in_play(visitor, table)
            resigned, table.stale = table.progress._replace(status="resigned"), True
            if await self._store.commit(table.ops_for(resigned, None) + venue.ops_for(table, resigned)):
                table.show(resigned, table.endgame)
                venue.progressed(visitor, table)
                return ok()
        raise _contended()

    async def table_of(self, visitor: Visitor, game_id: str | None) -> tuple[Venue, Table]:
        """Return the visitor's game, up to date."""
        venue, table = visitor.require_venue(), visitor.table
        if table is None or not table.is_current(game_id):
            await venue.refresh()
            venue, table = visitor.require_venue(), visitor.table
            if table is None:
                raise RefusedError(ErrorCode.WRONG_PHASE, "You have no game in play: nothing is dealt yet.")
            if table.stale:
                await self.load(table)
            if game_id is not None and game_id != table.id:
                message = "That is not your current game. Carry on from the game given here."
                raise RefusedError(ErrorCode.OUT_OF_SYNC, message, game=visitor.game_view())
        return venue, table

    def check_in_play(self, visitor: Visitor, table: Table) -> None:
        if table.progress.status != "playing":
            raise RefusedError(ErrorCode.WRONG_PHASE, "Your game is over.")
        if table.ends_at is not None and visitor.arrived_at >= table.ends_at:
            raise RefusedError(ErrorCode.WRONG_PHASE, "Time is up.")

    def _play(self, visitor: Visitor, venue: Venue, table: Table, move: Move) -> Turn:
        self.check_in_play(visitor, table)
        if table.progress.seq >= MOVES_PER_GAME:
            raise RefusedError(ErrorCode.LIMIT_REACHED, f"A game can have at most {MOVES_PER_GAME} moves.")
        try:
            return Turn(visitor, venue, table, move, table.game.play(move))
        except IllegalMoveError as error:
            raise _illegal(visitor, str(error)) from None

    async def _finish(self, visitor: Visitor, venue: Venue, table: Table) -> Turn | None:
        self.check_in_play(visitor, table)
        if table.endgame is None:
            raise _illegal(visitor, "Finish needs every tableau card face up.")
        before = table.progress
        line = await self._prover.line(table.position) if table.endgame is Verdict.WINNABLE else None
        if line is None:
            raise _illegal(visitor, "Finish needs a proven win, and this position has none.")
        if table.progress is not before:  # the game ended while Finish waited for its line
            table.stale = True
            return None
        for move in line:
            table.game.play(move)
        return Turn(visitor, venue, table, FINISH, line)


def _illegal(visitor: Visitor, reason: str) -> RefusedError:
    return RefusedError(ErrorCode.ILLEGAL_MOVE, reason, game=visitor.game_view())


def _contended() -> RefusedError:
    return RefusedError(ErrorCode.UNAVAILABLE, "The game is being changed elsewhere. Try again.")
