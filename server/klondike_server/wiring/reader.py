"""Reading without a socket. It goes through the socket's own handlers, so it can reveal nothing more."""

from functools import cached_property
from types import SimpleNamespace
from typing import Any, cast

from klondike_protocol.requests import Request
from klondike_server.net.connection import Connection
from klondike_server.play.presence import Visitor
from klondike_server.players.player import Player
from klondike_server.wiring.feature import Route
from klondike_server.wiring.services import Services

#: It has the form of an id, and no record, seat or club.
_STRANGER = Player("0" * 20, "")


class Reader:
    def __init__(self, services: Services) -> None:
        self._services = services

    @cached_property
    def _routes(self) -> dict[type[Request], Route]:
        return {route.request: route for route in self._services.features.routes if route.origin is None}

    async def ask(self, request: Request, address: str, token: str | None = None) -> Any:
        """For a request that changes nothing, and subscribes to nothing."""
        visitor, route = (
            Visitor(cast(Connection, SimpleNamespace(address=address))),
            self._routes[type(request)],
        )
        visitor.player = _STRANGER
        if token is not None:
            stored = await self._services.credentials.holder_of_token(token)
            visitor.player, visitor.conduct = stored.player, stored.conduct
        if route.rate:
            self._services.throttle.spend(route.rate, address)
        await route.sender.check(visitor, request)
        return await route.handler(visitor, request)
