"""Clubs in the store."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from cachetools import LRUCache

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_protocol.limits import CLUB_ID_LENGTH
from klondike_server.clubs import keys, limits
from klondike_server.clubs.club import Club, is_club_id, new_secret
from klondike_server.players.player import StoredPlayer
from klondike_server.races.room import PublicName
from klondike_server.runtime import documents, jobs
from klondike_server.runtime.changes import Edit, change_document, writes_of
from klondike_server.runtime.clock import MINUTE
from klondike_server.runtime.codes import new_code
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.feature import DataItems
from klondike_server.wiring.membership import ClubNotFoundError, Membership
from klondike_server.wiring.services import Services
from klondike_words import Plural

#: Of all clubs together, where a club itself takes the memory of so many members.
_MEMBERS_CACHED, _CLUB_WEIGHT = 200_000, 10


class Clubs:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        #: By club: its document, whose version rises with every change of members, and those members.
        self._members: LRUCache[str, tuple[Club, frozenset[str]]] = LRUCache(
            _MEMBERS_CACHED, lambda cached: len(cached[1]) + _CLUB_WEIGHT
        )
        #: Each is given the id of a club that is deleted, and may be called again.
        self.on_deletion: list[Callable[[str], Awaitable[object]]] = []

    async def read(self, club_id: str) -> Club | None:
        return await documents.read(self._store, Club, keys.club(club_id)) if is_club_id(club_id) else None

    async def existing(self, club_id: str) -> Club:
        if club := await self.read(club_id):
            return club
        raise ClubNotFoundError

    async def has_member(self, club_id: str, player_id: str) -> bool:
        return await self._store.score(keys.members(club_id), player_id) is not None

    async def seen_by(self, player_id: str, club_id: str, *, as_member: bool = False) -> Club:
        """Read a club that a request names."""
        club = await self.existing(club_id)
        membership = Membership(
            [player_id] if await self.has_member(club_id, player_id) else [], club.is_open
        )
        membership.require(player_id, ClubNotFoundError(), to_play=as_member)
        return club

    async def membership_of(self, club_id: str) -> Membership:
        if (club := await self.read(club_id)) is None:
            return Membership()
        read_for, members = self._members.get(club_id, (None, frozenset[str]()))
        if read_for != club:
            members = frozenset(each for each, _ in await self._store.whole(keys.members(club_id)))
            self._members[club_id] = club, members
        return Membership(members, club.is_open)

    async def view(self, club: Club, viewer_id: str) -> dicts.Club:
        author = await self._players.read(club.description.by) if club.description else None
        is_member = await self.has_member(club.id, viewer_id)
        is_shown = self._players.policy.shows_text_by(
            author, self._clock.now(), to_strangers=club.is_open and not is_member
        )
        return {
            "id": club.id,
            "name": club.name,
            "description": club.description.text if club.description and is_shown else None,
            "open": club.is_open,
            "members": await self._store.count(keys.members(club.id)),
            "role": club.role_of(viewer_id) if is_member else None,
        }

    async def of(self, player_id: str) -> list[Club]:
        listed = [club_id for club_id, _ in await self._store.whole(keys.clubs_of(player_id))]
        found = await asyncio.gather(*map(self.read, listed))
        return [club for club in found if club and await self.has_member(club.id, player_id)]

    async def _note(self, player_id: str, club_id: str) -> None:
        """Index a club that a player is about to be in, and drop those that they are in no more."""
        index, own = keys.clubs_of(player_id), {club.id for club in await self.of(player_id)}
        if len(own) >= limits.CLUBS_PER_PLAYER:
            raise RefusedError(
                ErrorCode.LIMIT_REACHED,
                Plural(
                    "You are in {count} club, which is the most. Leave one.",
                    "You are in {count} clubs, which is the most. Leave one.",
                    len(own),
                ),
            )
        now = self._clock.now()
        stale = [each for each, at in await self._store.whole(index) if each not in own and at < now - MINUTE]

        def note(stored: StoredPlayer) -> list[Op]:
            stored.kept = True
            return [*(ops.unrank(index, each) for each in stale), ops.rank(index, club_id, now)]

        await self._players.change_existing(player_id, note)

    async def create(self, owner_id: str, name: str, description: str | None, *, is_open: bool) -> Club:
        while True:
            club = Club(new_code(CLUB_ID_LENGTH), name, owner_id, is_open, new_secret())
            club.description = PublicName(description, owner_id) if description else None
            await self._note(owner_id, club.id)
            joined = ops.rank(keys.members(club.id), owner_id, self._clock.now())
            key = keys.club(club.id)
            founding = [ops.expect(key, None), ops.put(key, documents.encode(club)), joined]
            if await self._store.commit([*founding, self._follow_soon(club.id)]):
                return club

    async def change(self, club_id: str, edit: Edit[Club]) -> Club:
        async def edit_and_follow(club: Club) -> list[Op]:
            club.version += 1
            return [*await writes_of(edit, club), self._follow_soon(club_id)]

        if club := await change_document(self._store, Club, keys.club(club_id), edit_and_follow):
            return club
        raise ClubNotFoundError

    def _follow_soon(self, club_id: str) -> Op:
        return jobs.schedule(
            ops.partition_for(club_id), self._clock.now() + jobs.BACKSTOP_MS, "club", club_id
        )

    async def join(self, player_id: str, club_id: str, invite: str | None) -> Club:
        async def admit(club: Club) -> list[Op]:
            if not (club.is_open or club.invite == invite):  # it was closed, or the invitation replaced
                raise ClubNotFoundError
            club.require_unbanned(player_id)
            if await self._store.count(keys.members(club.id)) >= limits.MEMBERS:
                raise RefusedError(
                    ErrorCode.LIMIT_REACHED,
                    Plural(
                        "This club is full, with {count} member.",
                        "This club is full, with {count} members.",
                        limits.MEMBERS,
                    ),
                )
            return [ops.rank(keys.members(club.id), player_id, self._clock.now())]

        if await self.has_member(club_id, player_id):
            return await self.existing(club_id)
        await self._note(player_id, club_id)
        # A crowd may follow one link at once, and would only undo each other's attempts.
        async with self._turns.setdefault(club_id, asyncio.Lock()):
            return await self.change(club_id, admit)

    def departure(self, club: Club, player_id: str) -> list[Op]:
        """What they wrote for the club goes with them, since nothing would lead their deletion to it."""
        if club.description and club.description.by == player_id:
            club.description = None
        due = self._clock.now() + jobs.BACKSTOP_MS
        followed = jobs.schedule(ops.partition_for(club.id), due, "exclusion", player_id)
        return [ops.unrank(keys.members(club.id), player_id), followed]

    @staticmethod
    def deletion(club_id: str) -> list[Op]:
        return [ops.delete(keys.club(club_id)), ops.delete(keys.members(club_id))]

    async def follow(self, club_id: str) -> None:
        """The "club" job: bring all else in line with a club that has changed, or is gone."""
        club, listing = await self.read(club_id), keys.open_clubs()
        size = await self._store.count(keys.members(club_id))
        is_listed = club and club.is_open
        await self._store.commit(
            [ops.rank(listing, club_id, -size) if is_listed else ops.unrank(listing, club_id)]
        )
        for forget in self.on_deletion if club is None else ():
            await forget(club_id)

    async def data_of(self, player_id: str, after: str) -> DataItems:
        for club in sorted(await self.of(player_id), key=lambda club: club.id):
            if club.id > after:
                yield club.id, await self.view(club, player_id)

    async def forget(self, player_id: str) -> None:
        """A club passes to an admin, or else to its longest member. With nobody left, it goes."""

        async def go(club: Club) -> list[Op]:
            first = await self._store.page(keys.members(club.id), 0, 2)
            heirs = [each for each in club.admins + [member for member, _ in first] if each != player_id]
            if not heirs:
                return self.deletion(club.id)
            club.owner = heirs[0] if club.owner == player_id else club.owner
            club.admins = [each for each in club.admins if each not in (player_id, club.owner)]
            return self.departure(club, player_id)

        for club in await self.of(player_id):
            with suppress(ClubNotFoundError):
                await self.change(club.id, go)
        await self._store.commit([ops.delete(keys.clubs_of(player_id))])
