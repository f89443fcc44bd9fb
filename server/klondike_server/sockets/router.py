"""From a request to its handler, by way of all that its route declares."""

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_protocol.requests import Request
from klondike_server.play.presence import NOBODY, Visitor
from klondike_server.runtime.refusal import RefusedError
from klondike_server.sockets.limits import HEAVY_REQUEST_COST, MESSAGES
from klondike_server.wiring.feature import Route
from klondike_server.wiring.senders import ANYONE
from klondike_server.wiring.services import Services


class Router:
    def __init__(self, services: Services) -> None:
        self._throttle = services.throttle
        self._clock = services.clock
        self._features = services.features
        self._directory = services.directory
        self._routes: dict[type[Request], dict[str | None, Route]] = {}
        for route in services.features.routes:
            if self._routes.setdefault(route.request, {}).setdefault(route.origin, route) is not route:
                raise ValueError(f"Two features answer {route.request.__name__}.")
        self._light = {route.request for route in services.features.routes if route.is_light}

    def charge(self, visitor: Visitor, request: Request) -> None:
        self._throttle.spend(MESSAGES, visitor, 1 if type(request) in self._light else HEAVY_REQUEST_COST)

    def forget(self, visitor: Visitor) -> None:
        self._throttle.forget(MESSAGES, visitor)

    async def answer(self, visitor: Visitor, request: Request) -> dicts.Reply:
        route = self._route_for(visitor, request)
        if route.rate:
            self._throttle.spend(route.rate, visitor.player.id)
        if route.sender is not ANYONE and not route.is_light:
            await self._directory.verify(visitor)
        await route.sender.check(visitor, request)
        if route.speech and (words := getattr(request, route.speech)):
            visitor.conduct.require_voice(self._clock.now())
            self._features.vet_text(route.speech, words)
        return await route.handler(visitor, request)

    def _route_for(self, visitor: Visitor, request: Request) -> Route:
        routes = self._routes[type(request)]
        route = routes.get(None)
        if visitor.player is NOBODY and not (route and route.sender is ANYONE):
            raise RefusedError(ErrorCode.HELLO_REQUIRED, "Send hello first.")
        if route is None:
            origin = visitor.require_mirror().origin
            if (route := routes.get(origin)) is None:
                raise RefusedError(ErrorCode.NOT_ALLOWED, f"That is not possible in a {origin} room.")
        return route
