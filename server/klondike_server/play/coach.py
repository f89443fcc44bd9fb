"""Hints during a game, and its review afterwards."""

import asyncio
import time
from functools import partial

import orjson

from klondike_engine import hint
from klondike_engine.review import Review
from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.games import keys
from klondike_server.games.games import PastGame
from klondike_server.play.services import Services
from klondike_server.play.visitor import Visitor, ok
from klondike_server.runtime.clock import DAY
from klondike_server.runtime.refusal import RefusedError
from klondike_server.solving.searches import review_by
from klondike_server.store import ops

_REVIEW_S = 8
_REVIEW_KEPT_MS = 7 * DAY

_VERDICTS = {
    "won": "This game was won.",
    "winnable": "This game could still have been won when it ended.",
    "dead": "This deal could not be won, whatever was played.",
    "unknown": "The search could not tell where, or whether, this game was lost.",
}


class Coach:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._referee = services.referee
        self._games = services.games
        self._background = services.background
        self._hints = services.workers.hints
        self._reviews = services.workers.reviews
        self._awaiting: dict[str, set[Visitor]] = {}

    async def hint(self, visitor: Visitor, _: requests.AskHint) -> dicts.Hint:
        mirror, game = await self._referee.game_of(visitor, None)
        if not game.deal.hints:
            raise RefusedError(ErrorCode.NOT_ALLOWED, "Hints are off in this game.")
        self._referee.check_in_play(visitor, game)
        advice = await self._hints.run(hint, game.position)
        await mirror.before_hint(game)
        return {
            "type": "hint",
            "move": advice.move.text if advice.move else None,
            "reason": advice.reason,
            "seq": game.progress.seq,
        }

    async def review(self, visitor: Visitor, request: requests.AskReview) -> dicts.Ok:
        game = await self._games.revealed(request.game)
        if cached := await self._store.get(keys.review(request.game)):
            asyncio.get_running_loop().call_soon(visitor.send, orjson.loads(cached))
            return ok()
        if request.game not in self._awaiting:
            self._reviews.check_capacity()
            self._background.spawn(self._review(game))
        self._awaiting.setdefault(request.game, set()).add(visitor)
        return ok()

    async def _review(self, game: PastGame) -> None:
        deal, game_id = game.stored.deal, game.stored.id
        try:
            found, seconds = await self._reviews.run(
                review_by, deal.seed, deal.rules, game.history, time.monotonic() + _REVIEW_S
            )
        except RefusedError:
            found, seconds = Review("unknown"), 0
        event = _review_event(game, found)
        for visitor in self._awaiting.pop(game_id):
            visitor.send(event)
        # A review that the queue cut short deserves another try.
        if found.verdict != "unknown" or seconds > _REVIEW_S - 1:
            save = ops.put(keys.review(game_id), orjson.dumps(event), _REVIEW_KEPT_MS)
            self._background.insist(partial(self._store.commit, [save]))


def _review_event(game: PastGame, found: Review) -> dicts.Review:
    line = None if found.line is None else [move.text for move in found.line]
    move = better = None
    if found.verdict == "lost" and found.index is not None and line:
        move, better = game.history[found.index].text, line[0]
        message = f"Move {found.index + 1}, {move}, lost the game. {better} would have kept it alive."
    else:
        message = _VERDICTS[found.verdict]
        if found.verdict == "unknown" and found.index:
            message += f" It could still be won after move {found.index}."
    return {
        "type": "review",
        "game": game.stored.id,
        "verdict": found.verdict,
        "message": message,
        "index": found.index,
        "move": move,
        "better": better,
        "line": line,
    }
