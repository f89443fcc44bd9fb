"""From a request to its handler, by way of all that its route declares."""

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_protocol.requests import Read, Request
from klondike_server.play.presence import NOBODY, Visitor
from klondike_server.runtime.budgets import HEAVY_REQUEST_COST
from klondike_server.runtime.refusal import RefusedError
from klondike_server.sockets.following import Following
from klondike_server.sockets.limits import MESSAGES
from klondike_server.store import StoreUnavailableError
from klondike_server.wiring.feature import Route
from klondike_server.wiring.senders import ANYONE
from klondike_server.wiring.services import Services
from klondike_words import Text


class Router:
    def __init__(self, services: Services, following: Following) -> None:
        self._following = following
        self._throttle = services.throttle
        self._budgets = services.budgets
        self._clock = services.clock
        self._policy = services.policy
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
        self._following.forget(visitor)

    async def answer(self, visitor: Visitor, request: Request) -> dicts.Reply:
        try:
            if type(request) in self._light:
                return await self._answer(visitor, request)
            async with self._budgets.heavy(visitor.player.id, visitor.connection.address) as bill:
                bill.reply = reply = await self._answer(visitor, request)
            return reply
        except RefusedError as refusal:
            refusal.name_what_is_unknown(request)
            raise

    async def _answer(self, visitor: Visitor, request: Request) -> dicts.Reply:
        route = self._route_for(visitor, request)
        if route.rate:
            self._throttle.spend(route.rate, visitor.player.id)
        if route.sender is not ANYONE and not route.is_light:
            await self._directory.verify(visitor)
        if isinstance(request, Read):
            return await self._read(visitor, route, request)
        await route.sender.check(visitor, request)
        for field in route.speech + route.naming:
            if words := getattr(request, field):
                if field in route.speech and (gag := self._policy.gag(visitor.player)):
                    raise RefusedError(ErrorCode.NOT_ALLOWED, gag, field=field)
                visitor.conduct.require_voice(self._clock.now())
                self._features.vet_text(field, words)
        return await route.handler(visitor, request)

    async def _read(self, visitor: Visitor, route: Route, request: Read) -> dicts.Reply:
        """A refusal is followed too, since it may not last."""
        self._following.make_room(visitor, request)
        try:
            await route.sender.check(visitor, request)
            reply = await route.handler(visitor, request)
        except RefusedError as refusal:
            refusal.name_what_is_unknown(request)
            if not refusal.was_a_guess and refusal.code is not ErrorCode.RATE_LIMITED:
                self._following.note(visitor, route, request, refusal.reply)
            raise
        except StoreUnavailableError:
            self._following.note(visitor, route, request, None)
            raise
        self._following.note(visitor, route, request, reply)
        return reply

    def _route_for(self, visitor: Visitor, request: Request) -> Route:
        routes = self._routes[type(request)]
        route = routes.get(None)
        if visitor.player is NOBODY and not (route and route.sender is ANYONE):
            raise RefusedError(ErrorCode.HELLO_REQUIRED, Text("Send hello first."))
        if route is None:
            origin = visitor.require_mirror().origin
            if (route := routes.get(origin)) is None:
                raise RefusedError(ErrorCode.NOT_ALLOWED, Text("That is not possible in this kind of room."))
        return route
