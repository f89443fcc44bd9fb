"""Serving leaderboards, and pushing them to those who watch."""

import asyncio
from itertools import islice

from klondike_protocol import dicts, requests
from klondike_server.play.services import Services
from klondike_server.play.subscriptions import Subscriber, Subscriptions
from klondike_server.play.visitor import Visitor
from klondike_server.records.leaderboard_rows import RowCache
from klondike_server.records.leaderboards import Leaderboard, Leaderboards

_PAGES_AT_ONCE = 10  # moves wait while these are built


class _Audience(Subscriber):
    def __init__(self, leaderboard: Leaderboard) -> None:
        self.leaderboard = leaderboard
        self.channel = leaderboard.key
        self.watchers: dict[Visitor, requests.AskLeaderboard] = {}
        self.rows = RowCache()
        self.changed = False

    @property
    def is_idle(self) -> bool:
        return not self.watchers

    def hear(self, news: bytes) -> None:
        self.changed = True
        self.rows.forget(Leaderboard.who_changed(news))

    def missed_news(self) -> None:
        self.hear(b"")


class LeaderboardRequests:
    def __init__(self, services: Services) -> None:
        self._leaderboards = Leaderboards(services)
        self._calendar = services.calendar
        self.audiences: Subscriptions[_Audience] = Subscriptions(services.store)

    async def leaderboard(self, visitor: Visitor, request: requests.AskLeaderboard) -> dicts.Leaderboard:
        day = request.date or self._calendar.today()
        bots = visitor.player.bot if request.bots is None else request.bots
        request = request.model_copy(update={"date": day})
        leaderboard, rows = Leaderboard.of(request.board, request.draw, bots, day), RowCache()
        if request.watch is not None:
            for audience in self.audiences:
                audience.watchers.pop(visitor, None)
        if request.watch:
            async with self.audiences.hold(_Audience(leaderboard)) as audience:
                audience.watchers[visitor] = request
                rows = audience.rows.renewing()
        page = await self._page(leaderboard, request, await self._leaderboards.size(leaderboard), rows)
        return {**page, "you": await self._leaderboards.row_of(leaderboard, visitor.player.id, rows)}

    async def _page(
        self, leaderboard: Leaderboard, request: requests.AskLeaderboard, total: int, rows: RowCache
    ) -> dicts.Leaderboard:
        return {
            "type": "leaderboard",
            "board": leaderboard.kind,
            "draw": leaderboard.draw,
            "date": str(request.date) if leaderboard.period else None,
            "bots": leaderboard.bots,
            "offset": request.offset,
            "entries": await self._leaderboards.page(leaderboard, request.offset, request.limit, rows),
            "total": total,
            "you": None,
            "signed_in_only": self._leaderboards.is_reserved(leaderboard),
        }

    async def push(self) -> None:
        for audience in self.audiences:
            audience.watchers = {
                who: asked for who, asked in audience.watchers.items() if who.connection.is_open
            }
            audience.rows.keep_at_most(sum(asked.limit + 1 for asked in audience.watchers.values()))
        self.audiences.sweep()
        pushes = (self._push(audience) for audience in self.audiences if audience.changed)
        for outcome in await asyncio.gather(*pushes, return_exceptions=True):  # one's failure stops no other
            if isinstance(outcome, BaseException):
                raise outcome

    async def _push(self, audience: _Audience) -> None:
        audience.changed = False
        by_page: dict[object, list[tuple[Visitor, requests.AskLeaderboard]]] = {}
        for who, asked in audience.watchers.items():
            by_page.setdefault((asked.offset, asked.limit, asked.date), []).append((who, asked))
        try:
            total, pages = await self._leaderboards.size(audience.leaderboard), iter(by_page.values())
            while few := list(islice(pages, _PAGES_AT_ONCE)):
                await asyncio.gather(*(self._push_page(audience, watchers, total) for watchers in few))
        except BaseException:
            audience.changed = True
            raise

    async def _push_page(
        self, audience: _Audience, watchers: list[tuple[Visitor, requests.AskLeaderboard]], total: int
    ) -> None:
        leaderboard, rows = audience.leaderboard, audience.rows
        page = await self._page(leaderboard, watchers[0][1], total, rows)
        own_rows = (self._leaderboards.row_of(leaderboard, who.player.id, rows) for who, _ in watchers)
        for (who, asked), own in zip(watchers, await asyncio.gather(*own_rows), strict=True):
            if audience.watchers.get(who) is asked:
                who.send(dicts.Leaderboard({**page, "you": own}))
