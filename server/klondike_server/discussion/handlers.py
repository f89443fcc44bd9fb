"""The requests about a daily's discussion."""

from datetime import date

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.daily.days import Days, daily_code
from klondike_server.discussion.comments import Comment, Comments
from klondike_server.play.presence import Visitor, ok
from klondike_server.runtime.keys import new_id
from klondike_server.runtime.refusal import BadFieldError, RefusedError
from klondike_server.store import ops
from klondike_server.wiring.services import Services
from klondike_words import Plural, Text


class DiscussionHandlers:
    def __init__(self, services: Services, comments: Comments, days: Days, *, needs_sign_in: bool) -> None:
        self._days = days
        self._clock = services.clock
        self._uptime = services.uptime
        self._games = services.games
        self._comments = comments
        self._needs_sign_in = needs_sign_in

    async def _revealed_code(self, day_date: date, draw: int) -> str:
        day = await self._days.read(daily_code(day_date, draw))
        if day is None:
            raise RefusedError(ErrorCode.NOT_FOUND, Text("That date has had no daily."))
        if not day.deal.is_revealed(self._uptime):
            raise RefusedError(
                ErrorCode.WRONG_PHASE, Text("The discussion opens once nobody can play the deal.")
            )
        return day.code

    async def comments(self, visitor: Visitor, request: requests.AskComments) -> dicts.Comments:
        code = await self._revealed_code(request.date, request.draw)
        page, total = await self._comments.page(code, request.offset, request.limit, visitor.player.id)
        return {
            "type": "comments",
            "comments": [each for each in page if each["player"]["id"] not in visitor.conduct.muted],
            "offset": request.offset,
            "total": total,
            "needs_sign_in": self._needs_sign_in and not visitor.player.signed_in,
        }

    async def require_commenter(self, visitor: Visitor, _: requests.PostComment) -> None:
        if self._needs_sign_in and not visitor.player.signed_in:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("Sign in to post a comment."))

    async def post(self, visitor: Visitor, request: requests.PostComment) -> dicts.Commented:
        code = await self._revealed_code(request.date, request.draw)
        await self._check_pointer(code, request.game, request.move)
        comment_id, now = new_id(ops.partition_for(code)), self._clock.now()
        comment = Comment(comment_id, code, visitor.player.id, request.text, now, request.game, request.move)
        await self._comments.add(comment)
        return {"type": "comment", "comment": comment.view(visitor.player)}

    async def _check_pointer(self, code: str, game_id: str | None, move: int | None) -> None:
        if game_id is None:
            if move is not None:
                raise BadFieldError("move", Text("The field 'move' needs a 'game'."))
            return
        result = await self._games.over(game_id)
        progress = result.progress
        if result.game.code != code:
            raise BadFieldError("game", Text("That game is not of this daily."))
        if (move or 0) > progress.moves:
            raise BadFieldError(
                "move",
                Plural(
                    "That game has only {count} move.", "That game has only {count} moves.", progress.moves
                ),
            )

    async def require_author(self, visitor: Visitor, request: requests.DeleteComment) -> None:
        if (await self._comments.named(request.comment)).author != visitor.player.id:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("Only its author can delete a comment."))

    async def delete(self, visitor: Visitor, request: requests.DeleteComment) -> dicts.Ok:
        await self._comments.delete(visitor.player.id, request.comment)
        return ok()
