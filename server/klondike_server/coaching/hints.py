"""Hints during a game."""

from klondike_engine import hint
from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.play.presence import Visitor
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.services import Services
from klondike_words import Text


class Hints:
    def __init__(self, services: Services) -> None:
        self._referee = services.referee
        self._hints = services.workers.hints

    async def hint(self, visitor: Visitor, _: requests.AskHint) -> dicts.Hint:
        mirror, game = await self._referee.game_of(visitor, None)
        if not game.deal.hints:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("Hints are off in this game."))
        self._referee.check_in_play(visitor, game)
        advice = await self._hints.run(visitor.player.id, hint, game.position)
        await mirror.before_hint(game)
        return {
            "type": "hint",
            "move": advice.move.text if advice.move else None,
            "reason": advice.reason,
            "seq": game.progress.seq,
        }
