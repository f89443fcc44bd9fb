"""Serving leaderboards, and pushing them to those who watch."""

import asyncio
from dataclasses import dataclass, field

from klondike_protocol import requests
from klondike_server.play.visitor import Message, Routes, Visitor
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.runtime import keys
from klondike_server.runtime.calendar import Calendar
from klondike_server.store import Store


@dataclass(slots=True)
class _Audience:
    watchers: dict[Visitor, requests.AskLeaderboard] = field(default_factory=dict)
    changed: bool = False

    def hear(self, news: bytes) -> None:
        self.changed = True

    def missed_news(self) -> None:
        self.changed = True


class LeaderboardRequests:
    def __init__(self, store: Store, boards: Leaderboards, calendar: Calendar) -> None:
        self._store = store
        self._boards = boards
        self._calendar = calendar
        self._audiences: dict[Leaderboard, _Audience] = {}

    def routes(self) -> Routes:
        return {requests.AskLeaderboard: self.leaderboard}

    async def leaderboard(self, visitor: Visitor, request: requests.AskLeaderboard) -> Message:
        day = request.date or self._calendar.today()
        bots = visitor.player.bot if request.bots is None else request.bots
        request = request.model_copy(update={"date": day, "bots": bots})
        board = Leaderboard.of(request.board, request.draw, bots, day)
        if request.watch is not None:
            for audience in self._audiences.values():
                audience.watchers.pop(visitor, None)
        if request.watch:
            await self._watch(board, visitor, request)
        return await self._personal(board, await self._page(board, request), visitor)

    async def _watch(self, board: Leaderboard, visitor: Visitor, request: requests.AskLeaderboard) -> None:
        is_new = board not in self._audiences
        audience = self._audiences.setdefault(board, _Audience())
        audience.watchers[visitor] = request
        if is_new:
            await self._store.subscribe(keys.board(board.name), audience)

    async def _page(self, board: Leaderboard, request: requests.AskLeaderboard) -> Message:
        return {
            "type": "leaderboard",
            "board": request.board,
            "draw": request.draw,
            "date": request.date if request.board in ("daily", "fastest_week") else None,
            "bots": request.bots,
            "offset": request.offset,
            "entries": await self._boards.page(board, request.offset, request.limit),
            "total": await self._boards.size(board),
        }

    async def _personal(self, board: Leaderboard, page: Message, visitor: Visitor) -> Message:
        return page | {"you": await self._boards.row_of(board, visitor.player.id)}

    async def push(self) -> None:
        for board, audience in list(self._audiences.items()):
            audience.watchers = {
                who: asked for who, asked in audience.watchers.items() if who.connection.is_open
            }
            if not audience.watchers:
                del self._audiences[board]
                self._store.unsubscribe(keys.board(board.name))
            elif audience.changed:
                audience.changed = False
                await self._push(board, audience)

    async def _push(self, board: Leaderboard, audience: _Audience) -> None:
        watchers = dict(audience.watchers)
        windows = {(asked.offset, asked.limit): asked for asked in watchers.values()}
        pages = {window: await self._page(board, asked) for window, asked in windows.items()}
        events = (
            self._personal(board, pages[asked.offset, asked.limit], who) for who, asked in watchers.items()
        )
        for (who, asked), event in zip(watchers.items(), await asyncio.gather(*events), strict=True):
            if audience.watchers.get(who) is asked:
                who.send(event)
