"""The queues in the store. A player has one ticket, and so one place in them and one race."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

from klondike_server.matchmaking import keys
from klondike_server.matchmaking.pairing import Waiter, groups
from klondike_server.races.codes import fresh_code
from klondike_server.runtime import documents, jobs
from klondike_server.runtime.changes import change_document, change_key
from klondike_server.runtime.clock import HOUR
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

#: It outlasts any quick race.
_KEPT_MS = HOUR
#: Another node may take some of the same players. Those who are left are then paired again.
_ROUNDS = 3


@dataclass(frozen=True)
class Ticket:
    draw: int
    bots: bool
    waiter: Waiter
    #: The room, once the player is matched.
    code: str | None = None

    @property
    def queue(self) -> str:
        return keys.queue(str(self.draw), "bots" if self.bots else "people")

    def save(self) -> list[Op]:
        saved = ops.put(keys.ticket(self.waiter.player_id), documents.encode(self), _KEPT_MS)
        if self.code:
            return [saved]
        place = ops.rank(self.queue, self.waiter.member, self.waiter.asked_at)
        return [saved, place, ops.expire(self.queue, _KEPT_MS)]

    def unqueue(self) -> Op:
        return ops.unrank(self.queue, self.waiter.member)


class Tickets:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._database = services.database
        self._clock = services.clock
        self._heartbeats = services.heartbeats
        self._jobs = services.jobs

    async def read(self, player_ids: Iterable[str]) -> list[Ticket | None]:
        stored = await self._store.get_many(map(keys.ticket, player_ids))
        return [documents.decode(Ticket, each) if each else None for each in stored]

    async def file(self, ticket: Ticket, is_in_play: Callable[[str, str], Awaitable[bool]]) -> None:
        """Put a ticket in place of the player's last. It takes over a race that they are still in."""
        player_id = ticket.waiter.player_id

        async def replace(stored: bytes | None) -> list[Op]:
            if stored is None:
                return ticket.save()
            old = documents.decode(Ticket, stored)
            code = old.code if old.code and await is_in_play(player_id, old.code) else None
            return [old.unqueue(), *documents.replace(ticket, code=code).save()]

        await change_key(self._store, keys.ticket(player_id), replace)

    async def cancel(self, player_id: str, applies: Callable[[Ticket], bool]) -> Ticket | None:
        key = keys.ticket(player_id)
        ticket = await change_document(
            self._store,
            Ticket,
            key,
            lambda ticket: [ops.delete(key), ticket.unqueue()] if applies(ticket) else [],
        )
        return ticket if ticket and applies(ticket) else None

    async def pair(self, like: Ticket) -> int:
        """Make what races can be made in a ticket's queue. Return how many still wait."""
        for _ in range(_ROUNDS):
            now = self._clock.now()  # first, so that a slow read leaves out nobody who came in time
            waiters = await self._living(like.queue)
            found = groups(waiters, now)
            if all(await asyncio.gather(*(self._match(like, group) for group in found))):
                break
        if found:
            await self._jobs.start_due_in(ops.partition_of(like.queue))
        return len(waiters) - sum(map(len, found))

    async def _living(self, queue: str) -> list[Waiter]:
        waiters = [Waiter.of(*entry) for entry in await self._store.whole(queue)]
        dead = await self._heartbeats.dead_among({each.node for each in waiters})
        await asyncio.gather(*(self.drop(each) for each in waiters if each.node in dead))
        return [each for each in waiters if each.node not in dead]

    async def drop(self, waiter: Waiter) -> None:
        """For one whose connection is gone. A race that is made already waits for them, as any would."""
        await self.cancel(waiter.player_id, lambda ticket: ticket.waiter == waiter and not ticket.code)

    async def _match(self, like: Ticket, group: list[Waiter]) -> bool:
        code = await fresh_code(self._database)
        parts: list[Op] = []
        for waiter in group:
            ticket = Ticket(like.draw, like.bots, waiter, code)
            parts += ops.expect_score(ticket.queue, waiter.member, waiter.asked_at), ticket.unqueue()
            parts += ticket.save()
        players = (waiter.player_id for waiter in group)
        job = jobs.schedule(
            ops.partition_of(like.queue), self._clock.now(), "match", code, like.draw, *players
        )
        return await self._store.commit([*parts, job])
