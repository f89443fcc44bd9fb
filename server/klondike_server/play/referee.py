"""Moves: validated by the engine, stored, and only then acknowledged."""

import asyncio
from collections.abc import Callable

from cachetools import LRUCache

from klondike_engine import Game, IllegalMoveError, MalformedMoveError, Move, Verdict
from klondike_engine.moves import FINISH, RESTART
from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_protocol.requests import MakeMove, Resign
from klondike_server.games import keys
from klondike_server.games.cached import BEHIND, CachedGame
from klondike_server.games.log import fold
from klondike_server.games.progress import Progress
from klondike_server.play.lean import Acknowledgement
from klondike_server.play.limits import MOVES_PER_GAME
from klondike_server.play.pending_move import PendingMove
from klondike_server.play.presence import Mirror, Visitor, ok
from klondike_server.runtime.refusal import BadFieldError, RefusedError
from klondike_server.solving.prover import Prover
from klondike_server.store import Outcome, Store
from klondike_words import Plural, Text, text_in

# A conflict means that the cache was behind. More than a few in a row means another writer.
_ATTEMPTS = 8
_LONG_GAME, _LONG_GAMES_KEPT = 500, 32


class Referee:
    def __init__(self, store: Store, prover: Prover, credit_cap_ms: int) -> None:
        self._credit_cap_ms = credit_cap_ms
        self._store = store
        self._prover = prover
        #: The last few that were loaded, so that rejoining one again and again costs little.
        self._long_games: LRUCache[str, CachedGame] = LRUCache(_LONG_GAMES_KEPT)

    async def load(self, game: CachedGame) -> None:
        """Rebuild a game from its log."""
        # The log never trails the progress, so reading it second gives at least ``seq`` moves.
        stored = await self._store.get(keys.progress(game.id))
        if stored is None:
            raise RefusedError(ErrorCode.NOT_FOUND, Text("That game has expired."))
        progress = Progress.decode(stored)
        known = self._long_games.pop(game.id, None)
        if known and known.is_current(game.id) and known.progress == progress:
            game.copy_from(known)
        else:
            log = await self._store.read_log(keys.moves(game.id)) if progress.seq else []
            engine = Game(game.deal.seed, game.deal.rules) if game.engine.moves else game.engine
            game.refold(engine, await fold(engine, log[: progress.seq]))
        await self._store.confirm(game.id[:2])
        await game.uptime.catch_up()
        game.catch_up(progress, await self._prover.verdict(game.id, game.engine.position))
        if progress.seq > _LONG_GAME:
            self._long_games[game.id] = game
        await asyncio.sleep(0)  # a crowd that reconnects at once must not hold up the moves of others

    def begin(
        self, visitor: Visitor, request: MakeMove, on_stored: Callable[[Outcome], None]
    ) -> PendingMove | None:
        """Start to store a plain, legal move. For any other, change nothing: it is left to ``move``."""
        mirror, game = visitor.mirror, visitor.game
        if mirror is None or game is None or not game.is_current(request.game):
            return None
        if visitor.arrived_at > game.uptime.known_until:  # there may have been an outage
            return None
        try:
            move = Move.parse(request.move)
            if move is FINISH or request.seq not in (None, game.progress.seq):
                return None
            pending = self._play(visitor, mirror, game, move)
        except (MalformedMoveError, RefusedError):
            return None
        game.committer = game.committer or self._store.committer()
        game.committer(pending.ops(), on_stored)
        return pending

    def conclude(self, pending: PendingMove) -> Acknowledgement | None:
        """Acknowledge a stored move, unless it ends the game or needs the worker: ``accept`` does those."""
        if pending.progress.status != "playing":
            return None
        if pending.progress.face_down:
            return pending.accept(None)
        endgame = self._prover.quick_verdict(pending.game.engine.position)
        return pending.accept(endgame) if endgame else None

    async def accept(self, pending: PendingMove) -> Acknowledgement:
        who = pending.visitor.player.id
        return pending.accept(await self._prover.verdict(who, pending.game.engine.position))

    async def try_again(self, pending: PendingMove, request: MakeMove) -> Acknowledgement:
        """Carry on with a move whose commit met a conflict."""
        if await self._commit_again(pending):
            return await self.accept(pending)
        pending.game.abandon_commit()
        return await self.move(pending.visitor, request)

    async def _commit_again(self, pending: PendingMove) -> bool:
        """Usually it is the race that changed and not the game, which then needs no reloading."""
        await pending.mirror.refresh()
        if pending.visitor.game is not pending.game:
            return False
        try:
            self.check_in_play(pending.visitor, pending.game)
        except RefusedError:
            return False  # the move may be a retry of one that is stored
        return await self._store.commit(pending.ops())

    async def move(self, visitor: Visitor, request: MakeMove) -> Acknowledgement:
        try:
            move = Move.parse(request.move)
        except MalformedMoveError as error:
            raise BadFieldError("move", text_in(error)) from None
        for attempt in range(_ATTEMPTS):
            mirror, game = await self.game_of(visitor, request.game)
            seq = request.seq
            if seq is not None and seq != game.progress.seq:
                if seq < game.progress.seq and game.asked[seq] is move:
                    return visitor.acknowledgement(game, [])
                if seq < game.progress.seq or attempt:
                    message = Text(
                        "The game is at seq {seq}. Carry on from the game given here.", seq=game.progress.seq
                    )
                    raise RefusedError(ErrorCode.OUT_OF_SYNC, message, game=visitor.game_view())
                game.fall_behind()  # the client may know of a move that this node does not
                continue
            here = visitor, mirror, game
            pending = await self._finish(*here) if move is FINISH else self._play(*here, move)
            if pending and await self._store.commit(pending.ops()):
                return await self.accept(pending)
            game.abandon_commit()
        raise _contended()

    async def resign(self, visitor: Visitor, request: Resign) -> dicts.Ok:
        for _ in range(_ATTEMPTS):
            mirror, game = await self.game_of(visitor, request.game)
            if game.progress.status == "resigned":
                return ok()
            self.check_in_play(visitor, game)
            resigned = game.progress._replace(status="resigned")
            game.begin_commit()
            if await self._store.commit(game.ops_for(resigned, None) + mirror.ops_for(game, resigned)):
                game.catch_up(resigned, game.endgame)
                mirror.progressed(visitor, game)
                return ok()
            game.abandon_commit()
        raise _contended()

    async def pause(self, visitor: Visitor, game_id: str | None, *, is_paused: bool) -> None:
        """For a game that nobody else waits on."""
        for _ in range(_ATTEMPTS):
            game = (await self.game_of(visitor, game_id))[1]
            self.check_in_play(visitor, game)
            progress = (
                game.progress.paused(visitor.arrived_at)
                if is_paused
                else game.progress.resumed(visitor.arrived_at)
            )
            game.begin_commit()
            if await self._store.commit(game.ops_for(progress, None)):
                game.catch_up(progress, game.endgame)
                game.just_shown = ()  # no wait for the server ends a pause, so it earns no credit
                return
            game.abandon_commit()
        raise _contended()

    async def game_of(self, visitor: Visitor, game_id: str | None) -> tuple[Mirror, CachedGame]:
        """Return the visitor's game, up to date."""
        if visitor.game:
            await visitor.game.uptime.catch_up()
        mirror, game = visitor.require_mirror(), visitor.game
        if game is None or not game.is_current(game_id):
            await mirror.refresh()
            mirror, game = visitor.require_mirror(), visitor.game
            if game is None:
                raise RefusedError(
                    ErrorCode.WRONG_PHASE, Text("You have no game in play: nothing is dealt yet.")
                )
            if game.state is BEHIND:
                await self.load(game)
            if game_id is not None and game_id != game.id:
                message = Text("That is not your current game. Carry on from the game given here.")
                raise RefusedError(ErrorCode.OUT_OF_SYNC, message, game=visitor.game_view())
        return mirror, game

    def check_in_play(self, visitor: Visitor, game: CachedGame) -> None:
        if game.progress.status != "playing":
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("Your game is over."))
        if game.is_overdue(visitor.arrived_at):
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("Time is up."))

    def _play(self, visitor: Visitor, mirror: Mirror, game: CachedGame, move: Move) -> PendingMove:
        self.check_in_play(visitor, game)
        if game.progress.paused_at:
            raise _paused(visitor)
        if game.progress.seq >= MOVES_PER_GAME:
            raise RefusedError(
                ErrorCode.LIMIT_REACHED,
                Plural(
                    "A game can have at most {count} move.",
                    "A game can have at most {count} moves.",
                    MOVES_PER_GAME,
                ),
            )
        try:
            if move is RESTART and game.deal.opening:
                played = game.engine.return_to(game.deal.opening.logged.played)
            else:
                played = game.engine.play(move)
            return PendingMove(visitor, mirror, game, move, played, self._credit_cap_ms)
        except IllegalMoveError as error:
            raise _illegal(visitor, text_in(error)) from None

    async def _finish(self, visitor: Visitor, mirror: Mirror, game: CachedGame) -> PendingMove | None:
        self.check_in_play(visitor, game)
        if game.progress.paused_at:
            raise _paused(visitor)
        if game.endgame is None:
            raise _illegal(visitor, Text("Finish needs every tableau card face up."))
        before = game.progress
        is_proven = game.endgame is Verdict.WINNABLE
        line = await self._prover.line(visitor.player.id, game.position) if is_proven else None
        if line is None:
            raise _illegal(visitor, Text("Finish needs a proven win, and this position has none."))
        if game.progress is not before:  # the game ended while Finish waited for its line
            game.fall_behind()
            return None
        for move in line:
            game.engine.play(move)
        return PendingMove(visitor, mirror, game, FINISH, line, self._credit_cap_ms)


def _illegal(visitor: Visitor, reason: Text) -> RefusedError:
    return RefusedError(ErrorCode.ILLEGAL_MOVE, reason, game=visitor.game_view())


def _paused(visitor: Visitor) -> RefusedError:
    return RefusedError(ErrorCode.WRONG_PHASE, Text("The game is paused."), game=visitor.game_view())


def _contended() -> RefusedError:
    return RefusedError(ErrorCode.UNAVAILABLE, Text("The game is being changed elsewhere. Try again."))
