"""Those who wait on this node. It is a room like any other, so going anywhere else ends the wait."""

import secrets
from contextlib import suppress
from functools import partial

from klondike_protocol import dicts, requests
from klondike_server.games.cached import CachedGame
from klondike_server.games.progress import Progress
from klondike_server.matchmaking import keys
from klondike_server.matchmaking.matches import Matches
from klondike_server.matchmaking.pairing import Waiter
from klondike_server.matchmaking.tickets import Ticket, Tickets
from klondike_server.play.presence import Mirror, Visitor, ok
from klondike_server.play.subscriptions import Subscriptions
from klondike_server.races.parts import Races
from klondike_server.records import queries
from klondike_server.records.rating_model import Skill
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import StoreUnavailableError
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

WAITING = "waiting"


class WaitingRoom(Mirror):
    origin = WAITING

    def __init__(self, services: Services, races: Races, tickets: Tickets, matches: Matches) -> None:
        super().__init__("QUEUE")
        self.channel = keys.matched()
        self.subscriptions: Subscriptions[WaitingRoom] = Subscriptions(services.store)
        self._services, self._races, self._tickets, self._matches = services, races, tickets, matches
        #: What each visitor filed.
        self._filed: dict[Visitor, Ticket] = {}
        self._being_seated: set[Visitor] = set()

    async def quick_match(self, visitor: Visitor, request: requests.QuickMatch) -> dicts.Ok:
        services, player = self._services, visitor.player
        await services.storage.admit(visitor.connection.address)
        skills: dict[int, Skill] = await services.database.glance({}, queries.skills, player.id)
        skill = skills.get(request.draw, Skill())
        await self._races.seats.make_room(player.id)
        waiter = Waiter(skill.rating, player.id, services.node_id, secrets.token_hex(6), visitor.arrived_at)
        ticket = Ticket(request.draw, player.bot, waiter)
        async with self.subscriptions.hold(self):
            try:
                await self._tickets.file(ticket, self._matches.is_in_play)
            except BaseException:  # it may have been stored all the same
                services.background.insist(partial(self._tickets.drop, waiter))
                raise
            visitor.depart()
            self.admit(visitor, waiter.visit, None)
            self._filed[visitor] = ticket
        return ok()

    async def leave(self, visitor: Visitor, _: requests.Leave) -> dicts.Ok:
        player_id, visit = visitor.player.id, visitor.visit
        self.depart(visitor)
        ticket = await self._tickets.cancel(player_id, lambda ticket: ticket.waiter.visit == visit)
        if ticket and ticket.code:
            await self._matches.withdraw(player_id, ticket.code)
        return ok()

    def depart(self, visitor: Visitor) -> None:
        self._services.background.insist(partial(self._tickets.drop, self._filed[visitor].waiter))
        self.release(visitor)

    def release(self, visitor: Visitor) -> None:
        super().release(visitor)
        self._filed.pop(visitor, None)

    async def beat(self) -> None:
        self.subscriptions.sweep()
        await self._follow(list(self._filed))
        for queue, like in {ticket.queue: ticket for ticket in self._filed.values()}.items():
            event = dicts.Waiting(type="waiting", what="match", others=await self._tickets.pair(like) - 1)
            for visitor, ticket in self._filed.items() if event["others"] >= 0 else ():
                if ticket.queue == queue:
                    visitor.send(event)

    def hear(self, news: bytes) -> None:
        named = [self.visitors[each] for each in news.decode().split() if each in self.visitors]
        self._services.background.insist(partial(self._follow, named))

    def missed_news(self) -> None:
        """The next beat looks anyway."""

    async def _follow(self, visitors: list[Visitor]) -> None:
        """Bring visitors in line with their stored tickets."""
        filed = {visitor: self._filed[visitor] for visitor in visitors if visitor in self._filed}
        stored = await self._tickets.read(ticket.waiter.player_id for ticket in filed.values())
        for (visitor, own), ticket in zip(filed.items(), stored, strict=True):
            if self._filed.get(visitor) is not own or visitor in self._being_seated:
                continue
            if ticket and ticket.waiter.visit != own.waiter.visit:
                self.put_out(visitor, "replaced")
            elif ticket is None or ticket.code:
                self._being_seated.add(visitor)
                self._services.background.spawn(self._bring_in(visitor, own, ticket.code if ticket else None))

    async def _bring_in(self, visitor: Visitor, own: Ticket, code: str | None) -> None:
        def still_waits() -> bool:
            return self._filed.get(visitor) is own

        try:
            with suppress(StoreUnavailableError, RefusedError):  # the next beat tries again
                room = await self._races.rooms.find(code) if code else None
                if room and room.is_quick and own.waiter.player_id in room.seats:
                    await self._races.mirrors.bring_in(visitor, room.code, still_waits)
                elif (room or not code) and still_waits():  # the ticket was lost, or the room's code taken
                    await self._tickets.file(own, self._matches.is_in_play)
                    if not still_waits():
                        await self._tickets.drop(own.waiter)
        finally:
            self._being_seated.discard(visitor)

    # No game is played here.

    @property
    def race_number(self) -> int:
        return 1

    async def refresh(self) -> None: ...

    def ops_for(self, game: CachedGame, progress: Progress) -> list[Op]:
        return []

    def progressed(self, visitor: Visitor, game: CachedGame) -> None: ...
