"""Serving leaderboards, and pushing them to those who watch."""

import asyncio

from klondike_protocol import dicts, requests
from klondike_server.play.services import Services
from klondike_server.play.subscriptions import Subscriber, Subscriptions
from klondike_server.play.visitor import Visitor
from klondike_server.records.leaderboards import Leaderboard, Leaderboards


class _Audience(Subscriber):
    def __init__(self, leaderboard: Leaderboard) -> None:
        self.leaderboard = leaderboard
        self.channel = leaderboard.key
        self.watchers: dict[Visitor, requests.AskLeaderboard] = {}
        self.changed = False

    @property
    def is_idle(self) -> bool:
        return not self.watchers

    def hear(self, news: bytes) -> None:
        self.changed = True

    def missed_news(self) -> None:
        self.changed = True


class LeaderboardRequests:
    def __init__(self, services: Services) -> None:
        self._leaderboards = Leaderboards(services)
        self._calendar = services.calendar
        self.audiences: Subscriptions[_Audience] = Subscriptions(services.store)

    async def leaderboard(self, visitor: Visitor, request: requests.AskLeaderboard) -> dicts.Leaderboard:
        day = request.date or self._calendar.today()
        bots = visitor.player.bot if request.bots is None else request.bots
        request = request.model_copy(update={"date": day})
        leaderboard = Leaderboard.of(request.board, request.draw, bots, day)
        if request.watch is not None:
            for audience in self.audiences:
                audience.watchers.pop(visitor, None)
        if request.watch:
            async with self.audiences.hold(_Audience(leaderboard)) as audience:
                audience.watchers[visitor] = request
        return await self._personal(leaderboard, await self._page(leaderboard, request), visitor)

    async def _page(self, leaderboard: Leaderboard, request: requests.AskLeaderboard) -> dicts.Leaderboard:
        return {
            "type": "leaderboard",
            "board": leaderboard.kind,
            "draw": leaderboard.draw,
            "date": str(request.date) if leaderboard.period else None,
            "bots": leaderboard.bots,
            "offset": request.offset,
            "entries": await self._leaderboards.page(leaderboard, request.offset, request.limit),
            "total": await self._leaderboards.size(leaderboard),
            "you": None,
            "signed_in_only": self._leaderboards.is_reserved(leaderboard),
        }

    async def _personal(
        self, leaderboard: Leaderboard, page: dicts.Leaderboard, visitor: Visitor
    ) -> dicts.Leaderboard:
        return {**page, "you": await self._leaderboards.row_of(leaderboard, visitor.player.id)}

    async def push(self) -> None:
        for audience in self.audiences:
            audience.watchers = {
                who: asked for who, asked in audience.watchers.items() if who.connection.is_open
            }
        self.audiences.sweep()
        for audience in self.audiences:
            if audience.changed:
                audience.changed = False
                try:
                    await self._push(audience)
                except BaseException:
                    audience.changed = True
                    raise

    async def _push(self, audience: _Audience) -> None:
        leaderboard, watchers = audience.leaderboard, dict(audience.watchers)
        windows = {(asked.offset, asked.limit): asked for asked in watchers.values()}
        pages = {window: await self._page(leaderboard, asked) for window, asked in windows.items()}
        events = (
            self._personal(leaderboard, pages[asked.offset, asked.limit], who)
            for who, asked in watchers.items()
        )
        for (who, asked), event in zip(watchers.items(), await asyncio.gather(*events), strict=True):
            if audience.watchers.get(who) is asked:
                who.send(event)
