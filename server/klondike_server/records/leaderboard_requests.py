"""Answering requests for leaderboards."""

from collections.abc import Callable, Sequence
from datetime import date

from klondike_protocol import dicts, requests
from klondike_server.play.presence import Visitor
from klondike_server.records.boards import Leaderboard
from klondike_server.records.leaderboards import Leaderboards
from klondike_server.runtime.clock import MINUTE
from klondike_server.wiring.feature import Shared
from klondike_server.wiring.membership import Membership
from klondike_server.wiring.services import Services


class LeaderboardRequests:
    def __init__(self, services: Services, leaderboards: Leaderboards) -> None:
        self._leaderboards = leaderboards
        self._features = services.features
        self._calendar = services.calendar
        self._clock = services.clock

    async def leaderboard(self, visitor: Visitor, request: requests.AskLeaderboard) -> dicts.Leaderboard:
        day, club = request.date or self._calendar.today(), await self._club_of(request)
        if request.friends:
            friends = {visitor.player.id, *await self._features.friends_of(visitor.player.id)}
            club = Membership(friends.intersection(club.members) if club else friends)
        return (await self._replies(request, day, club, [visitor]))(visitor)

    async def shared(self, request: requests.AskLeaderboard) -> Shared:
        day, club = request.date or self._calendar.today(), await self._club_of(request)
        names = [Leaderboard.of(request.board, request.draw, bots, day).name for bots in (False, True)]

        async def replies(visitors: Sequence[Visitor]) -> Callable[[Visitor], dicts.Reply | None]:
            reply_for = await (
                self._each_among_friends(request, visitors)
                if request.friends
                else self._replies(request, day, club, visitors)
            )
            return lambda visitor: (
                reply_for(visitor) if club is None or club.admits(visitor.player.id) else None
            )

        if request.friends:  # each reader's may change
            return Shared(object(), replies)
        minute = self._clock.now() // MINUTE  # a daily's replays open by the clock alone
        return Shared((await self._leaderboards.versions(names), day, club, minute), replies)

    async def _each_among_friends(
        self, request: requests.AskLeaderboard, visitors: Sequence[Visitor]
    ) -> Callable[[Visitor], dicts.Leaderboard]:
        return {each: await self.leaderboard(each, request) for each in visitors}.__getitem__

    async def _club_of(self, request: requests.AskLeaderboard) -> Membership | None:
        return None if request.club is None else await self._features.membership_of(request.club)

    async def _replies(
        self,
        request: requests.AskLeaderboard,
        day: date,
        club: Membership | None,
        visitors: Sequence[Visitor],
    ) -> Callable[[Visitor], dicts.Leaderboard]:
        boards = {
            each: Leaderboard.of(
                request.board, request.draw, each.player.bot if request.bots is None else request.bots, day
            )
            for each in visitors
        }
        pages = {
            board: await self._leaderboards.page(
                board,
                request.offset,
                request.limit,
                members=club.members if club else None,
                viewers=[each.player.id for each in visitors if boards[each] == board],
            )
            for board in set(boards.values())
        }

        def reply_for(visitor: Visitor) -> dicts.Leaderboard:
            board, page = boards[visitor], pages[boards[visitor]]
            reply: dicts.Leaderboard = {
                "type": "leaderboard",
                "board": board.kind,
                "draw": board.draw,
                "date": str(day) if board.period else None,
                "bots": board.bots,
                "offset": request.offset,
                "entries": page.rows,
                "total": page.total,
                "you": page.own.get(visitor.player.id),
                "signed_in_only": self._leaderboards.is_reserved(board),
            }
            return {**reply, "club": request.club} if request.club else reply

        return reply_for
