"""Reading without a socket. It goes through the socket's own handlers, so it can reveal nothing more."""

import asyncio
from functools import cached_property
from types import SimpleNamespace
from typing import Any, cast

from klondike_protocol import dicts
from klondike_protocol.requests import AskStream, Request
from klondike_server.net.connection import Connection
from klondike_server.play.presence import Visitor
from klondike_server.players.door import members_only
from klondike_server.players.player import Player, StoredPlayer
from klondike_server.wiring.feature import Route
from klondike_server.wiring.services import Services

#: It has the form of an id, and no record, seat or club.
_STRANGER = Player("0" * 20, "")


class _Asker(Visitor):
    def __init__(self, address: str) -> None:
        super().__init__(cast(Connection, SimpleNamespace(address=address, is_open=True)))
        self.events: asyncio.Queue[dicts.Message] = asyncio.Queue()

    def send(self, message: dicts.Message) -> None:
        self.events.put_nowait(message)


class Reader:
    def __init__(self, services: Services) -> None:
        self._services = services

    @cached_property
    def _routes(self) -> dict[type[Request], Route]:
        return {route.request: route for route in self._services.features.routes if route.origin is None}

    async def reader_with(self, token: str | None) -> StoredPlayer | None:
        """Return whose token it is, or None for a stranger where those may read."""
        if token is None and self._services.policy.is_for_members:
            raise members_only()
        return None if token is None else await self._services.credentials.holder_of_token(token)

    async def ask(
        self, request: Request, address: str, token: str | None = None, event: str | None = None
    ) -> Any:
        """For a request that changes nothing. With ``event``, return the one that follows its reply."""
        visitor, route = _Asker(address), self._routes[type(request)]
        visitor.player = _STRANGER
        # A stream's key was shared by a member, and is all that its page has.
        if (token or not isinstance(request, AskStream)) and (stored := await self.reader_with(token)):
            visitor.player, visitor.conduct = stored.player, stored.conduct
        if route.rate:
            self._services.throttle.spend(route.rate, address)
        async with self._services.budgets.heavy(visitor.player.id if token else "", address) as bill:
            await route.sender.check(visitor, request)
            bill.reply = reply = await route.handler(visitor, request)
        return await visitor.events.get() if event else reply
