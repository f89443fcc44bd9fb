"""Trying a past game again from one of its positions."""

from klondike_engine import Game
from klondike_protocol import requests
from klondike_protocol.errors import ErrorCode
from klondike_server.games.opening import Opening
from klondike_server.games.stored import Deal
from klondike_server.races.limits import MOVES_BEFORE_RETRY
from klondike_server.runtime.documents import replace
from klondike_server.runtime.refusal import BadFieldError, RefusedError
from klondike_server.wiring.services import Services
from klondike_words import Plural, Text


class Retries:
    def __init__(self, services: Services) -> None:
        self._games = services.games
        self._prover = services.prover

    async def deal_for(self, who: str, retry: requests.Retry) -> Deal:
        past = await self._games.revealed(retry.game)
        deal, history = past.stored.deal, past.history
        if retry.index > len(history):
            raise BadFieldError(
                "retry.index",
                Plural("That game has only {count} move.", "That game has only {count} moves.", len(history)),
            )
        game = Game(deal.seed, deal.rules)
        game.replay(history[: retry.index])
        if game.won:
            raise BadFieldError("retry.index", Text("The game is won there. Go back to an earlier move."))
        if len(game.line) > MOVES_BEFORE_RETRY:
            message = Text("A game can be tried again only up to move {number}.", number=MOVES_BEFORE_RETRY)
            raise RefusedError(ErrorCode.LIMIT_REACHED, message)
        endgame = await self._prover.verdict(who, game.position)
        return replace(deal, opening=Opening.of(game, endgame) if game.line else None)
