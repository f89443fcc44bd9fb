"""Hints during a game, and its review afterwards."""

import asyncio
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
from klondike_server.runtime.waiting import reminding
from klondike_server.solving.searches import review_within
from klondike_server.store import ops

#: Most reviews end in the first. Only then does a hard one take its long turn, behind the easy ones.
_SEARCHES_S = (0.5, 8)
_REVIEW_KEPT_MS = 7 * DAY

_NO_SEARCH = "The search could not be run just now. Ask again."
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
        advice = await self._hints.run(visitor.player.id, hint, game.position)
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
            self._background.spawn(self._review(game, visitor.player.id))
        self._awaiting.setdefault(request.game, set()).add(visitor)
        return ok()

    async def _review(self, game: PastGame, who: str) -> None:
        game_id = game.stored.id
        askers = self._awaiting[game_id]

        def tell(event: dicts.Event) -> None:
            for visitor in askers:
                visitor.send(event)

        def tell_of_wait() -> None:
            tell(
                dicts.Waiting(
                    type="waiting", what="review", game=game_id, others=self._reviews.turns.others(who)
                )
            )

        try:
            with reminding(tell_of_wait):
                found = await self._search(game, who, askers)
        except RefusedError:
            tell({**_review_event(game, Review("unknown")), "message": _NO_SEARCH})
        else:
            if found:
                tell(event := _review_event(game, found))
                save = ops.put(keys.review(game_id), orjson.dumps(event), _REVIEW_KEPT_MS)
                self._background.insist(partial(self._store.commit, [save]))
        finally:
            del self._awaiting[game_id]

    async def _search(self, game: PastGame, who: str, askers: set[Visitor]) -> Review | None:
        """Return None if all who asked have gone."""
        deal = game.stored.deal
        for seconds in _SEARCHES_S:
            async with self._reviews.turns.take(who):
                if not any(visitor.connection.is_open for visitor in askers):
                    return None
                found = await self._reviews.call(review_within, deal.seed, deal.rules, game.history, seconds)
            if found.verdict != "unknown":
                break
        return found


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
