"""Serving leaderboards, and pushing them to those who watch."""

import asyncio
from itertools import islice

from klondike_protocol import dicts, requests
from klondike_server.play.presence import Visitor
from klondike_server.play.subscriptions import Subscriber, Subscriptions
from klondike_server.records.leaderboard_rows import RowCache
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.runtime.background import run_each
from klondike_server.wiring.membership import Membership
from klondike_server.wiring.services import Services

_PAGES_AT_ONCE = 10  # moves wait while these are built


class _WatchedLeaderboard(Subscriber):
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
    def __init__(self, services: Services, leaderboards: Leaderboards) -> None:
        self._leaderboards = leaderboards
        self._features = services.features
        self._calendar = services.calendar
        self.watched: Subscriptions[_WatchedLeaderboard] = Subscriptions(services.store)

    async def leaderboard(self, visitor: Visitor, request: requests.AskLeaderboard) -> dicts.Leaderboard:
        day = request.date or self._calendar.today()
        bots = visitor.player.bot if request.bots is None else request.bots
        request = request.model_copy(update={"date": day})
        leaderboard, rows = Leaderboard.of(request.board, request.draw, bots, day), RowCache()
        if request.watch is not None:
            for board in self.watched:
                board.watchers.pop(visitor, None)
        membership = await self._membership_for(request)
        if request.watch:
            async with self.watched.hold(_WatchedLeaderboard(leaderboard)) as board:
                board.watchers[visitor] = request
                rows = board.rows.renewing()
        reader = await self._reader(leaderboard, membership)
        page = await _page(reader, leaderboard, request, await reader.size(leaderboard), rows)
        return {**page, "you": await reader.row_of(leaderboard, visitor.player.id, rows)}

    async def _membership_for(self, request: requests.AskLeaderboard) -> Membership | None:
        return None if request.club is None else await self._features.membership_of(request.club)

    async def _reader(self, leaderboard: Leaderboard, membership: Membership | None) -> Leaderboards:
        return (
            await self._leaderboards.among(leaderboard, membership.members)
            if membership
            else self._leaderboards
        )

    async def push(self) -> None:
        for board in self.watched:
            board.watchers = {who: asked for who, asked in board.watchers.items() if who.connection.is_open}
            board.rows.keep_at_most(sum(asked.limit + 1 for asked in board.watchers.values()))
        self.watched.sweep()
        await run_each(self._push(board) for board in self.watched if board.changed)

    async def _push(self, board: _WatchedLeaderboard) -> None:
        board.changed = False
        by_page: dict[object, list[tuple[Visitor, requests.AskLeaderboard]]] = {}
        for who, asked in board.watchers.items():
            by_page.setdefault((asked.offset, asked.limit, asked.date, asked.club), []).append((who, asked))
        try:
            total, pages = await self._leaderboards.size(board.leaderboard), iter(by_page.values())
            while few := list(islice(pages, _PAGES_AT_ONCE)):
                await asyncio.gather(*(self._push_page(board, watchers, total) for watchers in few))
        except BaseException:
            board.changed = True
            raise

    async def _push_page(
        self, board: _WatchedLeaderboard, watchers: list[tuple[Visitor, requests.AskLeaderboard]], total: int
    ) -> None:
        leaderboard, rows, membership = (
            board.leaderboard,
            board.rows,
            await self._membership_for(watchers[0][1]),
        )
        reader = await self._reader(leaderboard, membership)
        total = await reader.size(leaderboard) if membership else total
        page = await _page(reader, leaderboard, watchers[0][1], total, rows)
        own_rows = (reader.row_of(leaderboard, who.player.id, rows) for who, _ in watchers)
        for (who, asked), own in zip(watchers, await asyncio.gather(*own_rows), strict=True):
            if board.watchers.get(who) is asked and (membership is None or membership.admits(who.player.id)):
                who.send(dicts.Leaderboard({**page, "you": own}))


async def _page(
    reader: Leaderboards,
    leaderboard: Leaderboard,
    request: requests.AskLeaderboard,
    total: int,
    rows: RowCache,
) -> dicts.Leaderboard:
    page: dicts.Leaderboard = {
        "type": "leaderboard",
        "board": leaderboard.kind,
        "draw": leaderboard.draw,
        "date": str(request.date) if leaderboard.period else None,
        "bots": leaderboard.bots,
        "offset": request.offset,
        "entries": await reader.page(leaderboard, request.offset, request.limit, rows),
        "total": total,
        "you": None,
        "signed_in_only": reader.is_reserved(leaderboard),
    }
    return {**page, "club": request.club} if request.club else page
