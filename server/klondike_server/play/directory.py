"""This node's connections by player: delivering notices to them, and ending those without rights.

A void token or a ban is caught three ways. A notice says so at once. A poll finds a notice that was not
heard, and if notices were lost altogether, checks everyone whom they could have named. And whatever happens,
the session checks the sender of any request but the lightest.
"""

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import cast

from klondike_protocol import dicts
from klondike_protocol.errors import CloseCode, ErrorCode
from klondike_server.play.presence import NOBODY, Visitor
from klondike_server.play.subscriptions import Subscriber, Subscriptions
from klondike_server.players import keys
from klondike_server.players.credentials import hash_of
from klondike_server.players.notices import Notice
from klondike_server.players.player import StoredPlayer
from klondike_server.players.players import Players
from klondike_server.players.policy import Policy
from klondike_server.runtime import documents
from klondike_server.runtime.background import Background
from klondike_server.runtime.clock import Clock
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import Store
from klondike_words import Text, text_in

_SIGN_OUTS = {"deleted": Text("This player was deleted."), "device": Text("This device was signed out.")}


class _Partition(Subscriber):
    """The connections whose players lie in one partition, and its notices."""

    def __init__(
        self, name: str, store: Store, clock: Clock, players: Players, background: Background
    ) -> None:
        self.channel = keys.notices.at(name)
        self.visitors: dict[str, list[Visitor]] = {}
        self.last_key = keys.last_notice.at(name)
        self._store, self._players, self._background = store, players, background
        self._clock = clock
        self.last: bytes | None = None
        self._seen: set[str] = set()
        self._reading = asyncio.Lock()

    @property
    def is_idle(self) -> bool:
        return not self.visitors

    async def start(self) -> None:
        await self.catch_up()

    def hear(self, news: bytes) -> None:
        self._background.insist(self.catch_up)

    def missed_news(self) -> None:
        self._background.insist(self.catch_up)

    async def catch_up(self) -> None:
        async with self._reading:
            last = await self._store.get(self.last_key)
            if last == self.last:
                return
            log = [documents.decode(Notice, entry) for entry in await self._store.read_log(self.channel)]
            fresh = [notice for notice in log if notice.id not in self._seen]
            # Unless the log still reaches back to what was read before, some notices may be gone.
            is_whole = len(fresh) < len(log)
            named = {notice.player for notice in fresh} if is_whole else set(self.visitors)
            await asyncio.gather(*map(self.check, named & self.visitors.keys()))
            self.last, self._seen = last, {notice.id for notice in log}
            for notice in fresh:
                self._deliver(notice)

    async def check(self, player_id: str) -> None:
        visitors = list(self.visitors.get(player_id, ()))  # a later one's token may be newer than the read
        stored = await self._players.read(player_id)
        for visitor in visitors:
            if visitor.player.id == player_id:
                _hold_to(visitor, stored, self._players.policy, self._clock.now())

    def _deliver(self, notice: Notice) -> None:
        for visitor in self.visitors.get(notice.player, ()):
            if notice.event:
                visitor.send(cast(dicts.Event, notice.event))
            if notice.decision:
                visitor.send(dicts.Notice(type="notice", message=notice.decision.message))
                self._background.insist(partial(self._players.note_told, notice.player, [notice.decision]))
            if notice.disconnect:
                visitor.connection.close(CloseCode.DISCONNECTED, "The operator closed this connection.")


def _hold_to(visitor: Visitor, stored: StoredPlayer | None, policy: Policy, now: int) -> RefusedError | None:
    """Bring a connection in line with its stored player. If that ends it, return why."""
    if stored is None or visitor.token_hash not in stored.token_hashes:
        reason = "device" if stored else "deleted"
        visitor.send(dicts.SignedOut(type="signed_out", reason=reason, message=_SIGN_OUTS[reason]))
        visitor.connection.close(CloseCode.SIGNED_OUT, _SIGN_OUTS[reason])
        return RefusedError(ErrorCode.BAD_TOKEN, _SIGN_OUTS[reason])
    if ban := stored.conduct.ban(now):
        visitor.send(dicts.Banned(type="banned", message=text_in(ban)))
        visitor.connection.close(CloseCode.BANNED, "This player is banned.")
        return ban
    if (visitor.player, visitor.conduct) != (stored.player, stored.conduct):
        rights = policy.rights_of(stored.player, stored.conduct, now)
        if visitor.player != stored.player or rights != policy.rights_of(
            visitor.player, visitor.conduct, now
        ):
            visitor.send({"type": "player_changed", "player": stored.player.own_view(), **rights})
        visitor.player = stored.player
        visitor.take_conduct(stored.conduct)
    return None


class Directory:
    def __init__(self, store: Store, clock: Clock, players: Players, background: Background) -> None:
        self._clock = clock
        self._store, self._players, self._background = store, players, background
        self._partitions: Subscriptions[_Partition] = Subscriptions(store)

    def __iter__(self) -> Iterator[Visitor]:
        return (visitor for each in self._partitions for own in each.visitors.values() for visitor in own)

    def player_ids(self) -> list[str]:
        return [player_id for each in self._partitions for player_id in each.visitors]

    def _partition_of(self, player_id: str) -> _Partition | None:
        return self._partitions.get(keys.notices.at(player_id[:2]))

    async def add(self, visitor: Visitor, stored: StoredPlayer, token: str) -> None:
        player = stored.player
        candidate = self._partition_of(player.id) or _Partition(
            player.id[:2], self._store, self._clock, self._players, self._background
        )
        async with self._partitions.hold(candidate) as partition:
            visitor.player, visitor.token_hash = player, hash_of(token)
            visitor.take_conduct(stored.conduct)
            partition.visitors.setdefault(player.id, []).append(visitor)

    def remove(self, visitor: Visitor) -> None:
        """Take a connection out of its room, and make it nobody."""
        visitor.depart()
        player_id, visitor.player = visitor.player.id, NOBODY
        if partition := self._partition_of(player_id):
            partition.visitors[player_id].remove(visitor)
            if not partition.visitors[player_id]:
                del partition.visitors[player_id]

    async def verify(self, visitor: Visitor) -> None:
        """Ask the store whether a connection still has its rights."""
        if objection := _hold_to(
            visitor, await self._players.read(visitor.player.id), self._players.policy, self._clock.now()
        ):
            raise objection

    async def poll(self) -> None:
        self._partitions.sweep()
        partitions = list(self._partitions)
        # One shard's outage must not hold up the others' notices.
        lasts = await asyncio.gather(
            *(self._store.get(each.last_key) for each in partitions), return_exceptions=True
        )
        behind = [each for each, last in zip(partitions, lasts, strict=True) if last != each.last]
        outcomes = await asyncio.gather(*(each.catch_up() for each in behind), return_exceptions=True)
        for error in filter(None, outcomes):
            raise error

    def close(self) -> None:
        self._partitions.close()
